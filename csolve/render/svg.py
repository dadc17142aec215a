"""A scene as SVG."""

from collections.abc import Iterator
from html import escape

from csolve.base.text import printable
from csolve.render.palette import PAPER
from csolve.render.scene import Group, Polygon, Rect, Scene, Shape, Squares, Text

_BASELINE = 0.35  # Slide programs ignore dominant-baseline, so text is centred by this share.


def svg(scene: Scene, title: str) -> str:
    size = (
        f'width="{scene.width}" height="{scene.height}" viewBox="0 0 {scene.width} {scene.height}"'
    )
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} role="img" text-anchor="middle" '
    head += 'font-family="Helvetica, Arial, sans-serif">'
    shapes = [Rect(0, 0, scene.width, scene.height, PAPER), *scene.shapes]
    return "\n".join(
        [head, f"<title>{escape(printable(title))}</title>", *map(_element, shapes), "</svg>", ""]
    )


def _n(number: float) -> str:
    return f"{number:.2f}".rstrip("0").rstrip(".")


def _element(shape: Shape) -> str:
    match shape:
        case Rect(x, y, width, height, fill, radius):
            box = f'x="{_n(x)}" y="{_n(y)}" width="{_n(width)}" height="{_n(height)}"'
            rounding = f' rx="{_n(radius)}"' if radius else ""
            return f'<rect {box} fill="{fill}"{rounding}/>'
        case Polygon(points, fill):
            corners = " ".join(f"{_n(x)},{_n(y)}" for x, y in points)
            return f'<polygon points="{corners}" fill="{fill}"/>'
        case Text(x, y, text, size, fill, left):
            place = f'x="{_n(x)}" y="{_n(y + _BASELINE * size)}"' + (
                ' text-anchor="start"' if left else ""
            )
            words = escape(printable(text))
            return f'<text {place} font-size="{_n(size)}" fill="{fill}">{words}</text>'
        case Squares():
            return f'<path fill="{shape.fill}" d="{"".join(_squares(shape))}"/>'
        case Group(x, y, shapes, key):
            named = f' id="{escape(key)}"' if key else ""
            parts = "".join(map(_element, shapes))
            return f'<g transform="translate({_n(x)} {_n(y)})"{named}>{parts}</g>'


def _squares(squares: Squares) -> Iterator[str]:
    side = squares.size - squares.gap
    for row, column in zip(*(axis.tolist() for axis in squares.mask.nonzero()), strict=True):
        x, y = (n * squares.size + squares.gap for n in (column, row))
        yield f"M{x} {y}h{side}v{side}h-{side}z"
