"""What a terminal can show, and blocks of text laid out on it."""

import re
import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial

from csolve.base.text import printable
from csolve.render.palette import ink_on

Block = list[str]
Part = Block | str  # lines to leave as they are, or paragraphs to wrap
_ESCAPE = re.compile(r"\x1b\[[0-9;]*m")
_UNEVEN = re.compile(r"[^\x00-\u02ff\u2500-\u25ff]")  # Other characters take one column each.


@dataclass(frozen=True)
class Terminal:
    width: int = 80
    height: int = 24
    colour: bool = False
    unicode: bool = False
    symbol: str | None = None  # what the user wants a filled cell to look like
    true_colour: bool = False  # Without it there are 256 colours.

    def on(self, colour: str, text: str, *, bold: bool = False) -> str:
        """Text on a coloured ground."""
        return self._styled(text, f"{'bold ' * bold}{ink_on(colour)} on {colour}")

    def bold(self, text: str) -> str:
        return self._styled(text, "bold")

    def dim(self, text: str) -> str:
        return self._styled(text, "dim")

    def _styled(self, text: str, style: str) -> str:
        return _styler(style, self.true_colour)(text) if self.colour else text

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
    if not _UNEVEN.search(plain := _ESCAPE.sub("", text)):
        return len(plain)
    from rich.cells import cell_len

    return cell_len(plain)


def padded(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))


@cache
def _styler(style: str, true_colour: bool) -> Callable[[str], str]:
    from rich.color import ColorSystem
    from rich.style import Style

    system = ColorSystem.TRUECOLOR if true_colour else ColorSystem.EIGHT_BIT
    return partial(Style.parse(style).copy().render, color_system=system)
