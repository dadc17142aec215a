"""Breadth-first search: one growing array of keys, and an open-addressed table of the latest ones.

Moves are reversible, so a successor that is in neither of the last two layers nor in the new one
is new. The table holds only those, which keeps it small enough for the processor's cache. An entry
is a position's number, with spare bits of its hash above that.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from csolve.base.errors import GaveUp
from csolve.solvers.klotski.space import (
    HASH,
    LANDING,
    LIFT,
    SCORE,
    SOURCE,
    Array,
    Rules,
    Space,
    expand,
)
from csolve.solvers.runtime.compiling import inlined, kernel

_MIXER = 0x2545F4914F6CDD1D
_LEAST_SLOTS = 2**13
_MOST_POSITIONS = 2**31 - 2**20
_POSITIONS_A_TURN = 50_000


class Table(NamedTuple):
    """The positions from number `base` on. It has a power of two of slots."""

    slots: Array
    base: int

    @property
    def room(self) -> int:
        return self.base + len(self.slots) // 2


def table_of(space: Space, keys: Array, start: int, stop: int, spare: int = 0) -> Table:
    size = max(_LEAST_SLOTS, 1 << (2 * (stop - start + spare) - 1).bit_length())
    table = Table(np.zeros(size, np.uint32), start)
    _enter(space.rules.factors, keys, table, stop)
    return table


def numbers_in(space: Space, keys: Array, table: Table, wanted: Array) -> Array:
    """The number of each wanted key, or -1."""
    numbers = np.empty(len(wanted), np.int64)
    _look_up(space.rules.factors, keys, table, np.ascontiguousarray(wanted), numbers)
    return numbers


class Layers:
    """Layer n holds the positions from `starts[n]` to `starts[n + 1]`.

    With `whole`, the table keeps every position. `memory` bounds the bytes of the arrays. With
    `quotas`, a power of two of them, the upper half of a position's score picks one to draw on, and
    the position is dropped if that is used up. Once dropped it is never taken, so the layers hold.
    """

    def __init__(self, space: Space, first: Array, memory: float, *, whole: bool = False) -> None:
        self.space, self._memory, self._whole = space, memory, whole
        self.keys, self.parents = first.copy(), np.arange(len(first), dtype=np.int32)
        self.starts, self.count, self.expanded = [0, len(first)], len(first), 0
        self.table = table_of(space, self.keys, 0, self.count)
        self.quotas = np.empty(0, np.int32)
        self.first_won = -1  # the number of the first goal that a move has reached

    def __getitem__(self, depth: int) -> Array:
        return self.keys[self.starts[depth] : self.starts[depth + 1]].copy()

    def __len__(self) -> int:
        return len(self.starts) - 1

    def sizes(self) -> list[int]:
        return np.diff(self.starts).tolist()

    def extend(self, *, until_won: bool = False) -> Iterator[int]:
        """Add a layer, or with `until_won` the part up to a goal. It yields the moves it tries."""
        while self.expanded < self.starts[-1] and not (until_won and self.first_won >= 0):
            self._make_room()
            stop = min(self.starts[-1], self.expanded + _POSITIONS_A_TURN)
            room = min(len(self.keys), self.table.room)
            self.expanded, self.count, won, tried = _grow(
                self.space.rules,
                self.keys,
                self.parents,
                self.table,
                self.quotas,
                self.expanded,
                stop,
                self.count,
                room,
            )
            self.first_won = won if self.first_won < 0 else self.first_won
            yield tried
        self.starts.append(self.count)

    def _make_room(self) -> None:
        needed = self.count + 2 * len(self.space.rules.moves)
        size, slots = len(self.keys), len(self.table.slots)
        base = 0 if self._whole else self.starts[max(0, len(self.starts) - 3)]
        if needed > size:
            size = needed + max(needed // 8, min(needed, _POSITIONS_A_TURN))
        if rebuild := needed > self.table.room:
            slots = 1 << (3 * (needed - base)).bit_length()
        if size * (8 * self.space.words + 4) + 4 * slots > self._memory or size > _MOST_POSITIONS:
            raise GaveUp("the memory limit was reached")
        if size > len(self.keys):  # In place, so that the keys are never held twice.
            self.keys.resize((size, self.space.words), refcheck=False)
            self.parents.resize(size, refcheck=False)
        if rebuild:
            del self.table
            self.table = table_of(
                self.space, self.keys, base, self.count, slots // 2 - self.count + base
            )


def path_to(parents: Array, last: int) -> list[int]:
    path = [last]
    while (parent := int(parents[path[-1]])) != path[-1]:
        path.append(parent)
    return path[::-1]


@inlined
def mixed_up(value: int) -> int:
    value = (value ^ value >> 32 & 0xFFFFFFFF) * _MIXER
    return value ^ value >> 32 & 0xFFFFFFFF


@inlined
def _hash_of(factors: Array, keys: Array, index: int) -> int:
    total = 0
    for word in range(len(factors)):
        total += keys[index, word] * factors[word]
    return mixed_up(total)


@kernel
def _enter(factors: Array, keys: Array, table: Table, stop: int) -> None:
    slots, last = table.slots, len(table.slots) - 1
    for index in range(table.base, stop):
        mixed = _hash_of(factors, keys, index)
        slot = mixed >> 32 & last
        while slots[slot]:
            slot = slot + 1 & last
        slots[slot] = mixed & 0xFFFFFFFF & ~last | index - table.base + 1


@inlined
def _find(keys: Array, slots: Array, base: int, mixed: int, others: Array, other: int) -> int:
    """The number of the key `others[other]`; or, if it is absent, -1 less its free slot."""
    last = len(slots) - 1
    slot, tag = mixed >> 32 & last, mixed & 0xFFFFFFFF & ~last
    while slots[np.uint64(slot)]:
        entry = np.int64(slots[np.uint64(slot)])
        if entry & ~last == tag:
            index, differ = (entry & last) + base - 1, 0
            for word in range(keys.shape[1]):
                differ |= keys[np.uint64(index), word] ^ others[np.uint64(other), word]
            if not differ:
                return int(index)
        slot = slot + 1 & last
    return -1 - slot


@kernel
def _look_up(factors: Array, keys: Array, table: Table, wanted: Array, numbers: Array) -> None:
    for index in range(len(wanted)):
        mixed = _hash_of(factors, wanted, index)
        numbers[index] = max(-1, _find(keys, table.slots, table.base, mixed, wanted, index))


@kernel
def _prepare(rules: Rules, keys: Array, slots: Array, count: int, following: Array) -> int:
    """Work out the keys and hashes of a batch of moves.

    Reading each one's slot now lets the memory fetch them all at once. The sum keeps those reads.
    """
    moves, word_of, bits, total = rules.moves, rules.word, rules.bits, 0
    for move in range(count):
        moves[move, HASH] = mixed = mixed_up(moves[move, HASH])
        total += slots[np.uint64(mixed >> 32 & len(slots) - 1)]
    for move in range(count):
        source = np.uint64(moves[move, SOURCE])
        lift, landing = np.uint64(moves[move, LIFT]), np.uint64(moves[move, LANDING])
        for word in range(keys.shape[1]):
            following[move, word] = keys[source, word]
        following[move, np.uint64(word_of[lift])] -= bits[lift]
        following[move, np.uint64(word_of[landing])] += bits[landing]
    moves[-1, HASH] = total
    return total


@kernel
def _grow(
    rules: Rules,
    keys: Array,
    parents: Array,
    table: Table,
    quotas: Array,
    start: int,
    stop: int,
    count: int,
    room: int,
) -> tuple[int, int, int, int]:
    """Append new successors. It returns the start and count, a goal or -1, and the moves tried."""
    moves, slots, won, tried = rules.moves, table.slots, -1, 0
    sources, following = rules.sources, rules.following
    while start < stop and count + len(moves) <= room:
        size = min(rules.batch, stop - start)
        for offset in range(size):
            sources[offset] = start + offset
        listed = expand(rules, keys, sources[:size], parents)
        _prepare(rules, keys, slots, listed, following)
        for move in range(listed):
            mixed, kin = moves[move, HASH], moves[move, SCORE] >> 32 & len(quotas) - 1
            if len(quotas) and not quotas[kin]:
                continue
            found = _find(keys, slots, table.base, mixed, following, move)
            if found < 0:
                slots[-1 - found] = mixed & 0xFFFFFFFF & -len(slots) | count - table.base + 1
                for word in range(keys.shape[1]):
                    keys[count, word] = following[move, word]
                parents[count] = moves[move, SOURCE]
                if len(quotas):
                    quotas[kin] -= 1
                if won < 0 and moves[move, SCORE] & 0xFFFFFFFF == rules.wanted:
                    won = count
                count += 1
        start, tried = start + size, tried + listed + size * len(rules.held) // 2
    return start, count, won, tried


@kernel
def route_within(
    rules: Rules, keys: Array, table: Table, parents: Array, queue: Array, start: int, count: int
) -> tuple[int, int, int, int]:
    """Go on with a breadth-first search that keeps to the positions in the table.

    `parents` is -1 where it has not been. It returns what `_grow` does, for the queue.
    """
    moves, stop, tried = rules.moves, start + _POSITIONS_A_TURN, 0
    following = rules.following
    while start < min(stop, count):
        size = min(rules.batch, count - start)
        listed = expand(rules, keys, queue[start : start + size], parents)
        _prepare(rules, keys, table.slots, listed, following)
        for move in range(listed):
            found = _find(keys, table.slots, table.base, moves[move, HASH], following, move)
            if found >= 0 and parents[found] < 0:
                parents[found], queue[count] = moves[move, SOURCE], found
                count += 1
                if moves[move, SCORE] == rules.wanted:
                    return start, count, found, tried
        start, tried = start + size, tried + listed + size * len(rules.held) // 2
    return start, count, -1, tried
