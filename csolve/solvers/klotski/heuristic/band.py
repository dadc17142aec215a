"""Shortens and splices plans by an exact search of their band, the positions close to them."""

from collections.abc import Generator, Sequence
from typing import NamedTuple

import numpy as np

from csolve.solvers.klotski.exhaustive.expansion import NO_GOAL
from csolve.solvers.klotski.exhaustive.layers import Layers
from csolve.solvers.klotski.packed.hash_table import Table, find
from csolve.solvers.klotski.packed.moves import (
    HASH,
    LANDING,
    NO_PLACE,
    SCORE,
    SOURCE,
    Array,
    Rules,
    work_of_batch,
)
from csolve.solvers.klotski.packed.space import Space
from csolve.solvers.klotski.packed.successors import list_successors
from csolve.solvers.runtime.compiling import kernel

_FULL_TABLE_WORK = 2  # A move counts as this much work where the table keeps every position.
_POSITIONS_A_TURN = 50_000
_UNREACHED = -1  # as the parent of a position


class _Search(NamedTuple):
    parents: Array  # by position; the first is its own parent
    landed: Array  # by position: the place that the move from its parent filled
    queue: Array  # the positions that have been reached


def shortest_near(space: Space, walks: Sequence[Array], size: int) -> Generator[int, None, Array]:
    """The shortest walk to a goal within a band around these walks.

    The band has the walks' own positions, and about `size` more.
    """
    keys = np.concatenate(walks)
    band = Layers(space, _without_repeats(keys), np.inf, keep_all=True)
    enough = size + len(keys)
    while band.can_grow and band.count < enough:
        for work in band.extend():
            yield _FULL_TABLE_WORK * work
            if band.count >= enough:
                break
    return (yield from _shortest_within(band))


def _without_repeats(keys: Array) -> Array:
    """The keys without duplicates, in their first order, so that the start is still first."""
    _, first_indices = np.unique(keys, axis=0, return_index=True)
    return keys[np.sort(first_indices)]


def _shortest_within(band: Layers) -> Generator[int, None, Array]:
    """The keys of a shortest walk from position 0 to a goal. There must be one."""
    keys = band.store.keys
    search = _Search(
        parents=np.full(band.count, _UNREACHED, np.int32),
        landed=np.full(band.count, NO_PLACE, np.int32),
        queue=np.zeros(band.count, np.int64),
    )
    search.parents[0] = 0
    expanded = 0
    queued = 1
    won = NO_GOAL
    while won == NO_GOAL and expanded < queued:
        expanded, queued, won, work = _search_within(
            band.space.rules, keys, band.store.table, search, expanded, queued
        )
        yield _FULL_TABLE_WORK * work
    return keys[path_to(search.parents, won)]


def path_to(parents: Array, last: int) -> list[int]:
    """The numbers of the positions from the first one to this one."""
    path = [last]
    while parents[path[-1]] != path[-1]:
        path.append(int(parents[path[-1]]))
    return path[::-1]


@kernel
def _search_within(
    rules: Rules, keys: Array, table: Table, search: _Search, expanded: int, queued: int
) -> tuple[int, int, int, int]:
    """Go on for one turn with a breadth-first search that keeps to the positions in the table.

    It returns the new `expanded` and `queued`, the number of the goal that it reached, and its
    work.
    """
    moves = rules.moves
    stop = expanded + _POSITIONS_A_TURN
    work = 0
    while expanded < min(stop, queued):
        batch = search.queue[expanded : min(expanded + rules.batch_size, queued)]
        listed = list_successors(rules, keys, search.landed, batch, table)
        for move in range(listed):
            found = find(table, keys, moves[move, HASH], rules.next_keys, move)
            if found >= 0 and search.parents[found] == _UNREACHED:
                search.parents[found] = moves[move, SOURCE]
                search.landed[found] = moves[move, LANDING]
                search.queue[queued] = found
                queued += 1
                if moves[move, SCORE] == rules.winning_score:
                    return expanded, queued, found, work
        expanded += len(batch)
        work += work_of_batch(rules, len(batch), listed)
    return expanded, queued, NO_GOAL, work
