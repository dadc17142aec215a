"""Number puzzles: 1 to N-1 and a gap, as rows, a list, one line, or Tatham's game ID."""

import re
from dataclasses import replace
from itertools import chain
from math import isqrt

from csolve.base import limits
from csolve.base.errors import InputError
from csolve.base.text import Line, fields_of, setting_of
from csolve.formats.layout import has_word
from csolve.puzzles.grid import Cells, all_cells
from csolve.puzzles.klotski.parity import is_number_puzzle, parity_obstacle
from csolve.puzzles.klotski.rules import KlotskiPuzzle

GOALS = ("gap-last", "gap-first")
Rows = list[list[int]]


def number_grids(lines: list[Line]) -> list[tuple[int, Rows]]:
    """The start and any goal, each after its line's number. Nothing if this is no such file."""
    blocks: list[list[Line]] = [[]]
    for line in lines:
        key = (setting_of(line.text) or [""])[0]
        if not line.text.strip(',;" \t') or setting_of(line.text) == ("goal", ""):
            blocks.append([])
        elif key == "goal":
            blocks.append([line])
        elif "[" in line.text or not (
            key in ("name", "metric") or (not any(blocks) and _is_words(line.text))
        ):
            blocks[-1].append(line)
    for parts in (blocks, [[*chain(*blocks)]]):  # A stray blank line may part one grid.
        grids = [(part[0].number, _rows([line.text for line in part])) for part in parts if part]
        if len(grids) <= 2 and all(_is_nearly_whole(rows) for _, rows in grids):
            return grids
    return []


def _is_words(text: str) -> bool:
    return has_word(text) and not setting_of(text)


def _rows(texts: list[str]) -> Rows:
    whole, width = " ".join(texts), 0
    if game := re.fullmatch(r"(\d{1,4})x\d{1,4}:(.*)", whole):
        texts, width = [game[2]], int(game[1])
    elif listed := re.fullmatch(r"(?:\w+\s*[:=]\s*)?\[([^a-z]*)\][\s;]*", whole):
        texts = re.findall(r"\[([^\[\]]*)\]", listed[1]) or [listed[1]]
    rows = [fields_of(text) for text in texts]
    # One unspaced row is a general board, unless it is the nine digits of an eight puzzle.
    if all(len(row) == 1 for row in rows) and (rows[1:] or re.fullmatch("[0-9]{9}", rows[0][0])):
        rows = [list(row[0]) for row in rows]
    if not all(re.fullmatch(r"[0-9]{1,4}|[._空]", field) for row in rows for field in row):
        return []
    numbers = [[int(field) if field.isdigit() else 0 for field in row] for row in rows]
    if len(numbers) > 1:
        return numbers
    (cells,) = numbers
    if not width and len(cells) == isqrt(len(cells)) ** 2 + 1 > 9:  # Korf numbers his boards.
        cells = cells[1:]
    width = width or isqrt(len(cells))
    fits = width > 1 and (game or width * width == len(cells))
    return [cells[n : n + width] for n in range(0, len(cells), width)] if fits else []


def _is_nearly_whole(rows: Rows) -> bool:
    """With numbers of two digits, which no general board has, a slip or two can be named."""
    cells = [number for row in rows for number in row]
    missing = len({*range(len(cells))} - {*cells})
    return len(cells) >= 4 and (missing <= 2 if max(cells) > 9 else not missing)


def read_numbers(lines: list[Line], goal: str | None) -> KlotskiPuzzle:
    if not (grids := number_grids(lines)):
        raise InputError("a number puzzle has each of 1 to N-1 once, and a gap", lines[0].number)
    rows, columns = len(grids[0][1]), len(grids[0][1][0])
    limits.require_at_most(rows * columns, limits.KLOTSKI_CELLS, "cells on the board")
    for line, grid in grids:
        if list(map(len, grid)) != [columns] * rows:
            raise InputError(f"this grid must have {rows} rows of {columns} numbers", line)
        if missing := {*range(rows * columns)}.difference(*grid):
            raise InputError(f"{min(missing) or 'the gap'} is missing from this grid", line)

    def laid(numbers: list[int]) -> dict[str, Cells]:
        return {
            str(n): frozenset([c])
            for n, c in zip(numbers, all_cells(rows, columns), strict=True)
            if n
        }

    start, *shown = ([number for row in grid for number in row] for _, grid in grids)
    usual = {"gap-last": [*range(1, len(start)), 0], "gap-first": [*range(len(start))]}
    order = None if shown else goal or GOALS[0]
    said = f"the goal {order}" if order else "its own goal"
    note = f"Read as a {rows}x{columns} number puzzle, with {said}."
    wanted = laid(usual[order] if order else shown[0])
    puzzle = KlotskiPuzzle(rows, columns, laid(start), wanted, notes=(note,), goal_order=order)
    if shown or goal or not parity_obstacle(puzzle):
        return puzzle
    if parity_obstacle(replace(puzzle, goal=laid(usual[GOALS[1]]))):
        return replace(puzzle, assumed=("The goal was assumed: to set another, add a goal grid.",))
    advice = "The goal was assumed to end with the gap. Parity allows the other: --goal gap-first."
    return replace(puzzle, assumed=(advice,))


def number_lines(puzzle: KlotskiPuzzle) -> list[str] | None:
    """The grids of a number puzzle whose names are too long for a general board."""
    names = {str(n) for n in range(1, puzzle.rows * puzzle.columns)}
    if len(names) < 10 or puzzle.pieces.keys() != names or not is_number_puzzle(puzzle):
        return None

    def grid(pieces: dict[str, Cells]) -> list[str]:
        at, size = {min(cells): name for name, cells in pieces.items()}, max(map(len, names))
        return [
            " ".join(at.get((r, c), "0").rjust(size) for c in range(puzzle.columns))
            for r in range(puzzle.rows)
        ]

    return [*grid(dict(puzzle.pieces)), "", "goal:", *grid(dict(puzzle.goal))]
