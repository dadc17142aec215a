"""Life searches under all options at once: every engine and shortcut against brute force."""

import pytest
from brute_force import search as brute
from generators.cases import alone, engines_of
from generators.search import search_cases
from hypothesis import assume, given, settings

import csolve
from csolve.puzzles.life.searches.finds import find_faults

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
        best = (min if asked.get("smallest") else max)(len(find[0]) for find in finds)
        assert (answer.pattern.population, answer.bound, answer.optimal) == (best, best, True)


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
