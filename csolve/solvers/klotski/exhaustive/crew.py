"""Jobs that helper threads start in order, and that their owner does itself rather than wait."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, Generic, TypeVar

R = TypeVar("R")


class _Job(Generic[R]):
    def __init__(self, function: Callable[[], R], pool: ThreadPoolExecutor | None) -> None:
        self._function = function
        self.future = pool.submit(function) if pool else None
        self._results: list[R] = []

    @property
    def is_done(self) -> bool:
        return bool(self._results) or (self.future is not None and self.future.done())

    def do_unless_started(self) -> None:
        if not self._results and (self.future is None or self.future.cancel()):
            self.future = None
            self._results.append(self._function())

    def result(self) -> R:
        return self._results[0] if self.future is None else self.future.result()


class Crew(Generic[R]):
    """With one thread there are no helpers, and each job is done when its result is taken."""

    def __init__(self, threads: int) -> None:
        self.threads = threads
        self._pool = ThreadPoolExecutor(threads - 1) if threads > 1 else None
        self._jobs: deque[_Job[R]] = deque()
        self._chores: list[Future[None]] = []

    def hand_over(self, chore: Callable[[], None]) -> None:
        """A helper does this, if there is one. `finish` waits for it."""
        if self._pool:
            self._chores.append(self._pool.submit(chore))
        else:
            chore()

    def add(self, function: Callable[[], R], *, is_shared: bool = True) -> None:
        """A job that is not worth waking a helper for is not shared."""
        self._jobs.append(_Job(function, self._pool if is_shared else None))

    def take(self) -> R:
        """The result of the oldest job."""
        for job in self._jobs:
            if self._jobs[0].is_done:
                break
            job.do_unless_started()
        return self._jobs.popleft().result()

    def finish(self) -> None:
        """Return once no job is left to do. The results stay."""
        for job in self._jobs:
            job.do_unless_started()
        for job in self._jobs:
            job.result()
        while self._chores:
            self._chores.pop().result()

    def abandon(self) -> None:
        """Forget the jobs, and return once none is running."""
        running: list[Future[Any]] = [
            job.future for job in self._jobs if job.future and not job.future.cancel()
        ]
        self._jobs.clear()
        if running or self._chores:
            wait([*running, *self._chores])
