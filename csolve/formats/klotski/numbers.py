"""Number puzzles: 1 to N-1 and a gap, as rows, a list, one line, or Tatham's game ID."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import chain
from math import isqrt
from typing import NamedTuple

from csolve.base import limits
from csolve.base.errors import InputError
from csolve.base.text import Line, fields_of, setting_of
from csolve.formats.layout import has_word, is_blank
from csolve.puzzles.grid import Cells, all_cells
from csolve.puzzles.klotski.options import GOAL
from csolve.puzzles.klotski.parity import is_number_puzzle, parity_obstacle
from csolve.puzzles.klotski.rules import KlotskiPuzzle

GOALS = GOAL.choices
Rows = list[list[int]]  # The gap is 0.

_FEWEST_CELLS = 4
_MOST_MISSING = 2
_FEWEST_TO_NAME_ONE = 8  # With fewer fields, a file may be anything.
_GAME_ID = r"(?P<width>\d{1,4})x\d{1,4}:(?P<cells>.*)"
_OUTER_LIST = r"(?:\w+\s*[:=]\s*)?\[(?P<content>[^a-z]*)\][\s;]*"
_INNER_LIST = r"\[([^\[\]]*)\]"
_NUMBER_OR_GAP = re.compile(r"[0-9]{1,4}|[._空]")


class NumberGrid(NamedTuple):
    line: int  # on which it starts
    rows: Rows

    @property
    def numbers(self) -> list[int]:
        return list(chain.from_iterable(self.rows))


def number_grids(lines: list[Line]) -> list[NumberGrid]:
    """The start and any goal, or nothing if this is no such file."""
    blocks = _blocks(lines)
    if not blocks:
        return []
    # If the blocks are not grids, a stray blank line may have split one grid.
    return _as_grids(blocks) or _as_grids([list(chain.from_iterable(blocks))])


def _blocks(lines: list[Line]) -> list[list[Line]]:
    """A blank line or `goal:` starts a block. A title, a name and a metric are left out."""
    blocks: list[list[Line]] = [[]]
    for line in lines:
        key, value = setting_of(line.text) or ("", "")
        if key == "goal":
            blocks.append([line] if value else [])
        elif is_blank(line.text):
            blocks.append([])
        else:
            is_title = not key and not any(blocks) and has_word(line.text)
            is_heading = is_title or key in ("name", "metric")
            if "[" in line.text or not is_heading:
                blocks[-1].append(line)
    return [block for block in blocks if block]


def _as_grids(blocks: list[list[Line]]) -> list[NumberGrid]:
    if len(blocks) > 2:
        return []
    grids = [NumberGrid(block[0].number, _rows(block)) for block in blocks]
    return grids if all(map(_is_nearly_whole, grids)) else []


def _rows(block: list[Line]) -> Rows:
    """The block's numbers, or nothing if it holds anything else."""
    texts = [line.text for line in block]
    joined = " ".join(texts)
    width = None
    if game_id := re.fullmatch(_GAME_ID, joined):
        texts = [game_id["cells"]]
        width = int(game_id["width"])
    elif outer := re.fullmatch(_OUTER_LIST, joined):
        texts = re.findall(_INNER_LIST, outer["content"]) or [outer["content"]]
    fields = _fields(texts)
    if not all(_NUMBER_OR_GAP.fullmatch(field) for row in fields for field in row):
        return []
    rows = [[int(field) if field.isdigit() else 0 for field in row] for row in fields]
    return rows if len(rows) > 1 else _folded(rows[0], width)


def _fields(texts: list[str]) -> list[list[str]]:
    """The fields of each row. In rows without separators, each character is a field."""
    rows = [fields_of(text) for text in texts]
    if any(len(row) != 1 for row in rows):
        return rows
    words = [word for [word] in rows]
    # One such row is a general board, unless it is the nine digits of an eight puzzle.
    if len(words) > 1 or re.fullmatch("[0-9]{9}", words[0]):
        return [list(word) for word in words]
    return rows


def _folded(numbers: list[int], stated_width: int | None) -> Rows:
    """One line of numbers as rows. Unless a width is stated, they must make a square."""
    side = isqrt(len(numbers))
    starts_with_serial_number = side >= 3 and len(numbers) == side**2 + 1  # as Korf's boards do
    if starts_with_serial_number and not stated_width:
        numbers = numbers[1:]
    width = stated_width or side
    if width < 2 or (stated_width is None and len(numbers) != side**2):
        return []
    return [numbers[start : start + width] for start in range(0, len(numbers), width)]


def _is_nearly_whole(grid: NumberGrid) -> bool:
    """Whether it has each number from 0 up, and so is a number puzzle.

    A number of two digits rules out a general board, so then a few may be missing.
    """
    numbers = grid.numbers
    if len(numbers) < _FEWEST_CELLS:
        return False
    allowed = _MOST_MISSING if max(numbers) > 9 else 0
    return len(_missing(numbers)) <= allowed


