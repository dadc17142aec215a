"""Edge-matching tiles as a scene: four coloured triangles each, with their numbers or words.

The `unit` is the width of a cell in pixels. A side is given as the direction (x, y) from the middle
of its tile, so (y, x) runs along it.
"""

from collections.abc import Sequence

from csolve.puzzles.tiles.checking import clashes
from csolve.puzzles.tiles.repairs import TileRepair
from csolve.puzzles.tiles.rules import LEFT, RIGHT, SIDES, Faces, Placed, Tile, TilePuzzle
from csolve.render.palette import FLOOR, INK, PAPER, RED, ink_on
from csolve.render.scene import Group, Polygon, Rect, Scene, Shape, Text, sheet
from csolve.render.terminal import width_of
from csolve.render.tiles.labels import LONGEST_NUMBER, lines_of, size_of
from csolve.render.tiles.marks import Mark, Marks

_OUTWARDS = ((0, -1), (1, 0), (0, 1), (-1, 0))  # top, right, bottom, left as (x, y)
_BOARD_PIXELS = 900  # for the longer side, if that makes tiles neither too small nor too large
BORDER = 2
ROOM_OF_A_CARD = 1.25  # on a sheet, with its name and the gap, in tiles
_BADGE = 0.125  # its radius, in tiles
_NAME = 0.22  # the size of the name above a card, in tiles
_SEAM = 0.7  # how far each triangle stands back from the middle and the corners


def unit_of(puzzle: TilePuzzle) -> int:
    """Words need larger tiles than numbers do."""
    has_words = any(len(str(colour)) > LONGEST_NUMBER for colour in puzzle.mate_of)
    least, most = (110, 170) if has_words else (48, 84)
    fitting = _BOARD_PIXELS // max(puzzle.rows, puzzle.columns)
    return max(least, min(most, fitting))


def _tile(face: Tile, marks: Marks, unit: float) -> list[Shape]:
    """A tile is drawn round the origin, so that the player can turn it."""
    radius = unit / 2 - 1
    shapes: list[Shape] = [Rect(-radius, -radius, 2 * radius, 2 * radius, PAPER)]
    for colour, (x, y) in zip(face, _OUTWARDS, strict=True):
        mark = marks[colour]
        apex = x * _SEAM, y * _SEAM
        shapes.append(Polygon([apex, *_on_side(x, y, radius, radius - _SEAM)], mark.fill))
        shapes += _half_mark(mark, x, y, radius)
        shapes.append(_label(mark, x, y, unit))
    return shapes


def _on_side(x: int, y: int, radius: float, reach: float) -> list[tuple[float, float]]:
    """The two points on a side of the tile that lie `reach` from the side's middle."""
    return [(x * radius + y * along, y * radius + x * along) for along in (reach, -reach)]


def _half_mark(mark: Mark, x: int, y: int, radius: float) -> list[Shape]:
    """Half of a diamond on the edge, dark for one half of a pair and light for the other."""
    if not mark.half:
        return []

    def wedge(depth: float, fill: str) -> Shape:
        apex = x * (radius - depth), y * (radius - depth)
        return Polygon([apex, *_on_side(x, y, radius, 2 * depth)], fill)

    shapes = [wedge(0.17 * radius, INK)]
    if mark.half < 0:
        shapes.append(wedge(0.13 * radius, PAPER))
    return shapes


def _label(mark: Mark, x: int, y: int, unit: float) -> Shape:
    """The colour's name in up to three lines, as large as fits its triangle."""
    lines = lines_of(mark.label)
    size = unit * size_of(mark.label)
    distance = 0.33 * unit
    if mark.half:  # The diamond needs room.
        size = min(size, 0.17 * unit)
        distance = 0.29 * unit
    middle = (len(lines) - 1) / 2
    texts = [
        Text(0, (index - middle) * size * 1.1, line, size, ink_on(mark.fill))
        for index, line in enumerate(lines)
    ]
    # The player turns the inner group back, so that the label stays upright.
    return Group(x * distance, y * distance, [Group(0, 0, texts)])


def shows_names(puzzle: TilePuzzle) -> bool:
    """Whether the cards have names that fit on a badge."""
    return bool(puzzle.names) and max(map(width_of, puzzle.names)) <= LONGEST_NUMBER


