"""Models under all options at once, and those of the built-in puzzles, against brute force."""

from dataclasses import replace
from itertools import islice, product

import pytest
from brute_force import klotski, life, search, tiles
from generators.cases import alone, engines_of
from generators.klotski import plan_cases
from generators.life import parent_cases, widest_margin_tried
from generators.models import model_cases
from generators.search import search_cases
from generators.tiles import tile_cases
from helpers import write
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pysat.formula import CNF, WCNF
from pysat.solvers import Solver

import csolve

pytestmark = pytest.mark.slow

MOST_SOLUTIONS = 200


def costs_of_solutions(written, rules=None):
    """The least cost of each set of facts that meets these rules, or all."""
    costs = {}
    for signs in product((-1, 1), repeat=len(written.named)):
        true = {sign * number for number, sign in enumerate(signs, 1)}
        if all(
            least <= sum(map(true.__contains__, literals)) <= (99 if most is None else most)
            for rule, _, least, most, literals in written.constraints
            if rules is None or rule in ("", *rules)
        ):
            facts = tuple(("v", n) for n in sorted(true) if n > 0 and written.named[n - 1])
            cost = sum(literal not in true for literal in written.preferred)
            costs[facts] = min(cost, costs.get(facts, cost))
    return costs


def check_conflict(written, conflict):
    assert not costs_of_solutions(written, conflict)
    assert all(costs_of_solutions(written, set(conflict) - {rule}) for rule in conflict)


@settings(max_examples=200)
@given(model_cases())
def test_every_engine_agrees_with_brute_force(case):
    written, asked = case.puzzle, case.asked
    costs = costs_of_solutions(written)
    best = {facts for facts in costs if costs[facts] == min(costs.values())}
    for engine in engines_of("model"):
        checked = []
        with alone(engine, case, "model", "model conflict") as how:
            answer = written.model().solve(how, check=checked.append, **asked)
        assert answer.status == ("solved" if best else "unsolvable")
        assert answer.count == (len(best) if asked["count"] else None)
        assert (answer.conflict is not None) == (asked["why"] and not best)
        if answer.conflict is not None:
            check_conflict(written, answer.conflict)
        if best:
            shown = answer.solutions or [answer.facts]
            assert len(shown) == len(set(shown)) == min(len(best), asked["solutions"] or 1)
            assert set(shown) <= best.intersection(checked)
        if best and written.preferred:
            least = min(costs.values())
            assert (answer.cost, answer.bound, answer.optimal) == (least, least, True)


@given(model_cases())
def test_an_export_is_decoded(case):
    model, costs = case.puzzle.model(), costs_of_solutions(case.puzzle)
    encoding = case.settings["at_most_one"]
    exported = model.export("formula", csolve.Settings(at_most_one=encoding))
    if encoding is None:
        assert (exported.variables, exported.clauses) == (model.variables, model.clauses)
        assert exported.rules == model.rules
    clauses = WCNF("formula").hard if case.puzzle.preferred else CNF("formula").clauses
    with Solver(name="minisat22", bootstrap_with=clauses) as solver:
        words = ["SAT\n", *solver.get_model(), 0] if solver.solve() else ["UNSAT"]
    answer = csolve.decode("formula", write("reply", " ".join(map(str, words))))
    assert answer.status == ("solved" if costs else "unsolvable")
    if costs:
        assert costs[answer.facts] <= (answer.cost or 0)


def check_count(model, solutions):
    assume(solutions <= MOST_SOLUTIONS)
    assert sum(model.rules.values()) == model.clauses
    answer = model.solve(count=True)
    assert answer.count == solutions
    assert (answer.decoded and answer.decoded.status) == ("solved" if solutions else None)
    assert all(model[fact] > 0 for fact in answer.facts or ())


@given(tile_cases(), st.data())
def test_a_model_of_tiles_can_hold_any_piece(case, data):
    puzzle = case.puzzle
    boards = list(islice(tiles.boards(puzzle), MOST_SOLUTIONS + 1))
    model = csolve.Model.of(puzzle)
    check_count(model, len(boards))
    cell = data.draw(st.integers(0, len(puzzle.cells) - 1))
    piece = data.draw(st.integers(1, len(puzzle.tiles)))
    turns = data.draw(st.sampled_from(puzzle.turns))
    row, column = puzzle.cells[cell]
    with model.rule("mine"):
        model.add([model["tile", row + 1, column + 1, piece, turns]])
    face = puzzle.tiles[piece - 1].turned(turns)
    check_count(model, sum(tuple(board[cell]) == tuple(face) for board in boards))


@given(plan_cases(), st.integers(0, 4))
def test_a_model_of_a_sliding_board_has_its_plans(case, max_moves):
    puzzle, metric = case.puzzle, case.asked["metric"]
    model = csolve.Model.of(puzzle, metric=metric, max_moves=max_moves)
    check_count(model, klotski.plans_within(puzzle, metric or puzzle.metric, max_moves))


@given(search_cases())
def test_a_model_of_a_search_has_its_finds(case):
    puzzle = replace(case.puzzle, one_object=False)
    check_count(csolve.Model.of(puzzle), len(search.finds(puzzle)))


@given(parent_cases())
def test_a_model_of_a_pattern_has_its_ancestors(case):
    pattern = case.puzzle
    asked = {name: case.asked[name] for name in ("generations", "symmetry", "population")}
    margin = case.asked["margin"]
    asked["margin"] = widest_margin_tried(pattern) if margin is None else margin
    ancestors = life.ancestors_as_asked(pattern, asked, asked["margin"])
    check_count(csolve.Model.of(pattern, **asked), len(ancestors))
