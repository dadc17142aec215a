"""Edge-matching tiles: the puzzle, a board, and the check of one against the other."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from csolve.base import limits
from csolve.base.errors import Fault, InputError
from csolve.puzzles.grid import Cell, all_cells, place_name
from csolve.puzzles.puzzle import Puzzle

TOP, RIGHT, BOTTOM, LEFT = range(4)
SIDES = ("top", "right", "bottom", "left")
FRAME_COLOUR = 0


def opposite(side: int) -> int:
    return (side + 2) % 4


class Tile(NamedTuple):
    top: int
    right: int
    bottom: int
    left: int

    def turned(self, turns: int) -> Tile:
        """
        >>> Tile(1, 2, 3, 4).turned(1)
        Tile(top=4, right=1, bottom=2, left=3)
        """
        return Tile(*self[4 - turns :], *self[: 4 - turns])


class Pin(NamedTuple):
    """A piece held in a cell. All three count from 1. Without `turns` it may lie any way."""

    row: int
    column: int
    piece: int
    turns: int | None = None


class Placed(NamedTuple):
    """`piece` counts from 1 in file order; `turns` is clockwise; `tile` is as it lies."""

    piece: int
    turns: int
    tile: Tile


TileBoard = tuple[tuple[Placed, ...], ...]
Faces = Sequence[Tile | None]  # what each cell shows, row by row; None where it is empty


class Edge(NamedTuple):
    """An inner edge: `side` of cell `one` meets the opposite side of cell `other`."""

    one: int
    other: int
    side: int


@dataclass(frozen=True)
class TilePuzzle(Puzzle):
    """With `frame`, colour 0 lies on every outer edge and nowhere else."""

    family = "tiles"

    rows: int
    columns: int
    tiles: tuple[Tile, ...]
    rotate: bool = False
    frame: bool = False
    pins: tuple[Pin, ...] = ()
    colours: int = field(default=0, compare=False)  # as a file's header gave it
    title: str = field(default="", compare=False)
    notes: tuple[str, ...] = field(default=(), compare=False)
    sides: str | None = field(default=None, compare=False)  # the order that a file was read in
    assumed: tuple[str, ...] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "tiles", tuple(Tile(*tile) for tile in self.tiles))
        object.__setattr__(self, "pins", tuple(dict.fromkeys(Pin(*pin) for pin in self.pins)))
        require_board_size(self.rows, self.columns)
        if len(self.tiles) != (cells := self.rows * self.columns):
            size = f"{self.rows}x{self.columns}"
            raise InputError(f"a {size} board needs {cells} tiles, and there are {len(self.tiles)}")
        if min(map(min, self.tiles)) < 0:
            raise InputError("a colour cannot be negative")
        if faults := [Fault(None, cause) for cause in self._pin_faults()]:
            raise InputError(faults)

    def _pin_faults(self) -> Iterator[str]:
        for row, column, piece, turns in self.pins:
            name = f"the pin of piece {piece} at row {row}, column {column}"
            if not (1 <= row <= self.rows and 1 <= column <= self.columns):
                yield f"{name} is off the {self.rows}x{self.columns} board (count from 1)"
            if not 1 <= piece <= len(self.tiles):
                yield f"{name}: the pieces are numbered 1 to {len(self.tiles)}"
            if turns is not None and turns not in self.turns:
                yield f"{name}: " + ("turns are 0 to 3" if self.rotate else "turns need `rotate`")
        for (row, column), times in Counter(pin[:2] for pin in self.pins).items():
            if times > 1:
                yield f"row {row}, column {column} is pinned twice"
        for piece, times in Counter(pin.piece for pin in self.pins).items():
            if times > 1:
                yield f"piece {piece} is pinned twice"

    @property
    def turns(self) -> range:
        return range(4 if self.rotate else 1)

    @cached_property
    def cells(self) -> list[Cell]:
        return all_cells(self.rows, self.columns)

    @cached_property
    def edges(self) -> list[Edge]:
        width, count = self.columns, len(self.tiles)
        across = [Edge(i, i + 1, RIGHT) for i in range(count) if (i + 1) % width]
        return sorted(across + [Edge(i, i + width, BOTTOM) for i in range(count - width)])

    @cached_property
    def pinned(self) -> dict[int, Pin]:
        """The pins by the index of their cell."""
        return {(pin.row - 1) * self.columns + pin.column - 1: pin for pin in self.pins}

    def rim(self, index: int) -> tuple[bool, bool, bool, bool]:
        """Which sides of this cell are outer edges."""
        row, column = self.cells[index]
        return row == 0, column == self.columns - 1, row == self.rows - 1, column == 0

    def kind(self, tile: Tile) -> Tile:
        """The same value for all the tiles that can look alike."""
        return min(map(tile.turned, self.turns)) if self.rotate else tile

    def pin_allows(self, pin: Pin, face: Tile) -> bool:
        turns = self.turns if pin.turns is None else [pin.turns]
        return face in map(self.tiles[pin.piece - 1].turned, turns)

    def identify(self, faces: Faces) -> list[Placed | None]:
        """Which piece shows each face. None for an empty cell, or if no such piece is left."""
        pieces = {
            index: pin.piece
            for index, pin in self.pinned.items()
            if (face := faces[index]) is not None and self.pin_allows(pin, face)
        }
        spare: dict[Tile, list[int]] = {}
        held = {pin.piece for pin in self.pins}
        for piece in sorted(set(range(1, len(faces) + 1)) - set(pieces.values()),
                            key=lambda piece: (piece in held, piece), reverse=True):  # fmt: skip
            spare.setdefault(self.kind(self.tiles[piece - 1]), []).append(piece)
        placed: list[Placed | None] = [None] * len(faces)
        for index, face in enumerate(faces):
            if face is not None and (index in pieces or spare.get(self.kind(face))):
                piece = pieces.get(index) or spare[self.kind(face)].pop()
                turns = [t for t in self.turns if self.tiles[piece - 1].turned(t) == face]
                asked = self.pinned[index].turns if index in pieces else None
                placed[index] = Placed(piece, turns[0] if asked is None else asked, face)
        return placed

    def board_of(self, faces: Faces) -> TileBoard:
        """The rows of a full board that `piece_faults` has passed."""
        placed = [piece for piece in self.identify(faces) if piece is not None]
        width = self.columns
        return tuple(tuple(placed[i : i + width]) for i in range(0, len(placed), width))


def require_board_size(rows: int, columns: int, line: int | None = None) -> None:
    if rows < 1 or columns < 1:
        raise InputError("a board needs at least one row and one column", line)
    limits.require_at_most(rows * columns, limits.TILES, "tiles", line)


def faces_of(board: TileBoard) -> list[Tile]:
    return [placed.tile for row in board for placed in row]


def clashes(puzzle: TilePuzzle, faces: Faces) -> list[Edge]:
    return [
        edge
        for edge in puzzle.edges
        if (one := faces[edge.one]) is not None
        and (other := faces[edge.other]) is not None
        and one[edge.side] != other[opposite(edge.side)]
    ]


def piece_faults(puzzle: TilePuzzle, faces: Faces) -> list[str]:
    """What is wrong with a full or partial board, apart from clashes."""
    if len(faces) != len(puzzle.tiles):
        return [f"the board has {len(faces)} cells, and the puzzle has {len(puzzle.tiles)}"]
    faults = []
    kinds = set(map(puzzle.kind, puzzle.tiles))
    for index, (face, placed) in enumerate(zip(faces, puzzle.identify(faces), strict=True)):
        if face is None:
            continue
        where = place_name(puzzle.cells[index])
        if placed is None:
            colours = ", ".join(f"{side} {n}" for side, n in zip(SIDES, face, strict=True))
            why = "is used too often" if puzzle.kind(face) in kinds else "is not the puzzle's"
            faults.append(f"{where}: the tile ({colours}) {why}")
        if (pin := puzzle.pinned.get(index)) and not puzzle.pin_allows(pin, face):
            faults.append(f"{where}: piece {pin.piece} is pinned here")
        for side, colour, outer in zip(SIDES, face, puzzle.rim(index), strict=True):
            if puzzle.frame and outer != (colour == FRAME_COLOUR):
                rule = "the frame needs 0" if outer else "0 belongs on the frame only"
                faults.append(f"{where}: its {side} side is {colour}, and {rule}")
    return faults


def board_faults(puzzle: TilePuzzle, faces: Faces) -> list[str]:
    faults = piece_faults(puzzle, faces)
    for one, other, side in clashes(puzzle, faces) if len(faces) == len(puzzle.tiles) else ():
        first, second, facing = faces[one] or (), faces[other] or (), opposite(side)
        faults.append(
            f"{place_name(puzzle.cells[one])}: its {SIDES[side]} side is {first[side]}, but the "
            f"{SIDES[facing]} side of {place_name(puzzle.cells[other])} is {second[facing]}"
        )
    return faults
