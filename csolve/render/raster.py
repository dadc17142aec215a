"""A scene as PNG, and a film as GIF. Pillow does not smooth shapes, so they are drawn large."""

import io
from contextlib import suppress
from functools import cache
from math import sqrt

from PIL import Image, ImageDraw, ImageFont

from csolve.render.palette import PAPER
from csolve.render.scene import Film, Group, Polygon, Rect, Scene, Shape, Squares, Text
from csolve.render.terminal import width_of

_MOST_PIXELS = 40e6
_OVERSAMPLING = 2
_LONGEST_SIDE = 65_535  # A GIF holds its sizes in 16 bits.
_USUAL_FONTS = ("DejaVuSans.ttf", "Arial.ttf", "arial.ttf")
_CHINESE_FONTS = (
    *("NotoSansCJK-Regular.ttc", "wqy-microhei.ttc", "wqy-zenhei.ttc", "DroidSansFallbackFull.ttf"),
    *("PingFang.ttc", "Hiragino Sans GB.ttc", "msyh.ttc", "simsun.ttc"),
)
Font = ImageFont.FreeTypeFont | ImageFont.ImageFont


def png(scene: Scene) -> bytes:
    """At twice the scene's size where that is affordable, for slides and sharp screens."""
    stream = io.BytesIO()
    _image(scene, 2 if scene.width * scene.height < 2e6 else 1).save(stream, "PNG")
    return stream.getvalue()


def gif(film: Film) -> bytes:
    def frame(scene: Scene, milliseconds: int) -> Image.Image:
        image = _image(scene, 1).quantize(128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
        image.info["duration"] = milliseconds
        return image

    stream, frames = io.BytesIO(), (frame(*pair) for pair in film)
    next(frames).save(stream, "GIF", save_all=True, append_images=frames, loop=0)
    return stream.getvalue()


def _image(scene: Scene, zoom: int) -> Image.Image:
    scale = min(zoom * _OVERSAMPLING, sqrt(_MOST_PIXELS / (scene.width * scene.height)))
    scale = min(int(scale) or scale, _LONGEST_SIDE / max(scene.width, scene.height))
    image = Image.new(
        "RGB", (round(scene.width * scale) or 1, round(scene.height * scale) or 1), PAPER
    )
    _draw(ImageDraw.Draw(image), Group(0, 0, scene.shapes), 0, 0, scale)
    return image.reduce(_OVERSAMPLING) if scale == zoom * _OVERSAMPLING else image


@cache
def _font(size: int, names: tuple[str, ...] = _USUAL_FONTS) -> Font:
    """The first of these that is installed. Pillow's own font is always there."""
    for name in names:
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    return ImageFont.load_default(size)


@cache
def _has(names: tuple[str, ...], character: str) -> bool:
    """A font draws one and the same box for all that it lacks."""
    if character.isascii():
        return True
    own, missing = (bytes(_font(24, names).getmask(c)) for c in (character, "\uffff"))
    return own != missing


def _legible(text: str, size: int) -> tuple[str, Font]:
    """If no font has its characters, they are spelled in Latin letters in about the same room."""
    for names in (_USUAL_FONTS, _CHINESE_FONTS):
        if all(_has(names, character) for character in text):
            return text, _font(size, names)
    from anyascii import anyascii

    latin = "".join(c if _has(_USUAL_FONTS, c) else anyascii(c) or "?" for c in text)
    return latin, _font(max(1, round(size * min(1, (width_of(text) + 1) / len(latin)))))


def _draw(draw: ImageDraw.ImageDraw, shape: Shape, left: float, top: float, scale: float) -> None:
    def point(x: float, y: float) -> tuple[int, int]:
        return round((left + x) * scale), round((top + y) * scale)

    match shape:
        case Rect(x, y, width, height, fill, radius):
            (x0, y0), (x1, y1) = point(x, y), point(x + width, y + height)
            draw.rounded_rectangle((x0, y0, max(x0, x1 - 1), max(y0, y1 - 1)), radius * scale, fill)
        case Polygon(points, fill):
            draw.polygon([point(*corner) for corner in points], fill)
        case Text(x, y, text, size, fill, at_left):
            text, font = _legible(text, max(1, round(size * scale)))
            draw.text(point(x, y), text, fill, font, anchor="lm" if at_left else "mm")
        case Squares(mask, size, gap, fill):
            import numpy as np

            side, edge = max(1, round(size * scale)), round(gap * scale)
            cell = np.pad(np.full((side - edge,) * 2, 255, np.uint8), (edge, 0))
            draw.bitmap(point(0, 0), Image.fromarray(np.kron(mask.astype(np.uint8), cell)), fill)
        case Group(x, y, shapes, _):
            for part in shapes:
                _draw(draw, part, left + x, top + y, scale)
