"""Finds a plan on a board with very many pieces, by moving the goal's one piece a step at a time.

Each stage is a novelty search. Its cost draws the gaps towards the cells that must be freed. Pieces
far from those cells may not move, so that their many moves do not crowd out the useful ones.
A stage can end in a dead end, so a failure proves nothing, and the next attempt starts afresh.
"""

from collections.abc import Generator

import numpy as np

from csolve.puzzles.grid import Cells, shifted
from csolve.puzzles.klotski.rules import DIRECTIONS, KlotskiPuzzle, beside
from csolve.solvers.klotski.heuristic.heuristics import distances_to_goal
from csolve.solvers.klotski.heuristic.novelty import Heuristic, by_novelty
from csolve.solvers.klotski.packed.moves import NO_PLACE, Array
from csolve.solvers.klotski.packed.space import EVERY_CELL, Space

_TRIES_PER_STAGE = 6
# Each try picks one value from each of these at random. They are distances from the cells to be
# freed: how far the cost extends, and how far away a piece may still move.
_REACH_OF_COST = (8, 14)
_REACH_OF_MOVES = (5, 9, 100)
_OUT_OF_REACH = 10**6


def has_stages(puzzle: KlotskiPuzzle) -> bool:
    """Whether the goal is only that one piece gets to one place."""
    names = [stand_in for name in puzzle.goal for stand_in in puzzle.stand_ins(name)]
    return len(names) == 1 and not puzzle.empty


class Stages:
    """Plans one step of the goal piece at a time. The space's metric must be `step`."""

    def __init__(self, space: Space, positions: int, rng: np.random.Generator) -> None:
        self._space = space
        self._positions = positions
        self._rng = rng
        self._cells = [shifted(kind.shape, *at) for kind, at in space.places]
        self._is_main = np.array(
            [space.puzzle.main_piece in kind.names for kind, _ in space.places]
        )
        self._steps_left = distances_to_goal(space)
        # Every cell of every place, with the index at which each place's cells begin.
        self._covered = np.array([cell for cells in self._cells for cell in cells])
        self._firsts = np.cumsum([0, *map(len, self._cells[:-1])])

    def attempt(self) -> Generator[int, None, Array | None]:
        """The keys of a walk to the goal, unless a stage fails too often."""
        walk = self._space.keys_of([self._space.puzzle.start])
        tries = 0
        while self._steps_left[self._main_place(walk[-1])]:
            if tries == _TRIES_PER_STAGE:
                return None
            onward = yield from self._try_stage(walk[-1])
            if onward is None:
                tries += 1
            else:
                walk = np.concatenate([walk, onward[1:]])
                tries = 0
        return walk if self._space.won(walk[-1:])[0] else None

    def _main_place(self, key: Array) -> int:
        (places,) = self._space.unpack(key[None])
        return int(places[self._is_main[places]][0])

    def _try_stage(self, key: Array) -> Generator[int, None, Array | None]:
        rules = self._space.rules
        here = self._main_place(key)
        is_nearer = self._is_main & (self._steps_left < self._steps_left[here])
        onward = [
            there for there in rules.neighbour[here] if there != NO_PLACE and is_nearer[there]
        ]
        there = self._rng.choice(onward)
        (places,) = self._space.unpack(key[None])
        others = frozenset().union(*(self._cells[place] for place in places if place != here))
        distances = self._distances_from(self._cells[there] & others)

        entered = rules.entered.copy()
        is_far = np.minimum.reduceat(distances, self._firsts) > self._rng.choice(_REACH_OF_MOVES)
        entered[:, is_far & ~self._is_main] = EVERY_CELL  # This blocks every step from there.
        stage = rules._replace(score=is_nearer.astype(np.int64), winning_score=1, entered=entered)
        return (yield from by_novelty(stage, key, self._heuristic(distances), self._positions))

    def _distances_from(self, wanted: Cells) -> Array:
        """For each cell in `_covered`, its distance from the `wanted` cells.

        Paths avoid the gates, since a gap cannot pass through one.
        """
        puzzle = self._space.puzzle
        unreached = set(puzzle.floor - puzzle.gates - wanted)
        steps = np.full((puzzle.rows, puzzle.columns), _OUT_OF_REACH)
        queue = [(cell, 0) for cell in sorted(wanted)]
        for cell, distance in queue:
            steps[cell] = distance
            neighbours = unreached.intersection(beside(cell, way) for way in DIRECTIONS)
            unreached -= neighbours
            queue += [(neighbour, distance + 1) for neighbour in neighbours]
        return steps[self._covered[:, 0], self._covered[:, 1]]

    def _heuristic(self, distances: Array) -> Heuristic:
        """A heuristic in which a covered cell costs more, the nearer it is to those to be freed."""
        nearness = np.maximum(0, self._rng.choice(_REACH_OF_COST) - distances)
        cost = np.add.reduceat(nearness, self._firsts)
        cost += self._rng.integers(2, size=len(cost))
        cost[self._is_main] = cost[self._is_main].max()
        label = np.where(self._is_main, self._rng.integers(2**62, size=len(cost)), 0)
        return Heuristic(cost, label)
