"""The cores and the memory that this process may use. A container has fewer than its machine."""

import math
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

may_fork = False  # Only a program that knows that it has one thread may set this.
MEMBERSHIP = "/proc/self/cgroup"
CGROUPS = "/sys/fs/cgroup"
_VERSION_2 = ""  # Version 2 of cgroups has one tree, whose controller has no name.


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        available = len(os.sched_getaffinity(0))
    else:
        available = os.cpu_count() or 1
    quotas = [
        *_limits(_VERSION_2, "cpu.max"),
        *_limits("cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us"),
    ]
    for quota, period in quotas:
        available = min(available, math.ceil(quota / period))
    return available


def memory() -> int:
    import psutil

    available = psutil.virtual_memory().total
    limits = [*_limits(_VERSION_2, "memory.max"), *_limits("memory", "memory.limit_in_bytes")]
    for (limit,) in limits:
        available = min(available, limit)
    return available


@cache
def default_memory() -> int:
    """What engines may use if no limit is given."""
    return memory() * 3 // 4


def resident_bytes(pid: int, *, alone: bool = False) -> int:
    """The memory of a process and, unless `alone`, of its descendants.

    One in a session of its own does not count. That is the compiler, which is needed only once.
    """
    import psutil

    total = 0
    with suppress(psutil.Error, ProcessLookupError):
        process = psutil.Process(pid)
        descendants = [] if alone else process.children(recursive=True)
        for member in (process, *descendants):
            if member is process or _session_of(member.pid) == _session_of(pid):
                total += member.memory_info().rss
    return total


def _session_of(pid: int) -> int:
    return 0 if sys.platform == "win32" else os.getsid(pid)


def _limits(controller: str, *names: str) -> Iterator[list[int]]:
    """The numbers in these files, for our cgroup and each above it that sets a limit."""
    for folder in _cgroup_folders(controller):
        words = [word for name in names for word in _read(f"{folder}/{name}").split()]
        if words and all(map(str.isdigit, words)):  # "max" and -1 mean no limit.
            yield list(map(int, words))


def _cgroup_folders(controller: str) -> Iterator[str]:
    """The folders from the controller's root down to this process's own cgroup."""
    for line in _read(MEMBERSHIP).splitlines():
        _, controllers, path = line.split(":", 2)  # such as `3:cpu,cpuacct:/job`
        if controller in controllers.split(","):
            groups = path.rstrip("/").split("/")
            for depth in range(len(groups)):
                yield os.path.join(CGROUPS, controller, *groups[: depth + 1])


def _read(path: str) -> str:
    with suppress(OSError), open(path) as stream:
        return stream.read()
    return ""
