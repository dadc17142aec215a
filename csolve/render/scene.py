"""A picture as a list of shapes. Each puzzle describes itself once; SVG and raster both draw it."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any, NamedTuple

from csolve.base.text import printable
from csolve.render.palette import INK, MUTED

MARGIN = 16
_CAPTION_SIZE = 14
_PARAGRAPH_SIZE = 12
_LONGEST_CAPTION = 120
# These are in units of the font size.
_LETTER_WIDTH = 0.58  # a generous mean
_SMALLEST_CAPTION = 0.7
_CAPTION_MIDDLE = 0.7
_CAPTION_HEIGHT = 1.8
_LINE_HEIGHT = 1.4


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str
    radius: float = 0


class Polygon(NamedTuple):
    points: Sequence[tuple[float, float]]
    fill: str


class Text(NamedTuple):
    """`y` is the middle of the line. `x` is its middle too, unless `left`.

    A centred line may be turned about its middle, by an `angle` in degrees clockwise.
    """

    x: float
    y: float
    text: str
    size: float
    fill: str = INK
    left: bool = False
    angle: float = 0


class Picture(NamedTuple):
    """A PNG with its middle at (x, y), turned about that by an `angle` in degrees clockwise."""

    x: float
    y: float
    width: float
    height: float
    png: bytes
    angle: float = 0


class Squares(NamedTuple):
    """The true cells of a numpy mask, each `size` wide less a `gap`."""

    mask: Any
    size: int
    gap: int
    fill: str


class Group(NamedTuple):
    """Shapes moved by (x, y). The HTML player finds a group by its `key`."""

    x: float
    y: float
    shapes: Sequence[Shape]
    key: str = ""


Shape = Rect | Polygon | Text | Picture | Squares | Group


@dataclass(frozen=True)
class Scene:
    width: float
    height: float
    shapes: Sequence[Shape]

    def captioned(self, caption: str, size: float = _CAPTION_SIZE) -> Scene:
        """With a line of text above it, which shrinks a little rather than widen the scene."""
        text = printable(caption)[:_LONGEST_CAPTION]
        size_that_fits = self.width / (_LETTER_WIDTH * max(1, len(text)))
        font_size = max(_SMALLEST_CAPTION * size, min(size, size_that_fits))
        colour = MUTED if size <= _CAPTION_SIZE else INK
        line = Text(0, _CAPTION_MIDDLE * size, text, font_size, colour, left=True)
        above = round(_CAPTION_HEIGHT * size)
        width = max(self.width, _LETTER_WIDTH * font_size * len(text))
        return Scene(width, self.height + above, [line, Group(0, above, self.shapes)])

    def padded(self) -> Scene:
        width = round(self.width) + 2 * MARGIN
        height = round(self.height) + 2 * MARGIN
        return Scene(width, height, [Group(MARGIN, MARGIN, self.shapes)])


def sheet(scenes: Sequence[Scene], across: int, gap: float = MARGIN) -> Scene:
    """Scenes in rows of equal cells."""
    cell_width = max(scene.width for scene in scenes) + gap
    cell_height = max(scene.height for scene in scenes) + gap
    shapes = []
    for index, scene in enumerate(scenes):
        row, column = divmod(index, across)
        shapes.append(Group(column * cell_width, row * cell_height, scene.shapes))
    rows = ceil(len(scenes) / across)
    columns = min(across, len(scenes))
    return Scene(columns * cell_width - gap, rows * cell_height - gap, shapes)


def stack(scenes: Sequence[Scene]) -> Scene:
    """Scenes one below the other."""
    shapes = []
    top = 0.0
    for scene in scenes:
        shapes.append(Group(0, top, scene.shapes))
        top += scene.height + MARGIN
    return Scene(max(scene.width for scene in scenes), top - MARGIN, shapes)


def paragraph(lines: Sequence[str]) -> Scene:
    """Lines of small text, which are not wrapped."""
    texts = [printable(line)[:_LONGEST_CAPTION] for line in lines]
    pitch = _LINE_HEIGHT * _PARAGRAPH_SIZE
    shapes = [
        Text(0, (index + 0.5) * pitch, text, _PARAGRAPH_SIZE, left=True)
        for index, text in enumerate(texts)
    ]
    width = _LETTER_WIDTH * _PARAGRAPH_SIZE * max(map(len, texts), default=0)
    return Scene(width, len(texts) * pitch, shapes)


def wrapped(text: str, width: float) -> Scene:
    """A paragraph of small text, in lines that fit this width."""
    return paragraph(textwrap.wrap(text, int(width / (_LETTER_WIDTH * _PARAGRAPH_SIZE))))


def pages_of(scenes: Iterable[Scene], height: float) -> list[Scene]:
    """Stacks of the scenes, each with as many as fit this height."""
    pages: list[list[Scene]] = []
    room = 0.0
    for scene in scenes:
        if scene.height > room or not pages:
            pages.append([])
            room = height
        pages[-1].append(scene)
        room -= scene.height + MARGIN
    return list(map(stack, pages))


Film = Iterator[tuple[Scene, int]]  # frames of one size, each with its milliseconds
