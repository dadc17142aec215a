"""Finds rules that cannot hold together. Each rule's clauses depend on a literal of its own."""

from csolve.encodings.formula import Conditional
from csolve.solvers.backends.choice import open_solver
from csolve.solvers.backends.cores import shrink_core
from csolve.solvers.model.problem import true_variables
from csolve.solvers.model.question import Conflict, FindConflict
from csolve.solvers.reporter import Reporter
from csolve.solvers.settings import Settings


def find_conflict(question: FindConflict, settings: Settings, report: Reporter) -> None:
    stored = question.stored
    solver = open_solver(settings)
    stored.declare(solver)
    in_force = {}
    # The earliest rules are left out first. The latest are the likeliest to be at fault.
    for name, constraints in reversed(list(stored.by_rule.items())):
        if name:
            in_force[name] = solver.variable()
        constraints.write_to(Conditional(solver, in_force[name]) if name else solver)
    conflict: Conflict = {}
    for was_needed, needed, untried in shrink_core(solver, in_force):
        if was_needed:
            conflict[needed[-1]] = true_variables(solver, stored.variables)
        report.progress(f"{len(needed)} rules needed, {len(untried)} to try")
    report.solution(conflict)
