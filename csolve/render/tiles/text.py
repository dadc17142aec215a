"""Edge-matching boards in the terminal."""

from __future__ import annotations

from csolve.answers import TilesAnswer
from csolve.base.text import plural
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
from csolve.render.palette import RED, WALL, tile_colours
from csolve.render.terminal import Block, Terminal


def board(terminal: Terminal, puzzle: TilePuzzle, faces: Faces) -> Block:
    """A board that is too wide is cut into bands of columns. An X on the grid marks a clash."""
    size = max(len(str(max(face))) for face in (*puzzle.tiles, *filter(None, faces))) + 1
    across = max(1, (terminal.width - 1) // (2 * size + 3))
    lines: Block = []
    for first in range(0, puzzle.columns, across):
        columns = range(first, min(first + across, puzzle.columns))
        if across < puzzle.columns:
            lines += [""] * bool(first) + [f"From column {first + 1}"]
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


def outline(terminal: Terminal, puzzle: TilePuzzle, faces: Faces) -> Block:
    """Two characters a cell, for a live view of a board that is too large to draw."""
    colours, width = tile_colours(puzzle), puzzle.columns
    marks = [
        terminal.on(colours[f.left], "[") + terminal.on(colours[f.right], "]") if f else " ."
        for f in faces
    ]
    return [
        "".join(marks[i : i + width][: terminal.width // 2]) for i in range(0, len(marks), width)
    ]


def solution_blocks(
    terminal: Terminal, puzzle: TilePuzzle, solution: TileBoard
) -> list[Block | str]:
    names = [[f"{p.piece}" + f"/{p.turns}" * puzzle.rotate for p in row] for row in solution]
    size = max(len(name) for row in names for name in row)
    columns = [[name.rjust(size) for name in column] for column in zip(*names, strict=True)]
    heading = (
        "Pieces, numbered in file order" + ", with their quarter turns clockwise" * puzzle.rotate
    )
    return [
        board(terminal, puzzle, faces_of(solution)),
        f"{heading}:",
        terminal.side_by_side(columns),
    ]


def verdict(answer: TilesAnswer) -> str:
    edges, found = len(answer.puzzle.edges), len(answer.solutions or ())
    if answer.matched is not None:
        score = f"{answer.matched} of {edges} inner edges match"
        if answer.optimal:
            return f"Best board: {score}, and that is optimal."
        why = f"Unknown: {answer.reason}. " if answer.reason else ""
        return f"{why}Best board so far: {score}; no board matches more than {answer.bound}."
    if answer.status == "unknown":
        shown = found or answer.board is not None
        return (
            f"Unknown: {answer.reason}."
            + f" {plural(int(shown), 'solution')} found so far." * bool(shown)
        )
    if answer.status == "unsolvable":
        return f"No solution. {answer.reason}".strip()
    if answer.count is not None:
        turns = f", {answer.distinct:,} if turns of the whole board count as one"
        return plural(answer.count, "solution") + turns * (answer.distinct != answer.count) + "."
    if answer.unique is not None:
        only = (
            "Solved, and the solution is unique"
            + ", turns of the whole board aside" * answer.puzzle.rotate
        )
        return f"{only}." if answer.unique else "Not unique: both boards above solve the puzzle."
    if answer.solutions is not None:
        fewer = found < int(str(answer.options["solutions"]))
        return f"{plural(found, 'solution')} listed" + (
            ", and there are no more." if fewer else "."
        )
    return f"Solved: all {edges} inner edges match."
