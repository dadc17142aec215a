"""What the readers have learned from a tile file."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from csolve.base.text import Line
from csolve.formats.tiles.syntax.words import numbers_in, spaced_words
from csolve.puzzles.tiles.mates import UNKNOWN, Colour, Pairs, colour_of
from csolve.puzzles.tiles.rules import Pin

TileColours = tuple[Colour, ...]  # a tile's colours, in the order of its file


@dataclass
class Findings:
    lines: list[Line]
    is_known_tiles: bool = False  # whether the caller or an option says that this is a tile file
    format: str = ""
    # Each tile after the number of its line. None is an empty cell.
    tiles: list[tuple[int, TileColours | None]] = field(default_factory=list)
    sides_of_tile: int = 4
    size: tuple[int, int] | None = None
    header_line: int | None = None
    colours: int = 0  # how many, if the header says
    sides: str | None = None  # their order, if the format fixes it or the columns are named
    titled_sides: str | None = None  # their order, if only a title gives it
    columns: str = ""  # a letter for each: a side, n for the tile's name, or ? for one not used
    names: list[str] = field(default_factory=list)
    flags: dict[str, Any] = field(default_factory=dict)  # the rules that its keys state
    mates: str | Pairs | None = None
    listed_colours: frozenset[Colour | None] = frozenset()  # by a key that pairs them
    rim: Colour | None = None
    rim_line: int = 0
    stated_size: tuple[int, int] | None = None  # by a key, so that tiles may be left over
    laid_size: tuple[int, int] | None = None  # if each line holds a row of tiles
    pins: list[Pin] = field(default_factory=list)
    # The index of each tile marked with @, which is pinned to the cell of the same index.
    pinned_in_place: list[int] = field(default_factory=list)
    title: str = ""
    notes: list[str] = field(default_factory=list)

    def listed_words(self, text: str) -> list[str]:
        """The line's fields if the mates name each, however much they look like other syntax."""
        words = spaced_words(text) if self.listed_colours else []
        return words if self.listed_colours.issuperset(map(colour_of, words)) else []

    @cached_property
    def is_numeric(self) -> bool:
        """Whether most lines have several numbers or start with digits, unlike lines of words."""
        numeric = [line for line in self.lines if numbers_in(line) > 1 or _starts_with_digits(line)]
        content = [line for line in self.lines if re.match(r'"?[-+\w]', line.text)]
        return 2 * len(numeric) > len(content)


def _starts_with_digits(line: Line) -> bool:
    return line.text[:4].replace(UNKNOWN, "").isdigit()
