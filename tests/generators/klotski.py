"""Small sliding-block puzzles under any rules, from roomy boards to number puzzles."""

from itertools import product

from brute_force.klotski import at_origin, moved
from hypothesis import assume
from hypothesis import strategies as st

from csolve import KlotskiPuzzle
from generators.cases import Case, draw_settings, draw_tuning, one_in, pick

SIZES = [(1, 4), (2, 2), (2, 3), (2, 3), (3, 2), (2, 4), (3, 3), (3, 3), (4, 3), (2, 5)]
SINGLE = [(0, 0)]
SHAPES = [
    SINGLE,
    SINGLE,
    [(0, 0), (0, 1)],
    [(0, 0), (1, 0)],
    [(0, 0), (1, 0), (1, 1)],
    [(0, 0), (0, 2)],
    [(0, 1), (1, 0)],
]
NUMBER_BOARDS = [  # rows, columns and walls
    (2, 2, []),
    (2, 3, []),
    (3, 2, []),
    (1, 4, []),
    (3, 3, [(0, 0), (2, 2)]),
    (2, 4, [(0, 3)]),
]
_MOST_CELLS_FILLED = 7  # A larger number puzzle has too many positions for brute force.


def _some(draw, things, most):
    """Usually none of these things, and otherwise up to `most`."""
    if not one_in(draw, 3):
        return frozenset()
    return draw(st.frozensets(st.sampled_from(sorted(things)), min_size=1, max_size=most))


def _lay(draw, shape, free, forbidden):
    """A place for this shape on the free cells, which then lose it. None if there is none."""
    allowed = free - forbidden
    top, left = min(shape)
    places = [moved(shape, row - top, column - left) for row, column in sorted(allowed)]
    places = [cells for cells in places if cells <= allowed]
    if not places:
        return None
    cells = pick(draw, *places)
    free -= cells
    return cells


def _pieces(draw, floor, gates, gate_pieces):
    """A full board has single cells and one gap. On another, a piece may repeat the last shape."""
    is_full = len(floor) <= _MOST_CELLS_FILLED and draw(st.booleans())
    count = len(floor) - 1 if is_full else draw(st.integers(1, 4))
    free = set(floor)
    pieces = {}
    shape = SINGLE
    for name in "ABCDEF"[:count]:
        if not is_full and (name == "A" or draw(st.booleans())):
            shape = pick(draw, *SHAPES)
        forbidden = frozenset() if name in gate_pieces else gates
        if cells := _lay(draw, shape, free, forbidden):
            pieces[name] = cells
    return pieces


def _alike(draw, pieces):
    """Either no groups, or the pieces of each shape dealt into two, mostly into the first."""
    if not draw(st.booleans()):
        return []
    groups = {}
    for name, cells in pieces.items():
        half = pick(draw, 0, 0, 1)
        groups.setdefault((at_origin(cells), half), set()).add(name)
    return [group for group in groups.values() if len(group) > 1]


def _goal(draw, pieces, floor, gates, gate_pieces):
    count = pick(draw, 1, 2, len(pieces), len(pieces), 0)
    free = set(floor)
    goal = {}
    for name in list(pieces)[:count]:
        forbidden = frozenset() if name in gate_pieces else gates
        if cells := _lay(draw, pieces[name], free, forbidden):
            goal[name] = cells
    return goal


@st.composite
def sliding_puzzles(draw):
    rows, columns = pick(draw, *SIZES)
    cells = frozenset(product(range(rows), range(columns)))
    walls = _some(draw, cells, 2)
    floor = cells - walls
    gates = _some(draw, floor, 2)
    gate_pieces = draw(st.frozensets(st.sampled_from("ABCD"), max_size=2))
    pieces = _pieces(draw, floor, gates, gate_pieces)
    assume(pieces)
    gate_pieces = sorted(gate_pieces & pieces.keys())
    goal = _goal(draw, pieces, floor, gates, gate_pieces)
    unwanted = floor.difference(*goal.values())
    empty = _some(draw, unwanted, 2) if unwanted else frozenset()
    assume(goal or empty - gates or (empty and gate_pieces))  # Else the goal asks for nothing.
    has_locks = one_in(draw, 2)
    return KlotskiPuzzle(
        rows,
        columns,
        pieces,
        goal,
        walls=walls,
        gates=gates,
        gate_piece=gate_pieces[0] if gate_pieces else None,
        more_gate_pieces=gate_pieces[1:],
        axis=has_locks and one_in(draw, 4),
        horizontal=_some(draw, pieces, 2) if has_locks else (),
        vertical=_some(draw, pieces, 2) if has_locks else (),
        metric=pick(draw, "step", "slide", "move"),
        alike=_alike(draw, pieces),
        empty=empty,
    )


