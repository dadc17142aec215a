"""The frontier strategy: raise the bound one layer at a time, on one copy of the step.

Unrolling must refute every shorter bound from nothing, and stalls on a crowded board long before
116 moves. Here the solver is asked only for the successors of each state of the newest layer.
Moves are reversible, so a successor that is in neither of the last two layers is new.

Known moves are assumed away, not blocked by clauses: then no clause piles up, a call costs the
same in any size of layer, and CaDiCaL keeps its trail from one call on a state to the next.
"""

from collections.abc import Iterable, Iterator
from itertools import islice

from csolve.encodings.klotski.board import Board
from csolve.encodings.klotski.step import declare_state, encode_step
from csolve.solvers.backends.choice import open_solver
from csolve.solvers.klotski.question import (
    Finding,
    ShortestPlan,
    Strategy,
    paths_back,
    report_layers,
)
from csolve.solvers.reporter import Reporter
from csolve.solvers.settings import Settings

State = frozenset[int]  # the placements that hold a piece
Shift = tuple[int, int]  # a move, as the placements of its lift and its landing
Layer = dict[State, list[Shift]]  # each state with its moves back to the layer before
_MOST_SHIFTS = 1_500  # Each has a variable that every model must set, so start afresh past this.


def _widest_small_layer(depth: int) -> int:
    """The layers of the classic board and its relatives stay well below this."""
    return min(50 + 16 * depth, 700)


class Stepper:
    """A solver that holds one step."""

    def __init__(self, board: Board, metric: str, settings: Settings) -> None:
        self.solver = solver = open_solver(settings)
        self._at, empty = before = declare_state(board, solver, solver.block(len(board.placements)))
        self._step = encode_step(board, metric, solver, before)
        self._empty = frozenset(empty.values())
        self._covers = [{empty[cell] for cell in cells} for _, _, cells in board.placements]
        self.ruled_out: dict[Shift, int] = {}

    def shifts(self, state: State, known: Iterable[Shift]) -> Iterator[Shift]:
        """The legal moves from a state, other than those known."""
        solver, (leave, enter, _) = self.solver, self._step
        lifts, landings = (slice(block.start - 1, block.stop - 1) for block in (leave, enter))
        assumed = [self._at[p] for p in state]
        assumed += self._empty.difference(*[self._covers[p] for p in state])
        assumed += map(self._rule_out, known)
        while solver.solve(assumed):
            model = solver.model  # One literal of each slice is positive.
            shift = max(model[lifts]) - leave.start, max(model[landings]) - enter.start
            assumed.append(self._rule_out(shift))
            yield shift

    def _rule_out(self, shift: Shift) -> int:
        if shift not in self.ruled_out:
            made = self.solver.variable()
            leave, enter = self._step.leave[shift[0]], self._step.enter[shift[1]]
            for clause in ((-leave, -enter, made), (-made, leave), (-made, enter)):
                self.solver.add(clause)
            self.ruled_out[shift] = -made
        return self.ruled_out[shift]


class Frontier:
    def __init__(self, question: ShortestPlan, settings: Settings, report: Reporter) -> None:
        self.question, self._settings, self._report = question, settings, report
        self.board = board = Board(question.puzzle)
        self.layers: list[Layer] = [{board.start: []}]
        self._mirrors = [] if question.wants_every_plan else board.mirrors()
        if question.certify:  # Then the mirror images must be true members of their layers.
            self._mirrors = [m for m in self._mirrors if {m[p] for p in board.start} == board.start]
        self._flips = [None, *self._mirrors]
        self._stepper = Stepper(board, question.metric, settings)
        report.progress(f"one step has {self._stepper.solver.size()}", detail=2)

    def run(self) -> Strategy:
        question, layers, large = self.question, self.layers, False
        while not (goals := list(filter(self.board.is_won, layers[-1]))):
            report_layers(list(map(len, layers)), self._report)
            if not layers[-1] or not question.allows(len(layers)):
                return self._finding(exhausted=not layers[-1])
            if not large and (large := len(layers[-1]) > _widest_small_layer(len(layers))):
                self._report.too_large()
            growth = len(layers[-1]) // len(layers[-2]) if len(layers) > 1 else 1
            yield sum(map(len, layers)) + len(layers[-1]) * (growth + 2)
            layers.append(self._next_layer())
        paths = paths_back(goals, len(layers) - 1, self._parents)
        finding = self._finding()
        finding.plans = [
            [self.board.position(state) for state in path] for path in islice(paths, question.plans)
        ]
        if question.count:
            ways = {self.board.start: 1}
            for depth, layer in enumerate(layers[1:]):
                ways = {state: sum(ways[p] for p in self._parents(state, depth)) for state in layer}
            finding.count = sum(ways[state] for state in goals)
        return finding

    def _parents(self, state: State, depth: int) -> list[State]:
        """The first is always a true parent; with mirrors, the others may be images of one."""
        return [state.symmetric_difference(back) for back in self.layers[depth + 1][state]]

    def _next_layer(self) -> Layer:
        question, is_won = self.question, self.board.is_won
        layer: Layer = {}
        recent = [layer, *self.layers[-2:]]
        for state, known in self.layers[-1].items():
            if len(self._stepper.ruled_out) > _MOST_SHIFTS:
                self._stepper = Stepper(self.board, question.metric, self._settings)
            for lift, landing in self._stepper.shifts(state, known):
                reached = state ^ {lift, landing}
                if not self._record(recent, reached, landing, lift):
                    layer[reached] = [(landing, lift)]
                    if is_won(reached) and not question.wants_every_plan:
                        return layer
        return layer

    def _record(self, recent: list[Layer], state: State, lift: int, landing: int) -> bool:
        """Whether the state or an image is known. In the new layer, it gains this move back."""
        for flip in self._flips:
            image = state if flip is None else frozenset([flip[p] for p in state])
            for layer in recent:
                if image in layer:
                    if layer is recent[0]:
                        layer[image].append(
                            (flip[lift], flip[landing]) if flip else (lift, landing)
                        )
                    return True
        return False

    def _finding(self, *, exhausted: bool = False) -> Finding:
        finding = Finding("frontier", exhausted=exhausted)
        if self.question.certify:
            for layer in self.layers:
                states = {frozenset(m[p] for p in state) for state in layer for m in self._mirrors}
                finding.layers.append(sorted(map(self.board.position, states.union(layer))))
        return finding
