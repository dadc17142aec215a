"""The tile formats that have one tile on each line, under a header of numbers or none."""

import re
from contextlib import suppress

from csolve.base import limits
from csolve.base.errors import Fault, InputError
from csolve.base.text import Line, fields_of, plural, quoted, whole_number
from csolve.formats.tiles.comments import SHEET_ERROR, parse_pin
from csolve.formats.tiles.findings import Row
from csolve.formats.tiles.frames import framed_size
from csolve.formats.tiles.listing import Listing
from csolve.formats.tiles.words import is_unspaced, numbers_in, words_of
from csolve.puzzles.tiles.mates import colour_of
from csolve.puzzles.tiles.rules import require_board_size

_HEADER_FIELDS = {"default": 3, "owen": 2, "heule": 1, "square": 1}
_MOST_FAULTS = 50
_MOST_DIFFERENT = 0.7  # of the words of a list. In prose, more of them occur only once.


def has_tiles(listing: Listing) -> bool:
    """Whether half of the lines are four colours. In a short file, three numbers will do."""
    rows = [line for line in listing.body if line.text.strip(". ,;\t")]
    counts = {3, 4, 5} if len(rows) <= 4 else {4}
    tiles = [row for row in rows if numbers_in(row) in counts and len(fields_of(row.text)) <= 6]
    if not listing.body or 2 * len(tiles) >= len(rows) or listing.sides or _is_numbered(rows):
        return bool(listing.body)
    told = listing.told or listing.mates is not None
    lines = [words_of(row.text) for row in rows]
    letters = "".join(line[0] for line in lines if is_unspaced(line))
    if 2 * len(letters) > 4 * len(rows):
        return told or len({*letters} & {*letters.swapcase()}) >= 4
    words = [word for line in lines if len(line) == 4 for word in line]
    worded = all(re.search(r"\w", word) for word in words[:4]) and 2 * len(words) >= 4 * len(rows)
    return worded and (told or len(set(words)) <= _MOST_DIFFERENT * len(words))


def _is_numbered(lines: list[Line]) -> bool:
    """Whether each line is its own number, counted from 0 or 1, and then four colours."""
    rows = [words_of(line.text) for line in lines]
    firsts = [row[0].rstrip(":.)") for row in rows if len(row) == 5]
    return len(rows) > 1 and any(firsts == [str(n + s) for n in range(len(rows))] for s in (0, 1))


def is_digits(listing: Listing) -> bool:
    first = listing.first_fields
    following = (fields_of(line.text.replace("@", " ")) for line in listing.body[1:])
    tile = next((fields for fields in following if fields != ["."]), first)
    packed = sum(bool(re.match(r"\.$|\d{4}\b", line.text.strip('" '))) for line in listing.body)
    shaped = len(first) == len(tile) == 1 and (first[0] == "." or len(first[0]) == 4)
    return shaped and 2 * packed > len(listing.body)


def has_header(name: str, listing: Listing) -> bool:
    fields = listing.first_fields
    if not listing.is_numeric and not all(map(str.isdigit, fields)):
        return False
    return len(fields) == _HEADER_FIELDS[name] and fields != ["."] and has_tiles(listing)


def is_square(listing: Listing) -> bool:
    """A header of one number is a side, unless the file is whole as Heule's too."""
    if not (has_header("square", listing) and re.fullmatch("[0-9]{1,4}", listing.first_fields[0])):
        return False
    side, rest = int(listing.first_fields[0]), listing.body[1:]
    if side * side != len(rest):
        return False
    with suppress(InputError):
        pins = [parse_pin(line.text) for line in rest[:side]]
        size = framed_size([tuple(map(colour_of, words_of(line.text))) for line in rest[side:]])
        return not size or not all(
            0 < row <= size[0]
            and 0 < column <= size[1]
            and 0 < piece <= len(rest) - side
            and (turns or 0) < 4
            for row, column, piece, turns in pins
        )
    return True


def read_rows(listing: Listing) -> None:
    if listing.body:
        lines = _read_header(listing.body, listing)
        if not listing.columns and _is_numbered(lines):
            listing.columns = "nssss"
            listing.notes.append("The first column was read as the tiles' numbers.")
        read_tiles(lines, listing)


