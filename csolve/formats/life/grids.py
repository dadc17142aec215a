"""The Life formats that spell cells out: plaintext, matrices, Life 1.05 and Life 1.06."""

import re
from itertools import pairwise

import numpy as np

from csolve.base import limits
from csolve.base.errors import InputError
from csolve.base.text import Line, fields_of, printable, quoted, whole_number
from csolve.formats.life.parsed import ParsedPattern, require_extent, require_population, rule_on
from csolve.formats.life.topology import format_rule
from csolve.puzzles.life.cells import Array, Bitmap, dense
from csolve.puzzles.life.pattern import LifePattern

PICTURE_MARK = "!From a PNG. "
_LEAST_PACKED = 2**16  # cells of a full grid that is kept as a bitmap
_SEPARATORS = str.maketrans("", "", ' \t,;"\xa0')


def _read_rows(
    rows: list[Line], live: str, dead: str, parsed: ParsedPattern, *, packs: bool = True
) -> None:
    """One character a cell. Rows may be ragged."""
    text = "\n".join(row.text for row in rows)
    data = text.encode(errors="replace")
    if data.translate(None, f"{live}{dead}?\n".encode()):
        at = next(re.finditer(f"[^{live}{dead}?\n]", text)).start()
        cause = f"{quoted(text[at])} is not a cell: write {live[0]} for live and {dead[0]} for dead"
        raise InputError(cause, rows[text.count("\n", 0, at)].number)
    parsed.size = len(rows), max(len(row.text) for row in rows)

    def where(marks: str) -> Array:
        return np.frombuffer(data.translate(bytes(chr(n) in marks for n in range(256))), bool)

    alive, width = where(live), parsed.size[1] + 1
    require_population(
        int(np.count_nonzero(alive)) + ("?" in text and text.count("?")), rows[0].number
    )
    if packs and _LEAST_PACKED <= len(data) == len(rows) * width - 1 and "?" not in text:
        parsed.packed = Bitmap(np.append(alive, False).reshape(-1, width))
        return
    starts = np.cumsum([0] + [len(row.text) + 1 for row in rows])

    def find(marked: Array) -> Array:
        at = np.flatnonzero(marked)
        counts = np.diff(at.searchsorted(starts))
        cells = np.stack([np.arange(len(rows)), -starts[:-1]]).repeat(counts, axis=1)
        cells[1] += at
        return cells.T

    parsed.cells = find(alive)
    if "?" in text:
        parsed.unknown = find(where("?"))


def _without_separators(rows: list[Line]) -> list[Line]:
    """A spreadsheet may leave dead cells blank, and dropping those would shift the others."""
    filled = [row for row in rows if row.text.strip(",; ")]
    margins = [len(row.text) - len(row.text.lstrip(",;")) for row in filled]
    least = min(margins, default=0)
    for (number, text), margin in zip(filled, margins, strict=True):
        if margin > least or re.search(r"([,;\t]) *\1", text.strip(",;\t ")):
            raise InputError("a field is blank: write every dead cell out", number)
    return [Line(number, text.translate(_SEPARATORS)) for number, text in rows]


def is_cell_row(text: str) -> bool:
    """Whether a line that starts with # is a row of cells, and so no comment."""
    return bool(re.fullmatch(r'[#.O*o?\s,;"]*', text)) and "." in text


def read_hash_grid(lines: list[Line], parsed: ParsedPattern) -> None:
    rows = [
        Line(n, text.replace("#", "O") if re.fullmatch(r'[#.?\s,;"]*', text) else text)
        for n, text in lines
    ]
    for pair in pairwise(rows):
        for (number, text), (_, other) in (pair, pair[::-1]):
            if text and not text.strip("O") and other.startswith("#"):
                raise InputError("this may be a row or the border of a comment: remove one", number)
    read_plaintext(rows, parsed)


def read_plaintext(lines: list[Line], parsed: ParsedPattern) -> None:
    rows: list[Line] = []
    for number, text in lines:
        if not text.startswith(("!", "#", '"!')) or is_cell_row(text):
            rows += [Line(number, text)] if text or rows else []
        elif rows and not text.strip("#"):
            parsed.notes.append(f"Line {number} was read as a comment, not as a row.")
    # Without a dot anywhere, a space could be a dead cell as well as a separator.
    spaced = [row for row in rows if any(mark in row.text for mark in ' \t,;"')]
    clear = all(re.fullmatch(r'[,;]*("?[^\s,;]"?([\s,;]+|$))*', row.text) for row in spaced)
    if clear and any(re.search("[-._]", row.text) or " " not in row.text for row in spaced):
        rows = _without_separators(rows)
    while rows and not rows[-1].text:
        rows.pop()
    if not rows:
        raise InputError("the file holds no cells", lines[-1].number)
    live, dead = plaintext_marks("".join(row.text for row in rows))
    _read_rows(rows, live, dead, parsed)


def plaintext_marks(cells: str) -> tuple[str, str]:
    """The marks for live and for dead. Beside O, an X could be either, so they do not mix."""
    has_crosses = "X" in cells or "x" in cells
    live = "Xx" if has_crosses and not any(mark in cells for mark in "O*o") else "O*o"
    dead = next((mark for mark in ".-_" if mark in cells), ".")
    return live, dead


def read_picture(lines: list[Line], parsed: ParsedPattern) -> None:
    parsed.notes.append(lines[0].text.removeprefix(PICTURE_MARK))
    read_plaintext(lines, parsed)


