"""The tile formats with a syntax of their own: JSON, Python lists, MiniZinc and Legespiel XML."""

import re
from collections import Counter
from xml.parsers import expat

from csolve.base.errors import InputError
from csolve.base.text import Line, json_field, parse_json, quoted, whole_number
from csolve.formats.tiles.comments import KEYS
from csolve.formats.tiles.listing import Listing
from csolve.formats.tiles.lists import add_tile, read_tiles
from csolve.puzzles.tiles.mates import Colour, colour_of, settled
from csolve.puzzles.tiles.rules import Pin

_LIST_START = r"(\w+\s*=\s*)?[\[(]\s*[\[(]"
_VALUE = r"""'[^']*'|"[^"]*"|[^\s,]+"""
_COMPASS = ("north", "east", "south", "west")


def _text(lines: list[Line]) -> str:
    """The lines, each at its own number."""
    texts = dict(lines)
    return "\n".join(texts.get(number, "") for number in range(1, max(texts, default=0) + 1))


def is_json(listing: Listing) -> bool:
    return listing.lines[0].text[0] == "{"


def has_width(listing: Listing) -> bool:
    return is_json(listing) and any('"width"' in line.text for line in listing.lines)


def read_json(listing: Listing) -> None:
    first, data = listing.lines[0].number, parse_json(_text(listing.lines))
    if {"format", "status", "engine"} <= data.keys():
        raise InputError(
            "this is an answer of csolve: to save a puzzle, give a name in .txt", first
        )
    axes = ("n", "m") if listing.format == "xcsp3" else ("height", "width")
    rows, columns = (json_field(data, axis, int, first) for axis in axes)
    listing.size, listing.header_line = (rows, columns), first
    for number, piece in enumerate(json_field(data, "pieces", list, first), 1):
        add_tile(piece if isinstance(piece, list) else [], listing, first, number)
    if listing.format == "json" and data.get("hints") is not None:
        for hint in json_field(data, "hints", list, first):
            at, piece, turns = (
                json_field(hint, key, int, first) for key in ("pos", "piece", "rot")
            )
            row, column = divmod(at, max(1, columns))
            listing.pins.append(Pin(row + 1, column + 1, piece + 1, turns))
    listing.notes += [f"The field '{key}' was not used." for key in KEYS[1:] if key in data]


def is_python(listing: Listing) -> bool:
    return bool(re.match(_LIST_START, " ".join(line.text for line in listing.uncommented[:2])))


def read_python(listing: Listing) -> None:
    text, line, at = _text(listing.uncommented), 1, 0
    for number, tile in enumerate(re.finditer(r"[\[(]([^\[\]()]*)[\])]|\Z", text), 1):
        between = text[at : tile.start()]
        line += between.count("\n")
        if not re.fullmatch(r"\s*(\w+\s*=)?[\s,;\[\]()]*", between):
            raise InputError("this is not a list of tiles, such as [[1, 2, 3, 4], ...]", line)
        if tile[0]:
            add_tile(
                [word.strip("'") for word in re.findall(_VALUE, tile[1])], listing, line, number
            )
        line, at = line + tile[0].count("\n"), tile.end()
    if len(re.findall(r"[\[(]", text)) != len(re.findall(r"[\])]", text)):
        raise InputError("the list is not closed: it may be cut short", line)


def is_minizinc(listing: Listing) -> bool:
    return any(re.search(r"pezzi\s*=", line.text) for line in listing.uncommented)


def read_minizinc(listing: Listing) -> None:
    text = _text(listing.uncommented)
    side = re.search(r"\bN\s*=\s*(\w+)", text)
    array = re.search(r"\bpezzi\s*=\s*\[\s*\|([^\]]*)\]", text)
    if not side or not array:
        raise InputError("MiniZinc data needs 'N = ...;' and 'pezzi = [| ... |];'", 1)
    listing.header_line = text.count("\n", 0, side.start()) + 1
    listing.size = (whole_number(side[1], listing.header_line),) * 2
    rows, line = [], text.count("\n", 0, array.start(1)) + 1
    for row in array[1].split("|"):
        if row.strip():
            rows.append(Line(line + row.rstrip().count("\n"), row))
        line += row.count("\n")
    read_tiles(rows, listing)


def is_legespiel(listing: Listing) -> bool:
    lines = listing.lines
    return lines[0].text[0] == "<" and any(re.search(r"<(\w+:)?card\b", text) for _, text in lines)


def _elements(listing: Listing) -> list[tuple[int, str, dict[str, str]]]:
    """Each element's line, name and attributes. Its text is the attribute with no name."""
    parser, found, before = expat.ParserCreate(), [], listing.lines[0].number - 1

    def start(tag: str, attributes: dict[str, str]) -> None:
        found.append((before + parser.CurrentLineNumber, tag.rpartition(":")[2], attributes))

    def add_text(text: str) -> None:
        found[-1][2][""] = found[-1][2].get("", "") + text

    def refuse(*_: object) -> None:
        raise InputError("XML entities are not read", before + parser.CurrentLineNumber)

    parser.StartElementHandler, parser.CharacterDataHandler = start, add_text
    parser.EntityDeclHandler = refuse
    try:
        parser.Parse("\n".join(line.text for line in listing.lines), True)
    except expat.ExpatError as error:
        cause = f"broken XML: {expat.ErrorString(error.code)}"
        raise InputError(cause, before + error.lineno) from None
    return found


def read_legespiel(listing: Listing) -> None:
    elements = _elements(listing)
    texts = {tag: Line(line, said.get("", "").strip()) for line, tag, said in elements}
    if not {"numberOfRows", "numberOfColumns"} <= texts.keys():
        raise InputError("a Legespiel file needs numberOfRows and numberOfColumns", elements[0][0])
    rows, columns = (whole_number(*texts[f"numberOf{axis}"][::-1]) for axis in ("Rows", "Columns"))
    listing.size, listing.title = (rows, columns), texts.get("name", Line(0, "")).text
    pictures = {
        said.get("id", "").strip(): (line, colour_of(said.get("name", "")), said)
        for line, tag, said in elements
        if tag == "picture"
    }
    uses = Counter(name for _, name, _ in pictures.values())
    colours: dict[str, Colour] = {
        key: name if name != "" and uses[name] == 1 else colour_of(f"{name} {key}")
        for key, (_, name, _) in pictures.items()
    }
    mates = {key: said.get("matchWithIds", "").strip() for key, (_, _, said) in pictures.items()}
    for key, mate in mates.items():
        if mate and mates.get(mate) != key:
            cause = f"picture {quoted(key)} must match one picture that matches it, or none"
            raise InputError(cause, pictures[key][0])
    listing.mates = settled({colours[key]: colours.get(mate) for key, mate in mates.items()})
    listing.sides, listing.flags = "trbl", {"rotate": True, "frame": False}
    cards = [(line, said) for line, tag, said in elements if tag == "card"]
    for number, (line, said) in enumerate(cards, 1):
        for side in _COMPASS:
            if said.get(side, "").strip() not in colours:
                raise InputError(f"this card's {side} side is no picture's id", line)
        add_tile([colours[said[side].strip()] for side in _COMPASS], listing, line, number)
