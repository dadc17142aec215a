"""Edge-matching tiles as scenes: on their board, or laid out in file order."""

from collections.abc import Sequence

from csolve.puzzles.tiles import board as geometry
from csolve.puzzles.tiles.checking import clashes
from csolve.puzzles.tiles.repairs import TileRepair
from csolve.puzzles.tiles.rules import Faces, TilePuzzle
from csolve.render.palette import FLOOR, INK
from csolve.render.scene import Group, Scene, Shape, sheet
from csolve.render.terminal import width_of
from csolve.render.tiles.card import LABEL_SCALE, badge, face_of, outline, red_bar
from csolve.render.tiles.labels import LONGEST_NUMBER
from csolve.render.tiles.marks import Marks

_BOARD_PIXELS = 900  # for the longer side, if that makes tiles neither too small nor too large
_WORKSHEET_UNIT = 280
BORDER = 2
ROOM_OF_A_CARD = 1.25  # on a sheet, with its name and the gap, in tiles
_NAME = 0.22  # the size of the name above a card, in tiles
_LOOSE = {3: geometry.UP, 4: geometry.SQUARE, 6: geometry.HEXAGON}


def unit_of(puzzle: TilePuzzle) -> int:
    """The width of a card in pixels. Words and pictures need larger ones than numbers do."""
    if puzzle.is_worksheet:
        return _WORKSHEET_UNIT
    has_words = any(len(str(colour)) > LONGEST_NUMBER for colour in puzzle.mate_of)
    least, most = (110, 170) if has_words or puzzle.art else (48, 84)
    scale = LABEL_SCALE[puzzle.sides_of_tile]
    fitting = int(_BOARD_PIXELS // cards_across(puzzle))
    return round(max(least, min(most, fitting)) / scale)


def cards_across(puzzle: TilePuzzle) -> float:
    """The longer side of the board, in cards."""
    extent = puzzle.graph.extent
    return max(extent.real, extent.imag)


def loose_shape(puzzle: TilePuzzle) -> geometry.Shape:
    """How a card stands when it is not on the board."""
    return _LOOSE[puzzle.sides_of_tile]


def bounds_of(shape: geometry.Shape) -> tuple[complex, complex]:
    """The size of a card, and where its middle is from the top left of that box."""
    corners = shape.corners()
    top = min(corner.imag for corner in corners)
    return complex(1, max(corner.imag for corner in corners) - top), complex(0.5, -top)


def shows_names(puzzle: TilePuzzle) -> bool:
    """Whether the cards have names that fit on a badge."""
    return bool(puzzle.names) and max(map(width_of, puzzle.names)) <= LONGEST_NUMBER


def badge_of(
    puzzle: TilePuzzle, piece: int, shape: geometry.Shape, unit: float, tip: int | None = None
) -> list[Shape]:
    return badge(puzzle.name_of(piece) if shows_names(puzzle) else str(piece), shape, unit, tip)


def at(point: complex, shapes: Sequence[Shape], key: str = "") -> Group:
    return Group(point.real, point.imag, shapes, key)


def middles_of(puzzle: TilePuzzle) -> list[complex]:
    """Those of the cells in the board's scene."""
    unit = unit_of(puzzle)
    return [middle * unit + _rim(puzzle) for middle in puzzle.graph.middles]


def _rim(puzzle: TilePuzzle) -> complex:
    """The room that the border takes, which is most at a triangle's corner."""
    return complex(1, 1) * BORDER * (2 if puzzle.board else 1)


def tray(puzzle: TilePuzzle) -> Scene:
    """The dark ground that a board's tiles lie on."""
    unit = unit_of(puzzle)
    grounds = {shape: [outline(shape, unit, INK, BORDER)] for shape in set(puzzle.graph.shapes)}
    cells = zip(middles_of(puzzle), puzzle.graph.shapes, strict=True)
    size = puzzle.graph.extent * unit + 2 * _rim(puzzle)
    return Scene(size.real, size.imag, [at(middle, grounds[shape]) for middle, shape in cells])


def board(puzzle: TilePuzzle, marks: Marks, faces: Faces) -> Scene:
    """A full or partial board, with its cards named and its clashes marked."""
    unit = unit_of(puzzle)
    layout = puzzle.identify(faces)
    middles = middles_of(puzzle)
    ground = tray(puzzle)
    shapes = list(ground.shapes)
    for cell, (face, shape) in enumerate(zip(faces, puzzle.graph.shapes, strict=True)):
        content = face_of(face, shape, marks, unit) if face else [outline(shape, unit, FLOOR, -1)]
        if placed := layout[cell]:
            tip = placed.turns if puzzle.rotate else None
            content += badge_of(puzzle, placed.piece, shape, unit, tip)
        shapes.append(at(middles[cell], content, key=f"tile{cell}"))
    bars: list[Shape] = []
    for edge in clashes(puzzle, faces):
        bars += red_bar(middles[edge.one], puzzle.graph.shapes[edge.one], edge.side, unit)
    shapes.append(Group(0, 0, bars, key="clashes"))
    return Scene(ground.width, ground.height, shapes)


def cards(puzzle: TilePuzzle, marks: Marks, across: int, suspects: Sequence[TileRepair]) -> Scene:
    """The tiles in file order, each under its name and with room to cut it out."""
    unit = unit_of(puzzle)
    shape = loose_shape(puzzle)
    size, middle = bounds_of(shape)
    size = size * unit + 2 * _rim(puzzle)
    marked_sides: dict[int, set[int]] = {}
    for repair in suspects:
        marked_sides.setdefault(repair.piece, set()).update(_sides_changed(puzzle, repair))
    scenes = []
    for piece, tile in enumerate(puzzle.tiles, 1):
        shapes = [outline(shape, unit, INK, BORDER), *face_of(tile, shape, marks, unit)]
        for side in sorted(marked_sides.get(piece, ())):
            shapes += red_bar(0, shape, side, unit)
        card = Scene(size.real, size.imag, [at(middle * unit + _rim(puzzle), shapes)])
        name_size = _NAME * unit * LABEL_SCALE[len(tile)]
        scenes.append(card.captioned(puzzle.name_of(piece), name_size))
    return sheet(scenes, across)


def _sides_changed(puzzle: TilePuzzle, repair: TileRepair) -> list[int]:
    tile = puzzle.tiles[repair.piece - 1]
    return [side for side, colour in enumerate(repair.applied_to(tile)) if colour != tile[side]]
