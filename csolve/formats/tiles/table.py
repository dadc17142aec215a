"""Edge-matching files: tells the formats apart, settles what they leave open, and writes them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from math import isqrt

from csolve.base import limits
from csolve.base.errors import InputError, MissingOptionError, OptionError
from csolve.base.text import lines_of, plural, printable
from csolve.formats.table import Format, choose
from csolve.formats.tiles import frames, lists
from csolve.formats.tiles.frames import Size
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
    if empty := next((line for line, colours in listing.rows if colours is None), None):
        raise InputError("an empty cell belongs in a board for `start`, not in a puzzle", empty)
    rows = [(line, colours) for line, colours in listing.rows if colours]
    framed_size = frames.framed_size([colours for _, colours in rows])
    size = size or listing.size or framed_size or _square_size(listing)
    require_count(listing, size)
    looks_framed = framed_size is not None and sorted(framed_size) == sorted(size)
    near_miss = frames.near_miss(rows, size)
    framed = _FRAMED.get(form.name, looks_framed or bool(frame) or input_format is not None)
    assumed = _assumptions(listing, framed, rotate is None, frame is None)
    if not (sides := sides or listing.sides):
        sides = SIDE_ORDERS.get(form.name, "trbl")
        if form.name not in _FRAMED and input_format is None:
            orders = frames.side_orders([colours for _, colours in rows], size)
            sides = _order_of(
                orders if looks_framed else ["trbl"] if framed else [], near_miss, rows[0][0]
            )
        assumed.append(f"The sides were read as {_spelled(sides)}: --sides gives another order.")
    rotate = listing.flags.get("rotate", framed) if rotate is None else rotate
    frame = listing.flags.get("frame", framed) if frame is None else frame
    tiles = tuple(tile for tile in tiles_of(listing, sides) if tile is not None)

    held = [
        *listing.pins,
        *(Pin(n // size[1] + 1, n % size[1] + 1, n + 1, 0) for n in listing.held),
    ]
    if listing.format == "heule":  # Its hints turn inner tiles only: the frame turns the others.
        held = [p._replace(turns=None) if FRAME_COLOUR in tiles[p.piece - 1] else p for p in held]
    notes = [
        f"Read as {form.title}: {size[0]}x{size[1]} (rows x columns), sides {_spelled(sides)}, "
        f"tiles {'turn' if rotate else 'do not turn'}, {'a frame of 0' if frame else 'no frame'}"
        + (f", {plural(len(held), 'pin')}." if held else "."),
        *listing.notes,
    ]
    if looks_framed and not (frame and rotate) and not listing.flags and len(tiles) > 8:
        notes.append("The zeros would make a frame: if they are meant to, give --rotate --frame.")
    if near_miss:
        notes.append(f"{near_miss.capitalize()}.")
    puzzle = TilePuzzle(*size, tiles, rotate, frame, (*held, *pins), listing.colours, listing.title)
    return replace(puzzle, notes=tuple(notes), sides=sides.lower(), assumed=tuple(assumed))


def parse_written(text: str) -> TilePuzzle:
    """What `format_tiles` wrote, which leaves nothing to assume."""
    puzzle = parse_tiles(text, input_format=read_listing(text, None)[1].name)
    return replace(puzzle, notes=(), assumed=())


def _spelled(sides: str) -> str:
    return " ".join(_SIDE_NAMES.get(side, side) for side in sides.lower())


def _assumptions(listing: Listing, framed: bool, rotate_open: bool, frame_open: bool) -> list[str]:
    """Those of the format's defaults that rule boards out."""
    if framed and frame_open and "frame" not in listing.flags:
        return ["Colour 0 was taken for a frame: --no-frame makes it a colour like the others."]
    if not framed and rotate_open and "rotate" not in listing.flags:
        return ["The tiles were not turned: --rotate lets them turn."]
    return []


def _order_of(orders: list[str], near_miss: str, line: int) -> str:
    if len(orders) == 1 or "trbl" in orders:
        return orders[0]
    advice = "give `sides`, such as ltrb for left, top, right, bottom"
    if near_miss:
        raise MissingOptionError(f"{near_miss}. If there is no frame, {advice}")
    raise MissingOptionError(f"no frame of 0 shows the order of the sides: {advice}", line)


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
    size = puzzle.rows, puzzle.columns
    evident = sorted(frames.framed_size(puzzle.tiles) or ()) == sorted(size)
    if (
        puzzle.rotate
        and puzzle.frame
        and evident
        and "trbl" in frames.side_orders(puzzle.tiles, size)
    ):
        lines: Sequence[str] = [" ".join(map(str, tile)) for tile in puzzle.tiles]
        body = "\n".join([f"{puzzle.columns} {puzzle.rows}", *lines, ""])
    else:
        keys += [(name, "yes") for name in ("rotate", "frame") if getattr(puzzle, name)]
        body = format_board(puzzle, puzzle.tiles)
    return "".join(f"# {key}: {value}\n" for key, value in keys) + body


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
    Format("list", "a bare list", lists.has_tiles, lists.read_rows),
)
