"""Life patterns in the terminal."""

from collections.abc import Iterable, Sequence

import numpy as np

from csolve.puzzles.life.cells import Array, Bitmap, Box, ceil_div, dense
from csolve.puzzles.life.pattern import LifePattern
from csolve.puzzles.life.tree import Tree
from csolve.render.terminal import Block, Part, Terminal, padded, width_of

_MOST_ROWS = 120  # A taller pattern is scaled down.
_MOST_SCALED_ROWS = 60
_LARGEST_WHOLE_GRID = 64
_CELLS_AT_A_TIME = 2**16
_GAP = 4  # between patterns side by side


def frame_of(*patterns: LifePattern, others: Iterable[Box] = ()) -> Box:
    """A box that shows all these patterns and boxes: their whole grid, if that is small."""
    grid = patterns[0].grid
    if grid.bounded and max(grid.rows, grid.columns) <= _LARGEST_WHOLE_GRID:
        return grid.box
    boxes = [pattern.box for pattern in patterns] + list(others)
    boxes = [box for box in boxes if box.rows]
    if not boxes:
        return Box(0, 0, 1, 1)
    top = min(box.top for box in boxes)
    left = min(box.left for box in boxes)
    bottom = max(box.top + box.rows for box in boxes)
    right = max(box.left + box.columns for box in boxes)
    return Box(top, left, bottom - top, right - left)


def _cropped(cells: Array, box: Box) -> Array:
    """One byte for each cell of the box. Cells outside it are left out."""
    offsets = cells - np.array(box.corner)
    is_inside = ((offsets >= 0) & (offsets < np.array(box.shape))).all(axis=1)
    return dense(cells[is_inside], box)


def scaled(pattern: LifePattern, box: Box, block: int) -> Array:
    """One byte for each square of side `block`, which says whether anything lives in it.

    The box must hold the whole pattern.
    """
    canvas = Box(0, 0, ceil_div(box.rows, block), ceil_div(box.columns, block))
    if isinstance(pattern.packed, Bitmap):
        return _scaled_bitmap(pattern.packed, box, block, canvas)
    if isinstance(pattern.packed, Tree):
        return _scaled_tree(pattern.packed, box, block, canvas)
    return _scaled_cells(pattern.cells, box, block, canvas)


def _scaled_tree(tree: Tree, box: Box, block: int, canvas: Box) -> Array:
    """Take the largest nodes that fit in a square. Each marks the square that has its middle."""
    level = block.bit_length() - 1
    side = 2**level
    places, (top, left) = tree.blocks(level)
    offsets = top - box.top, left - box.left
    first_middle = [(2 * offset + side) / (2 * block) for offset in offsets]
    squares = (places * (side / block) + first_middle).astype(np.int64)
    return dense(squares.clip(0, np.array(canvas.shape) - 1), canvas)


def _scaled_bitmap(bitmap: Bitmap, box: Box, block: int, canvas: Box) -> Array:
    if not bitmap.population:
        return np.zeros(canvas.shape, np.uint8)
    top, rows_before = divmod(bitmap.box.top - box.top, block)
    left, columns_before = divmod(bitmap.box.left - box.left, block)
    squares = bitmap.trimmed()
    for axis, lines_before in enumerate((rows_before, columns_before)):
        # Merge each `block` lines into one. The first group is short by the lines before it.
        starts = np.arange(-lines_before, squares.shape[axis], block).clip(0)
        squares = np.maximum.reduceat(squares, starts, axis)
    return Bitmap(squares, (top, left)).within(canvas)


def _scaled_cells(cells: Array, box: Box, block: int, canvas: Box) -> Array:
    squares = np.zeros(canvas.shape, np.uint8)
    corner = np.array(box.corner)
    for start in range(0, len(cells), _CELLS_AT_A_TIME):
        batch = cells[start : start + _CELLS_AT_A_TIME]
        rows, columns = ((batch - corner) // block).T
        squares[rows, columns] = 1
    return squares


def _scaled_pictures(terminal: Terminal, named: dict[str, LifePattern], box: Box) -> list[Part]:
    """A character stands for two squares, one above the other."""
    block = max(ceil_div(box.columns, terminal.width - 1), ceil_div(box.rows, _MOST_SCALED_ROWS))
    marks = terminal.either(" ▀▄█", " ',:")
    parts: list[Part] = []
    for name, pattern in named.items():
        squares = np.pad(scaled(pattern, box, block), ((0, 1), (0, 0)))
        upper = squares[:-1:2]
        lower = squares[1::2]
        parts.append([terminal.bold(name), *_lines(upper + 2 * lower, marks)])
    size = f"{box.rows:,}x{box.columns:,}"
    parts.append(f"It spans {size} cells, and a character is {block:,} wide. --picture shows more.")
    return parts


def _lines(states: Array, marks: Sequence[str]) -> list[str]:
    return ["".join([marks[state] for state in row]).rstrip() for row in states.tolist()]


def window(terminal: Terminal, pattern: LifePattern, box: Box) -> Block:
    """The cells in a box, two characters each where that fits."""
    symbol = terminal.symbol
    is_doubled = 2 * box.columns <= terminal.width or width_of(symbol or "") > 1
    size = 2 if is_doubled else 1
    dead = terminal.either("·", ".").ljust(size)
    live = padded(symbol, size) if symbol else terminal.either("█" * size, "O".ljust(size))
    unknown = "?".ljust(size)
    states = _cropped(pattern.cells, box) + 2 * _cropped(pattern.unknown, box)
    return _lines(states, (dead, live, unknown))


def pictures(terminal: Terminal, named: dict[str, LifePattern]) -> list[Part]:
    """Patterns side by side, in one frame so that they line up."""
    box = frame_of(*named.values())
    cell_width = max(1, width_of(terminal.symbol or ""))
    fits = box.columns * cell_width <= terminal.width and box.rows <= _MOST_ROWS
    if not fits or not all(pattern.listable for pattern in named.values()):
        return _scaled_pictures(terminal, named, box)
    blocks = [
        [terminal.bold(name), *window(terminal, pattern, box)] for name, pattern in named.items()
    ]
    return [terminal.side_by_side(blocks, _GAP)]
