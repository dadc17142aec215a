"""Finds plans without proof, and ever shorter ones. Three methods take turns.

No one of them does well on every board. A search with quotas gives nearly optimal plans where the
goal piece can advance bit by bit. Novelty gets through where other pieces must be rearranged first,
but its plans are long. An exact search of a band round the plans shortens and splices them.
"""

from collections.abc import Generator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import count

import numpy as np

from csolve.base.errors import GaveUp
from csolve.puzzles.grid import corner
from csolve.puzzles.klotski.plans import Move, distances_to, plan_through, replay
from csolve.solvers.klotski.layers import Layers, path_to, route_within
from csolve.solvers.klotski.novelty import Guide, by_novelty
from csolve.solvers.klotski.question import ShortestPlan
from csolve.solvers.klotski.space import Array, Space
from csolve.solvers.klotski.turns import Work, in_turns
from csolve.solvers.reporter import Reporter

_FIRST_QUOTA, _FIRST_BAND, _FIRST_NOVEL = 2**12, 2**13, 2**17
_TRIES_PER_SIZE = 8
_MOST_WALKS = 8
_MOST_LABELLED = 2  # With more goal pieces than this, their total distance stands for their places.
_FEW_GAPS = 8  # With no more, a whole path is a cheap move, and the better one for novelty.
_IDLE = 100_000


