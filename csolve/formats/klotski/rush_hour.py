"""Rush Hour: Fogleman's line, alone or in a link, and that line folded into six rows."""

import re
from dataclasses import replace
from math import isqrt

from csolve.base.errors import InputError
from csolve.base.text import Line, fields_of
from csolve.formats.klotski.general import read_general
from csolve.formats.klotski.grid import Grid
from csolve.puzzles.grid import extent
from csolve.puzzles.klotski.rules import KlotskiPuzzle

_EXIT_ROW = 2


def rush_board(text: str, least: int = 16) -> str:
    """The cells of a Rush Hour line, or nothing if this is none."""
    link = re.fullmatch(r"(?:https?://\S*)?#([A-Za-z.]+)(?:/\d+)?", text)
    match = link or re.fullmatch(r"(?:\d+ )?([A-Za-z.]+)(?: \d+)?", " ".join(fields_of(text)))
    board = match[1] if match else ""
    return (
        board
        if len(board) >= least and re.search("[AX]", board) and re.search("[o.]", board)
        else ""
    )


def is_rush_grid(lines: list[Line]) -> bool:
    grid = Grid(lines)
    if [len(line.text) for line in grid.lines] != [6] * 6 or "-" in grid.marks:
        return False
    cars = {
        name: cells
        for name, cells in grid.marks.items()
        if name not in (".x#" if "." in grid.marks else "ox#")
    }
    return all(
        sorted(extent(cells)) == [1, len(cells)] != [1, 1] for cells in cars.values()
    ) and any({row for row, _ in cars.get(name, ())} == {_EXIT_ROW} for name in "XA")


def read_rush_hour(lines: list[Line]) -> KlotskiPuzzle:
    if is_rush_grid(lines):
        return _puzzle(Grid(lines).lines, "grid")
    if len(lines) > 1:
        raise InputError("a Rush Hour file holds one puzzle, on one line or six", lines[1].number)
    number, board = lines[0].number, rush_board(lines[0].text, 9)
    side = isqrt(len(board))
    if not board or side * side != len(board):
        raise InputError("a Rush Hour line needs car A and a square of cells, such as 36", number)
    return _puzzle([Line(number, board[n : n + side]) for n in range(0, len(board), side)], "line")


def _puzzle(lines: list[Line], form: str) -> KlotskiPuzzle:
    dotted = form == "grid" and any("." in line.text for line in lines)  # Then o is a car.
    marks = str.maketrans("x", "#") if dotted else str.maketrans("ox", ".#")
    rows = [Line(number, text.translate(marks)) for number, text in lines]
    lanes = {car: [n for n, row in enumerate(rows) if car in row.text] for car in "XA"}
    red = "X" if lanes["X"] == [_EXIT_ROW] else "A"
    if len(lanes[red]) != 1:
        cause = "the red car must be X along the third row, or else A along any row"
        raise InputError(cause, rows[0].number)
    goal = [Line(number, (red * text.count(red)).rjust(len(text), ".")) for number, text in rows]
    return replace(
        read_general({"axis": Line(rows[0].number, "yes")}, [rows, goal]),
        metric="slide",
        notes=(
            f"Read as a Rush Hour {form}: cars keep to their axis; {red} must reach the right.",
        ),
        assumed=("Pieces kept to their axis, as in Rush Hour: a goal grid frees them.",)
        if form == "grid"
        else (),
    )
