"""One formula for a window in any place, since to build one takes longer than to solve it."""

from collections.abc import Callable, Mapping

from csolve.encodings.life.cell import LIVE
from csolve.encodings.life.windows import encode_window
from csolve.puzzles.grid import Cell
from csolve.puzzles.life.cells import Box, as_cells
from csolve.puzzles.life.pattern import Grid, LifePattern
from csolve.solvers.backends.python_sat import Incremental
from csolve.solvers.life.question import FindParent


class Stencil:
    """`window` is the fixed cells, counted from the corner that `solve` is given."""

    def __init__(self, question: FindParent, window: Box, solver: Incremental) -> None:
        self._solver, self._grid = solver, question.puzzle.grid
        self._results = {cell: solver.variable() for cell in Grid().cells_in(window)}
        plane = LifePattern(as_cells(()), question.puzzle.rule)
        encode_window(plane, question.generations, self._results, lambda _: None, solver)
        oldest = solver.meanings.items()
        self._oldest = {(int(f[2]), int(f[3])): number for number, f in oldest if f[1] == 0}
        solver.prefer_false()

    def solve(
        self, corner: Cell, fixed: Mapping[Cell, int], held: Callable[[Cell], bool | None]
    ) -> set[Cell] | None:
        places = {
            cell: self._grid.wrapped((corner[0] + cell[0], corner[1] + cell[1]))
            for cell in self._oldest
        }
        states = ((n, held(places[cell])) for cell, n in self._oldest.items())
        assumed = [n if state else -n for n, state in states if state is not None]
        assumed += [
            n if fixed[places[cell]] == LIVE else -n
            for cell, n in self._results.items()
            if places[cell] in fixed
        ]
        if not self._solver.solve_briefly(assumed):
            return None
        return {places[cell] for cell, n in self._oldest.items() if self._solver.holds(n)}
