"""Somewhere to run cubes: local processes, or a Dask cluster."""

import multiprocessing
import os
import sys
from collections.abc import Callable, Iterator
from concurrent import futures
from contextlib import contextmanager

from csolve.base.errors import OptionError
from csolve.solvers.lifeline import end_with_parent
from csolve.solvers.settings import Settings

_CONNECT_SECONDS = 10


@contextmanager
def open_pool(settings: Settings) -> Iterator[tuple[futures.Executor, Callable[[], int]]]:
    """An executor, and how many cubes it runs at once, which on a cluster can change."""
    if settings.cluster is None:
        jobs = settings.jobs or 1
        context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
        pool = futures.ProcessPoolExecutor(jobs, context, end_with_parent, (os.getpid(),))
        try:
            yield pool, lambda: jobs
        finally:
            for process in context.active_children():
                process.kill()
            pool.shutdown(cancel_futures=True)
        return
    try:
        from distributed import Client
    except ImportError:
        raise OptionError("`cluster` needs Dask: install csolve's extra, '.[cluster]'") from None
    try:
        client = Client(settings.cluster, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise OptionError(f"no Dask scheduler answers at {settings.cluster}: {error}") from None
    with client:
        yield (
            client.get_executor(pure=False),
            lambda: settings.jobs or sum(client.nthreads().values()),
        )
