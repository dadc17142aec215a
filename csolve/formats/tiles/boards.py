"""Full and partial boards, as text and in JSON answers."""

from collections.abc import Iterator
from typing import Any

from csolve.base.errors import Fault, InputError
from csolve.base.text import json_field
from csolve.formats.records import Record, read_record
from csolve.formats.tiles.sizes import require_count
from csolve.formats.tiles.syntax.links import in_own_colours
from csolve.formats.tiles.syntax.listing import Listing
from csolve.formats.tiles.tile_formats import SIDE_ORDERS, read_listing, tiles_of
from csolve.puzzles.grid import all_cells, place_name
from csolve.puzzles.tiles.board import SIDES
from csolve.puzzles.tiles.checking import piece_faults
from csolve.puzzles.tiles.mates import Colour
from csolve.puzzles.tiles.rules import Faces, Pin, Placed, Tile, TileBoard, TilePuzzle

PlacedRows = list[list[Placed | None]]


def board_fields(puzzle: TilePuzzle, board: TileBoard | None) -> Record:
    if not board:
        return {"board": None}
    return {"board": [[placed and _cell_fields(puzzle, placed) for placed in row] for row in board]}


def _cell_fields(puzzle: TilePuzzle, placed: Placed) -> Record:
    name = {"name": puzzle.name_of(placed.piece)} if puzzle.names else {}
    piece, turns, face = placed
    named_sides = dict(zip(SIDES, face, strict=True)) if len(face) == len(SIDES) else {}
    return {"piece": piece, **name, "turns": turns, **named_sides, "sides": list(face)}


def placed_rows(record: Any) -> PlacedRows:
    """The board of a JSON answer."""
    rows = json_field(record, "board", list)
    if not all(isinstance(row, list) for row in rows):
        raise InputError("the field 'board' must be a list of rows")
    return [[_read_cell(cell) for cell in row] for row in rows]


def contradictions(record: Record) -> Iterator[str]:
    """A square states its colours twice, and an edit may have changed just one of the two.

    The record is one that `placed_rows` has read.
    """
    for row, cells in enumerate(record["board"]):
        for column, cell in enumerate(cells):
            if cell is None or SIDES[0] not in cell:
                continue
            named = [cell[side] for side in SIDES]
            if cell.get("sides", named) != named:
                where = place_name((row, column))
                yield f"{where}: 'sides' differs from 'top', 'right', 'bottom' and 'left'"


def _read_cell(cell: Any) -> Placed | None:
    if cell is None:
        return None
    piece = json_field(cell, "piece", int)
    turns = json_field(cell, "turns", int)
    if SIDES[0] in cell or "sides" not in cell:
        return Placed(piece, turns, Tile(*(_read_colour(cell, side) for side in SIDES)))
    colours = json_field(cell, "sides", list)
    if not colours or not all(type(colour) in (int, str) for colour in colours):
        raise InputError("the field 'sides' must list whole numbers or words")
    return Placed(piece, turns, Tile(*colours))


def in_cells(puzzle: TilePuzzle, rows: PlacedRows) -> list[Placed | None]:
    """The entries in order, less those at places where the puzzle's board has no cell."""
    holes = set(all_cells(puzzle.rows, puzzle.columns)).difference(puzzle.cells)
    return [
        placed
        for row, entries in enumerate(rows)
        for column, placed in enumerate(entries)
        if (row, column) not in holes
    ]


def faces_in(puzzle: TilePuzzle, rows: PlacedRows) -> Faces:
    return [placed.tile if placed else None for placed in in_cells(puzzle, rows)]


def _read_colour(cell: Record, side: str) -> Colour:
    kind = str if isinstance(cell.get(side), str) else int
    return json_field(cell, side, kind)


def read_board(text: str, puzzle: TilePuzzle, sides: str | None) -> tuple[Faces, str]:
    """As `parse_board`, but the text may also be a JSON answer."""
    record = read_record(text)
    if record is None:
        return parse_board(text, puzzle, sides)
    rows = placed_rows(record)
    if faults := [Fault(None, cause) for cause in contradictions(record)]:
        raise InputError(faults)
    return faces_in(puzzle, rows), ""


def parse_board(text: str, puzzle: TilePuzzle, sides: str | None = None) -> tuple[Faces, str]:
    """A full or partial board, with `.` for an empty cell, and any note on how it was read.

    `sides` is for the formats that leave the order open. The default format does not.
    """
    listing, _ = read_listing(text, None, is_known_tiles=True, sides=puzzle.sides_of_tile)
    size = puzzle.rows, puzzle.columns
    if listing.size is not None and listing.size != size:
        rows, columns = listing.size
        cause = f"the board is {rows}x{columns}, and the puzzle is {puzzle.rows}x{puzzle.columns}"
        raise InputError(cause, listing.header_line)
    require_count(listing, len(puzzle.cells), puzzle.board_in_words)
    faces = tiles_of(listing, _side_order(listing, sides))
    if listing.format == "link":
        line, _ = listing.tiles[0]
        return in_own_colours(puzzle, faces, line)
    if 0 not in puzzle.mate_of:  # A tile of zeros can then only mean an empty cell.
        faces = [face if face and any(face) else None for face in faces]
    return faces, ""


def _side_order(listing: Listing, asked: str | None) -> str:
    if listing.sides:
        return listing.sides
    if asked and listing.format != "default":
        return asked
    return SIDE_ORDERS.get(listing.format, "trbl")


def require_own_tiles(puzzle: TilePuzzle, faces: Faces) -> None:
    if faults := piece_faults(puzzle, faces):
        raise InputError([Fault(None, fault) for fault in faults])


def pins_of(puzzle: TilePuzzle, faces: Faces) -> list[Pin]:
    """The pins that hold a partial board in place."""
    pinned_pieces = set() if puzzle.reuse else {pin.piece for pin in puzzle.pins}
    pins = []
    for index, placed in enumerate(puzzle.identify(faces)):
        if placed is None:
            continue
        row, column = puzzle.cells[index]
        if puzzle.as_typed(placed) != placed.tile:  # Several pieces could show this face.
            raise InputError(f"{place_name((row, column))}: write this tile with its ?, as typed")
        if placed.piece in pinned_pieces and index not in puzzle.pinned:
            raise InputError(f"{place_name((row, column))}: this tile is pinned elsewhere")
        pins.append(Pin(row + 1, column + 1, placed.piece, placed.turns))
    return pins
