"""The most matched edges, by an optimality loop on SAT or by CP-SAT's own objective."""

from csolve.encodings.tiles import cells
from csolve.puzzles.tiles.domains import Domains
from csolve.solvers.backends import open_solver
from csolve.solvers.reporter import Reporter
from csolve.solvers.settings import Settings
from csolve.solvers.tiles.question import SolveTiles
from csolve.solvers.tiles.solving import assignment_from


def by_sat(question: SolveTiles, settings: Settings, report: Reporter) -> None:
    """Asks in turn for one clash fewer than the best, and for the fewest not yet refuted."""
    domains, solver = Domains(question.puzzle), open_solver(settings)
    cells.encode_best(domains, solver)
    report.progress(solver.size(), detail=1)
    if not solver.solve():
        return

    def keep() -> int:
        report.solution(domains.faces(assignment_from(domains, solver.facts())))
        return sum(not solver.holds(matched) for matched in solver.preferred)

    least, most = 0, keep()
    more_than = solver.counter([-matched for matched in solver.preferred], most)
    while least < most:
        for allowed in dict.fromkeys((most - 1, least)):
            if least <= allowed < most:
                verdict = solver.solve_briefly([-more_than[allowed]])
                if verdict:
                    most = keep()
                elif verdict is False:
                    report.bound(least := allowed + 1)


def by_cpsat(question: SolveTiles, settings: Settings, report: Reporter) -> None:
    from csolve.solvers.cpsat import CpSat

    domains, solver = Domains(question.puzzle), CpSat(settings)
    cells.encode_best(domains, solver)
    report.progress(solver.size(), detail=1)
    solver.optimise(
        lambda: report.solution(domains.faces(assignment_from(domains, solver.facts()))),
        report.bound,
    )
