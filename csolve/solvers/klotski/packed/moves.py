"""Sliding-block positions packed into integers, and the kernel that lists their moves.

A *place* is a kind of piece at a corner. Places are numbered, and a position is the set of places
that hold a piece. A move *lifts* a piece from one place and *lands* it on another.

The *key* of a position is a row of 64-bit words. A lone piece has a bit field in the key, which
says where it is. Twins, which are pieces that can take each other's places, have one bit for each
place instead, so they need no names. Either way, each place adds a constant to one word of the key.
Each place also adds a constant to the position's hash, and one to its score. So a move changes each
of the three by one subtraction and one addition.

A set of cells is a row of words too, with one bit for each cell. Most boards fit in the first word,
so the kernels keep that one in a variable, and look at the others only where they must.

An index is often cast to `uint64`, which spares numba's test for a negative one.
The SAT encodings share none of this code.
"""

from typing import Any, NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from csolve.solvers.runtime.compiling import inlined, kernel

Array = NDArray[Any]
Index = int | np.integer[Any]  # in a kernel, where it may have been cast
STEP, SLIDE, MOVE = range(3)  # the metrics, in the order of METRICS
WAYS = 4  # The directions are numbered in the order of DIRECTIONS. A set of them has a bit each.
# The columns of a list of moves. SOURCE is the number of the position before the move. HASH and
# SCORE belong to the position after it.
SOURCE, LIFT, LANDING, HASH, SCORE = range(5)
NO_PLACE = -1
_WORD, _SHIFT, _MASK, _FIRST_PLACE = range(4)  # the columns of `Rules.fields`
_ALL_WAYS = 2**WAYS - 1
_LATEST_VISIT = -1  # the index in `Rules.visits` that keeps the counter between calls


class Rules(NamedTuple):
    """The tables that describe a puzzle to the kernels. `Space` builds them."""

    metric: int
    winning_score: int  # A position is won if the scores of its places add up to this.
    batch_size: int  # The moves of this many positions are sure to fit in `moves`.

    # By place.
    word_of: Array  # the word of the key that it belongs to
    bits: Array  # what it adds to that word
    hashes: Array  # what it adds to the hash
    score: Array  # what it adds to the score
    cells: Array  # [word, place]: the cells that it covers
    neighbour: Array  # [place, direction]: the place one step on, or -1
    entered: Array  # [word, place, direction]: the cells that this step newly covers
    mirror: Array  # its mirror image; empty unless a position and its image are to count as one

    # How to read a key.
    fields: Array  # [lone piece, column]: its bit field, and the place that the value 0 means
    twin_bits: Array  # by word: the bits that belong to twins
    twin_places: Array  # [word, bit]: the place that such a bit stands for
    hash_factors: Array  # by word: its multiplier in the hash

    # Working memory, since a kernel makes no arrays.
    held: Array  # the places of the position that was last decoded
    movable: Array  # for each piece that can move: its place, shifted above its open directions
    occupied: Array  # by word, from the second on: the cells that the position covers
    visits: Array  # by place: the number of the last visit that reached it
    moves: Array  # [move, column]: the moves of a batch of positions
    next_keys: Array  # [move, word]: the keys that they lead to
    images: Array  # [row, word]: a position's mirror image, before and after a move


@inlined
def _decode(rules: Rules, keys: Array, index: int, held: Array) -> None:
    """Put the places of the position `keys[index]` in `held`."""
    fields = rules.fields
    for piece in range(len(fields)):
        shifted = keys[index, fields[piece, _WORD]] >> fields[piece, _SHIFT]
        held[piece] = fields[piece, _FIRST_PLACE] + (shifted & fields[piece, _MASK])
    count = len(fields)
    for word in range(len(rules.twin_bits)):
        bits = keys[index, word] & rules.twin_bits[word]
        while bits:
            held[count] = rules.twin_places[word, trailing_zeros(bits)]
            bits &= bits - 1
            count += 1


@inlined
def _add_up_held(rules: Rules) -> tuple[int, int, int]:
    """The hash and score of the position in `held`, and the first word of the cells it covers.

    The other words of those cells go into `rules.occupied`.
    """
    held = rules.held
    total_hash = 0
    total_score = 0
    occupied = 0
    for piece in range(len(held)):
        place = np.uint64(held[piece])
        total_hash += rules.hashes[place]
        total_score += rules.score[place]
        occupied |= rules.cells[0, place]
    for word in range(1, len(rules.occupied)):
        rules.occupied[word] = 0
        for piece in range(len(held)):
            rules.occupied[word] |= rules.cells[word, held[piece]]
    return total_hash, total_score, occupied


@inlined
def _open_ways(entered: Array, place: Index, occupied: int) -> int:
    """The directions in which a step from this place is free, as far as the first word shows."""
    ways = 0
    for way in range(WAYS):
        is_open = (entered[0, place, way] & occupied) == 0
        ways |= is_open << way
    return ways


