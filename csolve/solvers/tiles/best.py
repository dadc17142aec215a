"""The most matched edges, by an optimality loop on SAT or by CP-SAT's own objective."""

from csolve.encodings.tiles import cells
from csolve.puzzles.tiles.domains import Assignment, Domains
from csolve.puzzles.tiles.rules import clashes
from csolve.solvers.backends.choice import open_solver
from csolve.solvers.reporter import Reporter
from csolve.solvers.settings import Settings
from csolve.solvers.tiles.question import SolveTiles
from csolve.solvers.tiles.regions import Regions
from csolve.solvers.tiles.solving import assignment_from

_LARGE = 200_000  # clauses
_IDLE_REGIONS_PER_CLASH = 10


def laid_in(question: SolveTiles, domains: Domains) -> dict[int, int]:
    """The orientations on the board to start from."""
    return {cell: domains.number[face] for cell, face in enumerate(question.first or ()) if face}


def cost_of(domains: Domains, board: Assignment) -> int:
    return len(clashes(domains.puzzle, domains.faces(board)))


def _improve_first(question: SolveTiles, settings: Settings, report: Reporter) -> int | None:
    """Re-solve regions of the board to start from until that stalls, and return its clashes."""
    domains = Domains(question.puzzle, anchor=False)
    if cells.estimate(domains) > _LARGE:
        report.too_large()
    regions = Regions(domains, settings)
    if not question.first or not (board := regions.completed(laid_in(question, domains))):
        return None
    report.solution(domains.faces(board))
    most, idle = cost_of(domains, board), 0
    while (idle := idle + 1) <= _IDLE_REGIONS_PER_CLASH * most:
        if (cost := cost_of(domains, board := regions.refilled(board))) < most:
            most, idle = cost, 0
            report.solution(domains.faces(board))
    return most


def by_sat(question: SolveTiles, settings: Settings, report: Reporter) -> None:
    """Asks in turn for one clash fewer than the best, and for the fewest not yet refuted."""
    most = _improve_first(question, settings, report)
    domains, solver = Domains(question.puzzle), open_solver(settings)
    cells.encode_best(domains, solver)
    report.progress(solver.size(), detail=1)

    def keep() -> int:
        report.solution(domains.faces(assignment_from(domains, solver.facts())))
        return sum(not solver.holds(matched) for matched in solver.preferred)

    if most is None and not solver.solve():
        report.exhausted()
        return
    least, most = 0, keep() if most is None else most
    more_than = solver.counter([-matched for matched in solver.preferred], most)
    while least < most:
        for allowed in dict.fromkeys((most - 1, least)):
            if least <= allowed < most:
                verdict = solver.solve_briefly([-more_than[allowed]])
                if solver.counts_conflicts:
                    report.work("conflicts", solver.conflicts())
                if verdict:
                    most = keep()
                elif verdict is False:
                    report.bound(least := allowed + 1)


def by_cpsat(question: SolveTiles, settings: Settings, report: Reporter) -> None:
    from csolve.solvers.backends.cpsat import CpSat

    _improve_first(question, settings, report)
    domains, solver = Domains(question.puzzle), CpSat(settings)
    cells.encode_best(domains, solver)
    report.progress(solver.size(), detail=1)
    solver.optimise(
        lambda: report.solution(domains.faces(assignment_from(domains, solver.facts()))),
        report.bound,
    )
    report.exhausted()
