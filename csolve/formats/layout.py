"""What any format's file may have round its content: titles, sizes, line numbers and separators.

A file is first read as it stands, since `1.0` is also a row of a sliding board and `2 2` a cell of
Life 1.06. Only a file that is refused goes through its puzzle's steps, and is read again after
each. No step moves a line, so messages keep their line numbers.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeVar

from csolve.base.errors import InputError, TooLargeError, UnrecognisedError
from csolve.base.text import Line, fields_of, lines_of, quoted

Reading = TypeVar("Reading")

_COMMENT = re.compile(r'"?(#\s*\w\w|#[A-Z]\s|[!%]|//|;\s*[^\W\d]{2})')
_SIZE = re.compile(
    r"(?i)(?:(?:size|n)\s*[:=]?\s*)?([1-9]\d{0,3})(?:(?:\s*[x\u00d7,;]\s*|\s+)([1-9]\d{0,3}))?"
)
_LABEL = re.compile(
    r"(?P<noun>[^\W\d]*?) ?#?(?P<name>\d{1,9}|(?<= )[A-Z])(?::[\s,;]*|[.)]\s+)(?P<rest>\S.*)"
)
_DECIMAL = re.compile(
    r'(?<![^\s,;"\[({])[-+]?\d{1,18}(?:\.\d*(?:[eE][-+]?\d\d?)?|[eE][-+]\d\d)(?![^\s,;"\])}])'
)
_DECIMAL_COMMA = re.compile(r'"?-?\d+,0+"?')
_BRACKETED = re.compile(r"(\w+\s*[:=]\s*)?[-\d\s,;._?\[\](){}]+")
_SQUARE_BRACKETS = str.maketrans("(){}", "[][]")


class SizeLine(NamedTuple):
    """`lengths` are rows and columns in either order, since files use both."""

    line: Line
    lengths: tuple[int, int]

    @property
    def could_be_row(self) -> bool:
        """Whether it may as well be the first row of a grid that has a slip in it."""
        return bool(re.fullmatch(r"[01\s,;]*|\d{3,}", self.line.text))


@dataclass(frozen=True)
class Layout:
    """A file's text, and what the steps have taken out of it. `labels` are by line number."""

    text: str
    notes: tuple[str, ...] = ()
    size: SizeLine | None = None
    labels: Mapping[int, str] = field(default_factory=dict)

    @property
    def content(self) -> list[Line]:
        """The lines that are neither blank nor comments."""
        filled = (line for line in lines_of(self.text) if line.text.strip(',;" \t'))
        return [line for line in filled if not _COMMENT.match(line.text)]

    def with_lines(self, changed: Mapping[int, str], note: str = "") -> "Layout":
        if not changed:
            return self
        lines = (changed.get(number, text) for number, text in unstripped_lines(self.text))
        notes = (*self.notes, note) if note else self.notes
        return replace(self, text="\n".join(lines), notes=notes)

    def require_size(self, rows: int, columns: int) -> None:
        """Refuse a grid that disagrees with its size line."""
        if self.size is not None and sorted(self.size.lengths) != sorted((rows, columns)):
            stated = "{} by {}".format(*self.size.lengths)
            cause = f"this line gives the size {stated}, and the grid below is {rows}x{columns}"
            raise InputError(cause, self.size.line.number)


Step = Callable[[Layout], Layout]


def read_any_layout(text: str, read: Callable[[Layout], Reading], steps: Sequence[Step]) -> Reading:
    """Read the text as it stands, or else after as few of the steps as it takes."""
    refusals: list[InputError] = []
    for layout in _after_each_step(_without_decimal_commas(Layout(text)), steps):
        try:
            return read(layout)
        except TooLargeError:
            raise
        except InputError as error:
            is_doubtful = layout.size is not None and layout.size.could_be_row
            if not refusals or not (is_doubtful or isinstance(error, UnrecognisedError)):
                refusals.append(error)
    raise refusals[-1]


def _after_each_step(layout: Layout, steps: Sequence[Step]) -> Iterator[Layout]:
    yield layout
    for step in steps:
        changed = step(layout)
        if changed != layout:
            yield changed
        layout = changed


