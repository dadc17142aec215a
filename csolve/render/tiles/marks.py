"""How each colour of a tile puzzle is shown."""

import re
from collections.abc import Collection
from itertools import cycle
from typing import NamedTuple

from csolve.base.text import printable
from csolve.puzzles.tiles.mates import BLANK, UNKNOWN, Colour
from csolve.puzzles.tiles.rules import FRAME_COLOUR, TilePuzzle
from csolve.render.palette import FLOOR, NAMED_COLOURS, PAPER, TILE_COLOURS, WALL, rgb

_ALIKE = 70  # Fills that are this close in red, green and blue together are easily confused.


class Mark(NamedTuple):
    """The two halves of a pair have one fill, and `half` is 1 for one and -1 for the other.

    A label that `lies_along` its edge is not upright. `art` is a picture in place of the label.
    """

    label: str
    fill: str = WALL
    half: int = 0
    lies_along: bool = False
    art: bytes | None = None


class Marks(dict[Colour, Mark]):
    """A colour that is not the puzzle's is grey."""

    def __missing__(self, colour: Colour) -> Mark:
        return Mark(printable(str(colour)))


def marks_of(puzzle: TilePuzzle) -> Marks:
    """The mark of each colour. That of a frame is left out, and so is dark grey. A `?` is blank."""
    if puzzle.is_worksheet:
        words = {
            colour: "" if colour == BLANK else printable(str(colour)) for colour in puzzle.mate_of
        }
        marks = Marks({colour: Mark(words[colour], PAPER, lies_along=True) for colour in words})
    else:
        marks = _coloured_marks(puzzle)
    for colour, png in puzzle.art.items():
        marks[colour] = Mark(marks[colour].label, PAPER, art=png)
    return marks


def _coloured_marks(puzzle: TilePuzzle) -> Marks:
    first_of: dict[Colour, Colour] = {}  # The first colour of a pair stands for both.
    for colour, mate in puzzle.mate_of.items():
        if colour != UNKNOWN and not (puzzle.frame and colour == FRAME_COLOUR):
            first_of[colour] = colour if mate is None else first_of.get(mate, colour)
    fills = _choose_fills(puzzle, list(dict.fromkeys(first_of.values())))
    marks = Marks({UNKNOWN: Mark(UNKNOWN, FLOOR)})
    for colour, first in first_of.items():
        if puzzle.mate_of[colour] in (colour, None):
            half = 0
        elif colour == first:
            half = -1
        else:
            half = 1
        marks[colour] = Mark(printable(str(colour)), fills[first], half)
    return marks


def _choose_fills(puzzle: TilePuzzle, colours: list[Colour]) -> dict[Colour, str]:
    """A colour gets the fill that it or its mate names, if that is still free.

    The others take the palette in order, so that few colours get the most distinct fills.
    """
    fills: dict[Colour, str] = {}
    for colour in colours:
        fill = _named_fill(colour) or _named_fill(puzzle.mate_of[colour])
        if fill and fill not in fills.values():
            fills[colour] = fill
    distinct = [fill for fill in TILE_COLOURS if _stands_out(fill, fills.values())]
    unnamed = [colour for colour in colours if colour not in fills]
    return fills | dict(zip(unnamed, cycle(distinct or TILE_COLOURS)))


def _named_fill(colour: Colour | None) -> str | None:
    """The fill for a colour such as `#ff8800` or `red/head`."""
    text = str(colour).lower()
    if re.fullmatch("#[0-9a-f]{6}", text):
        return text
    for word in re.findall("[a-z]+", text):
        if word in NAMED_COLOURS:
            return NAMED_COLOURS[word]
    return None


def _stands_out(fill: str, others: Collection[str]) -> bool:
    return all(_distance(fill, other) > _ALIKE for other in others)


def _distance(one: str, other: str) -> int:
    return sum(abs(a - b) for a, b in zip(rgb(one), rgb(other), strict=True))
