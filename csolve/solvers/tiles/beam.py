"""A beam for the most matched edges: it fills a board, and keeps the most promising partial ones.

Clashes alone cannot tell early boards apart. So a board's score also says how few ways there are to
pair up the sides that are left. For a colour on r sides of unplaced tiles, of which m need not meet
an open edge, there are r! / m!! ways. That favours using up some colours early, which leaves the
last tiles more alike.
"""

from collections.abc import Iterator, Sequence
from math import lgamma, log
from typing import NamedTuple

import numpy as np

from csolve.puzzles.puzzle import uses_only
from csolve.puzzles.tiles.domains import Assignment, Domains, members
from csolve.puzzles.tiles.rules import LAYOUT_RULES, LEFT, TOP, Tile, TilePuzzle, opposite
from csolve.solvers.runtime.compiling import inlined, kernel
from csolve.solvers.tiles.layout import NONE, Array, Table, Tables, counters, wiring

_UNIT = 256  # A score is minus the logarithm of a number of ways, in such parts.
_CLASH = 7 * _UNIT
_NOISE = _UNIT // 16
_TILE_BITS, _BOARD_BITS = 16, 22  # A candidate is its score, above its board, above its tile.
_SCORE_SHIFT = _TILE_BITS + _BOARD_BITS
_NO_CUTOFF = 2**62
_STEPS_BETWEEN_FORGETTING = 8
_OPEN, _LIMIT, _CUTOFF, _LEAST = range(4)
U = np.uint64


class Swept(NamedTuple):
    """If it is `whole`, no board was dropped, so none has fewer clashes."""

    board: Assignment | None
    whole: bool


class _Model(NamedTuple):
    keys: Array  # by side and orientation
    fields: Array
    counts: Array  # by side and key: the column of that colour's r, which m follows
    log_r: Array
    log_m: Array  # A negative m counts from the end.
    noise: Array  # by orientation


class _Step(NamedTuple):
    """By side. A column is `NONE` where the edge is not open before, or after."""

    reads: Array
    writes: Array
    given: Array  # the key of a held neighbour
    extra: Array  # by orientation: clashes with itself, on a thin torus
    takes: bool  # whether the tile is taken from those left


class _Boards(NamedTuple):
    left: Array
    rows: Array  # its clashes, the slots, and the colours' counts
    scores: Array


@inlined
def _wanted(step: _Step, row: Array, side: int) -> int:
    return row[step.reads[side]] if step.reads[side] != NONE else step.given[side]


@inlined
def _change(model: _Model, row: Array, column: int, r: int, m: int) -> int:
    """Add to a colour's counts, and return the change in score."""
    before = model.log_m[row[U(column + 1)]] - model.log_r[U(row[U(column)])]
    row[U(column)] += r
    row[U(column + 1)] += m
    return model.log_m[row[U(column + 1)]] - model.log_r[U(row[U(column)])] - before


@inlined
def _lay(model: _Model, step: _Step, row: Array, tile: int, sign: int) -> int:
    """Count a tile as laid, or with -1 as lifted again."""
    gain = 0
    for side in range(4):
        column = model.counts[side, U(model.keys[side, U(tile)])]
        gain += _change(model, row, column, -sign, -sign * (1 + (step.writes[side] != NONE)))
    return gain


@kernel
def _close_edges(model: _Model, step: _Step, boards: _Boards, size: int) -> None:
    """The next tile will meet these open edges, whichever it is."""
    for board in range(size):
        row = boards.rows[board]
        for side in range(4):
            key = _wanted(step, row, side)
            if key != NONE:
                boards.scores[board] += _change(model, row, model.counts[side, key], 0, 1)


@kernel
def _offer(
    model: _Model, step: _Step, table: Table, missed: int, boards: _Boards, board: int, size: int,
    offers: Array, state: Array,
) -> int:  # fmt: skip
    """List tiles that clash at the top (bit 0) and the left (bit 1) as `missed` says.

    It starts at `board`, and returns the first one that it had no room for.
    """
    keys, listed, least = model.keys, state[_OPEN], state[_LEAST]
    cutoff, surely = state[_CUTOFF], (missed & 1) + (missed >> 1)
    while board < size and listed + len(table.orientations) <= len(offers):
        row, score, board = boards.rows[U(board)], boards.scores[U(board)], board + 1
        if missed and (
            row[0] + surely >= state[_LIMIT]
            or (score + surely * _CLASH + least) << _SCORE_SHIFT > cutoff
        ):
            continue
        top, right = _wanted(step, row, 0), _wanted(step, row, 1)
        bottom, left = _wanted(step, row, 2), _wanted(step, row, 3)
        a, b = max(top, 0) * (1 - (missed & 1)), max(left, 0) * (1 - (missed >> 1))
        bucket, copies = (a * table.factor + b) & table.mask, boards.left[U(board - 1)]
        for at in range(table.bounds[U(bucket)], table.bounds[U(bucket + 1)]):
            tile = table.orientations[U(at)]
            if step.takes and not copies[U(model.fields[0, U(tile)])] & model.fields[1, U(tile)]:
                continue
            if _miss(keys, 0, tile, top) + 2 * _miss(keys, 3, tile, left) != missed:
                continue
            new = surely + _miss(keys, 1, tile, right) + _miss(keys, 2, tile, bottom)
            new += step.extra[U(tile)]
            if row[0] + new < state[_LIMIT]:
                gain = _lay(model, step, row, tile, 1) + model.noise[U(tile)]
                _lay(model, step, row, tile, -1)
                least = min(least, gain) if not missed else least
                rank = (score + gain + new * _CLASH << _BOARD_BITS) + board - 1
                offers[U(listed)] = (rank << _TILE_BITS) + tile
                listed += offers[U(listed)] <= cutoff
    state[_OPEN], state[_LEAST] = listed, least
    return board


