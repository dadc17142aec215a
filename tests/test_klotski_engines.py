"""Sliding blocks: the encoding against brute force, and the engines against each other."""

from dataclasses import replace

import pytest
from brute_force.klotski import shortest_plans, state_of, successors
from generators.klotski import sliding_puzzles
from helpers import CLASSIC, FOURTEEN_STEPS, SMALL_BOARD, STUCK_BOARD
from hypothesis import given
from hypothesis import strategies as st

import csolve
from csolve import Settings
from csolve.encodings.klotski import unrolled
from csolve.encodings.klotski.board import Board
from csolve.puzzles.klotski.plans import plan_faults, plan_through
from csolve.puzzles.klotski.rules import METRICS
from csolve.solvers.backends.choice import open_solver
from csolve.solvers.klotski import planning, search
from csolve.solvers.klotski.frontier import Stepper
from csolve.solvers.klotski.question import ShortestPlan
from csolve.solvers.klotski.space import Space
from csolve.solvers.reporter import Reporter

metrics = st.sampled_from(METRICS)


def solve(question, how):
    """The engine's details, with its plans and its bound as the runner would hear them."""
    heard = {
        "solution": [],
        "bound": [0],
        "counted": [],
        "large": [],
        "details": [],
        "progress": [],
    }
    report = Reporter(lambda kind, content: heard[kind].append(content))
    if how == "search":
        search.search(question, Settings(), report)
    elif how == "cpsat":
        planning.plan(question, Settings(engine="cpsat", jobs=1), report)
    else:
        planning.plan(replace(question, strategy=how), Settings(), report)
    assert all(len(plan) == max(heard["bound"]) for plan in heard["solution"])
    return replace(heard["details"][-1], plans=list(dict.fromkeys(heard["solution"])))


@given(sliding_puzzles(), metrics)
def test_the_models_of_a_step_are_exactly_the_legal_moves(puzzle, metric):
    board = Board(puzzle)
    reached = [
        state_of(puzzle, puzzle.cells_at(board.position(board.start ^ set(shift))))
        for shift in Stepper(board, metric, Settings()).shifts(board.start, [])
    ]
    expected = successors(puzzle, state_of(puzzle, puzzle.pieces), metric)
    assert len(reached) == len(expected)
    assert set(reached) == expected


@given(sliding_puzzles(), metrics)
def test_the_unrolled_formula_means_at_most_k(puzzle, metric):
    optimum, _ = shortest_plans(puzzle, metric)
    for bound in [0, 4] if optimum is None else range(max(0, optimum - 1), optimum + 3):
        unrolled.encode(puzzle, metric, bound, solver := open_solver(Settings()))
        assert solver.solve() == (optimum is not None and bound >= optimum)
        if solver.model:
            plan = plan_through(puzzle, unrolled.positions_from(puzzle, solver.facts()), metric)
            assert len(plan) <= bound
            assert not plan_faults(puzzle, plan, metric)


def test_both_strategies_take_turns_when_layers_grow(monkeypatch):
    monkeypatch.setattr(planning, "_THIN_LAYER", 3)
    roomy = csolve.parse_klotski(
        "X.a.b.\n.c.d.e\nf.g.h.\n......\n\ngoal:\n......\n......\n......\n.....X\n"
    )
    finding = solve(ShortestPlan(roomy, "step"), "auto")
    assert finding.strategy == "unroll"
    assert len(finding.plans[0]) == len(solve(ShortestPlan(roomy, "step"), "search").plans[0])
    stuck = csolve.parse_klotski("ABC\nDE.\n\ngoal:\nBAC\nDE.\n")
    assert solve(ShortestPlan(stuck, "step"), "auto").exhausted


@pytest.mark.parametrize("how", ["unroll", "cpsat"])
def test_unrolling_ends_on_a_small_board_with_no_solution(how):
    assert solve(ShortestPlan(csolve.parse_klotski(STUCK_BOARD), "step"), how).exhausted
    ring = csolve.parse_klotski("AB\nC.\n\ngoal:\nBA\nC.\n")
    assert solve(ShortestPlan(ring, "step"), how).exhausted


