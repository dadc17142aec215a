"""Additive pattern databases for number puzzles.

Cells are numbered, and a tile has the number of its home cell. The tiles are partitioned into
groups. For each arrangement of a group's tiles, its table says how many moves they need to get home
if the other tiles move for free. No move counts for two groups, so the sum is a lower bound. There
are two such partitions, and the higher sum is used.

A group's arrangement is written as an index, whose digits are the cells of its tiles, with the
number of cells as the base. A tile's weight is the value of its digit. So moving a tile changes one
index of each partition, by its weight times the difference of the two cells.
"""

from typing import NamedTuple

import numpy as np

from csolve.puzzles.grid import Cell
from csolve.puzzles.klotski.rules import DIRECTIONS, beside
from csolve.solvers.klotski.packed.moves import Array, Index
from csolve.solvers.runtime.compiling import inlined, kernel

_PARTITIONS = 2  # One starts its groups at a far row, and the other at a far column.
_LARGEST_GROUP = 8
_MOST_KEPT = 3
_UNKNOWN = -1  # in a table that is being filled
_UNSEEN, _QUEUED, _DONE = range(3)


class Patterns(NamedTuple):
    """The pattern databases of one tray.

    The groups of both partitions are numbered together. The gap has weight 0.
    """

    neighbour: Array  # [cell, direction]: the cell beside it, or -1
    group: Array  # [partition, tile]
    weight: Array  # [partition, tile]
    offsets: Array  # by group: where its part of `table` starts
    table: Array

    def indices_of(self, tiles: Array) -> Array:
        """For each group, its index into `table`. `tiles` lists the tile on each cell."""
        indices = self.offsets.copy()
        cells = np.arange(len(tiles))
        np.add.at(indices, self.group[:, tiles], self.weight[:, tiles] * cells)
        return indices

    def moves_left(self, indices: Array) -> list[int]:
        """The lower bound that each partition gives."""
        bounds = []
        for group, weight in zip(self.group, self.weight, strict=True):
            own_groups = np.unique(group[weight > 0])
            bounds.append(int(self.table[indices[own_groups]].sum()))
        return bounds


class Tray(NamedTuple):
    """All that the tables depend on: the cells of the board, and the number of the gap's home."""

    cells: tuple[Cell, ...]
    gap: int


# A cache by tray and `most_states`. It holds the patterns of only one tray at a time.
_kept: dict[tuple[Tray, int], Patterns] = {}


def has_patterns(tray: Tray, most_states: int) -> bool:
    return (tray, most_states) in _kept


def patterns_for(tray: Tray, most_states: int) -> Patterns:
    """The patterns with the largest groups that have at most `most_states` states each.

    A state is one arrangement of a group's tiles and the gap. The result is cached.
    """
    if not has_patterns(tray, most_states):
        holds_another_tray = any(other != tray for other, _ in _kept)
        if holds_another_tray or len(_kept) >= _MOST_KEPT:
            _kept.clear()
        _kept[tray, most_states] = _build(tray, most_states)
    return _kept[tray, most_states]


def _build(tray: Tray, most_states: int) -> Patterns:
    cell_count = len(tray.cells)
    neighbour = _neighbours(tray.cells)
    size = _group_size(cell_count, most_states)
    group = np.zeros((_PARTITIONS, cell_count), np.int64)
    weight = np.zeros((_PARTITIONS, cell_count), np.int64)
    tables: list[Array] = []
    for partition in range(_PARTITIONS):
        for tiles in _compact_groups(tray, size, axis=partition):
            weights = cell_count ** np.arange(len(tiles))
            group[partition, tiles] = len(tables)
            weight[partition, tiles] = weights
            home_index = int(weights @ tiles)
            tables.append(_table_of(neighbour, len(tiles), home_index, tray.gap))
    offsets = np.cumsum([0, *map(len, tables[:-1])])
    return Patterns(neighbour, group, weight, offsets, np.concatenate(tables))


def _neighbours(cells: tuple[Cell, ...]) -> Array:
    numbers = {cell: number for number, cell in enumerate(cells)}
    return np.array([[numbers.get(beside(cell, way), -1) for way in DIRECTIONS] for cell in cells])


