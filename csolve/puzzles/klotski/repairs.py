"""What would make a jammed board solvable, and how near to its goal a position is."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from csolve.puzzles.grid import Cell
from csolve.puzzles.klotski.rules import DIRECTIONS, KlotskiPuzzle, Position, beside

REMOVE = "remove"
OPEN = "open"


@dataclass(frozen=True)
class KlotskiRepair:
    """Kind "remove" takes `piece` off the board. Kind "open" turns one wall cell into floor.

    `row` and `column` count from 1. `length` is that of a shortest plan after the repair.
    """

    kind: str
    piece: str | None = None
    row: int | None = None
    column: int | None = None
    length: int | None = None

    def applied_to(self, puzzle: KlotskiPuzzle) -> KlotskiPuzzle:
        if self.row is not None and self.column is not None:
            return replace(puzzle, walls=puzzle.walls - {(self.row - 1, self.column - 1)})
        gone = {self.piece}
        return replace(
            puzzle,
            pieces={name: cells for name, cells in puzzle.pieces.items() if name not in gone},
            alike=tuple(group - gone for group in puzzle.alike if group - gone),
            horizontal=puzzle.horizontal - gone,
            vertical=puzzle.vertical - gone,
            gate_piece=None,
            more_gate_pieces=puzzle.gate_pieces - gone,
        )


def candidates_of(puzzle: KlotskiPuzzle) -> Iterator[KlotskiRepair]:
    """Each piece that the goal does not show, and each wall that a piece could touch."""
    for name in sorted(puzzle.pieces.keys() - puzzle.goal.keys()):
        yield KlotskiRepair(REMOVE, name)
    for row, column in sorted(puzzle.walls):
        if any(beside((row, column), direction) in puzzle.floor for direction in DIRECTIONS):
            yield KlotskiRepair(OPEN, row=row + 1, column=column + 1)


def rows_and_columns_between(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def distance_to_goal(puzzle: KlotskiPuzzle, position: Position) -> int:
    """The least total of rows and columns between the goal's places and a piece for each."""
    distances = [
        {index: rows_and_columns_between(position[index], target) for index in indices}
        for target, indices in puzzle.targets
    ]
    nearest_pieces = {min(by_piece, key=by_piece.__getitem__) for by_piece in distances}
    if len(nearest_pieces) == len(distances):  # No two places want the same piece.
        return sum(min(by_piece.values()) for by_piece in distances)
    return _cheapest_assignment(distances, len(position))


def _cheapest_assignment(distances: list[dict[int, int]], pieces: int) -> int:
    """Give each place a piece of its own. The other pieces go to dummy places, at no cost."""
    from ortools.graph.python.linear_sum_assignment import SimpleLinearSumAssignment

    dummies = [dict.fromkeys(range(pieces), 0)] * (pieces - len(distances))
    assignment = SimpleLinearSumAssignment()
    for place, by_piece in enumerate(distances + dummies):
        for piece, distance in by_piece.items():
            assignment.add_arc_with_cost(place, piece, distance)
    assignment.solve()
    return int(assignment.optimal_cost())
