"""Finds ever shorter plans, with no proof that they are shortest. Several methods take turns.

No one method does well on every board. A capped breadth-first search gives nearly optimal plans
where the goal piece can advance bit by bit. Novelty search succeeds where other pieces must be
rearranged first, but its plans are long. A search in stages gets a first plan where there are too
many pieces for either. An exact search of a band, which is the positions close to some plans,
shortens and splices them.

A plan is passed around as a walk: the keys of its positions, from the start to the goal.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property

import numpy as np

from csolve.base.errors import GaveUp
from csolve.puzzles.klotski.plans import Move, plan_through, replay
from csolve.solvers.klotski.exhaustive.expansion import labelled
from csolve.solvers.klotski.exhaustive.layers import Layers
from csolve.solvers.klotski.heuristic.band import shortest_near
from csolve.solvers.klotski.heuristic.heuristics import goal_kinds, random_labels, varied_heuristics
from csolve.solvers.klotski.heuristic.novelty import by_novelty
from csolve.solvers.klotski.heuristic.stages import Stages, has_stages
from csolve.solvers.klotski.packed.moves import Array
from csolve.solvers.klotski.packed.space import Space
from csolve.solvers.klotski.packed.turns import Work, in_turns
from csolve.solvers.klotski.question import ShortestPlan
from csolve.solvers.reporter import Reporter

# These sizes are in positions.
_CAPACITIES = [2**12 * 3**attempt for attempt in range(12)]
_FIRST_NOVELTY_SIZE = 2**17
_STAGE_SIZE = 2**18
_FIRST_BAND = 2**13
_WIDEST_BAND_FOR_NEW_WALKS = 64 * _FIRST_BAND
_MOST_POSITIONS = 2**30

_CAPPED_CLASSES = 2**16
_ATTEMPTS_PER_SIZE = 8
_MOST_NEW_WALKS = 8  # in one band
# With at most this many empty cells, novelty search also tries moves that are whole paths. They are
# then cheap to list, and suit it better.
_FEW_GAPS = 8
_IDLE_WORK = 100_000  # A method with nothing to do yields this, so that the others get turns.


class Improver:
    """Runs the heuristic searches, and keeps the shortest walk so far in `best`.

    `on_best` is called with each new best walk. Each method may use `memory` bytes.
    """

    def __init__(
        self,
        question: ShortestPlan,
        space: Space,
        seed: int,
        memory: float,
        report: Reporter,
        on_best: Callable[[Array], None] = lambda _: None,
    ) -> None:
        self._question = question
        self._puzzle = question.puzzle
        self.space = space
        self._on_best = on_best
        self._memory = memory
        self._report = report
        self._rng = np.random.default_rng(abs(seed))
        self._new_walks: list[Array] = []  # those that no band has held yet
        self.best: Array | None = None

    @cached_property
    def _start(self) -> Array:
        return self.space.keys_of([self._puzzle.start])

    @property
    def length(self) -> float:
        """The number of moves in the best walk, or infinity if there is none yet."""
        return np.inf if self.best is None else len(self.best) - 1

    def run(self, instead_of_capped: Work | None = None) -> Work:
        """Run the methods in turns. The caller may give a search to replace the capped one."""
        first = self._capped_search() if instead_of_capped is None else instead_of_capped
        return in_turns(first, self._search_by_novelty(), self._by_stages(), self._shorten())

    def add_candidate(self, walk: Array) -> None:
        """Keep a walk for shortening, and report it if it is the best so far."""
        self._new_walks.append(walk)
        moves = len(walk) - 1
        if moves >= self.length:
            return
        self.best = walk
        self._on_best(walk)
        if self._question.allows(moves):
            positions = self.space.positions(walk)
            self._report.solution(plan_through(self._puzzle, positions, self._question.metric))

    def _capped_search(self) -> Work:
        """Search breadth-first, with a cap on the positions for each place of the main goal piece.

        The search is repeated with ever larger caps.
        """
        labels = random_labels(self.space, goal_kinds(self._puzzle)[:1], self._rng)
        space = self.space.with_rules(score=labelled(self.space.rules.score, labels))
        with suppress(GaveUp):
            for capacity in _CAPACITIES:
                capacities = np.full(_CAPPED_CLASSES, capacity, np.int32)
                layers = Layers(space, self._start, self._memory, capacities=capacities)
                while not layers.has_goal and layers.can_grow and len(layers) < self.length:
                    yield from layers.extend(until_won=True)
                if layers.has_goal:
                    self.add_candidate(layers.walk_to_goal())

    def _search_by_novelty(self) -> Work:
        """Restart the novelty search without end, each time with a new heuristic.

        Now and then, a failure doubles the number of positions that it may use.
        """
        spaces = self._spaces_for_novelty()
        size = _FIRST_NOVELTY_SIZE
        for attempt, heuristic in enumerate(varied_heuristics(self.space, self._rng)):
            space = spaces[attempt % len(spaces)]
            walk = yield from by_novelty(space.rules, self._start[0], heuristic, size)
            is_last_of_its_size = (attempt + 1) % _ATTEMPTS_PER_SIZE == 0
            if walk is not None:
                shortened = yield from shortest_near(
                    self.space, [self._in_steps(walk)], _FIRST_BAND
                )
                self.add_candidate(shortened)
            elif is_last_of_its_size and self._fits(2 * size):
                size *= 2

    def _by_stages(self) -> Work:
        """Look for a first plan by moving the goal piece in stages, until any method has a plan.

        It can use the memory of the band search, which is idle until there is a plan.
        """
        if not has_stages(self._puzzle) or not self._fits(_STAGE_SIZE):
            return
        stages = Stages(self._spaces_for_novelty()[0], _STAGE_SIZE, self._rng)
        while self.best is None:
            walk = yield from stages.attempt()
            if walk is not None:
                self.add_candidate((yield from shortest_near(self.space, [walk], _FIRST_BAND)))
            yield _IDLE_WORK

    def _spaces_for_novelty(self) -> list[Space]:
        """A space for each metric that is worth trying. A position has the same key in all."""
        puzzle = self._puzzle
        gaps = len(puzzle.floor - puzzle.gates) - sum(map(len, puzzle.pieces.values()))
        metrics = ["step", "move"] if gaps <= _FEW_GAPS else ["step"]
        hashes = self._rng.integers(2**63, size=len(self.space.places))
        return [Space.around_start(puzzle, metric).with_rules(hashes=hashes) for metric in metrics]

    def _in_steps(self, walk: Array) -> Array:
        """The same walk in steps of one cell, which are legal moves in every metric."""
        plan = plan_through(self._puzzle, self.space.positions(walk), "move") or ()
        steps = tuple(Move(piece, direction) for piece, path in plan for direction in path)
        return self.space.keys_of(replay(self._puzzle, steps))

    def _fits(self, positions: int) -> bool:
        """Whether a search by novelty, or a band, may have this many positions."""
        bytes_per_position = 10 * self.space.words + 48
        return positions * bytes_per_position <= self._memory and positions < _MOST_POSITIONS

    def _shorten(self) -> Work:
        """Search a band round the best walk and the new ones, again and again.

        When a band of the `widest` size gives no shorter walk, that size doubles.
        """
        widest = _FIRST_BAND
        while True:
            best = self.best
            new_walks = [walk for walk in self._new_walks[-_MOST_NEW_WALKS:] if walk is not best]
            self._new_walks = []
            has_band_to_try = bool(new_walks) or self._fits(widest)
            if best is None or not has_band_to_try:
                yield _IDLE_WORK
                continue
            size = min(widest, _WIDEST_BAND_FOR_NEW_WALKS) if new_walks else widest
            shortest = yield from shortest_near(self.space, [best, *new_walks], size)
            if len(shortest) < len(best):
                self.add_candidate(shortest)
            elif size == widest:
                widest *= 2
