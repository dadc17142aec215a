"""Depth-first search over batches of partial boards, compiled with numba.

A backtracker that places one tile at a time loses most of its time to mispredicted branches. Here
each pass does one thing to a whole batch and has none. Cells are filled as a staircase that grows
from one corner, and candidates are looked up by two keys. The order matters more than the speed, so
a small random sample estimates the size of the tree for each order, and the smallest is searched.
"""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

import numpy as np

from csolve.puzzles.tiles.domains import Domains
from csolve.puzzles.tiles.rules import Tile, TilePuzzle
from csolve.solvers.runtime.compiling import inlined, kernel
from csolve.solvers.tiles.budgets import GUARDS, budgets
from csolve.solvers.tiles.layout import NONE, Array, Order, Tables, counters, orders, wiring

_BATCH = 2**12  # candidates tried at once
_STACK_BYTES = 2**26
_PLACEMENTS_BETWEEN_PAUSES = 2**20
_BY_DEPTH = ("lookups", "keyed", "checks", "writes", "paying")
_SAMPLE = 400
_SMALL_TREE = 1e6
_AHEAD = 8  # candidates that are written whether or not there are so many
_LOW = 2**32 - 1
_SIZE, _NEXT, _SKIP = range(3)  # of a level: its boards, the next to extend, its candidates done
U = np.uint64  # An unsigned index needs no test for counting from the end.


class _Plan(NamedTuple):
    """By depth. A slot is a word, a shift and a mask, which is 0 for none."""

    lookups: Array  # where its bounds start, the factor, the mask
    keyed: Array  # the two slots that give the bucket
    checks: Array  # by side, a further slot to match
    writes: Array  # by side
    bounds: Array
    candidates: Array
    keys: Array
    fields: Array
    prices: Array
    paying: Array  # its row of prices, which the last word pays


class _Stack(NamedTuple):
    words: Array  # by depth, word and board
    links: Array  # by depth and board: its parent, above its orientation
    cursors: Array
    flat: Array


@inlined
def _list_candidates(plan: _Plan, stack: _Stack, depth: int) -> int:
    """Fill `flat` with the next boards' numbers, each above a place among the candidates."""
    flat, cursor, room = stack.flat, stack.cursors[depth], stack.links.shape[1]
    first, factor, mask = plan.lookups[depth]
    (word_a, shift_a, mask_a), (word_b, shift_b, mask_b) = (
        plan.keyed[depth, 0],
        plan.keyed[depth, 1],
    )
    a, b, bounds = stack.words[depth, word_a], stack.words[depth, word_b], plan.bounds[first:]
    board, size, skip, listed, start = cursor[_NEXT], cursor[_SIZE], cursor[_SKIP], 0, 0
    while board < size and listed < room:
        keys = (a[U(board)] >> shift_a & mask_a) * factor + (b[U(board)] >> shift_b & mask_b)
        start = bounds[U(keys & mask)]
        count, entry = bounds[U((keys & mask) + 1)] - start - skip, (board << 32) + start + skip
        for n in range(_AHEAD):
            flat[U(listed) + U(n)] = entry + n
        if count > _AHEAD:
            for n in range(min(count, room - listed)):
                flat[U(listed) + U(n)] = entry + n
        board, listed, skip = board + 1, listed + count, 0
    if listed > room:
        board, skip = board - 1, (flat[room - 1] & _LOW) + 1 - start
    cursor[_NEXT], cursor[_SKIP] = board, skip
    return min(listed, room)


@inlined
def _keep_fitting(plan: _Plan, stack: _Stack, depth: int, listed: int) -> int:
    """Link those candidates that have a copy left and match, and return how many."""
    flat, links, words, kept = stack.flat, stack.links[depth + 1], stack.words[depth], 0
    word_of, mask_of, candidates = plan.fields[0], plan.fields[1], plan.candidates
    for n in range(listed):
        entry = flat[U(n)]
        tile = candidates[U(entry & _LOW)]
        links[U(kept)] = entry & ~_LOW | tile
        kept += words[U(word_of[U(tile)]), U(entry >> 32)] & mask_of[U(tile)] != 0
    for side in range(4):
        word, shift, mask = plan.checks[depth, side]
        if mask:
            listed, kept = kept, 0
            for n in range(listed):
                link = links[U(kept)] = links[U(n)]
                wanted = words[word, U(link >> 32)] >> shift & mask
                kept += wanted == plan.keys[side, U(link & _LOW)]
    if plan.paying[depth] != NONE:
        listed, kept, purse, prices = kept, 0, words[-1], plan.prices[plan.paying[depth]]
        for n in range(listed):
            link = links[U(kept)] = links[U(n)]
            kept += (purse[U(link >> 32)] - prices[U(link & _LOW)]) & GUARDS == GUARDS
    return kept


