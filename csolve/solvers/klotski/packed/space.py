"""Numbers the places of a puzzle, builds the kernels' tables, and converts positions to keys.

The module `moves` explains places and keys.
"""

from collections.abc import Iterator, Sequence
from copy import copy
from functools import cached_property
from math import ceil, prod
from random import Random
from typing import Any, NamedTuple, Self

import numpy as np

from csolve.puzzles.grid import Cell, Cells, corner, shifted
from csolve.puzzles.klotski.rules import DIRECTIONS, METRICS, Kind, KlotskiPuzzle, Position, beside
from csolve.solvers.klotski.packed.moves import WAYS, Array, Rules, decode_all, list_all_moves

_BARRED = -(2**20)  # the score of a place that covers a cell which the goal wants empty
_BITS = 63  # A key uses only this many bits of a word, so that it stays positive.
_BATCH_MOVES = 2048
_WORDS_OF_PADDING = 16
EVERY_CELL = -1  # a word with all its bits set


class Group(NamedTuple):
    """This many pieces of one kind share these corners.

    If the pieces are taken off the board, their bits of the key stay reserved, and are 0.
    """

    kind: Kind
    corners: Sequence[Cell]
    pieces: int
    is_on_board: bool = True


class _KeyLayout:
    """Gives each place its bits of the key. The attributes mean what they do in `Rules`.

    `in_use` has, by word, the bits of the pieces that are on the board.
    """

    def __init__(self, groups: Sequence[Group]) -> None:
        self.word_of: list[int] = []
        self.bits: list[int] = []
        self.in_use: list[int] = []
        self.fields: list[tuple[int, int, int, int]] = []
        self.twin_bits: list[int] = []
        self.twin_places: list[list[int]] = []
        self._start_word()
        for group in groups:
            if group.pieces == 1:
                self._add_lone_piece(group)
            else:
                self._add_twins(group)

    def _start_word(self) -> None:
        self._used_bits = 0
        self.in_use.append(0)
        self.twin_bits.append(0)
        self.twin_places.append([0] * 64)

    def _reserve(self, width: int) -> tuple[int, int]:
        """The word and the lowest bit of a new field, which never spans two words."""
        if self._used_bits + width > _BITS:
            self._start_word()
        shift = self._used_bits
        self._used_bits += width
        return len(self.twin_bits) - 1, shift

    def _add_lone_piece(self, group: Group) -> None:
        places = len(group.corners)
        width = (places - 1).bit_length()
        word, shift = self._reserve(width)
        mask = (1 << width) - 1
        if group.is_on_board:
            first_place = len(self.word_of)
            self.fields.append((word, shift, mask, first_place))
            self.in_use[word] |= mask << shift
        self.word_of += [word] * places
        self.bits += [value << shift for value in range(places)]

    def _add_twins(self, group: Group) -> None:
        for _ in group.corners:
            word, shift = self._reserve(1)
            if group.is_on_board:
                self.twin_bits[word] |= 1 << shift
                self.in_use[word] |= 1 << shift
            self.twin_places[word][shift] = len(self.word_of)
            self.word_of.append(word)
            self.bits.append(1 << shift)


