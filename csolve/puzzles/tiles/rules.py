"""Edge-matching tiles: the puzzle, and a board of its tiles."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from csolve.base import limits
from csolve.base.arguments import is_whole_number, whole_numbers
from csolve.base.errors import Fault, InputError, OptionError
from csolve.base.text import quoted
from csolve.puzzles.grid import Cell
from csolve.puzzles.puzzle import Puzzle
from csolve.puzzles.tiles.board import SIDES, Board, Edge, names_of_sides, rectangle
from csolve.puzzles.tiles.mates import BLANK, UNKNOWN, Colour, Pairs, normalise_mates, pairing, rank
from csolve.puzzles.tiles.missing_mates import with_missing_mates
from csolve.puzzles.tiles.outlines import SHAPE_OF, board_of, normalised

TOP, RIGHT, BOTTOM, LEFT = range(4)
FRAME_COLOUR = 0
ANY_RIM = "any"
# The rules that only say which tiles there are, where each may lie, and which sides touch.
LAYOUT_RULES = ("rotate", "reuse", "frame", "rim", "pins", "mates", "wrap", "board")
# The rules under which a solved board may be turned as a whole, if its tiles rotate.
TURNING_RULES = ("rotate", "frame", "rim", "mates", "wrap", "board")


def opposite(side: int) -> int:
    """Of a square."""
    return (side + 2) % 4


class Tile(tuple[Colour, ...]):
    """The colours of its sides, clockwise. Those of a square have names too."""

    __slots__ = ()

    def __new__(cls, *colours: Colour) -> Tile:
        return super().__new__(cls, colours)

    def __getnewargs__(self) -> tuple[Colour, ...]:
        return tuple(self)

    def __repr__(self) -> str:
        names = [f"{side}=" for side in SIDES] if len(self) == len(SIDES) else [""] * len(self)
        return f"Tile({', '.join(map('{}{!r}'.format, names, self))})"

    def _side(self, side: int) -> Colour:
        if len(self) != len(SIDES):
            raise AttributeError(f"only a square has a {SIDES[side]}: use the tile as a tuple")
        return self[side]

    @property
    def top(self) -> Colour:
        return self._side(TOP)

    @property
    def right(self) -> Colour:
        return self._side(RIGHT)

    @property
    def bottom(self) -> Colour:
        return self._side(BOTTOM)

    @property
    def left(self) -> Colour:
        return self._side(LEFT)

    def turned(self, turns: int) -> Tile:
        """
        >>> Tile(1, 2, 3, 4).turned(1)
        Tile(top=4, right=1, bottom=2, left=3)
        """
        return tuple.__new__(Tile, self[-turns:] + self[:-turns])

    def mirrored(self) -> Tile:
        """As it reads anticlockwise from the same first side."""
        return Tile(self[0], *self[:0:-1])

    def with_side(self, side: int, colour: Colour) -> Tile:
        return Tile(*self[:side], colour, *self[side + 1 :])

    def can_show(self, face: Tile) -> bool:
        """Whether it is this face, if each of its `?` may take any colour."""
        return all(own in (shown, UNKNOWN) for own, shown in zip(self, face, strict=True))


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


# None stands where a board has no cell. `Any` spares the users of rectangles a test for that.
TileBoard = tuple[tuple[Placed | Any, ...], ...]
Faces = Sequence[Tile | None]  # what each cell shows, row by row; None where it is empty


@dataclass(frozen=True)
class TilePuzzle(Puzzle):
    """A colour is a number or a word, and `mates` says which may touch.

    With `frame`, colour 0 lies on every outer edge and nowhere else. The colour `rim`, or any one
    colour if that is "any", lies on every outer edge and may lie inside. With `wrap` the board is a
    torus. Tiles beyond the number of cells are spare, and with `reuse` each may be used many times.
    A side `?` takes any colour.

    Tiles with three or six sides need a `board`, which may also give squares another outline. The
    rows and columns are then those of its drawing.
    """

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
    mates: str | Pairs = "equal"
    rim: Colour | None = None
    wrap: bool = False
    reuse: bool = False
    names: tuple[str, ...] = field(default=(), compare=False)  # of the tiles, if the file has any
    guessed: tuple[str, ...] = field(default=(), compare=False)  # options that its reader chose
    board: str | None = None
    art: Mapping[Colour, bytes] = field(default_factory=dict, compare=False, repr=False)

    if TYPE_CHECKING:  # The constructor takes more kinds of value than the fields then hold.

        def __init__(
            self,
            rows: int,
            columns: int,
            tiles: Iterable[Iterable[Colour]],
            rotate: bool = ...,
            frame: bool = ...,
            pins: Iterable[Pin | Sequence[int]] = ...,
            colours: int = ...,
            title: str = ...,
            notes: tuple[str, ...] = ...,
            sides: str | None = ...,
            assumed: tuple[str, ...] = ...,
            mates: str | Mapping[Colour, Colour | None] | Pairs = ...,
            rim: Colour | None = ...,
            wrap: bool = ...,
            reuse: bool = ...,
            names: tuple[str, ...] = ...,
            guessed: tuple[str, ...] = ...,
            board: str | None = ...,
            art: Mapping[Colour, bytes] = ...,
        ) -> None: ...

    def __post_init__(self) -> None:
        object.__setattr__(self, "tiles", tuple(map(_as_tile, self.tiles)))
        rows, columns = self._settle_board()
        object.__setattr__(self, "rows", rows)
        object.__setattr__(self, "columns", columns)
        object.__setattr__(self, "pins", tuple(dict.fromkeys(map(_as_pin, self.pins))))
        object.__setattr__(self, "mates", normalise_mates(self.mates))
        limits.require_at_most(len(self.tiles), limits.TILES, "tiles")
        needed = 1 if self.reuse else len(self.cells)
        if len(self.tiles) < needed:
            raise InputError(
                f"{self.board_in_words} needs {needed} tiles, and there are {len(self.tiles)}"
            )
        self._require_one_rim()
        if self.reuse and self.unknown_sides:
            raise OptionError("a side ? cannot go with `reuse`")
        if faults := [Fault(None, cause) for cause in self._pin_faults()]:
            raise InputError(faults)

    def _settle_board(self) -> tuple[int, int]:
        """Give `board` its usual form, and return the rows and the columns."""
        if len(set(map(len, self.tiles))) > 1:
            raise InputError("all tiles must have the same number of sides")
        if self.board is None:
            if self.sides_of_tile != len(SIDES):
                raise OptionError('triangles and hexagons need a `board`, such as "hexagon:2"')
            rows, columns = whole_numbers("size", (self.rows, self.columns), 2)
            require_board_size(rows, columns)
            return rows, columns
        drawn = board_of(str(self.board), self.sides_of_tile)
        object.__setattr__(self, "board", normalised(str(self.board), self.sides_of_tile))
        if self.wrap and self.board:
            raise OptionError(
                "`wrap` needs a rectangle of squares, so it cannot go with this `board`"
            )
        return drawn.rows, drawn.columns

    def _require_one_rim(self) -> None:
        given = {"wrap": self.wrap, "rim": self.rim is not None, "frame": self.frame}
        both = [name for name, is_set in given.items() if is_set]
        if len(both) > 1:
            raise OptionError(f"`{both[0]}` cannot go with `{both[1]}`")
        if self.rim == UNKNOWN:
            raise OptionError(f'for a rim of unknown colour, give `rim="{ANY_RIM}"`')
        if self.rim not in (None, ANY_RIM, *self.mate_of):
            raise OptionError(f"no tile has the `rim` colour {quoted(str(self.rim))}")

    def _pin_faults(self) -> Iterator[str]:
        for row, column, piece, turns in self.pins:
            name = f"the pin of piece {piece} at row {row}, column {column}"
            if (row - 1, column - 1) not in self.graph.number:
                size = "" if self.board else f"{self.rows}x{self.columns} "
                yield f"{name} is off the {size}board (count from 1)"
            if not 1 <= piece <= len(self.tiles):
                yield f"{name}: the pieces are numbered 1 to {len(self.tiles)}"
            if turns is not None and turns not in self.turns:
                yield f"{name}: " + (
                    f"turns are 0 to {self.turns[-1]}" if self.rotate else "turns need `rotate`"
                )
        for (row, column), times in Counter(pin[:2] for pin in self.pins).items():
            if times > 1:
                yield f"row {row}, column {column} is pinned twice"
        for piece, times in Counter(pin.piece for pin in self.pins).items():
            if times > 1 and not self.reuse:
                yield f"piece {piece} is pinned twice"

    def _rules_in_use(self) -> set[str]:
        """A `?` counts as a rule, so that each shortcut must say whether it knows of it."""
        rules = super()._rules_in_use()
        return rules | {UNKNOWN} if self.unknown_sides else rules

    @cached_property
    def unknown_sides(self) -> list[tuple[int, int]]:
        """The piece and the side of each `?`."""
        return [
            (piece, side)
            for piece, tile in enumerate(self.tiles, 1)
            for side, colour in enumerate(tile)
            if colour == UNKNOWN
        ]

    @property
    def turns(self) -> range:
        return range(self.sides_of_tile if self.rotate else 1)

    @property
    def sides_of_tile(self) -> int:
        return len(self.tiles[0]) if self.tiles else len(SIDES)

    @property
    def side_names(self) -> tuple[str, ...]:
        """Those of a piece, as it was typed."""
        return names_of_sides(self.sides_of_tile)

    @cached_property
    def graph(self) -> Board:
        if self.board is None:
            return rectangle(self.rows, self.columns, bool(self.wrap))
        return board_of(self.board, self.sides_of_tile)

    @property
    def board_in_words(self) -> str:
        return (
            f"the board {quoted(self.board)}"
            if self.board
            else f"a {self.rows}x{self.columns} board"
        )

    @property
    def cells(self) -> list[Cell]:
        return self.graph.cells

    @property
    def edges(self) -> list[Edge]:
        return self.graph.edges

    @property
    def has_plain_numbers(self) -> bool:
        """Whether every colour is a number of 0 or more."""
        return all(isinstance(colour, int) and colour >= 0 for colour in self.mate_of)

    @property
    def is_worksheet(self) -> bool:
        """Whether a player must know which words are mates, so that no colour may show it."""
        return self.rim == BLANK

    @property
    def uses_every_tile(self) -> bool:
        """Whether a board has each tile exactly once."""
        return len(self.tiles) == len(self.cells) and not self.reuse

    @cached_property
    def mate_of(self) -> dict[Colour, Colour | None]:
        """Every colour in order, with the one that it may touch, if a tile can show that."""
        mate_of = pairing(self.mates, sorted({c for tile in self.tiles for c in tile}, key=rank))
        return with_missing_mates(self.mates, mate_of) if self.unknown_sides else mate_of

    def inner_pairs(self, mate_of: Mapping[Colour, Colour | None]) -> dict[Colour, Colour]:
        """Those of these colours that can lie on an inner edge, with their mates."""
        return {
            colour: mate
            for colour, mate in mate_of.items()
            if mate is not None and not (self.frame and FRAME_COLOUR in (colour, mate))
        }

    @cached_property
    def meet_unknown(self) -> frozenset[Colour]:
        """The colours that a `?` may touch, since it can be their mate. `?` is one of them."""
        return frozenset(self.inner_pairs(self.mate_of))

    @cached_property
    def codes(self) -> dict[Colour | None, int]:
        """A number from 0 for each colour, and the next for a mate that no tile has."""
        return {colour: code for code, colour in enumerate([*self.mate_of, None])}

    @cached_property
    def mates_by_code(self) -> dict[int, Colour | None]:
        return {self.codes[colour]: mate for colour, mate in self.mate_of.items()}

    def name_of(self, piece: int) -> str:
        return self.names[piece - 1] if self.names else str(piece)

    @cached_property
    def pinned(self) -> dict[int, Pin]:
        """The pins by the index of their cell."""
        return {self.graph.number[pin.row - 1, pin.column - 1]: pin for pin in self.pins}

    def outer(self, index: int) -> tuple[bool, ...]:
        """Which sides of this cell are outer edges."""
        return self.graph.outer[index]

    def kind(self, tile: Tile) -> Tile:
        """The same value for all the tiles that can look alike."""
        if not self.rotate:
            return tile
        # Take the turn that sorts first. In the doubled list, each turn is a run of ranks.
        ranks = 2 * list(map(rank, tile))
        sides = len(tile)
        first = min(self.turns, key=lambda turns: ranks[sides - turns : 2 * sides - turns])
        return tile.turned(first)

    def faces_allowed_by(self, pin: Pin) -> Iterator[Tile]:
        turns = self.turns if pin.turns is None else [pin.turns]
        return map(self.tiles[pin.piece - 1].turned, turns)

    def pin_allows(self, pin: Pin, face: Tile) -> bool:
        return any(allowed.can_show(face) for allowed in self.faces_allowed_by(pin))

    def identify(self, faces: Faces) -> list[Placed | None]:
        """Which piece shows each face. None for an empty cell, or if no such piece is left."""
        obeyed_pins = {
            index: pin
            for index, pin in self.pinned.items()
            if (face := faces[index]) is not None and self.pin_allows(pin, face)
        }
        stacks = self._stacks_without({pin.piece for pin in obeyed_pins.values()})
        placed: list[Placed | None] = []
        for index, face in enumerate(faces):
            if face is not None and index in obeyed_pins:
                pin = obeyed_pins[index]
                placed.append(self._placed(face, pin.piece, pin.turns))
            elif face is not None and (stack := stacks.get(self.kind(face))):
                piece = stack[-1] if self.reuse else stack.pop()
                placed.append(self._placed(face, piece))
            else:
                placed.append(None)
        return self._with_filled_faces(faces, placed) if self.unknown_sides else placed

    def _with_filled_faces(self, faces: Faces, placed: list[Placed | None]) -> list[Placed | None]:
        """A face that is no tile as typed may be one of those left, with a colour for its `?`."""
        used = {one.piece for one in placed if one}
        left = sorted({piece for piece, _ in self.unknown_sides} - used)
        unnamed = {cell: face for cell, face in enumerate(faces) if face and not placed[cell]}
        fits = [
            (cell, piece)
            for cell, face in unnamed.items()
            for piece in left
            if self._turns_to_show(piece, face) is not None
        ]
        for cell, piece in _largest_matching(fits):
            placed[cell] = self._placed(unnamed[cell], piece)
        return placed

    def _stacks_without(self, taken: set[int]) -> dict[Tile, list[int]]:
        """The available pieces by kind. Popping gives them in order, but pinned ones last."""
        pinned = {pin.piece for pin in self.pins}
        pieces = set(range(1, len(self.tiles) + 1))
        if not self.reuse:
            pieces -= taken
        stacks: dict[Tile, list[int]] = {}
        for piece in sorted(pieces, key=lambda piece: (piece in pinned, piece), reverse=True):
            stacks.setdefault(self.kind(self.tiles[piece - 1]), []).append(piece)
        return stacks

    def _placed(self, face: Tile, piece: int, turns: int | None = None) -> Placed:
        if turns is None:
            turns = self._turns_to_show(piece, face) or 0
        return Placed(piece, turns, face)

    def _turns_to_show(self, piece: int, face: Tile) -> int | None:
        tile = self.tiles[piece - 1]
        return next((turns for turns in self.turns if tile.turned(turns).can_show(face)), None)

    def as_typed(self, placed: Placed) -> Tile:
        """The face of a laid piece, with each `?` back in place of the colour that it took."""
        return self.tiles[placed.piece - 1].turned(placed.turns)

    def board_of(self, faces: Faces) -> TileBoard:
        """The rows of a full board that `piece_faults` has passed."""
        return self.in_rows([piece for piece in self.identify(faces) if piece is not None])

    def in_rows(self, placed: Sequence[Placed]) -> TileBoard:
        """The board that has these pieces in row order."""
        at = dict(zip(self.cells, placed, strict=True))
        columns = range(self.columns)
        return tuple(tuple(at.get((row, column)) for column in columns) for row in range(self.rows))


def _as_tile(sides: Any) -> Tile:
    """Numbers may come from numpy. A string is a tile only if each character is a side."""
    colours = tuple(sides) if isinstance(sides, Iterable) else ()
    is_spaced_text = isinstance(sides, str) and not sides.replace(UNKNOWN, "").isalnum()
    if len(colours) not in SHAPE_OF or is_spaced_text or isinstance(sides, Set | Mapping):
        raise InputError(
            "a tile lists its top, right, bottom and left, or 3 or 6 sides clockwise, "
            f"unlike {sides!r:.40}"
        )
    return Tile(*map(_as_colour, colours))


def _as_colour(colour: Any) -> Colour:
    if isinstance(colour, str):
        return str(colour)
    if not is_whole_number(colour):
        raise InputError(f"a colour is a whole number or a word, not {colour!r:.40}")
    return int(colour)


def _as_pin(pin: Any) -> Pin:
    numbers = [number for number in pin if number is not None] if isinstance(pin, Iterable) else []
    if len(numbers) not in (3, 4) or not all(map(is_whole_number, numbers)):
        raise InputError(f"a pin is a row, a column, a piece and any turns, unlike {pin!r:.40}")
    return Pin(*map(int, numbers))


def require_board_size(rows: int, columns: int, line: int | None = None) -> None:
    if rows < 1 or columns < 1:
        raise InputError("a board needs at least one row and one column", line)
    limits.require_at_most(rows * columns, limits.TILES, "tiles", line)


def pieces_on(board: TileBoard) -> list[Placed]:
    """By cell."""
    return [placed for row in board for placed in row if placed is not None]


def faces_of(board: TileBoard) -> list[Tile]:
    return [placed.tile for placed in pieces_on(board)]


def _largest_matching(fits: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """As many of these pairs of a cell and a piece as can be, with none used twice."""
    from ortools.graph.python.max_flow import SimpleMaxFlow

    flow = SimpleMaxFlow()  # Node 0 is the source and 1 the sink. Cells are even, and pieces odd.
    arcs = [flow.add_arc_with_capacity(2 * cell + 2, 2 * piece + 1, 1) for cell, piece in fits]
    for cell in {cell for cell, _ in fits}:
        flow.add_arc_with_capacity(0, 2 * cell + 2, 1)
    for piece in {piece for _, piece in fits}:
        flow.add_arc_with_capacity(2 * piece + 1, 1, 1)
    flow.solve(0, 1)
    return [pair for pair, arc in zip(fits, arcs, strict=True) if flow.flow(arc)]
