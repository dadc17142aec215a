"""Counting arguments that refute a tile puzzle at once, in terms that a user can check."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import compress

from csolve.base.text import plural
from csolve.puzzles.puzzle import uses_only
from csolve.puzzles.tiles.board import SIDES
from csolve.puzzles.tiles.mates import Colour, rank
from csolve.puzzles.tiles.rules import (
    ANY_RIM,
    BOTTOM,
    FRAME_COLOUR,
    LAYOUT_RULES,
    RIGHT,
    Tile,
    TilePuzzle,
    opposite,
)

_MOST_LISTED = 6


def obstacles(puzzle: TilePuzzle) -> list[str]:
    """Reasons why there is no solution. An empty list proves nothing."""
    if reasons := frame_obstacles(puzzle):
        return reasons
    if not (puzzle.uses_every_tile and _has_a_fixed_supply(puzzle)):
        return []
    # Each inner edge takes a side and its mate, so the unpaired sides must fit on the rim.
    if _may_any_sides_meet(puzzle):
        return list(_obstacles_with_turns(puzzle))
    return list(_obstacles_without_turns(puzzle))


def _may_any_sides_meet(puzzle: TilePuzzle) -> bool:
    """Which sides cannot meet is used only for a rectangle."""
    return puzzle.rotate or puzzle.board is not None


def _has_a_fixed_supply(puzzle: TilePuzzle) -> bool:
    """Whether a board can show no more sides of a colour than the tiles have."""
    return uses_only(puzzle, "rotate", "frame", "rim", "pins", "mates", "wrap", "board")


def frame_obstacles(puzzle: TilePuzzle) -> list[str]:
    """The tiles must bring the patterns of zeros that the cells need."""
    if not (puzzle.frame and uses_only(puzzle, *LAYOUT_RULES)):
        return []
    outer_sides = (Tile(*puzzle.outer(cell)) for cell in range(len(puzzle.cells)))
    needed = Counter(map(puzzle.kind, outer_sides))
    given = Counter(puzzle.kind(_zeros_of(tile)) for tile in puzzle.tiles)
    reasons = []
    for zeros, count in needed.items():
        enough = 1 if puzzle.reuse else count
        if given[zeros] < enough:
            reasons.append(
                f"The board needs {count} {_describe_tiles(puzzle, zeros)}, "
                f"and there are {given[zeros]}: {count - given[zeros]} missing."
            )
    return reasons


def _zeros_of(tile: Tile) -> Tile:
    """A tile of booleans, which are true on the sides that have the frame's colour."""
    return Tile(*(colour == FRAME_COLOUR for colour in tile))


def _describe_tiles(puzzle: TilePuzzle, zeros: Tile) -> str:
    sides = list(compress(puzzle.side_names, zeros))
    if not sides:
        return "inner tiles (no 0)"
    if not puzzle.rotate:
        return "tiles with 0 at the " + " and ".join(sides)
    if puzzle.board:
        return f"tiles like '{' '.join('0' if is_zero else '*' for is_zero in zeros)}'"
    if min(puzzle.rows, puzzle.columns) == 1:
        return f"tiles with 0 on {len(sides)} sides"
    if len(sides) == 1:
        return "edge tiles (one 0)"
    return "corner tiles (two 0s side by side)"


def _obstacles_with_turns(puzzle: TilePuzzle) -> Iterator[str]:
    """Any side can meet any other, so all sides are counted together."""
    sides = sum(_colours_within_frame(puzzle), Counter[Colour]())
    perimeter = puzzle.graph.perimeter
    rim = _stated_rim(puzzle)
    if rim is not None:
        if sides[rim] < perimeter:
            yield f"The rim needs {perimeter} sides of colour {rim}, and there are {sides[rim]}."
            return
        sides -= Counter({rim: perimeter})
    unpaired = _unpaired(puzzle, sides)
    colours = sorted(unpaired, key=rank)
    if not has_free_rim(puzzle):
        for colour in colours:
            yield _explain_unpaired(puzzle, colour, sides[colour], unpaired[colour])
    elif unpaired.total() > perimeter:
        yield (
            f"{unpaired.total()} sides (of colours {_listed(colours)}) have no partner, "
            f"and the rim can take only {perimeter}: {unpaired.total() - perimeter} missing."
        )


