"""`csolve generate`, for each puzzle."""

import pytest
from helpers import ask, run, write

import csolve

pytestmark = pytest.mark.slow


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
