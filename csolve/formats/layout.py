"""What any format's file may have round its content: titles, sizes, line numbers and separators.

A file is first read as it stands, since `1.0` is also a row of a sliding board and `2 2` a cell of
Life 1.06. Only a file that is refused goes through its puzzle's steps. Each step removes one kind
of decoration, and the file is then read again. No step moves a line, so messages keep their line
numbers.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeVar

from csolve.base.errors import InputError, SeveralPuzzlesError, TooLargeError, UnrecognisedError
from csolve.base.text import Line, fields_of, lines_of, parse_json, quoted, with_newlines

Reading = TypeVar("Reading")

_PADDING = ',;" \t'  # A spreadsheet puts these round a text, and fills a blank line with them.
# The start of a comment in any format. Since # and ; can also start a row, they need words after.
_COMMENT = re.compile(r'"?(#\s*\w\w|#[A-Z]\s|[!%]|//|;\s*[^\W\d]{2})')
# A size such as `3`, `3 5`, `3x5` or `size: 3`.
_SIZE = re.compile(
    r"(?i)(?:(?:size|n)\s*[:=]?\s*)?"
    r"(?P<first>[1-9]\d{0,3})"
    r"(?:(?:\s*[x\u00d7,;]\s*|\s+)(?P<second>[1-9]\d{0,3}))?"
)
# A line that starts with a label such as `Card 1:`, `Tile A:`, `2.` or `2)`.
_LABEL = re.compile(
    r"(?P<noun>[^\W\d]*?) ?#?(?P<name>\d{1,9}|(?<= )[A-Z])(?::[\s,;]*|[.)]\s+)(?P<rest>\S.*)"
)
# A whole field that has a decimal point or an exponent, such as `1.`, `1.0` or `1e+00`.
_DECIMAL = re.compile(
    r'(?<![^\s,;"\[({])'
    r"[-+]?\d{1,18}(?:\.\d*(?:[eE][-+]?\d\d?)?|[eE][-+]\d\d)"
    r'(?![^\s,;"\])}])'
)
_WHOLE_NUMBER_WITH_DECIMAL_COMMA = re.compile(r'"?-?\d+,0+"?')
_NUMBERS_AND_BRACKETS = re.compile(r"(\w+\s*[:=]\s*)?[-\d\s,;._?\[\](){}]+")
_DASHED_NUMBERS = re.compile(r"(\d+|[._])( ?- ?(\d+|[._]))+")
_JSON_MATRIX = r"\[\s*\[[^{}:\"]*\]\s*\]"
_MOST_FIELDS_NAMED = 8
_SQUARE_BRACKETS = str.maketrans("(){}", "[][]")


class SizeLine(NamedTuple):
    """`lengths` are rows and columns in either order, since files use both."""

    line: Line
    lengths: tuple[int, int]

    @property
    def could_be_row(self) -> bool:
        """Whether it may as well be the first row of a grid that has a slip in it."""
        has_only_0_and_1 = re.fullmatch(r"[01\s,;]*", self.line.text)
        is_unspaced_row = re.fullmatch(r"\d{3,}", self.line.text)
        return bool(has_only_0_and_1 or is_unspaced_row)


@dataclass(frozen=True)
class Layout:
    """A file's text, and what the steps have taken out of it. `labels` are by line number.

    `keys` are those fields of a JSON object that the reader has asked for.
    """

    text: str
    notes: tuple[str, ...] = ()
    size: SizeLine | None = None
    labels: Mapping[int, str] = field(default_factory=dict)
    keys: Mapping[str, Line] = field(default_factory=dict)

    @property
    def content(self) -> list[Line]:
        """The lines that are neither blank nor comments."""
        filled = (line for line in lines_of(self.text) if not is_blank(line.text))
        return [line for line in filled if not _COMMENT.match(line.text)]

    def with_lines(self, changed: Mapping[int, str], note: str = "") -> "Layout":
        """A copy with new texts for these line numbers, and with the note if there are any."""
        if not changed:
            return self
        lines = (changed.get(number, text) for number, text in unstripped_lines(self.text))
        notes = (*self.notes, note) if note else self.notes
        return replace(self, text="\n".join(lines), notes=notes)

    def require_size(self, rows: int, columns: int) -> None:
        """Refuse a grid that disagrees with its size line."""
        if self.size is not None and sorted(self.size.lengths) != sorted((rows, columns)):
            first, second = self.size.lengths
            stated = f"{first} by {second}"
            cause = f"this line gives the size {stated}, and the grid below is {rows}x{columns}"
            raise InputError(cause, self.size.line.number)


Step = Callable[[Layout], Layout]


def read_any_layout(text: str, read: Callable[[Layout], Reading], steps: Sequence[Step]) -> Reading:
    """Read the text as it stands, or else after as few of the steps as it takes.

    If every attempt fails, the error is that of the last informative one, or else of the first.
    """
    refusals: list[InputError] = []
    for layout in _after_each_step(_without_decimal_commas(Layout(text)), steps):
        try:
            return read(layout)
        except (TooLargeError, SeveralPuzzlesError):
            raise
        except InputError as error:
            if not refusals or _is_informative(error, layout):
                refusals.append(error)
    raise refusals[-1]


def _is_informative(error: InputError, layout: Layout) -> bool:
    """Whether the format was recognised, and no row can have been mistaken for a size line."""
    if isinstance(error, UnrecognisedError):
        return False
    return layout.size is None or not layout.size.could_be_row


def is_blank(text: str) -> bool:
    """Whether a line is empty, or is a spreadsheet's row of empty fields."""
    return not text.strip(_PADDING)


