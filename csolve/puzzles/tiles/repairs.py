"""The typing slips that a tile may have, and the check of a board on which they are corrected."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from csolve.puzzles.tiles.board import side_number
from csolve.puzzles.tiles.checking import board_faults
from csolve.puzzles.tiles.mates import UNKNOWN, Colour, pairing
from csolve.puzzles.tiles.missing_mates import with_missing_mates
from csolve.puzzles.tiles.rules import (
    FRAME_COLOUR,
    Tile,
    TileBoard,
    TilePuzzle,
    faces_of,
    pieces_on,
)

HALF = "half"
REVERSED = "reversed"
SIDE = "side"


@dataclass(frozen=True)
class TileRepair:
    """The correction of one slip in one piece.

    With `kind` "half" or "side", `colour` belongs on that `side` of the piece as it was typed.
    With "reversed", the piece was typed anticlockwise, so a square's right and left are swapped.
    """

    piece: int
    kind: str
    side: str | None = None
    colour: Colour | None = None

    def applied_to(self, tile: Tile) -> Tile:
        if self.side is None or self.colour is None:
            return tile.mirrored()
        return tile.with_side(side_number(self.side), self.colour)


class Repaired(NamedTuple):
    """Some repairs, and a solution once they are made. On its board, each `?` has a colour."""

    repairs: tuple[TileRepair, ...]
    board: TileBoard


def palette_of(puzzle: TilePuzzle) -> dict[Colour, Colour | None]:
    """Each colour that a side could really have, with its mate.

    Those are the puzzle's own colours and their mates. One new number stands for all the rest.
    """
    colours = [colour for colour in puzzle.mate_of if colour != UNKNOWN]
    if puzzle.frame and FRAME_COLOUR not in colours:
        colours.append(FRAME_COLOUR)
    mate_of = pairing(puzzle.mates, [*colours, new_colour(puzzle)]) | puzzle.mate_of
    mate_of.pop(UNKNOWN, None)
    return with_missing_mates(puzzle.mates, mate_of)


def new_colour(puzzle: TilePuzzle) -> int:
    """A number that neither the tiles nor the list of mates has, with either sign."""
    named = [*puzzle.mate_of]
    if not isinstance(puzzle.mates, str):
        named += [colour for pair in puzzle.mates for colour in pair if colour is not None]
    return 1 + max((abs(colour) for colour in named if isinstance(colour, int)), default=0)


def upright_tiles(board: TileBoard) -> dict[int, Tile]:
    """By piece, its colours on the board, in the order in which its sides were typed."""
    return {piece: face.turned(-turns) for piece, turns, face in pieces_on(board)}


def changes_on(puzzle: TilePuzzle, board: TileBoard) -> Iterator[TileRepair]:
    """A repair for each side that has another colour on this board than was typed."""
    palette = palette_of(puzzle)
    for piece, tile in sorted(upright_tiles(board).items()):
        for side, typed, colour in zip(
            puzzle.side_names, puzzle.tiles[piece - 1], tile, strict=True
        ):
            if typed not in (colour, UNKNOWN):
                yield TileRepair(piece, HALF if colour == palette[typed] else SIDE, side, colour)


def repaired_tiles(puzzle: TilePuzzle, repairs: Iterable[TileRepair]) -> list[Tile]:
    tiles = list(puzzle.tiles)
    for repair in repairs:
        tiles[repair.piece - 1] = repair.applied_to(tiles[repair.piece - 1])
    return tiles


def with_tiles(puzzle: TilePuzzle, tiles: Sequence[Tile]) -> TilePuzzle:
    """The puzzle with other tiles and the same pairs of mates.

    The pairs are listed, since a rule such as `halves` would pair the new colours afresh.
    """
    return replace(puzzle, tiles=tuple(tiles), mates=tuple(palette_of(puzzle).items()))


def repair_faults(puzzle: TilePuzzle, solution: Repaired) -> list[str]:
    """What the rules say against the board, once the repairs are made."""
    tiles = repaired_tiles(puzzle, solution.repairs)
    for piece, tile in upright_tiles(solution.board).items():
        if not tiles[piece - 1].can_show(tile):
            return [f"piece {piece} differs in more than its repairs"]
        tiles[piece - 1] = tile
    return board_faults(with_tiles(puzzle, tiles), faces_of(solution.board))
