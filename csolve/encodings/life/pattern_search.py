"""A search: the generations of its box, and what makes them a still life, an oscillator or a ship.

    live[g][cell]   the cell lives in generation g

Generation P has no variables: it is generation 0, moved. The ring round the box must stay dead.

On a background, "dead" and "moved" are said of the cells that differ from it.
"""

from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from csolve.encodings.formula import (
    KEEP_EVERY_SOLUTION,
    Fact,
    Formula,
    counter_size,
    require_size,
    rule,
)
from csolve.encodings.life.breaking import break_symmetries
from csolve.encodings.life.catalysts import it_is_a_catalyst, tie_catalyst
from csolve.encodings.life.cell import DEAD, LIVE, add_clause
from csolve.encodings.life.rule_range import clauses_per_cell
from csolve.encodings.life.spacetime import Layer, Spacetime, its_population_is_within_bounds
from csolve.puzzles.grid import Cell, all_cells
from csolve.puzzles.life.searches.life_search import LifeSearch
from csolve.puzzles.life.searches.periods import shorter_periods

LEGEND = (
    "'live G ROW COLUMN': that cell lives in generation G. The box starts at row 0, column 0.",
)
LEFT_OUT = (
    "Left out: some of the finds that differ from another only by a shift, a flip or their phase.",
    KEEP_EVERY_SOLUTION,
)


def require_search_size(search: LifeSearch, *, optimising: bool = False) -> None:
    """Refuse a search by the estimated size of its formula."""
    for_the_rule = search.length * clauses_per_cell(search.rules)
    for_shorter_periods = 3 * len(list(shorter_periods(search)))
    clauses = search.area * (for_the_rule + for_shorter_periods)
    conditions = search.conditions
    if optimising:
        clauses += counter_size(search.area, search.area)
    elif conditions.bounds_population:
        clauses += counter_size(search.area, conditions.most or conditions.least)
    for most in (search.max_change, search.max_growth, search.max_decay):
        if most is not None:
            clauses += search.length * counter_size(search.area, most)
    require_size(clauses)


class SearchVariables(NamedTuple):
    """`first` is generation 0 or the room for a catalyst, with close cells next to each other."""

    first: list[int]
    layers: list[Layer]


def encode(search: LifeSearch, cnf: Formula, *, every: bool, objective: int = 0) -> SearchVariables:
    """With `every`, no find is left out. `objective` is 1 for the most cells and -1 for the fewest.

    It does not say that a find is one object.
    """
    spacetime = tied_cells(search, cnf)
    layers = [spacetime.layer(generation) for generation in range(search.length)]
    differences = [_flipped(search, generation, layer) for generation, layer in enumerate(layers)]
    each_generation_follows(search, spacetime, differences)
    it_is_a_catalyst(search, spacetime, layers)
    if search.must_differ:
        some_cell_lives(cnf, differences[0])
    if not search.subperiods:
        no_shorter_period(search, cnf, differences)
    few_cells_change(search, cnf, layers)
    counted = sorted(search.room) if search.catalyst else all_cells(*search.size)
    first = [spacetime.own[0][cell] for cell in _by_halves(counted)]
    its_population_is_within_bounds(cnf, search.conditions, first)
    if objective:
        for variable in first:
            cnf.prefer(objective * variable)
    if not every:
        break_symmetries(search, cnf, differences, optimising=bool(objective))
    return SearchVariables(first, layers)


def _flipped(search: LifeSearch, generation: int, layer: Layer) -> Layer:
    """From "it lives" to "it differs from the background" for each cell, or back."""
    background = search.background
    if background is None:
        return layer
    return {
        cell: -literal if background.lives(generation, cell) else literal
        for cell, literal in layer.items()
    }


def tied_cells(search: LifeSearch, cnf: Formula) -> Spacetime:
    """The cells, with all that the file, the symmetry and the period say to be alike."""
    generations = [all_cells(*search.size)] * search.length
    spacetime = Spacetime(cnf, search.rule, search.grid, generations, search.max_rule)
    # Cells with one name in a search file are tied. The name "1" is live, and "*" is free.
    first_with_name = {"1": LIVE}
    for generation, own in enumerate(spacetime.own):
        with cnf.rule("it fits the file"):
            for cell, word in search.words(generation):
                if word.name != "*":
                    literal = -own[cell] if word.negated else own[cell]
                    spacetime.tie(first_with_name.setdefault(word.name, literal), literal)
        spacetime.symmetric(generation, search.conditions.transforms, search.box)
    if search.period is not None:
        with cnf.rule("it comes back after its period"):
            _tie_period(search, search.period, spacetime)
    if search.catalyst:
        tie_catalyst(search, spacetime)
    return spacetime


def _tie_period(search: LifeSearch, period: int, spacetime: Spacetime) -> None:
    """Generation `period` is generation 0, moved. No live cell is moved past a dead edge."""
    first = _flipped(search, 0, spacetime.own[0])
    moved = _after_one_period(search, first)
    if period < search.length:
        spacetime.alike(_flipped(search, period, spacetime.own[period]), moved)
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
        if search.background is not None:
            near = (near for cell in results for near in search.grid.neighbourhood(cell))
            before = dict.fromkeys(near, DEAD) | before
        spacetime.each_cell_follows_the_rule(
            _flipped(search, generation - 1, before), _flipped(search, generation, results)
        )


@rule
def some_cell_lives(cnf: Formula, layer: Layer) -> None:
    add_clause(cnf, list(layer.values()))


@rule
def no_shorter_period(search: LifeSearch, cnf: Formula, layers: list[Layer]) -> None:
    for period, shift in shorter_periods(search):
        shifted = {search.shifted_cell(cell, shift): literal for cell, literal in layers[0].items()}
        _layers_differ(cnf, shifted, layers[period])


@rule
def few_cells_change(search: LifeSearch, cnf: Formula, layers: list[Layer]) -> None:
    if not search.limits_change:
        return
    first, *later = layers
    cells = _by_halves(list(first))
    for layer in later:
        grown = [(layer[cell], -first[cell]) for cell in cells]
        lost = [(-layer[cell], first[cell]) for cell in cells]
        changed = [[growth, loss] for growth, loss in zip(grown, lost, strict=True)]
        _at_most_hold(cnf, search.max_growth, [[pair] for pair in grown])
        _at_most_hold(cnf, search.max_decay, [[pair] for pair in lost])
        _at_most_hold(cnf, search.max_change, changed)


def _at_most_hold(cnf: Formula, most: int | None, changes: list[list[tuple[int, int]]]) -> None:
    """A change holds if both literals of one of its pairs do."""
    if most is None:
        return
    counted = []
    for pairs in changes:
        holds = cnf.variable()
        for one, other in pairs:
            add_clause(cnf, (-one, -other, holds))
        counted.append(holds)
    cnf.between(0, most, counted)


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


def settled(search: LifeSearch, fact: Fact) -> bool | None:
    """The truth of a fact about a cell beyond the box. None if it means nothing."""
    match fact:
        case ("live", int(generation), int(row), int(column)):
            if 0 <= generation < search.length and search.edge == "plane":
                background = search.background
                return background is not None and background.lives(generation, (row, column))
    return None
