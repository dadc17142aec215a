"""Depth-first search over batches of partial boards, compiled with numba.

A backtracker that places one tile at a time loses most of its time to mispredicted branches. Here
each pass does one thing to a whole batch, without branching. Cells are filled as a staircase that
grows from one corner, and candidates are looked up by two keys. The order of the cells matters more
than raw speed, so a small random sample estimates the size of the tree for each order, and the
smallest tree is searched.

A partial board is a few words: first its counters, then its slots as bit fields (see `layout`), and
last its budget, if it has one (see `budgets`). The stack has a level for each depth, which holds
one batch of boards with that many tiles. A board's tiles are not in its words. It has a link
instead, to its last tile and to its parent in the level before.

Extending a level takes three passes: list the candidates of its next boards, drop those that do not
fit, and build the next level from the rest. A pass drops items without a branch: it copies each
item to the end of the kept ones, and adds the result of its test, 0 or 1, to their count.
"""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

import numpy as np

from csolve.puzzles.tiles.domains import Domains
from csolve.puzzles.tiles.rules import Tile, TilePuzzle
from csolve.solvers.runtime.compiling import inlined, kernel
from csolve.solvers.tiles.budgets import GUARDS, rim_budget
from csolve.solvers.tiles.layout import (
    MASK,
    NONE,
    UNIT,
    WORD,
    WORD_BITS,
    Array,
    Counters,
    Order,
    Table,
    Tables,
    U,
    assign_slots,
    orders,
    pack_counters,
)

_BATCH = 2**12  # candidates tried at once
_STACK_BYTES = 2**26
_WORD_BYTES = 8
_PLACEMENTS_BETWEEN_PAUSES = 2**20
_SAMPLE = 400  # An estimate samples this many boards at each depth.
_SMALL_TREE = 1e6  # An order with so few placements is good enough.
_ALWAYS_WRITTEN = 8  # So many candidates are written for each board, even if it has fewer.
# An entry or a link is one word. `word >> _HIGH` is a board's number, and `word & _LOW` the rest.
_HIGH = 32
_LOW = 2**_HIGH - 1
# A level's cursor has its number of boards, the next one to extend, and how many of that one's
# candidates an earlier batch has taken.
_SIZE, _NEXT, _SKIP = range(3)


class _Plan(NamedTuple):
    """All that the kernels know of the puzzle and the order of its cells.

    A slot is given as its word, its shift and its mask, and all three are 0 where there is none.
    """

    # These are by depth.
    lookups: Array  # where the cell's table starts in `bounds`, and its factor and mask
    lookup_slots: Array  # the two slots whose keys give the bucket
    check_slots: Array  # by side, a further slot that the tile must match
    write_slots: Array  # by side, the slot that the tile leaves its key in
    cost_rows: Array  # the row of `costs`, or `NONE` if there is no budget
    # These serve every depth.
    bounds: Array  # those of all tables, one after another, as positions in `candidates`
    candidates: Array  # the orientations of all tables
    keys: Array  # by side and orientation: the code of its colour
    wants: Array  # the same for the colour that may touch it
    counter_fields: Array
    costs: Array

    def from_depth(self, depth: int) -> "_Plan":
        """The plan for a stack whose first level has this depth."""
        return self._replace(
            lookups=self.lookups[depth:],
            lookup_slots=self.lookup_slots[depth:],
            check_slots=self.check_slots[depth:],
            write_slots=self.write_slots[depth:],
            cost_rows=self.cost_rows[depth:],
        )


class _Stack(NamedTuple):
    words: Array  # by depth, word and board
    links: Array  # by depth and board: its parent, and in the low half its last orientation
    cursors: Array  # by depth
    entries: Array  # the candidates in hand: a board, and in the low half a place in `candidates`


@inlined
def _list_candidates(plan: _Plan, stack: _Stack, depth: int) -> int:
    """Fill `entries` from the buckets of the level's next boards, and return their number."""
    entries = stack.entries
    cursor = stack.cursors[depth]
    batch = stack.links.shape[1]
    table_start, factor, mask = plan.lookups[depth]
    word_a, shift_a, mask_a = plan.lookup_slots[depth, 0]
    word_b, shift_b, mask_b = plan.lookup_slots[depth, 1]
    words_a = stack.words[depth, word_a]
    words_b = stack.words[depth, word_b]
    bounds = plan.bounds[table_start:]
    board = cursor[_NEXT]
    size = cursor[_SIZE]
    skip = cursor[_SKIP]
    listed = 0
    start = 0
    while board < size and listed < batch:
        a = (words_a[U(board)] >> shift_a) & mask_a
        b = (words_b[U(board)] >> shift_b) & mask_b
        bucket = (a * factor + b) & mask
        start = bounds[U(bucket)]
        count = bounds[U(bucket + 1)] - start - skip
        entry = (board << _HIGH) + start + skip
        # A loop of fixed length needs no branch. The next board overwrites any surplus entries.
        for n in range(_ALWAYS_WRITTEN):
            entries[U(listed) + U(n)] = entry + n
        if count > _ALWAYS_WRITTEN:
            for n in range(min(count, batch - listed)):
                entries[U(listed) + U(n)] = entry + n
        board += 1
        listed += count
        skip = 0
    if listed > batch:  # The last bucket did not fit, so the next batch goes on within it.
        board -= 1
        skip = (entries[batch - 1] & _LOW) + 1 - start
    cursor[_NEXT] = board
    cursor[_SKIP] = skip
    return min(listed, batch)


