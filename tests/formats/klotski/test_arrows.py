"""Huarong Dao written with ^v, <>, 1 and 2."""

import pytest

import csolve
from csolve import InputError
from csolve.formats.klotski.board_formats import format_klotski, parse_written


def read(text, **options):
    return csolve.parse_klotski(text.replace("|", "\n"), **options)


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("^^..|vv..|.11.|.11.|.22.", 3),
        ("^ ^ 0 0|V V 0 0|0 1 1 0|0 1 1 0|0 2 2 0", 3),
        ("^11^|v11v|^<>^|v22v|2..2", 116),
        ("^^^^|vvvv|11<>|1122|..22||....|....|....|.11.|.11.", 8),
        ("^^^^|vvvv|11<>|1122|..22|goal:|....|....|....|.11.|.11.", 8),
        ("^11.|v11.|22<>|22..||goal:|....|....|11..|11..", 23),
        ("11<>|1122|....||11<>|11.2|..2.", 1),
    ],
)
def test_a_board_in_arrows_has_its_known_optimum_and_reads_back(text, steps):
    puzzle = read(text)
    assert csolve.solve_klotski(puzzle, csolve.Settings(engine="search")).length == steps
    assert csolve.parse_klotski(format_klotski(puzzle)) == puzzle


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("^11^|v11v|^<>^|222v|2..2", r"line 3: the '\^' in column 1 is not part of a whole piece"),
        ("^11^|v11v|^<>^|v23v|2..2", "line 4: the '3' in column 3"),
        ("11<>|11..||..<>|..<>", "line 5: the goal shows more pieces"),
    ],
)
def test_a_typing_error_is_named_with_its_line(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_a_general_board_whose_pieces_have_these_names_is_saved_as_one():
    text = "^^..|vv..|.11.|.11.|.22.||goal:|....|....|....|.11.|.11."
    puzzle = read(text, input_format="general")
    assert set(puzzle.pieces) == set("^v12")
    assert csolve.parse_klotski(format_klotski(puzzle)) == puzzle
    assert parse_written(text.replace("|", "\n")) == puzzle


def test_a_saved_board_whose_marks_make_no_such_shapes_keeps_its_meaning():
    puzzle = read("^^vv|.11.|.11.|.22.||goal:|....|....|.11.|.11.")
    assert set(puzzle.pieces) == set("^v12")
    assert "--input-format arrows" in puzzle.notes[-1]
