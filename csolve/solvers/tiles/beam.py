"""Beam search for the most matched edges, which keeps the best partial boards at each cell.

Clashes alone cannot tell early boards apart. So a board's score also counts the ways to pair up the
sides that are left, and more ways are better. Each colour has two numbers:

    r   how many sides of unplaced tiles have it
    m   how many of those are left over once each open edge of that colour has taken one

The colour can then be paired up in r! / m!! ways, where m!! is m (m - 2) (m - 4) and so on. That
favours using up some colours early, which leaves the last tiles more alike.

A partial board is its counters (see `layout`), its score, and a row of numbers:

    clashes | the key in each slot | r and m for each colour

The score is minus the logarithm of the number of ways, plus a price for each clash, so lower is
better. A step fills one cell of every board. It lists candidates, each of which is one tile for one
board, and makes the next boards from the best of them. A candidate is packed into one word, so that
candidates sort by score:

    the score that the new board would have | its parent board | the tile's orientation

A board does not hold its tiles. Each step leaves a record of every board's parent and last tile,
and the best board is read back from those records at the end.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from math import lgamma, log
from typing import NamedTuple

import numpy as np

from csolve.puzzles.puzzle import uses_only
from csolve.puzzles.tiles.domains import Assignment, Domains, members
from csolve.puzzles.tiles.rules import (
    BOTTOM,
    LAYOUT_RULES,
    LEFT,
    RIGHT,
    TOP,
    Tile,
    TilePuzzle,
    opposite,
)
from csolve.solvers.runtime.compiling import inlined, kernel
from csolve.solvers.tiles.layout import (
    MASK,
    NONE,
    UNIT,
    WORD,
    Array,
    Table,
    Tables,
    U,
    assign_slots,
    pack_counters,
)

_SCALE = 256  # Scores are whole numbers, so logarithms are multiplied by this.
_CLASH_PRICE = 7 * _SCALE
_NOISE = _SCALE // 16  # Each sweep adds up to this much to a tile's score, to break ties anew.
# The start of a board's row.
_CLASHES = 0
_FIRST_SLOT = 1
# The fields of a candidate.
_ORIENTATION_BITS = 16
_BOARD_BITS = 22
_ORIENTATION_MASK = 2**_ORIENTATION_BITS - 1
_BOARD_MASK = 2**_BOARD_BITS - 1
_SCORE_SHIFT = _ORIENTATION_BITS + _BOARD_BITS
# The state of a step's list of candidates.
_LISTED = 0  # how many there are
_TO_BEAT = 1  # A candidate must have fewer clashes than this.
_CUTOFF = 2  # the worst candidate that is still of use
_BEST_CHANGE = 3  # the lowest change of score so far, by a tile with no clash at its top or left
_NO_CUTOFF = 2**62
_STEPS_BETWEEN_FORGETTING = 8


class Swept(NamedTuple):
    """The best board of a sweep, if it found one.

    `is_exhaustive` says that the sweep dropped no board, so no board has fewer clashes.
    """

    board: Assignment | None
    is_exhaustive: bool


class _Model(NamedTuple):
    """What the kernels know of the puzzle."""

    keys: Array  # by side and orientation
    counter_fields: Array
    r_columns: Array  # by side and key: where a row has that colour's r, with its m in the next
    log_r: Array  # by r: the scaled logarithm of r!
    log_m: Array  # by m: that of m!!. A negative m indexes from the end, where its price is.
    noise: Array  # by orientation


class _Step(NamedTuple):
    """What the kernels know of one cell. The first three arrays are by side and may hold `NONE`."""

    reads: Array  # the column of the slot that the tile should match
    writes: Array  # the column of the slot that it leaves its key in
    held_keys: Array  # the key of a held neighbour
    own_clashes: Array  # by orientation: its clashes with itself, on a thin torus
    takes_copy: bool  # False if the tile is pinned, since its copy was taken at the start.


class _Boards(NamedTuple):
    """Each array is by board."""

    counters: Array
    rows: Array
    scores: Array


class _Record(NamedTuple):
    """Where each board of one step came from."""

    parents: Array
    orientations: Array


@inlined
def _wanted_key(step: _Step, row: Array, side: int) -> int:
    """The key that the next tile should have on this side, or `NONE` if any will do."""
    return row[step.reads[side]] if step.reads[side] != NONE else step.held_keys[side]


@inlined
def _clash(keys: Array, side: int, orientation: int, wanted: int) -> int:
    """1 if the tile lacks the wanted key on this side, and else 0. It takes no branch."""
    return int((wanted != NONE) & (keys[side, U(orientation)] != wanted))


@inlined
def _colour_score(model: _Model, row: Array, r_column: int) -> int:
    r = row[U(r_column)]
    m = row[U(r_column + 1)]
    return model.log_m[m] - model.log_r[U(r)]


@inlined
def _add_to_colour(model: _Model, row: Array, r_column: int, to_r: int, to_m: int) -> int:
    """Add to a colour's r and m, and return the change in score."""
    before = _colour_score(model, row, r_column)
    row[U(r_column)] += to_r
    row[U(r_column + 1)] += to_m
    return _colour_score(model, row, r_column) - before


