"""Sets a text along an edge of a card, in the wedge between that edge and the card's middle.

It reads upright when its edge is at the bottom, so its last line has the most room. Lengths are in
units of the card's width.
"""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from csolve.puzzles.tiles.board import Shape
from csolve.render.terminal import width_of

_LARGEST = 0.085
_SHRINKAGE = 0.95
_DEEPEST = 0.72  # of the way from the edge to the middle, which leaves room for the card's number
# These are in units of the font size.
_LETTER_WIDTH = 0.62
_LINE_HEIGHT = 1.15
_MARGIN = 0.3
_FROM_HERE_CUT_WORDS = 0.035  # the font size below which a word may be broken


class Lettering(NamedTuple):
    """Each line has the distance of its middle from the edge."""

    size: float
    lines: list[tuple[str, float]]


@lru_cache(maxsize=1024)
def lettering(text: str, shape: Shape, start: float = 0.0) -> Lettering:
    """The largest that fits. The strip of width `start` along the edge stays free."""
    size = _LARGEST
    while True:
        parts = _parts(text, cut_words=size < _FROM_HERE_CUT_WORDS)
        room = _DEEPEST * shape.apothem - start - _MARGIN * size
        for count in range(1, int(room / (_LINE_HEIGHT * size)) + 1):
            depths = [start + (_MARGIN + _LINE_HEIGHT * (n + 0.5)) * size for n in range(count)][
                ::-1
            ]
            lines = _broken(parts, [_columns_at(depth, size, shape) for depth in depths])
            if lines is not None:
                return Lettering(size, list(zip(lines, depths, strict=True)))
        size *= _SHRINKAGE


def _columns_at(depth: float, size: float, shape: Shape) -> float:
    """How many letters of usual width fit in a line, by the wedge's width at the line's top."""
    width = shape.side_length * (1 - (depth + size / 2) / shape.apothem)
    return width / (_LETTER_WIDTH * size)


def _parts(text: str, *, cut_words: bool) -> list[str]:
    """The pieces between which a line may break. Scripts with wide letters need no space."""
    parts: list[str] = []
    for word in re.findall(r"\S+\s*", text):
        parts.append("")
        for letter in word:
            is_mark = unicodedata.category(letter).startswith(("M", "P", "Z"))
            may_break = cut_words or unicodedata.east_asian_width(letter) in ("W", "F")
            if parts[-1] and may_break and not is_mark:
                parts.append("")
            parts[-1] += letter
    return parts


def _broken(parts: list[str], columns: list[float]) -> list[str] | None:
    """The lines, filled from the last. None if the parts do not fit."""
    rest = list(parts)
    lines = []
    for room in reversed(columns):
        line = ""
        while rest and width_of((rest[-1] + line).strip()) <= room:
            line = rest.pop() + line
        lines.append(line.strip())
    return None if rest else lines[::-1]
