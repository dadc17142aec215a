"""What the answer to a tile puzzle counts and claims."""

import pytest
from helpers import ENGINES, ask, run, write

import csolve
from csolve import Settings, TilePuzzle

WANG = "1 1 1 1\n1 2 1 1\n1 1 1 2\n"  # Each row is a string of 1s and 2s with no 22.


def test_a_verdict_says_that_tiles_were_held():
    done = run("tiles", "mismatch-3x3", "--best", "--pin", "1,1,1", "--pin", "2,2,2")
    assert "optimal with 2 tiles held in place" in " ".join(done.stdout.split())
    assert "No solution with 1 tile held" in run("tiles", "framed-6x6", "--pin", "3,3,17").stdout


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["sat", "cpsat", "search"])
@pytest.mark.parametrize(
    ("rules", "count"),
    [((), 8**2), (("--wrap",), 4**2), (("--rim", 1), 3**2), (("--rim", "any"), 3**2)],
)
def test_wang_tiles_are_counted_and_the_answer_checks(engine, rules, count):
    words = write("wang", WANG), "--sides", "nesw", "--reuse", "--size", "2x3", *rules
    answer = ask("tiles", *words, "--count", "--engine", engine, "-o", "answer.json")
    assert answer["count"] == count
    assert answer["placements" if engine == "search" else "conflicts"] >= 0
    assert ask("check", "wang", "answer.json")["status"] == "right"


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("spare", [[], [(3, 4, 5, 6)]])
def test_an_unusable_tile_changes_no_count(spare, engine):
    puzzle = TilePuzzle(1, 1, [(1, 2, 1, 2), (2, 1, 2, 1), *spare], wrap=True)
    counted = csolve.solve_tiles(puzzle, Settings(engine=engine), count=True)
    assert (counted.count, counted.distinct) == (2, 1)
    unique = csolve.solve_tiles(puzzle, Settings(engine=engine), unique=True)
    assert "unique, turns of the whole board aside" in unique.verdict()


def test_a_board_with_no_turned_twin_is_just_unique():
    verdict = csolve.solve_tiles(csolve.load_tiles("tetravex-4x4"), unique=True).verdict()
    assert verdict == "Solved, and the solution is unique."
