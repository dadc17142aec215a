"""The loop that lowers its bound, on boards that are too deep for the one that raises it."""

import shlex
import subprocess
from pathlib import Path

import pytest
from helpers import ask, sliding

import csolve
from csolve import Settings
from csolve.solvers.klotski.sat import planning

pytestmark = pytest.mark.slow
PENNANT = csolve.load_klotski("pennant")


def test_each_plan_is_reported_and_the_last_is_optimal():
    plans = []
    answer = csolve.solve_klotski(PENNANT, strategy="unroll", max_moves=90, on_plan=plans.append)
    lengths = [plan.length for plan in plans]
    assert len(lengths) > 1
    assert lengths == sorted(set(lengths), reverse=True)
    assert (answer.length, answer.optimal, answer.strategy) == (83, True, "unroll")


def test_any_plan_stops_at_the_first_and_claims_no_more():
    answer = csolve.solve_klotski(PENNANT, strategy="unroll", max_moves=90, any_plan=True)
    assert (answer.status, answer.optimal) == ("solved", False)
    assert answer.lower_bound <= 83 < answer.length


def test_a_bound_that_is_too_low_is_refuted():
    answer = csolve.solve_klotski(PENNANT, strategy="unroll", max_moves=82)
    assert (answer.status, answer.lower_bound) == ("none_within_bound", 83)


def test_an_outside_cadical_gets_the_options(program):
    command = f"{shlex.quote(str(program('cadical')))} -c 60000"  # too few without them
    answer = csolve.solve_klotski(
        PENNANT, Settings(solver_command=command), strategy="unroll", max_moves=84
    )
    assert (answer.length, answer.optimal) == (83, True)


def test_a_board_with_no_plan_still_gets_its_verdict(monkeypatch):
    monkeypatch.setattr(planning, "_CHEAP_WORK", 0)
    question = planning.ShortestPlan(sliding("AB...|goal:|BA..."), "step", strategy="unroll")
    news = []
    planning.plan(question, Settings(), planning.Reporter(lambda *one: news.append(one)))
    assert [content.exhausted for kind, content in news if kind == "details"] == [True]


def test_a_deep_export_makes_the_round_trip(program):
    words = "klotski", "pennant", "--metric", "move", "--max-moves", 60, "--dimacs", "f.cnf"
    assert "sets CaDiCaL's options" in ask(*words)["notes"][-1]
    reply = subprocess.run([program("cadical"), "-c", "200000", "f.cnf"], capture_output=True)
    Path("reply").write_bytes(reply.stdout)
    assert ask("decode", "f.cnf", "reply")["length"] in (59, 60)


def test_a_long_corridor_is_unsolvable_within_any_bound():
    corridor = sliding(f"ABB{'.' * 20}|goal:|BBA{'.' * 20}")
    assert csolve.solve_klotski(corridor, strategy="unroll", max_moves=100).status == "unsolvable"