class Space:
    """All the positions in which the pieces of each group lie on the corners of that group.

    `places` lists each place as its kind and corner. `piece_places` has, for each piece, the
    numbers of the places that are open to it. A key has `words` words, and uses the bits in `mask`.
    """

    def __init__(self, puzzle: KlotskiPuzzle, metric: str, groups: Sequence[Group]) -> None:
        self.puzzle = puzzle
        self._metric = metric
        self._groups = groups
        self.places: list[tuple[Kind, Cell]] = []
        self.piece_places: list[range] = []
        for kind, corners, pieces, is_on_board in groups:
            first = len(self.places)
            self.places += [(kind, at) for at in corners]
            if is_on_board:
                self.piece_places += [range(first, len(self.places))] * pieces
        self._number = {
            (kind.names, kind.shape, at): place for place, (kind, at) in enumerate(self.places)
        }
        layout = _KeyLayout(groups)
        self.words = len(layout.twin_bits)
        self.mask = np.array(layout.in_use, np.int64)
        self.rules = self._rules(layout)

    @classmethod
    def around_start(cls, puzzle: KlotskiPuzzle, metric: str) -> Self:
        """The space of only those places that the pieces can reach, which gives shorter keys."""
        starts = dict(zip(puzzle.kind_by_piece, puzzle.start, strict=True))
        groups = []
        for kind in puzzle.kinds:
            ungrouped = {starts[name] for name in kind.names}
            while ungrouped:
                corners = kind.reachable(min(ungrouped))
                groups.append(Group(kind, corners, len(ungrouped.intersection(corners))))
                ungrouped.difference_update(corners)
        return cls(puzzle, metric, groups)

    def with_only(self, kinds: Sequence[Kind]) -> "Space":
        """The space with all other kinds taken off the board.

        A key of this space becomes a key of the new one when ANDed with the new `mask`.
        """
        groups = [group._replace(is_on_board=group.kind in kinds) for group in self._groups]
        return Space(self.puzzle, self._metric, groups)

    def _rules(self, layout: _KeyLayout) -> Rules:
        goal = self._goal()
        word_of = np.array(layout.word_of, np.int64)
        bits = np.array(layout.bits, np.int64)
        hash_factors = _odd_random_words(self.words)
        cells = self._cells()
        neighbour = self._neighbours()
        return Rules(
            metric=METRICS.index(self._metric),
            winning_score=len(goal),
            batch_size=self._batch_size(),
            word_of=word_of,
            bits=bits,
            hashes=bits * hash_factors[word_of],
            score=self._scores(goal),
            cells=cells,
            neighbour=neighbour,
            entered=_entered_cells(cells, neighbour),
            mirror=np.empty(0, np.int64),
            fields=np.array(layout.fields, np.int64).reshape(-1, 4),
            twin_bits=np.array(layout.twin_bits, np.int64),
            twin_places=np.array(layout.twin_places, np.int64),
            hash_factors=hash_factors,
            **self._working_memory(len(cells)),
        )

    def _working_memory(self, cell_words: int) -> dict[str, Array]:
        batch_moves = self._batch_size() * self.most_moves
        return {
            "held": _padded_zeros(len(self.piece_places)),
            "movable": _padded_zeros(len(self.piece_places)),
            "occupied": _padded_zeros(cell_words),
            "visits": _padded_zeros(len(self.places) + 1),
            "moves": _padded_zeros(batch_moves, 5),
            "next_keys": _padded_zeros(batch_moves, self.words),
            "images": _padded_zeros(2, self.words),
        }

    def for_another_thread(self) -> Self:
        return self.with_rules(**self._working_memory(len(self.rules.cells)))

    def _batch_size(self) -> int:
        return max(1, _BATCH_MOVES // self.most_moves)

    @cached_property
    def most_moves(self) -> int:
        """An upper bound on the number of moves from one position.

        Each further place that a piece reaches covers one more empty cell, so a piece has no more
        moves than there are gaps.
        """
        on_board = [group for group in self._groups if group.is_on_board]
        covered = sum(group.pieces * len(group.kind.shape) for group in on_board)
        gaps = max(1, len(self.puzzle.floor) - covered)
        per_piece = min(gaps, WAYS) if self._metric == "step" else gaps
        return sum(min(len(places), per_piece) for places in self.piece_places)

    def _cells(self) -> Array:
        """`Rules.cells`: the bit set of each place's cells, cut into 64-bit words."""
        words = ceil(self.puzzle.rows * self.puzzle.columns / 64)
        data = b"".join(kind.spots[at].to_bytes(8 * words, "little") for kind, at in self.places)
        by_place = np.frombuffer(data, "<i8").reshape(-1, words)
        return by_place.T.astype(np.int64, order="C")

    def _neighbours(self) -> Array:
        neighbours = [
            self._number.get((kind.names, kind.shape, beside(at, way)), -1)
            if way in kind.directions
            else -1
            for kind, at in self.places
            for way in DIRECTIONS
        ]
        return np.array(neighbours, np.int64).reshape(-1, WAYS)

    def _goal(self) -> dict[str, Cells]:
        """The goal, without the places that a piece which is off the board could fill."""
        puzzle = self.puzzle
        off_board = [group.kind for group in self._groups if not group.is_on_board]
        names = {name for kind in off_board for name in kind.names}
        return {
            name: cells for name, cells in puzzle.goal.items() if not names & puzzle.stand_ins(name)
        }

    def _scores(self, goal: dict[str, Cells]) -> Array:
        """The score of each place: 1 if the goal wants its piece there, and otherwise 0.

        A place that covers a cell which the goal wants empty scores `_BARRED`.
        """
        puzzle = self.puzzle
        wanted = {
            (stand_in, corner(cells))
            for name, cells in goal.items()
            for stand_in in puzzle.stand_ins(name)
        }
        scores = np.zeros(len(self.places), np.int64)
        for place, (kind, at) in enumerate(self.places):
            if puzzle.empty and puzzle.empty & shifted(kind.shape, *at):
                scores[place] = _BARRED
            elif (kind.names[0], at) in wanted:
                scores[place] = 1
        return scores

    def with_rules(self, **changes: Any) -> Self:
        other = copy(self)
        other.rules = self.rules._replace(**changes)
        return other

    def pack(self, rows: Array) -> Array:
        """The keys of these rows of places."""
        keys = np.zeros((len(rows), self.words), np.int64)
        every_row = np.arange(len(rows))
        for places in rows.T:
            keys[every_row, self.rules.word_of[places]] += self.rules.bits[places]
        return keys

    def unpack(self, keys: Array) -> Array:
        """For each key, a row of its places in rising order."""
        return np.sort(self._places_held(keys), axis=1)

    def _places_held(self, keys: Array) -> Array:
        rows = np.empty((len(keys), len(self.piece_places)), np.int64)
        decode_all(self.rules, np.ascontiguousarray(keys), rows)
        return rows

    def keys_of(self, positions: Sequence[Position]) -> Array:
        kinds = self.puzzle.kind_by_piece.values()
        rows = []
        for position in positions:
            placed = zip(kinds, position, strict=True)
            rows.append([self._number[kind.names, kind.shape, at] for kind, at in placed])
        return self.pack(np.array(rows, np.int64))

    def positions(self, keys: Array) -> list[Position]:
        corners = [at for _, at in self.places]
        return [tuple(corners[place] for place in row) for row in self.unpack(keys).tolist()]

    def won(self, keys: Array) -> Array:
        """For each key, whether its position is won."""
        scores = self.rules.score[self._places_held(keys)].sum(axis=1)
        return scores == self.rules.winning_score

    def successors(self, keys: Array) -> tuple[Array, Array]:
        """For each legal move, the index of its position and the key that it leads to."""
        rules = self.rules
        keys = np.ascontiguousarray(keys)
        count = list_all_moves(rules, keys, np.empty((0, 3), np.int64))
        moves = np.empty((count, 3), np.int64)
        list_all_moves(rules, keys, moves)
        sources, lifts, landings = moves.T
        next_keys = keys[sources]
        every_move = np.arange(count)
        next_keys[every_move, rules.word_of[lifts]] -= rules.bits[lifts]
        next_keys[every_move, rules.word_of[landings]] += rules.bits[landings]
        return sources, next_keys


def _padded_zeros(*shape: int) -> Array:
    """An array of zeros with padding after it, so that threads do not share a cache line."""
    size = prod(shape)
    return np.zeros(size + _WORDS_OF_PADDING, np.int64)[:size].reshape(shape)


def _odd_random_words(count: int) -> Array:
    """Odd pseudo-random words, which are the same in every run."""
    return np.frombuffer(Random(0).randbytes(8 * count), np.int64) | 1


def _entered_cells(cells: Array, neighbour: Array) -> Array:
    """`Rules.entered`. A step that is not possible enters every cell, so it is always blocked."""
    newly_covered = cells[:, neighbour] & ~cells[:, :, None]
    return np.ascontiguousarray(np.where(neighbour < 0, EVERY_CELL, newly_covered))


def in_chunks(values: Array, size: int) -> Iterator[Array]:
    for start in range(0, len(values), size):
        yield values[start : start + size]
