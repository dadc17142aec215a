"""Sliding blocks under all options at once: every engine and shortcut against brute force."""

from collections import Counter
from dataclasses import astuple
from itertools import pairwise

import pytest
from brute_force import klotski as brute
from generators.cases import alone, engines_of
from generators.klotski import census_cases, plan_cases
from hypothesis import assume, given, settings

import csolve

pytestmark = pytest.mark.slow

DEEPEST_UNROLLED = 7
MOST_PLANS_UNROLLED = 100  # Unrolling blocks them one by one.


def states_of(puzzle, plan):
    pieces = dict(puzzle.pieces)
    states = [brute.state_of(puzzle, pieces)]
    for name, path in plan:
        for way in path:
            pieces[name] = brute.moved(pieces[name], *brute.STEPS[way])
        states.append(brute.state_of(puzzle, pieces))
    return tuple(states)


def played(puzzle, choices):
    """The steps that these numbers choose, and the puzzle where they end."""
    pieces = dict(puzzle.pieces)
    moves = []
    for choice in choices or ():
        if steps := list(brute.steps_of(puzzle, pieces)):
            move, cells = steps[choice % len(steps)]
            moves.append(move)
            pieces[move[0]] = cells
    return (None if choices is None else moves), brute.changed(puzzle, pieces=pieces)


def check_hint(puzzle, answer, optimum):
    before, after = states_of(puzzle, answer.moves)
    assert after in brute.successors(puzzle, before, answer.metric)
    assert answer.optimal == (answer.lower_bound == answer.length)
    assert answer.lower_bound <= optimum <= answer.length
    onward = brute.layers(puzzle, [after], answer.metric)
    left = next(n for n, layer in enumerate(onward) if any(brute.is_won(puzzle, s) for s in layer))
    assert left < answer.length


def check_why(puzzle, answer, asked):
    if answer.status != "unsolvable" or not asked["why"]:
        assert answer.repairs is answer.reachable is answer.stuck is answer.nearest is None
        return
    assert answer.reachable == len(brute.reachable_states(puzzle, answer.metric))
    assert sorted(answer.stuck) == sorted(brute.stuck_pieces(puzzle))
    distance = brute.distance_to_goal(puzzle, states_of(puzzle, answer.nearest)[-1])
    assert (distance, len(answer.nearest)) == brute.nearest(puzzle, answer.metric)
    assert Counter(map(astuple, answer.repairs)) == Counter(brute.repairs(puzzle, answer.metric))


def check_plans(puzzle, answer, asked, optimum, count):
    walks = set()
    assert answer.status == "solved"
    for plan in answer.solutions or [answer.moves]:
        states = states_of(puzzle, plan)
        for before, after in pairwise(states):
            assert after in brute.successors(puzzle, before, answer.metric)
        assert brute.is_won(puzzle, states[-1])
        assert len(plan) == answer.length
        walks.add(states)
    assert answer.lower_bound <= optimum <= answer.length
    assert answer.optimal == (answer.lower_bound == answer.length)
    assert answer.optimal or asked["any_plan"]
    assert len(walks) == min(count, asked.get("solutions") or 1)
    assert answer.count == (count if asked.get("count") else None)


def check_answer(puzzle, answer, asked, optimum, count):
    bound = asked["max_moves"]
    has_plan = optimum is not None and (bound is None or optimum <= bound)
    if has_plan and asked["hint"] and optimum:
        check_hint(puzzle, answer, optimum)
    elif has_plan:
        check_plans(puzzle, answer, asked, optimum, count)
    elif optimum is not None:
        assert answer.status == "none_within_bound"
        assert bound < answer.lower_bound <= optimum
    elif bound is None:
        assert answer.status == "unsolvable"
    else:
        assert answer.status == "unsolvable" or answer.lower_bound > bound
        assert answer.status in ("unsolvable", "none_within_bound")
    if asked.get("certificate") or answer.moves is not None:
        checked = csolve.check(answer.puzzle, answer)
        assert checked.status == "right" or (asked["hint"] and checked.unfinished)
    check_why(puzzle, answer, asked)


def arguments_for(engine, case, optimum):
    """Unrolling gets a bound that it can reach."""
    asked = {
        name: value
        for name, value in case.asked.items()
        if name not in ("strategy", "certificate") or name in engine.supports
    }
    if asked["max_moves"] is not None:
        base = 2 if optimum is None else optimum
        asked["max_moves"] = max(0, base + asked["max_moves"])
    unrolls = engine.name == "cpsat" or asked.get("strategy") == "unroll"
    is_deep = optimum is None or optimum > DEEPEST_UNROLLED
    has_small_bound = asked["max_moves"] in range(1, DEEPEST_UNROLLED + 1)
    if unrolls and is_deep and not has_small_bound:
        asked["max_moves"] = DEEPEST_UNROLLED
    return asked


@settings(max_examples=300)
@given(plan_cases())
def test_every_engine_agrees_with_brute_force(case):
    moves, puzzle = played(case.puzzle, case.asked["after"])
    optimum, count = brute.shortest_plans(puzzle, case.asked["metric"] or puzzle.metric)
    assume(count <= MOST_PLANS_UNROLLED or not case.asked.get("count"))
    for engine in engines_of("klotski"):
        asked = arguments_for(engine, case, optimum) | {"after": moves}
        with alone(engine, case, "klotski", "klotski why") as how:
            answer = csolve.solve_klotski(case.puzzle, how, **asked)
        check_answer(puzzle, answer, asked, optimum, count)


def distances_of(puzzle, states, metric):
    won = [state for state in states if brute.is_won(puzzle, state)]
    layers = brute.layers(puzzle, won, metric)
    return {state: distance for distance, layer in enumerate(layers) for state in layer}


@settings(max_examples=100)
@given(census_cases())
def test_a_census_and_a_generated_board_agree_with_brute_force(case):
    puzzle = case.puzzle
    asked = dict(case.asked)
    length = asked.pop("length")
    metric = asked["metric"] or puzzle.metric
    (engine,) = engines_of("census")
    with alone(engine, case, "census", "generate klotski") as how:
        census = csolve.census(puzzle, how, **asked)
        made = csolve.generate_klotski(length, puzzle, how, metric=metric, rotate=asked["rotate"])

    states = brute.arrangements(puzzle, asked["rotate"])
    distances = distances_of(puzzle, states, metric)
    assert made.status == ("solved" if length in distances.values() else "unsolvable")
    if made.status == "solved":
        assert distances[brute.state_of(puzzle, made.puzzle.pieces)] == length

    if asked["reachable"]:
        states = brute.reachable_states(puzzle, metric)
        distances = distances_of(puzzle, states, metric)
    mobility = Counter(len(brute.successors(puzzle, state, metric)) for state in states)
    assert Counter(dict(enumerate(census.mobility))) == mobility
    assert Counter(dict(enumerate(census.distances))) == Counter(distances.values())
    hardest = sorted(distances.values(), reverse=True)[: asked["hardest"]]
    assert [length for length, _ in census.hardest] == hardest
    for length, board in census.hardest:
        assert distances[brute.state_of(puzzle, board.pieces)] == length
