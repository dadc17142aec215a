"""The tile formats that have one tile on each line, under a header of numbers or none."""

import re
from collections.abc import Iterator

from csolve.base import limits
from csolve.base.errors import Fault, InputError
from csolve.base.text import Line, fields_of, plural, printable, quoted, whole_number
from csolve.formats.layout import counts_up
from csolve.formats.tiles.syntax.comments import SHEET_ERROR, parse_pin
from csolve.formats.tiles.syntax.findings import TileColours
from csolve.formats.tiles.syntax.frames import framed_size
from csolve.formats.tiles.syntax.listing import Listing
from csolve.formats.tiles.syntax.words import is_unspaced, numbers_in, words_of
from csolve.puzzles.tiles.mates import UNKNOWN, Colour, colour_of
from csolve.puzzles.tiles.rules import Pin, require_board_size

_HEADER_FIELDS = {"default": 3, "owen": 2, "heule": 1, "square": 1}
_MOST_FAULTS = 50
_MOST_DISTINCT_SHARE = 0.7  # Colours repeat. With more distinct words than this, a text is prose.
_NUMERIC_FORMATS = ("default", "heule", "digits")
_DIGITS_TILE = r"\.$|[\d?]{4}(?![\w?])"  # `1234`, or `.` for an empty cell
_BLANK_BETWEEN_NUMBERS = r"\d\s*[,;]\s*[,;]\s*\d"
# What was surely meant as a number: `1.5`, `1e3`, nothing, or a spreadsheet's error.
_FAILED_NUMBER = rf"[-+\d.]*|[-+]?[\d.]+[eE][-+]?\d+|{SHEET_ERROR}"


def has_tiles(listing: Listing) -> bool:
    """Whether at least half of the lines are four colours."""
    if not listing.body:
        return False
    lines = [line for line in listing.body if line.text.strip(". ,;\t")]
    if _has_tiles_of_numbers(lines) or listing.sides or _is_numbered(lines):
        return True
    is_known_tiles = listing.is_known_tiles or listing.mates is not None
    return _has_tiles_of_words(lines, is_known_tiles=is_known_tiles)


def _has_tiles_of_numbers(lines: list[Line]) -> bool:
    """In a short file, a line with one number too few or too many counts as well."""
    counts = {3, 4, 5} if len(lines) <= 4 else {4}
    tiles = sum(numbers_in(line) in counts and len(fields_of(line.text)) <= 6 for line in lines)
    return 2 * tiles >= len(lines)


def _has_tiles_of_words(lines: list[Line], *, is_known_tiles: bool) -> bool:
    """Unless these are known to be tiles, the words must not look like prose."""
    rows = [words_of(line.text) for line in lines]
    unspaced = [row[0] for row in rows if is_unspaced(row)]
    if 2 * len(unspaced) > len(rows):
        letters = "".join(unspaced).replace(UNKNOWN, "")
        in_both_cases = set(letters) & set(letters.swapcase())
        return is_known_tiles or len(in_both_cases) >= 4
    tiles = [row for row in rows if len(row) == 4]
    if 2 * len(tiles) < len(rows):
        return False
    words = [word for tile in tiles for word in tile if colour_of(word) != UNKNOWN]
    if not words or not all(re.search(r"\w", word) for word in words[:4]):
        return False
    return is_known_tiles or len(set(words)) <= _MOST_DISTINCT_SHARE * len(words)


def _is_numbered(lines: list[Line]) -> bool:
    """Whether each line is its own number, counted from 0 or 1, and then four colours."""
    rows = [words_of(line.text) for line in lines]
    if len(rows) < 2 or any(len(row) != 5 for row in rows):
        return False
    labels = [row[0].rstrip(":.)") for row in rows]
    return counts_up(labels)