def _explain_unpaired(puzzle: TilePuzzle, colour: Colour, sides: int, unpaired: int) -> str:
    mate = puzzle.mate_of[colour]
    if mate == colour:
        where = f"an odd number of sides ({sides})"
    else:
        where = f"{plural(sides, 'side')} and its mate on {sides - unpaired}"
        if mate is not None:
            where += f" ({mate})"
    if colour == puzzle.rim:
        where += ", the rim aside"
    return f"Colour {colour} is on {where}, so they cannot pair up: {unpaired} missing."


def _obstacles_without_turns(puzzle: TilePuzzle) -> Iterator[str]:
    """A right side can meet only a left side, and a bottom side only a top side."""
    colours = _colours_within_frame(puzzle)
    rim = _stated_rim(puzzle)
    its_mate_on = "" if puzzle.mates == "equal" else "its mate on "
    for side, rim_length in ((RIGHT, puzzle.rows), (BOTTOM, puzzle.columns)):
        near = colours[side]
        far = colours[opposite(side)]
        if rim is not None:
            near[rim] -= rim_length
            far[rim] -= rim_length
        partners = _partners(puzzle, far)
        # A unary plus drops any count that taking off the rim has made negative.
        unpaired = +near - +partners
        room = rim_length if has_free_rim(puzzle) else 0
        if unpaired.total() <= room:
            continue
        near_name = SIDES[side]
        far_name = SIDES[opposite(side)]
        counts = [
            f"colour {colour} is on {near[colour]} {near_name} and "
            f"{its_mate_on}{partners[colour]} {far_name}"
            for colour, _ in unpaired.most_common()
        ]
        yield (
            f"{unpaired.total()} {near_name} sides have no {far_name} side to meet "
            f"({_listed(counts)}), and the rim takes {room}: {unpaired.total() - room} missing."
        )


def _stated_rim(puzzle: TilePuzzle) -> Colour | None:
    return None if puzzle.rim == ANY_RIM else puzzle.rim


def has_free_rim(puzzle: TilePuzzle) -> bool:
    """Whether the board has outer edges whose colour the puzzle does not state."""
    return not puzzle.frame and not puzzle.wrap and _stated_rim(puzzle) is None


def _colours_by_side(puzzle: TilePuzzle) -> list[Counter[Colour]]:
    return [Counter(tile[side] for tile in puzzle.tiles) for side in range(puzzle.sides_of_tile)]


def _colours_within_frame(puzzle: TilePuzzle) -> list[Counter[Colour]]:
    """By side, how many tiles have each colour, apart from that of a frame."""
    by_side = _colours_by_side(puzzle)
    if puzzle.frame:
        for colours in by_side:
            del colours[FRAME_COLOUR]
    return by_side


def _partners(puzzle: TilePuzzle, sides: Counter[Colour]) -> Counter[Colour]:
    """How many of these sides each colour could meet."""
    return Counter(
        {colour: sides[mate] for colour, mate in puzzle.mate_of.items() if mate is not None}
    )


def _unpaired(puzzle: TilePuzzle, sides: Counter[Colour]) -> Counter[Colour]:
    """The sides that find no partner, if tiles turn."""
    unpaired = sides - _partners(puzzle, sides)
    for colour, count in sides.items():
        if puzzle.mate_of[colour] == colour and count % 2:
            unpaired[colour] += 1
    return unpaired


def _listed(items: Sequence[Colour]) -> str:
    text = "; ".join(map(str, items[:_MOST_LISTED]))
    return f"{text}; ..." if len(items) > _MOST_LISTED else text


def most_matches(puzzle: TilePuzzle) -> int:
    """No board matches more inner edges than its sides can form pairs."""
    if not _has_a_fixed_supply(puzzle):
        return len(puzzle.edges)
    colours = _colours_by_side(puzzle)
    if _may_any_sides_meet(puzzle):
        sides = sum(colours, Counter[Colour]())
        pairs = (sides.total() - _unpaired(puzzle, sides).total()) // 2
        return min(len(puzzle.edges), pairs)
    matches = 0
    for side, edges in Counter(edge.side for edge in puzzle.edges).items():
        paired = colours[side] & _partners(puzzle, colours[opposite(side)])
        matches += min(edges, paired.total())
    return matches
