"""The steppers on numpy, against brute force."""

import numpy as np
import pytest
from brute_force.life import step
from generators.life import life_patterns
from hypothesis import given
from hypothesis import strategies as st

import csolve
from csolve import Settings
from csolve.puzzles.life.cells import cell_set
from csolve.solvers.life.forwards import steppers

sides = st.sampled_from([1, 2, 3, 7, 33, 64, 70])
bounded_sizes = st.tuples(sides | st.just(130), st.sampled_from([1, 2, 3, 9]))
narrow_sizes = st.tuples(sides, st.sampled_from([1, 2, 5]))


def assert_follows_the_rule(stepper, pattern, generations):
    live = cell_set(pattern.cells)
    for generation in range(generations):
        stepper.step()
        live = step(live, pattern.rule, pattern.grid)
        if generation in (0, generations - 1):
            assert cell_set(stepper.cells()) == live


@pytest.mark.slow
@pytest.mark.parametrize("stepper", [steppers.Bytes, steppers.Bands])
@given(life_patterns(bounded_sizes, ("dead", "torus")))
def test_a_bounded_grid_steps_by_the_rule(stepper, pattern):
    assert_follows_the_rule(stepper(pattern), pattern, 4)


@given(life_patterns(narrow_sizes, open_axes=True).filter(lambda pattern: not pattern.rule.is_b0))
def test_patches_step_by_the_rule_across_their_seams(pattern):
    assert_follows_the_rule(steppers.Patches(pattern), pattern, 10)


@pytest.mark.slow
@pytest.mark.parametrize("edge", ["torus", "dead"])
@pytest.mark.parametrize("rule", ["B3/S23", "B36/S125", "B3/S2-i34q"])
def test_bit_planes_equal_the_plain_convolution_on_a_large_soup(rule, edge):
    soup = csolve.generate_life((450, 700), 0.4, Settings(seed=1), rule=rule, edge=edge).puzzle
    plain = steppers.Bytes(soup)
    plain.run(40)
    for stepper in (steppers.Bands(soup), steppers.Patches(soup)):
        stepper.run(40)
        assert np.array_equal(stepper.cells(), plain.cells())
