"""The unroll strategy: one more copy of the step for each bound, on SAT or CP-SAT.

It starts at a lower bound and goes up by one, so the first plan is a shortest one. Halving the
bound is not known to help: the refutation just below the optimum costs the most either way.
"""

from collections.abc import Generator

from csolve.encodings.klotski.board import Board
from csolve.encodings.klotski.unrolled import Unrolling, positions_from
from csolve.puzzles.klotski.plans import lower_bound
from csolve.solvers.backends.choice import open_solver
from csolve.solvers.klotski.question import Finding, ShortestPlan, Strategy
from csolve.solvers.reporter import Reporter
from csolve.solvers.settings import Settings

_CLAUSES_PER_CONFLICT = 20  # Loading this many costs about as much as one conflict.


class Unroll:
    def __init__(self, question: ShortestPlan, settings: Settings, report: Reporter) -> None:
        self.question, self._report = question, report
        self.bound = lower_bound(question.puzzle, question.metric) or 0  # Others may raise it.
        self._solver = open_solver(settings)
        self._calls = 0
        board, prune = Board(question.puzzle), not question.wants_every_plan
        self._plan = Unrolling(board, question.metric, self._solver, prune=prune)

    def run(self) -> Strategy:
        solver, plan = self._solver, self._plan
        self._report.bound(self.bound, f"a plan needs at least {self.bound}")
        next_check = 2
        while self.question.allows(moves := self.bound):
            plan.extend_to(moves)
            won = plan.goal()
            if (yield from self._solve([won])):
                return (yield from self._collect(won))
            solver.add((-won,))
            self.bound = max(self.bound, moves + 1)
            self._report.bound(self.bound, f"no plan within {self.bound - 1}, {solver.size()}")
            if moves >= next_check:
                next_check = 2 * moves
                if not (yield from self._can_wander()):
                    return Finding("unroll", exhausted=True)
        return Finding("unroll")

    def _solve(self, assumptions: list[int]) -> Generator[int, None, bool]:
        solver, verdict = self._solver, None
        while verdict is None:
            self._calls += 1
            yield self._calls + solver.conflicts() + solver.clauses // _CLAUSES_PER_CONFLICT
            verdict = solver.solve_briefly(assumptions)
        return verdict

    def _can_wander(self) -> Generator[int, None, bool]:
        """Whether a walk this long can avoid repeating a position.

        If not, every position has been within reach, so there is no solution. Repeats are
        forbidden only as they turn up; no shortest plan has one.
        """
        while (yield from self._solve([])):
            first_seen: dict[object, int] = {}
            walk = positions_from(self.question.puzzle, self._solver.facts())
            for time, position in enumerate(walk):
                if first_seen.setdefault(position, time) != time:
                    self._plan.differ(first_seen[position], time)
            if len(first_seen) == len(walk):
                return True
        return False

    def _collect(self, won: int) -> Strategy:
        question, solver = self.question, self._solver
        finding, count = Finding("unroll"), 0
        while True:
            count += 1
            if count <= question.plans:
                finding.plans.append(positions_from(question.puzzle, solver.facts()))
                if question.count:  # A limit may end the count, and the plan must not be lost.
                    finding.hand_on(question, self._report)
            if count == question.plans and not question.count:
                return finding
            moves = (n for step in self._plan.steps for n in (*step.leave, *step.enter))
            solver.add([-n for n in moves if solver.holds(n)])
            if self._report.due():
                self._report.counted(count)
                self._report.progress(f"{count:,} shortest plans so far")
            if not (yield from self._solve([won])):
                finding.count = count if question.count else None
                return finding
