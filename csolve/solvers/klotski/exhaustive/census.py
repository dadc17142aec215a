"""Every arrangement of a piece set, and its distance to the goal.

One breadth-first search from all the won boards at once gives every distance.
"""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from csolve.puzzles.klotski.levels import rearranged
from csolve.puzzles.klotski.piece_sets import piece_sets
from csolve.solvers.klotski.exhaustive.layers import Layers
from csolve.solvers.klotski.packed.fingerprints import Fingerprints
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
    totals = Totals()
    hardest: dict[int, Rated] = {}  # by the name of their cluster
    for space, layers in by_distance(survey, totals, memory, report):
        for name, rated in islice(_hardest_of_each_cluster(space, layers, memory), survey.hardest):
            hardest.setdefault(name, rated)
    report.details(totals)
    for rated in sorted(hardest.values(), key=lambda rated: -rated[0])[: survey.hardest]:
        report.solution(rated)
    report.exhausted()


def by_distance(
    survey: Survey, totals: Totals, memory: float, report: Reporter
) -> Iterator[tuple[Space, Layers]]:
    """For each way to turn the pieces, all its solvable boards. They are added to `totals`."""
    for space, boards in _spaces(survey, memory):
        layers = Layers(space, _count_moves(space, boards, totals.mobility, report), memory)
        while layers.can_grow:
            distance = len(layers) - 1
            totals.distances[distance] += layers.size(distance)
            if report.due():
                report.progress(f"{totals.mobility.total():,} boards, distance {distance}")
            finish(layers.extend())
        yield space, layers


def _count_moves(
    space: Space, boards: Iterator[Array], mobility: Counter[int], report: Reporter
) -> Array:
    """Count the boards by their number of legal moves, and return the keys of the won ones."""
    won = [np.empty((0, space.words), np.int64)]
    for keys in boards:
        sources, _ = space.successors(keys)
        moves_by_board = np.bincount(sources, minlength=len(keys))
        mobility.update(dict(enumerate(np.bincount(moves_by_board).tolist())))
        won.append(keys[space.won(keys)])
        if report.due():
            report.progress(f"{mobility.total():,} boards")
    return np.concatenate(won)


def _hardest_of_each_cluster(
    space: Space, layers: Layers, memory: float
) -> Iterator[tuple[int, Rated]]:
    """Hardest first, each with the name of its cluster. Mirror images count as one."""
    fingerprints = Fingerprints(space)
    taken = np.empty(0, np.int64)
    for distance in reversed(range(len(layers))):
        keys = layers[distance]
        marks = fingerprints.of(space, keys)
        is_left = ~np.isin(marks, taken)
        while is_left.any():
            key = keys[[is_left.argmax()]]
            cluster = fingerprints.of(space, np.concatenate(list(_layers(space, key, memory))))
            is_left &= ~np.isin(marks, cluster)
            taken = np.concatenate([taken, cluster])
            placed = [space.places[place] for place in space.unpack(key)[0]]
            yield int(cluster.min()), (distance, rearranged(space.puzzle, placed))


def _layers(space: Space, first: Array, memory: float) -> Iterator[Array]:
    """The keys at each distance from the first ones."""
    layers = Layers(space, first, memory)
    while layers.can_grow:
        yield layers[len(layers) - 1]
        finish(layers.extend())


def _spaces(survey: Survey, memory: float) -> Iterator[tuple[Space, Iterator[Array]]]:
    """For each way to turn the pieces, its space and the keys of its boards, in chunks."""
    puzzle = replace(survey.puzzle, metric=survey.metric)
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
