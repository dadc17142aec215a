"""Sliding blocks under all options at once: every engine and shortcut against brute force."""

from collections import Counter
from dataclasses import astuple
from itertools import count, pairwise
from unittest import mock

import numpy as np
import pytest
from brute_force import klotski as brute
from generators.cases import alone, engines_of
from generators.klotski import census_cases, level_cases, plan_cases
from hypothesis import assume, given, settings

import csolve
from csolve.base.errors import GaveUp
from csolve.puzzles.klotski.levels import spread
from csolve.solvers.klotski.levels.breeding import Breeder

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
def test_a_census_agrees_with_brute_force(case):
    puzzle = case.puzzle
    asked = dict(case.asked)
    metric = asked["metric"] or puzzle.metric
    (engine,) = engines_of("census")
    with alone(engine, case, "census") as how:
        census = csolve.census(puzzle, how, **asked)

    states = brute.arrangements(puzzle, asked["rotate"])
    distances = distances_of(puzzle, states, metric)
    if asked["reachable"]:
        states = brute.reachable_states(puzzle, metric)
        distances = distances_of(puzzle, states, metric)
    mobility = Counter(len(brute.successors(puzzle, state, metric)) for state in states)
    assert Counter(dict(enumerate(census.mobility))) == mobility
    assert Counter(dict(enumerate(census.distances))) == Counter(distances.values())
    lengths = [length for length, _ in census.hardest]
    assert lengths == sorted(lengths, reverse=True)
    covered = set()
    for length, board in census.hardest:
        start = brute.state_of(puzzle, board.pieces)
        cluster = set().union(*brute.layers(puzzle, [start], metric))
        assert start not in covered
        assert distances[start] == length == max(map(distances.get, cluster))
        covered |= {image for state in cluster for image in brute.images(puzzle, state)}
    if asked["hardest"]:
        least = lengths[-1] if len(lengths) == asked["hardest"] else -1
        assert all(distances[state] <= least for state in distances.keys() - covered)


def is_minimal(puzzle, state, metric):
    def optimum(start):
        for depth, layer in enumerate(brute.layers(puzzle, [start], metric)):
            if any(brute.is_won(puzzle, one) for one in layer):
                return depth
        return None

    extras = [piece for piece in state if not piece[0].stands_for]
    return all(optimum(state - {piece}) < optimum(state) for piece in extras)


def few_populations():
    """Nothing else ends a search with `vary` in this process."""
    real, calls = Breeder.population, count()

    def population(self):
        if next(calls) == 8:
            raise GaveUp("enough")
        return real(self)

    return mock.patch.object(Breeder, "population", population)


@settings(max_examples=150)
@given(level_cases())
def test_levels_agree_with_brute_force(case):
    puzzle, asked = case.puzzle, case.asked
    metric = asked["metric"] or puzzle.metric
    assume(
        not asked["vary"] or any(not brute.traits_of(puzzle, n).stands_for for n in puzzle.pieces)
    )
    (engine,) = engines_of("generate klotski")
    with alone(engine, case, "generate klotski") as how, few_populations():
        made = csolve.generate_klotski(puzzle=puzzle, settings=how, **asked)

    covered = set()
    for board, length, positions, _ in made.levels:
        start = brute.state_of(board, board.pieces)
        reachable = brute.reachable_states(board, metric)
        assert (brute.shortest_plans(board, metric)[0], len(reachable)) == (length, positions)
        assert not asked["minimal"] or is_minimal(board, start, metric)
        assert start not in covered
        covered |= {image for state in reachable for image in brute.images(board, state)}
    if made.status == "unknown":
        return
    assert not asked["vary"] or (made.status == "solved" and not asked["hardest"])
    if asked["vary"]:
        return
    distances = distances_of(puzzle, brute.arrangements(puzzle, asked["rotate"]), metric)
    fit = {
        state: distance
        for state, distance in distances.items()
        if not asked["minimal"] or is_minimal(puzzle, state, metric)
    }
    lengths = [level.length for level in made.levels]
    if asked["hardest"]:
        assert lengths == sorted(fit.values())[-1:]
        return
    least, most = np.broadcast_to(asked["length"], 2).tolist()
    missing = Counter(spread(least, most, asked["levels"] or most - least + 1)) - Counter(lengths)
    assert (made.status == "solved") == (not missing)
    assert not [state for state in fit if fit[state] in missing and state not in covered]
