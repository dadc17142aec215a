"""The options that define a Life question. This module must stay quick to import."""

import re
from typing import Literal, get_args

from csolve.base.option import CHARSET, INPUT_FORMAT, SIZE, File, Option, Section

Edge = Literal["plane", "dead", "torus"]
_NUMBER = "[0-9]{1,12}"
SPEED = (
    rf"(?i)(?:\((?P<down>-?{_NUMBER}), ?(?P<right>-?{_NUMBER})\)|(?P<cells>{_NUMBER}))?"
    rf"c(?:/(?P<period>{_NUMBER}))? ?(?:o|orthogonal|(?P<diagonal>d|diagonal))?"
)


def _parse_population(text: str) -> tuple[int | None, int | None]:
    """
    >>> _parse_population("12"), _parse_population("..20")
    ((12, 12), (None, 20))
    """
    least, dots, most = text.replace(" ", "").partition("..")
    given = [number for number in (least, most) if number]
    if not given or not all(re.fullmatch(_NUMBER, number) for number in given):
        raise ValueError(f"{text!r} is not a count or a range, such as 12, 10..20 or ..20")
    if not dots:
        return int(least), int(least)
    return int(least) if least else None, int(most) if most else None


def _parse_shift(text: str) -> tuple[int, int] | str:
    if re.fullmatch(SPEED, text):
        return text
    match = re.fullmatch(rf"\(?([-+]?{_NUMBER}), ?([-+]?{_NUMBER})\)?", text)
    if not match:
        raise ValueError(f"{text!r} is not cells down and right, or a speed, such as 1,0 or 2c/5")
    return int(match[1]), int(match[2])


def _parse_generations(text: str) -> tuple[int, int]:
    match = re.fullmatch(rf"({_NUMBER})(?:\.\.({_NUMBER}))?", text.replace(" ", ""))
    if not match:
        raise ValueError(f"{text!r} is not a generation or a range, such as 20 or 14..16")
    return int(match[1]), int(match[2] or match[1])


RULE = Option(
    "rule",
    "Such as B36/S23, B2-a/S12 or B2/S34H. [default: the file's, or B3/S23]",
    kind=str,
    section=Section.READING,
    metavar="RULE",
)
EDGE = Option(
    "edge",
    "What lies beyond the grid.",
    kind=str,
    section=Section.READING,
    choices=get_args(Edge),
)
GENERATIONS = Option(
    "generations", "The answer is K generations before the pattern.", kind=int, metavar="K"
)
CONDITIONS = (
    Option("symmetry", "C2, C4, D2-, D2|, D2\\, D2/, D4+, D4X or D8.", kind=str, metavar="NAME"),
    Option(
        "population",
        "The live cells of the first generation; A or B may be left out.",
        kind=list,
        metavar="N|A..B",
        parse=_parse_population,
    ),
)
WIDTH = Option(
    "width",
    "FILE is a picture: scale it to N cells across, and dither it.",
    kind=int,
    section=Section.READING,
)
READING = (INPUT_FORMAT, CHARSET, RULE, EDGE, SIZE, WIDTH)
JUDGING = (GENERATIONS, *CONDITIONS)

# These are the fields of a `LifeSearch`.
SEARCH = (
    SIZE._replace(help="The box that holds one whole period; 0xW for a ship of any length."),
    Option("period", "Generation P is generation 0 again. [default: 1]", kind=int, metavar="P"),
    Option(
        "shift",
        "How far it moves in one period, or a speed such as 2c/5 or c/4d.",
        kind=list,
        metavar="DOWN,RIGHT",
        parse=_parse_shift,
    ),
    Option(
        "transform",
        "What one period does before the shift: flip-rows, flip-columns, transpose, "
        "anti-transpose, turn-90, turn-180 or turn-270.",
        kind=str,
        metavar="NAME",
    ),
    Option("subperiods", "Allow a pattern that repeats sooner.", click_settings={"default": None}),
    *CONDITIONS,
    RULE._replace(help="A rule, or a range of them: MIN..MAX or pB3a-c/S23. [default: B3/S23]"),
    EDGE,
)
# A saved search names these only where they are set.
FURTHER_CONDITIONS = (
    Option("max_change", "Each generation differs from generation 0 in at most N cells.", kind=int),
    Option("max_growth", "Each generation has at most N cells that generation 0 lacks.", kind=int),
    Option("max_decay", "Each generation lacks at most N cells of generation 0.", kind=int),
    Option("one_object", "Only finds that are a single object.", click_settings={"default": None}),
    Option(
        "background",
        "An agar that fills the plane, as a search pattern of 0 and 1.",
        kind=list,
        metavar="FILE",
        file=File.INPUT,
    ),
    Option(
        "catalyst",
        "Find a still life in FILE's ? cells that reacts, and stands in these generations.",
        kind=list,
        metavar="N|A..B",
        parse=_parse_generations,
    ),
    Option("eater", "The catalyst leaves nothing else.", click_settings={"default": None}),
    Option(
        "stator",
        "FILE is an oscillator: keep its rotor, and find the rest anew.",
        click_settings={"default": None},
    ),
)
