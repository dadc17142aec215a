"""Runs engines against each other and against the limits. The first to finish wins.

A named engine is a race of one. Under `auto`, SAT starts and search joins after a head start.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from multiprocessing.connection import wait
from typing import Any, Generic, TypeVar

from csolve.base.errors import InputError, SolverError
from csolve.solvers.settings import Progress, Settings
from csolve.solvers.worker import Reporter, Worker

T = TypeVar("T")
_TICK = 0.1
_SHARE_OF_MACHINE = 0.75


@dataclass
class Outcome(Generic[T]):
    """`result` is None when a limit, named by `reason`, or the caller ended the race."""

    engine: str
    result: T | None = None
    reason: str = ""
    bounds: dict[str, int] = field(default_factory=dict)  # the best that each engine proved


class Run:
    """One command's clock. All its races share the timeout."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._started = time.monotonic()

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    @property
    def late(self) -> bool:
        return self.settings.timeout is not None and self.seconds >= self.settings.timeout

    def tell(self, news: Progress, engine: str) -> None:
        if self.settings.progress:
            self.settings.progress(replace(news, engine=engine, seconds=self.seconds))

    def choose(
        self,
        engines: Mapping[str, Callable[[Reporter], T]],
        head_start: float = 0,
        on_found: Callable[[str, Any], bool] | None = None,
    ) -> Outcome[T]:
        """Run the engine that the settings name; for `auto`, race `sat` and any `search`."""
        name = self.settings.engine
        if name != "auto" and name not in engines:
            raise InputError(f"--engine {name} cannot do this: use {' or '.join(engines)}")
        names = [name] if name != "auto" else [n for n in ("sat", "search") if n in engines]
        return self.race({name: engines[name] for name in names}, head_start, on_found)

    def race(
        self,
        engines: Mapping[str, Callable[[Reporter], T]],
        head_start: float = 0,
        on_found: Callable[[str, Any], bool] | None = None,
    ) -> Outcome[T]:
        """Start the first engine, and the others after `head_start` seconds.

        `on_found` gets each solution with its engine's name, and returns True to end the race.
        """
        outcome: Outcome[T] = Outcome(next(iter(engines)))
        waiting, join_at = list(engines), self.seconds + head_start
        running: list[Worker] = []
        next_tick = self.seconds + _TICK
        with ExitStack() as stack:
            scratch = self._scratch(stack)
            while waiting or running:
                if self.late:
                    outcome.reason = "the time limit was reached"
                    outcome.engine = running[0].engine if running else outcome.engine
                    break
                if waiting and (not running or self.seconds >= join_at):
                    name = waiting.pop(0)
                    running.append(worker := Worker(name, engines[name], scratch))
                    stack.callback(worker.stop)
                    worker.start()
                ends = {end: w for w in running for end in (w.line, w.process.sentinel)}
                for worker in dict.fromkeys(ends[end] for end in wait(list(ends), _TICK / 2)):
                    kind, content = worker.receive()
                    if kind == "progress":
                        if content.bound is not None:
                            before = outcome.bounds.get(worker.engine, 0)
                            outcome.bounds[worker.engine] = max(before, content.bound)
                        self.tell(content, worker.engine)
                    elif kind == "result":
                        return Outcome(worker.engine, content, "", outcome.bounds)
                    elif kind == "found":
                        if on_found and on_found(worker.engine, content):
                            return Outcome(worker.engine, None, "", outcome.bounds)
                    elif kind == "gave up" or (
                        isinstance(content, InputError) and len(engines) > 1
                    ):
                        # A formula that is too large for one engine leaves the race to the other.
                        outcome.reason = str(content)
                        running.remove(worker)
                        if kind == "error" and not running and not waiting:
                            raise content
                    else:
                        raise content
                if running and self.seconds >= next_tick:
                    next_tick = self.seconds + _TICK
                    self.tell(Progress(text=""), running[-1].engine)
                    if self._shed_largest(running):
                        outcome.reason = "the memory limit was reached"
        return outcome

    def _scratch(self, stack: ExitStack) -> str:
        if not (self.settings.solver_command or self.settings.proof or self.settings.splits):
            return ""
        import tempfile

        return stack.enter_context(tempfile.TemporaryDirectory(prefix="csolve-"))

    def _shed_largest(self, running: list[Worker]) -> bool:
        """Stop the largest worker if together they pass the memory limit."""
        if self.settings.memory is None and self.seconds < 1:
            return False
        sizes = {worker: worker.memory() for worker in running}
        if sum(sizes.values()) <= memory_limit(self.settings):
            return False
        largest = max(sizes, key=sizes.__getitem__)
        largest.stop()
        running.remove(largest)
        return True


def memory_limit(settings: Settings) -> int:
    if settings.memory is not None:
        return settings.memory
    import psutil

    return int(psutil.virtual_memory().total * _SHARE_OF_MACHINE)


def require_verified(faults: list[str], engine: str) -> None:
    """Every solution passes through here, with what the rules say of it, before it is shown."""
    if faults:
        raise SolverError(f"self-check failed on the answer of the {engine} engine: {faults[0]}")
