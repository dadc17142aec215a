"""Tiles with exactly one typing slip, on top of the formula in which any side may change.

reverses[piece]           the piece was typed anticlockwise
recolours[piece, side]    that side was typed with a wrong colour
takes[colour]             this colour belongs there; None goes with a reversed piece
only_halves               the colour that belongs there is the mate of the one that was typed
in_quarter[n]             the mistyped piece lies in that quarter of the board
"""

from csolve.encodings.formula import Formula, rule
from csolve.encodings.tiles.sides import SideVariables
from csolve.puzzles.tiles.hopeless import Repairs, hopeless
from csolve.puzzles.tiles.mates import UNKNOWN
from csolve.puzzles.tiles.repairs import REVERSED, SIDE, TileRepair
from csolve.puzzles.tiles.rules import TilePuzzle


class SlipVariables:
    def __init__(self, sides: SideVariables, cnf: Formula) -> None:
        self.sides = sides
        self.tiles = dict(enumerate(sides.puzzle.tiles, 1))
        self.reverses = {
            piece: cnf.variable() for piece, tile in self.tiles.items() if tile != tile.mirrored()
        }
        self.recolours = {
            (piece, side): cnf.variable()
            for piece, tile in self.tiles.items()
            for side, colour in enumerate(tile)
            if colour != UNKNOWN
        }
        self.takes = {colour: cnf.variable() for colour in (None, *sides.palette)}
        self.only_halves = cnf.variable()
        self.in_quarter = {cnf.variable(): cells for cells in _quarters(sides.puzzle)}

    @property
    def slips(self) -> list[int]:
        return [*self.reverses.values(), *self.recolours.values()]


def _quarters(puzzle: TilePuzzle) -> list[set[int]]:
    """The cells of each quarter of the board.

    A middle row or column is shared out like the vanes of a windmill, so the quarters stay about
    equal. A middle cell makes a fifth "quarter". With `reuse` a piece may lie in several quarters,
    so the whole board is one.
    """
    if puzzle.reuse:
        return [set(range(len(puzzle.cells)))]
    quarters: dict[tuple[bool, ...], set[int]] = {}
    for cell, (row, column) in enumerate(puzzle.cells):
        below_middle = 2 * row + 1 - puzzle.rows
        right_of_middle = 2 * column + 1 - puzzle.columns
        is_upper = below_middle < 0 if below_middle else right_of_middle > 0
        is_left = right_of_middle < 0 if right_of_middle else below_middle < 0
        is_middle = below_middle == right_of_middle == 0
        quarters.setdefault((is_upper, is_left, is_middle), set()).add(cell)
    return list(quarters.values())


def encode(sides: SideVariables, cnf: Formula) -> SlipVariables:
    v = SlipVariables(sides, cnf)
    with cnf.rule("there is one slip"):
        cnf.exactly_one(v.slips)
        cnf.exactly_one(list(v.takes.values()))
    only_the_slip_changes_sides(cnf, v)
    a_reversed_piece_shows_its_mirror_image(cnf, v)
    a_recoloured_side_shows_the_colour_taken(cnf, v)
    a_wrong_half_takes_its_mate(cnf, v)
    other_quarters_are_as_typed(cnf, v)
    counting_rules_out_repairs(cnf, v)
    return v


@rule
def only_the_slip_changes_sides(cnf: Formula, v: SlipVariables) -> None:
    for piece, sides in v.sides.changed.items():
        for side, changed in enumerate(sides):
            causes = []
            if (piece, side) in v.recolours:
                causes.append(v.recolours[piece, side])
            if v.tiles[piece][side] != v.tiles[piece].mirrored()[side]:
                causes.append(v.reverses[piece])
            cnf.add([-changed, *causes])
            for cause in causes:
                cnf.add((-cause, changed))


@rule
def a_reversed_piece_shows_its_mirror_image(cnf: Formula, v: SlipVariables) -> None:
    for piece, reverses in v.reverses.items():
        tile = v.tiles[piece]
        cnf.add((-reverses, v.takes[None]))
        for side, colour in enumerate(tile.mirrored()):
            if colour not in (UNKNOWN, tile[side]):
                cnf.add((-reverses, v.sides.has(piece, side, colour)))


@rule
def a_recoloured_side_shows_the_colour_taken(cnf: Formula, v: SlipVariables) -> None:
    for recolours in v.recolours.values():
        cnf.add((-recolours, -v.takes[None]))
    for loose_sides, shown_sides in zip(v.sides.loose, v.sides.shows, strict=True):
        for loose, shows in zip(loose_sides, shown_sides, strict=True):
            for colour, shown in shows.items():
                cnf.add((-loose, -shown, v.takes[None], v.takes[colour]))


@rule
def a_wrong_half_takes_its_mate(cnf: Formula, v: SlipVariables) -> None:
    for (piece, side), recolours in v.recolours.items():
        typed = v.tiles[piece][side]
        mate = v.sides.palette[typed]
        takes_mate = [] if mate in (None, typed) else [v.takes[mate]]
        cnf.add([-v.only_halves, -recolours, *takes_mate])


@rule
def other_quarters_are_as_typed(cnf: Formula, v: SlipVariables) -> None:
    for in_quarter, cells in v.in_quarter.items():
        for cell, sides in enumerate(v.sides.loose):
            if cell not in cells:
                for loose in sides:
                    cnf.add((-in_quarter, -loose))


@rule
def counting_rules_out_repairs(cnf: Formula, v: SlipVariables) -> None:
    denials: dict[Repairs, list[int]] = {}
    for piece, reverses in v.reverses.items():
        repairs: Repairs = (TileRepair(piece, REVERSED),)
        denials[repairs] = [-reverses]
    for (piece, side), recolours in v.recolours.items():
        for colour in v.sides.palette:
            repairs = (TileRepair(piece, SIDE, v.sides.puzzle.side_names[side], colour),)
            denials[repairs] = [-recolours, -v.takes[colour]]
    for repairs in hopeless(v.sides.puzzle, denials):
        cnf.add(denials[repairs])
