"""HashLife, against numpy and at its limits."""

import pytest
from brute_force.life import step
from generators.life import rules
from helpers import TESTS, ask, refusal, run, write
from hypothesis import given, settings
from hypothesis import strategies as st

import csolve
from csolve import InputError, Settings
from csolve.puzzles.life.cells import cell_set
from csolve.solvers.life.forwards import hashlife

HASHLIFE = Settings(engine="hashlife")
NUMPY = Settings(engine="numpy")


def soup(side, seed=1, age=0, **options):
    made = csolve.generate_life((side, side), 0.35, Settings(seed=seed), **options).puzzle
    return csolve.run_life(made, steps=age).pattern


@pytest.mark.slow
@settings(max_examples=60)
@given(rules(), st.integers(0, 99), st.integers(0, 70), st.integers(0, 1))
def test_hashlife_agrees_with_numpy_in_any_rule(rule, seed, steps, age):
    pattern = soup(12, seed).changed(rule=rule, generation=age)
    leapt = csolve.run_life(pattern, HASHLIFE, steps=steps)
    stepped = csolve.run_life(pattern, NUMPY, steps=steps)
    assert (leapt.engine, stepped.engine) == ("hashlife", "numpy")
    assert leapt.background == stepped.background
    assert leapt.pattern.cells.tolist() == stepped.pattern.cells.tolist()


@pytest.mark.parametrize("rule", ["B026/S1", "B0123478/S01234678", "B01e2a/S03i"])
@pytest.mark.parametrize("steps", [1, 2, 5])
def test_b0_on_the_plane_is_the_literal_rule_seen_against_its_background(rule, steps):
    pattern = soup(5).changed(rule=rule)
    torus = csolve.parse_life("o!", rule=rule, edge="torus", size=(20, 20)).grid
    every = set(torus.cells_in(torus.box))

    def literal(shown):
        cells = {torus.wrapped(cell) for cell in cell_set(shown.cells)}
        return every - cells if shown.background == "live" else cells

    live = literal(pattern)
    for _ in range(steps):
        live = step(live, pattern.rule, torus)
    answer = csolve.run_life(pattern, steps=steps)
    assert literal(answer.pattern) == live
    for name in ("later.rle", "later.mc"):
        csolve.save(answer, name)
        assert csolve.load_life(name).background == answer.background
    with pytest.raises(InputError, match="only be run forwards"):
        csolve.find_parent(pattern)


def test_a_small_store_is_collected_and_a_tiny_one_ends_the_run(monkeypatch):
    loaded = []
    load = hashlife.HashLife._load

    def recorded_load(life, tree):
        loaded.append(tree.level)
        load(life, tree)

    monkeypatch.setattr(hashlife.HashLife, "_load", recorded_load)
    monkeypatch.setattr(hashlife, "_LEAST_BYTES", 2**17)
    tight = Settings(engine="hashlife", memory=1)

    pattern = soup(128)
    answer = csolve.run_life(pattern, tight, steps=500)
    expected = csolve.run_life(pattern, NUMPY, steps=500)
    assert answer.pattern.cells.tolist() == expected.pattern.cells.tolist()
    assert len(loaded) > 2

    seeds = soup(8, rule="B2/S")
    stopped = csolve.run_life(seeds, tight, steps=10**6)
    assert (stopped.status, stopped.reason) == ("unknown", "the memory limit was reached")
    reached = csolve.run_life(seeds, NUMPY, steps=stopped.generation)
    assert stopped.pattern.population == reached.pattern.population > 1000


def test_a_timeout_reports_the_generation_reached():
    answer = csolve.run_life(soup(8, rule="B2/S"), Settings(timeout=1), steps=10**12)
    assert (answer.status, answer.stopped) == ("unknown", "unknown")
    assert 0 < answer.generation < 10**12


def full_square(level):
    """A macrocell in which all cells of a square of side 2 ** level live."""
    lines = ["[M2]", "********$" * 8]
    for node_level in range(4, level + 1):
        child = node_level - 3  # the number of the line before
        lines.append(f"{node_level} {child} {child} {child} {child}")
    return "\n".join(lines) + "\n"


@pytest.mark.slow
def test_populations_are_exact_past_64_bits():
    square = write("square.mc", full_square(100))
    outputs = "-o", "same.mc", "--picture", "x.png"
    answer = ask("life", "run", square, "--steps", 1, "--rule", "B/S012345678", *outputs)
    assert (answer["population"], answer["cells"]) == (4**100, None)
    # Under B3/S23 the corners survive, and a line is born along each side.
    later = ask("life", "run", "same.mc", "--steps", 1, "--rule", "life")
    assert later["population"] == 4 + 4 * (2**100 - 2)
    assert "--steps" in refusal("life", "run", square)
    assert "saved as .mc" in run("life", "run", square, "--steps", 0, "-o", "x.rle").stderr


@pytest.mark.slow
def test_a_gun_runs_a_billion_generations_and_its_macrocell_goes_on():
    far = ask("life", "run", "gosper-gun", "--steps", 10**9, "-o", "far.mc", "--picture", "far.gif")
    assert (far["population"], far["engine"]) == (166_666_713, "hashlife")
    for path in ("far.mc", TESTS / "stored" / "gun.mc"):
        later = ask("life", "run", path, "--steps", 30)
        assert (later["population"], later["first_generation"]) == (166_666_718, 10**9)
