"""One step and the unrolled formula, against brute force."""

import pytest
from brute_force.klotski import shortest_plans, state_of, successors
from generators.klotski import sliding_puzzles
from hypothesis import given
from hypothesis import strategies as st

from csolve import Settings
from csolve.encodings.klotski import unrolled
from csolve.encodings.klotski.board import Board
from csolve.puzzles.klotski.plans import plan_faults, plan_through
from csolve.puzzles.klotski.rules import METRICS
from csolve.solvers.backends.choice import open_solver
from csolve.solvers.klotski.frontier import Stepper

metrics = st.sampled_from(METRICS)


@given(sliding_puzzles(), metrics)
def test_the_models_of_a_step_are_exactly_the_legal_moves(puzzle, metric):
    board = Board(puzzle)
    reached = []
    for lift, landing in Stepper(board, metric, Settings()).shifts(board.start, []):
        position = board.position(board.start ^ {lift, landing})
        reached.append(state_of(puzzle, puzzle.cells_at(position)))
    expected = successors(puzzle, state_of(puzzle, puzzle.pieces), metric)
    assert len(reached) == len(expected)
    assert set(reached) == expected


@pytest.mark.slow
@given(sliding_puzzles(), metrics)
def test_the_unrolled_formula_means_at_most_k(puzzle, metric):
    optimum, _ = shortest_plans(puzzle, metric)
    bounds = [0, 4] if optimum is None else range(max(0, optimum - 1), optimum + 3)
    for bound in bounds:
        solver = open_solver(Settings())
        unrolled.encode(puzzle, metric, bound, solver)
        assert solver.solve() == (optimum is not None and bound >= optimum)
        if solver.model:
            plan = plan_through(puzzle, unrolled.positions_from(puzzle, solver.facts()), metric)
            assert len(plan) <= bound
            assert not plan_faults(puzzle, plan, metric)
