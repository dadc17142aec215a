"""Full and partial boards, as text and in JSON answers."""

from typing import Any

from csolve.base.errors import Fault, InputError
from csolve.base.text import json_field
from csolve.formats.records import Record, read_record
from csolve.formats.tiles.links import in_own_colours
from csolve.formats.tiles.table import SIDE_ORDERS, read_listing, require_count, tiles_of
from csolve.puzzles.grid import place_name
from csolve.puzzles.tiles.rules import (
    SIDES,
    Faces,
    Pin,
    Placed,
    Tile,
    TileBoard,
    TilePuzzle,
    piece_faults,
)


def board_fields(puzzle: TilePuzzle, board: TileBoard | None) -> Record:
    def fields(placed: Placed) -> Record:
        name = {"name": puzzle.name_of(placed.piece)} if puzzle.names else {}
        return {"piece": placed.piece, **name, "turns": placed.turns, **placed.tile._asdict()}

    return {"board": [list(map(fields, row)) for row in board or ()] or None}


def placed_rows(record: Any) -> list[list[Placed | None]]:
    def placed(cell: Any) -> Placed:
        piece, turns = (json_field(cell, name, int) for name in ("piece", "turns"))
        colours = (c if type(c := cell.get(s)) is str else json_field(cell, s, int) for s in SIDES)
        return Placed(piece, turns, Tile(*colours))

    rows = json_field(record, "board", list)
    if not all(isinstance(row, list) for row in rows):
        raise InputError("the field 'board' must be a list of rows")
    return [[None if cell is None else placed(cell) for cell in row] for row in rows]


def read_board(text: str, puzzle: TilePuzzle, sides: str | None) -> tuple[Faces, str]:
    if (record := read_record(text)) is None:
        return parse_board(text, puzzle, sides)
    return [placed and placed.tile for row in placed_rows(record) for placed in row], ""


def parse_board(text: str, puzzle: TilePuzzle, sides: str | None = None) -> tuple[Faces, str]:
    """A full or partial board, with `.` for an empty cell, and any note on how it was read.

    `sides` is for the formats that leave the order open. The default format does not.
    """
    listing, _ = read_listing(text, None, told=True)
    size = puzzle.rows, puzzle.columns
    if listing.size not in (None, size):
        cause = "the board is {}x{}, and the puzzle is {}x{}".format(*listing.size or (), *size)
        raise InputError(cause, listing.header_line)
    require_count(listing, size)
    fixed = listing.format == "default"
    faces = tiles_of(
        listing, listing.sides or (not fixed and sides) or SIDE_ORDERS.get(listing.format, "trbl")
    )
    if listing.format == "link":
        return in_own_colours(puzzle, faces, listing.rows[0][0])
    return [
        None if face == (0, 0, 0, 0) and 0 not in puzzle.mate_of else face for face in faces
    ], ""


def require_own_tiles(puzzle: TilePuzzle, faces: Faces) -> None:
    if faults := piece_faults(puzzle, faces):
        raise InputError([Fault(None, fault) for fault in faults])


def pins_of(puzzle: TilePuzzle, faces: Faces) -> list[Pin]:
    """The pins that hold a partial board in place."""
    pins = []
    for index, placed in enumerate(puzzle.identify(faces)):
        if placed is not None:
            row, column = puzzle.cells[index]
            pinned = not puzzle.reuse and placed.piece in (pin.piece for pin in puzzle.pins)
            if pinned and index not in puzzle.pinned:
                raise InputError(f"{place_name((row, column))}: this tile is pinned elsewhere")
            pins.append(Pin(row + 1, column + 1, placed.piece, placed.turns))
    return pins
