"""What every back end offers: add clauses, solve under assumptions, read the model."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence

from csolve.base.errors import SolverError
from csolve.encodings.formula import Fact, Formula
from csolve.encodings.stored import FlatClauses
from csolve.solvers.statistics import Meter, Statistics, current_meter

_CLAUSES_PER_CONFLICT = 20  # Loading this many costs about as much as one conflict.


class Solver(Formula):
    """A formula that can be solved. `model[n - 1]` is n or -n after a satisfiable call."""

    name = ""
    counts_conflicts = False
    _meter: Meter | None = None  # from its first call on

    def __init__(self) -> None:
        super().__init__()
        self.model: list[int] = []
        self._calls = 0

    def __del__(self) -> None:
        if self._meter is not None:
            self._meter.add(self.statistics())

    @abstractmethod
    def attempt(self, assumptions: Sequence[int], seconds: float | None) -> bool | None:
        """Solve for about this long. None means that the time ran out."""

    def solve(self, assumptions: Sequence[int] = ()) -> bool:
        verdict = self.attempt(assumptions, None)
        if verdict is None:
            raise SolverError("the solver stopped without a verdict")
        return verdict

    def solve_briefly(self, assumptions: Sequence[int]) -> bool | None:
        """Do a fixed, repeatable amount of work. A back end that cannot pause does it all."""
        return self.solve(assumptions)

    def solve_in_tries(self, tries: int) -> bool | None:
        """Solve briefly up to so many times."""
        for _ in range(tries):
            verdict = self.solve_briefly(())
            if verdict is not None:
                return verdict
        return None

    def holds(self, literal: int) -> bool:
        return self.model[abs(literal) - 1] == literal

    def facts(self) -> list[Fact]:
        """What the last model says."""
        model = self.model
        return [fact for number, fact in self.meanings.items() if model[number - 1] > 0]

    def core(self, assumptions: Sequence[int]) -> Sequence[int]:
        """Assumptions that suffice for the last refutation; all of them if it cannot tell."""
        return assumptions

    def conflicts(self) -> int:
        """A repeatable measure of the work done, where the back end has one."""
        return 0

    def work(self) -> int:
        """The conflicts so far, and as many more as the loading of its clauses has cost."""
        return self.conflicts() + self.clauses // _CLAUSES_PER_CONFLICT

    def statistics(self) -> Statistics:
        """While it has only begun its first call, the conflicts are not known."""
        statistics = Statistics(
            solver=self.name,
            variables=self.variables,
            clauses=self.clauses,
            calls=self._calls,
            rules=self.rules,
        )
        if self.counts_conflicts and self._meter is not None:
            statistics["conflicts"] = self.conflicts()
        return statistics

    def _count_call(self) -> None:
        self._calls += 1
        if self._meter is None:
            meter = current_meter()
            meter.watch(self)
            self._meter = meter

    def _keep(self, model: list[int]) -> None:
        """A model stops at the highest variable that occurs in a clause, so fill it up."""
        if len(model) < self.variables:
            first_missing = len(model) + 1
            model.extend(range(-first_missing, -self.variables - 1, -1))  # They are false.
        self.model = model


class Replayed(Solver):
    """For solvers that run once: each call gets the whole formula, with assumptions as units."""

    def __init__(self) -> None:
        super().__init__()
        self._kept = FlatClauses()

    def add(self, clause: Sequence[int]) -> None:
        self.clauses += 1
        self._kept.append(list(clause))

    def replay(self, assumptions: Sequence[int]) -> Iterator[list[int]]:
        yield from self._kept
        yield from ([literal] for literal in assumptions)
