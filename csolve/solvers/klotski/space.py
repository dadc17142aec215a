"""Sliding-block positions as numpy arrays. It shares no code with the encodings.

A place is a kind of piece at a corner. A row lists the places of one position in rising order,
so equal pieces need no names. A key is that row as a mixed-radix number in as few 64-bit words as
hold it: a uint64 if one will do, else a byte string, which numpy also sorts and searches.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from csolve.puzzles.grid import Cell, corner
from csolve.puzzles.klotski.rules import DIRECTIONS, Kind, KlotskiPuzzle, Position, beside

Array = NDArray[Any]
Group = tuple[Kind, Sequence[Cell], int]  # that many pieces of a kind share these corners
_WORD = 2**64
_CHUNK_WORDS = 2**18


class Space:
    def __init__(self, puzzle: KlotskiPuzzle, metric: str, groups: Sequence[Group]) -> None:
        self._metric = metric
        self.places = [(kind, at) for kind, corners, _ in groups for at in corners]
        self._number = {(kind.names, at): n for n, (kind, at) in enumerate(self.places)}
        self.slots: list[range] = []  # the places open to each entry of a row
        first = 0
        for _, corners, count in groups:
            self.slots += [range(first, first + len(corners))] * count
            first += len(corners)
        self._has_twins = len(self.slots) > len(groups)
        self._lay_out_keys()

        words = -(-puzzle.rows * puzzle.columns // 64)
        bits = [kind.spots[at] for kind, at in self.places]
        self.cells = _split(bits, words)
        onward = [
            [self._number.get((k.names, beside(at, d)), -1) if d in k.directions else -1
             for d in DIRECTIONS]
            for k, at in self.places
        ]  # fmt: skip
        self._onward = np.array(onward, np.int32).reshape(-1, 4)
        # A step that leaves the floor "needs" every cell, so the piece itself blocks it.
        needs = [
            bits[to] & ~bits[n] if to >= 0 else _WORD**words - 1
            for n, steps in enumerate(onward)
            for to in steps
        ]
        self._needs = _split(needs, words).reshape(words, -1, 4)
        slot_of = {self.places[s[0]][0].names[0]: i for i, s in enumerate(self.slots) if s}
        self._goal = [
            (slot_of[name], self._number.get(((name,), corner(cells)), -1))
            for name, cells in puzzle.goal.items()
        ]
        width = len(self.slots) if metric == "step" else len(self.places)
        self.chunk = max(1, _CHUNK_WORDS // (4 * width * words))

    @classmethod
    def around_start(cls, puzzle: KlotskiPuzzle, metric: str) -> Space:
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

    def _lay_out_keys(self) -> None:
        self._word_slots: list[list[int]] = [[]]
        scales, capacity = [], 1
        for index, slot in enumerate(self.slots):
            if capacity * len(slot) >= _WORD:
                self._word_slots.append([])
                capacity = 1
            self._word_slots[-1].append(index)
            scales.append((index, len(self._word_slots) - 1, capacity))
            capacity *= len(slot)
        self._scale = np.zeros((len(self.slots), len(self._word_slots)), np.uint64)
        for index, word, scale in scales:
            self._scale[index, word] = scale
        self._firsts = np.array([slot.start for slot in self.slots], np.int32)
        words = len(self._word_slots)
        self.key_type = np.dtype(np.uint64 if words == 1 else f"S{8 * words}")

    def pack(self, rows: Array) -> Array:
        digits = (rows - self._firsts).astype(np.uint64)
        return (digits @ self._scale).view(self.key_type).reshape(-1)

    def unpack(self, keys: Array) -> Array:
        words = keys.view(np.uint64).reshape(len(keys), len(self._word_slots))
        digits = np.empty((len(self.slots), len(keys)), np.int32)
        for word, indices in enumerate(self._word_slots):
            rest = words[:, word]
            for index in indices:
                radix = np.uint64(len(self.slots[index]))
                higher = rest // radix
                digits[index] = rest - higher * radix
                rest = higher
        return np.add(digits.T, self._firsts, order="C")

    def chunks(self, keys: Array) -> Iterator[Array]:
        """The rows of these keys, in pieces that bound the memory of one expansion."""
        for start in range(0, len(keys), self.chunk):
            yield self.unpack(keys[start : start + self.chunk])

    def key_of(self, kinds: Sequence[Kind], position: Position) -> Array:
        row = sorted(self._number[k.names, at] for k, at in zip(kinds, position, strict=True))
        return self.pack(np.array([row], np.int32))

    def positions(self, keys: Array) -> list[Position]:
        return [tuple(self.places[n][1] for n in row) for row in self.unpack(keys).tolist()]

    def won(self, keys: Array) -> Array:
        """Which keys are goal positions. It reads only the digits that the goal names."""
        won = np.ones(len(keys), bool)
        words = keys.view(np.uint64).reshape(len(keys), len(self._word_slots))
        for start in range(0, len(keys), _CHUNK_WORDS):
            part = slice(start, start + _CHUNK_WORDS)
            for index, place in self._goal:
                word, slot = self._scale[index].argmax(), self.slots[index]
                digit = words[part, word] // self._scale[index, word] % np.uint64(len(slot))
                won[part] &= digit == place - slot.start
        return won

    def successors(self, rows: Array) -> tuple[Array, Array]:
        """For each legal move, the index of its row and the key that it leads to."""
        source, slot, place = self.moves(rows)
        following = rows.take(source, axis=0)
        following[np.arange(len(source)), slot] = place
        if self._has_twins:
            following.sort(axis=1)
        return source, self.pack(following)

    def moves(self, rows: Array) -> tuple[Array, Array, Array]:
        """Each legal move, as the index of its row, the slot that moves and its new place."""
        taken = np.bitwise_or.reduce(self.cells.take(rows.T, axis=1), axis=1)
        clashes = self._needs.take(rows, axis=1)
        clashes &= taken[:, :, None, None]
        legal = np.flatnonzero(clashes[0] == 0 if len(taken) == 1 else ~clashes.any(axis=0))
        piece, direction = legal >> 2, legal & 3  # A piece is an index into the flattened rows.
        origins = rows.reshape(-1)
        place = self._onward[origins[piece], direction]
        if self._metric != "step":
            piece, place = self._travel_on(origins, taken, piece, place, direction)
        source = piece // len(self.slots)
        return source, piece - source * len(self.slots), place

    def _travel_on(
        self, origins: Array, taken: Array, piece: Array, place: Array, direction: Array
    ) -> tuple[Array, Array]:
        """Spread from the first steps, wave by wave, to all that one move reaches."""
        pieces, places, count = [piece], [place], len(self.places)
        behind = piece * count + origins[piece]
        while len(piece):
            wave = piece * count + place
            if self._metric == "move":
                piece, place = piece.repeat(4), self._onward[place].reshape(-1)
            else:
                place = self._onward[place, direction]
            others = taken[:, piece // len(self.slots)] ^ self.cells[:, origins[piece]]
            clear = (place >= 0) & ~(self.cells[:, place] & others).any(axis=0)
            piece, place = piece[clear], place[clear]
            if self._metric == "move":
                # Places alternate like a chessboard, so a wave can fall back only on the last.
                reached = without(distinct(piece * count + place), np.sort(behind))
                piece, place, behind = reached // count, reached % count, wave
            else:
                direction = direction[clear]
            pieces.append(piece)
            places.append(place)
        return np.concatenate(pieces), np.concatenate(places)


def _split(numbers: Sequence[int], words: int) -> Array:
    """Long bit sets as an array of [word, number]."""
    data = b"".join(number.to_bytes(8 * words, "little") for number in numbers)
    return np.frombuffer(data, "<u8").reshape(-1, words).T.copy()


def distinct(keys: Array) -> Array:
    """Sorts in place and drops repeats. np.unique hashes first, which is slower here."""
    keys.sort()
    keep = np.ones(len(keys), bool)
    keep[1:] = keys[1:] != keys[:-1]
    return keys[keep]


def among(keys: Array, ordered: Array) -> Array:
    """Which of the keys are in a sorted array."""
    if not len(ordered):
        return np.zeros(len(keys), bool)
    return ordered.take(ordered.searchsorted(keys), mode="clip") == keys


def without(keys: Array, ordered: Array) -> Array:
    return keys[~among(keys, ordered)]
