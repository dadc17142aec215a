"""Shortest plans by breadth-first search, with their count and the layers of a certificate."""

from itertools import islice

import numpy as np

from csolve.solvers.klotski.layers import Layers
from csolve.solvers.klotski.moves import Array
from csolve.solvers.klotski.question import Finding, ShortestPlan, Walk, paths_back, report_layers
from csolve.solvers.klotski.space import Space, in_chunks
from csolve.solvers.klotski.table import Table, numbers_in, table_of
from csolve.solvers.klotski.turns import Work
from csolve.solvers.reporter import Reporter

_CHUNK = 2**16  # positions that numpy works on at once
_LARGE_SEARCH = 2**16  # Beyond this many positions, every layer is reported.


def breadth_first(question: ShortestPlan, space: Space, memory: float, report: Reporter) -> Work:
    """Search layer by layer from the start, and report the finding at the end."""
    start = space.keys_of([question.puzzle.start])
    layers = Layers(space, start, memory)
    if space.won(start)[0]:
        layers.first_won = 0
    yield from _add_layers(question, layers, report)
    if layers.has_goal:
        report.bound(len(layers) - 1)
        finding = _plans_in(question, layers)
    else:
        finding = Finding(exhausted=not layers.can_grow)
    if question.certify:
        finding.layers = [sorted(space.positions(layers[depth])) for depth in range(len(layers))]
    finding.conclude(question, report)


def _add_layers(question: ShortestPlan, layers: Layers, report: Reporter) -> Work:
    """Go on until a layer holds a goal, is empty, or is the last that the question allows."""
    while not layers.has_goal:
        is_last = not layers.can_grow or not question.allows(len(layers))
        if is_last or report.due() or layers.count > _LARGE_SEARCH:
            report_layers(layers.sizes(), report)
        if is_last:
            return
        yield from layers.extend(until_won=not question.wants_every_plan)


def _plans_in(question: ShortestPlan, layers: Layers) -> Finding:
    if not question.wants_every_plan:
        return Finding(plans=[layers.space.positions(layers.walk_to_goal())])
    every_plan = _EveryPlan(layers)
    finding = Finding(plans=every_plan.first(question.wanted_plans))
    if question.count:
        finding.count = every_plan.count()
    return finding


class _EveryPlan:
    """All the shortest plans in complete layers, of which the last holds the goals.

    The search keeps only one parent of a position. But moves are reversible, so all its parents
    are found as its successors in the layer before.
    """

    def __init__(self, layers: Layers) -> None:
        self._space = layers.space
        self._keys = layers.keys
        self._starts = layers.starts
        self._length = len(layers) - 1
        self._tables: dict[int, Table] = {}  # by depth
        last_layer = np.arange(layers.starts[-2], layers.count)
        goals = []
        for numbers in in_chunks(last_layer, _CHUNK):
            is_won = self._space.won(self._keys[numbers])
            goals.append(numbers[is_won])
        self._goals = np.concatenate(goals)

    def first(self, how_many: int) -> list[Walk]:
        paths = paths_back(self._goals.tolist(), self._length, self._parents_of)
        return [self._space.positions(self._keys[path]) for path in islice(paths, how_many)]

    def count(self) -> int:
        """Going back layer by layer, `ways` counts the plans onward from each of `numbers`.

        It holds Python's integers, since the count can pass 64 bits.
        """
        numbers = self._goals
        ways = np.ones(len(numbers), object)
        for depth in reversed(range(self._length)):
            first = self._starts[depth]
            layer_ways = np.zeros(self._starts[depth + 1] - first, object)
            for chunk in in_chunks(np.arange(len(numbers)), _CHUNK):
                children, parents = self._moves_back(numbers[chunk], depth)
                np.add.at(layer_ways, parents - first, ways[chunk[children]])
            on_a_plan = np.flatnonzero(layer_ways)
            numbers = first + on_a_plan
            ways = layer_ways[on_a_plan]
        return int(ways.sum())

    def _parents_of(self, number: int, depth: int) -> list[int]:
        _, parents = self._moves_back(np.array([number]), depth)
        return parents.tolist()

    def _moves_back(self, numbers: Array, depth: int) -> tuple[Array, Array]:
        """The moves from these positions into layer `depth`.

        It returns, for each move, the index in `numbers` of its start and the number of its end.
        """
        if depth not in self._tables:
            start, stop = self._starts[depth : depth + 2]
            self._tables[depth] = table_of(self._space, self._keys, start, stop)
        sources, next_keys = self._space.successors(self._keys[numbers])
        found = numbers_in(self._space, self._keys, self._tables[depth], next_keys)
        is_in_layer = found >= 0
        return sources[is_in_layer], found[is_in_layer]
