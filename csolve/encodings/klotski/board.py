"""Numbers the placements of a sliding-block puzzle. A placement is a kind of piece at a corner."""

from collections.abc import Iterable
from typing import NamedTuple

from csolve.puzzles.grid import Cell, Cells, shifted
from csolve.puzzles.klotski.rules import PLACEMENT_RULES, KlotskiPuzzle, Position, beside
from csolve.puzzles.puzzle import uses_only


class Placement(NamedTuple):
    kind: int
    corner: Cell
    cells: Cells


class Board:
    """Placements go kind by kind, and leave out those that walls or an axis put out of reach."""

    def __init__(self, puzzle: KlotskiPuzzle) -> None:
        self.puzzle = puzzle
        starts = dict(zip(puzzle.slots, puzzle.start, strict=True))
        self.placements: list[Placement] = []
        self.of_kind: list[range] = []
        for index, kind in enumerate(puzzle.kinds):
            corners: set[Cell] = set()
            for name in kind.names:
                if starts[name] not in corners:
                    corners.update(kind.reachable(starts[name]))
            self.of_kind.append(range(len(self.placements), len(self.placements) + len(corners)))
            self.placements += [
                Placement(index, at, shifted(kind.shape, *at)) for at in sorted(corners)
            ]
        number = {(kind, at): p for p, (kind, at, _) in enumerate(self.placements)}
        self.neighbours: list[dict[str, int]] = [
            {
                direction: number[kind, beside(at, direction)]
                for direction in puzzle.kinds[kind].directions
                if (kind, beside(at, direction)) in number
            }
            for kind, at, _ in self.placements
        ]
        self.covering: dict[Cell, list[int]] = {}
        for p, placement in enumerate(self.placements):
            for cell in sorted(placement.cells):
                self.covering.setdefault(cell, []).append(p)
        self.gaps = len(self.covering) - sum(map(len, puzzle.pieces.values()))
        kinds = [index for index, kind in enumerate(puzzle.kinds) for _ in kind.names]
        self.start = frozenset(number[pair] for pair in zip(kinds, puzzle.start, strict=True))
        # A goal holds one placement of each target, and none of those that cover an empty cell.
        self.targets = [
            frozenset(number[kinds[n], at] for n in indices if (kinds[n], at) in number)
            for at, indices in puzzle.targets
        ]
        self.barred = frozenset(p for cell in puzzle.empty for p in self.covering.get(cell, ()))

    def is_won(self, state: frozenset[int]) -> bool:
        return not any(map(state.isdisjoint, self.targets)) and state.isdisjoint(self.barred)

    def position(self, placements: Iterable[int]) -> Position:
        return tuple(self.placements[p].corner for p in sorted(placements))

    def mirrors(self) -> list[list[int]]:
        """The flips that map placements and the goal onto themselves, as renumberings.

        Walls, gates, locks and shapes all show in the placements, so this one test covers them.
        """
        puzzle = self.puzzle
        if not uses_only(puzzle, *PLACEMENT_RULES):
            return []
        labels = [puzzle.role(kind.names[0]) for kind in puzzle.kinds]
        goal = {*self.targets}, self.barred
        number = {(labels[kind], cells): p for p, (kind, _, cells) in enumerate(self.placements)}
        rows, columns = ([*axis] for axis in zip(*self.covering, strict=True))
        tall, wide = min(rows) + max(rows), min(columns) + max(columns)
        found = []
        for upend, flip in ((False, True), (True, False), (True, True)):
            image = [
                number.get((label, frozenset(
                    (tall - row if upend else row, wide - column if flip else column)
                    for row, column in cells
                )), -1)
                for label, cells in number
            ]  # fmt: skip
            *targets, barred = (
                frozenset(image[p] for p in some) for some in (*self.targets, self.barred)
            )
            if -1 not in image and ({*targets}, barred) == goal:
                found.append(image)
        return found
