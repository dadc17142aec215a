"""The most matched edges, by an optimality loop on SAT or by CP-SAT's own objective."""

from __future__ import annotations

from csolve.encodings.tiles import cells
from csolve.puzzles.tiles.domains import Domains
from csolve.puzzles.tiles.rules import TilePuzzle
from csolve.solvers.backends import open_solver
from csolve.solvers.settings import Settings
from csolve.solvers.tiles.question import Gain
from csolve.solvers.tiles.solving import assignment_of
from csolve.solvers.worker import Reporter


def by_sat(puzzle: TilePuzzle, settings: Settings, report: Reporter) -> bool:
    """Closes in from both ends in turn: one clash fewer than the best, and the fewest not refuted.

    Returns whether there is any board.
    """
    domains, solver = Domains(puzzle), open_solver(settings)
    cells.encode_best(domains, solver)
    report.progress(solver.size(), detail=1)
    if not solver.solve():
        return False

    def keep() -> int:
        report.found(Gain(domains.faces(assignment_of(domains, solver))))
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
                    least = allowed + 1
                    report.found(Gain(bound=len(puzzle.edges) - least))
    return True


def by_cpsat(puzzle: TilePuzzle, settings: Settings, report: Reporter) -> bool:
    from csolve.solvers.cpsat import CpSat

    domains, solver = Domains(puzzle), CpSat(settings)
    cells.encode_best(domains, solver)
    report.progress(solver.size(), detail=1)
    solver.optimise(
        lambda: report.found(Gain(domains.faces(assignment_of(domains, solver)))),
        lambda bound: report.found(Gain(bound=bound)),
    )
    return bool(solver.model)
