"""Life grids whose dead cells are blank fields."""

import pytest

import csolve
from csolve import InputError


def grid_size(pattern):
    return pattern.grid.rows, pattern.grid.columns


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("live", ["1", "1.0", "O", "X", "*", "#"])
@pytest.mark.parametrize(
    "rows", ["...|ooo|...", "ooo|...|ooo", ".o.|.o.|.o.", "o..|.o.|..o", "..o.|o..o"]
)
def test_every_blank_field_is_a_dead_cell(rows, live, separator):
    grid = rows.split("|")
    lines = [separator.join(live if mark == "o" else "" for mark in row) for row in grid]
    pattern = csolve.parse_life("\r\n".join(lines) + "\r\n", edge="dead")
    cells = [[r, c] for r, row in enumerate(grid) for c, mark in enumerate(row) if mark == "o"]
    assert pattern.cells.tolist() == cells
    assert grid_size(pattern) == (len(grid), len(grid[0]))
    assert "Its blank fields were read as dead cells." in pattern.notes


def test_a_blinker_in_a_sheet_is_no_garden_of_eden():
    pattern = csolve.parse_life('My blinker,,\n"","",""\n1,1,1\n,,\n')
    assert csolve.run_life(pattern, steps=1).pattern.population == 3


def test_blank_fields_round_written_zeros_are_only_padding():
    pattern = csolve.parse_life(",0,1,\n,,,\n,1,0,\n")
    assert pattern.cells.tolist() == [[0, 1], [1, 0]]
    assert "Line 2 is blank, so it was not read as a row." in pattern.notes


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (",1,\n\n,1,\n", "line 2: this line may or may not be a dead row"),
        ("1,0,1\n1,,1\n", "line 2: a field is blank"),
        ("1\n 1\n  1\n", "line 2: the rows are not indented alike"),
    ],
)
def test_a_doubtful_blank_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        csolve.parse_life(text)


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        (";;|1,0;1,0;1,0|;;", "000|111|000"),
        (";1,0;|;1,0;|;1,0;", "010|010|010"),
        ("1,0;|0,0;", "10|00"),
        ("1,1,1,|1,1,1,", "111|111"),
        ("3 3|ooo|...|..o", "111|000|001"),
        ("2 2|oo|oo", "11|11"),
        ("3 2|0 1|0 1|0 1", "01|01|01"),
    ],
)
def test_separators_and_sizes_are_not_taken_for_cells(text, plain):
    pattern = csolve.parse_life(text.replace("|", "\n"), edge="dead")
    same = csolve.parse_life(plain.replace("|", "\n"), edge="dead")
    assert pattern.cells.tolist() == same.cells.tolist()
    assert grid_size(pattern) == grid_size(same)


def test_a_list_of_cells_that_could_be_a_grid_gets_a_note():
    assert "if it is a size" in csolve.parse_life("2 2\n0 1\n1 0\n").notes[-1]
