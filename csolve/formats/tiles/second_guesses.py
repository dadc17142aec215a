"""The other puzzles that a file could mean, where its reader had to guess an option."""

from collections.abc import Iterator
from dataclasses import replace

from csolve.base.errors import InputError
from csolve.formats.tiles.colours import Colours
from csolve.formats.tiles.tile_formats import side_letters
from csolve.puzzles.tiles.mates import KINDS
from csolve.puzzles.tiles.rules import Tile, TilePuzzle

# One order for each way to pair the four columns as opposite sides. On an oblong board whose tiles
# do not turn, it also matters which pair is top and bottom. Any other order gives a mirror image.
_ORDERS = ("trbl", "tblr", "tlrb")
_ORDERS_WITH_AXES_SWAPPED = ("ltrb", "lrtb", "ltbr")
_CLOCKWISE = "trbl"


def second_guesses(puzzle: TilePuzzle) -> Iterator[tuple[str, TilePuzzle]]:
    """Each other puzzle, with the flags that make the reader take the file for it."""
    if puzzle.sides is None:
        return
    order = side_letters(puzzle.sides)
    if "sides" in puzzle.guessed:
        yield from _other_orders(puzzle, order)
    if "mates" in puzzle.guessed:
        yield from _other_mates(puzzle, order)


def _other_orders(puzzle: TilePuzzle, order: str) -> Iterator[tuple[str, TilePuzzle]]:
    axes_may_swap = puzzle.rotate or puzzle.rows == puzzle.columns
    candidates = _ORDERS if axes_may_swap else _ORDERS + _ORDERS_WITH_AXES_SWAPPED
    for other in candidates:
        if not _give_the_same_puzzle(order, other, axes_may_swap=axes_may_swap):
            tiles = tuple(_read_again(tile, order, other) for tile in puzzle.tiles)
            yield f"--sides {other}", replace(puzzle, tiles=tiles, sides=other)


def _give_the_same_puzzle(order: str, other: str, *, axes_may_swap: bool) -> bool:
    """Whether one order gives just a turn or a mirror image of the other's puzzle."""
    top_and_bottom = _columns_of("tb", order)
    if top_and_bottom == _columns_of("tb", other):
        return True
    return axes_may_swap and top_and_bottom == _columns_of("rl", other)


def _columns_of(sides: str, order: str) -> set[int]:
    return {order.index(side) for side in sides}


def _read_again(tile: Tile, order: str, other: str) -> Tile:
    """The tile that was read in `order`, as it would be read in the `other`."""
    columns = [tile[_CLOCKWISE.index(side)] for side in order]
    return Tile(*(columns[other.index(side)] for side in _CLOCKWISE))


def _other_mates(puzzle: TilePuzzle, order: str) -> Iterator[tuple[str, TilePuzzle]]:
    """Other mates make the reader guess other turns and sides, so the flags state those too."""
    colours = Colours(list(enumerate(puzzle.tiles, 1)))
    for mates in KINDS:
        try:
            colours.require_two_halves(mates, is_stated=True)
        except InputError:
            continue
        turns_as_cards_do = mates != "equal" and "rotate" in puzzle.guessed
        turns = puzzle.rotate or turns_as_cards_do
        other = replace(puzzle, mates=mates, rotate=turns)
        if other.mate_of != puzzle.mate_of:
            rotate = "--rotate" if turns else "--no-rotate"
            yield f"--mates {mates} {rotate} --sides {order}", other
