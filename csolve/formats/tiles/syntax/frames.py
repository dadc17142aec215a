"""What the zeros of a tile list say about its frame, and about the order of its sides."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations_with_replacement
from math import isqrt

from csolve.formats.tiles.syntax.findings import TileColours
from csolve.puzzles.tiles.mates import UNKNOWN, Colour
from csolve.puzzles.tiles.rules import FRAME_COLOUR

Size = tuple[int, int]
# One order for each way to pair the four columns as opposite sides, with the columns of its top and
# its bottom. Any other order is a turn or a mirror image of one of these.
_TOP_AND_BOTTOM = {"trbl": {0, 2}, "tblr": {0, 1}, "trlb": {0, 3}}
_MOST_NAMED = 8
_MOST_TILES_OF_SMALL_BOARD = 16  # A small board may have one slip, and a larger one two.


def framed_size(tiles: Sequence[TileColours]) -> Size | None:
    """The board whose frame these tiles make, if there is just one."""
    sizes = framed_sizes(tiles)
    return sizes[0] if len(sizes) == 1 else None


def other_frame_colour(tiles: Sequence[TileColours], size: Size) -> Colour | None:
    """A colour other than 0 that lies on just the sides which a frame of this size needs."""
    uses = Counter(colour for tile in tiles for colour in tile)
    for colour, count in uses.items():
        may_frame = colour not in (FRAME_COLOUR, UNKNOWN) and count == 2 * sum(size)
        if may_frame and tuple(sorted(size)) in framed_sizes(tiles, colour):
            return colour
    return None


def framed_sizes(tiles: Sequence[TileColours], colour: Colour = FRAME_COLOUR) -> list[Size]:
    """The boards that the numbers of corner and edge tiles allow. None is taller than it is wide.

    A `?` may hide a zero, and only then can there be several.
    """
    least = [tile.count(colour) for tile in tiles]
    most = [tile.count(colour) + tile.count(UNKNOWN) for tile in tiles]
    zeros = sum(least)
    unknown = sum(most) - zeros
    if zeros <= unknown:  # Too few zeros are seen to tell.
        return []
    ranges = Counter(zip(least, most, strict=True))
    sizes = []
    for rows in range(1, isqrt(len(tiles)) + 1):
        columns, left_over = divmod(len(tiles), rows)
        outer_edges = 2 * (rows + columns)
        fits_rim = not left_over and zeros <= outer_edges <= zeros + unknown
        is_strip = rows == 1 and min(most) >= 2
        if fits_rim and (is_strip or _can_fill_frame(ranges, rows, columns)):
            sizes.append((rows, columns))
    return sizes


def _can_fill_frame(ranges: Counter[tuple[int, int]], rows: int, columns: int) -> bool:
    """Whether each tile can have a cell with as many outer edges as the tile has zeros.

    `ranges` counts the tiles by their least and most zeros. By Hall's theorem, it is enough that no
    range of zeros has more tiles than cells.
    """
    if min(rows, columns) < 2:
        return False
    inner_cells = (rows - 2) * (columns - 2)
    edge_cells = 2 * (rows + columns - 4)
    cells_by_zeros = [inner_cells, edge_cells, 4, 0, 0]  # No cell has three or four outer edges.
    for fewest, most in combinations_with_replacement(range(len(cells_by_zeros)), 2):
        tiles = sum(
            count for (low, high), count in ranges.items() if fewest <= low and high <= most
        )
        if tiles > sum(cells_by_zeros[fewest : most + 1]):
            return False
    return True


def side_orders(tiles: Sequence[TileColours], size: Size) -> list[str]:
    """The orders under which two zeros lie side by side, or in a strip opposite each other."""
    zero_pairs = [_columns_with_zero(tile) for tile in tiles if _has_two_zeros(tile)]
    is_strip = min(size) == 1
    orders = []
    for order, top_and_bottom in _TOP_AND_BOTTOM.items():
        opposites = top_and_bottom, {0, 1, 2, 3} - top_and_bottom
        if all((pair in opposites) == is_strip for pair in zero_pairs):
            orders.append(order)
    return orders


def _has_two_zeros(tile: TileColours) -> bool:
    return tile.count(FRAME_COLOUR) == 2 and UNKNOWN not in tile


def _columns_with_zero(tile: TileColours) -> set[int]:
    return {column for column, colour in enumerate(tile) if colour == FRAME_COLOUR}


def describe_near_frame(tiles: Sequence[tuple[int, TileColours]], size: Size) -> str:
    """If the tiles make a frame but for one or two, which lines to look at. Else nothing."""
    if min(size) < 3 or any(UNKNOWN in tile for _, tile in tiles):
        return ""
    height, width = size
    inner = (height - 2) * (width - 2)
    # These count tiles by their number of zeros.
    needed = Counter({2: 4, 1: len(tiles) - inner - 4, 0: inner})
    surplus = Counter(tile.count(FRAME_COLOUR) for _, tile in tiles) - needed
    most_slips = 1 if len(tiles) <= _MOST_TILES_OF_SMALL_BOARD else 2
    if not 0 < surplus.total() <= most_slips:
        return ""
    lines = _suspect_lines(tiles, surplus)
    named = ", ".join(f"line {line}" for line in lines[:_MOST_NAMED])
    if len(lines) > _MOST_NAMED:
        named += " and others"
    return f"the tiles would make a frame of 0 but for {surplus.total()} of them: look at {named}"


def _suspect_lines(tiles: Sequence[tuple[int, TileColours]], surplus: Counter[int]) -> list[int]:
    """The lines of the likeliest slips among the tiles whose number of zeros is too common.

    In a frame, each other colour pairs up. A colour that occurs an odd number of times is probably
    the slip, and above all one that occurs once.
    """
    uses = Counter(colour for _, tile in tiles for colour in tile)
    odd = {colour for colour in uses if uses[colour] % 2 and colour != FRAME_COLOUR}
    single = {colour for colour in uses if uses[colour] == 1}
    suspects = [(line, tile) for line, tile in tiles if tile.count(FRAME_COLOUR) in surplus]
    for colours in (odd, single):
        likelier = [(line, tile) for line, tile in suspects if colours.intersection(tile)]
        if not likelier:
            break
        suspects = likelier
    return [line for line, _ in suspects]
