"""What the readers have learned from a tile file."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from csolve.base.text import Line
from csolve.formats.tiles.words import numbers_in
from csolve.puzzles.tiles.mates import Colour, Pairs
from csolve.puzzles.tiles.rules import Pin

Row = tuple[Colour, ...]  # a tile's colours, in the order of its file


@dataclass
class Findings:
    lines: list[Line]
    told: bool = False  # whether an option shows that the user takes this for a list of tiles
    format: str = ""
    rows: list[tuple[int, Row | None]] = field(default_factory=list)  # by line
    size: tuple[int, int] | None = None
    header_line: int | None = None
    colours: int = 0
    sides: str | None = None  # if the file names its columns
    titled_sides: str | None = None  # if only its title does
    columns: str = ""  # a letter for each: a side, n for the tile's name, or ? for one not used
    names: list[str] = field(default_factory=list)
    flags: dict[str, Any] = field(default_factory=dict)  # the rules that its keys state
    mates: str | Pairs | None = None
    rim: Colour | None = None
    rim_line: int = 0
    stated_size: tuple[int, int] | None = None  # by a key, so that tiles may be left over
    laid_size: tuple[int, int] | None = None  # if each line holds a row of tiles
    pins: list[Pin] = field(default_factory=list)
    held: list[int] = field(default_factory=list)  # tiles pinned to their own line's cell
    title: str = ""
    notes: list[str] = field(default_factory=list)

    @cached_property
    def is_numeric(self) -> bool:
        """Whether most lines have a number for a field."""
        numeric = [line for line in self.lines if numbers_in(line) > 1 or line.text[:4].isdigit()]
        content = [line for line in self.lines if re.match(r'"?[-+\w]', line.text)]
        return 2 * len(numeric) > len(content)
