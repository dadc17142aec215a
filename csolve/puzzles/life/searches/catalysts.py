"""A catalyst is a still life that changes an active pattern, and then stands again."""

from collections.abc import Hashable, Iterator

from csolve.puzzles.grid import Cells, place_name
from csolve.puzzles.life.searches.life_search import Find, LifeSearch


def active_alone(search: LifeSearch) -> list[Cells]:
    """Each generation of the active pattern, if there were no still life."""
    history = [search.active]
    while len(history) < search.length:
        history.append(search.stepped(len(history) - 1, history[-1]))
    return history


def catalyst_faults(search: LifeSearch, find: Find) -> Iterator[str]:
    if search.catalyst is None:
        return
    still = search.counted(find)
    alone = active_alone(search)
    if search.stepped(0, still) != still:
        yield "without the active pattern, it is no still life"
    if missing := set(search.still) - still:
        yield f"the still life lacks its known cell at {place_name(min(missing))}"
    if find[1] != alone[1] | still:
        yield "the two affect each other in the first generation"
    near = {near for cell in still for near in search.grid.neighbourhood(cell)}
    first, last = search.catalyst
    for generation in range(first, last + 1):
        if wrong := (find[generation] & near) ^ still:
            yield f"in generation {generation}, it does not stand at {place_name(min(wrong))}"
    if find[last] == alone[last] | still:
        yield f"generation {last} is what the two would be apart"
    if search.eater and find[last] != still:
        yield f"generation {last} is not the still life alone"


def reaction_of(search: LifeSearch, find: Find) -> Hashable:
    """The cells that differ from the still life, in each generation."""
    still = search.counted(find)
    return tuple(cells ^ still for cells in find)
