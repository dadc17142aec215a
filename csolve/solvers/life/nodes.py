"""HashLife's store of nodes, and the kernels that step them.

A leaf is 32x32 cells, one word a row. Four leaves are stepped directly for up to 16 generations,
with operations on whole rows: chaos costs far fewer lookups so than with small leaves. Index 0 is
empty at every level. The recursion is a stack of frames, so that it can pause.
"""

from typing import Any, NamedTuple

import numpy as np

from csolve.puzzles.life.cells import Array
from csolve.solvers.runtime.compiling import inlined, kernel

LEAF_LEVEL, LEAF_SIDE = 5, 32
NODE_WIDTH, FRAME_WIDTH, PLANE_WIDTH = 8, 20, 72
LEAVES, NODES, DEPTH = range(3)  # the places of `counts`
_LEVEL, _RESULT, _TAG = 4, 5, 6  # A node has its four parts first.
_NODE, _STAGE, _FOUND = 0, 1, 2  # A frame has nine results and then four.
_MIX = 0x2545F4914F6CDD1D
BY_ADDERS = -1  # as the length of a circuit: the rule is B3/S23
U = np.uint64
wide: Any = np.int64


class Store(NamedTuple):
    leaves: Array
    nodes: Array
    leaf_table: Array
    node_table: Array
    counts: Array
    frames: Array
    circuits: Array  # by parity, the gates of the rule's diagram
    lengths: Array
    planes: Array  # scratch rows: the cells, the next cells, the block's nine, and the gates


@inlined
def _leaf_slot(store: Store, leaf: int) -> int:
    """Where this leaf or its equal is in the table, or else should go."""
    rows, table, code = store.leaves[leaf], store.leaf_table, 0
    for row in range(LEAF_SIDE):
        code += wide(rows[row] + row) * (2 * row * _MIX + _MIX >> 20 | 1) ^ row << 40
        code ^= code >> 29
    slot = (code * _MIX >> 24) & len(table) - 1
    while table[U(slot)]:
        other, differences = store.leaves[U(table[U(slot)])], 0
        for row in range(LEAF_SIDE):
            differences |= rows[row] ^ other[row]
        if not differences:
            break
        slot = slot + 1 & len(table) - 1
    return slot


@inlined
def _add_leaf(store: Store) -> int:
    """The index of the leaf that has been written just past the last."""
    leaf, live = store.counts[LEAVES], 0
    for row in range(LEAF_SIDE):
        live |= store.leaves[leaf, row]
    if not live:
        return 0
    slot = _leaf_slot(store, leaf)
    if not store.leaf_table[slot]:
        store.leaf_table[slot], store.counts[LEAVES] = leaf, leaf + 1
    return wide(store.leaf_table[slot])


@inlined
def _node_slot(store: Store, level: int, nw: int, ne: int, sw: int, se: int) -> int:
    table = store.node_table
    code = (((nw * _MIX + ne) * _MIX + sw) * _MIX + se + (level << 32)) * _MIX
    slot = (code >> 32 ^ code >> 12) & len(table) - 1
    while table[U(slot)]:
        node = store.nodes[U(table[U(slot)])]
        if not (node[0] ^ nw | node[1] ^ ne | node[2] ^ sw | node[3] ^ se | node[_LEVEL] ^ level):
            break
        slot = slot + 1 & len(table) - 1
    return slot


@inlined
def _join(store: Store, level: int, nw: int, ne: int, sw: int, se: int) -> int:
    if not nw | ne | sw | se:
        return 0
    slot = _node_slot(store, level, nw, ne, sw, se)
    if not store.node_table[slot]:
        node = store.nodes[store.counts[NODES]]
        node[0], node[1], node[2], node[3], node[_LEVEL], node[_TAG] = nw, ne, sw, se, level, -1
        store.node_table[slot] = store.counts[NODES]
        store.counts[NODES] += 1
    return wide(store.node_table[slot])


@kernel
def add_leaves(store: Store, leaves: Array, indices: Array) -> None:
    for n in range(len(leaves)):
        for row in range(LEAF_SIDE):
            store.leaves[store.counts[LEAVES], row] = leaves[n, row]
        indices[n] = _add_leaf(store)


@kernel
def add_nodes(store: Store, level: int, quads: Array, indices: Array) -> None:
    for n in range(len(quads)):
        indices[n] = _join(store, level, quads[n, 0], quads[n, 1], quads[n, 2], quads[n, 3])


@kernel
def fill_table(store: Store, which: int) -> None:
    for n in range(1, store.counts[which]):
        if which == LEAVES:
            store.leaf_table[_leaf_slot(store, n)] = n
        else:
            node = store.nodes[n]
            store.node_table[
                _node_slot(store, node[_LEVEL], node[0], node[1], node[2], node[3])
            ] = n


