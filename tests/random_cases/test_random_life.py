"""Life, forwards and backwards, under all options at once: every engine against brute force."""

from functools import partial
from itertools import product

import numpy as np
import pytest
from brute_force import life as brute
from generators.cases import alone, engines_of
from generators.life import (
    parent_cases,
    photo_cases,
    planted_parent_cases,
    run_cases,
    widest_margin_tried,
)
from hypothesis import given, settings

import csolve
from csolve.puzzles.life.cells import cell_set
from csolve.solvers.life.ancestors.backwards import find_within

pytestmark = pytest.mark.slow


def check_parents(answer, asked, widest):
    pattern = answer.puzzle
    margin = widest if asked["margin"] is None else asked["margin"]
    expected = brute.ancestors_as_asked(pattern, asked, margin)
    if not expected:
        assert answer.status in ("unsolvable", "none_within_bound")
        if answer.status == "unsolvable":
            assert not brute.ancestors(pattern, asked["generations"], widest)
        return
    shown = [frozenset(cell_set(one.cells)) for one in answer.solutions or [answer.parent]]
    assert answer.status == "solved"
    assert len(shown) == len(set(shown)) == min(len(expected), asked.get("solutions") or 1)
    assert set(shown) <= brute.ancestors_as_asked(pattern, asked, answer.margin) <= expected
    if asked["smallest"]:
        assert (len(shown[0]), answer.optimal) == (min(map(len, expected)), True)


def check_racer(engine, case, asked, widest):
    """Its own margin is too wide for brute force, so it gets the widest that can be tried."""
    margin = 4 if widest is None else widest  # Those grids are no wider than 4.
    narrowed = engine._replace(load=lambda: partial(find_within, margin))
    with alone(narrowed, case, "life parent") as how:
        answer = csolve.find_parent(case.puzzle, how, **asked)
    if brute.ancestors_as_asked(case.puzzle, asked, widest):
        check_parents(answer, asked, widest)
    else:
        assert answer.status == "unknown"


def has_parent(pattern, fixed):
    """Whether some state of the whole grid gives these cells as the pattern has them."""
    cells, live = brute.region(pattern, None), cell_set(pattern.cells)
    _, children = brute.descendants(pattern, cells, 1)
    fits = np.ones(2 ** len(cells), bool)
    for cell in fixed:
        fits &= children.get(cell, False) == (cell in live)
    return fits.any()


def check_eden(answer, widest):
    pattern = answer.puzzle
    if brute.ancestors(pattern, 1, widest):
        assert answer.status == "has_predecessor"
    elif widest is None:
        assert answer.status == "garden_of_eden"
    if widest is None and answer.orphan is not None:
        fixed = cell_set(answer.orphan.cells) | set(answer.dead)
        assert answer.minimal
        assert not has_parent(pattern, fixed)
        assert all(has_parent(pattern, fixed - {cell}) for cell in fixed)


def check_closest(case, asked):
    pattern = case.puzzle
    generations = asked["generations"]
    for engine in engines_of("life closest"):
        with alone(engine, case, "life closest") as how:
            answer = csolve.find_parent(pattern, how, **asked)
        fewest = brute.fewest_wrong_cells(pattern, generations, answer.margin)
        ancestor = cell_set(answer.parent.cells)
        assert ancestor <= set(brute.region(pattern, answer.margin))
        assert answer.wrong == len(brute.wrong_cells(pattern, ancestor, generations))
        assert answer.bound <= fewest <= answer.wrong
        assert answer.optimal == (answer.status == "solved") == (answer.bound == answer.wrong)
        assert answer.optimal or engine.name == "search"
        assert csolve.check(pattern, answer).status == "right"


@settings(max_examples=150)
@given(parent_cases())
def test_parents_and_gardens_of_eden_agree_with_brute_force(case):
    pattern, asked = case.puzzle, dict(case.asked)
    shrink, widest = asked.pop("shrink"), widest_margin_tried(pattern)
    if asked.get("closest"):
        check_closest(case, asked)
        return
    may_race = asked["margin"] is None and not asked["smallest"] and asked["solutions"] in (None, 1)
    may_sweep = "csolve.solvers.life.ancestors.question._LARGE_AREA" in case.tuning
    for engine in engines_of("life parent"):
        if "margins in order" in engine.supports:
            with alone(engine, case, "life parent") as how:
                check_parents(csolve.find_parent(pattern, how, **asked), asked, widest)
        elif may_race and not may_sweep:
            check_racer(engine, case, asked, widest)
    for engine in engines_of("life eden"):
        with alone(engine, case, "life eden", "life shrink") as how:
            check_eden(csolve.decide_eden(pattern, how, shrink=shrink), widest)


@settings(max_examples=20)
@given(planted_parent_cases())
def test_windows_find_a_parent_that_was_planted(case):
    target = case.puzzle
    with alone(engines_of("life parent")[0], case, "life parent") as how:
        answer = csolve.find_parent(target, how, **case.asked)
    assert answer.status == "solved"
    child = brute.step(cell_set(answer.parent.cells), target.rule, target.grid)
    assert child - cell_set(target.unknown) == cell_set(target.cells)


@settings(max_examples=20)
@given(photo_cases())
def test_the_closest_ancestor_of_a_photo_agrees_with_brute_force(case):
    asked = dict(case.asked)
    reading = {name: asked.pop(name) for name in ("width", "rule", "edge")}
    case.puzzle.save("photo.png")
    pattern = csolve.load_life("photo.png", **reading)
    assert (pattern.grid.columns, pattern.grid.edge) == (reading["width"], reading["edge"])
    check_closest(case._replace(puzzle=pattern), asked)


def generations_of(pattern, last):
    """The cells that differ from the background. Under B0, a wide torus stands in for the plane."""
    grid, live = pattern.grid, cell_set(pattern.cells)
    if not (pattern.rule.table[0] and grid.edge == "plane"):
        for _ in range(last + 1):
            yield live
            live = brute.step(live, pattern.rule, grid)
        return
    reach = last + 8
    everywhere = set(product(range(-reach, reach), repeat=2))
    table = np.frombuffer(pattern.rule.table, np.uint8)
    state = np.array([[(r, c) in live for c in range(-reach, reach)] for r in range(-reach, reach)])
    state ^= bool(table[-1] or pattern.generation % 2)
    for _ in range(last + 1):
        yield {(r, c) for r, c in everywhere if state[r + reach, c + reach] != state[0, 0]}
        blocks = np.zeros(state.shape, int)
        for down, right in brute.AROUND:
            blocks = 2 * blocks + np.roll(state, (-down, -right), (0, 1))
        state = table[blocks] > 0


@settings(max_examples=60)
@given(run_cases())
def test_a_run_agrees_with_the_rule(case):
    pattern, steps = case.puzzle, case.asked["steps"]
    history = list(generations_of(pattern, 12 if steps is None else steps))
    numpy, hashlife = engines_of("life run")
    for engine in [numpy, hashlife] if pattern.grid.edge == "plane" else [numpy]:
        with alone(engine, case, "life run") as how:
            answer = csolve.run_life(pattern, how, steps=steps)
        last = history[answer.generation]
        assert (answer.status, cell_set(answer.pattern.cells)) == ("solved", last)
        assert answer.generation == steps or steps is None
        assert not (answer.stopped == "died" and last)
        if answer.period:
            before = history[answer.generation - answer.period]
            assert brute.moved(before, *answer.displacement) == last
