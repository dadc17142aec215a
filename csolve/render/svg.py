"""A scene as SVG."""

from collections.abc import Iterator
from html import escape

from csolve.base.text import printable
from csolve.render.palette import PAPER
from csolve.render.scene import Group, Polygon, Rect, Scene, Shape, Squares, Text

# Slide programs ignore dominant-baseline, so text is lowered by this share of its size instead.
_BASELINE = 0.35


def svg(scene: Scene, title: str) -> str:
    width, height = scene.width, scene.height
    opening_tag = (
        '<svg xmlns="http://www.w3.org/2000/svg" '
        f'width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        'role="img" text-anchor="middle" font-family="Helvetica, Arial, sans-serif">'
    )
    background = Rect(0, 0, width, height, PAPER)
    lines = [
        opening_tag,
        f"<title>{escape(printable(title))}</title>",
        _element(background),
        *map(_element, scene.shapes),
        "</svg>",
    ]
    return "\n".join(lines) + "\n"


def _short(number: float) -> str:
    """The number with at most two decimals, and no zeros after them."""
    return f"{number:.2f}".rstrip("0").rstrip(".")


def _element(shape: Shape) -> str:
    match shape:
        case Rect(x, y, width, height, fill, radius):
            place = f'x="{_short(x)}" y="{_short(y)}"'
            extent = f'width="{_short(width)}" height="{_short(height)}"'
            rounding = f' rx="{_short(radius)}"' if radius else ""
            return f'<rect {place} {extent} fill="{fill}"{rounding}/>'
        case Polygon(points, fill):
            corners = " ".join(f"{_short(x)},{_short(y)}" for x, y in points)
            return f'<polygon points="{corners}" fill="{fill}"/>'
        case Text(x, y, text, size, fill, left):
            place = f'x="{_short(x)}" y="{_short(y + _BASELINE * size)}"'
            if left:
                place += ' text-anchor="start"'
            words = escape(printable(text))
            return f'<text {place} font-size="{_short(size)}" fill="{fill}">{words}</text>'
        case Squares():
            path = "".join(_outlines(shape))
            return f'<path fill="{shape.fill}" d="{path}"/>'
        case Group(x, y, shapes, key):
            named = f' id="{escape(key)}"' if key else ""
            parts = "".join(map(_element, shapes))
            return f'<g transform="translate({_short(x)} {_short(y)})"{named}>{parts}</g>'


def _outlines(squares: Squares) -> Iterator[str]:
    side = squares.size - squares.gap
    rows, columns = squares.mask.nonzero()
    for row, column in zip(rows.tolist(), columns.tolist(), strict=True):
        x = column * squares.size + squares.gap
        y = row * squares.size + squares.gap
        yield f"M{x} {y}h{side}v{side}h-{side}z"
