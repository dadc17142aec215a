"""Parents, Gardens of Eden and orphans."""

import pytest
from brute_force.life import step
from helpers import ask, write

import csolve
from csolve import LifePattern, Settings
from csolve.puzzles.life.cells import cell_set


@pytest.mark.slow
@pytest.mark.parametrize("name", ["eden-banks", "eden-10x10", "eden-eker"])
def test_published_gardens_of_eden(name):
    pattern = csolve.load_life(name)
    assert csolve.decide_eden(pattern).status == "garden_of_eden"
    assert csolve.find_parent(pattern).status == "unsolvable"


def test_a_miss_within_a_margin_is_not_a_garden_of_eden():
    eker = csolve.load_life("eden-eker")
    near_miss = eker.with_cells([*eker.cells.tolist(), [4, 5]])
    assert csolve.find_parent(near_miss, margin=2).status == "none_within_bound"
    assert csolve.find_parent(eker, margin=1).status == "none_within_bound"
    assert csolve.decide_eden(near_miss).status == "has_predecessor"
    assert csolve.find_parent(near_miss).margin > 2


def test_a_saved_orphan_is_still_one():
    answer = csolve.decide_eden(csolve.load_life("eden-eker"), shrink=True)
    assert (answer.orphan.population, len(answer.dead)) == (50, 38)  # as Eker published it
    for name in ("orphan.cells", "orphan.rle"):
        csolve.save(answer, name)
        assert len(csolve.load_life(name).unknown) == 11
        assert csolve.decide_eden(csolve.load_life(name)).status == "garden_of_eden"


def test_another_rule_needs_a_parent_or_an_orphan():
    """Under B1/S a finite parent always spreads, but a lone cell has an infinite one."""
    lone = csolve.parse_life("o!", rule="B1/S")
    infinite = {(r, c) for r in range(-9, 10) for c in range(-9, 10) if max(abs(r), abs(c)) > 1}
    child = step(infinite | {(1, 1)}, lone.rule, lone.grid)
    assert {cell for cell in child if max(map(abs, cell)) < 9} == {(0, 0)}
    assert csolve.decide_eden(lone).status == "unknown"
    assert csolve.find_parent(lone).status == "none_within_bound"
    assert csolve.decide_eden(LifePattern([(0, 0)], rule="B/S")).status == "garden_of_eden"


def test_solutions_are_distinct_across_margins():
    answer = csolve.find_parent(csolve.load_life("blinker"), solutions=12)
    assert len({parent.cells.tobytes() for parent in answer.solutions}) == 12


def test_backwards_in_another_rule_the_four_rings_decide_nothing():
    child = write("child", "x = 1, y = 3, rule = B2-a/S12\no$o$o!")
    assert ask("life", "parent", child, "-o", "parent.rle")["options"]["rule"] == "B2-a/S12"
    assert csolve.check(child, "parent.rle").status == "right"
    assert ask("life", "eden", child, code=1)["status"] == "has_predecessor"


def test_a_parent_takes_a_symmetry_and_a_population():
    block = csolve.load_life("block")
    answer = csolve.find_parent(block, symmetry="C4", population=(5, 12))
    cells = cell_set(answer.parent.cells)
    assert cells == {(column, 1 - row) for row, column in cells}
    assert 5 <= len(cells) <= 12
    assert csolve.check(block, answer).status == "right"
    assert csolve.check(block, answer, population=[3, 3]).status == "wrong"
    grid = csolve.load_life("block", edge="torus", size=(4, 4))
    for engine in ("sat", "cpsat"):
        missed = csolve.find_parent(grid, Settings(engine=engine), population=2)
        assert missed.status == "none_within_bound"


@pytest.mark.parametrize("engine", ["sat", "cpsat"])
def test_no_cells_cannot_make_up_a_population(engine):
    answer = csolve.find_parent(LifePattern([]), Settings(engine=engine), margin=0, population=3)
    assert answer.status == "none_within_bound"
