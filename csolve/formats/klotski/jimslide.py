"""JimSlide's files: types of piece, then where each is put and where one must come to lie."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from string import ascii_letters

from csolve.base import limits
from csolve.base.errors import InputError
from csolve.base.text import Line, quoted
from csolve.puzzles.grid import Cell, Cells, all_cells, shifted
from csolve.puzzles.klotski.rules import KlotskiPuzzle

# How many numbers each key takes. A piece takes its type, and then a pair for each cell.
_NUMBERS = {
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
_OF_THAT_PROGRAM = [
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
]
Entry = tuple[int, list[int], str]  # a line's number, its numbers, and any letter


def is_jimslide(lines: list[Line]) -> bool:
    return any(re.match(r"(?i)[xy]size\s*[:=]", line.text) for line in lines)


def _entries(lines: list[Line]) -> dict[str, list[Entry]]:
    found: dict[str, list[Entry]] = defaultdict(list)
    for number, text in lines:
        line = re.fullmatch(r"(?:(\w+)\s*[:=]([-\d\s(),;]*)(?:'(.)')?)?[\s;]*([!#].*)?", text)
        if line is None:
            raise InputError(f"{quoted(text)} is not a key with its numbers", number)
        key, numbers = (
            (line[1] or "").lower(),
            list(map(int, re.findall(r"-?\d{1,12}", line[2] or ""))),
        )
        if key in ("xstep", "ystep"):
            raise InputError(f"{key} is not supported: here a piece stops at every cell", number)
        if key in _NUMBERS or key == "piece":
            if len(numbers) != _NUMBERS.get(key, max(3, len(numbers) | 1)):
                raise InputError(f"'{key}:' has the wrong count of numbers", number)
            found[key].append((number, numbers, line[3] or ""))
        elif key and key not in (*_OF_THAT_PROGRAM, "name", "metric"):
            raise InputError(f"unknown key {quoted(key)} in a JimSlide file", number)
    return found


def read_jimslide(lines: list[Line]) -> KlotskiPuzzle:
    said = _entries(
        [line for line in lines if not re.match(r"(?i)(name|metric)\s*[:=]", line.text)]
    )
    for key in ("xsize", "ysize", "put", "win"):
        if not said[key] or (
            key.endswith("size") and (len(said[key]) > 1 or said[key][0][1][0] < 1)
        ):
            raise InputError(
                f"a JimSlide file needs {'one positive' if 'size' in key else 'a'} '{key}:'",
                lines[0].number,
            )
    rows, columns = said["ysize"][0][1][0], said["xsize"][0][1][0]
    limits.require_at_most(rows * columns, limits.KLOTSKI_CELLS, "cells on the board")
    board = frozenset(all_cells(rows, columns))
    walls = frozenset(_walls(said, board))
    shapes = {0: frozenset([(0, 0)])}
    for line, (kind, *pairs), _ in said["piece"]:
        if kind in shapes:
            raise InputError(f"type {kind} is already taken", line)
        shapes[kind] = frozenset(zip(pairs[1::2], pairs[::2], strict=True))

    def lay(entry: Entry, free: set[Cell]) -> Cells:
        line, (kind, x, y), _ = entry
        if kind not in shapes:
            raise InputError(f"there is no piece of type {kind}", line)
        if not (cells := shifted(shapes[kind], y, x)) <= free:
            raise InputError("this lies off the board, on a wall or on another piece", line)
        free -= cells
        return cells

    letters = [letter for _, _, letter in said["put"]]
    spare = (c for c in chain(ascii_letters, map(chr, range(0x4E00, 0x9FFF))) if c not in letters)
    pieces, names_of, free = {}, defaultdict(list), set(board - walls)
    for entry in said["put"]:
        if not entry[1][0]:
            raise InputError("type 0 is an empty cell, which cannot be put", entry[0])
        name = entry[2] if entry[2].isalpha() and entry[2] not in pieces else next(spare)
        pieces[name] = lay(entry, free)
        names_of[entry[1][0]].append(name)
    goal, empty, free = {}, set[Cell](), set(board - walls)
    for entry in said["win"]:
        cells, kind = lay(entry, free), entry[1][0]
        if not kind:
            empty |= cells
        elif unplaced := [name for name in names_of[kind] if name not in goal]:
            goal[unplaced[0]] = cells
        else:
            raise InputError(f"there are too few pieces of type {kind}", entry[0])
    for line, (kind,), _ in said["lockx"] + said["locky"]:
        if kind not in shapes:
            raise InputError(f"there is no piece of type {kind}", line)
    vertical, horizontal = (
        frozenset(name for _, (kind,), _ in said[key] for name in names_of[kind])
        for key in ("lockx", "locky")
    )
    alike = [frozenset(names) for names in names_of.values() if names[1:] and names[0] in goal]
    counts = {
        "pieces": pieces,
        "walls": walls,
        "locked": horizontal | vertical,
        "goals": said["win"],
    }
    summary = ", ".join(f"{name} {len(some)}" for name, some in counts.items())
    note = f"Read as a JimSlide file of {rows}x{columns} ({summary}); it counts whole moves."
    notes = (note, *_cutoff_notes(lines))
    return KlotskiPuzzle(
        rows, columns, pieces, goal, walls, metric="move", notes=notes, alike=tuple(alike),
        horizontal=horizontal, vertical=vertical, empty=frozenset(empty),
    )  # fmt: skip


def _cutoff_notes(lines: list[Line]) -> Iterator[str]:
    """Of that program's settings, only this one could change an answer."""
    for number, text in lines:
        if text.lower().startswith("cutoff"):
            yield f"The cutoff on line {number} was not used: --max-moves sets one."


def _walls(said: dict[str, list[Entry]], board: Cells) -> Iterator[Cell]:
    runs = [(line, (y, x), (y, x)) for line, (x, y), _ in said["wall"]]
    runs += [(line, (y, a), (y, b)) for line, (y, a, b), _ in said["hwall"]]
    runs += [(line, (a, x), (b, x)) for line, (x, a, b), _ in said["vwall"]]
    for line, *ends in runs:
        if not board.issuperset(ends):
            raise InputError("this wall is off the board", line)
        (top, left), (bottom, right) = sorted(ends)
        yield from shifted(all_cells(bottom - top + 1, right - left + 1), top, left)
