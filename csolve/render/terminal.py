"""What a terminal can show, and blocks of text laid out on it."""

import re
import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import zip_longest
from math import ceil

from csolve.base.text import printable
from csolve.render.palette import ink_on

Block = list[str]
Part = Block | str  # lines to leave as they are, or paragraphs to wrap
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
# Latin letters, box drawing and blocks take one column each. Any other character may not.
_OF_UNKNOWN_WIDTH = re.compile(r"[^\x00-\u02ff\u2500-\u25ff]")
_LONGEST_BAR = 60
_ROOM_ROUND_BAR = 4


@dataclass(frozen=True)
class Terminal:
    width: int = 80
    height: int = 24
    colour: bool = False
    unicode: bool = False
    symbol: str | None = None  # what the user wants a filled cell to look like
    true_colour: bool = False  # Without it there are 256 colours.

    def on(self, colour: str, text: str, *, bold: bool = False) -> str:
        """Text on a coloured background."""
        style = f"{ink_on(colour)} on {colour}"
        return self._styled(text, f"bold {style}" if bold else style)

    def bold(self, text: str) -> str:
        return self._styled(text, "bold")

    def dim(self, text: str) -> str:
        return self._styled(text, "dim")

    def _styled(self, text: str, style: str) -> str:
        return _styler(style, self.true_colour)(text) if self.colour else text

    def either(self, fancy: str, plain: str) -> str:
        return fancy if self.unicode else plain

    def joined(self, parts: Sequence[Part]) -> str:
        """The parts with a blank line between them, and their paragraphs wrapped."""
        wrapper = textwrap.TextWrapper(self.width, break_long_words=False, break_on_hyphens=False)

        def lines(part: Part) -> Block:
            if not isinstance(part, str):
                return part
            return [line for text in part.split("\n") for line in wrapper.wrap(printable(text))]

        return "\n\n".join("\n".join(lines(part)) for part in parts if part)

    def side_by_side(self, blocks: Sequence[Block], gap: int = 2) -> Block:
        """As many blocks in a band as fit the width, with a blank line between bands."""
        widest = max((width_of(line) for block in blocks for line in block), default=0)
        pitch = widest + gap
        across = max(1, (self.width + gap) // pitch)
        lines: Block = []
        for start in range(0, len(blocks), across):
            if start > 0:
                lines.append("")
            for parts in zip_longest(*blocks[start : start + across], fillvalue=""):
                lines.append("".join(padded(part, pitch) for part in parts).rstrip())
        return lines

    def bars(self, counts: Iterable[tuple[str, int]]) -> Block:
        """A bar chart, with a line for each label and its count."""
        rows = list(counts)
        most = max((count for _, count in rows), default=0)
        label_width = max((len(label) for label, _ in rows), default=0)
        count_width = len(f"{most:,}")
        room = self.width - label_width - count_width - _ROOM_ROUND_BAR
        longest = max(1, min(_LONGEST_BAR, room))
        lines = []
        for label, count in rows:
            length = ceil(count * longest / (most or 1))
            bar = self.either("█", "#") * length
            lines.append(f"{label:>{label_width}} {count:>{count_width},} {bar}".rstrip())
        return lines


def width_of(text: str) -> int:
    """How many columns the text takes on a terminal."""
    plain = _COLOUR_CODE.sub("", text)
    if not _OF_UNKNOWN_WIDTH.search(plain):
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
