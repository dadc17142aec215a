"""One copy of the step for each move of a plan. This suits short plans, and any solver.

Pruning keeps, of all shortest plans to a position, the one whose lifts come first in placement
order. That plan never undoes a move, never has two independent moves out of order, and idles only
at its end. So "a plan of at most k moves exists" stays true.
"""

from typing import NamedTuple

from csolve.encodings.formula import Formula, rule
from csolve.encodings.klotski.board import Board
from csolve.encodings.klotski.step import (
    State,
    Step,
    encode_step,
    gaps_and_lone_pieces_keep_their_number,
    only_the_moved_piece_changes,
)
from csolve.encodings.klotski.timeline import Timeline
from csolve.puzzles.grid import Cell


class _TracedMove(NamedTuple):
    """What pruning must know of a move: its variables, and one for each cell that it may touch."""

    step: Step
    touched: dict[Cell, int]


class Unrolling(Timeline):
    """A formula for a plan from the start, which grows one move at a time.

    With `idle`, a move may do nothing, so that shorter plans are models too.
    """

    def __init__(
        self, board: Board, metric: str, cnf: Formula, *, idle: bool = False, prune: bool = True
    ) -> None:
        super().__init__(board, cnf)
        self.metric = metric
        self._may_idle = idle
        self._prunes = prune
        self.steps: list[Step] = []
        self._last_move: _TracedMove | None = None

    def add_move(self) -> None:
        cnf = self.cnf
        before = self.states[-1]
        after = self.add_state()
        idle = cnf.variable() if self._may_idle else 0
        step = encode_step(self.board, self.metric, cnf, before, idle)
        only_the_moved_piece_changes(cnf, step, before, after)
        self.steps.append(step)
        for word, variables in (("leave", step.leave), ("enter", step.enter)):
            cnf.label(
                (variable, (word, len(self.steps), *name))
                for variable, name in zip(variables, self.names, strict=True)
            )
        if self._prunes:
            self._prune(step)
        if idle:
            self.idle_only_at_the_end(idle)

    def _prune(self, step: Step) -> None:
        with self.cnf.rule("independent moves in order"):
            move = _TracedMove(step, self._touched(step))
        if self._last_move is not None:
            self._no_undo(self._last_move.step, step)
            self._independent_moves_in_order(self._last_move, move)
        self._last_move = move

    @rule
    def no_position_repeats(self, one: int, other: int) -> None:
        """Require that the states after these two numbers of moves are not the same."""
        vacated = self.cnf.block(len(self.board.placements))
        for gone, was, now in zip(vacated, self.states[one].at, self.states[other].at, strict=True):
            self.cnf.add((-gone, was))
            self.cnf.add((-gone, -now))
        self.cnf.add(vacated)

    def add_state(self) -> State:
        state = super().add_state()
        gaps_and_lone_pieces_keep_their_number(self.board, self.cnf, state)
        return state

    def _touched(self, step: Step) -> dict[Cell, int]:
        """A variable for each cell, true only if the move sweeps it."""
        touched = {cell: self.cnf.variable() for cell in self.board.covering}
        for cell, covering in self.board.covering.items():
            swept = [variables[p] for p in covering for variables in (step.leave, step.passes)]
            self.cnf.add([-touched[cell], *swept])
        return touched

    @rule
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

    @rule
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