@inlined
def _count_tile(model: _Model, step: _Step, row: Array, orientation: int, sign: int) -> int:
    """Count a tile as laid, or with a `sign` of -1 as lifted again. Return the change in score.

    Each side of the tile lowers its colour's r and m by 1. If it opens an edge, that edge takes one
    of the sides that were left over, so m falls by 1 more.
    """
    change = 0
    for side in range(4):
        r_column = model.r_columns[side, U(model.keys[side, U(orientation)])]
        opens_edge = step.writes[side] != NONE
        change += _add_to_colour(model, row, r_column, -sign, -sign * (1 + opens_edge))
    return change


@kernel
def _close_edges(model: _Model, step: _Step, boards: _Boards, size: int) -> None:
    """Add 1 to m for each open edge of this cell, since whichever tile comes next closes it."""
    for board in range(size):
        row = boards.rows[board]
        for side in range(4):
            key = _wanted_key(step, row, side)
            if key != NONE:
                boards.scores[board] += _add_to_colour(model, row, model.r_columns[side, key], 0, 1)


@kernel
def _list_candidates(
    model: _Model,
    step: _Step,
    table: Table,
    top_clash: int,
    left_clash: int,
    boards: _Boards,
    board: int,
    size: int,
    candidates: Array,
    state: Array,
) -> int:
    """List the candidates with exactly these clashes, each 0 or 1, at the top and at the left.

    The table must be keyed on whichever of those two sides have no clash. The listing starts at
    `board`, and returns the first board that it had no room for.
    """
    keys = model.keys
    listed = state[_LISTED]
    best_change = state[_BEST_CHANGE]
    cutoff = state[_CUTOFF]
    known_clashes = top_clash + left_clash
    while board < size and listed + len(table.orientations) <= len(candidates):
        parent = board
        board += 1
        row = boards.rows[U(parent)]
        score = boards.scores[U(parent)]
        if known_clashes:
            # Skip a board if even the best change so far would not get it under the cutoff.
            hoped_score = score + known_clashes * _CLASH_PRICE + best_change
            has_too_many = row[_CLASHES] + known_clashes >= state[_TO_BEAT]
            if has_too_many or (hoped_score << _SCORE_SHIFT) > cutoff:
                continue
        top = _wanted_key(step, row, TOP)
        right = _wanted_key(step, row, RIGHT)
        bottom = _wanted_key(step, row, BOTTOM)
        left = _wanted_key(step, row, LEFT)
        a = 0 if top_clash else max(top, 0)
        b = 0 if left_clash else max(left, 0)
        bucket = (a * table.factor + b) & table.mask
        counters = boards.counters[U(parent)]
        for place in range(table.bounds[U(bucket)], table.bounds[U(bucket + 1)]):
            orientation = table.orientations[U(place)]
            if step.takes_copy and not _has_copy(model, counters, orientation):
                continue
            is_other_top = _clash(keys, TOP, orientation, top) != top_clash
            is_other_left = _clash(keys, LEFT, orientation, left) != left_clash
            if is_other_top | is_other_left:
                continue
            clashes = known_clashes + step.own_clashes[U(orientation)]
            clashes += _clash(keys, RIGHT, orientation, right)
            clashes += _clash(keys, BOTTOM, orientation, bottom)
            if row[_CLASHES] + clashes >= state[_TO_BEAT]:
                continue
            change = _count_tile(model, step, row, orientation, 1) + model.noise[U(orientation)]
            _count_tile(model, step, row, orientation, -1)  # This restores the row.
            if not known_clashes:
                best_change = min(best_change, change)
            candidate = _pack_candidate(
                score + change + clashes * _CLASH_PRICE, parent, orientation
            )
            candidates[U(listed)] = candidate
            listed += candidate <= cutoff  # Otherwise the next candidate overwrites it.
    state[_LISTED] = listed
    state[_BEST_CHANGE] = best_change
    return board


