"""What each cell of a tile puzzle may show. Every engine starts from this.

An orientation is one way that a tile can lie. Identical tiles are one kind with several copies, and
the turns of a symmetric tile are one orientation, so no engine meets the same board twice. A cell's
domain is a bit set of orientations.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property, reduce
from itertools import compress
from operator import and_, or_
from typing import NamedTuple, TypeVar

from csolve.puzzles.puzzle import uses_only
from csolve.puzzles.tiles.mates import Colour
from csolve.puzzles.tiles.rules import (
    ANY_RIM,
    FRAME_COLOUR,
    LAYOUT_RULES,
    LEFT,
    TOP,
    Tile,
    TilePuzzle,
    opposite,
)

Assignment = tuple[int, ...]  # the orientation in each cell, row by row
_Mark = TypeVar("_Mark")


def members(bits: int) -> list[int]:
    """
    >>> members(0b1010)
    [1, 3]
    """
    return [index for index, bit in enumerate(bin(bits)[:1:-1]) if bit == "1"]


def _by_side(faces: Sequence[Sequence[_Mark]]) -> list[dict[_Mark, int]]:
    showing: list[dict[_Mark, int]] = [{} for _ in range(4)]
    for orientation, face in enumerate(faces):
        for shown, mark in zip(showing, face, strict=True):
            shown[mark] = shown.get(mark, 0) | 1 << orientation
    return showing


class Turning(NamedTuple):
    """One turn of the whole board. It solves the puzzle only if the turned tiles are there."""

    sources: list[int]  # by cell: the cell that its tile comes from
    images: list[int]  # by orientation: what it becomes, if some tile can lie so
    scarce: dict[int, int]  # the orientations whose image has fewer copies, with that number


class Domains:
    """With `anchor`, one tile is kept from turning, so each solution stands for `multiplier`."""

    def __init__(self, puzzle: TilePuzzle, *, anchor: bool = True) -> None:
        self.puzzle = puzzle
        copies = Counter(map(puzzle.kind, puzzle.tiles))
        self.copies = [len(puzzle.cells)] * len(copies) if puzzle.reuse else list(copies.values())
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
        self.keys = list(map(puzzle.keys, self.orientations))
        self.showing = _by_side(self.keys)  # [side][key]: the orientations that have it there
        self.rims = self._rim_colours()
        self.allowed = [self._domain(index) for index in range(len(puzzle.cells))]
        self.board_turns = [turns for turns in (1, 2, 3) if self._could_turn(turns)]
        self.multiplier = 1
        if anchor and self._every_board_turns():
            self._anchor()
        self._reserve_forced_tiles()

    @cached_property
    def _coloured(self) -> list[dict[Colour, int]]:
        return _by_side(self.orientations)

    def _rim_colours(self) -> list[Colour]:
        """Those that the rim could have."""
        puzzle = self.puzzle
        if puzzle.rim != ANY_RIM:
            return [] if puzzle.rim is None else [puzzle.rim]
        sides = Counter(colour for tile in puzzle.tiles for colour in tile)
        needed = 1 if puzzle.reuse else 2 * (puzzle.rows + puzzle.columns)
        return [colour for colour in puzzle.mate_of if sides[colour] >= needed]

    def with_rim(self, cell: int, colour: Colour) -> int:
        """The orientations that show this colour on each outer side of the cell."""
        sides = compress(self._coloured, self.puzzle.outer(cell))
        return reduce(and_, (shown.get(colour, 0) for shown in sides), -1)

    def by_rim(self) -> Iterator[Domains]:
        """These domains once for each colour that the rim may have."""
        if len(self.rims) < 2:
            yield self
        for colour in self.rims if self.rims[1:] else ():
            narrowed = copy(self)
            narrowed.rims = [colour]
            narrowed.allowed = [d & self.with_rim(n, colour) for n, d in enumerate(self.allowed)]
            yield narrowed

    def _domain(self, index: int) -> int:
        puzzle, domain = self.puzzle, (1 << len(self.orientations)) - 1
        if puzzle.frame:
            zeros = (shown.get(FRAME_COLOUR, 0) for shown in self._coloured)
            sides = zip(zeros, puzzle.outer(index), strict=True)
            domain = reduce(and_, (zero if outer else ~zero for zero, outer in sides), domain)
        if puzzle.rim is not None:
            domain &= reduce(or_, (self.with_rim(index, colour) for colour in self.rims), 0)
        if index in self.pin_fits:
            domain &= sum(1 << n for n in self.pin_fits[index])
        return domain

    def _copies_of(self, face: Tile) -> int:
        return self.copies[self.kind_of[self.number[face]]] if face in self.number else 0

    def _could_turn(self, turns: int) -> bool:
        """Whether there are enough tiles for some board, and also for that board turned."""
        puzzle = self.puzzle
        if turns % 2 and puzzle.rows != puzzle.columns:
            return False
        if not uses_only(puzzle, *LAYOUT_RULES):
            return False
        usable = sum(
            min(self._copies_of(face), self._copies_of(face.turned(turns)))
            for face in self.orientations
        )
        return usable >= len(puzzle.cells)

    def _every_board_turns(self) -> bool:
        """Whether each solution has every tile, and each of its turns is a solution too."""
        puzzle = self.puzzle
        is_free = uses_only(puzzle, "rotate", "frame", "rim", "mates", "wrap")
        return is_free and puzzle.rotate and puzzle.uses_every_tile

    def _anchor(self) -> None:
        """A tile with no twin and no symmetry tells how the board is turned. Corners prune most."""
        faces, kinds = self.orientations, zip(self.orientations_of, self.copies, strict=True)
        if lone := [ways for ways, copies in kinds if copies == 1 and len(ways) == 4]:
            ways = max(lone, key=lambda ways: faces[ways[0]].count(FRAME_COLOUR))
            first = min(ways, key=lambda n: max(self.keys[n][TOP], self.keys[n][LEFT]))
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
        used_up = sum(self.bits(kind) for kind, at in held.items() if len(at) == self.copies[kind])
        for index in range(len(self.allowed)):
            if used_up and index not in self.puzzle.pinned:
                self.allowed[index] &= ~used_up
        shared = Counter(self.allowed)
        for kind in range(len(self.copies)) if self.puzzle.uses_every_tile else ():
            homes = [domain for domain in shared if domain & self.bits(kind)]
            if len(homes) == 1 and shared[homes[0]] == 1 and homes[0] in self.allowed:
                self.allowed[self.allowed.index(homes[0])] &= self.bits(kind)

    def bits(self, kind: int) -> int:
        """The orientations of a kind of tile."""
        orientations = self.orientations_of[kind]
        return (1 << orientations.stop) - (1 << orientations.start)

    def prune(self) -> Domains:
        """Drop each orientation that a neighbouring cell cannot match, until nothing changes.

        This is for the search and for cubes. A solver's own propagation does it as fast.
        """
        for side in {side for one, other, side in self.puzzle.edges if one == other}:
            facing = self.showing[opposite(side)]
            meeting = sum(n & facing.get(key, 0) for key, n in self.showing[side].items())
            self.allowed = [domain & meeting for domain in self.allowed]
        matching: dict[tuple[int, int], int] = {}
        changed = set(range(len(self.allowed)))
        while changed:
            domain = self.allowed[index := changed.pop()]
            for side, other in self.puzzle.neighbours[index]:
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

    def around(self, laid: Mapping[int, int]) -> Domains:
        """A copy with these orientations in these cells, and the tiles that are left elsewhere."""
        used = Counter(self.kind_of[orientation] for orientation in laid.values())
        left = ~sum(self.bits(kind) for kind, count in used.items() if count >= self.copies[kind])
        narrowed = copy(self)
        narrowed.allowed = [
            domain & (1 << laid[cell] if cell in laid else left)
            for cell, domain in enumerate(self.allowed)
        ]
        return narrowed

    def faces(self, assignment: Sequence[int]) -> tuple[Tile, ...]:
        return tuple(self.orientations[orientation] for orientation in assignment)

    @cached_property
    def turnings(self) -> list[Turning]:
        return [self._turning(turns) for turns in self.board_turns]

    def _turning(self, turns: int) -> Turning:
        width, cells = self.puzzle.columns, len(self.puzzle.cells)
        rows: list[Sequence[int]] = [range(n, n + width) for n in range(0, cells, width)]
        for _ in range(turns):
            rows = list(zip(*rows[::-1], strict=True))
        images, scarce = [], {}
        for orientation, face in enumerate(self.orientations):
            image = face.turned(turns)
            images.append(self.number.get(image, orientation))
            if self._copies_of(image) < self._copies_of(face):
                scarce[orientation] = self._copies_of(image)
        return Turning([cell for row in rows for cell in row], images, scarce)

    @cached_property
    def pin_fits(self) -> dict[int, list[int]]:
        """The orientations that the pin of each pinned cell allows."""
        puzzle, fits = self.puzzle, {}
        for cell, pin in puzzle.pinned.items():
            turns = puzzle.turns if pin.turns is None else [pin.turns]
            fits[cell] = sorted({self.number[puzzle.tiles[pin.piece - 1].turned(n)] for n in turns})
        return fits

    def turned(self, assignment: Assignment) -> Iterator[Assignment]:
        """The whole board's turns that also solve the puzzle. They need not differ."""
        for sources, images, scarce in self.turnings:
            if any(assignment.count(orientation) > most for orientation, most in scarce.items()):
                continue
            turned = tuple(images[assignment[cell]] for cell in sources)
            if all(turned[cell] in fitting for cell, fitting in self.pin_fits.items()):
                yield turned

    @property
    def meets_turned_boards(self) -> bool:
        """Whether an engine can find a board and also a turn of it."""
        return bool(self.board_turns) and self.multiplier == 1
