"""Life patterns in the terminal."""

import numpy as np

from csolve.puzzles.life.pattern import Array, Box, LifePattern, dense
from csolve.render.terminal import Block, Part, Terminal, padded, width_of

_MOST_ROWS = 120
_WHOLE_GRID = 64


def frame_of(*patterns: LifePattern) -> Box:
    """A box that shows all these patterns: their whole grid, if that is small."""
    grid = patterns[0].grid
    if grid.bounded and max(grid.rows, grid.columns) <= _WHOLE_GRID:
        return grid.box
    boxes = [box for pattern in patterns if (box := pattern.box).rows] or [Box(0, 0, 1, 1)]
    top, left = min(box.top for box in boxes), min(box.left for box in boxes)
    bottom, right = max(b.top + b.rows for b in boxes), max(b.left + b.columns for b in boxes)
    return Box(top, left, bottom - top, right - left)


def _inside(cells: Array, box: Box) -> Array:
    offsets = cells - np.array(box[:2])
    return dense(cells[((offsets >= 0) & (offsets < np.array(box[2:]))).all(axis=1)], box)


def window(terminal: Terminal, pattern: LifePattern, box: Box) -> Block:
    """The cells in a box, two characters each where that fits."""
    symbol = terminal.symbol
    size = 2 if 2 * box.columns <= terminal.width or width_of(symbol or "") > 1 else 1
    live = padded(symbol, size) if symbol else terminal.either("█" * size, "O".ljust(size))
    marks = (terminal.either("·", ".").ljust(size), live, "?".ljust(size))
    states = _inside(pattern.cells, box) + 2 * _inside(pattern.unknown, box)
    return ["".join([marks[state] for state in row]).rstrip() for row in states.tolist()]


def pictures(terminal: Terminal, named: dict[str, LifePattern]) -> Part:
    """Patterns side by side, in one frame so that they line up."""
    box = frame_of(*named.values())
    if (
        box.columns * max(1, width_of(terminal.symbol or "")) > terminal.width
        or box.rows > _MOST_ROWS
    ):
        size = f"{box.rows:,}x{box.columns:,}"
        return f"The pattern spans {size} cells: to see it, give --picture or -o."
    blocks = [[terminal.bold(name), *window(terminal, p, box)] for name, p in named.items()]
    return terminal.side_by_side(blocks, 4)
