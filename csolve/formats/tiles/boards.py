"""Full and partial boards, as text and in JSON answers."""

from typing import Any

from csolve.base.errors import Fault, InputError
from csolve.base.text import json_field
from csolve.formats.records import Record, read_record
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


def board_fields(board: TileBoard | None) -> Record:
    rows = [
        [{"piece": p.piece, "turns": p.turns, **p.tile._asdict()} for p in row]
        for row in board or ()
    ]
    return {"board": rows or None}


def placed_rows(record: Any) -> list[list[Placed | None]]:
    def placed(cell: Any) -> Placed:
        piece, turns, *colours = (
            json_field(cell, name, int) for name in ("piece", "turns", *SIDES)
        )
        return Placed(piece, turns, Tile(*colours))

    rows = json_field(record, "board", list)
    if not all(isinstance(row, list) for row in rows):
        raise InputError("the field 'board' must be a list of rows")
    return [[None if cell is None else placed(cell) for cell in row] for row in rows]


def read_board(text: str, puzzle: TilePuzzle, sides: str | None) -> Faces:
    if (record := read_record(text)) is None:
        return parse_board(text, puzzle, sides)
    return [placed and placed.tile for row in placed_rows(record) for placed in row]


def parse_board(text: str, puzzle: TilePuzzle, sides: str | None = None) -> Faces:
    """A full or partial board: the tiles in row order, with `.` for an empty cell.

    `sides` is for the formats that leave the order open. The default format does not.
    """
    listing, _ = read_listing(text, None)
    size = puzzle.rows, puzzle.columns
    if listing.size not in (None, size):
        cause = "the board is {}x{}, and the puzzle is {}x{}".format(*listing.size or (), *size)
        raise InputError(cause, listing.header_line)
    require_count(listing, size)
    fixed = listing.format == "default"
    faces = tiles_of(
        listing, listing.sides or (not fixed and sides) or SIDE_ORDERS.get(listing.format, "trbl")
    )
    zero_is_colour = any(0 in tile for tile in puzzle.tiles)
    return [None if face == (0, 0, 0, 0) and not zero_is_colour else face for face in faces]


def pins_of(puzzle: TilePuzzle, faces: Faces) -> list[Pin]:
    """The pins that hold a partial board in place."""
    if faults := piece_faults(puzzle, faces):
        raise InputError([Fault(None, fault) for fault in faults])
    pins = []
    for index, placed in enumerate(puzzle.identify(faces)):
        if placed is not None:
            row, column = puzzle.cells[index]
            if index not in puzzle.pinned and placed.piece in (pin.piece for pin in puzzle.pins):
                raise InputError(f"{place_name((row, column))}: this tile is pinned elsewhere")
            pins.append(Pin(row + 1, column + 1, placed.piece, placed.turns))
    return pins
