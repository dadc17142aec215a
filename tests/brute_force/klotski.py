"""Every position of a small sliding-block puzzle. A state is a set of (traits, cells) pairs."""

from collections import Counter
from copy import copy
from itertools import permutations, product
from typing import NamedTuple

STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


class Traits(NamedTuple):
    """All that tells a piece from another on the same cells."""

    stands_for: frozenset
    passes_gates: bool
    locks: str  # the directions that it may not take


def moved(cells, down, right):
    return frozenset((row + down, column + right) for row, column in cells)


def at_origin(cells):
    return moved(cells, *(-min(axis) for axis in zip(*cells, strict=True)))


def traits_of(puzzle, name):
    group = next((group for group in puzzle.alike if name in group), {name})
    passes_gates = name == puzzle.gate_piece or name in puzzle.more_gate_pieces
    locks = "UD" * (name in puzzle.horizontal) + "LR" * (name in puzzle.vertical)
    return Traits(frozenset(group & set(puzzle.goal)), passes_gates, locks)


def state_of(puzzle, pieces):
    return frozenset((traits_of(puzzle, name), cells) for name, cells in pieces.items())


def is_won(puzzle, state):
    for name, wanted in puzzle.goal.items():
        if not any(name in traits.stands_for and cells == wanted for traits, cells in state):
            return False
    return not any(cells & puzzle.empty for _, cells in state)


def _floor(puzzle, passes_gates):
    floor = set(product(range(puzzle.rows), range(puzzle.columns))) - puzzle.walls
    return floor if passes_gates else floor - puzzle.gates


def _directions(puzzle, traits, cells):
    if traits.locks or not puzzle.axis:
        return [way for way in STEPS if way not in traits.locks]
    height, width = (max(axis) - min(axis) for axis in zip(*cells, strict=True))
    return "LR" if width >= height else "UD"


def _landings(cells, directions, free, metric):
    seen, todo = {cells}, [(cells, directions)]
    for here, allowed in todo:
        for way in allowed:
            there = moved(here, *STEPS[way])
            if there <= free and there not in seen:
                seen.add(there)
                todo.append((there, {"step": "", "slide": way, "move": directions}[metric]))
    return seen - {cells}


def successors(puzzle, state, metric):
    found = set()
    for traits, cells in state:
        rest = state - {(traits, cells)}
        free = _floor(puzzle, traits.passes_gates).difference(*(other for _, other in rest))
        for there in _landings(cells, _directions(puzzle, traits, cells), free, metric):
            found.add(rest | {(traits, there)})
    return found


def layers(puzzle, first, metric):
    """The states at each distance from these, with the number of shortest ways to each."""
    layer = Counter(first)
    seen = set(layer)
    while layer:
        yield layer
        following = Counter()
        for state, ways in layer.items():
            for successor in successors(puzzle, state, metric) - seen:
                following[successor] += ways
        layer = following
        seen.update(layer)


def shortest_plans(puzzle, metric):
    """The optimum and the number of shortest plans, or (None, 0)."""
    for depth, layer in enumerate(layers(puzzle, [state_of(puzzle, puzzle.pieces)], metric)):
        if won := sum(ways for state, ways in layer.items() if is_won(puzzle, state)):
            return depth, won
    return None, 0


def plans_within(puzzle, metric, max_moves):
    """How many plans have at most this many moves, shortest or not."""
    layer, total = Counter([state_of(puzzle, puzzle.pieces)]), 0
    for _ in range(max_moves + 1):
        total += sum(ways for state, ways in layer.items() if is_won(puzzle, state))
        following = Counter()
        for state, ways in layer.items():
            for successor in successors(puzzle, state, metric):
                following[successor] += ways
        layer = following
    return total


def reachable_states(puzzle, metric):
    return set().union(*layers(puzzle, [state_of(puzzle, puzzle.pieces)], metric))


def changed(puzzle, **fields):
    """Enough of a puzzle for this module, with no check that it is still whole."""
    other = copy(puzzle)
    vars(other).update(fields)
    return other


def steps_of(puzzle, pieces):
    """Each legal step of these named pieces, with the cells that its piece then has."""
    for name, cells in sorted(pieces.items()):
        traits = traits_of(puzzle, name)
        others = [pieces[other] for other in pieces if other != name]
        free = _floor(puzzle, traits.passes_gates).difference(*others)
        for way in _directions(puzzle, traits, cells):
            if (there := moved(cells, *STEPS[way])) <= free:
                yield (name, way), there


