"""A search: the generations of its box, and what makes them a still life, an oscillator or a ship.

    live[g][cell]   the cell lives in generation g

Generation P has no variables: it is generation 0, moved. The ring round the box must stay dead.
"""

from collections import defaultdict
from itertools import pairwise

from csolve.encodings.formula import KEEP_EVERY_SOLUTION, Formula, counter_size, require_size
from csolve.encodings.life.breaking import break_symmetries
from csolve.encodings.life.cell import DEAD, LIVE, clause_patterns
from csolve.encodings.life.spacetime import Layer, Spacetime, add_clause
from csolve.puzzles.grid import Cell, all_cells
from csolve.puzzles.life.search import LifeSearch

LEGEND = (
    "'live G ROW COLUMN': that cell lives in generation G. The box starts at row 0, column 0.",
)
LEFT_OUT = (
    "Left out: some of the finds that differ from another only by a shift, a flip or their phase.",
    KEEP_EVERY_SOLUTION,
)


def require_search_size(search: LifeSearch, *, optimising: bool = False) -> None:
    steps = search.length * len(clause_patterns(search.rule, 0, None))
    size = search.area * (steps + 3 * sum(1 for _ in search.shorter_periods()))
    if optimising or search.conditions.bounds_population:
        top = search.area if optimising else search.conditions.most or search.conditions.least
        size += counter_size(search.area, top)
    require_size(size)


def encode(search: LifeSearch, cnf: Formula, *, every: bool, objective: int = 0) -> list[int]:
    """With `every`, no find is left out. `objective` is 1 for the most cells and -1 for the fewest.

    It returns the variables of generation 0, with close cells next to each other.
    """
    block = tied_cells(search, cnf)
    layers = list(map(block.layer, range(search.length)))
    each_generation_follows(search, block, layers)
    if search.period is not None:
        add_clause(cnf, list(layers[0].values()))
        if not search.subperiods:
            no_shorter_period(search, cnf, layers)
    first = [block.own[0][cell] for cell in _by_halves(all_cells(*search.size))]
    cnf.between(search.conditions.least, search.conditions.most, first)
    for variable in first if objective else ():
        cnf.prefer(objective * variable)
    if not every:
        break_symmetries(search, cnf, layers, counts=bool(objective))
    return first


def tied_cells(search: LifeSearch, cnf: Formula) -> Spacetime:
    """The cells, with all that the file, the symmetry and the period say to be alike."""
    block = Spacetime(cnf, search.rule, search.grid, [all_cells(*search.size)] * search.length)
    named: dict[str, list[int]] = defaultdict(list, {"1": [LIVE]})
    for generation, own in enumerate(block.own):
        for cell, (name, negated, _) in search.words(generation):
            if name != "*":
                named[name].append(-own[cell] if negated else own[cell])
                block.tie(named[name][0], named[name][-1])
        block.symmetric(generation, search.conditions.transforms, search.box)
    if search.period is not None:
        again = {search.moved(cell): variable for cell, variable in block.own[0].items()}
        if search.period < search.length:
            block.alike(block.own[search.period], again)
        for cell in again.keys() - block.own[0] if search.edge == "dead" else ():
            block.tie(again[cell], DEAD)
    return block


def each_generation_follows(search: LifeSearch, block: Spacetime, layers: list[Layer]) -> None:
    reached = dict.fromkeys(search.grid.cells_in(search.box.grown(1)), DEAD)
    if search.period == search.length:
        layers = [*layers, {search.moved(cell): literal for cell, literal in layers[0].items()}]
    for generation, (before, after) in enumerate(pairwise(layers), 1):
        freed = search.freed(generation)
        bound = reached | {cell: n for cell, n in after.items() if n != DEAD or cell in reached}
        if search.edge == "dead":
            bound = {cell: bound[cell] for cell in reached}
        block.follows(before, {cell: n for cell, n in bound.items() if cell not in freed})


def no_shorter_period(search: LifeSearch, cnf: Formula, layers: list[Layer]) -> None:
    for period, shift in search.shorter_periods():
        again, then = {search.slid(c, shift): n for c, n in layers[0].items()}, layers[period]
        pairs = dict.fromkeys((again.get(c, DEAD), then.get(c, DEAD)) for c in {**again, **then})
        differs = {(one, other): cnf.variable() for one, other in pairs if one != other}
        for (one, other), variable in differs.items():
            add_clause(cnf, (-variable, one, other))
            add_clause(cnf, (-variable, -one, -other))
        cnf.add(list(differs.values()))


def _by_halves(cells: list[Cell]) -> list[Cell]:
    """An order in which the parts of a totalizer count compact regions, which the rule bounds."""
    if len(cells) <= 2:
        return cells
    rows, columns = (len(set(axis)) for axis in zip(*cells, strict=True))
    cells = sorted(cells, key=lambda cell: cell[::-1] if columns > rows else cell)
    return _by_halves(cells[: len(cells) // 2]) + _by_halves(cells[len(cells) // 2 :])
