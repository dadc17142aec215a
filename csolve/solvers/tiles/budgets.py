"""What a rim of one colour leaves for the inside, so that a search does not use it up too soon.

Three things can run short: sides of that colour, tiles that have it, and tiles that have it on two
sides next to each other. Each has a field in one word, under a guard bit that a debt clears.
"""

import numpy as np

from csolve.puzzles.tiles.domains import Domains
from csolve.solvers.tiles.layout import NONE, Array, Wiring

_FIELD = 20
GUARDS = sum(1 << _FIELD * n + _FIELD - 1 for n in range(3))


def _goods(sides: Array) -> Array:
    """By row: the number of these sides, whether there is any, and whether two make a corner."""
    corner = (sides & np.roll(sides, 1, axis=1)).any(axis=1)
    return np.column_stack([sides.sum(axis=1), sides.any(axis=1), corner]).astype(np.int64)


def budgets(domains: Domains, cells: tuple[int, ...], wires: Wiring) -> tuple[int, Array, Array]:
    """The word at the start, rows of prices by orientation, and each step's row or `NONE`."""
    puzzle = domains.puzzle
    if len(domains.rims) != 1 or puzzle.reuse:
        return GUARDS, np.zeros((1, 1), np.int64), np.full(len(cells), NONE)
    (rim,), units = domains.rims, 1 << _FIELD * np.arange(3)
    shown, given = (
        np.array([[colour == rim for colour in tile] for tile in tiles])
        for tiles in (domains.orientations, puzzle.tiles)
    )
    outer = np.array([puzzle.outer(cell) for cell in cells])
    spare = _goods(given).sum(axis=0) - _goods(outer).sum(axis=0)
    # Where the colour meets itself, an open edge has already claimed the side that will meet it.
    ahead = (wires.writes != NONE).astype(int) - (wires.reads != NONE)
    kinds, rows = np.unique(
        np.hstack([outer, ahead * (puzzle.mate_of[rim] == rim)]), axis=0, return_inverse=True
    )
    prices = [
        (_goods(shown) - _goods(kind[None, :4] > 0)) @ units + shown @ kind[4:] for kind in kinds
    ]
    return GUARDS + int(spare @ units), np.array(prices), rows.reshape(-1)
