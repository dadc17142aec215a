"""Ancestors of large targets, found window by window."""

import pytest
from brute_force.life import step
from helpers import write

import csolve
from csolve import LifePattern, Settings
from csolve.puzzles.life.cells import cell_set
from csolve.solvers.life.ancestors.question import FindParent
from csolve.solvers.life.ancestors.sweeping import Sweep
from csolve.solvers.reporter import Reporter


def beside(pattern, cells):
    return pattern.with_cells([*pattern.cells.tolist(), *cells])


@pytest.mark.slow
@pytest.mark.parametrize("edge", ["plane", "dead", "torus"])
@pytest.mark.parametrize("generations", [1, 2])
def test_windows_find_an_ancestor_on_any_grid(edge, generations):
    text = "2o42b2o$2o43bo$44bo20$20b3o21$bo$2bo$3o!"
    target = csolve.run_life(csolve.parse_life(text, edge=edge), steps=6).pattern
    sweep = Sweep(FindParent(target, generations), Settings(engine="sat"), Reporter())
    sweep.run()
    live = sweep.ancestor
    for _ in range(generations):
        live = step(live, target.rule, target.grid)
    assert live == cell_set(target.cells)


@pytest.mark.parametrize("engine", ["sat", "cpsat"])
def test_far_clusters_are_solved_apart_within_the_margin(engine):
    block = csolve.load_life("block")
    target = beside(block, (block.cells + 10**8).tolist())
    answer = csolve.find_parent(target, Settings(engine=engine), margin=0)
    assert (answer.status, answer.margin) == ("solved", 0)
    assert answer.parent.box.top >= 0
    assert csolve.check(target, answer).status == "right"
    assert csolve.decide_eden(target).status == "has_predecessor"


@pytest.mark.slow
def test_a_miss_with_held_cells_is_left_to_the_whole_question():
    row = LifePattern([(0, 0), (0, 1000)], rule="B4/S")
    assert csolve.find_parent(row, margin=0).status == "none_within_bound"
    far = LifePattern([(0, 0), (9999, 9999)], rule="B5/S")
    assert csolve.find_parent(far, margin=0).status == "unknown"


@pytest.mark.slow
def test_an_orphan_beside_a_far_block_is_placed_proved_and_shrunk():
    orphan = csolve.load_life("eden-eker")
    target = beside(orphan, [(-5000, -5000), (-5000, -4999), (-4999, -5000), (-4999, -4999)])
    answer = csolve.find_parent(target, Settings(proof="proof"))
    box = answer.orphan_box
    assert answer.status == "unsolvable"
    assert max(map(abs, box)) < 30
    assert f"window of {box.rows}x{box.columns} cells" in answer.verdict()
    assert csolve.decode("proof.cnf", write("reply", "s UNSATISFIABLE\n")).orphan_box == box
    shrunk = csolve.decide_eden(target, shrink=True)
    assert csolve.decide_eden(shrunk.orphan).status == "garden_of_eden"


def test_an_orphan_on_a_thin_torus_starts_on_the_grid():
    thin = csolve.parse_life("x = 460, y = 2, rule = B2/S:T460,2\n2o408b2o47bo$o410bo!")
    assert thin.grid.box.holds(csolve.find_parent(thin).orphan_box.corner)
