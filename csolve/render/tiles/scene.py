"""Edge-matching tiles as a scene: four coloured triangles each, with their numbers or words."""

import re

from csolve.puzzles.tiles.rules import RIGHT, Faces, Tile, TilePuzzle, clashes
from csolve.render.palette import FLOOR, INK, PAPER, RED, ink_on
from csolve.render.scene import Group, Polygon, Rect, Scene, Shape, Text
from csolve.render.terminal import width_of
from csolve.render.tiles.marks import Mark, Marks, marks_of

_OUTWARDS = ((0, -1), (1, 0), (0, 1), (-1, 0))  # top, right, bottom, left as (x, y)
_LONGEST_NUMBER, _LONGEST_WORD = 3, 24


def unit_of(puzzle: TilePuzzle) -> int:
    """Words need larger tiles than numbers do."""
    worded = any(len(str(colour)) > _LONGEST_NUMBER for colour in puzzle.mate_of)
    least, most = (110, 170) if worded else (48, 84)
    return max(least, min(most, 900 // max(puzzle.rows, puzzle.columns)))


def _tile(face: Tile, marks: Marks, unit: float) -> list[Shape]:
    """Drawn round the origin, so that the player can turn it, and turn each label back."""
    half, seam = unit / 2 - 1, 0.7
    shapes: list[Shape] = [Rect(-half, -half, 2 * half, 2 * half, PAPER)]
    for colour, (x, y) in zip(face, _OUTWARDS, strict=True):
        mark, wing = marks[colour], half - seam
        points = [
            (x * seam, y * seam),
            (x * half + y * wing, y * half + x * wing),
            (x * half - y * wing, y * half - x * wing),
        ]
        shapes += [Polygon(points, mark.fill), *_half_mark(mark, x, y, half)]
        lines = [word[:_LONGEST_WORD] for word in re.split(r"[/ ]+", mark.label, maxsplit=2)]
        size = unit * min(0.22 / len(lines) ** 0.8, 0.42 / max(map(width_of, lines)))
        size, out = (min(size, 0.17 * unit), 0.28 * unit) if mark.half else (size, 0.31 * unit)
        texts = [
            Text(0, (n - (len(lines) - 1) / 2) * size * 1.1, line, size, ink_on(mark.fill))
            for n, line in enumerate(lines)
        ]
        shapes.append(Group(x * out, y * out, [Group(0, 0, texts)]))
    return shapes


def _half_mark(mark: Mark, x: int, y: int, half: float) -> list[Shape]:
    """Half of a diamond on the edge, dark for one half of a pair and light for the other."""

    def wedge(size: float, fill: str) -> Shape:
        across = [(x * half + y * way, y * half + x * way) for way in (2 * size, -2 * size)]
        return Polygon([(x * (half - size), y * (half - size)), *across], fill)

    light = [wedge(0.13 * half, PAPER)] if mark.half < 0 else []
    return [wedge(0.17 * half, INK), *light] if mark.half else []


def _clash_mark(x: float, y: float, across: bool, unit: float) -> list[Shape]:
    """A red bar along the edge, on a white ground so that it shows on any colour."""
    shapes: list[Shape] = []
    for long, thick, fill in ((0.94, 0.15, PAPER), (0.88, 0.09, RED)):
        width, height = (thick * unit, long * unit) if across else (long * unit, thick * unit)
        shapes.append(Rect(x - width / 2, y - height / 2, width, height, fill, thick * unit / 2))
    return shapes


def board(puzzle: TilePuzzle, faces: Faces, *, marked: bool = True) -> Scene:
    unit, colours = unit_of(puzzle), marks_of(puzzle)
    width, height = puzzle.columns * unit + 4, puzzle.rows * unit + 4
    shapes: list[Shape] = [Rect(0, 0, width, height, INK, 3)]
    middles = [((column + 0.5) * unit + 2, (row + 0.5) * unit + 2) for row, column in puzzle.cells]
    for index, (face, (x, y)) in enumerate(zip(faces, middles, strict=True)):
        gap = [Rect(1 - unit / 2, 1 - unit / 2, unit - 2, unit - 2, FLOOR)]
        shapes.append(
            Group(x, y, gap if face is None else _tile(face, colours, unit), f"tile{index}")
        )
    marks: list[Shape] = []
    for one, _, side in clashes(puzzle, faces) if marked else ():
        x, y = (a + b * unit / 2 for a, b in zip(middles[one], _OUTWARDS[side], strict=True))
        marks += _clash_mark(x, y, side == RIGHT, unit)
    return Scene(width, height, [*shapes, Group(0, 0, marks, "clashes")])
