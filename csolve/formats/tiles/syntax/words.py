"""The fields of a line in a tile file."""

import re

from csolve.base.text import Line, fields_of
from csolve.puzzles.tiles.mates import QUOTED, UNKNOWN

_WORDS_FOR_SIDE = {
    "t": ("top", "north", "up", "n"),
    "r": ("right", "east", "e"),
    "b": ("bottom", "south", "down", "s"),
    "l": ("left", "west", "w"),
}
SIDE_OF = {word: side for side, words in _WORDS_FOR_SIDE.items() for word in words}
SIZE = r"(\d{1,9})(?: ?[xX\u00d7] ?(\d{1,9}))?"  # `3` or `3x5`
_ONLY_NUMBERS = r'[-+\d\s,;".@?]*'
_PHRASE = rf'{QUOTED}|[^\s,;"](?:[^\t,;"]*[^\s,;"])?'  # It ends at a tab, comma or semicolon.
_WORD = rf'{QUOTED}|[^\s,;"]+'  # It ends at a space too.
_FOUR_LETTERS = r"([^\W\d_]|\?){4}"


def words_of(text: str, least: int = 4) -> list[str]:
    """A line's fields. One may hold spaces if it is quoted, or if the line has other separators.

    An `@`, which marks a pinned tile, is no field. A tile has `least` fields or more.

    >>> words_of('light blue, red;"a,b", 4'), words_of('"red red blue blue"')
    (['light blue', 'red', '"a,b"', '4'], ['red', 'red', 'blue', 'blue'])
    """
    if not re.fullmatch(_ONLY_NUMBERS, text):
        unmarked = text.rstrip("@ ")
        phrases = re.findall(_PHRASE, unmarked)
        if len(phrases) >= least and _has_separators(text):
            return phrases
        words = spaced_words(unmarked)
        if len(words) >= least:
            return words
    return fields_of(text.replace("@", " "))


def spaced_words(text: str) -> list[str]:
    return re.findall(_WORD, text)


def _has_separators(text: str) -> bool:
    outside_quotes = re.sub(QUOTED, "", text)
    return bool(re.search(r"[\t,;]", outside_quotes))


def is_letter(word: str) -> bool:
    return len(word) == 1 and word.isalpha()


def is_unspaced(words: list[str]) -> bool:
    """Whether these fields are one tile of four letters."""
    return len(words) == 1 and bool(re.fullmatch(_FOUR_LETTERS, words[0]))


def numbers_in(line: Line) -> int:
    """How many of the line's fields are whole numbers. Among numbers, a `?` is one too."""
    fields = fields_of(line.text)
    numbers = sum(field.lstrip("-+\u2212").isdigit() for field in fields)
    return numbers + fields.count(UNKNOWN) if numbers else 0
