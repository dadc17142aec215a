"""Runs the command as a user would, and a few puzzles that many tests use."""

import json
import os
import pty
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil

import csolve

TESTS = Path(__file__).parent
COMMAND = [sys.executable, "-m", "csolve"]
ENGINES = ["auto", "sat", "cpsat", "search"]
SMALL_SOLVER = [sys.executable, str(TESTS / "small_solver.py")]
CLASSIC = "GLLH\nGLLH\nIJJK\nICDK\nEABF\n"
FOURTEEN_STEPS = "GKKC\nGDAH\nILLH\nILLJ\nEBFJ\n"
SMALL_BOARD = "AB..\nC...\n\ngoal:\n....\n...A\n"  # 5 steps
STUCK_BOARD = "AB.\n\ngoal:\n..A\n"


def write(name, text):
    Path(name).write_text(text, "utf-8", newline="")
    return name


def run(*words, **options):
    if "input" not in options:
        options.setdefault("stdin", subprocess.DEVNULL)
    options.setdefault("stdout", subprocess.PIPE)
    command = [*COMMAND, *map(str, words)]
    done = subprocess.run(command, stderr=subprocess.PIPE, text=True, timeout=120, **options)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def ask(*words, code=0):
    done = run(*words, "--json")
    assert done.returncode == code, done.stderr
    return json.loads(done.stdout)


def refusal(*words):
    done = run(*words)
    assert (done.returncode, done.stdout) == (2, ""), done.stderr
    return done.stderr


def launch(command, **options):
    """Start a process that Ctrl-C can reach, even if pytest was started with it ignored."""
    hear = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    return subprocess.Popen(command, text=True, preexec_fn=hear, **options)


def start(*words, **options):
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return launch([*COMMAND, *map(str, words)], **pipes | options)


def eventually(condition):
    """Wait for something that must happen. The bound only keeps a failure from hanging."""
    for _ in range(3000):
        if result := condition():
            return result
        time.sleep(0.02)
    raise AssertionError("it never happened")


def workers_of(process, count=1):
    def found():
        children = psutil.Process(process.pid).children(recursive=True)
        return children if len(children) >= count else None

    return eventually(found)


def all_ended(processes):
    def alive(process):
        with suppress(psutil.NoSuchProcess):
            return process.status() != psutil.STATUS_ZOMBIE
        return False

    return eventually(lambda: not any(map(alive, processes)))


def at_terminal(*words, typed="", until=None, **variables):
    """The exit code, and all that a terminal is sent. It gets Ctrl-C once it shows `until`."""
    near, far = pty.openpty()
    own = {"TERM": "xterm", "COLUMNS": "80", "LINES": "40", "NO_COLOR": "", "LC_ALL": "C.UTF-8"}
    process = start(*words, stdin=far, stdout=far, stderr=far, env=os.environ | own | variables)
    os.close(far)
    os.write(near, typed.encode())
    shown = b""
    with suppress(OSError):
        while block := os.read(near, 65536):
            shown += block
            if until and re.search(until, shown.decode(errors="replace"), re.DOTALL):
                process.send_signal(signal.SIGINT)
                until = None
    os.close(near)
    return process.wait(), shown.decode()


def planted(side, colours, seed=1, **options):
    return csolve.generate_tiles(
        (side, side), colours, csolve.Settings(seed=seed), **options
    ).puzzle


def hard_tiles():
    """No engine solves this in a test's lifetime."""
    csolve.save(planted(12, 9), "hard.txt")
    return "hard.txt"


def lines(text):
    return text.replace("|", "\n") + "\n"


def shapes(puzzle):
    return sorted(map(sorted, puzzle.pieces.values())), sorted(map(sorted, puzzle.goal.values()))


def sliding(text):
    return csolve.parse_klotski(lines(text))
