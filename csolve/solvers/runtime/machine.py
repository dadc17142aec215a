"""The cores and the memory that this process may use. A container has fewer than its machine."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

may_fork = False  # Only a program that knows that it has one thread may set this.
MEMBERSHIP, CGROUPS = "/proc/self/cgroup", "/sys/fs/cgroup"


def cores() -> int:
    own = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    quotas = [*_limits("", "cpu.max"), *_limits("cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us")]
    return min([own, *(math.ceil(quota / period) for quota, period in quotas)])


def memory() -> int:
    import psutil

    limits = [*_limits("", "memory.max"), *_limits("memory", "memory.limit_in_bytes")]
    return min([psutil.virtual_memory().total, *(limit for (limit,) in limits)])


@cache
def default_memory() -> int:
    """What engines may use if no limit is given."""
    return memory() * 3 // 4


def resident_bytes(pid: int, *, alone: bool = False) -> int:
    """The memory of a process and, unless `alone`, of all its descendants."""
    import psutil

    total = 0
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        for member in [process] if alone else [process, *process.children(recursive=True)]:
            total += member.memory_info().rss
    return total


def _limits(controller: str, *names: str) -> Iterator[list[int]]:
    """The numbers in these files, for our cgroup and each above it that sets a limit.

    Version 2 of cgroups has one tree, whose controller has no name.
    """
    for line in _read(MEMBERSHIP).splitlines():
        _, controllers, path = line.split(":", 2)
        groups = path.rstrip("/").split("/")
        for depth in range(len(groups)) if controller in controllers.split(",") else ():
            folder = os.path.join(CGROUPS, controller, *groups[: depth + 1])
            words = [word for name in names for word in _read(f"{folder}/{name}").split()]
            if words and all(map(str.isdigit, words)):  # "max" and -1 mean no limit.
                yield list(map(int, words))


def _read(path: str) -> str:
    with suppress(OSError), open(path) as stream:
        return stream.read()
    return ""
