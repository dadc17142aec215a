"""Sliding blocks as scenes: a board, a sheet of all the moves, and a film.

`unit` is the width of a cell in pixels. The small factors beside it are parts of a cell.
"""

from collections.abc import Iterator, Mapping
from math import ceil, sqrt

from csolve.base.text import plural
from csolve.puzzles.grid import Cell, Cells, all_cells, corner, extent
from csolve.puzzles.klotski.plans import Move, Plan, replay
from csolve.puzzles.klotski.rules import DIRECTIONS, KlotskiPuzzle, Position
from csolve.render.klotski.text import caption_of, label_of, piece_colours
from csolve.render.palette import FLOOR, GOAL, INK, MUTED, RED, WALL, ink_on
from csolve.render.scene import Film, Group, Polygon, Rect, Scene, Shape, Text, sheet

Corners = Mapping[str, tuple[float, float]]  # by piece; in a film, a corner may be between cells
_RIM = 6  # pixels
_GATE_BARS = (0.15, 0.45, 0.75)  # where each starts
_ARROW = ((0.44, 0), (0.29, 0.14), (0.29, -0.14))  # its corners, as (forwards, sideways)
_MOST_CELLS_ON_A_SHEET = 40_000
_CAPTION_LETTERS = 20
_SHEET_ASPECT = 1.6  # width to height, as on a slide
_MOST_FRAMES = 1_200
_MOST_FRAMES_PER_STEP = 3
# How long a frame of a film is shown, in milliseconds.
_PAUSE_AT_START = 1200
_PAUSE_IN_MOTION = 50
_PAUSE_AFTER_MOVE = 300
_PAUSE_AT_END = 2500


