"""Explains a board that has no solution, by a breadth-first search of it and of each repair.

Any of those searches may be huge. So each first gets a small budget of positions, and those that
use it up start again with a budget several times as large.
"""

import math
from collections.abc import Iterator

import numpy as np

from csolve.base.errors import GaveUp
from csolve.puzzles.klotski.plans import Plan, lower_bound, plan_through
from csolve.puzzles.klotski.repairs import (
    KlotskiRepair,
    candidates_of,
    distance_to_goal,
    rows_and_columns_between,
)
from csolve.puzzles.klotski.rules import KlotskiPuzzle
from csolve.solvers.klotski.exhaustive.layers import Layers
from csolve.solvers.klotski.packed.memory import memory_for_positions
from csolve.solvers.klotski.packed.moves import Array
from csolve.solvers.klotski.packed.space import Space, in_chunks
from csolve.solvers.klotski.question import Explain, Reach, Route
from csolve.solvers.reporter import Reporter
from csolve.solvers.runtime.compiling import require_compiled
from csolve.solvers.settings import Settings

_FIRST_POSITIONS = 100_000
_GROWTH = 10
_CHUNK = 2**16  # positions that numpy works on at once


def explain(question: Explain, settings: Settings, report: Reporter) -> None:
    require_compiled("klotski", report)
    searches = _Searches(question, memory_for_positions(settings), report)
    undecided: list[KlotskiRepair | None] = [None, *candidates_of(question.puzzle)]
    for most in _budgets(question.most_positions):
        undecided = [repair for repair in undecided if searches.needs_more(repair, most)]
        if not undecided:
            break
    else:
        raise GaveUp(f"the budget of {question.most_positions:,} positions was reached")
    if searches.limit:
        raise searches.limit
    report.exhausted()


def _budgets(most_positions: float) -> Iterator[float]:
    most = _FIRST_POSITIONS
    while most < most_positions:
        yield most
        most *= _GROWTH
    yield most_positions


class _Searches:
    """Searches a board and its repairs.

    If one search runs out of memory, its error is kept in `limit`, and the others still go on.
    """

    def __init__(self, question: Explain, memory: float, report: Reporter) -> None:
        self._puzzle = question.puzzle
        self._metric = question.metric
        self._memory = memory
        self._report = report
        self.limit: GaveUp | None = None

    def needs_more(self, repair: KlotskiRepair | None, most: float) -> bool:
        """Search the board under this repair, or as it is, and report what that decides.

        It returns True if the search needs a budget of more than `most` positions.
        """
        try:
            is_decided = self._survey(most) if repair is None else self._try(repair, most)
        except GaveUp as limit:
            self.limit = limit
            return False
        return not is_decided

    def _survey(self, most: float) -> bool:
        layers = self._search(self._puzzle, most)
        stuck = _never_moved(layers)
        if layers.can_grow:
            self._report.details(Reach(stuck=None if stuck else ()))
            return False
        self._report.details(Reach(layers.count, stuck))
        self._report.solution(Route(None, self._plan_to(_nearest(layers), layers)))
        return True

    def _try(self, repair: KlotskiRepair, most: float) -> bool:
        puzzle = repair.applied_to(self._puzzle)
        if puzzle.is_won(puzzle.start):
            self._report.solution(Route(repair, ()))
            return True
        if lower_bound(puzzle, self._metric) is None:
            return True
        layers = self._search(puzzle, most)
        if layers.has_goal:
            self._report.solution(Route(repair, self._plan_to(layers.first_won, layers)))
        return layers.has_goal or not layers.can_grow

    def _search(self, puzzle: KlotskiPuzzle, most: float) -> Layers:
        """Search until a goal is met, no position is left, or more than `most` have been found."""
        space = Space.around_start(puzzle, self._metric)
        layers = Layers(space, space.keys_of([puzzle.start]), self._memory)
        while layers.can_grow and not layers.has_goal:
            for _ in layers.extend(until_won=True):
                if layers.count > most:
                    return layers
                if self._report.due():
                    self._report.progress(f"looking for repairs: {layers.count:,} positions")
        return layers

    def _plan_to(self, number: int, layers: Layers) -> Plan | None:
        walk = layers.space.positions(layers.walk_to(number))
        return plan_through(layers.space.puzzle, walk, self._metric)


def _rows_of_places(layers: Layers) -> Iterator[Array]:
    """Every position in the order of the search, some at a time."""
    return map(layers.space.unpack, in_chunks(layers.store.in_memory(0, layers.count), _CHUNK))


def _never_moved(layers: Layers) -> tuple[str, ...]:
    """The names of the pieces that stay on their starting place in every position found.

    Packed positions do not tell equal pieces apart, so a piece counts as moved if its starting
    place is ever empty.
    """
    space = layers.space
    always_held = np.ones(len(space.places), bool)
    for rows in _rows_of_places(layers):
        always_held &= np.bincount(rows.ravel(), minlength=len(space.places)) == len(rows)
        if not always_held.any():
            break
    held = [space.places[place] for place in np.flatnonzero(always_held)]
    starts = dict(zip(space.puzzle.kind_by_piece, space.puzzle.start, strict=True))
    return tuple(sorted(name for kind, at in held for name in kind.names if starts[name] == at))


def _nearest(layers: Layers) -> int:
    """The number of the first position whose distance to the goal is least.

    A quick lower bound filters the positions: it gives each place of the goal its nearest piece.
    The true distance is larger only where that uses one piece twice.
    """
    space = layers.space
    puzzle = space.puzzle
    corners = [at for _, at in space.places]
    targets = [
        (np.array([rows_and_columns_between(at, target) for at in corners]), indices)
        for target, indices in puzzle.targets
    ]
    least = math.inf
    nearest = 0
    for chunk, rows in enumerate(_rows_of_places(layers)):
        bounds = np.zeros(len(rows), np.int64)
        for distances, indices in targets:
            bounds += distances[rows[:, indices]].min(axis=1)
        for index in np.flatnonzero(bounds < least).tolist():
            if bounds[index] >= least:
                continue
            distance = distance_to_goal(puzzle, tuple(corners[place] for place in rows[index]))
            if distance < least:
                least = distance
                nearest = chunk * _CHUNK + index
    return nearest
