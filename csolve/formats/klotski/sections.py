"""A sliding-block file, taken apart into its keys and its blocks of grid rows."""

import re

from csolve.base.errors import InputError
from csolve.base.text import Line, lines_of, looks_like_setting, quoted, setting_of
from csolve.formats.klotski.fixed import CAO_CAO, ROWS
from csolve.formats.klotski.grid import grid_row
from csolve.formats.klotski.rush_hour import rush_board
from csolve.formats.layout import has_word, is_blank, title_note, title_of

_REPEATABLE_KEYS = ("gate", "alike", "horizontal", "vertical", "parts", "empty")
KEYS = ("name", *_REPEATABLE_KEYS, "covered gates", "axis", "metric", "goal")
# A wide space may mark a gap, but would be stripped from the end of a line like any other space.
_WIDE_SPACE = "\u3000"
_WIDE_SPACE_STAND_IN = "\ue000"
_OTHER_GAPS = ("_", "空", _WIDE_SPACE_STAND_IN, "0")  # in order of preference

# A semicolon before some text, or a # before a word. Otherwise those are a separator and a wall.
_START_OF_COMMENT = re.compile(r'"?(;(?![\s;]*$)|#\s+\w\w)')
_COLON_OR_SPACED_EQUALS = r":|\s=\s"
_CHINESE_WORD = r"[\u4e00-\u9fff]+"
_SIGN_OF_HUARONG_ROW = r"[曹空卒兵]|(.)\1"  # Cao Cao, a gap, a soldier, or a lying domino
_TWO_WORDS_OR_CAPITALISED = r"\w\W+\w|^[A-Z][a-z]{3,}\W*$"


class Sections:
    """The parts of a file. `goal` is the reading option of that name.

    `keys` has the last value of each key, and `lists` has all values of the repeatable ones.
    `settings` names the keys that affect the board. `blocks` are the grid lines between blank
    lines, and `lines` are all of those together. `rows` are the same without separators, and
    `cells` are the rows joined. `notes` name what was set aside.
    """

    def __init__(self, text: str, goal: str | None = None) -> None:
        self.goal = goal
        self._read(lines_of(text.replace(_WIDE_SPACE, _WIDE_SPACE_STAND_IN)))
        if _WIDE_SPACE in text and self.gap != _WIDE_SPACE_STAND_IN:
            # The wide spaces mark no gaps after all, so read them again as plain spacing.
            self._read(lines_of(text))

    def _read(self, lines: list[Line]) -> None:
        self.keys: dict[str, Line] = {}
        self.lists: dict[str, list[Line]] = {key: [] for key in _REPEATABLE_KEYS}
        self.notes: list[str] = []
        self.uncommented: list[Line] = []
        self._unknown_keys: list[Line] = []
        self.blocks = self._split_into_blocks(lines)
        self.settings = self.keys.keys() - {"name", "metric"}
        self.lines = [line for block in self.blocks for line in block]
        self.rows = [grid_row(line.text) for line in self.lines]
        self.cells = "".join(self.rows)

    def _split_into_blocks(self, lines: list[Line]) -> list[list[Line]]:
        """Take out the comments, the keys and any title, and return the blocks that are left."""
        blocks: list[list[Line]] = [[]]
        for index, line in enumerate(lines):
            if _is_comment(lines, index):
                self._note_key_in_comment(line)
                continue
            self.uncommented.append(line)
            if self._take_key(line):
                continue
            if is_blank(line.text):
                blocks.append([])
            elif not any(blocks) and _is_title(line, below=lines[index + 1 :]):
                self._take_title(line)
            else:
                blocks[-1].append(line)
        return [block for block in blocks if block]

    def _note_key_in_comment(self, line: Line) -> None:
        comment = line.text.lstrip(";/# ")
        key, _ = setting_of(comment) or ("", "")
        if (key in KEYS and key != "name") or looks_like_setting(comment):
            self.notes.append(f"Line {line.number} is a comment, so it sets no {key}.")

    def _take_key(self, line: Line) -> bool:
        """Whether the line has a key, known or not. A link to a Rush Hour board has none."""
        setting = setting_of(line.text)
        if setting is None or rush_board(line.text):
            return False
        key, value = setting
        if key in KEYS:
            self._set(key, Line(line.number, _with_spaces(value)))
            return True
        if len(key) > 1 and re.search(_COLON_OR_SPACED_EQUALS, line.text):
            self._unknown_keys.append(Line(line.number, key))
            return True
        return False

    def _set(self, key: str, value: Line) -> None:
        if key in _REPEATABLE_KEYS:
            self.lists[key].append(value)
        elif key in self.keys:
            raise InputError(f"'{key}:' is given twice", value.number)
        self.keys[key] = value

    def _take_title(self, line: Line) -> None:
        title = title_of(Line(line.number, _with_spaces(line.text)))
        self.keys.setdefault("name", Line(line.number, title))
        self.notes.append(title_note(line))

    def require_known_keys(self) -> None:
        goal = self.keys.get("goal")
        if goal and goal.text:
            raise InputError("the goal is a grid on the lines below 'goal:'", goal.number)
        if self._unknown_keys:
            line, key = self._unknown_keys[0]
            raise InputError(f"unknown key {quoted(key)}: the keys are {', '.join(KEYS)}", line)

    @property
    def is_lone_grid(self) -> bool:
        """Whether it has a start grid and nothing else, though a stray blank line may split it."""
        if self.settings:
            return False
        if len(self.blocks) != 2:
            return True
        first, second = self.blocks
        return len(first) != len(second) and "." not in self.cells

    @property
    def gap(self) -> str:
        """What an empty cell is written as, or nothing if the start grid shows none."""
        marks = set("".join(line.text for line in self._start_lines()))
        if "." in marks or "-" in marks:
            return "."
        return next((gap for gap in _OTHER_GAPS if gap in marks), "")

    def _start_lines(self) -> list[Line]:
        if goal := self.keys.get("goal"):
            return [line for line in self.lines if line.number < goal.number]
        if self.is_lone_grid or not self.blocks:
            return self.lines
        return self.blocks[0]

    def dotted(self) -> list[list[Line]]:
        """The blocks, with a dot for each empty cell."""
        gap = self.gap or "."
        return [
            [Line(number, text.replace(gap, ".")) for number, text in block]
            for block in self.blocks
        ]