def read_matrix(lines: list[Line], parsed: ParsedPattern) -> None:
    # A '#' that starts a field, as in #DIV/0!, is a spreadsheet's error and not a comment.
    body = [
        Line(number, re.sub(r"#(?!\S*[,;\t][01]\b).*", "", text).strip()) for number, text in lines
    ]
    _note_blank_rows(lines, parsed)
    body = [line for line in body if line.text.strip(",;")]
    listed = any("[" in line.text for line in body)
    rows = _python_rows(body) if listed else body
    for number, text in rows:
        if re.search(r"[\d?][\s,;]+[\d?]", text) and (wide := re.search(r"\d\d+", text)):
            raise InputError(f"{quoted(wide[0])} is not a cell: a matrix holds 0 and 1", number)
    rows = _without_separators(rows)
    if not rows or not rows[0].text:
        raise InputError("the matrix has no cells", lines[0].number)
    _read_rows(rows, "1", "0", parsed)
    for number, text in rows:
        if len(text) != len(rows[0].text):
            cause = f"this row has {len(text)} cells, and the first has {len(rows[0].text)}"
            raise InputError(cause, number)


def _note_blank_rows(lines: list[Line], parsed: ParsedPattern) -> None:
    """The other rows spell their dead cells out, so a row of blank fields is only spacing."""
    blank = next((line for line in lines if line.text and not line.text.strip(",; ")), None)
    if blank is not None:
        parsed.notes.append(f"Line {blank.number} is blank, so it was not read as a row.")


def _python_rows(lines: list[Line]) -> list[Line]:
    text = "\n".join(line.text for line in lines)
    opening = re.match(r"(?:\w+\s*=\s*)?\[", text)
    rows, at, index = (
        [],
        opening.end() if opening else 0,
        text.count("\n", 0, opening.end() if opening else 0),
    )
    row_pattern = re.compile(r"\s*\[([^\[\]]*)\]\s*,?")
    while opening and (row := row_pattern.match(text, at)):
        start = index + text.count("\n", at, row.start(1))
        rows.append(Line(lines[start].number, row[1].replace("\n", " ")))
        at, index = row.end(), index + row[0].count("\n")
    if not opening or text[at:].strip().rstrip(";") != "]":
        raise InputError(
            "this is not a list of lists, such as [[0, 1], [1, 0]]", lines[index].number
        )
    return rows


def read_life_105(lines: list[Line], parsed: ParsedPattern) -> None:
    blocks: list[tuple[int, int, list[Line]]] = [(0, 0, [])]
    for number, text in lines:
        if re.match(r"#[Pp](?![a-z])", text):
            x, y = _pair(text[2:] if text[2:].strip() else "0 0", number)
            blocks.append((y, x, []))
        elif rule := rule_on(Line(number, text)):
            parsed.rule = rule
        elif text.upper() == "#N":
            parsed.rule = Line(number, "B3/S23")
        elif text and not text.startswith("#"):
            blocks[-1][2].append(Line(number, text))
    found, count = [parsed.cells], 0
    for top, left, rows in (block for block in blocks if block[2]):
        _read_rows(rows, "*O", ".", block := ParsedPattern(), packs=False)
        if len(block.unknown):
            raise InputError("'?' cells belong in plaintext, not in Life 1.05", rows[0].number)
        require_population(count := count + len(block.cells), rows[0].number)
        found.append(block.cells + np.array([top, left]))
    parsed.place(np.concatenate(found))


def read_life_106(lines: list[Line], parsed: ParsedPattern) -> None:
    for line in lines:
        parsed.rule = rule_on(line) or parsed.rule if line.text.startswith("#") else parsed.rule
    body = (line for line in lines if line.text.strip(",;") and not line.text.startswith("#"))
    pairs = np.fromiter((n for line in body for n in _pair(line.text, line.number)), np.int64)
    parsed.place(pairs.reshape(-1, 2)[:, ::-1])


def _pair(text: str, line: int) -> tuple[int, int]:
    if len(fields := fields_of(text)) != 2:
        raise InputError(f"{quoted(text.strip())} is not a pair 'x y'", line)
    x, y = (whole_number(field, line, signed=True) for field in fields)
    require_extent(max(abs(x), abs(y)), line)
    return x, y


def format_plaintext(pattern: LifePattern, comment: str = "") -> str:
    """A bounded axis is written whole, since the format cannot say where the pattern lies."""
    grid, box = pattern.grid, pattern.box
    if pattern.generation % 2 and pattern.strobes:
        raise InputError("plaintext cannot say that the background is live: use .rle")
    box = box._replace(top=grid.top, rows=grid.rows) if grid.rows else box
    box = box._replace(left=grid.left, columns=grid.columns) if grid.columns else box
    box = box._replace(rows=box.rows or 1, columns=box.columns or 1)
    limits.require_at_most(
        box.rows * box.columns, limits.FILE_BYTES // 2, "cells for plaintext (use .rle or .mc)"
    )
    marks = np.frombuffer(b".O?", np.uint8)[
        dense(pattern.cells, box) + 2 * dense(pattern.unknown, box)
    ]
    rule = format_rule(pattern)
    head = {"Name: ": pattern.title, "": comment, "Rule: ": "" if rule == "B3/S23" else rule}
    comments = [f"!{key}{printable(text)}" for key, text in head.items() if text]
    return "\n".join([*comments, *(row.tobytes().decode() for row in marks), ""])
