"""Brute force for small puzzles, and strategies that draw them. It shares no logic with csolve."""

from collections import Counter
from itertools import product
from random import Random

from hypothesis import assume
from hypothesis import strategies as st

from csolve import KlotskiPuzzle, LifePattern, Pin, TilePuzzle
from csolve.puzzles.life.pattern import Grid
from csolve.puzzles.life.rule import CONWAY, Rule, rule_named

STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
SHAPES = [[(0, 0)], [(0, 0)], [(0, 0), (0, 1)], [(0, 0), (1, 0)], [(0, 0), (1, 0), (1, 1)]]
SHAPES += [[(0, 0), (0, 2)], [(0, 1), (1, 0)]]  # in parts


def moved(cells, down, right):
    return frozenset((r + down, c + right) for r, c in cells)


@st.composite
def sliding_puzzles(draw):
    rows, columns = draw(st.sampled_from([(1, 4), (2, 3), (2, 4), (3, 3), (3, 3), (4, 3)]))
    cells = list(product(range(rows), range(columns)))
    axis = draw(st.integers(0, 5)) == 0
    walls = frozenset(draw(st.lists(st.sampled_from(cells), max_size=1)))
    gates = frozenset(draw(st.lists(st.sampled_from(cells), max_size=1))) - walls
    free, pieces = set(cells) - walls - gates, {}
    for name in "ABCD"[: draw(st.integers(1, 4))]:
        if name == "A" or draw(st.booleans()):  # Else it is a twin of the one before.
            shape = draw(st.sampled_from(SHAPES[2:4] if axis else SHAPES))
        if spots := [spot for at in cells if (spot := moved(shape, *at)) <= free]:
            pieces[name] = draw(st.sampled_from(spots))
            free -= pieces[name]
    assume(pieces)
    gate_piece = draw(st.sampled_from(sorted(pieces))) if gates else None

    def some(often):
        return {name for name in sorted(pieces) if draw(st.integers(1, 8)) <= often}

    by_shape = {}
    for name in sorted(some(6)):
        top, left = min(pieces[name])
        by_shape.setdefault(moved(pieces[name], -top, -left), set()).add(name)
    rules = {
        "alike": [group for group in by_shape.values() if len(group) > 1],
        "horizontal": some(1),
        "vertical": some(1),
        "more_gate_pieces": {name for name in some(3) if gates and name > gate_piece},
    }
    free, goal = set(cells) - walls, {}
    for name in sorted(pieces)[: draw(st.integers(1, 2))]:
        allowed = free if name == gate_piece else free - gates
        shifts = product(range(-3, 4), repeat=2)
        if spots := [spot for by in shifts if (spot := moved(pieces[name], *by)) <= allowed]:
            goal[name] = draw(st.sampled_from(spots))
            free -= goal[name]
    assume(goal)
    empty = draw(st.lists(st.sampled_from(cells), max_size=2)) if draw(st.booleans()) else ()
    rules["empty"] = free.intersection(empty)
    goal = {} if rules["empty"] and draw(st.integers(0, 5)) == 0 else goal
    return KlotskiPuzzle(rows, columns, pieces, goal, walls, gates, gate_piece, axis, **rules)


@st.composite
def number_puzzles(draw):
    """Any start and goal, on small boards with and without a wall."""
    rows, columns, walls = draw(
        st.sampled_from(
            [
                (2, 2, ()),
                (2, 3, ()),
                (3, 2, ()),
                (1, 4, ()),
                (3, 3, [(0, 0), (2, 2)]),
                (2, 4, [(0, 3)]),
            ]
        )
    )
    floor = [cell for cell in product(range(rows), range(columns)) if cell not in walls]
    start, goal = (
        {str(n): frozenset([cell]) for n, cell in enumerate(draw(st.permutations(floor))) if n}
        for _ in "sg"
    )
    return KlotskiPuzzle(rows, columns, start, goal, frozenset(walls))


def sliding_state(puzzle, pieces):
    """Each piece as what it may do, and its cells."""

    def traits(name):
        group = next((group for group in puzzle.alike if name in group), {name})
        ways = set("UDLR")
        if name in puzzle.horizontal | puzzle.vertical:
            ways -= set("UD" * (name in puzzle.horizontal) + "LR" * (name in puzzle.vertical))
        elif puzzle.axis:
            ways = set("LR" if len({r for r, _ in pieces[name]}) == 1 else "UD")
        may_pass = name == puzzle.gate_piece or name in puzzle.more_gate_pieces
        return frozenset(group & {*puzzle.goal}), may_pass, "".join(sorted(ways))

    return frozenset((traits(name), cells) for name, cells in pieces.items())


def sliding_won(puzzle, state):
    return all(
        any(name in stands_for and cells == wanted for (stands_for, *_), cells in state)
        for name, wanted in puzzle.goal.items()
    ) and not any(cells & puzzle.empty for _, cells in state)