@inlined
def _link_available(plan: _Plan, stack: _Stack, depth: int, listed: int) -> int:
    """Make a link in the next level for each entry whose tile has a copy left, and count them."""
    entries = stack.entries
    links = stack.links[depth + 1]
    words = stack.words[depth]
    word_of = plan.counter_fields[WORD]
    mask_of = plan.counter_fields[MASK]
    candidates = plan.candidates
    kept = 0
    for n in range(listed):
        entry = entries[U(n)]
        orientation = candidates[U(entry & _LOW)]
        links[U(kept)] = (entry & ~_LOW) | orientation
        counters = words[U(word_of[U(orientation)]), U(entry >> _HIGH)]
        kept += (counters & mask_of[U(orientation)]) != 0
    return kept


@inlined
def _keep_matching(plan: _Plan, stack: _Stack, depth: int, size: int) -> int:
    """Keep the links whose tile matches those slots that the table lookup has not checked."""
    links = stack.links[depth + 1]
    words = stack.words[depth]
    for side in range(len(plan.keys)):
        word, shift, mask = plan.check_slots[depth, side]
        if mask:
            kept = 0
            for n in range(size):
                link = links[U(n)]
                links[U(kept)] = link
                wanted = (words[word, U(link >> _HIGH)] >> shift) & mask
                kept += wanted == plan.keys[side, U(link & _LOW)]
            size = kept
    return size


@inlined
def _keep_within_budget(plan: _Plan, stack: _Stack, depth: int, size: int) -> int:
    if plan.cost_rows[depth] == NONE:
        return size
    links = stack.links[depth + 1]
    budgets = stack.words[depth][-1]
    costs = plan.costs[plan.cost_rows[depth]]
    kept = 0
    for n in range(size):
        link = links[U(n)]
        links[U(kept)] = link
        remaining = budgets[U(link >> _HIGH)] - costs[U(link & _LOW)]
        kept += (remaining & GUARDS) == GUARDS
    return kept


@inlined
def _copy_parents(old: Array, new: Array, links: Array, size: int) -> None:
    for word in range(len(old)):
        source = old[word]
        target = new[word]
        for n in range(size):
            target[U(n)] = source[U(links[U(n)] >> _HIGH)]


@inlined
def _lay_tiles(plan: _Plan, depth: int, words: Array, links: Array, size: int) -> None:
    """On each board, take the linked tile from its counter, pay for it, and write its keys."""
    word_of = plan.counter_fields[WORD]
    unit_of = plan.counter_fields[UNIT]
    for n in range(size):
        orientation = U(links[U(n)] & _LOW)
        words[U(word_of[orientation]), U(n)] -= unit_of[orientation]
    if plan.cost_rows[depth] != NONE:
        for n in range(size):
            words[-1, U(n)] -= plan.costs[plan.cost_rows[depth], U(links[U(n)] & _LOW)]
    for side in range(len(plan.keys)):
        word, shift, mask = plan.write_slots[depth, side]
        if mask:
            target = words[word]
            keys = plan.wants[side]
            other_bits = ~(mask << shift)
            for n in range(size):
                key = keys[U(links[U(n)] & _LOW)]
                target[U(n)] = (target[U(n)] & other_bits) | (key << shift)


@kernel
def _extend(plan: _Plan, stack: _Stack, depth: int) -> int:
    """Make the next level from this one's next boards, and return its size."""
    size = _list_candidates(plan, stack, depth)
    size = _link_available(plan, stack, depth, size)
    size = _keep_matching(plan, stack, depth, size)
    size = _keep_within_budget(plan, stack, depth, size)
    cursor = stack.cursors[depth + 1]
    cursor[_SIZE] = size
    cursor[_NEXT] = 0
    cursor[_SKIP] = 0
    if depth + 1 < len(plan.lookups):  # A full board needs only its link.
        links = stack.links[depth + 1]
        words = stack.words[depth + 1]
        _copy_parents(stack.words[depth], words, links, size)
        _lay_tiles(plan, depth, words, links, size)
    return size


