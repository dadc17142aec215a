"""The options that say which tile puzzle a file means. This module must stay quick to import.

To add a rule, add its record to `RULES` and a field of that name to `TilePuzzle`. It is then a
flag, an argument of `load_tiles`, a key in comments, and a part of saved puzzles and answers.
"""

from csolve.base.errors import InputError
from csolve.base.option import CHARSET, INPUT_FORMAT, SIZE, File, Option, Section, file_option
from csolve.base.text import fields_of, quoted, whole_number
from csolve.puzzles.tiles.mates import colour_text, mates_text


def parse_pin(text: str, line: int | None = None) -> tuple[int, ...]:
    """
    >>> parse_pin("9,8,139,2")
    (9, 8, 139, 2)
    """
    fields = fields_of(text)
    if len(fields) not in (3, 4):
        raise InputError(f"a pin is ROW,COLUMN,PIECE[,TURNS], not {quoted(text)}", line)
    return tuple(whole_number(field, line) for field in fields)


def _yes_or_no(name: str, help: str) -> Option:
    return Option(name, help, section=Section.READING, negatable=True)


RULES = (
    _yes_or_no("rotate", "Whether tiles may turn."),
    _yes_or_no("frame", "Whether colour 0 is the rim, and only the rim."),
    Option(
        "mates",
        "Which colours touch: equal, sign, case, halves or A=B,C=D.",
        kind=str,
        section=Section.READING,
        metavar="RULE",
        to_json=mates_text,
    ),
    Option(
        "rim",
        "Every outer edge has this colour, or 'any' one.",
        kind=str,
        section=Section.READING,
        metavar="COLOUR",
        to_json=lambda colour: None if colour is None else colour_text(colour),
    ),
    _yes_or_no("wrap", "Whether the board is a torus."),
    _yes_or_no("reuse", "Whether a tile may be used many times."),
    Option(
        "board",
        "triangle:N, hexagon:N, or a drawing such as ooo/o.o/ooo.",
        kind=str,
        section=Section.READING,
        metavar="SPEC",
    ),
)
SIDES = Option(
    "sides",
    "The order of a tile's colours, such as ltrb or nesw.",
    kind=str,
    section=Section.READING,
    metavar="ORDER",
)
PINS = Option(
    "pins",
    "Hold a piece in a cell; all count from 1.",
    kind=list,
    section=Section.READING,
    flags=("--pin",),
    metavar="ROW,COLUMN,PIECE[,TURNS]",
    parse=parse_pin,
    to_json=lambda pins: [list(pin) for pin in pins],
    click_settings={"multiple": True},
)
START = file_option(
    "start",
    File.INPUT,
    "Finish this partly filled board.",
    section=Section.READING,
    metavar="BOARD",
)
READING = (INPUT_FORMAT, CHARSET, SIZE, SIDES, *RULES, PINS)
JUDGING = (START,)
