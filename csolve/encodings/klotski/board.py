"""Numbers the placements of a sliding-block puzzle. A placement is a kind of piece at a corner."""

from collections.abc import Iterable
from typing import NamedTuple

from csolve.puzzles.grid import Cell, Cells, corner, shifted
from csolve.puzzles.klotski.rules import PLACEMENT_RULES, Kind, KlotskiPuzzle, Position, beside
from csolve.puzzles.puzzle import uses_only

Mirror = list[int]  # by placement: the number of its mirror image


class Placement(NamedTuple):
    kind: int  # its index among the kinds of the puzzle
    corner: Cell
    cells: Cells


class Board:
    """Placements go kind by kind, and leave out those that walls or an axis put out of reach.

    A state is the set of the placements that hold a piece. It is won if it holds one placement of
    each of the `targets`, and none of those that are `barred` since the goal wants a cell empty.

        of_kind[k]      the placements of kind k
        neighbours[p]   by direction, the placement that is one step on from p
        covering[c]     the placements that cover cell c
        gaps            how many of those cells are empty in any state
    """

    def __init__(self, puzzle: KlotskiPuzzle) -> None:
        self.puzzle = puzzle
        self.placements: list[Placement] = []
        self.of_kind: list[range] = []
        for index, kind in enumerate(puzzle.kinds):
            first = len(self.placements)
            for at in _reachable_corners(puzzle, kind):
                self.placements.append(Placement(index, at, shifted(kind.shape, *at)))
            self.of_kind.append(range(first, len(self.placements)))
        self._number = {(kind, at): p for p, (kind, at, _) in enumerate(self.placements)}

        self.neighbours = [self._neighbours_of(placement) for placement in self.placements]
        self.covering: dict[Cell, list[int]] = {}
        for p, placement in enumerate(self.placements):
            for cell in sorted(placement.cells):
                self.covering.setdefault(cell, []).append(p)
        self.gaps = len(self.covering) - sum(map(len, puzzle.pieces.values()))

        kind_of_piece = [index for index, kind in enumerate(puzzle.kinds) for _ in kind.names]
        starts = zip(kind_of_piece, puzzle.start, strict=True)
        self.start = frozenset(self._number[kind, at] for kind, at in starts)
        self.targets = [
            self._placements_at(at, [kind_of_piece[piece] for piece in pieces])
            for at, pieces in puzzle.targets
        ]
        self.barred = frozenset(p for cell in puzzle.empty for p in self.covering.get(cell, ()))

    def _neighbours_of(self, placement: Placement) -> dict[str, int]:
        neighbours = {}
        for direction in self.puzzle.kinds[placement.kind].directions:
            there = placement.kind, beside(placement.corner, direction)
            if there in self._number:
                neighbours[direction] = self._number[there]
        return neighbours

    def _placements_at(self, at: Cell, kinds: list[int]) -> frozenset[int]:
        return frozenset(self._number[kind, at] for kind in kinds if (kind, at) in self._number)

    def is_won(self, state: frozenset[int]) -> bool:
        misses_a_target = any(map(state.isdisjoint, self.targets))
        return not misses_a_target and state.isdisjoint(self.barred)

    def position(self, placements: Iterable[int]) -> Position:
        return tuple(self.placements[p].corner for p in sorted(placements))

    def mirrors(self) -> list[Mirror]:
        """The flips of the board that map the placements and the goal onto themselves.

        Walls, gates, locks and shapes all show in the placements, so this one test covers them.
        """
        if not uses_only(self.puzzle, *PLACEMENT_RULES):
            return []
        flips = [
            self._flipped_cells(rows=False, columns=True),
            self._flipped_cells(rows=True, columns=False),
            self._flipped_cells(rows=True, columns=True),
        ]
        mirrors = map(self._mirror_of, flips)
        return [mirror for mirror in mirrors if mirror is not None and self._keeps_goal(mirror)]

    def _flipped_cells(self, *, rows: bool, columns: bool) -> dict[Cell, Cell]:
        """The image of each cell, if the rows, the columns or both are put in reverse order."""
        used_rows = [row for row, _ in self.covering]
        used_columns = [column for _, column in self.covering]
        row_sum = min(used_rows) + max(used_rows)
        column_sum = min(used_columns) + max(used_columns)
        images = {}
        for row, column in self.covering:
            new_row = row_sum - row if rows else row
            new_column = column_sum - column if columns else column
            images[row, column] = new_row, new_column
        return images

    def _mirror_of(self, flip: dict[Cell, Cell]) -> Mirror | None:
        """None unless the image of every placement is a placement of a piece in the same role."""
        roles = [self.puzzle.role(kind.names[0]) for kind in self.puzzle.kinds]
        number = {(roles[kind], cells): p for p, (kind, _, cells) in enumerate(self.placements)}
        mirror = []
        for kind, _, cells in self.placements:
            image = roles[kind], frozenset(flip[cell] for cell in cells)
            if image not in number:
                return None
            mirror.append(number[image])
        return mirror

    def _keeps_goal(self, mirror: Mirror) -> bool:
        targets = {image_of(target, mirror) for target in self.targets}
        return targets == set(self.targets) and image_of(self.barred, mirror) == self.barred


def image_of(placements: frozenset[int], mirror: Mirror) -> frozenset[int]:
    return frozenset([mirror[p] for p in placements])


def _reachable_corners(puzzle: KlotskiPuzzle, kind: Kind) -> list[Cell]:
    corners: set[Cell] = set()
    for name in kind.names:
        start = corner(puzzle.pieces[name])
        if start not in corners:
            corners.update(kind.reachable(start))
    return sorted(corners)
