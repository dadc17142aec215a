"""Catagolue's names for objects, such as xq4_153 for the glider.

After the prefix, the object is spelled in strips of five rows. A digit in base 32 is one column of
a strip, with its lowest bit at the top. w skips two columns and x skips three. y skips four, plus
as many as the next digit says in base 36. z starts the next strip.
"""

import re

import numpy as np

from csolve.base.errors import InputError
from csolve.base.text import Line, quoted
from csolve.formats.life.syntax.parsed import ParsedPattern
from csolve.puzzles.grid import Cell
from csolve.puzzles.life.naming import STRIP_HEIGHT

APGCODE = re.compile(r'"?x[spq]\d+_(?P<strips>\w*)[",;\s]*', re.IGNORECASE)
_SYMBOL = "y[0-9a-z]|[0-9a-xz]"
_STILL_LIFE_PREFIX = r'"?xs(?P<population>\d{1,9})_'
_COLUMNS_SKIPPED = {"w": 2, "x": 3, "y": 4}


def read_apgcode(lines: list[Line], parsed: ParsedPattern) -> None:
    number, text = _only_line(lines)
    code = APGCODE.fullmatch(text)
    if not code or not re.fullmatch(f"(?:{_SYMBOL})+", code["strips"].lower()):
        raise InputError(f"{quoted(text)} is not an apgcode, such as xq4_153", number)
    cells = _cells_of(code["strips"].lower())
    parsed.place(np.array(cells, np.int64).reshape(-1, 2))
    parsed.position = None
    parsed.title = parsed.title or text.strip('",; \t')
    prefix = re.match(_STILL_LIFE_PREFIX, text.lower())
    if prefix and int(prefix["population"]) != len(cells):
        cause = f"this apgcode promises {prefix['population']} cells, and has {len(cells)}"
        raise InputError(cause, number)


def _only_line(lines: list[Line]) -> Line:
    filled = [line for line in lines if line.text and not line.text.startswith(("#", "!"))]
    if len(filled) > 1:
        raise InputError("a file holds one apgcode: for several, use --batch", filled[1].number)
    return filled[0] if filled else lines[0]


def _cells_of(strips: str) -> list[Cell]:
    cells = []
    top = column = 0
    for symbol in re.findall(_SYMBOL, strips):
        if symbol == "z":
            top += STRIP_HEIGHT
            column = 0
        elif symbol in ("w", "x"):
            column += _COLUMNS_SKIPPED[symbol]
        elif symbol.startswith("y"):
            column += _COLUMNS_SKIPPED["y"] + int(symbol[1], 36)
        else:
            bits = int(symbol, 32)
            cells += [(top + row, column) for row in range(STRIP_HEIGHT) if bits >> row & 1]
            column += 1
    return cells
