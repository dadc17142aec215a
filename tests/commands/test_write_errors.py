"""Output that cannot be written, or that holds less than the answer, and what is said of it."""

import json
import os
import resource
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from helpers import run

HELP = ["-h", "--help", "--version", "", "klotski -h", "life -h", "life run -h", "generate life -h"]
FULL = "cannot write it: No space left on device\n"


ANSWERS = [
    "examples",
    "klotski moving-day",
    "klotski moving-day --json",
    "klotski moving-day -o -",
    "klotski moving-day pennant --batch",
    "klotski moving-day --max-moves 9 --dimacs -",
]


def limit_files_to(size):
    return partial(resource.setrlimit, resource.RLIMIT_FSIZE, (size, size))


@pytest.mark.parametrize("words", HELP)
def test_help_on_a_closed_pipe_exits_141(words):
    reader, writer = os.pipe()
    os.close(reader)
    done = run(*words.split(), stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, "")


@pytest.mark.slow
@pytest.mark.parametrize("words", ["-h", "life run -h", *ANSWERS])
def test_a_full_standard_output_is_named(words):
    with open("/dev/full", "w") as full:
        done = run(*words.split(), stdout=full)
    assert (done.returncode, done.stderr) == (2, f"csolve: standard output: {FULL}")


@pytest.mark.slow
@pytest.mark.parametrize(
    "words",
    [
        "klotski moving-day -o",
        "klotski moving-day --picture",
        "klotski moving-day --certificate",
        "klotski moving-day --max-moves 9 --dimacs",
        "klotski moving-day --max-moves 9 --cpsat-model",
        "life parent glider --smallest --margin 1 --wcnf",
        "tiles tetravex-4x4 --icnf",
        "generate tiles --size 2x2 --planted",
    ],
)
def test_a_full_file_is_named(words):
    name = "full.svg" if "--picture" in words else "full"
    Path(name).symlink_to("/dev/full")
    done = run(*words.split(), name)
    assert (done.returncode, done.stderr) == (2, f"csolve: {name}: {FULL}")


@pytest.mark.parametrize("name", ["proof", "proof.cnf"])
def test_of_a_proofs_two_files_the_full_one_is_named(name):
    Path(name).symlink_to("/dev/full")
    done = run("klotski", "moving-day", "--max-moves", 3, "--proof", "proof")
    assert (done.returncode, done.stderr.startswith(f"csolve: {name}: {FULL}")) == (2, True)


@pytest.mark.slow
@pytest.mark.parametrize(("room", "code"), [(0, 2), (60, 0)], ids=["in its header", "in a record"])
def test_a_full_checkpoint_is_named_and_stops_no_work_under_way(room, code):
    words = "tiles", "framed-6x6", "--count", "--engine", "sat", "--checkpoint"
    run(*words, "whole")
    header = Path("whole").read_bytes().splitlines()[0]
    done = run(*words, "ledger", preexec_fn=limit_files_to(len(header) + room))
    assert done.returncode == code
    assert done.stderr.startswith("csolve: ledger: cannot ")


def test_a_full_temporary_file_names_its_folder_and_not_the_target():
    program = """
from csolve.base.writing import temporary_file, writing
try:
    with writing("target"), temporary_file() as spool:
        spool.write(bytes(100))
except Exception as error:
    print(error)
"""
    own = os.environ | {"TMPDIR": os.getcwd()}
    said = subprocess.check_output(
        [sys.executable, "-c", program], env=own, text=True, preexec_fn=limit_files_to(40)
    )
    assert said == f"a temporary file in {os.getcwd()}: cannot write it: File too large\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "name", "field"),
    [
        ("life parent glider --solutions 3", "parents.rle", "solutions"),
        ("life search --size 4x4 --period 1 --solutions 3", "finds.cells", "solutions"),
        ("tiles framed-6x6 --solutions 3", "boards.txt", "solutions"),
        ("klotski pennant --solutions 3", "plans.txt.gz", "solutions"),
        ("census pennant --hardest 3", "boards.txt", "hardest"),
    ],
)
def test_a_text_file_says_that_it_drops_further_solutions(words, name, field):
    said = run(*words.split(), "-o", name).stderr
    assert f"Only the first of 3 solutions was saved to {name}: a .json file keeps" in said
    assert "Only the first" not in run(*words.split(), "-o", "all.json").stderr
    assert len(json.loads(Path("all.json").read_text())[field]) == 3


def test_nothing_is_said_where_no_solution_is_dropped():
    assert run("life", "parent", "glider", "--solutions", 1, "-o", "parent.rle").stderr == ""
