"""The command line as a user meets it: help, output, files and `check`."""

import ast
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import FOURTEEN_STEPS, SMALL_BOARD, ask, at_terminal, hard_tiles, refusal, run, write

import csolve
from csolve.cli.main import cli


def commands(group=cli, path=()):
    yield path
    for name, command in getattr(group, "commands", {}).items():
        yield from commands(command, (*path, name))


@pytest.mark.parametrize("path", list(commands()), ids=" ".join)
def test_every_help_has_an_example(path):
    done = run(*path, "-h")
    assert done.returncode == 0
    assert " ".join(["  csolve", *path]) in done.stdout.partition("Examples:")[2]


def test_bare_version_and_completion():
    assert run().stdout == run("-h").stdout
    assert f"csolve {csolve.__version__}\nCopyright" in run("-v").stdout
    asked = {"_CSOLVE_COMPLETE": "bash_complete", "COMP_WORDS": "csolve kl", "COMP_CWORD": "1"}
    assert "klotski" in run(env=os.environ | asked).stdout


def test_help_imports_no_solver_and_no_numpy():
    command = [sys.executable, "-X", "importtime", "-m", "csolve", "-h"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "csolve.cli" in imported
    assert not [
        name for name in ("numpy", "pysat", "ortools", "PIL", "multiprocessing") if name in imported
    ]


def test_the_public_names_exist_and_type_checkers_see_the_same():
    assert all(getattr(csolve, name) for name in csolve.__all__)
    tree = ast.parse(Path(csolve.__file__).read_text("utf-8"))
    typed = next(node for node in tree.body if isinstance(node, ast.If)).body
    assert sorted(alias.name for node in typed for alias in node.names) == sorted(csolve.__all__)


def test_a_plan_reads_well_in_ascii_on_a_narrow_terminal():
    narrow = os.environ | {"COLUMNS": "40", "PYTHONIOENCODING": "ascii"}
    text = run("klotski", "-", input=FOURTEEN_STEPS, env=narrow).stdout
    assert text.isascii()
    assert "\x1b" not in text
    assert max(map(len, text.splitlines())) <= 40
    assert "[L][L]" in text
    assert "14. L r" in text
    assert "Solved in 14 steps (metric: step), optimal. Engine: sat" in " ".join(text.split())
    wide = run("tiles", "framed-6x6", env=narrow).stdout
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


def test_watch_and_progress_show_at_a_terminal_only():
    words = "tiles", hard_tiles(), "--engine", "search", "--timeout", 2, "--watch"
    code, shown = at_terminal(*words, NO_COLOR="1")
    assert (code, "placements" in shown, "[][]" in shown) == (3, True, True)
    assert run(*words).stderr == ""
    shown = at_terminal("klotski", write("g", SMALL_BOARD), "--watch", "-q", NO_COLOR="1")[1]
    assert "5. A" in shown


def test_long_work_shows_a_bar_or_both_bounds():
    words = "life", "run", "glider", "--rule", "B2/S:T900,900", "--steps", 10**7, "--json"
    shown = at_terminal(*words, "--timeout", 2)[1]
    assert re.search(r"━.* \d+%, about \d+ \w+ left, generation", shown)
    shown = at_terminal("klotski", "ane-rouge", "--strategy", "unroll", "--timeout", 2)[1]
    assert re.search(r"Steps: none is found yet, and at least \d+ are needed", shown)
    assert shown.rindex("\x1b[?25h") > shown.rindex("\x1b[?25l")  # The cursor is back.


def test_the_animation_leaves_the_run_its_time():
    code, shown = at_terminal("life", "run", "acorn", "--steps", 600, "--timeout", 12)
    assert (code, "Generation 600," in shown) == (0, True)


def test_rich_is_loaded_only_at_a_terminal():
    command = [sys.executable, "-X", "importtime", "-m", "csolve", "life", "run", "glider"]
    assert " rich" not in subprocess.run(command, capture_output=True, text=True, check=True).stderr


def test_help_has_sections_with_the_common_options_first():
    text = run("tiles", "-h").stdout
    order = "Common options:", "--count", "--picture", "Reading the puzzle:", "--sides", "--dimacs"
    assert sorted(order, key=text.index) == list(order)


def test_life_is_animated_and_an_oscillator_stays_on_show():
    code, shown = at_terminal(
        "life", "run", "blinker", "--delay", 0.02, "--symbol", "@", "--timeout", 2
    )
    assert code == 0
    assert "@ @ @" in shown
    assert "Generation 5," in shown.partition("oscillator of period 2")[2]


def test_files_are_replaced_only_with_consent_and_inputs_never():
    write("g", SMALL_BOARD)
    write("plan", "mine")
    assert at_terminal("klotski", "g", "-o", "plan", typed="n\n")[0] == 2
    assert Path("plan").read_text() == "mine"
    assert at_terminal("klotski", "g", "-o", "plan", typed="y\n")[0] == 0
    code, shown = at_terminal("klotski", "g", "-o", "plan", "--force")
    assert (code, "Replace" in shown) == (0, False)
    os.symlink("g", "link")
    assert "input file" in refusal("klotski", "g", "-o", "link", "--force")
    assert Path("g").read_text() == SMALL_BOARD


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("klotski", "give one FILE"),
        ("klotski ane-rouge --dimacs f", "needs --max-moves"),
        ("klotski ane-rouge --dimacs f --max-moves 1000000000", "too large"),
        ("klotski ane-rouge --dimacs - --max-moves 1 --json", "standard output"),
        ("klotski ane-rouge --max-moves -1", "at least 0"),
        ("klotski ane-rouge --engine search --strategy unroll", "--strategy is for engine sat"),
        ("klotski ane-rouge --timeout nan", "--timeout"),
        ("klotski ane-rouge -o no/such/folder", "folder"),
        ("klotski ane-rouge --picture a.bmp", ".svg"),
        ("tiles tetravex-4x4 --pin 9,9,1", "off the 4x4 board"),
        ("tiles tetravex-4x4 --best --count", "cannot go with"),
        ("generate tiles --size 100000x100000", "too large"),
        ("generate life --size 99999x99999", "too large"),
        ("life parent glider --dimacs f", "needs --margin"),
        ("life parent glider --generations 1000000000", "too large"),
        ("life parent glider --margin 1000000000", "too large"),
        ("examples nothing", "no built-in puzzle"),
    ],
)
def test_bad_usage_exits_2_and_writes_nothing(words, message):
    assert message in refusal(*words.split())
    assert not os.listdir()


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
        ("move\nB RD\n", "not at its goal"),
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


def test_generators_repeat_with_a_seed_and_feed_the_solvers():
    for made, solver in (
        ("tiles --colors 5", "tiles"),
        ("klotski moving-day --length 9", "klotski"),
        ("life --edge torus", "life run"),
    ):
        texts = [run("generate", *made.split(), "--seed", seed).stdout for seed in (1, 1, 2)]
        assert texts[0] == texts[1] != texts[2]
        assert ask(*solver.split(), write("made", texts[0]))["status"] == "solved"
    assert "the most is 179" in ask("generate", "klotski", "--length", 180, code=1)["reason"]
    assert run("examples", "glider").stdout == csolve.example("glider")
