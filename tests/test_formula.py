"""The counting constraints, and the solver traps that the back ends guard against."""

from itertools import product

import pytest

from csolve import Settings, SolverError
from csolve.solvers.backends.choice import open_solver
from csolve.solvers.backends.python_sat import INCREMENTAL, ONE_SHOT

EVERY_BACKEND = [Settings(solver=name) for name in INCREMENTAL + ONE_SHOT] + [
    Settings(engine="cpsat")
]


@pytest.mark.parametrize("size", [0, 1, 2, 5, 7, 10])
def test_exactly_holds_for_that_count_alone(size):
    for count in range(size + 2):
        solver = open_solver(Settings())
        solver.exactly(count, variables := solver.block(size))
        for signs in product((1, -1), repeat=size):
            assumed = [sign * n for sign, n in zip(signs, variables, strict=True)]
            assert solver.solve(assumed) == (signs.count(1) == count)


@pytest.mark.parametrize("settings", EVERY_BACKEND, ids=lambda s: s.solver or s.engine)
def test_a_backend_survives_its_traps(settings):
    solver = open_solver(settings)
    assert solver.solve()  # MapleSAT crashes on an empty formula.
    a, b, c, unused = solver.block(4)
    for clause in ((a, b), (-a, c), (-b, c, a)):
        solver.add(clause)
    assert not solver.solve([-c])  # Kissat ignores assumptions, and aborts on a second call.
    assert solver.solve([-a])
    solver.add((-a, -b))  # CaDiCaL aborts if the model is read after this.
    assert solver.holds(b)
    assert solver.holds(unused) != solver.holds(-unused)  # Models stop at the last used variable.
    assert solver.solve_briefly([a, b]) is False
    solver.add(())
    assert not solver.solve()


def test_no_verdict_without_a_deadline_is_a_failure(monkeypatch):
    solver = open_solver(Settings())
    monkeypatch.setattr(solver, "attempt", lambda *_: None)
    assert solver.solve_until(0.0) is None
    with pytest.raises(SolverError, match="without a verdict"):
        solver.solve_until(None)


@pytest.mark.parametrize("settings", [Settings(), Settings(engine="cpsat", jobs=1)])
def test_running_out_of_time_is_not_unsat(settings):
    solver = open_solver(settings)
    holes = [solver.block(20) for _ in range(21)]
    for pigeon, other in product(holes, repeat=2):
        solver.add(pigeon)
        for one, two in zip(pigeon, other, strict=True) if pigeon[0] < other[0] else ():
            solver.add((-one, -two))
    assert solver.attempt((), 1e-4) is None
