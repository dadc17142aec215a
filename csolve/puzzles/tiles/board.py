"""A board of squares, triangles or hexagons, as a graph of cells whose sides meet.

A cell is known by its row and column in a drawing of the board, and then by its number in reading
order. Its sides are numbered clockwise. A point is a complex number, with y downwards, in units of
a card's width. An angle is in degrees, clockwise from straight up.
"""

from __future__ import annotations

import cmath
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from math import cos, pi, radians, sqrt, tan
from typing import NamedTuple

from csolve.puzzles.grid import Cell, all_cells

SIDES = ("top", "right", "bottom", "left")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_HEIGHT = sqrt(3) / 2  # of a row of triangles or hexagons
_NEAR = 1e-6


def direction(angle: float) -> complex:
    return cmath.rect(1, radians(angle - 90))


def names_of_sides(sides: int) -> tuple[str, ...]:
    """What the sides of a tile are called, in the order that they were typed."""
    return SIDES if sides == len(SIDES) else _ORDINALS[:sides]


def side_number(name: str) -> int:
    """The inverse of `names_of_sides`."""
    return SIDES.index(name) if name in SIDES else _ORDINALS.index(name)


class Shape(NamedTuple):
    """One way for a cell to stand. `steps` lead to the cell beyond each side.

    `heading` is the angle at which side 0 faces. `middle` is for row 0 and column 0.
    """

    steps: tuple[Cell, ...]
    side_names: tuple[str, ...]
    heading: int
    middle: complex

    @property
    def apothem(self) -> float:
        """The distance from the middle to each side."""
        return _HEIGHT / 3 if len(self.steps) == 3 else 0.5

    @property
    def side_length(self) -> float:
        return 2 * self.apothem * tan(pi / len(self.steps))

    def angle_of(self, side: int) -> int:
        return (self.heading + 360 * side // len(self.steps)) % 360

    def corners(self) -> list[complex]:
        """From the middle. Side n runs from corner n to the next."""
        count = len(self.steps)
        radius = self.apothem / cos(pi / count)
        return [radius * direction(self.angle_of(side) - 180 / count) for side in range(count)]


SQUARE = Shape(((-1, 0), (0, 1), (1, 0), (0, -1)), SIDES, 0, 0.5 + 0.5j)
UP = Shape(((0, 1), (1, 0), (0, -1)), ("right", "bottom", "left"), 60, 0.5 + 2j * _HEIGHT / 3)
DOWN = Shape(((-1, 0), (0, 1), (0, -1)), ("top", "right", "left"), 0, 0.5 + 1j * _HEIGHT / 3)
HEXAGON = Shape(
    ((-1, 1), (0, 2), (1, 1), (1, -1), (0, -2), (-1, -1)),
    ("upper right", "right", "lower right", "lower left", "left", "upper left"),
    30,
    0.5 + 2j * _HEIGHT / 3,
)


class Edge(NamedTuple):
    """An inner edge: `side` of cell `one` meets the side `facing` of cell `other`."""

    one: int
    other: int
    side: int
    facing: int


class Turn(NamedTuple):
    """A turn that maps the board onto itself.

    By cell, `sources` has the cell that its tile comes from, and `shifts` the turns that it gains.
    """

    sources: list[int]
    shifts: list[int]


class Board:
    """With `wrap`, a rectangle of squares is a torus."""

    def __init__(
        self, rows: int, columns: int, shapes: Mapping[Cell, Shape], *, wrap: bool = False
    ) -> None:
        self.rows = rows
        self.columns = columns
        self.cells = list(shapes)
        self.shapes = list(shapes.values())
        self.number = {cell: number for number, cell in enumerate(self.cells)}
        self.sides = len(self.shapes[0].steps)
        self._wrap = wrap
        self._pitch = (1, 1) if self.sides == len(SIDES) else (_HEIGHT, 0.5)  # of rows and columns

    @cached_property
    def edges(self) -> list[Edge]:
        """Each is listed at the cell that is above it, or else to its left."""
        edges = []
        for one, ((row, column), shape) in enumerate(zip(self.cells, self.shapes, strict=True)):
            for side, (down, right) in enumerate(shape.steps):
                if (down, right) < (0, 0):
                    continue
                other = self._number_at(row + down, column + right)
                if other is not None:
                    facing = self.shapes[other].steps.index((-down, -right))
                    edges.append(Edge(one, other, side, facing))
        return edges

    def _number_at(self, row: int, column: int) -> int | None:
        if self._wrap:
            return self.number[row % self.rows, column % self.columns]
        return self.number.get((row, column))

    @cached_property
    def around(self) -> list[list[Edge]]:
        """Each cell's inner edges, with that cell as `one`. On a thin torus it is `other` too."""
        around: list[list[Edge]] = [[] for _ in self.cells]
        for edge in self.edges:
            around[edge.one].append(edge)
            around[edge.other].append(Edge(edge.other, edge.one, edge.facing, edge.side))
        return around

    @cached_property
    def outer(self) -> list[tuple[bool, ...]]:
        """By cell and side, whether it is an outer edge."""
        outer = [[True] * self.sides for _ in self.cells]
        for one, other, side, facing in self.edges:
            outer[one][side] = False
            outer[other][facing] = False
        return list(map(tuple, outer))

    @property
    def perimeter(self) -> int:
        return self.sides * len(self.cells) - 2 * len(self.edges)

    def side_name(self, cell: int, side: int) -> str:
        return self.shapes[cell].side_names[side]

    @cached_property
    def middles(self) -> list[complex]:
        height, width = self._pitch
        return [
            shape.middle + complex(column * width, row * height)
            for (row, column), shape in zip(self.cells, self.shapes, strict=True)
        ]

    @property
    def extent(self) -> complex:
        """The lower right corner of its picture."""
        height, width = self._pitch
        overhang = _HEIGHT / 3 if self.shapes[0] is HEXAGON else 0
        return complex((self.columns - 1) * width + 1, self.rows * height + overhang)

    @property
    def most_turns(self) -> int:
        """How many turns a board of such cells can have at most, with none as one of them."""
        return 4 if self.sides == len(SIDES) else 6

    @cached_property
    def turns(self) -> list[Turn]:
        """All but the one that does nothing."""
        angles = range(0, 360, 360 // self.most_turns)[1:]
        return [turn for turn in map(self._turn_by, angles) if turn is not None]

    def _turn_by(self, angle: int) -> Turn | None:
        centre = sum(self.middles) / len(self.middles)
        backwards = cmath.rect(1, -radians(angle))
        turn = Turn([], [])
        for middle, shape in zip(self.middles, self.shapes, strict=True):
            source = self._cell_with_middle(centre + (middle - centre) * backwards)
            if source is None:
                return None
            gained = self.shapes[source].heading + angle - shape.heading
            shift, left_over = divmod(gained, 360 // self.sides)
            if left_over:
                return None
            turn.sources.append(source)
            turn.shifts.append(shift % self.sides)
        return turn

    def _cell_with_middle(self, point: complex) -> int | None:
        height, width = self._pitch
        cell = self.number.get((int(point.imag / height), round((point.real - 0.5) / width)))
        return cell if cell is not None and abs(self.middles[cell] - point) < _NEAR else None

    def first_turns(self, cell: int, start: int = 0) -> Iterator[int]:
        """Turns of a tile in this cell, such that each turn of the board leads out of them.

        So if one tile with no symmetry is kept to these, each board is met in just one of its
        turns. They point the tile into a sector that begins at `start` turns in the first cell.
        """
        sector = 360 // (len(self.turns) + 1)
        for turns in range(self.sides):
            if (self.shapes[cell].angle_of(turns) - self.shapes[0].angle_of(start)) % 360 < sector:
                yield turns


@lru_cache(maxsize=16)
def rectangle(rows: int, columns: int, wrap: bool = False) -> Board:
    return Board(rows, columns, dict.fromkeys(all_cells(rows, columns), SQUARE), wrap=wrap)
