"""The general sliding-block board: keys, a grid and a goal grid."""

from collections import Counter
from collections.abc import Iterator, Mapping

from csolve.base import limits
from csolve.base.errors import Fault, InputError
from csolve.base.text import Line, plural, quoted
from csolve.formats.klotski.grid import Grid, in_line_order
from csolve.formats.klotski.keys import Rules
from csolve.puzzles.grid import Cells, all_cells, anchored, corner, extent, is_connected, shifted
from csolve.puzzles.klotski.rules import KlotskiPuzzle

_NOTHING: Cells = frozenset()


def read_general(
    keys: dict[str, Line], blocks: list[list[Line]], lists: Mapping[str, list[Line]] | None = None
) -> KlotskiPuzzle:
    """`lists` has every line of the keys that may be repeated."""
    board_lines, goal_lines = board_and_goal(keys, blocks)
    area = sum(len(line.text) for line in board_lines + goal_lines)
    if area > 16 * limits.KLOTSKI_CELLS:  # Two grids, with room for separators.
        limits.require_at_most(area // 2, limits.KLOTSKI_CELLS, "cells on the board")
    board, goal_grid = Grid(board_lines), Grid(goal_lines)
    rows = len(board.lines)
    columns = Counter(len(line.text) for line in board.lines).most_common(1)[0][0]
    pieces, goal = _pieces(board), _pieces(goal_grid)
    rules = Rules(keys, lists or {}, pieces)
    walls, gates = board.marks.get("#", _NOTHING), board.marks.get("-", _NOTHING) | rules.covered

    faults = board.width_faults(columns) + goal_grid.width_faults(columns)
    if goal_lines and len(goal_lines) != rows:
        cause = f"the goal has {plural(len(goal_lines), 'row')}, and the board has {rows}"
        faults.append(Fault(goal_lines[0].number, cause))
    if not pieces or (goal_lines and not goal and not rules.empty):
        where, part = (goal_lines, "goal") if pieces else (board_lines, "board")
        faults.append(Fault(where[0].number, f"the {part} shows no piece"))
    if gates and not rules.gate:
        faults.append(Fault(board.lines_with("-")[0], "a gate '-' needs a line 'gate: PIECE'"))
    faults += _piece_faults(board, rules)
    assumed: tuple[str, ...] = ()
    if not (goal_lines or rules.empty or faults):
        goal = _default_goal(pieces, rows, columns, board_lines[-1].number)
        assumed = ("The goal was assumed: to set another, add 'goal:' and a goal grid.",)
    for name, cells in goal.items():
        group = next((group for group in rules.alike if name in group), [name])
        whys = [_misfit(one, pieces.get(one), cells, walls, gates, rules) for one in sorted(group)]
        if all(whys):
            line = goal_grid.lines_with(name)[0] if goal_lines else board_lines[-1].number
            faults.append(Fault(line, f"piece {quoted(name)} cannot fit its goal: {whys[0]}"))
    if not rules.empty <= {*all_cells(rows, columns)}.difference(walls, *goal.values()):
        faults.append(
            Fault(
                keys["empty"].number,
                "a cell that must be empty is off the floor, or under the goal",
            )
        )
    if faults:
        raise InputError(in_line_order(faults))
    said = [f"{rows}x{columns}", plural(len(pieces), "piece"), f"a goal for {len(goal)}"]
    notes = [f"Read as a general board: {', '.join([*said, *rules.in_words(gates)])}."]
    if assumed:
        notes.append(
            f"No goal is given: the largest piece, {min(goal)}, must reach the bottom centre."
        )
    return KlotskiPuzzle(
        rows,
        columns,
        pieces,
        goal,
        walls,
        gates,
        notes=tuple(notes),
        assumed=assumed,
        **rules.fields(),
    )


def board_and_goal(keys: dict[str, Line], blocks: list[list[Line]]) -> tuple[list[Line], ...]:
    lines = [line for block in blocks for line in block]
    if "goal" in keys:
        cut = keys["goal"].number
        parts = [ln for ln in lines if ln.number < cut], [ln for ln in lines if ln.number > cut]
        if not all(parts):
            raise InputError("'goal:' needs the board above it and the goal grid below it", cut)
        return parts
    if len(blocks) > 2:
        cause = "blank lines split the grid in more than two: put 'goal:' above the goal grid"
        raise InputError(cause, blocks[2][0].number)
    return blocks[0], blocks[1] if len(blocks) == 2 else []


def _pieces(grid: Grid) -> dict[str, Cells]:
    return {mark: cells for mark, cells in grid.marks.items() if mark not in ".#-"}


def _piece_faults(board: Grid, rules: Rules) -> Iterator[Fault]:
    for name, cells in _pieces(board).items():
        line = board.lines_with(name)[0]
        height, width = extent(cells)
        if name.isspace():
            yield Fault(line, "a space inside a row: write an empty cell as '.'")
        elif not name.isprintable() or name == "\ufffd":
            yield Fault(line, f"{quoted(name)} cannot name a piece")
        elif name in ",;" and not is_connected(cells) and name not in rules.parts:
            yield Fault(line, "a field is blank, or is neither one character nor a puzzle's number")
        elif not is_connected(cells) and name not in rules.parts:
            yield Fault(
                line, f"piece {quoted(name)} is in parts: rename one, or add 'parts: {name}'"
            )
        elif rules.axis and height == width and name not in rules.horizontal | rules.vertical:
            yield Fault(line, f"piece {quoted(name)} is as tall as it is wide, so it has no axis")


def _default_goal(pieces: dict[str, Cells], rows: int, columns: int, line: int) -> dict[str, Cells]:
    size = max(map(len, pieces.values()))
    largest = [name for name, cells in pieces.items() if len(cells) == size]
    height, width = extent(pieces[largest[0]])
    if len(largest) > 1 or (columns - width) % 2:
        why = "no piece is the one largest" if largest[1:] else "the largest cannot be centred"
        raise InputError(f"there is no goal, and {why}: add 'goal:' and a goal grid", line)
    shape = anchored(pieces[largest[0]])
    return {largest[0]: shifted(shape, rows - height, (columns - width) // 2)}


def _misfit(
    name: str, piece: Cells | None, goal: Cells, walls: Cells, gates: Cells, rules: Rules
) -> str:
    if piece is None:
        return "the board has no such piece"
    if anchored(piece) != anchored(goal):
        return "the goal shows another shape, and pieces do not turn"
    if goal & walls:
        return "a wall is there"
    if goal & gates and name not in rules.gate:
        return "a gate is there, which only a gate piece may cover"
    height, width = extent(piece)
    lane = 0 if width >= height else 1
    if (
        rules.axis
        and name not in rules.horizontal | rules.vertical
        and corner(piece)[lane] != corner(goal)[lane]
    ):
        return f"it keeps to its axis, and the goal is in another {('row', 'column')[lane]}"
    return ""
