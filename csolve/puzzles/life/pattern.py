"""Life and its relatives: a grid, a pattern, and one generation as a plain convolution."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from csolve.base import limits
from csolve.base.errors import InputError, MissingOptionError, TooLargeError
from csolve.puzzles.grid import Cell, place_name
from csolve.puzzles.life.cells import Array, Bitmap, Box, as_cells, box_of, dense
from csolve.puzzles.life.rule import CONWAY, Rule, rule_named
from csolve.puzzles.life.tree import Tree
from csolve.puzzles.puzzle import Puzzle

EDGES = ("plane", "dead", "torus")
Packed = Tree | Bitmap


class Grid(NamedTuple):
    """Where a pattern lives. An axis of size 0 is unbounded, and the plane has two."""

    edge: str = "plane"
    rows: int = 0
    columns: int = 0
    top: int = 0
    left: int = 0

    @property
    def bounded(self) -> bool:
        return self.rows > 0 and self.columns > 0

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
        return sorted((n - first) % size + first for n in range(start, start + length))

    def area(self, box: Box) -> int:
        """How many cells the box covers, without listing them."""
        if self.edge == "torus":
            return min(box.rows, self.rows or box.rows) * min(
                box.columns, self.columns or box.columns
            )
        return len(self.span(0, box.top, box.rows)) * len(self.span(1, box.left, box.columns))

    def cells_in(self, box: Box) -> list[Cell]:
        return list(product(self.span(0, box.top, box.rows), self.span(1, box.left, box.columns)))

    def clipped(self, box: Box) -> Box:
        """A box of the same cells that starts on the grid, and is no larger."""
        starts, lengths = [], []
        for axis, (first, size) in enumerate(self.axes):
            span = self.span(axis, box[axis], box[axis + 2])
            wraps = self.edge == "torus" and len(span) < size
            starts.append((box[axis] - first) % size + first if wraps else span[0])
            lengths.append(len(span))
        return Box(starts[0], starts[1], lengths[0], lengths[1])

    def covers(self, box: Box, cell: Cell) -> bool:
        """Whether the cell is among `cells_in` the box."""
        if self.edge == "plane":
            return box.holds(cell)
        for at, start, length, (first, size) in zip(cell, box[:2], box[2:], self.axes, strict=True):
            offset = (at - start) % size if size and self.edge == "torus" else at - start
            if not 0 <= offset < length or (size and not first <= at < first + size):
                return False
        return True

    def wrapped(self, cell: Cell) -> Cell:
        """On a torus, the cell of the grid that this one stands for."""
        if self.edge != "torus":
            return cell
        row, column = (
            (at - first) % size + first if size else at
            for at, (first, size) in zip(cell, self.axes, strict=True)
        )
        return row, column

    def neighbourhood(self, cell: Cell) -> list[Cell]:
        """The 3x3 block round a cell, row by row. On a small torus a cell may come twice."""
        around = []
        for at, (first, size) in zip(cell, self.axes, strict=True):
            wraps = self.edge == "torus" and size
            around.append(
                [(n - first) % size + first if wraps else n for n in (at - 1, at, at + 1)]
            )
        return list(product(around[0], around[1]))


@dataclass(frozen=True, eq=False, repr=False)
class LifePattern(Puzzle):
    """`cells` are live and `unknown` may be either, both as [row, column] pairs.

    `rule` may be given as text, such as "B36/S23".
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

    def __post_init__(self) -> None:
        if isinstance(self.rule, str):
            object.__setattr__(self, "rule", rule_named(self.rule))
        own = vars(self)
        own["_packed"] = own.pop("cells") if isinstance(own["cells"], Packed) else None
        own.update({name: as_cells(own[name]) for name in ("cells", "unknown") if name in own})
        if self.rule.is_b0 and self.grid.edge != "plane" and not self.grid.bounded:
            raise MissingOptionError(
                f"{self.rule} is a B0 rule, which needs the plane or a `size` that is bounded "
                "both ways"
            )
        for axis, (first, size) in enumerate(self.grid.axes):
            box = self.box if size else Box(0, 0, 0, 0)
            if box.rows and not first <= box[axis] <= first + size - box[axis + 2]:
                cells = np.concatenate([self.cells, self.unknown])
                row, column = cells[((cells[:, axis] - first) // size != 0).argmax()]
                grid = f"{self.grid.rows}x{self.grid.columns}"
                raise InputError(f"the cell at {place_name((row, column))} is off the {grid} grid")

    if not TYPE_CHECKING:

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
        """It is centred as Golly centres a macrocell, so that one can be written from it."""
        if isinstance(self.packed, Tree):
            return self.packed
        near = max(map(abs, self.offset)) <= limits.LIFE_LISTED_COORDINATE
        return Tree.of_cells(self.cells, (1 - self.offset[0], -self.offset[1]) if near else (0, 0))

    def on_grid(self) -> Array:
        """One byte for each cell of its bounded grid."""
        box = self.grid.box
        return (
            self.packed.within(box) if isinstance(self.packed, Bitmap) else dense(self.cells, box)
        )

    @property
    def has_background(self) -> bool:
        return self.rule.is_b0 and self.grid.edge == "plane"

    @property
    def strobes(self) -> bool:
        """Whether its background changes in each generation."""
        return self.has_background and not self.rule.table[-1]

    @property
    def background(self) -> str:
        """The state of all cells far away."""
        live = self.has_background and (self.rule.table[-1] or self.generation % 2)
        return "live" if live else "dead"

    @property
    def phases(self) -> tuple[Rule, Rule]:
        """The rules that its cells obey in the next generation, and in the one after."""
        even, odd = self.rule.without_background if self.has_background else (self.rule,) * 2
        return (odd, even) if self.generation % 2 else (even, odd)

    def changed(self, **fields: Any) -> LifePattern:
        """As `dataclasses.replace`, but packed cells stay packed."""
        if "cells" not in fields:
            fields["cells"] = self.cells if self.packed is None else self.packed
        return replace(self, **fields)

    def with_cells(self, cells: ArrayLike, unknown: ArrayLike = ()) -> LifePattern:
        """Another pattern under the same rule, on the same grid."""
        return self.changed(cells=cells, unknown=unknown, title="", notes=(), generation=0)

    def later(self, cells: ArrayLike | Packed, generations: int) -> LifePattern:
        """What it has become after so many generations."""
        age = self.generation + generations
        return self.changed(cells=cells, unknown=(), title="", notes=(), generation=age)

    def shifted(self, down: int, right: int) -> LifePattern:
        """The same pattern in the same place on its grid, with cells counted from elsewhere."""
        grid, by = self.grid, np.array([down, right])
        return replace(
            self,
            cells=self.cells + by,
            unknown=self.unknown + by,
            grid=grid._replace(top=grid.top + down, left=grid.left + right),
            offset=(self.offset[0] - down, self.offset[1] - right),
        )


def convolve(grid: Array, rule: Rule, *, wrap: bool = False) -> Array:
    """The next generation of a grid of bytes, by a separable 3x3 convolution.

    >>> convolve(np.array([[0, 0, 0], [1, 1, 1], [0, 0, 0]], np.uint8), CONWAY).tolist()
    [[0, 1, 0], [0, 1, 0], [0, 1, 0]]
    """
    padded = np.pad(grid, 1, mode="wrap" if wrap else "constant")
    if not rule.is_totalistic:  # The weights are the bits of a block.
        wide = (4 * padded[:, :-2] + 2 * padded[:, 1:-1] + padded[:, 2:]).astype(np.uint16)
        return np.frombuffer(rule.table, np.uint8).take(64 * wide[:-2] + 8 * wide[1:-1] + wide[2:])
    tall = padded[:-2] + padded[1:-1] + padded[2:]
    total = tall[:, :-2] + tall[:, 1:-1] + tall[:, 2:]
    outcomes = [rule.outcome(alive, n - alive) for alive in (False, True) for n in range(10)]
    return np.array(outcomes, np.uint8).take(total + 10 * grid)
