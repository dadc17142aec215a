"""The text of a search pattern, as Logic Life Search (LLS) has it.

Each generation is a block of rows, and blank lines lie between the blocks. A cell is 0, 1, * or a
variable. A - before it negates it, and a ' after it frees it from the rule.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from csolve.base.errors import InputError, UnrecognisedError
from csolve.base.text import Line, fields_of, quoted, setting_of
from csolve.formats import layout
from csolve.formats.records import Record
from csolve.puzzles.life.searches.life_search import PatternCell

# Word processors turn ' into curly quotes and primes, and - into minus signs and dashes.
_PLAIN_PUNCTUATION = str.maketrans("\u2019\u2018\u2032\u2212\u2013", "'''--")
_IDENTIFIER = r"[^\W\d]\w*"
_BLANK_FIELD = r"([,;\t]) *\1|^[,;]"
_GENERATION_HEADING = r"(?i)gen\w* \d+\W*$"
_START_OF_GENERATION_HEADING = r"(?i)gen\w* \d"
_UNSPACED_CELLS = r"[01*.]{2,}|0\d+"
# A variable starts with a letter or a digit, but `1!` is a typing error and `a:b` a setting.
_STATE_OR_VARIABLE = r"(?![01]\W)\w[^:=]*"


class Row(NamedTuple):
    number: int  # of its line
    cells: list[str]


Generation = list[Row]


def split_generations(lines: list[Line], options: Record) -> tuple[list[Generation], Line | None]:
    """The generations, all of one size, and any title above them."""
    uncommented = [Line(number, text.partition("#")[0]) for number, text in lines]
    rows = [_row(line) for line in uncommented]
    filled = [row for row in rows if row.cells]
    title = None
    if len(filled) > 1 and _is_title(filled[0], below=filled[1]):
        title = Line(filled[0].number, " ".join(filled[0].cells))
        rows.remove(filled[0])
    generations = _grouped(rows, _comment_lines(lines), has_period="period" in options)
    if not _has_search_cells(generations, options):
        raise UnrecognisedError(
            "this is no search pattern, whose cells are 0, 1, * or variables, with spaces between"
        )
    for line in uncommented:
        _require_row(line)
    _require_one_size(generations)
    return generations, title


def _row(line: Line) -> Row:
    return Row(line.number, fields_of(line.text.translate(_PLAIN_PUNCTUATION)))


def size_of(generations: list[Generation]) -> tuple[int, int]:
    first = generations[0]
    return len(first), len(first[0].cells)


def distinct_cells(generations: list[Generation]) -> set[str]:
    return {cell for row in _all_rows(generations) for cell in row.cells}


def _all_rows(generations: list[Generation]) -> Iterator[Row]:
    for generation in generations:
        yield from generation


def _is_title(row: Row, below: Row) -> bool:
    """Whether it has words, and is no row, since it has another width or stands alone."""
    if not any(map(layout.has_word, row.cells)):
        return False
    if any(cell in ("0", "1", "*") for cell in row.cells):
        return False
    text = " ".join(row.cells)
    if setting_of(text) or re.match(_START_OF_GENERATION_HEADING, text):
        return False
    return len(row.cells) != len(below.cells) or below.number > row.number + 1


def _comment_lines(lines: list[Line]) -> set[int]:
    return {number for number, text in lines if text.lstrip('"').startswith("#")}


def _grouped(rows: list[Row], comments: set[int], *, has_period: bool) -> list[Generation]:
    """A comment on its own line separates generations, as in LLS, unless that leaves them uneven.

    One generation alone follows no rule, so without a period it is not what was meant.
    """
    separated = _between_blank_rows(rows)
    joined = _between_blank_rows([row for row in rows if row.number not in comments])
    may_join = _have_one_height(joined) and (len(joined) > 1 or has_period)
    if may_join and not _have_one_height(separated):
        return joined
    return separated


def _between_blank_rows(rows: list[Row]) -> list[Generation]:
    groups = groupby(rows, key=lambda row: bool(row.cells))
    return [list(group) for is_filled, group in groups if is_filled]


def _have_one_height(generations: list[Generation]) -> bool:
    return len(set(map(len, generations))) == 1


def notes_on_separation(lines: list[Line], generations: list[Generation]) -> list[str]:
    """Say how the first comment that stands between two rows was read."""
    comments = _comment_lines(lines)
    starts = {generation[0].number for generation in generations}
    for above, below in pairwise(row.number for row in _all_rows(generations)):
        between = range(above + 1, below)
        if between and comments.issuperset(between):
            effect = "parts two generations" if below in starts else "lies within a generation"
            return [f"The comment on line {above + 1} {effect}."]
    return []


def _has_search_cells(generations: list[Generation], options: Record) -> bool:
    names = {cell.strip("-'") for cell in distinct_cells(generations)}
    if not names:
        return False
    if "*" in names or set("".join(names)) <= set("01*"):
        return True
    if not any(re.fullmatch(_IDENTIFIER, name) for name in names):
        return False
    if len(generations) > 1 or "period" in options:
        return True
    # With numbers besides 0 and 1, it is more likely some other table, unless options were given.
    numbers = {name for name in names if name.isdigit()}
    states = numbers & {"0", "1"}
    return bool(states) and (numbers == states or bool(options))


def _require_row(line: Line) -> None:
    if re.search(_BLANK_FIELD, line.text.rstrip(",;\t ")):
        raise InputError("a field is blank: write 0, 1, * or a variable in each", line.number)
    if setting_of(line.text) or re.match(_GENERATION_HEADING, line.text):
        raise InputError(f"{quoted(line.text)} is not a row: put # before it", line.number)


def _require_one_size(generations: list[Generation]) -> None:
    height, width = size_of(generations)
    for generation in generations:
        for number, cells in generation:
            if len(cells) != width:
                raise InputError(f"this row has {len(cells)} cells, and the first {width}", number)
        if len(generation) != height:
            cause = f"this generation has {len(generation)} rows, and the first {height}"
            raise InputError(cause, generation[0].number)


def pattern_cells_of(generation: Generation) -> tuple[PatternCell, ...]:
    return tuple(_pattern_cell(cell, number) for number, cells in generation for cell in cells)


def _pattern_cell(cell: str, line: int) -> PatternCell:
    unsigned = cell.lstrip("-")
    name = unsigned.rstrip("'")
    # Where variables are numbered, 10 and 11 are two of them.
    if re.fullmatch(_UNSPACED_CELLS, name) and name not in ("10", "11"):
        raise InputError(f"{quoted(cell)} looks like several cells: put spaces between", line)
    if name != "*" and not re.fullmatch(_STATE_OR_VARIABLE, name):
        raise InputError(f"{quoted(cell)} is not a cell: write 0, 1, * or a variable", line)
    minus_signs = len(cell) - len(unsigned)
    negated = minus_signs % 2 == 1
    freed = cell.endswith("'")
    if name == "0":
        return PatternCell("1", not negated, freed)
    return PatternCell(name, negated, freed)


def format_generation(words: Sequence[PatternCell], width: int) -> str:
    rows = (words[start : start + width] for start in range(0, len(words), width))
    return "".join(" ".join(map(_spelled, row)) + "\n" for row in rows)


def _spelled(word: PatternCell) -> str:
    text = word.name
    if word.negated:
        text = "0" if word.name == "1" else f"-{word.name}"
    return f"{text}'" if word.freed else text
