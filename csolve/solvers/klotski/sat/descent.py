"""Unrolling with a falling bound: find a plan, ask for a shorter one, and stop at the refutation.

What a solver has learned under one bound holds under every lower one, so a whole descent costs
little more than its last refutation. None of it holds under a higher bound. So if there is no plan
within a bound, the next is much higher, and gets a new solver.
"""

from collections.abc import Generator
from itertools import pairwise

from csolve.encodings.klotski.board import Board
from csolve.encodings.klotski.bounded import BoundedPlan
from csolve.encodings.klotski.timeline import positions_from
from csolve.solvers.backends.choice import open_solver
from csolve.solvers.backends.solver import Solver
from csolve.solvers.klotski.question import Finding, ShortestPlan, Strategy, Walk
from csolve.solvers.reporter import Reporter
from csolve.solvers.settings import Settings

_GROWTH = 1.5  # of the bound, from one solver to the next
_LEAP = 2.5  # A bound that is nearer to `max_moves` than this factor would only delay it.


class Descent:
    """`bound` is the least length that a plan may still have."""

    def __init__(
        self, question: ShortestPlan, settings: Settings, report: Reporter, bound: int
    ) -> None:
        self.bound = bound
        self._question = question
        self._settings = settings
        self._report = report
        self._board = Board(question.puzzle)
        self._earlier_work = 0  # that of the solvers before the present one

    def run(self) -> Strategy:
        while self._question.allows(self.bound):
            finding = yield from self._descend_from(self._next_horizon())
            if finding.plans:
                return finding
        return Finding("unroll")

    def _next_horizon(self) -> int:
        most = self._question.max_moves
        if most is not None and most <= _LEAP * self.bound:
            return most
        return round(_GROWTH * self.bound)

    def _descend_from(self, moves: int) -> Strategy:
        question = self._question
        solver = open_solver(self._settings)
        idles = BoundedPlan(self._board, question.metric, moves).encode(solver).idles
        finding = Finding("unroll")
        while (yield from self._has_plan(solver, moves)):
            walk = _without_idling(positions_from(question.puzzle, solver.facts()))
            finding = Finding("unroll", [walk], is_proved=not question.any_plan)
            finding.report_to(question, self._report)
            moves = len(walk) - 2
            if moves < self.bound or question.any_plan:
                return finding
            solver.add((idles[moves],))
        self.bound = moves + 1
        self._report.bound(self.bound, f"no plan within {moves}, {solver.size()}")
        self._earlier_work += solver.work()
        return finding

    def _has_plan(self, solver: Solver, moves: int) -> Generator[int, None, bool]:
        while True:
            yield self._earlier_work + solver.work()
            verdict = solver.solve_briefly(())
            if verdict is not None:
                return verdict
            if self._report.due():
                self._report.progress(f"a plan within {moves}? {solver.conflicts():,} conflicts")


def _without_idling(walk: Walk) -> Walk:
    return [walk[0], *(after for before, after in pairwise(walk) if after != before)]
