"""Breadth-first search over packed positions, in memory and on disk.

Moves are reversible, which has two consequences. A successor is new unless it is in one of the last
two layers or in the growing one, so only those three have to be in memory. Also, a position needs
no link to its parents, since they are its successors in the layer before.

A search may drop positions, because their class is full or because it leaves some unexpanded. What
it drops at one depth, it must drop at every later depth too. It is then still enough to look in the
last two layers.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import accumulate, islice
from typing import Any, TypeVar

import numpy as np

from csolve.base.errors import GaveUp
from csolve.formats.klotski.layer_file import LayerFile
from csolve.solvers.klotski.exhaustive.crew import Crew
from csolve.solvers.klotski.exhaustive.expansion import NO_GOAL, Expander
from csolve.solvers.klotski.exhaustive.store import Store, bytes_needed
from csolve.solvers.klotski.packed.hash_table import slots_for
from csolve.solvers.klotski.packed.moves import Array
from csolve.solvers.klotski.packed.space import Space, in_chunks
from csolve.solvers.klotski.packed.successors import find_neighbours
from csolve.solvers.klotski.packed.turns import Work
from csolve.solvers.klotski.question import paths_back
from csolve.solvers.runtime.memory_limit import NO_MEMORY

R = TypeVar("R")
Key = tuple[int, ...]
# In one turn, an expander takes at most this many positions, and lists at most this many moves.
_POSITIONS_A_TURN = 2**14
_MOVES_A_TURN = 2**20
_TURNS_AHEAD = 8  # The helpers go on for so many turns while the first thread has other work.
_BYTES_A_SPARE_TURN = 2**26  # Its buffers may take a small part of this.
_CHUNK = 2**16  # positions that are read, or given to numpy, at once


class Layers:
    """The layers of a breadth-first search, whose positions are numbered in the order found.

    Layer n has the numbers from `starts[n]` up to `starts[n + 1]`. `first_won` is the number of the
    first goal that a move has reached. `is_pruned` says that some position was left unexpanded.

    `memory` bounds the bytes of the arrays. When it is short, older layers go to the `file`. If
    that has layers already, the search goes on from them, and `first` is not used. With `keep_all`,
    the hash table keeps every position. `capacities` says how many more positions each class may
    take, as the module `expansion` explains.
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
        capacities: Array | None = None,
    ) -> None:
        self.space = space
        self._memory = memory
        self._file = file
        self._keep_all = keep_all
        if capacities is None:
            capacities = np.empty(0, np.int32)
        self._capacities = capacities
        self._expanders: list[Expander] = []
        spare_turns = int(min(_TURNS_AHEAD + threads, memory / _BYTES_A_SPARE_TURN))
        self._turns_ahead = threads + spare_turns if threads > 1 else 1
        self._crew: Crew[Any] = Crew(threads)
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
        """Join the chunks into one array. Unlike `np.concatenate`, it never holds keys twice."""
        keys = np.empty((rows, self.space.words), np.int64)
        row = 0
        for chunk in chunks:
            keys[row : row + len(chunk)] = chunk
            row += len(chunk)
        return keys

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, depth: int) -> Array:
        return self._joined(self.chunks(depth), self.size(depth))

    def chunks(self, depth: int) -> Iterator[Array]:
        """The keys of a layer, in chunks. They are valid only until the search goes on."""
        if self._file is not None and self.starts[depth] < self.store.first:
            return self._file.read(depth, _CHUNK)
        return in_chunks(self._in_memory(depth), _CHUNK)

    def _in_memory(self, depth: int) -> Array:
        return self.store.in_memory(self.starts[depth], self.starts[depth + 1])

    def size(self, depth: int) -> int:
        return self.starts[depth + 1] - self.starts[depth]

    def sizes(self) -> list[int]:
        return np.diff(self.starts).tolist()

    @property
    def count(self) -> int:
        """The number of positions so far, including those of a layer that is still growing."""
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
        chunks = list(self.chunks(len(self) - 1))
        for chunk in chunks:
            self._crew.add(partial(function, chunk), is_shared=len(chunks) > 1)
        return [self._crew.take() for _ in chunks]

    def extend(self, *, until_won: bool = False, only: Array | None = None) -> Work:
        """Add a layer, or with `until_won` the part of it up to a goal.

        `only` says for each position of the newest layer whether to expand it.
        """
        if only is not None and not only.all():
            self.is_pruned = True
        start, stop = self.starts[-2:]
        turn = max(1, min(_POSITIONS_A_TURN, _MOVES_A_TURN // self.space.most_moves))
        firsts = range(start, stop, turn)

        def numbers_of(index: int) -> Array:
            numbers = np.arange(firsts[index], min(firsts[index] + turn, stop))
            return numbers if only is None else numbers[only[numbers - start]]

        while len(self._expanders) < min(len(firsts), self._turns_ahead):
            self._expanders.append(Expander(self.space, self._capacities))
        is_shared = len(firsts) > 1 and self._turns_ahead > 1
        try:
            # Once layers go to the file, each is written while its successors are listed.
            if self._file is not None and self._file.sizes:
                self._crew.hand_over(partial(self.write, len(self)))
            for work in (self._together if is_shared else self._alone)(numbers_of, len(firsts)):
                yield work
                if until_won and self.has_goal:
                    break
        finally:
            self._crew.abandon()
        self._crew.finish()
        self.starts.append(self.count)

    def _alone(self, numbers_of: Callable[[int], Array], turns: int) -> Work:
        for index in range(turns):
            expander = self._expanders[0]
            numbers = numbers_of(index)
            total_work = 0
            while len(numbers):
                self._make_room(expander.batch_moves)
                expanded, row, work = expander.grow(self.store, numbers - self.store.first)
                self._note_goal(row)
                numbers = numbers[expanded:]
                total_work += work
            yield total_work

    def _together(self, numbers_of: Callable[[int], Array], turns: int) -> Work:
        def explore(index: int) -> tuple[Expander, int]:
            expander = self._expanders[index % self._turns_ahead]
            return expander, expander.explore(self.store, numbers_of(index) - self.store.first)

        jobs = (partial(explore, index) for index in range(turns))
        for job in islice(jobs, self._turns_ahead):
            self._crew.add(job)
        for _ in range(turns):
            expander, work = self._crew.take()
            self._make_room(expander.count)
            self._note_goal(expander.admit(self.store))
            for job in islice(jobs, 1):
                self._crew.add(job)
            yield work

    def _note_goal(self, row: int) -> None:
        if row != NO_GOAL and not self.has_goal:
            self.first_won = self.store.first + row

    def _make_room(self, more: int) -> None:
        """Make room in the store for `more` positions, moving old layers to the file if need be.

        Once the file is in use, only the layers that the search still needs stay in memory.
        """
        if self.store.has_room(more):
            return
        self._crew.finish()  # No thread may read the arrays while they move.
        memory = self._memory - sum(expander.bytes_held for expander in self._expanders)
        oldest = self._oldest_needed()
        drop = False
        if self._file is not None:
            drop = bool(self._file.sizes) or not self.store.fits(more, oldest, memory)
        if drop:
            self.write(len(self) - 2)
        self.store.make_room(more, oldest, memory, self._crew, drop=drop)

    def _oldest_needed(self) -> int:
        """The number of the first position that the table must still hold."""
        if self._keep_all:
            return 0
        return self.starts[max(0, len(self) - 2)]

    def write(self, layers: int) -> None:
        """Write to the file those of the first `layers` layers that it lacks."""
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
        """The positions in layer `depth` that are one move from this key.

        It scans the whole layer, which costs far less than expanding that layer did.
        """
        as_row = np.array([key], np.int64)
        found = np.empty(self.space.most_moves, np.int64)
        parents: list[Key] = []
        for chunk in self.chunks(depth):
            count = find_neighbours(self.space.rules, as_row, chunk, found)
            parents += map(tuple, chunk[found[:count]].tolist())
        return parents
