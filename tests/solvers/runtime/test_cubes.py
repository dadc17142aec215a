"""Cube-and-conquer: budgets and checkpoints."""

from pathlib import Path

import pytest
from helpers import all_ended, ask, eventually, planted, refusal, start, workers_of, write
from long_count import COUNTING, finished_cubes, save_long_count

import csolve
from csolve import Settings
from csolve.formats.checkpoint import CubeResult
from csolve.solvers.reporter import Reporter
from csolve.solvers.runtime import cubes


class Bits:
    """Every string of 9 bits is a solution, and a cube of fewer than 7 outlasts any budget."""

    def split(self, cube):
        return [(*cube, ("bit", n)) for n in (0, 1)] if len(cube) < 9 else None

    def conquer(self, cube, seconds):
        return CubeResult(2 ** (9 - len(cube)), 1, [cube]) if len(cube) >= 7 else None


def test_a_cube_that_outlasts_its_budget_is_split_and_counted_once():
    settings = Settings(jobs=2, checkpoint="ledger")
    results = cubes.conquer_all(Bits(), {}, "only", settings, Reporter())
    first = [next(results) for _ in range(40)]
    results.close()
    with open("ledger", "a") as ledger:
        ledger.write('{"stage":"only","cube":[["bit",')  # cut off by a kill
    every = list(cubes.conquer_all(Bits(), {}, "only", settings, Reporter()))
    assert every[:40] == first
    assert sum(result.found for result in every) == 2**9
    assert len({result.solutions[0] for result in every}) == len(every)


@pytest.mark.parametrize("engine", ["sat", "search"])
def test_real_engines_give_the_same_answers_when_cubes_time_out(monkeypatch, engine):
    monkeypatch.setattr(
        "csolve.solvers.runtime.machine.may_fork", True
    )  # So that workers see these.
    monkeypatch.setattr(cubes, "BUDGET_SECONDS", 1e-9)
    monkeypatch.setattr(cubes, "_CUBES_PER_CORE", 1)
    puzzle = planted(3, 3, frame=True, rotate=True)
    whole = csolve.solve_tiles(puzzle, Settings(engine=engine), count=True)
    split = csolve.solve_tiles(
        puzzle, Settings(engine=engine, jobs=2, checkpoint="ledger"), count=True
    )
    assert (split.count, split.distinct) == (whole.count, whole.distinct)
    assert Path("ledger").read_text().count('"into"') > 1


@pytest.mark.slow
def test_a_count_resumes_after_kill_9():
    count = save_long_count()
    process = start(*COUNTING, "--checkpoint", "ledger")
    workers = workers_of(process, 2)
    eventually(lambda: finished_cubes() >= 3)
    for worker in workers:
        worker.suspend()
    assert "another csolve" in refusal(*COUNTING, "--checkpoint", "ledger")
    process.kill()
    process.communicate()
    assert all_ended(workers)
    before = finished_cubes()
    assert ask(*COUNTING, "--checkpoint", "ledger", "--jobs", 2)["count"] == count
    assert before < (after := finished_cubes())
    assert ask(*COUNTING, "--checkpoint", "ledger")["count"] == count
    assert finished_cubes() == after


@pytest.mark.slow
def test_a_checkpoint_of_something_else_is_refused_and_left_alone():
    ask("tiles", "tetravex-4x4", "--count", "--checkpoint", "ledger")
    kept = Path("ledger").read_text()
    assert "another puzzle" in refusal("tiles", "framed-6x6", "--count", "--checkpoint", "ledger")
    assert "other options" in refusal("tiles", "tetravex-4x4", "--checkpoint", "ledger")
    assert Path("ledger").read_text() == kept
    assert "not a csolve checkpoint" in refusal(
        "tiles", "tetravex-4x4", "--checkpoint", write("notes", "mine")
    )
    twice = write("twice", kept + kept.splitlines()[-1] + "\n")
    assert "damaged" in refusal("tiles", "tetravex-4x4", "--count", "--checkpoint", twice)
    newer = write("newer", kept.replace('"format": 2', '"format": 3'))
    assert "upgrade csolve" in refusal("tiles", "tetravex-4x4", "--count", "--checkpoint", newer)


@pytest.mark.slow
def test_a_checkpoint_resumes_with_another_solver_or_engine():
    words = "tiles", "framed-6x6", "--count", "--checkpoint", "ledger"
    for more in ([], ["--solver", "glucose4"], ["--engine", "search"]):
        assert ask(*words, *more)["count"] == 4
        kept = Path("ledger").read_text().splitlines(keepends=True)
        write("ledger", "".join(kept[: len(kept) // 2]))


@pytest.mark.slow
@pytest.mark.parametrize("cut", [5, 60, -1])
def test_a_checkpoint_torn_in_its_header_resumes_every_time(cut):
    words = "tiles", "tetravex-4x4", "--count", "--checkpoint", "ledger"
    ask(*words)
    header, *records = Path("ledger").read_text().splitlines(keepends=True)
    write("ledger", header[:cut])
    assert [ask(*words)["count"] for _ in range(2)] == [1, 1]
    write("ledger", header[:-1] + "".join(records))  # as an earlier release left it
    assert ask(*words)["count"] == 1
    assert finished_cubes() == "".join(records).count('"found"')


@pytest.mark.slow
def test_life_splits_by_the_same_mechanism():
    for _ in range(2):  # The second time, from the checkpoint alone.
        answer = ask("life", "parent", "eden-eker", "--jobs", 2, "--checkpoint", "eden", code=1)
        assert answer["status"] == "unsolvable"
        assert ask("life", "parent", "glider", "--generations", 2, "--checkpoint", "glider.ck")[
            "cells"
        ]
    assert finished_cubes("eden") == 64  # two formulas of 32 cubes
