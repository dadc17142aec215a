"""Counting arguments that refute a tile puzzle at once, in the words of its maker."""

from collections import Counter
from collections.abc import Iterator

from csolve.puzzles.tiles.rules import (
    BOTTOM,
    FRAME_COLOUR,
    LEFT,
    RIGHT,
    SIDES,
    TOP,
    Tile,
    TilePuzzle,
    opposite,
)


def obstacles(puzzle: TilePuzzle) -> list[str]:
    """Reasons why there is no solution. An empty list proves nothing."""
    return frame_obstacles(puzzle) or list(_colour_obstacles(puzzle))


def frame_obstacles(puzzle: TilePuzzle) -> list[str]:
    """The tiles must bring the patterns of zeros that the cells need."""
    if not puzzle.frame:
        return []
    rims = (Tile(*puzzle.rim(index)) for index in range(len(puzzle.tiles)))
    zeros = (Tile(*(colour == FRAME_COLOUR for colour in tile)) for tile in puzzle.tiles)
    needed, given = Counter(map(puzzle.kind, rims)), Counter(map(puzzle.kind, zeros))
    return [
        f"The board needs {count} {_name(puzzle, pattern)}, and there are {given[pattern]}: "
        f"{count - given[pattern]} missing."
        for pattern, count in needed.items()
        if count > given[pattern]
    ]


def _name(puzzle: TilePuzzle, zeros: Tile) -> str:
    if not any(zeros):
        return "inner tiles (no 0)"
    if not puzzle.rotate:
        return "tiles with 0 at the " + " and ".join(
            s for s, z in zip(SIDES, zeros, strict=True) if z
        )
    if min(puzzle.rows, puzzle.columns) == 1:
        return f"tiles with 0 on {sum(zeros)} sides"
    return "edge tiles (one 0)" if sum(zeros) == 1 else "corner tiles (two 0s side by side)"


def _colour_obstacles(puzzle: TilePuzzle) -> Iterator[str]:
    """Each inner edge takes two sides of one colour, so the unpaired sides must fit on the rim."""
    shown = [Counter(tile[side] for tile in puzzle.tiles) for side in range(4)]
    if puzzle.frame:
        for colours in shown:
            del colours[FRAME_COLOUR]
    if puzzle.rotate:
        total = sum(shown, Counter[int]())
        odd = sorted(colour for colour, count in total.items() if count % 2)
        if puzzle.frame:
            for colour in odd:
                sides = f"an odd number of sides ({total[colour]})"
                yield f"Colour {colour} is on {sides}, so they cannot pair up: 1 missing."
        elif len(odd) > (rim := 2 * (puzzle.rows + puzzle.columns)):
            yield (
                f"{len(odd)} colours ({_listed(odd)}) are on an odd number of sides, and the rim "
                f"can take one side of only {rim}: {len(odd) - rim} sides are missing a partner."
            )
        return
    for side, rim in ((RIGHT, puzzle.rows), (BOTTOM, puzzle.columns)):
        one, other, room = SIDES[side], SIDES[opposite(side)], 0 if puzzle.frame else rim
        if (extra := shown[side] - shown[opposite(side)]).total() > room:
            counts = [
                f"colour {colour} is on {shown[side][colour]} {one} and "
                f"{shown[opposite(side)][colour]} {other}"
                for colour, _ in extra.most_common()
            ]
            yield (
                f"{extra.total()} {one} sides have no {other} side to meet ({_listed(counts)}), "
                f"and the rim takes {room}: {extra.total() - room} missing."
            )


def _listed(items: list[int] | list[str]) -> str:
    return "; ".join(map(str, items[:6])) + ("; ..." if items[6:] else "")


def most_matches(puzzle: TilePuzzle) -> int:
    """No board matches more inner edges than its sides can form pairs."""
    shown = [Counter(tile[side] for tile in puzzle.tiles) for side in range(4)]
    if puzzle.rotate:
        return min(len(puzzle.edges), sum(n // 2 for n in sum(shown, Counter[int]()).values()))
    across = min(puzzle.rows * (puzzle.columns - 1), (shown[LEFT] & shown[RIGHT]).total())
    return across + min(puzzle.columns * (puzzle.rows - 1), (shown[TOP] & shown[BOTTOM]).total())
