"""What an engine for a Life search is asked, and its formula as a problem for cubes."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from csolve.encodings.formula import ClauseCounter, Fact
from csolve.encodings.life.catalysts import differences, still_life_in
from csolve.encodings.life.cell import LIVE
from csolve.encodings.life.gaps import Gaps, has_gaps
from csolve.encodings.life.pattern_search import encode, tied_cells
from csolve.encodings.life.spacetime import Layer, generations_from
from csolve.formats.checkpoint import Cube, CubeResult
from csolve.puzzles.life.searches.finds import in_rule_of
from csolve.puzzles.life.searches.life_search import Find, LifeSearch
from csolve.puzzles.life.searches.objects import is_one_object
from csolve.puzzles.life.searches.shapes import moves_freely, shape_of
from csolve.solvers.backends.choice import open_solver
from csolve.solvers.backends.models import Facts, Projection
from csolve.solvers.backends.problem import CubeProblem, first_undecided, require_cube
from csolve.solvers.backends.solver import Solver
from csolve.solvers.settings import Settings

# CaDiCaL does best here with few restarts, no simplification, and dead cells tried first.
TUNING = {"stabilizeonly": 1, "inprocessing": 0, "phase": 0, "target": 0, "chrono": 0}


@dataclass(frozen=True)
class FindPattern:
    """Asks for patterns that satisfy a search.

    `objective` is 1 for the largest population, -1 for the smallest, and 0 for any.
    """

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
        counts_each = self.count and not self.counts_by_shapes
        return self.unbroken or counts_each or (self.wanted > 1 and not self.distinct)

    @property
    def counts_by_shapes(self) -> bool:
        """Whether one find of each shape is enough, since its copies in the box can be counted."""
        return self.count and moves_freely(self.puzzle)

    def key(self, solution: Find) -> Hashable:
        if self.distinct:
            return shape_of(self.puzzle, solution)
        return solution[0] if self.puzzle.max_rule is None else solution

    def cost_of(self, population: int) -> int:
        """The cost to minimise: dead cells if the largest find is wanted, or else live cells."""
        return self.puzzle.capacity - population if self.objective > 0 else population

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
        largest_allowed = self.puzzle.capacity if most is None else most
        if least > largest_allowed:
            return None
        return replace(self.puzzle, population=(least, most))


class Counts(NamedTuple):
    total: int
    distinct: int


@dataclass(frozen=True)
class SearchProblem(CubeProblem):
    """A search's formula, as a problem that can be split into cubes.

    Two models are the same find if they agree in generation 0. Where the solver chooses the rule,
    they must agree in every generation.
    """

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
        solver = open_solver(self.settings)
        solver.tune(TUNING)
        search = self.question.puzzle
        first, layers = encode(search, solver, every=self.question.keeps_every_find)
        require_cube(solver, cube)
        if search.catalyst and not self.question.count and not self.question.keeps_every_find:
            return _by_reaction(search, solver, first, layers)
        if search.max_rule is not None:
            projection = Projection(solver, solver.meanings)
        else:
            has_one_population = search.conditions.least == search.conditions.most
            projection = Projection(solver, first, only_true=has_one_population)
        if search.one_object:
            return projection._replace(accepts=_test_for_one_object(search, solver, layers))
        return projection

    def summarise(self, found: Iterator[Facts]) -> CubeResult:
        """Count a cube's finds, and keep the wanted ones. For a count, keep one of each shape."""
        question = self.question
        total = 0
        shapes: set[Hashable] = set()
        kept: list[Cube] = []
        for model in found:
            total += 1
            find = generations_from(model, question.puzzle.length)
            shape = shape_of(question.puzzle, find)
            wants_any_find = len(kept) < question.wanted and not question.distinct
            if shape not in shapes or wants_any_find:
                kept.append(_facts_of(find))
            shapes.add(shape)
            if len(kept) >= question.wanted and not question.count:
                break
        return CubeResult(total, len(shapes), kept)


def _by_reaction(
    search: LifeSearch, solver: Solver, room: list[int], layers: list[Layer]
) -> Projection:
    """One model for each reaction, from which the solver has taken all cells that play no part."""
    still = still_life_in(search, layers[0])
    with solver.rule("its reaction"):
        reaction = [one for layer in layers for one in differences(solver, layer, still)]

    def without_idle_cells() -> bool:
        while True:
            states = [solver.model[variable - 1] for variable in room]
            kept = [solver.model[variable - 1] for variable in reaction]
            kept += [state for state in states if state < 0]
            has_fewer = solver.variable()
            solver.add([-has_fewer, *(-state for state in states if state > 0)])
            if not solver.solve([has_fewer, *kept]):
                return True

    return Projection(solver, reaction, accepts=without_idle_cells)


def _test_for_one_object(
    search: LifeSearch, solver: Solver, layers: list[Layer]
) -> Callable[[], bool]:
    gaps = Gaps(search, solver, layers) if has_gaps(search) else None

    def accepts() -> bool:
        find = generations_from(solver.facts(), search.length)
        if is_one_object(in_rule_of(search, find), find):
            return True
        if gaps is not None:
            gaps.forbid_smallest_part(find)
        return False

    return accepts


def _facts_of(find: Find) -> Cube:
    return tuple(
        ("live", generation, *cell) for generation, cells in enumerate(find) for cell in cells
    )
