"""Life: the steppers and the encoding against brute force, and the three questions."""

import subprocess
from itertools import combinations, product
from pathlib import Path

import numpy as np
import pytest
from brute_force.life import step
from generators.life import life_patterns, rules
from hypothesis import given, settings
from hypothesis import strategies as st

import csolve
from csolve import JeuDeLaVie, LifePattern, Settings
from csolve.encodings.life.ancestors import Ancestry
from csolve.encodings.life.cell import clause_patterns
from csolve.puzzles.life.cells import cell_set
from csolve.solvers.life import steppers
from csolve.solvers.life.ancestor_cubes import AncestorProblem
from csolve.solvers.runtime.cubes import split_into

sides = st.sampled_from([1, 2, 3, 7, 33, 64, 70])


def subsets(cells):
    return [set(chosen) for size in range(len(cells) + 1) for chosen in combinations(cells, size)]


def follows(stepper, pattern, generations):
    live = cell_set(pattern.cells)
    for generation in range(generations):
        stepper.step()
        live = step(live, pattern.rule, pattern.grid)
        if generation in (0, generations - 1):
            assert cell_set(stepper.cells()) == live


@pytest.mark.parametrize("stepper", [steppers.Bytes, steppers.Bands])
@given(
    life_patterns(st.tuples(sides | st.just(130), st.sampled_from([1, 2, 3, 9])), ("dead", "torus"))
)
def test_a_bounded_grid_steps_by_the_rule(stepper, pattern):
    follows(stepper(pattern), pattern, 4)


@given(
    life_patterns(st.tuples(sides, st.sampled_from([1, 2, 5])), open_axes=True).filter(
        lambda p: not p.rule.is_b0
    )
)
def test_patches_step_by_the_rule_across_their_seams(pattern):
    follows(steppers.Patches(pattern), pattern, 10)


@pytest.mark.parametrize("edge", ["torus", "dead"])
@pytest.mark.parametrize("rule", ["B3/S23", "B36/S125", "B3/S2-i34q"])
def test_bit_planes_equal_the_plain_convolution_on_a_large_soup(rule, edge):
    soup = csolve.generate_life((450, 700), 0.4, Settings(seed=1), rule=rule, edge=edge).puzzle
    plain, *others = (
        stepper(soup) for stepper in (steppers.Bytes, steppers.Bands, steppers.Patches)
    )
    for _, stepper in product(range(40), [plain, *others]):
        stepper.step()
    assert all(np.array_equal(stepper.cells(), plain.cells()) for stepper in others)


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("2o$2o!", ("still", 1, 1, (0, 0))),
        ("3o!", ("oscillator", 2, 2, (0, 0))),
        ("bo$2bo$3o!", ("spaceship", 4, 4, (1, 1))),
        ("x=3,y=3,rule=B3/S23:T8,8\nbo$2bo$3o!", ("oscillator", 32, 32, (0, 0))),
        ("6bo$2o$bo3b3o!", ("died", 130, None, None)),
        ("x=1,y=1,rule=B0/S:T4\n!", ("oscillator", 2, 2, (0, 0))),
        ("b2o$2o$bo!", ("limit", 10_000, None, None)),
    ],
)
def test_a_run_says_why_it_stopped(text, ending):
    answer = csolve.run_life(csolve.parse_life(text))
    assert (answer.stopped, answer.generation, answer.period, answer.displacement) == ending


def test_steps_gives_that_generation_exactly():
    glider = csolve.load_life("glider")
    far = csolve.run_life(glider, steps=4 * 10**12 + 1).pattern
    assert np.array_equal(far.cells - 10**12, csolve.run_life(glider, steps=1).pattern.cells)
    assert csolve.run_life(csolve.load_life("acorn"), steps=5206).pattern.population == 633
    apart = csolve.parse_life("3o$o$bo99999996$bo$2bo$3o!")
    assert csolve.run_life(apart, steps=500).pattern.population == 10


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


def test_a_pattern_takes_its_rule_as_text():
    pattern = LifePattern([(0, 0), (0, 1)], rule="B36/S23")
    assert pattern.rule == csolve.parse_life("2o!", rule="23/36").rule
    with pytest.raises(csolve.InputError, match="Generations"):
        LifePattern([], rule="B2/S/3")


def test_solutions_are_distinct_across_margins():
    answer = csolve.find_parent(csolve.load_life("blinker"), solutions=12)
    assert len({parent.cells.tobytes() for parent in answer.solutions}) == 12


@pytest.mark.parametrize(
    ("rule", "suffix"),
    [
        ("B3/S23", "cells"),
        *((r, "rle") for r in ("B3/S23", "B36/S23:T13,10", "B3/S23:P12,9", "B3/S23:T0,9")),
    ],
)
def test_golly_opens_our_files_and_we_open_its(program, rule, suffix):
    soup = csolve.parse_life("2o2b3o$bobo2bo$3ob2o$o2b4o$b2o3bo!", rule=rule)
    csolve.save(soup, f"ours.{suffix}")
    expected = csolve.run_life(soup, steps=30).pattern
    for theirs in ["theirs.rle", "theirs.mc"] if ":" not in rule else ["theirs.rle"]:
        algorithm = "HashLife" if theirs.endswith("mc") else "QuickLife"
        words = ["-q", "-q", "-a", algorithm, "-m", "30", "-o", theirs, f"ours.{suffix}"]
        subprocess.run([program("bgolly"), *words], check=True, capture_output=True)
        got = csolve.parse_life(Path(theirs).read_text(), edge="plane")
        assert np.array_equal(got.cells - got.box[:2], expected.cells - expected.box[:2])


def test_the_classroom_class(capsys):
    jeu = JeuDeLaVie([[1, 1, 0], [1, 0, 0]])
    assert [jeu.valeur_case(i, j) for i, j in ((0, 1), (-1, 0), (0, -3), (2, 0))] == [1, 0, 0, 0]
    assert (jeu.total_voisins(1, 1), jeu.total_voisins(0, 0), jeu.total_voisins(-1, 0)) == (3, 2, 2)
    assert [jeu.resultat(*pair) for pair in ((0, 3), (0, 2), (1, 2), (1, 4))] == [1, 0, 1, 0]
    jeu.run(50, 0)
    assert jeu.tableau == [[1, 1, 0], [1, 1, 0]]
    assert capsys.readouterr().out == "O O .\nO . .\nO O .\nO O .\n"  # It stopped early.
    for empty in ([], [[]]):
        (jeu := JeuDeLaVie(empty)).run(3, 0)
        assert jeu.tableau == empty
    with pytest.raises(ValueError, match=r"tableau\[1\]"):
        JeuDeLaVie([[0, 1], [2, 0]])
