"""Life patterns in the terminal."""

from collections.abc import Iterable

import numpy as np

from csolve.puzzles.life.cells import Array, Bitmap, Box, dense
from csolve.puzzles.life.pattern import LifePattern
from csolve.puzzles.life.tree import Tree
from csolve.render.terminal import Block, Part, Terminal, padded, width_of

_MOST_ROWS, _MOST_SMALL_ROWS = 120, 60
_WHOLE_GRID = 64
_CELLS_AT_A_TIME = 2**16


def frame_of(*patterns: LifePattern, others: Iterable[Box] = ()) -> Box:
    """A box that shows all these patterns and boxes: their whole grid, if that is small."""
    grid = patterns[0].grid
    if grid.bounded and max(grid.rows, grid.columns) <= _WHOLE_GRID:
        return grid.box
    boxes = [box for box in (*(p.box for p in patterns), *others) if box.rows] or [Box(0, 0, 1, 1)]
    top, left = min(box.top for box in boxes), min(box.left for box in boxes)
    bottom, right = max(b.top + b.rows for b in boxes), max(b.left + b.columns for b in boxes)
    return Box(top, left, bottom - top, right - left)


def _inside(cells: Array, box: Box) -> Array:
    offsets = cells - np.array(box[:2])
    return dense(cells[((offsets >= 0) & (offsets < np.array(box[2:]))).all(axis=1)], box)


def scaled(pattern: LifePattern, box: Box, block: int) -> Array:
    """One byte for each square of this side: whether anything lives in it. The box holds it all."""
    shape, packed = Box(0, 0, -(-box.rows // block), -(-box.columns // block)), pattern.packed
    if isinstance(packed, Bitmap):
        return _scaled_bitmap(packed, box, block, shape)
    if not isinstance(packed, Tree):
        return _scaled_cells(pattern.cells, box, block, shape)
    at, corner = packed.blocks(level := block.bit_length() - 1)
    first = [
        (2 * (own - start) + 2**level) / (2 * block)
        for own, start in zip(corner, box[:2], strict=True)
    ]
    places = (at * (2**level / block) + first).astype(np.int64)
    return dense(places.clip(0, np.array(shape[2:]) - 1), shape)


def _scaled_bitmap(bitmap: Bitmap, box: Box, block: int, shape: Box) -> Array:
    if not bitmap.population:
        return np.zeros(shape[2:], np.uint8)
    squares = bitmap.trimmed()
    corner = []
    for axis in (0, 1):
        first_square, inset = divmod(bitmap.box[axis] - box[axis], block)
        starts = np.arange(-inset, squares.shape[axis], block).clip(0)
        squares = np.maximum.reduceat(squares, starts, axis)
        corner.append(first_square)
    return Bitmap(squares, (corner[0], corner[1])).within(shape)


def _scaled_cells(cells: Array, box: Box, block: int, shape: Box) -> Array:
    squares = np.zeros(shape[2:], np.uint8)
    for start in range(0, len(cells), _CELLS_AT_A_TIME):
        rows, columns = ((cells[start : start + _CELLS_AT_A_TIME] - np.array(box[:2])) // block).T
        squares[rows, columns] = 1
    return squares


def _small(terminal: Terminal, named: dict[str, LifePattern], box: Box) -> list[Part]:
    """A character stands for two squares, one above the other."""
    block = max(-(-box.columns // (terminal.width - 1)), -(-box.rows // _MOST_SMALL_ROWS))
    marks, parts = terminal.either(" ▀▄█", " ',:"), list[Part]()
    for name, pattern in named.items():
        squares = np.pad(scaled(pattern, box, block), ((0, 1), (0, 0)))
        pairs = (squares[:-1:2] + 2 * squares[1::2]).tolist()
        parts.append(
            [terminal.bold(name), *("".join(marks[n] for n in row).rstrip() for row in pairs)]
        )
    size = f"{box.rows:,}x{box.columns:,}"
    return [
        *parts,
        f"It spans {size} cells, and a character is {block:,} wide. --picture shows more.",
    ]


def window(terminal: Terminal, pattern: LifePattern, box: Box) -> Block:
    """The cells in a box, two characters each where that fits."""
    symbol = terminal.symbol
    size = 2 if 2 * box.columns <= terminal.width or width_of(symbol or "") > 1 else 1
    live = padded(symbol, size) if symbol else terminal.either("█" * size, "O".ljust(size))
    marks = (terminal.either("·", ".").ljust(size), live, "?".ljust(size))
    states = _inside(pattern.cells, box) + 2 * _inside(pattern.unknown, box)
    return ["".join([marks[state] for state in row]).rstrip() for row in states.tolist()]


def pictures(terminal: Terminal, named: dict[str, LifePattern]) -> list[Part]:
    """Patterns side by side, in one frame so that they line up."""
    box = frame_of(*named.values())
    if not all(pattern.listable for pattern in named.values()) or (
        box.columns * max(1, width_of(terminal.symbol or "")) > terminal.width
        or box.rows > _MOST_ROWS
    ):
        return _small(terminal, named, box)
    blocks = [[terminal.bold(name), *window(terminal, p, box)] for name, p in named.items()]
    return [terminal.side_by_side(blocks, 4)]
