"""`life search`: its answers, its refusals and its saved finds."""

import json
import signal
from pathlib import Path

import pytest
from helpers import ask, eventually, refusal, run, start, write

import csolve
from csolve import LifeSearch, Settings

GLIDER = "life", "search", "--size", "4x4", "--period", 4, "--shift", "1,1"


@pytest.mark.slow
@pytest.mark.parametrize(
    "how",
    [{}, {"engine": "cpsat"}, {"jobs": 2}, {"checkpoint": "ledger"}, {"solver": "minisat22"}],
    ids=str,
)
def test_each_way_to_solve_gives_the_known_figures(how):
    def search(size, period=1, **asked):
        Path("ledger").unlink(missing_ok=True)
        return csolve.search_life(LifeSearch(size=size, period=period), Settings(**how), **asked)

    counted = search((4, 5), 2, count=True, solutions=9, distinct=True)
    assert (counted.count, counted.distinct, len(counted.solutions)) == (44, 4, 4)
    assert len(search((4, 5), 2, solutions=9, distinct=True).solutions) == 4
    assert len(search((3, 3), solutions=99).solutions) == 11
    largest = search((5, 5), largest=True)
    assert (largest.pattern.population, largest.optimal) == (16, True)
    smallest = search((5, 5), 2, smallest=True)
    assert (smallest.pattern.population, smallest.optimal) == (3, True)
    assert search((4, 4), 3).status == "none_within_bound"
    assert search((1, 1), largest=True).status == "none_within_bound"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("4x3 4 --shift=-1,-1", "a spaceship of 5 cells and period 4, moving 1 up and 1 left."),
        ("5x5 2 --shift 0,1 --transform flip-rows --smallest", "period 4, moving 2 right; gen"),
        ("2x2 2 --subperiods", "a still life of 4 cells."),
        ("3x3 1 --transform turn-90 --population 3", "an oscillator of 3 cells and period 2;"),
        ("2x2 1 --edge torus --largest", "a still life on this torus of 2 cells."),
        ("3x3 4 --shift 1,1", "None lies in this box. That says nothing about a larger box."),
        ("3x3 1 --shift 999999999,0", "No pattern moves by more than one cell a generation."),
        ("3x3 1 --population 10", "The box has room for only 9 cells."),
        ("4x4 4 --shift 1,1 --symmetry C2", "with symmetry C2 cannot move that way."),
        ("4x4 1 --population 5.. --smallest", "None with population at least 5 in this box has"),
        ("2x4 1 --edge torus --shift 0,2", "a still life on this torus"),
    ],
)
def test_the_verdict_says_what_was_found(words, said):
    size, period, *more = words.split()
    done = run("life", "search", "--size", size, "--period", period, *more)
    unwrapped = " ".join(done.stdout.split())
    assert said in unwrapped


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--size 4x5 --transform transpose", "--transform transpose needs a square box"),
        ("--size 4x5 --symmetry D8", "needs a square box, and the box is 4x5"),
        ("--size 4 --transform flip-rows --rule B2/S34H", "the rule is not the same after"),
        ("--size 300 --period 9", "clauses in the formula"),
        ("--size 4 --period 999999999", "cells in all generations"),
        ("--size 4 --population 5..3", "empty range"),
        ("--size 4 --smallest --largest", "--smallest cannot go with --largest"),
        ("--size 4 --rule B0/S", "B0 rule"),
        ("--period 2", "give the box as --size"),
        ("glider", "to search from a Life pattern"),
    ],
)
def test_an_impossible_request_is_refused(words, cause):
    assert cause in refusal("life", "search", *words.split())


@pytest.mark.slow
@pytest.mark.parametrize("name", ["find.json", "find.rle", "find.cells"])
@pytest.mark.parametrize("edge", ["plane", "torus"])
def test_a_saved_find_checks_alone_and_runs(name, edge):
    ask(*GLIDER, "--size", "6x7", "--edge", edge, "--population", 5, "-o", name)
    assert "a spaceship" in ask("check", name)["claim"]
    write(name, Path(name).read_text().replace('"period": 4', '"period": 8'))
    assert ask("check", name, code=1)["status"] == "wrong"
    if name != "find.json":
        assert ask("life", "run", name, "--steps", 4)["population"] == 5


@pytest.mark.parametrize("field", ["cells", "population", "period", "generations"])
def test_each_field_of_a_find_is_checked(field):
    answer = ask(*GLIDER)
    if isinstance(answer[field], list):
        answer[field].pop()
        answer[field].reverse()
    else:
        answer[field] = 3
    assert csolve.check(write("find.json", json.dumps(answer))).status == "wrong"


def test_shifts_that_are_equal_on_a_torus_find_the_same():
    asked = {"size": (4, 6), "period": 2, "edge": "torus", "rule": "B2/S"}
    searches = (LifeSearch(shift=shift, **asked) for shift in [(0, 2), (0, -4), (4, 8)])
    assert len({csolve.search_life(search, count=True).count for search in searches}) == 1


def test_a_find_under_another_header_is_wrong():
    ask(*GLIDER, "-o", "find.rle")
    text = Path("find.rle").read_text()
    write("other.rle", text.replace("rule = B3/S23", "rule = B36/S23"))
    assert "its header has the rule B36/S23" in csolve.check("other.rle").faults[0]
    assert "one pattern" in refusal("check", write("two.rle", text + "x = 1, y = 1\no!"))


@pytest.mark.slow
def test_a_long_solve_shows_life_and_ctrl_c_keeps_the_best_so_far():
    words = "life", "search", "--size", 20, "--largest", "--verbose", "--verbose"
    process = start(*words, "--json", "-o", "best.rle")
    eventually(Path("best.rle").exists)
    assert any("conflicts" in line for line in process.stderr)
    process.send_signal(signal.SIGINT)
    answer = json.loads(process.communicate(timeout=60)[0])
    assert (process.returncode, answer["optimal"]) == (130, False)
    assert csolve.check("best.rle").status == "right"


def test_a_freed_cell_does_not_hide_an_earlier_repeat():
    """The block loses a freed cell, and is whole again in generation 2 of 3."""
    text = "1 1 0\n1 1 0\n0 0 0\n\n0' 1 0\n1 1 0\n0 0 0\n"
    for subperiods, status in ((False, "none_within_bound"), (True, "solved")):
        search = csolve.parse_search(text, period=3, subperiods=subperiods)
        assert csolve.search_life(search).status == status