def stuck_pieces(puzzle):
    """It keeps every piece's name, so it sees each step itself."""
    queue = [dict(puzzle.pieces)]
    seen = {state_of(puzzle, puzzle.pieces)}
    stuck = set(puzzle.pieces)
    for pieces in queue:
        for (name, _), there in steps_of(puzzle, pieces):
            stuck.discard(name)
            following = pieces | {name: there}
            if state_of(puzzle, following) not in seen:
                seen.add(state_of(puzzle, following))
                queue.append(following)
    return stuck


def distance_to_goal(puzzle, state):
    totals = []
    for chosen in permutations(state, len(puzzle.goal)):
        pairs = list(zip(puzzle.goal.items(), chosen, strict=True))
        if all(name in traits.stands_for for (name, _), (traits, _) in pairs):
            ends = [zip(min(wanted), min(cells), strict=True) for (_, wanted), (_, cells) in pairs]
            totals.append(sum(abs(one - other) for axes in ends for one, other in axes))
    return min(totals)


def nearest(puzzle, metric):
    """The least distance to the goal, and the fewest moves that get so near."""
    reached = enumerate(layers(puzzle, [state_of(puzzle, puzzle.pieces)], metric))
    return min(
        (distance_to_goal(puzzle, state), depth) for depth, layer in reached for state in layer
    )


def repairs(puzzle, metric):
    """Each as its kind, piece, row, column and length."""
    boards = {}
    for name in puzzle.pieces.keys() - puzzle.goal.keys():
        pieces = {other: cells for other, cells in puzzle.pieces.items() if other != name}
        boards["remove", name, None, None] = changed(puzzle, pieces=pieces)
    for row, column in puzzle.walls:
        walls = puzzle.walls - {(row, column)}
        boards["open", None, row + 1, column + 1] = changed(puzzle, walls=walls)
    lengths = {repair: shortest_plans(board, metric)[0] for repair, board in boards.items()}
    return {(*repair, length) for repair, length in lengths.items() if length is not None}


def _places(puzzle, name, rotate):
    """Where a census may lay a piece: in the rooms that it starts in, or where it can go from
    there. Gates and walls part the rooms."""
    traits, start = traits_of(puzzle, name), puzzle.pieces[name]
    plain_floor = _floor(puzzle, passes_gates=False)
    rooms = set()
    for cell in start & plain_floor:
        rooms.update([cell], *_landings(frozenset([cell]), STEPS, plain_floor, "move"))
    shapes = [at_origin(start)]
    while rotate and not traits.stands_for and len(shapes) < 4:
        shapes.append(at_origin({(column, -row) for row, column in shapes[-1]}))
    corners = list(product(range(puzzle.rows), range(puzzle.columns)))
    anywhere = {moved(shape, *corner) for shape in shapes for corner in corners}
    keeps_lane = traits.stands_for and len(_directions(puzzle, traits, start)) < 4
    places = {start} | {cells for cells in anywhere if cells <= rooms and not keeps_lane}
    free = _floor(puzzle, traits.passes_gates)
    for cells in list(places):
        places |= _landings(cells, _directions(puzzle, traits, cells), free, "move")
    return places


def arrangements(puzzle, rotate):
    """Every state that a census counts. Twins that share a place share all their places."""
    places = {name: _places(puzzle, name, rotate) for name in puzzle.pieces}
    for _, one, other in product(places, repeat=3):
        if traits_of(puzzle, one) == traits_of(puzzle, other) and places[one] & places[other]:
            places[one] |= places[other]
    states = {frozenset()}
    for name, own in places.items():
        traits = traits_of(puzzle, name)
        states = {
            state | {(traits, cells)}
            for state in states
            for cells in own
            if not any(cells & taken for _, taken in state)
        }
    return states


def images(puzzle, state):
    """The state under each flip and turn that keeps the tray and the goal."""
    floor = _floor(puzzle, passes_gates=True)
    top, left = (min(axis) for axis in zip(*floor, strict=True))
    for down, right, order in product((1, -1), (1, -1), (1, -1)):

        def turned(cells, down=down, right=right, order=order):
            return [(down * row, right * column)[::order] for row, column in cells]

        first_row, first_column = (min(axis) for axis in zip(*turned(floor), strict=True))

        def image(cells, turned=turned, shift=(top - first_row, left - first_column)):
            return moved(turned(cells), *shift)

        goal = {(traits_of(puzzle, name).stands_for, cells) for name, cells in puzzle.goal.items()}
        keeps_goal = {(names, image(cells)) for names, cells in goal} == goal
        if not keeps_goal or any(
            image(part) != part for part in (floor, puzzle.gates, puzzle.empty)
        ):
            continue
        swap = str.maketrans("UDLR", "LRUD" if order < 0 else "UDLR")
        yield frozenset(
            (
                traits._replace(
                    locks="".join(sorted(traits.locks.translate(swap), key=("UDLR").index))
                ),
                image(cells),
            )
            for traits, cells in state
        )
