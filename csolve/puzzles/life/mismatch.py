"""What an inexact ancestor becomes, and where that differs from its target."""

from typing import NamedTuple

import numpy as np

from csolve.puzzles.life.ancestry import descendant, wrong_cells
from csolve.puzzles.life.cells import Array, Box, as_cells, box_of, cell_set, cells_of, dense
from csolve.puzzles.life.pattern import Grid, LifePattern
from csolve.puzzles.life.rules.convolution import convolve

_MOST_CELLS_PER_LIVE_ONE = 100  # In a sparser box, it is quicker to step a set of cells.


class Mismatch(NamedTuple):
    reached: Array
    wrong: Array


def mismatch(target: LifePattern, ancestor: Array, generations: int) -> Mismatch:
    """A photo has millions of cells, so it is stepped by convolution."""
    grid = target.grid
    known = box_of(ancestor, target.cells, target.unknown)
    reach = grid.box if target.rule.is_b0 else known.grown(generations)
    live = len(ancestor) + target.population
    if not live or grid.area(reach) > _MOST_CELLS_PER_LIVE_ONE * live:
        cells = cell_set(ancestor)
        reached = descendant(target, cells, generations)
        return Mismatch(as_cells(reached), as_cells(wrong_cells(target, cells, generations)))

    box = grid.clipped(reach)
    states = _states(ancestor, grid, box)
    # One dead line parts the ends of an axis, unless the box goes all round a torus there.
    sizes = grid.rows, grid.columns
    parting = [(0, int(grid.edge != "torus" or box.shape[axis] != sizes[axis])) for axis in (0, 1)]
    for _ in range(generations):
        states = convolve(np.pad(states, parting), target.rule, wrap=True)
        states = states[: box.rows, : box.columns]
    differs = states != _states(target.cells, grid, box)
    wrong = differs & (_states(target.unknown, grid, box) == 0)
    return Mismatch(_cells(states, grid, box), _cells(wrong, grid, box))


def _states(cells: Array, grid: Grid, box: Box) -> Array:
    return dense(_wrapped(cells, grid, box), box)


def _cells(states: Array, grid: Grid, box: Box) -> Array:
    return _wrapped(cells_of(states, *box.corner), grid, grid.box)


def _wrapped(cells: Array, grid: Grid, box: Box) -> Array:
    """On a torus, the same cells with the coordinates that start at the box's corner."""
    if grid.edge != "torus":
        return cells
    cells = cells.copy()
    for axis, (_, size) in enumerate(grid.axes):
        if size:
            cells[:, axis] = (cells[:, axis] - box.corner[axis]) % size + box.corner[axis]
    return cells
