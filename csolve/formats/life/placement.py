"""Chooses a pattern's grid and puts the pattern on it as Golly does: centred, if it fits.

In Golly's coordinates the middle of a bounded grid is at the origin. A position is where those
coordinates have the top left of the input.
"""

from typing import NamedTuple

from csolve.base.arguments import require_among
from csolve.base.errors import MissingOptionError, OptionError
from csolve.formats.life.syntax.parsed import ParsedPattern, require_extent
from csolve.puzzles.grid import Cell
from csolve.puzzles.life.cells import Box
from csolve.puzzles.life.options import Edge
from csolve.puzzles.life.pattern import EDGES, Grid

Size = tuple[int, int]


class Placement(NamedTuple):
    grid: Grid
    position: Cell


def place_on_grid(
    parsed: ParsedPattern, box: Box, rule_grid: Grid | None, edge: Edge | None, size: Size | None
) -> Placement:
    """`box` holds the cells. `edge` and `size` override the grid that the rule's suffix gives."""
    require_among(EDGES, edge=edge)
    if edge == "plane" and size is not None:
        raise OptionError('the plane has no `size`: give `edge="dead"` or `edge="torus"`')
    if rule_grid is not None and rule_grid.edge == "plane":
        rule_grid = None
    edge = edge or _default_edge(rule_grid, size)
    position = _position_in_golly(parsed, box, rule_grid)
    if edge == "plane" or size == (0, 0):
        return Placement(Grid(), position)

    if rule_grid is not None and size in (None, (rule_grid.rows, rule_grid.columns)):
        rows, columns = rule_grid.rows, rule_grid.columns
    else:  # Any position in the file was meant for another grid.
        extent = _extent(parsed, box)
        position = _centred(*extent)
        if not size and 0 in extent:
            raise MissingOptionError("the pattern is empty, so the grid needs a `size`")
        rows, columns = size or extent
    require_extent(max(rows, columns))
    grid_top, grid_left = _centred(rows, columns)
    top, left = position
    return Placement(Grid(edge, rows, columns, grid_top - top, grid_left - left), position)


def _default_edge(rule_grid: Grid | None, size: Size | None) -> Edge:
    if rule_grid is not None:
        return rule_grid.edge
    return "dead" if size else "plane"


def _centred(rows: int, columns: int) -> Cell:
    """The position of a box whose middle is at the origin."""
    return -(rows // 2), -(columns // 2)


def _position_in_golly(parsed: ParsedPattern, box: Box, rule_grid: Grid | None) -> Cell:
    """A pattern whose header does not fit its grid starts in the grid's corner."""
    if parsed.position is not None:
        return parsed.position
    if rule_grid is not None and parsed.has_header and not _fits(parsed.size, rule_grid):
        return _centred(rule_grid.rows, rule_grid.columns)
    if any(parsed.size):
        return _centred(*parsed.size)
    return _centred(box.rows, box.columns)


def _fits(size: Size, grid: Grid) -> bool:
    """An unbounded axis has room for any length. A length of 0 is unknown, so it never fits."""
    rows, columns = size
    return 0 < rows <= (grid.rows or rows) and 0 < columns <= (grid.columns or columns)


def _extent(parsed: ParsedPattern, box: Box) -> Size:
    """The size that the file states, enlarged to hold any cells beyond it."""
    rows, columns = parsed.size
    return max(rows, box.top + box.rows), max(columns, box.left + box.columns)


def describe_grid(grid: Grid) -> str:
    if grid.edge == "plane":
        return "the unbounded plane"
    kind = "torus" if grid.edge == "torus" else "grid with a dead edge"
    return f"a {grid.rows}x{grid.columns} {kind}"
