"""The most matched edges by search: a beam that doubles its width each round.

Solvers improve a large board very slowly, one clash at a time. A beam fills the board row by row
and keeps the partial boards with the fewest clashes. A round that had to drop none is a proof. The
exact search runs between rounds, since a beam easily misses a perfect board.
"""

import numpy as np

from csolve.puzzles.tiles.domains import Assignment, Domains, members
from csolve.puzzles.tiles.rules import BOTTOM, LEFT, RIGHT, TOP
from csolve.solvers.reporter import Reporter
from csolve.solvers.settings import Settings
from csolve.solvers.tiles.question import SolveTiles
from csolve.solvers.tiles.search import Array, Search

_FIRST_WIDTH = 16
_MOST_CANDIDATES = 2**25
_PLACEMENTS_PER_BEAM_BOARD = 20  # how long the exact search runs between rounds


def by_beam(question: SolveTiles, settings: Settings, report: Reporter) -> None:
    puzzle = question.puzzle
    domains, rng = Domains(puzzle, anchor=False), np.random.default_rng(abs(settings.seed or 0))
    search: Search | None = None
    least, most, width = 0, len(puzzle.edges) + 1, _FIRST_WIDTH
    while least < most:
        assignment, clashes, whole = _sweep(domains, width, most, rng)
        if assignment is not None:
            most = clashes
            report.solution(domains.faces(assignment))
        if whole:
            break
        report.progress(f"beam of {width:,} boards", detail=2)
        if search is None:  # Only now, so that a first board comes at once.
            search = Search(Domains(puzzle).prune(), None, settings.memory)
            exact = search.batches()
        until = search.placements + _PLACEMENTS_PER_BEAM_BOARD * width * len(puzzle.tiles)
        while least == 0 < most and search.placements < until:
            if (batch := next(exact, None)) is None:
                report.bound(least := 1)
            elif len(batch):
                most = 0
                report.solution(domains.faces(batch[0]))
        width = min(2 * width, _MOST_CANDIDATES // len(domains.orientations))
    report.bound(most)


def _sweep(
    domains: Domains, width: int, beat: int, rng: np.random.Generator
) -> tuple[Assignment | None, int, bool]:
    """A board with fewer than `beat` clashes, its clashes, and whether no board was dropped."""
    puzzle = domains.puzzle
    faces = (
        np.unique(np.array(domains.orientations), return_inverse=True)[1]
        .reshape(-1, 4)
        .astype(np.uint16)
    )
    kind_of = np.array(domains.kind_of)
    left = np.array([domains.copies], np.int16)
    for pin in puzzle.pins:  # Set their tiles aside.
        left[0, kind_of[domains.number[puzzle.tiles[pin.piece - 1]]]] -= 1
    clashes, open_edges = np.zeros(1, np.int16), np.zeros((1, puzzle.columns + 1), np.uint16)
    trail: list[tuple[Array, Array]] = []
    whole = True
    for cell, (row, column) in enumerate(puzzle.cells):
        orientations = np.array(members(domains.allowed[cell]), np.intp)
        cost = np.repeat(clashes[:, None], len(orientations), axis=1)
        if row:
            cost += open_edges[:, column, None] != faces[orientations, TOP]
        if column:
            cost += open_edges[:, -1, None] != faces[orientations, LEFT]
        allowed = cost < beat
        if cell not in puzzle.pinned:
            allowed &= (left > 0).take(kind_of[orientations], axis=1)
        kept, dropped = _cheapest(cost.reshape(-1), allowed.reshape(-1), width, rng)
        whole &= not dropped
        if not len(kept):
            return None, beat, whole
        parent, orientation = kept // len(orientations), orientations[kept % len(orientations)]
        clashes, left, open_edges = cost.reshape(-1)[kept], left[parent], open_edges[parent]
        if cell not in puzzle.pinned:
            left[np.arange(len(kept)), kind_of[orientation]] -= 1
        open_edges[:, column], open_edges[:, -1] = (
            faces[orientation, BOTTOM],
            faces[orientation, RIGHT],
        )
        trail.append((parent.astype(np.int32), orientation.astype(np.int32)))
    index, assignment = int(clashes.argmin()), []
    for parent, orientation in reversed(trail):
        assignment.append(int(orientation[index]))
        index = parent[index]
    return tuple(assignment[::-1]), int(clashes.min()), whole


def _cheapest(
    cost: Array, allowed: Array, width: int, rng: np.random.Generator
) -> tuple[Array, bool]:
    """The indices of the `width` cheapest, with ties broken at random, and whether any are left."""
    kept = np.empty(0, np.intp)
    remaining, level = np.count_nonzero(allowed), int(cost.min(initial=2**14))
    while remaining and len(kept) < width:
        ties = np.flatnonzero(allowed & (cost == level))
        if len(ties) > width - len(kept):
            ties = rng.choice(ties, width - len(kept), replace=False)
        kept, remaining, level = np.concatenate([kept, ties]), remaining - len(ties), level + 1
    return kept, bool(remaining)
