"""A file that lays its tiles out as on the board, with a row of them on each line."""

import re

from csolve.base.text import Line
from csolve.formats.tiles.syntax.words import is_unspaced, words_of

_BRACKETED = r"[(\[]([^()\[\]]*)[)\]]"  # `(...)` or `[...]`, with no bracket inside
# What may stand between two tiles, where something else stands between the sides of one.
_GAPS = (r"\|", r"\t", ";", ",", r"\s{2,}")


def last_rows(lines: list[Line]) -> dict[int, list[str]]:
    """Each tile's text, by line, for the run of lines at the end that hold several each."""
    rows: dict[int, list[str]] = {}
    for number, text in reversed(lines):
        tiles = _marked_tiles(text) or _unmarked_tiles(text)
        if len(tiles) < 2:
            break
        rows[number] = tiles
    rows = dict(sorted(rows.items()))
    if len(rows) > 1 and _starts_with_title(list(rows.values())):
        del rows[min(rows)]
    return rows


def are_marked(lines: list[Line]) -> bool:
    """Whether the file shows where each tile ends, so that it is surely no other table."""
    return bool(lines and _marked_tiles(lines[-1].text))


def _marked_tiles(text: str) -> list[str]:
    """The line's tiles, if brackets or gaps show where each ends."""
    if re.fullmatch(rf"(?:{_BRACKETED}[\s,;]*)+", text):
        return re.findall(_BRACKETED, text)
    for gap in _GAPS:
        parts = [part.strip() for part in re.split(gap, text) if part.strip()]
        if len(parts) > 1 and all(len(words_of(part)) == 4 or part == "." for part in parts):
            return parts
    words = words_of(text)
    # Four words of four letters may as well be the colours of one tile.
    if len(words) % 4 and all(is_unspaced([word]) for word in words):
        return words
    return []


def _unmarked_tiles(text: str) -> list[str]:
    """The line's fields in groups of four."""
    words = words_of(text)
    if len(words) % 4:
        return []
    return [", ".join(words[start : start + 4]) for start in range(0, len(words), 4)]


def _starts_with_title(rows: list[list[str]]) -> bool:
    """A title of eight words would pass for two tiles, but it shares no colour with the rest."""
    first = {word for tile in rows[0] for word in words_of(tile)}
    others = {word for row in rows[1:] for tile in row for word in words_of(tile)}
    is_lettered = all(is_unspaced([tile]) for tile in rows[0]) and len(rows[0]) == len(rows[1])
    return not is_lettered and first.isdisjoint(others) and all(map(str.isalpha, first))
