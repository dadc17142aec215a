"""Listing models, minimising and cubes, on small random formulas against their truth tables."""

from dataclasses import dataclass
from itertools import product

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from csolve import Settings
from csolve.formats.checkpoint import CubeResult
from csolve.solvers.backends.choice import open_solver
from csolve.solvers.backends.minimise import minimise, resolve_neighbourhood
from csolve.solvers.backends.models import Projection, models
from csolve.solvers.backends.problem import CubeProblem, first_undecided, require_cube
from csolve.solvers.reporter import Reporter
from csolve.solvers.runtime.cubes import split_into

VARIABLES = range(1, 7)
literals = st.sampled_from([sign * variable for variable in VARIABLES for sign in (1, -1)])
formulas = st.lists(st.lists(literals, min_size=1, max_size=3), max_size=10)
soft_literals = st.lists(literals, min_size=1, max_size=6, unique=True)


def loaded(clauses, soft=(), engine="sat"):
    solver = open_solver(Settings(engine=engine, jobs=1))
    for variable in VARIABLES:
        solver.variable("on", variable)
    for clause in clauses:
        solver.add(clause)
    for literal in soft:
        solver.prefer(literal)
    return solver


def truth_table(clauses):
    rows = map(frozenset, product(*((variable, -variable) for variable in VARIABLES)))
    return [row for row in rows if all(row.intersection(clause) for clause in clauses)]


def row_of(facts):
    return frozenset(variable if ("on", variable) in facts else -variable for variable in VARIABLES)


@given(formulas, st.integers(0, 6))
def test_each_projected_model_is_listed_once(clauses, width):
    def projected(row):
        return sorted(literal for literal in row if abs(literal) <= width)

    listed = [row_of(facts) for facts in models(Projection(loaded(clauses), VARIABLES[:width]))]
    expected = {tuple(projected(row)) for row in truth_table(clauses)}
    assert sorted(map(projected, listed)) == sorted(map(list, expected))


@pytest.mark.parametrize(
    ("engine", "from_both_ends"), [("sat", False), ("sat", True), ("cpsat", False)]
)
@given(formulas, soft_literals)
def test_the_least_cost_is_found_and_no_bound_passes_it(engine, from_both_ends, clauses, soft):
    gains, bounds = [], [0]
    report = Reporter(lambda kind, news: kind == "bound" and bounds.append(news))
    solver = loaded(clauses, soft, engine)
    least = minimise(solver, gains.append, report, from_both_ends=from_both_ends)
    assert least == min((len(set(soft) - row) for row in truth_table(clauses)), default=None)
    costs = [len(set(soft) - row_of(facts)) for facts in gains]
    assert costs == sorted(set(costs), reverse=True)
    if least is not None:
        assert costs[-1] == least == max(bounds)


@given(formulas, soft_literals)
def test_a_local_step_gains_if_it_can_and_else_moves_sideways(clauses, soft):
    cost_of = {row: len(set(soft) - row) for row in truth_table(clauses)}
    current = max(cost_of, key=cost_of.get, default=None)
    assume(current and cost_of[current])
    solver = loaded(clauses, soft)
    step = resolve_neighbourhood(solver, cost_of[current], list(current), solver.solve)
    assert (step.model is None) == (len(cost_of) == 1)
    if step.model is not None:
        assert row_of(step.model) != current
        could_gain = min(cost_of.values()) < cost_of[current]
        assert (cost_of[row_of(step.model)] < cost_of[current]) == could_gain


@dataclass
class AnyFormula(CubeProblem):
    clauses: list

    def load(self, cube):
        solver = loaded(self.clauses)
        require_cube(solver, cube)
        return Projection(solver, VARIABLES)

    def choices(self, cube):
        return first_undecided([("on", variable) for variable in VARIABLES], cube)

    def summarise(self, found):
        kept = list(found)
        return CubeResult(len(kept), len(kept), kept)


@given(formulas, st.integers(1, 9))
def test_cubes_hold_each_model_once(clauses, cubes):
    problem = AnyFormula(clauses)
    results = [problem.conquer(cube, None) for cube in split_into(problem, (), cubes)]
    listed = [row_of(facts) for result in results for facts in result.solutions]
    assert sorted(map(sorted, listed)) == sorted(map(sorted, truth_table(clauses)))


def test_a_cube_that_runs_out_of_time_has_no_result():
    assert AnyFormula([]).conquer((), 0) is None
