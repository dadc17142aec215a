"""Tile files with a label before each tile, or with a row of tiles on each line."""

import pytest

import csolve
from csolve import InputError

FARMYARD = csolve.load_tiles("farmyard")
CARDS = [" ".join(tile) for tile in FARMYARD.tiles]
FRAMED = "0 1 2 0\n0 0 3 1\n2 4 0 0\n3 0 0 4\n"


@pytest.mark.parametrize("label", ["Card {}: ", "Card{}:", "Card #{}: ", "tile {}) ", "Piece {}. "])
@pytest.mark.parametrize("above", ["", "My farm\n", "top right bottom left\n"])
def test_a_label_before_each_card(label, above):
    text = "".join(f"{label.format(number)}{card}\n" for number, card in enumerate(CARDS, 1))
    assert csolve.parse_tiles(above + text).tiles == FARMYARD.tiles


def test_labels_that_do_not_count_from_one_name_the_cards():
    text = "".join(f"Card {name}: {card}\n" for name, card in zip("ABCDEFGHI", CARDS, strict=True))
    assert csolve.parse_tiles(text).names == tuple("ABCDEFGHI")


@pytest.mark.parametrize(
    "text",
    [
        "0 1 2 0   0 0 3 1\n2 4 0 0   3 0 0 4",
        "0 1 2 0 0 0 3 1\n2 4 0 0 3 0 0 4",
        "Here are the four tiles of my puzzle\n0,1,2,0,0,0,3,1\n2,4,0,0,3,0,0,4",
        "2 2\n0,1,2,0\t0,0,3,1\n2,4,0,0\t3,0,0,4",
        "0 1 2 0 | 0 0 3 1\n2 4 0 0 | 3 0 0 4",
        "(0,1,2,0) (0,0,3,1)\n(2,4,0,0) (3,0,0,4)",
        "0 1 2 0; 0 0 3 1; 2 4 0 0; 3 0 0 4",
    ],
)
def test_a_row_of_tiles_on_each_line(text):
    assert csolve.parse_tiles(text) == csolve.parse_tiles(FRAMED)


def test_the_rows_give_the_size():
    puzzle = csolve.parse_tiles("   ".join(CARDS[:2]) + "\n" + "   ".join(CARDS[2:4]) + "\n")
    assert puzzle.tiles == FARMYARD.tiles[:4]
    tall = csolve.parse_tiles("aBcD bCdA\ncDaB AbCd\nabcd ABCD\n")
    assert (tall.rows, tall.columns, tall.mates) == (3, 2, "case")


def test_a_board_may_be_typed_in_rows():
    assert csolve.check(csolve.parse_tiles(FRAMED), text=FRAMED).status == "right"
    board = "0 1 2 0   0 0 3 1\n2 4 0 0   3 0 0 4"
    assert csolve.check(csolve.parse_tiles(FRAMED), text=board).status == "right"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("   ".join(CARDS[:3]) + "\n" + "   ".join(CARDS[3:5]), "line 2: this row has 2 tiles"),
        ("   ".join(CARDS[:4]), "line 1: the board may be 1x4, as the lines show, or 2x2"),
    ],
)
def test_doubtful_rows_are_refused(text, message):
    with pytest.raises(InputError, match=message):
        csolve.parse_tiles(text)
