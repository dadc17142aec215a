"""No answer, check or proof claims more than was shown."""

import json
import os
import resource
import threading
from pathlib import Path

import pytest
from helpers import SMALL_BOARD, ask, planted, refusal, run, write

import csolve
from csolve import InputError, Settings
from csolve.solvers.backends import proof
from csolve.solvers.backends.python_sat import PROVING, Incremental

GLIDER = [[0, 1], [1, 2], [2, 0], [2, 1], [2, 2]]


def pigeons(solver, holes=7):
    sits = [solver.block(holes) for _ in range(holes + 1)]
    for pigeon in sits:
        solver.add(list(pigeon))
    for hole in zip(*sits, strict=True):
        solver.at_most_one(hole, holes + 1)


@pytest.mark.parametrize("name", PROVING)
@pytest.mark.parametrize("room_returns", [False, True])
def test_a_trace_that_met_a_full_disk_is_refused(name, room_returns):
    pigeons(solver := Incremental(name, proving=True))
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (5000, before[1]))
    try:
        solver.native.conf_budget(1000 if room_returns else -1)
        verdict = solver.native.solve_limited()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert (verdict is None) == room_returns
    assert not (room_returns and solver.solve())
    with pytest.raises(csolve.FileError, match="cut short"):
        proof._whole_trace(solver)


def test_an_incomplete_proof_leaves_no_file():
    words = "life", "eden", "eden-eker", "--solver", "glucose4", "--proof", "p.drat.gz"
    ask(*words)
    limit = Path("p.drat.gz.cnf").stat().st_size + 10_000  # The trace is larger; packed, it is not.
    for name in os.listdir():
        os.remove(name)
    done = run(*words, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))
    assert (done.returncode, os.listdir()) == (2, [])
    assert "cut short" in done.stderr
    assert "the verdict is that it has no ancestor" in done.stderr


@pytest.mark.parametrize(
    "text",
    [
        "#C Generations back: 0\nbo$2bo$3o!",
        "#C Generations back: -7\nbo$2bo$3o!",
        json.dumps({"generation": -7, "cells": GLIDER}),
        json.dumps({"options": {"generations": 0}, "cells": GLIDER}),
    ],
)
def test_a_pattern_is_not_its_own_ancestor(text):
    with pytest.raises(InputError, match="generations"):
        csolve.check("glider", text=text)


def test_a_certificate_must_answer_the_bound_that_is_asked():
    puzzle = csolve.load_klotski("moving-day")
    plan, miss = (csolve.solve_klotski(puzzle, certificate=True, max_moves=n) for n in (None, 9))
    asked = (plan, 5), (plan, 17), (miss, 9), (miss, 10)
    verdicts = [csolve.check(puzzle, answer, max_moves=most).status for answer, most in asked]
    assert verdicts == ["wrong", "right", "right", "wrong"]


@pytest.mark.parametrize(
    ("words", "option", "ours", "theirs"),
    [
        ("life parent glider --rule B36/S23", "rule", "B3/S23", "B36/S23"),
        ("tiles framed-6x6 --engine search --no-frame", "frame", True, False),
        ("tiles mismatch-3x3 --rotate", "rotate", False, True),
        ("klotski rush-hour-51 --metric move", "metric", "slide", "move"),
    ],
)
def test_an_answer_that_changes_an_option_is_remarked_or_wrong(words, option, ours, theirs):
    words = words.split()
    puzzle, flags = words[2 if words[0] == "life" else 1], words[-2 if type(ours) is str else -1 :]
    ask(*words, "-o", "a.json")
    assert ask("check", puzzle, "a.json")["overrides"] == [
        {"option": option, "puzzle": ours, "answer": theirs}
    ]
    verdict = run("check", puzzle, "a.json", "--quiet").stdout.lower()
    assert f"{option} {theirs}, where the puzzle has {ours}".lower() in verdict
    assert option in ask("check", puzzle, "a.json", "--strict", code=1)["faults"][0]
    assert ask("check", puzzle, "a.json", "--strict", *flags)["overrides"] == []


def test_what_a_file_leaves_open_is_no_override():
    write("loose", "2 1\n5 6 7 8\n1 2 5 4\n")
    ask("tiles", "loose", "--sides", "ltrb", "-o", "a.json")
    assert csolve.check("loose", "a.json", strict=True).status == "right"


@pytest.mark.parametrize("more", [{}, {"jobs": 2}, {"engine": "sat"}])
def test_an_unfinished_count_says_how_far_it_came(more):
    cancel = threading.Event()

    def enough(news):
        if "boards" in news.text or (news.share or 0) > 0.01:
            cancel.set()

    how = Settings(**{"engine": "search"} | more, progress=enough, cancel=cancel)
    answer = csolve.solve_tiles(
        planted(4, 2) if more == {"engine": "sat"} else planted(5, 2 + bool(more)), how, count=True
    )
    assert (answer.status, answer.count) == ("unknown", None)
    assert csolve.to_json(answer)["at_least"] == answer.at_least > 1
    assert f"{answer.at_least:,} solutions found so far" in answer.verdict()


def test_an_unfinished_count_of_plans_keeps_the_plan():
    def enough(news):
        if "plans so far" in news.text and not news.text.startswith("1 "):
            cancel.set()

    cancel, dots = threading.Event(), "\n".join(["." * 12] * 11)
    puzzle = csolve.parse_klotski(f"A{'.' * 11}\n{dots}\ngoal:\n{dots}\n{'.' * 11}A")
    answer = csolve.solve_klotski(
        puzzle, Settings(progress=enough, cancel=cancel), strategy="unroll", count=True
    )
    assert (answer.status, answer.length, answer.count) == ("unknown", 22, None)
    assert 1 < answer.at_least < 705_432


def test_a_verdict_says_that_tiles_were_held():
    done = run("tiles", "mismatch-3x3", "--best", "--pin", "1,1,1", "--pin", "2,2,2")
    assert "optimal with 2 tiles held in place" in " ".join(done.stdout.split())
    assert "No solution with 1 tile held" in run("tiles", "framed-6x6", "--pin", "3,3,17").stdout


def test_an_option_that_an_export_drops_gets_a_note():
    notes = ask("tiles", "tetravex-4x4", "--unique", "--dimacs", "f")["notes"]
    assert notes[-1] == "--unique has no effect on an export."
    done = run("klotski", write("g", SMALL_BOARD), "--count", "--max-moves", 2, "--dimacs", "-")
    assert done.stderr == "--count has no effect on an export.\n"
    assert "cannot go with --picture" in refusal(
        "tiles", "g", "--dimacs", "f", "--picture", "a.svg"
    )
