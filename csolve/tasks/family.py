"""A family is a kind of puzzle: how it is read, written, drawn and checked."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from csolve import catalog
from csolve.base.errors import OptionError
from csolve.base.option import Option, names_of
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
    is_unfinished: bool = False  # Its one fault is that it stops short of the goal.


class Family(NamedTuple):
    """All that shared code knows about one kind of puzzle."""

    noun: str  # for messages, such as "a tile puzzle"
    command: str  # the usual command for it
    reading: Sequence[Option]  # the options of `parse`
    judging: Sequence[Option]  # the options of `judge`
    endings: tuple[str, ...]  # of the formats in which its puzzles and solutions are saved
    # (text, **reading options)
    parse: Callable[..., Puzzle]
    # (puzzle): the options that define it, as an answer lists them
    options: Callable[[Any], Record]
    # (puzzle, file suffix)
    write: Callable[[Any, str], str]
    # (puzzle, the saved answer's JSON or None, its text, options)
    judge: Callable[[Any, Record | None, str, Record], Judgement]
    # (puzzle, headline), and after a check also the judgement's subject and the options
    views: Callable[..., Views]
    # (puzzle, options): the puzzle under those judging options that narrow it
    adjust: Callable[[Any, Record], Puzzle] = lambda puzzle, _: puzzle
    # (a saved answer's JSON or None, its text): whether it can only be this family's
    is_answer: Callable[[Record | None, str], bool] = lambda *_: False
    # (a saved answer's text): its options, if it states a whole puzzle that `parse` can read
    stated_in: Callable[[str], Record | None] = lambda _: None
    # (the puzzle's text, a saved answer's text): reading options that the two together imply
    reading_for: Callable[[str, str], Record] = lambda *_: {}
    # (terminal, puzzle, the judgement's subject): that subject, drawn
    show: Callable[[Terminal, Any, Any], Part] = lambda *_: ""
    # (puzzle): a note, if a drawing of the bare puzzle gives its solution away
    spoilers: Callable[[Any], tuple[str, ...]] = lambda _: ()


def family_named(name: str) -> Family:
    return catalog.load(catalog.FAMILIES[name])


def family_of(puzzle: Puzzle) -> Family:
    if not isinstance(puzzle, Puzzle):
        raise OptionError(
            f"a puzzle or an answer is needed, not {type(puzzle).__name__}: read a puzzle with "
            "csolve.load_tiles, load_klotski, load_life or load_search"
        )
    return family_named(puzzle.family)


def given_options(options: Record) -> Record:
    """Those that the user has set. A repeatable flag that was never given is an empty tuple."""
    return {name: value for name, value in options.items() if value is not None and value != ()}


def require_known(family: Family, given: Record, known: Sequence[Option]) -> None:
    if strays := given.keys() - names_of(known):
        raise OptionError(f"`{min(strays)}` does not apply to {family.noun}")
