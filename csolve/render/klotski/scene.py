"""Sliding blocks as scenes: a board, a sheet of all the moves, and a film."""

from collections.abc import Iterator, Mapping
from math import ceil, sqrt

from csolve.base.text import plural
from csolve.puzzles.grid import Cells, all_cells, corner, extent
from csolve.puzzles.klotski.plans import Move, Plan, replay
from csolve.puzzles.klotski.rules import DIRECTIONS, KlotskiPuzzle
from csolve.render.klotski.text import caption_of, piece_colours
from csolve.render.palette import FLOOR, GOAL, INK, MUTED, RED, WALL, ink_on
from csolve.render.scene import Film, Group, Polygon, Rect, Scene, Shape, Text, sheet

Corners = Mapping[str, tuple[float, float]]
_RIM = 4
_MOST_CELLS_ON_A_SHEET = 40_000
_MOST_FRAMES = 1_200


def unit_of(puzzle: KlotskiPuzzle) -> int:
    return max(20, min(64, 640 // max(puzzle.rows, puzzle.columns)))


def _solid(shape: Cells, unit: float, inset: float, fill: str) -> Iterator[Shape]:
    """One whole shape, as overlapping rounded rectangles."""
    height, width = extent(shape)
    sizes = [(height, width)] if height * width == len(shape) else [(1, 1), (1, 2), (2, 1), (2, 2)]
    for rows, columns in sizes:
        for row, column in sorted(shape):
            if all((row + r, column + c) in shape for r, c in all_cells(rows, columns)):
                box = (
                    column * unit + inset,
                    row * unit + inset,
                    columns * unit - 2 * inset,
                    rows * unit - 2 * inset,
                )
                yield Rect(*box, fill, max(0, unit * 0.2 - inset))


def _middle(shape: Cells, unit: float) -> tuple[float, float]:
    """The middle of a rectangle; for another shape, of its cell that is nearest to the middle."""
    row, column = (sum(axis) / len(shape) for axis in zip(*shape, strict=True))
    height, width = extent(shape)
    if height * width != len(shape):
        row, column = min(
            sorted(shape), key=lambda cell: (cell[0] - row) ** 2 + (cell[1] - column) ** 2
        )
    return (column + 0.5) * unit, (row + 0.5) * unit


def _arrow(shape: Cells, direction: str, unit: float, fill: str) -> Polygon:
    (down, right), (x, y) = DIRECTIONS[direction], _middle(shape, unit)
    corners = ((0.44, 0), (0.29, 0.14), (0.29, -0.14))
    return Polygon(
        [
            (x + (a * right + b * down) * unit, y + (a * down + b * right) * unit)
            for a, b in corners
        ],
        fill,
    )


def board(puzzle: KlotskiPuzzle, corners: Corners, unit: float, moved: Move | None = None) -> Scene:
    """The donkey's goal is tinted. The piece that has just moved has an outline and an arrow."""
    width, height, colours = puzzle.columns * unit, puzzle.rows * unit, piece_colours(puzzle)
    shapes: list[Shape] = [Rect(0, 0, width, height, FLOOR, unit * 0.12)]
    for cells, fill in ((puzzle.walls, WALL), (puzzle.gates, MUTED)):
        for row, column in sorted(cells):
            bars = [(0.0, 1.0)] if fill == WALL else [(0.15, 0.1), (0.45, 0.1), (0.75, 0.1)]
            shapes += [
                Rect((column + at) * unit, row * unit, size * unit, unit, fill) for at, size in bars
            ]
    if wanted := puzzle.goal.get(puzzle.donkey):  # Marks for more pieces would look like pieces.
        shapes += [*_solid(wanted, unit, 0, RED), *_solid(wanted, unit, unit * 0.035, GOAL)]
    for row, column in sorted(puzzle.empty):
        shapes.append(
            Rect((column + 0.4) * unit, (row + 0.4) * unit, unit / 5, unit / 5, MUTED, unit / 10)
        )
    for index, (name, kind) in enumerate(puzzle.slots.items()):
        if name in corners:
            marked, ink = moved is not None and moved.piece == name, ink_on(colours[name])
            parts = [*_solid(kind.shape, unit, 0, INK)] if marked else []
            parts += _solid(kind.shape, unit, unit * 0.07, colours[name])
            parts.append(Text(*_middle(kind.shape, unit), name, unit * 0.42, ink))
            if moved is not None and marked:
                parts.append(_arrow(kind.shape, moved.path[-1], unit, ink))
            shapes.append(
                Group(corners[name][1] * unit, corners[name][0] * unit, parts, f"piece{index}")
            )
    rim = Rect(0, 0, width + 2 * _RIM, height + 2 * _RIM, WALL, unit * 0.12 + _RIM)
    return Scene(rim.width, rim.height, [rim, Group(_RIM, _RIM, shapes)])


def start(puzzle: KlotskiPuzzle, unit: float) -> Scene:
    return board(puzzle, dict(zip(puzzle.slots, puzzle.start, strict=True)), unit)


def goal(puzzle: KlotskiPuzzle, unit: float) -> Scene:
    return board(puzzle, {name: corner(cells) for name, cells in puzzle.goal.items()}, unit)


def still(puzzle: KlotskiPuzzle, plan: Plan | None, refused: Move | None = None) -> Scene:
    """The start and the goal, and then the board after each move, as far as a sheet holds them."""
    area = puzzle.rows * puzzle.columns
    whole = bool(plan) and len(plan or ()) * area <= _MOST_CELLS_ON_A_SHEET
    unit = max(20, min(32, 160 // puzzle.columns)) if whole else unit_of(puzzle)
    scenes = [start(puzzle, unit).captioned("Start"), goal(puzzle, unit).captioned("Goal")]
    positions = replay(puzzle, plan or ())
    for number, move in enumerate(plan or (), 1):
        if whole or number == len(positions) - 1:
            caption = caption_of(number, move, 16)
            corners = dict(zip(puzzle.slots, positions[number], strict=True))
            scenes.append(board(puzzle, corners, unit, move).captioned(caption))
    if refused:
        known = refused.piece in puzzle.pieces and refused.path[-1:] in DIRECTIONS
        corners = dict(zip(puzzle.slots, positions[-1], strict=True))
        tried = board(puzzle, corners, unit, refused if known else None)
        scenes.append(tried.captioned(f"{len(positions)}. {refused.piece}: illegal"))
    wide = ceil(sqrt(1.6 * len(scenes) * scenes[0].height / scenes[0].width))  # a slide's shape
    return sheet(scenes, max(2, wide))


def film(puzzle: KlotskiPuzzle, plan: Plan, metric: str) -> Film:
    unit, steps = unit_of(puzzle), sum(len(move.path) for move in plan)
    tweens = max(1, min(3, _MOST_FRAMES // (steps or 1)))
    corners: dict[str, tuple[float, float]] = dict(zip(puzzle.slots, puzzle.start, strict=True))
    yield board(puzzle, corners, unit).captioned(plural(len(plan), metric)), 1200
    for number, move in enumerate(plan, 1):
        shifts = [DIRECTIONS[direction] for direction in move.path for _ in range(tweens)]
        for index, (down, right) in enumerate(shifts, 1):
            row, column = corners[move.piece]
            corners[move.piece] = row + down / tweens, column + right / tweens
            pause = 50 if index < len(shifts) else 2500 if number == len(plan) else 300
            yield board(puzzle, corners, unit).captioned(f"{number} of {len(plan)}"), pause