def _missing(numbers: list[int]) -> set[int]:
    return set(range(len(numbers))).difference(numbers)


def require_every_number(lines: list[Line]) -> None:
    """For a file that no format reads: if it is a number puzzle but for one number, name that."""
    for block in _blocks(lines):
        fields = fields_of(re.sub(r"[\[\]]", " ", " ".join(line.text for line in block)))
        if len(fields) < _FEWEST_TO_NAME_ONE or not all(map(_NUMBER_OR_GAP.fullmatch, fields)):
            continue
        numbers = {int(field) if field.isdigit() else 0 for field in fields}
        # The last number may be the missing one, so the board has at least a square's cells.
        is_nearly_square = isqrt(len(fields) + 1) ** 2 == len(fields) + 1
        cells = max(len(fields) + is_nearly_square, max(numbers) + 1)
        missing = set(range(cells)) - numbers
        if len(missing) == 1:
            raise InputError(
                f"{min(missing) or 'the gap'} is missing from this grid", block[0].number
            )


def read_numbers(lines: list[Line], goal: str | None) -> KlotskiPuzzle:
    """`goal` is one of `GOALS`, and counts only if the file shows none."""
    grids = number_grids(lines)
    if not grids:
        raise InputError("a number puzzle has each of 1 to N-1 once, and a gap", lines[0].number)
    start = grids[0]
    rows = len(start.rows)
    columns = len(start.rows[0])
    limits.require_at_most(rows * columns, limits.KLOTSKI_CELLS, "cells on the board")
    for grid in grids:
        _require_whole(grid, rows, columns)
    if len(grids) == 2:
        order = None
        goal_numbers = grids[1].numbers
    else:
        order = goal or "gap-last"
        goal_numbers = _in_order(order, rows * columns)
    which_goal = f"the goal {order}" if order else "its own goal"
    puzzle = KlotskiPuzzle(
        rows=rows,
        columns=columns,
        pieces=_pieces(start.numbers, rows, columns),
        goal=_pieces(goal_numbers, rows, columns),
        notes=(f"Read as a {rows}x{columns} number puzzle, with {which_goal}.",),
        goal_order=order,
    )
    is_goal_assumed = order is not None and not goal
    if is_goal_assumed:
        return replace(puzzle, assumed=(_advice_on_goal(puzzle),))
    return puzzle


def _require_whole(grid: NumberGrid, rows: int, columns: int) -> None:
    if [len(row) for row in grid.rows] != [columns] * rows:
        raise InputError(f"this grid must have {rows} rows of {columns} numbers", grid.line)
    if missing := _missing(grid.numbers):
        raise InputError(f"{min(missing) or 'the gap'} is missing from this grid", grid.line)


def _in_order(order: str, count: int) -> list[int]:
    tiles = list(range(1, count))
    return [*tiles, 0] if order == "gap-last" else [0, *tiles]


def _pieces(numbers: list[int], rows: int, columns: int) -> dict[str, Cells]:
    placed = zip(numbers, all_cells(rows, columns), strict=True)
    return {str(number): frozenset([cell]) for number, cell in placed if number != 0}


def _advice_on_goal(puzzle: KlotskiPuzzle) -> str:
    """What to try if the assumed goal is the wrong one."""
    rows, columns = puzzle.rows, puzzle.columns
    other_goal = _pieces(_in_order("gap-first", rows * columns), rows, columns)
    if parity_obstacle(replace(puzzle, goal=other_goal)):
        return "The goal was assumed: to set another, add a goal grid."
    if not parity_obstacle(puzzle):
        return "The goal was assumed to end with the gap: --goal gap-first sets the other."
    return "The goal was assumed to end with the gap. Parity allows the other: --goal gap-first."


def number_lines(puzzle: KlotskiPuzzle) -> list[str] | None:
    """The grids of a number puzzle whose names are too long for a general board."""
    names = {str(number) for number in range(1, puzzle.rows * puzzle.columns)}
    if len(names) < 10 or puzzle.pieces.keys() != names or not is_number_puzzle(puzzle):
        return None
    return [*_grid_lines(puzzle, puzzle.pieces), "", "goal:", *_grid_lines(puzzle, puzzle.goal)]


def _grid_lines(puzzle: KlotskiPuzzle, pieces: Mapping[str, Cells]) -> list[str]:
    name_at = {min(cells): name for name, cells in pieces.items()}
    width = max(map(len, puzzle.pieces))
    lines = []
    for row in range(puzzle.rows):
        names = (name_at.get((row, column), "0") for column in range(puzzle.columns))
        lines.append(" ".join(name.rjust(width) for name in names))
    return lines
