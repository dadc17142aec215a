"""Breadth-first search over packed positions, in memory and on disk.

Moves are reversible. So a successor that is in neither of the last two layers nor in the new one is
new, and only those three layers have to be in memory. And a position needs no link to its parent,
since its parents are its successors in the layer before.

A search may drop positions, by quotas or by leaving some unexpanded. What it drops at one depth, it
must drop at every later depth too. It is then still enough to look in the last two layers.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate
from typing import TypeVar

import numpy as np

from csolve.base.errors import GaveUp
from csolve.formats.klotski.layer_file import LayerFile
from csolve.solvers.klotski.exhaustive.expansion import NO_GOAL, Scout
from csolve.solvers.klotski.exhaustive.store import Store, bytes_needed
from csolve.solvers.klotski.packed.hash_table import slots_for
from csolve.solvers.klotski.packed.moves import Array
from csolve.solvers.klotski.packed.space import Space, in_chunks
from csolve.solvers.klotski.packed.successors import find_neighbours
from csolve.solvers.klotski.packed.turns import Work
from csolve.solvers.klotski.question import paths_back
from csolve.solvers.runtime.memory_limit import NO_MEMORY

T = TypeVar("T")
R = TypeVar("R")
Key = tuple[int, ...]
# A scout's turn has at most so many positions, and room for at most so many moves.
_POSITIONS_A_TURN = 2**14
_MOVES_A_TURN = 2**20
_CHUNK = 2**16  # positions that are read, or given to numpy, at once


class Layers:
    """Layer n holds the positions with the numbers from `starts[n]` up to `starts[n + 1]`.

    `first_won` is the number of the first goal that a move has reached. `is_pruned` says that some
    position was left unexpanded.

    `memory` bounds the bytes of the arrays. When it is short, older layers go to the `file`. If
    that has layers already, the search goes on from them, and `first` is not used.
    With `keep_all`, the table keeps every position. `quotas` says how many more positions each
    class may take, as the module `scouting` explains.
    """

    def __init__(
        self,
        space: Space,
        first: Array,
        memory: float,
        *,
        file: LayerFile | None = None,
        threads: int = 1,
        keep_all: bool = False,
        quotas: Array | None = None,
    ) -> None:
        self.space = space
        self._memory = memory
        self._file = file
        self._keep_all = keep_all
        if quotas is None:
            quotas = np.empty(0, np.int32)
        self._scouts = [Scout(space, quotas) for _ in range(threads)]
        self._pool = ThreadPoolExecutor(threads)
        self.first_won = NO_GOAL
        self.is_pruned = False
        if file is not None and file.sizes:
            self._resume(file)
        else:
            self.starts = [0, len(first)]
            self.store = Store(space, first.copy())

    def _resume(self, file: LayerFile) -> None:
        self.starts = [0, *accumulate(file.sizes)]
        self.is_pruned = file.is_pruned
        oldest = self._oldest_needed()
        rows = self.starts[-1] - oldest
        if bytes_needed(self.space, rows, slots_for(rows)) > self._memory:
            raise GaveUp(NO_MEMORY)
        chunks = (chunk for depth in range(len(self))[-2:] for chunk in file.read(depth, _CHUNK))
        self.store = Store(self.space, self._joined(chunks, rows), oldest)

    def _joined(self, chunks: Iterable[Array], rows: int) -> Array:
        """Unlike `np.concatenate`, it never holds the keys twice."""
        keys = np.empty((rows, self.space.words), np.int64)
        row = 0
        for chunk in chunks:
            keys[row : row + len(chunk)] = chunk
            row += len(chunk)
        return keys

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, depth: int) -> Array:
        return self._joined(self.chunks(depth), self.starts[depth + 1] - self.starts[depth])

    def chunks(self, depth: int) -> Iterator[Array]:
        """The keys of a layer, some at a time. They are good only until the search goes on."""
        if self._file is not None and self.starts[depth] < self.store.first:
            return self._file.read(depth, _CHUNK)
        return in_chunks(self._in_memory(depth), _CHUNK)

    def _in_memory(self, depth: int) -> Array:
        return self.store.in_memory(self.starts[depth], self.starts[depth + 1])

    def sizes(self) -> list[int]:
        return np.diff(self.starts).tolist()

    @property
    def count(self) -> int:
        """The positions so far, with those of a layer that is still growing."""
        return self.store.first + self.store.rows

    @property
    def has_goal(self) -> bool:
        return self.first_won != NO_GOAL

    @property
    def can_grow(self) -> bool:
        """Whether the newest layer has any position."""
        return self.starts[-1] > self.starts[-2]

    def map_newest(self, function: Callable[[Array], R]) -> list[R]:
        """The function's value on each chunk of the newest layer, worked out by all the threads."""
        return self._on_threads(function, list(self.chunks(len(self) - 1)))

    def _on_threads(self, function: Callable[[T], R], tasks: Sequence[T]) -> list[R]:
        if len(tasks) == 1 or len(self._scouts) == 1:
            return list(map(function, tasks))
        return list(self._pool.map(function, tasks))

    def extend(self, *, until_won: bool = False, only: Array | None = None) -> Work:
        """Add a layer, or with `until_won` the part of it up to a goal.

        `only` says for each position of the newest layer whether to expand it.
        """
        if only is not None and not only.all():
            self.is_pruned = True
        start, stop = self.starts[-2:]
        turn = max(1, min(_POSITIONS_A_TURN, _MOVES_A_TURN // self.space.most_moves))
        turns = range(start, stop, turn)

        def explore(task: tuple[Scout, int]) -> int:
            scout, first = task
            numbers = np.arange(first, min(first + turn, stop))
            if only is not None:
                numbers = numbers[only[numbers - start]]
            return scout.explore(self.store, numbers - self.store.first)

        for at in range(0, len(turns), len(self._scouts)):
            tasks = list(zip(self._scouts, turns[at:], strict=False))
            for scout, work in zip(self._scouts, self._on_threads(explore, tasks), strict=False):
                self._admit(scout)
                yield work
                if until_won and self.has_goal:
                    self.starts.append(self.count)
                    return
        self.starts.append(self.count)

    def _admit(self, scout: Scout) -> None:
        if not self.store.has_room(scout.count):
            self._make_room(scout.count)
        row = scout.admit(self.store)
        if row != NO_GOAL and not self.has_goal:
            self.first_won = self.store.first + row

    def _make_room(self, more: int) -> None:
        """Once the file is in use, the memory holds no more layers than it must."""
        memory = self._memory - sum(scout.bytes_held for scout in self._scouts)
        oldest = self._oldest_needed()
        drop = False
        if self._file is not None:
            drop = bool(self._file.sizes) or not self.store.fits(more, oldest, memory)
        if drop:
            self.write(len(self) - 2)
        self.store.make_room(more, oldest, memory, drop=drop)

    def _oldest_needed(self) -> int:
        """The number of the first position that the table must still hold."""
        if self._keep_all:
            return 0
        return self.starts[max(0, len(self) - 2)]

    def write(self, layers: int) -> None:
        """Bring the file up to so many layers."""
        if self._file is not None:
            for depth in range(len(self._file.sizes), layers):
                self._file.add_layer(self._in_memory(depth), is_pruned=self.is_pruned)

    def shrink(self) -> None:
        """End the search, and free enough memory to work on any one of its layers."""
        oldest = 0
        is_crowded = 4 * bytes_needed(self.space, self.store.rows, 0) > self._memory
        if self._file is not None and (self._file.sizes or is_crowded):
            self.write(len(self) - 1)
            oldest = self.starts[-2]
        self.store.keep_only(oldest)

    def walk_to_goal(self) -> Array:
        """The keys from a first position to the first goal."""
        return self.walk_to(self.first_won)

    def walk_to(self, number: int) -> Array:
        """The keys from a first position to this one, which must be in memory."""
        depth = bisect_right(self.starts, number) - 1
        return next(self.walks_to(self.store.in_memory(number, number + 1), depth))

    def walks_to(self, keys: Array, depth: int) -> Iterator[Array]:
        """Every walk through the layers to one of these keys, which are in layer `depth`."""
        for path in paths_back(map(tuple, keys), depth, self._parents_of):
            yield np.array(path, np.int64)

    def _parents_of(self, key: Key, depth: int) -> list[Key]:
        """Those in layer `depth`. To go through a layer costs far less than it did to expand it."""
        as_row = np.array([key], np.int64)
        found = np.empty(self.space.most_moves, np.int64)
        parents: list[Key] = []
        for chunk in self.chunks(depth):
            count = find_neighbours(self.space.rules, as_row, chunk, found)
            parents += map(tuple, chunk[found[:count]].tolist())
        return parents
