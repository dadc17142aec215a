"""A grid of characters, as the sliding-block readers need it."""

import re
from collections.abc import Sequence

from csolve.base.errors import Fault
from csolve.base.text import Line, plural
from csolve.puzzles.grid import Cell, Cells


def grid_row(text: str) -> str:
    """A row's characters, without the spaces, commas or quotes that may stand between them.

    >>> grid_row("G L L H"), grid_row('"G";"L"'), grid_row("GL LH")
    ('GLLH', 'GL', 'GL LH')
    """
    bare = re.sub(r'"([^"]+)"', r"\1", text).rstrip(",; \t")
    if re.fullmatch(r"[^\s,;](?:(?:\s*[,;]\s*|\s+)[^\s,;])+", bare):
        return re.sub(r"[\s,;]", "", bare)
    return bare if bare != text and text.endswith(('"', ",,", ";;")) else text


class Grid:
    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = [Line(line.number, grid_row(line.text)) for line in lines]
        found: dict[str, list[Cell]] = {}
        for row, line in enumerate(self.lines):
            for column, mark in enumerate(line.text):
                found.setdefault(mark, []).append((row, column))
        self.marks: dict[str, Cells] = {mark: frozenset(at) for mark, at in found.items()}

    def lines_with(self, mark: str) -> list[int]:
        return sorted({self.lines[row].number for row, _ in self.marks[mark]})

    def width_faults(self, width: int) -> list[Fault]:
        return [
            Fault(number, f"the row has {plural(len(text), 'character')}, not {width}")
            for number, text in self.lines
            if len(text) != width
        ]


def in_line_order(faults: list[Fault]) -> list[Fault]:
    return sorted(faults, key=lambda fault: (fault.line is None, fault.line or 0))