def _read_header(body: list[Line], listing: Listing) -> list[Line]:
    """Fill in what the header says, and return the lines of tiles."""
    if listing.format not in _HEADER_FIELDS:
        return body
    (number, text), rest = body[0], body[1:]
    if re.search(r"\d\s*[,;]\s*[,;]\s*\d", text):  # It may be a tile that has lost a colour.
        raise InputError("a field is blank", number)
    header = [whole_number(field, number) for field in fields_of(text)]
    if len(header) != (wanted := _HEADER_FIELDS[listing.format]):
        cause = f"the header of format {listing.format} has {plural(wanted, 'number')}"
        raise InputError(cause, number)
    listing.header_line = number
    if listing.format == "heule":
        hints, rest = rest[: header[0]], rest[header[0] :]
        for hint in hints:
            if not 1 <= (pin := parse_pin(hint.text, hint.number)).piece <= len(rest):
                cause = (
                    f"a header of one number counts hints, and this one has no piece {pin.piece}; "
                    f"as a side, it needs {header[0] ** 2} tiles"
                )
                raise InputError(cause, hint.number)
            listing.pins.append(pin)
    elif listing.format == "default":
        listing.size, listing.colours = (header[0], header[1]), header[2]
    else:
        listing.size = header[-1], header[0]
    require_board_size(*listing.size or (1, 1), number)
    return rest


def read_tiles(lines: list[Line], listing: Listing) -> None:
    limits.require_at_most(len(lines), limits.TILES, "tiles")
    faults: list[Fault] = []
    for number, text in lines:
        words = words_of(text)
        if "@" in text and (text.rstrip(',; \t"').endswith("@") or listing.is_numeric):
            listing.held.append(len(listing.rows))
        if (listing.format == "digits" and len(words) == 1) or is_unspaced(words):
            words = list(words[0])
        try:
            listing.rows.append((number, _colours(_sides(words, listing, number), listing, number)))
        except InputError as error:
            faults += error.faults
    if faults:
        raise InputError(faults[:_MOST_FAULTS])


def _sides(words: list[str], listing: Listing, line: int) -> list[str]:
    """The fields that are colours. It takes the tile's name from the others."""
    if len(columns := listing.columns) <= 4 or words == ["."]:
        return words
    if not len(columns.rstrip("?")) <= len(words) <= len(columns):
        raise InputError(f"this row has {len(words)} fields, and should have {len(columns)}", line)
    if "n" in columns:
        listing.names.append(str(colour_of(words[columns.index("n")])).rstrip(":.)"))
    return [word for word, column in zip(words, columns, strict=False) if column not in "n?"]


def _colours(words: list[str], listing: Listing, line: int) -> Row | None:
    if words in (["."], ["."] * 4):
        return None
    if len(words) != 4:
        raise InputError(f"a tile has 4 sides, and this one has {len(words)}", line)
    colours = tuple(map(colour_of, words))
    for colour in colours:
        if isinstance(colour, str) and (
            listing.format in ("default", "heule", "digits")
            or not colour.isprintable()
            or re.fullmatch(rf"[-+\d.]*|[-+]?[\d.]+[eE][-+]?\d+|\?|{SHEET_ERROR}", colour)
        ):
            whole_number(colour, line, signed=True)
        if listing.format == "default" and abs(int(colour)) > listing.colours:
            raise InputError(f"colour {colour} is above the header's {listing.colours}", line)
    return colours


def add_tile(values: list[object], listing: Listing, line: int, number: int) -> None:
    """A tile from a document that has its own syntax."""
    if len(values) != 4 or not all(type(value) in (int, str) for value in values):
        raise InputError(f"piece {number} must be a list of 4 whole numbers or words", line)
    for value in values:
        if not str(value).strip() or not str(value).isprintable():
            raise InputError(f"piece {number}: {quoted(str(value))} cannot name a colour", line)
    listing.rows.append((line, tuple(colour_of(str(value)) for value in values)))
