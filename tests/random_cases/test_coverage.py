"""The generators draw every option, and every two together. A new one fails here until they do."""

import inspect
from dataclasses import MISSING, fields
from itertools import combinations

import pytest
from generators.klotski import census_cases, level_cases, plan_cases
from generators.life import parent_cases, run_cases
from generators.search import search_cases
from generators.tiles import tile_cases
from hypothesis import given, settings

import csolve

pytestmark = pytest.mark.slow

# These only name a puzzle, say how it was read, or show the answer.
NOT_RULES = {"title", "notes", "assumed", "link"}
NOT_RULES |= {"on_board", "on_level", "on_plan", "on_parent", "on_find", "on_generation"}


def pairs(*groups):
    """Each group is words, of which no two go together."""
    return {frozenset(pair) for group in groups for pair in combinations(group.split(), 2)}


def apart(one, others):
    return {frozenset([one, other]) for other in others.split()}


NO_CATALYST = "period shift transform background one_object max_rule"
GENERATORS = {
    "tiles": (
        tile_cases,
        [csolve.solve_tiles],
        pairs("frame rim wrap", "board wrap", "count unique best", "solutions unique best")
        | pairs("distinct unique best")
        | apart("from_board", "count solutions distinct unique"),
    ),
    "klotski": (
        plan_cases,
        [csolve.solve_klotski],
        apart("any_plan", "count solutions certificate")
        | apart("hint", "count solutions certificate")
        | apart("after", "certificate"),
    ),
    "census": (census_cases, [csolve.census], pairs("rotate reachable")),
    "levels": (level_cases, [csolve.generate_klotski], pairs("hardest levels")),
    "life parent": (
        parent_cases,
        [csolve.find_parent, csolve.decide_eden],
        pairs("smallest solutions") | apart("closest", "smallest solutions symmetry population"),
    ),
    "life run": (run_cases, [csolve.run_life], {frozenset(["unknown"])}),
    "life search": (
        search_cases,
        [csolve.search_life],
        pairs("smallest largest count", "smallest largest solutions", "smallest largest distinct")
        | apart("background", "edge one_object")
        | apart("catalyst", NO_CATALYST)
        | apart("eater", NO_CATALYST)
        | apart("still", NO_CATALYST),
    ),
}
CASES_DRAWN = dict.fromkeys(GENERATORS, 800) | {
    "klotski": 1600,
    "life run": 100,
    "life search": 800,
}


def defaults_of(puzzle, functions):
    """The puzzle's optional fields, and the functions' keyword arguments."""
    own = {}
    for field in fields(puzzle):
        if field.compare and field.default is not MISSING:
            own[field.name] = field.default
        elif field.compare and field.default_factory is not MISSING:
            own[field.name] = field.default_factory()
    asked = {
        name: parameter.default
        for function in functions
        for name, parameter in inspect.signature(function).parameters.items()
        if parameter.kind == parameter.KEYWORD_ONLY
    }
    return own, asked


def options_set(case, own, asked):
    given_fields = {name for name in own if repr(getattr(case.puzzle, name)) != repr(own[name])}
    return given_fields | {
        name for name in asked if case.asked.get(name, asked[name]) != asked[name]
    }


@pytest.mark.parametrize("name", GENERATORS)
def test_every_two_options_are_drawn_together(name):
    cases, functions, impossible = GENERATORS[name]
    drawn = []

    @settings(max_examples=CASES_DRAWN[name], derandomize=True)
    @given(cases())
    def draw(case):
        drawn.append(case)

    draw()
    own, asked = defaults_of(drawn[0].puzzle, functions)
    options = (own.keys() | asked.keys()) - NOT_RULES
    wanted = {frozenset(pair) for pair in combinations(options, 2)}
    wanted = {pair for pair in wanted if not any(some <= pair for some in impossible)}
    for case in drawn:
        wanted -= set(map(frozenset, combinations(options_set(case, own, asked), 2)))
    assert not wanted