def _after_each_step(layout: Layout, steps: Sequence[Step]) -> Iterator[Layout]:
    yield layout
    for step in steps:
        changed = step(layout)
        if changed != layout:
            yield changed
        layout = changed


def unstripped_lines(text: str) -> list[Line]:
    """Every line with the tabs round it, which may stand for blank fields."""
    lines = with_newlines(text).split("\n")
    return [Line(number, line) for number, line in enumerate(lines, 1)]


def has_word(text: str) -> bool:
    """Whether it has three letters in a row, as every title does. Some rows of cells do too."""
    return bool(re.search(r"[^\W\d]{3}", text))


def title_of(line: Line) -> str:
    return line.text.strip(_PADDING)


def title_note(line: Line) -> str:
    return f"Line {line.number} was read as a title."


def _without_decimal_commas(layout: Layout) -> Layout:
    """Rows such as `1,0;0,0` cannot be left as they stand, for each number would read as two."""
    if ",0" not in layout.text or not _has_semicolon_or_tab(layout.text):
        return layout
    rows = [line for line in unstripped_lines(layout.text) if not has_word(line.text)]
    if not _use_decimal_commas([row.text for row in rows]):
        return layout
    changed = {number: re.sub(",0+", "", text) for number, text in rows}
    return layout.with_lines(changed, "Its commas were read as decimal commas.")


def _has_semicolon_or_tab(text: str) -> bool:
    return ";" in text or "\t" in text


def _use_decimal_commas(rows: list[str]) -> bool:
    separated = [row for row in rows if _has_semicolon_or_tab(row)]
    has_second_column = any(re.search(r"[;\t].*\d", row) for row in separated)
    # One row of pairs, or a separator that only ends each row, may as well be a matrix.
    if len(separated) < 2 or not has_second_column:
        return False
    fields = [field.strip() for row in rows for field in re.split(r"[;\t]", row)]
    return all(_WHOLE_NUMBER_WITH_DECIMAL_COMMA.fullmatch(field) for field in fields if field)