@kernel
def _extend(plan: _Plan, stack: _Stack, depth: int) -> int:
    """Make the next level from this one's next boards, and return its size."""
    size = _keep_fitting(plan, stack, depth, _list_candidates(plan, stack, depth))
    links, old, new = stack.links[depth + 1], stack.words[depth], stack.words[depth + 1]
    cursor = stack.cursors[depth + 1]
    cursor[_SIZE], cursor[_NEXT], cursor[_SKIP] = size, 0, 0
    if depth + 1 == len(plan.lookups):
        return size
    for word in range(len(old)):
        source, target = old[word], new[word]
        for n in range(size):
            target[U(n)] = source[U(links[U(n)] >> 32)]
    word_of, unit_of = plan.fields[0], plan.fields[2]
    for n in range(size):
        tile = U(links[U(n)] & _LOW)
        new[U(word_of[tile]), U(n)] -= unit_of[tile]
    for n in range(size if plan.paying[depth] != NONE else 0):
        new[-1, U(n)] -= plan.prices[plan.paying[depth], U(links[U(n)] & _LOW)]
    for side in range(4):
        word, shift, mask = plan.writes[depth, side]
        target, keys = new[word], plan.keys[side]
        for n in range(size if mask else 0):
            target[U(n)] = target[U(n)] & ~(mask << shift) | keys[U(links[U(n)] & _LOW)] << shift
    return size


@kernel
def _descend(plan: _Plan, stack: _Stack, depth: int, found: Array) -> tuple[int, int, int]:
    """Search for a while. It returns the depth, the placements and the solutions, which it puts in
    `found` if that has columns."""
    last, placed, solved = len(plan.lookups) - 1, 0, 0
    while depth >= 0 and placed < _PLACEMENTS_BETWEEN_PAUSES:
        if stack.cursors[depth, _NEXT] == stack.cursors[depth, _SIZE]:
            depth -= 1
            continue
        size = _extend(plan, stack, depth)
        placed += size
        if depth < last:
            depth += size > 0
            continue
        for n in range(size if found.shape[1] else 0):
            board = n
            for level in range(last, -1, -1):
                link = stack.links[level + 1, board]
                found[n, level], board = link & _LOW, link >> 32
        solved += size
        if solved and found.shape[1]:
            break
    return depth, placed, solved


def _stack_of(first: Array, levels: int, batch: int) -> _Stack:
    shapes = (levels, len(first), batch), (levels, batch), (levels, 3), batch + _AHEAD
    stack = _Stack(*(np.zeros(shape, np.int64) for shape in shapes))
    stack.words[0, :, 0], stack.cursors[0, _SIZE] = first, 1
    return stack


