"""A real Dask cluster on loopback, and the ways that it fails."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from distributed import Client
from helpers import ask, eventually, hard_tiles, refusal, start, write
from long_count import COUNTING, finished_cubes, save_long_count

pytestmark = pytest.mark.slow


class Cluster:
    def __init__(self, **variables):
        self._variables = variables | {"DASK_TEMPORARY_DIRECTORY": os.getcwd()}
        self.scheduler = self._dask("scheduler", "--port", "0")
        file = Path("scheduler.json")
        eventually(lambda: file.exists() and file.read_text().strip().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def _dask(self, *words):
        command = [sys.executable, "-m", "dask", *words, "--host", "127.0.0.1", "--no-dashboard"]
        command += ["--dashboard-address", "127.0.0.1:0", "--scheduler-file", "scheduler.json"]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        return subprocess.Popen(command, env=os.environ | self._variables, **quiet)

    def add_workers(self, number):
        workers = [self._dask("worker", "--nthreads", "1", "--no-nanny") for _ in range(number)]
        with Client(self.address, set_as_default=False) as client:
            client.wait_for_workers(number, timeout=90)
        return workers


def test_a_count_is_exact_though_a_worker_dies():
    count = save_long_count()
    cluster = Cluster()
    workers = cluster.add_workers(2)
    process = start(*COUNTING, "--cluster", cluster.address, "--checkpoint", "ledger", "--json")
    eventually(lambda: finished_cubes() >= 3)
    workers[0].send_signal(signal.SIGKILL)
    at_the_kill = finished_cubes()
    out, err = process.communicate(timeout=120)
    assert (process.returncode, json.loads(out or "{}").get("count")) == (0, count), err
    assert at_the_kill < finished_cubes()


def test_no_workers_and_then_a_lost_scheduler_get_one_line_each():
    count = save_long_count()
    cluster = Cluster()
    words = *COUNTING, "--checkpoint", "ledger", "--quiet"
    process = start(*words, "--cluster", cluster.address)
    assert "has no workers; waiting" in process.stderr.readline()
    cluster.add_workers(1)
    eventually(lambda: finished_cubes() >= 2)
    cluster.scheduler.kill()
    assert process.wait(100) == 4
    message = f"csolve: lost the connection to the Dask scheduler at {cluster.address}\n"
    assert process.stderr.read() == message
    assert start(*words).communicate(timeout=100)[0] == f"{count}\n"


def test_a_life_search_gives_the_answers_that_it_gives_alone():
    cluster = Cluster()
    cluster.add_workers(2)
    on_cluster = "--cluster", cluster.address
    still_lifes = "life", "search", "--size", "5x5", "--period", 1, "--count"
    alone = ask(*still_lifes)
    spread = ask(*still_lifes, *on_cluster)
    assert (spread["count"], spread["distinct"]) == (alone["count"], alone["distinct"])
    ships = "life", "search", "--period", 4, "--shift", "1,1", *on_cluster
    assert ask(*ships, "--size", "4x4")["population"] == 5
    assert ask(*ships, "--size", "2x2", code=1)["cells"] is None


def test_heartbeats_go_on_while_a_solver_holds_the_lock():
    """Kissat takes no budget, so its cube never ends. Its worker must stay in touch even so."""
    cluster = Cluster()
    cluster.add_workers(1)
    start("tiles", hard_tiles(), "--solver", "kissat404", "--cluster", cluster.address)
    with Client(cluster.address, set_as_default=False) as client:
        eventually(lambda: any(client.processing().values()))

        def seconds_solving():
            import psutil

            return sum(child.cpu_times().user for child in psutil.Process().children())

        eventually(lambda: max(client.run(seconds_solving).values()) > 4)


def test_a_cluster_of_another_version_is_refused():
    Path("site").mkdir()
    older = "import distributed.versions as v; v._version_cached = lambda _: '2020.1.0'"
    write("site/sitecustomize.py", older)
    cluster = Cluster(PYTHONPATH=os.path.abspath("site"))
    (line,) = refusal("tiles", "framed-6x6", "--cluster", cluster.address).splitlines()
    assert "the cluster runs Dask 2020.1.0" in line
