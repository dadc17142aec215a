"""Every find of a small Life search. A history is the live cells of each generation."""

from dataclasses import replace
from functools import cache
from itertools import combinations, product

import numpy as np

from brute_force import life
from csolve.puzzles.life.pattern import Grid
from csolve.puzzles.life.rules.rule import Rule


def grid_of(search):
    return Grid() if search.edge == "plane" else Grid(search.edge, *search.size)


def cells_of(search):
    return list(product(*map(range, search.size)))


@cache
def turns_of(rule):
    """The turns and flips that leave a rule as it is."""
    return [
        name
        for name in life.TURNS
        if all(rule.table[life.turned_block(b, name)] == rule.table[b] for b in range(512))
    ]


def slid(search, cells, shift):
    cells = life.moved(cells, *shift)
    if search.edge != "torus":
        return cells
    return frozenset(life.on_grid(cell, grid_of(search)) for cell in cells)


def after_one_period(search, cells):
    return slid(search, life.turned(cells, search.transform, search.size), search.shift)


def _freed(search):
    """The generation and the cell of each word that need not follow the rule."""
    return [
        (generation, cell)
        for generation, words in enumerate(search.pattern)
        for cell, word in zip(cells_of(search), words, strict=True)
        if word.freed and generation
    ]


def agar(search, generation, margin=0):
    """The live cells of the background, in the box and so far round it."""
    if search.background is None:
        return frozenset()
    rows = search.background.generations[generation % len(search.background.generations)]
    cells = product(*(range(-margin, side + margin) for side in search.size))
    return frozenset((r, c) for r, c in cells if rows[r % len(rows)][c % len(rows[0])] == "1")


def _step(search, generation, states, count):
    """From the cells that differ from the background to those that do so next."""
    if search.background is None:
        return life.step_all(states, search.rule, grid_of(search), count)
    nowhere = np.zeros(count, bool)
    states = states | {cell: ~states.get(cell, nowhere) for cell in agar(search, generation, 2)}
    states = life.step_all(states, search.rule, grid_of(search), count)
    later = agar(search, generation + 1, 1)
    near = product(*(range(-1, side + 1) for side in search.size))
    return {cell: states.get(cell, nowhere) ^ (cell in later) for cell in near}


def live_cells(search, history):
    return tuple(cells ^ agar(search, generation) for generation, cells in enumerate(history))


def under_each_rule(search):
    """The search under each rule of its range, those with fewer transitions first."""
    if search.max_rule is None:
        return [search]
    least, most = search.rule.table, search.max_rule.table
    open_blocks = [block for block in range(512) if least[block] != most[block]]
    classes = {frozenset(life.turned_block(b, name) for name in life.TURNS) for b in open_blocks}
    choices = (some for size in range(len(classes) + 1) for some in combinations(classes, size))
    added = (frozenset().union(*some) for some in choices)
    tables = (bytes(least[b] or b in blocks for b in range(512)) for blocks in added)
    return [replace(search, rule=Rule(table), max_rule=None) for table in tables]


def histories(search):
    """Those that stay in the box, with one more generation that need not.

    On a background, they hold the cells that differ from it.
    """
    box, freed = cells_of(search), _freed(search)
    length = (
        search.catalyst[1] + 1 if search.catalyst else max(search.period or 1, len(search.pattern))
    )
    chosen = life.every_state([(0, cell) for cell in box] + freed)
    inside = np.ones(2 ** len(chosen), bool)
    generations = [{cell: chosen[0, cell] for cell in box}]
    for generation in range(1, length + 1):
        states = _step(search, generation - 1, generations[-1], len(inside))
        states |= {cell: chosen[own, cell] for own, cell in freed if own == generation}
        if generation < length:
            for cell in states.keys() - set(box):
                inside &= ~states.pop(cell)
        generations.append(states)
    if search.period:
        inside &= sum(generations[0].values()) == sum(generations[search.period].values())
    return [
        tuple(life.live_cells(states, index) for states in generations)
        for index in np.flatnonzero(inside)
    ]


def _fits_the_words(search, history):
    values = {"1": True}
    for words, live in zip(search.pattern, history, strict=False):
        for cell, word in zip(cells_of(search), words, strict=True):
            value = (cell in live) != word.negated
            if word.name != "*" and values.setdefault(word.name, value) != value:
                return False
    return True


def _speed(search):
    """The generations after which the transform has come full circle, and the shift by then."""
    probe = [(0, 0), (0, 1), (1, 0)]
    for periods in (1, 2, 3, 4):
        images = (life.TURNS[search.transform](*cell, *search.size) for cell in probe)
        probe = [(row + search.shift[0], column + search.shift[1]) for row, column in images]
        (down, right), *others = probe
        if others == [(down, right + 1), (down + 1, right)]:
            return periods * search.period, (down, right)
    raise AssertionError("every transform comes full circle")


def _shifts_of_a_repeat(search, generation):
    """How far a pattern may have moved, for this generation to count as generation 0 again."""
    shifts = product(*(range(-side, side + 1) for side in search.size))
    if search.edge == "plane" and not _freed(search):
        return list(shifts)
    cycle, whole = _speed(search)
    origin = [(0, 0)]
    if search.edge == "torus" and not search.transform and slid(search, origin, whole) == {(0, 0)}:
        return origin
    travelled = slid(search, origin, [generation * step for step in whole])
    at_its_speed = [
        shift
        for shift in shifts
        if slid(search, origin, [cycle * step for step in shift]) == travelled
    ]
    return at_its_speed + origin * (search.edge == "torus")


