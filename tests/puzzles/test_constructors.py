"""The public constructors take what they document, and refuse what only resembles it."""

import ast
import inspect
from dataclasses import fields

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import csolve
from csolve import InputError, KlotskiPuzzle, LifePattern, LifeSearch, Pin, Settings, TilePuzzle

TILES = [(1, 2, 3, 4), (5, 6, 7, 2)]


@pytest.mark.parametrize("side", [3, 4, 6])
@pytest.mark.parametrize("convert", [np.array, np.ndarray.tolist, lambda grid: grid > 0])
def test_a_grid_is_not_taken_for_coordinates(side, convert):
    grid = np.zeros((side, side), int)
    grid[1, :3] = 1
    with pytest.raises(InputError, match="from_grid"):
        LifePattern(convert(grid))
    assert csolve.run_life(LifePattern.from_grid(convert(grid))).period == 2


@given(st.integers(1, 5), st.integers(1, 5), st.sampled_from(["dead", "torus"]), st.data())
def test_a_grid_comes_back_as_it_was_given(rows, columns, edge, data):
    row = st.lists(st.integers(0, 1), min_size=columns, max_size=columns)
    grid = data.draw(st.lists(row, min_size=rows, max_size=rows))
    assert LifePattern.from_grid(grid, edge=edge).to_grid().tolist() == grid


def test_patterns_are_equal_by_their_cells_and_rule():
    glider = csolve.load_life("glider")
    assert len({glider, csolve.load_life("glider")}) == 1
    assert glider != csolve.load_life("block")
    assert glider != csolve.load_life("glider", rule="B36/S23")


@pytest.mark.parametrize(
    "make",
    [
        lambda: LifePattern([(0.5, 1)]),
        lambda: LifePattern([0, 1, 2, 3]),
        lambda: LifePattern([[1, 1], [1, 1]]),
        lambda: LifePattern.from_grid([[0, 2]]),
        lambda: LifePattern.from_grid([[0, 1], [1]]),
        lambda: LifeSearch(size=(4.5, 4)),
        lambda: LifeSearch(size=4),
        lambda: TilePuzzle(1, 2, [(1, 2, 3), (1, 2, 3)]),
        lambda: TilePuzzle(1, 2, [(1.5, 2, 3, 4), (1, 2, 3, 4)]),
        lambda: TilePuzzle(1, 2, TILES, pins=[Pin(1.5, 1, 1)]),
        lambda: Settings(timeout="5"),
        lambda: Settings(jobs=1.5),
        lambda: csolve.parse_life(b"3o!"),
        lambda: csolve.parse_life(np.ones((3, 3))),
        lambda: csolve.parse_tiles(TILES),
        lambda: csolve.parse_klotski(["AB.", "..."]),
        lambda: csolve.parse_search(None),
    ],
)
def test_a_value_of_another_shape_is_refused(make):
    with pytest.raises(InputError):
        make()


def test_tiles_may_come_from_numpy():
    assert TilePuzzle(1, 2, np.array(TILES)) == TilePuzzle(1, 2, TILES)


@pytest.mark.parametrize("kind", [KlotskiPuzzle, LifePattern, LifeSearch, TilePuzzle])
def test_type_checkers_see_every_field_in_its_place(kind):
    functions = ast.walk(ast.parse(inspect.getsource(kind)))
    [declared] = [node.args for node in functions if getattr(node, "name", "") == "__init__"]
    own = [field for field in fields(kind) if field.init]
    assert [one.arg for one in declared.args[1:]] == [one.name for one in own if not one.kw_only]
    assert {one.arg for one in declared.kwonlyargs} == {one.name for one in own if one.kw_only}


def test_a_cell_that_a_file_repeats_is_no_grid():
    assert csolve.parse_life("#Life 1.06\n0 0\n0 0\n1 1\n").population == 2
