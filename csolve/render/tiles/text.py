"""Edge-matching boards in the terminal."""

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
from csolve.render.palette import RED, TILE_COLOURS, WALL
from csolve.render.terminal import Block, Part, Terminal


def tile_colours(puzzle: TilePuzzle) -> dict[int, str]:
    """By rank, so that few colours get the most distinct ones. A frame is dark grey."""
    used = sorted({c for tile in puzzle.tiles for c in tile if c or not puzzle.frame})
    return {0: WALL} | {c: TILE_COLOURS[rank % len(TILE_COLOURS)] for rank, c in enumerate(used)}


def board(terminal: Terminal, puzzle: TilePuzzle, faces: Faces) -> Block:
    """A board that is too wide is cut into bands of columns. An X on the grid marks a clash."""
    size = max(len(str(max(face))) for face in (*puzzle.tiles, *filter(None, faces))) + 1
    across = max(1, (terminal.width - 1) // (2 * size + 3))
    lines: Block = []
    for first in range(0, puzzle.columns, across):
        columns = range(first, min(first + across, puzzle.columns))
        if across < puzzle.columns:
            lines += ["", f"From column {first + 1}"] if first else ["From column 1"]
        lines += _band(terminal, puzzle, faces, columns, size)
    return lines


def _band(terminal: Terminal, puzzle: TilePuzzle, faces: Faces, columns: range, size: int) -> Block:
    colours = tile_colours(puzzle)
    broken = {(one, side) for one, _, side in clashes(puzzle, faces)}
    flat, upright = terminal.either("─", "-"), terminal.dim(terminal.either("│", "|"))
    clash, inner = terminal.on(RED, "X", bold=True), 2 * size + 2

    def side(index: int, which: int) -> str:
        width = inner if which in (TOP, BOTTOM) else size + 1
        if (face := faces[index]) is None:
            return " " * width
        text = str(face[which])
        text = {LEFT: f" {text:<{size}}", RIGHT: f"{text:>{size}} "}.get(
            which, text.center(size + 1)
        )
        ground = terminal.on(colours.get(face[which], WALL), text)
        return " " * ((width - len(text)) // 2) + ground + " " * ((width - len(text) + 1) // 2)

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
        for sides in ((TOP,), (LEFT, RIGHT), (BOTTOM,)):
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
    colours, width = tile_colours(puzzle), puzzle.columns
    marks = [
        terminal.on(colours[f.left], "[") + terminal.on(colours[f.right], "]") if f else " ."
        for f in faces
    ]
    return [
        "".join(marks[i : i + width][: terminal.width // 2]) for i in range(0, len(marks), width)
    ][: terminal.height - 2]


def solution_blocks(terminal: Terminal, puzzle: TilePuzzle, solution: TileBoard) -> list[Part]:
    names = [
        [f"{p.piece}/{p.turns}" if puzzle.rotate else f"{p.piece}" for p in row] for row in solution
    ]
    size = max(len(name) for row in names for name in row)
    columns = [[name.rjust(size) for name in column] for column in zip(*names, strict=True)]
    turns = ", with their quarter turns clockwise" if puzzle.rotate else ""
    return [
        board(terminal, puzzle, faces_of(solution)),
        f"Pieces, numbered in file order{turns}:",
        terminal.side_by_side(columns),
    ]
