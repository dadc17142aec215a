"""What each cell of a tile puzzle may show. Every engine starts from this.

An orientation is one way that a tile can lie. Identical tiles are one kind with several copies, and
the turns of a symmetric tile are one orientation, so no engine meets the same board twice. A cell's
domain is a bit set of orientations.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property
from itertools import compress
from typing import NamedTuple, TypeVar

from csolve.puzzles.puzzle import uses_only
from csolve.puzzles.tiles.board import Shape, Turn
from csolve.puzzles.tiles.mates import UNKNOWN, Colour
from csolve.puzzles.tiles.rules import (
    ANY_RIM,
    BOTTOM,
    FRAME_COLOUR,
    LAYOUT_RULES,
    LEFT,
    RIGHT,
    TOP,
    TURNING_RULES,
    Tile,
    TilePuzzle,
)

Assignment = tuple[int, ...]  # the orientation in each cell, row by row
_Label = TypeVar("_Label")
_MISSING = -1  # in place of an orientation that no tile has


def members(bits: int) -> list[int]:
    """The members of a bit set, in rising order.

    >>> members(0b1010)
    [1, 3]
    """
    digits = reversed(f"{bits:b}")
    return [index for index, digit in enumerate(digits) if digit == "1"]


def _by_side(faces: Sequence[Sequence[_Label]]) -> list[dict[_Label, int]]:
    """By side and label (a colour or a key), the bit set of the faces that have it there."""
    showing: list[dict[_Label, int]] = [{} for _ in faces[0]]
    for orientation, face in enumerate(faces):
        for shown, label in zip(showing, face, strict=True):
            shown[label] = shown.get(label, 0) | (1 << orientation)
    return showing


class Turning(NamedTuple):
    """One turn of the whole board. It solves the puzzle only if the turned tiles are there."""

    sources: list[int]  # by cell: the cell that its tile comes from
    shifts: list[int]  # by cell: the turns that its tile gains
    scarce: dict[int, int]  # the orientations that it could use too often, with their copies


class Domains:
    """The orientations of a puzzle's tiles, and those that each cell allows.

    With `anchor`, one tile may be kept from turning, so that no board is found again turned. Each
    solution then stands for `multiplier` solutions.

    Kinds, orientations and cells are numbered from 0.

    copies[kind]             how many such tiles a board may use
    orientations_of[kind]    its orientations, in the order of their turns
    orientations[n]          the face that orientation n shows; `number` is the inverse
    kind_of[n]               its kind
    names[n]                 the first piece, and its turns, that shows this face
    codes[n][side]           the number of the colour on that side
    wants[n][side]           the number of the colour that may touch it
    allowed[cell]            the cell's domain
    held                     the cells whose tile is given
    rims                     the colours that the rim could have, if it must have one
    board_turns              the turns of the board that could take one solution to another
    """

    def __init__(self, puzzle: TilePuzzle, *, anchor: bool = True) -> None:
        self.puzzle = puzzle
        copies = Counter(map(puzzle.kind, puzzle.tiles))
        self.copies = [len(puzzle.cells)] * len(copies) if puzzle.reuse else list(copies.values())
        self.orientations: list[Tile] = []
        self.kind_of: list[int] = []
        self.orientations_of: list[range] = []
        for kind, tile in enumerate(copies):
            faces = dict.fromkeys(map(tile.turned, puzzle.turns))
            first = len(self.orientations)
            self.orientations_of.append(range(first, first + len(faces)))
            self.orientations += faces
            self.kind_of += [kind] * len(faces)
        self.number = {face: orientation for orientation, face in enumerate(self.orientations)}
        self.names = self._first_pieces()
        self.held = set(puzzle.pinned)
        code_of_mate = {colour: puzzle.codes[mate] for colour, mate in puzzle.mate_of.items()}
        self.codes = [tuple(map(puzzle.codes.__getitem__, face)) for face in self.orientations]
        self.wants = [tuple(map(code_of_mate.__getitem__, face)) for face in self.orientations]
        self.rims = self._rim_colours()
        self.allowed = [self._domain(cell) for cell in range(len(puzzle.cells))]
        self.board_turns = list(filter(self._could_turn, puzzle.graph.turns))
        self.multiplier = 1
        if anchor and self._every_board_turns():
            self._anchor()
        self._reserve_pinned_tiles()
        if puzzle.uses_every_tile:
            self._place_tiles_that_fit_one_cell()

    def _first_pieces(self) -> dict[int, tuple[int, int]]:
        names: dict[int, tuple[int, int]] = {}
        for piece, tile in enumerate(self.puzzle.tiles, 1):
            for turns in self.puzzle.turns:
                names.setdefault(self.number[tile.turned(turns)], (piece, turns))
        return names

    @cached_property
    def _showing_colour(self) -> list[dict[Colour, int]]:
        return _by_side(self.orientations)

    @cached_property
    def showing(self) -> list[dict[int, int]]:
        """By side and code, the bit set of the orientations that have it there."""
        return _by_side(self.codes)

    @cached_property
    def _wanting(self) -> list[dict[int, int]]:
        return _by_side(self.wants)

    @cached_property
    def keys(self) -> list[tuple[int, ...]]:
        """For squares: by orientation and side, a number that two sides share if they match."""
        return [
            (codes[TOP], wants[RIGHT], wants[BOTTOM], codes[LEFT])
            for codes, wants in zip(self.codes, self.wants, strict=True)
        ]

    def _rim_colours(self) -> list[Colour]:
        puzzle = self.puzzle
        if puzzle.rim is None:
            return []
        if puzzle.rim != ANY_RIM:
            return [puzzle.rim]
        sides = Counter(colour for tile in puzzle.tiles for colour in tile)
        needed = 1 if puzzle.reuse else puzzle.graph.perimeter
        return [colour for colour in puzzle.mate_of if sides[colour] + sides[UNKNOWN] >= needed]

    def with_rim(self, cell: int, colour: Colour) -> int:
        """The orientations that can show this colour on each outer side of the cell."""
        fitting = -1  # Every bit is set.
        for shown in compress(self._showing_colour, self.puzzle.outer(cell)):
            fitting &= shown.get(colour, 0) | shown.get(UNKNOWN, 0)
        return fitting

    def by_rim(self) -> Iterator[Domains]:
        """These domains once for each colour that the rim may have."""
        if len(self.rims) < 2:
            yield self
            return
        for colour in self.rims:
            narrowed = copy(self)
            narrowed.rims = [colour]
            narrowed.allowed = [
                domain & self.with_rim(cell, colour) for cell, domain in enumerate(self.allowed)
            ]
            yield narrowed

    def _domain(self, cell: int) -> int:
        """The orientations that the frame, the rim and any pin allow in this cell."""
        puzzle = self.puzzle
        domain = (1 << len(self.orientations)) - 1
        if puzzle.frame:
            domain &= self.with_rim(cell, FRAME_COLOUR)
            for edge in puzzle.graph.around[cell]:
                domain &= ~self._showing_colour[edge.side].get(FRAME_COLOUR, 0)
        if puzzle.rim is not None:
            with_some_rim = 0
            for colour in self.rims:
                with_some_rim |= self.with_rim(cell, colour)
            domain &= with_some_rim
        if cell in self.pin_fits:
            domain &= sum(1 << orientation for orientation in self.pin_fits[cell])
        return domain

    def _copies_of(self, face: Tile) -> int:
        if face not in self.number:
            return 0
        return self.copies[self.kind_of[self.number[face]]]

    def _could_turn(self, turn: Turn) -> bool:
        """Whether there are enough tiles for some board, and also for that board turned."""
        puzzle = self.puzzle
        if not uses_only(puzzle, *LAYOUT_RULES, UNKNOWN):
            return False
        if puzzle.rotate:
            return True
        shifts = set(turn.shifts)
        usable = sum(
            min(self._copies_of(face), sum(self._copies_of(face.turned(n)) for n in shifts))
            for face in self.orientations
        )
        return usable >= len(puzzle.cells)

    def _every_board_turns(self) -> bool:
        """Whether each solution has every tile, and each of its turns is a solution too."""
        puzzle = self.puzzle
        is_free = uses_only(puzzle, *TURNING_RULES, UNKNOWN)
        return is_free and puzzle.rotate and puzzle.uses_every_tile

    def _anchor(self) -> None:
        """Of the turns of each solution, allow only one.

        A tile with no twin and no symmetry tells how the board is turned, so its turns are limited.
        """
        graph = self.puzzle.graph
        candidates = [
            orientations
            for orientations, copies in zip(self.orientations_of, self.copies, strict=True)
            if copies == 1 and len(orientations) == graph.sides
        ]
        if not candidates:
            return

        def frame_sides(orientations: range) -> int:
            return self.orientations[orientations[0]].count(FRAME_COLOUR)

        anchor = max(candidates, key=frame_sides)  # A corner tile prunes most.

        def top_left_code(turns: int) -> int:
            codes = self.codes[anchor[turns]]
            return max(codes[0], codes[-1])

        start = min(range(graph.sides), key=top_left_code)
        self.multiplier = len(self.board_turns) + 1
        banned: dict[Shape, int] = {}
        for cell, shape in enumerate(graph.shapes):
            if shape not in banned:
                left_out = set(range(graph.sides)).difference(graph.first_turns(cell, start))
                banned[shape] = sum(1 << anchor[turns] for turns in left_out)
            self.allowed[cell] &= ~banned[shape]

    def _reserve_pinned_tiles(self) -> None:
        """A kind whose copies are all pinned can lie in no other cell."""
        puzzle = self.puzzle
        tiles = (puzzle.tiles[pin.piece - 1] for pin in puzzle.pinned.values())
        pinned = Counter(self.kind_of[self.number[tile]] for tile in tiles)
        used_up = sum(self.bits(kind) for kind in pinned if pinned[kind] == self.copies[kind])
        if not used_up:
            return
        for cell in range(len(self.allowed)):
            if cell not in puzzle.pinned:
                self.allowed[cell] &= ~used_up

    def _place_tiles_that_fit_one_cell(self) -> None:
        """If every tile is used, a kind that fits only one cell must lie there."""
        cells_with = Counter(self.allowed)
        for kind in range(len(self.copies)):
            bits = self.bits(kind)
            fitting = [domain for domain in cells_with if domain & bits]
            if len(fitting) != 1:
                continue
            (domain,) = fitting
            # An earlier kind may have taken the cell, whose domain has then changed.
            if cells_with[domain] == 1 and domain in self.allowed:
                self.allowed[self.allowed.index(domain)] &= bits

    def bits(self, kind: int) -> int:
        """The orientations of a kind of tile, as a bit set."""
        orientations = self.orientations_of[kind]
        return (1 << orientations.stop) - (1 << orientations.start)

    def prune(self) -> Domains:
        """Drop each orientation that a neighbouring cell cannot match, until nothing changes.

        This is for the search and for cubes. A solver's own propagation does it as fast.
        """
        if not uses_only(self.puzzle, *LAYOUT_RULES):
            return self
        self._prune_cells_that_meet_themselves()
        matching: dict[tuple[int, int, int], int] = {}  # Many cells have the same domain.
        changed = set(range(len(self.allowed)))
        while changed:
            cell = changed.pop()
            domain = self.allowed[cell]
            for _, other, side, facing in self.puzzle.graph.around[cell]:
                key = domain, side, facing
                if key not in matching:
                    matching[key] = self._matching(*key)
                if self.allowed[other] & ~matching[key]:
                    self.allowed[other] &= matching[key]
                    changed.add(other)
        return self

    def _prune_cells_that_meet_themselves(self) -> None:
        """On a torus that is one cell wide or high, a tile must match its own opposite side."""
        for side, facing in {edge[2:] for edge in self.puzzle.edges if edge.one == edge.other}:
            showing = self.showing[facing]
            fitting = sum(bits & showing.get(code, 0) for code, bits in self._wanting[side].items())
            self.allowed = [domain & fitting for domain in self.allowed]

    def _matching(self, domain: int, side: int, facing: int) -> int:
        """The orientations whose side `facing` can meet this side of some member of the domain."""
        showing = self.showing[facing]
        wanted = (code for code, bits in self._wanting[side].items() if bits & domain)
        return sum(showing.get(code, 0) for code in wanted)

    def within(self, faces: Mapping[int, Tile]) -> Domains:
        """A copy in which these cells must show these faces."""
        narrowed = copy(self)
        narrowed.allowed = list(self.allowed)
        narrowed.held = self.held | faces.keys()
        for cell, face in faces.items():
            narrowed.allowed[cell] &= 1 << self.number[face]
        return narrowed

    def around(self, laid: Mapping[int, int]) -> Domains:
        """A copy with these orientations in these cells, and the tiles that are left elsewhere."""
        used = Counter(self.kind_of[orientation] for orientation in laid.values())
        used_up = sum(self.bits(kind) for kind in used if used[kind] >= self.copies[kind])
        remaining = ~used_up
        narrowed = copy(self)
        narrowed.allowed = [
            domain & (1 << laid[cell]) if cell in laid else domain & remaining
            for cell, domain in enumerate(self.allowed)
        ]
        return narrowed

    def faces(self, assignment: Sequence[int]) -> tuple[Tile, ...]:
        return tuple(self.orientations[orientation] for orientation in assignment)

    @cached_property
    def images(self) -> list[list[int]]:
        """By turns and orientation, what it becomes."""
        return [
            [self.number.get(face.turned(turns), _MISSING) for face in self.orientations]
            for turns in range(self.puzzle.sides_of_tile)
        ]

    @cached_property
    def turnings(self) -> list[Turning]:
        return [Turning(*turn, self._scarce_after(turn)) for turn in self.board_turns]

    def _scarce_after(self, turn: Turn) -> dict[int, int]:
        if self.puzzle.rotate:
            return {}
        demand = Counter[int]()
        for shift in set(turn.shifts):
            for orientation, image in enumerate(self.images[shift]):
                demand[image] += self.copies[self.kind_of[orientation]]
        supply = {n: 0 if n == _MISSING else self.copies[self.kind_of[n]] for n in demand}
        return {image: supply[image] for image in demand if demand[image] > supply[image]}

    @cached_property
    def pin_fits(self) -> dict[int, list[int]]:
        """The orientations that the pin of each pinned cell allows."""
        fits = {}
        for cell, pin in self.puzzle.pinned.items():
            fits[cell] = sorted({self.number[face] for face in self.puzzle.faces_allowed_by(pin)})
        return fits

    def turned(self, assignment: Assignment) -> Iterator[Assignment]:
        """The whole board's turns that also solve the puzzle. They need not differ."""
        for sources, shifts, scarce in self.turnings:
            turned = tuple(
                self.images[shift][assignment[cell]]
                for cell, shift in zip(sources, shifts, strict=True)
            )
            if scarce and any(uses > scarce.get(n, uses) for n, uses in Counter(turned).items()):
                continue
            if all(turned[cell] in fitting for cell, fitting in self.pin_fits.items()):
                yield turned

    @property
    def meets_turned_boards(self) -> bool:
        """Whether an engine can find a board and also a turn of it."""
        return bool(self.board_turns) and self.multiplier == 1