def unstripped_lines(text: str) -> list[Line]:
    """Every line with the tabs round it, which may stand for blank fields."""
    lines = re.split(r"\r\n?|\n", text.lstrip("\ufeff"))
    return [Line(number, line) for number, line in enumerate(lines, 1)]


def has_word(text: str) -> bool:
    """Every title has a word. Whether such a line could be content instead is up to its format."""
    return bool(re.search(r"[^\W\d]{3}", text))


def title_of(line: Line) -> str:
    return line.text.strip(',;" \t')


def title_note(line: Line) -> str:
    return f"Line {line.number} was read as a title."


def _without_decimal_commas(layout: Layout) -> Layout:
    """Rows such as `1,0;0,0` cannot be left as they stand, for each number would read as two."""
    if ",0" not in layout.text or not re.search(r"[;\t]", layout.text):
        return layout
    rows = [line for line in unstripped_lines(layout.text) if not has_word(line.text)]
    parted = [row for row in rows if re.search(r"[;\t]", row.text)]
    fields = [field.strip() for row in rows for field in re.split(r"[;\t]", row.text)]
    are_decimals = all(_DECIMAL_COMMA.fullmatch(field) for field in fields if field)
    # One row of pairs, or a mark that only ends each row, may as well be a matrix.
    has_columns = any(re.search(r"[;\t].*\d", row.text) for row in parted)
    if len(parted) < 2 or not are_decimals or not has_columns:
        return layout
    changed = {number: re.sub(",0+", "", text) for number, text in rows}
    return layout.with_lines(changed, "Its commas were read as decimal commas.")


def without_bars(layout: Layout) -> Layout:
    """Bars with spaces round them part fields, as in a Markdown table.

    >>> without_bars(Layout("| 1 | 2 |\\n| 3 | 0 |")).text
    '1,2\\n3,0'
    """
    content = layout.content
    barred = [line for line in content if re.search(r"\s\|\s", line.text) and "[" not in line.text]
    if 2 * len(barred) <= len(content):
        return layout
    changed = {number: _with_commas(text) for number, text in barred}
    header = barred[0]
    for number, text in content:
        if number == header.number + 1 and re.fullmatch(r"[|:\s]*---[-|:\s]*", text):
            # The header takes the place of its underline, so that no blank line parts the rows.
            changed[number] = changed[header.number]
            changed[header.number] = ""
    return layout.with_lines(changed, "Its bars were read as separators.")


def _with_commas(text: str) -> str:
    cells = text.removeprefix("|").removesuffix("|").split("|")
    return ",".join(cell.strip() for cell in cells)


def without_labels(layout: Layout) -> Layout:
    """Take off labels such as `Card 1:` or `2)`, if each line of a run has one.

    >>> layout = without_labels(Layout("Card 7: a b c d\\nCard 9: d c b a"))
    >>> layout.text, layout.labels
    ('a b c d\\nd c b a', {1: '7', 2: '9'})
    """
    matches = {number: _label_in(text) for number, text in layout.content}
    found = {number: match for number, match in matches.items() if match}
    nouns = Counter(match["noun"].lower() for match in found.values())
    if max(nouns.values(), default=0) < 2:
        return layout
    noun = nouns.most_common(1)[0][0]
    usual = {number: match for number, match in found.items() if match["noun"].lower() == noun}
    rests = {number: match["rest"] for number, match in usual.items()}
    labels = {number: match["name"] for number, match in usual.items()}
    note = f"The lines from {min(usual)} on were read as numbered."
    return replace(layout.with_lines(rests, note), labels=labels)


def _label_in(text: str) -> re.Match[str] | None:
    """In `1. 0. 1.`, as numpy prints a row, the first field is a number like the others."""
    is_decimal_row = re.fullmatch(r"(\d+\.\s+)+\d+\.", text)
    return None if is_decimal_row else _LABEL.fullmatch(text)


def without_row_numbers(layout: Layout) -> Layout:
    """A grid's labels must count up, or a row could be missing or out of place."""
    unlabelled = without_labels(layout)
    labels = list(unlabelled.labels.items())
    if not labels or not all(label.isdigit() for _, label in labels):
        return _without_index(layout)
    for (_, before), (number, label) in pairwise(labels):
        starts_another_grid = label == labels[0][1] != before
        if int(label) != int(before) + 1 and not starts_another_grid:
            raise InputError(f"the rows are numbered, and {label} follows {before}", number)
    return unlabelled


