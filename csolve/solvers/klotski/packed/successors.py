"""The keys that the moves of some positions lead to, in the form that a search stores.

Where `Rules.mirror` is set, a position and its mirror image are one. Of their two keys, the one
that comes first word by word stands for both.
"""

import numpy as np

from csolve.solvers.klotski.packed.hash_table import (
    Table,
    hash_of,
    prefetch_key,
    prefetch_slot,
    scramble,
)
from csolve.solvers.klotski.packed.moves import (
    HASH,
    LANDING,
    LIFT,
    MOVE,
    NO_PLACE,
    Array,
    Rules,
    list_moves,
    make_move,
)
from csolve.solvers.runtime.compiling import inlined, kernel

_BEFORE, _AFTER = range(2)  # the rows of `Rules.images`


@inlined
def _reflect_held(rules: Rules) -> None:
    images = rules.images
    for word in range(images.shape[1]):
        images[_BEFORE, word] = 0
    for piece in range(len(rules.held)):
        place = np.uint64(rules.mirror[np.uint64(rules.held[piece])])
        images[_BEFORE, np.uint64(rules.word_of[place])] += rules.bits[place]


@inlined
def _take_image_if_first(rules: Rules, move: int) -> None:
    """Replace a move's key and landing by their mirror images, if that key comes first."""
    images = rules.images
    next_keys = rules.next_keys
    lift = rules.mirror[np.uint64(rules.moves[move, LIFT])]
    landing = rules.mirror[np.uint64(rules.moves[move, LANDING])]
    make_move(rules, images, _BEFORE, lift, landing, images, _AFTER)
    word = 0
    while word < images.shape[1] - 1 and images[_AFTER, word] == next_keys[move, word]:
        word += 1
    if images[_AFTER, word] < next_keys[move, word]:
        for word in range(images.shape[1]):
            next_keys[move, word] = images[_AFTER, word]
        rules.moves[move, LANDING] = landing


@inlined
def _add_successors(rules: Rules, keys: Array, source: int, resting: int, listed: int) -> int:
    """List moves as `list_moves` does, and put the key of each in `rules.next_keys`."""
    moves = rules.moves
    end = list_moves(rules, keys, source, resting, listed)
    for move in range(listed, end):
        make_move(
            rules, keys, source, moves[move, LIFT], moves[move, LANDING], rules.next_keys, move
        )
    if len(rules.mirror) and end > listed:
        _reflect_held(rules)
        for move in range(listed, end):
            _take_image_if_first(rules, move)
    return end


@kernel
def list_successors(rules: Rules, keys: Array, landed: Array, sources: Array, table: Table) -> int:
    """List the moves of the batch `keys[sources]`, ready to be looked up, and return their number.

    `landed` has the place that each position's last move filled. Where a move is a whole path, the
    piece on that place is skipped: the parent position has already tried every place it can reach.
    """
    moves = rules.moves
    listed = 0
    for source in sources:
        resting = landed[source] if rules.metric == MOVE else NO_PLACE
        first = listed
        listed = _add_successors(rules, keys, source, resting, listed)
        for move in range(first, listed):
            if len(rules.mirror):
                moves[move, HASH] = hash_of(rules.hash_factors, rules.next_keys, move)
            else:
                moves[move, HASH] = scramble(moves[move, HASH])
            prefetch_slot(table, moves[move, HASH])
    for move in range(listed):
        prefetch_key(table, keys, moves[move, HASH])
    return listed


@kernel
def find_neighbours(rules: Rules, key: Array, among: Array, found: Array) -> int:
    """Put the rows of `among` that are one move from `key[0]` in `found`, and count them."""
    next_keys = rules.next_keys
    listed = _add_successors(rules, key, 0, NO_PLACE, 0)
    count = 0
    for row in range(len(among)):
        for move in range(listed):
            word = 0
            while word < among.shape[1] and among[row, word] == next_keys[move, word]:
                word += 1
            if word == among.shape[1]:
                found[count] = row
                count += 1
                break
    return count
