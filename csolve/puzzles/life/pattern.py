"""Life and its relatives: a grid, a pattern, and one generation as a plain convolution."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from csolve.base.errors import InputError, MissingOptionError
from csolve.puzzles.grid import Cell, place_name
from csolve.puzzles.life.rule import CONWAY, Rule, rule_named
from csolve.puzzles.puzzle import Puzzle

Array = NDArray[Any]
EDGES = ("plane", "dead", "torus")


class Box(NamedTuple):
    top: int
    left: int
    rows: int
    columns: int

    def grown(self, margin: int) -> Box:
        top, left, rows, columns = self
        return Box(top - margin, left - margin, rows + 2 * margin, columns + 2 * margin)

    def remoteness(self, cell: Cell) -> int:
        """Grows with the distance from the middle."""
        return (2 * (cell[0] - self.top) + 1 - self.rows) ** 2 + (
            2 * (cell[1] - self.left) + 1 - self.columns
        ) ** 2


class Grid(NamedTuple):
    """Where a pattern lives. An axis of size 0 is unbounded, and the plane has two."""

    edge: str = "plane"
    rows: int = 0
    columns: int = 0
    top: int = 0
    left: int = 0

    @property
    def bounded(self) -> bool:
        return self.rows > 0 and self.columns > 0

    @property
    def box(self) -> Box:
        return Box(self.top, self.left, self.rows, self.columns)

    @property
    def axes(self) -> tuple[tuple[int, int], tuple[int, int]]:
        """The first coordinate and the size of each axis."""
        return (self.top, self.rows), (self.left, self.columns)

    def span(self, axis: int, start: int, length: int) -> range | list[int]:
        """The coordinates that a run along an axis covers, once wrapped or cut at the edge."""
        first, size = self.axes[axis]
        if not size:
            return range(start, start + length)
        if self.edge == "dead":
            return range(max(start, first), min(start + length, first + size))
        if length >= size:
            return range(first, first + size)
        return sorted((n - first) % size + first for n in range(start, start + length))

    def area(self, box: Box) -> int:
        """How many cells the box covers, without listing them."""
        if self.edge == "torus":
            return min(box.rows, self.rows or box.rows) * min(
                box.columns, self.columns or box.columns
            )
        return len(self.span(0, box.top, box.rows)) * len(self.span(1, box.left, box.columns))

    def cells_in(self, box: Box) -> list[Cell]:
        return list(product(self.span(0, box.top, box.rows), self.span(1, box.left, box.columns)))

    def wrapped(self, cell: Cell) -> Cell:
        """On a torus, the cell of the grid that this one stands for."""
        if self.edge != "torus":
            return cell
        row, column = (
            (at - first) % size + first if size else at
            for at, (first, size) in zip(cell, self.axes, strict=True)
        )
        return row, column

    def neighbourhood(self, cell: Cell) -> list[Cell]:
        """The 3x3 block round a cell, row by row. On a small torus a cell may come twice."""
        around = []
        for at, (first, size) in zip(cell, self.axes, strict=True):
            wraps = self.edge == "torus" and size
            around.append(
                [(n - first) % size + first if wraps else n for n in (at - 1, at, at + 1)]
            )
        return list(product(around[0], around[1]))


def as_cells(cells: ArrayLike) -> Array:
    """Distinct [row, column] pairs in row order, as a read-only array."""
    pairs = np.asarray(cells if isinstance(cells, np.ndarray) else list(cells), np.int64)  # type: ignore[arg-type]
    pairs = pairs.reshape(-1, 2)
    rows, columns = pairs.T
    if not (
        (rows[1:] > rows[:-1]) | ((rows[1:] == rows[:-1]) & (columns[1:] > columns[:-1]))
    ).all():
        pairs = pairs[np.lexsort((columns, rows))]
        pairs = pairs[np.append(True, (pairs[1:] != pairs[:-1]).any(axis=1))]
    pairs.flags.writeable = False
    return pairs


def box_of(*groups: Array) -> Box:
    """The smallest box round all these cells."""
    if not (filled := [cells for cells in groups if len(cells)]):
        return Box(0, 0, 0, 0)
    top, left = (min(int(cells[:, axis].min()) for cells in filled) for axis in (0, 1))
    bottom, right = (max(int(cells[:, axis].max()) for cells in filled) for axis in (0, 1))
    return Box(top, left, bottom - top + 1, right - left + 1)


def cells_of(grid: Array, top: int = 0, left: int = 0) -> Array:
    """The [row, column] pairs of a dense grid's live cells."""
    flat = np.flatnonzero(grid)
    cells = np.empty((len(flat), 2), np.int64)
    cells[:, 0] = rows = flat // max(1, grid.shape[1])
    cells[:, 1] = flat - rows * grid.shape[1]
    return cells + np.array([top, left]) if top or left else cells


