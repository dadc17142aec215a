"""Sliding-block files in each format."""

from dataclasses import replace

import pytest
from brute_force.klotski import plans_within
from generators.klotski import number_puzzles, sliding_puzzles
from helpers import CLASSIC, lines, shapes, write
from hypothesis import given
from samples import SAMPLES, parse

import csolve
from csolve import InputError
from csolve.tasks.family import family_of

JIMSLIDE_BOARD = "xsize: 2\nysize: 1\npiece: 1 (0,0)\nput: 1 (0,0)\nwin: 1 (1,0)\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("alike: a b|abb.|goal:|...a", "line 1: alike pieces must have one shape"),
        ("vertical: z|a.|goal:|.a", "line 1: there is no piece 'z'"),
        ("empty: 1,2|a.|goal:|.a", "line 1: a cell that must be empty"),
        ("1 2 3 4|5 6 7 8|9 10 11 11|13 14 15 0", "line 1: 12 is missing"),
        ("xsize: 2|ysize: 1|xstep: 1 2", "line 3: xstep is not supported"),
        ("xsize: 2|ysize: 1|piece: 1 (0,0)|put: 1 (2,0)|win: 1 (1,0)", "line 4: this lies off"),
        ("xsize: 2|ysize: 1|speed: 5", "line 3: unknown key 'speed'"),
        ("1A9BF0C0F", "do not fit"),
        ("1,2,3|4,0,6|7,NaN,8", "a field is blank, or is neither"),
    ],
)
def test_a_bad_rule_names_its_line(text, message):
    with pytest.raises(InputError, match=message):
        csolve.parse_klotski(lines(text))


def test_a_jimslide_file_is_the_board_that_it_describes():
    theirs = """! an L, two alike cells and a car
        xsize: 5
        YSize: 3
        hwall: 2 (3,4)
        piece: 1 (0,0) (-1, 1) (0, 1);
        piece: 2 (0,0)  # single
        piece: 3 (0,0) (1,0)
        locky: 3
        put: 1 (1,0) 'L'
        put: 2 (0,2)
        put: 2 (0,0)
        put: 3 (2,0)
        win: 2 (4,1)
        win: 0 (2,0)
        bigmem: 1000000
        useletters:"""
    ours = (
        "metric: move|alike: a b|horizontal: c|empty: 1,3|bLcc.|LL...|a..##|goal:|.....|....a|....."
    )
    assert csolve.parse_klotski(theirs) == csolve.parse_klotski(lines(ours))


@pytest.mark.parametrize("code", ["1A9BF0C00", "1a9bf0c"])
def test_the_common_code_of_the_classic_board(code):
    assert shapes(csolve.parse_klotski(code)) == shapes(csolve.parse_klotski(CLASSIC))


@pytest.mark.parametrize(
    "text",
    [
        "My puzzle|1 2 3 4|5 6 7 8|9 10 _ 11|13 14 15 12",
        "board = [[1, 2, 3, 4], [5, 6, 7, 8],|[9, 10, 0, 11], [13, 14, 15, 12]]",
        "1,2,3,4,5,6,7,8,9,10,0,11,13,14,15,12",
        "7 1 2 3 4 5 6 7 8 9 10 0 11 13 14 15 12",
        "4x3:1,2,3,4,5,6,0,7,9,10,11,8",
        "123406758",
        "123|4.6|758",
        "1,2,3|4,0,6|,,|7,5,8",
        "0 1 2 3|4 5 6 7|8 9 10 11|goal:|1 2 0 3|4 5 6 7|8 9 10 11",
    ],
)
def test_each_way_to_write_a_number_puzzle(text):
    answer = csolve.solve_klotski(csolve.parse_klotski(lines(text)))
    assert (answer.length, answer.optimal) == (2, True)
    assert csolve.check(write("puzzle", lines(text)), text=answer.text()).status == "right"


def optimum(text):
    return csolve.solve_klotski(csolve.parse_klotski(lines(text))).length


@pytest.mark.parametrize("gap", ["0", "_", "空", "\u3000"])
def test_each_way_to_write_a_gap(gap):
    assert optimum(f"123|4{gap}6|758||123|456|78{gap}") == 2
    assert optimum(f"{gap}ab|goal:|ab{gap}") == 2


def test_a_gap_is_a_piece_where_the_start_has_dots():
    assert set(csolve.parse_klotski(lines("0_.|goal:|.0_")).pieces) == {"0", "_"}
    assert set(csolve.parse_klotski(lines("0_1|goal:|01_")).pieces) == {"0", "1"}
    assert "no empty cell" in csolve.parse_klotski(lines("ab|cd||ba|cd")).notes[-1]


