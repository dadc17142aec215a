"""Real sliding-block puzzles: their rules and files, number puzzles, and plans without proof."""

import json
import os
import signal
import subprocess
import sys
from itertools import islice
from pathlib import Path
from random import Random

import pytest
from brute_force.klotski import shortest_plans
from generators.klotski import number_puzzles, sliding_puzzles
from helpers import CLASSIC, TESTS, ask, eventually, refusal, run, start, write
from hypothesis import given, settings
from hypothesis import strategies as st
from test_misreading import lines, shapes

import csolve
from csolve import InputError, Settings
from csolve.encodings.klotski.board import Board
from csolve.puzzles.klotski.parity import parity_decides, parity_obstacle
from csolve.puzzles.klotski.plans import plan_faults, plan_through
from csolve.puzzles.klotski.rules import METRICS
from csolve.solvers.klotski.improving import Improver
from csolve.solvers.klotski.peeling import line_by_line
from csolve.solvers.klotski.question import ShortestPlan
from csolve.solvers.klotski.space import Space
from csolve.solvers.reporter import Reporter

SEARCH = Settings(engine="search")
KORF_1 = "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3"
CLIMB_15 = TESTS.parent / "benchmarks" / "boards" / "climb-15.txt"


@pytest.mark.parametrize("engine", ["sat", "cpsat", "search"])
@pytest.mark.parametrize(
    ("text", "steps", "moves"),
    [
        ("alike: a b|ab|.c|goal:|ac|b.", 3, 3),
        ("alike: a b|alike: c d|ac.|bd.|goal:|da.|cb.", 12, 6),
        ("vertical: b|Xb.|cd.|goal:|..X|...", 4, 3),
        ("horizontal: b|.bb.|Xbb.|#..#|goal:|....|...X|....", 8, 4),
        ("gate: X Y|XYa|---|...|goal:|...|...|YX.", 6, 2),
        ("gate: X|gate: Y|XYa|---|...|goal:|...|...|YX.", 6, 2),
        ("parts: X|XaX.|....|..b.|goal:|....|....|X.X.", 3, 2),
        ("empty: 2,1 2,2|Xa.|bc.|goal:|..X|...", 6, 4),
        ("empty: 1,1|ab.", 2, 2),
    ],
)
def test_each_rule_in_each_engine(text, steps, moves, engine):
    puzzle, how = csolve.parse_klotski(lines(text)), Settings(engine=engine)
    answers = [csolve.solve_klotski(puzzle, how, metric=metric) for metric in ("step", "move")]
    assert [(answer.length, answer.optimal) for answer in answers] == [(steps, True), (moves, True)]
    for name in ("plan.svg", "plan.html"):
        csolve.draw(answers[0], name)


def test_a_mirror_must_respect_locks_and_empty_cells():
    def mirrors(keys):
        return len(
            Board(
                csolve.parse_klotski(
                    lines(f"{keys}|aXb|...|c.#|goal:|...|.X.|...".replace("c.#", "#.#"))
                )
            ).mirrors()
        )

    assert [
        mirrors(keys) for keys in ("name: x", "vertical: a", "empty: 1,1", "empty: 1,1 1,3")
    ] == [1, 0, 0, 1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("alike: a b|abb.|goal:|...a", "line 1: alike pieces must have one shape"),
        ("vertical: z|a.|goal:|.a", "line 1: there is no piece 'z'"),
        ("empty: 1,2|a.|goal:|.a", "line 1: a cell that must be empty"),
        ("1 2 3 4|5 6 7 8|9 10 11 11|13 14 15 0", "line 1: 12 is missing"),
        ("xsize: 2|ysize: 1|xstep: 1 2", "line 3: xstep is not supported"),
        ("xsize: 2|ysize: 1|piece: 1 (0,0)|put: 1 (2,0)|win: 1 (1,0)", "line 4: this lies off"),
        ("xsize: 2|ysize: 1|speed: 5", "line 3: unknown key 'speed'"),
        ("1A9BF0C0F", "do not fit"),
        ("1,2,3|4,0,6|7,NaN,8", "a field is blank, or is neither"),
    ],
)
def test_a_bad_rule_names_its_line(text, message):
    with pytest.raises(InputError, match=message):
        csolve.parse_klotski(lines(text))


