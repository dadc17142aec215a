"""However a command ends: the right exit code, no traceback, no stray process, no half a file."""

import json
import os
import resource
import shlex
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from helpers import (
    TESTS,
    all_ended,
    ask,
    eventually,
    hard_tiles,
    launch,
    run,
    start,
    workers_of,
    write,
)

import csolve

pytestmark = pytest.mark.slow

HANGING_SOLVER = shlex.join([sys.executable, str(TESTS / "small_solver.py"), "hang"])
ENDLESS_BOARD = "ABCDE\nFGHIJ\nKLMN.\nOPQR.\n\ngoal:\n.RQPO\n.NMLK\nJIHGF\nEDCBA\n"


ENDLESS = {  # options, and how many processes they start
    "sat": (["--engine", "sat"], 1),
    "cpsat": (["--engine", "cpsat"], 1),
    "search": (["--engine", "search"], 1),
    "race": ([], 2),
    "cubes": (["--engine", "search", "--jobs", 2], 3),
    "outside": (["--solver-command", HANGING_SOLVER], 2),
}


SPAWNING = (  # The command as it runs on macOS, where it may not fork.
    "from csolve.cli import main; main.machine = type('Elsewhere', (), {}); main.main()"
)


def endless(name):
    options, processes = ENDLESS[name]
    Path("scratch").mkdir()
    own = os.environ | {"TMPDIR": os.path.abspath("scratch")}
    process = start(
        "tiles", hard_tiles(), *options, "-o", "out.json", start_new_session=True, env=own
    )
    return process, workers_of(process, processes)


@pytest.mark.parametrize("name", ENDLESS)
def test_ctrl_c(name):
    process, workers = endless(name)
    os.killpg(process.pid, signal.SIGINT)  # as a terminal sends it
    out, err = process.communicate(timeout=60)
    assert (process.returncode, out, err.strip()) == (130, "", "csolve: interrupted")
    assert all_ended(workers)
    assert (sorted(os.listdir()), os.listdir("scratch")) == (["hard.txt", "scratch"], [])


@pytest.mark.parametrize("name", ENDLESS)
def test_workers_end_when_the_parent_is_killed(name):
    process, workers = endless(name)
    process.kill()
    process.communicate(timeout=60)
    assert all_ended(workers)


@pytest.mark.parametrize("name", ENDLESS)
def test_a_killed_worker_is_a_crash_and_not_a_verdict(name):
    process, workers = endless(name)
    workers[-1].send_signal(signal.SIGKILL)
    out, err = process.communicate(timeout=60)
    assert (process.returncode, out, "Traceback" in err) == (4, "", False)
    assert all_ended(workers)
    assert not Path("out.json").exists()


@pytest.mark.parametrize("name", ENDLESS)
def test_a_timeout_is_unknown(name):
    assert (
        ask("tiles", hard_tiles(), *ENDLESS[name][0], "--timeout", 0.7, code=3)["status"]
        == "unknown"
    )


@pytest.mark.parametrize("engine", ["search", "sat"])
def test_the_memory_limit_leaves_a_lower_bound(engine):
    strategy = ["--strategy", "frontier"] * (engine == "sat")
    size = "190M" if engine == "search" else "40M"
    answer = ask(
        "klotski",
        write("g", ENDLESS_BOARD),
        "--engine",
        engine,
        *strategy,
        "--memory",
        size,
        code=3,
    )
    assert "memory" in answer["reason"]
    assert answer["lower_bound"] > 2


def test_a_worker_that_the_system_denies_memory():
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (900 * 2**20,) * 2)

    done = run(
        "klotski",
        write("g", ENDLESS_BOARD),
        "--engine",
        "search",
        "--count",
        "--json",
        preexec_fn=limit,
    )
    assert (done.returncode, json.loads(done.stdout)["reason"]) == (
        3,
        "the engine ran out of memory",
    )


@pytest.mark.parametrize(
    "words", [["-o"], ["--certificate"], ["--picture"], ["--max-moves", 9, "--dimacs"], ["--proof"]]
)
def test_a_full_disk_keeps_the_old_file(words):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (40, 40))

    old = write("old.svg" if words == ["--picture"] else "old.txt", "mine")
    done = run("klotski", "moving-day", *words, old, preexec_fn=limit)
    assert (done.returncode, old in done.stderr, "cannot write" in done.stderr) == (2, True, True)
    assert (os.listdir(), Path(old).read_text()) == ([old], "mine")
    assert {"--dimacs", "--proof"} & {*words} or "Solved in 17 steps" in done.stdout


def test_a_full_or_closed_standard_output():
    with open("/dev/full", "w") as full:
        assert run("klotski", "moving-day", stdout=full).returncode == 2
    for words in (["-o", "plan"], ["--max-moves", 9, "--dimacs", "-"], ["-h"]):
        reader, writer = os.pipe()
        os.close(reader)
        done = run("klotski", "moving-day", *words, stdout=writer)
        os.close(writer)
        assert (done.returncode, done.stderr) == (141, "")
    assert csolve.check("moving-day", "plan").status == "right"


def test_a_caller_that_ignores_its_children():
    def ignore():
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)

    assert run("tiles", "tetravex-4x4", preexec_fn=ignore).returncode == 0


def test_ctrl_c_keeps_the_best_board_so_far():
    process = start("tiles", hard_tiles(), "--best", "-o", "best.json")
    eventually(Path("best.json").exists)
    process.send_signal(signal.SIGINT)
    assert "edges match" in process.communicate(timeout=60)[1]
    assert csolve.check("hard.txt", "best.json").status == "right"


def test_a_limit_keeps_the_smallest_parent_so_far():
    limit = threading.Event()
    answer = csolve.find_parent(
        csolve.load_life("gosper-gun"),
        csolve.Settings(cancel=limit),
        smallest=True,
        on_parent=lambda _: limit.set(),
    )
    assert (answer.status, answer.optimal) == ("unknown", False)
    assert csolve.check("gosper-gun", answer).status == "right"


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("klotski moving-day", 0),
        ("census moving-day", 0),
        ("tiles framed-6x6 --count --engine search --jobs 2", 0),
        ("tiles mismatch-3x3 --best --engine cpsat", 0),
        ("tiles mismatch-3x3 --proof p", 1),
        ("generate tiles --unique", 0),
        ("life parent glider --smallest", 0),
        ("life eden eden-eker --jobs 2", 0),
        ("tiles hard.txt --timeout 3", 3),
    ],
)
def test_where_python_spawns(words, code):
    hard_tiles()
    done = subprocess.run(
        [sys.executable, "-c", SPAWNING, *words.split(), "-q"],
        capture_output=True,
        text=True,
        check=False,
    )
    assert (done.returncode, done.stderr) == (code, "")


def test_ctrl_c_where_python_spawns():
    command = [sys.executable, "-c", SPAWNING, "tiles", hard_tiles(), "--engine", "sat"]
    process = launch(command, stderr=subprocess.PIPE, start_new_session=True)
    workers = workers_of(process)
    os.killpg(process.pid, signal.SIGINT)
    assert (process.communicate(timeout=60)[1].strip(), process.returncode) == (
        "csolve: interrupted",
        130,
    )
    assert all_ended(workers)
