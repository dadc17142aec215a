"""The counting constraints of a formula."""

from itertools import product

import pytest

from csolve import Settings
from csolve.solvers.backends.choice import open_solver


@pytest.mark.parametrize("size", [0, 1, 2, 5, 7, 10])
def test_exactly_holds_for_that_count_alone(size):
    for count in range(size + 2):
        solver = open_solver(Settings())
        solver.exactly(count, variables := solver.block(size))
        for signs in product((1, -1), repeat=size):
            assumed = [sign * n for sign, n in zip(signs, variables, strict=True)]
            assert solver.solve(assumed) == (signs.count(1) == count)
