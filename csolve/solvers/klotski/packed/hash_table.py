"""A hash table that finds the number of a position from its key.

The keys lie in an array of their own, and a position's number is its index there. The table holds
the positions from number `base` on. It has a power of two of slots, is at most half full, and
probes linearly. The upper half of a position's hash picks its first slot.

A slot has 32 bits, and is 0 while it is free. Its low bits, as many as a slot's index has, hold the
position's number less `base`, plus 1. The bits above them are a tag, which is taken from the lower
half of the hash. So most probes tell two positions apart without reading a key.
"""

from typing import NamedTuple

import numpy as np

from csolve.solvers.klotski.packed.instructions import claim, prefetch
from csolve.solvers.klotski.packed.moves import Array
from csolve.solvers.klotski.packed.space import Space
from csolve.solvers.runtime.compiling import inlined, kernel

LOWER_HALF = 0xFFFFFFFF  # of a word
_MIXER = 0x2545F4914F6CDD1D  # an odd multiplier that spreads each bit over the higher ones
_LEAST_SLOTS = 2**13
FETCH_AHEAD = 24  # A loop prefetches the slot that it will need this many iterations later.


class Table(NamedTuple):
    slots: Array
    base: int

    @property
    def room(self) -> int:
        """The positions below this number fit in the table."""
        return self.base + len(self.slots) // 2


def slots_for(positions: int) -> int:
    """The number of slots in the smallest table that holds this many positions."""
    power_of_two = 1 << (2 * positions - 1).bit_length()
    return max(_LEAST_SLOTS, power_of_two)


def table_of(space: Space, keys: Array, start: int, stop: int, slots: int = 0) -> Table:
    """A table of the positions from `start` up to `stop`, of the least size or with `slots`."""
    table = Table(np.zeros(slots or slots_for(stop - start), np.uint32), start)
    enter(space, keys, table, range(start, stop))
    return table


def enter(
    space: Space, keys: Array, table: Table, numbers: range, *, is_shared: bool = False
) -> None:
    """Enter these positions. If the table `is_shared`, other threads may enter others meanwhile."""
    _insert_all(space.rules.hash_factors, keys, table, numbers.start, numbers.stop, is_shared)


def numbers_in(space: Space, keys: Array, table: Table, wanted: Array) -> Array:
    """The number of each wanted key, or -1 if the table lacks it."""
    numbers = np.empty(len(wanted), np.int64)
    _find_all(space.rules.hash_factors, keys, table, np.ascontiguousarray(wanted), numbers)
    return numbers


@inlined
def scramble(value: int) -> int:
    """Turn a plain sum into a hash in which every bit depends on all the others."""
    value ^= (value >> 32) & LOWER_HALF
    value *= _MIXER
    return value ^ ((value >> 32) & LOWER_HALF)


@inlined
def hash_of(factors: Array, keys: Array, index: int) -> int:
    total = 0
    for word in range(len(factors)):
        total += keys[index, word] * factors[word]
    return scramble(total)


@inlined
def first_slot(table: Table, hashed: int) -> int:
    return (hashed >> 32) & (len(table.slots) - 1)


@inlined
def _tag(table: Table, hashed: int) -> int:
    return hashed & LOWER_HALF & ~(len(table.slots) - 1)


@inlined
def prefetch_slot(table: Table, hashed: int) -> None:
    prefetch(table.slots, first_slot(table, hashed))


@inlined
def prefetch_key(table: Table, keys: Array, hashed: int) -> None:
    """Start to fetch the key in this hash's first slot, if `find` will have to compare it."""
    low_bits = len(table.slots) - 1
    entry = np.int64(table.slots[np.uint64(first_slot(table, hashed))])
    has_tag = (entry & ~low_bits) == _tag(table, hashed)
    number = (entry & low_bits) + table.base - 1
    prefetch(keys, has_tag * number * keys.shape[1])


@inlined
def store(table: Table, slot: int, hashed: int, number: int) -> None:
    """Enter the position with this hash and number in a free slot."""
    table.slots[slot] = _entry(table, hashed, number)


@inlined
def _entry(table: Table, hashed: int, number: int) -> int:
    return _tag(table, hashed) | (number - table.base + 1)


@inlined
def find(table: Table, keys: Array, hashed: int, wanted: Array, row: int) -> int:
    """The number of the key `wanted[row]`, which has this hash.

    If the key is absent, the result is negative, and its complement `~result` is the key's slot.
    """
    slots = table.slots
    low_bits = len(slots) - 1
    slot = first_slot(table, hashed)
    tag = _tag(table, hashed)
    while slots[np.uint64(slot)]:
        entry = np.int64(slots[np.uint64(slot)])
        if (entry & ~low_bits) == tag:
            number = (entry & low_bits) + table.base - 1
            difference = 0
            for word in range(keys.shape[1]):
                difference |= keys[np.uint64(number), word] ^ wanted[np.uint64(row), word]
            if not difference:
                return int(number)
        slot = (slot + 1) & low_bits
    return ~slot


@kernel
def _insert_all(
    factors: Array, keys: Array, table: Table, start: int, stop: int, is_shared: bool
) -> None:
    """The keys all differ, so none is compared."""
    low_bits = len(table.slots) - 1
    for number in range(start, stop):
        later = min(number + FETCH_AHEAD, stop - 1)
        prefetch_slot(table, hash_of(factors, keys, later))
        hashed = hash_of(factors, keys, number)
        slot = first_slot(table, hashed)
        entry = _entry(table, hashed, number)
        while table.slots[slot] or (is_shared and not claim(table.slots, slot, entry)):
            slot = (slot + 1) & low_bits
        if not is_shared:
            table.slots[slot] = entry


@kernel
def _find_all(factors: Array, keys: Array, table: Table, wanted: Array, numbers: Array) -> None:
    for row in range(len(wanted)):
        hashed = hash_of(factors, wanted, row)
        numbers[row] = max(-1, find(table, keys, hashed, wanted, row))
