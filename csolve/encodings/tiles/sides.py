"""Tiles whose sides may have another colour than was typed. `--why` and `forced` both ask this.

lies[cell][piece, turns]    the piece lies there so
shows[cell][side][colour]   that side of the cell has the colour; two sides that touch share these
loose[cell][side]           that side of the cell need not show what was typed
changed[piece][side]        that side of the piece, as it was typed, has another colour
has(piece, side, colour)    that side of the piece has this colour; made only when it is asked for

The formula of a plain puzzle would not do. It merges identical tiles, though a slip is in just one
of them, and it keeps a tile from any cell where it does not fit as typed.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import product
from typing import NamedTuple

from csolve.base.errors import GaveUp
from csolve.encodings.formula import Formula, require_size, rule
from csolve.puzzles.puzzle import rules_beyond, uses_only
from csolve.puzzles.tiles.hopeless import hopeless
from csolve.puzzles.tiles.mates import UNKNOWN, Colour
from csolve.puzzles.tiles.repairs import SIDE, TileRepair, palette_of
from csolve.puzzles.tiles.rules import (
    ANY_RIM,
    FRAME_COLOUR,
    LAYOUT_RULES,
    TURNING_RULES,
    Placed,
    Tile,
    TileBoard,
    TilePuzzle,
)

_CLAUSES_PER_PLACEMENT = 13
_MOST_FILLINGS_COUNTED = 1_000
_FEW_COLOURS = 12  # Up to so many, a clause for each pair of colours is the quicker encoding.
Choice = Mapping[Colour, int]  # a variable for each colour that is possible


class Lay(NamedTuple):
    """A piece, from 1, with its turns clockwise."""

    piece: int
    turns: int


class SideVariables:
    def __init__(self, puzzle: TilePuzzle, cnf: Formula) -> None:
        placements = len(puzzle.cells) * len(puzzle.tiles) * len(puzzle.turns)
        require_size(_CLAUSES_PER_PLACEMENT * placements)
        self.puzzle = puzzle
        self.palette = palette_of(puzzle)
        self._cnf = cnf
        self.pieces = range(1, len(puzzle.tiles) + 1)
        cells = range(len(puzzle.cells))
        self.lies = [{lay: cnf.variable() for lay in _lays_in(puzzle, cell)} for cell in cells]
        with cnf.rule("each side has one colour"):
            self.shows = self._declare_colours()
        self.loose = [cnf.block(puzzle.sides_of_tile) for _ in cells]
        self.changed = {piece: cnf.block(puzzle.sides_of_tile) for piece in self.pieces}
        self._has: dict[tuple[int, int, Colour], int] = {}

    def _declare_colours(self) -> list[list[Choice]]:
        puzzle = self.puzzle
        rim = self._rim()
        shows: list[list[Choice]] = [[{} for _ in puzzle.side_names] for _ in puzzle.cells]
        for cell, sides in enumerate(shows):
            for side, is_outer in enumerate(puzzle.outer(cell)):
                if is_outer:
                    sides[side] = rim or self._one_of(list(self.palette))
        inner = puzzle.inner_pairs(self.palette)
        for one, other, side, facing in puzzle.edges:
            near = self._one_of(list(inner))
            shows[one][side] = near
            shows[other][facing] = {inner[colour]: near[colour] for colour in inner}
        return shows

    def _rim(self) -> Choice | None:
        """The variables that all outer sides share, unless the rim is free."""
        puzzle = self.puzzle
        if puzzle.frame:
            return self._one_of([FRAME_COLOUR])
        if puzzle.rim is None:
            return None
        return self._one_of(list(self.palette) if puzzle.rim == ANY_RIM else [puzzle.rim])

    def _one_of(self, colours: list[Colour]) -> Choice:
        variables = self._cnf.block(len(colours))
        self._cnf.add(variables)
        self._cnf.at_most_one(variables, short=_FEW_COLOURS)
        return dict(zip(colours, variables, strict=True))

    @property
    def every_change(self) -> list[int]:
        return [changed for sides in self.changed.values() for changed in sides]

    def board(self, holds: Callable[[int], bool]) -> TileBoard:
        """The board of a model, with the colours that the sides have there."""
        placed = []
        for lies, sides in zip(self.lies, self.shows, strict=True):
            piece, turns = next(lay for lay in lies if holds(lies[lay]))
            colours = [next(colour for colour in shows if holds(shows[colour])) for shows in sides]
            placed.append(Placed(piece, turns, Tile(*colours)))
        return self.puzzle.in_rows(placed)

    def places_of(self, piece: int, side: int) -> Iterator[tuple[int, int, int]]:
        """Each `lies` of the piece, with the cell and the side of the cell where this side is."""
        for cell, lies in enumerate(self.lies):
            for turns in self.puzzle.turns:
                if variable := lies.get(Lay(piece, turns)):
                    yield variable, cell, (side + turns) % self.puzzle.sides_of_tile

    def has(self, piece: int, side: int, colour: Colour) -> int:
        """Wherever the piece lies, this variable equals the one for that colour on that side."""
        if (piece, side, colour) not in self._has:
            has = self._has[piece, side, colour] = self._cnf.variable()
            for lies, cell, facing in self.places_of(piece, side):
                if shows := self.shows[cell][facing].get(colour):
                    self._cnf.add((-lies, -has, shows))
                    self._cnf.add((-lies, has, -shows))
                else:
                    self._cnf.add((-lies, -has))
        return self._has[piece, side, colour]


def _lays_in(puzzle: TilePuzzle, cell: int) -> Iterator[Lay]:
    if pin := puzzle.pinned.get(cell):
        turnings = puzzle.turns if pin.turns is None else [pin.turns]
        yield from (Lay(pin.piece, turns) for turns in turnings)
        return
    for piece in range(1, len(puzzle.tiles) + 1):
        yield from (Lay(piece, turns) for turns in _turns_of(puzzle, piece, cell))


def _turns_of(puzzle: TilePuzzle, piece: int, cell: int) -> Iterable[int]:
    """Where the whole board may turn, the first piece need not take all its turns."""
    if piece == 1 and puzzle.rotate and uses_only(puzzle, *TURNING_RULES, UNKNOWN):
        return puzzle.graph.first_turns(cell)
    return puzzle.turns


def encode(puzzle: TilePuzzle, cnf: Formula) -> SideVariables:
    """Any side may change. The caller says how many, or which."""
    if other_rules := rules_beyond(puzzle, *LAYOUT_RULES, UNKNOWN):
        raise GaveUp(f"the formula for that does not know `{min(other_rules)}`")
    v = SideVariables(puzzle, cnf)
    each_cell_holds_one_piece(cnf, v)
    each_piece_is_used_once(cnf, v)
    sides_show_what_was_typed(cnf, v)
    a_loose_side_is_a_changed_one(cnf, v)
    with cnf.rule("copies change alike"):
        copies_change_alike(v)
    return v


@rule
def each_cell_holds_one_piece(cnf: Formula, v: SideVariables) -> None:
    for lies in v.lies:
        cnf.exactly_one(list(lies.values()))


@rule
def each_piece_is_used_once(cnf: Formula, v: SideVariables) -> None:
    if v.puzzle.reuse:
        return
    for piece in v.pieces:
        uses = [lies for lies, _, _ in v.places_of(piece, 0)]
        cnf.at_most_one(uses)
        if v.puzzle.uses_every_tile:
            cnf.add(uses)


@rule
def sides_show_what_was_typed(cnf: Formula, v: SideVariables) -> None:
    """Unless a side is loose or `?`, its piece gives it a colour, and that colour needs a piece."""
    for cell, lies in enumerate(v.lies):
        faces = {lies[lay]: v.puzzle.tiles[lay.piece - 1].turned(lay.turns) for lay in lies}
        for side, shows in enumerate(v.shows[cell]):
            loose = v.loose[cell][side]
            typed: dict[Colour, list[int]] = {}
            for variable, face in faces.items():
                typed.setdefault(face[side], []).append(variable)
            unknown = typed.pop(UNKNOWN, [])
            for colour, variables in typed.items():
                shown = [shows[colour]] if colour in shows else []
                for variable in variables:
                    cnf.add((-variable, loose, *shown))
            for colour, variable in shows.items():
                cnf.add([-variable, loose, *typed.get(colour, ()), *unknown])


@rule
def a_loose_side_is_a_changed_one(cnf: Formula, v: SideVariables) -> None:
    for piece, sides in v.changed.items():
        for side, changed in enumerate(sides):
            for lies, cell, facing in v.places_of(piece, side):
                cnf.add((-lies, -v.loose[cell][facing], changed))
                cnf.add((-lies, v.loose[cell][facing], -changed))


def copies_change_alike(v: SideVariables) -> None:
    """All the copies of a reused piece share the variables for the colours of its sides."""
    if not v.puzzle.reuse:
        return
    for piece in v.pieces:
        for side in range(v.puzzle.sides_of_tile):
            for colour in v.palette:
                v.has(piece, side, colour)


@rule
def only_unknown_sides_change(cnf: Formula, v: SideVariables) -> None:
    """Each known side keeps its colour, so only a `?` can take another."""
    for changed in v.every_change:
        cnf.add((-changed,))
    counting_rules_out_fillings(cnf, v)


@rule
def counting_rules_out_fillings(cnf: Formula, v: SideVariables) -> None:
    """Where the `?` are few, counting rules out most of the ways to colour them all."""
    unknown = v.puzzle.unknown_sides
    if len(v.palette) ** len(unknown) > _MOST_FILLINGS_COUNTED:
        return
    has_colour: dict[TileRepair, int] = {}
    by_side = []
    for piece, side in unknown:
        choices = {
            TileRepair(piece, SIDE, v.puzzle.side_names[side], colour): v.has(piece, side, colour)
            for colour in v.palette
        }
        has_colour |= choices
        by_side.append(list(choices))
    for filling in hopeless(v.puzzle, product(*by_side)):
        cnf.add([-has_colour[one] for one in filling])