@inlined
def _read_solutions(stack: _Stack, size: int, found: Array) -> None:
    """Follow the links of the last level's boards, and write their orientations by depth."""
    for n in range(size):
        board = n
        for depth in range(found.shape[1] - 1, -1, -1):
            link = stack.links[depth + 1, board]
            found[n, depth] = link & _LOW
            board = link >> _HIGH


@kernel
def _descend(plan: _Plan, stack: _Stack, depth: int, found: Array) -> tuple[int, int, int]:
    """Search for a while, and return the depth reached and the numbers of placements and solutions.

    If `found` has columns, it stops at the first batch of solutions, and puts them there. The depth
    is -1 once the search is complete.
    """
    last = len(plan.lookups) - 1
    placed = 0
    solved = 0
    while depth >= 0 and placed < _PLACEMENTS_BETWEEN_PAUSES:
        if stack.cursors[depth, _NEXT] == stack.cursors[depth, _SIZE]:
            depth -= 1
            continue
        size = _extend(plan, stack, depth)
        placed += size
        if depth < last:
            if size > 0:
                depth += 1
            continue
        solved += size
        if size > 0 and found.shape[1] > 0:
            _read_solutions(stack, size, found)
            break
    return depth, placed, solved


def _new_stack(empty_board: Array, levels: int, batch: int) -> _Stack:
    stack = _Stack(
        words=np.zeros((levels, len(empty_board), batch), np.int64),
        links=np.zeros((levels, batch), np.int64),
        cursors=np.zeros((levels, 3), np.int64),
        entries=np.zeros(batch + _ALWAYS_WRITTEN, np.int64),
    )
    stack.words[0, :, 0] = empty_board
    stack.cursors[0, _SIZE] = 1
    return stack


def _counters_of(domains: Domains) -> Counters:
    if not domains.puzzle.reuse:
        return pack_counters(domains, domains.copies)
    # All tiles share one counter, which stays at 1 because its unit is 0.
    fields = np.zeros((3, len(domains.orientations)), np.int64)
    fields[MASK] = 1
    return Counters(np.ones(1, np.int64), fields)


def _joined(tables: list[Table]) -> tuple[Array, Array, Array]:
    """The plan's `lookups`, `bounds` and `candidates`. A table that recurs is stored once."""
    start_of: dict[int, int] = {}
    bounds = []
    candidates = []
    bounds_before = 0
    candidates_before = 0
    for table in tables:
        if id(table) not in start_of:
            start_of[id(table)] = bounds_before
            bounds.append(table.bounds + candidates_before)
            candidates.append(table.orientations)
            bounds_before += len(table.bounds)
            candidates_before += len(table.orientations)
    lookups = [(start_of[id(table)], table.factor, table.mask) for table in tables]
    return np.array(lookups), np.concatenate(bounds), np.concatenate(candidates)


