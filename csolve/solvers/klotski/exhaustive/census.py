"""Every arrangement of a piece set, and its distance to the goal.

One breadth-first search from all the won boards at once gives every distance.
"""

import math
import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from csolve.puzzles.grid import Cells, anchored, shifted
from csolve.puzzles.klotski.piece_sets import piece_sets
from csolve.puzzles.klotski.rules import KlotskiPuzzle
from csolve.solvers.klotski.exhaustive.layers import Layers
from csolve.solvers.klotski.packed.moves import Array
from csolve.solvers.klotski.packed.space import Group, Space, in_chunks
from csolve.solvers.klotski.packed.turns import finish
from csolve.solvers.klotski.question import Rated, Survey, Totals
from csolve.solvers.reporter import Reporter
from csolve.solvers.runtime.compiling import require_compiled
from csolve.solvers.settings import Settings

_CHUNK = 2**15  # boards whose moves are listed at once
_MOST_WORDS_COMPARED = 2**20  # The most words that one array operation tests for overlaps.


def take_census(survey: Survey, settings: Settings, report: Reporter) -> None:
    require_compiled("klotski", report)
    memory = settings.memory or math.inf
    census = _Census(survey, random.Random(settings.seed), report)
    for space, boards in _spaces(survey, memory):
        won = census.count_moves(space, boards)
        census.count_distances(space, _layers(space, won, memory))
    report.details(census.totals)
    for board in census.chosen:
        report.solution(board)
    report.exhausted()


class _Census:
    """The totals of the spaces so far, and the boards that have been chosen from them."""

    def __init__(self, survey: Survey, rng: random.Random, report: Reporter) -> None:
        self._survey = survey
        self._rng = rng
        self._report = report
        self.totals = Totals()
        self.chosen: list[Rated] = []

    def count_moves(self, space: Space, boards: Iterator[Array]) -> Array:
        """Count the boards by their number of legal moves, and return the keys of the won ones."""
        mobility = self.totals.mobility
        won = [np.empty((0, space.words), np.int64)]
        for keys in boards:
            sources, _ = space.successors(keys)
            moves_by_board = np.bincount(sources, minlength=len(keys))
            boards_by_moves = np.bincount(moves_by_board).tolist()
            mobility.update(dict(enumerate(boards_by_moves)))
            won.append(keys[space.won(keys)])
            if self._report.due():
                self._report.progress(f"{mobility.total():,} boards")
        return np.concatenate(won)

    def count_distances(self, space: Space, layers: Iterator[Array]) -> None:
        """Count the boards by their distance, and choose those that the survey asks for."""
        survey = self._survey
        samples = []  # by distance: as many boards as could be among the hardest
        for distance, layer in enumerate(layers):
            self.totals.distances[distance] += len(layer)
            samples.append(layer[: survey.hardest].copy())
            if self._report.due():
                boards = self.totals.mobility.total()
                self._report.progress(f"{boards:,} boards, distance {distance}")
            if distance == survey.length:
                self._choose_at_random(space, layer, distance)
                break
        if survey.hardest:
            self._choose_hardest(space, samples)

    def _choose_at_random(self, space: Space, layer: Array, distance: int) -> None:
        """Choose a board at this distance, uniformly over this space and the earlier ones.

        This is reservoir sampling. The boards are sorted first, so that a seed gives the same board
        in every release.
        """
        pick = self._rng.randrange(self.totals.distances[distance])
        if pick < len(layer):  # Otherwise the board from an earlier space stays.
            order = np.lexsort(space.unpack(layer).T)
            (board,) = self._puzzles(space, layer[order[pick : pick + 1]])
            self.chosen = [(distance, board)]

    def _choose_hardest(self, space: Space, samples: list[Array]) -> None:
        wanted = self._survey.hardest
        hardest_first = (
            (distance, board)
            for distance in reversed(range(len(samples)))
            for board in self._puzzles(space, samples[distance])
        )
        self.chosen += islice(hardest_first, wanted)
        self.chosen.sort(key=_distance_of, reverse=True)
        del self.chosen[wanted:]

    def _puzzles(self, space: Space, keys: Array) -> Iterator[KlotskiPuzzle]:
        """The puzzles that start from these boards."""
        survey = self._survey
        for places in space.unpack(keys).tolist():
            pieces = _named_pieces(space, places)
            yield replace(
                survey.puzzle,
                pieces=pieces,
                alike=tuple(_still_alike(survey.puzzle, pieces)),
                metric=survey.metric,
                title="",
                notes=(),
                assumed=(),
            )


