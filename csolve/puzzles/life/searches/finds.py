"""The check of a search's find by the rules, and the rule that a find needs where that is open."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from csolve.puzzles.grid import Cells, place_name
from csolve.puzzles.life.searches.background import block_of
from csolve.puzzles.life.searches.catalysts import catalyst_faults
from csolve.puzzles.life.searches.life_search import Find, LifeSearch
from csolve.puzzles.life.searches.objects import is_one_object
from csolve.puzzles.life.searches.periods import repeat_of

_MOST_FAULTS = 20


def in_rule_of(search: LifeSearch, find: Sequence[Cells]) -> LifeSearch:
    """The search under the least rule of its range that has all the births and survivals needed."""
    if search.max_rule is None:
        return search
    needed = [(block, True) for block in _blocks_that_give_life(search, find)]
    rules = search.rules.narrowed(needed)
    return replace(search, rule=rules.least, max_rule=None)


def _blocks_that_give_life(search: LifeSearch, find: Sequence[Cells]) -> Iterator[int]:
    """The 3x3 block from which each live cell of the find has come."""
    differences = search.differences(find)
    if search.period == len(find):
        differences += (frozenset(map(search.after_period, differences[0])),)
    box_and_ring = search.box.grown(1)
    for generation, (before, after) in enumerate(pairwise(differences)):
        parents = search.with_surroundings(generation, before)
        children = search.with_surroundings(generation + 1, after)
        for cell in children - search.freed(generation + 1):
            if search.background is None or box_and_ring.holds(cell):
                yield block_of(near in parents for near in search.grid.neighbourhood(cell))


def find_faults(search: LifeSearch, find: Sequence[Cells]) -> list[str]:
    """What the rules and the search's conditions say against these generations."""
    if len(find) != search.length:
        return [f"it lists {len(find)} generations, and the search has {search.length}"]
    rows, columns = search.size
    for generation, cells in enumerate(find):
        if not all(map((search.strip or search.box).holds, cells)):
            where = "strip" if search.strip else f"{rows}x{columns} box"
            return [f"generation {generation} leaves the {where}"]
    search = in_rule_of(search, find)
    wrong_cells = [*_step_faults(search, search.differences(find)), *_pattern_faults(search, find)]
    faults = wrong_cells[:_MOST_FAULTS]
    faults += search.conditions.population_faults(search.counted(find))
    for cells in find:
        faults += search.conditions.symmetry_faults(cells, search.box, search.grid)
    faults += _period_faults(search, find)
    faults += _change_faults(search, find)
    faults += catalyst_faults(search, tuple(find))
    if search.one_object and not faults and not is_one_object(search, tuple(find)):
        faults.append("it is two objects, each of which lives on without the other")
    return list(dict.fromkeys(faults))


def _step_faults(search: LifeSearch, find: Find) -> Iterator[str]:
    """`find` has the cells that differ from the background."""
    successors = [search.stepped(generation, cells) for generation, cells in enumerate(find)]
    for generation in range(1, len(find)):
        differences = successors[generation - 1] ^ find[generation]
        wrong = differences - search.freed(generation)
        if wrong:
            yield f"generation {generation} breaks the rule at {place_name(min(wrong))}"
    period = search.period
    if period:
        last = find[period] if period < len(find) else successors[-1]
        wrong = last ^ frozenset(map(search.after_period, find[0]))
        if wrong:
            yield f"generation {period} is not generation 0 again, at {place_name(min(wrong))}"


def _pattern_faults(search: LifeSearch, find: Sequence[Cells]) -> Iterator[str]:
    """A variable takes its value from its first cell, and its other cells must agree."""
    values = {"1": True}
    for generation, cells in enumerate(find):
        for cell, word in search.words(generation):
            if word.name == "*":
                continue
            value = (cell in cells) != word.negated
            if values.setdefault(word.name, value) != value:
                yield f"generation {generation} differs from the file at {place_name(cell)}"


def _period_faults(search: LifeSearch, find: Sequence[Cells]) -> list[str]:
    if search.must_differ and not search.differences(find)[0]:
        return ["it is empty" if search.background is None else "it is just the background"]
    repeat = repeat_of(search, tuple(find))
    if repeat is None or search.subperiods:
        return []
    generation, _ = repeat
    if generation == search.period:
        return []
    return [f"it repeats sooner, in generation {generation}"]


def _change_faults(search: LifeSearch, find: Sequence[Cells]) -> Iterator[str]:
    first = find[0]
    for generation, cells in enumerate(find):
        limits = (
            (search.max_change, cells ^ first, "differ from"),
            (search.max_growth, cells - first, "are live, but dead in"),
            (search.max_decay, first - cells, "are dead, but live in"),
        )
        for most, changed, how in limits:
            if most is not None and len(changed) > most:
                yield (
                    f"in generation {generation}, {len(changed)} cells {how} generation 0, "
                    f"and the most allowed is {most}"
                )
