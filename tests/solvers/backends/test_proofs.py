"""DRAT proofs, and an independent checker."""

import os
import resource
from pathlib import Path

import dratify
import pytest
from helpers import (
    FOURTEEN_STEPS,
    STUCK_BOARD,
    ask,
    planted,
    refusal,
    run,
    write,
)

import csolve
from csolve.solvers.backends import proof
from csolve.solvers.backends.python_sat import PROVING, Incremental


def pigeons(solver, holes=7):
    sits = [solver.block(holes) for _ in range(holes + 1)]
    for pigeon in sits:
        solver.add(list(pigeon))
    for hole in zip(*sits, strict=True):
        solver.at_most_one(hole, holes + 1)


@pytest.mark.parametrize("name", [name for name in PROVING if name != "lingeling"])  # no budget
@pytest.mark.parametrize("room_returns", [False, True])
def test_a_trace_that_met_a_full_disk_is_refused(name, room_returns):
    pigeons(solver := Incremental(name, proving=True))
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (5000, before[1]))
    try:
        solver.native.conf_budget(1000 if room_returns else -1)
        verdict = solver.native.solve_limited()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert (verdict is None) == room_returns
    assert not (room_returns and solver.solve())
    with pytest.raises(csolve.FileError, match="cut short"):
        proof._whole_trace(solver)


def test_an_incomplete_proof_leaves_no_file():
    words = "life", "eden", "eden-eker", "--solver", "glucose4", "--proof", "p.drat.gz"
    ask(*words)
    limit = Path("p.drat.gz.cnf").stat().st_size + 10_000  # The trace is larger; packed, it is not.
    for name in os.listdir():
        os.remove(name)
    done = run(*words, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))
    assert (done.returncode, os.listdir()) == (2, [])
    assert "cut short" in done.stderr
    assert "the verdict is that it has no ancestor" in done.stderr


def proof_checks(proof):
    return dratify.check_proof(dratify.parse_dimacs(Path("p.drat.cnf").read_text()), proof).ok


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "code"),
    [
        (["tiles", "odd"], 1),
        (["life", "eden", "full"], 0),
        (["life", "search", "--size", 4, "--period", 3], 1),
        (["life", "search", "--size", 5, "--largest"], 0),
        (["klotski", "grid"], 0),
        (["klotski", "pennant", "--max-moves", 45], 1),  # by the depth-first formula
        *((["klotski", "grid", "--max-moves", 12, "--solver", name], 1) for name in PROVING),
    ],
)
def test_an_independent_checker_accepts_the_proof_and_rejects_it_truncated(words, code):
    write("grid", FOURTEEN_STEPS)
    write("full", "x=4,y=4,rule=B3/S23:T4\n4o$4o$4o$3o!")
    csolve.save(planted(4, 6, seed=5, random=True), "odd")
    answer = ask(*words, "--proof", "p.drat", code=code)
    assert "p.drat refutes p.drat.cnf" in answer["notes"][-1]
    lines = Path("p.drat").read_text().splitlines()
    assert proof_checks("\n".join(lines))
    assert not proof_checks("\n".join([*lines[: len(lines) // 10], "0"]))
    if words == ["klotski", "grid"]:
        assert '"max_moves": 13' in Path("p.drat.cnf").read_text()


@pytest.mark.slow
def test_where_there_is_no_proof_it_says_so():
    assert "No proof was written" in ask("tiles", "tetravex-4x4", "--proof", "p.drat")["notes"][-1]
    assert (
        "--certificate"
        in ask("klotski", write("g", STUCK_BOARD), "--proof", "p.drat", code=1)["notes"][-1]
    )
    assert not list(Path().glob("*drat*"))
    for name in ("kissat404", "maplesat"):
        assert name in refusal("tiles", "tetravex-4x4", "--proof", "p", "--solver", name)
    ask("tiles", write("t", "1 2 2\n1 1 2 1\n1 1 2 1\n"), "--proof", "p.drat", code=1)
    assert proof_checks(Path("p.drat").read_text())  # Propagation alone refutes this one.
    ask("tiles", "t", "--frame", "--proof", "p.drat", code=1)
    assert proof_checks(Path("p.drat").read_text())  # This formula holds the empty clause.
