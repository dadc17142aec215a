"""Edge-matching files: tells the formats apart, and reads their tiles."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from csolve.base import limits
from csolve.base.errors import InputError, OptionError, TooLargeError, UnrecognisedError
from csolve.base.text import lines_of, plural
from csolve.formats import layout
from csolve.formats.format_table import Format, choose
from csolve.formats.tiles.syntax import documents, frames, links, lists, polygons
from csolve.formats.tiles.syntax import rows as tile_rows
from csolve.formats.tiles.syntax.listing import Listing
from csolve.formats.tiles.writing import format_heule, format_tiles
from csolve.puzzles.tiles.board import SIDES
from csolve.puzzles.tiles.rules import Tile

SIDE_ORDERS = {"default": "rtlb", "digits": "tlrb", "minizinc": "ltrb"}  # The others go clockwise.
_SIDE_NAMES = {side[0]: side for side in SIDES}
_TO_SIDE_LETTERS = str.maketrans("neswud", "trbltb")
_LAYOUT_STEPS = (layout.without_bars, layout.without_labels, layout.with_whole_numbers)
_LABEL_OR_TRIANGLES = r"(?m)^[^#\n]{0,12}\d[:.)]\s|board\W+[./]*[v^]"
_FORMATS_OF_LINES = ("", "default", "owen", "square", "list")  # "" if none was recognised


def read_listing(
    text: str, input_format: str | None, *, is_known_tiles: bool = False, sides: int | None = None
) -> tuple[Listing, Format]:
    """Unless the number of `sides` is given, a file that can be read as squares is read so."""
    limits.require_at_most(len(text), limits.BOARD_FILE_CHARACTERS, "characters")
    read_others = partial(_read_polygons, text, is_known_tiles=is_known_tiles, sides=sides)
    if input_format == POLYGONS.name or sides not in (None, len(SIDES)):
        return read_others(is_asked_for=True), POLYGONS
    may_be_other = input_format is None and sides is None
    # Otherwise a triangle with a label would pass for a square.
    if may_be_other and re.search(_LABEL_OR_TRIANGLES, text):
        with suppress(UnrecognisedError):
            return read_others(), POLYGONS
    read = partial(_read_lines_or_rows, input_format=input_format, is_known_tiles=is_known_tiles)
    try:
        return layout.read_any_layout(text, read, _LAYOUT_STEPS)
    except TooLargeError:
        raise
    except InputError:
        if may_be_other:
            with suppress(UnrecognisedError):
                return read_others(), POLYGONS
        raise


def _read_polygons(
    text: str, *, is_known_tiles: bool, sides: int | None, is_asked_for: bool = False
) -> Listing:
    source = layout.Layout(text)
    as_it_stands = Listing(lines_of(text))
    if not all(as_it_stands.listed_words(line.text) for line in as_it_stands.uncommented):
        for step in _LAYOUT_STEPS:
            source = step(source)
    listing = Listing(lines_of(source.text), is_known_tiles, notes=list(source.notes))
    listing.sides_of_tile = sides or listing.sides_of_tile
    if not (is_asked_for or POLYGONS.recognise(listing)):
        raise UnrecognisedError("this is no list of triangles or hexagons")
    _read(listing, POLYGONS.name, (POLYGONS,))
    _name_by_labels(listing, source.labels)
    return listing


def _read_lines_or_rows(
    source: layout.Layout, input_format: str | None, *, is_known_tiles: bool
) -> tuple[Listing, Format]:
    """One tile on each line, or else a row of them."""
    listing = Listing(lines_of(source.text), is_known_tiles, notes=list(source.notes))
    try:
        chosen = _read(listing, input_format, FORMATS)
    except InputError:
        tiles_by_line = tile_rows.last_rows(listing.uncommented)
        has_further_columns = len(listing.columns) > 4
        if not tiles_by_line or has_further_columns or listing.format not in _FORMATS_OF_LINES:
            raise
        listing = Listing(
            listing.lines, is_known_tiles, notes=list(source.notes), tiles_by_line=tiles_by_line
        )
        chosen = _read(listing, input_format, FORMATS)
        if not _looks_like_rows(listing):
            raise  # the error of the first reading
        _take_size_from_rows(listing)
    _name_by_labels(listing, source.labels)
    return listing, chosen


def _read(listing: Listing, input_format: str | None, formats: Sequence[Format]) -> Format:
    chosen = choose(formats, listing, input_format)
    listing.format = chosen.name
    chosen.read(listing)
    if not listing.tiles:
        raise InputError("the file lists no tiles", listing.lines[-1].number)
    return chosen


def _looks_like_rows(listing: Listing) -> bool:
    """Any table with eight columns can be cut into tiles, so something more must speak for it."""
    is_framed = frames.framed_size([tile for _, tile in listing.tiles if tile]) is not None
    is_sized = listing.size or listing.stated_size
    is_square = len(listing.tiles) == len(listing.tiles_by_line) ** 2
    is_marked = tile_rows.are_marked(listing.uncommented)
    return bool(is_framed or is_sized or is_square or is_marked or listing.is_known_tiles)


def _take_size_from_rows(listing: Listing) -> None:
    """Record the size that the rows of tiles show. They must be equally long."""
    widths = Counter(line for line, _ in listing.tiles)
    columns = max(widths.values())
    for line, width in widths.items():
        if width != columns:
            cause = f"this row has {plural(width, 'tile')}, and the longest has {columns}"
            raise InputError(cause, line)
    listing.laid_size = len(widths), columns
    listing.notes.append(f"Each line was read as {plural(columns, 'tile')}.")


def _name_by_labels(listing: Listing, labels: Mapping[int, str]) -> None:
    """Labels that only count the tiles from 1 say no more than their order does."""
    names = [labels.get(line, "") for line, _ in listing.tiles]
    counted = [str(number) for number in range(1, len(names) + 1)]
    if all(names) and names != counted and not listing.tiles_by_line and not listing.names:
        listing.names = names


def side_letters(sides: str) -> str:
    """
    >>> side_letters("NESW")
    'trbl'
    """
    return sides.lower().translate(_TO_SIDE_LETTERS)


def spelled_sides(sides: str) -> str:
    return " ".join(_SIDE_NAMES.get(letter, letter) for letter in side_letters(sides))


def tiles_of(listing: Listing, sides: str) -> list[Tile | None]:
    if listing.format == POLYGONS.name:
        return [Tile(*colours) if colours else None for _, colours in listing.tiles]
    order = side_letters(sides)
    if sorted(order) != sorted(_SIDE_NAMES):
        raise OptionError(
            "`sides` takes each of the letters t, r, b and l once, such as ltrb; or n, e, s and w"
        )
    columns = [order.index(side) for side in _SIDE_NAMES]
    return [
        Tile(*(colours[column] for column in columns)) if colours else None
        for _, colours in listing.tiles
    ]


def _headed(name: str, title: str, write: Callable[..., str] | None = None) -> Format:
    return Format(name, title, partial(lists.has_header, name), lists.read_list, write)


POLYGONS = Format("polygons", "a list", polygons.sides_of_tiles, polygons.read_polygons)
FORMATS = (
    Format("json", "JSON", documents.has_width, documents.read_json),
    Format("xcsp3", "XCSP3 data", documents.is_json, documents.read_json),
    Format("legespiel", "Legespiel XML", documents.is_legespiel, documents.read_legespiel),
    Format("link", "a viewer link", links.is_link, links.read_link),
    Format("minizinc", "MiniZinc data", documents.is_minizinc, documents.read_minizinc),
    Format("python", "a Python list", documents.is_python, documents.read_python),
    Format("digits", "digits", lists.is_digits, lists.read_list),
    _headed("default", "the default format", format_tiles),
    _headed("owen", "a tile list headed 'width height'"),
    Format("square", "a tile list headed by its side", lists.is_square, lists.read_list),
    _headed("heule", "Heule's format", format_heule),
    Format("list", "a bare list", lists.has_tiles, lists.read_list),
    POLYGONS._replace(recognise=lambda _: False),  # `read_listing` tries it apart from the others.
)
