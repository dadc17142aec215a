"""Finds a model of least cost. A model's cost is the number of soft literals that it leaves false.

The soft literals are those that the encoding has passed to `Formula.prefer`.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from csolve.solvers.backends.models import Facts, Solve
from csolve.solvers.backends.solver import Solver
from csolve.solvers.reporter import Reporter

BriefSolve = Callable[[Sequence[int]], bool | None]  # It takes assumptions, and may give up.


@runtime_checkable
class Optimiser(Protocol):
    """A back end that has an objective of its own."""

    def optimise(self, on_model: Callable[[], object], on_bound: Callable[[int], None]) -> None: ...


class _CostCounter:
    """Counts the false soft literals, far enough to bound the cost by any number below `top`."""

    def __init__(self, solver: Solver, top: int) -> None:
        self._more_than = solver.counter([-soft for soft in solver.preferred], top)

    def at_most(self, cost: int) -> list[int]:
        """The literal that says so, or none if no model could cost more."""
        return [-literal for literal in self._more_than[cost : cost + 1]]


def minimise(
    solver: Solver,
    on_gain: Callable[[Facts], object],
    report: Reporter,
    *,
    best: int | None = None,
    least: int = 0,
    solve: Solve = Solver.solve,
    from_both_ends: bool = False,
    likely: int = 0,
) -> int | None:
    """The least cost, or None if the formula has no model. Each bound goes to `report`.

    `on_gain` gets each better model. `best` is the cost of a solution that the caller already has.
    `least` is a bound that the caller has proved. The cost is lowered step by step, with `solve`.
    Where the optimum may be out of reach, `from_both_ends` also raises the bound from below, so
    that a run that is cut short has both. If the optimum is `likely` to be at most some small cost,
    that is tried first, and then twice as much.
    """
    search = _Minimiser(solver, on_gain, report, best)
    if isinstance(solver, Optimiser):
        solver.optimise(search.keep_model, report.bound)
        return search.best
    while best is None and 0 < likely < len(solver.preferred) // 2:
        if solver.solve(_CostCounter(solver, likely + 1).at_most(likely)):
            best = search.keep_model()
        else:
            least = likely + 1
            report.bound(least)
            likely *= 2
    if best is None:
        if not solve(solver):
            return None
        best = search.keep_model()
    if from_both_ends:
        search.close_in(best, least)
    else:
        search.descend(best, least, solve)
    return search.best


class _Minimiser:
    def __init__(
        self, solver: Solver, on_gain: Callable[[Facts], object], report: Reporter, best: int | None
    ) -> None:
        self._solver = solver
        self._on_gain = on_gain
        self._report = report
        self.best = best

    def keep_model(self) -> int:
        """Give the solver's model to `on_gain`, and return its cost."""
        self._on_gain(self._solver.facts())
        self.best = sum(not self._solver.holds(soft) for soft in self._solver.preferred)
        return self.best

    def descend(self, best: int, least: int, solve: Solve) -> None:
        """Ask for a lower cost until there is none.

        Each limit is a clause and not an assumption, which lets the solver simplify with it.
        """
        counter = _CostCounter(self._solver, best)
        while best > least:
            self._solver.add(counter.at_most(best - 1))
            if not solve(self._solver):
                break
            best = self.keep_model()
        self._report.bound(best)

    def close_in(self, best: int, bound: int) -> None:
        """Ask in turn for one less than the best cost, and for the least that is not refuted."""
        counter = _CostCounter(self._solver, best)
        while bound < best:
            for cost in sorted({bound, best - 1}, reverse=True):
                if not bound <= cost < best:  # The call before has settled it.
                    continue
                verdict = self._solver.solve_briefly(counter.at_most(cost))
                if verdict:
                    best = self.keep_model()
                elif verdict is False:
                    bound = cost + 1
                    self._report.bound(bound)


class LocalStep(NamedTuple):
    """`model` is None if nothing was found. `was_too_hard` says that a gain was left undecided."""

    model: Facts | None
    was_too_hard: bool


def resolve_neighbourhood(
    solver: Solver, cost: int, current: Sequence[int], solve: BriefSolve
) -> LocalStep:
    """One step of a local search, on a formula of a neighbourhood with all else held.

    The literals in `current` describe the neighbourhood as it is, at a `cost` above 0. Where no
    cheaper model is found, another of the same cost is taken, so that the search moves on.
    """
    counter = _CostCounter(solver, cost + 1)
    gain = solve(counter.at_most(cost - 1))
    if gain:
        return LocalStep(solver.facts(), was_too_hard=False)
    solver.add([-literal for literal in current])
    model = solver.facts() if solve(counter.at_most(cost)) else None
    return LocalStep(model, was_too_hard=gain is None)
