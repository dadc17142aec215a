"""What both formulas for a whole plan share: a state for each time, idle moves, and the goal."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

from csolve.encodings.formula import Fact, Formula, require_size, rule
from csolve.encodings.klotski.board import Board
from csolve.encodings.klotski.step import State, declare_state
from csolve.puzzles.grid import Cell
from csolve.puzzles.klotski.rules import KlotskiPuzzle, Position

GOAL = "it ends at the goal"  # the name of that rule


class Timeline(ABC):
    """`states[t]` is the state after t moves. `idles[t]` says that the plan has ended by then.

    `names[p]` is how a fact names placement p.
    """

    def __init__(self, board: Board, cnf: Formula) -> None:
        self.board = board
        self.cnf = cnf
        self.idles: list[int] = []
        self.states: list[State] = []
        self.names = [
            (board.puzzle.kinds[kind].names[0], row + 1, column + 1)
            for kind, (row, column), _ in board.placements
        ]
        self._it_begins_at_the_start(self.add_state())

    @rule
    def _it_begins_at_the_start(self, start: State) -> None:
        for p, variable in enumerate(start.at):
            self.cnf.add((variable if p in self.board.start else -variable,))

    @abstractmethod
    def add_move(self) -> None:
        """Add the rules of one more move, and the state after it."""

    def extend_to(self, moves: int) -> None:
        """The size of each move foretells that of the rest, so too large a formula fails early."""
        while len(self.states) <= moves:
            before = self.cnf.clauses
            self.add_move()
            moves_left = moves + 1 - len(self.states)
            require_size(self.cnf.clauses + moves_left * (self.cnf.clauses - before))

    def add_state(self) -> State:
        time = len(self.states)
        at = [self.cnf.variable("at", time, *name) for name in self.names]
        state = declare_state(self.board, self.cnf, at)
        self.cnf.label(
            (empty, ("empty", time, row + 1, column + 1))
            for (row, column), empty in state.empty.items()
        )
        self.states.append(state)
        return state

    @rule
    def idle_only_at_the_end(self, idle: int) -> None:
        """Take the literal that the newest move does nothing. This rule makes a plan one model."""
        if self.idles:
            self.cnf.add((-self.idles[-1], idle))
        self.idles.append(idle)
        self.cnf.label([(idle, ("idle", len(self.idles)))])

    def goal(self) -> int:
        """A literal that makes the last state a goal."""
        won = self.cnf.variable()
        self.is_goal_if(won, self.states[-1])
        return won

    def is_goal_if(self, condition: int, state: State) -> None:
        with self.cnf.rule(GOAL):
            for target in sorted(map(sorted, self.board.targets)):
                self.cnf.add([-condition, *(state.at[p] for p in target)])
            for p in sorted(self.board.barred):
                self.cnf.add((-condition, -state.at[p]))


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


def stated_as(puzzle: KlotskiPuzzle, moves: int, fact: Fact) -> Fact | None:
    """The fact with the first piece of its kind in it, or None if it means nothing."""
    match fact:
        case ("at", int(time), str(name), int(row), int(column)) if name in puzzle.pieces:
            if 0 <= time <= moves and 1 <= row <= puzzle.rows and 1 <= column <= puzzle.columns:
                return "at", time, puzzle.kind_by_piece[name].names[0], row, column
    return None