def without_json_object(layout: Layout, keys: Sequence[str] = ()) -> Layout:
    """Keep only the matrix of a JSON object that has just one. Its other fields get a note.

    >>> without_json_object(Layout('{"name": "Eight", "board": [[1, 2], [3, 0]]}')).text
    '[[1, 2], [3, 0]]'
    """
    text = layout.text
    record = _json_object_in("\n".join(line.text for line in layout.content)) if "{" in text else {}
    names = [name for name, value in record.items() if _is_matrix(value)]
    matrices = list(re.finditer(_JSON_MATRIX, text)) if names else []
    if len(names) != 1 or len(matrices) != 1:
        return layout
    [matrix] = matrices
    blank_lines = "\n" * text.count("\n", 0, matrix.start())
    stated = {key: Line(1, str(record[key])) for key in keys if key in record}
    note = f"Its field {quoted(names[0])} was read as the grid."
    if others := [name for name in record if name not in (*names, *stated)]:
        note += f" These were not used: {', '.join(map(quoted, others[:_MOST_FIELDS_NAMED]))}."
    return replace(layout, text=blank_lines + matrix[0], notes=(*layout.notes, note), keys=stated)


def _json_object_in(text: str) -> dict[str, object]:
    """It is empty if the text is no JSON object, or is one of csolve's answers."""
    try:
        record = parse_json(text)
    except InputError:
        return {}
    return record if isinstance(record, dict) and "status" not in record else {}


def _is_matrix(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(row, list) for row in value)


def without_dashes(layout: Layout) -> Layout:
    """Read dashes as separators, where they join the numbers of every row.

    >>> without_dashes(Layout("1-2\\n3-_")).text
    '1,2\\n3,_'
    """
    rows = [line for line in layout.content if not has_word(line.text)]
    if not all(_DASHED_NUMBERS.fullmatch(text) for _, text in rows):
        return layout
    changed = {number: text.replace("-", ",") for number, text in rows}
    return layout.with_lines(changed, "Its dashes were read as separators.")


def without_bars(layout: Layout) -> Layout:
    """Read bars with spaces round them as separators, as in a Markdown table.

    >>> without_bars(Layout("| 1 | 2 |\\n| 3 | 0 |")).text
    '1,2\\n3,0'
    """
    content = layout.content
    barred = [line for line in content if _is_table_row(line.text)]
    if 2 * len(barred) <= len(content):
        return layout
    changed = {number: _with_commas(text) for number, text in barred}
    header = barred[0]
    for number, text in content:
        if number == header.number + 1 and _is_table_underline(text):
            # The header takes the place of its underline, so no blank line splits the rows.
            changed[number] = changed[header.number]
            changed[header.number] = ""
    return layout.with_lines(changed, "Its bars were read as separators.")


def _is_table_row(text: str) -> bool:
    return bool(re.search(r"\s\|\s", text)) and "[" not in text


def _is_table_underline(text: str) -> bool:
    return bool(re.fullmatch(r"[|:\s]*---[-|:\s]*", text))


def _with_commas(text: str) -> str:
    cells = text.removeprefix("|").removesuffix("|").split("|")
    return ",".join(cell.strip() for cell in cells)


def without_labels(layout: Layout) -> Layout:
    """Take off labels such as `Card 1:` or `2)`, if at least two lines have the same kind.

    >>> layout = without_labels(Layout("Card 7: a b c d\\nCard 9: d c b a"))
    >>> layout.text, layout.labels
    ('a b c d\\nd c b a', {1: '7', 2: '9'})
    """
    matches = {number: _label_in(text) for number, text in layout.content}
    found = {number: match for number, match in matches.items() if match}
    nouns = Counter(match["noun"].lower() for match in found.values())
    if max(nouns.values(), default=0) < 2:
        return layout
    [(noun, _)] = nouns.most_common(1)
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
    """Take off the labels of a grid's rows, or else the index of a data frame."""
    unlabelled = without_labels(layout)
    labels = unlabelled.labels
    if not labels or not all(label.isdigit() for label in labels.values()):
        return _without_index(layout)
    _require_consecutive(labels)
    return unlabelled


