"""Catagolue's names for objects, such as xq4_153 for the glider."""

import re

import numpy as np

from csolve.base.errors import InputError
from csolve.base.text import Line, quoted
from csolve.formats.life.parsed import ParsedPattern

APGCODE = re.compile(r'"?x[spq]\d+_(\w*)[",;\s]*', re.IGNORECASE)
_STRIP = 5


def read_apgcode(lines: list[Line], parsed: ParsedPattern) -> None:
    """A digit is a column of a strip. w, x and y skip columns, and z starts the next strip."""
    (number, text), *more = [line for line in lines if line.text[:1] not in "#!"] or lines[:1]
    if more:
        raise InputError("a file holds one apgcode: for several, use --batch", more[0].number)
    code = APGCODE.fullmatch(text)
    if not code or not re.fullmatch("(?:y[0-9a-z]|[0-9a-xz])+", code[1].lower()):
        raise InputError(f"{quoted(text)} is not an apgcode, such as xq4_153", number)
    cells, top, column = [], 0, 0
    for word in re.findall("y.|.", code[1].lower()):
        if word == "z":
            top, column = top + _STRIP, 0
        elif word[0] in "wxy":
            column += 2 + "wxy".index(word[0]) + int(word[1:] or "0", 36)
        else:
            cells += [(top + row, column) for row in range(_STRIP) if int(word, 32) >> row & 1]
            column += 1
    parsed.place(np.array(cells, np.int64).reshape(-1, 2))
    parsed.position, parsed.title = None, parsed.title or code[0].strip('",; \t')
    if (still := re.match(r'"?xs(\d{1,9})_', text.lower())) and int(still[1]) != len(cells):
        raise InputError(f"this apgcode promises {still[1]} cells, and has {len(cells)}", number)
