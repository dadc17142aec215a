"""An ancestor of a large pattern, found block by block in small windows.

Only blocks near live cells are visited, so clusters far apart cost nothing for the space between.
All other blocks, and those that are done, come out right under the ancestor so far. A window frees
the ancestor round one block, and must make that block right and keep the others so. A miss proves
nothing, since cells were held, so the window widens. But if a window is refuted with all round it
free, it is an orphan, and the whole pattern has no ancestor.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import product

import numpy as np

from csolve.base.errors import TooLargeError
from csolve.encodings.life.ancestors import oldest_from
from csolve.encodings.life.cell import DEAD, LIVE
from csolve.encodings.life.windows import encode_window
from csolve.puzzles.grid import Cell
from csolve.puzzles.life.cells import Box, as_cells, cell_set
from csolve.solvers.backends.choice import DEFAULT, open_solver
from csolve.solvers.backends.python_sat import Incremental
from csolve.solvers.backends.solver import Solver
from csolve.solvers.life.question import MARGINS, FindParent
from csolve.solvers.life.stencil import Stencil
from csolve.solvers.reporter import Reporter
from csolve.solvers.settings import Settings

_BLOCK = 8
_AHEAD = 3  # The window also fixes this many cells of the blocks to come, to leave them a way.
_FIRST_REACH = 4
_PATIENT_REACH = 24  # From here on, a window is solved however long that takes.
_TRIES = 4
_CUTS = (
    (1, 0, -1, 0),
    (0, 1, 0, -1),
    (0, 0, -1, 0),
    (0, 0, 0, -1),
)  # a line off each side of a box


class Sweep:
    """After `run`, there is an `ancestor`, an `orphan`, or else the whole question is left."""

    def __init__(self, question: FindParent, settings: Settings, report: Reporter) -> None:
        self._question, self._settings, self._report = question, settings, report
        self._pattern = pattern = question.puzzle
        self._wanted, self._either = cell_set(pattern.cells), cell_set(pattern.unknown)
        self._first_reach = _FIRST_REACH + question.generations - 1
        self._live: set[Cell] = set()
        self._open = self._blocks_near_life()
        self.ancestor: set[Cell] | None = None
        self.orphan: Box | None = None

    def _blocks_near_life(self) -> set[Cell]:
        near, grid = min(_BLOCK // 2, 1 + self._question.generations), self._pattern.grid
        blocks: set[Cell] = set()
        for shift in product((-near, 0, near), repeat=2):
            cells = self._pattern.cells + np.array(shift)
            for axis, (first, size) in enumerate(grid.axes):
                if size and grid.edge == "torus":
                    cells[:, axis] = (cells[:, axis] - first) % size + first
            blocks |= cell_set(as_cells(cells // _BLOCK))
        return blocks

    def run(self) -> None:
        blocks = sorted(self._open)
        for done, (row, column) in enumerate(blocks):
            self._open.remove((row, column))
            if not self._settle(Box(row * _BLOCK, column * _BLOCK, _BLOCK, _BLOCK)):
                return
            if self._report.due():
                self._report.progress(
                    f"{done + 1:,} of {len(blocks):,} blocks", share=done / len(blocks)
                )
        self.ancestor = self._live

    def _reaches(self, block: Box) -> Iterator[int]:
        """Ever wider, until a window would be the whole pattern, or gain only empty space."""
        reach, (top, left, rows, columns), before = self._first_reach, self._pattern.box, 0
        while not all(map(block.grown(reach).holds, [(top, left), (top + rows, left + columns)])):
            if reach >= _PATIENT_REACH:
                window = block.grown(reach)
                inside = sum(self._pattern.grid.covers(window, cell) for cell in self._wanted)
                if inside == before:
                    return
                before = inside
            yield reach
            reach += reach // 2 + 1

    def _settle(self, block: Box) -> bool:
        try:
            for tries, reach in enumerate(self._reaches(block)):
                if self._refill(block, reach):
                    return True
                if tries and self._is_orphan(block.grown(reach), reach):
                    return False
        except TooLargeError:
            pass
        return False

    def _decide(self, solver: Solver, reach: int) -> bool | None:
        if reach >= _PATIENT_REACH:
            return solver.solve()
        verdicts = (solver.solve_briefly(()) for _ in range(_TRIES * reach // _FIRST_REACH))
        return next((verdict for verdict in verdicts if verdict is not None), None)

    def _solver(self, reach: int) -> Solver:
        return open_solver(self._settings, "minisat22" if reach < _PATIENT_REACH else DEFAULT)

    def _fixed(self, box: Box) -> dict[Cell, int]:
        cells = (cell for cell in self._pattern.grid.cells_in(box) if cell not in self._either)
        return {cell: LIVE if cell in self._wanted else DEAD for cell in cells}

    def _refill(self, block: Box, reach: int) -> bool:
        grid, generations, live = self._pattern.grid, self._question.generations, self._live
        ahead = set(grid.cells_in(block.grown(_AHEAD)))
        asked = self._question.margin
        bounds = self._question.ancestry(
            min(reach, MARGINS[-1]) if asked is None else asked, finite=True
        )
        free = set(filter(bounds.allows, grid.cells_in(block.grown(reach))))
        fixed = {
            cell: state
            for cell, state in self._fixed(block.grown(reach + generations)).items()
            if cell in ahead or (cell[0] // _BLOCK, cell[1] // _BLOCK) not in self._open
        }

        def held(cell: Cell) -> bool | None:
            return None if cell in free else cell in live

        if reach in self._stencils:
            found = self._stencils[reach].solve(block[:2], fixed, held)
        else:
            encode_window(self._pattern, generations, fixed, held, solver := self._solver(reach))
            found = oldest_from(solver.facts()) if self._decide(solver, reach) else None
        if found is not None:
            live -= free
            live |= found & free
        return found is not None

    @cached_property
    def _stencils(self) -> dict[int, Stencil]:
        """The first window's formula is kept, where it is the same all over the grid."""
        grid, generations = self._pattern.grid, self._question.generations
        window = Box(0, 0, _BLOCK, _BLOCK).grown(self._first_reach + generations)
        laps = any(0 < size < window.rows + 2 * generations for _, size in grid.axes)
        solver = self._solver(0)
        if laps or (grid.edge == "dead" and generations > 1) or not isinstance(solver, Incremental):
            return {}
        return {self._first_reach: Stencil(self._question, window, solver)}

    def _is_orphan(self, window: Box, reach: int) -> bool:
        fixed, solver = self._fixed(window), self._solver(reach)
        encode_window(self._pattern, self._question.generations, fixed, lambda _: None, solver)
        if self._decide(solver, reach) is False:
            self.orphan = self._trimmed(window, fixed)
        return self.orphan is not None

    def _trimmed(self, window: Box, fixed: dict[Cell, int]) -> Box:
        """Drop outer lines for as long as the rest is soon refuted."""
        solver = self._solver(0)
        results = {cell: solver.variable() for cell in fixed}
        encode_window(self._pattern, self._question.generations, results, lambda _: None, solver)

        def is_refuted(box: Box) -> bool:
            assumed = [results[cell] * (state // LIVE) for cell, state in self._fixed(box).items()]
            return any(solver.solve_briefly(assumed) is False for _ in range(_TRIES))

        for lines, cut in product((4, 1), _CUTS):
            while True:
                less = Box(*(n + lines * change for n, change in zip(window, cut, strict=True)))
                if min(less.rows, less.columns) < 1 or not is_refuted(less):
                    break
                window = less
        return self._pattern.grid.clipped(window)


def margin_of(question: FindParent, ancestor: set[Cell]) -> int:
    """The least margin that holds this ancestor."""
    own, grid = question.puzzle.box, question.puzzle.grid
    outside = list(ancestor)
    margin = 0
    while outside := [cell for cell in outside if not grid.covers(own.grown(margin), cell)]:
        margin += 1
    return margin