def _require_consecutive(labels: Mapping[int, str]) -> None:
    """A grid's labels must count up, or a row could be missing or out of place."""
    first = next(iter(labels.values()))
    for (_, before), (number, label) in pairwise(labels.items()):
        starts_another_grid = label == first and before != first
        if int(label) != int(before) + 1 and not starts_another_grid:
            raise InputError(f"the rows are numbered, and {label} follows {before}", number)


def _without_index(layout: Layout) -> Layout:
    """A data frame is saved with a number above each column and before each row."""
    content = layout.content
    if len(content) < 3 or not _starts_with_blank_field(content[0].text):
        return layout
    header, *rows = content
    if not counts_up(fields_of(header.text)):
        return layout
    if not counts_up([fields_of(row.text)[0] for row in rows]):
        return layout
    changed = {number: _without_first_field(text) for number, text in rows}
    note = f"Line {header.number} and the first column were read as numbering the cells."
    return layout.with_lines({header.number: "", **changed}, note)


def _starts_with_blank_field(text: str) -> bool:
    return text.removeprefix('""').startswith((",", ";"))


def _without_first_field(text: str) -> str:
    return re.sub(r"^[^,;]*[,;]", "", text)


def counts_up(fields: list[str]) -> bool:
    """Whether the fields are the numbers from 0 or from 1, in order."""
    numbers = [str(number) for number in range(len(fields) + 1)]
    return fields in (numbers[:-1], numbers[1:])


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
    from decimal import Decimal

    value = Decimal(text)
    return str(int(value)) if value == int(value) else text


def with_square_brackets(layout: Layout) -> Layout:
    """Write tuples, braces and numpy's `array(...)` as lists. Separate rows lose their brackets.

    >>> with_square_brackets(Layout("start = ((1, 2), (3, 0))")).text
    'start = [[1, 2], [3, 0]]'
    """
    layout = replace(layout, text=_without_array_calls(layout.text))
    lines = {
        number: text.translate(_SQUARE_BRACKETS)
        for number, text in layout.content
        if _is_bracketed_numbers(text)
    }
    if len(lines) > 1 and all(map(_is_flat_list, lines.values())):
        lines = {number: text.strip("[],;") for number, text in lines.items()}
    return layout.with_lines(lines)


def _without_array_calls(text: str) -> str:
    """Keep only the list of `np.array([...], dtype=...)`. A start and a goal make two of them."""
    array_call = r"(?s)\b(?:\w+\.)?array\(\s*(?P<list>\[.*?\])\s*(?:,\s*dtype=[\w.]+)?\)"
    return re.sub(array_call, r"\g<list>", text, count=2)


def _is_bracketed_numbers(text: str) -> bool:
    return bool(_NUMBERS_AND_BRACKETS.fullmatch(text) and re.search(r"[\[\](){}]", text))


def _is_flat_list(text: str) -> bool:
    return bool(re.fullmatch(r"\[[^\[\]]*\][,;]?", text))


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
    if len(content) > 2 and all(_is_lone_length(line.text) for line in content[:2]):
        size = SizeLine(content[0], (int(content[0].text), int(content[1].text)))
        taken.append(content[1])
    said = quoted(" ".join(map(title_of, taken)))
    note = f"Line {size.line.number} was read as the size, {said}."
    blanked = {line.number: "" for line in taken}
    return replace(layout.with_lines(blanked, note), size=size)


def _is_lone_length(text: str) -> bool:
    return bool(re.fullmatch(r"[1-9]\d?", text))


def is_size(text: str) -> bool:
    return _size_in(Line(0, text)) is not None


def _size_in(line: Line) -> SizeLine | None:
    match = _SIZE.fullmatch(line.text.replace('"', "").rstrip(",; \t"))
    if match is None:
        return None
    first = int(match["first"])
    second = int(match["second"] or first)
    if first == second == 1:  # That is a row of live cells.
        return None
    return SizeLine(line, (first, second))
