"""Many puzzles in one command."""

import json
from pathlib import Path

import pytest
from helpers import CLASSIC, SMALL_BOARD, STUCK_BOARD, ask, hard_tiles, refusal, run, write

import csolve
from csolve.solvers.settings import BatchSettings
from csolve.tasks.entrants import choose_engines
from csolve.tasks.klotski.task import PlanTask

ONE, TWO = "oooBoooooBooAAoooooooooooooooooooooo", "ooooooooooooAAoBoooooBoooooooooooooo"


def entries(*words):
    done = run(*words, "--batch", "--json")
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [1, 3])
def test_lines_come_in_order_and_a_bad_one_stops_nothing(jobs):
    write("list", f"; my boards\n{ONE}\nnot a board\n\n" + f"{TWO}\n{ONE}\n" * 30)
    code, found = entries("klotski", "list", "--jobs", jobs)
    expected = [(2, 1), (3, None), *((line, 1 + line % 2) for line in range(5, 65))]
    assert [(entry["line"], entry.get("length")) for entry in found] == expected
    assert (code, found[1]["status"], found[1]["source"]) == (2, "error", "list")
    assert "not recognised" in found[1]["reason"]


@pytest.mark.slow
def test_the_search_leads_a_batch_of_boards_unless_sat_is_asked_for():
    write("list", f"{TWO}\n" * 3)
    for words, engine in [((), "search"), (("--solver", "minisat22"), "sat")]:
        _, found = entries("klotski", "list", *words)
        assert [entry["engine"] for entry in found] == [engine] * 3
    assert ask("klotski", write("one", TWO))["engine"] == "sat"


@pytest.mark.parametrize(
    ("timeout", "order"),
    [
        (None, [("search", 0, False), ("sat", 5, False)]),
        (4, [("search", 0, False), ("sat", 2, False)]),
        (0.5, [("sat", 0, True), ("search", 5, False)]),
    ],
)
def test_sat_keeps_its_chance_in_a_batch(timeout, order):
    task = PlanTask(csolve.load_klotski("roomy-8x8"), "step")
    entrants = choose_engines(task, BatchSettings(timeout=timeout)).entrants
    assert [(engine.name, engine.joins, engine.retires) for engine, _ in entrants] == order


def test_files_and_folders_get_a_line_each_and_a_summary():
    Path("boards").mkdir()
    write("boards/a", SMALL_BOARD), write("boards/b", STUCK_BOARD)
    done = run("klotski", "boards", "moving-day", "--batch")
    assert [line.partition(" (")[0] for line in done.stdout.splitlines()] == [
        "boards/a: Solved in 5 steps",
        "boards/b: No solution: no sequence of moves reaches the goal",
        "moving-day: Solved in 17 steps",
        "3 puzzles: 2 solved, 1 unsolvable.",
    ]
    assert done.returncode == 1


def test_a_board_with_a_slip_is_one_error():
    code, found = entries("klotski", write("bad", CLASSIC.replace("K", "Z")), "missing")
    assert (code, [(entry["status"], entry["line"]) for entry in found]) == (
        2,
        [("error", None)] * 2,
    )


@pytest.mark.slow
def test_each_puzzle_has_the_whole_timeout():
    code, found = entries("tiles", hard_tiles(), "tetravex-4x4", "--timeout", 2, "--count")
    assert (code, [entry["count"] for entry in found]) == (3, [None, 1])


def test_a_list_of_life_patterns_is_not_read_as_its_first():
    code, found = entries("life", "eden", write("list", "3o!\n2o$2o!\n"), "eden-eker")
    assert (code, [entry["status"] for entry in found]) == (
        1,
        ["has_predecessor"] * 2 + ["garden_of_eden"],
    )


def test_what_serves_one_puzzle_is_refused():
    assert "--batch cannot go with --picture" in refusal(
        "tiles", "tetravex-4x4", "--batch", "--picture", "a.svg"
    )
    assert "several with --batch" in refusal("tiles", "tetravex-4x4", "framed-6x6")


def test_the_library_runs_a_batch_too():
    found = csolve.batch("klotski", [write("list", f"{ONE}\n{TWO}\n")], csolve.solve_klotski)
    assert [(entry.line, entry.answer.length) for entry in found] == [(1, 1), (2, 2)]
