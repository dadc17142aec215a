"""Picks the tile encoding for a board, and reads a board back from the facts of any of them."""

from collections.abc import Iterable

from csolve.base.arguments import require_among
from csolve.base.errors import OptionError
from csolve.encodings.cpsat import CpModel
from csolve.encodings.formula import KEEP_EVERY_SOLUTION, Fact, Formula
from csolve.encodings.tiles import cells, linear, neighbours
from csolve.puzzles.tiles.domains import Domains
from csolve.puzzles.tiles.rules import Tile, TilePuzzle

LEGEND = (
    "'tile ROW COLUMN PIECE TURNS': the cell shows that piece, or its twin, turned clockwise.",
    "'row PIECE N', 'column PIECE N', 'turns PIECE N': where and how a piece lies. All from 1.",
    "Of identical pieces, 'tile' names the first, and 'row' and 'column' lay them in file order.",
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
            '`encoding="neighbours"` needs a board of at least 2x2 that uses each tile once, '
            "with no `rim` or `wrap`"
        )


def encode(domains: Domains, cnf: Formula, encoding: str | None = None) -> None:
    """Each model is one board, and no two models show the same facts for the same board."""
    if encoding is None and neighbours.fits(domains.puzzle):
        smaller = neighbours.estimate(domains) < cells.estimate(domains)
        encoding = "neighbours" if smaller else "position"
    if encoding == "neighbours":
        neighbours.encode(domains, cnf)
    elif isinstance(cnf, CpModel):
        linear.encode(domains, cnf)
    else:
        cells.encode(domains, cnf)


def faces_from(puzzle: TilePuzzle, facts: Iterable[Fact]) -> list[Tile | None]:
    """What each cell shows. None where the facts put no tile, or more than one."""
    laid: list[tuple[int, ...]] = []
    pieces: dict[int, dict[object, int]] = {}
    for word, *numbers in facts:
        if word == "tile":
            laid.append(tuple(map(int, numbers)))
        else:
            pieces.setdefault(int(numbers[0]), {})[word] = int(numbers[1])
    for piece, said in pieces.items():
        laid.append((said.get("row", 0), said.get("column", 0), piece, said.get("turns", 0)))
    shown: dict[tuple[int, int], Tile | None] = {}
    for row, column, piece, turns in laid:
        face = puzzle.tiles[piece - 1].turned(turns)
        shown[row - 1, column - 1] = None if (row - 1, column - 1) in shown else face
    return [shown.get(cell) for cell in puzzle.cells]
