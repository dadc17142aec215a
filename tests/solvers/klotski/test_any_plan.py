"""Plans that come without a proof that they are shortest."""

import json
import signal
from itertools import islice, pairwise
from pathlib import Path

import numpy as np
import pytest
from brute_force.klotski import shortest_plans
from generators.klotski import any_puzzles, sliding_puzzles
from helpers import TESTS, ask, eventually, refusal, sliding, start
from hypothesis import given
from hypothesis import strategies as st

import csolve
from csolve.puzzles.klotski.plans import plan_faults, plan_through
from csolve.puzzles.klotski.rules import METRICS
from csolve.solvers.klotski.heuristic.improving import Improver
from csolve.solvers.klotski.heuristic.stages import Stages, has_stages
from csolve.solvers.klotski.packed.space import Space
from csolve.solvers.klotski.packed.turns import finish
from csolve.solvers.klotski.question import ShortestPlan
from csolve.solvers.reporter import Reporter

pytestmark = pytest.mark.slow

CLIMB_15 = TESTS.parent / "benchmarks" / "boards" / "climb-15.txt"


@given(sliding_puzzles(), st.sampled_from(METRICS))
def test_the_improver_offers_ever_shorter_plans_down_to_the_optimum(puzzle, metric):
    optimum, _ = shortest_plans(puzzle, metric)
    if optimum == 0:
        return
    plans = []
    report = Reporter(lambda _, plan: plans.append(plan))
    space = Space.around_start(puzzle, metric)
    improver = Improver(ShortestPlan(puzzle, metric), space, seed=0, memory=2**26, report=report)
    finish(islice(improver.run(), 400))
    lengths = [len(plan) for plan in plans]
    assert not any(plan_faults(puzzle, plan, metric) for plan in plans)
    assert all(earlier > later for earlier, later in pairwise(lengths))
    assert min(lengths, default=None) == optimum


@given(any_puzzles().filter(has_stages), st.integers(0, 3))
def test_stages_give_a_legal_plan_or_nothing(puzzle, seed):
    plan = plan_by_stages(puzzle, seed)
    assert plan is None or not plan_faults(puzzle, plan, "step")


def test_stages_clear_a_gate_from_its_far_side():
    """The search has room for a thousandth of the positions of the left room alone."""
    board = "abcd#....|.e.f#.BB.|g.hX-LLM.|.i.j#NNM.|kl.m#.PP.|.n.o#...."
    goal = ".........|.........|........X|.........|.........|........."
    puzzle = sliding(f"gate: X|{board}||goal:|{goal}")
    assert not plan_faults(puzzle, plan_by_stages(puzzle, 0), "step")


def plan_by_stages(puzzle, seed):
    space = Space.around_start(puzzle, "step")
    attempt = Stages(space, 2**10, np.random.default_rng(seed)).attempt()
    try:
        while True:
            next(attempt)
    except StopIteration as end:
        walk = end.value
    return None if walk is None else plan_through(puzzle, space.positions(walk), "step")


def test_any_plan_stops_early_and_claims_no_more():
    answer = ask("klotski", CLIMB_15, "--any", "--metric", "move", "-o", "plan")
    assert (answer["status"], answer["optimal"]) == ("solved", False)
    assert answer["lower_bound"] < 104 <= answer["length"]
    assert csolve.check(CLIMB_15, "plan").status == "right"
    assert "--any cannot go with --count" in refusal("klotski", "pennant", "--any", "--count")
    stuck = ask("klotski", "zou-tou-wu-lu", "--any", "--engine", "search", code=1)
    assert stuck["status"] == "unsolvable"


def test_ctrl_c_keeps_the_best_plan_and_both_numbers():
    process = start("klotski", CLIMB_15, "-o", "plan", "--json")
    eventually(Path("plan").exists)
    process.send_signal(signal.SIGINT)
    out, err = process.communicate(timeout=60)
    answer = json.loads(out)
    assert (process.returncode, answer["status"], answer["optimal"]) == (130, "unknown", False)
    assert f"a plan of {answer['length']} steps; at least" in err
    assert csolve.check(CLIMB_15, "plan").status == "right"
