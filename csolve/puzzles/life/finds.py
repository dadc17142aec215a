"""The check of a search's find by the rules, and the rule that a find needs where that is open."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from csolve.puzzles.grid import Cells, place_name
from csolve.puzzles.life.background import block_of
from csolve.puzzles.life.objects import is_one_object
from csolve.puzzles.life.search import Find, LifeSearch

_MOST_FAULTS = 20


def in_rule_of(search: LifeSearch, find: Sequence[Cells]) -> LifeSearch:
    """The search under the least rule of its range that has all the births and survivals needed."""
    if search.max_rule is None:
        return search
    differences = search.differences(find)
    if search.period == len(find):
        differences += (frozenset(map(search.after_period, differences[0])),)
    needed = []
    for generation, (before, after) in enumerate(pairwise(differences)):
        live = search.with_surroundings(generation, before)
        for cell in search.with_surroundings(generation + 1, after) - search.freed(generation + 1):
            if search.background is None or search.box.grown(1).holds(cell):
                needed.append(block_of(near in live for near in search.grid.neighbourhood(cell)))
    least, _ = search.rules.narrowed((block, True) for block in needed)
    return replace(search, rule=least, max_rule=None)


def find_faults(search: LifeSearch, find: Sequence[Cells]) -> list[str]:
    """What the rules and the search's conditions say against these generations."""
    if len(find) != search.length:
        return [f"it lists {len(find)} generations, and the search has {search.length}"]
    rows, columns = search.size
    for generation, cells in enumerate(find):
        if not all(map(search.box.holds, cells)):
            return [f"generation {generation} leaves the {rows}x{columns} box"]
    search = in_rule_of(search, find)
    faults = [*_step_faults(search, search.differences(find)), *_pattern_faults(search, find)][
        :_MOST_FAULTS
    ]
    faults += search.conditions.population_faults(find[0])
    for cells in find:
        faults += search.conditions.symmetry_faults(cells, search.box, search.grid)
    faults += _period_faults(search, find)
    faults += _change_faults(search, find)
    if search.one_object and not faults and not is_one_object(search, tuple(find)):
        faults.append("it is two objects, each of which lives on without the other")
    return list(dict.fromkeys(faults))


def _step_faults(search: LifeSearch, find: Find) -> Iterator[str]:
    """`find` has the cells that differ from the background."""
    successors = [search.stepped(generation, cells) for generation, cells in enumerate(find)]
    for generation in range(1, len(find)):
        differences = successors[generation - 1] ^ find[generation]
        if wrong := differences - search.freed(generation):
            yield f"generation {generation} breaks the rule at {place_name(min(wrong))}"
    if period := search.period:
        last = find[period] if period < len(find) else successors[-1]
        if wrong := last ^ frozenset(map(search.after_period, find[0])):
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
    repeat = search.repeat_of(tuple(find))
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