class Improver:
    """`best` holds the keys of the shortest plan so far. Each method may use `memory` bytes."""

    def __init__(self, question: ShortestPlan, seed: int, memory: float, report: Reporter) -> None:
        self._question, self._memory, self._report = question, memory, report
        self._rng = np.random.default_rng(abs(seed))
        self.best: Array | None = None
        self._fresh: list[Array] = []

    @cached_property
    def space(self) -> Space:
        return Space.around_start(self._question.puzzle, self._question.metric)

    @cached_property
    def _start(self) -> Array:
        return self.space.keys_of([self._question.puzzle.start])

    @property
    def length(self) -> float:
        return np.inf if self.best is None else len(self.best) - 1

    def run(self, *others: Work) -> Work:
        """`others` offer plans too, and take the place of the search with quotas."""
        yield from in_turns(*others or [self._with_quotas()], self._restarts(), self._shortening())

    def offer(self, walk: Array) -> None:
        question = self._question
        self._fresh.append(walk)
        if len(walk) - 1 < self.length:
            self.best = walk
            if question.allows(len(walk) - 1):
                positions = self.space.positions(walk)
                self._report.solution(plan_through(question.puzzle, positions, question.metric))

    def _labels(self, names: Sequence[str]) -> Array:
        """A random number for each place of these pieces, and 0 for the others."""
        chosen = [kind.names[0] in names for kind, _ in self.space.places]
        return self._rng.integers(2**62, size=len(chosen)) * chosen

    @cached_property
    def _goal_kinds(self) -> list[str]:
        puzzle = self._question.puzzle
        return [kind.names[0] for kind in puzzle.kinds if puzzle.role(kind.names[0])[0]]

    def _with_quotas(self) -> Work:
        """Breadth-first, but with only so many positions for each place of the goal pieces."""
        labels = self._labels(self._goal_kinds[:1])
        space = self.space.with_rules(score=self.space.rules.score + (labels << 32))
        with suppress(GaveUp):
            for quota in (_FIRST_QUOTA * 3**n for n in range(12)):
                layers = Layers(space, self._start, self._memory)
                layers.quotas = np.full(2**16, quota, np.int32)
                while (
                    layers.first_won < 0
                    and layers.expanded < layers.count
                    and len(layers) < self.length
                ):
                    yield from layers.extend(until_won=True)
                if layers.first_won >= 0:
                    self.offer(layers.keys[path_to(layers.parents, layers.first_won)])

    def _distances(self) -> Array:
        """By place: how far its piece is from a place in the goal, or 1 if it is in the way."""
        space, puzzle = self.space, self._question.puzzle
        far = {
            kind.names: [
                distances_to(kind, corner(puzzle.goal[name]), "step")
                for name in puzzle.stand_ins(kind.names[0]) & puzzle.goal.keys()
            ]
            for kind in puzzle.kinds
        }
        own = [
            min((d[at] for d in far[kind.names] if at in d), default=0) for kind, at in space.places
        ]
        return np.array(own) + (space.rules.score < 0)

    def _restarts(self) -> Work:
        """Each try classes positions by a few more large pieces, and blurs the costs anew."""
        puzzle, rng, distances = self._question.puzzle, self._rng, self._distances()
        crowded = (
            len(puzzle.floor - puzzle.gates) - sum(map(len, puzzle.pieces.values())) <= _FEW_GAPS
        )
        metrics = ["step", "move"] if crowded else ["step"]
        hashes = rng.integers(2**63, size=len(distances))
        spaces = [
            Space.around_start(puzzle, metric).with_rules(hashes=hashes) for metric in metrics
        ]
        sizes = np.array([len(kind.shape) for kind, _ in self.space.places])
        large = [
            k.names[0]
            for k in puzzle.kinds
            if len(k.names) <= 2 < len(k.shape) and k.names[0] not in self._goal_kinds
        ]
        placed = len(puzzle.goal) <= _MOST_LABELLED
        positions = _FIRST_NOVEL
        for attempt in count():
            label = self._labels(self._goal_kinds) if placed else distances * 1_000_003
            label += self._labels(rng.permutation(large)[: attempt % 3].tolist())
            cost = 3 * distances + rng.integers(2, size=len(sizes)) * (sizes > 1) * (attempt > 0)
            space = spaces[attempt % len(spaces)]
            walk = yield from by_novelty(space.rules, self._start[0], Guide(cost, label), positions)
            if walk is not None:
                self.offer((yield from self._shortest_near([self._in_steps(walk)], _FIRST_BAND)))
            elif attempt % _TRIES_PER_SIZE == _TRIES_PER_SIZE - 1 and self._fits(2 * positions):
                positions *= 2

    def _in_steps(self, walk: Array) -> Array:
        """Steps are moves in any metric."""
        puzzle = self._question.puzzle
        plan = plan_through(puzzle, self.space.positions(walk), "move") or ()
        steps = tuple(Move(piece, way) for piece, path in plan for way in path)
        return self.space.keys_of(replay(puzzle, steps))

    def _fits(self, positions: int) -> bool:
        return positions * (10 * self.space.words + 48) <= self._memory and positions < 2**30

    def _shortening(self) -> Work:
        """New plans get a narrow band together with the best. When there are none, it widens."""
        positions = _FIRST_BAND
        while True:
            before, walks, self._fresh = self.best, self._fresh[-_MOST_WALKS:], []
            walks = [walk for walk in walks if walk is not before]
            if before is None or not (walks or self._fits(positions)):
                yield _IDLE
                continue
            size = min(positions, 64 * _FIRST_BAND) if walks else positions
            if len(walk := (yield from self._shortest_near([before, *walks], size))) < len(before):
                self.offer(walk)
            elif size == positions:
                positions *= 2

    def _shortest_near(self, walks: Sequence[Array], positions: int) -> Generator[int, None, Array]:
        """The shortest plan within about this many positions round the walks."""
        keys = np.concatenate(walks)
        firsts = np.unique(keys, axis=0, return_index=True)[1]
        band = Layers(self.space, keys[np.sort(firsts)], np.inf, whole=True)
        while band.expanded < band.count < positions + len(keys):
            for tried in band.extend():
                yield 2 * tried
                if band.count >= positions + len(keys):
                    break
        parents, queue = np.full(band.count, -1, np.int32), np.zeros(band.count, np.int32)
        parents[0], start, reached, won = 0, 0, 1, -1
        while won < 0 and start < reached:
            start, reached, won, tried = route_within(
                self.space.rules, band.keys, band.table, parents, queue, start, reached
            )
            yield 2 * tried
        return band.keys[path_to(parents, won)]
