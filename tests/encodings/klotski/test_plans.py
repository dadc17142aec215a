"""Both formulas for a whole plan against brute force, and the choice between them."""

from unittest import mock

import pytest
from brute_force.klotski import shortest_plans, state_of, successors
from generators.klotski import any_puzzles, sliding_puzzles
from hypothesis import given
from hypothesis import strategies as st

import csolve
from csolve import Settings
from csolve.encodings.klotski import bounded
from csolve.encodings.klotski.board import Board
from csolve.encodings.klotski.bounded import BoundedPlan
from csolve.encodings.klotski.routes import routes_of, search_size
from csolve.encodings.klotski.timeline import positions_from
from csolve.puzzles.klotski.plans import plan_faults, plan_through
from csolve.puzzles.klotski.rules import METRICS
from csolve.solvers.backends.choice import open_solver
from csolve.solvers.backends.python_sat import TUNABLE

metrics = st.sampled_from(METRICS)
CLASSIC = Board(csolve.load_klotski("ane-rouge"))


@given(sliding_puzzles(), metrics)
def test_the_open_routes_are_exactly_the_legal_moves(puzzle, metric):
    board = Board(puzzle)
    covered = {cell for p in board.start for cell in board.placements[p].cells}
    reached = {
        state_of(puzzle, puzzle.cells_at(board.position(board.start ^ {lift, landing})))
        for lift, landing, needs in routes_of(board, metric)
        if lift in board.start and covered.isdisjoint(needs)
    }
    assert reached == successors(puzzle, state_of(puzzle, puzzle.pieces), metric)


@pytest.mark.slow
@pytest.mark.parametrize("is_depth_first", [False, True])
@given(puzzle=any_puzzles(), metric=metrics)
def test_the_formula_means_at_most_k(is_depth_first, puzzle, metric):
    optimum, _ = shortest_plans(puzzle, metric)
    bounds = [0, 4] if optimum is None else range(max(0, optimum - 1), optimum + 3)
    for bound in bounds:
        solver = open_solver(Settings())
        with mock.patch.object(BoundedPlan, "is_depth_first", is_depth_first):
            BoundedPlan(Board(puzzle), metric, bound).encode(solver)
        assert solver.solve() == (optimum is not None and bound >= optimum)
        if solver.model:
            plan = plan_through(puzzle, positions_from(puzzle, solver.facts()), metric)
            assert len(plan) <= bound
            assert not plan_faults(puzzle, plan, metric)


@pytest.mark.slow
@pytest.mark.parametrize("name", TUNABLE)
def test_the_search_learns_about_one_clause_for_each_position_and_time(name):
    """The classic board has 13,695 such pairs within 40 steps."""
    solver = open_solver(Settings(solver=name))
    BoundedPlan(CLASSIC, "step", 40).encode(solver)
    assert solver.solve_in_tries(4) is False
    assert solver.conflicts() < 15_000


@pytest.mark.parametrize(
    ("name", "metric", "bound", "is_depth_first", "is_too_deep"),
    [
        ("ane-rouge", "step", bounded.SHALLOW, False, False),
        ("ane-rouge", "step", 120, True, False),
        ("ane-rouge", "move", 81, True, False),
        ("rush-hour-51", "slide", 51, True, False),
        ("roomy-8x8", "move", 40, False, True),
        ("fifteen", "step", 50, False, True),
    ],
)
def test_the_board_and_the_bound_choose_the_formula(
    name, metric, bound, is_depth_first, is_too_deep
):
    plan = BoundedPlan(Board(csolve.load_klotski(name)), metric, bound)
    assert plan.is_depth_first == is_depth_first
    assert any("too deep" in note for note in plan.notes) == is_too_deep


def test_the_estimate_is_near_the_count():
    """Breadth-first search counts 783,098 pairs within 80 moves."""
    assert 0.5 < search_size(CLASSIC, routes_of(CLASSIC, "move"), 80) / 783_098 < 4