@st.composite
def mirrored_puzzles(draw):
    """The goal and the shapes are the same in a mirror. Now and then one thing spoils that."""
    rows, columns = pick(draw, (2, 3), (3, 3), (4, 3), (3, 4), (2, 5))

    def flipped(cells):
        return frozenset((row, columns - 1 - column) for row, column in cells)

    def mostly_symmetric(cells):
        return cells if one_in(draw, 6) else cells | flipped(cells)

    cells = frozenset(product(range(rows), range(columns)))
    middle = frozenset([(0, columns // 2)])
    goal = middle | flipped(middle)
    walls = mostly_symmetric(_some(draw, cells - goal, 1))
    gates = mostly_symmetric(_some(draw, cells - walls, 1))
    shape = pick(draw, *SHAPES)
    shapes = [goal, shape, pick(draw, flipped(shape), flipped(shape), shape), pick(draw, *SHAPES)]
    free = set(cells - walls)
    pieces = {}
    for name, wanted in zip("ABCD", shapes, strict=True):
        if laid := _lay(draw, wanted, free, frozenset() if name == "A" else gates):
            pieces[name] = laid
    assume("A" in pieces)
    return KlotskiPuzzle(
        rows,
        columns,
        pieces,
        {"A": goal},
        walls=walls,
        gates=gates,
        gate_piece="A",
        axis=one_in(draw, 8),
        horizontal=_some(draw, pieces, 1) if one_in(draw, 3) else (),
        alike=_alike(draw, pieces),
        metric=pick(draw, "step", "slide", "move"),
        empty=mostly_symmetric(_some(draw, cells - walls - goal, 1)) - walls,
    )


def any_puzzles():
    return st.one_of(sliding_puzzles(), sliding_puzzles(), mirrored_puzzles())


@st.composite
def number_puzzles(draw):
    """Any start and goal, on small boards with and without a wall."""
    rows, columns, walls = pick(draw, *NUMBER_BOARDS)
    floor = [cell for cell in product(range(rows), range(columns)) if cell not in walls]

    def arrangement():
        _gap, *cells = draw(st.permutations(floor))
        return {str(number): frozenset([cell]) for number, cell in enumerate(cells, 1)}

    return KlotskiPuzzle(rows, columns, arrangement(), arrangement(), frozenset(walls))


@st.composite
def plan_cases(draw):
    """`max_moves` is how far the bound lies above the optimum, or above 2 if there is no plan.

    `after` chooses among the legal steps, one after another.
    """
    puzzle = draw(any_puzzles())
    asked = {
        "metric": pick(draw, None, "step", "slide", "move"),
        "max_moves": pick(draw, None, None, 0, -1, -2, 1),
        "any_plan": one_in(draw, 6),
        "after": draw(st.lists(st.integers(0, 7), max_size=3)) if one_in(draw, 3) else None,
        "hint": one_in(draw, 5),
        "why": one_in(draw, 2),
        "strategy": pick(draw, None, "auto", "frontier", "unroll"),
    }
    if not asked["any_plan"] and not asked["hint"]:
        asked["count"] = one_in(draw, 3)
        asked["solutions"] = pick(draw, None, None, 1, 3)
        has_layers = asked["strategy"] != "unroll" and asked["after"] is None
        asked["certificate"] = has_layers and one_in(draw, 3)
    tuning = {
        "solvers.klotski.exhaustive.explaining._CHUNK": 3,
        "solvers.klotski.exhaustive.explaining._FIRST_POSITIONS": 1,
        "solvers.klotski.sat.frontier._MOST_SHIFTS": 2,
        "solvers.klotski.sat.planning._THIN_LAYER": 1,
        "solvers.klotski.sat.planning._CHEAP_WORK": 0,
        "encodings.klotski.bounded.SHALLOW": 0,
        "solvers.klotski.compiled_search._HEAD_START": 0,
        "solvers.klotski.exhaustive.layers._CHUNK": 3,
        "solvers.klotski.exhaustive.layers._POSITIONS_A_TURN": 2,
        "solvers.klotski.exhaustive.counting._CHUNK": 2,
        "solvers.klotski.exhaustive.breadth_first._LONG_SEARCH": 0,
        "solvers.klotski.exhaustive.store._LEAST_ROWS_SHARED": 0,
        "solvers.klotski.exhaustive.breadth_first._RELAXED_WORK": 1000,
        "solvers.klotski.exhaustive.store.Store.fits": lambda *_: False,
        "solvers.klotski.packed.hash_table._LEAST_SLOTS": 2,
        "solvers.klotski.packed.space._BATCH_MOVES": 1,
        "solvers.klotski.packed.space._BITS": 5,
    }
    always = {"csolve.solvers.klotski.compiled_search._SHORTENING_WORK": 20_000}
    settings = draw_settings(draw) | {"jobs": pick(draw, 1, 1, 2, 3)}  # Threads are cheap.
    return Case(puzzle, asked, settings, draw_tuning(draw, tuning) | always)


@st.composite
def census_cases(draw):
    asked = {
        "metric": pick(draw, None, "step", "slide", "move"),
        "hardest": pick(draw, 0, 1, 3),
    }
    asked["rotate"] = draw(st.booleans())
    asked["reachable"] = not asked["rotate"] and one_in(draw, 3)
    tuning = {
        "solvers.klotski.exhaustive.census._CHUNK": 3,
        "solvers.klotski.packed.space._BITS": 5,
    }
    return Case(draw(sliding_puzzles()), asked, draw_settings(draw), draw_tuning(draw, tuning))


@st.composite
def level_cases(draw):
    asked = {
        "metric": pick(draw, None, "step", "slide", "move"),
        **{name: draw(st.booleans()) for name in ("rotate", "vary", "minimal")},
        "hardest": one_in(draw, 3),
    }
    if not asked["hardest"]:
        least = draw(st.integers(0, 3))
        asked["length"] = pick(draw, least, (least, least + 2))
        asked["levels"] = pick(draw, None, 1, 2, 3)
    tuning = {
        "solvers.klotski.levels.making._QUICK_CENSUS": 0,
        "solvers.klotski.levels.cluster._FIRST_ROOM": 2,
        "solvers.klotski.levels.breeding._FIRST_LIMIT": 4,
        "solvers.klotski.packed.space._BITS": 5,
    }
    always = {"csolve.solvers.klotski.levels.breeding._TRIES_A_POPULATION": 40}
    tuning = draw_tuning(draw, tuning) | always
    return Case(draw(sliding_puzzles()), asked, draw_settings(draw), tuning)