@inlined
def _has_copy(model: _Model, counters: Array, orientation: int) -> bool:
    word = model.counter_fields[WORD, U(orientation)]
    return (counters[U(word)] & model.counter_fields[MASK, U(orientation)]) != 0


@inlined
def _pack_candidate(score: int, parent: int, orientation: int) -> int:
    return (((score << _BOARD_BITS) + parent) << _ORIENTATION_BITS) + orientation


@kernel
def _drop_past_cutoff(candidates: Array, state: Array) -> None:
    kept = 0
    for n in range(state[_LISTED]):
        candidates[kept] = candidates[n]
        kept += candidates[kept] <= state[_CUTOFF]
    state[_LISTED] = kept


@kernel
def _accept(model: _Model, step: _Step, candidates: Array, old: _Boards, new: _Boards) -> None:
    """Make one new board from each candidate."""
    for n in range(len(candidates)):
        parent = U((candidates[n] >> _ORIENTATION_BITS) & _BOARD_MASK)
        orientation = candidates[n] & _ORIENTATION_MASK
        row = new.rows[n]
        counters = new.counters[n]
        for column in range(len(row)):
            row[column] = old.rows[parent, column]
        for word in range(len(counters)):
            counters[word] = old.counters[parent, word]
        if step.takes_copy:
            word = model.counter_fields[WORD, orientation]
            counters[word] -= model.counter_fields[UNIT, orientation]
        row[_CLASHES] += step.own_clashes[orientation]
        for side in range(4):
            row[_CLASHES] += _clash(model.keys, side, orientation, _wanted_key(step, row, side))
        # A slot that was just read may be written now, so the two loops must stay apart.
        for side in range(4):
            if step.writes[side] != NONE:
                row[step.writes[side]] = model.keys[side, orientation]
        _count_tile(model, step, row, orientation, 1)
        new.scores[n] = candidates[n] >> _SCORE_SHIFT


