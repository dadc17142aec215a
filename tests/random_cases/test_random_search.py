"""Life searches under all options at once: every engine and shortcut against brute force."""

from dataclasses import replace
from itertools import product

import pytest
from brute_force import life
from brute_force import search as brute
from generators.cases import alone, engines_of
from generators.search import search_cases, ship_cases
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import csolve
from csolve.puzzles.grid import corner, extent
from csolve.puzzles.life.pattern import Grid
from csolve.puzzles.life.searches.finds import find_faults
from csolve.puzzles.life.searches.life_search import PatternCell
from csolve.solvers.life.ships.question import FindShips

pytestmark = pytest.mark.slow

MOST_FINDS = 80  # A count blocks them one by one.


def finds_shown(answer):
    record = csolve.to_json(answer)
    return [
        tuple(frozenset(map(tuple, cells)) for cells in listed["generations"])
        for listed in record.get("solutions", [record])
    ]


def told_apart(search, finds):
    """Under one rule, finds count as one if their generations 0 are equal."""
    return {find if search.max_rule else find[:1] for find in finds}


def rotor_of(find):
    """The live cells of each phase, without those that live in all."""
    stator = frozenset.intersection(*find)
    return tuple(cells - stator for cells in find)


def check_answer(answer, asked, finds):
    search = answer.puzzle
    firsts = told_apart(search, finds)
    shapes = {brute.shape_of(search, find) for find in finds}
    if asked.get("count"):
        assert (answer.count, answer.distinct) == (len(firsts), len(shapes))
    assert answer.status == ("solved" if finds else "none_within_bound")
    if not finds:
        return
    shown, wanted = finds_shown(answer), asked.get("solutions") or 1
    assert set(shown) <= finds
    assert csolve.check(search, answer).status == "right"
    if asked.get("distinct"):
        shown_shapes = {brute.shape_of(search, find) for find in shown}
        assert len(shown) == len(shown_shapes) == min(wanted, len(shapes))
    else:
        assert len(shown) == len(told_apart(search, shown)) == min(wanted, len(firsts))
    if asked.get("smallest") or asked.get("largest"):
        best = (min if asked.get("smallest") else max)(
            len(brute.counted(search, find)) for find in finds
        )
        assert ((answer.catalyst or answer.pattern).population, answer.bound, answer.optimal) == (
            best,
            best,
            True,
        )


@settings(max_examples=200)
@given(search_cases())
def test_every_engine_agrees_with_brute_force(case):
    search, finds = case.puzzle, brute.finds(case.puzzle)
    assume(len(finds) <= MOST_FINDS or not case.asked.get("count"))
    some = brute.histories(brute.under_each_rule(search)[-1])[:200]
    histories = {brute.live_cells(search, history[:-1]) for history in some}
    assert {find for find in histories if not find_faults(search, find)} == finds & histories
    assert not (finds and search.obstacle())
    if search.stator:
        assert len({rotor_of(find) for find in finds}) <= 1
    for engine in engines_of("life search"):
        lists_finds = "solutions" in engine.supports
        asked = case.asked if lists_finds or "count" not in case.asked else {}
        with alone(engine, case, "life search") as how:
            answer = csolve.search_life(search, how, **asked)
        check_answer(answer, asked, finds)


def ship_in_a_box(search, rule):
    """The rule of a ship that lies in the first rows of the strip, by the search of a box."""
    order = 1 if search.size[1] else -1
    along, across = search.shift[::order]
    cells = [
        (row, row * across // along + column)[::order]
        for row, column in product(range(5), range(max(search.size)))
    ]
    top, left = corner(cells)
    size = extent(cells)
    mirrors = search.conditions.transforms
    images = {cell: mirrors[0].apply(cell, search.box) if mirrors else cell for cell in cells}

    def word(time, cell):
        if images.get(cell) not in images:
            return PatternCell("1", negated=True)
        return PatternCell(f"{time} {min(cell, images[cell])}")

    box = list(product(range(top, top + size[0]), range(left, left + size[1])))
    pattern = tuple(tuple(word(time, cell) for cell in box) for time in range(search.period))
    in_box = replace(search, size=size, pattern=pattern, symmetry=None, rule=rule)
    return csolve.search_life(in_box, csolve.Settings(engine="sat")).rule


@settings(max_examples=60)
@given(ship_cases(), st.booleans())
def test_a_strip_has_each_ship_that_a_box_within_it_has(case, chooses_rule):
    search = case.puzzle
    chooses_rule &= search.period * max(search.size) <= 12  # Such rules allow very many states.
    assume(search.period * max(search.size) <= 16)
    rule = ship_in_a_box(search, "B/S..B2345678/S012345678" if chooses_rule else str(search.rule))
    search = replace(search, rule=rule or search.rule)
    outcomes = set()
    for engine in engines_of("life ships")[:3]:
        if engine.name == "cpsat" or (
            engine.name == "search" and not FindShips(search, search.strip).fits_tables
        ):
            continue
        with alone(engine, case, "life ships") as how:
            answer = csolve.search_life(search, how, **case.asked)
        outcomes.add((answer.status, len(answer.solutions or ())))
        assert answer.status == "solved" or (answer.status, rule) == ("none_within_bound", None)
        for first, *_ in finds_shown(answer) if answer.pattern else ():
            cells = first
            for _ in range(search.period):
                cells = life.step(cells, search.rule, Grid())
            assert cells == life.moved(first, *search.shift)
        assert not answer.pattern or csolve.check(search, answer).status == "right"
    assert len(outcomes) == 1
