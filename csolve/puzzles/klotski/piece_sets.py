"""How and where a census may lay the pieces of a puzzle.

Walls and gates part the floor into rooms. A piece may lie anywhere in the rooms that it starts in,
and wherever it could go from there if it were alone. So it lies beyond a gate only if it can cross.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations_with_replacement, islice, product
from typing import NamedTuple

from csolve.puzzles.grid import Cell, Cells, anchored, corner, joined_to, shifted
from csolve.puzzles.klotski.rules import Kind, KlotskiPuzzle

_Place = tuple[Cells, Cell]  # a shape at a corner


class _Twins(NamedTuple):
    """Pieces that can take each other's places, and those places."""

    names: tuple[str, ...]
    places: frozenset[_Place]


def piece_sets(puzzle: KlotskiPuzzle, *, rotate: bool) -> Iterator[list[Kind]]:
    """For each way to turn the pieces, their kinds, with only the spots that they may take."""
    groups = _groups_of_twins(puzzle, rotate)
    for choice in product(*(_ways_to_turn(puzzle, twins) for twins in groups)):
        yield [kind for kinds in choice for kind in kinds]


def _shapes(puzzle: KlotskiPuzzle, name: str, rotate: bool) -> set[Cells]:
    """A piece takes quarter turns, unless the goal shows how it must lie."""
    shapes = [anchored(puzzle.pieces[name])]
    is_in_the_goal = not puzzle.stand_ins(name).isdisjoint(puzzle.goal)
    while rotate and not is_in_the_goal and len(shapes) < 4:
        shapes.append(anchored(frozenset((column, -row) for row, column in shapes[-1])))
    return set(shapes)


def _places(puzzle: KlotskiPuzzle, name: str, rotate: bool) -> frozenset[_Place]:
    start = puzzle.pieces[name]
    rooms = joined_to(start, puzzle.floor - puzzle.gates)
    places: set[_Place] = set()
    for shape in _shapes(puzzle, name, rotate):
        kind = puzzle.kind_of((name,), shape)
        firsts = [at for at in kind.spots if shifted(shape, *at) <= rooms]
        if shape == anchored(start):
            firsts.append(corner(start))
        for first in firsts:
            if (shape, first) not in places:
                places.update((shape, at) for at in kind.reachable(first))
    return frozenset(places)


def _groups_of_twins(puzzle: KlotskiPuzzle, rotate: bool) -> list[_Twins]:
    """Pieces in one role that share any place share them all, so no board is laid twice."""
    groups: list[_Twins] = []
    for name in puzzle.slots:
        names, places = [name], _places(puzzle, name, rotate)
        sharing = [
            twins
            for twins in groups
            if puzzle.role(twins.names[0]) == puzzle.role(name) and twins.places & places
        ]
        first = groups.index(sharing[0]) if sharing else len(groups)
        for twins in reversed(sharing):
            groups.remove(twins)
            names[:0] = twins.names
            places |= twins.places
        groups.insert(first, _Twins(tuple(names), places))
    return groups


def _ways_to_turn(puzzle: KlotskiPuzzle, twins: _Twins) -> Iterator[list[Kind]]:
    shapes = sorted({shape for shape, _ in twins.places}, key=sorted)
    for chosen in combinations_with_replacement(shapes, len(twins.names)):
        names, kinds = iter(twins.names), []
        for shape, count in Counter(chosen).items():
            kind = puzzle.kind_of(tuple(islice(names, count)), shape)
            spots = {at: bits for at, bits in kind.spots.items() if (shape, at) in twins.places}
            kinds.append(replace(kind, spots=spots))
        yield kinds
