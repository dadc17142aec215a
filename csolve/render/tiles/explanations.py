"""Repairs and worn sides in words, for someone who has the cards on the table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, groupby

from csolve.base.text import plural
from csolve.puzzles.tiles.board import SIDES, side_number
from csolve.puzzles.tiles.filling import Filled
from csolve.puzzles.tiles.mates import UNKNOWN
from csolve.puzzles.tiles.repairs import SIDE, TileRepair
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


def _side_in_words(side: str) -> str:
    return side if side in SIDES else f"{side} side"


def _corrections(puzzle: TilePuzzle, repairs: Sequence[TileRepair]) -> Iterator[str]:
    """A line for each side, with all the colours that could belong there."""
    for (piece, side), same_side in groupby(repairs, key=lambda one: (one.piece, one.side)):
        name = _piece_name(puzzle, piece)
        tile = puzzle.tiles[piece - 1]
        if side is None:
            mending = "swap its right and left" if len(tile) == 4 else "list it the other way round"
            yield f"  {name}, typed anticlockwise: {mending}"
        else:
            colours = " or ".join(str(repair.colour) for repair in same_side)
            yield f"  {name}, {_side_in_words(side)}: {colours}, not {tile[side_number(side)]}"


def _untried_suspects(puzzle: TilePuzzle, repairs: Sequence[TileRepair]) -> Iterator[str]:
    """A line for each colour that occurs once and has no mate, as a mistyped word does.

    Once a wrong half or a reversed card helps, no other colours are tried. That may be chance.
    """
    if puzzle.mates == "equal" or any(repair.kind == SIDE for repair in repairs):
        return
    uses = Counter(chain.from_iterable(puzzle.tiles))
    listed = {(repair.piece, repair.side) for repair in repairs}
    for piece, tile in enumerate(puzzle.tiles, 1):
        for side, colour in zip(puzzle.side_names, tile, strict=True):
            is_stray = uses[colour] == 1 and puzzle.mate_of[colour] not in uses
            if is_stray and (piece, side) not in listed:
                name = _piece_name(puzzle, piece)
                where = f"the {_side_in_words(side)} of {name}"
                yield f"Look at {where} too: {colour} occurs once and has no mate."


def repair_lines(
    puzzle: TilePuzzle, repairs: Sequence[TileRepair], changes: Sequence[TileRepair] | None
) -> list[str]:
    """`changes` is a smallest set of sides to change, if one is known."""
    if repairs:
        lines = list(_corrections(puzzle, repairs))
        which = "This correction" if len(lines) == 1 else "Any one of these corrections"
        return [f"{which} would solve it:", *lines, *_untried_suspects(puzzle, repairs)]
    if not changes:
        return []
    heading = f"No single slip explains it. {plural(len(changes), 'side')} must change, such as:"
    return [heading, *_corrections(puzzle, changes)]


def filled_lines(puzzle: TilePuzzle, filled: Sequence[Filled]) -> list[str]:
    lines = ["The sides typed as ? are:"]
    for one in filled:
        name = _piece_name(puzzle, one.piece)
        lines.append(f"  {name}, {_side_in_words(one.side)}: {_colour_in_words(one)}")
    return lines


def _colour_in_words(filled: Filled) -> str:
    if filled.colour == UNKNOWN:
        return "any colour"
    return f"{filled.colour}{_IS_FORCED[filled.forced]}"
