"""Unrolling with a rising bound, on SAT or CP-SAT: each new bound adds one copy of the step.

It starts at a lower bound and goes up by one, so the first plan is a shortest one. That is the
quickest way to a short plan, and the only one that can list them all.
"""

from collections.abc import Generator

from csolve.encodings.klotski.board import Board
from csolve.encodings.klotski.timeline import positions_from
from csolve.encodings.klotski.unrolled import Unrolling
from csolve.puzzles.klotski.plans import lower_bound
from csolve.solvers.backends.choice import open_solver
from csolve.solvers.backends.models import Projection, models_and_pauses
from csolve.solvers.klotski.question import Finding, ShortestPlan, Strategy
from csolve.solvers.reporter import Reporter
from csolve.solvers.settings import Settings

_FEW_CONFLICTS = 20_000


class Ascent:
    """Tries each plan length in turn, from a lower bound upwards.

    Before each call of the solver it yields the work done, so that strategies can take turns.
    """

    def __init__(self, question: ShortestPlan, settings: Settings, report: Reporter) -> None:
        self.question = question
        self.bound = lower_bound(question.puzzle, question.metric) or 0  # Others may raise it.
        self._report = report
        self._solver = open_solver(settings)
        self._calls = 0
        self._unrolling = Unrolling(
            Board(question.puzzle),
            question.metric,
            self._solver,
            prune=not question.wants_every_plan,
        )

    @property
    def is_effortless(self) -> bool:
        """Whether the solver has hardly had to search, as on a board with very few positions."""
        return self._solver.counts_conflicts and self._solver.conflicts() < _FEW_CONFLICTS

    def run(self) -> Strategy:
        self._report.bound(self.bound, f"a plan needs at least {self.bound}")
        next_repeat_check = 2
        while self.question.allows(self.bound):
            moves = self.bound
            self._unrolling.extend_to(moves)
            won = self._unrolling.goal()
            finding = yield from self._plans(won)
            if finding.plans:
                return finding
            self._solver.add((-won,))
            self.bound = max(self.bound, moves + 1)
            news = f"no plan within {self.bound - 1}, {self._solver.size()}"
            self._report.bound(self.bound, news)
            if moves >= next_repeat_check:
                next_repeat_check = 2 * moves
                if not (yield from self._has_walk_without_repeats()):
                    return Finding("unroll", exhausted=True)
        return Finding("unroll")

    def _work_with_next_call(self) -> int:
        self._calls += 1
        return self._calls + self._solver.work()

    def _plans(self, won: int) -> Strategy:
        """The wanted plans of the present length, and their count. `won` is the goal's literal."""
        question = self.question
        steps = self._unrolling.steps
        move_variables = [variable for step in steps for variable in (*step.leave, *step.enter)]
        projection = Projection(self._solver, move_variables, only_true=True)
        finding = Finding("unroll")
        count = 0
        yield self._work_with_next_call()
        for model in models_and_pauses(projection, lambda solver: solver.solve_briefly([won])):
            if model is not None:  # None is a pause.
                count += 1
                if count <= question.wanted_plans:
                    finding.plans.append(positions_from(question.puzzle, model))
                if count == question.wanted_plans and not question.count:
                    return finding
                self._report_count(finding, count)
            yield self._work_with_next_call()
        finding.count = count if question.count else None
        return finding

    def _report_count(self, finding: Finding, count: int) -> None:
        if self.question.count and count <= self.question.wanted_plans:
            finding.report_to(self.question, self._report)  # A limit may stop the count early.
        if self._report.due():
            self._report.counted(count)
            self._report.progress(f"{count:,} shortest plans so far")

    def _has_walk_without_repeats(self) -> Generator[int, None, bool]:
        """Whether a walk this long can avoid repeating a position.

        If not, shorter walks reach every position, so there is no solution. Repeats are forbidden
        only as they turn up. That loses no shortest plan, since such a plan has none.
        """
        while True:
            yield self._work_with_next_call()
            verdict = self._solver.solve_briefly([])
            if verdict is False:
                return False
            if verdict and not self._forbid_repeats():
                return True

    def _forbid_repeats(self) -> bool:
        """Forbid each repeat in the walk of the last model. False if it has none."""
        walk = positions_from(self.question.puzzle, self._solver.facts())
        first_seen: dict[object, int] = {}
        for time, position in enumerate(walk):
            first = first_seen.setdefault(position, time)
            if first != time:
                self._unrolling.no_position_repeats(first, time)
        return len(first_seen) < len(walk)
