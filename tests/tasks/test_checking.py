"""`check` accepts what is right, and nothing else."""

import json
from pathlib import Path

import pytest
from helpers import (
    FOURTEEN_STEPS,
    SMALL_BOARD,
    ask,
    refusal,
    run,
    write,
)

import csolve
from csolve import InputError, OptionError

GLIDER = [[0, 1], [1, 2], [2, 0], [2, 1], [2, 2]]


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


@pytest.mark.slow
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


@pytest.mark.slow
def test_check_names_each_clash_and_each_foreign_tile():
    write("puzzle", "2 2 9\n1 2 3 4\n5 6 1 7\n8 4 9 1\n2 7 8 3\n")
    assert run("check", "puzzle", "puzzle").returncode == 0
    partial = ask("check", "puzzle", write("board", "2 2 9\n1 2 3 4\n.\n0 0 0 0\n2 7 8 3\n"))
    assert "2 of 4 tiles" in partial["claim"]
    faults = ask("check", "puzzle", write("bad", "2 2 9\n5 6 1 7\n1 2 3 4\n9 7 9 9\n.\n"), code=1)[
        "faults"
    ]
    assert faults == [
        "row 2, column 1: the tile (top 7, right 9, bottom 9, left 9) is not the puzzle's",
        "row 1, column 1: its right side is 5, but the left side of row 1, column 2 is 3",
    ]
    finished = ask("tiles", "puzzle", "--start", "board")
    assert finished["options"]["pins"] == [[1, 1, 1, 0], [2, 2, 4, 0]]


@pytest.mark.parametrize("edit", [{"sides": [9, 9, 9, 9]}, {"sides": None}, {"top": 9}])
def test_a_square_that_contradicts_itself_is_named(edit):
    write("puzzle", "2 2 9\n1 2 3 4\n5 6 1 7\n8 4 9 1\n2 7 8 3\n")
    answer = ask("tiles", "puzzle")
    answer["board"][0][1] |= edit
    write("edited.json", json.dumps(answer))
    cause = "row 1, column 2: 'sides' differs from 'top', 'right', 'bottom' and 'left'"
    assert cause in csolve.check("puzzle", "edited.json").faults
    assert cause in refusal("tiles", "puzzle", "--start", "edited.json")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["answer.txt", "answer.json", "answer.rle"])
@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("tiles framed-6x6", ""),
        ("tiles mismatch-3x3", "--rotate"),
        ("tiles loose", "--sides ltrb"),
        ("klotski moving-day --metric move", ""),
        ("life parent --generations 2 glider", ""),
        ("life parent glider", "--edge torus --size 5x6 --rule B36/S23"),
        ("life parent open", "--edge dead --size 6x7"),
        ("life parent open", ""),
    ],
)
def test_what_is_saved_checks(command, options, name):
    write("open", "...\n.?O\n.OO\n")
    write("loose", "2 1\n5 6 7 8\n1 2 5 4\n")
    words = command.split()
    if words[0] != "life":
        name = name.removesuffix(".rle")
    assert run(*words, *options.split(), "-o", name).returncode == 0
    puzzle = words[-1 if words[0] == "life" else 1]
    assert (
        ask("check", puzzle, name, *(() if name.endswith("json") else options.split()))["status"]
        == "right"
    )


def test_check_rejects_wrong_answers():
    write("g", SMALL_BOARD)
    for plan, fault in (
        ("step\nA D\n", "piece C is in the way"),
        ("step\nB RD\n", "not one step"),
        ("move\nB RD\n", "the goal is not reached"),
    ):
        assert fault in csolve.check("g", write("plan", plan)).faults[0]
    assert "should be live" in " ".join(csolve.check("glider", write("parent", "OO\nOO\n")).faults)
    best = ask("tiles", "mismatch-3x3", "--best")
    assert csolve.check("mismatch-3x3", write("a", json.dumps(best))).status == "right"
    assert (
        csolve.check("mismatch-3x3", write("a", json.dumps(best | {"matched": 11}))).status
        == "wrong"
    )
    solved = ask("tiles", "tetravex-4x4")
    solved["board"][0][0]["piece"] = solved["board"][0][1]["piece"]
    assert csolve.check("tetravex-4x4", write("a", json.dumps(solved))).status == "wrong"
    assert "holds no 'moves'" in refusal(
        "check", "g", write("a", json.dumps(ask("klotski", "g", "--max-moves", 1, code=1)))
    )


@pytest.mark.slow
def test_the_classic_optimum_is_certified_and_tampering_is_caught():
    ask("klotski", "ane-rouge", "--certificate", "c.json")
    assert csolve.check("ane-rouge", "c.json").claim == "the plan of 116 steps is optimal"
    ask("klotski", write("grid", FOURTEEN_STEPS), "--certificate", "c.json")
    honest = json.loads(Path("c.json").read_text())
    layers, moves = honest["layers"], honest["moves"]
    back = {
        "piece": moves[0]["piece"],
        "path": moves[0]["path"].translate(str.maketrans("UDLR", "DURL")),
    }
    for change, fault in (
        ({"layers": [*layers[:5], layers[5][1:], *layers[6:]]}, "layer 4 is not closed"),
        ({"layers": layers[:-2]}, "not closed"),
        ({"layers": layers[1:]}, "layer 0 is not the start"),
        ({"layers": []}, "layer 0 is not the start"),
        ({"layers": [*layers[:3], [*layers[3], [0] * 10], *layers[4:]]}, "does not fit"),
        ({"moves": moves[1:]}, "move"),
        ({"moves": [moves[0], back, *moves]}, "not closed"),
        ({"moves": None}, "not closed"),
        ({"metric": "move"}, "not closed"),
    ):
        assert fault in csolve.check("grid", write("t.json", json.dumps(honest | change))).faults[0]
    assert run("check", "century", "c.json").returncode == 1


def test_check_takes_an_answer_a_text_or_a_path():
    puzzle = csolve.parse_klotski(SMALL_BOARD)
    answer = csolve.solve_klotski(puzzle, certificate=True)
    assert csolve.check(puzzle, answer).claim == "the plan of 5 steps is optimal"
    assert csolve.check(puzzle, text=answer.text()).status == "right"
    assert csolve.check(puzzle, text="step\nA D\n").status == "wrong"
    tiles = csolve.load_tiles("tetravex-4x4")
    assert csolve.check("tetravex-4x4", csolve.solve_tiles(tiles)).status == "right"
    with pytest.raises(OptionError, match="either `answer` or `text`"):
        csolve.check(puzzle)
