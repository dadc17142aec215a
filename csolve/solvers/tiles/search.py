"""Depth-first search over batches of partial boards, vectorised with numpy.

A partial board is one row of 64-bit words: a counter of the copies left of each kind of tile, then
the open edge colour of each row and each column. Cells are filled as a staircase that grows from
one corner, so a cell has at most two filled neighbours, and its candidates are looked up by their
two colours. The order matters more than the speed, so a small random sample estimates the size of
the tree for each order, and the smallest is searched.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from math import inf
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from csolve.puzzles.grid import Cell, all_cells
from csolve.puzzles.tiles.domains import Domains, members
from csolve.puzzles.tiles.rules import BOTTOM, LEFT, RIGHT, TOP, opposite

Array = NDArray[Any]
_BATCH = 2**15  # candidates tried at once
_STACK_BYTES = 2**29
_DENSE_KEYS = 2**12  # With more pairs of colours than this, look them up by bisection.
_SAMPLE = 400
_SMALL_TREE = 1e6


class Order(NamedTuple):
    """The cells in the order that they are filled, and the two sides that face filled cells."""

    cells: tuple[int, ...]
    across: int
    along: int


def orders(rows: int, columns: int) -> Iterator[Order]:
    """A growing square, rows, and columns, each from every corner."""

    def square(cell: Cell) -> tuple[int, bool, int]:
        return max(cell), cell[0] >= cell[1], min(cell)

    for flip_rows, flip_columns, key in product((0, 1), (0, 1), (square, None, lambda c: c[::-1])):
        cells = (
            (rows - 1 - row if flip_rows else row) * columns
            + (columns - 1 - column if flip_columns else column)
            for row, column in sorted(all_cells(rows, columns), key=key)
        )
        yield Order(tuple(cells), (LEFT, RIGHT)[flip_columns], (TOP, BOTTOM)[flip_rows])


class _Table(NamedTuple):
    """A cell's candidates, sorted by the key of their two incoming colours."""

    keys: Array
    bounds: Array | None  # where each key's candidates start, if keys are few
    orientation: Array
    word: Array
    mask: Array
    unit: Array
    out_across: Array
    out_along: Array


@dataclass
class _Level:
    """Partial boards of one depth, and how far their candidates have been tried."""

    boards: Array
    parent: Array
    orientation: Array
    counts: Array
    ends: Array  # running total of the counts
    offsets: Array  # from a candidate's running number to its row in the table
    done: int = 0


