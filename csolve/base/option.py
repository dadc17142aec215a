"""An option's record: all that the command line, a file's comment and a JSON answer know of it.

Shared code reads these records, and so names no puzzle's option. The records of a puzzle's rules
lie in `puzzles/PUZZLE/options.py`. Those that only one command has lie beside that command.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from enum import Enum, auto
from typing import Any, NamedTuple

from csolve.base.errors import InputError


class Section(Enum):
    """The parts of a command's help, in their order."""

    COMMON = "Common options"
    READING = "Reading the puzzle"
    ENGINES = "Engines and limits"
    EXPORTS = "Exports and proofs"
    MESSAGES = "Messages"


class File(Enum):
    """What a command does with the file that an option names."""

    PUZZLE = auto()  # It reads a puzzle from it.
    INPUT = auto()  # It reads something that goes with one puzzle.
    FORMULA = auto()  # It exports to it, and solves nothing.
    RESULT = auto()  # It writes to it after solving.
    CHECKPOINT = auto()  # It reads it and appends to it.


class Option(NamedTuple):
    """`name` is the library's argument, the key in a JSON answer, and the key in a comment."""

    name: str
    help: str
    kind: type = bool  # in JSON
    section: Section = Section.COMMON
    flags: tuple[str, ...] = ()  # on the command line, if not the name with dashes
    negatable: bool = False  # It has a --no- form, so that it can override a file either way.
    default: object = None  # on the command line, where None leaves it to the file or the library
    metavar: str | None = None
    choices: tuple[str, ...] = ()
    file: File | None = None
    for_solving: bool = False  # It has no effect on an export.
    stored: bool = True  # A saved answer may set it for its own check.
    parse: Callable[[str], object] | None = None  # from typed text; it raises `ValueError`
    to_json: Callable[[Any], object] = lambda value: value
    from_json: Callable[[Any], object] = lambda value: value
    click_settings: Mapping[str, Any] = {}  # anything else that click should know

    @property
    def flag(self) -> str:
        """Its long form on the command line."""
        usual = "--" + self.name.replace("_", "-")
        return next((flag for flag in self.flags if flag.startswith("--")), usual)


def file_option(name: str, use: File, help: str, **more: Any) -> Option:
    fields = {"kind": str, "file": use, "metavar": "FILE", **more}
    return Option(name, help, stored=False, **fields)


def names_of(options: Iterable[Option]) -> list[str]:
    return [option.name for option in options]


def _parse_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,12})(?:[xX*]([0-9]{1,12}))?", text)
    if not match:
        raise ValueError(f"{text!r} is not rows x columns, such as 4x5")
    return int(match[1]), int(match[2] or match[1])


def _size_from_json(size: list[object]) -> tuple[object, ...]:
    if [type(length) for length in size] != [int, int]:
        raise InputError("the option 'size' must hold two whole numbers")
    return tuple(size)


# Every puzzle's loader takes these.
CHARSET = Option(
    "charset",
    "The file's text encoding, such as cp1252 or gbk. [default: a guess]",
    kind=str,
    section=Section.READING,
    metavar="NAME",
    stored=False,
)
INPUT_FORMAT = Option(
    "input_format",
    "Read this format, whatever the file looks like.",
    kind=str,
    section=Section.READING,
    metavar="NAME",
    stored=False,
)
SIZE = Option(
    "size",
    "The board or grid, as rows x columns.",
    kind=list,
    metavar="RxC",
    parse=_parse_size,
    from_json=_size_from_json,
)
