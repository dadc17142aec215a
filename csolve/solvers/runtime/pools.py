"""Somewhere to run cubes: local processes, or a Dask cluster."""

import multiprocessing
import os
import sys
from collections.abc import Callable, Iterator
from concurrent import futures
from contextlib import contextmanager
from typing import Any, NamedTuple

from csolve.solvers.runtime.parent_death import end_with_parent

_MOST_ON_WINDOWS = 61  # the most processes that `ProcessPoolExecutor` accepts there


class Pool(NamedTuple):
    """`submit` takes a function and its arguments. `capacity` is how many can run at once."""

    submit: Callable[..., futures.Future[Any]]
    capacity: Callable[[], int]


@contextmanager
def local_pool(jobs: int) -> Iterator[Pool]:
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_ON_WINDOWS)
    executor = futures.ProcessPoolExecutor(
        max_workers=jobs, mp_context=context, initializer=end_with_parent, initargs=(os.getpid(),)
    )
    try:
        yield Pool(executor.submit, lambda: jobs)
    finally:
        for process in context.active_children():
            process.kill()
        executor.shutdown(cancel_futures=True)
