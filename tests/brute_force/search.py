"""Every find of a small Life search. A history is the live cells of each generation."""

from functools import cache
from itertools import product

import numpy as np

from brute_force import life
from csolve.puzzles.life.pattern import Grid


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


def histories(search):
    """Those that stay in the box, with one more generation that need not."""
    box, freed = cells_of(search), _freed(search)
    length = max(search.period or 1, len(search.pattern))
    chosen = life.every_state([(0, cell) for cell in box] + freed)
    inside = np.ones(2 ** len(chosen), bool)
    generations = [{cell: chosen[0, cell] for cell in box}]
    for generation in range(1, length + 1):
        states = life.step_all(generations[-1], search.rule, grid_of(search), len(inside))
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


def _repeats_sooner(search, history):
    return any(
        slid(search, history[0], shift) == history[generation]
        for generation in range(1, search.period)
        for shift in _shifts_of_a_repeat(search, generation)
    )


def _is_a_find(search, history):
    first, box = history[0], (0, 0, *search.size)
    if search.period and (not first or history[search.period] != after_one_period(search, first)):
        return False
    if not (life.has_population(first, search.population) and _fits_the_words(search, history)):
        return False
    if not all(life.has_symmetry(c, search.symmetry, box, grid_of(search)) for c in history[:-1]):
        return False
    return not search.period or search.subperiods or not _repeats_sooner(search, history)


def finds(search):
    return {history[:-1] for history in histories(search) if _is_a_find(search, history)}


def shape_of(search, find):
    """Equal for finds that differ by a shift, their phase, or a turn that the rule allows."""
    turns = turns_of(search.rule)
    phases = find[: 1 if _freed(search) else search.period or 1]
    if search.edge == "torus":
        if search.size[0] != search.size[1]:
            turns = [name for name in turns if name in life.OBLONG_TURNS]
        images = product(phases, turns, cells_of(search))
        return frozenset(
            slid(search, life.turned(cells, name, search.size), shift)
            for cells, name, shift in images
        )
    images = (life.turned(cells, name, search.size) for cells in phases for name in turns)
    return frozenset(
        life.moved(cells, *(-min(axis) for axis in zip(*cells, strict=True))) if cells else cells
        for cells in images
    )