class Search:
    def __init__(
        self, domains: Domains, order: Order | None = None, memory: int | None = None
    ) -> None:
        self.domains = domains
        self.placements = 0
        puzzle = domains.puzzle
        palette, faces = np.unique(np.array(domains.orientations, np.uint64), return_inverse=True)
        self._colours = len(palette)
        self._edge_type = np.dtype(np.uint8 if len(palette) <= 256 else np.uint16)
        self._faces = faces.reshape(-1, 4).astype(self._edge_type)
        self._lay_out_counters()
        edge_words = -(-(puzzle.rows + puzzle.columns) * self._edge_type.itemsize // 8)
        self._empty = np.array([self._counters + [0] * edge_words], np.uint64)
        self._first_edge = 8 * len(self._counters) // self._edge_type.itemsize
        level_bytes = len(puzzle.tiles) * (self._empty.nbytes + 40)
        self._batch = int(
            max(64, min(_BATCH, min(_STACK_BYTES, (memory or inf) // 2) // level_bytes))
        )
        self._tables: dict[tuple[int, int, int, bool, bool], _Table] = {}
        self._stack: list[_Level] = []
        self.order = order or self._best_order()

    def _lay_out_counters(self) -> None:
        self._counters, fields, used = [0], [], 0
        for copies in self.domains.copies:
            if used + (width := copies.bit_length()) > 64:
                self._counters.append(0)
                used = 0
            self._counters[-1] += copies << used
            fields.append((len(self._counters) - 1, (1 << width) - 1 << used, 1 << used))
            used += width
        self._fields = np.array(fields, np.uint64)[self.domains.kind_of]

    def _best_order(self) -> Order:
        puzzle, least = self.domains.puzzle, inf
        candidates = list(dict.fromkeys(orders(puzzle.rows, puzzle.columns)))
        best = candidates[0]
        for self.order in candidates:
            if (size := self._estimate(least)) < least:
                best, least = self.order, size
            if least < _SMALL_TREE:
                break
        return best

    def _estimate(self, enough: float) -> float:
        """The size of the tree, from a random sample of each depth. It stops past `enough`."""
        rng, boards, weight, total = np.random.default_rng(0), self._empty, 1.0, 0.0
        for depth in range(len(self.order.cells)):
            level = self._level(depth, boards, boards, boards)
            boards = self._extend(depth, level)[0]
            weight *= len(level.boards) / level.done
            if not len(boards) or (total := total + weight * len(boards)) > enough:
                break
            weight *= max(1, len(boards) / _SAMPLE)
            boards = boards[rng.permutation(len(boards))[:_SAMPLE]]
        return total

    def batches(self) -> Iterator[Array]:
        """Batches of solutions, each a row of orientations. An empty batch is a pause."""
        last = len(self.order.cells) - 1
        none = np.empty((0, last + 1), np.intp)
        self._stack = stack = [self._level(0, self._empty, none, none)]
        while stack:
            if stack[-1].done == len(stack[-1].boards):
                stack.pop()
                continue
            boards, parent, orientation = self._extend(len(stack) - 1, stack[-1])
            self.placements += len(boards)
            if len(boards) and len(stack) > last:
                yield self._trace(parent, orientation)[:, np.argsort(self.order.cells)]
            elif len(boards):
                stack.append(self._level(len(stack), boards, parent, orientation))
            else:
                yield none

    def partial(self) -> dict[int, int]:
        """One of the deepest boards now in hand, as the orientation in each filled cell."""
        if len(self._stack) < 2:
            return {}
        top = self._stack.pop()
        orientations: Sequence[int] = self._trace(top.parent[:1], top.orientation[:1])[0].tolist()
        self._stack.append(top)
        return dict(zip(self.order.cells, orientations, strict=False))

    def _trace(self, parent: Array, orientation: Array) -> Array:
        """The orientations of these children of the top level, in the order of placing."""
        columns = [orientation]
        for level in self._stack[:0:-1]:
            columns.append(level.orientation[parent])
            parent = level.parent[parent]
        return np.column_stack(columns[::-1])

    def _slots(self, depth: int) -> tuple[int, int]:
        row, column = self.domains.puzzle.cells[self.order.cells[depth]]
        return self._first_edge + row, self._first_edge + self.domains.puzzle.rows + column

    def _table(self, depth: int) -> _Table:
        cell, (_, across, along) = self.order.cells[depth], self.order
        rim = self.domains.puzzle.rim(cell)
        name = self.domains.allowed[cell], across, along, rim[across], rim[along]
        if name not in self._tables:
            orientations = np.array(members(self.domains.allowed[cell]), np.intp)
            faces = self._faces[orientations].astype(np.intp)
            # An edge that nothing has touched yet reads as 0.
            keys = faces[:, across] * (not rim[across]) * self._colours
            keys += faces[:, along] * (not rim[along])
            by_key = keys.argsort(kind="stable")
            orientations, keys, pairs = orientations[by_key], keys[by_key], self._colours**2
            bounds = keys.searchsorted(np.arange(pairs + 1)) if pairs <= _DENSE_KEYS else None
            word, mask, unit = self._fields[orientations].T.copy()
            out = (
                self._faces[orientations, opposite(across)],
                self._faces[orientations, opposite(along)],
            )
            self._tables[name] = _Table(
                keys, bounds, orientations, word.astype(np.intp), mask, unit, *out
            )
        return self._tables[name]

    def _level(self, depth: int, boards: Array, parent: Array, orientation: Array) -> _Level:
        table, (across, along) = self._table(depth), self._slots(depth)
        edges = boards.view(self._edge_type)
        keys = np.multiply(edges[:, across], self._colours, dtype=np.intp)
        keys += edges[:, along]
        if table.bounds is None:
            starts, stops = table.keys.searchsorted(keys), table.keys.searchsorted(keys, "right")
        else:
            starts, stops = table.bounds.take(keys), table.bounds[1:].take(keys)
        counts = stops - starts
        ends = counts.cumsum()
        return _Level(boards, parent, orientation, counts, ends, stops - ends)

    def _extend(self, depth: int, level: _Level) -> tuple[Array, Array, Array]:
        """Place a tile on the level's next boards. It returns children, parents, orientations."""
        table, (across, along) = self._table(depth), self._slots(depth)
        start, width = level.done, level.boards.shape[1]
        tried = int(level.ends[start - 1]) if start else 0
        stop = max(start + 1, int(level.ends.searchsorted(tried + self._batch, "right")))
        level.done = stop
        parent = np.arange(start, stop).repeat(level.counts[start:stop])
        row = level.offsets.take(parent)
        row += np.arange(tried, tried + len(parent))
        at = parent * width
        if len(self._counters) > 1:
            at += table.word.take(row)
        left = level.boards.reshape(-1).take(at)
        left &= table.mask.take(row)
        free = (left != 0).nonzero()[0]
        parent, row = parent.take(free), row.take(free)
        boards = level.boards.take(parent, axis=0)
        if len(self._counters) > 1:
            at = np.arange(0, boards.size, width) + table.word.take(row)
            boards.reshape(-1)[at] -= table.unit.take(row)
        else:
            boards[:, 0] -= table.unit.take(row)
        edges = boards.view(self._edge_type)
        edges[:, across], edges[:, along] = table.out_across.take(row), table.out_along.take(row)
        return boards, parent, table.orientation.take(row)
