"""JimSlide's files: types of piece, then where each is put and where one must come to lie.

Its coordinates are (x, y), which is the column and then the row.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from string import ascii_letters
from typing import NamedTuple

from csolve.base import limits
from csolve.base.errors import InputError
from csolve.base.text import Line, quoted
from csolve.formats.klotski.grid import piece_names
from csolve.puzzles.grid import Cell, Cells, all_cells, shifted
from csolve.puzzles.klotski.rules import KlotskiPuzzle

_NUMBER_COUNTS = {
    "xsize": 1,
    "ysize": 1,
    "wall": 2,
    "hwall": 3,
    "vwall": 3,
    "put": 3,
    "win": 3,
    "lockx": 1,
    "locky": 1,
}
# Most of these tune JimSlide's own search. The last two are csolve's, and are read elsewhere.
_IGNORED_KEYS = (
    "bigmem",
    "smallmem",
    "numthreads",
    "diskthreads",
    "cachepercent",
    "useletters",
    "hexprint",
    "winonly",
    "nograph",
    "noconcurrent",
    "cutoff",
    "directed",
    "checkfulltree",
    "name",
    "metric",
)
_EMPTY_TYPE = 0

_SIZE_KEY = re.compile(r"(?i)[xy]size\s*[:=]")
_CSOLVE_KEY = r"(?i)(name|metric)\s*[:=]"
# A line such as `put: 1 (2,0) 'L'  ! a comment`. The entry and the comment are both optional.
_LINE = r"(?:(?P<key>\w+)\s*[:=](?P<numbers>[-\d\s(),;]*)(?:'(?P<letter>.)')?)?[\s;]*([!#].*)?"
_NUMBER = r"-?\d{1,12}"


class Entry(NamedTuple):
    line: int
    numbers: list[int]
    letter: str  # It may be empty.

    @property
    def piece_type(self) -> int:
        """The first number, under the keys that are about pieces."""
        return self.numbers[0]


Entries = dict[str, list[Entry]]  # by key
Shapes = dict[int, Cells]  # by type of piece
Names = dict[int, list[str]]  # of the pieces of each type


def is_jimslide(lines: list[Line]) -> bool:
    return any(_SIZE_KEY.match(line.text) for line in lines)


def read_jimslide(lines: list[Line]) -> KlotskiPuzzle:
    entries = _entries(lines)
    first_line = lines[0].number
    columns = _size(entries, "xsize", first_line)
    rows = _size(entries, "ysize", first_line)
    for key in ("put", "win"):
        if not entries[key]:
            raise InputError(f"a JimSlide file needs a '{key}:'", first_line)
    limits.require_at_most(rows * columns, limits.KLOTSKI_CELLS, "cells on the board")
    board = frozenset(all_cells(rows, columns))
    walls = frozenset(_walls(entries, board))
    shapes = _shapes(entries["piece"])
    pieces, names = _start(entries["put"], shapes, board - walls)
    goal, empty = _goal(entries["win"], shapes, board - walls, names)
    vertical = _locked_pieces(entries["lockx"], shapes, names)
    horizontal = _locked_pieces(entries["locky"], shapes, names)
    alike = [frozenset(group) for group in names.values() if len(group) > 1 and group[0] in goal]
    counts = (
        f"pieces {len(pieces)}, walls {len(walls)}, "
        f"locked {len(horizontal | vertical)}, goals {len(entries['win'])}"
    )
    note = f"Read as a JimSlide file of {rows}x{columns} ({counts}); it counts whole moves."
    return KlotskiPuzzle(
        rows=rows,
        columns=columns,
        pieces=pieces,
        goal=goal,
        walls=walls,
        metric="move",
        notes=(note, *_cutoff_notes(lines)),
        alike=tuple(alike),
        horizontal=horizontal,
        vertical=vertical,
        empty=empty,
    )


def _entries(lines: list[Line]) -> Entries:
    entries: Entries = defaultdict(list)
    for number, text in lines:
        if re.match(_CSOLVE_KEY, text):
            continue
        match = re.fullmatch(_LINE, text)
        if match is None:
            raise InputError(f"{quoted(text)} is not a key with its numbers", number)
        key = (match["key"] or "").lower()
        if not key or key in _IGNORED_KEYS:
            continue
        numbers = [int(digits) for digits in re.findall(_NUMBER, match["numbers"])]
        _require_valid_entry(key, len(numbers), number)
        entries[key].append(Entry(number, numbers, match["letter"] or ""))
    return entries


def _require_valid_entry(key: str, count: int, line: int) -> None:
    if key in ("xstep", "ystep"):
        raise InputError(f"{key} is not supported: here a piece stops at every cell", line)
    if key == "piece":  # It takes its type, and then a pair for each cell.
        is_right_count = count >= 3 and count % 2 == 1
    elif key in _NUMBER_COUNTS:
        is_right_count = count == _NUMBER_COUNTS[key]
    else:
        raise InputError(f"unknown key {quoted(key)} in a JimSlide file", line)
    if not is_right_count:
        raise InputError(f"'{key}:' has the wrong count of numbers", line)


def _size(entries: Entries, key: str, first_line: int) -> int:
    sizes = [entry.numbers[0] for entry in entries[key]]
    if len(sizes) != 1 or sizes[0] < 1:
        raise InputError(f"a JimSlide file needs one positive '{key}:'", first_line)
    return sizes[0]


def _walls(entries: Entries, board: Cells) -> Iterator[Cell]:
    for line, (x, y), _ in entries["wall"]:
        yield from _wall_between((y, x), (y, x), board, line)
    for line, (y, first_x, last_x), _ in entries["hwall"]:
        yield from _wall_between((y, first_x), (y, last_x), board, line)
    for line, (x, first_y, last_y), _ in entries["vwall"]:
        yield from _wall_between((first_y, x), (last_y, x), board, line)


def _wall_between(first: Cell, last: Cell, board: Cells, line: int) -> Cells:
    if first not in board or last not in board:
        raise InputError("this wall is off the board", line)
    (top, left), (bottom, right) = sorted([first, last])
    return shifted(all_cells(bottom - top + 1, right - left + 1), top, left)


def _shapes(definitions: list[Entry]) -> Shapes:
    shapes = {_EMPTY_TYPE: frozenset([(0, 0)])}
    for line, (piece_type, *pairs), _ in definitions:
        if piece_type in shapes:
            raise InputError(f"type {piece_type} is already taken", line)
        columns, rows = pairs[::2], pairs[1::2]
        shapes[piece_type] = frozenset(zip(rows, columns, strict=True))
    return shapes


def _require_known_type(entry: Entry, shapes: Shapes) -> None:
    if entry.piece_type not in shapes:
        raise InputError(f"there is no piece of type {entry.piece_type}", entry.line)


def _take_cells(entry: Entry, shapes: Shapes, free: set[Cell]) -> Cells:
    """The cells that a `put:` or a `win:` covers, which are removed from `free`."""
    _require_known_type(entry, shapes)
    piece_type, x, y = entry.numbers
    cells = shifted(shapes[piece_type], y, x)
    if not cells <= free:
        raise InputError("this lies off the board, on a wall or on another piece", entry.line)
    free -= cells
    return cells


def _start(puts: list[Entry], shapes: Shapes, floor: Cells) -> tuple[dict[str, Cells], Names]:
    """A piece is named by its letter, if it has one that is not yet taken."""
    letters = {entry.letter for entry in puts}
    spare_names = (name for name in piece_names(ascii_letters) if name not in letters)
    pieces: dict[str, Cells] = {}
    names: Names = defaultdict(list)
    free = set(floor)
    for entry in puts:
        if entry.piece_type == _EMPTY_TYPE:
            raise InputError("type 0 is an empty cell, which cannot be put", entry.line)
        has_own_name = entry.letter.isalpha() and entry.letter not in pieces
        name = entry.letter if has_own_name else next(spare_names)
        pieces[name] = _take_cells(entry, shapes, free)
        names[entry.piece_type].append(name)
    return pieces, names


def _goal(
    wins: list[Entry], shapes: Shapes, floor: Cells, names: Names
) -> tuple[dict[str, Cells], Cells]:
    """Where pieces must come to lie, and the cells that must be empty."""
    goal: dict[str, Cells] = {}
    empty: set[Cell] = set()
    free = set(floor)
    for entry in wins:
        cells = _take_cells(entry, shapes, free)
        if entry.piece_type == _EMPTY_TYPE:
            empty |= cells
            continue
        unplaced = [name for name in names[entry.piece_type] if name not in goal]
        if not unplaced:
            raise InputError(f"there are too few pieces of type {entry.piece_type}", entry.line)
        goal[unplaced[0]] = cells
    return goal, frozenset(empty)


def _locked_pieces(locks: list[Entry], shapes: Shapes, names: Names) -> frozenset[str]:
    for entry in locks:
        _require_known_type(entry, shapes)
    return frozenset(name for entry in locks for name in names[entry.piece_type])


def _cutoff_notes(lines: list[Line]) -> Iterator[str]:
    """Of JimSlide's own settings, only this one could change an answer."""
    for number, text in lines:
        if text.lower().startswith("cutoff"):
            yield f"The cutoff on line {number} was not used: --max-moves sets one."
