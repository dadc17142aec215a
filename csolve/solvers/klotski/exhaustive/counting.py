"""Counts the shortest plans in complete layers, going back from the goals one layer at a time.

Only one layer is held at a time, with those positions of the next layer that lie on a shortest
plan. The other layers may be on disk.
"""

import numpy as np

from csolve.solvers.klotski.exhaustive.layers import Layers
from csolve.solvers.klotski.packed.hash_table import numbers_in, table_of
from csolve.solvers.klotski.packed.moves import Array
from csolve.solvers.klotski.packed.space import in_chunks

_CHUNK = 2**12  # positions whose moves are listed at once


def count_plans(layers: Layers, goals: Array) -> int:
    """The number of shortest plans that end in one of these goals.

    `ways` counts the plans onward from each of `keys`. It holds Python integers, which cannot
    overflow.
    """
    layers.shrink()
    keys = goals
    ways = np.ones(len(keys), object)
    for depth in reversed(range(len(layers) - 1)):
        keys, ways = _one_layer_back(layers, depth, keys, ways)
    return int(ways.sum())


def _one_layer_back(layers: Layers, depth: int, keys: Array, ways: Array) -> tuple[Array, Array]:
    """The parents that these keys have in layer `depth`, and the plans onward from each."""
    space = layers.space
    layer = layers[depth]
    table = table_of(space, layer, 0, len(layer))
    layer_ways = np.zeros(len(layer), object)
    for children in in_chunks(np.arange(len(keys)), _CHUNK):
        sources, next_keys = space.successors(keys[children])
        found = numbers_in(space, layer, table, next_keys)
        is_parent = found >= 0
        np.add.at(layer_ways, found[is_parent], ways[children[sources[is_parent]]])
    on_a_plan = np.flatnonzero(layer_ways)
    return layer[on_a_plan], layer_ways[on_a_plan]
