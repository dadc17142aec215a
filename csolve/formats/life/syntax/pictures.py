"""A picture as a pattern. In a black-and-white PNG a pixel is a cell, and a photo is dithered."""

import warnings
from collections.abc import Mapping
from contextlib import suppress
from io import BytesIO
from typing import Any

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from csolve.base import limits
from csolve.base.errors import InputError, OptionError
from csolve.base.files import CONVERT_PHOTO, HEIC_TYPES, detect
from csolve.formats.life.syntax.plaintext import PICTURE_MARK
from csolve.puzzles.life.cells import Array

_MOST_PIXELS = 2**22
_MOST_PIXELS_TO_SCALE = 2**26
_MOST_GREY_SHARE = 0.25
_USUAL_WHITES = tuple(2**bits - 1 for bits in (1, 8, 10, 12, 14, 16))
# These are values of one channel, which runs from 0 to 255.
_HALF = 128
_DARKEST_GREY = 64
_LIGHTEST_GREY = 191
_WHITE = 255
_MOST_VARIATION_IN_ONE_COLOUR = 64


def text_of_picture(data: bytes, options: Mapping[str, Any]) -> str:
    """The cells as plaintext, under a line that says how they were read."""
    width = options.get("width")
    live, note = _cells_of_png(data) if width is None else _cells_of_photo(data, width)
    marks = np.frombuffer(b".O", np.uint8)[live.astype(np.uint8)]
    rows = (row.tobytes().decode() for row in marks)
    return "\n".join([PICTURE_MARK + note, *rows, ""])


def _cells_of_photo(data: bytes, width: int) -> tuple[Array, str]:
    if type(width) is not int or width < 1:
        raise OptionError("`width` must be a whole number of at least 1")
    image = _opened_as_rgba(data, _MOST_PIXELS_TO_SCALE)
    height = max(1, round(width * image.height / image.width))
    limits.require_at_most(width * height, _MOST_PIXELS, "cells in the scaled picture")
    if _is_light_on_transparent(image):  # On white, nothing of it would show.
        grey = ImageOps.invert(image.getchannel("A"))
        living = "opaque"
    else:
        grey = Image.new("L", image.size, _WHITE)
        grey.paste(image.convert("L"), mask=image)  # What is transparent stays white.
        living = "dark"
    scaled = grey.resize((width, height), Image.Resampling.LANCZOS)
    is_light = np.array(scaled.convert("1"))  # This dithers it.
    return ~is_light, f"It was scaled to {height}x{width} and dithered. Its {living} parts live."


def _is_light_on_transparent(image: Image.Image) -> bool:
    is_opaque = np.array(image.getchannel("A")) >= _HALF
    if _is_uniform(is_opaque):
        return False
    brightness = np.array(image.convert("L"))
    return bool(brightness[is_opaque].min() > _LIGHTEST_GREY)


def _cells_of_png(data: bytes) -> tuple[Array, str]:
    image = _opened_as_rgba(data, _MOST_PIXELS)
    pixels = np.array(image)
    brightness = np.array(image.convert("L"))
    is_transparent = pixels[..., 3] < _HALF
    if is_transparent.any() and _is_uniform(brightness[~is_transparent] >= _HALF):
        live = ~is_transparent
        note = "Its opaque pixels live."
        greys = 0
    else:
        brightness[is_transparent] = _WHITE
        live, note = _foreground(brightness < _HALF)
        is_grey = (brightness >= _DARKEST_GREY) & (brightness <= _LIGHTEST_GREY)
        greys = int(is_grey.sum())
    if _is_uniform(live) and _has_several_colours(pixels):
        raise InputError("this picture's colours are all light or all dark: give `width`")
    if greys > _MOST_GREY_SHARE * brightness.size:
        cause = f"this picture is not black and white, as {greys:,} pixels lie between"
        raise InputError(f"{cause}: give `width` to scale and dither it")
    if greys:
        note += f" {greys:,} grey ones were rounded."
    return live, note


def _opened_as_rgba(data: bytes, most_pixels: int) -> Image.Image:
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(data)) as image:
            limits.require_at_most(image.width * image.height, most_pixels, "pixels")
            image.load()
            # A camera may store it on its side. A damaged record of that can raise any error.
            with suppress(Exception):
                ImageOps.exif_transpose(image, in_place=True)
            if image.mode.startswith(("I", "F")):
                return _in_eight_bits(image).convert("RGBA")
            return image.convert("RGBA")
    except InputError:  # It is also a ValueError.
        raise
    except UnidentifiedImageError:
        _, media_type = detect(data)
        if media_type in HEIC_TYPES:
            raise InputError(CONVERT_PHOTO) from None
        raise InputError("the picture is damaged, or this is no picture") from None
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise InputError(f"the picture is damaged or too large: {error}") from None


def _in_eight_bits(image: Image.Image) -> Image.Image:
    """Pillow would clip deeper greys rather than scale them. Their mode does not say what is white.

    So white is taken to be the least of its usual values that no pixel exceeds.
    """
    values = np.nan_to_num(np.array(image, np.float32), copy=False, posinf=0, neginf=0)
    is_opaque = values != image.info.get("transparency", np.nan)
    lightest = float(values.max(where=is_opaque, initial=0))
    white = next((usual for usual in _USUAL_WHITES if lightest <= usual), lightest)
    values *= _WHITE / white
    grey = Image.fromarray(values.clip(0, _WHITE).round().astype(np.uint8))
    grey.putalpha(Image.fromarray(is_opaque))
    return grey


def _foreground(is_dark: Array) -> tuple[Array, str]:
    """The pixels that live, and a note on which those are."""
    border = np.concatenate([is_dark[0], is_dark[-1], is_dark[:, 0], is_dark[:, -1]])
    if border.all() and not is_dark.all():
        return ~is_dark, "Its border is all dark, so its light pixels live."
    return is_dark, "Its dark pixels live."


def _is_uniform(mask: Array) -> bool:
    return bool(mask.all() or not mask.any())


def _has_several_colours(pixels: Array) -> bool:
    variation_by_channel = np.ptp(pixels[..., :3], axis=(0, 1))
    return variation_by_channel.max() > _MOST_VARIATION_IN_ONE_COLOUR
