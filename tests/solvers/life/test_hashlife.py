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
from csolve.solvers.life import hashlife

HASHLIFE, NUMPY = Settings(engine="hashlife"), Settings(engine="numpy")


def soup(side, seed=1, age=0, **options):
    made = csolve.generate_life((side, side), 0.35, Settings(seed=seed), **options).puzzle
    return csolve.run_life(made, steps=age).pattern


@pytest.mark.slow
@settings(max_examples=60)
@given(rules(), st.integers(0, 99), st.integers(0, 70), st.integers(0, 1))
def test_hashlife_agrees_with_numpy_in_any_rule(rule, seed, steps, age):
    pattern = soup(12, seed).changed(rule=rule, generation=age)
    one, other = (csolve.run_life(pattern, how, steps=steps) for how in (HASHLIFE, NUMPY))
    assert (one.engine, other.engine, one.background) == ("hashlife", "numpy", other.background)
    assert one.pattern.cells.tolist() == other.pattern.cells.tolist()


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
    pattern, loads = soup(128), []
    load = hashlife.HashLife._load
    monkeypatch.setattr(hashlife.HashLife, "_load", lambda *both: loads.append(load(*both)))
    monkeypatch.setattr(hashlife, "_LEAST_BYTES", 2**17)
    tight = Settings(engine="hashlife", memory=1)
    answer = csolve.run_life(pattern, tight, steps=500)
    assert (
        answer.pattern.cells.tolist()
        == csolve.run_life(pattern, NUMPY, steps=500).pattern.cells.tolist()
    )
    assert len(loads) > 2
    stopped = csolve.run_life(seeds := soup(8, rule="B2/S"), tight, steps=10**6)
    assert (stopped.status, stopped.reason) == ("unknown", "the memory limit was reached")
    reached = csolve.run_life(seeds, NUMPY, steps=stopped.generation)
    assert stopped.pattern.population == reached.pattern.population > 1000


def test_a_timeout_reports_the_generation_reached():
    answer = csolve.run_life(soup(8, rule="B2/S"), Settings(timeout=1), steps=10**12)
    assert (answer.status, answer.stopped, 0 < answer.generation < 10**12) == (
        "unknown",
        "unknown",
        True,
    )


@pytest.mark.slow
def test_populations_are_exact_past_64_bits():
    square = write(
        "square.mc",
        "[M2]\n"
        + "********$" * 8
        + "\n"
        + "".join(f"{n} {n - 3} {n - 3} {n - 3} {n - 3}\n" for n in range(4, 101)),
    )
    answer = ask(
        "life",
        "run",
        square,
        "--steps",
        1,
        "--rule",
        "B/S012345678",
        "-o",
        "same.mc",
        "--picture",
        "x.png",
    )
    assert (answer["population"], answer["cells"]) == (4**100, None)
    assert ask("life", "run", "same.mc", "--steps", 1, "--rule", "life")["population"] == 4 + 4 * (
        2**100 - 2
    )
    assert "--steps" in refusal("life", "run", square)
    assert "saved as .mc" in run("life", "run", square, "--steps", 0, "-o", "x.rle").stderr


@pytest.mark.slow
def test_a_gun_runs_a_billion_generations_and_its_macrocell_goes_on():
    far = ask("life", "run", "gosper-gun", "--steps", 10**9, "-o", "far.mc", "--picture", "far.gif")
    assert (far["population"], far["engine"]) == (166_666_713, "hashlife")
    for path in ("far.mc", TESTS / "stored" / "gun.mc"):
        later = ask("life", "run", path, "--steps", 30)
        assert (later["population"], later["first_generation"]) == (166_666_718, 10**9)