class Search:
    """A depth-first search for the boards of a puzzle.

    The rim must have one colour, as after `Domains.by_rim`. While `listing` is false, the search
    only counts, and its batches have no columns.
    """

    def __init__(
        self, domains: Domains, order: Order | None = None, memory: int | None = None
    ) -> None:
        self.domains = domains
        self.placements = 0
        self.listing = True
        self._tables = Tables(domains, domains.codes)
        self._wants = np.array(domains.wants, np.int64).T.copy()
        self._counters = _counters_of(domains)
        self._depth = 0
        self.order = order or self._best_order()
        self._plan, empty_board = self._prepare(self.order)
        levels = len(self.order) + 1
        stack_bytes = min(_STACK_BYTES, memory // 2) if memory else _STACK_BYTES
        board_bytes = _WORD_BYTES * (len(empty_board) + 1)  # with its link
        batch = min(_BATCH, stack_bytes // (levels * board_bytes))
        self._stack = _new_stack(empty_board, levels, int(max(2, batch)))

    def _prepare(self, order: Order) -> tuple[_Plan, Array]:
        """The plan, and the words of the empty board."""
        slots = assign_slots(self.domains.puzzle, order)
        budget = rim_budget(self.domains, order, slots)
        to_look_up = np.full((len(order), 2), NONE)
        to_check = slots.reads.copy()
        tables = []
        for depth, reads in enumerate(slots.reads.tolist()):
            sides = [side for side, slot in enumerate(reads) if slot != NONE][:2]
            side_a, side_b, *_ = *sides, NONE, NONE
            table = self._tables.table(self.domains.allowed[order[depth]], side_a, side_b)
            tables.append(table)
            for place, side in enumerate(sides):
                to_look_up[depth, place] = reads[side]
                if table.exact:
                    to_check[depth, side] = NONE
        lookups, bounds, candidates = _joined(tables)
        slot_fields = self._slot_fields(slots.total)
        plan = _Plan(
            lookups=lookups,
            lookup_slots=slot_fields[to_look_up],
            check_slots=slot_fields[to_check],
            write_slots=slot_fields[slots.writes],
            cost_rows=budget.rows,
            bounds=bounds,
            candidates=candidates,
            keys=self._tables.keys,
            wants=self._wants,
            counter_fields=self._counters.fields,
            costs=budget.costs,
        )
        counters = self._counters.words
        last_slot_word = slot_fields[:, 0].max()
        empty_board = np.zeros(max(len(counters), last_slot_word + 1), np.int64)
        empty_board[: len(counters)] = counters
        if budget.rows[0] != NONE:
            empty_board = np.append(empty_board, budget.start)
        return plan, empty_board

    def _slot_fields(self, slots: int) -> Array:
        """The word, shift and mask of each slot, and a last row of zeros for the index `NONE`."""
        width = self._tables.key_count.bit_length()
        mask = (1 << width) - 1
        first_word = len(self._counters.words)
        fields = []
        for slot in range(slots):
            word, place = divmod(slot, WORD_BITS // width)
            fields.append((first_word + word, place * width, mask))
        return np.array([*fields, (0, 0, 0)])

    def _best_order(self) -> Order:
        distinct_orders = list(dict.fromkeys(orders(self.domains.puzzle.graph)))
        best = distinct_orders[0]
        smallest = inf
        for order in distinct_orders:
            size = self._estimate(order, smallest)
            if size < smallest:
                best = order
                smallest = size
            if smallest < _SMALL_TREE:
                break
        return best

    def _estimate(self, order: Order, enough: float) -> float:
        """The size of the tree, from a random sample of each depth.

        It stops early once the size has passed `enough`.
        """
        rng = np.random.default_rng(0)
        plan, empty_board = self._prepare(order)
        levels = 2  # the sample, and the boards that extend it
        batch = min(8 * _BATCH, _STACK_BYTES // (levels * _WORD_BYTES * len(empty_board)))
        stack = _new_stack(empty_board, levels, batch)
        cursor = stack.cursors[0]
        weight = 1.0  # how many boards of the tree each one in hand stands for
        total = 0.0
        for depth in range(len(order)):
            size = _extend(plan.from_depth(depth), stack, 0)
            if not size:
                break
            # If the batch had room for only some of the sample, those stand for the rest too.
            weight *= int(cursor[_SIZE]) / max(1, int(cursor[_NEXT]))
            total += weight * size
            if total > enough:
                break
            weight *= max(1, size / _SAMPLE)
            sample = rng.permutation(size)[:_SAMPLE]
            stack.words[0, :, : len(sample)] = stack.words[1][:, sample]
            cursor[_SIZE] = len(sample)
            cursor[_NEXT] = 0
            cursor[_SKIP] = 0
        return total

    def batches(self) -> Iterator[Array]:
        """Batches of solutions, each a row of orientations. An empty batch is a pause."""
        batch = self._stack.links.shape[1]
        depth_of_cell = np.argsort(self.order)
        found = np.empty((batch, len(depth_of_cell)), np.int64)
        without_columns = np.empty((0, 0), np.int64)
        while self._depth >= 0:
            into = found if self.listing else without_columns
            self._depth, placed, solved = _descend(self._plan, self._stack, self._depth, into)
            self.placements += placed
            if self.listing:
                yield found[:solved, depth_of_cell]
            else:
                yield np.empty((solved, 0), np.int64)

    def partial(self) -> list[Tile | None]:
        """One of the deepest partial boards on the stack, with None for each empty cell."""
        faces: list[Tile | None] = [None] * len(self.order)
        board = 0
        for depth in range(self._depth, 0, -1):
            link = int(self._stack.links[depth, board])
            faces[self.order[depth - 1]] = self.domains.orientations[link & _LOW]
            board = link >> _HIGH
        return faces


def count_distinct(domains: Domains, boards: Array) -> int:
    """Count the boards that are lexically first among those of their turns that are solutions.

    It turns boards as `Domains.turned` does, but a whole batch at once.
    """
    if not len(boards):
        return 0
    is_first = np.ones(len(boards), bool)
    rows = np.arange(len(boards))
    images = np.array(domains.images)
    for sources, shifts, scarce in domains.turnings:
        turned = images[shifts, boards[:, sources]]
        first_difference = (turned != boards).argmax(axis=1)
        has_earlier_turn = turned[rows, first_difference] < boards[rows, first_difference]
        for orientation, most in scarce.items():
            has_earlier_turn &= (turned == orientation).sum(axis=1) <= most
        for cell, fitting in domains.pin_fits.items():
            has_earlier_turn &= np.isin(turned[:, cell], fitting)
        is_first &= ~has_earlier_turn
    return int(is_first.sum())


def warm_up() -> None:
    list(Search(Domains(TilePuzzle(1, 1, (Tile(0, 0, 0, 0),)))).batches())
