"""Names the mates that no tile shows, since a worn or mistyped side may be just such a colour."""

import re
from collections.abc import Mapping

from csolve.puzzles.tiles.mates import (
    UNKNOWN,
    Colour,
    Half,
    Pairs,
    halves_among,
    usual_opposite,
)

MateOf = Mapping[Colour, Colour | None]


def with_missing_mates(mates: str | Pairs, mate_of: MateOf) -> dict[Colour, Colour | None]:
    """The same pairing, with a mate for each colour but those that are said to meet nothing.

    >>> with_missing_mates("sign", {-3: None})
    {-3: 3, 3: -3}
    >>> with_missing_mates("halves", {"owl/head": None})["owl/head"]
    'owl/tail'
    """
    completed = dict(mate_of)
    for colour in mate_of:
        if mate_of[colour] is not None:
            continue
        mate = _mate_name(mates, colour, mate_of)
        if mate is not None:
            completed[colour] = mate
            completed[mate] = colour
    return completed


def _mate_name(mates: str | Pairs, colour: Colour, mate_of: MateOf) -> Colour | None:
    if not isinstance(mates, str):
        backwards = {other: one for one, other in mates}
        return dict(mates).get(colour, backwards.get(colour))
    if isinstance(colour, int):
        return -colour
    if mates == "sign":
        is_negative = colour.startswith(("-", "\u2212"))
        return colour[1:] if is_negative else f"-{colour.removeprefix('+')}"
    if mates == "case":
        return colour.swapcase()
    halves = halves_among(mate_of)
    half = halves[colour]
    return _with_part(colour, half, _other_part(half.part, halves, mate_of))


def _other_part(part: str, halves: Mapping[Colour, Half], mate_of: MateOf) -> str:
    """The word that goes with this one in the puzzle's other pictures, or its usual opposite."""
    for colour, half in halves.items():
        mate = mate_of[colour]
        if half.part == part and mate is not None:
            return halves[mate].part
    return usual_opposite(part) or UNKNOWN


def _with_part(word: str, half: Half, part: str) -> str:
    """The word for the same picture with another part, spelled in the same way.

    >>> _with_part("catHead", Half("cat", "head"), "tail")
    'catTail'
    """
    if "/" in word:
        return f"{half.picture}/{part}"
    places = list(re.finditer(re.escape(half.part), word, re.IGNORECASE))
    ends_with_part = places[-1].end() == len(word)
    found = places[-1] if ends_with_part else places[0]
    spelled = part.capitalize() if found[0][0].isupper() else part
    return word[: found.start()] + spelled + word[found.end() :]
