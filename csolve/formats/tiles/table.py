"""Edge-matching files: tells the formats apart, settles what they leave open, and writes them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import isqrt

from csolve.base.errors import Fault, InputError
from csolve.base.text import plural, printable
from csolve.formats.tiles.lists import FORMATS, Listing, read_listing
from csolve.puzzles.grid import place_name
from csolve.puzzles.tiles.rules import (
    FRAME_COLOUR,
    SIDES,
    Faces,
    Pin,
    Tile,
    TilePuzzle,
    piece_faults,
    require_board_size,
)

Size = tuple[int, int]
_SIDE_NAMES = {side[0]: side for side in SIDES}


def parse_tiles(
    text: str,
    *,
    input_format: str | None = None,
    sides: str | None = None,
    rotate: bool | None = None,
    frame: bool | None = None,
    size: Size | None = None,
    pins: Iterable[Pin] = (),
) -> TilePuzzle:
    """Read a tile puzzle from text. Each argument overrides what the format implies."""
    listing = read_listing(text, input_format)
    form = FORMATS[listing.format]
    if empty := next((line for line, colours in listing.rows if colours is None), None):
        raise InputError("an empty cell belongs in a board for --start, not in a puzzle", empty)
    framed_size = _framed_size(listing)
    size = size or listing.size or framed_size or _square_size(listing)
    _require_count(listing, size)
    looks_framed = framed_size is not None and sorted(framed_size) == sorted(size)
    framed = form.framed
    if framed is None:
        framed = looks_framed or bool(frame) or input_format is not None
    sides = sides or listing.sides or (form.sides if form.framed is not None or framed else None)
    if sides is None:
        raise InputError(
            f"the side order is unknown, since this is {form.name} whose tiles do not make a frame "
            "of colour 0: give --sides, such as ltrb for left, top, right, bottom",
            listing.rows[0][0],
        )
    rotate = listing.flags.get("rotate", framed) if rotate is None else rotate
    frame = listing.flags.get("frame", framed) if frame is None else frame
    tiles = tuple(tile for tile in _tiles(listing, sides) if tile is not None)

    notes = [
        f"Read as {form.name}: {size[0]}x{size[1]} (rows x columns), "
        f"sides {' '.join(_SIDE_NAMES[side] for side in sides.lower())}, "
        f"tiles {'turn' if rotate else 'do not turn'}, {'a frame of 0' if frame else 'no frame'}.",
        *listing.notes,
    ]
    if looks_framed and not (frame and rotate) and not listing.flags and len(tiles) > 8:
        notes.append("The zeros would make a frame: if they are meant to, give --rotate --frame.")
    held = [
        *listing.pins,
        *(Pin(n // size[1] + 1, n % size[1] + 1, n + 1, 0) for n in listing.held),
    ]
    if listing.format == "heule":  # Its hints turn inner tiles only: the frame turns the others.
        held = [p._replace(turns=None) if FRAME_COLOUR in tiles[p.piece - 1] else p for p in held]
    puzzle_pins = (*held, *pins)
    return TilePuzzle(
        *size,
        tiles,
        rotate,
        frame,
        puzzle_pins,
        listing.colours,
        listing.title,
        tuple(notes),
        sides.lower(),
    )


def _framed_size(listing: Listing) -> Size | None:
    """The board whose frame these tiles make, by the number of corner and edge tiles."""
    zeros = [colours.count(FRAME_COLOUR) for _, colours in listing.rows if colours]
    count, rim = len(zeros), sum(zeros)
    for rows in range(1, isqrt(count) + 1):
        if count % rows == 0 and 2 * (rows + (columns := count // rows)) == rim:
            corners = zeros.count(2) == 4 and max(zeros) == 2
            return (rows, columns) if corners or (rows == 1 and min(zeros) >= 2) else None
    return None


def _square_size(listing: Listing) -> Size:
    side = isqrt(count := len(listing.rows))
    if side * side != count:
        cause = f"{count} tiles make neither a square nor a framed board: give --size RxC"
        raise InputError(cause, listing.rows[-1][0])
    return side, side


def _require_count(listing: Listing, size: Size) -> None:
    require_board_size(*size, listing.header_line)
    if (count := len(listing.rows)) != (wanted := size[0] * size[1]):
        line = listing.rows[min(wanted, count - 1)][0]
        cause = (
            f"a {size[0]}x{size[1]} board needs {plural(wanted, 'tile')}, and the file has {count}"
        )
        raise InputError(cause, line)


def _tiles(listing: Listing, sides: str) -> list[Tile | None]:
    if sorted(order := sides.lower()) != sorted(_SIDE_NAMES):
        raise InputError("--sides takes each of the letters t, r, b and l once, such as ltrb")
    return [
        Tile(*(colours[order.index(side)] for side in _SIDE_NAMES)) if colours else None
        for _, colours in listing.rows
    ]


def parse_board(text: str, puzzle: TilePuzzle, sides: str | None = None) -> Faces:
    """A full or partial board: the tiles in row order, with `.` for an empty cell.

    `sides` is for the formats that leave the order open. The default format does not.
    """
    listing = read_listing(text, None)
    size = puzzle.rows, puzzle.columns
    if listing.size not in (None, size):
        cause = "the board is {}x{}, and the puzzle is {}x{}".format(*listing.size or (), *size)
        raise InputError(cause, listing.header_line)
    _require_count(listing, size)
    fixed = listing.format == "default"
    faces = _tiles(listing, listing.sides or (not fixed and sides) or FORMATS[listing.format].sides)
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


def format_board(puzzle: TilePuzzle, faces: Faces) -> str:
    """A board in the default format."""
    colours = max(puzzle.colours, *map(max, puzzle.tiles))
    lines = [f"{f.right} {f.top} {f.left} {f.bottom}" if f else "." for f in faces]
    return "\n".join([f"{puzzle.rows} {puzzle.columns} {colours}", *lines, ""])


def format_tiles(puzzle: TilePuzzle) -> str:
    """The puzzle in the default format, with comments for what that cannot say, or in Owen's."""
    keys: list[tuple[str, object]] = [("name", printable(puzzle.title))] if puzzle.title else []
    keys += [("pin", ",".join(str(n) for n in pin if n is not None)) for pin in puzzle.pins]
    if puzzle.rotate and puzzle.frame and _makes_frame(puzzle):
        lines: Sequence[str] = [" ".join(map(str, tile)) for tile in puzzle.tiles]
        body = "\n".join([f"{puzzle.columns} {puzzle.rows}", *lines, ""])
    else:
        keys += [(name, "yes") for name in ("rotate", "frame") if getattr(puzzle, name)]
        body = format_board(puzzle, puzzle.tiles)
    return "".join(f"# {key}: {value}\n" for key, value in keys) + body


def _makes_frame(puzzle: TilePuzzle) -> bool:
    size = _framed_size(Listing("owen", [(0, tile) for tile in puzzle.tiles]))
    return size is not None and sorted(size) == sorted((puzzle.rows, puzzle.columns))
