"""Life at scale: trees and HashLife against numpy, and windows against the whole formula."""

from pathlib import Path

import pytest
from brute_force.life import step
from generators.life import rules
from helpers import TESTS, ask, refusal, run, write
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import csolve
from csolve import InputError, LifePattern, Settings
from csolve.puzzles.life.cells import as_cells, box_of, cell_set
from csolve.puzzles.life.tree import Tree
from csolve.solvers.life import hashlife
from csolve.solvers.life.question import FindParent
from csolve.solvers.life.sweeping import Sweep
from csolve.solvers.reporter import Reporter

HASHLIFE, NUMPY = Settings(engine="hashlife"), Settings(engine="numpy")
coordinates = st.integers(-40, 40) | st.integers(-(10**15), 10**15)


def soup(side, seed=1, age=0, **options):
    made = csolve.generate_life((side, side), 0.35, Settings(seed=seed), **options).puzzle
    return csolve.run_life(made, steps=age).pattern


def beside(pattern, cells):
    return pattern.with_cells([*pattern.cells.tolist(), *cells])


@given(st.lists(st.tuples(coordinates, coordinates), max_size=30), st.integers(0, 6))
def test_a_tree_holds_its_cells(cells, level):
    cells = as_cells(cells)
    tree = Tree.of_cells(cells, (3, -5))
    for same in (tree, tree.grown(70), tree.pruned()):
        assert (same.population, same.box) == (len(cells), box_of(cells))
        assert as_cells(same.cells()).tolist() == cells.tolist()
    at, corner = tree.grown(8).blocks(level)
    assert cell_set(at) == cell_set(cells - corner >> level)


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


def test_a_gun_runs_a_billion_generations_and_its_macrocell_goes_on():
    far = ask("life", "run", "gosper-gun", "--steps", 10**9, "-o", "far.mc", "--picture", "far.gif")
    assert (far["population"], far["engine"]) == (166_666_713, "hashlife")
    for path in ("far.mc", TESTS / "stored" / "gun.mc"):
        later = ask("life", "run", path, "--steps", 30)
        assert (later["population"], later["first_generation"]) == (166_666_718, 10**9)


def test_a_macrocell_keeps_its_place_as_rle_does():
    answer = csolve.run_life(csolve.load_life("acorn"), steps=99)
    places = []
    for name in ("a.mc", "a.rle"):
        csolve.save(answer, name)
        back = csolve.load_life(name)
        places.append(((back.cells + back.offset).tolist(), back.generation))
    assert places[0] == places[1] == ((answer.pattern.cells + answer.pattern.offset).tolist(), 99)


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("xq4_153", [[0, 0], [0, 1], [0, 2], [1, 2], [2, 1]]),
        ("xp2_1y01z0w1", [[0, 0], [0, 5], [5, 3]]),
        ("x = 4, y = 1, rule = LifeSuper\nMBpAC!", [[0, 0], [0, 2], [0, 3]]),
        ("[M2]\n#R LifeHistory\n1 1 2 4 3\n2 1 0 0 1", [[0, 0], [1, 1], [2, 2], [3, 3]]),
    ],
)
def test_further_formats(text, cells):
    assert csolve.parse_life(text).cells.tolist() == cells


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("xs4_3", "promises 4 cells, and has 2"),
        ("xq4_15y", "not an apgcode"),
        ("x = 1, y = 1, rule = LifeSuper\nF!", "line 2: state 6"),
        ("[M2]\n#R LifeHistory\n1 6 0 0 0", "line 3: state 6"),
        ("[M2]\n#R B3/S23\n1 2 0 0 0", "more than two states"),
    ],
)
def test_further_refusals(text, cause):
    with pytest.raises(InputError, match=cause):
        csolve.parse_life(text)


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
    assert (answer.status, answer.margin, answer.parent.box[0] >= 0) == ("solved", 0, True)
    assert csolve.check(target, answer).status == "right"
    assert csolve.decide_eden(target).status == "has_predecessor"


def test_a_miss_with_held_cells_is_left_to_the_whole_question():
    row = LifePattern([(0, 0), (0, 1000)], rule="B4/S")
    assert csolve.find_parent(row, margin=0).status == "none_within_bound"
    far = LifePattern([(0, 0), (9999, 9999)], rule="B5/S")
    assert csolve.find_parent(far, margin=0).status == "unknown"


def test_an_orphan_beside_a_far_block_is_placed_proved_and_shrunk():
    orphan = csolve.load_life("eden-eker")
    target = beside(orphan, [(-5000, -5000), (-5000, -4999), (-4999, -5000), (-4999, -4999)])
    answer = csolve.find_parent(target, Settings(proof="proof"))
    box = answer.orphan_box
    assert (answer.status, max(map(abs, box)) < 30) == ("unsolvable", True)
    assert f"window of {box.rows}x{box.columns} cells" in answer.verdict()
    assert csolve.decode("proof.cnf", write("reply", "s UNSATISFIABLE\n")).orphan_box == box
    shrunk = csolve.decide_eden(target, shrink=True)
    assert csolve.decide_eden(shrunk.orphan).status == "garden_of_eden"


@pytest.mark.parametrize(
    ("mode", "ground", "ink"),
    [("1", 1, 0), ("L", 0, 250), ("RGBA", (0, 0, 0, 0), "white"), ("I;16", 65535, 300)],
)
def test_a_png_is_a_target(mode, ground, ink):
    image = Image.new(mode, (6, 5), ground)
    image.paste(ink, (1, 2, 4, 3))
    image.save("word.png")
    assert csolve.load_life("word.png").cells.tolist() == [[2, 1], [2, 2], [2, 3]]
    ask("life", "parent", "word.png", "-o", "parent.rle", "--picture", "word.gif")
    assert ask("check", "word.png", "parent.rle")["status"] == "right"


def test_a_picture_of_two_light_colours_is_refused():
    image = Image.new("RGB", (4, 4), "white")
    image.paste("yellow", (1, 1, 3, 3))
    image.save("pale.png")
    assert "all light or all dark" in refusal("life", "parent", "pale.png")


def test_edge_cases_of_runs_and_windows():
    assert csolve.run_life(csolve.parse_life("[M2] (golly)\n#R B3/S23\n#G 2")).stopped == "died"
    assert csolve.run_life(LifePattern([(0, 0)], rule="B012345678/S")).period == 2
    wide = csolve.run_life(csolve.load_life("r-pentomino"), steps=3 * 10**9)
    with pytest.raises(InputError, match="too large for RLE"):
        csolve.save(wide, "wide.rle")
    tight = csolve.run_life(csolve.load_life("gosper-gun"), Settings(memory=2**28), steps=10**7)
    assert (csolve.to_json(tight)["cells"], "within `memory`" in tight.notes[0]) == (None, True)
    thin = csolve.parse_life("x = 460, y = 2, rule = B2/S:T460,2\n2o408b2o47bo$o410bo!")
    assert thin.grid.box.holds(csolve.find_parent(thin).orphan_box[:2])


def test_a_grey_or_damaged_png_is_refused():
    Image.new("L", (9, 9), 128).save("grey.png")
    assert "not black and white" in refusal("life", "parent", "grey.png")
    Path("cut.png").write_bytes(Path("grey.png").read_bytes()[:40])
    assert "damaged" in refusal("life", "parent", "cut.png")