def test_a_mirror_is_used_only_where_it_holds():
    assert len(Board(csolve.parse_klotski(CLASSIC)).mirrors()) == 1
    assert not Board(csolve.load_klotski("pennant")).mirrors()
    gated = csolve.parse_klotski("gate: X\n#XXX#\n-.a..\n\ngoal:\n.....\n.XXX.\n")
    assert not Board(gated).mirrors()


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


def test_outcomes_are_kept_apart():
    puzzle = csolve.parse_klotski(FOURTEEN_STEPS)
    assert csolve.solve_klotski(puzzle, max_moves=14).length == 14
    missed = csolve.solve_klotski(puzzle, max_moves=13)
    assert (missed.status, missed.lower_bound, missed.moves) == ("none_within_bound", 14, None)
    assert csolve.solve_klotski(csolve.parse_klotski(STUCK_BOARD)).status == "unsolvable"
    cut = csolve.solve_klotski(
        csolve.parse_klotski(CLASSIC), Settings(timeout=1), strategy="unroll"
    )
    assert (cut.status, cut.optimal) == ("unknown", False)
    assert 4 <= cut.lower_bound < 116


def test_search_on_a_board_of_many_words():
    """Over 64 cells, and keys of several words."""
    rows = ["abcdefghijklmnopqrstuvw.", "ABCDEFGHIJKLMNOPQRSTUVWX", "#" * 23 + "."]
    goal = ["abcdefghijklmnopqrstuv.w", "." * 24, "." * 24]
    puzzle = csolve.parse_klotski("\n".join([*rows, "goal:", *goal]))
    assert Space.around_start(puzzle, "step").words > 1
    for metric in METRICS:
        finding = solve(ShortestPlan(puzzle, metric, count=True), "search")
        assert (len(finding.plans[0]), finding.count) == shortest_plans(puzzle, metric)


def test_the_census_of_the_classic_set():
    answer = csolve.census(hardest=2)
    figures = answer.boards, answer.won, answer.unsolvable, answer.longest, answer.legal_moves
    assert figures == (363_480, 24_780, 96_365, 179, 1_122_092)
    assert answer.mobility == (0, 8_760, 94_238, 145_098, 89_796, 23_194, 2_350, 44)
    assert csolve.solve_klotski(answer.hardest[1][1], Settings(engine="search")).length == 179


def test_the_census_of_a_file():
    puzzle = csolve.parse_klotski("Abb\n...\n\ngoal:\n...\n..A\n")
    assert csolve.census(puzzle).boards == 4 * 4  # The domino lies in 4 places, and A in the rest.
    assert csolve.census(puzzle, rotate=True).boards == 7 * 4
    assert csolve.census(csolve.parse_klotski(STUCK_BOARD), reachable=True).unsolvable == 3


@pytest.mark.parametrize("engine", ["auto", "sat", "cpsat", "search"])
def test_an_answer_that_needs_no_solver_names_none(engine):
    how, small = Settings(engine=engine), csolve.parse_klotski(SMALL_BOARD)
    won = csolve.solve_klotski(replace(small, goal={"A": small.pieces["A"]}), how, count=True)
    assert (won.engine, won.length, won.optimal, won.count) == ("counting", 0, True, 1)
    near = csolve.solve_klotski(small, how, max_moves=2)
    assert (near.engine, near.status, near.lower_bound) == ("counting", "none_within_bound", 4)
    walled = csolve.solve_klotski(csolve.parse_klotski("A.#.\ngoal:\n...A\n"), how)
    assert (walled.status, walled.engine) == (
        "unsolvable",
        engine if "sat" in engine else "counting",
    )
    late = csolve.solve_klotski(small, replace(how, timeout=1e-9))
    assert (late.status, late.engine) == ("unknown", "none")
