"""What stands above the tiles of a list: a title, a size, or the names of the columns."""

import re
from collections import Counter
from typing import NamedTuple

from csolve.base.errors import InputError
from csolve.base.text import Line, quoted
from csolve.formats.layout import has_word, title_note, title_of
from csolve.formats.tiles.syntax.findings import Findings
from csolve.formats.tiles.syntax.words import SIDE_OF, SIZE, numbers_in, words_of
from csolve.puzzles.tiles.mates import colour_of

# The ways to name columns, in the order that they are tried. Each gives the side for a name.
_COLUMN_NAMINGS = (
    {word: side for word, side in SIDE_OF.items() if len(word) > 1},
    SIDE_OF,
    {"t": "t", "r": "r", "b": "b", "l": "l"},
    {"u": "t", "r": "r", "d": "b", "l": "l"},
)
_REMARKS = ("note", "notes", "comment", "comments", "remark", "remarks")
_COUNT_WORDS = ("count", "copies", "quantity", "qty")
_BULLET = r"^[-*\u2022]\s+"
_FOUR_IN_BRACKETS = r"[(\[]([^()\[\]]*(?:,[^()\[\]]*){3})[)\]][\s,;]*$"  # `(a, b, c, d),`
# `7.` or `Card 7:`, before fields that have commas or semicolons between them.
_LIST_NUMBER = r"(?:[^\W\d]+ ?)?(\d+)[.:)]\s+(?=(?:[^,;]*[,;]){3})"


class _Style(NamedTuple):
    """How a line is written. A title tends to differ in this from the tiles below it."""

    starts_with_capital: bool
    is_all_capitals: bool
    has_slash: bool
    has_separators: bool


def without_list_marks(line: Line) -> Line:
    """The line without a list's bullet or brackets, and with its number as a field of its own."""
    text = re.sub(_BULLET, "", line.text)
    text = re.sub(_FOUR_IN_BRACKETS, r"\1", text)
    if label := re.match(_LIST_NUMBER, text):
        text = f"{label[1]}, {text[label.end() :]}"
    return Line(line.number, text)


def without_titles(lines: list[Line], found: Findings) -> list[Line]:
    """Words above the tiles are a title, the size, or the names of the columns."""
    uses = Counter(word for line in lines for word in words_of(line.text))
    body: list[Line] = []
    for index, line in enumerate(lines):
        if len(body) > 1:  # Headings come before the second line of content, or not at all.
            return body + lines[index:]
        following = lines[index + 1 : index + 3]
        if not found.sides and _read_columns(line, following, uses, found):
            continue
        if body:
            body.append(line)
        elif size := _size_in(line):
            found.stated_size = size
        elif not found.sides and _is_title(line, following, uses, found):
            _read_title(line, found)
        else:
            body.append(line)
    return body


def _size_in(line: Line) -> tuple[int, int] | None:
    """A size such as `3x5`. One number alone is the header of a format."""
    match = re.fullmatch(rf"{SIZE}[\s,;]*", line.text)
    if match and match[2]:
        return int(match[1]), int(match[2])
    return None


def _is_title(line: Line, following: list[Line], uses: Counter[str], found: Findings) -> bool:
    """Four words are a tile, unless they occur nowhere else and are written unlike the tiles."""
    if not has_word(line.text):
        return False
    if following and len(line.text) == len(following[0].text) == 4:  # These are tiles like `aBcD`.
        return False
    words = words_of(line.text)
    occur_once = [uses[word] == 1 for word in words if isinstance(colour_of(word), str)]
    if found.is_numeric:
        return _is_title_among_numbers(line, are_words_new=all(occur_once))
    if len(words) != 4:
        return 2 * sum(occur_once) > len(occur_once)
    if not following or not all(occur_once):
        return False
    return all(_style_of(line) != _style_of(row) for row in following)


def _is_title_among_numbers(line: Line, *, are_words_new: bool) -> bool:
    fields = len(words_of(line.text))
    if fields > 5:
        return True
    if numbers_in(line) >= 3:
        return False
    return fields != 4 or (are_words_new and "/" not in line.text)


def _style_of(line: Line) -> _Style:
    return _Style(
        starts_with_capital=line.text[:1].isupper(),
        is_all_capitals=line.text.isupper(),
        has_slash="/" in line.text,
        has_separators=bool(re.search(r"[,;\t]\s*\w", line.text)),
    )


def _read_title(line: Line, found: Findings) -> None:
    """A title that names the sides also gives their order."""
    found.title = found.title or title_of(line)
    found.notes.append(title_note(line))
    words = re.findall(r"[a-z]{2,}", line.text.lower())
    sides = "".join(SIDE_OF.get(word, "") for word in words)
    if _has_each_side_once(sides):
        found.titled_sides = sides
    elif len(set(sides)) > 2 and len(words_of(line.text)) == 4:
        raise InputError("this line names some sides: name each of the four once", line.number)


def _has_each_side_once(letters: str) -> bool:
    return sorted(letters.replace("?", "")) == sorted("trbl")


def _read_columns(line: Line, following: list[Line], uses: Counter[str], found: Findings) -> bool:
    """If this line names the columns, record them as in `Findings.columns`, and return True."""
    words = words_of(line.text)
    names = [str(colour_of(word)).lower() for word in words]
    columns = _side_letters(names)
    if not columns:
        return False
    if all(len(name) <= 1 for name in names) and all(uses[word] != 1 for word in words):
        return False  # These letters are colours of the tiles.
    widths = {len(words_of(row.text)) for row in following}
    # A data frame's index has no heading.
    if line.text.startswith((",", ";")) and len(names) + 1 in widths:
        names = ["", *names]
        columns = f"?{columns}"
    if len(columns) > 4 and not _rows_fit_columns(line, following, columns, widths):
        return False
    found.sides = columns.replace("?", "")
    if _has_column_of_names(names, columns, widths):
        columns = columns.replace("?", "n", 1)
    found.columns = columns
    _note_unused_columns(names, line, found)
    return True


def _side_letters(names: list[str]) -> str:
    """For each column its side's letter, or `?`. Empty unless each side has one column."""
    for side_of in _COLUMN_NAMINGS:
        columns = "".join(side_of.get(name, "?") for name in names)
        if _has_each_side_once(columns):
            return columns
    return ""


def _rows_fit_columns(heading: Line, rows: list[Line], columns: str, widths: set[int]) -> bool:
    """A row may leave its last fields blank, or others if it still has all the separators."""
    needed = len(columns.rstrip("?"))
    if any(needed <= width <= len(columns) for width in widths):
        return True
    separators = _count_separators(heading)
    return separators > 3 and (not rows or _count_separators(rows[0]) == separators)


def _count_separators(line: Line) -> int:
    return line.text.count(",") + line.text.count(";")


def _has_column_of_names(names: list[str], columns: str, widths: set[int]) -> bool:
    """Another column names the tiles if it comes before a side, or is a fifth with no blanks."""
    if "?" in columns.rstrip("?"):
        return True
    return len(names) == 5 and widths == {5} and names[-1] not in _REMARKS


def _note_unused_columns(names: list[str], line: Line, found: Findings) -> None:
    for name, column in zip(names, found.columns, strict=True):
        if name in _COUNT_WORDS:
            cause = f"the column {quoted(name)} is not read: give each copy a line of its own"
            raise InputError(cause, line.number)
        if column == "?":
            found.notes.append(f"The column {quoted(name)} was not used.")
