"""The rules of a catalyst. Its cells are those of generation 0, less the active pattern's."""

from csolve.encodings.formula import Formula, rule
from csolve.encodings.life.cell import DEAD, LIVE, add_clause, any_of
from csolve.encodings.life.spacetime import Layer, Spacetime
from csolve.puzzles.grid import Cells
from csolve.puzzles.life.searches.background import block_of
from csolve.puzzles.life.searches.catalysts import active_alone
from csolve.puzzles.life.searches.life_search import LifeSearch


def still_life_in(search: LifeSearch, first: Layer) -> Layer:
    return first | dict.fromkeys(search.active, DEAD)


def tie_catalyst(search: LifeSearch, spacetime: Spacetime) -> None:
    cnf = spacetime.cnf
    with cnf.rule("it fits the file"):
        for cell in search.still:
            spacetime.tie(spacetime.own[0][cell], LIVE)
    still = still_life_in(search, spacetime.layer(0))
    with cnf.rule("the two do not affect each other at first"):
        spacetime.alike(spacetime.own[1], _apart(still, active_alone(search)[1]))
    if search.eater:
        with cnf.rule("it ends alone"):
            spacetime.alike(spacetime.own[-1], still)
    with cnf.rule("each cell follows the rule"):
        for generation in range(2, search.length):
            _tie_undisturbed_cells(search, spacetime, generation)


def _apart(still: Layer, active: Cells) -> Layer:
    return still | dict.fromkeys(active, LIVE)


def _tie_undisturbed_cells(search: LifeSearch, spacetime: Spacetime, generation: int) -> None:
    """A block that is the still life's own keeps its centre, and a known block has a known result.

    So only the cells that the reaction can have reached need clauses.
    """
    still = still_life_in(search, spacetime.layer(0))
    before = spacetime.layer(generation - 1)
    for cell, variable in spacetime.own[generation].items():
        near = search.grid.neighbourhood(cell)
        block = [before.get(one, DEAD) for one in near]
        if block == [still.get(one, DEAD) for one in near]:
            spacetime.tie(variable, still[cell])
        elif set(block) <= {LIVE, DEAD}:
            lives = search.rule.table[block_of(literal == LIVE for literal in block)]
            spacetime.tie(variable, LIVE if lives else DEAD)


def it_is_a_catalyst(search: LifeSearch, spacetime: Spacetime, layers: list[Layer]) -> None:
    if search.catalyst is None:
        return
    still = still_life_in(search, layers[0])
    box_and_ring = dict.fromkeys(search.grid.cells_in(search.box.grown(1)), DEAD)
    spacetime.each_cell_follows_the_rule(still, box_and_ring | still)
    first, last = search.catalyst
    it_stands_again(search, spacetime.cnf, still, layers[first:])
    with spacetime.cnf.rule("it changes the active pattern"):
        apart = _apart(still, active_alone(search)[last])
        changes = differences(spacetime.cnf, layers[last], apart)
        add_clause(spacetime.cnf, changes)


@rule
def it_stands_again(search: LifeSearch, cnf: Formula, still: Layer, layers: list[Layer]) -> None:
    for cell, own in still.items():
        is_near = any_of(cnf, (still.get(one, DEAD) for one in search.grid.neighbourhood(cell)))
        for layer in layers:
            add_clause(cnf, (-own, layer[cell]))
            add_clause(cnf, (-is_near, own, -layer[cell]))


def differences(cnf: Formula, one: Layer, other: Layer) -> list[int]:
    """A literal for each cell that could differ in the two, which says that it does."""
    pairs = ((one.get(cell, DEAD), other.get(cell, DEAD)) for cell in one | other)
    literals = []
    for first, second in dict.fromkeys(pairs):
        if first != second:
            differs = cnf.variable()
            for sign in (1, -1):
                add_clause(cnf, (-differs, sign * first, sign * second))
                add_clause(cnf, (differs, sign * first, -sign * second))
            literals.append(differs)
    return literals
