"""Cells as arrays of [row, column] pairs, as dense grids, and the boxes round them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from csolve.base.errors import InputError
from csolve.puzzles.grid import Cell

Array = NDArray[Any]
CellList = Array | Iterable[Sequence[int]]  # [row, column] pairs
_NOT_PAIRS = (
    "cells must be [row, column] pairs of whole numbers: for a grid of 0 and 1, use "
    "LifePattern.from_grid"
)


class Box(NamedTuple):
    top: int
    left: int
    rows: int
    columns: int

    @property
    def corner(self) -> Cell:
        """Its top left cell."""
        return self.top, self.left

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows, self.columns

    def grown(self, margin: int) -> Box:
        top, left, rows, columns = self
        return Box(top - margin, left - margin, rows + 2 * margin, columns + 2 * margin)

    def holds(self, cell: Cell) -> bool:
        row, column = cell
        return 0 <= row - self.top < self.rows and 0 <= column - self.left < self.columns

    def distance_from_middle(self, cell: Cell) -> int:
        """The square of twice the cell's distance from the middle, which is a whole number."""
        row, column = cell
        down = 2 * (row - self.top) + 1 - self.rows
        right = 2 * (column - self.left) + 1 - self.columns
        return down**2 + right**2


EMPTY_BOX = Box(0, 0, 0, 0)


def ceil_div(dividend: int, divisor: int) -> int:
    """Division that rounds up. Unlike `math.ceil` of a quotient, it is exact at any size."""
    return -(-dividend // divisor)


def as_cells(cells: CellList) -> Array:
    """Distinct [row, column] pairs in row order, as a read-only array."""
    pairs = _pairs_of(cells)
    rows, columns = pairs.T
    if not _is_strictly_ascending(rows, columns):
        pairs = pairs[np.lexsort((columns, rows))]
        differs_from_previous = (pairs[1:] != pairs[:-1]).any(axis=1)
        pairs = pairs[np.append(True, differs_from_previous)]
    pairs.flags.writeable = False
    return pairs


def as_given_cells(cells: CellList) -> Array:
    """The same for a user's list. Pairs of 0 and 1 that repeat are a grid of two columns."""
    pairs = _pairs_of(cells)
    distinct = as_cells(pairs)
    if len(distinct) < len(pairs) and pairs.min() >= 0 and pairs.max() <= 1:
        raise InputError(f"a pair of 0 and 1 repeats, as the rows of a grid do; {_NOT_PAIRS}")
    return distinct


def _pairs_of(cells: CellList) -> Array:
    try:
        pairs = np.asarray(cells if isinstance(cells, np.ndarray) else list(cells))
    except (TypeError, ValueError):
        raise InputError(_NOT_PAIRS) from None
    if pairs.shape in ((0,), (0, 2)):
        return np.empty((0, 2), np.int64)
    is_whole = pairs.dtype.kind in "iu" or (pairs.dtype.kind == "f" and not (pairs % 1).any())
    if pairs.shape[1:] != (2,) or not is_whole:
        raise InputError(_NOT_PAIRS)
    return pairs.astype(np.int64, copy=False).view()  # The caller's own array stays writable.


def as_grid(grid: ArrayLike) -> Array:
    """One byte for each cell, from an array or lists of 0 and 1."""
    try:
        states = np.asarray(grid)
    except ValueError:
        raise InputError("the rows of `grid` must have one length") from None
    if states.ndim != 2 or states.dtype.kind not in "biuf" or ((states != 0) & (states != 1)).any():
        raise InputError("`grid` must be rows of numbers, each 0 or 1")
    return states.astype(np.uint8)


def _is_strictly_ascending(rows: Array, columns: Array) -> bool:
    later_in_same_row = (rows[1:] == rows[:-1]) & (columns[1:] > columns[:-1])
    in_later_row = rows[1:] > rows[:-1]
    return bool((later_in_same_row | in_later_row).all())


def box_of(*groups: Array) -> Box:
    """The smallest box round all these cells."""
    filled = [cells for cells in groups if len(cells)]
    if not filled:
        return EMPTY_BOX
    top = min(int(cells[:, 0].min()) for cells in filled)
    left = min(int(cells[:, 1].min()) for cells in filled)
    bottom = max(int(cells[:, 0].max()) for cells in filled)
    right = max(int(cells[:, 1].max()) for cells in filled)
    return Box(top, left, bottom - top + 1, right - left + 1)


def cells_of(grid: Array, top: int = 0, left: int = 0) -> Array:
    """The [row, column] pairs of a dense grid's live cells."""
    flat = np.flatnonzero(grid)
    cells = np.empty((len(flat), 2), np.int64)
    width = grid.shape[1]
    rows = flat // max(1, width)
    cells[:, 0] = rows
    cells[:, 1] = flat - rows * width
    if top or left:
        return cells + np.array([top, left])
    return cells


def dense(cells: Array, box: Box) -> Array:
    """One byte for each cell of a box that holds all these cells."""
    grid = np.zeros(box.rows * box.columns, np.uint8)
    # The indices are worked out in place, since there may be millions.
    flat = cells[:, 0] - box.top
    flat *= box.columns
    flat += cells[:, 1]
    flat -= box.left
    grid[flat] = 1
    return grid.reshape(box.rows, box.columns)


def cell_set(cells: Array) -> set[Cell]:
    return set(map(tuple, cells.tolist()))


def _first_and_last(grid: Array, axis: int) -> tuple[int, int]:
    """The first and the last index along an axis at which a cell lives."""
    occupied = np.asarray(grid.any(axis=1 - axis))
    first = int(occupied.argmax())
    last = len(occupied) - 1 - int(occupied[::-1].argmax())
    return first, last


class Bitmap:
    """A dense grid of bytes with its top left at `corner`.

    For a soup, that takes far less memory than a list of cells.
    """

    def __init__(self, grid: Array, corner: Cell = (0, 0)) -> None:
        self.grid = grid
        self.corner = corner
        self.population = int(np.count_nonzero(grid))
        self.box = EMPTY_BOX
        if self.population:
            top, bottom = _first_and_last(grid, 0)
            left, right = _first_and_last(grid, 1)
            self.box = Box(corner[0] + top, corner[1] + left, bottom - top + 1, right - left + 1)

    def cells(self) -> Array:
        return cells_of(self.grid, *self.corner)

    def trimmed(self) -> Array:
        """A view of the bytes of its own box."""
        return self.grid[_slices(self.box, self.corner)]

    def within(self, box: Box) -> Array:
        """The bytes of a box that holds every live cell."""
        grid = np.zeros(box.shape, np.uint8)
        if self.population:
            grid[_slices(self.box, box.corner)] = self.trimmed()
        return grid


def _slices(box: Box, corner: Cell) -> tuple[slice, slice]:
    """Where a box lies in a dense grid whose top left is at `corner`."""
    top = box.top - corner[0]
    left = box.left - corner[1]
    return slice(top, top + box.rows), slice(left, left + box.columns)
