"""Solves a rectangular number puzzle one outer line at a time, as people do.

Each stage brings a few tiles home, while the finished ones stay put. It is a breadth-first search
that keeps only one position for each arrangement of those tiles and the gap.
"""

from collections.abc import Callable, Generator, Iterator
from contextlib import suppress

import numpy as np

from csolve.base.errors import GaveUp
from csolve.puzzles.grid import Cell
from csolve.solvers.klotski.exhaustive.expansion import labelled
from csolve.solvers.klotski.exhaustive.layers import Layers
from csolve.solvers.klotski.packed.moves import Array
from csolve.solvers.klotski.packed.space import EVERY_CELL, Space
from csolve.solvers.klotski.packed.turns import Work

_LAST_BLOCK = 6  # Once only so many cells are left, one stage finishes them all.
_SMALL_BOARD = 36  # cells
_NEAR = 2  # steps
_ROW, _COLUMN = range(2)  # the axes of a cell


def line_by_line(space: Space, memory: float, on_plan: Callable[[Array], None]) -> Work:
    """Build a plan and pass its keys to `on_plan`, unless memory runs out first."""
    puzzle = space.puzzle
    tile_for = {min(cells): name for name, cells in puzzle.goal.items()}
    (gap_home,) = puzzle.floor - tile_for.keys()
    tile_at_place = np.array([kind.names[0] for kind, _ in space.places])
    cell_at_place = np.array([cell for _, cell in space.places])
    unfinished = sorted(puzzle.floor)
    entered = space.rules.entered.copy()
    walk = space.keys_of([puzzle.start])

    def bring(tiles: list[str], score: Array) -> Generator[int, None, Array]:
        """The walk, continued until each of these tiles lies on a place that has a score of 1."""
        score = np.where(np.isin(tile_at_place, tiles), score, 0)
        if score[space.unpack(walk[-1:])].sum() == len(tiles):
            return walk
        labels = _labels(space, tile_at_place, tiles, unfinished)
        rules = {"score": labelled(score, labels), "winning_score": len(tiles), "entered": entered}
        capacities = _capacities_of_one(len(unfinished) ** (len(tiles) + 1))
        layers = Layers(space.with_rules(**rules), walk[-1:], memory, capacities=capacities)
        while not layers.has_goal:
            if not layers.can_grow:
                raise GaveUp("a stage has no plan")
            yield from layers.extend(until_won=True)
        return np.concatenate([walk, layers.walk_to_goal()[1:]])

    with suppress(GaveUp):
        for stage in _stages(unfinished, gap_home):
            tiles = [tile_for[cell] for cell in stage]
            # A search for two tiles that are far away would meet too many arrangements.
            for home in stage if len(stage) == 2 and len(unfinished) > _SMALL_BOARD else ():
                is_near = np.abs(cell_at_place - home).sum(axis=1) <= _NEAR
                walk = yield from bring([tile_for[home]], is_near.astype(np.int64))
            walk = yield from bring(tiles, space.rules.score)
            is_finished = np.isin(tile_at_place, tiles)
            entered[:, is_finished] = EVERY_CELL  # This blocks every step of those tiles.
            unfinished = [cell for cell in unfinished if cell not in stage]
        on_plan(walk)


def _labels(space: Space, tile_at_place: Array, tiles: list[str], unfinished: list[Cell]) -> Array:
    """Labels by place, whose sum over a position tells where these tiles and the gap lie.

    Every tile adds the number of its cell, and that sum shows which cell is left for the gap. Each
    of `tiles` also adds its cell's number as a separate digit, in base `len(unfinished)`.
    """
    numbers = {cell: number for number, cell in enumerate(unfinished)}
    cell_at_place = np.array([numbers.get(cell, 0) for _, cell in space.places])
    weights = np.ones(len(space.places), np.int64)
    for digit, tile in enumerate(tiles, 1):
        weights[tile_at_place == tile] += len(unfinished) ** digit
    return cell_at_place * weights


def _capacities_of_one(classes: int) -> Array:
    """A capacity of 1 for each class, padded to the power of two that `Layers` needs."""
    return np.ones(1 << classes.bit_length(), np.int32)


def _stages(cells: list[Cell], gap_home: Cell) -> Iterator[list[Cell]]:
    """The cells to fill in each stage. The last two tiles of a line must go in together."""
    while len(cells) > _LAST_BLOCK:
        line = _outer_line(cells, gap_home)
        for cell in line[:-2]:
            yield [cell]
        yield line[-2:]
        cells = [cell for cell in cells if cell not in line]
    yield [cell for cell in cells if cell != gap_home]


def _outer_line(cells: list[Cell], gap_home: Cell) -> list[Cell]:
    """One short side of a rectangle of sorted cells, chosen so that the gap's home is not on it."""
    top_left = cells[0]
    bottom_right = cells[-1]
    is_wide = bottom_right[_COLUMN] - top_left[_COLUMN] > bottom_right[_ROW] - top_left[_ROW]
    axis = _COLUMN if is_wide else _ROW
    end = bottom_right if gap_home[axis] == top_left[axis] else top_left
    return [cell for cell in cells if cell[axis] == end[axis]]
