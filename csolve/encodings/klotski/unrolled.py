"""One copy of the step for each move of a plan.

Pruning keeps, of all shortest plans to a position, the one whose lifts come first in placement
order. That plan never undoes a move, never has two independent moves out of order, and idles only
at its end. So "a plan of at most k moves exists" stays true.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from csolve.encodings.formula import KEEP_EVERY_SOLUTION, Fact, Formula, Tally, require_size
from csolve.encodings.klotski.board import Board
from csolve.encodings.klotski.step import (
    State,
    Step,
    declare_state,
    encode_step,
    only_the_moved_piece_changes,
)
from csolve.puzzles.grid import Cell
from csolve.puzzles.klotski.rules import KlotskiPuzzle, Position

LEGEND = (
    "'at T PIECE ROW COLUMN': after T moves, a piece like PIECE has its top left there (from 1).",
    "Pieces of one shape are alike unless a goal, gate or lock parts them. Late moves may idle.",
)
LEFT_OUT = (
    "Left out: plans that undo a move, that move a piece twice running where one move would do, "
    "or that have two independent moves in the other order.",
    KEEP_EVERY_SOLUTION,
)
_MOST_GAPS_COUNTED = 8


class _Trace(NamedTuple):
    """What the next move must know of this one."""

    step: Step
    touched: dict[Cell, int]


class Unrolling:
    def __init__(
        self, board: Board, metric: str, cnf: Formula, *, idle: bool = False, prune: bool = True
    ) -> None:
        self.board, self.metric, self.cnf = board, metric, cnf
        self._may_idle, self._prune = idle, prune
        self.states = [self._state(0)]
        self.steps: list[Step] = []
        self._last: _Trace | None = None
        self._last_idle = 0
        for p, variable in enumerate(self.states[0].at):
            cnf.add((variable if p in board.start else -variable,))

    def extend_to(self, moves: int) -> None:
        board, cnf = self.board, self.cnf
        while len(self.steps) < moves:
            before, after = self.states[-1], self._state(len(self.states))
            idle = cnf.variable() if self._may_idle else 0
            step = encode_step(board, self.metric, cnf, before, idle)
            only_the_moved_piece_changes(cnf, step, before, after)
            self.states.append(after)
            self.steps.append(step)
            if self._prune:
                trace = _Trace(step, self._touched(step))
                if self._last is not None:
                    self._no_undo(self._last.step, step)
                    self._independent_moves_in_order(self._last, trace)
                self._last = trace
            if self._last_idle:  # A plan idles only at its end, so that it is one model.
                cnf.add((-self._last_idle, idle))
            self._last_idle = idle

    def goal(self) -> int:
        """A literal that makes the last state a goal."""
        won, at = self.cnf.variable(), self.states[-1].at
        for target in sorted(map(sorted, self.board.targets)):
            self.cnf.add([-won, *(at[p] for p in target)])
        for p in sorted(self.board.barred):
            self.cnf.add((-won, -at[p]))
        return won

    def differ(self, one: int, other: int) -> None:
        """The states after these two numbers of moves are not the same."""
        gone = self.cnf.block(len(self.board.placements))
        for left, was, now in zip(gone, self.states[one].at, self.states[other].at, strict=True):
            self.cnf.add((-left, was))
            self.cnf.add((-left, -now))
        self.cnf.add(gone)

    def _state(self, time: int) -> State:
        """Also states what the steps imply but a solver is slow to see: nothing is lost."""
        board, cnf, kinds = self.board, self.cnf, self.board.puzzle.kinds
        at = [
            cnf.variable("at", time, kinds[kind].names[0], row + 1, column + 1)
            for kind, (row, column), _ in board.placements
        ]
        state = declare_state(board, cnf, at)
        if board.gaps <= _MOST_GAPS_COUNTED:
            cnf.exactly(board.gaps, list(state.empty.values()))
        for kind, placements in zip(kinds, board.of_kind, strict=True):
            if len(kind.names) == 1:
                cnf.exactly_one([at[p] for p in placements])
        return state

    def _touched(self, step: Step) -> dict[Cell, int]:
        """A variable for each cell, true only if the move sweeps it."""
        touched = {cell: self.cnf.variable() for cell in self.board.covering}
        for cell, covering in self.board.covering.items():
            swept = [variables[p] for p in covering for variables in (step.leave, step.passes)]
            self.cnf.add([-touched[cell], *swept])
        return touched

    def _no_undo(self, first: Step, second: Step) -> None:
        """Only where a move is a whole path does one piece never need two in a row."""
        again = self.cnf.variable()
        for p in range(len(self.board.placements)):
            self.cnf.add((-first.enter[p], -second.leave[p], again))
            self.cnf.add((-again, -first.leave[p], -second.enter[p]))
        if self.metric == "move":
            self.cnf.add((-again,))

    def _independent_moves_in_order(self, first: _Trace, second: _Trace) -> None:
        """Two moves that sweep no common cell can swap, so the lower lift goes first."""
        cnf = self.cnf
        meet, shared = cnf.variable(), cnf.block(len(first.touched))
        for both, cell in zip(shared, first.touched, strict=True):
            cnf.add((-both, first.touched[cell]))
            cnf.add((-both, second.touched[cell]))
        cnf.add([-meet, *shared])
        lower: list[int] = []  # true only if the first lift is below this placement
        for one, other in zip(first.step.leave, second.step.leave, strict=True):
            cnf.add([-other, meet, *lower])
            so_far = cnf.variable()
            cnf.add([-so_far, one, *lower])
            lower = [so_far]


def encode(
    puzzle: KlotskiPuzzle, metric: str, max_moves: int, cnf: Formula, *, prune: bool = True
) -> None:
    """Satisfiable exactly when a plan of at most `max_moves` exists."""
    board, tally = Board(puzzle), Tally()
    require_size(sum(len(kind) for kind in board.of_kind) * max_moves)
    sample = Unrolling(board, metric, tally, idle=True, prune=prune)
    sample.extend_to(min(1, max_moves))
    first = tally.clauses
    sample.extend_to(min(2, max_moves))
    require_size(first + (tally.clauses - first) * (max_moves - 1))

    plan = Unrolling(board, metric, cnf, idle=True, prune=prune)
    plan.extend_to(max_moves)
    cnf.add((plan.goal(),))


def positions_from(puzzle: KlotskiPuzzle, facts: Iterable[Fact]) -> Sequence[Position]:
    """The position after each number of moves, as the true facts give it."""
    order = {name: index for index, name in enumerate(puzzle.slots)}
    found: dict[int, list[tuple[int, Cell]]] = {}
    for _, time, name, row, column in facts:
        at = int(row) - 1, int(column) - 1
        found.setdefault(int(time), []).append((order[str(name)], at))
    return [tuple(at for _, at in sorted(found[time])) for time in sorted(found)]