def _group_size(cell_count: int, most_states: int) -> int:
    sizes = range(1, _LARGEST_GROUP + 1)
    return max((size for size in sizes if cell_count ** (size + 1) <= most_states), default=1)


def _compact_groups(tray: Tray, size: int, axis: int) -> list[list[int]]:
    """Groups of tiles whose homes are close, since those get in each other's way most.

    Each group starts with the tile that is farthest from the gap along the axis.
    """
    points = np.array(tray.cells)
    squared_distance = ((points[:, None] - points) ** 2).sum(axis=2)

    def distance_from_gap(tile: int) -> tuple[int, int]:
        along_axis = abs(points[tile, axis] - points[tray.gap, axis])
        return along_axis, squared_distance[tray.gap, tile]

    ungrouped = [tile for tile in range(len(points)) if tile != tray.gap]
    ungrouped.sort(key=distance_from_gap, reverse=True)
    groups = []
    while ungrouped:
        tiles = [ungrouped.pop(0)]
        while ungrouped and len(tiles) < size:
            distance_from_group = squared_distance[tiles][:, ungrouped].sum(axis=0)
            tiles.append(ungrouped.pop(int(distance_from_group.argmin())))
        groups.append(tiles)
    return groups


class _Search(NamedTuple):
    """The memory for filling one table. A state is an index with the gap's cell as a last digit."""

    marks: Array  # by state
    queue: Array  # of states
    weight_at: Array  # by cell: the weight of the group's tile that lies there, or 0
    stack: Array  # the cells that the gap has reached, and has yet to go on from


def _table_of(neighbour: Array, size: int, home_index: int, gap: int) -> Array:
    """The table of a group of `size` tiles."""
    cell_count = len(neighbour)
    table = np.full(cell_count**size, _UNKNOWN, np.int16)
    states = len(table) * cell_count
    search = _Search(
        marks=np.zeros(states, np.int8),
        queue=np.empty(states, np.int32),
        weight_at=np.zeros(cell_count, np.int64),
        stack=np.zeros(cell_count, np.int64),
    )
    search.queue[0] = home_index * cell_count + gap
    _fill(table, neighbour, size, search)
    return table


@inlined
def _spread_gap(neighbour: Array, search: _Search, index: Index, gap: Index, queued: int) -> int:
    """Finish each state that the gap reaches for free, over cells that hold no tile of the group.

    Wherever it meets such a tile, the state after that tile's move is queued. It returns the new
    length of the queue.
    """
    marks, queue, weight_at, stack = search
    cell_count = len(neighbour)
    marks[index * cell_count + gap] = _DONE
    stack[0] = gap
    stacked = 1
    while stacked:
        stacked -= 1
        here = stack[stacked]
        for cell in neighbour[here]:
            if cell < 0:
                continue
            # A tile of the group on `cell` moves to `here`. Any other leaves the index as it is.
            next_index = index + weight_at[cell] * (here - cell)
            state = next_index * cell_count + cell
            if not weight_at[cell] and marks[state] != _DONE:
                marks[state] = _DONE
                stack[stacked] = cell
                stacked += 1
            elif marks[state] == _UNSEEN:
                marks[state] = _QUEUED
                queue[queued] = state
                queued += 1
    return queued


@kernel
def _fill(table: Array, neighbour: Array, size: int, search: _Search) -> None:
    """Fill a group's table by breadth-first search from the goal, which must be in the queue."""
    cell_count = len(neighbour)
    expanded = 0
    queued = 1
    layer_end = 1
    moves = 0
    while expanded < queued:
        if expanded == layer_end:
            layer_end = queued
            moves += 1
        index, gap = divmod(np.int64(search.queue[expanded]), cell_count)
        expanded += 1
        if search.marks[index * cell_count + gap] == _DONE:
            continue
        if table[index] == _UNKNOWN:
            table[index] = moves
        search.weight_at[:] = 0
        for digit in range(size):
            weight = cell_count**digit
            search.weight_at[index // weight % cell_count] = weight
        queued = _spread_gap(neighbour, search, index, gap, queued)
