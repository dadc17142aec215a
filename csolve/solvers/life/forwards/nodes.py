"""HashLife's store, in which hash tables keep one copy of each leaf and each node.

A leaf is 32x32 cells, one word a row. A node of level n is a square of side 2 ** n, made of four
leaves or four nodes. Index 0 is empty at every level, and so it also marks a free slot in a table.
"""

from typing import Any, NamedTuple

import numpy as np

from csolve.puzzles.life.cells import Array
from csolve.solvers.runtime.compiling import inlined, kernel

LEAF_LEVEL = 5
LEAF_SIDE = 32

# A node's row has its four children, its level, and the result of its last leap. The tag says
# which leap that was.
NW, NE, SW, SE, LEVEL, RESULT, TAG = range(7)
NODE_WIDTH = 8
_NO_TAG = -1

LEAVES, NODES, DEPTH = range(3)  # the places of `Store.counts`
_MIX = 0x2545F4914F6CDD1D  # an odd multiplier that spreads the bits of a hash

unsigned = np.uint64  # With such an index, numba does not test for a negative one.
int64: Any = np.int64


class Store(NamedTuple):
    leaves: Array
    nodes: Array
    leaf_table: Array  # The tables are probed linearly, and their lengths are powers of two.
    node_table: Array
    counts: Array  # the rows of `leaves` and `nodes` that are in use, and the current frame
    frames: Array  # the stack of a leap
    circuits: Array  # by the parity of the generation, the gates of the rule's diagram
    gate_counts: Array  # how many gates each circuit has
    scratch: Array  # the rows in which leaves are stepped


@inlined
def _leaf_slot(store: Store, leaf: int) -> int:
    """The table slot that holds this leaf or an equal one, or else the free slot for it."""
    rows = store.leaves[leaf]
    table = store.leaf_table
    code = 0
    for row in range(LEAF_SIDE):
        multiplier = ((2 * row * _MIX + _MIX) >> 20) | 1
        code += (int64(rows[row] + row) * multiplier) ^ (row << 40)
        code ^= code >> 29
    mask = len(table) - 1
    slot = ((code * _MIX) >> 24) & mask
    while table[unsigned(slot)]:
        other = store.leaves[unsigned(table[unsigned(slot)])]
        differences = 0
        for row in range(LEAF_SIDE):
            differences |= rows[row] ^ other[row]
        if not differences:
            break
        slot = (slot + 1) & mask
    return slot


@inlined
def keep_new_leaf(store: Store) -> int:
    """Intern the leaf that was written just past the last one, and return its index.

    If an equal leaf is stored already, that one's index is returned.
    """
    leaf = store.counts[LEAVES]
    live = 0
    for row in range(LEAF_SIDE):
        live |= store.leaves[leaf, row]
    if not live:
        return 0
    slot = _leaf_slot(store, leaf)
    if not store.leaf_table[slot]:
        store.leaf_table[slot] = leaf
        store.counts[LEAVES] = leaf + 1
    return int64(store.leaf_table[slot])


@inlined
def _node_slot(store: Store, level: int, nw: int, ne: int, sw: int, se: int) -> int:
    """The table slot that holds this node, or else the free slot for it."""
    table = store.node_table
    code = (((nw * _MIX + ne) * _MIX + sw) * _MIX + se + (level << 32)) * _MIX
    mask = len(table) - 1
    slot = ((code >> 32) ^ (code >> 12)) & mask
    while table[unsigned(slot)]:
        node = store.nodes[unsigned(table[unsigned(slot)])]
        differences = (node[NW] ^ nw) | (node[NE] ^ ne) | (node[SW] ^ sw) | (node[SE] ^ se)
        differences |= node[LEVEL] ^ level
        if not differences:
            break
        slot = (slot + 1) & mask
    return slot


@inlined
def join(store: Store, level: int, nw: int, ne: int, sw: int, se: int) -> int:
    """The index of the node with these children. It is added if it is new."""
    if not (nw | ne | sw | se):
        return 0
    slot = _node_slot(store, level, nw, ne, sw, se)
    if not store.node_table[slot]:
        node = store.nodes[store.counts[NODES]]
        node[NW] = nw
        node[NE] = ne
        node[SW] = sw
        node[SE] = se
        node[LEVEL] = level
        node[TAG] = _NO_TAG
        store.node_table[slot] = store.counts[NODES]
        store.counts[NODES] += 1
    return int64(store.node_table[slot])


@kernel
def add_leaves(store: Store, leaves: Array, indices: Array) -> None:
    """Store each leaf, and write its index to `indices`."""
    for n in range(len(leaves)):
        for row in range(LEAF_SIDE):
            store.leaves[store.counts[LEAVES], row] = leaves[n, row]
        indices[n] = keep_new_leaf(store)


@kernel
def add_nodes(store: Store, level: int, quads: Array, indices: Array) -> None:
    """Store a node for each row of four children, and write its index to `indices`."""
    for n in range(len(quads)):
        indices[n] = join(store, level, quads[n, NW], quads[n, NE], quads[n, SW], quads[n, SE])


@kernel
def fill_table(store: Store, which: int) -> None:
    """Enter all LEAVES or all NODES in their table, which must be empty."""
    for n in range(1, store.counts[which]):
        if which == LEAVES:
            store.leaf_table[_leaf_slot(store, n)] = n
        else:
            node = store.nodes[n]
            slot = _node_slot(store, node[LEVEL], node[NW], node[NE], node[SW], node[SE])
            store.node_table[slot] = n