def dense(cells: Array, box: Box) -> Array:
    """One byte for each cell of a box that holds all these cells."""
    grid = np.zeros(box.rows * box.columns, np.uint8)
    flat = cells[:, 0] - box.top
    flat *= box.columns
    flat += cells[:, 1]
    flat -= box.left
    grid[flat] = 1
    return grid.reshape(box.rows, box.columns)


@dataclass(frozen=True, eq=False)
class LifePattern(Puzzle):
    """`cells` are live and `unknown` may be either, both as [row, column] pairs.

    `rule` may be given as text, such as "B36/S23".
    `offset` is where Golly's coordinates put [0, 0], so that saved patterns line up.
    """

    family = "life"

    cells: Array
    rule: Rule = CONWAY
    grid: Grid = field(default_factory=Grid)
    unknown: Array = field(default_factory=lambda: as_cells(()))
    offset: Cell = (0, 0)
    title: str = ""
    notes: tuple[str, ...] = ()
    assumed: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if isinstance(self.rule, str):
            object.__setattr__(self, "rule", rule_named(self.rule))
        object.__setattr__(self, "cells", as_cells(self.cells))
        object.__setattr__(self, "unknown", as_cells(self.unknown))
        if self.rule.is_b0 and not self.grid.bounded:
            raise MissingOptionError(
                f"{self.rule} is a B0 rule, which fills an unbounded grid at once: give "
                '`edge="dead"` or `edge="torus"`, with `size`'
            )
        for cells, (axis, (first, size)) in product(
            (self.cells, self.unknown), enumerate(self.grid.axes)
        ):
            along = cells[:, axis]
            if size and len(cells) and (along.min() < first or along.max() >= first + size):
                row, column = cells[((along < first) | (along >= first + size)).argmax()]
                grid = f"{self.grid.rows}x{self.grid.columns}"
                raise InputError(f"the cell at {place_name((row, column))} is off the {grid} grid")

    @property
    def population(self) -> int:
        return len(self.cells)

    @property
    def box(self) -> Box:
        """The smallest box round the live and the unknown cells."""
        return box_of(self.cells, self.unknown)

    def with_cells(self, cells: ArrayLike, unknown: ArrayLike = ()) -> LifePattern:
        """Another pattern under the same rule, on the same grid."""
        return replace(self, cells=as_cells(cells), unknown=as_cells(unknown), title="", notes=())

    def shifted(self, down: int, right: int) -> LifePattern:
        """The same pattern in the same place on its grid, with cells counted from elsewhere."""
        grid, by = self.grid, np.array([down, right])
        return replace(
            self,
            cells=self.cells + by,
            unknown=self.unknown + by,
            grid=grid._replace(top=grid.top + down, left=grid.left + right),
            offset=(self.offset[0] - down, self.offset[1] - right),
        )


def cell_set(cells: Array) -> set[Cell]:
    return set(map(tuple, cells.tolist()))


def convolve(grid: Array, rule: Rule, *, wrap: bool = False) -> Array:
    """The next generation of a grid of bytes, by a separable 3x3 convolution.

    >>> convolve(np.array([[0, 0, 0], [1, 1, 1], [0, 0, 0]], np.uint8), CONWAY).tolist()
    [[0, 1, 0], [0, 1, 0], [0, 1, 0]]
    """
    padded = np.pad(grid, 1, mode="wrap" if wrap else "constant")
    if not rule.is_totalistic:  # The weights are the bits of a block.
        wide = (4 * padded[:, :-2] + 2 * padded[:, 1:-1] + padded[:, 2:]).astype(np.uint16)
        return np.frombuffer(rule.table, np.uint8).take(64 * wide[:-2] + 8 * wide[1:-1] + wide[2:])
    tall = padded[:-2] + padded[1:-1] + padded[2:]
    total = tall[:, :-2] + tall[:, 1:-1] + tall[:, 2:]
    outcomes = [rule.outcome(alive, n - alive) for alive in (False, True) for n in range(10)]
    return np.array(outcomes, np.uint8).take(total + 10 * grid)