def test_a_jimslide_file_is_the_board_that_it_describes():
    theirs = """! an L, two alike cells and a car
        xsize: 5
        YSize: 3
        hwall: 2 (3,4)
        piece: 1 (0,0) (-1, 1) (0, 1);
        piece: 2 (0,0)  # single
        piece: 3 (0,0) (1,0)
        locky: 3
        put: 1 (1,0) 'L'
        put: 2 (0,2)
        put: 2 (0,0)
        put: 3 (2,0)
        win: 2 (4,1)
        win: 0 (2,0)
        bigmem: 1000000
        useletters:"""
    ours = (
        "metric: move|alike: a b|horizontal: c|empty: 1,3|bLcc.|LL...|a..##|goal:|.....|....a|....."
    )
    assert csolve.parse_klotski(theirs) == csolve.parse_klotski(lines(ours))


@pytest.mark.parametrize("code", ["1A9BF0C00", "1a9bf0c"])
def test_the_common_code_of_the_classic_board(code):
    assert shapes(csolve.parse_klotski(code)) == shapes(csolve.parse_klotski(CLASSIC))


@pytest.mark.parametrize(
    "text",
    [
        "My puzzle|1 2 3 4|5 6 7 8|9 10 _ 11|13 14 15 12",
        "board = [[1, 2, 3, 4], [5, 6, 7, 8],|[9, 10, 0, 11], [13, 14, 15, 12]]",
        "1,2,3,4,5,6,7,8,9,10,0,11,13,14,15,12",
        "7 1 2 3 4 5 6 7 8 9 10 0 11 13 14 15 12",
        "4x3:1,2,3,4,5,6,0,7,9,10,11,8",
        "123406758",
        "123|4.6|758",
        "1,2,3|4,0,6|,,|7,5,8",
        "0 1 2 3|4 5 6 7|8 9 10 11|goal:|1 2 0 3|4 5 6 7|8 9 10 11",
    ],
)
def test_each_way_to_write_a_number_puzzle(text):
    answer = csolve.solve_klotski(csolve.parse_klotski(lines(text)))
    assert (answer.length, answer.optimal) == (2, True)
    assert csolve.check(write("puzzle", lines(text)), text=answer.text()).status == "right"


@given(number_puzzles())
def test_parity_and_deepening_agree_with_brute_force(puzzle):
    optimum, _ = shortest_plans(puzzle, "step")
    assert optimum is None or not parity_obstacle(puzzle)
    assert optimum is not None or parity_obstacle(puzzle) or not parity_decides(puzzle)
    assert csolve.solve_klotski(puzzle, SEARCH).length == optimum
    if optimum:
        missed = csolve.solve_klotski(puzzle, SEARCH, max_moves=optimum - 1)
        assert (missed.status, missed.lower_bound) == ("none_within_bound", optimum)


@pytest.mark.parametrize("engine", ["auto", "search"])
def test_parity_answers_at_once_and_names_the_other_goal(engine):
    answer = ask("klotski", write("korf", KORF_1), "--engine", engine, code=1)
    assert (answer["status"], answer["engine"]) == ("unsolvable", "counting")
    assert "Each move swaps the gap" in answer["reason"]
    assert "--goal gap-first" in answer["notes"][-1]


def test_the_first_of_korfs_boards():
    words = "klotski", write("korf", KORF_1), "--goal", "gap-first"
    answer = ask(*words, "-o", "a.json")
    assert (answer["length"], answer["optimal"], answer["engine"]) == (57, True, "search")
    assert ask("check", "korf", "a.json")["overrides"][0]["answer"] == "gap-first"
    assert "--goal is for a number puzzle" in refusal("klotski", "pennant", "--goal", "gap-last")


def shuffled(rows, columns, seed):
    """A solvable number puzzle, with any goal."""
    rng = Random(seed)
    while True:
        grids = [rng.sample(range(rows * columns), rows * columns) for _ in "sg"]
        text = "\n\n".join(
            "\n".join(" ".join(map(str, g[n : n + columns])) for n in range(0, len(g), columns))
            for g in grids
        )
        if not parity_obstacle(puzzle := csolve.parse_klotski(text)):
            return puzzle


@settings(max_examples=25)
@given(st.integers(2, 6), st.integers(3, 6), st.integers(0, 999))
def test_any_rectangle_is_solved_line_by_line(rows, columns, seed):
    space, walks = Space.around_start(puzzle := shuffled(rows, columns, seed), "step"), []
    sum(line_by_line(space, 2**30, walks.append))
    assert not plan_faults(puzzle, plan_through(puzzle, space.positions(walks[0]), "step"), "step")