class Search:
    """The rim must have one colour, as after `Domains.by_rim`.

    While `listing` is false, it only counts: its batches then have no columns.
    """

    def __init__(
        self, domains: Domains, order: Order | None = None, memory: int | None = None
    ) -> None:
        self.domains, self.placements, self.listing = domains, 0, True
        self._tables, self._depth = Tables(domains), 0
        self._copies, self._fields = counters(domains, domains.copies)
        if domains.puzzle.reuse:
            self._copies, self._fields[:] = np.ones(1, np.int64), np.array([[0], [1], [0]])
        self.order = order or self._best_order()
        self._plan, first = self._prepare(self.order)
        levels = len(self.order.cells) + 1
        room = min(_STACK_BYTES, (memory or inf) // 2) // (8 * levels * (len(first) + 1))
        self._stack = _stack_of(first, levels, int(max(2, min(_BATCH, room))))

    def _prepare(self, order: Order) -> tuple[_Plan, Array]:
        """The plan, and the words of the empty board."""
        reads, writes, count = wires = wiring(self.domains.puzzle, order.cells)
        purse, prices, paying = budgets(self.domains, order.cells, wires)
        width = self._tables.key_count.bit_length()
        places = [divmod(slot, 63 // width) for slot in range(count)]
        slots = np.array(
            [(len(self._copies) + word, n * width, (1 << width) - 1) for word, n in places]
            + [(0, 0, 0)]
        )
        keyed = reads[:, [order.across, order.along]]
        starts: dict[int, int] = {}
        bounds, candidates, lookups, at, listed = [], [], [], 0, 0
        for depth, cell in enumerate(order.cells):
            sides = [side if reads[depth, side] != NONE else NONE for side in order[1:]]
            table = self._tables.table(self.domains.allowed[cell], *sides)
            if starts.setdefault(id(table), at) == at:
                bounds.append(table.bounds + listed)
                candidates.append(table.orientations)
                at, listed = at + len(table.bounds), listed + len(table.orientations)
            lookups.append((starts[id(table)], table.factor, table.mask))
            if table.exact:
                reads[depth, list(order[1:])] = NONE
        plan = _Plan(
            np.array(lookups), slots[keyed].copy(), slots[reads], slots[writes],
            np.concatenate(bounds), np.concatenate(candidates), self._tables.keys, self._fields,
            prices, paying,
        )  # fmt: skip
        first = np.zeros(max(len(self._copies), slots[:, 0].max() + 1), np.int64)
        first[: len(self._copies)] = self._copies
        return plan, first if paying[0] == NONE else np.append(first, purse)

    def _best_order(self) -> Order:
        puzzle, least = self.domains.puzzle, inf
        candidates = list(dict.fromkeys(orders(puzzle.rows, puzzle.columns)))
        best = candidates[0]
        for order in candidates:
            if (size := self._estimate(order, least)) < least:
                best, least = order, size
            if least < _SMALL_TREE:
                break
        return best

    def _estimate(self, order: Order, enough: float) -> float:
        """The size of the tree, from a random sample of each depth. It stops past `enough`."""
        rng, weight, total = np.random.default_rng(0), 1.0, 0.0
        plan, first = self._prepare(order)
        stack = _stack_of(first, 2, min(8 * _BATCH, _STACK_BYTES // (16 * len(first))))
        for depth in range(len(order.cells)):
            rest = plan._replace(**{name: getattr(plan, name)[depth:] for name in _BY_DEPTH})
            size, cursor = _extend(rest, stack, 0), stack.cursors[0]
            weight *= int(cursor[_SIZE]) / max(1, int(cursor[_NEXT]))
            if not size or (total := total + weight * size) > enough:
                break
            weight *= max(1, size / _SAMPLE)
            sample = rng.permutation(size)[:_SAMPLE]
            stack.words[0, :, : len(sample)] = stack.words[1][:, sample]
            cursor[:] = len(sample), 0, 0
        return total

    def batches(self) -> Iterator[Array]:
        """Batches of solutions, each a row of orientations. An empty batch is a pause."""
        rows, by_cell = self._stack.links.shape[1], np.argsort(self.order.cells)
        found = np.empty((rows, len(by_cell)), np.int64)
        while self._depth >= 0:
            into = found if self.listing else np.empty((0, 0), np.int64)
            self._depth, placed, solved = _descend(self._plan, self._stack, self._depth, into)
            self.placements += placed
            yield found[:solved, by_cell] if self.listing else np.empty((solved, 0), np.int64)

    def partial(self) -> list[Tile | None]:
        """One of the deepest boards now in hand."""
        faces: list[Tile | None] = [None] * len(self.order.cells)
        board = 0
        for depth in range(self._depth, 0, -1):
            board, orientation = divmod(int(self._stack.links[depth, board]), _LOW + 1)
            faces[self.order.cells[depth - 1]] = self.domains.orientations[orientation]
        return faces


def count_distinct(domains: Domains, boards: Array) -> int:
    """How many of these boards come first among their own turns."""
    if not len(boards):
        return 0
    first, rows = np.ones(len(boards), bool), np.arange(len(boards))
    for sources, images, scarce in domains.turnings:
        turned = np.array(images)[boards[:, sources]]
        at = (turned != boards).argmax(axis=1)
        earlier = turned[rows, at] < boards[rows, at]
        for orientation, most in scarce.items():
            earlier &= (boards == orientation).sum(axis=1) <= most
        for cell, fitting in domains.pin_fits.items():
            earlier &= np.isin(turned[:, cell], fitting)
        first &= ~earlier
    return int(first.sum())


def warm_up() -> None:
    list(Search(Domains(TilePuzzle(1, 1, (Tile(0, 0, 0, 0),)))).batches())
