"""Lists every move that a board could ever allow, and estimates how many positions they reach.

A crowded board has few such moves, since a piece passes over no more cells than there are gaps.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import log
from typing import NamedTuple

from csolve.encodings.klotski.board import Board
from csolve.puzzles.grid import Cells

_MOST_ROUTES = 5_000
_MOST_SAMPLED = 4_000_000  # positions times routes


class Route(NamedTuple):
    """A move from one placement to another. It is legal if the cells that it `needs` are empty."""

    lift: int
    landing: int
    needs: Cells


def routes_of(board: Board, metric: str) -> list[Route] | None:
    """None if there are too many to give each a variable."""
    every = (
        route
        for lift in range(len(board.placements))
        for route in _routes_from(board, metric, lift)
    )
    routes = list(islice(every, _MOST_ROUTES + 1))
    return routes if len(routes) <= _MOST_ROUTES else None


def _routes_from(board: Board, metric: str, lift: int) -> Iterator[Route]:
    """A route is left out if an earlier one to its landing needs only some of its cells."""
    own_cells = board.placements[lift].cells
    known: dict[int, list[Cells]] = {lift: [frozenset()]}
    paths: list[tuple[int, Cells, str | None]] = [(lift, frozenset(), None)]
    for here, needed_so_far, heading in paths:
        for direction, there in board.neighbours[here].items():
            may_go = heading is None or metric == "move" or direction == heading
            needs = needed_so_far | (board.placements[there].cells - own_cells)
            earlier = known.setdefault(there, [])
            if may_go and len(needs) <= board.gaps and not any(map(needs.issuperset, earlier)):
                earlier.append(needs)
                yield Route(lift, there, needs)
                if metric != "step":
                    paths.append((there, needs, direction))


def search_size(board: Board, routes: Sequence[Route], moves: int) -> float:
    """About how many pairs of a position and a time a search meets within so many moves.

    The first layers are counted. Past those, the positions are taken to grow as a power of time.
    """
    totals = _positions_within(board, routes, moves)
    depth = len(totals) - 1
    if depth == moves or totals[-1] == totals[-2]:
        return sum(totals) + totals[-1] * (moves - depth)
    power = log(totals[-1] / totals[depth // 2], 2)
    return totals[-1] * (moves / depth) ** power * moves / (power + 1)


def _positions_within(board: Board, routes: Sequence[Route], moves: int) -> list[int]:
    """By number of moves, until the sample is full or has every position.

    A position is two sets of bits: the placements that hold a piece, and the cells that it covers.
    """
    bit_of = {cell: 1 << index for index, cell in enumerate(board.covering)}
    covers = [sum(map(bit_of.__getitem__, placement.cells)) for placement in board.placements]
    masks = [
        (
            1 << lift,
            sum(map(bit_of.__getitem__, needs)),
            1 << landing,
            covers[lift] ^ covers[landing],
        )
        for lift, landing, needs in routes
    ]
    layer = {(sum(1 << p for p in board.start), sum(covers[p] for p in board.start))}
    seen = set(layer)
    totals = [1]
    while layer and len(totals) <= moves and len(seen) * len(routes) <= _MOST_SAMPLED:
        reached = set()
        for held, covered in layer:
            for lift, needs, landing, changed in masks:
                if held & lift and not covered & needs:
                    reached.add((held ^ lift ^ landing, covered ^ changed))
        layer = reached - seen
        seen |= layer
        totals.append(len(seen))
    return totals
