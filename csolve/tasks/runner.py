"""The only way to an engine, and the one place where trust is decided.

No engine is believed. Each solution is verified by the rules, and "optimal" needs a solution whose
cost meets a proved bound. A "no" needs an engine that says it has exhausted the question. A limit
ends the work but keeps the best solution.
"""

import os
from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from typing import Any, Generic

from csolve.base.errors import Fault, GaveUp, InputError, SelfCheckError
from csolve.base.writing import require_writable, staged
from csolve.formats.endings import require_ending_for
from csolve.solvers.backends.proof import PROVER, Refute
from csolve.solvers.reporter import GIVEN, Kind, Reporter
from csolve.solvers.runtime.portfolio import Entrant, Portfolio, until_exhausted
from csolve.solvers.settings import Clock, Progress, Settings
from csolve.solvers.statistics import Statistics
from csolve.tasks.entrants import choose_engines
from csolve.tasks.task import A, EncodedTask, Outcome, S, Task

COUNTING = "counting"  # the engine of whatever is decided by argument alone


class Referee(Generic[S, A]):
    """Takes in the engines' news, and keeps in `outcome` only what it has checked."""

    def __init__(
        self, task: Task[S, A], clock: Clock, on_solution: Callable[[A], None] | None = None
    ) -> None:
        self.outcome: Outcome[S] = Outcome()
        self._task = task
        self._clock = clock
        self._on_solution = on_solution
        self._finders: dict[Hashable, str] = {}  # of the solutions kept
        self._successful: set[str] = set()  # the engines that have found a solution
        self._bounds: dict[str, int] = {}
        self._details: dict[str, Any] = {}
        self._work: dict[str, int] = {}
        self._statistics: dict[str, Statistics] = {}
        self._counted = 0
        self._exhausted = False

    def receive(self, engine: str, kind: Kind, content: Any) -> bool:
        """Take in one piece of news. True if the task now has all that it wants."""
        if kind == "solution":
            self._on_found(engine, content)
        elif kind == "relayed":
            self._on_found(*content)
        elif kind == "bound":
            self._on_bound(engine, content)
        elif kind == "counted":
            self._counted = max(content, self._counted)
        elif kind == "work":
            self._work[engine] = content
        elif kind == "statistics":
            self._statistics[engine] = content
        elif kind == "details":
            self._details[engine] = content
        elif kind == "done" and content:  # The content says whether it exhausted the question.
            self._on_exhausted(engine)
        return self._has_enough(engine_ended=kind == "done")

    def _on_found(self, engine: str, solution: S) -> None:
        if not self._keep(engine, solution):
            return
        self._review_bounds(engine)
        if self._on_solution:
            seconds = self._clock.seconds
            news = replace(self.outcome, engine=engine, solutions=[solution], seconds=seconds)
            self._on_solution(self._task.interim(news))

    def _on_bound(self, engine: str, bound: int) -> None:
        self._bounds[engine] = max(bound, self._bounds.get(engine, 0))
        if bound > self.outcome.bound:
            self.outcome.bound = bound
            self._clock.last_gain = self._clock.seconds
        if bound:
            self._review_bounds(engine)

    def _on_exhausted(self, engine: str) -> None:
        self._exhausted = True
        if self.outcome.solutions and engine not in self._successful and not self.outcome.optimal:
            raise SelfCheckError(engine, "it found no solution, but there is one")

    def _review_bounds(self, engine: str) -> None:
        """The best cost or the bound has moved. They must not cross, and the user is told."""
        outcome = self.outcome
        if outcome.cost is not None and outcome.bound > outcome.cost:
            fault = f"its bound is {outcome.bound}, above a cost of {outcome.cost}"
            raise SelfCheckError(self._prover(), fault)
        if bounds := self._task.describe_bounds(outcome):
            self._clock.tell(Progress(text="", standing=bounds), engine)

    def _has_enough(self, *, engine_ended: bool) -> bool:
        task, outcome = self._task, self.outcome
        if self._exhausted:
            return True
        if task.exhaustive or len(outcome.solutions) < task.wanted:
            return False
        if outcome.cost is None or outcome.optimal:
            return True
        return engine_ended and not task.needs_optimum

    def _keep(self, engine: str, solution: S) -> bool:
        """Verify a solution. True if it is new, wanted, and as cheap as any."""
        task, outcome = self._task, self.outcome
        if faults := task.faults(solution):
            raise SelfCheckError(engine, faults[0])
        self._successful.add(engine)
        cost = task.cost(solution)
        key = task.key(solution)
        if cost is not None and (outcome.cost is None or cost < outcome.cost):
            outcome.cost_by_engine[engine] = cost
            outcome.cost = cost
            outcome.solutions = []
            self._finders = {}
        is_full = len(self._finders) >= task.wanted
        if cost != outcome.cost or key in self._finders or is_full:
            return False
        if cost is None or not self._finders:
            self._clock.last_gain = self._clock.seconds
        self._finders[key] = engine
        outcome.solutions.append(solution)
        return True

    def _prover(self) -> str:
        """The engine with the highest bound. A tie goes to one that found a solution."""

        def rank(engine: str) -> tuple[int, bool, bool]:
            return self._bounds[engine], engine in self._successful, engine != COUNTING

        return max(self._bounds, key=rank)

    def close(self, engine: str, reason: str = "") -> Outcome[S]:
        """The final outcome. `engine` ended the work, or was running at the limit in `reason`."""
        outcome = self.outcome
        finders = list(self._finders.values())
        prover = self._prover()
        # An optimisation is credited to the finder of its best solution, unless an engine
        # exhausted the question. Other work that met a limit is credited to the best bound.
        if not self._exhausted and outcome.cost is not None:
            engine = finders[0]
        elif reason and prover != COUNTING:
            engine = prover
        outcome.engine = engine
        outcome.prover = prover
        outcome.details = self._details.get(engine)
        outcome.work = self._work.get(engine)
        outcome.statistics = self._statistics.get(engine)
        outcome.at_least = max(self._counted, len(outcome.solutions))
        outcome.ended = not reason
        outcome.reason = reason
        outcome.seconds = self._clock.seconds
        if GIVEN in finders:
            outcome.notes += ("The solution shown is the one that was given.",)
        elif others := set(finders) - {engine}:
            outcome.notes += (f"The {min(others)} engine found a solution shown here.",)
        if outcome.optimal and outcome.bound and prover != engine:
            outcome.notes += (f"The bound was proved by {prover}.",)
        faults = self._task.inconsistencies(outcome) if outcome.ended else []
        if faults:
            raise SelfCheckError(engine, faults[0])
        return outcome


