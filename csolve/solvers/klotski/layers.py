"""Breadth-first search over packed positions.

The keys lie in one growing array, layer after layer, and a position's number is its index there.
A second array holds the number of each position's parent. A first position is its own parent.

Moves are reversible, so a successor that is in neither of the last two layers nor in the new one
is new. The hash table holds only those, which keeps it small enough for the processor's cache.

A search may have quotas: positions fall into classes, and each class takes only so many. The upper
32 bits of each place's score then hold a label, and the labels of a position add up to its class.
A quota only falls, so a position that was dropped is never taken later. It is therefore still
enough to look in the last two layers.
"""

from collections.abc import Generator

import numpy as np

from csolve.base.errors import GaveUp
from csolve.solvers.klotski.moves import (
    HASH,
    LANDING,
    LIFT,
    SCORE,
    SOURCE,
    Array,
    Rules,
    expand,
    work_of_batch,
)
from csolve.solvers.klotski.space import Space
from csolve.solvers.klotski.table import (
    LOWER_HALF,
    Table,
    find,
    first_slot,
    scramble,
    store,
    table_of,
)
from csolve.solvers.klotski.turns import Work
from csolve.solvers.runtime.compiling import kernel

FULL_TABLE_WORK = 2  # A move counts as this much work where the table keeps every position.
_NO_GOAL = -1
_UNREACHED = -1  # as the parent of a position
_LABEL_SHIFT = 32
_MOST_POSITIONS = 2**31 - 2**20  # Their numbers must fit in an int32.
_POSITIONS_A_TURN = 50_000


def labelled(scores: Array, labels: Array) -> Array:
    """Scores by place, with the labels that a search with quotas needs."""
    return scores + (labels << _LABEL_SHIFT)


