"""Picks the tile encoding for a board, and reads a board back from the facts of any of them."""

from collections import defaultdict
from collections.abc import Iterable

from csolve.base.arguments import require_among
from csolve.base.errors import OptionError
from csolve.encodings.cpsat import CpModel
from csolve.encodings.formula import KEEP_EVERY_SOLUTION, Fact, Formula
from csolve.encodings.tiles import cells, linear, neighbours
from csolve.puzzles.grid import Cell
from csolve.puzzles.tiles.domains import Domains
from csolve.puzzles.tiles.rules import Tile, TilePuzzle

LEGEND = (
    "'tile ROW COLUMN PIECE TURNS': the cell shows that piece, or its twin, turned clockwise.",
    "'row PIECE N', 'column PIECE N', 'turns PIECE N': where and how a piece lies. All from 1.",
    "Of identical pieces, 'tile' names the first, and 'row' and 'column' lay them in file order.",
    "'shows ROW COLUMN SIDE COLOUR': the colour on that inner side. 'matched': it has no clash.",
    "'inner PIECE SIDE': it has a neighbour there. 'pair PIECE TURNS SIDE OTHER TURNS': which one.",
)
LEFT_OUT = (
    "Left out: turns of the whole board. One tile is kept from turning, so a model stands for "
    "several boards.",
    KEEP_EVERY_SOLUTION,
)
ENCODINGS = ("position", "neighbours")


def require_encoding(puzzle: TilePuzzle, encoding: str | None) -> None:
    require_among(ENCODINGS, encoding=encoding)
    if encoding == "neighbours" and not neighbours.fits(puzzle):
        raise OptionError(
            '`encoding="neighbours"` needs a rectangle of at least 2x2 that uses each tile once, '
            "with no `rim`, `wrap` or side ?"
        )


def encode(domains: Domains, cnf: Formula, encoding: str | None = None) -> None:
    """Each model is one board, and no two models show the same facts for the same board."""
    if encoding is None and neighbours.fits(domains.puzzle):
        smaller = neighbours.estimate(domains) < cells.estimate(domains)
        encoding = "neighbours" if smaller else "position"
    if encoding == "neighbours":
        neighbours.encode(domains, cnf)
    elif isinstance(cnf, CpModel) and not domains.puzzle.unknown_sides:
        linear.encode(domains, cnf)
    else:
        cells.encode(domains, cnf)


def faces_from(puzzle: TilePuzzle, facts: Iterable[Fact]) -> list[Tile | None]:
    """What each cell shows. None where the facts put no tile, or more than one."""
    shown: dict[Cell, Tile | None] = {}
    for row, column, piece, turns in _placements(facts):
        cell = row - 1, column - 1
        face = puzzle.tiles[piece - 1].turned(turns)
        shown[cell] = None if cell in shown else face
    return [shown.get(cell) for cell in puzzle.cells]


def _placements(facts: Iterable[Fact]) -> list[tuple[int, ...]]:
    """The row, column, piece and turns of each laid tile.

    A 'tile' fact gives all four. The encoding by neighbours has a fact for each of a piece's row,
    column and turns.
    """
    placements: list[tuple[int, ...]] = []
    by_piece: dict[int, dict[object, int]] = defaultdict(dict)
    for word, *numbers in facts:
        if word == "tile":
            placements.append(tuple(map(int, numbers)))
        else:
            piece = int(numbers[0])
            by_piece[piece][word] = int(numbers[1])
    for piece, known in by_piece.items():
        row = known.get("row", 0)
        column = known.get("column", 0)
        placements.append((row, column, piece, known.get("turns", 0)))
    return placements
