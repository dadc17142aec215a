"""Breadth-first search on packed positions, a whole layer at a time.

Each layer is one sorted array of keys, and nothing else is kept: no parents and no hash table.
Moves are reversible, so the parents of a position are its successors in the layer before.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from csolve.base.errors import GaveUp
from csolve.solvers.klotski.question import Finding, ShortestPlan, paths_back, report_layers
from csolve.solvers.klotski.space import Array, Space, among, distinct, without
from csolve.solvers.reporter import Reporter
from csolve.solvers.settings import Settings

_LEAST_MERGED = 2**18
_BYTES_BEFORE_ANY_STATE = 64 * 2**20


def layers_from(space: Space, first: Array, memory: int | None) -> Iterator[Array]:
    """The sorted keys at each distance from `first`. The last layer is the empty one."""
    before, layer, stored = first[:0], first, 0
    while True:
        yield layer
        if not len(layer):
            return
        stored += layer.nbytes
        following = np.empty(0, space.key_type)
        for keys in _batches(space, layer, following):
            # A batch, its sorted copy and its search indices are alive at once.
            needed = _BYTES_BEFORE_ANY_STATE + stored + following.nbytes + 4 * keys.nbytes
            if memory is not None and needed > memory:
                raise GaveUp("the memory limit was reached")
            keys = without(without(without(distinct(keys), before), layer), following)
            # Growing in place and merging two sorted runs never holds the layer twice.
            following.resize(len(following) + len(keys), refcheck=False)
            following[len(following) - len(keys) :] = keys
            following.sort(kind="stable")
        before, layer = layer, following


def _batches(space: Space, layer: Array, following: Array) -> Iterator[Array]:
    """The layer's successors, in batches that grow with `following` to keep the merges few."""
    pending: list[Array] = []
    size = 0
    for rows in space.chunks(layer):
        pending.append(space.successors(rows)[1])
        size += len(pending[-1])
        if size >= max(_LEAST_MERGED, len(following) // 8):
            batch, pending, size = np.concatenate(pending), [], 0
            yield batch
    if pending:
        yield np.concatenate(pending)


def search(question: ShortestPlan, settings: Settings, report: Reporter) -> None:
    puzzle = question.puzzle
    space = Space.around_start(puzzle, question.metric)
    start = space.key_of(list(puzzle.slots.values()), puzzle.start)
    finding = Finding()
    layers: list[Array] = []
    for layer in layers_from(space, start, settings.memory):
        layers.append(layer)
        if len(goals := layer[space.won(layer)]):
            _trace_back(question, space, layers, goals, finding)
            break
        report_layers(layers, report)
        finding.exhausted = not len(layer)
        if not question.allows(len(layers)):
            break
    if question.certify:
        finding.layers = [space.positions(layer) for layer in layers]
    finding.hand_on(question, report)


def _trace_back(
    question: ShortestPlan, space: Space, layers: list[Array], goals: Array, finding: Finding
) -> None:
    def keys(*found: object) -> Array:
        return np.array(found, space.key_type)

    def parents(key: object, depth: int) -> list[object]:
        near = space.successors(space.unpack(keys(key)))[1]
        return list(near[among(near, layers[depth])])

    paths = paths_back(goals, len(layers) - 1, parents)
    finding.plans = [space.positions(keys(*path)) for path in islice(paths, question.plans)]
    if question.count:
        finding.count = _count_plans(space, layers, goals)


def _count_plans(space: Space, layers: list[Array], goals: Array) -> int:
    """Backwards from the goals, in Python's integers, since the count can pass 64 bits."""
    keys, ways = goals, np.ones(len(goals), object)
    for layer in reversed(layers[:-1]):
        reached, shares, done = [], [], 0
        for rows in space.chunks(keys):
            source, near = space.successors(rows)
            inside = among(near, layer)
            reached.append(near[inside])
            shares.append(ways[done + source[inside]])
            done += len(rows)
        keys, index = np.unique(np.concatenate(reached), return_inverse=True)
        ways = np.zeros(len(keys), object)
        np.add.at(ways, index, np.concatenate(shares))
    return int(ways.sum())
