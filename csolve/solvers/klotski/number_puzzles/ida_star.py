"""Number puzzles by IDA*: depth-first searches under a rising limit on moves made plus moves left.

It needs no memory for positions, of which the fifteen puzzle has ten trillion. The pattern
databases give a lower bound on the moves left. Weighted IDA* multiplies that bound by a weight, and
far sooner finds plans that need not be shortest. Limits and weights are counted in eighths of a
move, so that they stay integers.

The depth-first search keeps its stack in the array `path`, so that it can pause. Row 1 is the
start, and each further row is one move deeper. A row holds the gap's cell, the set of directions
still to try from there, and the moves left according to each of the two partitions.
"""

from collections.abc import Callable, Generator
from itertools import pairwise

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from csolve.puzzles.klotski.parity import destinations
from csolve.puzzles.klotski.rules import Position
from csolve.solvers.klotski.number_puzzles.pattern_databases import (
    Patterns,
    Tray,
    has_patterns,
    patterns_for,
)
from csolve.solvers.klotski.packed.moves import WAYS, Array, Index
from csolve.solvers.klotski.packed.turns import Work, in_turns
from csolve.solvers.klotski.question import Finding, ShortestPlan
from csolve.solvers.reporter import Reporter
from csolve.solvers.runtime.compiling import inlined, kernel

_UNIT = 8  # the weight of a move made
_WEIGHTS = (24, 16, 13, 12, 11, 10, 9)  # of a move left, for plans that need not be shortest
# Two sizes of pattern tables, each as the most states that a group may have.
_SMALL_TABLES = 2**17
_LARGE_TABLES = 2**24
_BYTES_PER_STATE = 8
# Building the large tables takes as long as searching this many nodes, times the cells cubed.
_WORTH_LARGE_TABLES = 1_200
_NODES_A_TURN = 1_000_000
_NO_LIMIT = 2**62
_START_ROW = 1
_GAP, _WAYS_TO_TRY, _FIRST_LEFT, _SECOND_LEFT = range(4)  # the columns of the path
_ROW, _NEXT_LIMIT, _NODES = range(3)  # what the kernel keeps in `state` when it pauses
_GOING, _FOUND, _ENDED = range(3)


