"""The answers to a sliding-block puzzle."""

from dataclasses import replace

import pytest
from helpers import CLASSIC, FOURTEEN_STEPS, SMALL_BOARD, STUCK_BOARD

import csolve
from csolve import Settings


def test_outcomes_are_kept_apart():
    puzzle = csolve.parse_klotski(FOURTEEN_STEPS)
    assert csolve.solve_klotski(puzzle, max_moves=14).length == 14
    missed = csolve.solve_klotski(puzzle, max_moves=13)
    assert (missed.status, missed.lower_bound, missed.moves) == ("none_within_bound", 14, None)
    assert csolve.solve_klotski(csolve.parse_klotski(STUCK_BOARD)).status == "unsolvable"
    classic = csolve.parse_klotski(CLASSIC)
    cut = csolve.solve_klotski(classic, Settings(timeout=1), strategy="unroll")
    assert (cut.status, cut.optimal) == ("unknown", False)
    assert 4 <= cut.lower_bound < 116


@pytest.mark.parametrize("engine", ["auto", "sat", "cpsat", "search"])
def test_an_answer_that_needs_no_solver_names_none(engine):
    how = Settings(engine=engine)
    small = csolve.parse_klotski(SMALL_BOARD)
    won = csolve.solve_klotski(replace(small, goal={"A": small.pieces["A"]}), how, count=True)
    assert (won.engine, won.length, won.optimal, won.count) == ("counting", 0, True, 1)
    near = csolve.solve_klotski(small, how, max_moves=2)
    assert (near.engine, near.status, near.lower_bound) == ("counting", "none_within_bound", 4)
    walled = csolve.solve_klotski(csolve.parse_klotski("A.#.\ngoal:\n...A\n"), how)
    credited = engine if engine in ("sat", "cpsat") else "counting"
    assert (walled.status, walled.engine) == ("unsolvable", credited)
    late = csolve.solve_klotski(small, replace(how, timeout=1e-9))
    assert (late.status, late.engine) == ("unknown", "none")
