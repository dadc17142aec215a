"""How and where a census may lay the pieces of a puzzle.

Walls and gates part the floor into rooms. A piece may lie anywhere in the rooms that it starts in,
and wherever it could go from there if it were alone. So it lies beyond a gate only if it can cross.
A piece of the goal that keeps to one axis stays in its lane, as Rush Hour's red car does.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations_with_replacement, islice, product
from typing import NamedTuple

from csolve.puzzles.grid import Cell, Cells, anchored, corner, joined_to, shifted
from csolve.puzzles.klotski.rules import DIRECTIONS, Kind, KlotskiPuzzle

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


def stocks(puzzle: KlotskiPuzzle, *, rotate: bool) -> list[list[Kind]]:
    """For each group of interchangeable pieces, a kind for each way that they may lie."""
    return [
        [_kind(puzzle, twins, twins.names, shape) for shape in _shapes_of(twins)]
        for twins in _groups_of_twins(puzzle, rotate)
    ]


def can_turn(puzzle: KlotskiPuzzle) -> bool:
    """Whether `rotate` would give some piece another way to lie."""
    return any(len(_shapes(puzzle, name, rotate=True)) > 1 for name in puzzle.pieces)


def _shapes(puzzle: KlotskiPuzzle, name: str, rotate: bool) -> set[Cells]:
    """A piece takes quarter turns, unless the goal shows how it must lie."""
    shape = anchored(puzzle.pieces[name])
    shapes = {shape}
    is_in_the_goal = not puzzle.stand_ins(name).isdisjoint(puzzle.goal)
    if rotate and not is_in_the_goal:
        for _ in range(3):
            shape = anchored(frozenset((column, -row) for row, column in shape))
            shapes.add(shape)
    return shapes


def _places(puzzle: KlotskiPuzzle, name: str, rotate: bool) -> frozenset[_Place]:
    """Everywhere that this piece may lie."""
    start = puzzle.pieces[name]
    rooms = joined_to(start, puzzle.floor - puzzle.gates)
    places: set[_Place] = set()
    for shape in _shapes(puzzle, name, rotate):
        kind = puzzle.kind_of((name,), shape)
        origins = [at for at in kind.spots if shifted(shape, *at) <= rooms]
        if puzzle.role(name).goal_piece and len(kind.directions) < len(DIRECTIONS):
            origins = []
        if shape == anchored(start):  # The piece may start on a gate, which is in no room.
            origins.append(corner(start))
        for origin in origins:
            if (shape, origin) not in places:
                places.update((shape, at) for at in kind.reachable(origin))
    return frozenset(places)


def _groups_of_twins(puzzle: KlotskiPuzzle, rotate: bool) -> list[_Twins]:
    """Pieces in one role that share any place share them all, so no board is laid twice."""
    groups: list[_Twins] = []
    for name in puzzle.kind_by_piece:
        alone = _Twins((name,), _places(puzzle, name, rotate))
        sharing = [group for group in groups if _share_a_place(puzzle, group, alone)]
        index = groups.index(sharing[0]) if sharing else len(groups)
        for group in sharing:
            groups.remove(group)
        groups.insert(index, _merged([*sharing, alone]))
    return groups


def _share_a_place(puzzle: KlotskiPuzzle, one: _Twins, other: _Twins) -> bool:
    has_same_role = puzzle.role(one.names[0]) == puzzle.role(other.names[0])
    return has_same_role and not one.places.isdisjoint(other.places)


def _merged(groups: list[_Twins]) -> _Twins:
    names = tuple(name for group in groups for name in group.names)
    places = frozenset().union(*(group.places for group in groups))
    return _Twins(names, places)


def _shapes_of(twins: _Twins) -> list[Cells]:
    return sorted({shape for shape, _ in twins.places}, key=sorted)


def _kind(puzzle: KlotskiPuzzle, twins: _Twins, names: tuple[str, ...], shape: Cells) -> Kind:
    kind = puzzle.kind_of(names, shape)
    spots = {at: bits for at, bits in kind.spots.items() if (shape, at) in twins.places}
    return replace(kind, spots=spots)


def _ways_to_turn(puzzle: KlotskiPuzzle, twins: _Twins) -> Iterator[list[Kind]]:
    """Twins are interchangeable, so all that matters is how many of them lie each way."""
    for chosen in combinations_with_replacement(_shapes_of(twins), len(twins.names)):
        unused_names = iter(twins.names)
        yield [
            _kind(puzzle, twins, tuple(islice(unused_names, count)), shape)
            for shape, count in Counter(chosen).items()
        ]
