"""Each encoding of tiles, against brute force."""

from collections import Counter

import pytest
from brute_force import tiles as brute
from generators.tiles import few_boards, few_boards_of_known_tiles
from helpers import planted
from hypothesis import given
from hypothesis import strategies as st

from csolve import Settings
from csolve.encodings.formula import ClauseCounter
from csolve.encodings.tiles import cells, choose, linear, neighbours
from csolve.puzzles.tiles.domains import Domains
from csolve.solvers.backends.choice import open_solver


def boards_in(solver, puzzle):
    found = []
    while solver.solve():
        found.append(tuple(choose.faces_from(puzzle, solver.facts())))
        solver.add([-n for n in solver.meanings if solver.holds(n)])
    return found


@pytest.mark.slow
@pytest.mark.parametrize(
    ("encoding", "engine", "puzzles"),
    [
        (cells, "sat", few_boards),
        (neighbours, "sat", few_boards.filter(neighbours.fits)),
        (linear, "cpsat", few_boards_of_known_tiles),
    ],
    ids=["cells", "neighbours", "linear"],
)
@given(st.data())
def test_the_models_are_exactly_the_solutions(encoding, engine, puzzles, data):
    puzzle = data.draw(puzzles)
    solver = open_solver(Settings(engine=engine, jobs=1))
    encoding.encode(Domains(puzzle, anchor=False), solver)
    assert Counter(boards_in(solver, puzzle)) == Counter(brute.boards(puzzle))


@pytest.mark.slow
@given(few_boards.filter(neighbours.fits))
def test_the_anchored_neighbours_keep_one_board_for_each_set_of_turns(puzzle):
    domains = Domains(puzzle).prune()
    solver = open_solver(Settings())
    neighbours.encode(domains, solver)
    assert len(boards_in(solver, puzzle)) * domains.multiplier == len(set(brute.boards(puzzle)))


def test_the_formula_does_not_grow_with_the_square_where_colours_are_many():
    sizes = []
    for side, colours in ((12, 40), (24, 160)):
        choose.encode(Domains(planted(side, colours)), tally := ClauseCounter())
        sizes.append(tally.clauses)
    assert sizes[1] < 8 * sizes[0]  # Four times the tiles; by position it would be 16 times.
