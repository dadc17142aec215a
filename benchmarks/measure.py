"""Times one whole command, and takes its peak memory."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

CSOLVE = str(Path(sys.executable).with_name("csolve"))
Command = Sequence[object]


class Sample(NamedTuple):
    seconds: float
    megabytes: float  # of the largest process
    output: str
    capped: bool


def sample(command: Command, cap: float = 120, stdin: Path | None = None) -> Sample:
    with tempfile.TemporaryFile("w+") as out, open(stdin or os.devnull) as source:
        started = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdin=source, stdout=out)
        timer = threading.Timer(cap, process.kill)
        timer.start()
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        timer.cancel()
        out.seek(0)
        unit = 2**20 if sys.platform == "darwin" else 2**10
        return Sample(seconds, usage.ru_maxrss / unit, out.read(), seconds >= cap)


def in_turns(*commands: Command, rounds: int = 9) -> list[Sample]:
    """The median of each command. They take turns, so that a slow spell hits all alike."""
    by_round = [[sample(command) for command in commands] for _ in range(rounds)]
    by_command = zip(*by_round, strict=True)
    return [runs[0]._replace(seconds=median(run.seconds for run in runs)) for runs in by_command]


def fastest(ways: Mapping[str, Command], cap: float = 30) -> str:
    """The name of the quickest way to run a peer. Each is stopped once it can no longer win."""
    seconds: dict[str, float] = {}
    for name, command in ways.items():
        seconds[name] = sample(command, min([cap, *seconds.values()])).seconds
    return min(seconds, key=seconds.__getitem__)


def require(holds: object, complaint: str) -> None:
    if not holds:
        sys.exit(f"benchmark failed: {complaint}")


def verified(puzzle: object, run: Sample, **expected: object) -> dict[str, Any]:
    """The JSON answer, with these fields; any solution in it is replayed by `csolve check`."""
    answer: dict[str, Any] = json.loads(run.output)
    require(expected.items() <= answer.items(), f"{puzzle}: the answer lacks {expected}")
    if answer.get("moves") or answer.get("board") or answer.get("wrong"):
        check = [CSOLVE, "check", str(puzzle), "-", "--quiet"]
        done = subprocess.run(check, input=run.output, text=True, capture_output=True, check=False)
        require(done.returncode == 0, f"{puzzle}: {done.stdout}{done.stderr}")
    return answer