def _distance_of(rated: Rated) -> int:
    distance, _ = rated
    return distance


def _named_pieces(space: Space, places: list[int]) -> dict[str, Cells]:
    """The cells of each piece by name. Each place takes the first unused name of its kind."""
    pieces: dict[str, Cells] = {}
    for place in places:
        kind, at = space.places[place]
        name = next(name for name in kind.names if name not in pieces)
        pieces[name] = shifted(kind.shape, *at)
    return pieces


def _still_alike(puzzle: KlotskiPuzzle, pieces: dict[str, Cells]) -> Iterator[frozenset[str]]:
    """Split each group of alike pieces by shape, since they may have been turned different ways."""
    for group in puzzle.alike:
        shape_of = {name: anchored(pieces[name]) for name in group}
        for shape in set(shape_of.values()):
            yield frozenset(name for name in group if shape_of[name] == shape)


def _layers(space: Space, first: Array, memory: float) -> Iterator[Array]:
    """The keys at each distance from the first ones."""
    layers = Layers(space, first, memory)
    while layers.can_grow:
        yield layers[len(layers) - 1]
        finish(layers.extend())


def _spaces(survey: Survey, memory: float) -> Iterator[tuple[Space, Iterator[Array]]]:
    """For each way to turn the pieces, its space and the keys of its boards, in chunks."""
    puzzle = survey.puzzle
    if survey.reachable:
        space = Space.around_start(puzzle, survey.metric)
        yield space, _reachable_boards(space, memory)
        return
    for kinds in piece_sets(puzzle, rotate=survey.rotate):
        groups = [Group(kind, list(kind.spots), len(kind.names)) for kind in kinds]
        space = Space(puzzle, survey.metric, groups)
        yield space, _all_boards(space)


def _reachable_boards(space: Space, memory: float) -> Iterator[Array]:
    start = space.keys_of([space.puzzle.start])
    for layer in _layers(space, start, memory):
        yield from in_chunks(layer, _CHUNK)


def _all_boards(space: Space) -> Iterator[Array]:
    """Lay the pieces one after the other, depth-first, on many partial boards at once.

    `rows` is [board, piece] and holds the places so far. `occupied` is [word, board] and holds the
    cells that they cover.
    """
    words = len(space.rules.cells)
    stack: list[tuple[Array, Array]] = [
        (np.zeros((1, 0), np.int32), np.zeros((words, 1), np.int64))  # the empty board
    ]
    while stack:
        rows, occupied = stack.pop()
        pieces_laid = rows.shape[1]
        if pieces_laid == len(space.piece_places):
            yield from map(space.pack, in_chunks(rows, _CHUNK))
            continue
        places = space.piece_places[pieces_laid]
        at_once = max(1, _MOST_WORDS_COMPARED // (len(places) * words))
        if len(rows) > at_once:
            stack.append((rows[at_once:], occupied[:, at_once:]))
        stack.append(_with_next_piece(space, places, rows[:at_once], occupied[:, :at_once]))


def _with_next_piece(
    space: Space, places: range, rows: Array, occupied: Array
) -> tuple[Array, Array]:
    """Every way to add a piece to these partial boards, on one of these places."""
    cells = space.rules.cells[:, places.start : places.stop]
    overlaps = (occupied[:, :, None] & cells[:, None, :]).any(axis=0)  # [board, place]
    fits = ~overlaps
    if rows.shape[1]:  # Places rise along a row, so that equal pieces are laid in one order only.
        fits &= rows[:, -1:] < np.arange(places.start, places.stop)
    board, offset = np.nonzero(fits)
    place = (places.start + offset).astype(np.int32)
    return np.column_stack([rows[board], place]), occupied[:, board] | cells[:, offset]
