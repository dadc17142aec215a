"""One step, against brute force."""

from brute_force.klotski import state_of, successors
from generators.klotski import sliding_puzzles
from hypothesis import given
from hypothesis import strategies as st

from csolve import Settings
from csolve.encodings.klotski.board import Board
from csolve.puzzles.klotski.rules import METRICS
from csolve.solvers.klotski.sat.frontier import Stepper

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
