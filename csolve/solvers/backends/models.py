"""Lists the models of a formula, by solving it and forbidding each model that turns up."""

import time
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from csolve.encodings.formula import Fact
from csolve.solvers.backends.solver import Solver
from csolve.solvers.reporter import Reporter

Facts = list[Fact]  # a model, as the facts that are true in it
Solve = Callable[[Solver], bool]
Attempt = Callable[[Solver], bool | None]  # None says that it paused with no verdict.


class Projection(NamedTuple):
    """A loaded solver, and the variables that tell one solution from another.

    With `only_true`, no solution's true variables include all those of another, as where each cell
    holds exactly one tile. It is then enough to forbid those, which makes a far shorter clause.

    `accepts` tests the solver's model for what the formula cannot say, and may add clauses.
    The variables in `both_ways` tell solutions apart too, and `only_true` does not hold of them.
    """

    solver: Solver
    variables: Collection[int]
    only_true: bool = False
    accepts: Callable[[], bool] = lambda: True
    both_ways: Collection[int] = ()
    read: Callable[[Solver], Facts] = Solver.facts

    def forbid_model(self) -> None:
        model = self.solver.model
        literals = (model[variable - 1] for variable in self.variables)
        clause = [-literal for literal in literals if literal > 0 or not self.only_true]
        self.solver.add(clause + [-model[variable - 1] for variable in self.both_ways])


class OutOfTime(Exception):
    """A solver has used up the time that it was given."""


def within(seconds: float | None) -> Solve:
    """A way to solve whose calls share these seconds, and then raise `OutOfTime`."""
    if seconds is None:
        return Solver.solve
    deadline = time.monotonic() + seconds

    def solve(solver: Solver) -> bool:
        left = deadline - time.monotonic()
        verdict = solver.attempt((), left) if left > 0 else None
        if verdict is None:
            raise OutOfTime
        return verdict

    return solve


def briefly(solver: Solver) -> bool:
    """A way to solve that raises `OutOfTime` after a fixed amount of work."""
    verdict = solver.solve_briefly(())
    if verdict is None:
        raise OutOfTime
    return verdict


def with_progress(report: Reporter) -> Solve:
    """A way to solve that says how it goes, where the back end can pause."""
    announced = 0  # variables

    def solve(solver: Solver) -> bool:
        nonlocal announced
        if announced != solver.variables:
            announced = solver.variables
            report.progress(solver.size(), detail=1)
        while (verdict := solver.solve_briefly(())) is None:
            if report.due():
                report.progress(f"{solver.conflicts():,} conflicts", detail=2)
        return verdict

    return solve


def models(projection: Projection, solve: Solve = Solver.solve) -> Iterator[Facts]:
    """One model for each solution. If the iterator ends by itself, there are no more."""
    return (model for model in models_and_pauses(projection, solve) if model is not None)


def models_and_pauses(projection: Projection, attempt: Attempt) -> Iterator[Facts | None]:
    """As `models`, with a None at each pause, so that the caller can do other work meanwhile."""
    solver = projection.solver
    while (verdict := attempt(solver)) is not False:
        if verdict is None:
            yield None
            continue
        if projection.accepts():
            yield projection.read(solver)
        projection.forbid_model()
