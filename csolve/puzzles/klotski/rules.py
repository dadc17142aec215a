"""Sliding blocks: a board, its pieces and its goal.

A piece is located by its corner, the top left of its bounding box. Pieces are one kind, and
interchangeable, if neither their shapes, the goal, a gate nor a lock tells them apart. A position
lists the corners of all pieces, kind by kind.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from csolve.base import limits
from csolve.base.arguments import require_among, require_at_least, whole_numbers
from csolve.base.errors import Fault, InputError
from csolve.puzzles.grid import Cell, Cells, all_cells, anchored, corner, extent, shifted
from csolve.puzzles.klotski.options import METRIC, Metric
from csolve.puzzles.puzzle import Puzzle

METRICS = METRIC.choices
DIRECTIONS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
Position = tuple[Cell, ...]
# The rules that only say where a piece may lie, which way it goes, and what counts as the goal.
PLACEMENT_RULES = (
    "walls",
    "gates",
    "gate_piece",
    "more_gate_pieces",
    "axis",
    "horizontal",
    "vertical",
    "metric",
    "alike",
    "empty",
)


def beside(cell: Cell, direction: str) -> Cell:
    down, right = DIRECTIONS[direction]
    return cell[0] + down, cell[1] + right


class Role(NamedTuple):
    """All that tells a piece from others of its shape."""

    goal_piece: str  # the first piece of the goal whose place it may take, or "" if there is none
    passes_gates: bool
    is_horizontal: bool
    is_vertical: bool


@dataclass(frozen=True)
class Kind:
    """Interchangeable pieces, and the directions in which they may go.

    `spots` maps each corner where one fits to the cells that it then covers. Those are the bits of
    an integer, row by row from the lowest bit.
    """

    names: tuple[str, ...]
    shape: Cells
    directions: str
    spots: Mapping[Cell, int]

    def reachable(self, start: Cell) -> list[Cell]:
        """The corners that a piece could reach from `start` if it were alone on the board."""
        reached = [start]
        seen = {start}
        for here in reached:
            for direction in self.directions:
                there = beside(here, direction)
                if there in self.spots and there not in seen:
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
    metric: Metric = "step"
    title: str = field(default="", compare=False)
    notes: tuple[str, ...] = field(default=(), compare=False)
    assumed: tuple[str, ...] = field(default=(), compare=False)
    alike: tuple[frozenset[str], ...] = ()
    horizontal: frozenset[str] = frozenset()
    vertical: frozenset[str] = frozenset()
    more_gate_pieces: frozenset[str] = frozenset()
    empty: Cells = frozenset()
    goal_order: str | None = field(default=None, compare=False)  # if a number puzzle shows no goal

    if TYPE_CHECKING:  # The constructor takes more kinds of value than the fields then hold.

        def __init__(
            self,
            rows: int,
            columns: int,
            pieces: Mapping[str, Iterable[Sequence[int]]],
            goal: Mapping[str, Iterable[Sequence[int]]],
            walls: Iterable[Sequence[int]] = ...,
            gates: Iterable[Sequence[int]] = ...,
            gate_piece: str | None = ...,
            axis: bool = ...,
            metric: Metric = ...,
            title: str = ...,
            notes: tuple[str, ...] = ...,
            assumed: tuple[str, ...] = ...,
            alike: Iterable[Iterable[str]] = ...,
            horizontal: Iterable[str] = ...,
            vertical: Iterable[str] = ...,
            more_gate_pieces: Iterable[str] = ...,
            empty: Iterable[Sequence[int]] = ...,
            goal_order: str | None = ...,
        ) -> None: ...

    def __post_init__(self) -> None:
        require_at_least(1, rows=self.rows, columns=self.columns)
        for name in ("pieces", "goal"):
            object.__setattr__(self, name, _cells_by_piece(name, getattr(self, name)))
        for name in ("walls", "gates", "empty"):
            object.__setattr__(self, name, _as_cells(name, getattr(self, name)))
        for name in ("horizontal", "vertical", "more_gate_pieces"):
            object.__setattr__(self, name, frozenset(getattr(self, name)))
        groups = [frozenset(group) for group in self.alike]
        if any(isinstance(group, str) and group in self.pieces for group in self.alike):
            raise InputError('`alike` must list groups of pieces, as [["a", "b"]] does')
        object.__setattr__(self, "alike", tuple(sorted(groups, key=sorted)))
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
        if not self.walls | self.gates <= set(all_cells(self.rows, self.columns)):
            yield "a wall or a gate is off the board, whose rows and columns count from 0"
        named = self.horizontal.union(self.vertical, self.gate_pieces, *self.alike)
        if unknown := named - self.pieces.keys():
            yield f"there is no piece {min(unknown)}"
            return
        yield from self._faults_of_alike()
        if not self.empty <= self.floor.difference(*self.goal.values()):
            yield "a cell that must be empty is off the floor, or under a piece of the goal"
        if _overlap(self.pieces.values()):
            yield "pieces overlap in the board"
        if _overlap(self.goal.values()):
            yield "pieces overlap in the goal"
        yield from self._faults_of_pieces()

    def _faults_of_alike(self) -> Iterator[str]:
        if _overlap(self.alike):
            yield "a piece is in two groups of alike pieces"
        for group in self.alike:
            shapes = {anchored(self.pieces[name]) for name in group}
            if len(shapes) > 1:
                yield "alike pieces must have one shape"
                return

    def _faults_of_pieces(self) -> Iterator[str]:
        for name, cells in self.pieces.items():
            if not cells or not cells <= self.floor_for(name):
                yield f"piece {name} is not on the floor of the board"
        for name, cells in self.goal.items():
            if name not in self.pieces or anchored(cells) != anchored(self.pieces[name]):
                yield f"the goal's piece {name} has no match on the board"
            elif not any(cells <= self.floor_for(stand_in) for stand_in in self.stand_ins(name)):
                yield f"the goal of piece {name} is not on floor that it may cover"

    def chosen_metric(self, metric: str | None) -> Metric:
        require_among(METRICS, metric=metric)
        return cast(Metric, metric or self.metric)

    @cached_property
    def floor(self) -> Cells:
        return frozenset(all_cells(self.rows, self.columns)) - self.walls

    @cached_property
    def gate_pieces(self) -> frozenset[str]:
        if self.gate_piece:
            return self.more_gate_pieces | {self.gate_piece}
        return self.more_gate_pieces

    def floor_for(self, name: str) -> Cells:
        """The cells that this piece may cover."""
        if name in self.gate_pieces or not self.gates:
            return self.floor
        return self.floor - self.gates

    def stand_ins(self, name: str) -> frozenset[str]:
        """The pieces that may take this one's place in the goal, itself included."""
        for group in self.alike:
            if name in group:
                return group
        return frozenset([name])

    def role(self, name: str) -> Role:
        return Role(
            goal_piece=min(self.stand_ins(name) & self.goal.keys(), default=""),
            passes_gates=name in self.gate_pieces,
            is_horizontal=name in self.horizontal,
            is_vertical=name in self.vertical,
        )

    def kind_of(self, names: tuple[str, ...], shape: Cells) -> Kind:
        """The kind of these pieces, which have one role, if they lie in this shape."""
        first = names[0]
        return Kind(names, shape, self._directions(first, shape), self._spots(first, shape))

    def _directions(self, name: str, shape: Cells) -> str:
        """Under `axis`, a piece with no lock of its own goes along its longer side."""
        if name in self.horizontal:
            return "" if name in self.vertical else "LR"
        if name in self.vertical:
            return "UD"
        if self.axis:
            height, width = extent(shape)
            return "LR" if width >= height else "UD"
        return "".join(DIRECTIONS)

    def _spots(self, name: str, shape: Cells) -> dict[Cell, int]:
        height, width = extent(shape)
        at_origin = self._bits(shape)
        forbidden = ~self._bits(self.floor_for(name))
        spots = {}
        for row, column in all_cells(self.rows - height + 1, self.columns - width + 1):
            covered = at_origin << (row * self.columns + column)
            if not covered & forbidden:
                spots[row, column] = covered
        return spots

    def _bits(self, cells: Cells) -> int:
        return sum(1 << (row * self.columns + column) for row, column in cells)

    @cached_property
    def _names_by_kind(self) -> dict[tuple[Role, Cells], list[str]]:
        def largest_first(name: str) -> tuple[int, str]:
            return -len(self.pieces[name]), name

        groups: dict[tuple[Role, Cells], list[str]] = {}
        for name in sorted(self.pieces, key=largest_first):
            shape = anchored(self.pieces[name])
            groups.setdefault((self.role(name), shape), []).append(name)
        return groups

    @cached_property
    def kinds(self) -> tuple[Kind, ...]:
        """Largest shape first."""
        groups = self._names_by_kind.items()
        return tuple(self.kind_of(tuple(names), shape) for (_, shape), names in groups)

    @cached_property
    def kind_by_piece(self) -> dict[str, Kind]:
        """Each piece's kind, in the order of a position."""
        return {name: kind for kind in self.kinds for name in kind.names}

    @cached_property
    def start(self) -> Position:
        return tuple(corner(self.pieces[name]) for name in self.kind_by_piece)

    @cached_property
    def targets(self) -> list[tuple[Cell, list[int]]]:
        """Each corner where the goal wants a piece, and which indices of a position may fill it."""
        index_of = {name: index for index, name in enumerate(self.kind_by_piece)}
        targets = []
        for name, cells in self.goal.items():
            indices = sorted(index_of[stand_in] for stand_in in self.stand_ins(name))
            targets.append((corner(cells), indices))
        return targets

    @property
    def main_piece(self) -> str:
        """The largest piece that the goal names, like the classic red donkey, if there is one."""
        return next((name for name in self.kind_by_piece if name in self.goal), "")

    def is_won(self, position: Position) -> bool:
        for at, indices in self.targets:
            if not any(position[index] == at for index in indices):
                return False
        if not self.empty:
            return True
        return all(self.empty.isdisjoint(cells) for cells in self.cells_at(position).values())

    def canonical(self, position: Position) -> Position:
        """One form for all the positions that differ only by swapping equal pieces."""
        corners: list[Cell] = []
        for kind in self.kinds:
            first = len(corners)
            corners += sorted(position[first : first + len(kind.names)])
        return tuple(corners)

    def cells_at(self, position: Position) -> dict[str, Cells]:
        pairs = zip(self.kind_by_piece.items(), position, strict=True)
        return {name: shifted(kind.shape, *at) for (name, kind), at in pairs}


def _cells_by_piece(name: str, pieces: Any) -> dict[str, Cells]:
    if not isinstance(pieces, Mapping) or not all(isinstance(piece, str) for piece in pieces):
        raise InputError(f"`{name}` must map names to cells: for a grid, use csolve.parse_klotski")
    return {piece: _as_cells(name, cells) for piece, cells in pieces.items()}


def _as_cells(name: str, cells: Any) -> Cells:
    if isinstance(cells, frozenset) and all(
        type(cell) is tuple and len(cell) == 2 for cell in cells
    ):
        return cells
    listed = list(cells) if isinstance(cells, Iterable) else [cells]
    pairs = (whole_numbers(f"each cell of `{name}`", cell, 2) for cell in listed)
    return frozenset((row, column) for row, column in pairs)


def _overlap(sets: Collection[frozenset[object]]) -> bool:
    """Whether some two of these sets share a member."""
    return sum(map(len, sets)) != len(frozenset().union(*sets))
