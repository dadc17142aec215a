"""Every arrangement of a piece set, and its distance to the goal.

One breadth-first search from all the won boards at once gives every distance.
"""

import math
import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from csolve.puzzles.grid import Cells, shifted
from csolve.puzzles.klotski.piece_sets import piece_sets
from csolve.puzzles.klotski.rules import KlotskiPuzzle
from csolve.solvers.klotski.layers import Layers
from csolve.solvers.klotski.question import Survey, Totals
from csolve.solvers.klotski.space import Array, Space
from csolve.solvers.reporter import Reporter
from csolve.solvers.runtime.compiling import require_compiled
from csolve.solvers.settings import Settings

_PARTIAL_BOARDS, _CHUNK = 2**20, 2**15


def take_census(survey: Survey, settings: Settings, report: Reporter) -> None:
    require_compiled("klotski", report)
    totals, rng = Totals(), random.Random(settings.seed)
    chosen: list[tuple[int, KlotskiPuzzle]] = []
    memory = settings.memory or math.inf
    for space, boards in _spaces(survey, memory):
        won = [np.empty((0, space.words), np.int64)]
        for keys in boards:
            moves = np.bincount(space.successors(keys)[0], minlength=len(keys))
            totals.mobility.update(dict(enumerate(np.bincount(moves).tolist())))
            won.append(keys[space.won(keys)])
            if report.due():
                report.progress(f"{totals.mobility.total():,} boards")
        farthest: list[tuple[int, Array]] = []
        for distance, layer in enumerate(_layers(space, np.concatenate(won), memory)):
            totals.distances[distance] += len(layer)
            farthest.append((distance, layer[: survey.hardest].copy()))
            if report.due():
                report.progress(f"{totals.mobility.total():,} boards, distance {distance}")
            if distance == survey.length:
                # Each board at this distance, of any piece set, is equally likely to be kept. Their
                # order is fixed, so that a seed gives the same board in every release.
                if (pick := rng.randrange(totals.distances[distance])) < len(layer):
                    picked = layer[np.lexsort(space.unpack(layer).T)[pick : pick + 1]]
                    chosen = [(distance, next(_puzzles(survey, space, picked)))]
                break
        if survey.hardest:
            found = ((d, p) for d, keys in farthest[::-1] for p in _puzzles(survey, space, keys))
            chosen += islice(found, survey.hardest)
            chosen = sorted(chosen, key=lambda pair: -pair[0])[: survey.hardest]
    report.details(totals)
    for board in chosen:
        report.solution(board)
    report.exhausted()


def _layers(space: Space, first: Array, memory: float) -> Iterator[Array]:
    layers = Layers(space, first, memory)
    while len(layer := layers[len(layers) - 1]):
        yield layer
        for _ in layers.extend():
            pass


def _spaces(survey: Survey, memory: float) -> Iterator[tuple[Space, Iterator[Array]]]:
    """For each way to turn the pieces, its space and the keys of its boards, in chunks."""
    puzzle = survey.puzzle
    if survey.reachable:
        space = Space.around_start(puzzle, survey.metric)
        layers = _layers(space, space.keys_of([puzzle.start]), memory)
        yield space, (keys[n : n + _CHUNK] for keys in layers for n in range(0, len(keys), _CHUNK))
        return
    for kinds in piece_sets(puzzle, rotate=survey.rotate):
        space = Space(puzzle, survey.metric, [(k, list(k.spots), len(k.names)) for k in kinds])
        nothing = np.zeros((len(space.rules.cells), 1), np.int64)
        yield space, _arrangements(space, np.zeros((1, 0), np.int32), nothing)


def _arrangements(space: Space, rows: Array, taken: Array) -> Iterator[Array]:
    """Every way to finish these partial rows, whose cells are `taken`."""
    stack = [(rows, taken)]
    while stack:
        rows, taken = stack.pop()
        if (filled := rows.shape[1]) == len(space.slots):
            yield from (space.pack(rows[i : i + _CHUNK]) for i in range(0, len(rows), _CHUNK))
            continue
        slot = space.slots[filled]
        if len(rows) > (most := max(1, _PARTIAL_BOARDS // (len(slot) * len(taken)))):
            stack.append((rows[most:], taken[:, most:]))
            rows, taken = rows[:most], taken[:, :most]
        cells = space.rules.cells[:, slot.start : slot.stop]
        fits = ~(taken[:, :, None] & cells[:, None, :]).any(axis=0)
        if filled:  # Places rise along a row, so equal pieces are laid in one order only.
            fits &= rows[:, -1:] < np.arange(slot.start, slot.stop)
        parent, offset = np.nonzero(fits)
        longer = np.column_stack([rows[parent], (offset + slot.start).astype(np.int32)])
        stack.append((longer, taken[:, parent] | cells[:, offset]))


def _puzzles(survey: Survey, space: Space, keys: Array) -> Iterator[KlotskiPuzzle]:
    for row in space.unpack(keys).tolist():
        pieces: dict[str, Cells] = {}
        for kind, at in (space.places[place] for place in row):
            name = next(name for name in kind.names if name not in pieces)
            pieces[name] = shifted(kind.shape, *at)
        yield replace(
            survey.puzzle, pieces=pieces, metric=survey.metric, title="", notes=(), assumed=()
        )