class IdaStar:
    """Exact and weighted IDA* on one number puzzle.

    Cells are numbered in reading order, and a tile has the number of its home cell.
    """

    def __init__(self, question: ShortestPlan, memory: float) -> None:
        self._question = question
        self._nodes = 0
        self._large_tables = min(_LARGE_TABLES, _power_of_two_within(memory / _BYTES_PER_STATE))
        cells = tuple(sorted(question.puzzle.floor))
        destination, gap = destinations(question.puzzle)
        self._tiles = np.array([cells.index(destination[cell]) for cell in cells])  # by cell
        self._gap = cells.index(gap)
        self._tray = Tray(cells, cells.index(destination[gap]))

    def shortest(self, report: Reporter) -> Work:
        """Search for a shortest plan, and report each new bound and then the finding."""
        finding = Finding()
        limit = 0
        while self._question.allows(limit // _UNIT):
            walk, limit = yield from self._search_within(limit, _UNIT)
            if walk is not None:
                finding.plans = [walk]
                break
            least = limit // _UNIT
            report.bound(least, f"no plan within {least - 1}, {self._nodes:,} nodes")
        finding.conclude(self._question, report)

    def ever_shorter(self, on_plan: Callable[[list[Position]], None]) -> Work:
        """Run weighted IDA* with several weights, and pass each plan to `on_plan`.

        Lower weights tend to give shorter plans. Any one search may be slow by bad luck, so they
        take turns. A search stops once it has a plan, or one with a lower weight has.
        """
        lowest_with_plan = max(_WEIGHTS) + 1

        def search_with(weight: int) -> Work:
            nonlocal lowest_with_plan

            def is_wanted() -> bool:
                return weight < lowest_with_plan

            limit = 0
            while is_wanted():
                walk, next_limit = yield from self._search_within(limit, weight, is_wanted)
                if walk is not None:
                    lowest_with_plan = min(lowest_with_plan, weight)
                    on_plan(walk)
                    return
                limit = max(next_limit, limit + 2 * _UNIT)

        return in_turns(*map(search_with, _WEIGHTS))

    def _search_within(
        self, limit: int, weight: int, is_wanted: Callable[[], bool] = lambda: True
    ) -> Generator[int, None, tuple[list[Position] | None, int]]:
        """Run one iteration of IDA*, and return a plan or None, with the next limit to try.

        Without a plan, the next limit is the least estimate that exceeded this one.
        """
        patterns = patterns_for(self._tray, self._table_size(weight))
        tiles = self._tiles.copy()
        indices = patterns.indices_of(tiles)
        first_left, second_left = patterns.moves_left(indices)
        estimate = weight * max(first_left, second_left)
        if estimate > limit:
            return None, estimate

        ways = sum(1 << way for way in range(WAYS) if patterns.neighbour[self._gap, way] >= 0)
        path = np.full((limit // _UNIT + 3, 4), -1)
        path[_START_ROW] = self._gap, ways, first_left, second_left
        state = np.array([_START_ROW, _NO_LIMIT, 0])
        status = _GOING if first_left else _FOUND
        while status == _GOING and is_wanted():
            status = _descend(patterns, tiles, indices, path, state, limit, weight)
            nodes = int(state[_NODES])
            self._nodes += nodes
            yield nodes
        if status != _FOUND:
            return None, int(state[_NEXT_LIMIT])
        return self._walk_along(path[_START_ROW : state[_ROW] + 1, _GAP]), limit

    def _table_size(self, weight: int) -> int:
        """The size of the pattern tables to use now, as the most states in a group.

        Large tables are built only once the search has run as long as building them takes.
        """
        if self._nodes > _WORTH_LARGE_TABLES * len(self._tiles) ** 3:
            return self._large_tables
        # The exact search finds the same plan with any tables, so it may use cached large ones.
        if weight == _UNIT and has_patterns(self._tray, self._large_tables):
            return self._large_tables
        return min(_SMALL_TABLES, self._large_tables)

    def _walk_along(self, gap_numbers: Array) -> list[Position]:
        """The positions in which the gap is on these cells, one after the other."""
        gaps = [self._tray.cells[number] for number in gap_numbers]
        walk = [self._question.puzzle.start]
        for old_gap, new_gap in pairwise(gaps):
            walk.append(tuple(old_gap if at == new_gap else at for at in walk[-1]))
        return walk


def _power_of_two_within(limit: float) -> int:
    """The largest power of two that does not pass the limit, but at least 1."""
    return 1 << (int(max(limit, 1)).bit_length() - 1)


@inlined
def _ways_on(neighbour: Array, cell: Index, came_from: Index) -> int:
    """The directions in which the gap can leave a cell without going straight back."""
    ways = 0
    for way in range(WAYS):
        is_open = (neighbour[cell, way] >= 0) & (neighbour[cell, way] != came_from)
        ways |= is_open << way
    return ways


@kernel
def _descend(
    patterns: Patterns,
    tiles: Array,
    indices: Array,
    path: Array,
    state: Array,
    limit: int,
    weight: int,
) -> int:
    """Search depth-first for one turn. `tiles` and `indices` describe the path's last position."""
    neighbour, group, tile_weight, _, table = patterns
    row = state[_ROW]
    next_limit = state[_NEXT_LIMIT]
    nodes = 0
    status = _GOING
    while nodes < _NODES_A_TURN:
        gap = np.uint64(path[row, _GAP])
        ways = path[row, _WAYS_TO_TRY]
        if not ways and row == _START_ROW:
            status = _ENDED
            break

        # Trying a direction and backing up both move a tile into the gap: the one on `cell`.
        cell = np.uint64(neighbour[gap, trailing_zeros(ways)] if ways else path[row - 1, _GAP])
        tile = np.uint64(tiles[cell])
        shift = np.int64(gap) - np.int64(cell)
        first_group = np.uint64(group[0, tile])
        second_group = np.uint64(group[1, tile])
        first_index = indices[first_group] + tile_weight[0, tile] * shift
        second_index = indices[second_group] + tile_weight[1, tile] * shift

        if ways:
            path[row, _WAYS_TO_TRY] = ways & (ways - 1)
            nodes += 1
            first_left = path[row, _FIRST_LEFT] - table[np.uint64(indices[first_group])]
            first_left += table[np.uint64(first_index)]
            second_left = path[row, _SECOND_LEFT] - table[np.uint64(indices[second_group])]
            second_left += table[np.uint64(second_index)]
            # After this move, the number of moves made equals `row`.
            estimate = _UNIT * row + weight * max(first_left, second_left)
            if estimate > limit:
                next_limit = min(next_limit, estimate)
                continue
            ways_on = _ways_on(neighbour, cell, np.int64(gap))
            row += 1
            path[row, _GAP] = cell
            path[row, _WAYS_TO_TRY] = ways_on
            path[row, _FIRST_LEFT] = first_left
            path[row, _SECOND_LEFT] = second_left
            if not first_left:
                status = _FOUND
                break
        else:
            row -= 1

        tiles[gap] = tile
        indices[first_group] = first_index
        indices[second_group] = second_index
    state[_ROW] = row
    state[_NEXT_LIMIT] = next_limit
    state[_NODES] = nodes
    return status
