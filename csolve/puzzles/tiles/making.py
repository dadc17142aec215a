"""Random tile puzzles."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from heapq import heapreplace
from itertools import chain, product
from random import Random
from string import ascii_lowercase

from csolve.base.errors import OptionError
from csolve.puzzles.tiles.mates import Colour, Pairs
from csolve.puzzles.tiles.rules import ANY_RIM, FRAME_COLOUR, Pin, Tile, TilePuzzle

Side = tuple[int, int]  # a cell, and one of its sides
Solved = tuple[TilePuzzle, tuple[Tile, ...]]  # a puzzle, and the board that it was cut from
# Twins are tiles that look alike. The search for a puzzle without any gives up after this many
# redraws for each tile. A larger board gets no more redraws than one of `_MOST_TILES_COUNTED`.
_REDRAWS_PER_TILE = 200
_MOST_TILES_COUNTED = 400


@dataclass(frozen=True, kw_only=True)
class Design:
    """What to draw. Edges between two tiles of the frame take one of `rim_colours` further colours.

    A planted puzzle is a solved board, shuffled. Otherwise each side is drawn on its own.
    A `board` takes the place of the `size`. With `pairs`, each is used on exactly one inner edge.
    """

    size: tuple[int, int]
    colours: int
    planted: bool = True
    rotate: bool = False
    frame: bool = False
    rim_colours: int = 0
    twins: bool = True
    mates: str | Pairs = "equal"
    palette: tuple[tuple[Colour, Colour], ...] = ()  # pairs to draw in place of the numbers
    rim: Colour | None = None
    wrap: bool = False
    reuse: bool = False
    spare: int = 0
    pinned: bool = False  # Hold the first cell's tile, so that a torus cannot be shifted.
    sides: int = 4
    board: str | None = None
    balanced: bool = False
    pairs: bool = False

    @property
    def blank(self) -> TilePuzzle:
        """A puzzle of the right shape, whose own tiles do not matter."""
        tiles = [[0] * self.sides]
        return TilePuzzle(
            *self.size, tiles, rotate=self.rotate, wrap=self.wrap, reuse=True, board=self.board
        )

    def draw(self, rng: Random) -> Solved:
        blank = self.blank
        kind: type[_Sides] = _BalancedSides if self.balanced else _Sides
        sides = (_DealtSides if self.pairs else kind)(self, blank, rng)
        if not self.twins:
            sides.redraw_twins()
        tiles = sides.tiles()
        board = tuple(tiles[: len(blank.cells)])
        if self.reuse:
            one_of_each_kind = {blank.kind(tile): tile for tile in tiles}
            tiles = list(one_of_each_kind.values())
        rng.shuffle(tiles)
        if self.rotate:
            tiles = [tile.turned(rng.randrange(self.sides)) for tile in tiles]
        pins = []
        if self.pinned:
            kinds = [blank.kind(tile) for tile in tiles]
            pins.append(Pin(row=1, column=1, piece=kinds.index(blank.kind(board[0])) + 1))
        puzzle = TilePuzzle(
            *self.size,
            tuple(tiles),
            rotate=self.rotate,
            frame=self.frame,
            pins=tuple(pins),
            colours=0 if self.palette else self.colours + self.rim_colours,
            mates=self.mates,
            rim=self.rim,
            wrap=self.wrap,
            reuse=self.reuse,
            board=self.board,
        )
        return puzzle, board


class _Sides:
    """The colours of each cell of the board, and then of each spare tile."""

    def __init__(self, design: Design, blank: TilePuzzle, rng: Random) -> None:
        self._design = design
        self._blank = blank
        self._rng = rng
        # For each inner (cell, side), the (cell, side) that it touches.
        self._facing = {
            (cell, side): (other, facing)
            for cell, other, side, facing in chain.from_iterable(blank.graph.around)
        }
        self._rim = FRAME_COLOUR if design.frame else design.rim
        if self._rim == ANY_RIM:
            self._rim, _ = self._draw_pair(1, design.colours)
        cells = len(blank.cells) + design.spare
        self._colours: list[list[Colour]] = [[0] * design.sides for _ in range(cells)]
        self._draw_all(list(product(range(cells), range(design.sides))))

    def _draw_all(self, sides: list[Side]) -> None:
        for side in sides:
            self._draw_side(*side, first=True)

    def _is_outer(self, cell: int, side: int) -> bool:
        return cell < len(self._blank.cells) and self._blank.outer(cell)[side]

    def _joins_rim_cells(self, cell: int, side: int) -> bool:
        """Whether this is an inner side that touches the rim at one of its ends."""
        if (cell, side) not in self._facing:
            return False
        return any(self._is_outer(cell, (side + step) % self._design.sides) for step in (1, -1))

    def _numbers_for(self, cell: int, side: int) -> tuple[int, int]:
        """The first and the last number of the colours that this side may have."""
        design = self._design
        if design.rim_colours and self._joins_rim_cells(cell, side):
            return design.colours + 1, design.colours + design.rim_colours
        return 1, design.colours

    def _draw_pair(self, least: int, most: int) -> tuple[Colour, Colour]:
        """A colour and its mate."""
        design = self._design
        one, other = _pair_of(design, self._rng.randint(least, most))
        has_halves = design.palette or (isinstance(design.mates, str) and design.mates != "equal")
        return (other, one) if has_halves and not self._rng.randrange(2) else (one, other)

    def _draw_side(self, cell: int, side: int, *, first: bool = False) -> None:
        """The first time round, a side that an earlier cell has settled keeps its colour."""
        design = self._design
        # A pair is drawn even if it is not used. The puzzle that a seed gives depends on that.
        own, mate = self._draw_pair(*self._numbers_for(cell, side))
        facing = self._facing.get((cell, side))
        if self._is_outer(cell, side) and self._rim is not None:
            self._colours[cell][side] = self._rim
        elif facing is None or not design.planted:
            self._colours[cell][side] = own
        elif not first or facing > (cell, side):
            other_cell, other_side = facing
            self._colours[cell][side] = own
            self._colours[other_cell][other_side] = mate

    def _redraw(self, cell: int, side: int) -> None:
        self._draw_side(cell, side)

    def _slots(self, sides: list[Side]) -> list[tuple[Side, ...]]:
        """Colour the rim. Return each other side, with the one that must be its mate if any."""
        slots: list[tuple[Side, ...]] = []
        for cell, side in sides:
            facing = self._facing.get((cell, side)) if self._design.planted else None
            if self._is_outer(cell, side) and self._rim is not None:
                self._colours[cell][side] = self._rim
            elif facing is None:
                slots.append(((cell, side),))
            elif facing > (cell, side):
                slots.append(((cell, side), facing))
        self._rng.shuffle(slots)
        return slots

    def _paint(self, slot: tuple[Side, ...], colours: Sequence[Colour]) -> None:
        for (cell, side), colour in zip(slot, colours, strict=False):
            self._colours[cell][side] = colour

    def tiles(self) -> list[Tile]:
        return [Tile(*colours) for colours in self._colours]

    def redraw_twins(self) -> None:
        """Draw a side of some twins again, until there are none."""
        redraws_left = _REDRAWS_PER_TILE * min(len(self._colours), _MOST_TILES_COUNTED)
        while redraws_left > 0:
            kinds = [self._blank.kind(tile) for tile in self.tiles()]
            copies = Counter(kinds)
            twins = [cell for cell, kind in enumerate(kinds) if copies[kind] > 1]
            if not twins:
                return
            chosen = self._rng.sample(twins, 1 + len(twins) // 4)
            for cell in chosen:
                self._redraw(cell, self._rng.randrange(self._design.sides))
            # On a large board, looking for the twins costs more than redrawing a few.
            redraws_left -= max(len(chosen), len(kinds) // 20)
        raise OptionError("no puzzle without twin tiles was drawn: give more `colours`")


class _DealtSides(_Sides):
    """Each pair of the palette lies on one inner edge."""

    def _draw_all(self, sides: list[Side]) -> None:
        for slot, pair in zip(self._slots(sides), self._design.palette, strict=True):
            self._paint(slot, self._rng.sample(pair, 2))


class _BalancedSides(_Sides):
    """Each edge takes one of the colours that are used least. The single sides then even it out."""

    def _draw_all(self, sides: list[Side]) -> None:
        slots = sorted(self._slots(sides), key=len, reverse=True)
        self._slot_of = {side: slot for slot in slots for side in slot}
        self._alike: dict[object, list[tuple[Side, ...]]] = {}
        uses = Counter(
            self._colours[cell][side] for cell, side in set(sides) - self._slot_of.keys()
        )
        queues: dict[tuple[int, int], list[tuple[int, float, int]]] = {}
        for slot in slots:
            least, most = numbers = self._numbers_for(*slot[0])
            self._alike.setdefault((numbers, len(slot)), []).append(slot)
            if numbers not in queues:
                usable = range(least, min(most, least + len(sides)) + 1)
                queues[numbers] = sorted((0, self._rng.random(), number) for number in usable)
            pair = self._rng.sample(self._least_used(queues[numbers], uses), 2)
            if len(slot) == 1:
                pair = [min(pair, key=uses.__getitem__)]
            uses.update(pair)
            self._paint(slot, pair)

    def _least_used(
        self, queue: list[tuple[int, float, int]], uses: Counter[Colour]
    ) -> tuple[Colour, Colour]:
        """`queue` is a heap of the numbers, by how often their pair was used when last seen."""
        while True:
            seen, _, number = queue[0]
            one, other = _pair_of(self._design, number)
            if seen == uses[one] + uses[other]:
                return one, other
            heapreplace(queue, (uses[one] + uses[other], self._rng.random(), number))

    def _redraw(self, cell: int, side: int) -> None:
        """Swap its colours with those of another such side, which keeps the balance."""
        if (slot := self._slot_of.get((cell, side))) is None:
            return
        other = self._rng.choice(self._alike[self._numbers_for(*slot[0]), len(slot)])
        ours, theirs = ([self._colours[c][s] for c, s in one] for one in (slot, other))
        self._paint(slot, theirs)
        self._paint(other, ours)


def _pair_of(design: Design, number: int) -> tuple[Colour, Colour]:
    """The colour with this number, from 1, and its mate."""
    if design.palette:
        return design.palette[number - 1]
    if design.mates == "equal":
        return number, number
    if isinstance(design.mates, str):
        return _numbered_pair(design.mates, number)
    return number, _listed_mate(design.mates, number)


def _listed_mate(mates: Pairs, colour: Colour) -> Colour:
    """The colour's mate in the list, or else the colour itself."""
    for one, other in mates:
        if colour == one:
            return colour if other is None else other
        if colour == other:
            return one
    return colour


def _numbered_pair(kind: str, number: int) -> tuple[Colour, Colour]:
    """Two colours that are mates under this kind of rule, counted from 1."""
    if kind == "sign":
        return number, -number
    if kind == "case":
        letter = ascii_lowercase[(number - 1) % len(ascii_lowercase)]
        return letter.upper(), letter
    return f"{number}/head", f"{number}/tail"
