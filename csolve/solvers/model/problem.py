"""A model as a problem that can be split into cubes.

A cube is made of facts ("holds", LITERAL). A solution is the one fact ("true", VARIABLE, ...).
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice

from csolve.encodings.formula import Fact
from csolve.encodings.stored import Count
from csolve.formats.checkpoint import Cube, CubeResult
from csolve.solvers.backends.choice import open_solver
from csolve.solvers.backends.models import Facts, Projection
from csolve.solvers.backends.problem import CubeProblem
from csolve.solvers.backends.solver import Solver
from csolve.solvers.model.question import Assignment, SolveModel
from csolve.solvers.settings import Settings

_MOST_CHOICES = 256  # The whole formula is loaded once for each.


def true_variables(solver: Solver, variables: int) -> list[int]:
    """Of the first so many, in the solver's model."""
    return [literal for literal in solver.model[:variables] if literal > 0]


def assignment_from(facts: Sequence[Fact]) -> Assignment:
    ((_, *variables),) = facts
    return list(map(int, variables))


def _as_facts(solver: Solver, variables: int) -> Facts:
    return [("true", *true_variables(solver, variables))]


@dataclass(frozen=True)
class ModelProblem(CubeProblem):
    """Its solutions cost at most `most`."""

    question: SolveModel
    settings: Settings
    most: int

    @cached_property
    def _fixed_counts(self) -> list[Count]:
        """The constraints that fix how many of some named variables are true."""
        named = set(self.question.named)
        return [
            count
            for constraints in self.question.stored.by_rule.values()
            for count in constraints.counts()
            if count.least == count.most and named.issuperset(count.literals)
        ]

    @cached_property
    def _counted(self) -> set[int]:
        """Of these variables, the true ones settle the rest."""
        return {variable for count in self._fixed_counts for variable in count.literals}

    def choices(self, cube: Cube) -> Sequence[Fact] | None:
        """It splits on "exactly one" where it can, since that gives more even parts."""
        held = {int(literal) for _, literal in cube}
        for least, _, literals, _ in self._fixed_counts:
            if least == 1 and 1 < len(literals) <= _MOST_CHOICES and held.isdisjoint(literals):
                return [("holds", literal) for literal in dict.fromkeys(literals)]
        for variable in self.question.named:
            if variable not in held and -variable not in held:
                return [("holds", -variable), ("holds", variable)]
        return None

    def load(self, cube: Cube) -> Projection:
        question = self.question
        solver = open_solver(self.settings)
        question.stored.write_to(solver, self.most)
        for _, literal in cube:
            solver.add((int(literal),))
        return Projection(
            solver,
            sorted(self._counted),
            only_true=True,
            both_ways=[variable for variable in question.named if variable not in self._counted],
            read=partial(_as_facts, variables=question.stored.variables),
        )

    def summarise(self, found: Iterator[Facts]) -> CubeResult:
        kept = [tuple(model) for model in islice(found, self.question.wanted)]
        total = len(kept) + (sum(1 for _ in found) if self.question.count else 0)
        return CubeResult(total, total, kept)
