"""A parsed Life file, before the reading options are applied."""

import re
from dataclasses import dataclass, field

import numpy as np

from csolve.base import limits
from csolve.base.errors import InputError
from csolve.base.text import Line
from csolve.puzzles.grid import Cell
from csolve.puzzles.life.cells import Array, box_of
from csolve.puzzles.life.pattern import Packed

_MOST_DIGITS = 400
_BOUNDARY, _LAST_MARK = 6, 25


@dataclass
class ParsedPattern:
    """Cells count from the input's top left, which Golly would put at `position`, if given."""

    cells: Array = field(default_factory=lambda: np.empty((0, 2), np.int64))
    unknown: Array = field(default_factory=lambda: np.empty((0, 2), np.int64))
    size: tuple[int, int] = (0, 0)
    position: Cell | None = None
    rule: Line | None = None
    title: str = ""
    notes: list[str] = field(default_factory=list)
    packed: Packed | None = None  # in place of `cells`
    generation: int = 0
    header: bool = False  # whether `size` is a header's word, and not the measure of the cells

    def set_generation(self, digits: str, line: int) -> None:
        limits.require_at_most(len(digits), _MOST_DIGITS, "digits in the generation", line)
        self.generation = int(digits)

    @property
    def is_marked(self) -> bool:
        """Whether its rule has further states that only mark cells, as LifeHistory has."""
        return bool(self.rule and re.search("(?i)history|super", self.rule.text))

    def place(self, cells: Array) -> None:
        """Take cells that are in Golly's coordinates."""
        top, left, rows, columns = box_of(cells)
        require_extent(max(rows, columns))
        self.cells, self.size = cells - np.array([top, left]), (rows, columns)
        self.position = top, left


def marked_state(state: int, parsed: ParsedPattern, line: int) -> bool:
    """Whether a cell in this state lives."""
    if state > 1 and not parsed.is_marked:
        raise InputError("this pattern has more than two states, which is not supported", line)
    if state == _BOUNDARY:
        raise InputError("state 6 (F) changes the evolution, so it is not supported", line)
    limits.require_at_most(state, _LAST_MARK, "as a cell's state", line)
    return state % 2 == 1


def require_population(count: int, line: int | None = None) -> None:
    limits.require_at_most(count, limits.LIFE_LIVE_CELLS, "live cells", line)


def require_extent(cells: int, line: int | None = None) -> None:
    limits.require_at_most(cells, limits.LIFE_COORDINATE, "cells from side to side", line)


def is_rule_like(word: str) -> bool:
    """Whether a word in a comment is surely meant as a rule."""
    half = r"(?:\d[-aceijknqrtwyz]*)*"
    rules = (
        rf"(b{half}[/_]?s{half}|s{half}/b{half}|[0-8]{{2,}}/[0-8]{{1,2}})[vh]?|map[\w+/=]{{86,88}}"
    )
    return bool(re.fullmatch(rf"(?i)({rules})(:\S+)?|highlife", word))


def rule_on(line: Line) -> Line | None:
    """The rule of a `#R` line. Old files use the same letter for a position."""
    match = re.fullmatch(r"#R(?:ule)?(?:[\s:=]+|(?=\d*/))(.*?)[\s,;]*", line.text, re.IGNORECASE)
    return (
        Line(line.number, match[1]) if match and not re.fullmatch(r"[-\d\s]*", match[1]) else None
    )
