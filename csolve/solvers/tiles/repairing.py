"""Finds repairs for a puzzle, with one formula in which each side's colour is a variable."""

from collections.abc import Iterator
from functools import partial
from statistics import mean

from csolve.encodings.tiles import sides, slips
from csolve.encodings.tiles.sides import SideVariables
from csolve.encodings.tiles.slips import SlipVariables
from csolve.puzzles.tiles.board import side_number
from csolve.puzzles.tiles.counting import has_free_rim
from csolve.puzzles.tiles.filling import Filled, still_shown
from csolve.puzzles.tiles.repairs import REVERSED, Repaired, TileRepair, changes_on
from csolve.puzzles.tiles.rules import TilePuzzle
from csolve.solvers.backends.choice import open_solver
from csolve.solvers.backends.minimise import minimise
from csolve.solvers.backends.models import Projection, models
from csolve.solvers.backends.python_sat import Incremental
from csolve.solvers.backends.solver import Solver
from csolve.solvers.reporter import Reporter
from csolve.solvers.settings import Settings
from csolve.solvers.tiles.problem import BACKEND
from csolve.solvers.tiles.question import FewestChanges, ListSlips, OtherColours


def _load(puzzle: TilePuzzle, settings: Settings, report: Reporter) -> tuple[Solver, SideVariables]:
    solver = open_solver(settings, BACKEND)
    variables = sides.encode(puzzle, solver)
    report.progress(solver.size(), detail=1)
    return solver, variables


def list_slips(question: ListSlips, settings: Settings, report: Reporter) -> None:
    """Report each single slip whose correction solves the puzzle.

    Where colours have mates, recolouring almost any side could solve the puzzle. So it first tries
    only changing a colour to its mate, and reversing a piece. Other colours are tried only if those
    explain nothing.
    """
    solver, side_variables = _load(question.puzzle, settings, report)
    v = slips.encode(side_variables, solver)
    is_explained = False
    if question.puzzle.mates != "equal":
        is_explained = _report_repairs(solver, v, report, assumption=v.only_halves)
    if not is_explained:
        _report_repairs(solver, v, report, assumption=-v.only_halves)
    report.exhausted()


def _report_repairs(solver: Solver, v: SlipVariables, report: Reporter, assumption: int) -> bool:
    """Report each repair that the assumption allows, and say whether there was any."""
    projection = Projection(solver, [*v.slips, *v.takes.values()], only_true=True)
    has_found = False
    for case in _cases(solver, v):
        solve = partial(Solver.solve, assumptions=[assumption, *case])
        for _ in models(projection, solve):
            has_found = True
            report.solution(_repair_of_model(solver, v))
    return has_found


def _cases(solver: Solver, v: SlipVariables) -> Iterator[list[int]]:
    """Split the search for slips into cases, each of which is a list of assumptions.

    The cases are far quicker to refute one at a time. Each says in which quarter of the board the
    slip lies. If the rim is free and the solver is incremental, a case also fixes the piece in one
    cell far from that quarter, which gives the solver a place to start.
    """
    puzzle = v.sides.puzzle
    needs_start = has_free_rim(puzzle) and isinstance(solver, Incremental)
    for quarter, cells in v.in_quarter.items():
        if needs_start:
            lies = v.sides.lies[_cell_away_from(cells, puzzle)]
            yield from ([quarter, lay] for lay in lies.values())
        else:
            yield [quarter]


def _cell_away_from(cells: set[int], puzzle: TilePuzzle) -> int:
    """The cell nearest to a third of the way in from the corner opposite these cells."""
    place = []
    for axis, lines in enumerate((puzzle.rows, puzzle.columns)):
        middle = mean(puzzle.cells[cell][axis] for cell in cells)
        is_in_later_half = 2 * middle + 1 > lines
        place.append(lines // 3 if is_in_later_half else lines - 1 - lines // 3)
    row, column = place
    distances = [abs(r - row) + abs(c - column) for r, c in puzzle.cells]
    return distances.index(min(distances))


def _repair_of_model(solver: Solver, v: SlipVariables) -> Repaired:
    board = v.sides.board(solver.holds)
    for piece, reverses in v.reverses.items():
        if solver.holds(reverses):
            return Repaired((TileRepair(piece, REVERSED),), board)
    return Repaired(tuple(changes_on(v.sides.puzzle, board)), board)


def fewest_changes(question: FewestChanges, settings: Settings, report: Reporter) -> None:
    solver, v = _load(question.puzzle, settings, report)
    for changed in v.every_change:
        solver.prefer(-changed)

    def report_board(_: object) -> None:
        board = v.board(solver.holds)
        report.solution(Repaired(tuple(changes_on(question.puzzle, board)), board))

    minimise(solver, report_board, report, least=question.least, from_both_ends=True)
    report.exhausted()


def other_colours(question: OtherColours, settings: Settings, report: Reporter) -> None:
    """Report boards until each `?` that can take another colour has done so on one of them."""
    solver, v = _load(question.puzzle, settings, report)
    sides.only_unknown_sides_change(solver, v)

    def is_kept(filled: Filled) -> int:
        return v.has(filled.piece, side_number(filled.side), filled.colour)

    undecided = list(question.filled)
    while undecided:
        solver.add([-is_kept(filled) for filled in undecided])
        if not solver.solve():
            break
        board = v.board(solver.holds)
        report.solution(Repaired((), board))
        undecided = still_shown(undecided, board)
    report.exhausted()
