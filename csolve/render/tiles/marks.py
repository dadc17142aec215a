"""How each colour of a tile puzzle is shown."""

import re
from typing import NamedTuple

from csolve.base.text import printable
from csolve.puzzles.tiles.mates import Colour
from csolve.puzzles.tiles.rules import FRAME_COLOUR, TilePuzzle
from csolve.render.palette import NAMED_COLOURS, TILE_COLOURS, WALL, rgb

_ALIKE = 70  # Fills that are this close in red, green and blue together are easily confused.


class Mark(NamedTuple):
    """The two halves of a pair have one fill, and `half` is 1 for one and -1 for the other."""

    label: str
    fill: str = WALL
    half: int = 0


class Marks(dict[Colour, Mark]):
    """A colour that is not the puzzle's is grey."""

    def __missing__(self, colour: Colour) -> Mark:
        return Mark(printable(str(colour)))


def _own_fill(colour: Colour | None) -> str | None:
    word = str(colour).lower()
    if re.fullmatch("#[0-9a-f]{6}", word):
        return word
    return next(filter(None, map(NAMED_COLOURS.get, re.findall("[a-z]+", word))), None)


def marks_of(puzzle: TilePuzzle) -> Marks:
    """Fills go by rank, so that few colours get the most distinct ones. A frame is dark grey."""
    firsts: dict[Colour, Colour] = {}  # of each colour's pair
    for colour, mate in puzzle.mate_of.items():
        if colour != FRAME_COLOUR or not puzzle.frame:
            firsts[colour] = colour if mate is None else firsts.get(mate, colour)
    fills: dict[Colour, str] = {}
    for first in firsts.values():
        if (
            fill := _own_fill(first) or _own_fill(puzzle.mate_of[first])
        ) and fill not in fills.values():
            fills[first] = fill
    spare = [
        fill
        for fill in TILE_COLOURS
        if all(
            sum(abs(a - b) for a, b in zip(rgb(fill), rgb(used), strict=True)) > _ALIKE
            for used in fills.values()
        )
    ] or TILE_COLOURS
    others = [first for first in dict.fromkeys(firsts.values()) if first not in fills]
    fills |= {first: spare[rank % len(spare)] for rank, first in enumerate(others)}
    marks = Marks()
    for colour, first in firsts.items():
        half = 0 if puzzle.mate_of[colour] in (colour, None) else -1 if colour == first else 1
        marks[colour] = Mark(printable(str(colour)), fills[first], half)
    return marks
