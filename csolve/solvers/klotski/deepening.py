"""Number puzzles by IDA*: depth-first searches under a rising limit on moves made plus moves left.

It needs no memory for positions, of which the fifteen puzzle has ten trillion. With more weight on
the moves left it finds a longer plan far sooner.
"""

from collections.abc import Callable, Generator
from itertools import pairwise

import numpy as np

from csolve.puzzles.klotski.parity import destinations
from csolve.puzzles.klotski.rules import Position
from csolve.solvers.compiling import kernel
from csolve.solvers.klotski.patterns import Patterns, patterns_for
from csolve.solvers.klotski.question import Finding, ShortestPlan
from csolve.solvers.klotski.space import Array
from csolve.solvers.klotski.turns import Work
from csolve.solvers.reporter import Reporter

_UNIT = 8  # the weight of a move made
_WEIGHTS = (32, 20, 16, 14, 12, 11, 10, 9)
_SMALL, _LARGE = 2**17, 2**24  # entries of a pattern's table while it is built
_WORTH_LARGE_TABLES = 5_000_000  # nodes, which take about as long as building them
_NODES_A_TURN = 1_000_000
_DEPTH, _LEFT, _NEXT_LIMIT, _NODES = range(4)
_GOING, _FOUND, _ENDED = range(3)


class Deepening:
    def __init__(self, question: ShortestPlan, memory: float) -> None:
        self._question, self._nodes = question, 0
        self._large = int(min(_LARGE, memory / 8))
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
        Finding(plans=[walk] if walk else []).hand_on(self._question, report)

    def ever_shorter(self, offer: Callable[[list[Position]], None]) -> Work:
        for weight in _WEIGHTS:
            limit, walk = 0, None
            while walk is None:
                walk, passed = yield from self._within(limit, weight)
                limit = max(passed, limit + 2 * _UNIT)
            offer(walk)

    def _within(
        self, limit: int, weight: int
    ) -> Generator[int, None, tuple[list[Position] | None, int]]:
        """A plan within the limit, or else the least sum that passed it."""
        entries = self._large if self._nodes > _WORTH_LARGE_TABLES else min(_SMALL, self._large)
        patterns = patterns_for(self._cells, int(self._tiles[self._gap]), entries)
        tiles, indices = self._tiles.copy(), patterns.offsets.copy()
        np.add.at(indices, patterns.group[tiles], patterns.weight[tiles] * np.arange(len(tiles)))
        left = int(patterns.table[indices].sum())
        if left * weight > limit:
            return None, left * weight
        path, ways = np.full(limit // _UNIT + 3, -1), np.zeros(limit // _UNIT + 3, np.int64)
        path[1], state, status = self._gap, np.array([1, left, 2**62, 0]), _GOING
        while status == _GOING:
            status = _descend(patterns, tiles, indices, path, ways, state, limit, weight)
            self._nodes += int(state[_NODES])
            yield int(state[_NODES])
        if status == _ENDED:
            return None, int(state[_NEXT_LIMIT])
        gaps = [self._cells[n] for n in path[1 : state[_DEPTH] + 1]]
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
    ways: Array,
    state: Array,
    limit: int,
    weight: int,
) -> int:
    """`path` holds the gap's cells from index 1, and `ways` the next direction to try at each."""
    near, group, weights, _, table = patterns
    depth, left, passed, nodes, status = state[_DEPTH], state[_LEFT], state[_NEXT_LIMIT], 0, _GOING
    while nodes < _NODES_A_TURN:
        gap = path[depth]
        if not left:
            status = _FOUND
            break
        forward = ways[depth] < 4
        cell = near[gap, ways[depth]] if forward else path[depth - 1]
        ways[depth] += 1
        if not forward and cell < 0:
            status = _ENDED
            break
        if forward and (cell < 0 or cell == path[depth - 1]):
            continue
        tile = tiles[cell]
        before = indices[group[tile]]
        after = before + weights[tile] * (gap - cell)
        still_left = left - table[before] + table[after]
        if forward:
            nodes += 1
            total = _UNIT * depth + weight * still_left
            if total > limit:
                passed = min(passed, total)
                continue
            path[depth + 1], ways[depth + 1] = cell, 0
        depth += 1 if forward else -1
        tiles[gap], indices[group[tile]], left = tile, after, still_left
    state[_DEPTH], state[_LEFT], state[_NEXT_LIMIT], state[_NODES] = depth, left, passed, nodes
    return status
