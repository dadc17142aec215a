"""The size of a tile board: from an option, a header, a key, the lines, a frame or a square."""

from math import isqrt

from csolve.base.errors import InputError, MissingOptionError, OptionError
from csolve.base.text import plural, quoted
from csolve.formats.tiles.syntax.frames import Size
from csolve.formats.tiles.syntax.listing import Listing
from csolve.puzzles.tiles.outlines import SHAPE_OF, board_of, cells_in, named_boards
from csolve.puzzles.tiles.rules import require_board_size


def board_size(listing: Listing, given: Size | None, framed: list[Size], *, reuse: bool) -> Size:
    """The board's rows and columns.

    Tiles may be left over only if an option or a key gives the size. A header that leaves some
    over is taken for a mistake.
    """
    asked = given or _size_by_key(listing)
    size = asked or listing.size
    if size is None and reuse:
        raise MissingOptionError("`reuse` needs `size`")
    rows, columns = size or _evident_size(listing, framed)
    require_board_size(rows, columns, listing.header_line)
    has_spares = asked is not None and len(listing.tiles) > rows * columns
    if not (reuse or has_spares):
        require_count(listing, rows * columns, f"a {rows}x{columns} board")
    return rows, columns


def board_outline(listing: Listing, given: str | None, size: Size | None, *, reuse: bool) -> str:
    """The board for tiles that have no plain rectangle. Only a stated one may leave tiles over."""
    sides = listing.sides_of_tile
    outline = given or _evident_outline(listing, reuse=reuse)
    board = board_of(outline, sides)
    if size is not None and tuple(size) != (board.rows, board.columns):
        raise OptionError(f"`size` cannot go with the board {quoted(outline)}: give only `board`")
    if not reuse and len(listing.tiles) < len(board.cells):
        require_count(listing, len(board.cells), f"the board {quoted(outline)}")
    return outline


def _evident_outline(listing: Listing, *, reuse: bool) -> str:
    if reuse:
        raise MissingOptionError("`reuse` needs `board`")
    sides = listing.sides_of_tile
    count = len(listing.tiles)
    boards: dict[int, str] = {}
    for name, side in named_boards(sides):
        boards.setdefault(cells_in(name, side, sides), f"{name}:{side}")
    if count not in boards:
        cause = f"{count} {SHAPE_OF[sides]}s make neither a triangle nor a hexagon: give `board`"
        if count + 1 in boards:
            cause += f", or {_advice_on_lost_tile(sides)}"
        raise MissingOptionError(cause, listing.tiles[-1][0])
    return boards[count]


def _advice_on_lost_tile(sides: int) -> str:
    return f"if one is lost, type it as {' '.join('?' * sides)}"


def require_count(listing: Listing, wanted: int, board: str) -> None:
    count = len(listing.tiles)
    if count != wanted:
        line, _ = listing.tiles[min(wanted, count - 1)]
        needs = plural(wanted, "tile")
        cause = f"{board} needs {needs}, and the file has {count}"
        if count == wanted - 1:
            cause += f"; {_advice_on_lost_tile(listing.sides_of_tile)}"
        raise InputError(cause, line)


def _size_by_key(listing: Listing) -> Size | None:
    if listing.size is None:
        return listing.stated_size
    if listing.stated_size not in (None, listing.size):
        listing.notes.append("The header gives the size, so the comment 'size:' was not used.")
    return None


def _evident_size(listing: Listing, framed: list[Size]) -> Size:
    """The size that the tiles themselves show: by a frame, by their lines, or as a square.

    The lines alone do not settle it, since tiles may share a line only to save space.
    """
    laid = listing.laid_size
    if laid and (min(laid), max(laid)) in framed:
        return laid
    if len(framed) > 1:
        sizes = " or ".join(f"{rows}x{columns}" for rows, columns in framed)
        cause = f"with its ? sides, the frame could be {sizes}: give `size`"
        raise MissingOptionError(cause, listing.tiles[0][0])
    if framed:
        return framed[0]
    count = len(listing.tiles)
    side = isqrt(count)
    square = (side, side) if side * side == count else None
    if laid and square and laid != square:
        cause = f"the board may be {laid[0]}x{laid[1]}, as the lines show, or {side}x{side}"
        raise MissingOptionError(f"{cause}: give `size`", listing.tiles[0][0])
    if size := laid or square:
        return size
    cause = f"{count} tiles make neither a square nor a framed board: give `size`"
    if (side + 1) ** 2 == count + 1:
        cause += f", or {_advice_on_lost_tile(listing.sides_of_tile)}"
    raise MissingOptionError(cause, listing.tiles[-1][0])