@inlined
def _conway(now: Array, then: Array) -> None:
    for row in range(64):
        above, middle, below = now[U(row)], now[U(row + 1)], now[U(row + 2)]
        pair_low, pair_high = above ^ below, above & below
        low, high = pair_low ^ middle, pair_low & middle | pair_high
        west, east, west_high, east_high = low << 1, low >> 1, high << 1, high >> 1
        ones, carry = west ^ east ^ pair_low, west & east | (west ^ east) & pair_low
        one_two = (west_high ^ east_high ^ pair_high ^ carry) & (
            (west_high | east_high) ^ (pair_high | carry)
        )
        then[U(row + 1)] = (ones | middle) & one_two


@inlined
def _by_circuit(store: Store, parity: int, now: Array, then: Array) -> None:
    block, values = store.planes[2:11], store.planes[11:]
    for down in range(3):
        for row in range(64):
            word = block[3 * down + 1, U(row)] = now[U(row + down)]
            block[3 * down, U(row)], block[3 * down + 2, U(row)] = word << 1, word >> 1
    length = store.lengths[parity]
    for gate in range(length):
        place, base, change = store.circuits[parity, gate]
        out, cell, kept, added = values[gate + 2], block[place], values[base], values[change]
        for row in range(64):
            out[U(row)] = cell[U(row)] & added[U(row)] ^ kept[U(row)]
    for row in range(64):
        then[U(row + 1)] = values[length + 1 if length else 0, U(row)]


@kernel
def _middle_leaf(store: Store, nw: int, ne: int, sw: int, se: int, steps: int, parity: int) -> int:
    """The middle of four leaves after so many generations."""
    now, then, leaves = store.planes[0], store.planes[1], store.leaves
    for row in range(LEAF_SIDE):
        now[U(row + 1)] = wide(leaves[nw, row]) | wide(leaves[ne, row]) << 32
        now[U(row + 33)] = wide(leaves[sw, row]) | wide(leaves[se, row]) << 32
    for step in range(steps):
        if store.lengths[parity] == BY_ADDERS:
            _conway(now, then)
        else:
            _by_circuit(store, (parity + step) % 2, now, then)
        now, then = then, now
    for row in range(LEAF_SIDE):
        leaves[store.counts[LEAVES], row] = now[U(row + 17)] >> 16
    return _add_leaf(store)


@inlined
def _quad(store: Store, frame: Array, stage: int) -> tuple[int, int, int, int]:
    """The parts of one of a node's nine overlapping squares, or of four made of their results."""
    if stage >= 9:
        at = _FOUND + (stage - 9) // 2 * 3 + (stage - 9) % 2
        return frame[at], frame[at + 1], frame[at + 3], frame[at + 4]
    row, column, node = stage // 3, stage % 3, frame[_NODE]
    return (
        _grandchild(store.nodes, node, row, column),
        _grandchild(store.nodes, node, row, column + 1),
        _grandchild(store.nodes, node, row + 1, column),
        _grandchild(store.nodes, node, row + 1, column + 1),
    )


@inlined
def _grandchild(nodes: Array, node: int, row: int, column: int) -> int:
    child = nodes[U(node), U((row & 2) + (column >> 1))]
    return wide(nodes[U(child), U(2 * (row & 1) + (column & 1))])


@kernel
def advance(store: Store, power: int, parity: int, turns: int) -> int:
    """Work on the frames. It returns the first one's middle after 2 ** power generations, or -1 if
    the turns ran out. Each turn adds at most one leaf and one node."""
    nodes, depth = store.nodes, store.counts[DEPTH]
    for _ in range(turns):
        frame = store.frames[depth]
        stage, level = frame[_STAGE], wide(nodes[frame[_NODE], _LEVEL])
        if stage == 13:
            at = _FOUND + 9
            found = _join(store, level - 1, frame[at], frame[at + 1], frame[at + 2], frame[at + 3])
            nodes[frame[_NODE], _RESULT] = found
            nodes[frame[_NODE], _TAG] = 2 * min(power, level - 2) + parity
            if not depth:
                return found
            depth -= 1
            frame = store.frames[depth]
        else:
            nw, ne, sw, se = _quad(store, frame, stage)
            if stage >= 9 and power < level - 2:  # The first half of the work took all the time.
                if level == LEAF_LEVEL + 2:
                    found = _middle_leaf(store, nw, ne, sw, se, 0, parity)
                else:
                    found = _join(
                        store, level - 2, nodes[nw, 3], nodes[ne, 2], nodes[sw, 1], nodes[se, 0]
                    )
            else:
                part, own = _join(store, level - 1, nw, ne, sw, se), min(power, level - 3)
                if part and nodes[part, _TAG] != 2 * own + parity:
                    if level > LEAF_LEVEL + 2:
                        depth += 1
                        store.frames[depth, _NODE], store.frames[depth, _STAGE] = part, 0
                        continue
                    nodes[part, _RESULT] = _middle_leaf(store, nw, ne, sw, se, 1 << own, parity)
                    nodes[part, _TAG] = 2 * own + parity
                found = nodes[part, _RESULT]
        frame[_FOUND + frame[_STAGE]] = found
        frame[_STAGE] += 1
    store.counts[DEPTH] = depth
    return -1
