"""The syntax of the edge-matching formats. Each gives a listing: rows of four colours."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from csolve.base import limits
from csolve.base.errors import Fault, InputError
from csolve.base.text import (
    Line,
    fields_of,
    json_field,
    parse_json,
    plural,
    quoted,
    setting_of,
    whole_number,
    yes_or_no,
)
from csolve.puzzles.tiles.rules import Pin, require_board_size

_HEADER_FIELDS = {"default": 3, "owen": 2, "heule": 1}
_COMMENT = re.compile(r"#|%|//|^;(?![\s;]*\d)|^c\s")
_KEYS = ("name", "rotate", "frame", "pin")
_SIDE_WORDS = ("top north up n", "right east e", "bottom south down s", "left west w")
_SIDE_OF = {word: words[0] for words in _SIDE_WORDS for word in words.split()}
_MOST_FAULTS = 50


@dataclass
class Listing:
    """A file's lines, and what has been read from them."""

    lines: list[Line]
    format: str = ""
    rows: list[tuple[int, tuple[int, ...] | None]] = field(default_factory=list)  # by line
    size: tuple[int, int] | None = None
    header_line: int | None = None
    colours: int = 0
    sides: str | None = None  # if the file names its columns
    flags: dict[str, bool] = field(default_factory=dict)
    pins: list[Pin] = field(default_factory=list)
    held: list[int] = field(default_factory=list)  # tiles pinned to their own line's cell
    title: str = ""
    notes: list[str] = field(default_factory=list)

    @cached_property
    def uncommented(self) -> list[Line]:
        return _without_comments(self.lines, self)

    @cached_property
    def body(self) -> list[Line]:
        return _without_titles(self.uncommented, self)

    @property
    def first_fields(self) -> list[str]:
        return fields_of(self.body[0].text.replace("@", " ")) if self.body else []


def parse_pin(text: str, line: int | None = None) -> Pin:
    """
    >>> parse_pin("9,8,139,2")
    Pin(row=9, column=8, piece=139, turns=2)
    """
    if len(fields := fields_of(text)) not in (3, 4):
        raise InputError(f"a pin is ROW,COLUMN,PIECE[,TURNS], not {quoted(text)}", line)
    return Pin(*(whole_number(field, line) for field in fields))


def _without_comments(lines: list[Line], listing: Listing) -> list[Line]:
    """Comments of the form `# key: value` say what a format cannot."""
    body = []
    for number, whole in lines:
        text, *comment = _COMMENT.split(whole.lstrip('"'), maxsplit=1)
        if (bare := setting_of(text)) and bare[0] in _KEYS:
            text, comment = "", [text]
        if comment:
            _heed(Line(number, comment[0].lstrip("#%/ \t")), listing)
        if fields_of(text):
            body.append(Line(number, text))
    return body


def _heed(comment: Line, listing: Listing) -> None:
    """Apply a key. Note a comment that looks like one."""
    (number, text), (key, value) = comment, setting_of(comment.text) or ("", "")
    sides = {_SIDE_OF.get(word.lower()) for word in fields_of(text)} >= {*"trbl"}
    meant = text.startswith(key) or re.fullmatch(r"(?i)yes|no|true|false|[\d\s,]+", value)
    if key == "name":
        listing.title = value
    elif key == "pin" and meant:
        listing.pins.append(parse_pin(value, number))
    elif key in _KEYS and meant:
        flag = yes_or_no(key, Line(number, value))
        if listing.flags.setdefault(key, flag) != flag:
            raise InputError(f"'{key}:' is given as both yes and no", number)
    elif sides or re.match(
        r"(?i)(rotat\w*|frame|pins?|sides)\b|\w+\s*[:=]\s*(yes|no|true|false)\b", text
    ):
        keys = ", ".join(f"'{key}:'" for key in _KEYS)
        listing.notes.append(
            f"Line {number}, {quoted(text)}, is only a comment: the keys are {keys}."
        )


def _without_titles(lines: list[Line], listing: Listing) -> list[Line]:
    """Words above the tiles are a title, or the names of the four columns."""
    body: list[Line] = []
    for line in lines:
        sides = "".join(_SIDE_OF.get(word.lower(), "?") for word in fields_of(line.text))
        if len(body) <= 1 and sorted(sides) == sorted("trbl"):
            listing.sides = sides
        elif (
            not body
            and re.search(r"[^\W\d]{3}", line.text)
            and (_numbers_in(line) < 3 or len(sides) > 5)
        ):
            listing.title = listing.title or line.text.strip(',;" \t')
            listing.notes.append(f"Line {line.number} was read as a title.")
        else:
            body.append(line)
    return body


