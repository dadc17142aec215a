"""Generated tile puzzles."""

from collections import Counter
from pathlib import Path

import pytest
from brute_force import tiles as brute
from helpers import ask, run
from hypothesis import given
from hypothesis import strategies as st

import csolve
from csolve import Settings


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


def test_a_family_in_heules_format_has_no_twins_and_keeps_its_board():
    words = "--size", 6, "--colours", 3, "--rim-colours", 3, "--rotate", "--frame", "--no-twins"
    run("generate", "tiles", *words, "--planted", "board", "--output-format", "heule", "-o", "new")
    puzzle = csolve.load_tiles("new")
    assert (Path("new").read_text()[:2], len(set(map(puzzle.kind, puzzle.tiles)))) == ("0\n", 36)
    assert {c for tile in puzzle.tiles if 0 not in tile for c in tile} <= {1, 2, 3}
    assert {c for tile in puzzle.tiles if tile.count(0) == 2 for c in tile} <= {0, 4, 5, 6}
    assert ask("check", "new", "board")["matched"] == 60


@given(
    st.sampled_from(["equal", "sign", "case", "halves", "1=2"]),
    st.sampled_from(
        [{}, {"frame": True}, {"rim": "any"}, {"wrap": True}, {"spare": 2}, {"reuse": True}]
    ),
    st.integers(0, 99),
)
def test_a_planted_board_solves_its_puzzle(mates, rules, seed):
    made = csolve.generate_tiles(
        (2, 3), 3, Settings(seed=seed), rotate=seed % 2 == 1, mates=mates, **rules
    )
    csolve.save(made, "new")
    assert csolve.check("new", made.solution()).status == "right"


@pytest.mark.parametrize("board", [None, "triangle:4", "hexagon:3", "oooo/o..o/oooo"])
@pytest.mark.parametrize("rules", [{}, {"mates": "halves"}, {"twins": False}, {"random": True}])
def test_balanced_colours_are_used_evenly(board, rules):
    how = csolve.Settings(seed=2)
    answer = csolve.generate_tiles(None, 7, how, board=board, balanced=True, **rules)
    uses = Counter(colour for tile in answer.puzzle.tiles for colour in tile)
    assert len(uses) == (14 if "mates" in rules else 7)
    assert max(uses.values()) - min(uses.values()) <= 1
    assert "random" in rules or csolve.check(answer.puzzle, answer.solution()).status == "right"


@pytest.mark.parametrize("shape", ["triangle", "hexagon"])
@pytest.mark.parametrize("rules", [{}, {"frame": True, "rim_colours": 3}, {"rim": "any"}])
def test_a_unique_puzzle_of_any_shape_reads_back(shape, rules):
    how = csolve.Settings(seed=1)
    answer = csolve.generate_tiles(settings=how, shape=shape, unique=True, **rules)
    puzzle = csolve.parse_tiles(answer.text())
    assert puzzle == answer.puzzle
    assert csolve.solve_tiles(puzzle, count=True).distinct == 1
