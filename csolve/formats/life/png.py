"""A black-and-white picture as a pattern: one pixel is one cell."""

from io import BytesIO

import numpy as np
from PIL import Image

from csolve.base import limits
from csolve.base.errors import InputError
from csolve.formats.life.grids import PICTURE_MARK

_MOST_PIXELS = 2**22
_CLEAR, _MOST_GREY = 64, 0.25


def text_of_png(data: bytes) -> str:
    """The pixels as plaintext, under a line that says how they were read."""
    try:
        with Image.open(BytesIO(data)) as image:
            limits.require_at_most(image.width * image.height, _MOST_PIXELS, "pixels")
            own = (
                Image.fromarray(np.array(image) >> 8).convert("RGBA")
                if image.mode[0] == "I"
                else image.convert("RGBA")
            )
    except InputError:
        raise
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise InputError(f"the PNG is damaged or too large: {error}") from None
    pixels = np.array(own)
    light = np.array(own.convert("L"))
    if (clear := pixels[..., 3] < 128).any() and len(np.unique(light[~clear] >= 128)) < 2:
        live, said = ~clear, "Its opaque pixels live."
        grey = 0
    else:
        light[clear] = 255
        dark, grey = light < 128, int(((light >= _CLEAR) & (light < 256 - _CLEAR)).sum())
        on_black = (
            np.concatenate([dark[0], dark[-1], dark[:, 0], dark[:, -1]]).all() and not dark.all()
        )
        live = dark != on_black
        said = (
            "Its border is all dark, so its light pixels live."
            if on_black
            else "Its dark pixels live."
        )
    if (live.all() or not live.any()) and np.ptp(pixels[..., :3], axis=(0, 1)).max() > _CLEAR:
        raise InputError("this picture's colours are all light or all dark: use black and white")
    if grey > _MOST_GREY * light.size:
        raise InputError(f"this picture is not black and white: {grey:,} pixels lie between")
    said += f" {grey:,} grey ones were rounded." if grey else ""
    rows = (row.tobytes().decode() for row in np.frombuffer(b".O", np.uint8)[live.astype(np.uint8)])
    return "\n".join([PICTURE_MARK + said, *rows, ""])
