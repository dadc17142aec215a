"""The clauses of a cell and the formula of ancestors, against brute force."""

from itertools import combinations

import pytest
from brute_force.life import step
from generators.life import life_patterns, rules
from hypothesis import given, settings
from hypothesis import strategies as st

from csolve import Settings
from csolve.encodings.life.ancestors import Ancestry
from csolve.encodings.life.cell import clause_patterns
from csolve.puzzles.life.cells import cell_set
from csolve.solvers.life.ancestors.cubes import AncestorProblem
from csolve.solvers.runtime.cubes import split_into


def subsets(cells):
    return [set(chosen) for size in range(len(cells) + 1) for chosen in combinations(cells, size)]


@pytest.mark.slow
@given(rules(), st.integers(0, 511), st.integers(0, 511), st.sampled_from([None, True, False]))
def test_the_clauses_of_a_cell_are_its_truth_table(rule, fixed, states, known):
    patterns = clause_patterns(rule, fixed & ~states, known, fixed & states)
    for block in (block for block in range(512) if block & fixed == states & fixed):
        outcome = rule.table[int(f"{block:09b}"[::-1], 2)]
        for result in (False, True) if known is None else (known,):
            bits = block | result << 9
            holds = all(
                any((bits >> n & 1) == (sign > 0) for n, sign in clause) for clause in patterns
            )
            assert holds == (outcome == result)


@settings(max_examples=40)
@given(
    life_patterns(st.sampled_from([(1, 1), (1, 3), (2, 2), (2, 3)])),
    st.integers(1, 2),
    st.booleans(),
    st.sampled_from([1, 4]),
)
def test_the_models_are_exactly_the_ancestors(seed, generations, one_open, cubes):
    def after(live):
        for _ in range(generations):
            live = step(live, seed.rule, seed.grid)
        return live

    target = after(cell_set(seed.cells)) if seed.grid.bounded else cell_set(seed.cells)
    unknown = {(-1, -2)} if one_open else set()
    pattern = seed.with_cells(sorted(target - unknown), sorted(unknown))
    ancestry = Ancestry(pattern, generations, True, None if seed.grid.bounded else 0)
    problem = AncestorProblem(ancestry, 100, Settings())
    found = [
        s for cube in split_into(problem, (), cubes) for s in problem.conquer(cube, None).solutions
    ]
    expected = [
        live for live in subsets(ancestry.cells(0)) if after(live) - unknown == target - unknown
    ]
    assert sorted(sorted(fact[2:] for fact in facts) for facts in found) == sorted(
        map(sorted, expected)
    )
