"""Cells as arrays of [row, column] pairs, as dense grids, and the boxes round them."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from csolve.puzzles.grid import Cell

Array = NDArray[Any]


class Box(NamedTuple):
    top: int
    left: int
    rows: int
    columns: int

    def grown(self, margin: int) -> Box:
        top, left, rows, columns = self
        return Box(top - margin, left - margin, rows + 2 * margin, columns + 2 * margin)

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] - self.top < self.rows and 0 <= cell[1] - self.left < self.columns

    def remoteness(self, cell: Cell) -> int:
        """Grows with the distance from the middle."""
        return (2 * (cell[0] - self.top) + 1 - self.rows) ** 2 + (
            2 * (cell[1] - self.left) + 1 - self.columns
        ) ** 2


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


def cell_set(cells: Array) -> set[Cell]:
    return set(map(tuple, cells.tolist()))


def _first_and_last(grid: Array, axis: int) -> tuple[int, int]:
    """The places along an axis between which the live cells lie."""
    marked = np.asarray(grid.any(axis=1 - axis))
    return int(marked.argmax()), len(marked) - 1 - int(marked[::-1].argmax())


class Bitmap:
    """A dense grid of bytes with its top left at `corner`. A soup is far smaller so than listed."""

    def __init__(self, grid: Array, corner: Cell = (0, 0)) -> None:
        self.grid, self.corner = grid, corner
        self.population, self.box = int(np.count_nonzero(grid)), Box(0, 0, 0, 0)
        if self.population:
            top, bottom = _first_and_last(grid, 0)
            left, right = _first_and_last(grid, 1)
            self.box = Box(corner[0] + top, corner[1] + left, bottom - top + 1, right - left + 1)

    def cells(self) -> Array:
        return cells_of(self.grid, *self.corner)

    def trimmed(self) -> Array:
        """A view of the bytes of its own box."""
        top, left, rows, columns = self.box
        return self.grid[top - self.corner[0] :, left - self.corner[1] :][:rows, :columns]

    def within(self, box: Box) -> Array:
        """The bytes of a box that holds every live cell."""
        grid, (top, left, rows, columns) = np.zeros(box[2:], np.uint8), self.box
        if self.population:
            grid[top - box.top :, left - box.left :][:rows, :columns] = self.trimmed()
        return grid
