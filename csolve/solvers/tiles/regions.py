"""Improves a board by solving small regions of it exactly, with the rest held.

A region is the cells near one to three clashes, so tiles can move between distant places. Its size
follows what the solver can decide in a brief call. Where a region has no better filling, another
that is as good is taken, so that later regions meet new tiles.
"""

from collections.abc import Collection, Mapping
from random import Random

from csolve.encodings.tiles import cells
from csolve.puzzles.tiles.domains import Assignment, Domains
from csolve.puzzles.tiles.rules import clashes
from csolve.solvers.backends.choice import open_solver
from csolve.solvers.backends.solver import Solver
from csolve.solvers.settings import Settings
from csolve.solvers.tiles.solving import assignment_from, facts_of

_BACKEND = "glucose42"
_FIRST_SIZE, _LEAST_SIZE = 12, 4
_MOST_SIZE = 40  # Some back ends cannot pause.
_CPSAT_SECONDS = 0.5


class Regions:
    """`domains` must not keep a tile from turning."""

    def __init__(self, domains: Domains, settings: Settings) -> None:
        self._domains, self._settings, self._rng = domains, settings, Random(settings.seed or 0)
        self._size = _FIRST_SIZE

    def _solver(self, laid: Mapping[int, int]) -> Solver:
        edges = [e for e in self._domains.puzzle.edges if e.one not in laid or e.other not in laid]
        solver = open_solver(self._settings, _BACKEND)
        cells.encode_best(self._domains.around(laid), solver, edges)
        return solver

    def _briefly(self, solver: Solver, assumptions: list[int]) -> bool | None:
        if self._settings.engine == "cpsat":
            return solver.attempt(assumptions, _CPSAT_SECONDS)
        return solver.solve_briefly(assumptions)

    def completed(self, laid: Mapping[int, int]) -> Assignment | None:
        """Some board that has these orientations, however many clashes that takes."""
        solver = self._solver(laid)
        return assignment_from(self._domains, solver.facts()) if solver.solve() else None

    def refilled(self, board: Assignment) -> Assignment:
        """A board with no more clashes. The given one must have some."""
        domains = self._domains
        broken = clashes(domains.puzzle, domains.faces(board))
        region = self._region(
            [self._rng.choice(broken)[:2] for _ in range(self._rng.randint(1, 3))]
        )
        solver = self._solver({cell: n for cell, n in enumerate(board) if cell not in region})
        most = sum(edge.one in region or edge.other in region for edge in broken)
        more_than = solver.counter([-matched for matched in solver.preferred], most + 1)
        verdict = self._briefly(solver, [-more_than[most - 1]])
        self._size = max(_LEAST_SIZE, self._size - 2) if verdict is None else self._size + 1
        if not verdict:
            now = solver.literals_for(facts_of(domains, board))
            solver.add([-now[cell] for cell in region])
            verdict = self._briefly(solver, [-literal for literal in more_than[most:]])
        return assignment_from(domains, solver.facts()) if verdict else board

    def _region(self, seeds: Collection[tuple[int, int]]) -> set[int]:
        neighbours = self._domains.puzzle.neighbours
        grown = [cell for edge in seeds for cell in edge]
        region, self._size = set(grown), min(self._size, _MOST_SIZE, len(neighbours))
        while len(region) < self._size:
            _, cell = self._rng.choice(neighbours[self._rng.choice(grown)])
            if cell not in region:
                region.add(cell)
                grown.append(cell)
        return region
