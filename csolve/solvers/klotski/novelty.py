"""Best-first search by novelty, which finds some plan where greed alone gets stuck.

Positions fall into classes, by where certain pieces lie. A position has novelty 1 if the place that
its last move filled is new to its class, 2 if that place is new beside some other piece's, and else
3. The search takes the most novel position first, and of those the cheapest. Hashes stand in for
positions and features, so it can miss a plan, and its failure proves nothing.
"""

from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from csolve.solvers.klotski.layers import mixed_up, path_to
from csolve.solvers.klotski.space import HASH, LANDING, LIFT, SCORE, Array, Rules, expand
from csolve.solvers.runtime.compiling import inlined, kernel

_EXPANDED, _LISTED = range(2)
_PARENT, _NEXT = 0, 3  # An entry also has the columns LIFT and LANDING.
_POSITIONS_A_TURN = 10_000
_OUT_OF_ROOM = -2
_COST_OF_A_MOVE = 3  # against one of breadth-first search


class Guide(NamedTuple):
    """By place: its share of a position's cost, and of the hash that names its class."""

    cost: Array
    label: Array


class _Queue(NamedTuple):
    """Only expanded positions have keys. The others wait as a move from their parent."""

    keys: Array
    parents: Array
    entries: Array
    heads: Array  # [novelty, cost]: the first and last of a list of entries, or 0
    tails: Array
    cheapest: Array  # by novelty: no list below this cost has an entry
    seen: Array  # hashes of positions
    marks: Array  # one bit for each hash of a feature
    counts: Array


def by_novelty(
    rules: Rules, start: Array, guide: Guide, positions: int
) -> Generator[int, None, Array | None]:
    """The keys of a way to a goal, if one is among this many positions (a power of two)."""
    costs = int(guide.cost.max()) * len(rules.held) + 2
    queue = _Queue(
        np.empty((positions, len(start)), np.int64),
        np.empty(positions, np.int32),
        np.empty((positions + len(rules.moves), 4), np.int32),
        np.zeros((3, costs), np.int32),
        np.empty((3, costs), np.int32),
        np.full(3, costs - 1),
        np.zeros(2 * positions + len(rules.moves), np.int64),
        np.zeros(positions + len(guide.cost), np.int64),
        np.array([0, 1]),
    )
    queue.keys[0], queue.parents[0], found = start, 0, -1
    while found == -1:
        found, tried = _explore(rules, guide, queue)
        yield _COST_OF_A_MOVE * tried
    return None if found == _OUT_OF_ROOM else queue.keys[path_to(queue.parents, found)]


@inlined
def _is_new(seen: Array, slots: int, value: int) -> bool:
    slot = value >> 20 & slots - 1
    while seen[slot] and seen[slot] != value:
        slot += 1
    new = not seen[slot]
    seen[slot] = value
    return new


@inlined
def _novelty(marks: Array, size: int, feature: int, held: Array, lift: int, landing: int) -> int:
    """From 0. A feature has a row of bits, one for each place, in which it marks its own too."""
    row, fresh = feature >> 20 & size - 1, 0
    first = not marks[row + (landing >> 6)] >> (landing & 63) & 1
    for place in held:
        other = landing if place == lift else place
        fresh |= ~marks[row + (other >> 6)] & 1 << (other & 63)
        marks[row + (other >> 6)] |= 1 << (other & 63)
    return 0 if first else 1 if fresh else 2


@inlined
def _follow(rules: Rules, keys: Array, index: int, parent: int, lift: int, landing: int) -> None:
    for word in range(keys.shape[1]):
        keys[index, word] = keys[parent, word]
    keys[index, rules.word[lift]] -= rules.bits[lift]
    keys[index, rules.word[landing]] += rules.bits[landing]


@kernel
def _explore(rules: Rules, guide: Guide, queue: _Queue) -> tuple[int, int]:
    """The number of a goal, or -1 to go on, or that it is out of room; and the moves tried."""
    keys, parents, entries, heads, tails, cheapest, seen, marks, counts = queue
    moves, held, room, tried = rules.moves, rules.held, len(keys), 0
    source, none = rules.sources[:1], rules.sources[:0]
    for _ in range(_POSITIONS_A_TURN):
        source[0] = here = counts[_EXPANDED]
        listed, cost, label = expand(rules, keys, source, none), 0, 0
        tried += listed + len(held) // 4
        for place in held:
            cost, label = cost + guide.cost[place], label + guide.label[place]
        if counts[_LISTED] + listed >= room:
            return _OUT_OF_ROOM, tried
        for move in range(listed):
            lift, landing = moves[move, LIFT], moves[move, LANDING]
            if moves[move, SCORE] == rules.wanted:
                _follow(rules, keys, here + 1, here, lift, landing)
                parents[here + 1] = here
                return here + 1, tried
            if _is_new(seen, 2 * room, mixed_up(moves[move, HASH]) | 1):
                own = mixed_up(label - guide.label[lift] + guide.label[landing])
                novelty = _novelty(marks, room, mixed_up(own + landing), held, lift, landing)
                price, entry = cost - guide.cost[lift] + guide.cost[landing], counts[_LISTED]
                entries[entry, _PARENT], entries[entry, _NEXT] = here, 0
                entries[entry, LIFT], entries[entry, LANDING] = lift, landing
                if heads[novelty, price]:
                    entries[tails[novelty, price], _NEXT] = entry
                else:
                    heads[novelty, price] = entry
                tails[novelty, price], cheapest[novelty] = entry, min(cheapest[novelty], price)
                counts[_LISTED] += 1
        entry = 0
        for novelty in range(3):
            while cheapest[novelty] < heads.shape[1] - 1 and not heads[novelty, cheapest[novelty]]:
                cheapest[novelty] += 1
            entry = heads[novelty, cheapest[novelty]]
            if entry:
                heads[novelty, cheapest[novelty]] = entries[entry, _NEXT]
                break
        if not entry:
            return _OUT_OF_ROOM, tried
        counts[_EXPANDED], parents[here + 1] = here + 1, entries[entry, _PARENT]
        _follow(
            rules, keys, here + 1, parents[here + 1], entries[entry, LIFT], entries[entry, LANDING]
        )
    return -1, tried
