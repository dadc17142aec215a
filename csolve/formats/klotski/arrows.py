"""Huarong Dao as programming courses write it, where a mark gives a shape and not a name.

`^` above `v` is an upright domino, `<>` a lying one, `1` a part of a 2x2, and `2` a soldier.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from string import ascii_letters

from csolve.base import limits
from csolve.base.errors import InputError
from csolve.base.text import Line, quoted
from csolve.formats.klotski.general import board_and_goal, read_general
from csolve.formats.klotski.grid import Grid
from csolve.formats.klotski.sections import Sections
from csolve.puzzles.grid import Cell, Cells, is_connected
from csolve.puzzles.klotski.rules import KlotskiPuzzle

# Each shape's marks, from its first cell. The key is the mark in that cell.
_SHAPES: dict[str, dict[Cell, str]] = {
    "1": {(0, 0): "1", (0, 1): "1", (1, 0): "1", (1, 1): "1"},
    "^": {(0, 0): "^", (1, 0): "v"},
    "<": {(0, 0): "<", (0, 1): ">"},
    "2": {(0, 0): "2"},
}
_FLOOR = ".#"
_MARKS = f"^vV<>12{_FLOOR}"
_MOST_SLIPS = 1
_LEGEND = "write ^ above v, <> side by side, four 1s as a square, 2 for one cell and '.' for a gap"
Pieces = dict[str, list[Cells]]  # by the key of their shape


def looks_like_arrows(file: Sections) -> bool:
    """It has a 2x2 and a domino, and at most one foreign mark, so that a slip can be named."""
    if file.settings - {"goal"} or "11" not in file.cells:
        return False
    foreign = [mark for mark in file.cells if mark not in _MARKS + file.gap]
    has_domino = "<>" in file.cells or {"^", "v"} <= set(file.cells.lower())
    return has_domino and len(foreign) <= _MOST_SLIPS


def is_arrows(file: Sections) -> bool:
    if not looks_like_arrows(file):
        return False
    return _has_whole_shapes(file) or not _could_be_saved_board(file)


def _has_whole_shapes(file: Sections) -> bool:
    try:
        for lines in file.dotted():
            _pieces_in(Grid(lines))
    except InputError:
        return False
    return True


def _could_be_saved_board(file: Sections) -> bool:
    """A stored puzzle may name pieces of other shapes by these marks.

    csolve writes a blank line and `goal:` below the board, and has no piece in parts without a key.
    """
    if "goal" not in file.keys or len(file.blocks) != 2:
        return False
    start = file.blocks[0]
    is_laid_out_so = file.keys["goal"].number == start[-1].number + 2
    pieces = (cells for mark, cells in Grid(start).marks.items() if mark not in _FLOOR)
    return is_laid_out_so and all(map(is_connected, pieces))


def read_arrows(file: Sections) -> KlotskiPuzzle:
    """Each piece gets a letter, which makes a general board. Pieces of one shape are alike."""
    limits.require_at_most(len(file.cells) // 2, limits.KLOTSKI_CELLS, "cells on the board")
    board, goal = map(Grid, board_and_goal(file.keys, file.dotted()))
    pieces = _pieces_in(board)
    wanted = _pieces_in(goal)
    letters = _letters()
    names = {shape: [next(letters) for _ in pieces[shape]] for shape in _SHAPES}
    alike = []
    for shape in _SHAPES:
        if len(wanted[shape]) > len(pieces[shape]):
            cause = f"the goal shows more pieces of {quoted(shape)} than the board has"
            raise InputError(cause, goal.lines_with(shape)[-1])
        if wanted[shape] and len(pieces[shape]) > 1:
            alike.append(Line(board.lines[0].number, " ".join(names[shape])))
    blocks = [_lettered(board, pieces, names), _lettered(goal, wanted, names)]
    puzzle = read_general({}, blocks, {"alike": alike})
    aim = "the goal is its own" if goal.lines else "the largest must reach the bottom centre"
    note = f"Read as Huarong Dao in arrows: the pieces are lettered as shown; {aim}."
    return replace(puzzle, notes=(note,))


def _pieces_in(grid: Grid) -> Pieces:
    marks = {
        cell: "v" if mark == "V" else mark
        for mark, cells in grid.marks.items()
        for cell in cells
        if mark not in _FLOOR
    }
    pieces: Pieces = {shape: [] for shape in _SHAPES}
    while marks:
        row, column = min(marks)
        first = marks[row, column]
        shape = _SHAPES.get(first, {})
        piece = {(row + down, column + right): mark for (down, right), mark in shape.items()}
        if not piece or not piece.items() <= marks.items():
            cause = f"the {quoted(first)} in column {column + 1} is not part of a whole piece"
            raise InputError(f"{cause}: {_LEGEND}", grid.lines[row].number)
        pieces[first].append(frozenset(piece))
        for cell in piece:
            del marks[cell]
    return pieces


def _letters() -> Iterator[str]:
    """The first 2x2 is L, as in a challenge file."""
    return chain("L", ascii_letters.swapcase().replace("L", ""), map(chr, range(0x4E00, 0x9FFF)))


def _lettered(grid: Grid, pieces: Pieces, names: dict[str, list[str]]) -> list[Line]:
    rows = [list(line.text) for line in grid.lines]
    for shape in _SHAPES:
        for name, cells in zip(names[shape], pieces[shape], strict=False):
            for row, column in cells:
                rows[row][column] = name
    return [Line(line.number, "".join(row)) for line, row in zip(grid.lines, rows, strict=True)]
