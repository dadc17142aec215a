"""Where a command may write, and what it refuses to replace."""

import os
import shlex
import subprocess
from pathlib import Path

import pytest
from helpers import COMMAND, SMALL_BOARD, at_terminal, hard_tiles, refusal, write

import csolve
from csolve import Settings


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


@pytest.mark.slow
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


def shell(line):
    command = line.replace("csolve", shlex.join(COMMAND))
    done = subprocess.run(command, shell=True, capture_output=True, text=True, timeout=120)
    assert "Traceback" not in done.stderr
    return done


@pytest.mark.parametrize("ending", ["-o /dev/stdout >>", "-o link >>", "-o /dev/fd/3 3>>"])
def test_an_open_stream_is_added_to(ending):
    os.symlink("/dev/stdout", "link")
    assert shell(f"csolve klotski moving-day {ending} {write('log', 'earlier')}").returncode == 0
    assert Path("log").read_text().startswith("earlierstep\n")


def test_a_file_on_standard_input_is_never_replaced():
    write("in.txt", text := csolve.example("tetravex-4x4"))
    done = shell("csolve tiles - -o in.txt < in.txt")
    assert (done.returncode, "input file" in done.stderr) == (2, True)
    assert Path("in.txt").read_text() == text


@pytest.mark.slow
@pytest.mark.parametrize("option", ["-o", "--picture", "--proof", "--checkpoint"])
@pytest.mark.parametrize("target", ["new.svg/", "/proc/new.svg", "n" * 300 + "/a.svg"])
def test_an_unwritable_target_is_refused_before_solving(option, target):
    target = target if option == "--picture" else target.replace(".svg", ".txt")
    assert "cannot write it" in refusal("tiles", hard_tiles(), option, target)
    assert os.listdir() == ["hard.txt"]


def test_the_library_makes_no_file_of_a_folders_name():
    with pytest.raises(csolve.FileError, match="folder"):
        csolve.save(csolve.load_life("glider"), "new/")
    with pytest.raises(csolve.FileError):
        csolve.solve_tiles(csolve.load_tiles(hard_tiles()), Settings(proof="/proc/p"))


@pytest.mark.parametrize(("closed", "code"), [(">&-", 2), ("<&-", 0), ("2>&-", 0)])
def test_a_closed_stream_is_never_a_proved_no(closed, code):
    assert shell(f"csolve tiles tetravex-4x4 -o board {closed}").returncode == code
    assert csolve.check("tetravex-4x4", "board").status == "right"
