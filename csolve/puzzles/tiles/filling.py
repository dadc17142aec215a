"""The colours that the `?` sides of a puzzle take on a board."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

from csolve.puzzles.tiles.board import side_number
from csolve.puzzles.tiles.checking import rim_of
from csolve.puzzles.tiles.mates import UNKNOWN, Colour
from csolve.puzzles.tiles.repairs import upright_tiles
from csolve.puzzles.tiles.rules import (
    FRAME_COLOUR,
    Faces,
    Tile,
    TileBoard,
    TilePuzzle,
    pieces_on,
)


@dataclass(frozen=True)
class Filled:
    """The colour that a `?` takes. `side` is that of the piece as it was typed.

    It is `forced` if no solution gives it another. None says that this was not decided.
    """

    piece: int
    side: str
    colour: Colour
    forced: bool | None = None


def filled_board(puzzle: TilePuzzle, faces: Faces) -> TileBoard:
    """The board of these faces, with each `?` in the colour that its place asks for, if any."""
    board = puzzle.board_of(faces)
    if not puzzle.unknown_sides:
        return board
    wanted = _wanted_colours(puzzle, faces)
    filled = [
        placed._replace(tile=_filled(placed.tile, colours))
        for placed, colours in zip(pieces_on(board), wanted, strict=True)
    ]
    return puzzle.in_rows(filled)


def _wanted_colours(puzzle: TilePuzzle, faces: Faces) -> list[list[Colour | None]]:
    """By cell and side, the colour of the rim, or the mate of the side that it touches."""
    rim = FRAME_COLOUR if puzzle.frame else rim_of(puzzle, faces)
    mate_of = puzzle.inner_pairs(puzzle.mate_of)
    wanted = [[rim] * puzzle.sides_of_tile for _ in faces]
    for cell, other, side, facing in chain.from_iterable(puzzle.graph.around):
        wanted[cell][side] = mate_of.get((faces[other] or ())[facing])
    return wanted


def _filled(face: Tile, wanted: list[Colour | None]) -> Tile:
    colours = list(face)
    for side, colour in enumerate(wanted):
        if face[side] == UNKNOWN and colour is not None:
            colours[side] = colour
    return Tile(*colours)


def fillings_of(puzzle: TilePuzzle, board: TileBoard) -> tuple[Filled, ...]:
    """An entry for each `?` of the puzzle. One that stays `?` could have any colour."""
    upright = upright_tiles(board)
    fillings = []
    for piece, side in puzzle.unknown_sides:
        colour = upright[piece][side] if piece in upright else UNKNOWN
        forced = False if colour == UNKNOWN else None
        fillings.append(Filled(piece, puzzle.side_names[side], colour, forced))
    return tuple(fillings)


def still_shown(fillings: Iterable[Filled], board: TileBoard) -> list[Filled]:
    """The fillings whose sides have the same colour on this board."""
    upright = upright_tiles(board)
    return [
        filled
        for filled in fillings
        if filled.piece in upright
        and upright[filled.piece][side_number(filled.side)] == filled.colour
    ]
