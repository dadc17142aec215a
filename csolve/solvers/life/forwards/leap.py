"""HashLife's recursion, which finds the middle of a node after 2 ** power generations.

A node of level n can leap by a power of at most n - 2. That takes these stages:

    0 to 8    Leap each of its nine overlapping squares of half its side.
    9 to 12   Join those results into four overlapping squares, and leap each again. If the first
              leaps have covered all the generations, only take the middles.
    13        Join the four results, and remember that in the node.

The recursion is kept as a stack of frames, so that it can pause.
"""

from csolve.puzzles.life.cells import Array
from csolve.solvers.life.forwards.leaves import middle_leaf
from csolve.solvers.life.forwards.nodes import (
    DEPTH,
    LEAF_LEVEL,
    LEVEL,
    NE,
    NW,
    RESULT,
    SE,
    SW,
    TAG,
    Store,
    int64,
    join,
    unsigned,
)
from csolve.solvers.runtime.compiling import inlined, kernel

_NODE, _STAGE, _RESULTS = range(3)  # A frame has a node, its stage, and each stage's result.
FRAME_WIDTH = 20
_SECOND_ROUND = 9
_LAST_STAGE = 13
UNFINISHED = -1


def start(store: Store, root: int) -> None:
    """Make the root the only frame."""
    store.frames[0, _NODE] = root
    store.frames[0, _STAGE] = 0
    store.counts[DEPTH] = 0


@inlined
def _tag(power: int, parity: int) -> int:
    """A number for this kind of leap, which a node keeps beside its memoised result."""
    return 2 * power + parity


@inlined
def _grandchild(nodes: Array, node: int, row: int, column: int) -> int:
    """One of the 4x4 grandchildren of a node."""
    child = nodes[unsigned(node), unsigned((row & 2) + (column >> 1))]
    return int64(nodes[unsigned(child), unsigned(2 * (row & 1) + (column & 1))])


@inlined
def _quarters(store: Store, frame: Array, stage: int) -> tuple[int, int, int, int]:
    """The quarters of the square that a stage works on."""
    if stage >= _SECOND_ROUND:
        square = stage - _SECOND_ROUND
        first = _RESULTS + square // 2 * 3 + square % 2  # The first round's results are 3x3.
        return frame[first], frame[first + 1], frame[first + 3], frame[first + 4]
    row = stage // 3
    column = stage % 3
    node = frame[_NODE]
    return (
        _grandchild(store.nodes, node, row, column),
        _grandchild(store.nodes, node, row, column + 1),
        _grandchild(store.nodes, node, row + 1, column),
        _grandchild(store.nodes, node, row + 1, column + 1),
    )


@inlined
def _middle(store: Store, level: int, nw: int, ne: int, sw: int, se: int, parity: int) -> int:
    """The middle of four squares of this level, as it is now."""
    if level == LEAF_LEVEL:
        return middle_leaf(store, nw, ne, sw, se, 0, parity)
    nodes = store.nodes
    return join(store, level, nodes[nw, SE], nodes[ne, SW], nodes[sw, NE], nodes[se, NW])


@inlined
def _finish_frame(store: Store, frame: Array, level: int, power: int, parity: int) -> int:
    at = _RESULTS + _SECOND_ROUND
    result = join(store, level - 1, frame[at], frame[at + 1], frame[at + 2], frame[at + 3])
    store.nodes[frame[_NODE], RESULT] = result
    store.nodes[frame[_NODE], TAG] = _tag(min(power, level - 2), parity)
    return result


@kernel
def advance(store: Store, power: int, parity: int, turns: int) -> int:
    """Go on with the leap, and return the root's result, or UNFINISHED if the turns ran out.

    Each turn adds at most one leaf and one node. `parity` says which of the two rules comes first.
    """
    nodes = store.nodes
    depth = store.counts[DEPTH]
    for _ in range(turns):
        frame = store.frames[depth]
        stage = frame[_STAGE]
        level = int64(nodes[frame[_NODE], LEVEL])
        if stage == _LAST_STAGE:
            result = _finish_frame(store, frame, level, power, parity)
            if not depth:
                return result
            depth -= 1
            frame = store.frames[depth]
        else:
            nw, ne, sw, se = _quarters(store, frame, stage)
            if stage >= _SECOND_ROUND and power < level - 2:
                result = _middle(store, level - 2, nw, ne, sw, se, parity)
            else:
                square = join(store, level - 1, nw, ne, sw, se)
                square_power = min(power, level - 3)
                tag = _tag(square_power, parity)
                if square and nodes[square, TAG] != tag:  # Its result is not known yet.
                    if level - 2 > LEAF_LEVEL:  # Its quarters are nodes, so recurse.
                        depth += 1
                        store.frames[depth, _NODE] = square
                        store.frames[depth, _STAGE] = 0
                        continue
                    steps = 1 << square_power
                    nodes[square, RESULT] = middle_leaf(store, nw, ne, sw, se, steps, parity)
                    nodes[square, TAG] = tag
                result = nodes[square, RESULT]
        frame[_RESULTS + frame[_STAGE]] = result
        frame[_STAGE] += 1
    store.counts[DEPTH] = depth
    return UNFINISHED
