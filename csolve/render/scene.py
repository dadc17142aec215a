"""A picture as a list of shapes. Each puzzle describes itself once; SVG and raster both draw it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from csolve.base.text import printable
from csolve.render.palette import INK, MUTED

MARGIN = 16
_CAPTION, _LETTER_WIDTH = 14, 0.58  # a font size, and a generous mean width in such sizes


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
    """`y` is the middle of the line. `x` is its middle too, unless `left`."""

    x: float
    y: float
    text: str
    size: float
    fill: str = INK
    left: bool = False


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


Shape = Rect | Polygon | Text | Squares | Group


@dataclass(frozen=True)
class Scene:
    width: float
    height: float
    shapes: Sequence[Shape]

    def captioned(self, caption: str, size: float = _CAPTION) -> Scene:
        """With a line of text above it, which shrinks a little rather than widen the scene."""
        text = printable(caption)[:120]
        fitted = max(0.7 * size, min(size, self.width / (_LETTER_WIDTH * max(1, len(text)))))
        above = round(1.8 * size)
        width = max(self.width, _LETTER_WIDTH * fitted * len(text))
        line = Text(0, 0.7 * size, text, fitted, MUTED if size <= _CAPTION else INK, left=True)
        return Scene(width, self.height + above, [line, Group(0, above, self.shapes)])

    def padded(self) -> Scene:
        size = round(self.width) + 2 * MARGIN, round(self.height) + 2 * MARGIN
        return Scene(*size, [Group(MARGIN, MARGIN, self.shapes)])


def sheet(scenes: Sequence[Scene], across: int, gap: float = MARGIN) -> Scene:
    """Scenes in rows of equal cells."""
    width, height = max(s.width for s in scenes) + gap, max(s.height for s in scenes) + gap
    shapes = [
        Group(n % across * width, n // across * height, s.shapes) for n, s in enumerate(scenes)
    ]
    rows = -(-len(scenes) // across)
    return Scene(min(across, len(scenes)) * width - gap, rows * height - gap, shapes)


Film = Iterator[tuple[Scene, int]]  # frames of one size, each with its milliseconds
