"""Additive pattern databases for number puzzles.

The tiles are parted into groups. A group's table says, for each way that its tiles can lie, how
often they must move to get home if the other tiles move for free. No move counts for two groups, so
the sum is a lower bound. There are two partitions, and the higher sum holds. Here a tile has the
number of its home cell.
"""

from typing import NamedTuple

import numpy as np

from csolve.puzzles.grid import Cell
from csolve.puzzles.klotski.rules import DIRECTIONS, beside
from csolve.solvers.klotski.space import Array
from csolve.solvers.runtime.compiling import kernel

_QUEUED, _DONE = 1, 2


class Patterns(NamedTuple):
    """A group's index into `table` is its offset plus, for each tile, its weight times its cell."""

    near: Array  # [cell, direction]: the cell beside it, or -1
    group: Array  # [partition, tile]
    weight: Array
    offsets: Array  # by group
    table: Array


_kept: dict[tuple[tuple[Cell, ...], int, int], Patterns] = {}  # those of the latest board


def has_patterns(cells: tuple[Cell, ...], gap: int, entries: int) -> bool:
    return (cells, gap, entries) in _kept


def patterns_for(cells: tuple[Cell, ...], gap: int, entries: int) -> Patterns:
    """The largest groups whose positions, with the gap's, number at most `entries`."""
    if (key := (cells, gap, entries)) not in _kept:
        if len(_kept) > 2 or any(other[:2] != key[:2] for other in _kept):
            _kept.clear()
        _kept[key] = _built(cells, gap, entries)
    return _kept[key]


def _built(cells: tuple[Cell, ...], gap: int, entries: int) -> Patterns:
    count, number = len(cells), {cell: n for n, cell in enumerate(cells)}
    near = np.array([[number.get(beside(cell, way), -1) for way in DIRECTIONS] for cell in cells])
    size = max(size for size in range(1, 9) if size == 1 or count ** (size + 1) <= entries)
    group, weight = np.zeros((2, 2, count), np.int64)
    tables: list[Array] = []
    parts = [(n, tiles) for n in (0, 1) for tiles in _compact_groups(cells, gap, size, n)]
    for side, tiles in parts:
        group[side, tiles], weight[side, tiles] = len(tables), count ** np.arange(len(tiles))
        tables.append(table := np.full(count ** len(tiles), -1, np.int16))
        states, queue = (
            np.zeros(len(table) * count, np.int8),
            np.empty(len(table) * count, np.int32),
        )
        queue[0] = weight[side, tiles] @ tiles * count + gap
        _fill(table, near, len(tiles), states, queue, np.zeros((2, count), np.int64))
    offsets = np.cumsum([0, *map(len, tables[:-1])])
    return Patterns(near, group, weight, offsets, np.concatenate(tables))


def _compact_groups(cells: tuple[Cell, ...], gap: int, size: int, side: int) -> list[list[int]]:
    """Close tiles get in each other's way most. Groups start at a far row, or a far column."""
    points = np.array(cells)
    apart = ((points[:, None] - points) ** 2).sum(axis=2)
    order = sorted(
        range(len(cells)), key=lambda n: (-abs(points[n] - points[gap])[side], -apart[gap, n])
    )
    left, groups = [n for n in order if n != gap], []
    while left:
        groups.append(tiles := [left.pop(0)])
        while left and len(tiles) < size:
            tiles.append(left.pop(int(apart[tiles][:, left].sum(axis=0).argmin())))
    return groups


@kernel
def _fill(
    table: Array, near: Array, size: int, states: Array, queue: Array, scratch: Array
) -> None:
    """Breadth-first from home. The gap spreads for free over the cells of other tiles."""
    count, weight_at, region = len(near), scratch[0], scratch[1]
    done, queued, layer_end, moves = 0, 1, 1, 0
    while done < queued:
        if done == layer_end:
            layer_end, moves = queued, moves + 1
        index, region[0] = divmod(np.int64(queue[done]), count)
        done += 1
        if states[index * count + region[0]] == _DONE:
            continue
        if table[index] < 0:
            table[index] = moves
        weight_at[:] = 0
        for tile in range(size):
            weight_at[index // count**tile % count] = count**tile
        states[index * count + region[0]], spread = _DONE, 1
        while spread:
            spread -= 1
            gap = region[spread]
            for cell in near[gap]:
                if cell < 0:
                    continue
                state = (index + weight_at[cell] * (gap - cell)) * count + cell
                if not weight_at[cell] and states[state] != _DONE:
                    states[state], region[spread] = _DONE, cell
                    spread += 1
                elif not states[state]:
                    states[state], queue[queued] = _QUEUED, state
                    queued += 1
