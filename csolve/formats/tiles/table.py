"""Edge-matching files: tells the formats apart, settles what they leave open, and writes them."""

from collections.abc import Iterable, Sequence
from functools import partial
from math import isqrt

from csolve.base import limits
from csolve.base.errors import InputError, MissingOptionError, OptionError
from csolve.base.text import lines_of, plural, printable
from csolve.formats.table import Format, choose
from csolve.formats.tiles import lists
from csolve.formats.tiles.lists import Listing
from csolve.puzzles.tiles.rules import (
    FRAME_COLOUR,
    SIDES,
    Faces,
    Pin,
    Tile,
    TilePuzzle,
    require_board_size,
)

Size = tuple[int, int]
SIDE_ORDERS = {"default": "rtlb", "digits": "tlrb", "minizinc": "ltrb"}  # The others go clockwise.
# Whether tiles turn within a frame. In the other formats, the zeros must show that they do.
_FRAMED = {"heule": True, "xcsp3": True, "default": False, "digits": False, "minizinc": False}
_SIDE_NAMES = {side[0]: side for side in SIDES}


def read_listing(text: str, input_format: str | None) -> tuple[Listing, Format]:
    limits.require_at_most(len(text), limits.BOARD_FILE_CHARACTERS, "characters")
    listing = Listing(lines_of(text))
    chosen = choose(FORMATS, listing, input_format)
    listing.format = chosen.name
    chosen.read(listing)
    if not listing.rows:
        raise InputError("the file lists no tiles", listing.lines[-1].number)
    return listing, chosen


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
    listing, form = read_listing(text, input_format)
    usual_sides, usually_framed = SIDE_ORDERS.get(form.name, "trbl"), _FRAMED.get(form.name)
    if empty := next((line for line, colours in listing.rows if colours is None), None):
        raise InputError("an empty cell belongs in a board for `start`, not in a puzzle", empty)
    framed_size = _framed_size(listing)
    size = size or listing.size or framed_size or _square_size(listing)
    require_count(listing, size)
    looks_framed = framed_size is not None and sorted(framed_size) == sorted(size)
    framed = usually_framed
    if framed is None:
        framed = looks_framed or bool(frame) or input_format is not None
    sides = (
        sides or listing.sides or (usual_sides if usually_framed is not None or framed else None)
    )
    if sides is None:
        raise MissingOptionError(
            f"the side order is unknown, since this is {form.title} whose tiles make no frame "
            "of colour 0: give `sides`, such as ltrb for left, top, right, bottom",
            listing.rows[0][0],
        )
    rotate = listing.flags.get("rotate", framed) if rotate is None else rotate
    frame = listing.flags.get("frame", framed) if frame is None else frame
    tiles = tuple(tile for tile in tiles_of(listing, sides) if tile is not None)

    notes = [
        f"Read as {form.title}: {size[0]}x{size[1]} (rows x columns), "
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
        cause = f"{count} tiles make neither a square nor a framed board: give `size`"
        raise InputError(cause, listing.rows[-1][0])
    return side, side


def require_count(listing: Listing, size: Size) -> None:
    require_board_size(*size, listing.header_line)
    if (count := len(listing.rows)) != (wanted := size[0] * size[1]):
        line = listing.rows[min(wanted, count - 1)][0]
        cause = (
            f"a {size[0]}x{size[1]} board needs {plural(wanted, 'tile')}, and the file has {count}"
        )
        raise InputError(cause, line)


def tiles_of(listing: Listing, sides: str) -> list[Tile | None]:
    if sorted(order := sides.lower()) != sorted(_SIDE_NAMES):
        raise OptionError("`sides` takes each of the letters t, r, b and l once, such as ltrb")
    return [
        Tile(*(colours[order.index(side)] for side in _SIDE_NAMES)) if colours else None
        for _, colours in listing.rows
    ]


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
    size = _framed_size(Listing([], rows=[(0, tile) for tile in puzzle.tiles]))
    return size is not None and sorted(size) == sorted((puzzle.rows, puzzle.columns))


FORMATS = (
    Format("xcsp3", "XCSP3 data", lambda file: file.lines[0].text[0] == "{", lists.read_xcsp3),
    Format("minizinc", "MiniZinc data", lists.is_minizinc, lists.read_minizinc),
    Format("digits", "digits", lists.is_digits, lists.read_rows),
    Format(
        "default",
        "the default format",
        partial(lists.has_header, "default"),
        lists.read_rows,
        format_tiles,
    ),
    Format(
        "owen",
        "a tile list headed 'width height'",
        partial(lists.has_header, "owen"),
        lists.read_rows,
    ),
    Format("heule", "Heule's format", partial(lists.has_header, "heule"), lists.read_rows),
    Format("list", "a bare list", bool, lists.read_rows),
)
