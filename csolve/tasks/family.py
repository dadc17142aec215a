"""A family is a kind of puzzle: how it is read, written, drawn and checked."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from csolve import catalog
from csolve.base.errors import OptionError
from csolve.base.option import Option
from csolve.formats.records import Record
from csolve.puzzles.puzzle import Puzzle
from csolve.render.terminal import Part, Terminal
from csolve.render.views import Views


class Judgement(NamedTuple):
    """What a saved answer claims, what the rules say against it, and a solution to draw."""

    claim: str
    faults: list[str]
    subject: object = None
    notes: tuple[str, ...] = ()
    matched: int | None = None  # the score, where a puzzle has one


class Family(NamedTuple):
    """`reading` and `judging` are the options of `parse` and `judge`.

    `judge` takes the puzzle, the saved answer as a JSON record or None, its text, and the options.
    `views` takes the puzzle, a headline, and optionally a judged subject and the options.
    `adjust` applies the judging options that narrow a puzzle. `is_answer` tells a saved answer that
    can only be this family's. `show` draws a judged subject in the terminal.
    `stated_in` gives the options of a saved answer that `parse` can read its puzzle from.
    """

    noun: str
    command: str
    reading: Sequence[Option]
    judging: Sequence[Option]
    parse: Callable[..., Puzzle]
    options: Callable[[Any], Record]  # those that define a puzzle, as an answer lists them
    write: Callable[[Any, str], str]
    judge: Callable[[Any, Record | None, str, Record], Judgement]
    views: Callable[..., Views]
    adjust: Callable[[Any, Record], Puzzle] = lambda puzzle, _: puzzle
    is_answer: Callable[[Record | None, str], bool] = lambda *_: False
    stated_in: Callable[[str], Record | None] = lambda _: None
    show: Callable[[Terminal, Any, Any], Part] = lambda *_: ""


def family_named(name: str) -> Family:
    return catalog.load(catalog.FAMILIES[name])


def family_of(puzzle: Puzzle) -> Family:
    if not isinstance(puzzle, Puzzle):
        raise OptionError(
            f"a puzzle or an answer is needed, not {type(puzzle).__name__}: read a puzzle with "
            "csolve.load_tiles, load_klotski, load_life or load_search"
        )
    return family_named(puzzle.family)
