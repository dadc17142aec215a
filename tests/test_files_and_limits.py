"""Where a command writes, and the limits on all that it does."""

import io
import json
import os
import shlex
import subprocess
from pathlib import Path

import pytest
from helpers import COMMAND, ask, hard_tiles, refusal, start, write
from PIL import Image

import csolve
from csolve import Settings
from csolve.render import raster
from csolve.render.scene import Scene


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


@pytest.mark.parametrize("option", ["-o", "--picture", "--proof", "--checkpoint"])
@pytest.mark.parametrize("target", ["new.svg/", "/proc/new.svg", "n" * 300 + "/a.svg"])
def test_an_unwritable_target_is_refused_before_solving(option, target):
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


def test_the_timeout_covers_reading():
    process = start("life", "run", "-", "--timeout", 0.5, "--json", stdin=subprocess.PIPE)
    assert process.wait(60) == 3  # Its input never comes.
    answer = json.loads(process.communicate()[0])
    assert (answer["puzzle"], answer["status"], answer["engine"]) == ("life", "unknown", "none")


def test_the_timeout_covers_drawing_but_leaves_time_for_the_best_so_far():
    os.mkfifo("never.svg")  # Nobody reads it.
    answer = ask("life", "run", "glider", "--timeout", 1, "--picture", "never.svg")
    assert answer["notes"][-1] == "No picture was drawn: the time limit was reached."
    ask("tiles", hard_tiles(), "--timeout", 0.5, "--picture", "late.svg", code=3)
    assert Path("late.svg").exists()


@pytest.mark.parametrize(("side", "why"), [(8192, "reached"), (3000, "too many cells to list")])
def test_a_run_on_a_grid_keeps_to_the_memory_limit(side, why):
    pattern = csolve.parse_life(f"x=1,y=1,rule=B0/S:T{side}\no!")
    answer = csolve.run_life(pattern, Settings(memory=100 * 2**20), steps=1)
    assert (answer.status, answer.generation, answer.pattern.population) == ("unknown", 0, 1)
    assert answer.reason.endswith(why)


def test_a_very_wide_gif_is_scaled_to_fit():
    data = raster.gif(iter([(Scene(100_000, 60, []), 100)]))
    assert Image.open(io.BytesIO(data)).size == (65_535, 39)