def _without_index(layout: Layout) -> Layout:
    """A data frame is saved with a number above each column and before each row."""
    content = layout.content
    if len(content) < 3 or not re.match(r'("")?[,;]', content[0].text):
        return layout
    header, *rows = content
    if not _counts_up(fields_of(header.text)):
        return layout
    if not _counts_up([fields_of(row.text)[0] for row in rows]):
        return layout
    changed = {number: re.sub(r"^[^,;]*[,;]", "", text) for number, text in rows}
    note = f"Line {header.number} and the first column were read as numbering the cells."
    return layout.with_lines({header.number: "", **changed}, note)


def _counts_up(fields: list[str]) -> bool:
    counts = (range(first, first + len(fields)) for first in (0, 1))
    return any(fields == list(map(str, count)) for count in counts)


def with_whole_numbers(layout: Layout) -> Layout:
    """Write `1.0` and `1.000e+00` as `1`. Any other fraction stays, for its reader to refuse.

    >>> with_whole_numbers(Layout("1.0, 1.2e+01, 0.5")).text
    '1, 12, 0.5'
    """
    lines = [line for line in layout.content if _DECIMAL.search(line.text)]
    if not any(len(fields_of(line.text)) > 1 for line in lines):
        return layout
    changed = {number: _whole_numbers_in(text) for number, text in lines}
    return layout.with_lines(changed)


def _whole_numbers_in(text: str) -> str:
    """Beside plain numbers, `1.000` may be a thousand, and `1.` may number the line."""
    fields = fields_of(text)
    is_doubtful = any(field.endswith((".", ".000")) for field in fields)
    if is_doubtful and any(map(str.isdigit, fields)):
        return text
    return _DECIMAL.sub(lambda match: _whole_number(match[0]), text)


@lru_cache(maxsize=1024)
def _whole_number(text: str) -> str:
    value = Decimal(text)
    return str(int(value)) if value == int(value) else text


def with_square_brackets(layout: Layout) -> Layout:
    """Write tuples, braces and numpy's `array(...)` as lists. A row alone needs no brackets.

    >>> with_square_brackets(Layout("start = ((1, 2), (3, 0))")).text
    'start = [[1, 2], [3, 0]]'
    """
    array = r"(?s)\b(?:\w+\.)?array\(\s*(\[.*?\])\s*(?:,\s*dtype=[\w.]+)?\)"
    layout = replace(layout, text=re.sub(array, r"\1", layout.text, count=2))
    lines = {
        number: text.translate(_SQUARE_BRACKETS)
        for number, text in layout.content
        if _BRACKETED.fullmatch(text) and re.search(r"[\[\](){}]", text)
    }
    are_rows = all(re.fullmatch(r"\[[^\[\]]*\][,;]?", text) for text in lines.values())
    if are_rows and len(lines) > 1:
        lines = {number: text.strip("[],;") for number, text in lines.items()}
    return layout.with_lines(lines)


def without_size_line(layout: Layout) -> Layout:
    """Take out the size above a grid: `3`, `3 5`, `3x5`, or its two numbers on a line each.

    The reader must then call `require_size`.
    """
    content = layout.content
    while content and has_word(content[0].text) and not _size_in(content[0]):
        content.pop(0)
    size = _size_in(content[0]) if len(content) > 1 else None
    if size is None:
        return layout
    taken = [content[0]]
    if len(content) > 2 and all(re.fullmatch(r"[1-9]\d?", line.text) for line in content[:2]):
        size = SizeLine(content[0], (int(content[0].text), int(content[1].text)))
        taken.append(content[1])
    said = quoted(" ".join(map(title_of, taken)))
    note = f"Line {size.line.number} was read as the size, {said}."
    return replace(layout.with_lines({line.number: "" for line in taken}, note), size=size)


def is_size(text: str) -> bool:
    return _size_in(Line(0, text)) is not None


def _size_in(line: Line) -> SizeLine | None:
    match = _SIZE.fullmatch(line.text.replace('"', "").rstrip(",; \t"))
    if match is None:
        return None
    lengths = int(match[1]), int(match[2] or match[1])
    return None if lengths == (1, 1) else SizeLine(line, lengths)  # That is a row of live cells.