def _with_spaces(text: str) -> str:
    return text.replace(_WIDE_SPACE_STAND_IN, " ")


def _is_comment(lines: list[Line], index: int) -> bool:
    """A line that starts with // is a row if it has the width of a row beside it."""
    text = lines[index].text
    if not text.startswith("//"):
        return bool(_START_OF_COMMENT.match(text))
    if " " in text:
        return True
    neighbours = (_text_beside_run(lines, index, step) for step in (-1, 1))
    return not any(len(other) == len(text) and not setting_of(other) for other in neighbours)


def _text_beside_run(lines: list[Line], index: int, step: int) -> str:
    """The next text in this direction, past those of the same width that also start with //."""
    width = len(lines[index].text)
    index += step
    while 0 <= index < len(lines):
        text = lines[index].text
        if len(text) != width or not text.startswith("//"):
            return text
        index += step
    return ""


def _is_title(line: Line, below: list[Line]) -> bool:
    """Whether it is words above the grid. A row with a typing error must not pass for a title."""
    text = line.text
    rows = [row.text for row in below if row.text and ":" not in row.text]
    if not rows or rush_board(text):
        return False
    is_above_huarong = len(rows) == ROWS and CAO_CAO in "".join(rows)
    if is_above_huarong and re.fullmatch(_CHINESE_WORD, text):
        return not re.search(_SIGN_OF_HUARONG_ROW, text)
    if not _reads_as_words(text):
        return False
    if " " in text:
        return True
    return text.rstrip(",;").isalpha() and len(grid_row(text)) != len(grid_row(rows[0]))


def _reads_as_words(text: str) -> bool:
    has_lower_case = any(letter.islower() for letter in text)
    return has_lower_case and has_word(text) and bool(re.search(_TWO_WORDS_OR_CAPITALISED, text))
