"""Huarong Dao as programming courses write it, where a mark gives a shape and not a name.

`^` above `v` is an upright domino, `<>` a lying one, `1` a part of a 2x2, and `2` a soldier.
"""

from dataclasses import replace
from string import ascii_letters

from csolve.base import limits
from csolve.base.errors import InputError
from csolve.base.text import Line, quoted
from csolve.formats.klotski.general import board_and_goal, read_general
from csolve.formats.klotski.grid import Grid, piece_names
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
_NOT_PIECES = ".#"
_MARKS = f"^vV<>12{_NOT_PIECES}"
_MOST_FOREIGN_MARKS = 1
# The first 2x2 is L, as in a challenge file.
_LETTERS = "L" + ascii_letters.swapcase().replace("L", "")
_LEGEND = "write ^ above v, <> side by side, four 1s as a square, 2 for one cell and '.' for a gap"
Pieces = dict[str, list[Cells]]  # by the key of their shape


def looks_like_arrows(file: Sections) -> bool:
    """Whether it has a 2x2 and a domino. One foreign mark is allowed, so that it can be named."""
    if file.settings - {"goal"} or "11" not in file.cells:
        return False
    known = _MARKS + file.gap
    foreign = [mark for mark in file.cells if mark not in known]
    has_domino = "<>" in file.cells or {"^", "v"} <= set(file.cells.lower())
    return has_domino and len(foreign) <= _MOST_FOREIGN_MARKS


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
    has_saved_layout = file.keys["goal"].number == start[-1].number + 2
    pieces = (cells for mark, cells in Grid(start).marks.items() if mark not in _NOT_PIECES)
    return has_saved_layout and all(map(is_connected, pieces))


def read_arrows(file: Sections) -> KlotskiPuzzle:
    """Each piece gets a letter, which makes a general board. Pieces of one shape are alike."""
    limits.require_at_most(len(file.cells) // 2, limits.KLOTSKI_CELLS, "cells on the board")
    board_lines, goal_lines = board_and_goal(file.keys, file.dotted())
    board = Grid(board_lines)
    goal = Grid(goal_lines)
    pieces = _pieces_in(board)
    wanted = _pieces_in(goal)
    letters = piece_names(_LETTERS)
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
    """The first cell that is left, in reading order, must always start a whole piece."""
    marks = {
        cell: mark.replace("V", "v")
        for mark, cells in grid.marks.items()
        for cell in cells
        if mark not in _NOT_PIECES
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


def _lettered(grid: Grid, pieces: Pieces, names: dict[str, list[str]]) -> list[Line]:
    """The grid's lines, with each piece's name in place of its marks."""
    rows = [list(line.text) for line in grid.lines]
    for shape in _SHAPES:
        for name, cells in zip(names[shape], pieces[shape], strict=False):
            for row, column in cells:
                rows[row][column] = name
    return [Line(line.number, "".join(row)) for line, row in zip(grid.lines, rows, strict=True)]
