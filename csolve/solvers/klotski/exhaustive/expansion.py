"""Grows a breadth-first layer in two phases: parallel expansion, and then serial insertion.

An `Expander` lists the successors of some positions, and keeps as candidates those that the hash
table lacks. It changes nothing that is shared, so many can work at once. Meanwhile one thread
inserts the candidates of those that have finished, in a fixed order, and drops the duplicates. An
expander may miss an entry that is being made, which only leaves one more duplicate. So a layer has
the same order with any number of threads. A thread that works alone inserts each batch at once.

A search may be capped: positions fall into classes, and `capacities` says how many more positions
each class may take. Unlike the width of a beam, a capacity is for the whole search and not for one
layer. The upper 32 bits of each place's score then hold a label, and the labels of a position add
up to its class.
"""

from typing import NamedTuple

import numpy as np

from csolve.solvers.klotski.exhaustive.store import Store
from csolve.solvers.klotski.packed.hash_table import (
    FETCH_AHEAD,
    LOWER_HALF,
    Table,
    find,
    prefetch_slot,
    store,
)
from csolve.solvers.klotski.packed.moves import HASH, LANDING, SCORE, Array, Rules, work_of_batch
from csolve.solvers.klotski.packed.space import Space
from csolve.solvers.klotski.packed.successors import list_successors
from csolve.solvers.runtime.compiling import inlined, kernel

NO_GOAL = -1
_LABEL_SHIFT = 32


def labelled(scores: Array, labels: Array) -> Array:
    """Add to each place's score the label that a capped search needs."""
    return scores + (labels << _LABEL_SHIFT)


class _Candidates(NamedTuple):
    """The notes have the columns of a list of moves."""

    keys: Array
    notes: Array


class Expander:
    """Expands positions on one thread, and holds the `count` candidates that result.

    `capacities` is empty if the search is not capped. Otherwise its length is a power of two.
    """

    def __init__(self, space: Space, capacities: Array) -> None:
        self._rules = space.for_another_thread().rules
        self._capacities = capacities
        self._candidates = _Candidates(
            np.empty((0, space.words), np.int64),
            np.empty((0, self._rules.moves.shape[1]), np.int64),
        )
        self.count = 0

    @property
    def bytes_held(self) -> int:
        return sum(array.nbytes for array in self._candidates)

    def explore(self, known: Store, sources: Array) -> int:
        """List the candidates that these rows of the store lead to, and return the work."""
        self.count = 0
        total_work = 0
        while len(sources):
            self._make_room()
            expanded, self.count, work = _explore(
                self._rules,
                known.keys,
                known.landed,
                known.table,
                self._capacities,
                sources,
                self._candidates,
                self.count,
            )
            sources = sources[expanded:]
            total_work += work
        return total_work

    @property
    def batch_moves(self) -> int:
        return len(self._rules.moves)

    def grow(self, known: Store, sources: Array) -> tuple[int, int, int]:
        """Expand and insert in one go, for as long as the store has room for `batch_moves` more.

        It returns how many sources it has expanded, the row of the first goal, and its work.
        """
        expanded, known.rows, won, work = _grow(
            self._rules,
            known.keys,
            known.landed,
            known.table,
            self._capacities,
            sources,
            known.rows,
        )
        return expanded, won, work

    def _make_room(self) -> None:
        needed = self.count + len(self._rules.moves)
        if needed > len(self._candidates.keys):
            for array in self._candidates:
                array.resize((2 * needed, array.shape[1]), refcheck=False)

    def admit(self, known: Store) -> int:
        """Insert the new candidates, and return the row of the first goal, or `NO_GOAL`.

        The store must have room for them all.
        """
        known.rows, won = _admit(
            self._candidates,
            self.count,
            self._capacities,
            self._rules.winning_score,
            known.keys,
            known.landed,
            known.table,
            known.rows,
        )
        return won


@inlined
def _class_of(capacities: Array, score: int) -> int:
    return (score >> _LABEL_SHIFT) & (len(capacities) - 1)


@inlined
def _is_class_full(capacities: Array, score: int) -> bool:
    return len(capacities) > 0 and capacities[_class_of(capacities, score)] == 0


@kernel
def _explore(
    rules: Rules,
    keys: Array,
    landed: Array,
    table: Table,
    capacities: Array,
    sources: Array,
    candidates: _Candidates,
    count: int,
) -> tuple[int, int, int]:
    """Add to the `count` candidates, batch by batch, for as long as there is room.

    It returns how many sources it has expanded, the new `count`, and its work.
    """
    moves = rules.moves
    expanded = 0
    work = 0
    while expanded < len(sources) and count + len(moves) <= len(candidates.keys):
        batch = sources[expanded : expanded + rules.batch_size]
        listed = list_successors(rules, keys, landed, batch, table)
        for move in range(listed):
            if _is_class_full(capacities, moves[move, SCORE]):
                continue
            if find(table, keys, moves[move, HASH], rules.next_keys, move) >= 0:
                continue
            for word in range(keys.shape[1]):
                candidates.keys[count, word] = rules.next_keys[move, word]
            candidates.notes[count, HASH] = moves[move, HASH]
            candidates.notes[count, SCORE] = moves[move, SCORE]
            candidates.notes[count, LANDING] = moves[move, LANDING]
            count += 1
        expanded += len(batch)
        work += work_of_batch(rules, len(batch), listed)
    return expanded, count, work


@kernel
def _admit(
    candidates: _Candidates,
    count: int,
    capacities: Array,
    winning_score: int,
    keys: Array,
    landed: Array,
    table: Table,
    rows: int,
) -> tuple[int, int]:
    """Insert the candidates that are new and whose class is not full.

    It returns the new number of `rows`, and the row of the first goal among them, or `NO_GOAL`.
    """
    notes = candidates.notes
    won = NO_GOAL
    for candidate in range(count):
        prefetch_slot(table, notes[min(candidate + FETCH_AHEAD, count - 1), HASH])
        hashed = notes[candidate, HASH]
        score = notes[candidate, SCORE]
        if _is_class_full(capacities, score):
            continue
        found = find(table, keys, hashed, candidates.keys, candidate)
        if found >= 0:
            continue
        for word in range(keys.shape[1]):
            keys[rows, word] = candidates.keys[candidate, word]
        store(table, ~found, hashed, rows)  # `~found` is the free slot.
        landed[rows] = notes[candidate, LANDING]
        if len(capacities):
            capacities[_class_of(capacities, score)] -= 1
        if won == NO_GOAL and (score & LOWER_HALF) == winning_score:
            won = rows
        rows += 1
    return rows, won


@kernel
def _grow(
    rules: Rules,
    keys: Array,
    landed: Array,
    table: Table,
    capacities: Array,
    sources: Array,
    rows: int,
) -> tuple[int, int, int, int]:
    """It returns the number of sources expanded, the new `rows`, the first goal, and its work."""
    room = min(len(keys), table.base + len(table.slots) // 2)
    listing = _Candidates(rules.next_keys, rules.moves)
    expanded = 0
    work = 0
    first_won = NO_GOAL
    while expanded < len(sources) and rows + len(rules.moves) <= room:
        batch = sources[expanded : expanded + rules.batch_size]
        listed = list_successors(rules, keys, landed, batch, table)
        rows, won = _admit(
            listing, listed, capacities, rules.winning_score, keys, landed, table, rows
        )
        if first_won == NO_GOAL:
            first_won = won
        expanded += len(batch)
        work += work_of_batch(rules, len(batch), listed)
    return expanded, rows, first_won, work