def _numbers_in(line: Line) -> int:
    return sum(field.lstrip("-").isdigit() for field in fields_of(line.text))


def has_tiles(listing: Listing) -> bool:
    """Whether half of the lines are four numbers. In a short file, three numbers will do."""
    rows = [line for line in listing.body if line.text.strip(". ,;\t")]
    counts = {3, 4, 5} if len(rows) <= 4 else {4}
    tiles = [row for row in rows if _numbers_in(row) in counts and len(fields_of(row.text)) <= 6]
    return bool(listing.body) and 2 * len(tiles) >= len(rows)


def is_digits(listing: Listing) -> bool:
    first = listing.first_fields
    following = (fields_of(line.text.replace("@", " ")) for line in listing.body[1:])
    tile = next((fields for fields in following if fields != ["."]), first)
    packed = sum(bool(re.match(r"\.$|\d{4}\b", line.text.strip('" '))) for line in listing.body)
    shaped = len(first) == len(tile) == 1 and (first[0] == "." or len(first[0]) == 4)
    return shaped and 2 * packed > len(listing.body)


def has_header(name: str, listing: Listing) -> bool:
    fields = listing.first_fields
    return len(fields) == _HEADER_FIELDS[name] and fields != ["."] and has_tiles(listing)


def read_rows(listing: Listing) -> None:
    if listing.body:
        _read_tiles(_read_header(listing.body, listing), listing)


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
                    f"a header of one number counts hints, and this one has no piece {pin.piece}"
                )
                raise InputError(cause, hint.number)
            listing.pins.append(pin)
    elif listing.format == "owen":
        listing.size = header[1], header[0]
    else:
        listing.size, listing.colours = (header[0], header[1]), header[2]
    require_board_size(*listing.size or (1, 1), number)
    return rest


def _read_tiles(lines: list[Line], listing: Listing) -> None:
    limits.require_at_most(len(lines), limits.TILES, "tiles")
    faults: list[Fault] = []
    for number, text in lines:
        fields = fields_of(text.replace("@", " "))
        if "@" in text:
            listing.held.append(len(listing.rows))
        if listing.format == "digits" and len(fields) == 1:
            fields = list(fields[0])
        try:
            listing.rows.append((number, _colours(fields, listing, number)))
        except InputError as error:
            faults += error.faults
    if faults:
        raise InputError(faults[:_MOST_FAULTS])


def _colours(fields: list[str], listing: Listing, line: int) -> tuple[int, ...] | None:
    if fields in (["."], ["."] * 4):
        return None
    if len(fields) != 4:
        raise InputError(f"a tile has 4 sides, and this one has {len(fields)}", line)
    colours = tuple(whole_number(field, line) for field in fields)
    if listing.format == "default" and max(colours) > listing.colours:
        raise InputError(f"colour {max(colours)} is above the header's {listing.colours}", line)
    return colours


def read_xcsp3(listing: Listing) -> None:
    first, lines = listing.lines[0].number, listing.lines
    data = parse_json("\n".join(line.text for line in lines), first)
    size = json_field(data, "n", int, first), json_field(data, "m", int, first)
    listing.size, listing.header_line = size, first
    for number, piece in enumerate(json_field(data, "pieces", list, first), 1):
        if not isinstance(piece, list) or [type(colour) for colour in piece] != [int] * 4:
            raise InputError(f"piece {number} must be a list of 4 whole numbers", first)
        listing.rows.append((first, _colours(list(map(str, piece)), listing, first)))


def is_minizinc(listing: Listing) -> bool:
    return any(re.search(r"pezzi\s*=", line.text) for line in listing.uncommented)


def read_minizinc(listing: Listing) -> None:
    lines = listing.uncommented
    text = "\n".join(line.text for line in lines)
    side = re.search(r"\bN\s*=\s*(\w+)", text)
    array = re.search(r"\bpezzi\s*=\s*\[\s*\|([^\]]*)\]", text)
    if not side or not array:
        raise InputError("MiniZinc data needs 'N = ...;' and 'pezzi = [| ... |];'", 1)
    listing.header_line = lines[text.count("\n", 0, side.start())].number
    listing.size = (whole_number(side[1], listing.header_line),) * 2
    rows, index = [], text.count("\n", 0, array.start(1))
    for row in array[1].split("|"):
        if row.strip():
            rows.append(Line(lines[index + row.rstrip().count("\n")].number, row))
        index += row.count("\n")
    _read_tiles(rows, listing)
