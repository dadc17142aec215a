"""Small Life patterns in any rule, on any grid, to run forwards or backwards."""

from itertools import product
from random import Random

from brute_force import life as brute
from hypothesis import strategies as st
from PIL import Image

from csolve import LifePattern
from csolve.puzzles.life.pattern import Grid
from csolve.puzzles.life.rules.rule import CONWAY, Rule, rule_named
from generators.cases import Case, draw_settings, draw_tuning, one_in, pick

MOST_CELLS_TRIED = 16  # Brute force steps every pattern of so many cells.
CENTRE = 0b000_010_000


def random_rule(seed, turns, lowest_birth=0):
    """A table that these turns, which form a group, leave as it is."""
    rng = Random(seed)
    table = []
    for block in range(512):
        is_drawn = rng.random() < 0.4
        may_live = bool(block & CENTRE) or block.bit_count() >= lowest_birth
        table.append(is_drawn and may_live)

    def least_image(block):
        return min(brute.turned_block(block, name) for name in turns)

    return Rule(bytes(table[least_image(block)] for block in range(512)))


def _counted_rule(birth, survival, suffix):
    most = {"": 8, "V": 4, "H": 6}[suffix]

    def digits(counts):
        return "".join(str(count) for count in counts if count <= most)

    return rule_named(f"B{digits(birth)}/S{digits(survival)}{suffix}")


def rules(lowest_birth=0):
    births = st.frozensets(st.integers(lowest_birth, 8))
    survivals = st.frozensets(st.integers(0, 8))
    groups = st.sampled_from([list(brute.TURNS), [None], [None, "flip-rows"], [None, "transpose"]])
    return (
        st.just(CONWAY)
        | st.builds(_counted_rule, births, survivals, st.sampled_from(["", "", "V", "H"]))
        | st.builds(random_rule, st.integers(0, 10**6), groups, st.just(lowest_birth))
    )


def populations():
    return st.sampled_from([None, None, None, None, 3, (2, 4), (3, None), (None, 3)])


def symmetries(is_square):
    """A box that is not square gets only the first five groups, which swap no axes."""
    names = list(brute.GROUPS)
    return st.none() | st.none() | st.sampled_from(names if is_square else names[:5])


