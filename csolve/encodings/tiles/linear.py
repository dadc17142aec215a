"""Tiles as a CP-SAT model. It needs no edge variables and no at-most-one encodings.

On each inner edge, the two cells show each colour equally often: once or not at all.
"""

from csolve.encodings.cpsat import CpModel
from csolve.encodings.tiles import cells
from csolve.puzzles.tiles.domains import Domains
from csolve.puzzles.tiles.rules import opposite


def encode(domains: Domains, model: CpModel) -> None:
    v = cells.CellVariables(domains, model)
    cells.each_cell_holds_one_tile(model, v)
    cells.each_tile_is_used_once(model, v)
    cells.the_rim_has_one_colour(model, v)
    for one, other, side in domains.puzzle.edges:
        near, far = v.by_colour(one, side), v.by_colour(other, opposite(side))
        for colour in sorted({*near, *far}):
            # Equal sums of 0 or 1: one tile shows it on this side, or none does on that side.
            absent = model.variable()
            model.exactly_one([absent, *near.get(colour, [])])
            model.exactly_one([absent, *far.get(colour, [])])