class Layers:
    """Layer n holds the positions from `starts[n]` up to `starts[n + 1]`.

    There are `count` positions, and the moves of the first `expanded` have been tried. `first_won`
    is the number of the first goal that a move has reached.

    `memory` bounds the bytes of the arrays. With `keep_all`, the table keeps every position.
    `quotas` says how many more positions each class may take. Its length is a power of two.
    """

    def __init__(
        self,
        space: Space,
        first: Array,
        memory: float,
        *,
        keep_all: bool = False,
        quotas: Array | None = None,
    ) -> None:
        self.space = space
        self._memory = memory
        self._keep_all = keep_all
        self._quotas = np.empty(0, np.int32) if quotas is None else quotas
        self.keys = first.copy()
        self.parents = np.arange(len(first), dtype=np.int32)
        self.starts = [0, len(first)]
        self.count = len(first)
        self.expanded = 0
        self.table = table_of(space, self.keys, 0, self.count)
        self.first_won = _NO_GOAL

    def __getitem__(self, depth: int) -> Array:
        return self.keys[self.starts[depth] : self.starts[depth + 1]].copy()

    def __len__(self) -> int:
        return len(self.starts) - 1

    def sizes(self) -> list[int]:
        return np.diff(self.starts).tolist()

    @property
    def has_goal(self) -> bool:
        return self.first_won != _NO_GOAL

    @property
    def can_grow(self) -> bool:
        return self.expanded < self.count

    def walk_to_goal(self) -> Array:
        """The keys from a first position to the first goal."""
        return self.keys[path_to(self.parents, self.first_won)]

    def extend(self, *, until_won: bool = False) -> Work:
        """Add a layer, or with `until_won` the part of it up to a goal."""
        layer_end = self.starts[-1]
        while self.expanded < layer_end and not (until_won and self.has_goal):
            self._make_room()
            stop = min(layer_end, self.expanded + _POSITIONS_A_TURN)
            room = min(len(self.keys), self.table.room)
            self.expanded, self.count, won, work = _grow(
                self.space.rules,
                self.keys,
                self.parents,
                self.table,
                self._quotas,
                self.expanded,
                stop,
                self.count,
                room,
            )
            if not self.has_goal:
                self.first_won = won
            yield work
        self.starts.append(self.count)

    def _make_room(self) -> None:
        """Enlarge the arrays and the table, if two more batches of moves might not fit."""
        needed = self.count + 2 * len(self.space.rules.moves)
        size = len(self.keys)
        if needed > size:
            # Small arrays double, and large ones grow by an eighth.
            size = needed + max(needed // 8, min(needed, _POSITIONS_A_TURN))

        base = self._oldest_needed()
        slots = len(self.table.slots)
        is_table_full = needed > self.table.room
        if is_table_full:
            # The new table starts less than a third full.
            slots = 1 << (3 * (needed - base)).bit_length()

        self._require_memory(size, slots)
        if size > len(self.keys):  # They grow in place, so that the keys are never held twice.
            self.keys.resize((size, self.space.words), refcheck=False)
            self.parents.resize(size, refcheck=False)
        if is_table_full:
            del self.table  # This frees the old table before the new one is made.
            spare = slots // 2 - (self.count - base)
            self.table = table_of(self.space, self.keys, base, self.count, spare)

    def _oldest_needed(self) -> int:
        """The number of the first position that the table must still hold."""
        if self._keep_all:
            return 0
        return self.starts[max(0, len(self) - 2)]

    def _require_memory(self, positions: int, slots: int) -> None:
        bytes_per_position = 8 * self.space.words + 4  # a key and a parent
        if positions * bytes_per_position + 4 * slots > self._memory or positions > _MOST_POSITIONS:
            raise GaveUp("the memory limit was reached")

    def shortest_walk_within(self) -> Generator[int, None, Array]:
        """The keys of a shortest walk from position 0 to a goal, through known positions only.

        There must be such a walk, and the table must keep every position.
        """
        parents = np.full(self.count, _UNREACHED, np.int32)
        parents[0] = 0
        queue = np.zeros(self.count, np.int32)
        expanded = 0
        queued = 1
        won = _NO_GOAL
        while won == _NO_GOAL and expanded < queued:
            expanded, queued, won, work = _search_within(
                self.space.rules, self.keys, self.table, parents, queue, expanded, queued
            )
            yield FULL_TABLE_WORK * work
        return self.keys[path_to(parents, won)]


def path_to(parents: Array, last: int) -> list[int]:
    """The numbers of the positions from a first one to this one."""
    path = [last]
    while parents[path[-1]] != path[-1]:
        path.append(int(parents[path[-1]]))
    return path[::-1]


@kernel
def _hash_and_prefetch(rules: Rules, keys: Array, table: Table, count: int) -> int:
    """Scramble the hashes of the listed moves, and put their keys in `rules.next_keys`.

    It also reads the slot of each, so that the memory fetches them all at once. What it reads is
    added up and stored in the spare last row of the list, or the compiler would drop those reads.
    """
    moves = rules.moves
    next_keys = rules.next_keys
    total = 0
    for move in range(count):
        hashed = scramble(moves[move, HASH])
        moves[move, HASH] = hashed
        total += table.slots[np.uint64(first_slot(table, hashed))]
    for move in range(count):
        source = np.uint64(moves[move, SOURCE])
        lift = np.uint64(moves[move, LIFT])
        landing = np.uint64(moves[move, LANDING])
        for word in range(keys.shape[1]):
            next_keys[move, word] = keys[source, word]
        next_keys[move, np.uint64(rules.word_of[lift])] -= rules.bits[lift]
        next_keys[move, np.uint64(rules.word_of[landing])] += rules.bits[landing]
    moves[-1, HASH] = total
    return total


@kernel
def _grow(
    rules: Rules,
    keys: Array,
    parents: Array,
    table: Table,
    quotas: Array,
    expanded: int,
    stop: int,
    count: int,
    room: int,
) -> tuple[int, int, int, int]:
    """Append the new successors of the positions from `expanded` up to `stop`, batch by batch.

    It ends early if `count` might pass `room`. It returns the new `expanded` and `count`, the
    number of the first goal that it reached, and its work.
    """
    moves = rules.moves
    next_keys = rules.next_keys
    won = _NO_GOAL
    work = 0
    while expanded < stop and count + len(moves) <= room:
        batch_size = min(rules.batch_size, stop - expanded)
        for offset in range(batch_size):
            rules.sources[offset] = expanded + offset
        listed = expand(rules, keys, rules.sources[:batch_size], parents)
        _hash_and_prefetch(rules, keys, table, listed)
        for move in range(listed):
            hashed = moves[move, HASH]
            position_class = (moves[move, SCORE] >> _LABEL_SHIFT) & (len(quotas) - 1)
            if len(quotas) and not quotas[position_class]:
                continue
            found = find(table, keys, hashed, next_keys, move)
            if found >= 0:
                continue
            store(table, ~found, hashed, count)  # `~found` is the free slot.
            for word in range(keys.shape[1]):
                keys[count, word] = next_keys[move, word]
            parents[count] = moves[move, SOURCE]
            if len(quotas):
                quotas[position_class] -= 1
            if won == _NO_GOAL and (moves[move, SCORE] & LOWER_HALF) == rules.winning_score:
                won = count
            count += 1
        expanded += batch_size
        work += work_of_batch(rules, batch_size, listed)
    return expanded, count, won, work


@kernel
def _search_within(
    rules: Rules,
    keys: Array,
    table: Table,
    parents: Array,
    queue: Array,
    expanded: int,
    queued: int,
) -> tuple[int, int, int, int]:
    """Go on for one turn with a breadth-first search that keeps to the positions in the table.

    `queue` holds the numbers of the positions that it has reached. It returns the new `expanded`
    and `queued`, the number of the goal that it reached, and its work.
    """
    moves = rules.moves
    stop = expanded + _POSITIONS_A_TURN
    work = 0
    while expanded < min(stop, queued):
        batch_size = min(rules.batch_size, queued - expanded)
        listed = expand(rules, keys, queue[expanded : expanded + batch_size], parents)
        _hash_and_prefetch(rules, keys, table, listed)
        for move in range(listed):
            found = find(table, keys, moves[move, HASH], rules.next_keys, move)
            if found >= 0 and parents[found] == _UNREACHED:
                parents[found] = moves[move, SOURCE]
                queue[queued] = found
                queued += 1
                if moves[move, SCORE] == rules.winning_score:
                    return expanded, queued, found, work
        expanded += batch_size
        work += work_of_batch(rules, batch_size, listed)
    return expanded, queued, _NO_GOAL, work
