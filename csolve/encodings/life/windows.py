"""A part of an ancestor, with the rest of it held.

live[g][cell]   the cell lives in generation g, and some fixed cell depends on it
"""

from collections.abc import Callable, Mapping
from itertools import pairwise

from csolve.encodings.formula import Formula, require_size
from csolve.encodings.life.cell import DEAD, LIVE, clause_patterns
from csolve.encodings.life.spacetime import Spacetime
from csolve.puzzles.grid import Cell
from csolve.puzzles.life.pattern import Grid, LifePattern


def nothing_held(cell: Cell) -> None:
    """The `held` of a window whose oldest generation is wholly free."""


def encode_window(
    pattern: LifePattern,
    generations: int,
    fixed: Mapping[Cell, int],
    held: Callable[[Cell], bool | None],
    cnf: Formula,
) -> None:
    """`fixed` has literals of the last generation. `held` gives an oldest cell's state, or None."""
    require_size(len(fixed) * generations * len(clause_patterns(pattern.rule, 0, None)))
    cells_by_generation = [list(fixed)]
    for _ in range(generations):
        cells_by_generation.insert(0, _cells_round(cells_by_generation[0], pattern.grid))
    oldest_cells = cells_by_generation[0]
    between = cells_by_generation[1:-1]

    states = {cell: held(cell) for cell in oldest_cells}
    free = [cell for cell, state in states.items() if state is None]
    spacetime = Spacetime(cnf, pattern.rule, pattern.grid, [free, *between])
    oldest = {cell: LIVE if state else DEAD for cell, state in states.items()}
    oldest.update(spacetime.own[0])
    for before, after in pairwise([oldest, *spacetime.own[1:], fixed]):
        spacetime.each_cell_follows_the_rule(before, after)


def _cells_round(cells: list[Cell], grid: Grid) -> list[Cell]:
    """The cells on which these depend, one generation earlier."""
    neighbours = {neighbour for cell in cells for neighbour in grid.neighbourhood(cell)}
    if grid.edge != "dead":
        return sorted(neighbours)
    return sorted(cell for cell in neighbours if not grid.is_beyond_edge(cell))
