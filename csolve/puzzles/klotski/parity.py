"""Number puzzles: single cells, one gap, and a goal that gives every piece a place of its own."""

from csolve.puzzles.grid import Cell, is_connected
from csolve.puzzles.klotski.rules import DIRECTIONS, KlotskiPuzzle, beside
from csolve.puzzles.puzzle import uses_only


def is_number_puzzle(puzzle: KlotskiPuzzle) -> bool:
    """The parity argument and the pattern databases hold only for these."""
    if not uses_only(puzzle, "walls", "metric", "empty"):
        return False
    has_one_gap = len(puzzle.pieces) == len(puzzle.floor) - 1
    are_single = all(len(cells) == 1 for cells in puzzle.pieces.values())
    return has_one_gap and are_single and puzzle.goal.keys() == puzzle.pieces.keys()


def destinations(puzzle: KlotskiPuzzle) -> tuple[dict[Cell, Cell], Cell]:
    """Where the content of each cell must go, the gap's included, and where the gap starts."""
    destination = {min(cells): min(puzzle.goal[name]) for name, cells in puzzle.pieces.items()}
    (gap,) = puzzle.floor - destination.keys()
    (gap_home,) = puzzle.floor - set(destination.values())
    destination[gap] = gap_home
    return destination, gap


def _swaps_to_sort(destination: dict[Cell, Cell]) -> int:
    """A cycle of n cells takes n - 1 swaps."""
    unvisited = dict(destination)
    swaps = 0
    while unvisited:
        first, cell = unvisited.popitem()
        while cell != first:
            cell = unvisited.pop(cell)
            swaps += 1
    return swaps


def _even_or_odd(number: int) -> str:
    return "an odd" if number % 2 else "an even"


def parity_obstacle(puzzle: KlotskiPuzzle) -> str:
    """Why parity rules out the goal, or nothing."""
    if not is_number_puzzle(puzzle):
        return ""
    destination, gap = destinations(puzzle)
    row, column = gap
    home_row, home_column = destination[gap]
    gap_moves = abs(row - home_row) + abs(column - home_column)
    swaps = _swaps_to_sort(destination)
    if swaps % 2 == gap_moves % 2:
        return ""
    return (
        f"Each move swaps the gap with a piece. The gap needs {_even_or_odd(gap_moves)} number of "
        f"moves to reach its place, but the pieces need {_even_or_odd(swaps)} number of swaps."
    )


def parity_decides(puzzle: KlotskiPuzzle) -> bool:
    """Whether nothing but parity can stand in the way.

    By Wilson's theorem that holds if no one cell cuts the board in two, and it is not a mere ring.
    """
    floor = puzzle.floor
    if not is_number_puzzle(puzzle) or not is_connected(floor):
        return False
    neighbours = [sum(beside(cell, way) in floor for way in DIRECTIONS) for cell in floor]
    is_line_or_ring = max(neighbours) <= 2
    if is_line_or_ring:
        return False
    if not puzzle.walls:  # No one cell cuts a rectangle that is more than a line.
        return True
    return all(is_connected(floor - {cell}) for cell in floor)
