"""A formula as a problem for cube-and-conquer: it is split on its facts, and its models listed."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence

from csolve.encodings.formula import Fact
from csolve.formats.checkpoint import Cube, CubeResult
from csolve.solvers.backends.models import Facts, OutOfTime, Projection, models, within
from csolve.solvers.backends.solver import Solver


class CubeProblem(ABC):
    """A puzzle says how to load a cube, what to split on, and what to keep of the models."""

    @abstractmethod
    def load(self, cube: Cube) -> Projection:
        """A solver whose models are the solutions in this cube. The empty cube holds them all."""

    @abstractmethod
    def choices(self, cube: Cube) -> Sequence[Fact] | None:
        """Facts of which each solution in the cube has exactly one. None if all is decided."""

    @abstractmethod
    def summarise(self, found: Iterator[Facts]) -> CubeResult:
        """Count and keep a cube's models. It takes only as many as the question needs."""

    def split(self, cube: Cube) -> Sequence[Cube] | None:
        choices = self.choices(cube)
        return None if choices is None else [(*cube, fact) for fact in choices]

    def conquer(self, cube: Cube, seconds: float | None) -> CubeResult | None:
        solve = within(seconds)
        try:
            return self.summarise(models(self.load(cube), solve))
        except OutOfTime:
            return None


def first_undecided(facts: Iterable[Fact], cube: Cube) -> Sequence[Fact] | None:
    """The denial and the statement of the first of these facts that the cube leaves open."""
    for fact in facts:
        denial = ("not", *fact)
        if fact not in cube and denial not in cube:
            return [denial, fact]
    return None


def require_cube(solver: Solver, cube: Cube) -> None:
    for literal in solver.literals_for(cube):
        solver.add((literal,))
