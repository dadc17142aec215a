"""Edge-matching boards in the terminal."""

from csolve.base.text import printable
from csolve.puzzles.grid import place_name
from csolve.puzzles.tiles.rules import (
    BOTTOM,
    LEFT,
    RIGHT,
    TOP,
    Faces,
    TileBoard,
    TilePuzzle,
    clashes,
    faces_of,
)
from csolve.render.palette import RED
from csolve.render.terminal import Block, Part, Terminal, width_of
from csolve.render.tiles.marks import Marks, marks_of

_LONGEST_BESIDE, _STAGGER = 4, 6
_MOST_CARDS_LISTED = 36
_TURNED = ("as listed", "a quarter turn clockwise", "a half turn", "a quarter turn anticlockwise")


def board(terminal: Terminal, puzzle: TilePuzzle, faces: Faces) -> Block:
    """A board that is too wide is cut into bands of columns. An X on the grid marks a clash."""
    marks = marks_of(puzzle)
    shown = {*puzzle.mate_of, *(colour for face in faces for colour in face or ())}
    size = max(width_of(marks[colour].label) for colour in shown) + 1
    across = max(1, (terminal.width - 1) // (2 * size + 3))
    stacked = size > _LONGEST_BESIDE and across < puzzle.columns
    across = max(1, (terminal.width - 1) // (size + _STAGGER + 2)) if stacked else across
    lines: Block = []
    for first in range(0, puzzle.columns, across):
        columns = range(first, min(first + across, puzzle.columns))
        if across < puzzle.columns:
            lines += ["", f"From column {first + 1}"] if first else ["From column 1"]
        lines += _band(terminal, puzzle, faces, marks, columns, size, stacked=stacked)
    return lines


def _band(
    terminal: Terminal,
    puzzle: TilePuzzle,
    faces: Faces,
    marks: Marks,
    columns: range,
    size: int,
    *,
    stacked: bool,
) -> Block:
    """If `stacked`, a tile's left and right words have a line each."""
    broken = {(one, side) for one, _, side in clashes(puzzle, faces)}
    flat, upright = terminal.either("─", "-"), terminal.dim(terminal.either("│", "|"))
    clash = terminal.on(RED, "X", bold=True)
    inner = size + 1 + _STAGGER if stacked else 2 * size + 2

    def side(index: int, which: int) -> str:
        room = (inner if stacked or which in (TOP, BOTTOM) else size + 1) - size - 1
        if (face := faces[index]) is None:
            return " " * (room + size + 1)
        label, fill, _ = marks[face[which]]
        narrow = size + len(label) - width_of(label)
        text = {LEFT: f" {label:<{narrow}}", RIGHT: f"{label:>{narrow}} "}.get(
            which, label.center(narrow + 1)
        )
        before = {LEFT: 0, RIGHT: room}.get(which, room // 2)
        return " " * before + terminal.on(fill, text) + " " * (room - before)

    def rule(above: range | None, joints: str) -> str:
        first, middle, last = (terminal.dim(terminal.either(joint, "+")) for joint in joints)
        parts = [
            clash * inner if above and (above[n], BOTTOM) in broken else terminal.dim(flat * inner)
            for n in range(len(columns))
        ]
        return first + middle.join(parts) + last

    lines = [rule(None, "┌┬┐")]
    for row in range(puzzle.rows):
        cells = range(row * puzzle.columns + columns.start, row * puzzle.columns + columns.stop)
        for sides in ((TOP,), *([(LEFT,), (RIGHT,)] if stacked else [(LEFT, RIGHT)]), (BOTTOM,)):
            parts = (
                "".join(side(i, s) for s in sides) + (clash if (i, RIGHT) in broken else upright)
                for i in cells
            )
            lines.append(upright + "".join(parts))
        lines.append(rule(cells, "└┴┘" if row == puzzle.rows - 1 else "├┼┤"))
    return lines


def preview(terminal: Terminal, faces: Faces, puzzle: TilePuzzle) -> Block:
    """A live view. A board that is too large to draw gets two characters a cell."""
    drawn = board(terminal, puzzle, faces) if puzzle.rows * 4 < terminal.height else []
    if 0 < len(drawn) < terminal.height - 1:
        return drawn
    colours, width = marks_of(puzzle), puzzle.columns
    marks = [
        terminal.on(colours[f.left].fill, "[") + terminal.on(colours[f.right].fill, "]")
        if f
        else " ."
        for f in faces
    ]
    return [
        "".join(marks[i : i + width][: terminal.width // 2]) for i in range(0, len(marks), width)
    ][: terminal.height - 2]


def solution_blocks(terminal: Terminal, puzzle: TilePuzzle, solution: TileBoard) -> list[Part]:
    worded = puzzle.names or not puzzle.has_plain_numbers
    listing = _cards if worded and len(puzzle.cells) <= _MOST_CARDS_LISTED else _numbers
    parts = [board(terminal, puzzle, faces_of(solution)), *listing(terminal, puzzle, solution)]
    used = {placed.piece for row in solution for placed in row}
    if spare := [puzzle.name_of(n) for n in range(1, len(puzzle.tiles) + 1) if n not in used]:
        parts.append(f"Not used: {', '.join(spare)}.")
    return parts


def _cards(_: Terminal, puzzle: TilePuzzle, solution: TileBoard) -> list[Part]:
    """For someone with the cards on the table."""
    lines = []
    for cell, placed in zip(puzzle.cells, (p for row in solution for p in row), strict=True):
        how = f", {_TURNED[placed.turns]}, with {placed.tile.top} at the top" * puzzle.rotate
        lines.append(f"{place_name(cell).capitalize()}: card {puzzle.name_of(placed.piece)}{how}")
    return ["\n".join(["Cards are numbered in file order."] * (not puzzle.names) + lines)]


def _numbers(terminal: Terminal, puzzle: TilePuzzle, solution: TileBoard) -> list[Part]:
    names = [
        [printable(puzzle.name_of(p.piece)) + f"/{p.turns}" * puzzle.rotate for p in row]
        for row in solution
    ]
    size = max(len(name) for row in names for name in row)
    columns = [[name.rjust(size) for name in column] for column in zip(*names, strict=True)]
    turns = ", with their quarter turns clockwise" if puzzle.rotate else ""
    numbered = "" if puzzle.names else ", numbered in file order"
    return [f"Pieces{numbered}{turns}:", terminal.side_by_side(columns)]
