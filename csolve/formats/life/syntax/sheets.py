"""A Life grid from a spreadsheet in which only the live cells are filled in."""

import re

from csolve.base.errors import InputError
from csolve.base.text import Line
from csolve.formats.layout import Layout, unstripped_lines

_LIVE_CELL = re.compile(r"1(\.0*)?|[O*o#Xx]")
# A comment, Excel's hint at its separator, a Markdown fence, or any line with a word in it.
_NOT_A_ROW = re.compile(r'"?(!|#\s*\w|sep=|```|.*[^\W\d]{3})')
_SEPARATORS = ",;\t"


def with_blanks_dead(layout: Layout) -> Layout:
    """Where no cell is written as dead, the blank fields are the dead cells.

    >>> print(with_blanks_dead(Layout(",,\\n1,1,1\\n,1,")).text)
    0,0,0
    1,1,1
    0,1,0
    """
    if not any(separator in layout.text for separator in _SEPARATORS):
        return layout
    rows = _sheet_rows(layout.text)
    cells = {cell for row in rows.values() for cell in row}
    live_marks = {cell[0] for cell in cells - {"", "?"}}
    if "" not in cells or not live_marks or _have_trailing_separators(list(rows.values())):
        return layout
    _require_no_empty_line(rows)
    width = max(map(len, rows.values()))
    dead = "0" if "1" in live_marks else "."
    filled = {number: _filled(row, width, dead) for number, row in rows.items()}
    return layout.with_lines(filled, "Its blank fields were read as dead cells.")


def _have_trailing_separators(rows: list[list[str]]) -> bool:
    """Whether each row is full but ends in a separator, which is a habit and not a dead column."""
    return all(row[-1] == "" and "" not in row[:-1] for row in rows)


def _sheet_rows(text: str) -> dict[int, list[str]]:
    """The cells by line number, or nothing unless all are live, unknown or blank."""
    rows = {}
    for line in unstripped_lines(text):
        if not line.text.strip(" \x1a") or _NOT_A_ROW.match(line.text.strip()):
            continue
        cells = _cells_in(line)
        if not all(cell in ("", "?") or _LIVE_CELL.fullmatch(cell) for cell in cells):
            return {}
        rows[line.number] = cells
    return rows


def _cells_in(line: Line) -> list[str]:
    separator = next((mark for mark in _SEPARATORS if mark in line.text), ",")
    return [cell.strip('" \t\xa0') for cell in line.text.split(separator)]


def _require_no_empty_line(rows: dict[int, list[str]]) -> None:
    for number in range(min(rows), max(rows)):
        if number not in rows:
            cause = "this line may or may not be a dead row: remove it, or write its cells out"
            raise InputError(cause, number)


def _filled(row: list[str], width: int, dead: str) -> str:
    padded = row + [""] * (width - len(row))
    return ",".join(cell[:1] or dead for cell in padded)
