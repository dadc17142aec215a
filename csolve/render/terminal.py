"""What a terminal can show, and blocks of text laid out on it."""

import re
import textwrap
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from csolve.base.text import printable
from csolve.render.palette import RED, ink_on, rgb

Block = list[str]
Part = Block | str  # lines to leave as they are, or paragraphs to wrap
_ESCAPE = re.compile(r"\x1b\[[0-9;]*m")
_STAND_INS = {RED: "#d70000", "#e69f00": "#ffaf00", "#f0e442": "#ffff5f"}  # Rounding spoils these.
_LEVELS = (0, 95, 135, 175, 215, 255)


@dataclass(frozen=True)
class Terminal:
    width: int = 80
    height: int = 24
    colour: bool = False
    unicode: bool = False
    symbol: str | None = None  # what the user wants a filled cell to look like

    def on(self, colour: str, text: str, *, bold: bool = False) -> str:
        """Text on a coloured ground."""
        if not self.colour:
            return text
        ink, ground = _nearest(ink_on(colour)), _nearest(colour)
        return f"\x1b[{'1;' if bold else ''}38;5;{ink};48;5;{ground}m{text}\x1b[0m"

    def bold(self, text: str) -> str:
        return f"\x1b[1m{text}\x1b[0m" if self.colour else text

    def dim(self, text: str) -> str:
        return f"\x1b[2m{text}\x1b[0m" if self.colour else text

    def either(self, fancy: str, plain: str) -> str:
        return fancy if self.unicode else plain

    def joined(self, parts: Sequence[Part]) -> str:
        wrapper = textwrap.TextWrapper(self.width, break_long_words=False, break_on_hyphens=False)

        def lines(part: Part) -> Block:
            if not isinstance(part, str):
                return part
            return [line for text in part.split("\n") for line in wrapper.wrap(printable(text))]

        return "\n\n".join("\n".join(lines(part)) for part in parts if part)

    def side_by_side(self, blocks: Sequence[Block], gap: int = 2) -> Block:
        """As many blocks in a band as fit the width, with a blank line between bands."""
        size = max((width_of(line) for block in blocks for line in block), default=0)
        across = max(1, (self.width + gap) // (size + gap))
        lines: Block = []
        for start in range(0, len(blocks), across):
            band = blocks[start : start + across]
            for row in range(max(map(len, band))):
                parts = (block[row] if row < len(block) else "" for block in band)
                lines.append("".join(padded(part, size + gap) for part in parts).rstrip())
            lines.append("")
        return lines[:-1]

    def bars(self, counts: Iterable[tuple[str, int]]) -> Block:
        rows = list(counts)
        most = max((count for _, count in rows), default=0)
        left = max((len(label) for label, _ in rows), default=0)
        digits, bar = len(f"{most:,}"), self.either("█", "#")
        room = max(1, min(60, self.width - left - digits - 4))
        return [
            f"{label:>{left}} {count:>{digits},} {bar * -(-count * room // (most or 1))}".rstrip()
            for label, count in rows
        ]


def width_of(text: str) -> int:
    plain = _ESCAPE.sub("", text)
    if plain.isascii():
        return len(plain)
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in plain)


def padded(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))


@cache
def _nearest(colour: str) -> int:
    """The closest of the 256 colours that every colour terminal has."""
    channels = rgb(_STAND_INS.get(colour, colour))
    if max(channels) == min(channels) and 8 <= channels[0] <= 238:
        return 232 + (channels[0] - 8) // 10
    red, green, blue = (min(range(6), key=lambda n: abs(_LEVELS[n] - c)) for c in channels)
    return 16 + 36 * red + 6 * green + blue