def test_a_five_by_five_gets_a_plan_and_a_bound():
    answer = csolve.solve_klotski(shuffled(5, 5, 1), any_plan=True)
    assert (answer.status, answer.optimal) == ("solved", False)
    assert 50 < answer.lower_bound < answer.length


@given(sliding_puzzles(), st.sampled_from(METRICS))
def test_the_improver_offers_ever_shorter_plans_down_to_the_optimum(puzzle, metric):
    optimum, plans = shortest_plans(puzzle, metric)[0], []
    if optimum != 0:
        improver = Improver(
            ShortestPlan(puzzle, metric), 0, 2**26, Reporter(lambda _, plan: plans.append(plan))
        )
        sum(islice(improver.run(), 400))
        assert not any(plan_faults(puzzle, plan, metric) for plan in plans)
        assert sorted({*map(len, plans)}, reverse=True) == list(map(len, plans))
        assert min(map(len, plans), default=None) == optimum


def test_any_plan_stops_early_and_claims_no_more():
    answer = ask("klotski", CLIMB_15, "--any", "--metric", "move", "-o", "plan")
    assert (answer["status"], answer["optimal"]) == ("solved", False)
    assert answer["lower_bound"] < 104 <= answer["length"]
    assert csolve.check(CLIMB_15, "plan").status == "right"
    assert "--any cannot go with --count" in refusal("klotski", "pennant", "--any", "--count")
    assert (
        ask("klotski", "zou-tou-wu-lu", "--any", "--engine", "search", code=1)["status"]
        == "unsolvable"
    )


def test_ctrl_c_keeps_the_best_plan_and_both_numbers():
    process = start("klotski", CLIMB_15, "-o", "plan", "--json")
    eventually(Path("plan").exists)
    process.send_signal(signal.SIGINT)
    out, err = process.communicate(timeout=60)
    answer = json.loads(out)
    assert (process.returncode, answer["status"], answer["optimal"]) == (130, "unknown", False)
    assert f"a plan of {answer['length']} steps; at least" in err
    assert csolve.check(CLIMB_15, "plan").status == "right"


WITH_A_LATE_SEARCH = """
import csolve
from csolve import catalog

entry = catalog.TASKS["klotski"]
late = [row._replace(joins=10**6) if row.name == "search" else row for row in entry.engines]
catalog.TASKS["klotski"] = entry._replace(engines=tuple(late))
print(csolve.solve_klotski(csolve.load_klotski("ane-rouge"), max_moves=120).length)
"""


def test_sat_answers_the_classic_board_without_numba():
    """The search joins after a time, which a slow machine could reach. Here it never comes."""
    own = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    command = [sys.executable, "-c", WITH_A_LATE_SEARCH]
    done = subprocess.run(command, env=own, capture_output=True, text=True, timeout=120)
    assert done.stdout == "116\n"
    assert "pysat" in done.stderr
    assert "numba" not in done.stderr


def test_search_joins_a_large_board_and_sat_wins_a_roomy_one():
    news = []
    answer = csolve.solve_klotski(csolve.load_klotski("roomy-8x8"), Settings(progress=news.append))
    assert (answer.engine, answer.length, answer.optimal) == ("sat", 13, True)
    assert "search" in {item.engine for item in news}


def test_compiling_is_announced_and_outlives_the_run():
    """A file stands where the cache should go, as good as a read-only install."""
    own = os.environ | {"NUMBA_CACHE_DIR": write("blocked", ""), "XDG_CACHE_HOME": os.getcwd()}
    words = "klotski", "moving-day", "--engine", "search"
    first = start(*words, env=own)
    assert any("compiling the search" in line for line in first.stderr)
    first.send_signal(signal.SIGINT)
    first.communicate(timeout=60)
    eventually(lambda: list(Path().glob("csolve-*/klotski.version")))
    second = run(*words, env=own | {"NUMBA_DEBUG_CACHE": "1"})
    assert (second.returncode, second.stderr) == (0, "")
    warm = "import csolve.solvers.klotski.search as s; s.warm_up()"
    log = subprocess.check_output(
        [sys.executable, "-c", warm], env=own | {"NUMBA_DEBUG_CACHE": "1"}, text=True
    )
    assert ("loaded" in log, "saved" in log) == (True, False)
