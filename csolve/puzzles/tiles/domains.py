"""What each cell of a tile puzzle may show. Every engine starts from this.

An orientation is one way that a tile can lie. Identical tiles are one kind with several copies, and
the turns of a symmetric tile are one orientation, so no engine meets the same board twice. A cell's
domain is a bit set of orientations.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from functools import reduce
from operator import and_

from csolve.puzzles.tiles.rules import FRAME_COLOUR, LEFT, TOP, Tile, TilePuzzle, opposite

Assignment = tuple[int, ...]  # the orientation in each cell, row by row


def members(bits: int) -> list[int]:
    """
    >>> members(0b1010)
    [1, 3]
    """
    return [index for index, bit in enumerate(bin(bits)[:1:-1]) if bit == "1"]


class Domains:
    """With `anchor`, one tile is kept from turning, so each solution stands for `multiplier`."""

    def __init__(self, puzzle: TilePuzzle, *, anchor: bool = True) -> None:
        self.puzzle = puzzle
        copies = Counter(map(puzzle.kind, puzzle.tiles))
        self.copies = list(copies.values())
        self.orientations: list[Tile] = []
        self.kind_of: list[int] = []
        self.orientations_of: list[range] = []
        for kind, tile in enumerate(copies):
            orientations = dict.fromkeys(map(tile.turned, puzzle.turns))
            self.orientations_of.append(
                range(len(self.orientations), len(self.orientations) + len(orientations))
            )
            self.orientations += orientations
            self.kind_of += [kind] * len(orientations)
        self.number = {face: orientation for orientation, face in enumerate(self.orientations)}
        self.names: dict[int, tuple[int, int]] = {}  # the first piece and turns that show each
        for piece, tile in enumerate(puzzle.tiles, 1):
            for turns in puzzle.turns:
                self.names.setdefault(self.number[tile.turned(turns)], (piece, turns))
        self.held = set(puzzle.pinned)  # the cells whose tile is given
        self.showing: list[dict[int, int]] = [{} for _ in range(4)]  # [side][colour]: orientations
        for orientation, face in enumerate(self.orientations):
            for shown, colour in zip(self.showing, face, strict=True):
                shown[colour] = shown.get(colour, 0) | 1 << orientation
        self.allowed = [self._domain(index) for index in range(len(puzzle.tiles))]
        self.board_turns = [turns for turns in (1, 2, 3) if self._turns_onto_itself(turns)]
        self.multiplier = 1
        if anchor and puzzle.rotate and not puzzle.pins:
            self._anchor()
        self._reserve_forced_tiles()

    def _domain(self, index: int) -> int:
        puzzle, domain = self.puzzle, (1 << len(self.orientations)) - 1
        if puzzle.frame:
            zeros = (shown.get(FRAME_COLOUR, 0) for shown in self.showing)
            sides = zip(zeros, puzzle.rim(index), strict=True)
            domain = reduce(and_, (zero if outer else ~zero for zero, outer in sides), domain)
        if pin := puzzle.pinned.get(index):
            kind = self.kind_of[self.number[puzzle.tiles[pin.piece - 1]]]
            domain &= sum(
                1 << n
                for n in self.orientations_of[kind]
                if puzzle.pin_allows(pin, self.orientations[n])
            )
        return domain

    def _turns_onto_itself(self, turns: int) -> bool:
        puzzle = self.puzzle
        if turns % 2 and puzzle.rows != puzzle.columns:
            return False
        return puzzle.rotate or Counter(t.turned(turns) for t in puzzle.tiles) == Counter(
            puzzle.tiles
        )

    def _anchor(self) -> None:
        """A tile with no twin and no symmetry tells how the board is turned. Corners prune most."""
        faces, kinds = self.orientations, zip(self.orientations_of, self.copies, strict=True)
        if lone := [ways for ways, copies in kinds if copies == 1 and len(ways) == 4]:
            ways = max(lone, key=lambda ways: faces[ways[0]].count(FRAME_COLOUR))
            first = min(ways, key=lambda n: max(faces[n][TOP], faces[n][LEFT]))
            self.multiplier = len(self.board_turns) + 1
            spare_turns = range(4 // self.multiplier, 4)
            banned = sum(1 << ways[(first - ways[0] + turns) % 4] for turns in spare_turns)
            self.allowed = [domain & ~banned for domain in self.allowed]

    def _reserve_forced_tiles(self) -> None:
        """Pinned tiles are nowhere else, and a tile that fits one cell only is there."""
        held: dict[int, set[int]] = {}
        for index, pin in self.puzzle.pinned.items():
            kind = self.kind_of[self.number[self.puzzle.tiles[pin.piece - 1]]]
            held.setdefault(kind, set()).add(index)
        used_up = sum(self._bits(kind) for kind, at in held.items() if len(at) == self.copies[kind])
        for index in range(len(self.allowed)):
            if used_up and index not in self.puzzle.pinned:
                self.allowed[index] &= ~used_up
        shared = Counter(self.allowed)
        for kind in range(len(self.copies)):
            homes = [domain for domain in shared if domain & self._bits(kind)]
            if len(homes) == 1 and shared[homes[0]] == 1 and homes[0] in self.allowed:
                self.allowed[self.allowed.index(homes[0])] &= self._bits(kind)

    def _bits(self, kind: int) -> int:
        orientations = self.orientations_of[kind]
        return (1 << orientations.stop) - (1 << orientations.start)

    def prune(self) -> Domains:
        """Drop each orientation that a neighbouring cell cannot match, until nothing changes.

        This is for the search and for cubes. A solver's own propagation does it as fast.
        """
        around: list[list[tuple[int, int]]] = [[] for _ in self.allowed]
        for one, other, side in self.puzzle.edges:
            around[one].append((other, side))
            around[other].append((one, opposite(side)))
        matching: dict[tuple[int, int], int] = {}
        changed = set(range(len(self.allowed)))
        while changed:
            domain = self.allowed[index := changed.pop()]
            for other, side in around[index]:
                if (domain, side) not in matching:
                    facing = self.showing[opposite(side)]
                    shown = self.showing[side].items()
                    matching[domain, side] = sum(facing.get(c, 0) for c, n in shown if n & domain)
                if self.allowed[other] & ~matching[domain, side]:
                    self.allowed[other] &= matching[domain, side]
                    changed.add(other)
        return self

    def within(self, faces: Mapping[int, Tile]) -> Domains:
        """A copy in which these cells must show these faces."""
        narrowed = copy(self)
        narrowed.allowed, narrowed.held = list(self.allowed), self.held | faces.keys()
        for cell, face in faces.items():
            narrowed.allowed[cell] &= 1 << self.number[face]
        return narrowed

    def faces(self, assignment: Sequence[int]) -> tuple[Tile, ...]:
        return tuple(self.orientations[orientation] for orientation in assignment)

    def turned(self, assignment: Assignment) -> Iterator[Assignment]:
        """The whole board's turns that also solve the puzzle. They need not differ."""
        puzzle, faces = self.puzzle, self.faces(assignment)
        for turns in self.board_turns:
            rows = [faces[i : i + puzzle.columns] for i in range(0, len(faces), puzzle.columns)]
            for _ in range(turns):
                rows = list(zip(*rows[::-1], strict=True))
            shown = [face.turned(turns) for row in rows for face in row]
            if all(puzzle.pin_allows(pin, shown[index]) for index, pin in puzzle.pinned.items()):
                yield tuple(self.number[face] for face in shown)

    @property
    def meets_turned_boards(self) -> bool:
        """Whether an engine can find a board and also a turn of it."""
        return bool(self.board_turns) and self.multiplier == 1