class Beam:
    """A beam search that fills the cells in this order. The rim must have one colour.

    A cell that allows only one orientation is held: its tile is laid before the search starts.
    """

    def __init__(self, domains: Domains, order: Sequence[int]) -> None:
        self._domains = domains
        self._tables = Tables(domains, domains.keys)
        self._held = {
            cell: domain.bit_length() - 1
            for cell, domain in enumerate(domains.allowed)
            if domain.bit_count() == 1
        }
        self._sees_every_board = uses_only(domains.puzzle, *LAYOUT_RULES)
        self._cells = [cell for cell in order if cell not in self._held]
        self._slots = assign_slots(domains.puzzle, self._cells)
        free_copies = self._free_copies()
        self._is_possible = min(free_copies) >= 0 and all(domains.allowed)
        counters = pack_counters(domains, [max(0, copies) for copies in free_copies])
        log_r, log_m = _score_tables(domains.puzzle)
        self._model = _Model(
            keys=self._tables.keys,
            counter_fields=counters.fields,
            r_columns=_r_columns(domains.puzzle, first=_FIRST_SLOT + self._slots.total),
            log_r=log_r,
            log_m=log_m,
            noise=np.zeros(len(domains.orientations), np.int64),
        )
        self._first_counters = counters.words
        self._first_row = self._make_first_row(free_copies)
        # The boards of two steps are in memory at once, as well as the candidates and the records.
        own_bytes = self._first_counters.nbytes + self._first_row.nbytes
        self.board_bytes = 2 * own_bytes + 16 * _STEPS_BETWEEN_FORGETTING

    def _free_copies(self) -> list[int]:
        """For each kind, the copies that are neither held nor pinned.

        The number is negative if more are held or pinned than exist.
        """
        domains = self._domains
        copies = list(domains.copies)
        for cell in self._held.keys() | domains.puzzle.pinned.keys():
            if orientations := members(domains.allowed[cell]):
                copies[domains.kind_of[orientations[0]]] -= 1
        return copies

    def _make_first_row(self, free_copies: list[int]) -> Array:
        """The row of the board that has only the held tiles."""
        puzzle = self._domains.puzzle
        r_columns = self._model.r_columns
        row = np.zeros(r_columns.max() + 2, np.int32)
        if puzzle.reuse:  # Colours are not scored, so any counts that never run out will do.
            row[r_columns.min() :] = 4 * len(puzzle.cells)
        else:
            self._count_unplaced_sides(row, free_copies)
        self._count_held_edges(row)
        return row

    def _count_unplaced_sides(self, row: Array, free_copies: list[int]) -> None:
        """Add each side to its colour's r and m. A pinned tile that may turn is still unplaced."""
        domains = self._domains
        unplaced = list(free_copies)
        if self._is_possible:
            for cell in domains.puzzle.pinned.keys() - self._held.keys():
                unplaced[domains.kind_of[domains.pin_fits[cell][0]]] += 1
        for orientations, copies in zip(domains.orientations_of, unplaced, strict=True):
            for side, key in enumerate(domains.keys[orientations[0]]):
                r_column = self._model.r_columns[side, key]
                row[r_column : r_column + 2] += max(0, copies)

    def _count_held_edges(self, row: Array) -> None:
        """Count the edges of the held tiles into the row.

        An edge towards an empty cell is open, and lowers m. An edge between two held tiles may
        clash.
        """
        keys = self._domains.keys
        for cell, orientation in self._held.items():
            for _, other, side, _ in self._domains.puzzle.graph.around[cell]:
                key = keys[orientation][side]
                if other not in self._held:
                    m_column = self._model.r_columns[side, key] + 1
                    row[m_column] -= 1
                elif side in (TOP, LEFT) and key != keys[self._held[other]][opposite(side)]:
                    row[_CLASHES] += 1

    def _steps(self) -> Iterator[tuple[int, _Step]]:
        """Each cell to fill, with its step."""
        puzzle = self._domains.puzzle
        keys = self._model.keys
        reads = _columns_of(self._slots.reads)
        writes = _columns_of(self._slots.writes)
        no_clashes = np.zeros(len(self._domains.orientations), np.int64)
        for index, cell in enumerate(self._cells):
            held_keys = np.full(4, NONE)
            own_clashes = no_clashes
            for _, other, side, _ in puzzle.graph.around[cell]:
                if other in self._held:
                    held_keys[side] = keys[opposite(side), self._held[other]]
                elif other == cell and side in (TOP, LEFT):
                    own_clashes = own_clashes + (keys[side] != keys[opposite(side)])
            takes_copy = cell not in puzzle.pinned
            yield cell, _Step(reads[index], writes[index], held_keys, own_clashes, takes_copy)

    def _new_boards(self, width: int) -> _Boards:
        return _Boards(
            counters=np.empty((width, len(self._first_counters)), np.int64),
            rows=np.empty((width, len(self._first_row)), self._first_row.dtype),
            scores=np.zeros(width, np.int64),
        )

    def sweep(self, width: int, beat: int, rng: np.random.Generator) -> Swept:
        """Look for a board with fewer than `beat` clashes, and keep `width` boards at each step."""
        whole = self._sees_every_board
        if not self._is_possible or self._first_row[_CLASHES] >= beat:
            return Swept(None, whole)
        width = min(width, 2**_BOARD_BITS)
        noise_by_kind = rng.integers(_NOISE, size=len(self._domains.copies))
        self._model.noise[:] = noise_by_kind[self._domains.kind_of]
        boards = self._new_boards(width)
        next_boards = self._new_boards(width)
        boards.counters[0] = self._first_counters
        boards.rows[0] = self._first_row
        size = 1
        candidates = np.empty(2 * width + len(self._domains.orientations), np.int64)
        records: list[_Record] = []
        for cell, step in self._steps():
            _close_edges(self._model, step, boards, size)
            boards.scores[:size] -= boards.scores[:size].min()  # Scores must fit their bit field.
            size, dropped_some = self._choose(cell, step, boards, size, candidates, beat)
            if dropped_some:
                whole = False
            if not size:
                return Swept(None, whole)
            _accept(self._model, step, candidates[:size], boards, next_boards)
            records.append(_record_of(candidates[:size]))
            if len(records) % _STEPS_BETWEEN_FORGETTING == 0:
                _forget_dead_ends(records)
            boards, next_boards = next_boards, boards
        best = int(boards.rows[:size, _CLASHES].argmin())
        return Swept(self._read_back(records, best), whole)

    def _choose(
        self, cell: int, step: _Step, boards: _Boards, size: int, candidates: Array, beat: int
    ) -> tuple[int, bool]:
        """Put the best candidates for this cell at the front of `candidates`.

        It returns their number, and whether any were dropped.
        """
        width = len(boards.scores)
        domain = self._domains.allowed[cell]
        state = np.zeros(4, np.int64)
        state[_TO_BEAT] = beat
        state[_CUTOFF] = _NO_CUTOFF
        # Tiles that match are listed first. They set a cutoff, so that most boards can skip the
        # rounds with clashes.
        rounds = product(_ways_to_meet(step, LEFT), _ways_to_meet(step, TOP))
        for (left_clash, left_side), (top_clash, top_side) in rounds:
            table = self._tables.table(domain, top_side, left_side)
            board = 0
            while board < size:
                board = _list_candidates(
                    self._model,
                    step,
                    table,
                    top_clash,
                    left_clash,
                    boards,
                    board,
                    size,
                    candidates,
                    state,
                )
                if state[_LISTED] > width:
                    state[_CUTOFF] = np.partition(candidates[: state[_LISTED]], width - 1)[
                        width - 1
                    ]
                    _drop_past_cutoff(candidates, state)
        return int(state[_LISTED]), bool(state[_CUTOFF] != _NO_CUTOFF)

    def _read_back(self, records: list[_Record], board: int) -> Assignment:
        """Follow the records back from this board of the last step, and return all its tiles."""
        laid = dict(self._held)
        for cell, record in zip(reversed(self._cells), reversed(records), strict=True):
            laid[cell] = int(record.orientations[board])
            board = record.parents[board]
        return tuple(laid[cell] for cell in sorted(laid))


