"""Solves one formula of ancestors, whole or cube by cube."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from csolve.encodings.formula import Fact
from csolve.encodings.life.ancestors import Ancestry, encode, oldest_from
from csolve.formats.checkpoint import Cube, CubeResult
from csolve.formats.life.syntax.rle import format_rle
from csolve.puzzles.grid import Cell
from csolve.solvers.backends.choice import DEFAULT, open_solver
from csolve.solvers.backends.models import Facts, Projection, models
from csolve.solvers.backends.problem import CubeProblem, first_undecided, require_cube
from csolve.solvers.reporter import Reporter
from csolve.solvers.runtime.cubes import conquer_all
from csolve.solvers.settings import Settings

# MiniSat refutes a patch of up to this many cells sooner. CaDiCaL is steadier on harder ones.
_SMALL_PATCH = 500


@dataclass(frozen=True)
class AncestorProblem(CubeProblem):
    """A formula of ancestors, as a problem that can be split into cubes.

    Two models are the same ancestor if their oldest generations are equal.
    """

    ancestry: Ancestry
    wanted: int
    settings: Settings

    @cached_property
    def _splitting_order(self) -> list[Fact]:
        """The cells of the direct parent, which are the most constrained, from the middle out."""
        last = self.ancestry.generations - 1
        cells = sorted(
            self.ancestry.cells(last), key=self.ancestry.pattern.box.distance_from_middle
        )
        return [("live", last, *cell) for cell in cells]

    def choices(self, cube: Cube) -> Sequence[Fact] | None:
        return first_undecided(self._splitting_order, cube)

    def load(self, cube: Cube) -> Projection:
        ancestry = self.ancestry
        is_one_patch = ancestry.generations == 1 and not ancestry.finite
        is_small = is_one_patch and len(self._splitting_order) <= _SMALL_PATCH
        solver = open_solver(self.settings, "minisat22" if is_small else DEFAULT)
        encode(ancestry, solver)
        require_cube(solver, cube)
        oldest = [number for number, fact in solver.meanings.items() if fact[:2] == ("live", 0)]
        return Projection(solver, oldest)

    def summarise(self, found: Iterator[Facts]) -> CubeResult:
        kept: list[Cube] = [
            tuple(("live", 0, *cell) for cell in sorted(oldest_from(model)))
            for model in islice(found, self.wanted)
        ]
        return CubeResult(len(kept), len(kept), kept)


def ancestors(
    ancestry: Ancestry, wanted: int, options: object, settings: Settings, report: Reporter
) -> Generator[set[Cell], None, None]:
    """Yield at least `wanted` ancestors, or all of them if there are fewer.

    `options` identifies the whole question in a checkpoint.
    """
    problem = AncestorProblem(ancestry, wanted, settings)
    if not settings.splits:
        projection = problem.load(())
        report.progress(f"{ancestry}: {projection.solver.size()}", detail=1)
        yield from map(oldest_from, models(projection))
        return
    target = replace(ancestry.pattern, title="", generation=0)
    identity = {"command": "life", "puzzle": format_rle(target), "options": [options, target.box]}
    for result in conquer_all(problem, identity, _stage(ancestry), settings, report):
        yield from map(oldest_from, result.solutions)


def _stage(ancestry: Ancestry) -> str:
    """The formula's name in a checkpoint.

    Saved files hold this text, so it must stay the same even if `str(ancestry)` changes.
    """
    if ancestry.reach is None:
        return "the whole grid"
    return f"margin {ancestry.reach}" if ancestry.finite else f"dead rings {ancestry.reach}"
