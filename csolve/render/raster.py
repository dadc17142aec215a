"""A scene as PNG, and a film as GIF. Pillow does not smooth shapes, so they are drawn large."""

import cmath
import io
from contextlib import suppress
from functools import cache, lru_cache
from math import radians, sqrt

from PIL import Image, ImageDraw, ImageFont

from csolve.render.palette import PAPER
from csolve.render.scene import Film, Group, Picture, Polygon, Rect, Scene, Shape, Squares, Text
from csolve.render.terminal import width_of

_MOST_PIXELS = 40e6
_LARGEST_AREA_TO_DOUBLE = 2e6
_OVERSAMPLING = 2
_GIF_COLOURS = 128
_SAMPLE_FONT_SIZE = 24
_IN_NO_FONT = "\uffff"
_LONGEST_SIDE = 65_535  # A GIF holds its sizes in 16 bits.
_USUAL_FONTS = ("DejaVuSans.ttf", "Arial.ttf", "arial.ttf")
_CHINESE_FONTS = (
    *("NotoSansCJK-Regular.ttc", "wqy-microhei.ttc", "wqy-zenhei.ttc", "DroidSansFallbackFull.ttf"),
    *("PingFang.ttc", "Hiragino Sans GB.ttc", "msyh.ttc", "simsun.ttc"),
)
Font = ImageFont.FreeTypeFont | ImageFont.ImageFont


def png(scene: Scene) -> bytes:
    """At twice the scene's size where that is affordable, for slides and sharp screens."""
    zoom = 2 if scene.width * scene.height < _LARGEST_AREA_TO_DOUBLE else 1
    stream = io.BytesIO()
    _image(scene, zoom).save(stream, "PNG")
    return stream.getvalue()


def gif(film: Film) -> bytes:
    frames = (_frame(scene, milliseconds) for scene, milliseconds in film)
    stream = io.BytesIO()
    next(frames).save(stream, "GIF", save_all=True, append_images=frames, loop=0)
    return stream.getvalue()


def _frame(scene: Scene, milliseconds: int) -> Image.Image:
    image = _image(scene, zoom=1)
    frame = image.quantize(_GIF_COLOURS, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    frame.info["duration"] = milliseconds
    return frame


def _image(scene: Scene, zoom: int) -> Image.Image:
    oversampled = zoom * _OVERSAMPLING
    scale = _affordable_scale(scene, oversampled)
    width = max(1, round(scene.width * scale))
    height = max(1, round(scene.height * scale))
    image = Image.new("RGB", (width, height), PAPER)
    _draw(image, ImageDraw.Draw(image), Group(0, 0, scene.shapes), left=0, top=0, scale=scale)
    return image.reduce(_OVERSAMPLING) if scale == oversampled else image


def _affordable_scale(scene: Scene, wanted: int) -> float:
    """The scale that is wanted, or a smaller one that keeps the image within the limits."""
    scale = min(wanted, sqrt(_MOST_PIXELS / (scene.width * scene.height)))
    if scale >= 1:
        scale = int(scale)
    return min(scale, _LONGEST_SIDE / max(scene.width, scene.height))


@cache
def _font(size: int, names: tuple[str, ...] = _USUAL_FONTS) -> Font:
    """The first of these that is installed. Pillow's own font is always there."""
    for name in names:
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    return ImageFont.load_default(size)


@cache
def _has_glyph(names: tuple[str, ...], character: str) -> bool:
    """A font draws one and the same box for every character that it lacks."""
    if character.isascii():
        return True
    font = _font(_SAMPLE_FONT_SIZE, names)
    return bytes(font.getmask(character)) != bytes(font.getmask(_IN_NO_FONT))


def _legible(text: str, size: int) -> tuple[str, Font]:
    """If no font has its characters, they are spelled in Latin letters in about the same room."""
    for names in (_USUAL_FONTS, _CHINESE_FONTS):
        if all(_has_glyph(names, character) for character in text):
            return text, _font(size, names)
    latin = "".join(map(_in_usual_font, text))
    shrinkage = min(1, (width_of(text) + 1) / len(latin))
    return latin, _font(max(1, round(size * shrinkage)))


def _in_usual_font(character: str) -> str:
    from anyascii import anyascii

    if _has_glyph(_USUAL_FONTS, character):
        return character
    return anyascii(character) or "?"


def _draw(
    image: Image.Image,
    draw: ImageDraw.ImageDraw,
    shape: Shape,
    left: float,
    top: float,
    scale: float,
) -> None:
    def point(x: float, y: float) -> tuple[int, int]:
        return round((left + x) * scale), round((top + y) * scale)

    match shape:
        case Rect(x, y, width, height, fill, radius):
            x0, y0 = point(x, y)
            x1, y1 = point(x + width, y + height)
            # Pillow includes the last row and column of a box.
            box = x0, y0, max(x0, x1 - 1), max(y0, y1 - 1)
            draw.rounded_rectangle(box, radius * scale, fill)
        case Polygon(points, fill):
            draw.polygon([point(*corner) for corner in points], fill)
        case Picture(x, y, width, height, png, angle):
            turned = _turned_picture(png, round(width * scale), round(height * scale), angle)
            middle_x, middle_y = point(x, y)
            corner = middle_x - turned.width // 2, middle_y - turned.height // 2
            image.paste(turned, corner, mask=turned)
        case Text(x, y, text, size, fill, at_left, angle):
            stencil, (right, down) = _lettering(text, max(1, round(size * scale)), at_left, angle)
            anchor_x, anchor_y = point(x, y)
            draw.bitmap((anchor_x + right, anchor_y + down), stencil, fill)
        case Squares():
            draw.bitmap(point(0, 0), _stencil(shape, scale), shape.fill)
        case Group(x, y, shapes, _):
            for part in shapes:
                _draw(image, draw, part, left + x, top + y, scale)


@lru_cache(maxsize=4096)
def _lettering(
    text: str, size: int, at_left: bool, angle: float
) -> tuple[Image.Image, tuple[int, int]]:
    """A stencil of the text, and how far its corner lies from the anchor. Most labels recur."""
    text, font = _legible(text, size)
    anchor = "lm" if at_left else "mm"
    left, top, right, bottom = map(int, font.getbbox(text, anchor=anchor))
    stencil = Image.new("L", (max(1, right - left), max(1, bottom - top)))
    ImageDraw.Draw(stencil).text((-left, -top), text, 255, font, anchor=anchor)
    if not angle:
        return stencil, (left, top)
    middle = complex(left + right, top + bottom) / 2 * cmath.rect(1, radians(angle))
    stencil = stencil.rotate(-angle, Image.Resampling.BICUBIC, expand=True)
    return stencil, (
        round(middle.real - stencil.width / 2),
        round(middle.imag - stencil.height / 2),
    )


@lru_cache(maxsize=256)
def _turned_picture(png: bytes, width: int, height: int, angle: float) -> Image.Image:
    picture = Image.open(io.BytesIO(png)).convert("RGBA").resize((max(1, width), max(1, height)))
    return picture.rotate(-angle, Image.Resampling.BICUBIC, expand=True)


def _stencil(squares: Squares, scale: float) -> Image.Image:
    """An image that is white on the squares. Each has its gap above it and on its left."""
    import numpy as np

    pitch = max(1, round(squares.size * scale))
    gap = round(squares.gap * scale)
    square = np.full((pitch - gap, pitch - gap), 255, np.uint8)
    cell = np.pad(square, (gap, 0))
    return Image.fromarray(np.kron(squares.mask.astype(np.uint8), cell))
