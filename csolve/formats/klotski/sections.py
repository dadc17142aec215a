"""A sliding-block file, taken apart into its keys and its blocks of grid rows."""

import re

from csolve.base.errors import InputError
from csolve.base.text import Line, lines_of, quoted, setting_of
from csolve.formats.klotski.grid import grid_row
from csolve.formats.klotski.rush_hour import rush_board
from csolve.formats.layout import has_word, title_note, title_of

_LISTS = ("gate", "alike", "horizontal", "vertical", "parts", "empty")  # These may be repeated.
KEYS = ("name", *_LISTS, "covered gates", "axis", "metric", "goal")
_WIDE_SPACE, _STAND_IN = "\u3000", "\ue000"  # Lines are stripped, so the first needs the second.
_GAPS = ("_", "空", _STAND_IN, "0")


class Sections:
    """`rows` are the grid lines without separators, and `notes` name what was set aside."""

    goal: str | None = None  # the reading option

    def __init__(self, text: str) -> None:
        self._read(lines_of(text.replace(_WIDE_SPACE, _STAND_IN)))
        if _WIDE_SPACE in text and self.gap != _STAND_IN:
            self._read(lines_of(text))

    def _read(self, lines: list[Line]) -> None:
        self.keys: dict[str, Line] = {}
        self.lists: dict[str, list[Line]] = {name: [] for name in _LISTS}
        self.notes: list[str] = []
        self.uncommented = [ln for n, ln in enumerate(lines) if not _is_comment(lines, n)]
        self._unknown: list[tuple[int, str]] = []
        blocks: list[list[Line]] = [[]]
        for index, line in enumerate(lines):
            setting = None if rush_board(line.text) else setting_of(line.text)
            if _is_comment(lines, index):
                if (hidden := setting_of(line.text.lstrip(";/# "))) and hidden[0] in KEYS[1:]:
                    self.notes.append(
                        f"Line {line.number} is a comment, so it sets no {hidden[0]}."
                    )
            elif setting and setting[0] in KEYS:
                self._set(setting[0], Line(line.number, setting[1].replace(_STAND_IN, " ")))
            elif not line.text.strip(',;" \t'):
                blocks.append([])
            elif setting and len(setting[0]) > 1 and re.search(r":|\s=\s", line.text):
                self._unknown.append((line.number, setting[0]))
            elif not any(blocks) and _is_title(line, lines[index + 1 :]):
                title = title_of(line._replace(text=line.text.replace(_STAND_IN, " ")))
                self.keys.setdefault("name", Line(line.number, title))
                self.notes.append(title_note(line))
            else:
                blocks[-1].append(line)
        self.blocks = [block for block in blocks if block]
        self.settings = self.keys.keys() - {"name", "metric"}
        self.lines = [line for block in self.blocks for line in block]
        self.rows = [grid_row(line.text) for line in self.lines]
        self.cells = "".join(self.rows)
        sizes = list(map(len, self.blocks))
        paired = len(sizes) == 2 and (sizes[0] == sizes[1] or "." in self.cells)
        self.is_plain = not (self.settings or paired)  # a start grid and nothing else

    def _set(self, name: str, value: Line) -> None:
        if name in _LISTS:
            self.lists[name].append(value)
        elif name in self.keys:
            raise InputError(f"'{name}:' is given twice", value.number)
        self.keys[name] = value

    def require_known_keys(self) -> None:
        if "goal" in self.keys and self.keys["goal"].text:
            raise InputError(
                "the goal is a grid on the lines below 'goal:'", self.keys["goal"].number
            )
        for line, name in self._unknown:
            raise InputError(f"unknown key {quoted(name)}: the keys are {', '.join(KEYS)}", line)

    @property
    def gap(self) -> str:
        """What an empty cell is written as, or nothing if the start grid shows none."""
        cut = self.keys["goal"].number if "goal" in self.keys else None
        start = self.lines if self.is_plain else next(iter(self.blocks), [])
        start = [line for line in self.lines if line.number < cut] if cut else start
        marks = {mark for line in start for mark in line.text}
        return "." if marks & {".", "-"} else next((gap for gap in _GAPS if gap in marks), "")

    def dotted(self) -> list[list[Line]]:
        """The blocks, with a dot for each empty cell."""
        gap = self.gap or "."
        return [[Line(n, text.replace(gap, ".")) for n, text in block] for block in self.blocks]


def _is_comment(lines: list[Line], index: int) -> bool:
    """A line that starts with // is a row if it has the width of a row beside it."""
    text = lines[index].text
    if not text.startswith("//"):
        return bool(re.match(r'"?(;(?![\s;]*$)|#\s+\w\w)', text))
    for step in (-1, 1):
        at = index + step
        while (
            0 <= at < len(lines)
            and lines[at].text.startswith("//")
            and len(lines[at].text) == len(text)
        ):
            at += step
        beside = lines[at].text if 0 <= at < len(lines) else ""
        if " " not in text and len(beside) == len(text) and not setting_of(beside):
            return False
    return True


def _is_title(line: Line, below: list[Line]) -> bool:
    """Words above the grid. A row with a typing error must not pass for one."""
    rows = [row.text for row in below if row.text and ":" not in row.text]
    if not rows or rush_board(line.text):
        return False
    if re.fullmatch(r"[\u4e00-\u9fff]+", line.text) and len(rows) == 5 and "曹" in "".join(rows):
        return not re.search(r"[曹空卒兵]|(.)\1", line.text)  # A name has no gap and no soldier.
    return bool(
        has_word(line.text)
        and re.search(r"\w\W+\w|^[A-Z][a-z]{3,}\W*$", line.text)
        and (" " in line.text or line.text.rstrip(",;").isalpha())
        and any(letter.islower() for letter in line.text)
        and (len(grid_row(line.text)) != len(grid_row(rows[0])) or " " in line.text)
    )
