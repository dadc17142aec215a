"""The arrays on which a closest ancestor is annealed.

They hold every cell that an ancestor within the margin can ever reach. They wrap round on both
axes, so a kernel needs no test for an edge. Unless the grid wraps there too, the ends of an axis
are kept apart by lines in which no cell can live.
"""

from itertools import combinations
from random import Random
from typing import NamedTuple

import numpy as np

from csolve.encodings.life.ancestors import Ancestry
from csolve.puzzles.life.cells import Array, Box, as_cells
from csolve.puzzles.life.pattern import Grid, wrap
from csolve.puzzles.life.rules.rule import Rule
from csolve.solvers.life.closest.lanes import LANES, WORDS
from csolve.solvers.life.forwards.diagram import FIRST_GATE, diagram

BLOCK = 4  # A step changes some cells of a block with this side.
YES = -1  # Masks and cells are 0 or this, which `spread` turns into all lanes.
COUNT_BITS = 4  # of the number of live cells in a 3x3 block
IF_DEAD, IF_LIVE = COUNT_BITS, COUNT_BITS + 1  # the last columns of `Arena.terms`


class Arena(NamedTuple):
    """A step works in a window: the block, all that it can affect, and one more ring of cells."""

    cells: Array  # [generation, row, column], from the oldest up to the one before the target
    exists: Array  # [row, column]: a cell can live there
    is_free: Array  # [row, column]: it may live in the oldest generation
    wanted: Array  # [row, column]: the target has it live
    matters: Array  # [row, column]: the target says what it must be

    # The rule. If only the count of neighbours matters, there are no `gates`.
    table: Array  # by 3x3 block
    terms: Array  # for each count that gives life: its bits inverted, and for which centres it does
    gates: Array  # as `diagram` gives them

    flips: Array  # by cell of the block: the lanes that flip it. Lane 0 flips none.

    # Working memory. The first three are arrays of lanes.
    window: Array  # by generation, row and column
    tally: Array  # by bit: each lane's number of wrong cells in the window
    values: Array  # of the gates
    rows: Array  # of the arena, for each row of the window
    columns: Array


class Layout:
    """Which cell of the grid each row and column of the arena stands for."""

    def __init__(self, ancestry: Ancestry) -> None:
        self._ancestry = ancestry
        self._side = BLOCK + 2 * ancestry.generations + 2
        grid = ancestry.pattern.grid
        box = ancestry.box(ancestry.generations)
        self._lines = [_lines_of(grid, axis, box) for axis in (0, 1)]
        self._shape = [self._length_of(axis) for axis in (0, 1)]

    def _length_of(self, axis: int) -> int:
        grid = self._ancestry.pattern.grid
        lines = len(self._lines[axis])
        _, size = grid.axes[axis]
        if grid.edge == "torus" and lines == size:
            return lines
        return max(lines + 1, self._side)

    def mask_of(self, cells: Array) -> Array:
        places = []
        for axis, lines in enumerate(self._lines):
            order = np.argsort(lines)
            places.append(order[np.searchsorted(lines, cells[:, axis], sorter=order)])
        mask = np.zeros(self._shape, np.int8)
        mask[tuple(places)] = YES
        return mask

    def cells_of(self, mask: Array) -> Array:
        rows, columns = np.nonzero(mask)
        return as_cells(np.column_stack([self._lines[0][rows], self._lines[1][columns]]))

    def _mask_of_box(self, box: Box) -> Array:
        grid = self._ancestry.pattern.grid
        rows = np.flatnonzero(np.isin(self._lines[0], _lines_of(grid, 0, box)))
        columns = np.flatnonzero(np.isin(self._lines[1], _lines_of(grid, 1, box)))
        mask = np.zeros(self._shape, np.int8)
        mask[np.ix_(rows, columns)] = YES
        return mask

    def arena(self) -> Arena:
        """With an empty ancestor, whose later generations are still to be worked out."""
        ancestry = self._ancestry
        pattern = ancestry.pattern
        generations = ancestry.generations
        exists = self._mask_of_box(ancestry.box(generations))
        gates = [] if pattern.rule.is_totalistic else diagram(pattern.rule)
        values = _lanes(FIRST_GATE + len(gates))
        values[1] = YES
        return Arena(
            cells=np.zeros((generations, *self._shape), np.int8),
            exists=exists,
            is_free=self._mask_of_box(ancestry.box(0)),
            wanted=self.mask_of(pattern.cells),
            matters=exists & ~self.mask_of(pattern.unknown),
            table=YES * np.frombuffer(pattern.rule.table, np.int8),
            terms=_terms_of(pattern.rule),
            gates=np.array(gates, np.int64).reshape(-1, 3),
            flips=_flips(),
            window=_lanes((generations + 1) * self._side**2),
            tally=_lanes((self._side**2).bit_length()),
            values=values,
            rows=np.zeros(self._side, np.int64),
            columns=np.zeros(self._side, np.int64),
        )


def _lines_of(grid: Grid, axis: int, box: Box) -> Array:
    """The rows or the columns of the grid that the box covers, each next to the one before."""
    first, size = grid.axes[axis]
    start = box.corner[axis]
    length = box.shape[axis]
    if grid.edge == "torus" and length < size:
        return np.array([wrap(at, first, size) for at in range(start, start + length)], np.int64)
    return np.array(grid.span(axis, start, length), np.int64)


def _lanes(count: int) -> Array:
    """Each row starts on a line of the processor's cache, so that no load spans two lines."""
    words = np.zeros((count + 1) * WORDS, np.int64)
    first_word = words.ctypes.data // words.itemsize
    skipped = -first_word % WORDS
    return words[skipped : skipped + count * WORDS].reshape(count, WORDS)


def _terms_of(rule: Rule) -> Array:
    """The count includes the centre."""
    terms = []
    for count in range(10):
        if_dead = count in rule.birth
        if_live = count - 1 in rule.survival
        if if_dead or if_live:
            is_clear = [not (count >> bit) & 1 for bit in range(COUNT_BITS)]
            terms.append([*is_clear, if_dead, if_live])
    return YES * np.array(terms, np.int64).reshape(-1, COUNT_BITS + 2)


def _flips() -> Array:
    """No flip, every flip of one or two cells, and as many of three or four as there are lanes."""
    cells = range(BLOCK**2)
    few = [flipped for count in (0, 1, 2) for flipped in combinations(cells, count)]
    random = Random(0)
    left = LANES - len(few)
    triples = random.sample(list(combinations(cells, 3)), left // 2)
    fours = random.sample(list(combinations(cells, 4)), left - len(triples))
    others = [*few[1:], *triples, *fours]
    random.shuffle(others)
    flipped_by_lane = [(), *others]
    is_flipped = np.array([[cell in flipped for flipped in flipped_by_lane] for cell in cells])
    return np.packbits(is_flipped, axis=1, bitorder="little").view("<i8").astype(np.int64)