@st.composite
def life_patterns(draw, sizes, edges=("plane", "dead", "torus"), open_axes=False):
    """A soup of one of these sizes, whose top left is at [-1, -2]."""
    rows, columns = draw(sizes)
    edge = pick(draw, *edges)
    grid_size = rows, columns
    if open_axes:
        grid_size = pick(draw, grid_size, grid_size, (rows, 0), (0, columns))
    grid = Grid() if edge == "plane" else Grid(edge, *grid_size, top=-1, left=-2)
    rng = Random(draw(st.integers(0, 10**6)))
    cells = [cell for cell in product(range(rows), range(columns)) if rng.random() < 0.4]
    offset = pick(draw, (0, 0), (-5, 3))
    if edge != "plane":  # Golly centres a grid on the origin.
        offset = [-(size // 2) - first for first, size in grid.axes]
    return LifePattern(
        sorted(brute.moved(cells, -1, -2)),
        draw(rules(0 if grid.bounded else 1)),
        grid,
        offset=tuple(offset),
        generation=pick(draw, 0, 0, 1, 6),
    )


def _later(pattern, generations):
    live = set(map(tuple, pattern.cells.tolist()))
    for _ in range(generations):
        live = brute.step(live, pattern.rule, pattern.grid)
    return live


def _with_unknown(draw, pattern, live):
    candidates = sorted(live | {(-1, -2)})
    unknown = draw(st.frozensets(st.sampled_from(candidates), max_size=2))
    if not one_in(draw, 3):
        unknown = frozenset()
    return pattern.changed(cells=sorted(live - unknown), unknown=sorted(unknown))


def widest_margin_tried(pattern):
    """None if brute force can try the whole grid, and -1 if it can try nothing."""
    if pattern.grid.bounded and len(brute.region(pattern, None)) <= MOST_CELLS_TRIED:
        return None
    margins = [n for n in range(3) if len(brute.region(pattern, n)) <= MOST_CELLS_TRIED]
    return max(margins, default=-1)


def _closest_case(draw, pattern, asked, settings):
    """Its own margin would be too wide for brute force, unless the whole grid is small."""
    margin = widest_margin_tried(pattern) if asked["margin"] is None else asked["margin"]
    asked |= {"closest": True, "margin": margin}
    asked |= {"smallest": False, "symmetry": None, "population": None}
    closest = "csolve.solvers.life.closest"
    tuning = {f"{closest}.searching._MOST_ROUNDS": 2}
    if draw(st.booleans()):
        tuning[f"{closest}.proving._MOST_CELLS_AT_ONCE"] = 0
        tuning[f"{closest}.proving._MOST_PROVED"] = 99
        tuning[f"{closest}.proving._BLOCK_SIDES"] = 1, 2, 3
        tuning[f"{closest}.windows._FIRST_SIDE"] = 2
    return Case(pattern, asked, settings, tuning)


@st.composite
def parent_cases(draw):
    """`shrink` is for `decide_eden`, and the rest for `find_parent`."""
    sizes = st.sampled_from([(1, 1), (1, 2), (2, 2), (2, 2), (1, 4), (2, 3), (3, 3), (3, 4)])
    pattern = draw(life_patterns(sizes, open_axes=True))
    generations = pick(draw, 1, 1, 2, 3)
    age = pick(draw, 0, generations) if pattern.grid.bounded else 0
    pattern = _with_unknown(draw, pattern, _later(pattern, age))
    widest = widest_margin_tried(pattern)
    margins = range(3 if widest is None else widest + 1)
    box = pattern.box if pattern.box.rows else pattern.grid.box
    asked = {
        "generations": generations,
        "margin": pick(draw, None, None, *margins),
        "smallest": one_in(draw, 3),
        "symmetry": draw(symmetries(box.rows == box.columns)),
        "population": draw(populations()),
        "shrink": draw(st.booleans()),
    }
    settings = draw_settings(draw)
    if one_in(draw, 3):
        return _closest_case(draw, pattern, asked, settings)
    if asked["smallest"]:
        settings["checkpoint"] = None
    else:
        asked["solutions"] = pick(draw, None, 1, 3, 40)
    tuning = draw_tuning(draw, {"solvers.life.ancestors.question._LARGE_AREA": 0})
    tuning["csolve.solvers.runtime.cubes._CUBES_PER_CORE"] = 2
    if widest is not None:  # A margin may grow only as far as brute force can follow.
        tuning["csolve.solvers.life.ancestors.question.MARGINS"] = tuple(range(widest + 1))
        tuning["csolve.solvers.life.ancestors.backwards._LEAST_MARGIN_FOR_SMALLEST"] = widest
    return Case(pattern, asked, settings, tuning)


@st.composite
def photo_cases(draw):
    """The puzzle is an image of noise. Scaled, it fills a grid that brute force can try whole."""
    mode = pick(draw, "L", "RGB", "RGBA")
    size = pick(draw, (8, 8), (12, 7), (2, 2))
    noise = Random(draw(st.integers(0, 10**6))).randbytes(size[0] * size[1] * len(mode))
    asked = {
        "width": pick(draw, 2, 3, 4),
        "rule": str(draw(rules())),
        "edge": pick(draw, "dead", "torus"),
        "generations": pick(draw, 1, 2),
        "margin": 4,
    }
    return _closest_case(draw, Image.frombytes(mode, size, noise), asked, draw_settings(draw))


@st.composite
def planted_parent_cases(draw):
    """A target that is too large for brute force, made from a soup so that it has a parent."""
    sides = st.sampled_from([3, 9, 14])
    soup = draw(life_patterns(st.tuples(sides, sides), open_axes=True))
    if not soup.rule.is_totalistic:  # Solvers are too slow on a large random table.
        soup = soup.changed(rule=pick(draw, CONWAY, "B2-a/S12", "B2/S34H"))
    target = _with_unknown(draw, soup, _later(soup, 1))
    tuning = {
        "csolve.solvers.life.ancestors.question._LARGE_AREA": 0,
        "csolve.solvers.life.ancestors.sweeping._BLOCK": pick(draw, 2, 4),
        "csolve.solvers.life.ancestors.sweeping._FIRST_REACH": pick(draw, 1, 2),
    }
    settings = draw_settings(draw) | {"checkpoint": None, "jobs": 1}
    return Case(target, {"margin": pick(draw, None, 14)}, settings, tuning)


@st.composite
def run_cases(draw):
    sides = st.sampled_from([1, 2, 3, 6])
    pattern = draw(life_patterns(st.tuples(sides, sides), open_axes=True))
    if pattern.grid.edge == "plane":
        pattern = pattern.changed(rule=draw(rules(0)))
    tuning = {
        "solvers.life.forwards.evolve._STRIDE": 2,
        "solvers.life.forwards.steppers._SMALL_GRID": 0,
        "solvers.life.forwards.hashlife._FIRST_POWER": 0,
    }
    always = {"csolve.solvers.life.forwards.evolve.MOST_GENERATIONS": 12}
    asked = {"steps": draw(st.none() | st.integers(0, 20))}
    return Case(pattern, asked, draw_settings(draw), draw_tuning(draw, tuning) | always)
