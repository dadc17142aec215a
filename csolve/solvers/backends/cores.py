"""Finds assumptions that cannot hold together, and of which none can be left out."""

from collections.abc import Hashable, Iterator, Mapping
from typing import Generic, NamedTuple, TypeVar

from csolve.solvers.backends.solver import Solver

K = TypeVar("K", bound=Hashable)


class Trial(NamedTuple, Generic[K]):
    """The state after one assumption was left out. `needed` and `untried` conflict together.

    If it `was_needed`, the solver holds a model of all the others.
    """

    was_needed: bool
    needed: list[K]
    untried: list[K]


def shrink_core(solver: Solver, literal_of: Mapping[K, int]) -> Iterator[Trial[K]]:
    """Try to do without each assumption, from the last to the first. They must conflict.

    One that is needed becomes a clause.
    """
    untried = list(literal_of)
    needed: list[K] = []
    while untried:
        tried = untried.pop()
        assumed = [literal_of[other] for other in untried]
        was_needed = solver.solve(assumed)
        if was_needed:
            needed.append(tried)
            solver.add((literal_of[tried],))
        else:
            # Any that the refutation did not use can go as well.
            core = set(solver.core(assumed))
            untried = [other for other in untried if literal_of[other] in core]
        yield Trial(was_needed, needed, untried)
