"""A list of triangles or hexagons: one on each line, or in each pair of brackets, clockwise."""

import re
from collections import Counter
from itertools import chain

from csolve.base.text import Line
from csolve.formats.layout import counts_up, has_word, title_note, title_of
from csolve.formats.tiles.syntax.listing import Listing
from csolve.formats.tiles.syntax.lists import read_tiles
from csolve.formats.tiles.syntax.words import numbers_in, words_of
from csolve.puzzles.tiles.mates import UNKNOWN, colour_of
from csolve.puzzles.tiles.outlines import shows_triangles

_SIDES = (3, 6)
_LEAST_TO_ALLOW_SLIPS = 5  # lines; of so many, three quarters must have the same number of fields
_MOST_DISTINCT_SHARE = 0.8  # Colours repeat. With more distinct words than this, a text is prose.
_BULLET = r"^[-*\u2022]\s+(?=\S)"
_INNER_LIST = r"[\[(]([^\[\]()]*)[\])]"
_ROUND_LISTS = r"\s*(\w+\s*=)?[\s,;\[\]()]*"
_COLUMN_NAME = r"(?i)(side|edge|colou?r)[ _]?\d"


def _entries(listing: Listing) -> list[Line]:
    """The text of each tile, after any title."""
    entries = []
    for number, line in listing.uncommented:
        text = re.sub(_BULLET, "", line)
        if listing.listed_words(line):
            entries.append(Line(number, line))
        elif re.fullmatch(_ROUND_LISTS, re.sub(_INNER_LIST, "", text)):
            lists = re.findall(_INNER_LIST, text)
            entries += [Line(number, inside.replace("'", '"')) for inside in lists]
        else:
            entries.append(Line(number, text))
    return entries


def _fields(line: Line, listing: Listing) -> list[str]:
    return listing.listed_words(line.text) or words_of(line.text, least=min(_SIDES))


def _names_columns(line: Line) -> bool:
    return len(re.findall(_COLUMN_NAME, line.text)) >= min(_SIDES)


def _is_heading(line: Line, rest: list[Line], listing: Listing) -> bool:
    """A line of words that occur nowhere else, and that is not written as the tiles are."""
    if listing.listed_words(line.text) or not rest or line.text.strip() == ".":
        return False
    if _names_columns(line):
        return True
    fields = _fields(line, listing)
    rows = [_fields(other, listing) for other in rest]
    words = [field for field in fields if isinstance(colour_of(field), str) and field != UNKNOWN]
    if not words or not set(words).isdisjoint(chain.from_iterable(rows)):
        return False
    if list(map(numbers_in, rest)) == list(map(len, rows)):
        return numbers_in(line) < 2
    lacks_halves = "/" not in line.text and all("/" in other.text for other in rest)
    return has_word(line.text) and (len(fields) not in map(len, rows) or lacks_halves)


def _headings_and_tiles(listing: Listing) -> tuple[list[Line], list[Line]]:
    entries = _entries(listing)
    count = 0
    while count < min(2, len(entries)) and _is_heading(
        entries[count], entries[count + 1 :], listing
    ):
        count += 1
        if _names_columns(entries[count - 1]):
            break
    return entries[:count], entries[count:]


def _is_numbered(rows: list[list[str]], sides: int) -> bool:
    has_one_more = len(rows) > 1 and all(len(row) == sides + 1 for row in rows)
    return has_one_more and counts_up([row[0].rstrip(":.)") for row in rows])


def sides_of_tiles(listing: Listing) -> int | None:
    """3 or 6 if this is such a list. A listing may say which beforehand."""
    _, tiles = _headings_and_tiles(listing)
    if listing.sides_of_tile in _SIDES:
        return listing.sides_of_tile
    if shows_triangles(listing.flags.get("board", "")):
        return 3
    rows = [_fields(line, listing) for line in tiles if line.text.strip(". ,;\t")]
    if _is_numbered(rows, 6):
        return 6
    is_known = listing.is_known_tiles or listing.mates or "board" in listing.flags
    if len(rows) < (1 if "board" in listing.flags else 2):
        return None
    [(usual, count)] = Counter(map(len, rows)).most_common(1)
    are_alike = count == len(rows) or (
        len(rows) >= _LEAST_TO_ALLOW_SLIPS and 4 * count >= 3 * len(rows)
    )
    return usual if usual in _SIDES and are_alike and (is_known or _are_colours(rows)) else None


def _are_colours(rows: list[list[str]]) -> bool:
    fields = [field for row in rows for field in row if field != UNKNOWN]
    if not fields or not all(re.search(r"\w", field) for field in fields):
        return False
    words = [field for field in fields if isinstance(colour_of(field), str) and "/" not in field]
    are_letters = all(len(word) == 1 for word in words)
    return are_letters or len(set(words)) <= _MOST_DISTINCT_SHARE * len(fields)


def read_polygons(listing: Listing) -> None:
    headings, tiles = _headings_and_tiles(listing)
    listing.sides_of_tile = sides_of_tiles(listing) or min(_SIDES)
    for line in headings:
        listing.notes.append(title_note(line))
        if not re.search(_COLUMN_NAME, line.text) and has_word(line.text):
            listing.title = listing.title or title_of(line)
    if _is_numbered([_fields(line, listing) for line in tiles], listing.sides_of_tile):
        listing.columns = "n" + "s" * listing.sides_of_tile
        listing.notes.append("The first column was read as the tiles' numbers.")
    read_tiles(tiles, listing)
