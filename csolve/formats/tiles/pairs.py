"""A table of questions and answers, with one pair in each row."""

import csv
import io
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import dropwhile

from csolve.base import limits
from csolve.base.errors import InputError
from csolve.base.text import BYTE_ORDER_MARK, plural, printable, quoted
from csolve.puzzles.tiles.mates import BLANK, UNKNOWN, Colour, colour_of, colour_text

Row = tuple[int, list[str]]  # the number of its line, and its fields
_SEPARATORS = "\t;,|"
_HEADINGS = (
    {"question", "answer"},
    {"questions", "answers"},
    {"problem", "solution"},
    {"term", "definition"},
    {"word", "translation"},
    {"word", "meaning"},
)
_NO_PAIR = ("#", "sep=", "```")
_LONGEST_TEXT = 200


def parse_pairs(text: str) -> list[Row]:
    """The rows under the separator that gives most of them two fields, less any heading."""
    limits.require_at_most(len(text), limits.BOARD_FILE_CHARACTERS, "characters")
    readings = [list(_rows(text.lstrip(BYTE_ORDER_MARK), mark)) for mark in _SEPARATORS]
    rows = max(readings, key=lambda rows: sum(len(fields) == 2 for _, fields in rows))
    rows = [row for row in rows if len(row[1]) > 1 or not row[1][0].startswith(_NO_PAIR)]
    rows = _without_title(rows)
    return rows[1:] if rows and _is_heading(rows[0]) else rows


def _without_title(rows: list[Row]) -> list[Row]:
    """Single texts above a heading are a title. Elsewhere they may be a question with no answer."""
    pairs = list(dropwhile(lambda row: len(row[1]) == 1, rows))
    return pairs if pairs and _is_heading(pairs[0]) else rows


def _is_heading(row: Row) -> bool:
    return {field.lower() for field in row[1]} in _HEADINGS


def _rows(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    with suppress(csv.Error):  # Only a field of over 100 kB gives one.
        for row in reader:
            fields = [" ".join(field.split()) for field in row]
            while fields and not fields[-1]:
                fields.pop()
            while len(fields) > 2 and not fields[0]:
                del fields[0]
            if fields and not set("".join(fields)) <= set("-:"):
                yield reader.line_num, fields


def as_colours(rows: Iterable[Row]) -> tuple[tuple[Colour, Colour], ...]:
    """Each text must occur in just one row, or the puzzle would not say what meets it."""
    pairs = []
    first_lines: dict[Colour, int] = {}
    for line, fields in rows:
        if len(fields) != 2 or not all(fields):
            texts = plural(sum(map(bool, fields)), "text")
            cause = f"a row has a question and an answer, and this has {texts}"
            raise InputError(f"{cause}; a text with a comma needs quotes round it", line)
        one, other = (_as_colour(field, line) for field in fields)
        if one == other:
            raise InputError("the question and its answer are the same text", line)
        for colour in (one, other):
            if first_lines.setdefault(colour, line) != line:
                cause = f"{quoted(str(colour))} is on line {first_lines[colour]} too"
                raise InputError(f"{cause}: reword one, so that each has just one match", line)
        pairs.append((one, other))
    return tuple(pairs)


def _as_colour(text: str, line: int) -> Colour:
    if text in (UNKNOWN, BLANK) or printable(text) != text or set(text) == {UNKNOWN}:
        raise InputError(f"{quoted(text)} cannot be the whole text of a side", line)
    limits.require_at_most(len(text), _LONGEST_TEXT, "characters in one text", line)
    colour = colour_of(colour_text(text))
    if len(str(colour)) != len(text):
        cause = f"{quoted(text)} would be printed as the number {colour}"
        raise InputError(f"{cause}: write it so, or put it in brackets", line)
    return colour
