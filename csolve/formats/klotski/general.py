"""The general sliding-block board: keys, a grid and a goal grid."""

from collections import Counter
from collections.abc import Iterator, Mapping

from csolve.base import limits
from csolve.base.errors import Fault, InputError
from csolve.base.text import Line, plural, quoted
from csolve.formats.klotski.grid import Grid, require_no_faults
from csolve.formats.klotski.keys import Rules
from csolve.puzzles.grid import Cells, all_cells, anchored, corner, extent, is_connected, shifted
from csolve.puzzles.klotski.rules import KlotskiPuzzle

_MOST_CHARACTERS = 16 * limits.KLOTSKI_CELLS  # for two grids, with room for separators
_GOAL_ASSUMED = (
    "The goal was assumed to be the bottom centre: to set another, add 'goal:' and a goal grid"
)
_UNDECODABLE = "\ufffd"


def read_general(
    keys: dict[str, Line],
    blocks: list[list[Line]],
    lists: Mapping[str, list[Line]] | None = None,
    *,
    goal_assumption: str = "",
) -> KlotskiPuzzle:
    """`lists` has every line of the keys that may be repeated.

    A reader that made up the goal grid says so in `goal_assumption`, for errors about that goal.
    """
    board_lines, goal_lines = board_and_goal(keys, blocks)
    characters = sum(len(line.text) for line in board_lines + goal_lines)
    if characters > _MOST_CHARACTERS:  # Refuse a huge board before its grids are built.
        limits.require_at_most(characters // 2, limits.KLOTSKI_CELLS, "cells on the board")
    board = _Board(Grid(board_lines), Grid(goal_lines), keys, lists or {})
    faults = [*board.grid_faults(), *board.piece_faults()]
    if not (goal_lines or board.rules.empty or faults):
        board.assume_goal()
        goal_assumption = _GOAL_ASSUMED
    require_no_faults([*faults, *board.goal_faults(goal_assumption)])
    return board.puzzle()


def board_and_goal(
    keys: dict[str, Line], blocks: list[list[Line]]
) -> tuple[list[Line], list[Line]]:
    """The lines of each. A line `goal:` lies between them, or else a blank line."""
    if "goal" in keys:
        key_line = keys["goal"].number
        lines = [line for block in blocks for line in block]
        above = [line for line in lines if line.number < key_line]
        below = [line for line in lines if line.number > key_line]
        if not above or not below:
            cause = "'goal:' needs the board above it and the goal grid below it"
            raise InputError(cause, key_line)
        return above, below
    if len(blocks) > 2:
        cause = "blank lines split the grid in more than two: put 'goal:' above the goal grid"
        raise InputError(cause, blocks[2][0].number)
    goal = blocks[1] if len(blocks) == 2 else []
    return blocks[0], goal


def leaves_its_lane(piece: Cells, goal: Cells) -> bool:
    """Whether the piece would have to move across its length to reach the goal."""
    top, left = corner(piece)
    goal_top, goal_left = corner(goal)
    return top != goal_top if _lies_along_a_row(piece) else left != goal_left


def _lies_along_a_row(piece: Cells) -> bool:
    height, width = extent(piece)
    return width >= height


class _Board:
    """What a file says, before it is known to be a puzzle. Its faults name their lines."""

    def __init__(
        self,
        grid: Grid,
        goal_grid: Grid,
        keys: Mapping[str, Line],
        lists: Mapping[str, list[Line]],
    ) -> None:
        self.grid = grid
        self.goal_grid = goal_grid
        self.keys = keys
        self.rows = len(grid.lines)
        widths = Counter(len(line.text) for line in grid.lines)
        [(self.columns, _)] = widths.most_common(1)
        self.pieces = grid.pieces()
        self.goal = goal_grid.pieces()
        self.is_goal_assumed = False
        self.rules = Rules(keys, lists, self.pieces)
        self.walls = grid.marks.get("#", frozenset())
        self.gates = grid.marks.get("-", frozenset()) | self.rules.covered_gates

    def grid_faults(self) -> Iterator[Fault]:
        yield from self.grid.width_faults(self.columns)
        yield from self.goal_grid.width_faults(self.columns)
        goal_lines = self.goal_grid.lines
        if goal_lines and len(goal_lines) != self.rows:
            cause = f"the goal has {plural(len(goal_lines), 'row')}, and the board has {self.rows}"
            yield Fault(goal_lines[0].number, cause)
        if not self.pieces:
            yield Fault(self.grid.lines[0].number, "the board shows no piece")
        elif goal_lines and not self.goal and not self.rules.empty:
            yield Fault(goal_lines[0].number, "the goal shows no piece")
        if self.gates and not self.rules.gate_pieces:
            cause = "a gate '-' needs a line 'gate: PIECE'; an empty cell is '.'"
            yield Fault(self.grid.lines_with("-")[0], cause)

    def piece_faults(self) -> Iterator[Fault]:
        for name, cells in self.pieces.items():
            if cause := self._what_is_wrong(name, cells):
                yield Fault(self.grid.lines_with(name)[0], cause)

    def _what_is_wrong(self, name: str, cells: Cells) -> str | None:
        if name.isspace():
            return "a space inside a row: write an empty cell as '.'"
        if not name.isprintable() or name == _UNDECODABLE:
            return f"{quoted(name)} cannot name a piece"
        if not is_connected(cells) and name not in self.rules.in_parts:
            if name in ",;":  # These are separators that `grid_row` could not take out.
                return "a field is blank, or is neither one character nor a puzzle's number"
            return f"piece {quoted(name)} is in parts: rename one, or add 'parts: {name}'"
        height, width = extent(cells)
        if height == width and self.rules.is_locked_only_by_axis(name):
            return f"piece {quoted(name)} is as tall as it is wide, so it has no axis"
        return None

    def assume_goal(self) -> None:
        """The largest piece must reach the bottom centre."""
        size = max(map(len, self.pieces.values()))
        name, *tied = (name for name, cells in self.pieces.items() if len(cells) == size)
        height, width = extent(self.pieces[name])
        left, is_off_centre = divmod(self.columns - width, 2)
        if tied or is_off_centre:
            why = "no piece is the one largest" if tied else "the largest cannot be centred"
            cause = f"there is no goal, and {why}: add 'goal:' and a goal grid"
            if all(len(cells) > 1 and 1 in extent(cells) for cells in self.pieces.values()):
                cause += ", and 'axis: yes' if these are cars; or for Rush Hour, call the red car X"
            raise InputError(cause, self.grid.lines[-1].number)
        self.goal = {name: shifted(anchored(self.pieces[name]), self.rows - height, left)}
        self.is_goal_assumed = True

    def goal_faults(self, assumption: str) -> Iterator[Fault]:
        for name, cells in self.goal.items():
            candidates = sorted(self.rules.pieces_like(name))
            reasons = [self._why_it_cannot_fit(piece, cells) for piece in candidates]
            if all(reasons):
                cause = f"piece {quoted(name)} cannot fit its goal: {reasons[0]}"
                if assumption:
                    cause += f". {assumption}"
                yield Fault(self._line_of_goal(name), cause)
        floor = set(all_cells(self.rows, self.columns)) - self.walls
        if not self.rules.empty <= floor.difference(*self.goal.values()):
            cause = "a cell that must be empty is off the floor, or under the goal"
            yield Fault(self.keys["empty"].number, cause)

    def _line_of_goal(self, name: str) -> int:
        if self.is_goal_assumed:
            return self.grid.lines[-1].number
        return self.goal_grid.lines_with(name)[0]

    def _why_it_cannot_fit(self, name: str, goal: Cells) -> str | None:
        piece = self.pieces.get(name)
        if piece is None:
            return "the board has no such piece"
        if anchored(piece) != anchored(goal):
            return "the goal shows another shape, and pieces do not turn"
        if goal & self.walls:
            return "a wall is there"
        if goal & self.gates and name not in self.rules.gate_pieces:
            return "a gate is there, which only a gate piece may cover"
        if self.rules.is_locked_only_by_axis(name) and leaves_its_lane(piece, goal):
            lane = "row" if _lies_along_a_row(piece) else "column"
            return f"it keeps to its axis, and the goal is in another {lane}"
        return None

    def puzzle(self) -> KlotskiPuzzle:
        facts = [
            f"{self.rows}x{self.columns}",
            plural(len(self.pieces), "piece"),
            f"a goal for {len(self.goal)}",
            *self.rules.in_words(self.gates),
        ]
        notes = [f"Read as a general board: {', '.join(facts)}."]
        assumed = []
        if self.is_goal_assumed:
            [name] = self.goal
            notes.append(
                f"No goal is given: the largest piece, {name}, must reach the bottom centre."
            )
            assumed.append(f"{_GOAL_ASSUMED}.")
        return KlotskiPuzzle(
            rows=self.rows,
            columns=self.columns,
            pieces=self.pieces,
            goal=self.goal,
            walls=self.walls,
            gates=self.gates,
            notes=tuple(notes),
            assumed=tuple(assumed),
            **self.rules.fields(),
        )
