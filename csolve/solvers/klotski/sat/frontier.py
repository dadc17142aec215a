"""The frontier strategy: raise the bound one layer at a time, on one copy of the step.

Unrolling meets each position again at every later time, and so takes minutes on the classic board.
Here the solver is asked only for the successors of each state of the newest layer.
Moves are reversible, so a successor that is in neither of the last two layers is new.

Known moves are excluded by assumptions, and not by blocking clauses. So no clauses pile up, a call
costs the same in any size of layer, and CaDiCaL keeps its trail between the calls for one state.

Where the board has mirror symmetries, a layer keeps only one image of each state.
"""

from collections.abc import Iterable, Iterator
from itertools import islice

from csolve.encodings.klotski.board import Board, Mirror, image_of
from csolve.encodings.klotski.step import declare_state, encode_step
from csolve.puzzles.klotski.rules import Position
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
# Each shift that a solver has met adds a variable that every later model must set. So past this
# many, a new solver takes over.
_MOST_SHIFTS = 1_500


def _widest_small_layer(depth: int) -> int:
    """The most states that a layer at this depth may have before the next engine is started.

    The layers of the classic board and its relatives stay well below it.
    """
    return min(50 + 16 * depth, 700)


def _slice_of_model(variables: range) -> slice:
    """The slice of a model that holds these variables. A model starts with variable 1."""
    return slice(variables.start - 1, variables.stop - 1)


class Stepper:
    """Lists the moves of a state, with a SAT solver that holds one copy of the step.

    For each shift met so far, `ruled_out` has a literal that forbids it.
    """

    def __init__(self, board: Board, metric: str, settings: Settings) -> None:
        self.solver = open_solver(settings)
        self._at = self.solver.block(len(board.placements))
        before = declare_state(board, self.solver, self._at)
        self._step = encode_step(board, metric, self.solver, before)
        self._lifts = _slice_of_model(self._step.leave)
        self._landings = _slice_of_model(self._step.enter)
        self._empty = frozenset(before.empty.values())
        # By placement: the `empty` variables of its cells.
        self._covers = [
            {before.empty[cell] for cell in placement.cells} for placement in board.placements
        ]
        self.ruled_out: dict[Shift, int] = {}

    def shifts(self, state: State, known: Iterable[Shift]) -> Iterator[Shift]:
        """The legal moves from a state, other than those known."""
        solver = self.solver
        leave, enter, _ = self._step
        # Assume the pieces where they lie, every other cell empty, and none of the known moves.
        assumed = [self._at[placement] for placement in state]
        assumed += self._empty.difference(*[self._covers[placement] for placement in state])
        assumed += map(self._rule_out, known)
        while solver.solve(assumed):
            model = solver.model
            # Just one literal of each slice is positive, so it is the largest.
            lift = max(model[self._lifts]) - leave.start
            landing = max(model[self._landings]) - enter.start
            shift = lift, landing
            assumed.append(self._rule_out(shift))
            yield shift

    def _rule_out(self, shift: Shift) -> int:
        """A literal that holds exactly when the step is not this move."""
        if shift not in self.ruled_out:
            lift, landing = shift
            leave = self._step.leave[lift]
            enter = self._step.enter[landing]
            made = self.solver.variable()
            self.solver.add((-leave, -enter, made))
            self.solver.add((-made, leave))
            self.solver.add((-made, enter))
            self.ruled_out[shift] = -made
        return self.ruled_out[shift]


def _usable_mirrors(question: ShortestPlan, board: Board) -> list[Mirror]:
    if question.wants_every_plan:
        return []
    if question.certify:  # A certificate lists images too, so the start must be symmetric.
        return [
            mirror for mirror in board.mirrors() if image_of(board.start, mirror) == board.start
        ]
    return board.mirrors()


