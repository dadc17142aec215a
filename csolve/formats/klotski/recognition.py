"""Tells the sliding-block formats apart, where that takes more than one format's own test.

A file with a few typing errors is still recognised, so that its reader can name them.
"""

import re
from collections import Counter
from math import isqrt

from csolve.base.text import Line
from csolve.formats.klotski import fixed, numbers
from csolve.formats.klotski.grid import Grid
from csolve.formats.klotski.rush_hour import is_rush_grid, rush_board
from csolve.formats.klotski.sections import Sections
from csolve.puzzles.grid import is_connected

_ROWS_SAMPLED = 60
_EIGHT_PUZZLE = 9  # cells
_LEAST_SHARE_OF_LETTERS = 0.7
_CLASSIC_AREA = fixed.ROWS * fixed.COLUMNS
_WORD_WITH_A_GAP = r"[\w#]*\.[\w#.]*"


def is_common_code(file: Sections) -> bool:
    return len(file.lines) == 1 and fixed.is_common_code(file.cells)


def is_rush_hour(file: Sections) -> bool:
    if file.settings:
        return False
    if all(rush_board(line.text) for line in file.lines):
        return True
    return file.is_lone_grid and is_rush_grid(file.lines)


def is_huarong(file: Sections) -> bool:
    if not file.is_lone_grid or len(file.rows) != fixed.ROWS:
        return False
    full_rows = [row for row in file.rows if len(row) == fixed.COLUMNS]
    return 2 * len(full_rows) > fixed.ROWS and fixed.CAO_CAO in file.cells


def is_digits(file: Sections) -> bool:
    """It may be a row too long or too short, unless it has a 0, as number puzzles also do."""
    cells = file.cells.replace(" ", "")
    if not file.is_lone_grid or abs(len(cells) - _CLASSIC_AREA) > fixed.COLUMNS:
        return False
    marks = "01234." if len(cells) == _CLASSIC_AREA else "1234."
    return set(cells) <= set(marks)


def is_challenge(file: Sections) -> bool:
    if not file.is_lone_grid:
        return False
    if "." in file.cells:
        return fixed.is_challenge_with_dot(file.rows)
    is_about_classic_size = 3 <= len(file.rows) <= 7 and 12 <= len(file.cells) <= 30
    if not is_about_classic_size:
        return False
    has_gap_letter = any(file.cells.upper().count(letter) == 1 for letter in fixed.GAP_LETTERS)
    if file.gap and not has_gap_letter:
        return False
    letters = re.findall("[A-La-l]", file.cells)
    return len(letters) >= _LEAST_SHARE_OF_LETTERS * len(file.cells)


def is_general(file: Sections) -> bool:
    """With no key to show it, the rows must form a grid of pieces, and a lone grid needs a gap."""
    if file.settings:
        return True
    if _is_2x2_with_size_line(file):
        return False
    if not _has_mostly_one_width(file) or not _has_mostly_connected_pieces(file):
        return False
    has_goal_grid = len(file.blocks) == 2 and len(file.blocks[0]) == len(file.blocks[1])
    # Other programs mark a size or an exit so, and then advice on rows or gates would mislead.
    is_ragged = line_of_odd_width(file) and "," not in file.cells
    if not has_goal_grid and (is_ragged or "-" in file.cells):
        return False
    if not file.is_lone_grid:
        return True
    return bool(file.gap) and not _could_be_life(file) and not _is_stray_line(file)


def line_of_odd_width(file: Sections) -> int | None:
    """The first line whose row is not as wide as most are."""
    if not _has_mostly_one_width(file):
        return None
    [(width, _)] = Counter(map(len, file.rows)).most_common(1)
    rows = zip(file.lines, file.rows, strict=True)
    return next((line.number for line, row in rows if len(row) != width), None)


def is_board_on_one_line(line: Line) -> bool:
    cells = rush_board(line.text)
    is_rush_hour_line = bool(cells) and isqrt(len(cells)) ** 2 == len(cells)
    has_numbers = any(len(grid.numbers) >= _EIGHT_PUZZLE for grid in numbers.number_grids([line]))
    is_code = len(line.text) > fixed.COLUMNS + 2 and fixed.is_common_code(line.text)
    return is_rush_hour_line or has_numbers or is_code


def _is_2x2_with_size_line(file: Sections) -> bool:
    """The size line `2 2` is as wide as its grid, and so would pass for a row."""
    starts_with_size = file.rows[0] == "22" and file.lines[0].text != "22"
    return starts_with_size and len(file.rows) == 3 and bool(numbers.number_grids(file.lines[1:]))


def _has_mostly_one_width(file: Sections) -> bool:
    rows_by_width = Counter(len(row) for row in file.rows if " " not in row)
    return 2 * max(rows_by_width.values(), default=0) > len(file.rows)


def _has_mostly_connected_pieces(file: Sections) -> bool:
    """One piece, or a quarter of them, may be in parts."""
    start = file.dotted()[0]
    pieces = Grid(start[:_ROWS_SAMPLED]).pieces()
    in_parts = [cells for cells in pieces.values() if not is_connected(cells)]
    return len(in_parts) <= max(1, len(pieces) // 4)


def _could_be_life(file: Sections) -> bool:
    """A plaintext pattern's first comment, which starts with !, may have passed for a title."""
    has_own_keys = any(not value.text.startswith("!") for value in file.keys.values())
    return set(file.cells) <= set(".O*") and not has_own_keys


def _is_stray_line(file: Sections) -> bool:
    return len(file.rows) == 1 and not re.fullmatch(_WORD_WITH_A_GAP, file.cells)
