"""Shortest plans by breadth-first search, with their count and the layers of a certificate."""

from collections.abc import Iterator
from functools import cache
from itertools import islice

import numpy as np

from csolve.solvers.klotski.layers import Layers, Table, numbers_in, path_to, table_of
from csolve.solvers.klotski.question import Finding, ShortestPlan, paths_back, report_layers
from csolve.solvers.klotski.space import Array, Space
from csolve.solvers.reporter import Reporter

_CHUNK = 2**16


def breadth_first(
    question: ShortestPlan, space: Space, memory: float, report: Reporter
) -> Iterator[int]:
    """It yields the moves that it tries, and has reported its finding when it ends."""
    start = space.keys_of([question.puzzle.start])
    layers, finding = Layers(space, start, memory), Finding()
    layers.first_won = 0 if space.won(start)[0] else -1
    while layers.first_won < 0:
        finding.exhausted = layers.starts[-1] == layers.starts[-2]
        last = finding.exhausted or not question.allows(len(layers))
        if last or report.due() or layers.count > _CHUNK:
            report_layers(layers.sizes(), report)
        if last:
            break
        yield from layers.extend(until_won=not question.wants_every_plan)
    else:
        report.bound(len(layers) - 1)
        finding.plans = [space.positions(layers.keys[path_to(layers.parents, layers.first_won)])]
        if question.wants_every_plan:
            _every_plan(question, layers, finding)
    if question.certify:
        finding.layers = [sorted(space.positions(layers[depth])) for depth in range(len(layers))]
    finding.conclude(question, report)


def _every_plan(question: ShortestPlan, layers: Layers, finding: Finding) -> None:
    """The parents of a position are its successors in the layer before."""
    space, keys, depth = layers.space, layers.keys, len(layers) - 1

    @cache
    def table(depth: int) -> Table:
        return table_of(space, keys, layers.starts[depth], layers.starts[depth + 1])

    def parents(numbers: Array, depth: int) -> tuple[Array, Array]:
        source, near = space.successors(keys[numbers])
        found = numbers_in(space, keys, table(depth), near)
        return source[found >= 0], found[found >= 0]

    last = np.arange(layers.starts[-2], layers.count)
    goals = np.concatenate([part[space.won(keys[part])] for part in _chunks(last)])
    paths = paths_back(goals.tolist(), depth, lambda n, at: parents(np.array([n]), at)[1].tolist())
    finding.plans = [space.positions(keys[path]) for path in islice(paths, question.plans)]
    if question.count:  # Backwards, in Python's integers, since the count can pass 64 bits.
        numbers, ways = goals, np.ones(len(goals), object)
        for at in range(depth - 1, -1, -1):
            total = np.zeros(layers.starts[at + 1] - layers.starts[at], object)
            for part in _chunks(np.arange(len(numbers))):
                source, found = parents(numbers[part], at)
                np.add.at(total, found - layers.starts[at], ways[part[source]])
            numbers, ways = np.flatnonzero(total) + layers.starts[at], total[total != 0]
        finding.count = int(ways.sum())


def _chunks(values: Array) -> list[Array]:
    return np.array_split(values, -(-len(values) // _CHUNK))
