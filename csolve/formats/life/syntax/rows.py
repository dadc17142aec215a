"""Rows with one character for each cell, which plaintext, matrices and Life 1.05 all have."""

import re

import numpy as np

from csolve.base.errors import InputError
from csolve.base.text import Line, quoted
from csolve.formats.life.syntax.parsed import ParsedPattern, require_population
from csolve.puzzles.life.cells import Array, Bitmap

_SMALLEST_BITMAP = 2**16  # A grid of fewer characters is kept as a list of cells.
_DELETE_SEPARATORS = str.maketrans("", "", ' \t,;"\xa0')
_REPEATED_SEPARATOR = r"([,;\t]) *\1"


def read_rows(
    rows: list[Line], live: str, dead: str, parsed: ParsedPattern, *, may_pack: bool = True
) -> None:
    """`live` and `dead` list the marks for those states, and ? is unknown. Rows may be ragged."""
    text = "\n".join(row.text for row in rows)
    data = text.encode(errors="replace")
    allowed = f"{live}{dead}?\n"
    if data.translate(None, delete=allowed.encode()):
        at = next(re.finditer(f"[^{re.escape(allowed)}]", text)).start()
        cause = f"{quoted(text[at])} is not a cell: write {live[0]} for live and {dead[0]} for dead"
        raise InputError(cause, rows[text.count("\n", 0, at)].number)
    width = max(len(row.text) for row in rows)
    parsed.size = len(rows), width
    is_live = _mask(data, live)
    unknown_count = text.count("?") if "?" in text else 0  # Finding is much quicker than counting.
    require_population(int(np.count_nonzero(is_live)) + unknown_count, rows[0].number)

    # Each row's line end becomes a dead column of the bitmap. The last row has to be given one.
    is_rectangle = len(data) + 1 == len(rows) * (width + 1)
    if may_pack and is_rectangle and len(data) >= _SMALLEST_BITMAP and not unknown_count:
        parsed.packed = Bitmap(np.append(is_live, False).reshape(-1, width + 1))
        return
    row_starts = np.cumsum([0] + [len(row.text) + 1 for row in rows])
    parsed.cells = _cells_where(is_live, row_starts)
    if unknown_count:
        parsed.unknown = _cells_where(_mask(data, "?"), row_starts)


def _mask(data: bytes, marks: str) -> Array:
    """For each byte, whether it is one of the marks."""
    table = bytes(chr(code) in marks for code in range(256))
    return np.frombuffer(data.translate(table), bool)


def _cells_where(mask: Array, row_starts: Array) -> Array:
    """Turn the true places of a text into cells. `row_starts` ends with the end of the text."""
    places = np.flatnonzero(mask)
    counts = np.diff(places.searchsorted(row_starts))
    # A cell's column is its place less the start of its row.
    for_each_row = np.stack([np.arange(len(counts)), -row_starts[:-1]])
    cells = for_each_row.repeat(counts, axis=1)
    cells[1] += places
    return cells.T


def without_separators(rows: list[Line]) -> list[Line]:
    _require_no_blank_field(rows)
    return [Line(number, text.translate(_DELETE_SEPARATORS)) for number, text in rows]


def _require_no_blank_field(rows: list[Line]) -> None:
    """A spreadsheet may leave dead cells blank, and dropping those would shift the others."""
    filled = [row for row in rows if row.text.strip(",; ")]
    margins = [len(row.text) - len(row.text.lstrip(",;")) for row in filled]
    common_margin = min(margins, default=0)
    for (number, text), margin in zip(filled, margins, strict=True):
        if margin > common_margin or re.search(_REPEATED_SEPARATOR, text.strip(",;\t ")):
            raise InputError("a field is blank: write every dead cell out", number)


def require_one_indent(text: str, marks: str) -> None:
    """Rows are stripped, which would shift a row whose dead cells were typed as spaces.

    If a row and the first row both start with a dot, their indents are only untidy.
    """
    if " " not in text and "\t" not in text:
        return
    start_of_row = rf"(?m)^(?P<indent>[ \t]*)(?P<mark>[{marks}])(?=[{marks}\s]|$)"
    rows = list(re.finditer(start_of_row, text))
    for row in rows:
        both_start_with_dots = row["mark"] == "." and rows[0]["mark"] == "."
        if row["indent"] != rows[0]["indent"] and not both_start_with_dots:
            cause = "the rows are not indented alike: write a dead cell as '.'"
            raise InputError(cause, text.count("\n", 0, row.end()) + 1)
