"""Life for one pattern, or for every pattern of a small region at once."""

from functools import lru_cache
from itertools import product

import numpy as np

AROUND = list(product((-1, 0, 1), repeat=2))
TURNS = {
    None: lambda r, c, h, w: (r, c),
    "flip-rows": lambda r, c, h, w: (h - 1 - r, c),
    "flip-columns": lambda r, c, h, w: (r, w - 1 - c),
    "turn-180": lambda r, c, h, w: (h - 1 - r, w - 1 - c),
    "transpose": lambda r, c, h, w: (c, r),
    "anti-transpose": lambda r, c, h, w: (w - 1 - c, h - 1 - r),
    "turn-90": lambda r, c, h, w: (c, h - 1 - r),
    "turn-270": lambda r, c, h, w: (w - 1 - c, r),
}
OBLONG_TURNS = list(TURNS)[:4]
GROUPS = {
    "C1": [],
    "C2": ["turn-180"],
    "D2-": ["flip-rows"],
    "D2|": ["flip-columns"],
    "D4+": ["flip-rows", "flip-columns"],
    "C4": ["turn-90"],
    "D2\\": ["transpose"],
    "D2/": ["anti-transpose"],
    "D4X": ["transpose", "anti-transpose"],
    "D8": [name for name in TURNS if name],
}


def moved(cells, down, right):
    return frozenset((row + down, column + right) for row, column in cells)


def turned(cells, name, size):
    return frozenset(TURNS[name](*cell, *size) for cell in cells)


def turned_block(block, name):
    live = [divmod(place, 3) for place in range(9) if block & 256 >> place]
    return sum(256 >> 3 * row + column for row, column in turned(live, name, (3, 3)))


@lru_cache(maxsize=100_000)
def on_grid(cell, grid):
    """The cell of the grid that this one stands for, or None beyond a dead edge."""
    place = []
    for at, first, size in zip(cell, (grid.top, grid.left), (grid.rows, grid.columns), strict=True):
        if size and grid.edge == "dead" and not first <= at < first + size:
            return None
        place.append((at - first) % size + first if size else at)
    return tuple(place)


def step_all(states, rule, grid, count):
    """One generation of `count` patterns. `states` has, by cell, where among them it lives."""
    table = np.frombuffer(rule.table, np.uint8)
    if rule.table[0]:
        cells = moved(product(range(grid.rows), range(grid.columns)), grid.top, grid.left)
    else:
        cells = {on_grid(near, grid) for cell in states for near in moved(AROUND, *cell)} - {None}
    following = {}
    for row, column in cells:
        blocks = np.zeros(count, np.uint16)
        for down, right in AROUND:
            blocks = 2 * blocks + states.get(on_grid((row + down, column + right), grid), False)
        if (live := table[blocks] > 0).any():
            following[row, column] = live
    return following


def step(live, rule, grid):
    """One generation of one pattern."""

    def block(row, column):
        near = (on_grid((row + down, column + right), grid) for down, right in AROUND)
        return int("".join("1" if cell in live else "0" for cell in near), 2)

    if rule.table[0]:
        cells = moved(product(range(grid.rows), range(grid.columns)), grid.top, grid.left)
    else:
        cells = {on_grid(near, grid) for cell in live for near in moved(AROUND, *cell)} - {None}
    return {cell for cell in cells if rule.table[block(*cell)]}


def every_state(variables):
    """For each variable, its value in each way to set them all."""
    numbers = np.arange(2 ** len(variables))
    return {variable: numbers >> place & 1 > 0 for place, variable in enumerate(variables)}


def live_cells(states, index):
    return frozenset(cell for cell, live in states.items() if live[index])


def region(pattern, margin):
    """The cells within a margin of the pattern's box. None is its whole grid."""
    grid = pattern.grid
    top, left, rows, columns = grid.box if margin is None else pattern.box
    margin = margin or 0
    cells = product(range(-margin, rows + margin), range(-margin, columns + margin))
    return sorted({on_grid(cell, grid) for cell in moved(cells, top, left)} - {None})


def descendants(pattern, cells, generations):
    """Every pattern of these cells, and what each becomes under the pattern's rule and grid."""
    oldest = states = every_state(cells)
    for _ in range(generations):
        states = step_all(states, pattern.rule, pattern.grid, 2 ** len(cells))
    return oldest, states


def count_wrong_cells(pattern, generations, margin):
    """Every pattern within the margin, and the number of cells that each leaves wrong."""
    cells = region(pattern, margin)
    oldest, states = descendants(pattern, cells, generations)
    wanted = set(map(tuple, pattern.cells.tolist()))
    either = set(map(tuple, pattern.unknown.tolist()))
    wrong = np.zeros(2 ** len(cells), np.int16)
    for cell in (wanted | states.keys()) - either:
        wrong += states.get(cell, False) != (cell in wanted)
    return oldest, wrong


def ancestors(pattern, generations, margin):
    oldest, wrong = count_wrong_cells(pattern, generations, margin)
    return {live_cells(oldest, index) for index in np.flatnonzero(wrong == 0)}


def has_symmetry(cells, symmetry, box, grid):
    """About the centre of the box."""
    top, left, *size = box
    for name in GROUPS[symmetry or "C1"]:
        image = moved(turned(moved(cells, -top, -left), name, size), top, left)
        if {on_grid(cell, grid) for cell in image} != cells:
            return False
    return True


def has_population(cells, population):
    least, most = population if isinstance(population, tuple) else (population, population)
    return (least or 0) <= len(cells) and (most is None or len(cells) <= most)


def ancestors_as_asked(pattern, asked, margin):
    box = pattern.box if pattern.box.rows else pattern.grid.box
    return {
        cells
        for cells in ancestors(pattern, asked["generations"], margin)
        if has_population(cells, asked["population"])
        and has_symmetry(cells, asked["symmetry"], box, pattern.grid)
    }


def wrong_cells(pattern, ancestor, generations):
    for _ in range(generations):
        ancestor = step(ancestor, pattern.rule, pattern.grid)
    wanted = set(map(tuple, pattern.cells.tolist()))
    return (ancestor ^ wanted) - set(map(tuple, pattern.unknown.tolist()))


def fewest_wrong_cells(pattern, generations, margin):
    _, wrong = count_wrong_cells(pattern, generations, margin)
    return wrong.min()
