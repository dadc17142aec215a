"""Number puzzles: parity, IDA*, and solving line by line."""

from random import Random
from unittest import mock

import pytest
from brute_force.klotski import shortest_plans
from generators.klotski import number_puzzles
from helpers import ENGINES, ask, refusal, sliding, write
from hypothesis import given, settings
from hypothesis import strategies as st

import csolve
from csolve import Settings
from csolve.puzzles.klotski.parity import parity_decides, parity_obstacle
from csolve.puzzles.klotski.plans import plan_faults, plan_through
from csolve.solvers.klotski.number_puzzles.line_by_line import line_by_line
from csolve.solvers.klotski.packed.space import Space
from csolve.solvers.klotski.packed.turns import finish

SEARCH = Settings(engine="search")
KORF_1 = "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3"


@given(number_puzzles())
def test_parity_and_ida_star_agree_with_brute_force(puzzle):
    optimum, _ = shortest_plans(puzzle, "step")
    if parity_obstacle(puzzle):
        assert optimum is None
    elif parity_decides(puzzle):
        assert optimum is not None
    assert csolve.solve_klotski(puzzle, SEARCH).length == optimum
    if optimum:
        missed = csolve.solve_klotski(puzzle, SEARCH, max_moves=optimum - 1)
        assert (missed.status, missed.lower_bound) == ("none_within_bound", optimum)


@pytest.mark.parametrize("engine", ["auto", "search"])
def test_parity_answers_at_once_and_names_the_other_goal(engine):
    answer = ask("klotski", write("korf", KORF_1), "--engine", engine, code=1)
    assert (answer["status"], answer["engine"]) == ("unsolvable", "counting")
    assert "Each move swaps the gap" in answer["reason"]
    assert "--goal gap-first" in answer["notes"][-1]


@pytest.mark.slow
def test_the_first_of_korfs_boards():
    words = "klotski", write("korf", KORF_1), "--goal", "gap-first"
    answer = ask(*words, "-o", "a.json")
    assert (answer["length"], answer["optimal"], answer["engine"]) == (57, True, "search")
    assert ask("check", "korf", "a.json")["overrides"][0]["answer"] == "gap-first"
    assert "--goal is for a number puzzle" in refusal("klotski", "pennant", "--goal", "gap-last")


def random_grid(rng, rows, columns):
    numbers = [str(number) for number in rng.sample(range(rows * columns), rows * columns)]
    lines = [" ".join(numbers[row * columns : (row + 1) * columns]) for row in range(rows)]
    return "\n".join(lines)


def shuffled(rows, columns, seed):
    """A solvable number puzzle, with any goal."""
    rng = Random(seed)
    while True:
        start = random_grid(rng, rows, columns)
        goal = random_grid(rng, rows, columns)
        puzzle = csolve.parse_klotski(f"{start}\n\n{goal}")
        if not parity_obstacle(puzzle):
            return puzzle


@settings(max_examples=25)
@given(st.integers(2, 6), st.integers(3, 6), st.integers(0, 999), st.sampled_from([0, 36]))
def test_any_rectangle_is_solved_line_by_line(rows, columns, seed, small):
    puzzle = shuffled(rows, columns, seed)
    space = Space.around_start(puzzle, "step")
    walks = []
    with mock.patch(f"{line_by_line.__module__}._SMALL_BOARD", small):
        finish(line_by_line(space, 2**30, walks.append))
    plan = plan_through(puzzle, space.positions(walks[0]), "step")
    assert not plan_faults(puzzle, plan, "step")


@pytest.mark.slow
def test_a_five_by_five_gets_a_plan_and_a_bound():
    answer = csolve.solve_klotski(shuffled(5, 5, 1), any_plan=True)
    assert (answer.status, answer.optimal) == ("solved", False)
    assert 50 < answer.lower_bound < answer.length


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    "text",
    [
        "alike: a b|gate: a|ab|.c|goal:|ba|c.",
        "alike: a b|alike: c d|gate: a c|abc|d.e|goal:|bad|ce.",
    ],
)
def test_alike_pieces_are_no_number_puzzle(text, engine):
    answer = csolve.solve_klotski(sliding(text), Settings(engine=engine))
    assert (answer.length, answer.optimal) == (1, True)
