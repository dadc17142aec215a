"""What the zeros of a tile list say about its frame, and about the order of its sides."""

from collections import Counter
from collections.abc import Sequence
from math import isqrt

from csolve.formats.tiles.findings import Row
from csolve.puzzles.tiles.rules import FRAME_COLOUR

Size = tuple[int, int]
# One order for each way to pair the four columns as opposite sides. Any other is a turn or a
# mirror image of one of these.
_ORDERS = {"trbl": (0, 2), "tblr": (0, 1), "trlb": (0, 3)}
_MOST_NAMED = 8


def framed_size(tiles: Sequence[Row]) -> Size | None:
    """The board whose frame these tiles make, by the number of corner and edge tiles."""
    zeros = [tile.count(FRAME_COLOUR) for tile in tiles]
    count, rim = len(zeros), sum(zeros)
    for rows in range(1, isqrt(count) + 1):
        if count % rows == 0 and 2 * (rows + (columns := count // rows)) == rim:
            corners = zeros.count(2) == 4 and max(zeros) == 2
            return (rows, columns) if corners or (rows == 1 and min(zeros) >= 2) else None
    return None


def side_orders(tiles: Sequence[Row], size: Size) -> list[str]:
    """The orders under which two zeros lie side by side, or in a strip opposite each other."""
    places = [{n for n, colour in enumerate(tile) if colour == FRAME_COLOUR} for tile in tiles]
    pairs = [zeros for zeros in places if len(zeros) == 2]
    return [
        order
        for order, across in _ORDERS.items()
        if all((zeros == {*across} or not zeros & {*across}) == (min(size) == 1) for zeros in pairs)
    ]


def near_miss(rows: Sequence[tuple[int, Row]], size: Size) -> str:
    """If the tiles make a frame but for one or two, which lines to look at. Else nothing."""
    have = Counter(tile.count(FRAME_COLOUR) for _, tile in rows)
    inner = (size[0] - 2) * (size[1] - 2)
    extra = have - Counter({2: 4, 1: len(rows) - inner - 4, 0: inner})
    if min(size) < 3 or not 0 < extra.total() <= (2 if len(rows) > 16 else 1):
        return ""
    uses = Counter(colour for _, tile in rows for colour in tile)
    suspects = [(line, tile) for line, tile in rows if tile.count(FRAME_COLOUR) in extra]
    # In a frame, each other colour pairs up. One that does not is probably the slip.
    odd = [(n, tile) for n, tile in suspects if any(uses[c] % 2 for c in tile if c != FRAME_COLOUR)]
    lone = [(n, tile) for n, tile in odd if any(uses[c] == 1 for c in tile)]
    lines = [f"line {line}" for line, _ in lone or odd or suspects]
    named = ", ".join(lines[:_MOST_NAMED]) + (" and others" if lines[_MOST_NAMED:] else "")
    return f"the tiles would make a frame of 0 but for {extra.total()} of them: look at {named}"
