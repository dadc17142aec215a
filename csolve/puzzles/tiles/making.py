"""Random tile puzzles."""

from collections import Counter
from dataclasses import dataclass
from random import Random
from string import ascii_lowercase

from csolve.base.errors import OptionError
from csolve.puzzles.tiles.mates import Colour, Pairs
from csolve.puzzles.tiles.rules import ANY_RIM, FRAME_COLOUR, Pin, Tile, TilePuzzle, opposite

Solved = tuple[TilePuzzle, tuple[Tile, ...]]  # a puzzle, and the board that it was cut from
# Twins are tiles that look alike. The search for a puzzle without any gives up after this many
# redraws for each tile. A larger board gets no more redraws than one of `_MOST_TILES_COUNTED`.
_REDRAWS_PER_TILE = 200
_MOST_TILES_COUNTED = 400


@dataclass(frozen=True, kw_only=True)
class Design:
    """What to draw. Edges between two tiles of the frame take one of `rim_colours` further colours.

    A planted puzzle is a solved board, shuffled. Otherwise each side is drawn on its own.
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

    def draw(self, rng: Random) -> Solved:
        rows, columns = self.size
        blank = TilePuzzle(
            rows, columns, (Tile(0, 0, 0, 0),), rotate=self.rotate, wrap=self.wrap, reuse=True
        )
        sides = _Sides(self, blank, rng)
        if not self.twins:
            sides.redraw_twins()
        tiles = sides.tiles()
        board = tuple(tiles[: rows * columns])
        if self.reuse:
            one_of_each_kind = {blank.kind(tile): tile for tile in tiles}
            tiles = list(one_of_each_kind.values())
        rng.shuffle(tiles)
        if self.rotate:
            tiles = [tile.turned(rng.randrange(4)) for tile in tiles]
        pins = []
        if self.pinned:
            kinds = [blank.kind(tile) for tile in tiles]
            pins.append(Pin(row=1, column=1, piece=kinds.index(blank.kind(board[0])) + 1))
        puzzle = TilePuzzle(
            rows,
            columns,
            tuple(tiles),
            rotate=self.rotate,
            frame=self.frame,
            pins=tuple(pins),
            colours=0 if self.palette else self.colours + self.rim_colours,
            mates=self.mates,
            rim=self.rim,
            wrap=self.wrap,
            reuse=self.reuse,
        )
        return puzzle, board


class _Sides:
    """The four colours of each cell of the board, and then of each spare tile.

    `blank` is a puzzle of the right shape, whose own tiles do not matter.
    """

    def __init__(self, design: Design, blank: TilePuzzle, rng: Random) -> None:
        self._design = design
        self._blank = blank
        self._rng = rng
        # For each inner (cell, side), the (cell, side) that it touches.
        self._facing = {
            (cell, side): (other, opposite(side))
            for cell, around in enumerate(blank.neighbours)
            for side, other in around
        }
        self._rim = FRAME_COLOUR if design.frame else design.rim
        if self._rim == ANY_RIM:
            self._rim, _ = self._draw_pair(1, design.colours)
        cells = len(blank.cells) + design.spare
        self._colours: list[list[Colour]] = [[0] * 4 for _ in range(cells)]
        for cell in range(cells):
            for side in range(4):
                self._draw_side(cell, side, first=True)

    def _is_outer(self, cell: int, side: int) -> bool:
        return cell < len(self._blank.cells) and self._blank.outer(cell)[side]

    def _joins_rim_cells(self, cell: int, side: int) -> bool:
        """Whether this is an inner side that touches the rim at one of its ends."""
        if (cell, side) not in self._facing:
            return False
        return self._is_outer(cell, (side + 1) % 4) or self._is_outer(cell, (side - 1) % 4)

    def _draw_pair(self, least: int, most: int) -> tuple[Colour, Colour]:
        """A colour and its mate."""
        number = self._rng.randint(least, most)
        mates = self._design.mates
        if self._design.palette:
            one, other = self._design.palette[number - 1]
        elif mates == "equal":
            return number, number
        elif isinstance(mates, str):
            one, other = _numbered_pair(mates, number)
        else:
            return number, _listed_mate(mates, number)
        return (one, other) if self._rng.randrange(2) else (other, one)

    def _draw_side(self, cell: int, side: int, *, first: bool = False) -> None:
        """The first time round, a side that an earlier cell has settled keeps its colour."""
        design = self._design
        # A pair is drawn even if it is not used. The puzzle that a seed gives depends on that.
        if design.rim_colours and self._joins_rim_cells(cell, side):
            own, mate = self._draw_pair(design.colours + 1, design.colours + design.rim_colours)
        else:
            own, mate = self._draw_pair(1, design.colours)
        facing = self._facing.get((cell, side))
        if self._is_outer(cell, side) and self._rim is not None:
            self._colours[cell][side] = self._rim
        elif facing is None or not design.planted:
            self._colours[cell][side] = own
        elif not first or facing > (cell, side):
            other_cell, other_side = facing
            self._colours[cell][side] = own
            self._colours[other_cell][other_side] = mate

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
                self._draw_side(cell, self._rng.randrange(4))
            # On a large board, looking for the twins costs more than redrawing a few.
            redraws_left -= max(len(chosen), len(kinds) // 20)
        raise OptionError("no puzzle without twin tiles was drawn: give more `colours`")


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
