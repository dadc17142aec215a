"""The counting arguments that refute a tile puzzle with no engine."""

from dataclasses import replace

import pytest
from brute_force import tiles as brute
from generators.tiles import tile_puzzles
from hypothesis import given, settings

import csolve
from csolve import Settings, TilePuzzle
from csolve.puzzles.tiles.counting import obstacles


@pytest.mark.slow
@settings(max_examples=300)
@given(tile_puzzles())
def test_counting_arguments_never_refute_a_solvable_puzzle(puzzle):
    assert not (obstacles(puzzle) and any(brute.boards(puzzle)))


def test_counting_names_an_odd_colour_but_only_under_auto():
    puzzle = csolve.load_tiles("framed-6x6")
    inner = next(n for n, tile in enumerate(puzzle.tiles) if 0 not in tile)
    tiles = list(puzzle.tiles)
    tiles[inner] = tiles[inner].with_side(0, 7)
    broken = replace(puzzle, tiles=tiles)
    answer = csolve.solve_tiles(broken)
    assert (answer.status, answer.engine) == ("unsolvable", "counting")
    assert "Colour 7 is on an odd number of sides (1)" in answer.reason
    assert csolve.solve_tiles(broken, Settings(engine="sat")).engine == "sat"


def test_counting_names_a_missing_corner():
    tiles = [(0, 1, 1, 0)] * 3 + [(0, 1, 1, 1)]
    answer = csolve.solve_tiles(TilePuzzle(2, 2, tiles, rotate=True, frame=True))
    assert "4 corner tiles (two 0s side by side), and there are 3" in answer.reason
