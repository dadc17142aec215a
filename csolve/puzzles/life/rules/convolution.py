"""One generation of a dense grid, as a plain convolution."""

import numpy as np

from csolve.puzzles.life.cells import Array
from csolve.puzzles.life.rules.rule import Rule

_TOTALS = 10  # A 3x3 block holds from 0 to 9 live cells.


def convolve(grid: Array, rule: Rule, *, wrap: bool = False) -> Array:
    """The next generation of a grid of bytes, by a separable 3x3 convolution.

    >>> from csolve.puzzles.life.rules.rule import CONWAY
    >>> convolve(np.array([[0, 0, 0], [1, 1, 1], [0, 0, 0]], np.uint8), CONWAY).tolist()
    [[0, 1, 0], [0, 1, 0], [0, 1, 0]]
    """
    padded = np.pad(grid, 1, mode="wrap" if wrap else "constant")
    if rule.is_totalistic:
        return _by_totals(grid, padded, rule)
    return _by_blocks(padded, rule)


def _by_totals(grid: Array, padded: Array, rule: Rule) -> Array:
    """Look up each cell's state and the total of its block, which includes the cell itself."""
    column_sums = padded[:-2] + padded[1:-1] + padded[2:]
    totals = column_sums[:, :-2] + column_sums[:, 1:-1] + column_sums[:, 2:]
    if_dead = [rule.outcome(False, total) for total in range(_TOTALS)]
    if_live = [rule.outcome(True, total - 1) for total in range(_TOTALS)]
    return np.array(if_dead + if_live, np.uint8).take(totals + _TOTALS * grid)


def _by_blocks(padded: Array, rule: Rule) -> Array:
    """Look up each whole block in the rule's table. The weights are the bits of a block."""
    triples = (4 * padded[:, :-2] + 2 * padded[:, 1:-1] + padded[:, 2:]).astype(np.uint16)
    blocks = 64 * triples[:-2] + 8 * triples[1:-1] + triples[2:]
    return np.frombuffer(rule.table, np.uint8).take(blocks)
