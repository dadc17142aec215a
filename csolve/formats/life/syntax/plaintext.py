"""Plaintext, which draws a pattern in dots and letters, and its variant that has # for live."""

import re
from itertools import pairwise

import numpy as np

from csolve.base import limits
from csolve.base.errors import InputError
from csolve.base.text import Line, printable
from csolve.formats.life.syntax.parsed import ParsedPattern
from csolve.formats.life.syntax.rows import read_rows, without_separators
from csolve.formats.life.syntax.topology import format_rule
from csolve.puzzles.life.cells import Box, dense
from csolve.puzzles.life.pattern import LifePattern

PICTURE_MARK = "!From a PNG. "
_DEAD_MARKS = ".-_"
_SEPARATORS = ' \t,;"'
_ONLY_CELLS = r'[#.O*o?\s,;"]*'
_ONLY_HASHES_AND_DOTS = r'[#.?\s,;"]*'
_ONE_CHARACTER_FIELDS = r'[,;]*("?[^\s,;]"?([\s,;]+|$))*'


def is_cell_row(text: str) -> bool:
    """Whether a line that starts with # is a row of cells rather than a comment."""
    return "." in text and bool(re.fullmatch(_ONLY_CELLS, text))


def plaintext_marks(cells: str) -> tuple[str, str]:
    """The marks for live and for dead. Beside O, an X could be either, so they do not mix."""
    has_crosses = "X" in cells or "x" in cells
    has_usual_marks = any(mark in cells for mark in "O*o")
    live = "Xx" if has_crosses and not has_usual_marks else "O*o"
    dead = next((mark for mark in _DEAD_MARKS if mark in cells), ".")
    return live, dead


def read_plaintext(lines: list[Line], parsed: ParsedPattern) -> None:
    rows = _without_comments(lines, parsed)
    if _has_separated_cells(rows):
        rows = without_separators(rows)
    while rows and not rows[-1].text:
        rows.pop()
    if not rows:
        raise InputError("the file holds no cells", lines[-1].number)
    live, dead = plaintext_marks("".join(row.text for row in rows))
    read_rows(rows, live, dead, parsed)


def _without_comments(lines: list[Line], parsed: ParsedPattern) -> list[Line]:
    """The rows. A blank line is a dead row, unless it comes before all others."""
    rows: list[Line] = []
    for line in lines:
        is_comment = line.text.startswith(("!", "#", '"!')) and not is_cell_row(line.text)
        if is_comment:
            if rows and not line.text.strip("#"):
                parsed.notes.append(f"Line {line.number} was read as a comment, not as a row.")
        elif line.text or rows:
            rows.append(line)
    return rows


def _has_separated_cells(rows: list[Line]) -> bool:
    """Unless some dead cell is written out, a space could be a dead cell as well as a separator."""
    separated = [row.text for row in rows if any(mark in row.text for mark in _SEPARATORS)]
    if not all(re.fullmatch(_ONE_CHARACTER_FIELDS, text) for text in separated):
        return False
    return any(" " not in text or _shows_a_dead_cell(text) for text in separated)


def _shows_a_dead_cell(text: str) -> bool:
    return any(mark in text for mark in _DEAD_MARKS)


def read_hash_grid(lines: list[Line], parsed: ParsedPattern) -> None:
    rows = [
        Line(number, text.replace("#", "O") if re.fullmatch(_ONLY_HASHES_AND_DOTS, text) else text)
        for number, text in lines
    ]
    for above, below in pairwise(rows):
        _require_not_border(above, beside=below)
        _require_not_border(below, beside=above)
    read_plaintext(rows, parsed)


def _require_not_border(row: Line, beside: Line) -> None:
    is_all_live = row.text and not row.text.strip("O")
    if is_all_live and beside.text.startswith("#"):
        raise InputError("this may be a row or the border of a comment: remove one", row.number)


def read_picture(lines: list[Line], parsed: ParsedPattern) -> None:
    """Read the plaintext that a picture was turned into. Its first line says how that was done."""
    parsed.notes.append(lines[0].text.removeprefix(PICTURE_MARK))
    read_plaintext(lines, parsed)


def format_plaintext(pattern: LifePattern, comment: str = "") -> str:
    box = _written_box(pattern)
    if pattern.generation % 2 and pattern.strobes:
        raise InputError("plaintext cannot say that the background is live: use .rle")
    limits.require_at_most(
        box.rows * box.columns, limits.FILE_BYTES // 2, "cells for plaintext (use .rle or .mc)"
    )
    marks = np.frombuffer(b".O?", np.uint8)
    grid = marks[dense(pattern.cells, box) + 2 * dense(pattern.unknown, box)]
    rows = (row.tobytes().decode() for row in grid)
    return "\n".join([*_comment_lines(pattern, comment), *rows, ""])


def _written_box(pattern: LifePattern) -> Box:
    """A bounded axis is written whole, since the format cannot say where the pattern lies."""
    grid, box = pattern.grid, pattern.box
    if grid.rows:
        box = box._replace(top=grid.top, rows=grid.rows)
    if grid.columns:
        box = box._replace(left=grid.left, columns=grid.columns)
    return box._replace(rows=box.rows or 1, columns=box.columns or 1)


def _comment_lines(pattern: LifePattern, comment: str) -> list[str]:
    comments = []
    if pattern.title:
        comments.append(f"Name: {pattern.title}")
    if comment:
        comments.append(comment)
    rule = format_rule(pattern)
    if rule != "B3/S23":
        comments.append(f"Rule: {rule}")
    return [f"!{printable(text)}" for text in comments]
