"""A scene as SVG."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from html import escape
from zlib import crc32

from csolve.base.text import printable
from csolve.render.palette import PAPER
from csolve.render.scene import Group, Picture, Polygon, Rect, Scene, Shape, Squares, Text

# Slide programs ignore dominant-baseline, so text is lowered by this share of its size instead.
_BASELINE = 0.35
_FONTS = "Helvetica, Arial, Liberation Sans, DejaVu Sans, sans-serif"


def svg(scene: Scene, title: str) -> str:
    width, height = scene.width, scene.height
    opening_tag = (
        '<svg xmlns="http://www.w3.org/2000/svg" '
        f'width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'role="img" text-anchor="middle" font-family="{_FONTS}">'
    )
    background = Rect(0, 0, width, height, PAPER)
    lines = [
        opening_tag,
        f"<title>{escape(printable(title))}</title>",
        *_definitions(scene.shapes),
        _element(background),
        *map(_element, scene.shapes),
        "</svg>",
    ]
    return "\n".join(lines) + "\n"


def _definitions(shapes: Sequence[Shape]) -> Iterator[str]:
    """Each picture once, in a square of side 1 round the origin, however often it is shown."""
    for png in dict.fromkeys(_pictures_in(shapes)):
        place = 'x="-0.5" y="-0.5" width="1" height="1" preserveAspectRatio="none"'
        source = f"data:image/png;base64,{b64encode(png).decode()}"
        yield f'<defs><image id="{_name_of(png)}" {place} href="{source}"/></defs>'


def _pictures_in(shapes: Sequence[Shape]) -> Iterator[bytes]:
    for shape in shapes:
        if isinstance(shape, Group):
            yield from _pictures_in(shape.shapes)
        elif isinstance(shape, Picture):
            yield shape.png


def _name_of(png: bytes) -> str:
    return f"art{crc32(png)}-{len(png)}"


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
        case Picture(x, y, width, height, png, angle):
            moved = f"translate({_short(x)} {_short(y)}) rotate({_short(angle)})"
            scaled = f"scale({_short(width)} {_short(height)})"
            return f'<use href="#{_name_of(png)}" transform="{moved} {scaled}"/>'
        case Text(x, y, text, size, fill, left, angle):
            place = f'x="{_short(x)}" y="{_short(y + _BASELINE * size)}"'
            if left:
                place += ' text-anchor="start"'
            if angle:
                place += f' transform="rotate({_short(angle)} {_short(x)} {_short(y)})"'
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
