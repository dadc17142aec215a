"""Prunes partial boards that have used up tiles which a rim of one colour still needs."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from csolve.puzzles.tiles.domains import Domains
from csolve.puzzles.tiles.mates import Colour
from csolve.puzzles.tiles.rules import Tile
from csolve.solvers.tiles.layout import NONE, Array, Slots

_FIELD_BITS = 20
_UNITS = [1 << (_FIELD_BITS * field) for field in range(3)]  # the lowest bit of each field
GUARDS = sum(unit << (_FIELD_BITS - 1) for unit in _UNITS)


class Budget(NamedTuple):
    """Laying orientation n at some step costs `costs[rows[step], n]`."""

    start: int
    costs: Array
    rows: Array  # All are `NONE` if the puzzle has no such budget.


def rim_budget(domains: Domains, cells: Sequence[int], slots: Slots) -> Budget:
    puzzle = domains.puzzle
    if len(domains.rims) != 1 or puzzle.reuse:
        return Budget(GUARDS, costs=np.zeros((1, 1), np.int64), rows=np.full(len(cells), NONE))
    (rim,) = domains.rims
    outer = np.array([puzzle.outer(cell) for cell in cells])
    given = _supplies(_sides_with(rim, puzzle.tiles)).sum()
    needed = _supplies(outer).sum()

    # If the rim's colour matches itself, a side that opens an edge also pays for the side that will
    # close it. That second side then costs nothing.
    prepaid = np.zeros(outer.shape, int)
    if puzzle.mate_of[rim] == rim:
        prepaid[slots.writes != NONE] += 1
        prepaid[slots.reads != NONE] -= 1

    # Steps with the same `outer` and `prepaid` share a row of costs.
    kinds_of_step, rows = np.unique(np.hstack([outer, prepaid]), axis=0, return_inverse=True)
    outer_by_row, prepaid_by_row = np.hsplit(kinds_of_step, 2)
    shown = _sides_with(rim, domains.orientations)
    beyond_need = _supplies(shown) - _supplies(outer_by_row > 0)[:, np.newaxis]
    costs = beyond_need + prepaid_by_row @ shown.T
    return Budget(GUARDS + int(given - needed), costs, rows.reshape(-1))


def _sides_with(colour: Colour, tiles: Sequence[Tile]) -> Array:
    """By tile and side, whether it has this colour."""
    return np.array([[side == colour for side in tile] for tile in tiles])


def _supplies(sides: Array) -> Array:
    """For each row of booleans by side, a word with its amounts of the three supplies."""
    has_corner = (sides & np.roll(sides, 1, axis=1)).any(axis=1)
    amounts = np.column_stack([sides.sum(axis=1), sides.any(axis=1), has_corner])
    return amounts.astype(np.int64) @ _UNITS
