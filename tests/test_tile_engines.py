"""Tiles: each encoding against brute force, and the engines against each other."""

from dataclasses import replace
from itertools import islice

import pytest
from brute_force import tiles as brute
from generators.tiles import tile_puzzles
from helpers import planted
from hypothesis import given, settings
from hypothesis import strategies as st

import csolve
from csolve import Settings, TilePuzzle
from csolve.encodings.formula import Tally
from csolve.encodings.tiles import cells, choose, linear, neighbours
from csolve.puzzles.tiles.counting import obstacles
from csolve.puzzles.tiles.domains import Domains
from csolve.solvers.backends.choice import open_solver
from csolve.solvers.runtime.cubes import split_into
from csolve.solvers.tiles.layout import orders
from csolve.solvers.tiles.question import SolveTiles
from csolve.solvers.tiles.search import Search
from csolve.solvers.tiles.solving import TileProblem

MOST_BOARDS = 70


def has_few_boards(puzzle):
    return len(list(islice(brute.boards(puzzle), MOST_BOARDS + 1))) <= MOST_BOARDS


few_boards = tile_puzzles().filter(has_few_boards)


def boards_in(solver, puzzle):
    found = []
    while solver.solve():
        found.append(tuple(choose.faces_from(puzzle, solver.facts())))
        solver.add([-n for n in solver.meanings if solver.holds(n)])
    return found


@pytest.mark.parametrize(
    ("encoding", "engine", "puzzles"),
    [
        (cells, "sat", few_boards),
        (neighbours, "sat", few_boards.filter(neighbours.fits)),
        (linear, "cpsat", few_boards),
    ],
    ids=["cells", "neighbours", "linear"],
)
@given(st.data())
def test_the_models_are_exactly_the_solutions(encoding, engine, puzzles, data):
    puzzle = data.draw(puzzles)
    solver = open_solver(Settings(engine=engine, jobs=1))
    encoding.encode(Domains(puzzle, anchor=False), solver)
    assert sorted(boards_in(solver, puzzle)) == sorted(brute.boards(puzzle))


@given(few_boards.filter(neighbours.fits))
def test_the_anchored_neighbours_keep_one_board_for_each_set_of_turns(puzzle):
    domains = Domains(puzzle).prune()
    solver = open_solver(Settings())
    neighbours.encode(domains, solver)
    assert len(boards_in(solver, puzzle)) * domains.multiplier == len(set(brute.boards(puzzle)))


@given(few_boards)
def test_every_cell_order_counts_alike(puzzle):
    domains = Domains(puzzle).prune()
    expected = len(set(brute.boards(puzzle)))
    for order in orders(puzzle.rows, puzzle.columns):
        searches = (Search(one.prune(), order, memory=1) for one in domains.by_rim())
        found = sum(len(batch) for search in searches for batch in search.batches())
        assert found * domains.multiplier == expected


@pytest.mark.parametrize("engine", ["sat", "cpsat", "search"])
@given(few_boards, st.sampled_from([1, 1, 5]))
def test_every_engine_counts_alike_whole_or_in_cubes(engine, puzzle, cubes):
    problem = TileProblem(SolveTiles(puzzle, count=True), Settings(engine=engine, jobs=1))
    results = [problem.conquer(cube, None) for cube in split_into(problem, (), cubes)]
    boards = set(brute.boards(puzzle))
    assert sum(result.found for result in results) == len(boards)
    assert sum(result.distinct for result in results) == brute.count_up_to_turns(puzzle, boards)


@settings(max_examples=300)
@given(tile_puzzles())
def test_counting_arguments_never_refute_a_solvable_puzzle(puzzle):
    assert not (obstacles(puzzle) and any(brute.boards(puzzle)))


def test_counting_speaks_the_users_terms_and_only_under_auto():
    puzzle = csolve.load_tiles("framed-6x6")
    inner = next(n for n, tile in enumerate(puzzle.tiles) if 0 not in tile)
    tiles = list(puzzle.tiles)
    tiles[inner] = tiles[inner]._replace(top=7)
    broken = replace(puzzle, tiles=tiles)
    answer = csolve.solve_tiles(broken)
    assert (answer.status, answer.engine) == ("unsolvable", "counting")
    assert "Colour 7 is on an odd number of sides (1)" in answer.reason
    assert csolve.solve_tiles(broken, Settings(engine="sat")).engine == "sat"
    cornerless = TilePuzzle(2, 2, [(0, 1, 1, 0)] * 3 + [(0, 1, 1, 1)], True, True)
    assert (
        "4 corner tiles (two 0s side by side), and there are 3"
        in csolve.solve_tiles(cornerless).reason
    )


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


def test_the_formula_does_not_grow_with_the_square_where_colours_are_many():
    sizes = []
    for side, colours in ((12, 40), (24, 160)):
        choose.encode(Domains(planted(side, colours)), tally := Tally())
        sizes.append(tally.clauses)
    assert sizes[1] < 8 * sizes[0]  # Four times the tiles; by position it would be 16 times.


@pytest.mark.parametrize("engine", ["sat", "search"])
def test_a_large_board_with_hundreds_of_colours(engine):
    assert csolve.solve_tiles(planted(18, 400), Settings(engine=engine)).status == "solved"


def test_search_joins_after_the_head_start():
    answer = csolve.solve_tiles(planted(4, 2), count=True)  # Too many boards to block one by one.
    assert answer.engine == "search"
    assert (
        answer.count
        == csolve.solve_tiles(planted(4, 2), Settings(engine="search"), count=True).count
    )


@pytest.mark.parametrize(
    "options", [{}, {"rotate": True}, {"rotate": True, "frame": True}, {"frame": True}]
)
def test_generated_puzzles_are_repeatable_and_as_asked(options):
    def make(seed, **more):
        return csolve.generate_tiles((2, 3), 7, Settings(seed=seed), **options, **more).puzzle

    unique = make(3, unique=True)
    assert make(1) == make(1) != make(2)
    assert any(brute.boards(make(1)))
    assert brute.count_up_to_turns(unique, brute.boards(unique)) == 1
    csolve.save(unique, "unique.txt")
    assert csolve.load_tiles("unique.txt") == unique


def test_no_unique_puzzle_is_unknown_not_a_puzzle():
    answer = csolve.generate_tiles(
        (1, 2), 50, Settings(seed=1), rotate=True, frame=True, unique=True
    )
    assert answer.status == "solved"
    assert (
        csolve.generate_tiles(
            (4, 4), 2, Settings(seed=1, timeout=0.5), rotate=True, unique=True
        ).status
        == "unknown"
    )
