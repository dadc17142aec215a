"""Edge-matching tiles as a scene: four coloured triangles each, with their numbers."""

from collections.abc import Mapping

from csolve.puzzles.tiles.rules import RIGHT, Faces, Tile, TilePuzzle, clashes
from csolve.render.palette import FLOOR, INK, PAPER, RED, WALL, ink_on
from csolve.render.scene import Group, Polygon, Rect, Scene, Shape, Text
from csolve.render.tiles.text import tile_colours

_OUTWARDS = ((0, -1), (1, 0), (0, 1), (-1, 0))  # top, right, bottom, left as (x, y)


def unit_of(puzzle: TilePuzzle) -> int:
    return max(48, min(84, 900 // max(puzzle.rows, puzzle.columns)))


def _tile(face: Tile, colours: Mapping[int, str], unit: float) -> list[Shape]:
    """Drawn round the origin, so that the player can turn it."""
    half, seam = unit / 2 - 1, 0.7
    shapes: list[Shape] = [Rect(-half, -half, 2 * half, 2 * half, PAPER)]
    for colour, (x, y) in zip(face, _OUTWARDS, strict=True):
        fill, wing = colours.get(colour, WALL), half - seam
        points = [
            (x * seam, y * seam),
            (x * half + y * wing, y * half + x * wing),
            (x * half - y * wing, y * half - x * wing),
        ]
        size = unit * min(0.22, 0.42 / len(str(colour)))
        shapes += [
            Polygon(points, fill),
            Text(x * unit * 0.31, y * unit * 0.31, str(colour), size, ink_on(fill)),
        ]
    return shapes


def _clash_mark(x: float, y: float, across: bool, unit: float) -> list[Shape]:
    """A red bar along the edge, on a white ground so that it shows on any colour."""
    shapes: list[Shape] = []
    for long, thick, fill in ((0.94, 0.15, PAPER), (0.88, 0.09, RED)):
        width, height = (thick * unit, long * unit) if across else (long * unit, thick * unit)
        shapes.append(Rect(x - width / 2, y - height / 2, width, height, fill, thick * unit / 2))
    return shapes


def board(puzzle: TilePuzzle, faces: Faces, *, marked: bool = True) -> Scene:
    unit, colours = unit_of(puzzle), tile_colours(puzzle)
    width, height = puzzle.columns * unit + 4, puzzle.rows * unit + 4
    shapes: list[Shape] = [Rect(0, 0, width, height, INK, 3)]
    middles = [((column + 0.5) * unit + 2, (row + 0.5) * unit + 2) for row, column in puzzle.cells]
    for index, (face, (x, y)) in enumerate(zip(faces, middles, strict=True)):
        gap = [Rect(1 - unit / 2, 1 - unit / 2, unit - 2, unit - 2, FLOOR)]
        shapes.append(
            Group(x, y, gap if face is None else _tile(face, colours, unit), f"tile{index}")
        )
    marks: list[Shape] = []
    for one, other, side in clashes(puzzle, faces) if marked else ():
        x, y = ((a + b) / 2 for a, b in zip(middles[one], middles[other], strict=True))
        marks += _clash_mark(x, y, side == RIGHT, unit)
    return Scene(width, height, [*shapes, Group(0, 0, marks, "clashes")])
