"""Rules out repairs by counting colours, which a SAT solver is very slow to do."""

from collections.abc import Hashable, Iterable, Iterator

from csolve.base.errors import OptionError
from csolve.puzzles.tiles import counting
from csolve.puzzles.tiles.repairs import TileRepair, repaired_tiles, with_tiles
from csolve.puzzles.tiles.rules import FRAME_COLOUR, TilePuzzle

Repairs = tuple[TileRepair, ...]


def hopeless(puzzle: TilePuzzle, candidates: Iterable[Repairs]) -> Iterator[Repairs]:
    """The candidates after which counting still refutes the puzzle.

    None is tried if the rim is free, since nearly any unpaired sides could lie there.
    """
    if counting.has_free_rim(puzzle):
        return
    is_refuted: dict[Hashable, bool] = {}
    for repairs in candidates:
        effect = tuple(_effect(puzzle, repair) for repair in repairs)
        if effect not in is_refuted:
            is_refuted[effect] = _has_obstacle(puzzle, repairs)
        if is_refuted[effect]:
            yield repairs


def _effect(puzzle: TilePuzzle, repair: TileRepair) -> Hashable:
    """All that counting sees of a repair: the colours that change, and the tile's zeros."""
    tile = puzzle.tiles[repair.piece - 1]
    effects: list[Hashable] = []
    for old, new in zip(tile, repair.applied_to(tile), strict=True):
        if old == new:
            effects.append(old == FRAME_COLOUR)
        else:
            effects.append((old, new))
    return tuple(effects)


def _has_obstacle(puzzle: TilePuzzle, repairs: Repairs) -> bool:
    try:
        return bool(counting.obstacles(with_tiles(puzzle, repaired_tiles(puzzle, repairs))))
    except OptionError:  # The rim's colour was on that side alone, so it is left to the solver.
        return False
