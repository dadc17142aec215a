"""What a command prints: to a terminal, to a pipe, quietly or as JSON."""

import json
import os
import re
from pathlib import Path

import pytest
from helpers import FOURTEEN_STEPS, SMALL_BOARD, ask, at_terminal, hard_tiles, run, write

PATIENCE = 60  # seconds; it only keeps a failure from hanging


def test_a_plan_reads_well_in_ascii_on_a_narrow_terminal():
    narrow = os.environ | {"COLUMNS": "40", "PYTHONIOENCODING": "ascii"}
    text = run("klotski", "-", input=FOURTEEN_STEPS, env=narrow).stdout
    assert text.isascii()
    assert "\x1b" not in text
    assert max(map(len, text.splitlines())) <= 40
    assert "[L][L]" in text
    assert "14. L r" in text
    assert "Solved in 14 steps (metric: step), optimal. Engine: sat" in " ".join(text.split())
    _, wide = at_terminal(
        "tiles", "framed-6x6", PYTHONIOENCODING="ascii", NO_COLOR="1", COLUMNS="40"
    )
    assert wide.isascii()
    assert "?" not in wide
    assert max(map(len, wide.splitlines())) <= 40


def test_a_miss_names_the_metric_option():
    done = run("klotski", "ane-rouge", "--max-moves", 10)
    assert (done.returncode, done.stderr) == (1, "")
    assert "--metric" in done.stdout
    assert ask("klotski", write("g", SMALL_BOARD), "--max-moves", 10**12)["length"] == 5


def test_quiet_verbose_and_json():
    write("g", SMALL_BOARD)
    done = run("klotski", "g", "--quiet", "--verbose", "-o", "plan.txt")
    assert (done.stdout, done.stderr) == (Path("plan.txt").read_text(), "")
    assert run("tiles", "framed-6x6", "--count", "-q").stdout == "4\n"
    done = run("klotski", "g", "--verbose", "--strategy", "unroll", "--json")
    assert "no plan within 4" in done.stderr
    assert "clauses" in done.stderr
    assert {
        "format",
        "puzzle",
        "status",
        "engine",
        "seconds",
        "options",
        "lower_bound",
    } <= json.loads(done.stdout).keys()


@pytest.mark.slow
def test_listed_solutions_reach_every_form_of_output():
    assert len(ask("tiles", "framed-6x6", "--solutions", 3)["solutions"]) == 3
    assert "Solution 4" in (text := run("tiles", "framed-6x6", "--solutions", 9).stdout)
    assert "4 solutions listed, and there are no more" in text
    assert len(ask("klotski", write("g", SMALL_BOARD), "--solutions", 2)["solutions"]) == 2
    assert run("life", "parent", "blinker", "--solutions", 3, "-q").stdout.count("!") == 3
    twice = write("t", "1 2 2\n1 1 1 2\n1 2 1 1\n")
    assert len(ask("tiles", twice, "--unique", code=1)["solutions"]) == 2


def test_colour_only_at_a_terminal_that_wants_it():
    write("g", "name: \x1b]0;owned\x07\n" + SMALL_BOARD)
    code, shown = at_terminal("klotski", "g")
    assert (code, "48;5;" in shown, "\x1b]" in shown) == (0, True, False)
    assert "48;5;" not in at_terminal("klotski", "g", NO_COLOR="1")[1]


@pytest.mark.slow
def test_watch_and_progress_show_at_a_terminal_only():
    words = "tiles", hard_tiles(), "--engine", "search", "--watch", "--timeout"
    _, shown = at_terminal(*words, PATIENCE, until=r"(?=.*placements).*\[\]\[\]", NO_COLOR="1")
    assert ("placements" in shown, "[][]" in shown) == (True, True)
    assert run(*words, 1).stderr == ""
    shown = at_terminal("klotski", write("g", SMALL_BOARD), "--watch", "-q", NO_COLOR="1")[1]
    assert "5. A" in shown


@pytest.mark.slow
def test_long_work_shows_a_bar_or_both_bounds():
    words = "life", "run", "glider", "--rule", "B2/S:T900,900", "--steps", 10**7, "--json"
    bar = r"━.* \d+%, about \d+ \w+ left, generation"
    assert re.search(bar, at_terminal(*words, "--timeout", PATIENCE, until=bar)[1])
    words = "klotski", "ane-rouge", "--strategy", "unroll", "--timeout", PATIENCE
    bounds = r"Steps: none is found yet, and at least \d+ are needed"
    _, shown = at_terminal(*words, until=bounds)
    assert re.search(bounds, shown)
    assert shown.rindex("\x1b[?25h") > shown.rindex("\x1b[?25l")  # The cursor is back.


@pytest.mark.slow
def test_the_animation_leaves_the_run_its_time():
    code, shown = at_terminal("life", "run", "acorn", "--steps", 600, "--timeout", 12)
    assert (code, "Generation 600," in shown) == (0, True)


@pytest.mark.slow
def test_life_is_animated_and_an_oscillator_stays_on_show():
    words = "life", "run", "blinker", "--delay", 0.02, "--symbol", "@", "--timeout", PATIENCE
    _, shown = at_terminal(*words, until="oscillator of period 2.*Generation 5,")
    assert "@ @ @" in shown
    assert "Generation 5," in shown.partition("oscillator of period 2")[2]


def test_a_picture_takes_the_place_of_the_boards_in_between():
    plain = run("klotski", "moving-day").stdout
    drawn = run("klotski", "moving-day", "--picture", "plan.svg").stdout
    assert "[" in plain  # Brackets mark the moved piece on each board.
    assert "[" not in drawn
    assert "Start" in drawn
    assert " 17. " in drawn
