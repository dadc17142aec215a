"""Files that a release wrote must open in every later one. Never regenerate these samples."""

import shutil

import pytest
from helpers import TESTS, ask

import csolve

STORED = TESTS / "stored"


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("klotski-1", {"length": 4, "metric": "move"}),
        ("tiles-by-position-1", {"puzzle": "tiles"}),
        ("tiles-by-neighbours-1", {"puzzle": "tiles"}),
        ("life-1", {"margin": 0, "population": 4}),
    ],
)
def test_a_formula_decodes(name, expected):
    answer = csolve.to_json(csolve.decode(STORED / f"{name}.cnf.xz", STORED / f"{name}.reply"))
    assert (expected | {"status": "solved"}).items() <= answer.items()


@pytest.mark.parametrize(
    ("puzzle", "answer"),
    [
        ("board.txt", "plan.txt"),
        ("board.txt", "plan-1.json"),
        ("board.txt", "certificate-1.json"),
        ("tiles.txt", "tiling.txt"),
        ("tiles.txt", "tiling-1.json"),
        ("pattern.rle", "parent.rle"),
        ("pattern.rle", "parent.cells"),
        ("pattern.rle", "parent-1.json"),
    ],
)
def test_an_answer_checks(puzzle, answer):
    assert csolve.check(STORED / puzzle, STORED / answer).status == "right"


def test_a_half_finished_checkpoint_resumes():
    shutil.copy(STORED / "tiles-checkpoint-1.jsonl", "tiles.jsonl")
    count = ask("tiles", STORED / "turning.txt", "--count", "--checkpoint", "tiles.jsonl")["count"]
    assert count == ask("tiles", STORED / "turning.txt", "--count", "--engine", "search")["count"]
    shutil.copy(STORED / "life-checkpoint-1.jsonl", "life.jsonl")
    words = "life", "parent", STORED / "pattern.rle", "--margin", 1, "--solutions", 999
    resumed, whole = (
        ask(*words, "--checkpoint", "life.jsonl")["solutions"],
        ask(*words)["solutions"],
    )
    assert sorted(parent["cells"] for parent in resumed) == sorted(
        parent["cells"] for parent in whole
    )
