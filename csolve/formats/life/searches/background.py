"""The file of a background: a search pattern of 0 and 1.

It has no variables, so its cells need no spaces between them, and may be plaintext's . and O.
"""

import re
from itertools import chain

from csolve.base import limits
from csolve.base.errors import InputError, UnrecognisedError
from csolve.base.text import Line, lines_of, quoted
from csolve.formats.life.syntax.generations import split_generations

_UNSPACED_ROW = r"[01]+|[.O]+"
_PLAINTEXT_AS_DIGITS = str.maketrans(".O", "01")
_EXPECTED = "a background has only 0 and 1, or . and O"


def parse_background(text: str) -> list[list[str]]:
    """The rows of each generation, as `LifeSearch` takes them."""
    limits.require_at_most(len(text), limits.BOARD_FILE_CHARACTERS, "characters")
    lines = [_as_search_line(line) for line in lines_of(text)]
    try:
        generations, _ = split_generations(lines, {})
    except UnrecognisedError:
        raise InputError(f"{_EXPECTED}, with one row on each line") from None
    for number, cells in chain.from_iterable(generations):
        strays = set(cells) - {"0", "1"}
        if strays:
            raise InputError(f"{_EXPECTED}, not {quoted(min(strays))}", number)
    return [["".join(row.cells) for row in generation] for generation in generations]


def _as_search_line(line: Line) -> Line:
    """The line as a search pattern would have it: spaced digits, and # before a comment."""
    if line.text.startswith("!"):
        return Line(line.number, f"#{line.text}")
    row, _, _ = line.text.partition("#")
    cells = "".join(row.split())
    if not re.fullmatch(_UNSPACED_ROW, cells):
        return line
    return Line(line.number, " ".join(cells.translate(_PLAINTEXT_AS_DIGITS)))