def sliding_successors(puzzle, state, metric):
    found = set()
    for name, cells in state:
        rest = state - {(name, cells)}
        free = set(product(range(puzzle.rows), range(puzzle.columns))) - puzzle.walls
        free -= {cell for _, other in rest for cell in other}
        _, may_pass, ways = name
        free -= set() if may_pass else puzzle.gates
        seen, todo = {cells}, [(cells, ways)]
        for here, allowed in todo:
            for way in allowed:
                if (there := moved(here, *STEPS[way])) <= free and there not in seen:
                    seen.add(there)
                    todo.append((there, {"step": "", "slide": way, "move": ways}[metric]))
        found |= {rest | {(name, there)} for there in seen - {cells}}
    return found


def shortest_plans(puzzle, metric):
    """The optimum and the number of shortest plans, or (None, 0)."""
    layer = Counter([sliding_state(puzzle, puzzle.pieces)])
    seen, depth = set(layer), 0
    while layer:
        if won := sum(ways for state, ways in layer.items() if sliding_won(puzzle, state)):
            return depth, won
        following = Counter()
        for state, ways in layer.items():
            for successor in sliding_successors(puzzle, state, metric) - seen:
                following[successor] += ways
        layer, depth = following, depth + 1
        seen.update(layer)
    return None, 0


def turned(tile, turns):
    return tuple(tile[(side - turns) % 4] for side in range(4))


