"""The base case of HashLife: four leaves, stepped directly for up to 16 generations.

They make a square of 64x64 cells, one word a row, and each operation works on a whole row. On a
chaotic pattern, that costs far fewer lookups than small leaves would. Each generation spoils one
more ring of the square, so after 16 the middle leaf is still right.
"""

import numpy as np

from csolve.puzzles.life.cells import Array
from csolve.puzzles.life.rules.rule import CONWAY, Rule
from csolve.solvers.life.forwards.diagram import FIRST_GATE, diagram
from csolve.solvers.life.forwards.nodes import (
    LEAF_SIDE,
    LEAVES,
    Store,
    int64,
    keep_new_leaf,
    unsigned,
)
from csolve.solvers.runtime.compiling import inlined, kernel

_SIDE = 2 * LEAF_SIDE
_MARGIN = LEAF_SIDE // 2  # between the square's edge and its middle leaf
_MOST_GATES = 512
_BY_ADDERS = -1  # As a count of gates, this says that the rule is B3/S23, which needs no circuit.

# `Store.scratch` has two generations, the nine places of a block, and then the circuit's values.
# A generation starts at word 1, so that it has an empty row above it and below it.
_NOW = 0
_NEXT = 1
_BLOCK = 2
_VALUES = _BLOCK + 9
_SCRATCH_WIDTH = 72


def stepping_arrays(phases: tuple[Rule, Rule]) -> tuple[Array, Array, Array]:
    """A store's `circuits`, `gate_counts` and `scratch` for two rules that take turns."""
    gate_counts = np.array([len(diagram(rule)) for rule in phases])
    circuits = np.zeros((2, _MOST_GATES, 3), np.int64)
    for parity, rule in enumerate(phases):
        circuits[parity, : gate_counts[parity]] = np.reshape(diagram(rule), (-1, 3))
    scratch = np.zeros((_VALUES + FIRST_GATE + gate_counts.max(), _SCRATCH_WIDTH), np.int64)
    scratch[_VALUES + 1] = -1  # The constant 1 has every bit set.
    if phases == (CONWAY, CONWAY):
        gate_counts[:] = _BY_ADDERS
    return circuits, gate_counts, scratch


@inlined
def _step_by_adders(now: Array, after: Array) -> None:
    """B3/S23: a cell lives on with 2 or 3 neighbours, and is born with 3.

    Adding up the neighbours gives one bit worth 1 and four bits worth 2. Exactly one of those four
    must be set. Besides, the bit worth 1 must be set, or else the cell must be alive.
    """
    for row in range(_SIDE):
        above = now[unsigned(row)]
        middle = now[unsigned(row + 1)]
        below = now[unsigned(row + 2)]
        # The sum of a column has a low and a high bit. A pair is a column without its middle.
        pair_low = above ^ below
        pair_high = above & below
        column_low = pair_low ^ middle
        column_high = (pair_low & middle) | pair_high
        west_low = column_low << 1
        east_low = column_low >> 1
        west_high = column_high << 1
        east_high = column_high >> 1
        ones = west_low ^ east_low ^ pair_low
        carry = (west_low & east_low) | ((west_low ^ east_low) & pair_low)
        # Just one of four bits is set if their number is odd, and only one half of them has any.
        odd_twos = west_high ^ east_high ^ pair_high ^ carry
        twos_in_one_half = (west_high | east_high) ^ (pair_high | carry)
        after[unsigned(row + 1)] = (ones | middle) & (odd_twos & twos_in_one_half)


@inlined
def _step_by_circuit(store: Store, parity: int, now: Array, after: Array) -> None:
    block = store.scratch[_BLOCK:_VALUES]
    values = store.scratch[_VALUES:]
    for down in range(3):
        for row in range(_SIDE):
            word = now[unsigned(row + down)]
            block[3 * down + 1, unsigned(row)] = word
            block[3 * down, unsigned(row)] = word << 1
            block[3 * down + 2, unsigned(row)] = word >> 1
    gates = store.gate_counts[parity]
    for gate in range(gates):
        place, base, change = store.circuits[parity, gate]
        outputs = values[FIRST_GATE + gate]
        cells = block[place]
        bases = values[base]
        changes = values[change]
        for row in range(_SIDE):
            at = unsigned(row)
            outputs[at] = (cells[at] & changes[at]) ^ bases[at]
    last_value = FIRST_GATE + gates - 1 if gates else 0
    for row in range(_SIDE):
        after[unsigned(row + 1)] = values[last_value, unsigned(row)]


@kernel
def middle_leaf(store: Store, nw: int, ne: int, sw: int, se: int, steps: int, parity: int) -> int:
    """The middle of four leaves after so many generations."""
    leaves = store.leaves
    now = store.scratch[_NOW]
    after = store.scratch[_NEXT]
    for row in range(LEAF_SIDE):
        north = int64(leaves[nw, row]) | (int64(leaves[ne, row]) << LEAF_SIDE)
        now[unsigned(row + 1)] = north
        south = int64(leaves[sw, row]) | (int64(leaves[se, row]) << LEAF_SIDE)
        now[unsigned(row + 1 + LEAF_SIDE)] = south
    for step in range(steps):
        if store.gate_counts[parity] == _BY_ADDERS:
            _step_by_adders(now, after)
        else:
            _step_by_circuit(store, (parity + step) % 2, now, after)
        now, after = after, now
    for row in range(LEAF_SIDE):
        leaves[store.counts[LEAVES], row] = now[unsigned(row + 1 + _MARGIN)] >> _MARGIN
    return keep_new_leaf(store)
