"""Small Life searches. Most are built round a history that exists, so that they have finds."""

from dataclasses import replace
from itertools import product

from brute_force import life
from brute_force import search as brute
from hypothesis import strategies as st

from csolve import LifeSearch
from csolve.puzzles.life.search import PatternCell
from generators.cases import Case, draw_settings, one_in, pick
from generators.life import populations, rules, symmetries

SIZES = [(2, 2), (3, 3), (3, 3), (2, 4), (4, 2), (1, 2), (2, 5), (3, 4)]


def _motions(search):
    """Each transform and shift, with the histories that come back under them."""
    turns = brute.turns_of(search.rule)
    if search.size[0] != search.size[1]:
        turns = [name for name in turns if name in life.OBLONG_TURNS]
    found = {}
    for history in brute.histories(search)[1:300]:
        for transform in turns:
            image = life.turned(history[0], transform, search.size)
            for shift in product((0, 1, -1), repeat=2):
                if brute.slid(search, image, shift) == history[search.period]:
                    found.setdefault((transform, shift), []).append(history)
    return found or {(None, (0, 0)): [(frozenset(),)]}


def _pattern(draw, search, history):
    """Mostly open cells. Those that are given agree with the history, as far as it goes."""
    cells, generations = brute.cells_of(search), draw(st.integers(1, 3))
    pattern = [[PatternCell()] * len(cells) for _ in range(generations)]
    places = st.tuples(st.integers(0, generations - 1), st.integers(0, len(cells) - 1))
    for generation, place in draw(st.lists(places, max_size=5)):
        is_dead = cells[place] not in history[generation % len(history)]
        pattern[generation][place] = PatternCell(pick(draw, "1", "a", "b"), negated=is_dead)
    for generation, place in draw(st.lists(places, max_size=2)):
        pattern[generation][place] = pattern[generation][place]._replace(freed=True)
    return tuple(map(tuple, pattern))


@st.composite
def searches(draw):
    size, edge = pick(draw, *SIZES), pick(draw, "plane", "plane", "dead", "torus")
    rule = draw(rules(pick(draw, 2, 1) if edge == "plane" else 0))
    search = LifeSearch(size=size, period=pick(draw, 1, 2, 2, 3, 4), rule=rule, edge=edge)
    motions = _motions(search)
    moving_first = sorted(motions, key=lambda motion: (not any(motion[1]), str(motion)))
    transform, shift = pick(draw, *moving_first)
    pattern = _pattern(draw, search, motions[transform, shift][0]) if one_in(draw, 3) else ()
    if pattern and one_in(draw, 3):
        search = replace(search, pattern=pattern, period=None)
    else:
        search = replace(search, pattern=pattern, transform=transform, shift=shift)
    return replace(
        search,
        subperiods=draw(st.booleans()),
        symmetry=draw(symmetries(size[0] == size[1])),
        population=draw(populations()),
    )


@st.composite
def search_cases(draw):
    aim = pick(draw, "finds", "finds", "smallest", "largest")
    asked = {aim: True}
    if aim == "finds":
        asked = {"count": draw(st.booleans()), "solutions": pick(draw, None, 1, 2, 60)}
        asked["distinct"] = bool(asked["count"] or asked["solutions"]) and draw(st.booleans())
    tuning = {
        "csolve.solvers.runtime.cubes._CUBES_PER_CORE": 2,
        "csolve.solvers.runtime.machine.cores": lambda: 2,
    }
    return Case(draw(searches()), asked, draw_settings(draw), tuning)
