"""A sure plan for a rectangular number puzzle: finish one outer line at a time, as people do.

Each stage brings a tile or two home with the finished ones held. It is a breadth-first search in
which positions count as one if those tiles and the gap lie alike.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress

import numpy as np

from csolve.base.errors import GaveUp
from csolve.puzzles.grid import Cell
from csolve.solvers.klotski.layers import Layers, path_to
from csolve.solvers.klotski.space import Array, Space
from csolve.solvers.klotski.turns import Work

_LAST_BLOCK = 6


def line_by_line(space: Space, memory: float, offer: Callable[[Array], None]) -> Work:
    puzzle, rules = space.puzzle, space.rules
    homes = {min(cells): name for name, cells in puzzle.goal.items()}
    names = np.array([kind.names[0] for kind, _ in space.places])
    free, needs, walk = sorted(puzzle.floor), rules.needs.copy(), space.keys_of([puzzle.start])
    with suppress(GaveUp):
        for stage in _stages(free, *puzzle.floor - homes.keys()):
            number = {cell: n for n, cell in enumerate(free)}
            at = np.array([number.get(cell, 0) for _, cell in space.places])
            # The sum of all tiles' cells tells where the gap is, and those of the stage count more.
            label = at * (
                1 + sum((names == homes[c]) * len(free) ** n for n, c in enumerate(stage, 1))
            )
            moving = np.isin(names, [homes[cell] for cell in stage])
            score = rules.score * moving
            if score[space.unpack(walk[-1:])].sum() < len(stage):
                own = space.with_rules(score=score + (label << 32), wanted=len(stage), needs=needs)
                layers = Layers(own, walk[-1:], memory)
                layers.quotas = np.ones(1 << (len(free) ** (len(stage) + 1)).bit_length(), np.int32)
                while layers.first_won < 0 and layers.expanded < layers.count:
                    yield from layers.extend(until_won=True)
                if layers.first_won < 0:
                    return
                walk = np.concatenate(
                    [walk, layers.keys[path_to(layers.parents, layers.first_won)[1:]]]
                )
            needs[:, moving] = -1
            free = [cell for cell in free if cell not in stage]
        offer(walk)


def _stages(cells: list[Cell], gap: Cell) -> Iterator[list[Cell]]:
    """A line's last two tiles must go in together. The gap's home stays in what is left."""
    while len(cells) > _LAST_BLOCK:
        first, last = cells[0], cells[-1]
        axis = int(last[1] - first[1] > last[0] - first[0])
        outer = (last if gap[axis] == first[axis] else first)[axis]
        line = [cell for cell in cells if cell[axis] == outer]
        yield from [*([cell] for cell in line[:-2]), line[-2:]]
        cells = [cell for cell in cells if cell not in line]
    yield [cell for cell in cells if cell != gap]
