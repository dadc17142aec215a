"""The files of Kaggle's Reverse Game of Life: a header, and then a square board in each row.

A row may have an `id`, a `delta`, and the cells of a `start` board, a `stop` board, or both.
"""

import re
from collections.abc import Iterator
from functools import lru_cache, partial
from math import isqrt
from typing import NamedTuple

import numpy as np

from csolve.base.errors import InputError, SeveralPuzzlesError
from csolve.base.text import Line, quoted, whole_number
from csolve.formats.layout import is_blank
from csolve.formats.life.syntax.parsed import ParsedPattern
from csolve.puzzles.life.cells import Array, cells_of

_CELL_COLUMN = re.compile(r"(?P<board>start|stop)(?P<mark>[_.])(?P<number>\d{1,9})")
_TWO_CELL_COLUMNS = re.compile(r"(?i)\b(start|stop)[_.]\d+\W+(start|stop)[_.]\d")


class _Header(NamedTuple):
    """`boards` has the columns of each board, in the order of their numbers.

    The contest of 2013 names them as `stop.1`, lists a board column by column, and has a dead edge.
    That of 2020 names them as `stop_0`, lists it row by row, and has a torus.
    """

    names: list[str]
    boards: dict[str, list[int]]
    is_of_2013: bool


def is_header(text: str) -> bool:
    return bool(_TWO_CELL_COLUMNS.search(text))


def read_contest(lines: list[Line], parsed: ParsedPattern) -> None:
    filled = [line for line in lines if not is_blank(line.text) and not line.text.startswith("#")]
    if len(filled) < 2 or not is_header(filled[0].text):
        raise InputError("a contest file has a header, and then a row of cells", lines[-1].number)
    first, *rows = filled
    if len(rows) > 1:
        raise SeveralPuzzlesError(len(rows), rows[1].number, partial(_each_alone, first, rows))
    header = _read_header(first)
    line, text = rows[0]
    fields = _fields(text)
    if len(fields) != len(header.names):
        cause = f"this row has {len(fields):,} fields, and the header has {len(header.names):,}"
        raise InputError(cause, line)
    grids = {name: _grid(header, name, fields, line) for name in header.boards}
    board = grids["stop"] if "stop" in grids else grids["start"]
    parsed.cells = cells_of(board)
    parsed.size = len(board), len(board)
    parsed.edge = "dead" if header.is_of_2013 else "torus"
    if "start" in grids:
        parsed.start = cells_of(grids["start"])
    _read_id_and_delta(dict(zip(header.names, fields, strict=True)), line, parsed)


def _read_id_and_delta(row: dict[str, str], line: int, parsed: ParsedPattern) -> None:
    if "id" in row:
        parsed.title = f"id {row['id']}"
    if "delta" in row:
        parsed.delta = whole_number(row["delta"], line)
        if not parsed.delta:
            raise InputError("delta must be at least 1", line)
        parsed.notes.append(f"Its delta is {parsed.delta}, which is the default of --generations.")


def _each_alone(header: Line, rows: list[Line]) -> Iterator[tuple[int, str]]:
    return ((row.number, f"{header.text}\n{row.text}") for row in rows)


def _fields(text: str) -> list[str]:
    """A data frame's index has a blank name, so a blank field is kept unless it ends the row."""
    return re.split(r" *[,;\t] *| +", text.replace('"', "").rstrip(",; \t"))


@lru_cache(maxsize=1)  # A batch reads the same header for each row.
def _read_header(header: Line) -> _Header:
    names = _fields(header.text.lower())
    numbered: dict[str, list[tuple[int, int]]] = {}
    marks = set()
    for column, name in enumerate(names):
        if match := _CELL_COLUMN.fullmatch(name):
            numbered.setdefault(match["board"], []).append((int(match["number"]), column))
            marks.add(match["mark"])
    counts = {len(columns) for columns in numbered.values()}
    if len(counts) != 1 or len(marks) != 1 or not all(map(_is_square, numbered.values())):
        cause = "the numbered columns must make a square board, as stop_0 to stop_624 do"
        raise InputError(cause, header.number)
    boards = {name: [column for _, column in sorted(cells)] for name, cells in numbered.items()}
    return _Header(names, boards, is_of_2013="." in marks)


def _is_square(columns: list[tuple[int, int]]) -> bool:
    numbers = sorted(number for number, _ in columns)
    counts_up = numbers[0] <= 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    return counts_up and isqrt(len(numbers)) ** 2 == len(numbers)


def _grid(header: _Header, board: str, fields: list[str], line: int) -> Array:
    columns = header.boards[board]
    for column in columns:
        if fields[column] not in ("0", "1"):
            raise InputError(
                f"{header.names[column]} is {quoted(fields[column])}, not 0 or 1", line
            )
    side = isqrt(len(columns))
    grid = np.array([fields[column] == "1" for column in columns]).reshape(side, side)
    return grid.T if header.is_of_2013 else grid
