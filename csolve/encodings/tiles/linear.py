"""Tiles as a CP-SAT model. It needs no edge variables and no at-most-one encodings.

On each inner edge, the two cells show each colour equally often: once or not at all. That does
not hold for a puzzle with `?` sides.
"""

from csolve.encodings.cpsat import CpModel
from csolve.encodings.formula import rule
from csolve.encodings.tiles import cells
from csolve.puzzles.tiles.domains import Domains


def encode(domains: Domains, model: CpModel) -> None:
    v = cells.lay_tiles(domains, model)
    both_cells_show_the_same_colour(model, v)


@rule
def both_cells_show_the_same_colour(model: CpModel, v: cells.CellVariables) -> None:
    for edge in v.domains.puzzle.edges:
        for _, near, far in v.across(edge):
            # Either the colour is absent from the edge, or each of the two cells shows it once.
            absent = model.variable()
            model.exactly_one([absent, *near.known])
            model.exactly_one([absent, *far.known])
