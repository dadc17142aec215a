"""Sliding blocks: the encoding against brute force, and the engines against each other."""

from dataclasses import replace
from multiprocessing import get_context

import pytest
from helpers import CLASSIC, FOURTEEN_STEPS, SMALL_BOARD, STUCK_BOARD
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import shortest_plans, sliding_puzzles, sliding_state, sliding_successors

import csolve
from csolve import Settings
from csolve.encodings.klotski import unrolled
from csolve.encodings.klotski.board import Board
from csolve.puzzles.klotski.certificate import certificate_faults
from csolve.puzzles.klotski.plans import lower_bound, plan_faults, plan_through
from csolve.puzzles.klotski.rules import METRICS
from csolve.solvers.backends import open_solver
from csolve.solvers.klotski import planning, search
from csolve.solvers.klotski.frontier import Stepper
from csolve.solvers.klotski.question import Question
from csolve.solvers.klotski.space import Space
from csolve.solvers.worker import Reporter

metrics = st.sampled_from(METRICS)


def solve(question, how):
    if how == "search":
        return search.search(question, None, Reporter())
    engine = Settings(engine="cpsat", jobs=1) if how == "cpsat" else Settings()
    return planning.plan(question, "unroll" if how == "cpsat" else how, engine, Reporter())


@given(sliding_puzzles(), metrics)
def test_the_models_of_a_step_are_exactly_the_legal_moves(puzzle, metric):
    board = Board(puzzle)
    reached = [
        sliding_state(puzzle, puzzle.cells_at(board.position(board.start ^ set(shift))))
        for shift in Stepper(board, metric, Settings()).shifts(board.start, [])
    ]
    expected = sliding_successors(puzzle, sliding_state(puzzle, puzzle.pieces), metric)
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


@pytest.mark.parametrize("how", ["frontier", "unroll", "auto", "search", "cpsat"])
@given(sliding_puzzles(), metrics, st.booleans())
def test_every_engine_finds_the_optimum_and_the_count(how, puzzle, metric, counting):
    optimum, count = shortest_plans(puzzle, metric)
    layered = how in ("frontier", "auto", "search")
    counting &= layered or count < 30
    bound = None if layered or optimum is not None else 3
    finding = solve(Question(puzzle, metric, bound, counting, 3 if counting else 1), how)
    plans = [plan_through(puzzle, walk, metric) for walk in finding.plans]
    assert len(set(plans)) == min(count, 3 if counting else 1)
    assert all(len(plan) == optimum and not plan_faults(puzzle, plan, metric) for plan in plans)
    assert finding.count == (count if counting and count else None)
    assert finding.exhausted == (optimum is None) or (bound and not finding.exhausted)
    if optimum is not None:
        assert lower_bound(puzzle, metric) <= optimum


@settings(max_examples=30)
@given(
    sliding_puzzles(), metrics, st.sampled_from(["sat", "search"]), st.none() | st.integers(0, 3)
)
def test_every_verdict_has_a_certificate_that_checks(puzzle, metric, engine, bound):
    answer = csolve.solve_klotski(
        puzzle, Settings(engine=engine), metric=metric, max_moves=bound, certificate=True
    )
    assert not certificate_faults(puzzle, answer.certificate)
    assert (answer.certificate.depth is None) == (answer.status == "unsolvable")


def test_both_strategies_take_turns_when_layers_grow(monkeypatch):
    monkeypatch.setattr(planning, "_THIN_LAYER", 3)
    roomy = csolve.parse_klotski(
        "X.a.b.\n.c.d.e\nf.g.h.\n......\n\ngoal:\n......\n......\n......\n.....X\n"
    )
    finding = solve(Question(roomy, "step"), "auto")
    assert finding.method == "unroll"
    assert len(finding.plans[0]) == len(solve(Question(roomy, "step"), "search").plans[0])
    stuck = csolve.parse_klotski("ABC\nDE.\n\ngoal:\nBAC\nDE.\n")
    assert solve(Question(stuck, "step"), "auto").exhausted


@pytest.mark.parametrize("how", ["unroll", "cpsat"])
def test_unrolling_ends_on_a_small_board_with_no_solution(how):
    assert solve(Question(csolve.parse_klotski(STUCK_BOARD), "step"), how).exhausted
    ring = csolve.parse_klotski("AB\nC.\n\ngoal:\nBA\nC.\n")
    assert solve(Question(ring, "step"), how).exhausted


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
    answer = csolve.solve_klotski(
        puzzle, Settings(engine=engine), metric=metric, count=engine == "search"
    )
    assert (answer.status, answer.engine, answer.length, answer.optimal) == (
        "solved",
        engine,
        length,
        True,
    )
    assert answer.count in (None, count)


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


def test_search_on_a_board_of_many_words_and_many_batches(monkeypatch):
    """Over 64 cells, and keys of two words, in batches small enough to need merging."""
    monkeypatch.setattr(search, "_LEAST_MERGED", 8)
    rows = ["abcdefghijklmnopqrstuvw.", "ABCDEFGHIJKLMNOPQRSTUVWX", "#" * 23 + "."]
    goal = ["." * 20 + "w...", "." * 24, "." * 24]
    puzzle = csolve.parse_klotski("\n".join([*rows, "goal:", *goal]))
    assert Space.around_start(puzzle, "step").key_type.itemsize > 8
    for metric in METRICS:
        finding = solve(Question(puzzle, metric, count=True), "search")
        assert (len(finding.plans[0]) - 1, finding.count) == shortest_plans(puzzle, metric)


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


@settings(max_examples=15)
@given(sliding_puzzles(), metrics, st.integers(0, 4))
def test_a_generated_board_has_exactly_that_optimum(puzzle, metric, length):
    answer = csolve.generate_klotski(length, puzzle, Settings(seed=1), metric=metric)
    assert (answer.status == "solved") == (length <= csolve.census(puzzle, metric=metric).longest)
    if answer.status == "solved":
        assert shortest_plans(answer.puzzle, metric)[0] == length


def test_a_wrong_answer_from_an_engine_is_never_shown(monkeypatch):
    honest = search.search
    monkeypatch.setattr(
        search, "search", lambda *a: replace(f := honest(*a), plans=[f.plans[0][:-1]])
    )
    monkeypatch.setattr("csolve.solvers.worker.process_context", lambda: get_context("fork"))
    with pytest.raises(csolve.SolverError, match="self-check failed"):
        csolve.solve_klotski(csolve.parse_klotski(SMALL_BOARD), Settings(engine="search"))
