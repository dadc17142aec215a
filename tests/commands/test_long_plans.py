"""A large sliding board as a whole command: a short memory, a full disk, a kill, more cores."""

import json
import os
import resource
from functools import partial
from pathlib import Path

import pytest
from helpers import TESTS, all_ended, ask, eventually, refusal, run, start, workers_of, write

import csolve

pytestmark = pytest.mark.slow

CLIMB_12 = ("klotski", TESTS.parent / "benchmarks" / "boards" / "climb-12.txt", "--metric", "move")
CLIMB_15 = ("klotski", TESTS.parent / "benchmarks" / "boards" / "climb-15.txt", "--metric", "move")


def with_files_of_at_most(size, *words):
    Path("temporary").mkdir()
    done = run(
        *words,
        "--json",
        env=os.environ | {"TMPDIR": str(Path("temporary").absolute())},
        preexec_fn=partial(resource.setrlimit, resource.RLIMIT_FSIZE, (size, size)),
    )
    assert not os.listdir("temporary")
    return done.returncode, json.loads(done.stdout)


def test_a_full_temporary_folder_is_a_limit():
    words = *CLIMB_15, "--count", "--engine", "search", "--memory", "230M"
    code, answer = with_files_of_at_most(2**20, *words)
    assert (code, answer["status"]) == (3, "unknown")
    assert "temporary can take no more layers (File too large)" in answer["reason"]
    assert 30 < answer["lower_bound"] < 104


def test_a_checkpoint_on_a_full_disk_is_a_limit_and_can_be_resumed():
    words = "klotski", "ane-rouge", "--checkpoint", "layers"
    code, answer = with_files_of_at_most(50_000, *words)
    assert (code, answer["status"]) == (3, "unknown")
    assert "the checkpoint can take no more layers" in answer["reason"]
    done = run(*words, "--verbose")
    assert "resuming after" in done.stderr
    assert "damaged" not in done.stderr
    assert "Solved in 116 steps (metric: step), optimal." in done.stdout


def test_a_plan_is_given_though_the_checkpoint_cannot_take_it():
    code, answer = with_files_of_at_most(50_000, *CLIMB_12, "--any", "--checkpoint", "layers")
    assert (code, answer["status"]) == (0, "solved")


def test_a_killed_search_goes_on_with_its_layers_and_its_plan():
    process = start(*CLIMB_15, "--any", "--checkpoint", "layers")
    workers = workers_of(process)
    eventually(lambda: Path("layers").exists() and b'"plan"' in Path("layers").read_bytes())
    process.kill()
    process.communicate()
    all_ended(workers)
    layers = Path("layers").read_bytes().count(b'{"holds": "layer"')
    process = start(*CLIMB_15, "--checkpoint", "layers", "--verbose")
    first_news = process.stderr.readline() + process.stderr.readline()
    process.kill()
    process.communicate()
    assert any(f"resuming after {whole} layers" in first_news for whole in (layers, layers - 1))
    assert "a plan of" in first_news


def test_any_number_of_jobs_gives_the_same_plan():
    words = *CLIMB_12, "--engine", "search", "--jobs"
    alone = ask(*words, 1)
    together = ask(*words, 3)
    assert (alone["length"], alone["optimal"]) == (59, True)
    assert together | {"seconds": 0} == alone | {"seconds": 0}


def test_a_checkpoint_serves_only_its_own_search():
    ask("klotski", "pennant", "--checkpoint", "layers")
    stored = Path("layers").read_bytes()
    for words, cause in [
        (("klotski", "ane-rouge"), "belongs to another puzzle"),
        (("klotski", "pennant", "--metric", "move"), 'other options (it has metric "step")'),
        (("klotski", "pennant", "--count"), "belongs to other options"),
        (("klotski", "pennant", "--max-moves", 90), "belongs to other options"),
        (("klotski", "pennant", "--engine", "sat"), "--checkpoint is for engine search"),
        (("tiles", "farmyard", "--count"), "belongs to another puzzle"),
    ]:
        assert cause in refusal(*words, "--checkpoint", "layers")
    assert Path("layers").read_bytes() == stored
    assert "not a csolve checkpoint" in refusal(
        "klotski", "pennant", "--checkpoint", write("notes", "my notes\n")
    )


def test_a_damaged_checkpoint_says_so_and_keeps_the_layers_before():
    ask("klotski", "pennant", "--checkpoint", "layers")
    stored = bytearray(Path("layers").read_bytes())
    stored[-1] ^= 1
    Path("layers").write_bytes(stored)
    done = run("klotski", "pennant", "--checkpoint", "layers")
    assert "the checkpoint was damaged, and 82 of its layers are kept" in done.stderr
    assert "Solved in 83 steps" in done.stdout


def test_a_number_puzzle_says_what_its_checkpoint_holds():
    news = []
    settings = csolve.Settings(checkpoint="layers", progress=news.append)
    assert csolve.solve_klotski(csolve.load_klotski("eight-puzzle"), settings).optimal
    assert any(item.warning and "only its best plan" in item.text for item in news)
