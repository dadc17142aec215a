"""Asks one formula, in which a side's colour is a variable, which other colours would do."""

from collections.abc import Iterator
from functools import partial

from csolve.encodings.tiles import sides, slips
from csolve.encodings.tiles.sides import SideVariables
from csolve.encodings.tiles.slips import SlipVariables
from csolve.puzzles.tiles.filling import Filled, still_shown
from csolve.puzzles.tiles.repairs import REVERSED, Repaired, TileRepair, changes_on
from csolve.puzzles.tiles.rules import SIDES, TilePuzzle
from csolve.solvers.backends.choice import open_solver
from csolve.solvers.backends.minimise import minimise
from csolve.solvers.backends.models import Projection, models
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

    Where colours have mates, almost any side could help with some colour. So other colours than
    the mate are tried only if no wrong half and no reversed piece explains the puzzle.
    """
    solver, side_variables = _load(question.puzzle, settings, report)
    v = slips.encode(side_variables, solver)
    rounds = [-v.only_halves]
    if question.puzzle.mates != "equal":
        rounds.insert(0, v.only_halves)
    for kinds in rounds:
        is_explained = False
        for solution in _repairs(solver, v, kinds):
            is_explained = True
            report.solution(solution)
        if is_explained:
            break
    report.exhausted()


def _repairs(solver: Solver, v: SlipVariables, kinds: int) -> Iterator[Repaired]:
    """A solver that is told in which quarter the slip lies refutes the rest ten times sooner."""
    projection = Projection(solver, [*v.slips, *v.takes.values()], only_true=True)
    for quarter in v.in_quarter:
        for _ in models(projection, partial(Solver.solve, assumptions=[kinds, quarter])):
            board = v.sides.board(solver.holds)
            reversed_pieces = [piece for piece in v.reverses if solver.holds(v.reverses[piece])]
            repairs = [TileRepair(piece, REVERSED) for piece in reversed_pieces]
            yield Repaired(tuple(repairs or changes_on(v.sides.puzzle, board)), board)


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
        return v.has(filled.piece, SIDES.index(filled.side), filled.colour)

    undecided = list(question.filled)
    while undecided:
        solver.add([-is_kept(filled) for filled in undecided])
        if not solver.solve():
            break
        board = v.board(solver.holds)
        report.solution(Repaired((), board))
        undecided = still_shown(undecided, board)
    report.exhausted()
