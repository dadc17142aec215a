"""Size lines, numbered lines, separators, decimals and tuples, round each puzzle's content."""

import numpy as np
import pytest

import csolve
from csolve import InputError
from csolve.formats.life.searches.any_search import parse_search

EIGHT = "1 2 3|4 0 6|7 5 8"
FIVE = "1 2 3|4 0 5"
BLINKER = [[1, 1], [1, 2], [1, 3]]


def typed(text):
    return text.replace("|", "\n").replace("!!", "|") + "\n"


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        (f"3|{EIGHT}", EIGHT),
        (f"3 3|{EIGHT}", EIGHT),
        (f"My puzzle|size: 3x3||{EIGHT}", EIGHT),
        ("3|123|406|758", EIGHT),
        ("3|1 2 3 4 0 6 7 5 8", EIGHT),
        (f"2 3|{FIVE}", FIVE),
        (f"3,2,|{FIVE}", FIVE),
        (f"2|3|{FIVE}", FIVE),
        ("2 2|1 2|0 3", "1 2|0 3"),
        (f"3|{EIGHT}||{EIGHT}", f"{EIGHT}||{EIGHT}"),
        ("4 5|GLLH|GLLH|IJJK|ICDK|EABF", "GLLH|GLLH|IJJK|ICDK|EABF"),
        ("(1, 2, 3, 4, 0, 6, 7, 5, 8)", EIGHT),
        ("start = ((1, 2, 3),|(4, 0, 6), (7, 5, 8))", EIGHT),
        ("{{1, 2, 3}, {4, 0, 5}}", FIVE),
        ("np.array([[1., 2., 3.],|[4., 0., 5.]])", FIVE),
        ("[1, 2, 3]|[4, 0, 5]", FIVE),
        ("1.0 2.0|3.0 4.0|0.0 5.0", "1 2|3 4|0 5"),
        ("(1, 2)|(0, 3)", "1 2|0 3"),
        ("1.0,2.0,3.0|4.0,0.0,6.0|7.0,5.0,8.0", EIGHT),
        ("1,0;2,0;3,0|4,0;0,0;5,0", FIVE),
        ("Row 1: 1 2 3|Row 2: 4 0 5", FIVE),
        (",0,1,2|0,1,2,3|1,4,0,5", FIVE),
        ("!! 1 !! 2 !! 3 !!|!!---!!---!!---!!|!! 4 !! 0 !! 5 !!", FIVE),
    ],
)
def test_a_sliding_puzzle_in_any_layout(text, plain):
    assert csolve.parse_klotski(typed(text)) == csolve.parse_klotski(typed(plain))


@pytest.mark.parametrize(
    "text",
    [
        "3 5|0 0 0 0 0|0 1 1 1 0|0 0 0 0 0",
        "5 3|.....|.XXX.|.....",
        "# a blinker|3|5|-----|-XXX-|-----",
        "A blinker|5x3|.....|.OOO.|.....",
        ". . . . .|. x x x .|. . . . .",
        "0.0,0.0,0.0,0.0,0.0|0.0,1.0,1.0,1.0,0.0",
        "0,0;0,0;0,0;0,0|0,0;1,0;1,0;1,0",
        "[[0. 0. 0. 0.]| [0. 1. 1. 1.]]",
        "0. 0. 0. 0.|0. 1. 1. 1.",
        "((0, 0, 0, 0), (0, 1, 1, 1))",
        "1: .....|2: .OOO.",
        "0. 0 0 0 0|1. 0 1 1 1",
        ",0,1,2,3|0,0,0,0,0|1,0,1,1,1",
    ],
)
def test_a_life_grid_in_any_layout(text):
    assert csolve.parse_life(typed(text)).cells.tolist() == BLINKER


@pytest.mark.parametrize("delimiter", [" ", ",", "\t"])
def test_what_numpy_saves(delimiter):
    np.savetxt("grid", [[0, 0, 0, 0], [0, 1, 1, 1]], delimiter=delimiter, header="my grid")
    assert csolve.load_life("grid").cells.tolist() == BLINKER
    np.savetxt("numbers", np.arange(16).reshape(4, 4), delimiter=delimiter)
    assert csolve.load_klotski("numbers").pieces["12"] == {(3, 0)}
    np.savetxt("tiles", [[1, -2, 10, 4]], delimiter=delimiter)
    assert csolve.load_tiles("tiles").tiles == ((1, -2, 10, 4),)


def test_a_size_line_of_ones_and_zeros():
    pattern = csolve.parse_life("10 10\n" + "0 0 0 0 0 0 0 0 0 1\n" * 10)
    assert (pattern.population, pattern.grid[1:3]) == (10, (10, 10))


def test_a_search_pattern_in_decimals():
    assert parse_search("0.0 *\n1.0 *\n").pattern == parse_search("0 *\n1 *\n").pattern


def test_a_file_that_reads_as_it_stands_is_left_alone():
    assert set(csolve.parse_klotski(typed("1.0|goal:|.10")).pieces) == {"0", "1"}
    assert csolve.parse_life(typed("2 2|0 1|1 1")).population == 3


@pytest.mark.parametrize(
    ("parse", "text", "message"),
    [
        (csolve.parse_klotski, f"4 4|{EIGHT}", "line 1: .* size 4 by 4, and the grid below is 3x3"),
        (csolve.parse_life, "3 5|.....|.OOO.", "line 1: .* size 3 by 5, and the grid below is 2x5"),
        (csolve.parse_life, "110|01", "line 2: this row has 2 cells"),
        (csolve.parse_life, "0.0,1.0|0.5,1.0", "line 2"),
        (csolve.parse_life, "1: .O.|3: .O.", "line 2: .* 3 follows 1"),
        (csolve.parse_life, "[(0, 0), (0, 1), (1, 0), (1, 1)]", "not recognised"),
        (csolve.parse_life, ".X.|.O.|...", "line 1: 'X' is not a cell"),
        (csolve.parse_tiles, "1 1 9|1.000 2 3 4", "line 2: '1.000'"),
    ],
)
def test_a_doubtful_layout_is_refused_with_its_line(parse, text, message):
    with pytest.raises(InputError, match=message):
        parse(typed(text))
