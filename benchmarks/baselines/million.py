"""Builds and solves an easy formula of a million clauses. Usage: million.py csolve|pysat

It prints how far the peak memory of this process has grown, in megabytes.
"""

import resource
import sys
from collections.abc import Iterator

VARIABLES = 100_000


def clauses() -> Iterator[list[int]]:
    for step in range(1, 11):
        for one in range(1, VARIABLES + 1):
            yield [-one, 1 + (one + step) % VARIABLES, 1 + 7 * step * one % VARIABLES]


def peak() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**10


if sys.argv[1] == "csolve":
    from csolve import Model

    before = peak()
    model = Model()
    for _ in range(VARIABLES):
        model.variable()
    for clause in clauses():
        model.add(clause)
    is_solved = model.solve().status == "solved"
else:
    from pysat.solvers import Solver

    before = peak()
    solver = Solver(name="cadical195")
    for clause in clauses():
        solver.add_clause(clause)
    is_solved = solver.solve() and bool(solver.get_model())
print(is_solved, peak() - before)
