"""Repairs and worn sides in words, for someone who has the cards on the table."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from csolve.base.text import plural
from csolve.puzzles.tiles.filling import Filled
from csolve.puzzles.tiles.mates import UNKNOWN
from csolve.puzzles.tiles.repairs import TileRepair
from csolve.puzzles.tiles.rules import TilePuzzle
from csolve.render.tiles.text import are_cards

_IS_FORCED = {
    True: ", and no other colour fits",
    False: ", but another colour could fit too",
    None: "",
}


def _piece_name(puzzle: TilePuzzle, piece: int) -> str:
    noun = "card" if are_cards(puzzle) else "tile"
    return f"{noun} {puzzle.name_of(piece)}"


def _corrections(puzzle: TilePuzzle, repairs: Sequence[TileRepair]) -> Iterator[str]:
    """A line for each side, with all the colours that could belong there."""
    for (piece, side), same_side in groupby(repairs, key=lambda one: (one.piece, one.side)):
        name = _piece_name(puzzle, piece)
        tile = puzzle.tiles[piece - 1]
        if side is None:
            yield f"  {name}, typed anticlockwise: swap its right and left"
        else:
            colours = " or ".join(str(repair.colour) for repair in same_side)
            yield f"  {name}, {side}: {colours}, not {getattr(tile, side)}"


def repair_lines(
    puzzle: TilePuzzle, repairs: Sequence[TileRepair], changes: Sequence[TileRepair] | None
) -> list[str]:
    """`changes` is a smallest set of sides to change, if one is known."""
    if repairs:
        lines = list(_corrections(puzzle, repairs))
        which = "This correction" if len(lines) == 1 else "Any one of these corrections"
        return [f"{which} would solve it:", *lines]
    if not changes:
        return []
    heading = f"No single slip explains it. {plural(len(changes), 'side')} must change, such as:"
    return [heading, *_corrections(puzzle, changes)]


def filled_lines(puzzle: TilePuzzle, filled: Sequence[Filled]) -> list[str]:
    lines = ["The unknown sides, as they were typed:"]
    for one in filled:
        colour = "any colour" if one.colour == UNKNOWN else f"{one.colour}{_IS_FORCED[one.forced]}"
        lines.append(f"  {_piece_name(puzzle, one.piece)}, {one.side}: {colour}")
    return lines
