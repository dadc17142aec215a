"""Edge-matching files: tells the formats apart, and settles what they leave open."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from math import isqrt

from csolve.base import limits
from csolve.base.errors import InputError, MissingOptionError, OptionError
from csolve.base.text import lines_of, plural
from csolve.formats import layout
from csolve.formats.table import Format, choose
from csolve.formats.tiles import documents, frames, links, lists
from csolve.formats.tiles import rows as tile_rows
from csolve.formats.tiles.colours import Colours, meeting
from csolve.formats.tiles.findings import Row
from csolve.formats.tiles.frames import Size
from csolve.formats.tiles.listing import Listing
from csolve.formats.tiles.writing import format_heule, format_tiles
from csolve.puzzles.tiles.mates import Colour, Pairs, colour_of, settled
from csolve.puzzles.tiles.rules import (
    ANY_RIM,
    FRAME_COLOUR,
    SIDES,
    Pin,
    Tile,
    TilePuzzle,
    require_board_size,
)

Mates = str | Mapping[Colour, Colour | None] | Pairs
SIDE_ORDERS = {"default": "rtlb", "digits": "tlrb", "minizinc": "ltrb"}  # The others go clockwise.
# Whether tiles turn within a frame. In the other formats, the zeros must show that they do.
_FRAMED = {"heule": True, "xcsp3": True, "default": False, "digits": False, "minizinc": False}
_SIDE_NAMES = {side[0]: side for side in SIDES}
_COMPASS = str.maketrans("neswud", "trbltb")
_LAYOUT_STEPS = (layout.without_bars, layout.without_labels, layout.with_whole_numbers)
_FORMATS_OF_LINES = ("", "default", "owen", "square", "list")  # The first is one not recognised.


def read_listing(
    text: str, input_format: str | None, *, told: bool = False
) -> tuple[Listing, Format]:
    limits.require_at_most(len(text), limits.BOARD_FILE_CHARACTERS, "characters")
    read = partial(_read_lines_or_rows, input_format=input_format, told=told)
    return layout.read_any_layout(text, read, _LAYOUT_STEPS)


def _read_lines_or_rows(
    source: layout.Layout, input_format: str | None, *, told: bool
) -> tuple[Listing, Format]:
    """One tile on each line, or else a row of them."""
    listing = Listing(lines_of(source.text), told, notes=list(source.notes))
    try:
        chosen = _read(listing, input_format)
    except InputError:
        several = tile_rows.last_rows(listing.uncommented)
        if not several or listing.columns[4:] or listing.format not in _FORMATS_OF_LINES:
            raise
        listing = Listing(listing.lines, told, notes=list(source.notes), several=several)
        chosen = _read(listing, input_format)
        if not _looks_like_rows(listing):
            raise
        _heed_rows(listing)
    _name_by_labels(listing, source.labels)
    return listing, chosen


def _read(listing: Listing, input_format: str | None) -> Format:
    chosen = choose(FORMATS, listing, input_format)
    listing.format = chosen.name
    chosen.read(listing)
    if not listing.rows:
        raise InputError("the file lists no tiles", listing.lines[-1].number)
    return chosen


def _looks_like_rows(listing: Listing) -> bool:
    """Any table with eight columns can be cut into tiles, so something more must speak for it."""
    is_framed = frames.framed_size([row for _, row in listing.rows if row]) is not None
    is_sized = listing.size or listing.stated_size
    is_square = len(listing.rows) == len(listing.several) ** 2
    is_marked = tile_rows.are_marked(listing.uncommented)
    return bool(is_framed or is_sized or is_square or is_marked or listing.told)


def _heed_rows(listing: Listing) -> None:
    """Rows of tiles must be equally long."""
    widths = Counter(line for line, _ in listing.rows)
    columns = max(widths.values())
    for line, width in widths.items():
        if width != columns:
            cause = f"this row has {plural(width, 'tile')}, and the longest has {columns}"
            raise InputError(cause, line)
    listing.laid_size = len(widths), columns
    listing.notes.append(f"Each line was read as {plural(columns, 'tile')}.")


def _name_by_labels(listing: Listing, labels: Mapping[int, str]) -> None:
    """Labels that only count the tiles from 1 say no more than their order does."""
    names = [labels.get(line, "") for line, _ in listing.rows]
    counted = [str(number) for number in range(1, len(names) + 1)]
    if all(names) and names != counted and not listing.several and not listing.names:
        listing.names = names


def parse_tiles(
    text: str,
    *,
    input_format: str | None = None,
    sides: str | None = None,
    rotate: bool | None = None,
    frame: bool | None = None,
    size: Size | None = None,
    pins: Iterable[Pin] = (),
    mates: Mates | None = None,
    rim: Colour | None = None,
    wrap: bool | None = None,
    reuse: bool | None = None,
) -> TilePuzzle:
    """Read a tile puzzle from text. Each argument overrides what the format implies."""
    listing, form = read_listing(text, input_format, told=bool(sides or mates))
    if empty := next((line for line, colours in listing.rows if colours is None), None):
        raise InputError("an empty cell belongs in a board for `start`, not in a puzzle", empty)
    rows = [(line, colours) for line, colours in listing.rows if colours]
    given = {"rotate": rotate, "frame": frame, "wrap": wrap, "reuse": reuse}
    flags = listing.flags | {name: flag for name, flag in given.items() if flag is not None}
    colours, assumed = Colours(rows), list[str]()
    if listing.rim not in (None, ANY_RIM, *colours.uses):
        listing.notes.append(
            f"No tile has the rim's colour on line {listing.rim_line}, so that is only a comment."
        )
        listing.rim = None
    rim = listing.rim if rim is None else colour_of(str(rim))
    is_stated = mates is not None or listing.mates is not None
    if (mates := listing.mates if mates is None else settled(mates)) is None:
        colours.require_no_slip(signed=form.name != "default")
        if (mates := colours.evident_mates()) != "equal":
            assumed.append(f"It was assumed that {meeting(mates)}: --mates gives another rule.")
        elif any(isinstance(colour, str) for colour in colours.uses):
            assumed.append(
                "Only equal words met: for halves, write owl/head and owl/tail, or give --mates."
            )
    colours.require_two_halves(mates, is_stated=is_stated)

    framed_size = frames.framed_size([row for _, row in rows])
    size = _size(listing, size, framed_size, reuse=flags.get("reuse", False))
    whole = len(rows) == size[0] * size[1] and not flags.get("reuse")
    looks_framed = framed_size is not None and (sorted(framed_size) == sorted(size) or not whole)
    near_miss = frames.near_miss(rows, size) if whole and rim is None else ""
    forced = input_format in ("owen", "list") and mates == "equal"
    framed = _FRAMED.get(form.name, looks_framed or bool(frame) or forced)
    if not (
        sides := sides
        or listing.sides
        or (form.name not in _FRAMED and listing.titled_sides)
        or None
    ):
        sides = SIDE_ORDERS.get(form.name, "trbl")
        if form.name not in (*_FRAMED, "json") and input_format is None and mates == "equal":
            sides = _order_of(rows, framed_size if looks_framed else None, near_miss, framed=framed)
        assumed.append(f"The sides were read as {_spelled(sides)}: --sides gives another order.")
    rotate = flags.get("rotate", framed or mates != "equal")
    frame = flags.get("frame", framed and rim is None and not flags.get("wrap"))
    if frame and "frame" not in flags:
        assumed.insert(
            0, "Colour 0 was taken for a frame: --no-frame makes it a colour like the others."
        )
    if not rotate and "rotate" not in flags:
        assumed.insert(0, "The tiles were not turned: --rotate lets them turn.")

    tiles = tuple(tile for tile in tiles_of(listing, sides) if tile is not None)
    held = _own_pins(listing, tiles, size)
    puzzle = TilePuzzle(
        *size, tiles, rotate, frame, (*held, *pins), listing.colours, listing.title,
        sides=sides.lower(), mates=mates, rim=rim, wrap=flags.get("wrap", False),
        reuse=flags.get("reuse", False), names=tuple(listing.names),
    )  # fmt: skip
    notes = [_reading(form.title, puzzle, len(held)), *listing.notes, *colours.doubts(mates)]
    if (
        looks_framed
        and not (frame and rotate)
        and not listing.flags
        and len(tiles) > 8
        and rim is None
    ):
        notes.append("The zeros would make a frame: if they are meant to, give --rotate --frame.")
    if near_miss:
        notes.append(f"{near_miss.capitalize()}.")
    # A number that occurs once is common on the rim, so only a "no" mentions it.
    worded = mates != "equal" or any(isinstance(colour, str) for colour in colours.uses)
    (notes if worded else assumed).extend(colours.lone(puzzle))
    return replace(puzzle, notes=tuple(notes), assumed=tuple(assumed))


def parse_written(text: str) -> TilePuzzle:
    """What `format_tiles` wrote, which leaves nothing to assume."""
    puzzle = parse_tiles(text, input_format=read_listing(text, None)[1].name)
    return replace(puzzle, notes=(), assumed=())


def _own_pins(listing: Listing, tiles: tuple[Tile, ...], size: Size) -> list[Pin]:
    held = [
        *listing.pins,
        *(Pin(n // size[1] + 1, n % size[1] + 1, n + 1, 0) for n in listing.held),
    ]
    if listing.format == "heule":  # Its hints turn inner tiles only: the frame turns the others.
        return [p._replace(turns=None) if FRAME_COLOUR in tiles[p.piece - 1] else p for p in held]
    return held


def _reading(form: str, puzzle: TilePuzzle, pins: int) -> str:
    outside = "a torus" if puzzle.wrap else "a frame of 0" if puzzle.frame else "no frame"
    if puzzle.rim is not None:
        outside = f"a rim of {'any one colour' if puzzle.rim == ANY_RIM else puzzle.rim}"
    spare = len(puzzle.tiles) - len(puzzle.cells)
    said = [
        f"{puzzle.rows}x{puzzle.columns} (rows x columns)",
        f"sides {_spelled(puzzle.sides or '')}",
        f"tiles {'turn' if puzzle.rotate else 'do not turn'}",
        outside,
        "" if puzzle.mates == "equal" else meeting(puzzle.mates),
        f"{plural(len(puzzle.tiles), 'tile')} to reuse" if puzzle.reuse else "",
        plural(spare, "spare tile") if spare and not puzzle.reuse else "",
        plural(pins, "pin") if pins else "",
    ]
    return f"Read as {form}: {', '.join(filter(None, said))}."


def _spelled(sides: str) -> str:
    return " ".join(_SIDE_NAMES.get(side, side) for side in sides.lower().translate(_COMPASS))


def _order_of(
    rows: list[tuple[int, Row]], framed_size: Size | None, near_miss: str, *, framed: bool
) -> str:
    orders = ["trbl"] if framed else []
    if framed_size is not None:
        orders = frames.side_orders([row for _, row in rows], framed_size)
    if len(orders) == 1 or "trbl" in orders:
        return orders[0]
    advice = "give `sides`, such as ltrb for left, top, right, bottom"
    if any(isinstance(colour, str) for _, row in rows for colour in row):
        raise MissingOptionError(
            "if these colours are halves that must meet, write them as owl/head and owl/tail, or "
            f"give `mates`; if equal colours meet, {advice}, or name the sides in a first line",
            rows[0][0],
        )
    if near_miss:
        raise MissingOptionError(f"{near_miss}. If there is no frame, {advice}")
    cause = "no frame of 0 shows the order of the sides"
    raise MissingOptionError(f"{cause}: {advice}, or name them in a first line", rows[0][0])


def _size(listing: Listing, asked: Size | None, framed: Size | None, *, reuse: bool) -> Size:
    """Tiles are left over only if an option or a key gives the size. In a header it is a slip."""
    if asked is None and listing.size is None:
        asked = listing.stated_size
    elif asked is None and listing.stated_size not in (None, listing.size):
        listing.notes.append("The header gives the size, so the comment 'size:' was not used.")
    if (size := asked or listing.size) is None and reuse:
        raise MissingOptionError("`reuse` needs `size`")
    if size is None and listing.laid_size is not None:
        size = _laid_size(listing, listing.laid_size, framed)
    side = isqrt(count := len(listing.rows))
    if (size := size or framed) is None and side * side != count:
        cause = f"{count} tiles make neither a square nor a framed board: give `size`"
        raise MissingOptionError(cause, listing.rows[-1][0])
    rows, columns = size or (side, side)
    require_board_size(rows, columns, listing.header_line)
    if not reuse and not (asked and count > rows * columns):
        require_count(listing, (rows, columns))
    return rows, columns


def _laid_size(listing: Listing, laid: Size, framed: Size | None) -> Size:
    """Tiles may share lines only to save space, so a frame or a square count has a say too."""
    if framed is not None and sorted(framed) != sorted(laid):
        return framed
    side = isqrt(len(listing.rows))
    if framed is None and side * side == len(listing.rows) and laid != (side, side):
        cause = "the board may be {}x{}, as the lines show, or {side}x{side}: give `size`"
        raise MissingOptionError(cause.format(*laid, side=side), listing.rows[0][0])
    return laid


def require_count(listing: Listing, size: Size) -> None:
    if (count := len(listing.rows)) != (wanted := size[0] * size[1]):
        line = listing.rows[min(wanted, count - 1)][0]
        cause = (
            f"a {size[0]}x{size[1]} board needs {plural(wanted, 'tile')}, and the file has {count}"
        )
        raise InputError(cause, line)


def tiles_of(listing: Listing, sides: str) -> list[Tile | None]:
    if sorted(order := sides.lower().translate(_COMPASS)) != sorted(_SIDE_NAMES):
        raise OptionError(
            "`sides` takes each of the letters t, r, b and l once, such as ltrb; or n, e, s and w"
        )
    return [
        Tile(*(colours[order.index(side)] for side in _SIDE_NAMES)) if colours else None
        for _, colours in listing.rows
    ]


def _headed(name: str, title: str, write: Callable[..., str] | None = None) -> Format:
    return Format(name, title, partial(lists.has_header, name), lists.read_rows, write)


FORMATS = (
    Format("json", "JSON", documents.has_width, documents.read_json),
    Format("xcsp3", "XCSP3 data", documents.is_json, documents.read_json),
    Format("legespiel", "Legespiel XML", documents.is_legespiel, documents.read_legespiel),
    Format("link", "a viewer link", links.is_link, links.read_link),
    Format("minizinc", "MiniZinc data", documents.is_minizinc, documents.read_minizinc),
    Format("python", "a Python list", documents.is_python, documents.read_python),
    Format("digits", "digits", lists.is_digits, lists.read_rows),
    _headed("default", "the default format", format_tiles),
    _headed("owen", "a tile list headed 'width height'"),
    Format("square", "a tile list headed by its side", lists.is_square, lists.read_rows),
    _headed("heule", "Heule's format", format_heule),
    Format("list", "a bare list", lists.has_tiles, lists.read_rows),
)
