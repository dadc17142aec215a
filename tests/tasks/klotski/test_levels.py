"""Packs of levels: their files, their booklet, and what a limit leaves."""

import json
import subprocess
from pathlib import Path
from threading import Event

import pytest
from helpers import refusal, run, sliding

import csolve
from csolve import Settings

TRAY = "XXab.|XXab.|ccd..|e....|goal:|.....|.....|...XX|...XX"
RUSH = ("generate", "klotski", "rush-hour-51", "--vary", "--seed", 1)


def lengths_in(pack):
    return [entry.answer.length for entry in csolve.batch("klotski", pack, csolve.solve_klotski)]


def test_rush_hour_is_saved_as_lines_with_length_and_positions():
    made = json.loads(
        run(*RUSH, "--length", "4..10", "--levels", 3, "-o", "pack.txt", "--json").stdout
    )
    lines = [line.split() for line in Path("pack.txt").read_text().splitlines()]
    assert [(int(length), int(size)) for length, _, size in lines] == [
        (level["length"], level["positions"]) for level in made["levels"]
    ]
    assert lengths_in("pack.txt") == [4, 7, 10]


def test_any_other_pack_reads_back_and_is_drawn():
    made = csolve.generate_klotski(
        (6, 8), sliding(TRAY), Settings(seed=1), vary=True, metric="move"
    )
    csolve.save(made, "pack.txt")
    assert lengths_in("pack.txt") == [6, 7, 8]
    assert "give --batch" in refusal("klotski", "pack.txt")
    assert run("draw", "pack.txt", "-o", "pack.svg").returncode == 0
    assert "Level 3" in Path("pack.svg").read_text()


def test_a_booklet_has_the_plans_at_the_back(program):
    run(*RUSH, "--length", "3..9", "--picture", "book.pdf")
    text = subprocess.run(
        [program("pdftotext"), "book.pdf", "-"], capture_output=True, text=True
    ).stdout
    first, second, plans, _ = text.split("\f")
    assert "Level 5: 7 slides" in first
    assert "Level 7: 9 slides" in second
    assert "The plan of level 7" in plans
    assert "plan" not in first + second


def test_a_limit_keeps_the_levels_so_far():
    seen = []
    stop = Event()

    def on_level(answer):
        seen.append(len(answer.levels))
        stop.set()

    puzzle = csolve.load_klotski("rush-hour-51")
    how = Settings(seed=1, cancel=stop)
    made = csolve.generate_klotski((5, 500), puzzle, how, levels=2, vary=True, on_level=on_level)
    assert (made.status, seen) == ("unknown", [1])
    assert csolve.save(made, "pack.txt")
    assert lengths_in("pack.txt") == [5]


def test_the_hardest_minimal_level_claims_no_more_than_that():
    made = csolve.generate_klotski(
        puzzle=sliding(".D.|A#C|#B.|goal:|A..|.#.|#.."), hardest=True, minimal=True
    )
    assert "none that needs every piece is harder" in made.verdict()


def test_a_shortage_of_different_levels_is_no_claim_that_there_is_none():
    made = csolve.generate_klotski((1, 2), sliding("A..|goal:|..A"))
    assert (made.status, [level.length for level in made.levels]) == ("none_within_bound", [2])
    assert "differs from the other levels takes 1 step" in made.reason


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "give --length, or else --hardest"),
        (["--length", "9..3"], "from the shorter to the longer"),
        (["--length", "3.."], "not a number or a range"),
        (["--length", 3, "--hardest"], "--hardest cannot go with --length"),
        (["--length", 3, "--levels", 5000], "too large"),
        (["eight-puzzle", "--length", 3, "--vary"], "a piece that the goal does not name"),
    ],
)
def test_a_wish_that_cannot_be_met_is_refused(words, message):
    assert message in refusal("generate", "klotski", *words)
