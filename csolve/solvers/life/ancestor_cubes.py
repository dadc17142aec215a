"""Solves one formula of ancestors, whole or cube by cube."""

import time
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from csolve.encodings.life.ancestors import Ancestry, encode, oldest_from
from csolve.formats.checkpoint import Cube, CubeResult
from csolve.formats.life.rle import format_rle
from csolve.puzzles.grid import Cell
from csolve.solvers.backends.choice import DEFAULT, open_solver
from csolve.solvers.reporter import Reporter
from csolve.solvers.runtime.cubes import conquer_all
from csolve.solvers.settings import Settings

_SMALL_PATCH = 500  # cells; MiniSat refutes these sooner, and CaDiCaL is steadier on harder ones


@dataclass(frozen=True)
class AncestorProblem:
    ancestry: Ancestry
    wanted: int
    settings: Settings

    @cached_property
    def _order(self) -> list[tuple[int, int, int]]:
        """The pattern's direct parent from the middle outwards: its cells are the most bound."""
        last = self.ancestry.generations - 1
        return [
            (last, *cell)
            for cell in sorted(self.ancestry.cells(last), key=self.ancestry.pattern.box.remoteness)
        ]

    def split(self, cube: Cube) -> Sequence[Cube] | None:
        decided = {fact[-3:] for fact in cube}
        if (cell := next((cell for cell in self._order if cell not in decided), None)) is None:
            return None
        return [(*cube, ("not", "live", *cell)), (*cube, ("live", *cell))]

    def conquer(self, cube: Cube, seconds: float | None) -> CubeResult | None:
        found: list[Cube] = []
        for cells in islice(self.ancestors(cube, seconds, Reporter()), self.wanted):
            if cells is None:
                return None
            found.append(tuple(("live", 0, *cell) for cell in sorted(cells)))
        return CubeResult(len(found), len(found), found)

    def ancestors(
        self, cube: Cube, seconds: float | None, report: Reporter
    ) -> Iterator[set[Cell] | None]:
        """Each oldest generation, once. None says that the time ran out."""
        ancestry = self.ancestry
        small = (
            ancestry.generations == 1 and not ancestry.finite and len(self._order) <= _SMALL_PATCH
        )
        encode(ancestry, solver := open_solver(self.settings, "minisat22" if small else DEFAULT))
        report.progress(f"{self.ancestry}: {solver.size()}", detail=1)
        for literal in solver.literals_for(cube):
            solver.add((literal,))
        oldest = [number for number, fact in solver.meanings.items() if fact[1] == 0]
        deadline = None if seconds is None else time.monotonic() + seconds
        while verdict := solver.solve_until(deadline):
            yield oldest_from(solver.facts())
            solver.add([-solver.model[number - 1] for number in oldest])
        if verdict is None:
            yield None


def _stage(ancestry: Ancestry) -> str:
    """The formula's name in a checkpoint."""
    if ancestry.reach is None:
        return "the whole grid"
    return f"margin {ancestry.reach}" if ancestry.finite else f"dead rings {ancestry.reach}"


def ancestors(
    ancestry: Ancestry, wanted: int, options: object, settings: Settings, report: Reporter
) -> Generator[set[Cell], None, None]:
    """At least `wanted` ancestors if there are that many. `options` names the whole question."""
    problem = AncestorProblem(ancestry, wanted, settings)
    if not settings.splits:
        yield from (cells for cells in problem.ancestors((), None, report) if cells is not None)
        return
    target = replace(ancestry.pattern, title="", generation=0)
    identity = {"command": "life", "puzzle": format_rle(target), "options": [options, target.box]}
    for result in conquer_all(problem, identity, _stage(ancestry), settings, report):
        yield from map(oldest_from, result.solutions)
