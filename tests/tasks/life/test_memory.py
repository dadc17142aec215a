"""What `life run` answers when its memory runs out, and the code that spares memory."""

import sys
from itertools import count
from pathlib import Path

import numpy as np
import pytest
from helpers import ask, refusal, run, write
from hypothesis import given
from hypothesis import strategies as st

import csolve
from csolve import LifePattern, Settings
from csolve.formats.life.syntax import rle
from csolve.puzzles.life.cells import Bitmap
from csolve.render.life.text import scaled
from csolve.solvers.life.forwards import hashlife, steppers

NO_MEMORY = "the memory limit was reached"

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
grids = st.lists(st.lists(st.sampled_from("bo?"), max_size=9), max_size=9)


def run_within(memory, text, *words):
    return "life", "run", write("pattern.rle", text), "--memory", memory, *words


@pytest.mark.slow
@on_linux
@pytest.mark.parametrize("words", [[], ["--steps", 1], ["--steps", 1000]])
def test_a_long_row_stops_at_its_first_generation_and_is_saved(words):
    answer = ask(*run_within("300M", "9000000o!", *words, "-o", "same.rle"), code=3)
    assert (answer["reason"], answer["generation"]) == (NO_MEMORY, 0)
    assert (answer["population"], answer["cells"]) == (9_000_000, None)
    assert Path("same.rle").read_text().endswith("\n9000000o!\n")


@on_linux
def test_a_pattern_that_cannot_be_read_within_the_limit_is_unknown():
    answer = ask(*run_within("100M", "o$" * 4_000_000 + "!"), code=3)
    assert answer["reason"] == f"{NO_MEMORY} while reading"


@pytest.mark.slow
@on_linux
def test_scattered_cells_cost_more_than_their_number_suggests():
    scattered = ("o99b" * 700 + "100$") * 700 + "!"
    answer = ask(*run_within("300M", scattered, "--steps", 2), code=3)
    assert (answer["reason"], answer["population"]) == (NO_MEMORY, 490_000)


@on_linux
def test_a_file_that_cannot_be_written_within_the_limit_is_refused_by_name():
    done = run(*run_within("100M", "o99999bo300$o!", "--steps", 0, "-o", "wide.cells"))
    assert done.returncode == 2
    assert done.stderr == f"csolve: wide.cells: cannot write it: {NO_MEMORY}\n"
    assert "Generation 0, population 3." in done.stdout
    assert not Path("wide.cells").exists()


@pytest.mark.slow
@on_linux
def test_hashlife_is_not_loaded_where_it_has_no_room():
    glider = run_within("100M", "bo$2bo$3o!", "--steps", 10**6)
    assert "--memory leaves too little" in refusal(*glider, "--engine", "hashlife")
    answer = ask(*glider, "--picture", "far.gif")
    assert (answer["engine"], answer["population"]) == ("numpy", 5)
    assert f"No picture was drawn: {NO_MEMORY}." in answer["notes"]


@pytest.mark.slow
@pytest.mark.parametrize(("memory", "steps"), [("100M", 30), ("400M", 30 * 10**5)])
def test_a_run_that_fits_is_finished_and_drawn(memory, steps):
    words = "--steps", steps, "--memory", memory, "--picture", "gun.png"
    assert ask("life", "run", "gosper-gun", *words)["population"] == 36 + steps // 6
    assert Path("gun.png").exists()


@pytest.mark.parametrize(
    ("engine", "owner", "method", "keeps_progress"),
    [
        ("numpy", steppers.Patches, "_cut", True),
        ("numpy", steppers.Planes, "step", False),
        ("hashlife", hashlife.HashLife, "_leap", True),
    ],
)
def test_an_engine_that_is_refused_memory_gives_a_true_generation(
    monkeypatch, engine, owner, method, keeps_progress
):
    calls = count()
    original = getattr(owner, method)

    def fail_once(*arguments):
        if next(calls) == 3:
            raise MemoryError
        return original(*arguments)

    monkeypatch.setattr(owner, method, fail_once)
    acorn = csolve.load_life("acorn")
    answer = csolve.run_life(acorn, Settings(engine=engine), steps=5000)
    assert answer.reason == NO_MEMORY
    assert (answer.generation > 0) == keeps_progress
    reached = csolve.run_life(acorn, steps=answer.generation)
    assert answer.pattern.cells.tolist() == reached.pattern.cells.tolist()


@pytest.mark.parametrize("engine", ["numpy", "hashlife"])
def test_the_library_does_not_start_a_run_that_is_too_large(engine):
    row = csolve.parse_life("3000000o!")
    answer = csolve.run_life(row, Settings(engine=engine, memory=200 * 2**20), steps=1)
    assert (answer.reason, answer.generation) == (NO_MEMORY, 0)


def places(grid, mark):
    return [[r, c] for r, row in enumerate(grid) for c, cell in enumerate(row) if cell == mark]


@given(grids, st.integers(1, 4))
def test_rle_is_the_same_in_blocks_of_any_size(grid, block):
    text = "x = 0, y = 0\n" + "$".join("0o" + "".join(row) for row in grid) + "!"
    pattern = csolve.parse_life(text)
    assert pattern.cells.tolist() == places(grid, "o")
    assert pattern.unknown.tolist() == places(grid, "?")
    whole = rle.format_rle(pattern)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rle, "_BLOCK", block)
        assert rle.format_rle(pattern) == whole
    back = csolve.parse_life(whole)
    assert (back.cells + pattern.box.corner).tolist() == places(grid, "o")
    assert (back.unknown + pattern.box.corner).tolist() == places(grid, "?")


@given(st.integers(0, 999), st.integers(0, 5), st.integers(1, 7))
def test_a_bitmap_is_scaled_as_its_cells_are(seed, margin, block):
    bitmap = Bitmap(np.random.default_rng(seed).random((9, 14)) < 0.08, (-3, 5))
    box = bitmap.box.grown(margin + 1)
    expected = np.zeros((-(-box.rows // block), -(-box.columns // block)), int)
    for row, column in bitmap.cells():
        expected[(row - box.top) // block, (column - box.left) // block] = 1
    for cells in (bitmap, bitmap.cells()):
        assert scaled(LifePattern(cells), box, block).tolist() == expected.tolist()


def test_a_long_thin_bitmap_is_drawn():
    done = run("life", "run", write("thin.cells", "O." * 2_000_000), "--steps", 0)
    assert "It spans 1x3,999,999 cells" in done.stdout


@pytest.mark.slow
def test_a_small_file_is_read_under_a_small_limit():
    blinker = write("blinker.cells", "OOO\n")
    assert ask("life", "run", blinker, "--memory", "60M")["period"] == 2
