"""One card as shapes round the origin: a coloured wedge for each side, with its label or picture.

The `unit` is the width of a card in pixels. A point is a complex number, so a quarter turn
clockwise is a product with 1j.
"""

import struct
from collections.abc import Iterable

from csolve.puzzles.tiles import board
from csolve.puzzles.tiles.board import direction
from csolve.puzzles.tiles.rules import Tile
from csolve.render.palette import INK, PAPER, RED, ink_on
from csolve.render.scene import Group, Picture, Polygon, Rect, Shape, Text
from csolve.render.terminal import width_of
from csolve.render.tiles.labels import lines_of, size_of
from csolve.render.tiles.lettering import lettering
from csolve.render.tiles.marks import Mark, Marks

_SEAM = 0.7  # how far each wedge stands back from the middle and the corners, in pixels
_DIAMOND = 0.17  # the depth of its half, as a share of the way from the edge to the middle
_DEEPEST_PICTURE = 0.72  # likewise
# By the number of sides: the size of a label against that on a square, and the radius of a badge.
LABEL_SCALE = {3: 0.62, 4: 1.0, 6: 0.75}
_BADGE = {3: 0.062, 4: 0.125, 6: 0.115}


def polygon(points: Iterable[complex], fill: str) -> Polygon:
    return Polygon([(point.real, point.imag) for point in points], fill)


def outline(shape: board.Shape, unit: float, fill: str, grown: float = 0) -> Polygon:
    """The whole cell, with each side moved outwards by `grown` pixels."""
    scale = unit + grown / shape.apothem
    return polygon((scale * corner for corner in shape.corners()), fill)


def _wedge(out: complex, apex: float, base: float, reach: float, fill: str) -> Polygon:
    """Its apex and its base lie so far along `out`, and the base has this `reach` to each side."""
    return polygon([out * apex, out * (base - 1j * reach), out * (base + 1j * reach)], fill)


def face_of(face: Tile, shape: board.Shape, marks: Marks, unit: float) -> list[Shape]:
    """It stands back by a pixel from the outline of its cell."""
    radius = shape.apothem * unit - 1
    reach = radius * shape.side_length / (2 * shape.apothem)
    shapes: list[Shape] = [outline(shape, unit, PAPER, grown=-1)]
    labels: list[Shape] = []
    for side, colour in enumerate(face):
        mark = marks[colour]
        angle = shape.angle_of(side)
        out = direction(angle)
        shapes.append(_wedge(out, _SEAM, radius, reach - _SEAM, mark.fill))
        if mark.half:  # Half of a diamond, dark for one half of a pair and light for the other.
            for share, fill in [(_DIAMOND, INK), (0.13, PAPER)][: 1 if mark.half > 0 else 2]:
                shapes.append(_wedge(out, radius * (1 - share), radius, 2 * share * radius, fill))
        if mark.art:
            labels.append(_picture(mark.art, angle, radius, reach))
        elif mark.lies_along:
            labels += _label_along(mark, shape, angle, unit)
        else:
            labels.append(_upright_label(mark, shape, out, unit))
    return shapes + labels


def _picture(png: bytes, angle: float, radius: float, reach: float) -> Shape:
    """As large as fits the wedge, with its cut on the edge."""
    across, deep = struct.unpack(">II", png[16:24])  # A PNG gives its width and its height there.
    scale = min(1 / (across / (2 * reach) + deep / radius), _DEEPEST_PICTURE * radius / deep)
    middle = direction(angle) * (radius - scale * deep / 2)
    return Picture(middle.real, middle.imag, scale * across, scale * deep, png, angle - 180)


def _label_along(mark: Mark, shape: board.Shape, angle: float, unit: float) -> list[Shape]:
    size, lines = lettering(mark.label, shape, _DIAMOND * shape.apothem if mark.half else 0)
    texts: list[Shape] = []
    for line, depth in lines:
        at = direction(angle) * (shape.apothem - depth) * unit
        if line:
            ink = ink_on(mark.fill)
            texts.append(Text(at.real, at.imag, line, size * unit, ink, angle=angle - 180))
    return texts


def _upright_label(mark: Mark, shape: board.Shape, out: complex, unit: float) -> Shape:
    """The colour's name in up to three lines, as large as fits its wedge."""
    lines = lines_of(mark.label)
    share = min(size_of(mark.label), 0.17) if mark.half else size_of(mark.label)
    size = unit * share * LABEL_SCALE[len(shape.steps)]
    at = out * unit * shape.apothem * (0.58 if mark.half else 0.66)  # The diamond needs room.
    middle = (len(lines) - 1) / 2
    texts = [
        Text(0, (index - middle) * size * 1.1, line, size, ink_on(mark.fill))
        for index, line in enumerate(lines)
    ]
    return _upright(at, texts)


def _upright(at: complex, texts: Iterable[Text]) -> Shape:
    """The players turn the inner group back, so that these stay upright on a turned card."""
    return Group(at.real, at.imag, [Group(0, 0, list(texts))])


def badge(name: str, shape: board.Shape, unit: float, tip: int | None) -> list[Shape]:
    """The card's name or number in its middle, with a tip towards the side `tip`, if any."""
    radius = _BADGE[len(shape.steps)] * unit
    shapes: list[Shape] = []
    if tip is not None:
        out = direction(shape.angle_of(tip))
        for size, fill in ((1.15 * radius, PAPER), (radius, INK)):
            shapes.append(_wedge(out, 1.55 * size, 0.5 * size, 0.7 * size, fill))
    shapes += [_disc(radius, INK), _disc(radius - 1, PAPER)]
    size = radius * min(1.35, 2.7 / max(1, width_of(name)))
    return [*shapes, _upright(0, [Text(0, 0, name, size)])]


def _disc(radius: float, fill: str) -> Shape:
    return Rect(-radius, -radius, 2 * radius, 2 * radius, fill, radius)


def red_bar(middle: complex, shape: board.Shape, side: int, unit: float) -> list[Shape]:
    """Along this side of a cell, on a white ground so that it shows on any colour."""
    out = direction(shape.angle_of(side))
    length = shape.side_length * unit

    def bar(along: float, across: float, fill: str) -> Shape:
        reach, half = along * length / 2, across * unit * shape.apothem
        # Its ends are pointed, so that bars do not overlap at a corner.
        ends = [1j * reach, half + 1j * (reach - half), half - 1j * (reach - half)]
        points = [*ends, *(-point for point in ends)]
        return polygon((middle + out * (shape.apothem * unit + point) for point in points), fill)

    return [bar(0.96, 0.15, PAPER), bar(0.88, 0.09, RED)]
