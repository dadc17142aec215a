"""The engines that find and count boards."""

import pytest
from brute_force import tiles as brute
from generators.tiles import few_boards, few_boards_of_known_tiles
from helpers import planted
from hypothesis import assume, given
from hypothesis import strategies as st

import csolve
from csolve import Settings, TilePuzzle
from csolve.puzzles.tiles.domains import Domains
from csolve.solvers.runtime.cubes import split_into
from csolve.solvers.tiles.depth_first import Search
from csolve.solvers.tiles.layout import orders
from csolve.solvers.tiles.problem import problem_of
from csolve.solvers.tiles.question import SolveTiles


@given(few_boards_of_known_tiles)
def test_every_cell_order_counts_alike(puzzle):
    domains = Domains(puzzle).prune()
    expected = len(set(brute.boards(puzzle)))
    for order in orders(puzzle.graph):
        searches = (Search(one.prune(), order, memory=1) for one in domains.by_rim())
        found = sum(len(batch) for search in searches for batch in search.batches())
        assert found * domains.multiplier == expected


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["sat", "cpsat", "search"])
@given(few_boards, st.sampled_from([1, 1, 5]))
def test_every_engine_counts_alike_whole_or_in_cubes(engine, puzzle, cubes):
    assume(engine != "search" or not puzzle.unknown_sides)  # The runner refuses that.
    problem = problem_of(SolveTiles(puzzle, count=True), Settings(engine=engine, jobs=1))
    results = [problem.conquer(cube, None) for cube in split_into(problem, (), cubes)]
    boards = set(brute.boards(puzzle))
    assert sum(result.found for result in results) == len(boards)
    assert sum(result.distinct for result in results) == brute.count_up_to_turns(puzzle, boards)


@pytest.mark.parametrize("engine", ["sat", "cpsat", "search"])
def test_identical_tiles_do_not_multiply_the_work(engine):
    """99 twins and one misfit: trying the twins' orders would never end."""
    tiles = [(1, 1, 1, 1)] * 99
    assert (
        csolve.solve_tiles(
            TilePuzzle(10, 10, [*tiles, (2, 2, 2, 2)]), Settings(engine=engine)
        ).status
        == "unsolvable"
    )
    assert (
        csolve.solve_tiles(TilePuzzle(9, 11, tiles), Settings(engine=engine), count=True).count == 1
    )


@pytest.mark.parametrize("engine", ["sat", "search"])
def test_a_large_board_with_hundreds_of_colours(engine):
    assert csolve.solve_tiles(planted(18, 400), Settings(engine=engine)).status == "solved"


@pytest.mark.slow
def test_search_joins_after_the_head_start():
    answer = csolve.solve_tiles(planted(4, 2), count=True)  # Too many boards to block one by one.
    assert answer.engine == "search"
    assert (
        answer.count
        == csolve.solve_tiles(planted(4, 2), Settings(engine="search"), count=True).count
    )
