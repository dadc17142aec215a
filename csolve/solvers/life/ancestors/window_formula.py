"""One formula that is reused for a window in any place, since building is slower than solving."""

from collections.abc import Callable, Mapping

from csolve.encodings.life.cell import LIVE
from csolve.encodings.life.windows import encode_window, nothing_held
from csolve.puzzles.grid import Cell
from csolve.puzzles.life.cells import Box, as_cells
from csolve.puzzles.life.pattern import Grid, LifePattern
from csolve.solvers.backends.python_sat import Incremental
from csolve.solvers.life.ancestors.question import FindParent


class WindowFormula:
    """The formula of a window, with every cell left as a variable.

    `window` is the box of the target's cells, relative to the corner that `solve` is given. `solve`
    states the cells of one place as assumptions.
    """

    def __init__(self, question: FindParent, window: Box, solver: Incremental) -> None:
        self._solver = solver
        self._grid = question.puzzle.grid
        self._results = {offset: solver.variable() for offset in Grid().cells_in(window)}
        plane = LifePattern(as_cells(()), question.puzzle.rule)
        encode_window(plane, question.generations, self._results, nothing_held, solver)
        self._oldest: dict[Cell, int] = {}
        for variable, (_, generation, row, column) in solver.meanings.items():
            if generation == 0:
                self._oldest[int(row), int(column)] = variable
        solver.prefer_false()

    def solve(
        self, corner: Cell, fixed: Mapping[Cell, int], held: Callable[[Cell], bool | None]
    ) -> set[Cell] | None:
        """The live cells of the oldest generation, or None if no model is found soon.

        `fixed` and `held` are as for `encode_window`.
        """
        top, left = corner
        cell_at = {
            (down, right): self._grid.wrapped((top + down, left + right))
            for down, right in self._oldest
        }
        assumptions = []
        for offset, variable in self._oldest.items():
            state = held(cell_at[offset])
            if state is not None:
                assumptions.append(variable if state else -variable)
        for offset, variable in self._results.items():
            cell = cell_at[offset]
            if cell in fixed:
                assumptions.append(variable if fixed[cell] == LIVE else -variable)
        if not self._solver.solve_briefly(assumptions):
            return None
        return {
            cell_at[offset]
            for offset, variable in self._oldest.items()
            if self._solver.holds(variable)
        }
