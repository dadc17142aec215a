"""One copy of the step for each move of a plan.

Pruning keeps, of all shortest plans to a position, the one whose lifts come first in placement
order. That plan never undoes a move, never has two independent moves out of order, and idles only
at its end. So "a plan of at most k moves exists" stays true.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from csolve.encodings.formula import KEEP_EVERY_SOLUTION, ClauseCounter, Fact, Formula, require_size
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
_MOST_GAPS_COUNTED = 8  # With more empty cells, the formula does not state their number.


class _TracedMove(NamedTuple):
    """What pruning must know of a move: its variables, and one for each cell that it may touch."""

    step: Step
    touched: dict[Cell, int]


class Unrolling:
    """A formula for a plan from the start, which grows one move at a time.

    With `idle`, a move may do nothing, so that shorter plans are models too.
    """

    def __init__(
        self, board: Board, metric: str, cnf: Formula, *, idle: bool = False, prune: bool = True
    ) -> None:
        self.board = board
        self.metric = metric
        self.cnf = cnf
        self._may_idle = idle
        self._prunes = prune
        self.states = [self._state(0)]
        self.steps: list[Step] = []
        self._last_move: _TracedMove | None = None
        self._last_idle = 0  # the literal that the last move idles, or 0 if there is none
        for p, variable in enumerate(self.states[0].at):
            cnf.add((variable if p in board.start else -variable,))

    def extend_to(self, moves: int) -> None:
        while len(self.steps) < moves:
            self._add_move()

    def _add_move(self) -> None:
        cnf = self.cnf
        before = self.states[-1]
        after = self._state(len(self.states))
        idle = cnf.variable() if self._may_idle else 0
        step = encode_step(self.board, self.metric, cnf, before, idle)
        only_the_moved_piece_changes(cnf, step, before, after)
        self.states.append(after)
        self.steps.append(step)
        if self._prunes:
            self._prune(step)
        if self._last_idle:  # A plan idles only at its end, so that it is one model.
            cnf.add((-self._last_idle, idle))
        self._last_idle = idle

    def _prune(self, step: Step) -> None:
        move = _TracedMove(step, self._touched(step))
        if self._last_move is not None:
            self._no_undo(self._last_move.step, step)
            self._independent_moves_in_order(self._last_move, move)
        self._last_move = move

    def goal(self) -> int:
        """A literal that makes the last state a goal."""
        won = self.cnf.variable()
        at = self.states[-1].at
        for target in sorted(map(sorted, self.board.targets)):
            self.cnf.add([-won, *(at[p] for p in target)])
        for p in sorted(self.board.barred):
            self.cnf.add((-won, -at[p]))
        return won

    def differ(self, one: int, other: int) -> None:
        """Require that the states after these two numbers of moves are not the same."""
        vacated = self.cnf.block(len(self.board.placements))
        for gone, was, now in zip(vacated, self.states[one].at, self.states[other].at, strict=True):
            self.cnf.add((-gone, was))
            self.cnf.add((-gone, -now))
        self.cnf.add(vacated)

    def _state(self, time: int) -> State:
        """The state after this many moves.

        It also gives the number of empty cells, and says that a lone piece has one placement.
        The steps imply both, but a solver is slow to see it.
        """
        board = self.board
        cnf = self.cnf
        kinds = board.puzzle.kinds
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
        """If the same piece moves `again`, it does not go back to where it was.

        Where a move is a whole path, no piece needs to move twice in a row at all.
        """
        again = self.cnf.variable()
        for p in range(len(self.board.placements)):
            self.cnf.add((-first.enter[p], -second.leave[p], again))
            self.cnf.add((-again, -first.leave[p], -second.enter[p]))
        if self.metric == "move":
            self.cnf.add((-again,))

    def _independent_moves_in_order(self, first: _TracedMove, second: _TracedMove) -> None:
        """Two moves that sweep no common cell can swap, so the lower lift goes first."""
        cnf = self.cnf
        meet = cnf.variable()  # true only if both sweep some cell
        shared = cnf.block(len(first.touched))
        for both, cell in zip(shared, first.touched, strict=True):
            cnf.add((-both, first.touched[cell]))
            cnf.add((-both, second.touched[cell]))
        cnf.add([-meet, *shared])
        # Going up through the placements, `lower` has a literal that is true only if the first
        # move lifts from an earlier one. At the first placement there is none, so it is empty.
        lower: list[int] = []
        for first_lift, second_lift in zip(first.step.leave, second.step.leave, strict=True):
            cnf.add([-second_lift, meet, *lower])
            here_or_lower = cnf.variable()
            cnf.add([-here_or_lower, first_lift, *lower])
            lower = [here_or_lower]


def encode(
    puzzle: KlotskiPuzzle, metric: str, max_moves: int, cnf: Formula, *, prune: bool = True
) -> None:
    """Satisfiable exactly when a plan of at most `max_moves` exists."""
    board = Board(puzzle)
    _require_size_of_plan(board, metric, max_moves, prune=prune)
    plan = Unrolling(board, metric, cnf, idle=True, prune=prune)
    plan.extend_to(max_moves)
    cnf.add((plan.goal(),))


def _require_size_of_plan(board: Board, metric: str, max_moves: int, *, prune: bool) -> None:
    """Refuse a formula that is too large. Every later move has as many clauses as the second."""
    require_size(len(board.placements) * max_moves)
    tally = ClauseCounter()
    sample = Unrolling(board, metric, tally, idle=True, prune=prune)
    sample.extend_to(min(1, max_moves))
    with_first_move = tally.clauses
    sample.extend_to(min(2, max_moves))
    each_later_move = tally.clauses - with_first_move
    require_size(with_first_move + each_later_move * (max_moves - 1))


def positions_from(puzzle: KlotskiPuzzle, facts: Iterable[Fact]) -> Sequence[Position]:
    """The position after each number of moves, as the true facts give it."""
    order = {name: index for index, name in enumerate(puzzle.kind_by_piece)}
    pieces_by_time: dict[int, list[tuple[int, Cell]]] = {}
    for _, time, name, row, column in facts:
        at = int(row) - 1, int(column) - 1
        pieces_by_time.setdefault(int(time), []).append((order[str(name)], at))
    positions = []
    for time in sorted(pieces_by_time):
        positions.append(tuple(at for _, at in sorted(pieces_by_time[time])))
    return positions
