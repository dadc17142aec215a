"""What the search and the beam share: orders of cells, and arrays that describe a partial board.

A partial board is a counter of the copies left of each kind of tile, and a slot for each open edge,
which holds the key that the next tile there must have.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from csolve.puzzles.grid import Cell, all_cells
from csolve.puzzles.tiles.domains import Domains
from csolve.puzzles.tiles.rules import BOTTOM, LEFT, RIGHT, TOP, TilePuzzle, opposite

Array = NDArray[Any]
NONE = -1
_DENSE_BUCKETS = 2**10
_SCATTER = 40_503


class Order(NamedTuple):
    """The cells in the order that they are filled, and the two sides that face filled cells."""

    cells: tuple[int, ...]
    across: int
    along: int


def orders(rows: int, columns: int) -> Iterator[Order]:
    """A growing square, rows, and columns, each from every corner."""

    def square(cell: Cell) -> tuple[int, bool, int]:
        return max(cell), cell[0] >= cell[1], min(cell)

    for flip_rows, flip_columns, key in product((0, 1), (0, 1), (square, None, lambda c: c[::-1])):
        cells = (
            (rows - 1 - row if flip_rows else row) * columns
            + (columns - 1 - column if flip_columns else column)
            for row, column in sorted(all_cells(rows, columns), key=key)
        )
        yield Order(tuple(cells), (LEFT, RIGHT)[flip_columns], (TOP, BOTTOM)[flip_rows])


class Wiring(NamedTuple):
    """By step and side: the slot that a tile must match, and the slot that it leaves its key in."""

    reads: Array
    writes: Array
    slots: int


def wiring(puzzle: TilePuzzle, cells: Sequence[int]) -> Wiring:
    """Only edges between two of these cells get a slot, which is used again once they meet."""
    step_of = {cell: step for step, cell in enumerate(cells)}
    reads, writes = ([[NONE] * 4 for _ in cells] for _ in range(2))
    free: list[int] = []
    slots = 0
    for step, cell in enumerate(cells):
        free += (slot for slot in reads[step] if slot != NONE)
        for side, other in puzzle.neighbours[cell]:
            if step_of.get(other, NONE) > step:
                slot, slots = (free.pop(), slots) if free else (slots, slots + 1)
                writes[step][side] = reads[step_of[other]][opposite(side)] = slot
    return Wiring(np.array(reads).reshape(-1, 4), np.array(writes).reshape(-1, 4), slots)


def counters(domains: Domains, left: Sequence[int]) -> tuple[Array, Array]:
    """The words that count these copies, and each orientation's word, mask and unit in them."""
    words, fields, used = [0], [], 0
    for copies in left:
        if used + (width := copies.bit_length()) > 63:
            words.append(0)
            used = 0
        words[-1] += copies << used
        fields.append((len(words) - 1, (1 << width) - 1 << used, 1 << used if width else 0))
        used += width
    return np.array(words, np.int64), np.array(fields, np.int64)[domains.kind_of].T.copy()


class Table(NamedTuple):
    """Candidates by the keys a and b of two sides: their bucket is (a * factor + b) & mask.

    Unless it is `exact`, a bucket also holds others.
    """

    orientations: Array
    bounds: Array  # where each bucket starts
    factor: int
    mask: int
    exact: bool


class Tables:
    def __init__(self, domains: Domains) -> None:
        self.keys = np.array(domains.keys, np.int64).T.copy()  # by side and orientation
        self.key_count = len(domains.puzzle.codes)
        self._made: dict[tuple[int, int, int], Table] = {}

    def table(self, domain: int, one: int, other: int) -> Table:
        """A side that is `NONE` has the key 0."""
        if (domain, one, other) not in self._made:
            bits = np.frombuffer(domain.to_bytes(domain.bit_length() // 8 + 1, "little"), np.uint8)
            members = np.flatnonzero(np.unpackbits(bits, bitorder="little"))
            a, b = (self.keys[side, members] * (side != NONE) for side in (one, other))
            factor = 1 if other == NONE else self.key_count
            needed = factor * (1 if one == NONE else self.key_count)
            if not (exact := needed <= max(_DENSE_BUCKETS, 4 * len(members))):
                factor, needed = _SCATTER, 4 * len(members)
            mask = (1 << needed.bit_length()) - 1
            buckets = (a * factor + b) & mask
            ranked = buckets.argsort(kind="stable")
            bounds = buckets[ranked].searchsorted(np.arange(mask + 2))
            self._made[domain, one, other] = Table(members[ranked], bounds, factor, mask, exact)
        return self._made[domain, one, other]
