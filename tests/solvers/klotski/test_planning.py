"""The engines for shortest plans, alone and together."""

import os
import subprocess
import sys
from collections import defaultdict
from dataclasses import replace

import pytest
from brute_force.klotski import shortest_plans
from helpers import CLASSIC, STUCK_BOARD, sliding

import csolve
from csolve import Settings
from csolve.puzzles.klotski.rules import METRICS
from csolve.solvers.klotski import compiled_search
from csolve.solvers.klotski.packed.space import Space
from csolve.solvers.klotski.question import ShortestPlan
from csolve.solvers.klotski.sat import planning
from csolve.solvers.reporter import Reporter

WITH_A_LATE_SEARCH = """
import csolve
from csolve.tasks.klotski.task import PlanTask

sat, cpsat, search = PlanTask.engines
PlanTask.engines = sat, cpsat, search._replace(joins=10**6)
print(csolve.solve_klotski(csolve.load_klotski("ane-rouge"), max_moves=120).length)
"""


@pytest.mark.slow
def test_sat_answers_the_classic_board_without_numba():
    """The search joins after a time, which a slow machine could reach. Here it never comes."""
    environment = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    command = [sys.executable, "-c", WITH_A_LATE_SEARCH]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
    assert done.stdout == "116\n"
    assert "pysat" in done.stderr
    assert "numba" not in done.stderr


@pytest.mark.slow
def test_search_joins_a_large_board_and_sat_wins_a_roomy_one():
    news = []
    answer = csolve.solve_klotski(csolve.load_klotski("roomy-8x8"), Settings(progress=news.append))
    assert (answer.engine, answer.length, answer.optimal) == ("sat", 13, True)
    assert "search" in {item.engine for item in news}


def solve(question, how):
    """The engine's last details, with the distinct plans that it reported."""
    received = defaultdict(list)
    report = Reporter(lambda kind, content: received[kind].append(content))
    if how == "search":
        compiled_search.search(question, Settings(), report)
    elif how == "cpsat":
        planning.plan(question, Settings(engine="cpsat", jobs=1), report)
    else:
        planning.plan(replace(question, strategy=how), Settings(), report)
    bound = max(received["bound"], default=0)
    plans = list(dict.fromkeys(received["solution"]))
    assert all(len(plan) == bound for plan in plans)
    return replace(received["details"][-1], plans=plans)


def test_both_strategies_take_turns_when_layers_grow(monkeypatch):
    monkeypatch.setattr(planning, "_THIN_LAYER", 3)
    roomy = sliding("X.a.b.|.c.d.e|f.g.h.|......||goal:|......|......|......|.....X")
    finding = solve(ShortestPlan(roomy, "step"), "auto")
    assert finding.strategy == "unroll"
    searched = solve(ShortestPlan(roomy, "step"), "search")
    assert len(finding.plans[0]) == len(searched.plans[0])
    stuck = csolve.parse_klotski("ABC\nDE.\n\ngoal:\nBAC\nDE.\n")
    assert solve(ShortestPlan(stuck, "step"), "auto").exhausted


@pytest.mark.parametrize("how", ["unroll", "cpsat"])
def test_unrolling_ends_on_a_small_board_with_no_solution(how):
    assert solve(ShortestPlan(csolve.parse_klotski(STUCK_BOARD), "step"), how).exhausted
    ring = csolve.parse_klotski("AB\nC.\n\ngoal:\nBA\nC.\n")
    assert solve(ShortestPlan(ring, "step"), how).exhausted


@pytest.mark.slow
@pytest.mark.parametrize(
    ("metric", "length", "count"),
    [("step", 116, 4_112_640_000), ("slide", 90, 4096), ("move", 81, 256)],
)
@pytest.mark.parametrize("engine", ["sat", "search"])
def test_the_classic_board(engine, metric, length, count):
    puzzle = csolve.parse_klotski(CLASSIC)
    answer = csolve.solve_klotski(puzzle, Settings(engine=engine), metric=metric, count=True)
    assert (answer.status, answer.engine, answer.optimal) == ("solved", engine, True)
    assert (answer.length, answer.count) == (length, count)


def test_a_count_can_pass_64_bits():
    answer = csolve.solve_klotski(csolve.load_klotski("rush-hour-60"), metric="step", count=True)
    assert answer.count == 1_453_038_047_336_734_236_210


def test_search_on_a_board_of_many_words():
    """Over 64 cells, and keys of several words."""
    rows = ["abcdefghijklmnopqrstuvw.", "ABCDEFGHIJKLMNOPQRSTUVWX", "#" * 23 + "."]
    goal = ["abcdefghijklmnopqrstuv.w", "." * 24, "." * 24]
    puzzle = csolve.parse_klotski("\n".join([*rows, "goal:", *goal]))
    assert Space.around_start(puzzle, "step").words > 1
    for metric in METRICS:
        finding = solve(ShortestPlan(puzzle, metric, count=True), "search")
        assert (len(finding.plans[0]), finding.count) == shortest_plans(puzzle, metric)