@inlined
def _find_movable(rules: Rules, occupied: int) -> int:
    """List the held pieces that have an open direction in `rules.movable`, and count them.

    Every piece is written, and the next one overwrites it if it is stuck. That avoids a branch
    which would be hard to predict.
    """
    held = rules.held
    count = 0
    for piece in range(len(held)):
        ways = _open_ways(rules.entered, np.uint64(held[piece]), occupied)
        rules.movable[np.uint64(count)] = (held[piece] << WAYS) | ways
        count += ways != 0
    return count


@inlined
def _collides(rules: Rules, lift: Index, landing: int, others: int) -> bool:
    """Whether the lifted piece would land on another.

    `others` is the first word of the cells that the other pieces cover.
    """
    cells = rules.cells
    if cells[0, np.uint64(landing)] & others:
        return True
    for word in range(1, len(rules.occupied)):
        others_in_word = rules.occupied[word] & ~cells[word, lift]
        if cells[word, landing] & others_in_word:
            return True
    return False


@inlined
def _list_piece_moves(
    rules: Rules,
    source: int,
    lift: Index,
    ways: int,
    others: int,
    others_hash: int,
    others_score: int,
    visit: int,
    count: int,
) -> int:
    """Add the moves of one lifted piece to the `count` listed so far, and return the new count.

    Where a move is a whole path, this is a breadth-first search whose queue is the list itself.
    It marks each place that it reaches with `visit`, so old marks never have to be cleared.
    """
    moves = rules.moves
    visits = rules.visits
    visits[lift] = visit
    here = lift
    next_in_queue = count
    while True:
        while ways:
            way = trailing_zeros(ways)
            ways &= ways - 1
            landing = rules.neighbour[here, way]
            while landing >= 0 and visits[np.uint64(landing)] != visit:
                if _collides(rules, lift, landing, others):
                    break
                there = np.uint64(landing)
                visits[there] = visit
                row = np.uint64(count)
                moves[row, SOURCE] = source
                moves[row, LIFT] = lift
                moves[row, LANDING] = there
                moves[row, HASH] = others_hash + rules.hashes[there]
                moves[row, SCORE] = others_score + rules.score[there]
                count += 1
                landing = rules.neighbour[landing, way] if rules.metric == SLIDE else -1
        if rules.metric != MOVE or next_in_queue == count:
            return count
        here = np.uint64(moves[next_in_queue, LANDING])
        next_in_queue += 1
        ways = _open_ways(rules.entered, here, others)


@inlined
def list_moves(rules: Rules, keys: Array, source: int, resting: int, count: int) -> int:
    """Add the moves of `keys[source]` to the `count` in `rules.moves`, and return the new count.

    The piece on the place `resting` is left out. The position's places stay in `rules.held`.
    """
    visit = rules.visits[_LATEST_VISIT]
    _decode(rules, keys, source, rules.held)
    total_hash, total_score, occupied = _add_up_held(rules)
    for piece in range(_find_movable(rules, occupied)):
        if rules.movable[piece] >> WAYS == resting:
            continue
        lift = np.uint64(rules.movable[piece] >> WAYS)
        ways = rules.movable[piece] & _ALL_WAYS
        others = occupied & ~rules.cells[0, lift]
        others_hash = total_hash - rules.hashes[lift]
        others_score = total_score - rules.score[lift]
        visit += 1
        count = _list_piece_moves(
            rules, source, lift, ways, others, others_hash, others_score, visit, count
        )
    rules.visits[_LATEST_VISIT] = visit
    return count


@kernel
def expand(rules: Rules, keys: Array, source: int) -> int:
    """List all the moves of `keys[source]` in `rules.moves`, and return their number."""
    return list_moves(rules, keys, source, NO_PLACE, 0)


@inlined
def make_move(
    rules: Rules, keys: Array, source: int, lift: int, landing: int, into: Array, row: int
) -> None:
    """Set `into[row]` to the key that this move makes of `keys[source]`."""
    at = np.uint64(row)
    for word in range(keys.shape[1]):
        into[at, word] = keys[np.uint64(source), word]
    into[at, np.uint64(rules.word_of[np.uint64(lift)])] -= rules.bits[np.uint64(lift)]
    into[at, np.uint64(rules.word_of[np.uint64(landing)])] += rules.bits[np.uint64(landing)]


@inlined
def work_of_batch(rules: Rules, positions: int, moves: int) -> int:
    """The work of expanding positions, in moves tried. Looking at a piece counts as half a move."""
    return moves + positions * len(rules.held) // 2


@kernel
def decode_all(rules: Rules, keys: Array, rows: Array) -> None:
    """Fill each row with the places of its key."""
    for index in range(len(keys)):
        _decode(rules, keys, index, rows[index])


@kernel
def list_all_moves(rules: Rules, keys: Array, found: Array) -> int:
    """Count the moves of all these positions.

    Unless `found` is empty, it gets their columns SOURCE, LIFT and LANDING.
    """
    total = 0
    for index in range(len(keys)):
        for move in range(expand(rules, keys, index)):
            if len(found):
                found[total, SOURCE] = rules.moves[move, SOURCE]
                found[total, LIFT] = rules.moves[move, LIFT]
                found[total, LANDING] = rules.moves[move, LANDING]
            total += 1
    return total
