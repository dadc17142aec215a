"""Cells of a square grid. A cell is (row, column), counted from 0 at the top left."""

from collections.abc import Callable, Iterable, Iterator

Cell = tuple[int, int]
Cells = frozenset[Cell]
Nearness = Callable[[Cell], Iterable[Cell]]  # the cells that count as joined to a cell


def all_cells(rows: int, columns: int) -> list[Cell]:
    """Every cell of a grid, row by row."""
    return [(row, column) for row in range(rows) for column in range(columns)]


def shifted(cells: Iterable[Cell], down: int, right: int) -> Cells:
    return frozenset((row + down, column + right) for row, column in cells)


def corner(cells: Cells) -> Cell:
    """The top left of the bounding box."""
    return min(row for row, _ in cells), min(column for _, column in cells)


def anchored(cells: Cells) -> Cells:
    """The same shape, with its bounding box at the origin.

    >>> sorted(anchored(frozenset({(3, 5), (4, 5)})))
    [(0, 0), (1, 0)]
    """
    top, left = corner(cells)
    return shifted(cells, -top, -left)


def extent(cells: Cells) -> tuple[int, int]:
    """The height and width of the bounding box."""
    top, left = corner(cells)
    return max(row for row, _ in cells) - top + 1, max(column for _, column in cells) - left + 1


def beside(cell: Cell) -> list[Cell]:
    """The four cells that share a side with this one."""
    row, column = cell
    return [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]


def joined_to(first: Iterable[Cell], cells: Cells, near: Nearness = beside) -> Cells:
    """Those of the cells that are among the first, or are joined to one of them step by step."""
    reached = list(cells.intersection(first))
    unreached = set(cells).difference(reached)
    for cell in reached:  # The list grows while it is read.
        joined = unreached.intersection(near(cell))
        reached += joined
        unreached -= joined
    return frozenset(reached)


def connected_parts(cells: Cells, near: Nearness) -> Iterator[Cells]:
    """In the order of their first cells.

    >>> [sorted(part) for part in connected_parts(frozenset({(1, 2), (0, 0), (0, 1)}), beside)]
    [[(0, 0), (0, 1)], [(1, 2)]]
    """
    while cells:
        part = joined_to([min(cells)], cells, near)
        cells -= part
        yield part


def is_connected(cells: Cells) -> bool:
    """Whether the cells are one piece, joined by their sides."""
    return not cells or joined_to([min(cells)], cells) == cells


def place_name(cell: Cell) -> str:
    """A cell as messages name it, counted from 1."""
    return f"row {cell[0] + 1}, column {cell[1] + 1}"
