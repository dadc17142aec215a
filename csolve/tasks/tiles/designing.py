"""Settles the board and the number of colours of a new tile puzzle."""

import os
from collections.abc import Iterable, Sequence
from math import ceil, exp, lgamma, log
from typing import NamedTuple

from csolve.base.arguments import require_among, require_apart, whole_numbers
from csolve.base.errors import InputError, OptionError
from csolve.base.files import FileName, decoded, naming_file, read_bytes
from csolve.base.text import plural
from csolve.formats.tiles.pairs import as_colours, parse_pairs
from csolve.puzzles.tiles.board import Board, rectangle
from csolve.puzzles.tiles.mates import Colour
from csolve.puzzles.tiles.outlines import (
    SHAPE_OF,
    SIDES_OF_SHAPE,
    board_of,
    edges_in,
    named_boards,
    shows_triangles,
)
from csolve.puzzles.tiles.rules import require_board_size

Table = FileName | Iterable[Sequence[str]]

USUAL_COLOURS = 9
_USUAL_BOARDS = {3: "triangle:3", 6: "hexagon:2"}
_USUAL_SIZE = 4, 4
_SPARE_COLOURS = 1.7  # against the number at which a second solution is as likely as not
_LONGEST_OBLONG = 2  # times its width, for a worksheet
_MOST_SQUARES_ACROSS = 30


class Outline(NamedTuple):
    """The `size` counts only where there is no `board`."""

    sides: int
    size: tuple[int, int] = _USUAL_SIZE
    board: str | None = None

    @property
    def graph(self) -> Board:
        return board_of(self.board, self.sides) if self.board else rectangle(*self.size)


def sides_of(shape: str | None, board: str | None, usual: str) -> int:
    """With no shape given, a named board is made of cards of its own shape."""
    require_among(SIDES_OF_SHAPE, shape=shape)
    if shape is None and board is not None:
        name = board.strip().lower().partition(":")[0].strip()
        drawn = "triangle" if shows_triangles(board) else "square"
        shape = name if name in SIDES_OF_SHAPE else drawn
    return SIDES_OF_SHAPE[shape or usual]


def outline_of(sides: int, size: tuple[int, int] | None, board: str | None) -> Outline:
    if board is not None:
        require_apart("board", size=size)
    if sides != 4 and size is not None:
        raise OptionError(f"`size` is for squares: give {SHAPE_OF[sides]}s a `board`")
    rows, columns = whole_numbers("size", _USUAL_SIZE if size is None else size, 2)
    require_board_size(rows, columns)
    return Outline(sides, (rows, columns), board or _USUAL_BOARDS.get(sides))


def colours_for_one_solution(board: Board) -> int:
    """Enough that a planted puzzle is likely to have no other solution."""
    cells = len(board.cells)
    log_of_layouts = lgamma(cells + 1) + cells * log(board.sides)
    balance = exp(log_of_layouts / max(1, len(board.edges)))
    return max(USUAL_COLOURS, min(ceil(_SPARE_COLOURS * balance), board.sides * cells))


def read_pairs(table: Table, charset: str | None) -> tuple[tuple[Colour, Colour], ...]:
    if not isinstance(table, str | os.PathLike):
        rows = ([" ".join(str(text).split()) for text in pair] for pair in table)
        return as_colours(enumerate(rows, 1))
    with naming_file(table):
        return as_colours(parse_pairs(decoded(read_bytes(table), charset).content))


def outline_for_pairs(
    count: int, sides: int, size: tuple[int, int] | None, board: str | None
) -> Outline:
    """The stated board, or else one that has an inner edge for each pair."""
    if size is not None or board is not None:
        stated = outline_of(sides, size, board)
        boards = {len(stated.graph.edges): stated}
    else:
        boards = _boards_by_edges(sides)
    if count in boards and count:
        return boards[count]
    nearest = sorted(sorted(boards, key=lambda edges: abs(edges - count))[:2])
    whose = "this board" if len(boards) == 1 else f"a board of {SHAPE_OF[sides]}s"
    cause = f"there are {plural(count, 'pair')}, and {whose} takes {' or '.join(map(str, nearest))}"
    if count - 1 in boards:
        cause += "; if the first line is a heading, delete it"
    raise InputError(f"{cause}. Another `shape` or `board` takes another number.")


def _boards_by_edges(sides: int) -> dict[int, Outline]:
    boards: dict[int, Outline] = {}
    if sides == 4:
        for rows in range(_MOST_SQUARES_ACROSS, 0, -1):
            for columns in range(rows, _LONGEST_OBLONG * rows + 1):
                boards.setdefault(2 * rows * columns - rows - columns, Outline(4, (rows, columns)))
    else:
        for name, side in named_boards(sides):
            boards.setdefault(edges_in(name, side, sides), Outline(sides, board=f"{name}:{side}"))
    del boards[0]
    return boards
