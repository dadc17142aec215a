"""Every back end, and outside solvers that behave or do not."""

import shlex
from itertools import product
from pathlib import Path

import pytest
from helpers import (
    FOURTEEN_STEPS,
    SMALL_BOARD,
    SMALL_SOLVER,
    planted,
    refusal,
    run,
)

import csolve
from csolve import Settings, SolverError
from csolve.solvers.backends.choice import open_solver
from csolve.solvers.backends.models import OutOfTime, within
from csolve.solvers.backends.outside import command_words
from csolve.solvers.backends.python_sat import INCREMENTAL, ONE_SHOT

TINY_EDEN = "x=3,y=3,rule=B3/S23:P3,3\n3o$3o$3o!"


EVERY_BACKEND = [Settings(solver=name) for name in INCREMENTAL + ONE_SHOT] + [
    Settings(engine="cpsat")
]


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
    with pytest.raises(OutOfTime):
        within(60)(solver)
    with pytest.raises(SolverError, match="without a verdict"):
        within(None)(solver)


@pytest.mark.parametrize("settings", [Settings(), Settings(engine="cpsat", jobs=1)])
def test_running_out_of_time_is_not_unsat(settings):
    solver = open_solver(settings)
    holes = [solver.block(20) for _ in range(21)]
    for pigeon, other in product(holes, repeat=2):
        solver.add(pigeon)
        for one, two in zip(pigeon, other, strict=True) if pigeon[0] < other[0] else ():
            solver.add((-one, -two))
    assert solver.attempt((), 1e-4) is None


def does_every_job(settings):
    small = csolve.parse_klotski(SMALL_BOARD)
    for strategy in ("frontier", "unroll"):
        corridor = csolve.parse_klotski("A.\n..\n\ngoal:\n..\n.A\n")
        answer = csolve.solve_klotski(corridor, settings, strategy=strategy, count=True)
        assert (answer.length, answer.count, answer.engine) == (2, 2, "sat")
    assert (
        csolve.solve_klotski(small, settings, max_moves=3, strategy="unroll").status
        == "none_within_bound"
    )
    assert csolve.solve_tiles(csolve.load_tiles("tetravex-4x4"), settings, count=True).count == 1
    assert csolve.solve_tiles(csolve.load_tiles("mismatch-3x3"), settings).status == "unsolvable"
    assert csolve.solve_tiles(csolve.load_tiles("mismatch-3x3"), settings, best=True).matched == 10
    assert (
        csolve.find_parent(csolve.load_life("block"), settings, smallest=True).parent.population
        == 3
    )
    assert csolve.decide_eden(csolve.parse_life(TINY_EDEN), settings, shrink=True).minimal


@pytest.mark.slow
@pytest.mark.parametrize("name", INCREMENTAL + ONE_SHOT)
def test_every_backend_does_every_job(name):
    does_every_job(Settings(solver=name))
    answer = csolve.solve_klotski(
        csolve.parse_klotski(FOURTEEN_STEPS), Settings(solver=name), metric="move"
    )
    assert answer.length == 13


@pytest.mark.slow
@pytest.mark.parametrize("mood", [[], ["glucose:{out}"]])
def test_an_outside_script_does_every_job(mood):
    does_every_job(Settings(solver_command=shlex.join([*SMALL_SOLVER, *mood])))


def test_a_command_on_windows_keeps_its_backslashes_and_loses_its_quotes(monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr("shutil.which", lambda name: name)
        windows.setattr("sys.platform", "win32")
        words = command_words(r'"C:\Program Files\cadical.exe" -q')
    assert words == [r"C:\Program Files\cadical.exe", "-q", "{cnf}"]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["cadical", "minisat", "picosat"])
def test_debians_solvers_work_by_name(program, name):
    program(name)
    does_every_job(Settings(solver_command=name))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("mood", "code"), [("crash", 4), ("lie", 4), ("silent", 3), ("own-limit", 3), ("no-model", 3)]
)
def test_a_misbehaving_solver_is_never_a_verdict(mood, code):
    done = run("tiles", "tetravex-4x4", "--solver-command", shlex.join([*SMALL_SOLVER, mood]))
    assert done.returncode == code
    assert "No solution" not in done.stdout


def test_a_solver_command_is_not_a_shell_command():
    assert "no program" in refusal("tiles", "tetravex-4x4", "--solver-command", "no-such-solver")
    run("tiles", "tetravex-4x4", "--solver-command", shlex.join(SMALL_SOLVER) + " ; touch made")
    assert not Path("made").exists()
    assert "cadical195" in refusal("tiles", "tetravex-4x4", "--solver", "cadical")


def test_a_library_caller_gets_a_solver_error_for_a_crash():
    with pytest.raises(SolverError, match="exit code"):
        csolve.solve_tiles(
            planted(2, 3), Settings(solver_command=shlex.join([*SMALL_SOLVER, "crash"]))
        )
