"""Improves a board by solving small regions of it exactly, with the rest held.

This is large neighbourhood search. A region is the cells near one to three clashes, so tiles can
move between distant places. Its size adapts to what the solver can decide in a brief call.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import chain
from random import Random

from csolve.encodings.tiles import cells
from csolve.puzzles.tiles.board import Edge
from csolve.puzzles.tiles.checking import clashes
from csolve.puzzles.tiles.domains import Assignment, Domains
from csolve.solvers.backends.choice import open_solver
from csolve.solvers.backends.minimise import resolve_neighbourhood
from csolve.solvers.backends.solver import Solver
from csolve.solvers.settings import Settings
from csolve.solvers.tiles.facts import assignment_from, facts_of
from csolve.solvers.tiles.problem import BACKEND

_FIRST_SIZE = 12
_LEAST_SIZE = 4
_MOST_SIZE = 40  # cells; some back ends cannot cut a call short, so a region must stay easy
_MOST_CLASHES = 3
_CPSAT_SECONDS = 0.5


class Regions:
    """Solves regions of a board. `domains` must have no anchor, so that every tile may turn."""

    def __init__(self, domains: Domains, settings: Settings) -> None:
        self._domains = domains
        self._settings = settings
        self._rng = Random(settings.seed or 0)
        self._size = _FIRST_SIZE

    def completed(self, laid: Mapping[int, int]) -> Assignment | None:
        """Some board that has these orientations, however many clashes that takes."""
        solver = self._solver_around(laid)
        return assignment_from(self._domains, solver.facts()) if solver.solve() else None

    def refilled(self, board: Assignment) -> Assignment:
        """Solve a region near some clashes, and return a board that is no worse.

        The given board must have a clash.
        """
        domains = self._domains
        broken = clashes(domains.puzzle, domains.faces(board))
        region = self._region_near(broken)
        held = {cell: orientation for cell, orientation in enumerate(board) if cell not in region}
        solver = self._solver_around(held)
        literals = solver.literals_for(facts_of(domains, board))
        step = resolve_neighbourhood(
            solver,
            cost=sum(edge.one in region or edge.other in region for edge in broken),
            current=[literals[cell] for cell in region],
            solve=partial(self._solve_briefly, solver),
        )
        if step.was_too_hard:
            self._size = max(_LEAST_SIZE, self._size - 2)
        else:
            self._size += 1
        return board if step.model is None else assignment_from(domains, step.model)

    def _solver_around(self, held: Mapping[int, int]) -> Solver:
        edges = self._domains.puzzle.edges
        open_edges = [edge for edge in edges if edge.one not in held or edge.other not in held]
        solver = open_solver(self._settings, BACKEND)
        cells.encode_best(self._domains.around(held), solver, open_edges)
        return solver

    def _solve_briefly(self, solver: Solver, assumptions: Sequence[int]) -> bool | None:
        if self._settings.engine == "cpsat":
            return solver.attempt(assumptions, _CPSAT_SECONDS)
        return solver.solve_briefly(assumptions)

    def _region_near(self, broken: Sequence[Edge]) -> set[int]:
        """A region that is grown at random from the cells of a few of these clashes."""
        rng = self._rng
        around = self._domains.puzzle.graph.around
        chosen = [rng.choice(broken) for _ in range(rng.randint(1, _MOST_CLASHES))]
        region = {cell for edge in chosen for cell in (edge.one, edge.other)}
        self._size = min(self._size, _MOST_SIZE, len(around))
        while len(region) < self._size:
            edges = chain.from_iterable(around[cell] for cell in sorted(region))
            beyond = [edge.other for edge in edges if edge.other not in region]
            # A board may be in several parts.
            region.add(rng.choice(beyond) if beyond else rng.randrange(len(around)))
        return region