def _badge(puzzle: TilePuzzle, placed: Placed, unit: float) -> list[Shape]:
    """The card's name or number in its middle, with a tip towards the side listed as its top."""
    name = puzzle.name_of(placed.piece) if shows_names(puzzle) else str(placed.piece)
    radius = _BADGE * unit
    shapes: list[Shape] = [_disc(radius, INK), _disc(radius - 1, PAPER)]
    if puzzle.rotate:
        x, y = _OUTWARDS[placed.turns]
        shapes = [_tip(x, y, 1.15 * radius, PAPER), _tip(x, y, radius, INK), *shapes]
    size = radius * min(1.35, 2.7 / max(1, width_of(name)))
    return [*shapes, Group(0, 0, [Group(0, 0, [Text(0, 0, name, size)])])]


def _tip(x: int, y: int, radius: float, fill: str) -> Shape:
    apex = x * 1.55 * radius, y * 1.55 * radius
    return Polygon([apex, *_on_side(x, y, 0.5 * radius, 0.7 * radius)], fill)


def _disc(radius: float, fill: str) -> Shape:
    return Rect(-radius, -radius, 2 * radius, 2 * radius, fill, radius)


def _empty_cell(unit: int) -> list[Shape]:
    corner = 1 - unit / 2
    return [Rect(corner, corner, unit - 2, unit - 2, FLOOR)]


def _side_mark(middle: tuple[float, float], side: int, unit: float) -> list[Shape]:
    """A red bar along this side of a cell, on a white ground so that it shows on any colour."""
    cell_x, cell_y = middle
    out_x, out_y = _OUTWARDS[side]
    x = cell_x + out_x * unit / 2
    y = cell_y + out_y * unit / 2

    def bar(length: float, thickness: float, fill: str) -> Shape:
        width, height = (thickness, length) if side in (RIGHT, LEFT) else (length, thickness)
        return Rect(x - width / 2, y - height / 2, width, height, fill, radius=thickness / 2)

    return [bar(0.94 * unit, 0.15 * unit, PAPER), bar(0.88 * unit, 0.09 * unit, RED)]


def board(puzzle: TilePuzzle, marks: Marks, faces: Faces) -> Scene:
    """A full or partial board, with its cards named and its clashes marked."""
    unit = unit_of(puzzle)
    layout = puzzle.identify(faces)
    width = puzzle.columns * unit + 2 * BORDER
    height = puzzle.rows * unit + 2 * BORDER
    middles = [
        ((column + 0.5) * unit + BORDER, (row + 0.5) * unit + BORDER)
        for row, column in puzzle.cells
    ]
    shapes: list[Shape] = [Rect(0, 0, width, height, INK, radius=3)]
    for index, (face, (x, y)) in enumerate(zip(faces, middles, strict=True)):
        content = _empty_cell(unit) if face is None else _tile(face, marks, unit)
        if placed := layout[index]:
            content += _badge(puzzle, placed, unit)
        shapes.append(Group(x, y, content, key=f"tile{index}"))
    bars: list[Shape] = []
    for edge in clashes(puzzle, faces):
        bars += _side_mark(middles[edge.one], edge.side, unit)
    shapes.append(Group(0, 0, bars, key="clashes"))
    return Scene(width, height, shapes)


def cards(puzzle: TilePuzzle, marks: Marks, across: int, suspects: Sequence[TileRepair]) -> Scene:
    """The tiles in file order, each under its name and with room to cut it out."""
    unit = unit_of(puzzle)
    width = unit + 2 * BORDER
    middle = width / 2
    marked_sides: dict[int, set[int]] = {}
    for repair in suspects:
        sides = [RIGHT, LEFT] if repair.side is None else [SIDES.index(repair.side)]
        marked_sides.setdefault(repair.piece, set()).update(sides)
    scenes = []
    for piece, tile in enumerate(puzzle.tiles, 1):
        shapes: list[Shape] = [Rect(0, 0, width, width, INK)]
        shapes.append(Group(middle, middle, _tile(tile, marks, unit)))
        for side in sorted(marked_sides.get(piece, ())):
            shapes += _side_mark((middle, middle), side, unit)
        scenes.append(Scene(width, width, shapes).captioned(puzzle.name_of(piece), _NAME * unit))
    return sheet(scenes, across)
