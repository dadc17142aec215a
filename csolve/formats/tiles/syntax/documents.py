"""The tile formats with a syntax of their own: JSON, Python lists, MiniZinc and Legespiel XML."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Any
from xml.parsers import expat

from csolve.base.errors import InputError
from csolve.base.text import Line, json_field, parse_json, quoted, whole_number
from csolve.formats.tiles.syntax.comments import KEYS
from csolve.formats.tiles.syntax.listing import Listing
from csolve.formats.tiles.syntax.lists import add_tile, read_tiles
from csolve.puzzles.tiles.mates import Colour, Pairs, colour_of, normalise_mates
from csolve.puzzles.tiles.rules import Pin

_LIST_START = r"(\w+\s*=\s*)?[\[(]\s*[\[(]"  # `[[` or `tiles = [(`
_INNER_LIST_OR_END = r"[\[(]([^\[\]()]*)[\])]|\Z"
_BETWEEN_LISTS = r"\s*(\w+\s*=)?[\s,;\[\]()]*"
_VALUE = r"""'[^']*'|"[^"]*"|[^\s,]+"""
_MINIZINC_SIDE = r"\bN\s*=\s*(\w+)"  # `N = 4`
_MINIZINC_PIECES = r"\bpezzi\s*=\s*\[\s*\|([^\]]*)\]"  # `pezzi = [| 1,2,3,4 | ... |]`
_CARD_TAG = r"<(\w+:)?card\b"
_COMPASS = ("north", "east", "south", "west")


def _text(lines: list[Line]) -> str:
    """The lines as one text, with blank lines so that each keeps its number."""
    texts = dict(lines)
    return "\n".join(texts.get(number, "") for number in range(1, max(texts, default=0) + 1))


def is_json(listing: Listing) -> bool:
    return listing.lines[0].text[0] == "{"


def has_width(listing: Listing) -> bool:
    return is_json(listing) and any('"width"' in line.text for line in listing.lines)


def read_json(listing: Listing) -> None:
    line = listing.lines[0].number
    data = parse_json(_text(listing.lines))
    if {"format", "status", "engine"} <= data.keys():
        raise InputError("this is an answer of csolve: to save a puzzle, give a name in .txt", line)
    rows_field, columns_field = ("n", "m") if listing.format == "xcsp3" else ("height", "width")
    rows = json_field(data, rows_field, int, line)
    columns = json_field(data, columns_field, int, line)
    listing.size = rows, columns
    listing.header_line = line
    for number, piece in enumerate(json_field(data, "pieces", list, line), 1):
        add_tile(piece if isinstance(piece, list) else [], listing, line, number)
    if listing.format == "json" and data.get("hints") is not None:
        for hint in json_field(data, "hints", list, line):
            listing.pins.append(_pin_of(hint, columns, line))
    for key in KEYS:
        if key in data and key != "name":
            listing.notes.append(f"The field '{key}' was not used.")


def _pin_of(hint: Any, columns: int, line: int) -> Pin:
    """A hint counts cells and pieces from 0."""
    cell = json_field(hint, "pos", int, line)
    piece = json_field(hint, "piece", int, line)
    turns = json_field(hint, "rot", int, line)
    row, column = divmod(cell, max(1, columns))
    return Pin(row + 1, column + 1, piece + 1, turns)


def is_python(listing: Listing) -> bool:
    start = " ".join(line.text for line in listing.uncommented[:2])
    return bool(re.match(_LIST_START, start))


def read_python(listing: Listing) -> None:
    """Each innermost list is a tile. Only brackets and separators may stand between them."""
    text = _text(listing.uncommented)
    line = 1
    position = 0
    for number, match in enumerate(re.finditer(_INNER_LIST_OR_END, text), 1):
        between = text[position : match.start()]
        line += between.count("\n")
        if not re.fullmatch(_BETWEEN_LISTS, between):
            raise InputError("this is not a list of tiles, such as [[1, 2, 3, 4], ...]", line)
        inside = match[1]
        if inside is not None:
            values = [word.strip("'") for word in re.findall(_VALUE, inside)]
            add_tile(values, listing, line, number)
            line += inside.count("\n")
        position = match.end()
    if text.count("[") + text.count("(") != text.count("]") + text.count(")"):
        raise InputError("the list is not closed: it may be cut short", line)


def is_minizinc(listing: Listing) -> bool:
    return any(re.search(r"pezzi\s*=", line.text) for line in listing.uncommented)