def unit_of(puzzle: KlotskiPuzzle) -> int:
    """The size for a board that is shown alone: about 640 pixels on its longer side."""
    return max(20, min(64, 640 // max(puzzle.rows, puzzle.columns)))


def _small_unit_of(puzzle: KlotskiPuzzle) -> int:
    """The size for one of many boards on a sheet: about 160 pixels wide."""
    return max(20, min(32, 160 // puzzle.columns))


def _corners_at(puzzle: KlotskiPuzzle, position: Position) -> Corners:
    return dict(zip(puzzle.kind_by_piece, position, strict=True))


def _is_rectangle(shape: Cells) -> bool:
    height, width = extent(shape)
    return height * width == len(shape)


def _solid(shape: Cells, unit: float, inset: float, fill: str) -> Iterator[Shape]:
    """One whole shape, as overlapping rounded rectangles.

    Unless it is one rectangle, each cell is drawn, and then each pair and square that joins cells.
    """
    sizes = [extent(shape)] if _is_rectangle(shape) else [(1, 1), (1, 2), (2, 1), (2, 2)]
    for rows, columns in sizes:
        block = all_cells(rows, columns)
        for row, column in sorted(shape):
            if all((row + down, column + right) in shape for down, right in block):
                yield Rect(
                    x=column * unit + inset,
                    y=row * unit + inset,
                    width=columns * unit - 2 * inset,
                    height=rows * unit - 2 * inset,
                    fill=fill,
                    radius=max(0, unit * 0.2 - inset),
                )


def _middle(shape: Cells, unit: float) -> tuple[float, float]:
    """The middle of a rectangle; for another shape, of its cell that is nearest to the middle."""
    mean_row = sum(row for row, _ in shape) / len(shape)
    mean_column = sum(column for _, column in shape) / len(shape)

    def squared_distance(cell: Cell) -> float:
        row, column = cell
        return (row - mean_row) ** 2 + (column - mean_column) ** 2

    if _is_rectangle(shape):
        return (mean_column + 0.5) * unit, (mean_row + 0.5) * unit
    row, column = min(sorted(shape), key=squared_distance)
    return (column + 0.5) * unit, (row + 0.5) * unit


def _arrow(shape: Cells, direction: str, unit: float, fill: str) -> Polygon:
    down, right = DIRECTIONS[direction]
    middle_x, middle_y = _middle(shape, unit)
    points = []
    for forwards, sideways in _ARROW:
        x = middle_x + (forwards * right + sideways * down) * unit
        y = middle_y + (forwards * down + sideways * right) * unit
        points.append((x, y))
    return Polygon(points, fill)


def _walls_and_gates(puzzle: KlotskiPuzzle, unit: float) -> Iterator[Shape]:
    for cell in sorted(puzzle.walls):
        yield _bar(cell, 0.0, 1.0, unit, WALL)
    for cell in sorted(puzzle.gates):
        for left in _GATE_BARS:
            yield _bar(cell, left, 0.1, unit, MUTED)


def _bar(cell: Cell, left: float, width: float, unit: float, fill: str) -> Rect:
    """An upright stripe through a cell."""
    row, column = cell
    return Rect((column + left) * unit, row * unit, width * unit, unit, fill)


def _goal_marks(puzzle: KlotskiPuzzle, unit: float) -> Iterator[Shape]:
    """A tint where the goal's piece must go, and a dot on each cell that must end up empty.

    Marks for several pieces would look like pieces, and a mark for one of them like a selection.
    """
    if len(puzzle.goal) == 1:
        (wanted,) = puzzle.goal.values()
        yield from _solid(wanted, unit, 0, RED)
        yield from _solid(wanted, unit, unit * 0.035, GOAL)
    for row, column in sorted(puzzle.empty):
        yield Rect((column + 0.4) * unit, (row + 0.4) * unit, unit / 5, unit / 5, MUTED, unit / 10)


def _exits(puzzle: KlotskiPuzzle, unit: float) -> Iterator[Shape]:
    """A gap in the rim, where the goal's one piece keeps to a lane and must reach its end."""
    if len(puzzle.goal) != 1:
        return
    ((name, wanted),) = puzzle.goal.items()
    top, left = corner(wanted)
    rows, columns = extent(wanted)
    directions = puzzle.kind_by_piece[name].directions
    ends = {
        "L": left == 0,
        "R": left + columns == puzzle.columns,
        "U": top == 0,
        "D": top + rows == puzzle.rows,
    }
    for direction in directions if len(directions) == 2 else ():
        if ends[direction]:
            down, right = DIRECTIONS[direction]
            x = left * unit + right * _RIM
            y = top * unit + down * _RIM
            yield Rect(x, y, columns * unit, rows * unit, GOAL)


def _piece(name: str, shape: Cells, colour: str, unit: float, moved: Move | None) -> list[Shape]:
    """If it is the piece that has just moved, it has an outline and an arrow."""
    ink = ink_on(colour)
    body = _solid(shape, unit, unit * 0.07, colour)
    x, y = _middle(shape, unit)
    letter = Text(x, y, name, unit * 0.42, ink)
    if moved is None or moved.piece != name:
        return [*body, letter]
    outline = _solid(shape, unit, 0, INK)
    return [*outline, *body, letter, _arrow(shape, moved.path[-1], unit, ink)]


def board(puzzle: KlotskiPuzzle, corners: Corners, unit: float, moved: Move | None = None) -> Scene:
    """The board, with only the pieces that `corners` places."""
    width = puzzle.columns * unit
    height = puzzle.rows * unit
    radius = unit * 0.12
    shapes: list[Shape] = [*_exits(puzzle, unit), Rect(0, 0, width, height, FLOOR, radius)]
    shapes += _goal_marks(puzzle, unit)
    shapes += _walls_and_gates(puzzle, unit)
    colours = piece_colours(puzzle)
    for index, (name, kind) in enumerate(puzzle.kind_by_piece.items()):
        if name in corners:
            row, column = corners[name]
            parts = _piece(name, kind.shape, colours[name], unit, moved)
            shapes.append(Group(column * unit, row * unit, parts, key=f"piece{index}"))
    rim = Rect(0, 0, width + 2 * _RIM, height + 2 * _RIM, WALL, radius + _RIM)
    return Scene(rim.width, rim.height, [rim, Group(_RIM, _RIM, shapes)])


def start(puzzle: KlotskiPuzzle, unit: float) -> Scene:
    return board(puzzle, _corners_at(puzzle, puzzle.start), unit)


def goal(puzzle: KlotskiPuzzle, unit: float) -> Scene:
    return board(puzzle, {name: corner(cells) for name, cells in puzzle.goal.items()}, unit)


def still(puzzle: KlotskiPuzzle, plan: Plan, refused: Move | None = None) -> Scene:
    """The start, the goal, and the board after each move; of too long a plan, only the last."""
    shows_every_move = 0 < len(plan) * puzzle.rows * puzzle.columns <= _MOST_CELLS_ON_A_SHEET
    unit = _small_unit_of(puzzle) if shows_every_move else unit_of(puzzle)
    first = start(puzzle, unit).captioned("Start")
    scenes = [first, goal(puzzle, unit).captioned("Goal")]
    positions = replay(puzzle, plan)
    for number, move in enumerate(plan, 1):
        if shows_every_move or number == len(plan):
            after = board(puzzle, _corners_at(puzzle, positions[number]), unit, move)
            scenes.append(after.captioned(caption_of(number, move, _CAPTION_LETTERS)))
    if refused:
        can_be_drawn = refused.piece in puzzle.pieces and refused.path[-1:] in DIRECTIONS
        corners = _corners_at(puzzle, positions[-1])
        tried = board(puzzle, corners, unit, refused if can_be_drawn else None)
        scenes.append(tried.captioned(f"{len(plan) + 1}. {label_of(refused.piece)}: illegal"))
    across = ceil(sqrt(_SHEET_ASPECT * len(scenes) * first.height / first.width))
    return sheet(scenes, max(2, across))


def film(puzzle: KlotskiPuzzle, plan: Plan, metric: str) -> Film:
    unit = unit_of(puzzle)
    steps = sum(len(move.path) for move in plan)
    frames_per_step = max(1, min(_MOST_FRAMES_PER_STEP, _MOST_FRAMES // max(1, steps)))
    corners = dict(_corners_at(puzzle, puzzle.start))
    yield board(puzzle, corners, unit).captioned(plural(len(plan), metric)), _PAUSE_AT_START
    for number, move in enumerate(plan, 1):
        caption = f"{number} of {len(plan)}"
        last_pause = _PAUSE_AT_END if number == len(plan) else _PAUSE_AFTER_MOVE
        shifts = [DIRECTIONS[direction] for direction in move.path for _ in range(frames_per_step)]
        for frame, (down, right) in enumerate(shifts, 1):
            row, column = corners[move.piece]
            corners[move.piece] = row + down / frames_per_step, column + right / frames_per_step
            pause = last_pause if frame == len(shifts) else _PAUSE_IN_MOTION
            yield board(puzzle, corners, unit).captioned(caption), pause
