"""A shortcut stands aside for every rule that it does not know."""

from dataclasses import replace

import pytest
from helpers import CLASSIC, sliding

import csolve
from csolve import TilePuzzle
from csolve.encodings.klotski.board import Board
from csolve.encodings.life.breaking import breaks_symmetries
from csolve.encodings.tiles import neighbours
from csolve.puzzles.klotski.parity import parity_decides, parity_obstacle
from csolve.puzzles.klotski.plans import lower_bound
from csolve.puzzles.puzzle import Puzzle, uses_only
from csolve.puzzles.tiles import counting
from csolve.puzzles.tiles.domains import Domains
from csolve.solvers.tiles.beam import Beam

CLASHING = TilePuzzle(1, 2, [(1, 2, 3, 4), (5, 6, 7, 8)])


def test_a_rule_is_a_field_that_counts_and_is_set():
    plain = csolve.load_tiles("tetravex-4x4")
    assert uses_only(replace(plain, title="Another"))
    assert not uses_only(replace(plain, wrap=True), "rotate")
    assert uses_only(replace(plain, wrap=True), "rotate", "wrap")


def sweep_is_a_proof(puzzle):
    from numpy.random import default_rng

    return (
        Beam(Domains(puzzle), range(len(puzzle.cells))).sweep(99, 9, default_rng(0)).is_exhaustive
    )


SHORTCUTS = {
    "parity": lambda: parity_obstacle(sliding("1 2 3|5 4 0")),
    "pattern databases": lambda: parity_decides(sliding("1 2 3|4 5 0")),
    "distances": lambda: lower_bound(sliding(CLASSIC), "step"),
    "mirrors": lambda: Board(sliding(CLASSIC)).mirrors(),
    "colour counts": lambda: counting.obstacles(CLASHING),
    "frame counts": lambda: counting.frame_obstacles(replace(CLASHING, frame=True)),
    "most matches": lambda: counting.most_matches(CLASHING) < len(CLASHING.edges),
    "whole-board turns": lambda: Domains(csolve.load_tiles("farmyard")).board_turns,
    "a tile kept from turning": lambda: Domains(csolve.load_tiles("farmyard")).multiplier > 1,
    "neighbours": lambda: neighbours.fits(csolve.load_tiles("farmyard")),
    "the beam's proof": lambda: sweep_is_a_proof(CLASHING),
    "broken flips": lambda: breaks_symmetries(csolve.LifeSearch(size=(4, 4))),
}


def give_every_puzzle_a_new_rule(monkeypatch):
    known = Puzzle._rules_in_use
    monkeypatch.setattr(Puzzle, "_rules_in_use", lambda puzzle: known(puzzle) | {"new"})


@pytest.mark.parametrize("name", SHORTCUTS)
def test_a_shortcut_stands_aside_for_a_rule_that_it_does_not_know(name, monkeypatch):
    assert SHORTCUTS[name]()
    give_every_puzzle_a_new_rule(monkeypatch)
    assert not SHORTCUTS[name]()


@pytest.mark.parametrize(
    ("solve", "puzzle"), [(csolve.solve_tiles, CLASHING), (csolve.solve_klotski, sliding(CLASSIC))]
)
def test_the_search_refuses_a_rule_that_it_does_not_know(solve, puzzle, monkeypatch):
    give_every_puzzle_a_new_rule(monkeypatch)
    with pytest.raises(csolve.OptionError, match="`new` is for engine sat or cpsat, not search"):
        solve(puzzle, csolve.Settings(engine="search"))