@st.composite
def tile_puzzles(draw, sizes=((1, 1), (1, 3), (2, 1), (2, 2), (2, 2), (2, 3), (3, 2))):
    """Few colours, so that twins and symmetric tiles are common. Most have a solution."""
    rows, columns = draw(st.sampled_from(sizes))
    outside = draw(st.sampled_from(["open", "open", "frame", "frame", "wrap", 1, "any"]))
    rotate, frame, wrap = draw(st.booleans()), outside == "frame", outside == "wrap"
    mates = draw(st.sampled_from(["equal", "equal", "sign", "1=2"]))
    colour = st.integers(1, draw(st.integers(1, 3)) + (rotate and not frame and rows * columns > 4))
    edges, tiles = {}, []
    for r, c in product(range(rows), range(columns)):
        around = [(2 * r - 1, 2 * c), (2 * r, 2 * c + 1), (2 * r + 1, 2 * c), (2 * r, 2 * c - 1)]
        sides = []
        for y, x in around:
            outer = y in (-1, 2 * rows - 1) or x in (-1, 2 * columns - 1)
            place = (y % (2 * rows), x % (2 * columns)) if wrap else (y, x)
            if outer and outside not in ("open", "wrap"):
                sides.append(0 if frame else 1)
            else:
                sides.append(mate(mates, edges[place]) if place in edges else draw(colour))
                edges[place] = sides[-1]
        tiles.append(turned(sides, draw(st.integers(0, 3 * rotate))))
    stray = st.tuples(*[st.integers(0, 2)] * 4)
    if draw(st.integers(0, 4)) == 0 and len(tiles) > 1:
        tiles[0] = draw(stray)
    supply = draw(st.sampled_from(["exact"] * 3 + ["spare", "reuse"] * (len(tiles) <= 4)))
    tiles += [draw(stray | st.sampled_from(tiles))] * (supply == "spare")
    order = draw(st.permutations(range(len(tiles))))
    pins = []
    for cell in draw(st.lists(st.integers(0, rows * columns - 1), max_size=2, unique=True)):
        turns = draw(st.none() | st.integers(0, 3 * rotate))
        pins.append(Pin(cell // columns + 1, cell % columns + 1, order.index(cell) + 1, turns))
    rules = {"mates": mates, "wrap": wrap, "reuse": supply == "reuse"}
    rim = outside if outside in (1, "any") else None
    return TilePuzzle(
        rows, columns, [tiles[n] for n in order], rotate, frame, pins, rim=rim, **rules
    )


def mate(mates, colour):
    if mates == "equal":
        return colour
    return -colour if mates == "sign" else {1: 2, 2: 1}.get(colour, colour)


def tile_boards(puzzle, most_clashes=0):
    """Each board that looks different, with its number of clashes."""
    rows, columns, found = puzzle.rows, puzzle.columns, {}
    pins = {(pin.row - 1) * columns + pin.column - 1: pin for pin in puzzle.pins}
    reserved = set() if puzzle.reuse else {pin.piece for pin in puzzle.pins}

    def fill(board, left, clashes, outer_colours):
        if len(board) == rows * columns:
            found[board] = clashes
            return
        (r, c), pin = divmod(len(board), columns), pins.get(len(board))
        pieces = [pin.piece] if pin else left - reserved
        turns = [pin.turns] if pin and pin.turns is not None else range(4 if puzzle.rotate else 1)
        faces = {turned(puzzle.tiles[n - 1], t): n for n in pieces for t in turns}
        for face, piece in faces.items():
            rim, laid = (r == 0, c == columns - 1, r == rows - 1, c == 0), (*board, face)
            touching = [(board[-1][1], face[3])] if c else []
            touching += [(board[-columns][2], face[0])] if r else []
            touching += [(face[1], laid[r * columns][3])] if puzzle.wrap and rim[1] else []
            touching += [(face[2], laid[c][0])] if puzzle.wrap and rim[2] else []
            more = sum(mate(puzzle.mates, one) != other for one, other in touching)
            outer = outer_colours | {x for x, out in zip(face, rim, strict=True) if out}
            if puzzle.frame and rim != tuple(x == 0 for x in face):
                continue
            if clashes + more <= most_clashes and (puzzle.rim is None or len(outer) == 1):
                fill(laid, left if puzzle.reuse else left - {piece}, clashes + more, outer)

    fill((), set(range(1, len(puzzle.tiles) + 1)), 0, {puzzle.rim} - {"any"})
    return found


def boards_up_to_turns(puzzle, boards):
    def orbit(board):
        grid = [board[i : i + puzzle.columns] for i in range(0, len(board), puzzle.columns)]
        for _ in range(4):
            grid = [[turned(face, 1) for face in row] for row in zip(*grid[::-1], strict=True)]
            if len(grid) == puzzle.rows:
                yield tuple(face for row in grid for face in row)

    return len({frozenset(orbit(board)) for board in boards})


TURNS = {
    None: lambda r, c, h, w: (r, c),
    "flip-rows": lambda r, c, h, w: (h - 1 - r, c),
    "flip-columns": lambda r, c, h, w: (r, w - 1 - c),
    "turn-180": lambda r, c, h, w: (h - 1 - r, w - 1 - c),
    "transpose": lambda r, c, h, w: (c, r),
    "anti-transpose": lambda r, c, h, w: (w - 1 - c, h - 1 - r),
    "turn-90": lambda r, c, h, w: (c, h - 1 - r),
    "turn-270": lambda r, c, h, w: (w - 1 - c, r),
}


def turned_block(block, name):
    live = [divmod(place, 3) for place in range(9) if block & 256 >> place]
    return sum(256 >> 3 * r + c for r, c in (TURNS[name](*cell, 3, 3) for cell in live))


def random_rule(seed, turns, lowest_birth=0):
    """A table that these turns, which form a group, leave as it is."""
    rng = Random(seed)
    table = [rng.random() < 0.4 and (b & 16 or b.bit_count() >= lowest_birth) for b in range(512)]
    return Rule(bytes(bool(table[min(turned_block(b, t) for t in turns)]) for b in range(512)))


def rules(lowest_birth=0):
    def counted(birth, survival, suffix):
        most = {"": 8, "V": 4, "H": 6}[suffix]
        halves = ("".join(str(n) for n in half if n <= most) for half in (birth, survival))
        return rule_named("B{}/S{}".format(*halves) + suffix)

    counts = st.frozensets(st.integers(lowest_birth, 8)), st.frozensets(st.integers(0, 8))
    groups = st.sampled_from([[*TURNS], [None], [None, "flip-rows"], [None, "transpose"]])
    return (
        st.just(CONWAY)
        | st.builds(counted, *counts, st.sampled_from(["", "", "V", "H"]))
        | st.builds(random_rule, st.integers(0, 10**6), groups, st.just(lowest_birth))
    )


def life_step(live, rule, grid):
    def on_grid(r, c):
        place = []
        for n, first, size in ((r, grid.top, grid.rows), (c, grid.left, grid.columns)):
            if size and grid.edge == "dead" and not first <= n < first + size:
                return None
            place.append((n - first) % size + first if size else n)
        return tuple(place)

    def block(r, c):
        return int("".join("01"[on_grid(r + i, c + j) in live] for i, j in around), 2)

    around = list(product((-1, 0, 1), repeat=2))
    cells = {on_grid(r + i, c + j) for r, c in live for i, j in around} - {None}
    if rule.table[0]:
        cells = moved(product(range(grid.rows), range(grid.columns)), grid.top, grid.left)
    return {cell for cell in cells if rule.table[block(*cell)]}


@st.composite
def life_patterns(draw, sizes, edges=("plane", "dead", "torus"), open_axes=False):
    rows, columns = draw(sizes)
    edge = draw(st.sampled_from(edges))
    keep = draw(st.sampled_from([(1, 1), (1, 0), (0, 1)])) if open_axes else (1, 1)
    grid = Grid() if edge == "plane" else Grid(edge, rows * keep[0], columns * keep[1], -1, -2)
    rng = Random(draw(st.integers(0, 10**6)))
    cells = [(r - 1, c - 2) for r in range(rows) for c in range(columns) if rng.random() < 0.4]
    return LifePattern(cells, draw(rules(0 if grid.bounded else 1)), grid)
