"""The text that gives a board: `triangle:N`, `hexagon:N`, or a drawing with `/` between rows."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import count

from csolve.base import limits
from csolve.base.errors import OptionError
from csolve.base.text import quoted
from csolve.puzzles.tiles.board import DOWN, HEXAGON, SQUARE, UP, Board

SIDES_OF_SHAPE = {"triangle": 3, "square": 4, "hexagon": 6}
SHAPE_OF = {sides: shape for shape, sides in SIDES_OF_SHAPE.items()}
_NAME = r"(triangle|hexagon) ?: ?([0-9]{1,9})"
_DRAWING = r"[.o^v/\s]*[o^v][.o^v/\s]*"
OUTLINE = f"(?i:{_NAME}|{_DRAWING})"
_SHAPES = {3: {"^": UP, "v": DOWN}, 4: {"o": SQUARE}, 6: {"o": HEXAGON}}
_EXAMPLES = {3: "..^../.^v^./^v^v^", 4: "ooo/o.o/ooo", 6: ".o.o./o.o.o/.o.o."}
_MOST_PLACES = 10 * limits.TILES  # in a drawing, with those that have no cell


def shows_triangles(outline: str) -> bool:
    return not re.fullmatch(_NAME, outline.lower()) and bool(re.search("[v^]", outline.lower()))


@lru_cache(maxsize=16)
def board_of(outline: str, sides: int) -> Board:
    """The board for tiles with so many sides."""
    rows = _rows_of(outline, sides)
    marks = _SHAPES[sides]
    shapes = {}
    for row, line in enumerate(rows):
        for column, mark in enumerate(line):
            if mark in marks:
                shapes[row, column] = marks[mark]
            elif mark != ".":
                raise OptionError(
                    f"the tiles are {SHAPE_OF[sides]}s, so the `board` is drawn with "
                    f"{' and '.join(marks)}, as in {_EXAMPLES[sides]}, and not with {mark}"
                )
    limits.require_at_most(len(shapes), limits.TILES, "tiles")
    if sides != 4:
        _require_one_lattice(rows, list(shapes), sides)
    return Board(len(rows), len(rows[0]), shapes)


def _rows_of(outline: str, sides: int) -> list[str]:
    """The rows of the drawing, filled up to one length."""
    text = outline.strip().lower()
    if named := re.fullmatch(_NAME, text):
        name, side = named[1], int(named[2])
        if sides == 4 or side < 1:
            raise OptionError(f"the `board` {text} takes triangles or hexagons, and at least one")
        limits.require_at_most(cells_in(name, side, sides), limits.TILES, "tiles")
        return _named(name, side, sides)
    if not re.fullmatch(_DRAWING, text):
        raise OptionError(
            f"a `board` is triangle:N, hexagon:N or a drawing such as {_EXAMPLES[sides]}, "
            f"not {quoted(outline)}"
        )
    rows = [row.strip() for row in re.split(r"\s*[/\n]\s*", text.strip("/"))]
    if any(" " in row for row in rows):
        raise OptionError("in the drawing of a `board`, write . where there is no cell")
    width = max(map(len, rows))
    limits.require_at_most(width * len(rows), _MOST_PLACES, "places in the board's drawing")
    return [row.ljust(width, ".") for row in rows]


def _require_one_lattice(rows: list[str], cells: list[tuple[int, int]], sides: int) -> None:
    def parity(row: int, column: int) -> int:
        return (row + column + (rows[row][column] == "v")) % 2

    for row, column in cells:
        if parity(row, column) != parity(*cells[0]):
            rule = "^ and v take turns" if sides == 3 else "hexagons stand in every second place"
            raise OptionError(
                f"the {rows[row][column]} at row {row + 1}, column {column + 1} of the `board` is "
                f"out of step: {rule} along each row and column, as in {_EXAMPLES[sides]}"
            )


def _named(name: str, side: int, sides: int) -> list[str]:
    if name == "triangle" and sides == 3:
        rows = ["^v" * row + "^" for row in range(side)]
    elif name == "triangle":
        rows = ["o." * row + "o" for row in range(side)]
    elif sides == 3:
        upper = ["^v" * (side + row) + "^" for row in range(side)]
        rows = upper + [row.translate(str.maketrans("^v", "v^")) for row in reversed(upper)]
    else:
        upper = ["o." * (side + row - 1) + "o" for row in range(side)]
        rows = upper + upper[-2::-1]
    width = max(map(len, rows))
    return [row.center(width, ".") for row in rows]


def cells_in(name: str, side: int, sides: int) -> int:
    if sides == 3:
        return side**2 if name == "triangle" else 6 * side**2
    return side * (side + 1) // 2 if name == "triangle" else 3 * side * (side - 1) + 1


def edges_in(name: str, side: int, sides: int) -> int:
    """The inner edges of a named board."""
    if name == "triangle":
        return 3 * side * (side - 1) // 2
    return 9 * side**2 - 3 * side if sides == 3 else 9 * side**2 - 15 * side + 6


def named_boards(sides: int) -> Iterator[tuple[str, int]]:
    """The name and the side of each that is within the limit, the hexagons first."""
    for name in ("hexagon", "triangle"):
        for side in count(1):
            if cells_in(name, side, sides) > limits.TILES:
                break
            yield name, side


def normalised(outline: str, sides: int) -> str | None:
    """One text for each board: its name, or else its drawing. None for a rectangle of squares."""
    board = board_of(outline, sides)
    if sides == 4 and len(board.cells) == board.rows * board.columns:
        return None
    rows = _rows_of(outline, sides)
    for name, side in named_boards(sides) if sides != 4 else ():
        if cells_in(name, side, sides) == len(board.cells) and _named(name, side, sides) == rows:
            return f"{name}:{side}"
    return "/".join(rows)
