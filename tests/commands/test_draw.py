"""`csolve draw` finds out what a file is, and shows no solution."""

from pathlib import Path

import pytest
from helpers import CLASSIC, lines, refusal, run, write

import csolve
from csolve.tasks.drawing import unsolved


@pytest.mark.parametrize("example", csolve.examples(), ids=lambda example: example.name)
def test_every_example_is_recognised_by_its_text_alone(example):
    write("copy", csolve.example(example.name))
    assert unsolved("copy", None).puzzle.family == unsolved(example.name, None).puzzle.family


@pytest.mark.slow
def test_a_page_has_no_plan_and_a_sheet_has_every_card():
    assert run("draw", write("grid", CLASSIC), "-o", "play.html").returncode == 0
    assert '"moves":[]' in Path("play.html").read_text()
    run("draw", "farmyard", "-o", "cards.svg")
    assert Path("cards.svg").read_text().count(">head<") == csolve.example("farmyard").count(
        "/head"
    )


@pytest.mark.slow
def test_options_settle_what_the_file_leaves_open():
    write("bare", lines("11 12 13 14|15 16 17 12|13 18 19 20|17 21 22 18"))
    assert "--sides" in refusal("draw", "bare", "-o", "a.svg", "--kind", "tiles")
    assert run("draw", "bare", "-o", "a.svg", "--sides", "trbl").returncode == 0
    assert "--rule does not apply" in refusal("draw", "pennant", "-o", "a.svg", "--rule", "B3/S2")
    assert "give --kind" in refusal("draw", write("prose", "Dear reader,\nhello!\n"), "-o", "a.svg")
    assert "must end in" in refusal("draw", "pennant", "-o", "a.txt")


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("GLLH|GLLH|IJJK|ICDK|EABG", {}, "piece G is in parts"),
        (".XX.|.XX.|a...|.#..", {}, "The goal was assumed"),
        ("1 2 3 4|5 6 7 8|9 10 11 12|13 15 15 0", {}, "a tile puzzle or a sliding-block puzzle"),
        ("GLLH|GLLH|IJJK|ICDK|EABF", {"rotate": True}, "`rotate` does not apply"),
    ],
)
def test_an_error_is_about_the_kind_that_the_file_looks_like(text, options, message):
    with pytest.raises(csolve.InputError, match=message):
        unsolved(write("puzzle", lines(text)), None, **options)


def test_a_format_or_a_kind_settles_the_family():
    write("block", lines("....|.XX.|.XX.|...."))
    assert unsolved("block", None, input_format="general").puzzle.family == "klotski"
    assert unsolved("block", "life").puzzle.family == "life"
    assert unsolved("block-parent", "life").puzzle.family == "life search"


@pytest.mark.slow
def test_tiles_that_make_no_square_take_a_size():
    write("three", lines("11 12 13 14|15 16 17 12|13 18 19 20"))
    words = "draw", "three", "-o", "a.svg", "--sides", "trbl"
    assert "give --size" in refusal(*words)
    assert run(*words, "--size", "1x3").returncode == 0


@pytest.mark.slow
def test_a_note_says_when_the_file_order_is_a_solution():
    options = "-o", "a.svg", "--sides", "trbl", "--force"
    write("solved", lines("11 12 13 14|15 16 17 12|13 18 19 20|17 21 22 18"))
    write("mixed", lines("15 16 17 12|11 12 13 14|13 18 19 20|17 21 22 18"))
    assert "already solve" in run("draw", "solved", *options).stdout
    assert "already solve" not in run("draw", "mixed", *options).stdout
