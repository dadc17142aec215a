"""A window on a strip: some slabs in a row, in which every cell follows the rule."""

from csolve.encodings.formula import Formula
from csolve.encodings.life.cell import DEAD
from csolve.encodings.life.spacetime import Spacetime
from csolve.puzzles.grid import Cell
from csolve.puzzles.life.searches.life_search import LifeSearch
from csolve.puzzles.life.searches.strip import Strip


def encode_window(search: LifeSearch, strip: Strip, slabs: range, cnf: Formula) -> list[list[int]]:
    """For each slab, the literals of its spots. The outer two have no neighbours to follow from."""
    generations: list[list[Cell]] = [
        [cell for slab in slabs for cell in strip.line(slab, time)] for time in range(strip.period)
    ]
    spacetime = Spacetime(cnf, search.rule, search.grid, generations)
    with cnf.rule("it has its symmetry"):
        for own in spacetime.own:
            for mirror in search.conditions.transforms:
                for cell, variable in own.items():
                    spacetime.tie(variable, own.get(mirror.apply(cell, search.box), variable))
    layers = [spacetime.layer(time) for time in range(strip.period)]
    layers.append({search.after_period(cell): literal for cell, literal in layers[0].items()})
    for time in range(strip.period):
        cells = (cell for slab in slabs[1:-1] for cell in strip.line(slab, time, margin=1))
        results = {cell: layers[time + 1].get(cell, DEAD) for cell in cells}
        spacetime.each_cell_follows_the_rule(layers[time], results)
    return [[layers[time][cell] for time, cell in strip.spots(slab)] for slab in slabs]
