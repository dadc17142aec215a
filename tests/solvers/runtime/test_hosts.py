"""The library inside other programs, and the limits of the machine that it finds itself on."""

import os
import subprocess
import sys
import textwrap
from pathlib import Path

import psutil
import pytest
from helpers import all_ended, hard_tiles, launch, planted, workers_of, write

import csolve
from csolve import Settings
from csolve.solvers.runtime import machine, worker

PRELUDE = """
import csolve, multiprocessing, os
def solve(settings=None):
    return csolve.solve_klotski(csolve.load_klotski("moving-day"), settings).length
"""


HOSTS = {
    "threads": """
        from concurrent.futures import ThreadPoolExecutor
        print(max(ThreadPoolExecutor(3).map(solve, [None] * 12)))
    """,
    "a pool, after the parent has kept a worker": """
        solve()
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(max(*pool.map(solve, [None] * 6), solve()))
    """,
    "spawn with no main guard": """
        multiprocessing.set_start_method("spawn")
        board = csolve.load_tiles("framed-6x6")
        assert csolve.solve_tiles(board, csolve.Settings(engine="search", jobs=2), count=True).count
        print(solve())
    """,
    "a caller with much memory": """
        ballast = b"x" * 400 * 2**20
        puzzle = csolve.load_klotski("ane-rouge")
        assert csolve.solve_klotski(puzzle, csolve.Settings(memory=300 * 2**20)).length == 116
        print(solve())
    """,
    "classes of its own": """
        import enum
        class Metric(enum.StrEnum):
            STEP = "step"
        class Mine(csolve.Settings):
            pass
        puzzle = csolve.load_klotski("moving-day")
        print(csolve.solve_klotski(puzzle, Mine(progress=lambda _: 0), metric=Metric.STEP).length)
    """,
    "a folder that is gone": """
        import sys
        sys.path.append("")
        os.mkdir("gone")
        os.chdir("gone")
        os.rmdir("../gone")
        print(solve())
    """,
    "a slow interpreter, whose start is not the task's time": """
        open("sitecustomize.py", "w").write("import time; time.sleep(6)")
        os.environ["PYTHONPATH"] = os.getcwd()
        print(solve(csolve.Settings(timeout=5)))
    """,
    "a folder with modules of its own": """
        open("pickle.py", "w").write("raise SystemExit")
        print(solve())
    """,
}


@pytest.mark.slow
@pytest.mark.parametrize("host", HOSTS)
def test_the_library_works_in(host):
    Path("program").mkdir()
    script = write("program/host.py", PRELUDE + textwrap.dedent(HOSTS[host]))
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout, done.stderr) == (0, "17\n", "")


def children():
    return {child.pid for child in psutil.Process().children()}


def test_a_worker_is_kept_and_a_dead_one_is_replaced():
    def solve(**settings):
        answer = csolve.solve_tiles(planted(2, 9), Settings(engine="sat", **settings), count=True)
        assert answer.count
        return children() - others

    worker.stop_idle()
    others = children()
    (kept,) = solve()
    assert solve() == solve(memory=2**30) == {kept}
    psutil.Process(kept).kill()
    assert all_ended([psutil.Process(kept)])
    (new,) = solve()
    assert new != kept


def test_a_busy_worker_ends_with_its_host_but_not_with_the_thread_that_started_it():
    program = f"""{PRELUDE}
import threading
first = threading.Thread(target=solve)
first.start()
first.join()
def tell(news):
    print(flush=True)
settings = csolve.Settings(engine="sat", progress=tell)
csolve.solve_tiles(csolve.load_tiles({hard_tiles()!r}), settings)
"""
    process = launch([sys.executable, "-c", program], stdout=subprocess.PIPE)
    assert all(process.stdout.readline() for _ in range(5))
    workers = workers_of(process)
    process.kill()
    process.communicate()
    assert all_ended(workers)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("membership", "files", "cores", "memory"),
    [
        (
            "0::/a/b",
            {"a/b/memory.max": "max", "a/memory.max": "5000", "cpu.max": "250 100"},
            3,
            5000,
        ),
        ("0::/gone", {"memory.max": "7000", "cpu.max": "max 100"}, 8, 7000),
        (
            "4:memory:/job\n3:cpu,cpuacct:/job\n1:name=systemd:/",
            {
                "memory/job/memory.limit_in_bytes": "9000",
                "memory/memory.limit_in_bytes": str(2**63),
                "cpu/job/cpu.cfs_quota_us": "50000",
                "cpu/job/cpu.cfs_period_us": "100000",
                "cpu/cpu.cfs_quota_us": "-1",
                "cpu/cpu.cfs_period_us": "100000",
            },
            1,
            9000,
        ),
    ],
)
def test_default_limits_follow_the_cgroup_and_affinity(
    monkeypatch, membership, files, cores, memory
):
    for name, text in files.items():
        Path("groups", name).parent.mkdir(parents=True, exist_ok=True)
        write(f"groups/{name}", f"{text}\n")
    monkeypatch.setattr(machine, "MEMBERSHIP", write("membership", membership))
    monkeypatch.setattr(machine, "CGROUPS", "groups")
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(8)), raising=False)
    assert (machine.cores(), machine.memory()) == (cores, memory)
    monkeypatch.setattr(machine, "default_memory", machine.default_memory.__wrapped__)
    assert csolve.solve_tiles(planted(12, 9)).reason == "the memory limit was reached"
