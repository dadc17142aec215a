"""Sliding-block positions as rows of 64-bit words, and their moves. No encoding shares this code.

A place is a kind of piece at a corner. A piece with no twin has a bit field that holds its place.
Twins have one bit for each place, so they need no names. Either way each place adds a constant to
one word of the key, so a move is a subtraction and an addition, and so is the change of the hash.
"""

from collections.abc import Sequence
from copy import copy
from random import Random
from typing import Any, NamedTuple, Self

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from csolve.puzzles.grid import Cell, corner, shifted
from csolve.puzzles.klotski.rules import DIRECTIONS, METRICS, Kind, KlotskiPuzzle, Position, beside
from csolve.solvers.runtime.compiling import inlined, kernel

Array = NDArray[Any]
Group = tuple[Kind, Sequence[Cell], int]  # that many pieces of a kind share these corners
STEP, SLIDE, MOVE = range(3)
SOURCE, LIFT, LANDING, HASH, SCORE = range(5)  # the columns of a list of moves
BARRED = -(2**20)  # the score of a place that covers a cell which the goal wants empty
_BITS = 63  # of a word, so that a key stays positive
_BATCH_MOVES = 2048


class Rules(NamedTuple):
    """A space as the kernels take it. A position is won if its scores add up to `wanted`."""

    metric: int
    wanted: int
    batch: int  # positions whose moves are sure to fit in `moves`
    word: Array  # by place: its word of the key,
    bits: Array  # what it adds to that word,
    mask: Array  # the bits that show whether a piece is there,
    hashes: Array  # and what it adds to the hash
    score: Array
    cells: Array  # [word, place]
    onward: Array  # [place, direction]: the next place, or -1
    needs: Array  # [word, place, direction]: the cells that this step enters
    fields: Array  # for each lone piece: its word, shift, mask and first place
    flags: Array  # by word: the bits of twins
    flagged: Array  # [word, bit]: their places
    factors: Array  # by word: its multiplier in the hash
    held: Array  # The rest is scratch space.
    movable: Array
    taken: Array
    visits: Array
    sources: Array
    moves: Array
    following: Array


