"""Explores one cluster in a single call of a kernel, and finds each position's distance.

A breadth-first search from the board lists the positions, and keeps the moves between them.
A second one goes back from the won positions along those moves.
"""

from typing import NamedTuple

import numpy as np

from csolve.base.errors import GaveUp
from csolve.solvers.klotski.levels.tray import Board, Tray
from csolve.solvers.klotski.packed.hash_table import (
    Table,
    find,
    hash_of,
    scramble,
    slots_for,
    store,
)
from csolve.solvers.klotski.packed.moves import (
    HASH,
    LANDING,
    LIFT,
    NO_PLACE,
    SCORE,
    Array,
    Rules,
    list_moves,
    make_move,
)
from csolve.solvers.runtime.compiling import inlined, kernel
from csolve.solvers.runtime.memory_limit import NO_MEMORY

UNSOLVABLE = -1
TOO_LARGE = -2
_MOVES_A_POSITION = 16  # There is room for this many on average.
_BYTES_A_POSITION = 4 * (_MOVES_A_POSITION + 8)  # apart from its key
_FIRST_ROOM = 2**12
_MOST_ROOM = 2**26  # Moves are numbered in 31 bits.
_WHOLE = -1  # in place of a depth to stop at


class _Graph(NamedTuple):
    """Positions are numbered as they are found, and the board itself is number 0."""

    keys: Array
    slot_of: Array
    first_move: Array  # by position: where its moves start in `targets`
    targets: Array  # by move: the position that it leads to
    distance: Array  # by position: from the goal, or `UNSOLVABLE`
    queue: Array  # the positions that have a distance, nearest first


class Cluster:
    """The cluster that was explored last. It has `size` positions.

    `work` counts the positions of all explorations.
    """

    def __init__(self, tray: Tray, memory: float) -> None:
        self._tray = tray
        self._memory = memory
        self.space = tray.holding(0)
        self.size = 0
        self.work = 0
        self._solvable = 0
        self._allocate(_FIRST_ROOM)

    def _allocate(self, room: int) -> None:
        if room * (_BYTES_A_POSITION + 8 * self._tray.words) > self._memory or room > _MOST_ROOM:
            raise GaveUp(NO_MEMORY)
        self._room = room
        self._table = Table(np.zeros(slots_for(room), np.uint32), 0)
        slot_of, first_move, distance, queue = np.empty((4, room + 1), np.int32)
        keys = np.empty((room + 1, self._tray.words), np.int64)
        targets = np.empty(room * _MOVES_A_POSITION, np.int32)
        self._graph = _Graph(keys, slot_of, first_move, targets, distance, queue)

    def rate(self, board: Board, most: float, depth: int = _WHOLE) -> int:
        """The greatest distance in the board's cluster, or `UNSOLVABLE`.

        It is `TOO_LARGE` past `most` positions. With a `depth`, it only looks for a plan of at most
        so many moves, and `UNSOLVABLE` says that there is none.
        """
        self.space = self._tray.holding(len(board))
        places = np.array(board, np.int64)
        limit = int(min(most, _MOST_ROOM + 1))
        while True:
            rating, self.size, self._solvable = _rate(
                self.space.rules, places, depth, limit, self._table, self._graph
            )
            self.work += self.size
            if rating != TOO_LARGE or self.size > most:
                return rating
            self._allocate(2 * self._room)

    @property
    def keys(self) -> Array:
        return self._graph.keys[: self.size]

    def board(self, number: int) -> Board:
        board: Board = self.space.unpack(self._graph.keys[number : number + 1])[0].tolist()
        return board

    def hardest(self) -> Board:
        return self.board(self._graph.queue[self._solvable - 1])

    def at_distance(self, distance: int) -> list[int]:
        numbers: list[int] = np.flatnonzero(self._graph.distance[: self.size] == distance).tolist()
        return numbers

    def walk(self) -> list[Board]:
        """A shortest way from the board to the goal."""
        graph = self._graph
        numbers = [0]
        while graph.distance[here := numbers[-1]]:
            near = graph.targets[graph.first_move[here] : graph.first_move[here + 1]]
            numbers.append(near[graph.distance[near].argmin()])
        return list(map(self.board, numbers))


@inlined
def _enter(table: Table, graph: _Graph, slot: int, hashed: int, number: int, is_won: bool) -> None:
    store(table, slot, hashed, number)
    graph.slot_of[number] = slot
    graph.distance[number] = 0 if is_won else UNSOLVABLE


@inlined
def _enter_board(rules: Rules, places: Array, table: Table, graph: _Graph) -> None:
    keys = graph.keys
    for word in range(keys.shape[1]):
        keys[0, word] = 0
    score = 0
    for place in places:
        keys[0, rules.word_of[place]] += rules.bits[place]
        score += rules.score[place]
    hashed = hash_of(rules.hash_factors, keys, 0)
    _enter(
        table, graph, ~find(table, keys, hashed, keys, 0), hashed, 0, score == rules.winning_score
    )


@inlined
def _list_positions(
    rules: Rules, depth: int, most: int, table: Table, graph: _Graph
) -> tuple[int, bool]:
    """The number of positions found, and whether there was room for all that are needed."""
    keys, moves = graph.keys, rules.moves
    size = 1
    stored = 0
    source = 0
    layer_end = 1
    while source < size:
        if source == layer_end:
            layer_end = size
            depth -= depth != _WHOLE
        if depth == 0 or (depth != _WHOLE and graph.distance[source] == 0):
            break
        listed = list_moves(rules, keys, source, NO_PLACE, 0)
        if size > most or size + listed >= len(keys) or stored + listed > len(graph.targets):
            return size, False
        graph.first_move[source] = stored
        for move in range(listed):
            make_move(rules, keys, source, moves[move, LIFT], moves[move, LANDING], keys, size)
            hashed = scramble(moves[move, HASH])
            number = find(table, keys, hashed, keys, size)
            if number < 0:
                _enter(
                    table, graph, ~number, hashed, size, moves[move, SCORE] == rules.winning_score
                )
                number = size
                size += 1
            graph.targets[np.uint64(stored + move)] = number
        stored += listed
        source += 1
    for unexpanded in range(source, size + 1):
        graph.first_move[unexpanded] = stored
    return size, True


@inlined
def _measure(graph: _Graph, size: int) -> int:
    """Give a distance to each position that has one, and count them."""
    queue, distance = graph.queue, graph.distance
    queued = 0
    for number in range(size):
        queue[queued] = number
        queued += distance[number] == 0
    done = 0
    while done < queued:
        here = queue[done]
        for move in range(graph.first_move[here], graph.first_move[here + 1]):
            there = np.uint64(graph.targets[np.uint64(move)])
            if distance[there] == UNSOLVABLE:
                distance[there] = distance[here] + 1
                queue[queued] = there
                queued += 1
        done += 1
    return queued


@kernel
def _rate(
    rules: Rules, places: Array, depth: int, most: int, table: Table, graph: _Graph
) -> tuple[int, int, int]:
    """The rating, the number of positions, and the number of solvable ones."""
    _enter_board(rules, places, table, graph)
    size, has_room = _list_positions(rules, depth, most, table, graph)
    for number in range(size):
        table.slots[graph.slot_of[number]] = 0
    if not has_room:
        return TOO_LARGE, size, 0
    solvable = _measure(graph, size)
    rating = graph.distance[graph.queue[solvable - 1]] if solvable else UNSOLVABLE
    return rating, size, solvable
