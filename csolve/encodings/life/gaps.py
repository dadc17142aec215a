"""Clauses against finds that fall into far parts, added as such finds turn up.

    used[cell]            the cell lives in some generation
    beyond[side][line]    a cell past that row or column is used

No formula of fair size says that a find is one object, so each is tested as it is found. But to
list all the ways to scatter small objects in a box would take far too long. Cells three apart have
no neighbour in common. So where a find has a part with two dead lines all round it, one clause
forbids such a part beside anything else, and it is added for every place in the box.
"""

from collections.abc import Sequence
from itertools import product

from csolve.encodings.formula import Formula
from csolve.encodings.life.cell import DEAD, add_clause, any_of
from csolve.encodings.life.spacetime import Layer
from csolve.puzzles.grid import Cell, Cells, all_cells, anchored, connected_parts, extent, shifted
from csolve.puzzles.life.searches.life_search import Find, LifeSearch

_NEAR = shifted(all_cells(5, 5), -2, -2)


def has_gaps(search: LifeSearch) -> bool:
    """Whether far parts are sure to be separate objects. A ship may leave a spark far behind."""
    moves = any(search.shift) or search.transform
    return not (moves or search.edge == "torus" or search.rules.most.is_b0)


class Gaps:
    """Adds the clauses to a solver that is already at work."""

    def __init__(self, search: LifeSearch, cnf: Formula, layers: Sequence[Layer]) -> None:
        self._cnf = cnf
        self._size = search.size
        self._used = {cell: any_of(cnf, (layer[cell] for layer in layers)) for cell in layers[0]}
        self._before = [self._used_by(axis, range(search.size[axis])) for axis in (0, 1)]
        self._after = [self._used_by(axis, range(search.size[axis])[::-1]) for axis in (0, 1)]
        self._forbidden: set[Cells] = set()

    def _used_by(self, axis: int, lines: range) -> dict[int, int]:
        """For each line, a literal: some cell is used in the lines that come before it here."""
        earlier = {}
        so_far = DEAD
        for line in lines:
            earlier[line] = so_far
            in_line = [used for cell, used in self._used.items() if cell[axis] == line]
            so_far = any_of(self._cnf, [so_far, *in_line])
        return earlier

    def forbid_smallest_part(self, find: Find) -> None:
        """Wherever that part could lie, forbid it together with any cell beyond its box."""
        parts = sorted(connected_parts(frozenset().union(*find), _near), key=len)
        part = anchored(parts[0])
        if len(parts) < 2 or part in self._forbidden:
            return
        self._forbidden.add(part)
        height, width = extent(part)
        rows, columns = self._size
        surround = frozenset().union(*map(_near, part)) - part
        row, column = min(part)
        for top, left in product(range(rows - height + 1), range(columns - width + 1)):
            is_not_apart = [self._used.get(cell, DEAD) for cell in shifted(surround, top, left)]
            is_not_apart.append(-self._used[top + row, left + column])
            for is_more in self._beyond(top, left, height, width):
                add_clause(self._cnf, [*is_not_apart, -is_more])

    def _beyond(self, top: int, left: int, height: int, width: int) -> list[int]:
        """For each side of this box: a cell past it is used."""
        above, to_the_left = self._before
        below, to_the_right = self._after
        return [
            above[top],
            to_the_left[left],
            below[top + height - 1],
            to_the_right[left + width - 1],
        ]


def _near(cell: Cell) -> Cells:
    return shifted(_NEAR, *cell)
