"""Cube-and-conquer: budgets, checkpoints, and a real Dask cluster on loopback."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import all_ended, ask, eventually, planted, refusal, start, workers_of, write

import csolve
from csolve import Settings
from csolve.formats.checkpoint import CubeResult
from csolve.solvers import cubes
from csolve.solvers.reporter import Reporter

COUNTING = "tiles", "many.txt", "--count", "--engine", "search"


@pytest.fixture
def count():
    """A count that takes a few seconds, with solutions in many cubes."""
    csolve.save(puzzle := planted(5, 4), "many.txt")
    return csolve.solve_tiles(puzzle, Settings(engine="search"), count=True).count


def finished_cubes(name="ledger"):
    return Path(name).read_text().count('"found"') if Path(name).exists() else 0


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
    monkeypatch.setattr("csolve.solvers.machine.may_fork", True)  # So that workers see these.
    monkeypatch.setattr(cubes, "BUDGET_SECONDS", 1e-9)
    monkeypatch.setattr(cubes, "_CUBES_PER_CORE", 1)
    puzzle = planted(3, 3, frame=True, rotate=True)
    whole = csolve.solve_tiles(puzzle, Settings(engine=engine), count=True)
    split = csolve.solve_tiles(
        puzzle, Settings(engine=engine, jobs=2, checkpoint="ledger"), count=True
    )
    assert (split.count, split.distinct) == (whole.count, whole.distinct)
    assert Path("ledger").read_text().count('"into"') > 1


def test_a_count_resumes_after_kill_9(count):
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
    newer = write("newer", kept.replace('"format": 1', '"format": 2'))
    assert "upgrade csolve" in refusal("tiles", "tetravex-4x4", "--count", "--checkpoint", newer)


def test_life_splits_by_the_same_mechanism():
    for _ in range(2):  # The second time, from the checkpoint alone.
        answer = ask("life", "parent", "eden-eker", "--jobs", 2, "--checkpoint", "eden", code=1)
        assert answer["status"] == "unsolvable"
        assert ask("life", "parent", "glider", "--generations", 2, "--checkpoint", "glider.ck")[
            "cells"
        ]
    assert finished_cubes("eden") == 64  # two formulas of 32 cubes


def test_a_cluster_count_is_exact_though_a_worker_dies(count):
    def dask(*words):
        command = [sys.executable, "-m", "dask", *words, "--host", "127.0.0.1", "--no-dashboard"]
        command += ["--dashboard-address", "127.0.0.1:0", "--scheduler-file", "scheduler.json"]
        own = os.environ | {"DASK_TEMPORARY_DIRECTORY": os.getcwd()}
        return subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=own
        )

    from distributed import Client

    members = [dask("scheduler", "--port", "0")]
    try:
        eventually(
            lambda: (
                Path("scheduler.json").exists()
                and Path("scheduler.json").read_text().strip().endswith("}")
            )
        )
        address = json.loads(Path("scheduler.json").read_text())["address"]
        members += [dask("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)]
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=90)
        process = start(*COUNTING, "--cluster", address, "--checkpoint", "ledger", "--json")
        eventually(lambda: finished_cubes() >= 3)
        members[1].send_signal(signal.SIGKILL)
        at_the_kill = finished_cubes()
        out, err = process.communicate(timeout=120)
        assert (process.returncode, json.loads(out or "{}").get("count")) == (0, count), err
        assert at_the_kill < finished_cubes()
    finally:
        for member in members:
            member.kill()
            member.wait()