class Space:
    def __init__(self, puzzle: KlotskiPuzzle, metric: str, groups: Sequence[Group]) -> None:
        self.puzzle = puzzle
        self.places = [(kind, at) for kind, corners, _ in groups for at in corners]
        self.number = {(kind.names, at): n for n, (kind, at) in enumerate(self.places)}
        self.slots: list[range] = []  # the places open to each piece
        first = 0
        for _, corners, count in groups:
            self.slots += [range(first, first + len(corners))] * count
            first += len(corners)
        # Each further place that a piece reaches covers one more empty cell.
        gaps = max(1, len(puzzle.floor) - sum(map(len, puzzle.pieces.values())))
        most = sum(min(len(slot), gaps, 4 if metric == "step" else gaps) for slot in self.slots)
        batch = max(1, _BATCH_MOVES // most)
        layout, steps = self._layout(groups), self._steps()
        self.words = len(layout["flags"])
        self.rules = Rules(
            METRICS.index(metric),
            len(puzzle.goal),
            batch,
            score=self._scores(),
            held=np.empty(len(self.slots), np.int64),
            movable=np.empty(len(self.slots), np.int64),
            taken=np.empty(len(steps["cells"]), np.int64),
            visits=np.zeros(len(self.places) + 1, np.int64),
            moves=np.empty((batch * most + 1, 5), np.int64),
            sources=np.empty(batch, np.int32),
            following=np.empty((batch * most, self.words), np.int64),
            **layout,
            **steps,
        )

    @classmethod
    def around_start(cls, puzzle: KlotskiPuzzle, metric: str) -> Self:
        """Only the places that the pieces can get to, which packs a position tighter."""
        starts = dict(zip(puzzle.slots, puzzle.start, strict=True))
        groups: list[Group] = []
        for kind in puzzle.kinds:
            left = {starts[name] for name in kind.names}
            while left:
                corners = kind.reachable(min(left))
                groups.append((kind, corners, len(left.intersection(corners))))
                left.difference_update(corners)
        return cls(puzzle, metric, groups)

    def _layout(self, groups: Sequence[Group]) -> dict[str, Array]:
        entries: list[tuple[int, int, int]] = []
        fields, flags, word, used = [], [], 0, 0
        for _, corners, count in groups:
            width = (len(corners) - 1).bit_length() if count == 1 else 1
            for _ in range(1 if count == 1 else len(corners)):
                if used + width > _BITS:
                    word, used = word + 1, 0
                if count == 1:
                    fields.append((word, used, (1 << width) - 1, len(entries)))
                    entries += [
                        (word, n << used, (1 << width) - 1 << used) for n in range(len(corners))
                    ]
                else:
                    flags.append((word, used, len(entries)))
                    entries.append((word, 1 << used, 1 << used))
                used += width
        own = dict(zip(("word", "bits", "mask"), np.array(entries, np.int64).T.copy(), strict=True))
        own |= {
            "flags": np.zeros(word + 1, np.int64),
            "flagged": np.zeros((word + 1, 64), np.int64),
        }
        for at, bit, place in flags:
            own["flags"][at] |= 1 << bit
            own["flagged"][at, bit] = place
        own["factors"] = np.frombuffer(Random(0).randbytes(8 * (word + 1)), np.int64) | 1
        own["hashes"] = own["bits"] * own["factors"][own["word"]]
        return own | {"fields": np.array(fields, np.int64).reshape(-1, 4)}

    def _steps(self) -> dict[str, Array]:
        words = -(-self.puzzle.rows * self.puzzle.columns // 64)
        data = b"".join(kind.spots[at].to_bytes(8 * words, "little") for kind, at in self.places)
        cells = np.frombuffer(data, "<i8").reshape(-1, words).T.astype(np.int64, order="C")
        onward = np.array(
            [
                self.number.get((kind.names, beside(at, way)), -1) if way in kind.directions else -1
                for kind, at in self.places
                for way in DIRECTIONS
            ],
            np.int64,
        ).reshape(-1, 4)
        # A step that leaves the floor "needs" every cell, so the piece itself blocks it.
        needs = np.where(onward < 0, -1, cells[:, onward] & ~cells[:, :, None])
        return {"cells": cells, "onward": onward, "needs": np.ascontiguousarray(needs)}

    def _scores(self) -> Array:
        puzzle, score = self.puzzle, np.zeros(len(self.places), np.int64)
        wanted = {
            (one, corner(cells))
            for name, cells in puzzle.goal.items()
            for one in puzzle.stand_ins(name)
        }
        for place, (kind, at) in enumerate(self.places):
            barred = puzzle.empty and puzzle.empty & shifted(kind.shape, *at)
            score[place] = BARRED if barred else (kind.names[0], at) in wanted
        return score

    def with_rules(self, **changes: Any) -> Self:
        other = copy(self)
        other.rules = self.rules._replace(**changes)
        return other

    def pack(self, rows: Array) -> Array:
        """The keys of these rows of places."""
        keys = np.zeros((len(rows), self.words), np.int64)
        for places in rows.T:
            keys[np.arange(len(rows)), self.rules.word[places]] += self.rules.bits[places]
        return keys

    def unpack(self, keys: Array) -> Array:
        """Rows of places in rising order."""
        _unpack(
            self.rules,
            np.ascontiguousarray(keys),
            rows := np.empty((len(keys), len(self.slots)), np.int64),
        )
        return np.sort(rows, axis=1)

    def keys_of(self, positions: Sequence[Position]) -> Array:
        kinds = self.puzzle.slots.values()
        rows = [
            [self.number[k.names, at] for k, at in zip(kinds, p, strict=True)] for p in positions
        ]
        return self.pack(np.array(rows, np.int64))

    def positions(self, keys: Array) -> list[Position]:
        return [tuple(self.places[n][1] for n in row) for row in self.unpack(keys).tolist()]

    def won(self, keys: Array) -> Array:
        return self.rules.score[self.unpack(keys)].sum(axis=1) == self.rules.wanted

    def successors(self, keys: Array) -> tuple[Array, Array]:
        """For each legal move, the index of its position and the key that it leads to."""
        keys, moves = np.ascontiguousarray(keys), np.empty((0, 3), np.int64)
        moves = np.empty((_list_moves(self.rules, keys, moves), 3), np.int64)
        _list_moves(self.rules, keys, moves)
        following, each = keys[moves[:, SOURCE]], np.arange(len(moves))
        for column, sign in ((LIFT, -1), (LANDING, 1)):
            following[each, self.rules.word[moves[:, column]]] += (
                sign * self.rules.bits[moves[:, column]]
            )
        return moves[:, SOURCE], following


@inlined
def decode(
    keys: Array, index: int, fields: Array, flags: Array, flagged: Array, held: Array
) -> None:
    """Put the places of one position in `held`."""
    for lone in range(len(fields)):
        held[lone] = fields[lone, 3] + (
            keys[index, fields[lone, 0]] >> fields[lone, 1] & fields[lone, 2]
        )
    count = len(fields)
    for word in range(len(flags)):
        rest = keys[index, word] & flags[word]
        while rest:
            held[count] = flagged[word, trailing_zeros(rest)]
            rest &= rest - 1
            count += 1


@kernel
def expand(rules: Rules, keys: Array, sources: Array, parents: Array) -> int:
    """List the moves of these positions in `rules.moves`, and return their number.

    Where a move is a whole path, the piece that has just moved is left out, since the parent
    reached all that it can. `parents` may be empty.
    """
    held, taken, visits, moves = rules.held, rules.taken, rules.visits, rules.moves
    cells, onward, needs, hashes, score = (
        rules.cells,
        rules.onward,
        rules.needs,
        rules.hashes,
        rules.score,
    )
    low_needs, low_cells, movable = needs[0], cells[0], rules.movable
    count, words, skipping = 0, len(taken), rules.metric == MOVE and len(parents) > 0
    visit = visits[-1]  # A place was reached by the piece in hand if it has this number.
    for source in sources:
        decode(keys, source, rules.fields, rules.flags, rules.flagged, held)
        whole_hash = whole_score = low = 0
        for piece in range(len(held)):
            place = np.uint64(held[piece])
            whole_hash += hashes[place]
            whole_score += score[place]
            low |= low_cells[place]
        for word in range(1, words):
            taken[word] = 0
            for piece in range(len(held)):
                taken[word] |= cells[word, held[piece]]
        free = 0
        for piece in range(len(held)):  # Without a branch, which would be hard to predict.
            place, ways = np.uint64(held[piece]), 0
            for way in range(4):
                ways |= (low_needs[place, way] & low == 0) << way
            movable[np.uint64(free)] = held[piece] << 4 | ways
            free += ways != 0
        for piece in range(free):
            lift, ways = np.uint64(movable[piece] >> 4), movable[piece] & 15
            word = rules.word[lift]
            if skipping and (keys[source, word] ^ keys[parents[source], word]) & rules.mask[lift]:
                continue
            others, here, done = low & ~low_cells[lift], lift, count
            visit += 1
            visits[lift] = visit
            while True:  # The moves listed so far are the queue of places to go on from.
                while ways:
                    way = trailing_zeros(ways)
                    ways &= ways - 1
                    landing = onward[here, way]
                    while landing >= 0 and visits[np.uint64(landing)] != visit:
                        clash = low_cells[np.uint64(landing)] & others
                        for word in range(1, words):
                            clash |= cells[word, landing] & taken[word] & ~cells[word, lift]
                        if clash:
                            break
                        visits[np.uint64(landing)] = visit
                        row, there = np.uint64(count), np.uint64(landing)
                        moves[row, SOURCE], moves[row, LIFT], moves[row, LANDING] = (
                            source,
                            lift,
                            there,
                        )
                        moves[row, HASH] = whole_hash - hashes[lift] + hashes[there]
                        moves[row, SCORE] = whole_score - score[lift] + score[there]
                        count += 1
                        landing = onward[landing, way] if rules.metric == SLIDE else -1
                if rules.metric != MOVE or done == count:
                    break
                here = np.uint64(moves[done, LANDING])
                done += 1
                for way in range(4):
                    ways |= (low_needs[here, way] & others == 0) << way
    visits[-1] = visit
    return count


@kernel
def _unpack(rules: Rules, keys: Array, rows: Array) -> None:
    for index in range(len(keys)):
        decode(keys, index, rules.fields, rules.flags, rules.flagged, rows[index])


@kernel
def _list_moves(rules: Rules, keys: Array, found: Array) -> int:
    """Count the moves of all these positions, and list them in `found` unless that is empty."""
    sources, total = rules.sources[:1], 0
    for index in range(len(keys)):
        sources[0] = index
        for move in range(expand(rules, keys, sources, sources[:0])):
            for column in range(3 if len(found) else 0):
                found[total, column] = rules.moves[move, column]
            total += 1
    return total
