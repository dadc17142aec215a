"""Whether a find is one object, or two that merely lie close together.

An island is a set of cells that touch, corners included. A find is two objects if in some phase
its islands fall into two groups that each live on for ever, alone just as they do together. A spark
that dies is therefore no object of its own.
"""

from collections.abc import Iterator, Sequence

from csolve.puzzles.grid import Cell, Cells, connected_parts
from csolve.puzzles.life.searches.background import block_of
from csolve.puzzles.life.searches.life_search import Find, LifeSearch


def is_one_object(search: LifeSearch, find: Find) -> bool:
    """The search must have a period, one rule and no background."""
    for phase in range(search.period or 1):
        islands = list(connected_parts(find[phase], search.grid.neighbourhood))
        for group in _groups_that_step_alone(search, islands):
            if _lives_apart(search, find, phase, group):
                return False
    return True


def _groups_that_step_alone(search: LifeSearch, islands: Sequence[Cells]) -> Iterator[Cells]:
    """Each group of islands, without the first, that passes the test for one generation.

    Only a cell that two islands touch can fail it. Each is looked at as soon as its islands are
    placed, so most of the groups are never built.
    """
    if len(islands) < 2:
        return
    whole = frozenset().union(*islands)
    shared = _shared_cells(search, islands)

    def extended(group: Cells, placed: int) -> Iterator[Cells]:
        rest = whole - group
        if not all(_is_undisturbed(search, cell, group, rest) for cell in shared[placed - 1]):
            return
        if placed < len(islands):
            yield from extended(group | islands[placed], placed + 1)
            yield from extended(group, placed + 1)
        elif group:
            yield group

    yield from extended(frozenset(), 1)


def _shared_cells(search: LifeSearch, islands: Sequence[Cells]) -> list[list[Cell]]:
    """The cells that several islands touch, each listed under the last of those."""
    touched_by: dict[Cell, set[int]] = {}
    for number, island in enumerate(islands):
        for cell in island:
            for neighbour in search.grid.neighbourhood(cell):
                touched_by.setdefault(neighbour, set()).add(number)
    shared: list[list[Cell]] = [[] for _ in islands]
    for cell, numbers in touched_by.items():
        if len(numbers) > 1 and not search.grid.is_beyond_edge(cell):
            shared[max(numbers)].append(cell)
    return shared


def _is_undisturbed(search: LifeSearch, cell: Cell, group: Cells, rest: Cells) -> bool:
    """Whether the cell next lives in the whole and in just one part, or else in none of them."""
    block = search.grid.neighbourhood(cell)
    one = block_of(near in group for near in block)
    other = block_of(near in rest for near in block)
    table = search.rule.table
    return table[one] + table[other] == table[one | other]


def _lives_apart(search: LifeSearch, find: Find, phase: int, group: Cells) -> bool:
    """Follow the group and the rest, until they are back as they were or have disturbed each other.

    After each period both are moved back, so that they can be compared with generation 0 again.
    """
    period = search.period or 1
    parts = group, find[phase] - group
    seen = set()
    while (phase, parts) not in seen:
        seen.add((phase, parts))
        phase = (phase + 1) % period
        one = search.stepped(0, parts[0])
        other = search.stepped(0, parts[1])
        whole = find[phase] if phase else frozenset(map(search.after_period, find[0]))
        both_live = bool(one and other)
        make_up_the_whole = one.isdisjoint(other) and one | other == whole
        if not (both_live and make_up_the_whole):
            return False
        if not phase:
            one = frozenset(cell for cell in find[0] if search.after_period(cell) in one)
        parts = one, find[phase] - one
    return True
