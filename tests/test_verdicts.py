"""Boards on which a release gave a wrong verdict, and the premises of the shortcuts."""

from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from helpers import CLASSIC

import csolve
from csolve import OptionError, Settings, TilePuzzle
from csolve.encodings.klotski.board import Board
from csolve.encodings.life.breaking import breaks_symmetries
from csolve.encodings.tiles import neighbours
from csolve.puzzles.klotski.parity import parity_decides, parity_obstacle
from csolve.puzzles.klotski.plans import lower_bound
from csolve.puzzles.puzzle import Puzzle, uses_only
from csolve.puzzles.tiles import counting
from csolve.puzzles.tiles.domains import Domains
from csolve.solvers.tiles.beam import Beam

ENGINES = ["auto", "sat", "cpsat", "search"]
TRAY = (
    "gate: X|######..|#XXab#..|#XXab#..|#cd..-..|#ce..-..|######..|goal:|"
    "........|........|........|......XX|......XX|........"
)


def board(text):
    return csolve.parse_klotski(text.replace("|", "\n"))


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    "text",
    [
        "alike: a b|gate: a|ab|.c|goal:|ba|c.",
        "alike: a b|alike: c d|gate: a c|abc|d.e|goal:|bad|ce.",
    ],
)
def test_alike_pieces_are_no_number_puzzle(text, engine):
    answer = csolve.solve_klotski(board(text), Settings(engine=engine))
    assert (answer.length, answer.optimal) == (1, True)


@pytest.mark.parametrize("engine", ENGINES)
def test_the_best_board_of_one_wang_tile(engine):
    puzzle = TilePuzzle(2, 3, [(-1, 1, 2, -1)], rotate=True, mates="sign", reuse=True)
    answer = csolve.solve_tiles(puzzle, Settings(engine=engine), best=True)
    assert (answer.matched, answer.optimal) == (6, True)


def test_a_beam_fills_a_large_wang_board():
    from numpy.random import default_rng

    rng = Random(5)
    tiles = [rng.choices([1, 2, 3, 4], k=4) for _ in range(300)]
    beam = Beam(Domains(TilePuzzle(50, 50, tiles, reuse=True)), range(2500))
    assert len(beam.sweep(2, 5000, default_rng(0)).board) == 2500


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


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_generated_board_keeps_its_pieces_in_the_tray(seed):
    made = csolve.generate_klotski(12, board(TRAY), Settings(seed=seed)).puzzle
    assert {name for name, cells in made.pieces.items() if max(c for _, c in cells) > 4} <= {"X"}


@pytest.mark.parametrize(
    ("text", "boards"),
    [
        ("gate: X|Xa-..|goal:|....X", 2 * 4),  # a has two cells, and X any of the others.
        ("gate: X|vertical: X|X.-..|goal:|.X...", 2),
        ("gate: X|XX.-..|XX.#..|goal:|.XX...|.XX...", 2),  # The gate is too narrow.
        ("Xa#b.|goal:|.X...", 2 * 2),
    ],
)
def test_a_census_lays_a_piece_only_where_it_could_be(text, boards):
    assert csolve.census(board(text)).boards == boards


@pytest.mark.parametrize("engine", ["sat", "cpsat"])
def test_no_cells_cannot_make_up_a_population(engine):
    answer = csolve.find_parent(
        csolve.LifePattern([]), Settings(engine=engine), margin=0, population=3
    )
    assert answer.status == "none_within_bound"


def test_a_rule_is_a_field_that_counts_and_is_set():
    plain = csolve.load_tiles("tetravex-4x4")
    assert uses_only(replace(plain, title="Another"))
    assert not uses_only(replace(plain, wrap=True), "rotate")
    assert uses_only(replace(plain, wrap=True), "rotate", "wrap")


def sweep_is_a_proof(puzzle):
    from numpy.random import default_rng

    return Beam(Domains(puzzle), range(len(puzzle.cells))).sweep(99, 9, default_rng(0)).whole


CLASHING = TilePuzzle(1, 2, [(1, 2, 3, 4), (5, 6, 7, 8)])
SHORTCUTS = {
    "parity": lambda: parity_obstacle(board("1 2 3|5 4 0")),
    "pattern databases": lambda: parity_decides(board("1 2 3|4 5 0")),
    "distances": lambda: lower_bound(board(CLASSIC), "step"),
    "mirrors": lambda: Board(board(CLASSIC)).mirrors(),
    "colour counts": lambda: counting.obstacles(CLASHING),
    "frame counts": lambda: counting.frame_obstacles(replace(CLASHING, frame=True)),
    "most matches": lambda: counting.most_matches(CLASHING) < len(CLASHING.edges),
    "whole-board turns": lambda: Domains(csolve.load_tiles("farmyard")).board_turns,
    "a tile kept from turning": lambda: Domains(csolve.load_tiles("farmyard")).multiplier > 1,
    "neighbours": lambda: neighbours.fits(csolve.load_tiles("farmyard")),
    "the beam's proof": lambda: sweep_is_a_proof(CLASHING),
    "broken flips": lambda: breaks_symmetries(csolve.LifeSearch(size=(4, 4))),
}


@pytest.mark.parametrize("name", SHORTCUTS)
def test_a_shortcut_stands_aside_for_a_rule_that_it_does_not_know(name, monkeypatch):
    assert SHORTCUTS[name]()
    known = Puzzle._rules_in_use
    monkeypatch.setattr(Puzzle, "_rules_in_use", lambda puzzle: known(puzzle) | {"new"})
    assert not SHORTCUTS[name]()


@pytest.mark.parametrize(
    "call",
    [
        csolve.solve_tiles,
        csolve.solve_klotski,
        csolve.census,
        csolve.run_life,
        csolve.find_parent,
        csolve.decide_eden,
        csolve.search_life,
        lambda name: csolve.generate_klotski(3, name),
        lambda name: csolve.export_tiles(name, "f"),
        lambda name: csolve.export_klotski(name, "f", max_moves=1),
        lambda name: csolve.export_life(name, "f"),
        lambda name: csolve.export_search(name, "f"),
        lambda name: csolve.save(name, "f"),
        lambda name: csolve.draw(name, "f.svg"),
    ],
)
@pytest.mark.parametrize("name", ["glider", Path("glider.rle"), [[0, 1]]])
def test_a_name_in_place_of_a_puzzle_is_told_how_to_load_it(call, name):
    with pytest.raises(OptionError, match=rf"not {type(name).__name__}: .*csolve\.load_"):
        call(name)