@inlined
def _miss(keys: Array, side: int, tile: int, wanted: int) -> int:
    return int((wanted != NONE) & (keys[side, U(tile)] != wanted))


@kernel
def _keep_best(offers: Array, state: Array) -> None:
    kept = 0
    for n in range(state[_OPEN]):
        offers[kept] = offers[n]
        kept += offers[kept] <= state[_CUTOFF]
    state[_OPEN] = kept


@kernel
def _accept(model: _Model, step: _Step, offers: Array, old: _Boards, new: _Boards) -> None:
    for n in range(len(offers)):
        board = U(offers[n] >> _TILE_BITS & 2**_BOARD_BITS - 1)
        tile, row, left = offers[n] & 2**_TILE_BITS - 1, new.rows[n], new.left[n]
        for column in range(len(row)):
            row[column] = old.rows[board, column]
        for word in range(len(left)):
            left[word] = old.left[board, word]
        left[model.fields[0, tile]] -= model.fields[2, tile] * step.takes
        row[0] += step.extra[tile]
        for side in range(4):
            row[0] += _miss(model.keys, side, tile, _wanted(step, row, side))
        for side in range(4):
            if step.writes[side] != NONE:
                row[step.writes[side]] = model.keys[side, tile]
        _lay(model, step, row, tile, 1)
        new.scores[n] = offers[n] >> _SCORE_SHIFT


