"""Rush Hour: Fogleman's line, alone or in a link, and that line folded into six rows.

A letter is a car, x is a wall, and o or a dot is an empty cell. The red car is X or A.
"""

import re
from dataclasses import replace
from math import isqrt

from csolve.base.errors import InputError
from csolve.base.text import Line, fields_of
from csolve.formats.klotski.general import read_general
from csolve.formats.klotski.grid import Grid
from csolve.puzzles.grid import Cells, extent
from csolve.puzzles.klotski.rules import KlotskiPuzzle

_SIDE = 6
_EXIT_ROW = 2
_FEWEST_CELLS_RECOGNISED = 16
_FEWEST_CELLS_READ = 9
_GOAL_ASSUMED = "The goal was assumed to be the right end of its row, as in Rush Hour"
_LINK = re.compile(r"(?:https?://\S*)?#(?P<board>[A-Za-z.]+)(?:/\d+)?")
# Fogleman's database has a number on each side of the board.
_DATABASE_LINE = re.compile(r"(?:\d+ )?(?P<board>[A-Za-z.]+)(?: \d+)?")


def rush_board(text: str, fewest_cells: int = _FEWEST_CELLS_RECOGNISED) -> str:
    """The cells of a Rush Hour line, or nothing if this is none."""
    match = _LINK.fullmatch(text) or _DATABASE_LINE.fullmatch(" ".join(fields_of(text)))
    if match is None:
        return ""
    board = match["board"]
    has_red_car = "A" in board or "X" in board
    has_gap = "o" in board or "." in board
    return board if len(board) >= fewest_cells and has_red_car and has_gap else ""


def is_rush_grid(lines: list[Line]) -> bool:
    grid = Grid(lines)
    if [len(line.text) for line in grid.lines] != [_SIDE] * _SIDE or "-" in grid.marks:
        return False
    not_cars = ".x#" if "." in grid.marks else "ox#"
    cars = [cells for mark, cells in grid.marks.items() if mark not in not_cars]
    has_red_car = any(_rows_with(name, grid.lines) == [_EXIT_ROW] for name in "XA")
    return has_red_car and all(map(_is_car_shaped, cars))


def _is_car_shaped(cells: Cells) -> bool:
    return len(cells) > 1 and sorted(extent(cells)) == [1, len(cells)]


def _rows_with(name: str, rows: list[Line]) -> list[int]:
    return [index for index, row in enumerate(rows) if name in row.text]


def read_rush_hour(lines: list[Line]) -> KlotskiPuzzle:
    if is_rush_grid(lines):
        return _read_grid(Grid(lines))
    if len(lines) == _SIDE:
        cause = "a Rush Hour grid has 6x6 cells, straight cars, and a red car X or A in row 3"
        raise InputError(cause, lines[_EXIT_ROW].number)
    if len(lines) > 1:
        raise InputError("a Rush Hour file holds one puzzle, on one line or six", lines[1].number)
    return _read_line(lines[0])


def _read_grid(grid: Grid) -> KlotskiPuzzle:
    """Where the empty cells are dots, o is a car."""
    gap = "." if "." in grid.marks else "o"
    puzzle = _puzzle(grid.lines, gap, form="grid")
    assumption = "Pieces kept to their axis, as in Rush Hour: a goal grid frees them."
    return replace(puzzle, assumed=(assumption,))


def _read_line(line: Line) -> KlotskiPuzzle:
    board = rush_board(line.text, _FEWEST_CELLS_READ)
    side = isqrt(len(board))
    if not board or side * side != len(board):
        cause = "a Rush Hour line needs car A and a square of cells, such as 36"
        raise InputError(cause, line.number)
    rows = [Line(line.number, board[start : start + side]) for start in range(0, len(board), side)]
    return _puzzle(rows, gap="o", form="line")


def _puzzle(lines: list[Line], gap: str, form: str) -> KlotskiPuzzle:
    """It is read as a general board, whose goal has the red car at the right of its row."""
    rows = [Line(number, text.replace(gap, ".").replace("x", "#")) for number, text in lines]
    red = "X" if _rows_with("X", rows) == [_EXIT_ROW] else "A"
    if len(_rows_with(red, rows)) != 1:
        cause = "the red car must be X along the third row, or else A along any row"
        raise InputError(cause, rows[0].number)
    goal = [Line(number, (red * text.count(red)).rjust(len(text), ".")) for number, text in rows]
    keys = {"axis": Line(rows[0].number, "yes")}
    puzzle = read_general(keys, [rows, goal], goal_assumption=_GOAL_ASSUMED)
    note = f"Read as a Rush Hour {form}: cars keep to their axis; {red} must reach the right."
    return replace(puzzle, metric="slide", notes=(note,))
