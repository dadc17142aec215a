"""Life and its relatives: a pattern, and the grid that it lives on."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from csolve.base import limits
from csolve.base.arguments import require_among, require_at_least
from csolve.base.errors import InputError, MissingOptionError, OptionError, TooLargeError
from csolve.puzzles.grid import Cell, place_name
from csolve.puzzles.life.cells import (
    Array,
    Bitmap,
    Box,
    CellList,
    as_cells,
    as_given_cells,
    as_grid,
    box_of,
    cells_of,
    dense,
)
from csolve.puzzles.life.options import EDGE, Edge
from csolve.puzzles.life.rules.rule import CONWAY, Rule, rule_named
from csolve.puzzles.life.tree import Tree
from csolve.puzzles.puzzle import Puzzle

EDGES = EDGE.choices
Packed = Tree | Bitmap


def wrap(coordinate: int, first: int, size: int) -> int:
    """A coordinate on an axis of a torus. An axis of size 0 is unbounded, and does not wrap."""
    return (coordinate - first) % size + first if size else coordinate


class Grid(NamedTuple):
    """Where a pattern lives. An axis of size 0 is unbounded, and the plane has two."""

    edge: Edge = "plane"
    rows: int = 0
    columns: int = 0
    top: int = 0
    left: int = 0

    @property
    def bounded(self) -> bool:
        return self.rows > 0 and self.columns > 0

    @property
    def cell_count(self) -> int:
        """How many cells a bounded grid has. It is 0 for any other."""
        return self.rows * self.columns

    @property
    def box(self) -> Box:
        return Box(self.top, self.left, self.rows, self.columns)

    @property
    def axes(self) -> tuple[tuple[int, int], tuple[int, int]]:
        """The first coordinate and the size of each axis."""
        return (self.top, self.rows), (self.left, self.columns)

    def span(self, axis: int, start: int, length: int) -> range | list[int]:
        """The coordinates that a run along an axis covers, once wrapped or cut at the edge."""
        first, size = self.axes[axis]
        if not size:
            return range(start, start + length)
        if self.edge == "dead":
            return range(max(start, first), min(start + length, first + size))
        if length >= size:
            return range(first, first + size)
        return sorted(wrap(at, first, size) for at in range(start, start + length))

    def area(self, box: Box) -> int:
        """How many cells the box covers, without listing them."""
        if self.edge == "torus":
            rows = min(box.rows, self.rows) if self.rows else box.rows
            columns = min(box.columns, self.columns) if self.columns else box.columns
            return rows * columns
        return len(self.span(0, box.top, box.rows)) * len(self.span(1, box.left, box.columns))

    def cells_in(self, box: Box) -> list[Cell]:
        """The cells of the grid that the box covers, row by row."""
        rows = self.span(0, box.top, box.rows)
        columns = self.span(1, box.left, box.columns)
        return list(product(rows, columns))

    def clipped(self, box: Box) -> Box:
        """A box of the same cells that starts on the grid, and is no larger."""
        top, rows = self._clipped_run(0, box.top, box.rows)
        left, columns = self._clipped_run(1, box.left, box.columns)
        return Box(top, left, rows, columns)

    def _clipped_run(self, axis: int, start: int, length: int) -> tuple[int, int]:
        first, size = self.axes[axis]
        span = self.span(axis, start, length)
        if self.edge == "torus" and len(span) < size:
            return wrap(start, first, size), len(span)
        return span[0], len(span)

    def covers(self, box: Box, cell: Cell) -> bool:
        """Whether the cell is among `cells_in` the box."""
        if self.edge == "plane":
            return box.holds(cell)
        if not self._holds(cell):
            return False
        if self.edge == "torus":
            row, column = cell
            cell = wrap(row, box.top, self.rows), wrap(column, box.left, self.columns)
        return box.holds(cell)

    def _holds(self, cell: Cell) -> bool:
        row, column = cell
        row_fits = not self.rows or 0 <= row - self.top < self.rows
        column_fits = not self.columns or 0 <= column - self.left < self.columns
        return row_fits and column_fits

    def is_beyond_edge(self, cell: Cell) -> bool:
        """Whether the cell lies past a dead edge, where nothing can live."""
        return self.edge == "dead" and not self._holds(cell)

    def wrapped(self, cell: Cell) -> Cell:
        """On a torus, the cell of the grid that this one stands for."""
        if self.edge != "torus":
            return cell
        row, column = cell
        return wrap(row, self.top, self.rows), wrap(column, self.left, self.columns)

    def neighbourhood(self, cell: Cell) -> list[Cell]:
        """The 3x3 block round a cell, row by row. On a small torus a cell may come twice."""
        row, column = cell
        rows = [row - 1, row, row + 1]
        columns = [column - 1, column, column + 1]
        if self.edge == "torus":
            rows = [wrap(at, self.top, self.rows) for at in rows]
            columns = [wrap(at, self.left, self.columns) for at in columns]
        return list(product(rows, columns))


class ContestRow(NamedTuple):
    """What a row of a contest file says besides its board: `start` is `delta` generations older."""

    delta: int | None
    start: LifePattern | None


@dataclass(frozen=True, eq=False, repr=False)
class LifePattern(Puzzle):
    """`cells` are live and `unknown` may be either, both as [row, column] pairs.

    For a grid of 0 and 1, use `from_grid`. `rule` may be given as text, such as "B36/S23".
    `offset` is where Golly's coordinates put [0, 0], so that saved patterns line up.
    `generation` is its age. Under a B0 rule on the plane, that decides its `background`, and
    `cells` are those that differ from it.
    """

    family = "life"

    cells: Array  # It may be given packed, and is then listed only when it is asked for.
    rule: Rule = CONWAY
    grid: Grid = field(default_factory=Grid)
    unknown: Array = field(default_factory=lambda: as_cells(()))
    offset: Cell = (0, 0)
    title: str = ""
    notes: tuple[str, ...] = ()
    assumed: tuple[str, ...] = ()
    generation: int = 0
    width: int | None = field(default=None, compare=False)  # to which its picture was scaled
    contest: ContestRow | None = field(default=None, compare=False)

    if TYPE_CHECKING:  # The constructor takes more kinds of value than the fields then hold.

        def __init__(
            self,
            cells: CellList | Packed,
            rule: Rule | str = ...,
            grid: Grid = ...,
            unknown: CellList = ...,
            offset: Cell = ...,
            title: str = ...,
            notes: tuple[str, ...] = ...,
            assumed: tuple[str, ...] = ...,
            generation: int = ...,
            width: int | None = ...,
            contest: ContestRow | None = ...,
        ) -> None: ...

    @classmethod
    def from_grid(cls, grid: ArrayLike, *, rule: Rule | str = CONWAY, edge: Edge = "plane") -> Self:
        """From an array or lists of 0 and 1. With a dead edge or a torus, that is the whole grid.

        >>> LifePattern.from_grid([[0, 1], [1, 0]]).cells.tolist()
        [[0, 1], [1, 0]]
        """
        require_among(EDGES, edge=edge)
        states = as_grid(grid)
        if edge == "plane":
            return cls(cells_of(states), rule)
        rows, columns = states.shape
        require_at_least(1, rows=rows, columns=columns)
        centred = -(rows // 2), -(columns // 2)  # as Golly places a grid
        return cls(cells_of(states), rule, Grid(edge, rows, columns), offset=centred)

    def to_grid(self) -> Array:
        """An array of 0 and 1: its whole grid if that is bounded, and else the box of its cells."""
        if len(self.unknown):
            raise InputError("a grid of 0 and 1 cannot hold the pattern's unknown cells")
        box = self.grid.box if self.grid.bounded else self.box
        limits.require_at_most(box.rows * box.columns, limits.LIFE_GRID_CELLS, "cells in the grid")
        if isinstance(self.packed, Bitmap):
            return self.packed.within(box)
        return dense(self.cells, box)

    def __eq__(self, other: object) -> bool:
        """Patterns are equal if they have the same cells, under one rule and on one grid."""
        if not isinstance(other, LifePattern):
            return NotImplemented
        if self._summary() != other._summary() or not np.array_equal(self.unknown, other.unknown):
            return False
        if isinstance(self.packed, Tree) and isinstance(other.packed, Tree) and not self.listable:
            return self.packed.has_same_cells(other.packed)
        return np.array_equal(self.cells, other.cells)

    def __hash__(self) -> int:
        return hash(self._summary())

    def _summary(self) -> tuple[object, ...]:
        return self.rule, self.grid, self.background, self.box, self.population

    @property
    def generations_back(self) -> int:
        """How far back its ancestor lies, unless the user says otherwise."""
        return (self.contest and self.contest.delta) or 1

    @property
    def to_run(self) -> LifePattern:
        """What a run begins with. For a contest's row that is its start, if it has one."""
        return (self.contest and self.contest.start) or self

    def __post_init__(self) -> None:
        if isinstance(self.rule, str):
            object.__setattr__(self, "rule", rule_named(self.rule))
        if not isinstance(self.rule, Rule):
            raise OptionError('`rule` must be text, such as "B3/S23"')
        if not isinstance(self.grid, Grid):
            raise OptionError(
                "for a grid of 0 and 1, or one with an edge, use LifePattern.from_grid"
            )
        self._store_cells()
        if self.rule.is_b0 and self.grid.edge != "plane" and not self.grid.bounded:
            raise MissingOptionError(
                f"{self.rule} is a B0 rule, which needs the plane or a `size` that is bounded "
                "both ways"
            )
        self._require_cells_on_grid()

    def _store_cells(self) -> None:
        """Packed cells are set aside, so that reading `cells` falls through to `__getattr__`."""
        attributes = vars(self)  # The class is frozen, but this dictionary is not.
        if isinstance(attributes["cells"], Packed):
            attributes["_packed"] = attributes.pop("cells")
        else:
            attributes["_packed"] = None
            attributes["cells"] = as_given_cells(attributes["cells"])
        attributes["unknown"] = as_cells(attributes["unknown"])

    def _require_cells_on_grid(self) -> None:
        for axis, (first, size) in enumerate(self.grid.axes):
            if not size or not self.box.rows:
                continue
            start = self.box.corner[axis]
            end = start + self.box.shape[axis]
            if start < first or end > first + size:
                cells = np.concatenate([self.cells, self.unknown])
                is_off_grid = (cells[:, axis] - first) // size != 0
                row, column = cells[is_off_grid.argmax()]
                grid = f"{self.grid.rows}x{self.grid.columns}"
                raise InputError(f"the cell at {place_name((row, column))} is off the {grid} grid")

    if not TYPE_CHECKING:  # A type checker that saw this would accept any attribute.

        def __getattr__(self, name):
            if name != "cells":
                raise AttributeError(name)
            if not self.listable:
                raise TooLargeError(
                    f"too large to list: {self.population:,} live cells in {self.box.rows:,} rows "
                    f"and {self.box.columns:,} columns; it can be run, and saved as .mc"
                )
            return vars(self).setdefault("cells", as_cells(self.packed.cells()))

    def __repr__(self) -> str:
        return f"<LifePattern of {self.population:,} cells, rule {self.rule}>"

    @property
    def packed(self) -> Packed | None:
        return vars(self)["_packed"]

    @property
    def listable(self) -> bool:
        """Whether `cells` can be read. A tree may hold too many, or reach too far."""
        if not isinstance(self.packed, Tree):
            return True
        reach = max(map(abs, self.box))
        return self.population <= limits.LIFE_LIVE_CELLS and reach <= limits.LIFE_LISTED_COORDINATE

    @property
    def population(self) -> int:
        return len(self.cells) if self.packed is None else self.packed.population

    @cached_property
    def box(self) -> Box:
        """The smallest box round the live and the unknown cells."""
        return box_of(self.cells, self.unknown) if self.packed is None else self.packed.box

    def tree(self) -> Tree:
        """Its cells as a tree, centred as Golly centres a macrocell, so that one can be saved."""
        if isinstance(self.packed, Tree):
            return self.packed
        if max(map(abs, self.offset)) > limits.LIFE_LISTED_COORDINATE:
            return Tree.of_cells(self.cells, (0, 0))
        down, right = self.offset
        return Tree.of_cells(self.cells, (1 - down, -right))

    def on_grid(self) -> Array:
        """One byte for each cell of its bounded grid."""
        if isinstance(self.packed, Bitmap):
            return self.packed.within(self.grid.box)
        return dense(self.cells, self.grid.box)

    @property
    def has_background(self) -> bool:
        return self.rule.is_b0 and self.grid.edge == "plane"

    @property
    def strobes(self) -> bool:
        """Whether its background changes in each generation."""
        return self.has_background and not self.rule.is_s8

    @property
    def background(self) -> str:
        """The state of all cells far away."""
        is_odd_generation = self.generation % 2 == 1
        is_live = self.has_background and (self.rule.is_s8 or is_odd_generation)
        return "live" if is_live else "dead"

    @property
    def phases(self) -> tuple[Rule, Rule]:
        """The rules that its cells obey in the next generation, and in the one after."""
        if not self.has_background:
            return self.rule, self.rule
        even, odd = self.rule.without_background
        return (odd, even) if self.generation % 2 else (even, odd)

    def changed(self, **fields: Any) -> Self:
        """As `dataclasses.replace`, but packed cells stay packed."""
        if "cells" not in fields:
            fields["cells"] = self.cells if self.packed is None else self.packed
        return replace(self, **fields)

    def with_cells(self, cells: CellList, unknown: CellList = ()) -> LifePattern:
        """Another pattern under the same rule, on the same grid."""
        return self.changed(
            cells=as_cells(cells), unknown=unknown, title="", notes=(), generation=0, contest=None
        )

    def later(self, cells: CellList | Packed, generations: int) -> LifePattern:
        """What it has become after so many generations."""
        age = self.generation + generations
        return self.changed(
            cells=cells, unknown=(), title="", notes=(), generation=age, contest=None
        )

    def shifted(self, down: int, right: int) -> LifePattern:
        """The same pattern in the same place on its grid, with cells counted from elsewhere."""
        shift = np.array([down, right])
        return replace(
            self,
            cells=self.cells + shift,
            unknown=self.unknown + shift,
            grid=self.grid._replace(top=self.grid.top + down, left=self.grid.left + right),
            offset=(self.offset[0] - down, self.offset[1] - right),
        )
