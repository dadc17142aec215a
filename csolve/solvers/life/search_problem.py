"""What an engine for a Life search is asked, and its formula as a problem for cubes."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from csolve.encodings.formula import ClauseCounter, Fact
from csolve.encodings.life.cell import LIVE
from csolve.encodings.life.search import encode, tied_cells
from csolve.encodings.life.spacetime import generations_from
from csolve.formats.checkpoint import Cube, CubeResult
from csolve.puzzles.life.search import Find, LifeSearch
from csolve.solvers.backends.choice import DEFAULT, open_solver
from csolve.solvers.backends.models import Facts, Projection
from csolve.solvers.backends.problem import CubeProblem, first_undecided, require_cube
from csolve.solvers.settings import Settings

# CaDiCaL does best here with few restarts, no simplification, and dead cells tried first.
TUNING = {"stabilizeonly": 1, "inprocessing": 0, "phase": 0, "target": 0, "chrono": 0}


@dataclass(frozen=True)
class FindPattern:
    """`objective` is 1 for the largest population, and -1 for the smallest."""

    puzzle: LifeSearch
    objective: int = 0
    solutions: int | None = None
    distinct: bool = False
    count: bool = False
    unbroken: bool = False  # Break no symmetry, even where that would be sound.

    @property
    def wanted(self) -> int:
        return self.solutions or 1

    @property
    def keeps_every_find(self) -> bool:
        """Whether the formula must keep finds that differ only by a shift, a flip or a phase."""
        return self.unbroken or self.count or (self.wanted > 1 and not self.distinct)

    def key(self, solution: Find) -> Hashable:
        return self.puzzle.shape_of(solution) if self.distinct else solution[0]

    def cost_of(self, population: int) -> int:
        """The smallest find has the fewest live cells, and the largest the fewest dead ones."""
        return self.puzzle.area - population if self.objective > 0 else population

    def population_at(self, cost: int) -> int:
        return self.cost_of(cost)  # Counting dead cells for live ones is its own inverse.

    def below(self, cost: int) -> LifeSearch | None:
        """The search for a lower cost. None if the bounds on the population leave no room."""
        least = self.puzzle.conditions.least
        most = self.puzzle.conditions.most
        if self.objective > 0:
            least = self.population_at(cost - 1)
        else:
            most = self.population_at(cost - 1)
        largest_allowed = self.puzzle.area if most is None else most
        if least > largest_allowed:
            return None
        return replace(self.puzzle, population=(least, most))


class Counts(NamedTuple):
    total: int
    distinct: int


@dataclass(frozen=True)
class SearchProblem(CubeProblem):
    """Two models are the same find if their generations 0 are equal."""

    question: FindPattern
    settings: Settings

    @cached_property
    def _splitting_order(self) -> list[Fact]:
        """One of each group of tied cells of generation 0, from the middle outwards."""
        search = self.question.puzzle
        layer = tied_cells(search, ClauseCounter()).layer(0)
        cell_of = {abs(literal): cell for cell, literal in layer.items()}
        cell_of.pop(LIVE, None)  # These cells are fixed, as live or as dead.
        cells = sorted(cell_of.values(), key=search.box.distance_from_middle)
        return [("live", 0, *cell) for cell in cells]

    def choices(self, cube: Cube) -> Sequence[Fact] | None:
        return first_undecided(self._splitting_order, cube)

    def load(self, cube: Cube) -> Projection:
        solver = open_solver(self.settings, DEFAULT, **TUNING)
        first = encode(self.question.puzzle, solver, every=self.question.keeps_every_find)
        require_cube(solver, cube)
        return Projection(solver, first)

    def summarise(self, found: Iterator[Facts]) -> CubeResult:
        """It keeps the wanted finds and, for a count, one of each shape."""
        question = self.question
        total = 0
        shapes: set[Hashable] = set()
        kept: list[Cube] = []
        for model in found:
            total += 1
            find = generations_from(model, question.puzzle.length)
            shape = question.puzzle.shape_of(find)
            wants_any_find = len(kept) < question.wanted and not question.distinct
            if shape not in shapes or wants_any_find:
                kept.append(_facts_of(find))
            shapes.add(shape)
            if len(kept) >= question.wanted and not question.count:
                break
        return CubeResult(total, len(shapes), kept)


def _facts_of(find: Find) -> Cube:
    return tuple(
        ("live", generation, *cell) for generation, cells in enumerate(find) for cell in cells
    )
