"""The memory limit of a command whose engines run in its own process.

A worker that passes the limit is killed, but a command cannot do that to itself. Nor can estimates
cover every reader, engine and writer. So Linux is asked to refuse the allocation that would pass
the limit, and Python then raises `MemoryError` before the memory is taken.

This binds the whole process, so only the command line sets a limit. Without one, and on other
systems, nothing here has any effect.
"""

import math
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from csolve.base.errors import GaveUp
from csolve.solvers.runtime import machine

NO_MEMORY = "the memory limit was reached"
_CODE_BYTES = 24 * 2**20  # Code is read in as it is used, and the system does not count it as data.
_LEAST_ROOM = 16 * 2**20  # enough to read a small pattern, or to give a verdict
_NUMBA_BYTES = 115 * 2**20  # to load it, with the smallest store

_limit: int | None = None
_inherited = (0, 0)  # the system's soft and hard limits on data, as the process found them


def set_limit(limit: int | None) -> None:
    """Keep the resident memory within so many bytes from now on. None ends that."""
    global _limit, _inherited
    if sys.platform != "linux" or limit == _limit:
        return
    import resource

    if _limit is None:
        _inherited = resource.getrlimit(resource.RLIMIT_DATA)
    resource.setrlimit(resource.RLIMIT_DATA, _inherited)
    _limit = limit
    remeasure()


def room() -> float:
    """How many more bytes the process may take."""
    if _limit is None:
        return math.inf
    used = _CODE_BYTES + machine.resident_bytes(os.getpid(), alone=True)
    return max(_LEAST_ROOM, _limit - used)


def has_room_for_numba() -> bool:
    """It must not be loaded otherwise, since it aborts where an allocation fails."""
    return "numba" in sys.modules or room() >= _NUMBA_BYTES


def remeasure(untouched: int = 0) -> None:
    """Measure the process again, as is needed when it has loaded a large library.

    Our limit is on resident memory, but the system's is on allocated memory. So the system's is
    set to what is allocated now plus the `room` that is left. `untouched` allows for bytes that are
    about to be allocated and will never become resident.
    """
    if sys.platform != "linux" or _limit is None:
        return
    import resource

    import psutil

    soft, hard = _inherited
    allocated = psutil.Process().memory_info().data
    wanted = allocated + int(room()) + untouched
    allowed = sys.maxsize if soft == resource.RLIM_INFINITY else soft
    resource.setrlimit(resource.RLIMIT_DATA, (min(wanted, allowed), hard))


@contextmanager
def lifted() -> Iterator[None]:
    """Suspend the limit, to start a process that must not inherit it."""
    limit = _limit
    set_limit(None)
    try:
        yield
    finally:
        set_limit(limit)


@contextmanager
def stops_without_memory() -> Iterator[None]:
    """An engine that is refused memory has met a limit, and has not crashed."""
    try:
        yield
    except MemoryError:
        raise GaveUp(NO_MEMORY) from None
