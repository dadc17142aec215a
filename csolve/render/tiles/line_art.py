"""A board that is no rectangle, in the terminal: each cell's outline, with its labels inside.

    +           +
   / \\         / \\        +-----+
  /a b\\       /f a\\       |  a  |
 /  c  \\     +     +      |d   b|
+-------+    |e   b|      |  c  |
"""

from typing import NamedTuple

from csolve.puzzles.tiles.board import DOWN, HEXAGON, SQUARE, UP, Shape
from csolve.puzzles.tiles.checking import clashes
from csolve.puzzles.tiles.rules import Faces, TilePuzzle
from csolve.render.palette import PAPER, RED
from csolve.render.terminal import Block, Terminal, width_of
from csolve.render.tiles.labels import with_initials
from csolve.render.tiles.marks import Mark, marks_of

Place = tuple[int, int]  # a line and a column of characters
_STROKES = {(0, 1): "-", (1, 0): "|", (1, 1): "\\", (1, -1): "/"}  # by the step along the line


class _Pattern(NamedTuple):
    """A cell's corners, and for each side the first place of the room for its label.

    `pitch` is how far a row and a column of the board move them.
    """

    corners: list[Place]
    labels: list[Place]
    pitch: Place


def _pattern_of(shape: Shape, width: int) -> _Pattern:
    """For labels that are `width` wide."""
    h = width + (2 if shape is HEXAGON else 3)  # half of the cell's width
    left, middle, right = h - width, h - width // 2, h + 1
    if shape is UP:
        return _Pattern(
            [(0, h), (h, 2 * h), (h, 0)], [(h - 2, right), (h - 1, middle), (h - 2, left)], (h, h)
        )
    if shape is DOWN:
        return _Pattern([(0, 0), (0, 2 * h), (h, h)], [(1, middle), (2, right), (2, left)], (h, h))
    if shape is SQUARE:
        corners = [(0, 0), (0, 2 * h), (4, 2 * h), (4, 0)]
        return _Pattern(corners, [(1, middle), (2, 2 * h - width), (3, middle), (2, 1)], (4, 2 * h))
    corners = [(0, h), (h, 2 * h), (h + 2, 2 * h), (2 * h + 2, h), (h + 2, 0), (h, 0)]
    on_right = [(h - 1, right), (h + 1, right + 1), (h + 3, right)]
    on_left = [(h + 3, left), (h + 1, left - 1), (h - 1, left)]
    return _Pattern(corners, on_right + on_left, (h + 2, h))


def board(terminal: Terminal, puzzle: TilePuzzle, faces: Faces) -> Block:
    """Long labels are shortened, and get a key. X marks a clash."""
    whole = marks_of(puzzle)
    marks = with_initials(whole)
    width = max(
        (width_of(marks[colour].label) for face in faces for colour in face or ()), default=1
    )
    clashing = {(edge.one, edge.side) for edge in clashes(puzzle, faces)}
    canvas: dict[Place, str] = {}
    crosses: dict[Place, str] = {}
    for cell, ((row, column), shape) in enumerate(
        zip(puzzle.cells, puzzle.graph.shapes, strict=True)
    ):
        corners, labels, (down, across) = _pattern_of(shape, max(1, width))
        top, left = row * down, column * across
        corners = [(top + y, left + x) for y, x in corners]
        for side, corner in enumerate(corners):
            places, stroke = _line(corner, corners[(side + 1) % len(corners)])
            canvas |= dict.fromkeys(places, terminal.dim(stroke)) | {corner: terminal.dim("+")}
            if (cell, side) in clashing:
                crosses |= dict.fromkeys(places, terminal.on(RED, "X", bold=True))
        for colour, (y, x) in zip(faces[cell] or (), labels, strict=False):
            canvas |= _label(terminal, marks[colour], (top + y, left + x), width)
    shortened = [
        f"{marks[colour].label} = {mark.label}"
        for colour, mark in whole.items()
        if marks[colour] != mark
    ]
    key = terminal.side_by_side([[entry] for entry in shortened])
    return [*_bands(canvas | crosses, terminal.width - width), *filter(None, key)]


def _line(start: Place, end: Place) -> tuple[list[Place], str]:
    """The places between two corners, and the character that draws them."""
    (y, x), (last_y, last_x) = sorted([start, end])
    length = max(last_y - y, abs(last_x - x))
    down, right = (last_y - y) // length, (last_x - x) // length
    return [(y + n * down, x + n * right) for n in range(1, length)], _STROKES[down, right]


def _label(terminal: Terminal, mark: Mark, start: Place, width: int) -> dict[Place, str]:
    """Its first place holds the whole text, and so its other places hold nothing."""
    y, x = start
    x += (width - width_of(mark.label)) // 2
    text = mark.label if mark.fill == PAPER else terminal.on(mark.fill, mark.label)
    places = [(y, x + n) for n in range(width_of(mark.label))]
    return dict.fromkeys(places, "") | dict.fromkeys(places[:1], text)


def _bands(canvas: dict[Place, str], room: int) -> Block:
    """Its lines, cut into bands of so many columns."""
    height = 1 + max(y for y, _ in canvas)
    width = 1 + max(x for _, x in canvas)
    lines: Block = []
    for first in range(0, width, max(1, room)):
        if first:
            lines += ["", "Further to the right:"]
        columns = range(first, min(width, first + room))
        lines += ["".join(canvas.get((y, x), " ") for x in columns).rstrip() for y in range(height)]
    return lines
