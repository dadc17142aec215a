"""The board with the fewest clashes, on SAT or CP-SAT."""

from csolve.encodings.tiles import cells
from csolve.puzzles.tiles.checking import clashes
from csolve.puzzles.tiles.domains import Assignment, Domains
from csolve.solvers.backends.choice import open_solver
from csolve.solvers.backends.minimise import minimise
from csolve.solvers.backends.models import Facts
from csolve.solvers.reporter import Reporter
from csolve.solvers.settings import Settings
from csolve.solvers.tiles.facts import assignment_from
from csolve.solvers.tiles.question import SolveTiles
from csolve.solvers.tiles.regions import Regions

_LARGE_FORMULA = 200_000  # clauses
_IDLE_REGIONS_PER_CLASH = 10


def given_orientations(question: SolveTiles, domains: Domains) -> dict[int, int]:
    """By cell, the orientations on the board that the user gave to start from."""
    return {cell: domains.number[face] for cell, face in enumerate(question.first or ()) if face}


def cost_of(domains: Domains, board: Assignment) -> int:
    return len(clashes(domains.puzzle, domains.faces(board)))


def by_solver(question: SolveTiles, settings: Settings, report: Reporter) -> None:
    best = _improve_first(question, settings, report)
    domains = Domains(question.puzzle)
    solver = open_solver(settings)
    cells.encode_best(domains, solver)
    report.progress(solver.size(), detail=1)

    def report_board(model: Facts) -> None:
        report.solution(domains.faces(assignment_from(domains, model)))

    minimise(solver, report_board, report, best=best, from_both_ends=True)
    report.exhausted()


def _improve_first(question: SolveTiles, settings: Settings, report: Reporter) -> int | None:
    """Re-solve regions of the board to start from until that stalls, and return its clashes."""
    domains = Domains(question.puzzle, anchor=False)
    if cells.estimate(domains) > _LARGE_FORMULA:
        report.too_large()
    if not question.first:
        return None
    regions = Regions(domains, settings)
    board = regions.completed(given_orientations(question, domains))
    if board is None:
        return None
    report.solution(domains.faces(board))
    best = cost_of(domains, board)
    idle = 0
    while idle < _IDLE_REGIONS_PER_CLASH * best:
        board = regions.refilled(board)
        cost = cost_of(domains, board)
        idle += 1
        if cost < best:
            best = cost
            idle = 0
            report.solution(domains.faces(board))
    return best
