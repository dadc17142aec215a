"""Counting arguments that refute a tile puzzle at once, in the words of its maker."""

from collections import Counter
from collections.abc import Iterator, Sequence

from csolve.base.text import plural
from csolve.puzzles.puzzle import uses_only
from csolve.puzzles.tiles.mates import Colour, rank
from csolve.puzzles.tiles.rules import (
    ANY_RIM,
    BOTTOM,
    FRAME_COLOUR,
    LAYOUT_RULES,
    RIGHT,
    SIDES,
    Tile,
    TilePuzzle,
    opposite,
)


def obstacles(puzzle: TilePuzzle) -> list[str]:
    """Reasons why there is no solution. An empty list proves nothing."""
    if reasons := frame_obstacles(puzzle):
        return reasons
    if puzzle.uses_every_tile and _has_a_fixed_supply(puzzle):
        return list(_colour_obstacles(puzzle))
    return []


def _has_a_fixed_supply(puzzle: TilePuzzle) -> bool:
    """Whether a board can show no more sides of a colour than the tiles have."""
    return uses_only(puzzle, "rotate", "frame", "rim", "pins", "mates", "wrap")


def frame_obstacles(puzzle: TilePuzzle) -> list[str]:
    """The tiles must bring the patterns of zeros that the cells need."""
    if not (puzzle.frame and uses_only(puzzle, *LAYOUT_RULES)):
        return []
    rims = (Tile(*puzzle.outer(index)) for index in range(len(puzzle.cells)))
    zeros = (Tile(*(colour == FRAME_COLOUR for colour in tile)) for tile in puzzle.tiles)
    needed, given = Counter(map(puzzle.kind, rims)), Counter(map(puzzle.kind, zeros))
    return [
        f"The board needs {count} {_name(puzzle, pattern)}, and there are {given[pattern]}: "
        f"{count - given[pattern]} missing."
        for pattern, count in needed.items()
        if given[pattern] < (1 if puzzle.reuse else count)
    ]


def _name(puzzle: TilePuzzle, zeros: Tile) -> str:
    if not any(zeros):
        return "inner tiles (no 0)"
    if not puzzle.rotate:
        return "tiles with 0 at the " + " and ".join(
            s for s, z in zip(SIDES, zeros, strict=True) if z
        )
    if min(puzzle.rows, puzzle.columns) == 1:
        return f"tiles with 0 on {zeros.count(True)} sides"
    return "edge tiles (one 0)" if zeros.count(True) == 1 else "corner tiles (two 0s side by side)"


def _colour_obstacles(puzzle: TilePuzzle) -> Iterator[str]:
    """Each inner edge takes a side and its mate, so the unpaired sides must fit on the rim."""
    shown, lengths = _shown(puzzle), (puzzle.columns, puzzle.rows) * 2
    if puzzle.frame:
        for colours in shown:
            del colours[FRAME_COLOUR]
    rim = None if puzzle.rim == ANY_RIM else puzzle.rim
    is_open = not (puzzle.frame or puzzle.wrap) and rim is None
    if puzzle.rotate:
        total = sum(shown, Counter[Colour]())
        if rim is not None and total[rim] < sum(lengths):
            yield f"The rim needs {sum(lengths)} sides of colour {rim}, and there are {total[rim]}."
            return
        inner = total - Counter({} if rim is None else {rim: sum(lengths)})
        yield from _unpaired(puzzle, inner, sum(lengths) * is_open)
        return
    for side in (RIGHT, BOTTOM):
        one, other = SIDES[side], SIDES[opposite(side)]
        if rim is not None:
            shown[side][rim] -= lengths[side]
            shown[opposite(side)][rim] -= lengths[side]
        facing = _facing(puzzle, shown[opposite(side)])
        if (extra := +shown[side] - +facing).total() > (room := lengths[side] * is_open):
            counts = [
                f"colour {colour} is on {shown[side][colour]} {one} and "
                f"{'' if puzzle.mates == 'equal' else 'its mate on '}{facing[colour]} {other}"
                for colour, _ in extra.most_common()
            ]
            yield (
                f"{extra.total()} {one} sides have no {other} side to meet ({_listed(counts)}), "
                f"and the rim takes {room}: {extra.total() - room} missing."
            )


def _unpaired(puzzle: TilePuzzle, sides: Counter[Colour], room: int) -> Iterator[str]:
    left = _left_over(puzzle, sides)
    for colour in sorted(left, key=rank) if not room else ():
        if (mate := puzzle.mate_of[colour]) == colour:
            why = f"an odd number of sides ({sides[colour]})"
        else:
            why = f"{plural(sides[colour], 'side')} and its mate on {sides[colour] - left[colour]}"
            why += "" if mate is None else f" ({mate})"
        inner = ", the rim aside" if colour == puzzle.rim else ""
        yield f"Colour {colour} is on {why}{inner}, so they cannot pair up: {left[colour]} missing."
    if 0 < room < left.total():
        yield (
            f"{left.total()} sides (of colours {_listed(sorted(left, key=rank))}) have no partner, "
            f"and the rim can take only {room}: {left.total() - room} missing."
        )


def _shown(puzzle: TilePuzzle) -> list[Counter[Colour]]:
    return [Counter(tile[side] for tile in puzzle.tiles) for side in range(4)]


def _facing(puzzle: TilePuzzle, sides: Counter[Colour]) -> Counter[Colour]:
    """How many of these sides each colour could meet."""
    return Counter({c: sides[mate] for c, mate in puzzle.mate_of.items() if mate is not None})


def _left_over(puzzle: TilePuzzle, sides: Counter[Colour]) -> Counter[Colour]:
    """The sides that find no partner, if tiles turn."""
    odd = Counter({c: count % 2 for c, count in sides.items() if puzzle.mate_of[c] == c})
    return sides - _facing(puzzle, sides) + odd


def _listed(items: Sequence[Colour]) -> str:
    return "; ".join(map(str, items[:6])) + ("; ..." if items[6:] else "")


def most_matches(puzzle: TilePuzzle) -> int:
    """No board matches more inner edges than its sides can form pairs."""
    shown = _shown(puzzle)
    if not _has_a_fixed_supply(puzzle):
        return len(puzzle.edges)
    if puzzle.rotate:
        total = sum(shown, Counter[Colour]())
        return min(len(puzzle.edges), (total.total() - _left_over(puzzle, total).total()) // 2)
    edges = Counter(side for _, _, side in puzzle.edges)
    return sum(
        min(count, (shown[side] & _facing(puzzle, shown[opposite(side)])).total())
        for side, count in edges.items()
    )