def _agar_repeats(search, generation, shift):
    near = set(product(range(-2, 3), repeat=2))
    moved = life.moved(agar(search, 0, 9), *shift)
    return moved & near == agar(search, generation, 9) & near


def _changes_little(search, find):
    for cells in find:
        grown, lost = len(cells - find[0]), len(find[0] - cells)
        limits = (
            (search.max_change, grown + lost),
            (search.max_growth, grown),
            (search.max_decay, lost),
        )
        if any(most is not None and count > most for most, count in limits):
            return False
    return True


def _touch(search, one, other):
    near = (life.moved([cell], *step) for cell in one for step in life.AROUND)
    return any(life.on_grid(cell, grid_of(search)) in other for (cell,) in near)


def _live_apart(search, one, other):
    """So small a find has no two parts that take longer than this to show their nature."""
    for _ in range(6 * search.period):
        both = life.step(one | other, search.rule, grid_of(search))
        one, other = (life.step(part, search.rule, grid_of(search)) for part in (one, other))
        if not one or not other or one & other or one | other != both:
            return False
    return True


def _is_two_objects(search, find):
    for cells in find[: search.period]:
        groups = (set(some) for size in range(1, len(cells)) for some in combinations(cells, size))
        apart = (group for group in groups if not _touch(search, group, cells - group))
        if any(_live_apart(search, group, cells - group) for group in apart):
            return True
    return False


def _repeats_sooner(search, history):
    return any(
        slid(search, history[0], shift) == history[generation]
        and _agar_repeats(search, generation, shift)
        for generation in range(1, search.period)
        for shift in _shifts_of_a_repeat(search, generation)
    )


def _active(search):
    words = zip(cells_of(search), search.pattern[0], strict=True)
    return frozenset(cell for cell, word in words if word.name == "1" and not word.negated)


def counted(search, find):
    return find[0] - _active(search) if search.catalyst else find[0]


def is_catalyst(search, find):
    def step(cells):
        return frozenset(life.step(cells, search.rule, grid_of(search)))

    still, alone = counted(search, find), [_active(search)]
    while len(alone) < len(find):
        alone.append(step(alone[-1]))
    if step(still) != still or find[1] != alone[1] | still or not still >= set(search.still):
        return False
    for cells in find[search.catalyst[0] :]:
        if not cells >= still or _touch(search, still, cells - still):
            return False
    return find[-1] != alone[-1] | still and (not search.eater or find[-1] == still)


def _is_a_find(search, history):
    first, box = history[0], (0, 0, *search.size)
    if search.period and (not first or history[search.period] != after_one_period(search, first)):
        return False
    if search.background and not first:
        return False
    find = live_cells(search, history[:-1])
    if not (
        life.has_population(counted(search, find), search.population)
        and _fits_the_words(search, find)
    ):
        return False
    if not all(life.has_symmetry(c, search.symmetry, box, grid_of(search)) for c in find):
        return False
    if not _changes_little(search, find) or (search.catalyst and not is_catalyst(search, find)):
        return False
    return not search.period or search.subperiods or not _repeats_sooner(search, history)


def finds(search):
    """Whether a find is one object is judged under the least rule in which it works."""
    is_kept = {}
    for one in under_each_rule(search):
        for history in histories(one):
            find = live_cells(one, history[:-1])
            if find not in is_kept and _is_a_find(one, history):
                is_kept[find] = not (search.one_object and _is_two_objects(one, find))
    return {find for find in is_kept if is_kept[find]}


def _views(search, find):
    """From each phase, the generations that are compared, and the background round them."""
    find = live_cells(search, find)  # These are now the cells that differ.
    period = search.period or 1
    if _freed(search) or search.max_rule is None:
        views = [[cells] for cells in find[: 1 if _freed(search) else period]]
    elif search.period is None:
        views = [find]
    else:
        twice = [*find[:period], *(after_one_period(search, cells) for cells in find[:period])]
        views = [twice[phase : phase + period + 1] for phase in range(period)]
    return [(view, agar(search, phase, 9)) for phase, view in enumerate(views)]


def shape_of(search, find):
    """Equal for finds that differ by a shift, their phase, or a turn that the rule allows."""
    if search.catalyst:
        return tuple(cells ^ counted(search, find) for cells in find)
    turns = turns_of(search.rule)
    if search.edge == "torus" and search.size[0] != search.size[1]:
        turns = [name for name in turns if name in life.OBLONG_TURNS]
    near = set(product(range(4), repeat=2))
    forms = set()
    for (view, around), name in product(_views(search, find), turns):
        *turned, around = (life.turned(cells, name, search.size) for cells in (*view, around))
        corner = [-min(axis) for axis in zip(*frozenset().union(*turned), strict=True)] or (0, 0)
        for shift in cells_of(search) if search.edge == "torus" else [corner]:
            cells = tuple(slid(search, cells, shift) for cells in turned)
            forms.add((cells, life.moved(around, *shift) & near))
    return frozenset(forms)
