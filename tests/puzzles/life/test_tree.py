"""A Life pattern as a quadtree."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from csolve.puzzles.life.cells import as_cells, box_of, cell_set
from csolve.puzzles.life.tree import Tree

pytestmark = pytest.mark.slow

coordinates = st.integers(-40, 40) | st.integers(-(10**15), 10**15)


@given(st.lists(st.tuples(coordinates, coordinates), max_size=30), st.integers(0, 6))
def test_a_tree_holds_its_cells(cells, level):
    cells = as_cells(cells)
    tree = Tree.of_cells(cells, (3, -5))
    for same in (tree, tree.grown(70), tree.pruned()):
        assert (same.population, same.box) == (len(cells), box_of(cells))
        assert as_cells(same.cells()).tolist() == cells.tolist()
    places, origin = tree.grown(8).blocks(level)
    assert cell_set(places) == cell_set((cells - origin) >> level)
