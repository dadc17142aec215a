"""A grid of characters, as the sliding-block readers need it."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from csolve.base.errors import Fault, InputError
from csolve.base.text import Line, plural
from csolve.puzzles.grid import Cell, Cells

_NOT_PIECES = ".#-"  # an empty cell, a wall and a gate
_CHINESE_CHARACTERS = range(0x4E00, 0x9FFF)
_QUOTED_FIELD = re.compile(r'"([^"]+)"')
_SEPARATED_CHARACTERS = re.compile(r"[^\s,;](?:(?:\s*[,;]\s*|\s+)[^\s,;])+")
_SEPARATOR = re.compile(r"[\s,;]")


def grid_row(text: str) -> str:
    """A row's characters, without the spaces, commas or quotes that may stand between them.

    >>> grid_row("G L L H"), grid_row('"G";"L"'), grid_row("GL LH")
    ('GLLH', 'GL', 'GL LH')
    """
    bare = _QUOTED_FIELD.sub(r"\1", text).rstrip(",; \t")
    if _SEPARATED_CHARACTERS.fullmatch(bare):
        return _SEPARATOR.sub("", bare)
    # A single comma or semicolon at the end of a row may be a piece.
    is_from_spreadsheet = text.endswith(('"', ",,", ";;"))
    return bare if is_from_spreadsheet else text


class Grid:
    """`lines` are the rows without separators, and `marks` has the cells of each character."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = [Line(line.number, grid_row(line.text)) for line in lines]
        found: dict[str, list[Cell]] = {}
        for row, line in enumerate(self.lines):
            for column, mark in enumerate(line.text):
                found.setdefault(mark, []).append((row, column))
        self.marks: dict[str, Cells] = {mark: frozenset(cells) for mark, cells in found.items()}

    def pieces(self) -> dict[str, Cells]:
        return {mark: cells for mark, cells in self.marks.items() if mark not in _NOT_PIECES}

    def lines_with(self, mark: str) -> list[int]:
        return sorted({self.lines[row].number for row, _ in self.marks[mark]})

    def width_faults(self, width: int) -> list[Fault]:
        return [
            Fault(number, f"the row has {plural(len(text), 'character')}, not {width}")
            for number, text in self.lines
            if len(text) != width
        ]


def require_no_faults(faults: list[Fault]) -> None:
    """Report them all at once, in the order of their lines. Those without a line come last."""
    if faults:
        raise InputError(sorted(faults, key=lambda fault: (fault.line is None, fault.line or 0)))


def piece_names(letters: str) -> Iterator[str]:
    """These letters, and then enough other characters for any board."""
    return chain(letters, map(chr, _CHINESE_CHARACTERS))
