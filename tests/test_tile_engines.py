"""Tiles: each encoding against brute force, and the engines against each other."""

from collections import defaultdict
from dataclasses import replace

import pytest
from helpers import planted
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from oracles import boards_up_to_turns, tile_boards, tile_puzzles

import csolve
from csolve import Settings, TilePuzzle
from csolve.encodings.formula import Tally
from csolve.encodings.tiles import cells, choose, linear, neighbours
from csolve.puzzles.tiles.counting import most_matches, obstacles
from csolve.puzzles.tiles.domains import Domains
from csolve.puzzles.tiles.rules import Tile, clashes, faces_of
from csolve.solvers.backends import open_solver
from csolve.solvers.cubes import split_into
from csolve.solvers.reporter import Reporter
from csolve.solvers.tiles import best, widening
from csolve.solvers.tiles.layout import orders
from csolve.solvers.tiles.question import SolveTiles
from csolve.solvers.tiles.search import Search
from csolve.solvers.tiles.solving import TileProblem

few_boards = tile_puzzles().filter(lambda puzzle: len(tile_boards(puzzle)) <= 70)


@pytest.mark.parametrize(
    "encoding", [cells, neighbours, linear], ids=["cells", "neighbours", "linear"]
)
@given(few_boards)
def test_the_models_are_exactly_the_solutions(encoding, puzzle):
    if encoding is neighbours and not neighbours.fits(puzzle):
        encoding = cells
    solver = open_solver(Settings(engine="cpsat" if encoding is linear else "sat", jobs=1))
    encoding.encode(Domains(puzzle, anchor=False), solver)
    found = []
    while solver.solve():
        found.append(tuple(choose.faces_from(puzzle, solver.facts())))
        solver.add([-n for n in solver.meanings if solver.holds(n)])
    assert sorted(found) == sorted(tile_boards(puzzle))


@pytest.mark.parametrize("engine", ["sat", "cpsat", "search"])
@given(few_boards, st.sampled_from([1, 1, 5]))
def test_every_engine_counts_alike_whole_or_in_cubes(engine, puzzle, cubes):
    problem = TileProblem(SolveTiles(puzzle, count=True), Settings(engine=engine, jobs=1))
    results = [problem.conquer(cube, None) for cube in split_into(problem, (), cubes)]
    boards = tile_boards(puzzle)
    assert sum(result.found for result in results) == len(boards)
    assert sum(result.distinct for result in results) == boards_up_to_turns(puzzle, boards)


@settings(max_examples=40)
@given(tile_puzzles(sizes=[(3, 3), (2, 4)]).filter(lambda p: p.frame or not p.rotate))
def test_every_cell_order_and_the_anchored_neighbours_count_alike(puzzle):
    domains, expected = Domains(puzzle).prune(), len(tile_boards(puzzle))
    for order in orders(puzzle.rows, puzzle.columns):
        searches = (Search(one.prune(), order, memory=1) for one in domains.by_rim())
        found = sum(len(batch) for search in searches for batch in search.batches())
        assert found * domains.multiplier == expected
    if not neighbours.fits(puzzle):
        return
    neighbours.encode(domains, solver := open_solver(Settings()))
    models = 0
    while solver.solve() and (models := models + 1) <= 200:
        solver.add([-n for n in solver.meanings if solver.holds(n)])
    assert models == min(201, expected // domains.multiplier)


@settings(max_examples=40)
@given(few_boards, st.sampled_from(["auto", "sat", "search"]))
def test_listing_and_uniqueness(puzzle, engine):
    boards = tile_boards(puzzle)
    listed = csolve.solve_tiles(puzzle, Settings(engine=engine), solutions=100)
    assert sorted(tuple(faces_of(board)) for board in listed.solutions or ()) == sorted(boards)
    for board in listed.solutions or ():
        assert puzzle.reuse or len({p.piece for row in board for p in row}) == len(puzzle.cells)
        assert all(
            puzzle.tiles[p.piece - 1].turned(p.turns) == p.tile for row in board for p in row
        )
        assert all(board[pin.row - 1][pin.column - 1].piece == pin.piece for pin in puzzle.pins)
    sifted = csolve.solve_tiles(puzzle, Settings(engine=engine), solutions=3, distinct=True)
    assert len(sifted.solutions or ()) == min(3, boards_up_to_turns(puzzle, boards))
    status = ["unsolvable", "solved", "not_unique"][min(2, boards_up_to_turns(puzzle, boards))]
    assert csolve.solve_tiles(puzzle, Settings(engine=engine), unique=True).status == status


@st.composite
def unmatched_puzzles(draw):
    """A small puzzle, in which some tiles have their sides in another order."""
    puzzle = draw(tile_puzzles(sizes=[(1, 1), (1, 3), (2, 2), (2, 2), (2, 3)]))
    assume(len(puzzle.cells) < 6 or puzzle.frame or not puzzle.rotate)
    assume(not (puzzle.reuse and puzzle.rotate and len(puzzle.cells) > 3))
    return replace(puzzle, tiles=[draw(st.just(t) | st.permutations(t)) for t in puzzle.tiles])


@settings(max_examples=300)
@given(unmatched_puzzles() | few_boards)
def test_counting_arguments_never_refute_a_solvable_puzzle(puzzle):
    assert not (obstacles(puzzle) and tile_boards(puzzle))


@pytest.mark.parametrize("engine", [best.by_sat, best.by_cpsat, widening.with_regions])
@settings(max_examples=80)
@given(unmatched_puzzles(), st.integers(0, 9))
def test_the_best_board_is_the_best(engine, puzzle, empty):
    heard = defaultdict(list, bound=[0])
    boards = tile_boards(puzzle, most_clashes=99)
    first = (*[None] * empty, *max(boards, key=boards.get, default=())[empty:])
    first = (
        [face and Tile(*face) for face in first] if boards and empty < len(puzzle.cells) else None
    )
    report = Reporter(lambda kind, news: heard[kind].append(news))
    engine(SolveTiles(puzzle, first=first), Settings(jobs=1), report)
    heard["solution"] += (faces for _, faces in heard["relayed"])
    assert {*heard["solution"]} <= boards.keys()
    assert bool(heard["solution"]) == bool(boards)
    if boards:
        fewest = min(len(clashes(puzzle, faces)) for faces in heard["solution"])
        assert fewest == min(boards.values()) == max(heard["bound"])
        assert most_matches(puzzle) >= len(puzzle.edges) - fewest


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
    assert tile_boards(make(1))
    assert boards_up_to_turns(unique, tile_boards(unique)) == 1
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
