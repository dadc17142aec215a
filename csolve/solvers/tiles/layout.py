"""What the depth-first and beam searches share: orders of cells, and arrays for a partial board.

The cells are filled in a fixed order, one at each step. Later steps need to know only two things
about a partial board, so that is all that is kept of it:

- A counter for each kind of tile, of the copies that are left. Counters are bit fields in words.
- A slot for each open edge, which is one with a tile on only one side so far. It holds the key that
  the tile on the other side must have. Once that tile is laid, the slot is free for another edge.

All boards of one step have the same open edges, so the slots are assigned once for the whole order.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from csolve.puzzles.grid import Cell
from csolve.puzzles.tiles.board import Board
from csolve.puzzles.tiles.domains import Domains
from csolve.puzzles.tiles.rules import TilePuzzle

Array = NDArray[Any]
Order = tuple[int, ...]  # the cells, in the order that they are filled
U = np.uint64  # Kernels cast an index to this, which spares numba's test for a negative one.
NONE = -1  # in place of a slot, a side or a key
WORD_BITS = 63  # A word is an int64, whose sign is left alone.
WORD, MASK, UNIT = range(3)  # the rows of `Counters.fields`
_DENSE_BUCKETS = 2**10  # A table may always have this many buckets, however few are filled.
_HASH_FACTOR = 40_503  # 2**16 divided by the golden ratio


def orders(board: Board) -> Iterator[Order]:
    """The orders to choose from: by a growing square, by rows and by columns, from each corner."""
    for is_upwards, is_leftwards in product((False, True), repeat=2):
        from_corner = [
            (
                board.rows - 1 - row if is_upwards else row,
                board.columns - 1 - column if is_leftwards else column,
            )
            for row, column in board.cells
        ]
        for key in (_in_growing_square, _by_rows, _by_columns):
            keys = list(map(key, from_corner))
            yield tuple(sorted(range(len(keys)), key=keys.__getitem__))


def _in_growing_square(cell: Cell) -> tuple[int, ...]:
    """The sort key for filling a square that grows by a column, and then by a row."""
    row, column = cell
    is_in_new_row = row >= column
    return max(row, column), is_in_new_row, min(row, column)


def _by_rows(cell: Cell) -> tuple[int, ...]:
    return cell


def _by_columns(cell: Cell) -> tuple[int, ...]:
    row, column = cell
    return column, row


class Slots(NamedTuple):
    """Which slot each open edge has. The arrays are by step and side, and may hold `NONE`."""

    reads: Array  # the slot whose key the tile must match
    writes: Array  # the slot that the tile leaves its own key in
    total: int


def assign_slots(puzzle: TilePuzzle, cells: Sequence[int]) -> Slots:
    """Give a slot to each edge between two of these cells, reusing those of closed edges."""
    step_of = {cell: step for step, cell in enumerate(cells)}
    reads = np.full((len(cells), puzzle.sides_of_tile), NONE).tolist()
    writes = [list(sides) for sides in reads]
    free: list[int] = []
    total = 0
    for step, cell in enumerate(cells):
        free += (slot for slot in reads[step] if slot != NONE)
        for _, other, side, facing in puzzle.graph.around[cell]:
            other_step = step_of.get(other, NONE)
            if other_step <= step:
                continue
            if free:
                slot = free.pop()
            else:
                slot = total
                total += 1
            writes[step][side] = slot
            reads[other_step][facing] = slot
    shape = -1, puzzle.sides_of_tile
    return Slots(np.reshape(reads, shape), np.reshape(writes, shape), total)


class Counters(NamedTuple):
    """The copies that are left of each kind of tile, each in as few bits as its number takes.

    `fields` tells, by orientation, where the counter of its kind is. A copy of orientation n is
    left if `words[fields[WORD, n]] & fields[MASK, n]`, and subtracting `fields[UNIT, n]` from that
    word takes one.
    """

    words: Array
    fields: Array


def pack_counters(domains: Domains, copies_left: Sequence[int]) -> Counters:
    words = [0]
    field_of_kind = []
    shift = 0
    for copies in copies_left:
        width = copies.bit_length()
        if shift + width > WORD_BITS:
            words.append(0)
            shift = 0
        words[-1] += copies << shift
        mask = ((1 << width) - 1) << shift
        unit = 1 << shift if copies else 0
        field_of_kind.append((len(words) - 1, mask, unit))
        shift += width
    field_of_orientation = np.array(field_of_kind, np.int64)[domains.kind_of]
    return Counters(np.array(words, np.int64), field_of_orientation.T.copy())


class Table(NamedTuple):
    """The orientations of one domain, sorted into buckets by the keys a and b of two sides.

    Their bucket is `(a * factor + b) & mask`, and bucket n is
    `orientations[bounds[n] : bounds[n + 1]]`. Unless the table is `exact`, that formula is a hash,
    and a bucket may also hold orientations with other keys.
    """

    orientations: Array
    bounds: Array
    factor: int
    mask: int
    exact: bool


class Tables:
    """The tables of one puzzle, each made when it is first needed."""

    def __init__(self, domains: Domains, keys: Sequence[Sequence[int]]) -> None:
        self.keys = np.array(keys, np.int64).T.copy()  # by side and orientation
        self.key_count = len(domains.puzzle.codes)
        self._made: dict[tuple[int, int, int], Table] = {}

    def table(self, domain: int, side_a: int, side_b: int) -> Table:
        """The table of this domain, keyed on two sides. A side that is `NONE` has the key 0."""
        request = domain, side_a, side_b
        if request not in self._made:
            self._made[request] = self._make(domain, side_a, side_b)
        return self._made[request]

    def _make(self, domain: int, side_a: int, side_b: int) -> Table:
        members = _members(domain)
        factor = 1 if side_b == NONE else self.key_count
        # An exact table has a bucket for each pair of keys. If that is too many, they are hashed.
        size = factor if side_a == NONE else factor * self.key_count
        hashed_size = 4 * len(members)
        exact = size <= max(_DENSE_BUCKETS, hashed_size)
        if not exact:
            factor = _HASH_FACTOR
            size = hashed_size
        mask = (1 << size.bit_length()) - 1
        a = self._keys_on(side_a, members)
        b = self._keys_on(side_b, members)
        buckets = (a * factor + b) & mask
        by_bucket = buckets.argsort(kind="stable")
        bounds = buckets[by_bucket].searchsorted(np.arange(mask + 2))
        return Table(members[by_bucket], bounds, factor, mask, exact)

    def _keys_on(self, side: int, orientations: Array) -> Array:
        if side == NONE:
            return np.zeros(len(orientations), np.int64)
        return self.keys[side, orientations]


def _members(domain: int) -> Array:
    """The members of a bit set, as an array."""
    as_bytes = domain.to_bytes(domain.bit_length() // 8 + 1, "little")
    bits = np.unpackbits(np.frombuffer(as_bytes, np.uint8), bitorder="little")
    return np.flatnonzero(bits)
