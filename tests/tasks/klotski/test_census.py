"""The census of a piece set, and boards generated from it."""

from dataclasses import replace

import pytest
from helpers import STUCK_BOARD, sliding

import csolve
from csolve import Settings


def test_the_census_of_the_classic_set():
    answer = csolve.census(hardest=2)
    figures = answer.boards, answer.won, answer.unsolvable, answer.longest, answer.legal_moves
    assert figures == (363_480, 24_780, 96_365, 179, 1_122_092)
    assert answer.mobility == (0, 8_760, 94_238, 145_098, 89_796, 23_194, 2_350, 44)
    length, second_hardest = answer.hardest[1]
    assert csolve.solve_klotski(second_hardest, Settings(engine="search")).length == length < 179


def test_the_census_of_a_file():
    puzzle = csolve.parse_klotski("Abb\n...\n\ngoal:\n...\n..A\n")
    assert csolve.census(puzzle).boards == 4 * 4  # The domino lies in 4 places, and A in the rest.
    assert csolve.census(puzzle, rotate=True).boards == 7 * 4
    assert csolve.census(csolve.parse_klotski(STUCK_BOARD), reachable=True).unsolvable == 3


def test_alike_pieces_may_be_turned_different_ways():
    puzzle = sliding("alike: B C D|ABB.|CCDD|goal:|A...|....")
    answer = csolve.census(puzzle, rotate=True, hardest=100)
    assert answer.boards == csolve.census(replace(puzzle, alike=()), rotate=True).boards
    assert {len(board.alike) for _, board in answer.hardest} == {1, 2}
    for _, board in answer.hardest:
        csolve.save(board, "board.txt")
        assert csolve.load_klotski("board.txt") == board


TRAY = (
    "gate: X|######..|#XXab#..|#XXab#..|#cd..-..|#ce..-..|######..|goal:|"
    "........|........|........|......XX|......XX|........"
)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_generated_board_keeps_its_pieces_in_the_tray(seed):
    made = csolve.generate_klotski(12, sliding(TRAY), Settings(seed=seed)).puzzle
    for name, cells in made.pieces.items():
        is_in_the_tray = all(column <= 4 for _, column in cells)
        assert is_in_the_tray or name == "X"


@pytest.mark.parametrize(
    ("text", "boards"),
    [
        ("gate: X|Xa-..|goal:|....X", 2 * 4),  # a has two cells, and X any of the others.
        ("gate: X|vertical: X|X.-..|goal:|.X...", 1),  # X keeps its lane.
        ("gate: X|XX.-..|XX.#..|goal:|.XX...|.XX...", 2),  # The gate is too narrow.
        ("Xa#b.|goal:|.X...", 2 * 2),
    ],
)
def test_a_census_lays_a_piece_only_where_it_could_be(text, boards):
    assert csolve.census(sliding(text)).boards == boards
