"""The other puzzles that a file could mean, where its reader had to guess an option."""

from collections.abc import Iterator
from dataclasses import replace

from csolve.base.errors import InputError
from csolve.formats.tiles.colours import Colours
from csolve.formats.tiles.table import side_letters
from csolve.puzzles.tiles.mates import KINDS
from csolve.puzzles.tiles.rules import Tile, TilePuzzle

# One order for each way to pair off the opposite sides, lengthwise and crosswise. Every other
# order gives a mirror image of one of these puzzles.
_ORDERS = ("trbl", "tblr", "tlrb")
_CROSSWISE_ORDERS = ("ltrb", "lrtb", "ltbr")
_CLOCKWISE = "trbl"


def second_guesses(puzzle: TilePuzzle) -> Iterator[tuple[str, TilePuzzle]]:
    """Each with the flags under which the file is read so."""
    if puzzle.sides is None:
        return
    order = side_letters(puzzle.sides)
    if "sides" in puzzle.guessed:
        yield from _other_orders(puzzle, order)
    if "mates" in puzzle.guessed:
        yield from _other_mates(puzzle, order)


def _other_orders(puzzle: TilePuzzle, order: str) -> Iterator[tuple[str, TilePuzzle]]:
    as_typed = [[tile[_CLOCKWISE.index(side)] for side in order] for tile in puzzle.tiles]
    is_crosswise_alike = puzzle.rotate or puzzle.rows == puzzle.columns
    for other in _ORDERS if is_crosswise_alike else _ORDERS + _CROSSWISE_ORDERS:
        if _opposite_columns(other, is_crosswise_alike) == _opposite_columns(
            order, is_crosswise_alike
        ):
            continue
        tiles = [Tile(*(colours[other.index(side)] for side in _CLOCKWISE)) for colours in as_typed]
        yield f"--sides {other}", replace(puzzle, tiles=tuple(tiles), sides=other)


def _opposite_columns(order: str, is_crosswise_alike: bool) -> set[frozenset[int]]:
    """The columns of the file that are top and bottom, and if that is as good, right and left."""
    axes = ("tb", "rl") if is_crosswise_alike else ("tb",)
    return {frozenset(map(order.index, axis)) for axis in axes}


def _other_mates(puzzle: TilePuzzle, order: str) -> Iterator[tuple[str, TilePuzzle]]:
    """Tiles with mates are cards, which turn. The flags say all that `--mates` would imply."""
    colours = Colours([(1, tile) for tile in puzzle.tiles])
    for mates in KINDS:
        try:
            colours.require_two_halves(mates, is_stated=True)
        except InputError:
            continue
        turns = puzzle.rotate or (mates != "equal" and "rotate" in puzzle.guessed)
        other = replace(puzzle, mates=mates, rotate=turns)
        if other.mate_of != puzzle.mate_of:
            rotate = "--rotate" if turns else "--no-rotate"
            yield f"--mates {mates} {rotate} --sides {order}", other
