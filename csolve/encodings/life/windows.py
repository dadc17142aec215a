"""A part of an ancestor, with the rest of it held.

live[g][cell]   the cell lives in generation g, and some fixed cell depends on it
"""

from collections.abc import Callable, Mapping
from itertools import pairwise

from csolve.encodings.formula import Formula, require_size
from csolve.encodings.life.cell import DEAD, LIVE, clause_patterns
from csolve.encodings.life.spacetime import Spacetime
from csolve.puzzles.grid import Cell
from csolve.puzzles.life.cells import Box
from csolve.puzzles.life.pattern import LifePattern


def encode_window(
    pattern: LifePattern,
    generations: int,
    fixed: Mapping[Cell, int],
    held: Callable[[Cell], bool | None],
    cnf: Formula,
) -> None:
    """`fixed` has literals of the last generation. `held` gives an oldest cell's state, or None."""
    grid, needed = pattern.grid, [list(fixed)]
    require_size(len(fixed) * generations * len(clause_patterns(pattern.rule, 0, None)))
    for _ in range(generations):
        near = {other for cell in needed[0] for other in grid.neighbourhood(cell)}
        on_grid = grid.edge != "dead"
        needed.insert(0, sorted(c for c in near if on_grid or grid.area(Box(*c, 1, 1))))
    states = {cell: held(cell) for cell in needed[0]}
    free = [cell for cell, state in states.items() if state is None]
    block = Spacetime(cnf, pattern.rule, grid, [free, *needed[1:-1]])
    oldest = {cell: LIVE if state else DEAD for cell, state in states.items()} | block.own[0]
    for before, after in pairwise([oldest, *block.own[1:], fixed]):
        block.follows(before, after)
