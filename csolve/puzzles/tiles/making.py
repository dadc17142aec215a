"""Random tile puzzles."""

from collections import Counter
from dataclasses import dataclass
from random import Random
from string import ascii_lowercase

from csolve.base.errors import OptionError
from csolve.puzzles.tiles.mates import Colour, Pairs
from csolve.puzzles.tiles.rules import ANY_RIM, FRAME_COLOUR, Pin, Tile, TilePuzzle, opposite

Solved = tuple[TilePuzzle, tuple[Tile, ...]]  # a puzzle, and the board that it was cut from
_REDRAWS_PER_TILE = 200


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
    rim: Colour | None = None
    wrap: bool = False
    reuse: bool = False
    spare: int = 0
    pinned: bool = False  # Hold the first cell's tile, so that a torus cannot be shifted.

    def draw(self, rng: Random) -> Solved:
        blank = TilePuzzle(*self.size, (Tile(0, 0, 0, 0),), self.rotate, wrap=self.wrap, reuse=True)
        sides = _Sides(self, blank, rng)
        if not self.twins:
            sides.part_twins()
        board = tuple(sides.tile(cell) for cell in range(len(blank.cells)))
        tiles = [*board, *map(sides.tile, range(len(board), len(sides.colours)))]
        tiles = list({blank.kind(t): t for t in tiles}.values()) if self.reuse else tiles
        rng.shuffle(tiles)
        tiles = [tile.turned(rng.randrange(4)) if self.rotate else tile for tile in tiles]
        first = [*map(blank.kind, tiles)].index(blank.kind(board[0])) if self.pinned else 0
        pins = (Pin(1, 1, first + 1),) if self.pinned else ()
        puzzle = TilePuzzle(
            *self.size, tuple(tiles), self.rotate, self.frame, pins,
            self.colours + self.rim_colours, mates=self.mates, rim=self.rim, wrap=self.wrap,
            reuse=self.reuse,
        )  # fmt: skip
        return puzzle, board


class _Sides:
    """The four colours of each cell of the board, and then of each spare tile."""

    def __init__(self, design: Design, blank: TilePuzzle, rng: Random) -> None:
        self._design, self._blank, self._rng = design, blank, rng
        self._across = {
            (cell, side): (other, opposite(side))
            for cell, around in enumerate(blank.neighbours)
            for side, other in around
        }
        self._rim = FRAME_COLOUR if design.frame else design.rim
        if self._rim == ANY_RIM:
            self._rim = self._pair(1, design.colours)[0]
        cells = len(blank.cells) + design.spare
        self.colours: list[list[Colour]] = [[0] * 4 for _ in range(cells)]
        for cell in range(cells):
            for side in range(4):
                self._draw(cell, side, first=True)

    def _is_outer(self, cell: int, side: int) -> bool:
        return cell < len(self._blank.cells) and self._blank.outer(cell)[side]

    def _pair(self, least: int, most: int) -> tuple[Colour, Colour]:
        """A colour and its mate."""
        number, mates = self._rng.randint(least, most), self._design.mates
        if mates == "equal":
            return number, number
        if not isinstance(mates, str):
            mate = next((pair[pair[0] == number] for pair in mates if number in pair), number)
            return (number, number) if mate is None else (number, mate)
        letter = ascii_lowercase[(number - 1) % len(ascii_lowercase)]
        one, other = {
            "sign": (number, -number),
            "case": (letter.upper(), letter),
            "halves": (f"{number}/head", f"{number}/tail"),
        }[mates]
        return (one, other) if self._rng.randrange(2) else (other, one)  # type: ignore[return-value]

    def _draw(self, cell: int, side: int, *, first: bool = False) -> None:
        """The first time round, a side that an earlier cell has settled keeps its colour."""
        design, far = self._design, self._across.get((cell, side))
        on_frame = far and any(self._is_outer(cell, (side + n) % 4) for n in (1, 3))
        if on_frame and design.rim_colours:
            own, mate = self._pair(design.colours + 1, design.colours + design.rim_colours)
        else:
            own, mate = self._pair(1, design.colours)
        if self._is_outer(cell, side) and self._rim is not None:
            self.colours[cell][side] = self._rim
        elif far is None or not design.planted:
            self.colours[cell][side] = own
        elif not first or far > (cell, side):
            self.colours[cell][side], self.colours[far[0]][far[1]] = own, mate

    def tile(self, cell: int) -> Tile:
        return Tile(*self.colours[cell])

    def part_twins(self) -> None:
        """Draw a side of each twin again, until there is none."""
        redraws = 0
        while redraws < _REDRAWS_PER_TILE * min(len(self.colours), 400):
            kinds = [self._blank.kind(self.tile(cell)) for cell in range(len(self.colours))]
            copies = Counter(kinds)
            if not (twins := [cell for cell, kind in enumerate(kinds) if copies[kind] > 1]):
                return
            for cell in self._rng.sample(twins, 1 + len(twins) // 4):
                self._draw(cell, self._rng.randrange(4))
            redraws += max(1 + len(twins) // 4, len(kinds) // 20)
        raise OptionError("no puzzle without twin tiles was drawn: give more `colours`")
