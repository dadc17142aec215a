"""A Life pattern as a matrix of 0 and 1: plain rows, CSV, or a Python list of lists."""

import re
from math import isqrt

from csolve.base.errors import InputError, MissingOptionError
from csolve.base.text import Line, quoted
from csolve.formats.life.syntax.parsed import ParsedPattern
from csolve.formats.life.syntax.rows import read_rows, without_separators

# A # that is followed by more cells, as in `#DIV/0!,1`, is a spreadsheet's error and no comment.
_COMMENT = r"#(?!\S*[,;\t][01]\b).*"
_SEPARATED_CELLS = r"[\d?][\s,;]+[\d?]"
_SEVERAL_DIGITS = r"\d\d+"
_START_OF_OUTER_LIST = r"(?:\w+\s*=\s*)?\["
_FLAT_LIST = rf"{_START_OF_OUTER_LIST}(?P<cells>[^\[\]]*)\];?"
_LEAST_FLATTENED_SIDE = 8
_INNER_LIST = re.compile(r"\s*\[(?P<cells>[^\[\]]*)\]\s*,?")
_NOT_A_LIST = "this is not a list of lists, such as [[0, 1], [1, 0]]"


def read_matrix(lines: list[Line], parsed: ParsedPattern) -> None:
    _note_blank_row(lines, parsed)
    uncommented = (Line(number, re.sub(_COMMENT, "", text).strip()) for number, text in lines)
    rows = [line for line in uncommented if line.text.strip(",;")]
    if any("[" in row.text for row in rows):
        rows = _flat_list(rows) or _inner_lists(rows)
    _require_one_digit_fields(rows)
    rows = without_separators(rows)
    if not rows or not rows[0].text:
        raise InputError("the matrix has no cells", lines[0].number)
    rows = _folded(rows, parsed)
    read_rows(rows, live="1", dead="0", parsed=parsed)
    _require_one_width(rows)


def _folded(rows: list[Line], parsed: ParsedPattern) -> list[Line]:
    """A board that was flattened into one row or one column, in the rows of the user's size."""
    if len(rows) > 1 and any(len(row.text) != 1 for row in rows):
        return rows
    line = rows[0].number
    cells = "".join(row.text for row in rows)
    if parsed.asked_size is None:
        _require_no_square(cells, "row" if len(rows) == 1 else "column", line)
        return rows
    height, width = parsed.asked_size
    if height * width != len(cells) or height == len(rows):
        return rows
    parsed.notes.append(f"Its {len(cells):,} cells were folded into rows of {width:,}.")
    return [Line(line, cells[start : start + width]) for start in range(0, len(cells), width)]


def _require_no_square(cells: str, shape: str, line: int) -> None:
    """A contest's row that has lost its header has an id and a delta before its board."""
    side = isqrt(len(cells))
    others = len(cells) - side**2
    if side < _LEAST_FLATTENED_SIDE or others > 2:
        return
    as_it_is = f"1x{len(cells)}" if shape == "row" else f"{len(cells)}x1"
    to_fold = "add its header line" if others else f"give `size` {side}x{side}"
    raise MissingOptionError(
        f"this {shape} of {len(cells):,} cells may hold a {side}x{side} board: {to_fold} if so, "
        f"and else `size` {as_it_is}",
        line,
    )


def _flat_list(lines: list[Line]) -> list[Line]:
    """The one row of a list such as [0, 1, 1]. It is empty for any other text."""
    match = re.fullmatch(_FLAT_LIST, " ".join(line.text for line in lines))
    return [Line(lines[0].number, match["cells"])] if match else []


def _note_blank_row(lines: list[Line], parsed: ParsedPattern) -> None:
    """The other rows spell their dead cells out, so a row of blank fields is only spacing."""
    for number, text in lines:
        if text and not text.strip(",; "):
            parsed.notes.append(f"Line {number} is blank, so it was not read as a row.")
            return


def _require_one_digit_fields(rows: list[Line]) -> None:
    for number, text in rows:
        if not re.search(_SEPARATED_CELLS, text):
            continue
        if field := re.search(_SEVERAL_DIGITS, text):
            raise InputError(f"{quoted(field[0])} is not a cell: a matrix holds 0 and 1", number)


def _require_one_width(rows: list[Line]) -> None:
    width = len(rows[0].text)
    for number, text in rows:
        if len(text) != width:
            raise InputError(f"this row has {len(text)} cells, and the first has {width}", number)


def _inner_lists(lines: list[Line]) -> list[Line]:
    """The rows of a list of lists, each with the number of the line on which it starts."""
    text = "\n".join(line.text for line in lines)
    opening = re.match(_START_OF_OUTER_LIST, text)
    if opening is None:
        raise InputError(_NOT_A_LIST, lines[0].number)
    rows = []
    at = opening.end()
    line_index = opening[0].count("\n")
    while row := _INNER_LIST.match(text, at):
        first_line = lines[line_index + text.count("\n", at, row.start("cells"))]
        rows.append(Line(first_line.number, row["cells"].replace("\n", " ")))
        at = row.end()
        line_index += row[0].count("\n")
    if text[at:].strip().rstrip(";") != "]":
        raise InputError(_NOT_A_LIST, lines[line_index].number)
    return rows