def _ways_to_meet(step: _Step, side: int) -> list[tuple[int, int]]:
    """The cases for this side, each as its clashes (0 or 1) and the side to key the table on.

    Only a tile that must match a neighbour can be looked up by its key. In the other cases, the
    side is `NONE`.
    """
    if step.reads[side] == NONE and step.held_keys[side] == NONE:
        return [(0, NONE)]
    return [(0, side), (1, NONE)]


def _columns_of(slots: Array) -> Array:
    return np.where(slots == NONE, NONE, _FIRST_SLOT + slots)


def _r_columns(puzzle: TilePuzzle, first: int) -> Array:
    """By side and key, the column of a colour's r.

    A colour is counted with its mate, and all colours that have no mate are counted together. If
    tiles do not turn, the left and right sides are counted apart from the top and bottom ones.
    """
    codes = puzzle.codes
    count_of_key = np.full(len(codes), codes[None])
    for colour, mate in puzzle.mate_of.items():
        if mate is not None:
            count_of_key[codes[colour]] = min(codes[colour], codes[mate])
    counts = np.tile(count_of_key, (4, 1))
    if not puzzle.rotate:
        counts[[LEFT, RIGHT]] += len(codes)
    return first + 2 * counts


def _score_tables(puzzle: TilePuzzle) -> tuple[Array, Array]:
    """The model's `log_r` and `log_m`. With `reuse` no colour runs short, so they are all 0."""
    most = 4 * len(puzzle.tiles) + 4 * len(puzzle.cells)
    scale = 0 if puzzle.reuse else _SCALE
    log_r = [scale * lgamma(r + 1) for r in range(most + 1)]
    # For an even m, m!! is 2 ** (m / 2) * (m / 2)!. An odd m takes the same formula.
    log_m = [scale * (m / 2 * log(2) + lgamma(m / 2 + 1)) for m in range(most + 1)]
    # A negative m means that open edges will find no side to match. Each costs half a clash.
    shortage_price = 0 if puzzle.reuse else _CLASH_PRICE // 2
    log_m += [shortage_price * -m for m in range(-2 * most, 0)]
    return np.array(log_r).astype(np.int64), np.array(log_m).astype(np.int64)


def _record_of(candidates: Array) -> _Record:
    parents = (candidates >> _ORIENTATION_BITS).astype(np.int32) & _BOARD_MASK
    orientations = candidates.astype(np.uint16)  # This keeps just the orientation's bits.
    return _Record(parents, orientations)


def _forget_dead_ends(records: list[_Record]) -> None:
    """Drop the boards that have no descendant in the last step, and renumber the others."""
    for step in range(len(records) - 1, 0, -1):
        record = records[step]
        earlier = records[step - 1]
        is_parent = np.zeros(len(earlier.parents), bool)
        is_parent[record.parents] = True
        was_pruned_before = step < len(records) - _STEPS_BETWEEN_FORGETTING
        if was_pruned_before and is_parent.all():
            break
        new_number = is_parent.cumsum(dtype=np.int32) - 1
        records[step] = _Record(new_number[record.parents], record.orientations)
        records[step - 1] = _Record(earlier.parents[is_parent], earlier.orientations[is_parent])


def warm_up() -> None:
    puzzle = TilePuzzle(1, 2, (Tile(0, 0, 0, 0), Tile(0, 1, 0, 0), Tile(0, 1, 0, 1)))
    Beam(Domains(puzzle), (0, 1)).sweep(1, 2, np.random.default_rng(0))
