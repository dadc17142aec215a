"""Best-first search by novelty, which finds some plan where a greedy search gets stuck.

Positions fall into classes, by where certain pieces lie. A position is most novel if the place that
its last move filled is new to its class. It is less novel if that place is new only together with
the place of some other piece, and otherwise it is not novel. The search takes the most novel
position first, and of those the cheapest.

Positions and features are known only by their hashes. So the search can miss a plan, and its
failure proves nothing.
"""

from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from csolve.solvers.klotski.heuristic.band import path_to
from csolve.solvers.klotski.packed.hash_table import scramble
from csolve.solvers.klotski.packed.moves import (
    HASH,
    LANDING,
    LIFT,
    SCORE,
    Array,
    Rules,
    expand,
    make_move,
)
from csolve.solvers.runtime.compiling import inlined, kernel

_NOVELTIES = 3
_NEW_PLACE, _NEW_PAIR, _NOT_NEW = range(_NOVELTIES)
_PARENT, _LIFT, _LANDING, _NEXT = range(4)  # the columns of an entry in the queue
_NO_ENTRY = 0  # Entries are numbered from 1.
_CURRENT, _FREE_ENTRY = range(2)  # the indices of `_Search.counters`
_GOING, _FAILED = -1, -2
_UNUSED_HASH_BITS = 20  # The bits above these pick a slot or a row.
_POSITIONS_A_TURN = 10_000
_WORK_PER_MOVE = 3  # A move here counts as much work as this many of breadth-first search.


class Heuristic(NamedTuple):
    """Steers the search. Each array is by place, and is summed over the places of a position.

    The sum of `cost` is the position's cost, and the sum of `label` names its class.
    """

    cost: Array
    label: Array


class _Queue(NamedTuple):
    """The positions that wait to be expanded, each stored as a move from its parent.

    Each novelty and cost has a linked list of entries, which is first in, first out.
    """

    entries: Array  # [entry, column]
    heads: Array  # [novelty, cost]: the first entry of the list
    tails: Array  # [novelty, cost]: its last entry
    cheapest: Array  # by novelty: no list below this cost has an entry


class _Search(NamedTuple):
    """The state of a search. A position gets a number and a key only when it leaves the queue."""

    keys: Array
    parents: Array
    queue: _Queue
    seen: Array  # a hash set of the hashes of all the positions that were queued
    marks: Array  # rows of bits, as `_mark_features` describes
    counters: Array  # the position to expand next, and the first entry that is still unused


def by_novelty(
    rules: Rules, start: Array, heuristic: Heuristic, positions: int
) -> Generator[int, None, Array | None]:
    """The keys of a walk to a goal, or None if the search finds none within `positions`.

    `positions` must be a power of two.
    """
    search = _new_search(rules, start, heuristic, positions)
    found = _GOING
    while found == _GOING:
        found, work = _explore(rules, heuristic, search)
        yield _WORK_PER_MOVE * work
    if found == _FAILED:
        return None
    return search.keys[path_to(search.parents, found)]


def _new_search(rules: Rules, start: Array, heuristic: Heuristic, positions: int) -> _Search:
    """Allocate a search that holds only the start.

    `seen` and `marks` have spare words at their ends, so that no index has to wrap round.
    """
    costs = int(heuristic.cost.max()) * len(rules.held) + 2
    queue = _Queue(
        entries=np.empty((positions + len(rules.moves), 4), np.int32),
        heads=np.zeros((_NOVELTIES, costs), np.int32),
        tails=np.empty((_NOVELTIES, costs), np.int32),
        cheapest=np.full(_NOVELTIES, costs - 1),
    )
    search = _Search(
        keys=np.empty((positions, len(start)), np.int64),
        parents=np.empty(positions, np.int32),
        queue=queue,
        seen=np.zeros(2 * positions + len(rules.moves), np.int64),
        marks=np.zeros(positions + len(heuristic.cost), np.int64),
        counters=np.array([0, 1]),
    )
    search.keys[0] = start
    search.parents[0] = 0
    return search


@inlined
def _add_if_new(seen: Array, slots: int, hashed: int) -> bool:
    """Add a hash to the set, and say whether it was new."""
    value = hashed | 1  # 0 marks a free slot.
    slot = (value >> _UNUSED_HASH_BITS) & (slots - 1)
    while seen[slot] and seen[slot] != value:
        slot += 1
    is_new = not seen[slot]
    seen[slot] = value
    return is_new