def is_digits(listing: Listing) -> bool:
    """Whether each tile is four digits with nothing between them."""
    first = listing.first_fields
    if len(first) != 1 or not (first[0] == "." or len(first[0]) == 4):
        return False
    if not any(re.search(r"[\d.]", line.text) for line in listing.body):
        return False  # Rows of nothing but `?` are a Life pattern.
    following = (fields_of(line.text.replace("@", " ")) for line in listing.body[1:])
    next_tile = next((fields for fields in following if fields != ["."]), first)
    tiles = sum(bool(re.match(_DIGITS_TILE, line.text.strip('" '))) for line in listing.body)
    return len(next_tile) == 1 and 2 * tiles > len(listing.body)


def has_header(name: str, listing: Listing) -> bool:
    """Whether the first line has as many fields as this format's header, and tiles follow."""
    fields = listing.first_fields
    if not listing.is_numeric and not all(map(str.isdigit, fields)):
        return False
    return len(fields) == _HEADER_FIELDS[name] and fields != ["."] and has_tiles(listing)


def is_square(listing: Listing) -> bool:
    """A header of one number is a side, unless the file is also valid in Heule's format."""
    if not has_header("square", listing):
        return False
    if not re.fullmatch("[0-9]{1,4}", listing.first_fields[0]):
        return False
    number = int(listing.first_fields[0])
    rest = listing.body[1:]
    if number * number != len(rest):
        return False
    return not _are_hints_and_frame(hints=rest[:number], tiles=rest[number:])


def _are_hints_and_frame(hints: list[Line], tiles: list[Line]) -> bool:
    """Whether the tiles make a framed board, and each hint is a possible pin on it."""
    try:
        pins = [parse_pin(line.text) for line in hints]
    except InputError:
        return False
    size = framed_size([tuple(map(colour_of, words_of(line.text))) for line in tiles])
    if size is None:
        return False
    rows, columns = size
    return all(
        1 <= pin.row <= rows
        and 1 <= pin.column <= columns
        and 1 <= pin.piece <= len(tiles)
        and (pin.turns is None or pin.turns < 4)
        for pin in pins
    )


def read_list(listing: Listing) -> None:
    if not listing.body:
        return
    lines = _read_header(listing.body, listing)
    if not listing.columns and _is_numbered(lines):
        listing.columns = "nssss"  # a name and four sides
        listing.notes.append("The first column was read as the tiles' numbers.")
    read_tiles(lines, listing)


def _read_header(body: list[Line], listing: Listing) -> list[Line]:
    """Fill in what the header says, and return the lines of tiles."""
    if listing.format not in _HEADER_FIELDS:
        return body
    header, *rest = body
    numbers = _header_numbers(header, listing.format)
    listing.header_line = header.number
    if listing.format == "heule":
        (hints,) = numbers
        listing.pins += _read_hints(rest, hints)
        rest = rest[hints:]
    elif listing.format == "default":
        rows, columns, listing.colours = numbers
        listing.size = rows, columns
    elif listing.format == "owen":
        columns, rows = numbers
        listing.size = rows, columns
    else:
        (side,) = numbers
        listing.size = side, side
    if listing.size is not None:
        require_board_size(*listing.size, header.number)
    return rest


def _header_numbers(header: Line, format_name: str) -> list[int]:
    if re.search(_BLANK_BETWEEN_NUMBERS, header.text):  # It may be a tile that has lost a colour.
        raise InputError("a field is blank", header.number)
    numbers = [whole_number(field, header.number) for field in fields_of(header.text)]
    wanted = _HEADER_FIELDS[format_name]
    if len(numbers) != wanted:
        cause = f"the header of format {format_name} has {plural(wanted, 'number')}"
        raise InputError(cause, header.number)
    return numbers


def _read_hints(lines: list[Line], count: int) -> Iterator[Pin]:
    """In Heule's format, so many pins stand before the tiles."""
    tiles = len(lines) - count
    for number, text in lines[:count]:
        pin = parse_pin(text, number)
        if not 1 <= pin.piece <= tiles:
            cause = (
                f"a header of one number counts hints, and this one has no piece {pin.piece}; "
                f"as a side, it needs {count**2} tiles"
            )
            raise InputError(cause, number)
        yield pin