@pytest.mark.parametrize(
    "text",
    [
        "....AA...B..XX.B....................",
        "....AA|...B..|XX.B..|......|......|......",
        "o o o o C C|o o o B o o|A A o B o o|o o o o o o|o o o o o o|x o o o o o",
        "https://example.org/rush/#ooooCCoooBooAAoBoooooooooooooooooooo/2",
    ],
)
def test_rush_hour_as_a_line_a_grid_or_a_link(text):
    assert optimum(text) == 2


@pytest.mark.parametrize("gap", [".", "空", "\u3000"])
def test_huarong_dao_is_the_classic_board(gap):
    board = csolve.parse_klotski(
        lines(f"横刀立马|张曹曹马|张曹曹马|黄关关赵|黄兵兵赵|卒{gap}{gap}卒")
    )
    assert (shapes(board), board.title) == (shapes(csolve.parse_klotski(CLASSIC)), "横刀立马")
    with pytest.raises(InputError, match="line 3: piece '关' must be a domino"):
        csolve.parse_klotski(lines(f"张曹曹马|张曹曹马|黄关羽赵|黄兵兵赵|卒{gap}{gap}卒"))


def test_a_line_of_slashes_is_a_row_only_if_it_fits():
    assert optimum(".XXX.|//a..|#...#") == 7
    assert csolve.parse_klotski(lines("// two rows|.XXX.|//x|.....")).rows == 2


def test_a_key_may_be_in_any_case_but_not_in_a_comment():
    assert csolve.parse_klotski(lines("AXIS = Yes|AA.|Goal:|.AA")).axis
    assert "sets no axis" in csolve.parse_klotski(lines("; axis: yes|AA.|goal:|.AA")).notes[-1]


def test_o_is_a_car_where_dots_are_the_gaps():
    assert optimum("BB...o|.....o|XX...o|......|......|......") == 2


def test_klotski_formats_agree_on_the_classic():
    digits = csolve.parse_klotski("2442 2442 2332 2112 1..1")
    challenge = csolve.parse_klotski(CLASSIC)
    assert set(digits.pieces.values()) == set(challenge.pieces.values())
    assert csolve.parse_klotski(CLASSIC.replace("AB", "..")) == challenge
    assert csolve.parse_klotski(SAMPLES["klotski"][3]) == csolve.load_klotski("rush-hour-60")


def test_every_fault_of_a_challenge_file_is_reported_with_its_line():
    with pytest.raises(InputError) as caught:
        csolve.parse_klotski("\nGLLH\nGLLh\nIJKJ\nICDK\nEABFZ\n")
    expected = [
        (3, "lower case"),
        (4, "piece J is in parts"),
        (4, "piece K is in parts"),
        (6, "5 characters"),
        (6, "foreign"),
    ]
    assert len(caught.value.faults) == len(expected)
    for (line, cause), (wanted_line, words) in zip(caught.value.faults, expected, strict=True):
        assert line == wanted_line
        assert words in cause


@given(sliding_puzzles() | number_puzzles())
def test_a_written_sliding_puzzle_reads_back(puzzle):
    again = parse("klotski", family_of(puzzle).write(puzzle, ""))
    assert plans_within(again, again.metric, 3) == plans_within(puzzle, puzzle.metric, 3)
    is_respelled = puzzle.axis or (puzzle.gates and not puzzle.gate_pieces)
    assert (again.pieces, again.goal) == (puzzle.pieces, puzzle.goal)
    assert again == puzzle or is_respelled


def test_jimslide_settings_leave_the_puzzle_alone_and_a_cutoff_gets_a_note():
    puzzle = csolve.parse_klotski(JIMSLIDE_BOARD + "cutoff: 50\ndirected: 1000\ncheckfulltree:\n")
    assert puzzle == csolve.parse_klotski(JIMSLIDE_BOARD)
    assert "The cutoff on line 6 was not used: --max-moves sets one." in puzzle.notes


@pytest.mark.parametrize(
    "rules",
    [
        {"gates": frozenset([(1, 2)])},
        {"axis": True},
        {"axis": True, "goal": {"a": frozenset([(1, 1), (1, 2)])}},
    ],
)
def test_rules_that_no_file_may_state_are_saved_in_other_words(rules):
    puzzle = replace(csolve.parse_klotski(lines("aa.|b..|goal:|.aa|...")), **rules)
    csolve.save(puzzle, "saved")
    assert plans_within(csolve.load_klotski("saved"), "step", 3) == plans_within(puzzle, "step", 3)
