"""The positions of a search that are in memory, and the table that finds the recent ones.

Positions are numbered in the order that they were found. The arrays grow in place, so that the keys
are never held twice. Once old positions are dropped, a position's row is no longer its number.
"""

from functools import partial
from itertools import pairwise, starmap
from typing import Any

import numpy as np

from csolve.base.errors import GaveUp
from csolve.solvers.klotski.exhaustive.crew import Crew
from csolve.solvers.klotski.packed.hash_table import Table, enter, slots_for, table_of
from csolve.solvers.klotski.packed.moves import NO_PLACE, Array
from csolve.solvers.klotski.packed.space import Space
from csolve.solvers.runtime.memory_limit import NO_MEMORY

_DOUBLING_UP_TO = 50_000  # Larger arrays grow by an eighth.
_MOST_SLOTS = 2**32  # A slot has 32 bits, which must be enough for the number of a row.
_SLOT_BYTES = 4
_LEAST_ROWS_SHARED = 2**16  # Fewer are entered in a new table by one thread.


def bytes_needed(space: Space, rows: int, slots: int) -> int:
    bytes_per_row = 8 * space.words + 4
    return rows * bytes_per_row + slots * _SLOT_BYTES


class Store:
    """The keys that are in memory, with a hash table of the recent ones.

    The first `rows` of `keys` are in use, and row 0 is the position with the number `first`.
    `landed` has the place that each position's last move filled, where that is known.
    """

    def __init__(self, space: Space, keys: Array, first: int = 0) -> None:
        self._space = space
        self.keys = keys
        self.landed = np.full(len(keys), NO_PLACE, np.int32)
        self.first = first
        self.rows = len(keys)
        self.table: Table = table_of(space, keys, 0, len(keys))

    def in_memory(self, start: int, stop: int) -> Array:
        """The keys with these numbers. The view is good only until the store changes."""
        return self.keys[start - self.first : stop - self.first]

    def has_room(self, more: int) -> bool:
        return self.rows + more <= min(len(self.keys), self.table.room)

    def fits(self, more: int, oldest: int, memory: float) -> bool:
        """Whether `make_room` can keep every position, and still have a table of the usual size."""
        slots = self._usual_slots(more, oldest)
        return bytes_needed(self._space, self.rows + more, slots) <= memory

    def _usual_slots(self, more: int, oldest: int) -> int:
        """The table size for `more` further positions, if memory is not short.

        The present table stays while it has room. A new one starts at most a third full.
        """
        if self.rows + more <= self.table.room:
            return len(self.table.slots)
        return slots_for(self._recent(more, oldest) * 3 // 2)

    def _recent(self, more: int, oldest: int) -> int:
        return self.first + self.rows + more - oldest

    def make_room(
        self, more: int, oldest: int, memory: float, crew: Crew[Any], *, drop: bool
    ) -> None:
        """Make room for `more` positions. The table must hold those from the number `oldest` on.

        With `drop`, the positions before `oldest` are removed from memory.
        """
        dropped = oldest - self.first if drop else 0
        needed = self.rows - dropped + more
        slots = self._usual_slots(more, oldest)
        if bytes_needed(self._space, needed, slots) > memory:
            slots = slots_for(self._recent(more, oldest))
        if bytes_needed(self._space, needed, slots) > memory or slots > _MOST_SLOTS:
            raise GaveUp(NO_MEMORY)

        table_stays = self.rows + more <= self.table.room and slots == len(self.table.slots)
        if table_stays and not dropped:
            self._resize(needed, memory - slots * _SLOT_BYTES)
            return
        del self.table  # This frees the old table before the new one is made.
        self._drop(dropped)
        self._resize(needed, memory - slots * _SLOT_BYTES)
        base = oldest - self.first
        self.table = table_of(self._space, self.keys, base, base, slots)
        parts = crew.threads if self.rows - base > _LEAST_ROWS_SHARED else 1
        bounds = [base + (self.rows - base) * part // parts for part in range(parts + 1)]
        fill = partial(enter, self._space, self.keys, self.table, is_shared=parts > 1)
        own, *others = starmap(range, pairwise(bounds))
        for numbers in others:
            crew.hand_over(partial(fill, numbers))
        fill(own)
        crew.finish()

    def keep_only(self, oldest: int) -> None:
        """Free all but the positions from this number on. The store can then take no more."""
        del self.table
        self._drop(oldest - self.first)
        self._resize(self.rows, bytes_needed(self._space, self.rows, 0))

    def _drop(self, rows: int) -> None:
        """Remove the first `rows` rows. The arrays are shifted flat, so numpy makes no copy."""
        self.first += rows
        self.rows -= rows
        for array, width in ((self.keys.reshape(-1), self._space.words), (self.landed, 1)):
            array[: self.rows * width] = array[rows * width : (rows + self.rows) * width]

    def _resize(self, needed: int, memory: float) -> None:
        size = len(self.keys)
        if needed > size:
            size = needed + max(needed // 8, min(needed, _DOUBLING_UP_TO))
        size = int(min(size, memory / bytes_needed(self._space, 1, 0)))
        for array in (self.keys, self.landed):
            # numpy would fill the new rows of a writeable array, while every other thread waits.
            array.flags.writeable = False
            array.resize((size, *array.shape[1:]), refcheck=False)
            array.flags.writeable = True