def run(
    task: Task[S, A], settings: Settings | None, on_solution: Callable[[A], None] | None = None
) -> A:
    """Answer the task. `on_solution` sees each solution that is kept, once it is verified."""
    return task.answer(decide(task, Clock(settings), on_solution))


def decide(
    task: Task[S, A], clock: Clock, on_solution: Callable[[A], None] | None = None
) -> Outcome[S]:
    """The outcome of one task, for a command that may have several on one clock."""
    entrants, notes, engine = choose_engines(task, clock.settings)
    if isinstance(task, EncodedTask) and clock.settings.proof is not None:
        require_ending_for("proof", clock.settings.proof)
        require_writable(clock.settings.proof)
    referee = Referee(task, clock, on_solution)
    referee.outcome.notes = notes
    clock.patience = task.patience
    portfolio = Portfolio(task, clock, referee.receive)
    counting = Reporter(partial(referee.receive, COUNTING))
    counting.bound(task.least_cost)
    task.decide_without_engine(counting, engine)
    try:
        if referee.receive(COUNTING, "done", counting.is_exhausted):
            outcome = referee.close(COUNTING)
        else:
            portfolio.run(entrants)
            outcome = referee.close(portfolio.engine)
    except GaveUp as limit:
        outcome = referee.close(portfolio.engine, str(limit))
    if isinstance(task, EncodedTask) and clock.settings.proof is not None:
        outcome.notes += (_prove(task, outcome, os.fspath(clock.settings.proof), clock),)
        outcome.seconds = clock.seconds
    return outcome


def _prove(task: EncodedTask[S, A], outcome: Outcome[S], path: str, clock: Clock) -> str:
    """Write the proof of a "no", and return a note on it."""
    refutation = task.refutation(outcome) if outcome.ended else "there is no verdict"
    if isinstance(refutation, str):
        return f"No proof was written: {refutation}."
    spec, claim = refutation
    cnf = f"{path}.cnf"
    for warning in spec.warnings:
        clock.tell(Progress(text=warning, warning=True), PROVER.name)
    try:
        with staged(path) as proof_draft, staged(cnf) as cnf_draft:
            portfolio = Portfolio(Refute(spec, cnf_draft, proof_draft), clock, until_exhausted)
            portfolio.run([Entrant(PROVER, clock.settings)])
    except InputError as error:
        verdict = Fault(None, f"so there is no proof, but the verdict is that {claim}")
        raise type(error)([*error.faults, verdict], source=error.source or path) from None
    except GaveUp as limit:
        return f"No proof was written: {limit}."
    return f"{path} refutes {cnf}, which proves that {claim}."
