"""Number puzzles by IDA*: depth-first searches under a rising limit on moves made plus moves left.

It needs no memory for positions, of which the fifteen puzzle has ten trillion. With more weight on
the moves left it finds a longer plan far sooner.
"""

from collections.abc import Callable, Generator
from itertools import pairwise

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from csolve.puzzles.klotski.parity import destinations
from csolve.puzzles.klotski.rules import Position
from csolve.solvers.klotski.patterns import Patterns, has_patterns, patterns_for
from csolve.solvers.klotski.question import Finding, ShortestPlan
from csolve.solvers.klotski.space import Array
from csolve.solvers.klotski.turns import Work, in_turns
from csolve.solvers.reporter import Reporter
from csolve.solvers.runtime.compiling import kernel

_UNIT = 8  # the weight of a move made
_WEIGHTS = (24, 16, 13, 12, 11, 10, 9)
_SMALL, _LARGE = 2**17, 2**24  # entries of a pattern's table while it is built
_WORTH_LARGE_TABLES = 1_200  # times the cells cubed: nodes that take as long as building them
_NODES_A_TURN = 1_000_000
_DEPTH, _NEXT_LIMIT, _NODES = range(3)
_GAP, _WAYS, _LEFT, _ALSO_LEFT = range(4)  # the columns of the path
_GOING, _FOUND, _ENDED = range(3)


class Deepening:
    def __init__(self, question: ShortestPlan, memory: float) -> None:
        self._question, self._nodes = question, 0
        self._large = min(_LARGE, 1 << int(max(memory / 8, 1)).bit_length() - 1)
        self._cells = cells = tuple(sorted(question.puzzle.floor))
        goes, gap = destinations(question.puzzle)
        self._tiles = np.array([cells.index(goes[cell]) for cell in cells])
        self._gap = cells.index(gap)

    def shortest(self, report: Reporter) -> Work:
        limit, walk = 0, None
        while walk is None and self._question.allows(limit // _UNIT):
            walk, limit = yield from self._within(limit, _UNIT)
            if walk is None:
                report.bound(
                    limit // _UNIT, f"no plan within {limit // _UNIT - 1}, {self._nodes:,} nodes"
                )
        Finding(plans=[walk] if walk else []).conclude(self._question, report)

    def ever_shorter(self, offer: Callable[[list[Position]], None]) -> Work:
        """Any weight may be slow by bad luck, so all take turns until a lower one has a plan."""
        lowest = max(_WEIGHTS) + 1

        def weighted(weight: int) -> Work:
            nonlocal lowest
            limit, walk = 0, None
            while walk is None and weight < lowest:
                walk, passed = yield from self._within(limit, weight, lambda: weight < lowest)
                limit = max(passed, limit + 2 * _UNIT)
            if walk is not None:
                lowest = min(lowest, weight)
                offer(walk)

        return in_turns(*map(weighted, _WEIGHTS))

    def _within(
        self, limit: int, weight: int, wanted: Callable[[], bool] = lambda: True
    ) -> Generator[int, None, tuple[list[Position] | None, int]]:
        """A plan within the limit, or else the least sum that passed it."""
        worth = self._nodes > _WORTH_LARGE_TABLES * len(self._cells) ** 3
        board = self._cells, int(self._tiles[self._gap])
        # The exact search finds the same plan with any tables, so it takes an earlier board's.
        worth |= weight == _UNIT and has_patterns(*board, self._large)
        patterns = patterns_for(*board, self._large if worth else min(_SMALL, self._large))
        tiles, indices = self._tiles.copy(), patterns.offsets.copy()
        np.add.at(
            indices, patterns.group[:, tiles], patterns.weight[:, tiles] * np.arange(len(tiles))
        )
        lefts = [
            int(patterns.table[indices[np.unique(g[w > 0])]].sum())
            for g, w in zip(patterns.group, patterns.weight, strict=True)
        ]
        if max(lefts) * weight > limit:
            return None, max(lefts) * weight
        path = np.full((limit // _UNIT + 3, 4), -1)
        path[1] = (
            self._gap,
            sum(1 << way for way in range(4) if patterns.near[self._gap, way] >= 0),
            *lefts,
        )
        state, status = np.array([1, 2**62, 0]), _GOING if lefts[0] else _FOUND
        while status == _GOING and wanted():
            status = _descend(patterns, tiles, indices, path, state, limit, weight)
            self._nodes += int(state[_NODES])
            yield int(state[_NODES])
        if status != _FOUND:
            return None, int(state[_NEXT_LIMIT])
        gaps = [self._cells[n] for n in path[1 : state[_DEPTH] + 1, _GAP]]
        walk = [self._question.puzzle.start]
        for gap, cell in pairwise(gaps):
            walk.append(tuple(gap if at == cell else at for at in walk[-1]))
        return walk, limit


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
    """From row 1, `path` has the gap's cell, the directions still to try, and the two sums."""
    near, group, weights, _, table = patterns
    depth, passed, nodes, status = state[_DEPTH], state[_NEXT_LIMIT], 0, _GOING
    while nodes < _NODES_A_TURN:
        gap, ways = np.uint64(path[depth, _GAP]), path[depth, _WAYS]
        if not ways and depth == 1:
            status = _ENDED
            break
        cell = np.uint64(near[gap, trailing_zeros(ways)] if ways else path[depth - 1, _GAP])
        tile, shift = np.uint64(tiles[cell]), np.int64(gap) - np.int64(cell)
        one, other = np.uint64(group[0, tile]), np.uint64(group[1, tile])
        first, second = (
            indices[one] + weights[0, tile] * shift,
            indices[other] + weights[1, tile] * shift,
        )
        if ways:
            path[depth, _WAYS], nodes = ways & ways - 1, nodes + 1
            left = path[depth, _LEFT] - table[np.uint64(indices[one])] + table[np.uint64(first)]
            also = (
                path[depth, _ALSO_LEFT]
                - table[np.uint64(indices[other])]
                + table[np.uint64(second)]
            )
            total = _UNIT * depth + weight * max(left, also)
            if total > limit:
                passed = min(passed, total)
                continue
            onward = 0
            for way in range(4):
                onward |= ((near[cell, way] >= 0) & (near[cell, way] != np.int64(gap))) << way
            depth += 1
            path[depth, _GAP], path[depth, _WAYS] = cell, onward
            path[depth, _LEFT], path[depth, _ALSO_LEFT] = left, also
            if not left:
                status = _FOUND
                break
        else:
            depth -= 1
        tiles[gap], indices[one], indices[other] = tile, first, second
    state[_DEPTH], state[_NEXT_LIMIT], state[_NODES] = depth, passed, nodes
    return status
