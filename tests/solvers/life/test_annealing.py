"""The annealing keeps an exact count on grids of every kind, and SAT's windows do too."""

from itertools import islice

import numpy as np
import pytest
from brute_force import life as brute
from generators.life import life_patterns
from hypothesis import given, settings
from hypothesis import strategies as st

import csolve
from csolve.puzzles.life.cells import as_cells, cell_set
from csolve.solvers.life.closest.annealing import anneal, random_draws, restep
from csolve.solvers.life.closest.arena import Layout
from csolve.solvers.life.closest.question import FindClosest
from csolve.solvers.life.closest.windows import Windows

pytestmark = pytest.mark.slow

SIDES = st.sampled_from([2, 9, 14])


@settings(max_examples=60)
@given(life_patterns(st.tuples(SIDES, SIDES), open_axes=True), st.integers(1, 3), st.integers(0, 2))
def test_its_count_is_that_of_the_rules(pattern, generations, margin):
    ancestry = FindClosest(pattern, generations, margin).ancestry
    layout = Layout(ancestry)
    arena = layout.arena()
    draws = random_draws(arena, 300, 1.0, np.random.default_rng(1))
    wrong = anneal(arena, draws, restep(arena))
    ancestor = cell_set(layout.cells_of(arena.cells[0]))
    assert all(map(ancestry.allows, ancestor))
    assert wrong == len(brute.wrong_cells(pattern, ancestor, generations))


def test_windows_lower_the_wrong_cells_and_know_which_are_left():
    soup = csolve.generate_life((14, 14), 0.5, csolve.Settings(seed=1), edge="torus").puzzle
    windows = Windows(FindClosest(soup, 1, None), csolve.Settings())
    assert any(list(islice(windows.improve(as_cells(())), 6)))
    assert windows.wrong == brute.wrong_cells(soup, windows.ancestor, 1)
    assert len(windows.wrong) < soup.population
