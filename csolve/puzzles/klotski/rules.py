"""Sliding blocks: a board, its pieces and its goal.

A piece is located by its corner, the top left of its bounding box. Pieces are one kind, and
interchangeable, if neither their shapes, the goal, a gate nor a lock tells them apart. A position
lists the corners of all pieces, kind by kind.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from csolve.base import limits
from csolve.base.arguments import require_among
from csolve.base.errors import Fault, InputError
from csolve.puzzles.grid import Cell, Cells, all_cells, anchored, corner, extent, shifted
from csolve.puzzles.puzzle import Puzzle

METRICS = ("step", "slide", "move")
DIRECTIONS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
Position = tuple[Cell, ...]
# The rules that only say where a piece may lie, which way it goes, and what counts as the goal.
PLACEMENT_RULES = (
    *("walls", "gates", "gate_piece", "more_gate_pieces"),
    *("axis", "horizontal", "vertical", "metric"),
    *("alike", "empty"),
)


def beside(cell: Cell, direction: str) -> Cell:
    down, right = DIRECTIONS[direction]
    return cell[0] + down, cell[1] + right


@dataclass(frozen=True)
class Kind:
    """Interchangeable pieces. `spots` maps each corner where one fits to its cells, as bits."""

    names: tuple[str, ...]
    shape: Cells
    directions: str
    spots: Mapping[Cell, int]

    def reachable(self, start: Cell) -> list[Cell]:
        """The corners that a piece could reach from `start` if it were alone on the board."""
        reached, seen = [start], {start}
        for here in reached:
            for direction in self.directions:
                if (there := beside(here, direction)) in self.spots and there not in seen:
                    seen.add(there)
                    reached.append(there)
        return sorted(reached)


@dataclass(frozen=True)
class KlotskiPuzzle(Puzzle):
    """`pieces` and `goal` map a piece's letter to its cells. `metric` is only the default one.

    Each group in `alike` may take each other's places in the goal, which also wants the cells in
    `empty` free. Pieces in `horizontal` or `vertical` keep to that axis; one in both cannot move.
    `gate_piece` and `more_gate_pieces` may cover `gates`. A piece's cells need not touch.
    """

    family = "klotski"

    rows: int
    columns: int
    pieces: Mapping[str, Cells]
    goal: Mapping[str, Cells]
    walls: Cells = frozenset()
    gates: Cells = frozenset()
    gate_piece: str | None = None
    axis: bool = False
    metric: str = "step"
    title: str = field(default="", compare=False)
    notes: tuple[str, ...] = field(default=(), compare=False)
    assumed: tuple[str, ...] = field(default=(), compare=False)
    alike: tuple[frozenset[str], ...] = ()
    horizontal: frozenset[str] = frozenset()
    vertical: frozenset[str] = frozenset()
    more_gate_pieces: frozenset[str] = frozenset()
    empty: Cells = frozenset()
    goal_order: str | None = field(default=None, compare=False)  # if a number puzzle shows no goal

    def __post_init__(self) -> None:
        for name in ("horizontal", "vertical", "more_gate_pieces", "empty"):
            object.__setattr__(self, name, frozenset(getattr(self, name)))
        object.__setattr__(self, "alike", tuple(sorted(map(frozenset, self.alike), key=sorted)))
        area = self.rows * self.columns
        limits.require_at_most(area, limits.KLOTSKI_CELLS, "cells on the board")
        self.chosen_metric(self.metric)
        if faults := [Fault(None, cause) for cause in self._faults()]:
            raise InputError(faults)
        placements = len(self._names_by_kind) * area
        limits.require_at_most(placements, limits.KLOTSKI_PLACEMENTS, "shapes times cells")

    def _faults(self) -> Iterator[str]:
        if not (self.goal or self.empty):
            yield "the goal shows no piece"
        grouped = [name for group in self.alike for name in group]
        named = {*grouped, *self.horizontal, *self.vertical, *self.more_gate_pieces}
        if strays := sorted(named - self.pieces.keys()):
            yield f"there is no piece {strays[0]}"
            return
        if len(grouped) != len(set(grouped)):
            yield "a piece is in two groups of alike pieces"
        if any(len({anchored(self.pieces[name]) for name in group}) > 1 for group in self.alike):
            yield "alike pieces must have one shape"
        if not self.empty <= self.floor.difference(*self.goal.values()):
            yield "a cell that must be empty is off the floor, or under a piece of the goal"
        for part, pieces in (("board", self.pieces), ("goal", self.goal)):
            if sum(map(len, pieces.values())) != len(frozenset().union(*pieces.values())):
                yield f"pieces overlap in the {part}"
        for name, cells in self.pieces.items():
            if not cells or not cells <= self.floor_for(name):
                yield f"piece {name} is not on the floor of the board"
        for name, cells in self.goal.items():
            if name not in self.pieces or anchored(cells) != anchored(self.pieces[name]):
                yield f"the goal's piece {name} has no match on the board"
            elif not any(cells <= self.floor_for(one) for one in self.stand_ins(name)):
                yield f"the goal of piece {name} is not on floor that it may cover"

    def chosen_metric(self, metric: str | None) -> str:
        require_among(METRICS, metric=metric)
        return metric or self.metric

    @cached_property
    def floor(self) -> Cells:
        return frozenset(all_cells(self.rows, self.columns)) - self.walls

    @cached_property
    def gate_pieces(self) -> frozenset[str]:
        return self.more_gate_pieces.union(filter(None, [self.gate_piece]))

    def floor_for(self, name: str) -> Cells:
        return self.floor if name in self.gate_pieces or not self.gates else self.floor - self.gates

    def stand_ins(self, name: str) -> frozenset[str]:
        """The pieces that may take this one's place in the goal, itself included."""
        return next((group for group in self.alike if name in group), frozenset([name]))

    def role(self, name: str) -> tuple[str, bool, bool, bool]:
        """All that tells this piece from others of its shape."""
        wanted = min(self.stand_ins(name) & self.goal.keys(), default="")
        return wanted, name in self.gate_pieces, name in self.horizontal, name in self.vertical

    def kind_of(self, names: tuple[str, ...], shape: Cells) -> Kind:
        height, width = extent(shape)
        locks = [
            own
            for own, held in (("LR", self.horizontal), ("UD", self.vertical))
            if names[0] in held
        ]
        if self.axis and not locks:
            locks = ["LR" if width >= height else "UD"]
        directions = "".join(way for way in DIRECTIONS if all(way in lock for lock in locks))
        outline, allowed = self._bits(shape), self._bits(self.floor_for(names[0]))
        spots = {}
        for row, column in all_cells(self.rows - height + 1, self.columns - width + 1):
            if not (bits := outline << (row * self.columns + column)) & ~allowed:
                spots[row, column] = bits
        return Kind(names, shape, directions, spots)

    def _bits(self, cells: Cells) -> int:
        return sum(1 << (row * self.columns + column) for row, column in cells)

    @cached_property
    def _names_by_kind(self) -> dict[tuple[object, Cells], list[str]]:
        groups: dict[tuple[object, Cells], list[str]] = {}
        for name in sorted(self.pieces, key=lambda name: (-len(self.pieces[name]), name)):
            groups.setdefault((self.role(name), anchored(self.pieces[name])), []).append(name)
        return groups

    @cached_property
    def kinds(self) -> tuple[Kind, ...]:
        """Largest shape first."""
        groups = self._names_by_kind.items()
        return tuple(self.kind_of(tuple(names), shape) for (_, shape), names in groups)

    @cached_property
    def slots(self) -> dict[str, Kind]:
        """Each piece's kind, in the order of a position."""
        return {name: kind for kind in self.kinds for name in kind.names}

    @cached_property
    def start(self) -> Position:
        return tuple(corner(self.pieces[name]) for name in self.slots)

    @cached_property
    def targets(self) -> list[tuple[Cell, list[int]]]:
        """Each corner where the goal wants a piece, and the indices of those that will do."""
        index = {name: n for n, name in enumerate(self.slots)}
        return [
            (corner(cells), sorted(index[one] for one in self.stand_ins(name)))
            for name, cells in self.goal.items()
        ]

    @property
    def donkey(self) -> str:
        """The largest piece that the goal names, if there is one."""
        return next((name for name in self.slots if name in self.goal), "")

    def is_won(self, position: Position) -> bool:
        if not all(any(position[n] == at for n in indices) for at, indices in self.targets):
            return False
        return not self.empty or all(map(self.empty.isdisjoint, self.cells_at(position).values()))

    def canonical(self, position: Position) -> Position:
        """One spelling for all the positions that differ only by swapping equal pieces."""
        corners: list[Cell] = []
        for kind in self.kinds:
            corners += sorted(position[len(corners) : len(corners) + len(kind.names)])
        return tuple(corners)

    def cells_at(self, position: Position) -> dict[str, Cells]:
        pairs = zip(self.slots.items(), position, strict=True)
        return {name: shifted(kind.shape, *at) for (name, kind), at in pairs}
