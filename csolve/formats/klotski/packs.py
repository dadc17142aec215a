"""A pack of levels: Fogleman's lines, or else boards that each start with their `name:`."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from string import ascii_uppercase

from csolve.base.errors import InputError
from csolve.base.text import Line, printable
from csolve.formats.klotski.board_formats import format_klotski
from csolve.formats.klotski.rush_hour import read_rush_hour
from csolve.puzzles.grid import all_cells, corner
from csolve.puzzles.klotski.levels import Level
from csolve.puzzles.klotski.rules import KlotskiPuzzle
from csolve.puzzles.puzzle import uses_only

_SIDE = 6


def in_rush_hour_letters(puzzle: KlotskiPuzzle) -> KlotskiPuzzle:
    """If this is Rush Hour, the same puzzle with the red car as A, and B, C and so on after it."""
    red_first = sorted(
        puzzle.pieces, key=lambda name: (name not in puzzle.goal, corner(puzzle.pieces[name]))
    )
    read = _read_back(puzzle, dict(zip(red_first, ascii_uppercase, strict=False)))
    return puzzle if read is None else replace(read, title=puzzle.title, notes=puzzle.notes)


def on_one_line(puzzle: KlotskiPuzzle) -> str:
    """The rows of the board, for a message."""
    marks = {cell: name for name, cells in puzzle.pieces.items() for cell in cells}
    marks |= dict.fromkeys(puzzle.walls, "#")
    gap = " " if any(len(name) > 1 for name in puzzle.pieces) else ""
    rows = [
        [marks.get((row, column), ".") for column in range(puzzle.columns)]
        for row in range(puzzle.rows)
    ]
    return printable("/".join(map(gap.join, rows)))


def _line(puzzle: KlotskiPuzzle, letters: dict[str, str]) -> str:
    marks = {cell: letters[name] for name, cells in puzzle.pieces.items() for cell in cells}
    marks |= dict.fromkeys(puzzle.walls, "x")
    return "".join(marks.get(cell, "o") for cell in all_cells(_SIDE, _SIDE))


def _read_back(puzzle: KlotskiPuzzle, letters: dict[str, str]) -> KlotskiPuzzle | None:
    """What its line reads as, if that has the same rules."""
    is_plain = uses_only(puzzle, "walls", "axis", "metric") and puzzle.metric == "slide"
    if (
        not is_plain
        or (puzzle.rows, puzzle.columns) != (_SIDE, _SIDE)
        or len(letters) < len(puzzle.pieces)
    ):
        return None
    with suppress(InputError):
        read = read_rush_hour([Line(1, _line(puzzle, letters))])
        ways = {letters[name]: kind.directions for name, kind in puzzle.kind_by_piece.items()}
        goal = {letters[name]: cells for name, cells in puzzle.goal.items()}
        if read.goal == goal and ways == {
            name: kind.directions for name, kind in read.kind_by_piece.items()
        }:
            return read
    return None


def level_text(level: Level) -> str:
    """As in Fogleman's database, a line starts with the length and ends with the positions."""
    puzzle = level.puzzle
    own_letters = {name: name for name in puzzle.pieces}
    if puzzle.pieces.keys() <= set(ascii_uppercase) and _read_back(puzzle, own_letters):
        return f"{level.length:02} {_line(puzzle, own_letters)} {level.positions}\n"
    return format_klotski(puzzle)


def pack_text(texts: Sequence[str]) -> str:
    if len(texts) == 1 or all(text.count("\n") == 1 for text in texts):
        return "".join(texts)
    return "\n".join(f"name: Level {number}\n{text}" for number, text in enumerate(texts, 1))