@inlined
def _mark_features(
    marks: Array, rows: int, label: int, held: Array, lift: int, landing: int
) -> int:
    """Record the position that a move leads to from `held`, and return its novelty.

    The class and the landing together pick a row of bits, which starts at any word of `marks` and
    has one bit for each place. The row shows the places that have been held together with this
    landing in this class, the landing itself included.
    """
    feature = scramble(scramble(label) + landing)
    row = (feature >> _UNUSED_HASH_BITS) & (rows - 1)
    # Bit n of a row is bit `n & 63` of its word `n >> 6`.
    is_known_place = (marks[row + (landing >> 6)] >> (landing & 63)) & 1
    new_pairs = 0
    for before in held:
        place = landing if before == lift else before
        word = row + (place >> 6)
        bit = 1 << (place & 63)
        new_pairs |= bit & ~marks[word]
        marks[word] |= bit
    if not is_known_place:
        return _NEW_PLACE
    return _NEW_PAIR if new_pairs else _NOT_NEW


@inlined
def _push(queue: _Queue, entry: int, novelty: int, cost: int) -> None:
    queue.entries[entry, _NEXT] = _NO_ENTRY
    if queue.heads[novelty, cost] == _NO_ENTRY:
        queue.heads[novelty, cost] = entry
    else:
        queue.entries[queue.tails[novelty, cost], _NEXT] = entry
    queue.tails[novelty, cost] = entry
    queue.cheapest[novelty] = min(queue.cheapest[novelty], cost)


@inlined
def _pop(queue: _Queue) -> int:
    """Take the most novel entry, and of those the cheapest, if there is any."""
    heads = queue.heads
    highest_cost = heads.shape[1] - 1
    for novelty in range(_NOVELTIES):
        cost = queue.cheapest[novelty]
        while cost < highest_cost and heads[novelty, cost] == _NO_ENTRY:
            cost += 1
        queue.cheapest[novelty] = cost
        entry = heads[novelty, cost]
        if entry != _NO_ENTRY:
            heads[novelty, cost] = queue.entries[entry, _NEXT]
            return entry
    return _NO_ENTRY


@inlined
def _cost_and_label(heuristic: Heuristic, held: Array) -> tuple[int, int]:
    cost = 0
    label = 0
    for place in held:
        cost += heuristic.cost[place]
        label += heuristic.label[place]
    return cost, label


@inlined
def _add_position(rules: Rules, search: _Search, parent: int, lift: int, landing: int) -> int:
    """Give the position after this move the next number, and make it the current one."""
    number = search.counters[_CURRENT] + 1
    make_move(rules, search.keys, parent, lift, landing, search.keys, number)
    search.parents[number] = parent
    search.counters[_CURRENT] = number
    return number


@kernel
def _explore(rules: Rules, heuristic: Heuristic, search: _Search) -> tuple[int, int]:
    """Search for one turn. It returns the number of a goal, `_GOING` or `_FAILED`, and its work."""
    moves = rules.moves
    held = rules.held
    entries = search.queue.entries
    counters = search.counters
    room = len(search.keys)
    work = 0
    for _ in range(_POSITIONS_A_TURN):
        here = counters[_CURRENT]
        listed = expand(rules, search.keys, here)  # It also fills `held`.
        work += listed + len(held) // 4
        cost, label = _cost_and_label(heuristic, held)
        if counters[_FREE_ENTRY] + listed >= room:
            return _FAILED, work

        for move in range(listed):
            lift = moves[move, LIFT]
            landing = moves[move, LANDING]
            if moves[move, SCORE] == rules.winning_score:
                return _add_position(rules, search, here, lift, landing), work
            if not _add_if_new(search.seen, 2 * room, scramble(moves[move, HASH])):
                continue
            next_label = label - heuristic.label[lift] + heuristic.label[landing]
            novelty = _mark_features(search.marks, room, next_label, held, lift, landing)
            next_cost = cost - heuristic.cost[lift] + heuristic.cost[landing]
            entry = counters[_FREE_ENTRY]
            entries[entry, _PARENT] = here
            entries[entry, _LIFT] = lift
            entries[entry, _LANDING] = landing
            _push(search.queue, entry, novelty, next_cost)
            counters[_FREE_ENTRY] += 1

        best = _pop(search.queue)
        if best == _NO_ENTRY:
            return _FAILED, work
        parent = entries[best, _PARENT]
        _add_position(rules, search, parent, entries[best, _LIFT], entries[best, _LANDING])
    return _GOING, work
