"""Number puzzles: single cells, one gap, and a goal that gives every piece a place of its own."""

from csolve.puzzles.grid import Cell, is_connected
from csolve.puzzles.klotski.rules import DIRECTIONS, KlotskiPuzzle, beside
from csolve.puzzles.puzzle import uses_only


def is_number_puzzle(puzzle: KlotskiPuzzle) -> bool:
    """Parity and the pattern databases rest on this."""
    if not uses_only(puzzle, "walls", "metric", "empty"):
        return False
    has_one_gap = len(puzzle.pieces) == len(puzzle.floor) - 1
    are_single = all(len(cells) == 1 for cells in puzzle.pieces.values())
    return has_one_gap and are_single and puzzle.goal.keys() == puzzle.pieces.keys()


def destinations(puzzle: KlotskiPuzzle) -> tuple[dict[Cell, Cell], Cell]:
    """Where the content of each cell must go, the gap's included, and where the gap starts."""
    goes = {min(cells): min(puzzle.goal[name]) for name, cells in puzzle.pieces.items()}
    (gap,), (last,) = puzzle.floor - goes.keys(), puzzle.floor - {*goes.values()}
    return goes | {gap: last}, gap


def parity_obstacle(puzzle: KlotskiPuzzle) -> str:
    """Why parity rules out the goal, or nothing."""
    if not is_number_puzzle(puzzle):
        return ""
    goes, gap = destinations(puzzle)
    travel, swaps = abs(gap[0] - goes[gap][0]) + abs(gap[1] - goes[gap][1]), 0
    while goes:
        first, cell = goes.popitem()
        while cell != first:
            cell, swaps = goes.pop(cell), swaps + 1
    if (swaps - travel) % 2 == 0:
        return ""
    words = ("an even", "an odd")
    return (
        f"Each move swaps the gap with a piece. The gap needs {words[travel % 2]} number of moves "
        f"to reach its place, but the pieces need {words[swaps % 2]} number of swaps."
    )


def parity_decides(puzzle: KlotskiPuzzle) -> bool:
    """Whether nothing but parity can stand in the way.

    By Wilson's theorem that holds if no one cell cuts the board in two, and it is not a mere ring.
    """
    floor = puzzle.floor
    if not is_number_puzzle(puzzle) or not is_connected(floor):
        return False
    sides = [sum(beside(cell, way) in floor for way in DIRECTIONS) for cell in floor]
    if not puzzle.walls:
        return min(sides) > 1 and max(sides) > 2
    return max(sides) > 2 and all(is_connected(floor - {cell}) for cell in floor)
