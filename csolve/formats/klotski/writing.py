"""Writes a sliding-block puzzle as its keys and its grids."""

from collections.abc import Mapping
from dataclasses import replace

from csolve.formats.klotski.general import leaves_its_lane
from csolve.formats.klotski.keys import key_lines
from csolve.formats.klotski.numbers import number_lines
from csolve.puzzles.grid import Cells, extent
from csolve.puzzles.klotski.rules import KlotskiPuzzle


def board_text(puzzle: KlotskiPuzzle) -> str:
    """The reader refuses some rules as likely mistakes, so those are first put in other terms."""
    puzzle = _with_unusable_gates_as_walls(puzzle)
    puzzle = _with_doubtful_axes_as_locks(puzzle)
    grids = number_lines(puzzle) or _general_lines(puzzle)
    return "\n".join([*key_lines(puzzle), *grids, ""])


def _with_unusable_gates_as_walls(puzzle: KlotskiPuzzle) -> KlotskiPuzzle:
    if not puzzle.gates or puzzle.gate_pieces:
        return puzzle
    return replace(
        puzzle,
        walls=puzzle.walls | puzzle.gates,
        gates=frozenset(),
        empty=puzzle.empty - puzzle.gates,
    )


def _with_doubtful_axes_as_locks(puzzle: KlotskiPuzzle) -> KlotskiPuzzle:
    if not puzzle.axis:
        return puzzle
    doubtful = {name for name in puzzle.pieces if _has_doubtful_axis(puzzle, name)}
    along_rows = {name for name in doubtful if puzzle.kind_by_piece[name].directions == "LR"}
    return replace(
        puzzle,
        horizontal=puzzle.horizontal | along_rows,
        vertical=puzzle.vertical | (doubtful - along_rows),
    )


def _has_doubtful_axis(puzzle: KlotskiPuzzle, name: str) -> bool:
    """Whether only `axis` locks this piece, though it is square or its goal is in another lane."""
    if name in puzzle.horizontal | puzzle.vertical:
        return False
    cells = puzzle.pieces[name]
    height, width = extent(cells)
    return height == width or leaves_its_lane(cells, puzzle.goal.get(name, cells))


def _general_lines(puzzle: KlotskiPuzzle) -> list[str]:
    board = _rows(puzzle, {"#": puzzle.walls, "-": puzzle.gates, **puzzle.pieces})
    return [*board, "", "goal:", *_rows(puzzle, puzzle.goal)]


def _rows(puzzle: KlotskiPuzzle, marks: Mapping[str, Cells]) -> list[str]:
    """Where marks share a cell, the later one shows."""
    shown = {cell: mark for mark, cells in marks.items() for cell in cells}
    return [
        "".join(shown.get((row, column), ".") for column in range(puzzle.columns))
        for row in range(puzzle.rows)
    ]
