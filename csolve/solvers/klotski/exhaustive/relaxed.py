"""Lower bounds from a relaxed board: the same board with some pieces taken off.

Every plan is also a plan there, once the moves of those pieces are left out. So a position is at
least as far from the goal as its relaxed position is. One search lists the relaxed positions, and a
second one from their goals gives the distance of each.

More pieces give better bounds and far more positions. So the kinds are put back one by one, for as
long as all the positions can be listed.
"""

from collections.abc import Generator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from csolve.base.errors import GaveUp
from csolve.puzzles.klotski.rules import PLACEMENT_RULES, Kind, KlotskiPuzzle
from csolve.puzzles.puzzle import uses_only
from csolve.solvers.klotski.exhaustive.layers import Layers
from csolve.solvers.klotski.packed.hash_table import Table, numbers_in
from csolve.solvers.klotski.packed.mirrors import images_of
from csolve.solvers.klotski.packed.moves import Array
from csolve.solvers.klotski.packed.space import Space
from csolve.solvers.klotski.packed.turns import Work

_MOST_POSITIONS = 2**22


class RelaxedBoard(NamedTuple):
    """A solved relaxed board, which serves as a pattern database.

    `keys` has the positions from which the goal can be reached, and `distances` has their moves to
    the goal in the same order.
    """

    space: Space
    keys: Array
    table: Table
    distances: Array

    def knows(self, keys: Array) -> bool:
        """Whether the goal can be reached from all these positions of the whole board."""
        return bool((self._numbers(keys) >= 0).all())

    def moves_left(self, keys: Array) -> Array:
        """For each position of the whole board, a lower bound on its moves to the goal."""
        return self.distances[self._numbers(keys)]

    def _numbers(self, keys: Array) -> Array:
        return numbers_in(self.space, self.keys, self.table, keys & self.space.mask)


class Relaxation:
    """Builds ever more exact relaxed boards, and keeps the best so far in `board`.

    `is_hopeless` says that even a relaxed board has no plan. Otherwise every reachable position has
    a distance, since moves are reversible.
    """

    def __init__(self, memory: float) -> None:
        self._memory = memory / 2  # The last board is kept while the next one is searched.
        self.board: RelaxedBoard | None = None
        self.is_hopeless = False

    def refine(self, space: Space) -> Work:
        puzzle = space.puzzle
        if not uses_only(puzzle, *PLACEMENT_RULES):
            return
        start = space.keys_of([puzzle.start])
        starts = np.concatenate([start, images_of(space, start)])
        kinds = _in_order_of_worth(puzzle)
        with suppress(GaveUp):
            for how_many in range(1, len(kinds)):
                relaxed = space.with_only(kinds[:how_many])
                goals = yield from self._goals(relaxed, starts & relaxed.mask)
                board = yield from self._board_around(relaxed, goals)
                if not board.knows(starts):
                    self.is_hopeless = True
                    return
                self.board = board

    def _goals(self, relaxed: Space, starts: Array) -> Generator[int, None, Array]:
        """The won positions that these starts lead to."""
        layers = Layers(relaxed, np.unique(starts, axis=0), self._memory)
        goals = []
        while layers.can_grow:
            goals += [keys[relaxed.won(keys)] for keys in layers.chunks(len(layers) - 1)]
            for work in layers.extend():
                if layers.count > _MOST_POSITIONS:
                    raise GaveUp("the relaxed board is too large")
                yield work
        return np.concatenate(goals)

    def _board_around(self, relaxed: Space, goals: Array) -> Generator[int, None, RelaxedBoard]:
        layers = Layers(relaxed, goals, self._memory, keep_all=True)
        while layers.can_grow:
            yield from layers.extend()
        distances = np.repeat(np.arange(len(layers), dtype=np.int32), layers.sizes())
        return RelaxedBoard(relaxed, layers.store.keys, layers.store.table, distances)


def _in_order_of_worth(puzzle: KlotskiPuzzle) -> list[Kind]:
    """The kinds in the order to put them back: goal pieces, and then the rest, largest first."""
    return sorted(puzzle.kinds, key=lambda kind: not puzzle.role(kind.names[0]).goal_piece)