class Frontier:
    def __init__(self, question: ShortestPlan, settings: Settings, report: Reporter) -> None:
        self._question = question
        self._settings = settings
        self._report = report
        self._board = Board(question.puzzle)
        self.layers: list[Layer] = [{self._board.start: []}]
        self._mirrors = _usable_mirrors(question, self._board)
        self._stepper = Stepper(self._board, question.metric, settings)
        report.progress(f"one step has {self._stepper.solver.size()}", detail=2)

    def run(self) -> Strategy:
        layers = self.layers
        is_large = False
        while True:
            newest = layers[-1]
            if goals := list(filter(self._board.is_won, newest)):
                return self._finding_of_plans(goals)
            report_layers(list(map(len, layers)), self._report)
            if not newest or not self._question.allows(len(layers)):
                return self._finding(exhausted=not newest)
            if not is_large and len(newest) > _widest_small_layer(len(layers)):
                is_large = True
                self._report.too_large()
            yield self._work_after_next_layer()
            layers.append(self._next_layer())

    def _work_after_next_layer(self) -> int:
        """An estimate of the solver calls made once the next layer is built.

        It assumes that the next layer grows as the newest did.
        """
        sizes = list(map(len, self.layers))
        growth = sizes[-1] // sizes[-2] if len(sizes) > 1 else 1
        return sum(sizes) + sizes[-1] * (growth + 2)

    def _next_layer(self) -> Layer:
        """Build the next layer. Unless every plan is wanted, it stops at the first goal."""
        question = self._question
        is_won = self._board.is_won
        new_layer: Layer = {}
        recent = [new_layer, *self.layers[-2:]]
        for state, known in self.layers[-1].items():
            if len(self._stepper.ruled_out) > _MOST_SHIFTS:
                self._stepper = Stepper(self._board, question.metric, self._settings)
            for lift, landing in self._stepper.shifts(state, known):
                reached = state ^ {lift, landing}
                back = landing, lift
                if not self._merge_with_known(recent, reached, back):
                    new_layer[reached] = [back]
                    if is_won(reached) and not question.wants_every_plan:
                        return new_layer
        return new_layer

    def _merge_with_known(self, recent: list[Layer], state: State, back: Shift) -> bool:
        """Whether the state, or a mirror image of it, is already in one of the `recent` layers.

        `recent[0]` is the layer being built. A state that is found there gains `back` as one more
        move to a parent.
        """
        new_layer = recent[0]
        for layer in recent:
            if state in layer:
                if layer is new_layer:
                    layer[state].append(back)
                return True
        for mirror in self._mirrors:
            image = image_of(state, mirror)
            for layer in recent:
                if image in layer:
                    if layer is new_layer:
                        lift, landing = back
                        layer[image].append((mirror[lift], mirror[landing]))
                    return True
        return False

    def _parents(self, state: State, depth: int) -> list[State]:
        """The state's parents in layer `depth`.

        With mirrors, any but the first may be the mirror image of a parent.
        """
        return [state.symmetric_difference(back) for back in self.layers[depth + 1][state]]

    def _finding_of_plans(self, goals: list[State]) -> Finding:
        finding = self._finding()
        paths = paths_back(goals, len(self.layers) - 1, self._parents)
        for path in islice(paths, self._question.wanted_plans):
            finding.plans.append([self._board.position(state) for state in path])
        if self._question.count:
            finding.count = self._count_plans(goals)
        return finding

    def _count_plans(self, goals: list[State]) -> int:
        """The number of shortest plans to these goals. `ways` counts the plans to each state."""
        ways = {self._board.start: 1}
        for depth_before, layer in enumerate(self.layers[1:]):
            ways = {
                state: sum(ways[parent] for parent in self._parents(state, depth_before))
                for state in layer
            }
        return sum(ways[state] for state in goals)

    def _finding(self, *, exhausted: bool = False) -> Finding:
        finding = Finding("frontier", exhausted=exhausted)
        if self._question.certify:
            finding.layers = [self._with_images(layer) for layer in self.layers]
        return finding

    def _with_images(self, layer: Layer) -> list[Position]:
        """The full layer, as a certificate needs it."""
        images = {image_of(state, mirror) for state in layer for mirror in self._mirrors}
        return sorted(map(self._board.position, images.union(layer)))