def read_tiles(lines: list[Line], listing: Listing) -> None:
    """Add a tile for each line. An error names every faulty line, and not only the first."""
    limits.require_at_most(len(lines), limits.TILES, "tiles")
    faults: list[Fault] = []
    for number, text in lines:
        listed = listing.listed_words(text)
        if not listed and _has_pin_mark(text, listing):
            listing.pinned_in_place.append(len(listing.tiles))
        words = listed or words_of(text, min(4, listing.sides_of_tile))
        if (listing.format == "digits" and len(words) == 1) or is_unspaced(words):
            words = list(words[0])
        try:
            sides = _sides(words, listing, number)
            listing.tiles.append((number, _colours(sides, listing, number)))
        except InputError as error:
            faults += error.faults
    if faults:
        raise InputError(faults[:_MOST_FAULTS])


def _has_pin_mark(text: str, listing: Listing) -> bool:
    """Among words, an `@` may be part of a colour, so there it counts only at the end."""
    if "@" not in text:
        return False
    return listing.is_numeric or text.rstrip(',; \t"').endswith("@")


def _sides(words: list[str], listing: Listing, line: int) -> list[str]:
    """The fields that are colours. It takes the tile's name from the others."""
    columns = listing.columns
    if len(columns) <= listing.sides_of_tile or words == ["."]:
        return words
    needed = len(columns.rstrip("?"))
    if not needed <= len(words) <= len(columns):
        raise InputError(f"this row has {len(words)} fields, and should have {len(columns)}", line)
    if "n" in columns:
        name = colour_of(words[columns.index("n")])
        listing.names.append(str(name).rstrip(":.)"))
    return [word for word, column in zip(words, columns, strict=False) if column not in "n?"]


def _colours(words: list[str], listing: Listing, line: int) -> TileColours | None:
    """None for an empty cell."""
    sides = listing.sides_of_tile
    if words in (["."], ["."] * sides):
        return None
    if len(words) != sides:
        raise InputError(f"a tile has {sides} sides, and this one has {len(words)}", line)
    colours = tuple(map(colour_of, words))
    for colour in colours:
        _require_valid_colour(colour, listing, line)
    return colours


def _require_valid_colour(colour: Colour, listing: Listing, line: int) -> None:
    if colour == UNKNOWN or (isinstance(colour, str) and _is_listed_word(colour, listing)):
        return
    if set(str(colour)) == {UNKNOWN}:
        raise InputError(f"{quoted(str(colour))} is no colour: type one ? for each side", line)
    if isinstance(colour, str) and not _may_be_colour(colour, listing):
        whole_number(colour, line, signed=True)  # This raises the error for what is no number.
    if listing.format == "default" and abs(int(colour)) > listing.colours:
        raise InputError(f"colour {colour} is above the header's {listing.colours}", line)


def _is_listed_word(word: str, listing: Listing) -> bool:
    return word in listing.listed_colours and listing.format not in _NUMERIC_FORMATS


def _may_be_colour(word: str, listing: Listing) -> bool:
    if listing.format in _NUMERIC_FORMATS:
        return False
    return printable(word) == word and not re.fullmatch(_FAILED_NUMBER, word)


def add_tile(values: list[object], listing: Listing, line: int, number: int) -> None:
    """A tile from a document that has its own syntax."""
    if len(values) != 4 or not all(type(value) in (int, str) for value in values):
        raise InputError(f"piece {number} must be a list of 4 whole numbers or words", line)
    for value in values:
        if not str(value).strip() or printable(str(value)) != str(value):
            raise InputError(f"piece {number}: {quoted(str(value))} cannot name a colour", line)
    listing.tiles.append((line, tuple(colour_of(str(value)) for value in values)))