def read_minizinc(listing: Listing) -> None:
    text = _text(listing.uncommented)
    side = re.search(_MINIZINC_SIDE, text)
    array = re.search(_MINIZINC_PIECES, text)
    if not side or not array:
        raise InputError("MiniZinc data needs 'N = ...;' and 'pezzi = [| ... |];'", 1)
    listing.header_line = text.count("\n", 0, side.start()) + 1
    length = whole_number(side[1], listing.header_line)
    listing.size = length, length
    rows = []
    line = text.count("\n", 0, array.start(1)) + 1
    for row in array[1].split("|"):
        if row.strip():
            rows.append(Line(line + row.rstrip().count("\n"), row))
        line += row.count("\n")
    read_tiles(rows, listing)


def is_legespiel(listing: Listing) -> bool:
    lines = listing.lines
    return lines[0].text[0] == "<" and any(re.search(_CARD_TAG, line.text) for line in lines)


@dataclass
class _Element:
    line: int
    tag: str  # without its namespace
    attributes: dict[str, str]
    text: str = ""  # all that stands before the next element

    def attribute(self, name: str) -> str:
        return self.attributes.get(name, "").strip()


def _elements(listing: Listing) -> list[_Element]:
    """All elements in file order. Unlike ElementTree, expat tells their lines."""
    parser = expat.ParserCreate()
    lines_before = listing.lines[0].number - 1
    elements: list[_Element] = []

    def start_element(tag: str, attributes: dict[str, str]) -> None:
        line = lines_before + parser.CurrentLineNumber
        elements.append(_Element(line, tag.rpartition(":")[2], attributes))

    def add_text(text: str) -> None:
        elements[-1].text += text

    def refuse_entity(*_: object) -> None:
        raise InputError("XML entities are not read", lines_before + parser.CurrentLineNumber)

    parser.StartElementHandler = start_element
    parser.CharacterDataHandler = add_text
    parser.EntityDeclHandler = refuse_entity
    try:
        parser.Parse("\n".join(line.text for line in listing.lines), True)
    except expat.ExpatError as error:
        cause = f"broken XML: {expat.ErrorString(error.code)}"
        raise InputError(cause, lines_before + error.lineno) from None
    return elements


def read_legespiel(listing: Listing) -> None:
    """A card names a picture's id on each side, and a picture names the id that it matches."""
    elements = _elements(listing)
    _read_size_and_title(elements, listing)
    pictures = {
        element.attribute("id"): element for element in elements if element.tag == "picture"
    }
    colours = _picture_colours(pictures)
    listing.mates = _picture_mates(pictures, colours)
    listing.sides = "trbl"
    listing.flags = {"rotate": True, "frame": False}
    cards = [element for element in elements if element.tag == "card"]
    for number, card in enumerate(cards, 1):
        for side in _COMPASS:
            if card.attribute(side) not in colours:
                raise InputError(f"this card's {side} side is no picture's id", card.line)
        add_tile([colours[card.attribute(side)] for side in _COMPASS], listing, card.line, number)


def _read_size_and_title(elements: list[_Element], listing: Listing) -> None:
    by_tag = {element.tag: element for element in elements}
    rows = by_tag.get("numberOfRows")
    columns = by_tag.get("numberOfColumns")
    if rows is None or columns is None:
        cause = "a Legespiel file needs numberOfRows and numberOfColumns"
        raise InputError(cause, elements[0].line)
    listing.size = (
        whole_number(rows.text.strip(), rows.line),
        whole_number(columns.text.strip(), columns.line),
    )
    listing.title = by_tag["name"].text.strip() if "name" in by_tag else ""


def _picture_colours(pictures: dict[str, _Element]) -> dict[str, Colour]:
    """By id, the picture's name, with the id added where the name alone does not tell it apart."""
    names = {key: colour_of(picture.attribute("name")) for key, picture in pictures.items()}
    uses = Counter(names.values())
    return {
        key: name if name != "" and uses[name] == 1 else colour_of(f"{name} {key}")
        for key, name in names.items()
    }


def _picture_mates(pictures: dict[str, _Element], colours: dict[str, Colour]) -> str | Pairs:
    mates = {key: picture.attribute("matchWithIds") for key, picture in pictures.items()}
    for key, mate in mates.items():
        if mate and mates.get(mate) != key:
            cause = f"picture {quoted(key)} must match one picture that matches it, or none"
            raise InputError(cause, pictures[key].line)
    return normalise_mates({colours[key]: colours.get(mate) for key, mate in mates.items()})
