"""Improves an ancestor by SAT, one window at a time, with the rest of it held."""

from collections.abc import Iterator
from random import Random

from csolve.encodings.life.ancestors import oldest_from
from csolve.encodings.life.windows import encode_window
from csolve.puzzles.grid import Cell
from csolve.puzzles.life.cells import Array, Box, cell_set
from csolve.puzzles.life.mismatch import mismatch
from csolve.solvers.backends.choice import open_solver
from csolve.solvers.backends.minimise import minimise
from csolve.solvers.backends.models import Facts, OutOfTime, briefly
from csolve.solvers.life.closest.question import FindClosest
from csolve.solvers.reporter import Reporter
from csolve.solvers.settings import Settings

_QUICK_SOLVER = "minisat22"
_FIRST_SIDE = 8
_LEAST_SIDE = 4
_MOST_SIDE = 24


class Windows:
    """Large neighbourhood search: it solves one window of `ancestor` again and again.

    `wrong` has the cells where its descendant differs from the target. Windows grow while they are
    easy to solve, and otherwise shrink.
    """

    def __init__(self, question: FindClosest, settings: Settings) -> None:
        self._ancestry = question.ancestry
        self._pattern = question.puzzle
        self._settings = settings
        self._wanted = cell_set(self._pattern.cells)
        self._unknown = cell_set(self._pattern.unknown)
        self._random = Random(settings.seed or 0)
        self._side = _FIRST_SIDE
        self.ancestor: set[Cell] = set()
        self.wrong: set[Cell] = set()

    def improve(self, ancestor: Array) -> Iterator[bool]:
        """Solve windows round the wrong cells until none is left.

        After each window it yields whether fewer cells are wrong.
        """
        self.ancestor = cell_set(ancestor)
        self.wrong = cell_set(mismatch(self._pattern, ancestor, self._ancestry.generations).wrong)
        while self.wrong:
            suspects = sorted(self.wrong)
            self._random.shuffle(suspects)
            for cell in suspects:
                if cell in self.wrong:
                    yield self._solve(self._window_round(cell))

    def _window_round(self, cell: Cell) -> Box:
        """A random window that has the cell in its middle half."""
        side = self._side
        row, column = cell
        top = row - self._random.randint(side // 4, 3 * side // 4)
        left = column - self._random.randint(side // 4, 3 * side // 4)
        return Box(top, left, side, side)

    def _solve(self, window: Box) -> bool:
        """Choose the ancestor's cells in the window anew. True if fewer cells are then wrong."""
        grid = self._pattern.grid
        generations = self._ancestry.generations
        free = set(filter(self._ancestry.allows, grid.cells_in(window)))
        affected = grid.cells_in(window.grown(generations))
        solver = open_solver(self._settings, _QUICK_SOLVER)
        results = {cell: solver.variable() for cell in affected if cell not in self._unknown}
        is_right = {
            cell: result if cell in self._wanted else -result for cell, result in results.items()
        }

        def held(cell: Cell) -> bool | None:
            return None if cell in free else cell in self.ancestor

        def adopt(model: Facts) -> None:
            self.ancestor -= free
            self.ancestor |= oldest_from(model)
            self.wrong.difference_update(is_right)
            self.wrong.update(cell for cell in is_right if not solver.holds(is_right[cell]))

        encode_window(self._pattern, generations, results, held, solver)
        for literal in is_right.values():
            solver.prefer(literal)
        before = len(self.wrong)
        cost = len(self.wrong.intersection(is_right))
        try:
            minimise(solver, adopt, Reporter(), best=cost, solve=briefly)
        except OutOfTime:
            self._side = max(_LEAST_SIDE, self._side - 1)
        else:
            self._side = min(_MOST_SIDE, self._side + 1)
        return len(self.wrong) < before
