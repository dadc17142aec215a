"""The two .lif formats: Life 1.05 has blocks of rows, and Life 1.06 lists the live cells."""

import re
from typing import NamedTuple

import numpy as np

from csolve.base.errors import InputError
from csolve.base.text import Line, fields_of, quoted, whole_number
from csolve.formats.life.syntax.comments import rule_on
from csolve.formats.life.syntax.parsed import ParsedPattern, require_extent, require_population
from csolve.formats.life.syntax.rows import read_rows
from csolve.puzzles.life.cells import Array

_POSITION_KEY = r"#[Pp](?![a-z])"


class _Block(NamedTuple):
    top: int
    left: int
    rows: list[Line]


def read_life_105(lines: list[Line], parsed: ParsedPattern) -> None:
    found = [parsed.cells]
    population = 0
    for block in _read_blocks(lines, parsed):
        cells = _cells_of(block)
        population += len(cells)
        require_population(population, block.rows[0].number)
        found.append(cells)
    parsed.place(np.concatenate(found))


def _read_blocks(lines: list[Line], parsed: ParsedPattern) -> list[_Block]:
    """`#P x y` starts a block. `#R` gives the rule, and `#N` says that it is the normal one."""
    blocks = [_Block(top=0, left=0, rows=[])]
    for line in lines:
        number, text = line
        if re.match(_POSITION_KEY, text):
            x, y = _x_and_y(text[2:], number) if text[2:].strip() else (0, 0)
            blocks.append(_Block(top=y, left=x, rows=[]))
        elif rule := rule_on(line):
            parsed.rule = rule
        elif text.upper() == "#N":
            parsed.rule = Line(number, "B3/S23")
        elif text and not text.startswith("#"):
            blocks[-1].rows.append(line)
    return [block for block in blocks if block.rows]


def _cells_of(block: _Block) -> Array:
    part = ParsedPattern()
    read_rows(block.rows, live="*O", dead=".", parsed=part, may_pack=False)
    if len(part.unknown):
        raise InputError("'?' cells belong in plaintext, not in Life 1.05", block.rows[0].number)
    return part.cells + np.array([block.top, block.left])


def read_life_106(lines: list[Line], parsed: ParsedPattern) -> None:
    for line in lines:
        if line.text.startswith("#"):
            parsed.rule = rule_on(line) or parsed.rule
    body = (line for line in lines if line.text.strip(",;") and not line.text.startswith("#"))
    coordinates = (value for number, text in body for value in _x_and_y(text, number))
    xy_pairs = np.fromiter(coordinates, np.int64).reshape(-1, 2)
    parsed.place(np.fliplr(xy_pairs))


def _x_and_y(text: str, line: int) -> tuple[int, int]:
    fields = fields_of(text)
    if len(fields) != 2:
        raise InputError(f"{quoted(text.strip())} is not a pair 'x y'", line)
    x, y = (whole_number(field, line, signed=True) for field in fields)
    require_extent(max(abs(x), abs(y)), line)
    return x, y
