"""An ancestor of a large pattern, found block by block in small windows.

The ancestor starts empty. A block is right if the ancestor so far evolves into the pattern there.
Blocks far from live cells are right from the start and are never visited, so the space between
clusters costs nothing. The others are pending, and are made right one at a time.

A window frees the ancestor's cells round one block, and holds the rest fixed. Its formula must make
that block right, and keep right those that already are. A failure proves nothing, since cells were
held, so the window widens. But if a window has no ancestor even with nothing held, it is an orphan,
and the whole pattern has no ancestor.

A window's reach is how far it extends beyond its block.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import product

import numpy as np

from csolve.base.errors import TooLargeError
from csolve.encodings.life.ancestors import oldest_from
from csolve.encodings.life.cell import DEAD, LIVE
from csolve.encodings.life.windows import encode_window, nothing_held
from csolve.puzzles.grid import Cell
from csolve.puzzles.life.cells import Box, as_cells, cell_set
from csolve.solvers.backends.choice import DEFAULT, open_solver
from csolve.solvers.backends.python_sat import Incremental
from csolve.solvers.backends.solver import Solver
from csolve.solvers.life.ancestors.question import MARGINS, FindParent
from csolve.solvers.life.ancestors.window_formula import WindowFormula
from csolve.solvers.reporter import Reporter
from csolve.solvers.settings import Settings

_BLOCK = 8
_AHEAD = 3  # A window also fixes this many cells of the blocks to come, to keep them solvable.
_FIRST_REACH = 4
_UNLIMITED_REACH = 24  # From here on, a window is solved however long that takes.
_TRIES = 4  # The first window gets this many brief solves, and a wider one gets more.
_QUICK_SOLVER = "minisat22"
_SIDES = ("top", "left", "bottom", "right")


class Sweep:
    """Solves a large pattern window by window.

    `run` sets `ancestor` or `orphan`, or neither if the windows do not decide the question.
    """

    def __init__(self, question: FindParent, settings: Settings, report: Reporter) -> None:
        self._question = question
        self._settings = settings
        self._report = report
        self._pattern = question.puzzle
        self._grid = question.puzzle.grid
        self._wanted = cell_set(self._pattern.cells)
        self._unknown = cell_set(self._pattern.unknown)
        self._first_reach = _FIRST_REACH + question.generations - 1
        self._live: set[Cell] = set()  # the ancestor so far
        self._pending_blocks = self._blocks_near_life()
        self.ancestor: set[Cell] | None = None
        self.orphan: Box | None = None

    def _blocks_near_life(self) -> set[Cell]:
        near = min(_BLOCK // 2, 1 + self._question.generations)
        blocks: set[Cell] = set()
        for shift in product((-near, 0, near), repeat=2):
            cells = self._pattern.cells + np.array(shift)
            for axis, (first, size) in enumerate(self._grid.axes):
                if size and self._grid.edge == "torus":
                    cells[:, axis] = (cells[:, axis] - first) % size + first
            blocks |= cell_set(as_cells(cells // _BLOCK))
        return blocks

    def run(self) -> None:
        blocks = sorted(self._pending_blocks)
        for done, (row, column) in enumerate(blocks):
            self._pending_blocks.remove((row, column))
            if not self._solve_block(Box(row * _BLOCK, column * _BLOCK, _BLOCK, _BLOCK)):
                return
            if self._report.due():
                text = f"{done + 1:,} of {len(blocks):,} blocks"
                self._report.progress(text, share=done / len(blocks))
        self.ancestor = self._live

    def _solve_block(self, block: Box) -> bool:
        """Try ever wider windows, and say whether one made the block right.

        If a window turns out to have no ancestor at all, this sets `orphan`.
        """
        with suppress(TooLargeError):
            for reach in self._reaches(block):
                if self._solve_window(block, reach):
                    return True
                if reach > self._first_reach:
                    self.orphan = self._orphan_in(block.grown(reach), reach)
                    if self.orphan is not None:
                        break
        return False

    def _reaches(self, block: Box) -> Iterator[int]:
        """Growing reaches, until a window would hold the whole pattern or gain only empty space."""
        top, left, rows, columns = self._pattern.box
        reach = self._first_reach
        last_population = 0
        while True:
            window = block.grown(reach)
            if window.holds((top, left)) and window.holds((top + rows, left + columns)):
                return
            if reach >= _UNLIMITED_REACH:
                population = sum(self._grid.covers(window, cell) for cell in self._wanted)
                if population == last_population:
                    return
                last_population = population
            yield reach
            reach += reach // 2 + 1

    def _solver_for(self, reach: int) -> Solver:
        return open_solver(self._settings, _QUICK_SOLVER if reach < _UNLIMITED_REACH else DEFAULT)

    def _target_states(self, box: Box) -> dict[Cell, int]:
        """LIVE or DEAD for each cell of the box that the pattern fixes."""
        return {
            cell: LIVE if cell in self._wanted else DEAD
            for cell in self._grid.cells_in(box)
            if cell not in self._unknown
        }

    def _free_cells(self, block: Box, reach: int) -> set[Cell]:
        """The cells of the ancestor that a window may change: those within the margin."""
        margin = self._question.margin
        if margin is None:
            margin = min(reach, MARGINS[-1])
        ancestry = self._question.ancestry(margin, finite=True)
        return set(filter(ancestry.allows, self._grid.cells_in(block.grown(reach))))

    def _fixed_cells(self, block: Box, reach: int) -> dict[Cell, int]:
        """What a window must get right: every cell that it can affect.

        In pending blocks, only the cells within `_AHEAD` of this block count.
        """
        ahead = set(self._grid.cells_in(block.grown(_AHEAD)))
        affected = self._target_states(block.grown(reach + self._question.generations))
        return {
            cell: state
            for cell, state in affected.items()
            if cell in ahead or (cell[0] // _BLOCK, cell[1] // _BLOCK) not in self._pending_blocks
        }

    def _solve_window(self, block: Box, reach: int) -> bool:
        """Whether the ancestor could be changed within this reach so that the block is right."""
        live = self._live  # changed in place below
        free = self._free_cells(block, reach)
        fixed = self._fixed_cells(block, reach)

        def held(cell: Cell) -> bool | None:
            return None if cell in free else cell in live

        if self._first_formula and reach == self._first_reach:
            found = self._first_formula.solve(block.corner, fixed, held)
        else:
            solver = self._solver_for(reach)
            encode_window(self._pattern, self._question.generations, fixed, held, solver)
            found = oldest_from(solver.facts()) if _decide(solver, reach) else None
        if found is None:
            return False
        live -= free
        live |= found & free
        return True

    @cached_property
    def _first_formula(self) -> WindowFormula | None:
        """One reusable formula for the first window of every block.

        It is None if that formula would depend on the block's place, or the solver is not
        incremental.
        """
        generations = self._question.generations
        window = Box(0, 0, _BLOCK, _BLOCK).grown(self._first_reach + generations)
        oldest_side = window.rows + 2 * generations
        exceeds_grid = any(0 < size < oldest_side for _, size in self._grid.axes)
        # Only the oldest generation can be held dead beyond an edge.
        depends_on_edge = self._grid.edge == "dead" and generations > 1
        solver = open_solver(self._settings, _QUICK_SOLVER)
        if exceeds_grid or depends_on_edge or not isinstance(solver, Incremental):
            return None
        return WindowFormula(self._question, window, solver)

    def _orphan_in(self, window: Box, reach: int) -> Box | None:
        """A part of the window that has no ancestor, whatever lies round it."""
        fixed = self._target_states(window)
        solver = self._solver_for(reach)
        encode_window(self._pattern, self._question.generations, fixed, nothing_held, solver)
        if _decide(solver, reach) is False:
            return self._trimmed(window, fixed)
        return None

    def _trimmed(self, window: Box, fixed: dict[Cell, int]) -> Box:
        """Shrink an orphan by dropping outer lines, for as long as the rest is quickly refuted."""
        solver = open_solver(self._settings, _QUICK_SOLVER)
        results = {cell: solver.variable() for cell in fixed}
        encode_window(self._pattern, self._question.generations, results, nothing_held, solver)

        def is_refuted(box: Box) -> bool:
            assumptions = [
                results[cell] if state == LIVE else -results[cell]
                for cell, state in self._target_states(box).items()
            ]
            return any(solver.solve_briefly(assumptions) is False for _ in range(_TRIES))

        for lines, side in product((4, 1), _SIDES):  # Four lines at a time first, and then one.
            while True:
                smaller = _without_lines(window, side, lines)
                if min(smaller.shape) < 1 or not is_refuted(smaller):
                    break
                window = smaller
        return self._grid.clipped(window)


def _decide(solver: Solver, reach: int) -> bool | None:
    """Whether a window's formula has a model, or None if its tries run out."""
    if reach >= _UNLIMITED_REACH:
        return solver.solve()
    return solver.solve_in_tries(_TRIES * reach // _FIRST_REACH)


def _without_lines(box: Box, side: str, lines: int) -> Box:
    top, left, rows, columns = box
    if side == "top":
        return Box(top + lines, left, rows - lines, columns)
    if side == "left":
        return Box(top, left + lines, rows, columns - lines)
    if side == "bottom":
        return Box(top, left, rows - lines, columns)
    return Box(top, left, rows, columns - lines)


def margin_of(question: FindParent, ancestor: set[Cell]) -> int:
    """The least margin that holds this ancestor."""
    pattern = question.puzzle
    outside = list(ancestor)
    margin = 0
    while True:
        box = pattern.box.grown(margin)
        outside = [cell for cell in outside if not pattern.grid.covers(box, cell)]
        if not outside:
            return margin
        margin += 1
