"""The words on a tile. Those that would be too small to read are shortened, and get a key."""

import re
from collections import Counter
from collections.abc import Iterator

from csolve.puzzles.tiles.mates import Colour
from csolve.render.palette import ink_on
from csolve.render.scene import Rect, Scene, Shape, Text, sheet
from csolve.render.terminal import width_of
from csolve.render.tiles.marks import Mark, Marks

LONGEST_NUMBER = 3  # characters
_LEAST_READABLE = 10  # pixels
_LONGEST_WORD = 24
_SHORTEST_CUT = 3  # letters; below that, initials are clearer
# These are for an entry of the key, in pixels.
_KEY_SIZE = 13
_KEY_HEIGHT = 20
_LETTER_WIDTH = 7.5
_KEY_GAP = 6
_KEY_WIDTH = 360
_LONGEST_IN_KEY = 60  # letters


def lines_of(label: str) -> list[str]:
    """A label has up to three lines."""
    return [word[:_LONGEST_WORD] for word in re.split(r"[/ ]+", label, maxsplit=2)]


def size_of(label: str) -> float:
    """The largest font in which the label fits its triangle, as a part of the tile's width."""
    lines = lines_of(label)
    fits_height = 0.2 / len(lines) ** 0.8
    fits_width = 0.42 / max(1, *map(width_of, lines))
    return min(fits_height, fits_width)


def readable(marks: Marks, tile_pixels: float) -> Marks:
    """The marks with the longest distinct labels that can be read on a tile of this width."""
    whole = {colour: mark.label for colour, mark in marks.items()}
    upright = [colour for colour, mark in marks.items() if not (mark.lies_along or mark.art)]
    words = {colour: whole[colour] for colour in upright if _is_word(whole[colour])}
    others = {label for label in whole.values() if not _is_word(label)}
    for shortened in _ever_shorter(words, others):
        labels = whole | shortened
        sizes = [size_of(label) * tile_pixels for label in shortened.values()]
        are_distinct = len(set(labels.values())) == len(labels)
        if are_distinct and all(size >= _LEAST_READABLE for size in sizes):
            break
    return Marks({colour: mark._replace(label=labels[colour]) for colour, mark in marks.items()})


def along_edges(marks: Marks) -> Marks:
    """The marks with each word along its edge, where it has room to stay whole."""
    return Marks(
        {
            colour: mark._replace(lies_along=mark.lies_along or _is_word(mark.label))
            for colour, mark in marks.items()
        }
    )


def with_initials(marks: Marks) -> Marks:
    """The marks with a few characters for each label."""
    if all(len(mark.label) <= LONGEST_NUMBER for mark in marks.values()):
        return marks
    long = {colour: mark.label for colour, mark in marks.items() if _is_word(mark.label)}
    labels = _initials(long, {mark.label for colour, mark in marks.items() if colour not in long})
    return Marks(
        {
            colour: mark._replace(label=labels.get(colour, mark.label))
            for colour, mark in marks.items()
        }
    )


def _is_word(label: str) -> bool:
    return len(label) > LONGEST_NUMBER or (len(label) == LONGEST_NUMBER and label.isalpha())


def _ever_shorter(words: dict[Colour, str], taken: set[str]) -> Iterator[dict[Colour, str]]:
    yield words
    for letters in reversed(range(_SHORTEST_CUT, _LONGEST_WORD)):
        yield {colour: _cut(label, letters) for colour, label in words.items()}
    yield _initials(words, taken)


def _cut(label: str, letters: int) -> str:
    """
    >>> _cut("crocodile/head", 5)
    'croco/head'
    """
    return re.sub(r"[^/ ]+", lambda word: word[0][:letters], label)


def _initials(words: dict[Colour, str], taken: set[str]) -> dict[Colour, str]:
    """Equal initials are numbered.

    >>> _initials({1: "blue", 2: "black", 3: "cat/head", 4: "grey"}, taken={"G"})
    {1: 'B1', 2: 'B2', 3: 'CH', 4: 'G1'}
    """
    plain = {
        colour: "".join(line[:1] for line in lines_of(label)).upper()
        for colour, label in words.items()
    }
    uses = Counter([*plain.values(), *taken])
    numbers = Counter[str]()
    labels = {}
    for colour, initials in plain.items():
        label = initials
        while uses[label] > (label == initials):
            numbers[initials] += 1
            label = f"{initials}{numbers[initials]}"
        uses[label] += label != initials
        labels[colour] = label
    return labels


def key_to(shown: Marks, marks: Marks) -> Scene | None:
    """What each shortened label stands for, if there is any."""
    shortened = [colour for colour, mark in marks.items() if shown[colour] != mark]
    if not shortened:
        return None
    letters = max(width_of(shown[colour].label) for colour in shortened)
    entries = [_entry(shown[colour], marks[colour].label, letters) for colour in shortened]
    widest = max(entry.width for entry in entries) + _KEY_GAP
    return sheet(entries, max(1, int(_KEY_WIDTH // widest)), _KEY_GAP)


def _entry(mark: Mark, meaning: str, letters: int) -> Scene:
    meaning = meaning[:_LONGEST_IN_KEY]
    patch = letters * _LETTER_WIDTH + 2 * _KEY_GAP
    middle = _KEY_HEIGHT / 2
    shapes: list[Shape] = [
        Rect(0, 0, patch, _KEY_HEIGHT, mark.fill, radius=3),
        Text(patch / 2, middle, mark.label, _KEY_SIZE, ink_on(mark.fill)),
        Text(patch + _KEY_GAP, middle, meaning, _KEY_SIZE, left=True),
    ]
    return Scene(patch + _KEY_GAP + width_of(meaning) * _LETTER_WIDTH, _KEY_HEIGHT, shapes)
