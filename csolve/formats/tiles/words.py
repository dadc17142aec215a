"""The fields of a line in a tile file."""

import re

from csolve.base.text import Line, fields_of
from csolve.puzzles.tiles.mates import QUOTED

_SIDE_WORDS = ("top north up n", "right east e", "bottom south down s", "left west w")
SIDE_OF = {word: words[0] for words in _SIDE_WORDS for word in words.split()}
SIZE = r"(\d{1,9})(?: ?[xX\u00d7] ?(\d{1,9}))?"


def words_of(text: str) -> list[str]:
    """A line's fields. One may hold spaces if it is quoted, or if the line has other separators.

    >>> words_of('light blue, red;"a,b", 4'), words_of('"red red blue blue"')
    (['light blue', 'red', '"a,b"', '4'], ['red', 'red', 'blue', 'blue'])
    """
    if re.fullmatch(r'[-+\d\s,;".@]*', text):
        return fields_of(text.replace("@", " "))
    for bare in (r'[^\s,;"](?:[^\t,;"]*[^\s,;"])?', r'[^\s,;"]+'):
        words = re.findall(f"{QUOTED}|{bare}", text.rstrip("@ "))
        if len(words) >= 4 and (re.search(r"[\t,;]", re.sub(QUOTED, "", text)) or bare[-1] == "+"):
            return words
    return fields_of(text.replace("@", " "))


def is_letter(word: str) -> bool:
    return len(word) == 1 and word.isalpha()


def is_unspaced(words: list[str]) -> bool:
    """Whether these fields are one tile of four letters."""
    return len(words) == 1 and bool(re.fullmatch(r"[^\W\d_]{4}", words[0]))


def numbers_in(line: Line) -> int:
    return sum(field.lstrip("-+\u2212").isdigit() for field in fields_of(line.text))
