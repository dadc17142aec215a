"""A search: the generations of its box, and what makes them a still life, an oscillator or a ship.

    live[g][cell]   the cell lives in generation g

Generation P has no variables: it is generation 0, moved. The ring round the box must stay dead.
"""

from itertools import pairwise
from operator import itemgetter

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
    """Refuse a search by the estimated size of its formula."""
    for_the_rule = search.length * len(clause_patterns(search.rule, 0, None))
    for_shorter_periods = 3 * len(list(search.shorter_periods()))
    clauses = search.area * (for_the_rule + for_shorter_periods)
    conditions = search.conditions
    if optimising:
        clauses += counter_size(search.area, search.area)
    elif conditions.bounds_population:
        clauses += counter_size(search.area, conditions.most or conditions.least)
    require_size(clauses)


def encode(search: LifeSearch, cnf: Formula, *, every: bool, objective: int = 0) -> list[int]:
    """With `every`, no find is left out. `objective` is 1 for the most cells and -1 for the fewest.

    It returns the variables of generation 0, with close cells next to each other.
    """
    spacetime = tied_cells(search, cnf)
    layers = [spacetime.layer(generation) for generation in range(search.length)]
    each_generation_follows(search, spacetime, layers)
    if search.period is not None:
        some_cell_lives(cnf, layers[0])
        if not search.subperiods:
            no_shorter_period(search, cnf, layers)
    first = [spacetime.own[0][cell] for cell in _by_halves(all_cells(*search.size))]
    cnf.between(search.conditions.least, search.conditions.most, first)
    if objective:
        for variable in first:
            cnf.prefer(objective * variable)
    if not every:
        break_symmetries(search, cnf, layers, optimising=bool(objective))
    return first


def tied_cells(search: LifeSearch, cnf: Formula) -> Spacetime:
    """The cells, with all that the file, the symmetry and the period say to be alike."""
    generations = [all_cells(*search.size)] * search.length
    spacetime = Spacetime(cnf, search.rule, search.grid, generations)
    # Cells with one name in a search file are tied. The name "1" is live, and "*" is free.
    first_with_name = {"1": LIVE}
    for generation, own in enumerate(spacetime.own):
        for cell, word in search.words(generation):
            if word.name != "*":
                literal = -own[cell] if word.negated else own[cell]
                spacetime.tie(first_with_name.setdefault(word.name, literal), literal)
        spacetime.symmetric(generation, search.conditions.transforms, search.box)
    if search.period is not None:
        _tie_period(search, search.period, spacetime)
    return spacetime


def _tie_period(search: LifeSearch, period: int, spacetime: Spacetime) -> None:
    """Generation `period` is generation 0, moved. No live cell is moved past a dead edge."""
    first = spacetime.own[0]
    moved = _after_one_period(search, first)
    if period < search.length:
        spacetime.alike(spacetime.own[period], moved)
    if search.edge == "dead":
        for cell in moved.keys() - first:
            spacetime.tie(moved[cell], DEAD)


def _after_one_period(search: LifeSearch, first: Layer) -> Layer:
    return {search.after_period(cell): literal for cell, literal in first.items()}


def each_generation_follows(search: LifeSearch, spacetime: Spacetime, layers: list[Layer]) -> None:
    if search.period == search.length:
        layers = [*layers, _after_one_period(search, layers[0])]
    box_and_ring = dict.fromkeys(search.grid.cells_in(search.box.grown(1)), DEAD)
    for generation, (before, after) in enumerate(pairwise(layers), 1):
        results = dict(box_and_ring)
        for cell, literal in after.items():
            # A shift can take a cell past the ring, where the rule then says that it is dead.
            if cell in box_and_ring or (literal != DEAD and search.edge != "dead"):
                results[cell] = literal
        for cell in search.freed(generation):
            del results[cell]
        spacetime.follows(before, results)


def some_cell_lives(cnf: Formula, layer: Layer) -> None:
    add_clause(cnf, list(layer.values()))


def no_shorter_period(search: LifeSearch, cnf: Formula, layers: list[Layer]) -> None:
    for period, shift in search.shorter_periods():
        shifted = {search.shifted_cell(cell, shift): literal for cell, literal in layers[0].items()}
        _layers_differ(cnf, shifted, layers[period])


def _layers_differ(cnf: Formula, first: Layer, second: Layer) -> None:
    """Some cell has different literals in the two layers, and those have different values."""
    pairs = ((first.get(cell, DEAD), second.get(cell, DEAD)) for cell in first | second)
    differs = {(one, other): cnf.variable() for one, other in dict.fromkeys(pairs) if one != other}
    for (one, other), variable in differs.items():
        add_clause(cnf, (-variable, one, other))
        add_clause(cnf, (-variable, -one, -other))
    cnf.add(list(differs.values()))


def _by_halves(cells: list[Cell]) -> list[Cell]:
    """An order in which the parts of a totalizer count compact regions, which the rule bounds.

    The cells are cut in two across their longer side, and so is each half in turn.
    """
    if len(cells) <= 2:
        return cells
    rows = {row for row, _ in cells}
    columns = {column for _, column in cells}
    column_by_column = itemgetter(1, 0)
    cells = sorted(cells, key=column_by_column if len(columns) > len(rows) else None)
    half = len(cells) // 2
    return _by_halves(cells[:half]) + _by_halves(cells[half:])
