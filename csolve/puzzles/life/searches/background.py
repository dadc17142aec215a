"""An agar that fills the plane round a search's box, and repeats in space and in time."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from math import lcm
from typing import Any

from csolve.base import limits
from csolve.base.errors import OptionError
from csolve.puzzles.grid import Cell, Cells, all_cells
from csolve.puzzles.life.pattern import Grid


@dataclass(frozen=True)
class Background:
    """Each generation is rows of 0 and 1. Its top left lies on that of the box."""

    generations: tuple[tuple[str, ...], ...]

    @classmethod
    def of(cls, generations: Any) -> "Background":
        """From lists such as `[["1", "0"]]`, which is one generation of stripes."""
        if not _is_list_of(generations, lambda rows: _is_list_of(rows, _is_row)):
            raise OptionError("`background` must list generations, each with its rows of 0 and 1")
        background = cls(tuple(map(tuple, generations)))
        sizes = {(len(rows), len(row)) for rows in background.generations for row in rows}
        if len(sizes) > 1:
            raise OptionError("the generations of `background` must be rectangles of one size")
        rows, columns = background.size
        cells = len(background.generations) * lcm(rows, columns) ** 2
        limits.require_at_most(cells, limits.SEARCH_CELLS, "cells in a square of the background")
        return background

    @property
    def size(self) -> tuple[int, int]:
        rows = self.generations[0]
        return len(rows), len(rows[0])

    def lives(self, generation: int, cell: Cell) -> bool:
        rows = self.generations[generation % len(self.generations)]
        row = rows[cell[0] % len(rows)]
        return row[cell[1] % len(row)] == "1"

    def live_among(self, generation: int, cells: Iterable[Cell]) -> Cells:
        return frozenset(cell for cell in cells if self.lives(generation, cell))

    @cached_property
    def square(self) -> int:
        """The side of a square in which it repeats, and so do all its turns and flips."""
        return lcm(*self.size)

    def comes_back(self, generations: int, moved: Callable[[Cell], Cell]) -> bool:
        """Whether, so many generations after any one, it is that one again with its cells moved."""
        return all(
            self.lives(generation, cell) == self.lives(generation + generations, moved(cell))
            for generation in range(len(self.generations))
            for cell in all_cells(self.square, self.square)
        )

    def outcomes(self) -> Iterator[tuple[int, bool]]:
        """Each 3x3 block that it has, and whether the middle then lives."""
        for generation in range(len(self.generations)):
            for cell in all_cells(*self.size):
                states = [self.lives(generation, near) for near in Grid().neighbourhood(cell)]
                yield block_of(states), self.lives(generation + 1, cell)


def block_of(states: Iterable[bool]) -> int:
    """The number of a 3x3 block, from its states row by row."""
    block = 0
    for lives in states:
        block = 2 * block + lives
    return block


def _is_list_of(value: object, is_item: Callable[[object], bool]) -> bool:
    return isinstance(value, list | tuple) and bool(value) and all(map(is_item, value))


def _is_row(row: object) -> bool:
    return isinstance(row, str) and bool(row) and set(row) <= {"0", "1"}
