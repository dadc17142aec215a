"""Small Life searches. Most are built round a history that exists, so that they have finds."""

from dataclasses import replace
from itertools import product

from brute_force import life
from brute_force import search as brute
from hypothesis import strategies as st

from csolve import LifeSearch, OptionError, parse_search
from csolve.puzzles.life.pattern import Grid
from csolve.puzzles.life.rules.rule import Rule
from csolve.puzzles.life.searches.life_search import PatternCell
from csolve.puzzles.life.searches.shapes import CHANGE_LIMITS
from generators.cases import Case, draw_settings, draw_tuning, one_in, pick
from generators.life import populations, rules, symmetries

SIZES = [(2, 2), (3, 3), (3, 3), (2, 4), (4, 2), (1, 2), (2, 5), (3, 4)]
COMMON_BLOCKS = [block for block in range(512) if block.bit_count() <= 3]
MOST_CELLS_IN_MANY_RULES = 9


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


def _if_allowed(search, **changes):
    """A background goes with only some periods, motions and symmetries."""
    try:
        return replace(search, **changes)
    except OptionError:
        return search


def _on_background(draw, search):
    """The background is the cycle that a tiny torus falls into."""
    size = pick(draw, (2, 1), (1, 2), (2, 2), (1, 1))
    cells = list(product(*map(range, size)))
    states = [frozenset(draw(st.sets(st.sampled_from(cells), min_size=1)))]
    while states[-1] not in states[:-1]:
        states.append(frozenset(life.step(states[-1], search.rule, Grid("torus", *size))))
    cycle = states[states.index(states[-1]) : -1]
    background = [
        [
            "".join("01"[(row, column) in live] for column in range(size[1]))
            for row in range(size[0])
        ]
        for live in cycle
    ]
    period = search.period if search.period % len(cycle) == 0 else len(cycle)
    return _if_allowed(search, background=background, period=period)


def _with_open_transitions(draw, search):
    """Up to three transitions of an isotropic rule are left to the solver."""
    blocks = draw(st.lists(st.sampled_from(COMMON_BLOCKS), min_size=1, max_size=3))
    opened = {life.turned_block(block, name) for block in blocks for name in life.TURNS}
    table = search.rule.table
    least = Rule(bytes(table[block] and block not in opened for block in range(512)))
    most = Rule(bytes(table[block] or block in opened for block in range(512)))
    return _if_allowed(search, rule=least, max_rule=most)


def _oscillators_among(motions):
    """The histories that come back in place, and that change on the way."""
    in_place = motions.get((None, (0, 0)), [])
    return [history for history in in_place if len(set(history)) > 1]


def _with_stator(search, oscillator):
    """The search that `stator` makes of this history's first generation, in the same box."""
    rows, columns = search.size
    text = "\n".join(
        " ".join("01"[(row, column) in oscillator[0]] for column in range(columns))
        for row in range(rows)
    )
    read = parse_search(text, stator=True, rule=str(search.rule), edge=search.edge)
    return replace(search, stator=True, pattern=read.pattern, period=read.period)


def _with_words_and_motion(draw, search, motions):
    moving_first = sorted(motions, key=lambda motion: (not any(motion[1]), str(motion)))
    transform, shift = pick(draw, *moving_first)
    history = brute.live_cells(search, motions[transform, shift][0])
    pattern = _pattern(draw, search, history) if one_in(draw, 3) else ()
    search = replace(search, pattern=pattern)
    if pattern and one_in(draw, 3):
        return replace(search, period=None)
    return _if_allowed(search, transform=transform, shift=shift)


def _with_catalyst(draw, search):
    """The active pattern is one or two cells, chosen if possible so that there is a catalyst."""
    last = pick(draw, 2, 3, 4)
    cells = brute.cells_of(search)
    window = pick(draw, last, last - 1), last
    for _ in range(4):
        active = draw(st.sets(st.sampled_from(cells), min_size=1, max_size=2))
        words = tuple(PatternCell("1" if cell in active else "*") for cell in cells)
        plain = {"period": None, "background": None, "pattern": (words,)}
        tried = _if_allowed(search, catalyst=window, eater=one_in(draw, 2), **plain)
        if (
            tried.catalyst
            and tried.area <= MOST_CELLS_IN_MANY_RULES
            and (finds := brute.finds(tried))
        ):
            least = min(sorted(brute.counted(tried, find)) for find in finds)
            return replace(tried, still=least[: pick(draw, 0, 1)])
    return _if_allowed(tried, still=sorted(tried.room)[: pick(draw, 0, 1)])


@st.composite
def searches(draw):
    size, edge = pick(draw, *SIZES), pick(draw, "plane", "plane", "dead", "torus")
    rule = draw(rules(pick(draw, 2, 1) if edge == "plane" else 0))
    search = LifeSearch(size=size, period=pick(draw, 1, 2, 2, 3, 4), rule=rule, edge=edge)
    if edge == "plane" and one_in(draw, 3):
        search = _on_background(draw, search)
    motions = _motions(search)
    oscillators = _oscillators_among(motions) if search.background is None else []
    if one_in(draw, 5):
        search = _with_catalyst(draw, search)
    elif oscillators and one_in(draw, 3):
        search = _with_stator(search, pick(draw, *oscillators))
    else:
        search = _with_words_and_motion(draw, search, motions)
    search = replace(search, subperiods=draw(st.booleans()))
    search = _if_allowed(search, symmetry=draw(symmetries(size[0] == size[1])))
    search = _if_allowed(search, one_object=one_in(draw, 3))
    if one_in(draw, 2) and size[0] * size[1] <= MOST_CELLS_IN_MANY_RULES:
        search = _with_open_transitions(draw, search)
    limits = {name: pick(draw, None, None, None, 0, 2, 4) for name in CHANGE_LIMITS}
    return replace(search, population=draw(populations()), **limits)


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


@st.composite
def ship_cases(draw):
    period = pick(draw, 2, 3, 4, 1)
    along = pick(draw, 1, -1) * draw(st.integers(1, min(2, period)))
    across = pick(draw, 0, 0, along, -along, 1)
    width = pick(draw, 3, 4, 2, 5)
    order = pick(draw, 1, -1)
    search = LifeSearch(
        size=(0, width)[::order],
        period=period,
        shift=(along, across)[::order],
        subperiods=one_in(draw, 4),
        rule=draw(rules(2)),
    )
    search = replace(search, symmetry=pick(draw, None, search.strip.mirror))
    asked = {"solutions": pick(draw, None, None, 3)}
    tuning = {
        "solvers.life.ships.by_sat._STATES_A_SOLVER": 9,
        "solvers.life.ships.question._LEAST_QUOTA": 2,
        "solvers.life.ships.by_tables._FIRST_RESULTS": 1,
    }
    return Case(search, asked, draw_settings(draw), draw_tuning(draw, tuning))
