"""A parsed Life file, before the reading options are applied."""

import re
from dataclasses import dataclass, field

import numpy as np

from csolve.base import limits
from csolve.base.errors import InputError
from csolve.base.text import Line
from csolve.puzzles.grid import Cell
from csolve.puzzles.life.cells import Array, box_of
from csolve.puzzles.life.options import Edge
from csolve.puzzles.life.pattern import Packed

_MOST_DIGITS = 400
# In LifeHistory and LifeSuper, odd states are live and even ones dead, except for the boundary.
BOUNDARY_STATE = 6
_LAST_STATE = 25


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
    has_header: bool = False  # Then `size` is what the header states, and was not measured.
    asked_size: tuple[int, int] | None = None  # the user's, which folds a board in one row
    edge: Edge | None = None  # where the format implies one
    # Only a contest file has these: the cells of an earlier board, and how much earlier it is.
    start: Array | None = None
    delta: int | None = None

    def set_generation(self, digits: str, line: int) -> None:
        limits.require_at_most(len(digits), _MOST_DIGITS, "digits in the generation", line)
        self.generation = int(digits)

    @property
    def has_marker_states(self) -> bool:
        """Whether its rule has further states that only mark cells, as LifeHistory has."""
        return bool(self.rule and re.search("(?i)history|super", self.rule.text))

    def place(self, cells: Array) -> None:
        """Take cells that are in Golly's coordinates."""
        top, left, rows, columns = box_of(cells)
        require_extent(max(rows, columns))
        self.cells = cells - np.array([top, left])
        self.size = rows, columns
        self.position = top, left


def is_live_state(state: int, parsed: ParsedPattern, line: int) -> bool:
    """Whether a cell in this state lives. A state that csolve cannot run is refused."""
    if state > 1 and not parsed.has_marker_states:
        raise InputError("this pattern has more than two states, which is not supported", line)
    if state == BOUNDARY_STATE:
        raise InputError("state 6 (F) changes the evolution, so it is not supported", line)
    limits.require_at_most(state, _LAST_STATE, "as a cell's state", line)
    return state % 2 == 1


def require_population(count: int, line: int | None = None) -> None:
    limits.require_at_most(count, limits.LIFE_LIVE_CELLS, "live cells", line)


def require_extent(cells: int, line: int | None = None) -> None:
    limits.require_at_most(cells, limits.LIFE_COORDINATE, "cells from side to side", line)
