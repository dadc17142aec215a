"""The time and memory limits cover reading and drawing too."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from helpers import ask, hard_tiles, start

import csolve
from csolve import Settings


def test_the_timeout_covers_reading():
    process = start("life", "run", "-", "--timeout", 0.5, "--json", stdin=subprocess.PIPE)
    assert process.wait(60) == 3  # Its input never comes.
    answer = json.loads(process.communicate()[0])
    assert (answer["puzzle"], answer["status"], answer["engine"]) == ("life", "unknown", "none")


@pytest.mark.slow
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