class Beam:
    """The rim must have one colour. Cells that allow one orientation are held, and not visited."""

    def __init__(self, domains: Domains, order: Sequence[int]) -> None:
        self._domains, self._tables, puzzle = domains, Tables(domains), domains.puzzle
        self._held = {
            cell: domain.bit_length() - 1
            for cell, domain in enumerate(domains.allowed)
            if domain.bit_count() == 1
        }
        self._sees_every_board = uses_only(puzzle, *LAYOUT_RULES)
        self._cells = [cell for cell in order if cell not in self._held]
        self._wiring = wiring(puzzle, self._cells)
        left = list(domains.copies)
        for cell in self._held.keys() | puzzle.pinned.keys():
            for orientation in members(domains.allowed[cell])[:1]:
                left[domains.kind_of[orientation]] -= 1
        self._possible = min(left) >= 0 and all(domains.allowed)
        self._left, fields = counters(domains, [max(0, copies) for copies in left])
        self._model = self._scoring(fields)
        self._row = self._first_row(left)
        self.board_bytes = (
            2 * (self._left.nbytes + self._row.nbytes) + 16 * _STEPS_BETWEEN_FORGETTING
        )

    def _scoring(self, fields: Array) -> _Model:
        """A colour is counted with its mate, and for each axis apart if tiles do not turn."""
        puzzle, keys = self._domains.puzzle, self._tables.keys
        codes = puzzle.codes
        pair = np.full(len(codes), codes[None])  # All colours with no mate share one count.
        for colour, mate in puzzle.mate_of.items():
            if mate is not None:
                pair[codes[colour]] = min(codes[colour], codes[mate])
        axes = np.array([0, 0] * 2 if puzzle.rotate else [0, len(codes)] * 2)
        counts = 1 + self._wiring.slots + 2 * (pair + axes[:, None])
        most, weight = 4 * len(puzzle.tiles) + 4 * len(puzzle.cells), _UNIT * (not puzzle.reuse)
        log_r = [weight * lgamma(r + 1) for r in range(most + 1)]
        log_m = [weight * (m / 2 * log(2) + lgamma(m / 2 + 1)) for m in range(most + 1)]
        log_m += [weight * short * _CLASH // _UNIT // 2 for short in range(2 * most, 0, -1)]
        by_r, by_m = (np.array(values).astype(np.int64) for values in (log_r, log_m))
        return _Model(keys, fields, counts, by_r, by_m, np.zeros(keys.shape[1], np.int64))

    def _first_row(self, left: list[int]) -> Array:
        domains, puzzle, counts = self._domains, self._domains.puzzle, self._model.counts
        row = np.zeros(counts.max() + 2, np.int32)
        for cell in puzzle.pinned.keys() - self._held.keys() if self._possible else ():
            left[domains.kind_of[domains.pin_fits[cell][0]]] += 1
        if puzzle.reuse:  # No colour runs short and none is scored, so any board's worth will do.
            row[counts.min() :] = 4 * len(puzzle.cells)
        else:
            for ways, copies in zip(domains.orientations_of, left, strict=True):
                for side, key in enumerate(domains.keys[ways[0]]):
                    row[counts[side, key] : counts[side, key] + 2] += max(0, copies)
        for cell, orientation in self._held.items():
            for side, other in puzzle.neighbours[cell]:
                key = domains.keys[orientation][side]
                if other not in self._held:
                    row[counts[side, key] + 1] -= 1
                elif side in (TOP, LEFT):
                    row[0] += key != domains.keys[self._held[other]][opposite(side)]
        return row

    def _steps(self) -> Iterator[tuple[int, _Step]]:
        puzzle, keys = self._domains.puzzle, self._model.keys
        reads, writes = (np.where(slots == NONE, NONE, slots + 1) for slots in self._wiring[:2])
        none = np.zeros(keys.shape[1], np.int64)
        for n, cell in enumerate(self._cells):
            given, extra = np.full(4, NONE), none
            for side, other in puzzle.neighbours[cell]:
                if other in self._held:
                    given[side] = keys[opposite(side), self._held[other]]
                elif other == cell and side in (TOP, LEFT):
                    extra = extra + (keys[side] != keys[opposite(side)])
            yield cell, _Step(reads[n], writes[n], given, extra, cell not in puzzle.pinned)

    def sweep(self, width: int, beat: int, rng: np.random.Generator) -> Swept:
        """Look for a board with fewer than `beat` clashes."""
        if not self._possible or self._row[0] >= beat:
            return Swept(None, self._sees_every_board)
        width = min(width, 2**_BOARD_BITS)
        self._model.noise[:] = rng.integers(_NOISE, size=len(self._domains.copies))[
            self._domains.kind_of
        ]
        old, new = (
            _Boards(
                np.empty((width, len(self._left)), np.int64),
                np.empty((width, len(self._row)), self._row.dtype),
                np.zeros(width, np.int64),
            )
            for _ in range(2)
        )
        old.left[0], old.rows[0], size = self._left, self._row, 1
        whole = self._sees_every_board
        offers = np.empty(2 * width + len(self._domains.orientations), np.int64)
        trail: list[tuple[Array, Array]] = []
        for cell, step in self._steps():
            _close_edges(self._model, step, old, size)
            old.scores[:size] -= old.scores[:size].min()
            size, dropped = self._choose(cell, step, old, size, width, offers, beat)
            whole &= not dropped
            if not size:
                return Swept(None, whole)
            _accept(self._model, step, kept := offers[:size], old, new)
            parents = (kept >> _TILE_BITS).astype(np.int32) & 2**_BOARD_BITS - 1
            trail.append((parents, kept.astype(np.uint16)))
            if len(trail) % _STEPS_BETWEEN_FORGETTING == 0:
                _forget_dead_ends(trail)
            old, new = new, old
        board, laid = int(old.rows[:size, 0].argmin()), dict(self._held)
        for cell, (parents, tiles) in zip(self._cells[::-1], trail[::-1], strict=True):
            laid[cell], board = int(tiles[board]), parents[board]
        return Swept(tuple(laid[cell] for cell in sorted(laid)), whole)

    def _choose(
        self,
        cell: int,
        step: _Step,
        boards: _Boards,
        size: int,
        width: int,
        offers: Array,
        beat: int,
    ) -> tuple[int, bool]:
        """Put the best candidates first in `offers`. It returns how many, and if more were."""
        state, domain = np.array([0, beat, _NO_CUTOFF, 0]), self._domains.allowed[cell]
        sides = [s if max(step.reads[s], step.given[s]) != NONE else NONE for s in (TOP, LEFT)]
        for missed in range(4):
            if any(missed >> n & 1 and side == NONE for n, side in enumerate(sides)):
                continue
            keyed = (NONE if missed >> n & 1 else side for n, side in enumerate(sides))
            table, board = self._tables.table(domain, *keyed), 0
            while board < size:
                board = _offer(self._model, step, table, missed, boards, board, size, offers, state)
                if state[_OPEN] > width:
                    state[_CUTOFF] = np.partition(offers[: state[_OPEN]], width - 1)[width - 1]
                    _keep_best(offers, state)
        return int(state[_OPEN]), bool(state[_CUTOFF] != _NO_CUTOFF)


def _forget_dead_ends(trail: list[tuple[Array, Array]]) -> None:
    for step in range(len(trail) - 1, 0, -1):
        (parents, tiles), earlier = trail[step], trail[step - 1]
        used = np.zeros(len(earlier[0]), bool)
        used[parents] = True
        if step < len(trail) - _STEPS_BETWEEN_FORGETTING and used.all():
            break
        trail[step] = (used.cumsum(dtype=np.int32) - 1)[parents], tiles
        trail[step - 1] = earlier[0][used], earlier[1][used]


def warm_up() -> None:
    puzzle = TilePuzzle(1, 2, (Tile(0, 0, 0, 0), Tile(0, 1, 0, 0), Tile(0, 1, 0, 1)))
    Beam(Domains(puzzle), (0, 1)).sweep(1, 2, np.random.default_rng(0))
