"""Runs engines side by side and against the limits. The first to finish ends the others."""

import math
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from multiprocessing.connection import wait
from typing import Any, NamedTuple

from csolve.base.errors import GaveUp, HandOver, TooLargeError
from csolve.solvers.engine import Engine
from csolve.solvers.reporter import Kind, with_statistics
from csolve.solvers.runtime import machine, memory_limit
from csolve.solvers.runtime.worker import Worker
from csolve.solvers.settings import Clock, Progress, Settings

# It receives an engine's name and one message of it, and returns True once it has enough.
Listener = Callable[[str, Kind, Any], bool]
_TICK = 0.1  # seconds between checks of the workers
_FAR_BEHIND = 10  # An engine retires only if its bound is at least this far below the best.
_SECONDS_TO_FINISH = 0.02


def until_exhausted(_engine: str, kind: Kind, content: Any) -> bool:
    """A listener that has enough only when an engine has been through the whole question."""
    return kind == "done" and content


class Entrant(NamedTuple):
    engine: Engine
    settings: Settings


class _Enough(Exception):
    """Ends an inline engine, which cannot be killed as a worker is."""


def _without_verdict(engine: str) -> GaveUp:
    return GaveUp(f"the {engine} engine ended without a verdict")


def _makes_files_or_processes(entrant: Entrant) -> bool:
    engine, settings = entrant
    has_cubes = settings.splits and "cluster" in engine.supports
    return bool(settings.solver_command or settings.proof or settings.checkpoint or has_cubes)


class Portfolio:
    """`engine` is the one that ended the work, or that was running at a limit."""

    def __init__(self, question: object, clock: Clock, listen: Listener) -> None:
        self._question = question
        self._clock = clock
        self._listen = listen
        self._waiting: list[Entrant] = []
        self._running: list[Worker] = []
        self._bounds: dict[str, int] = {}
        self._began = 0.0  # Engines join so many seconds after this.
        self._failure: Exception = GaveUp("no engine can do this")  # why the last one dropped out
        self.engine = "none"

    def run(self, entrants: Sequence[Entrant]) -> None:
        """Return when the listener has enough. Every other way of ending raises an exception."""
        if entrants[0].engine.inline:
            with suppress(_Enough):
                self._in_turn(entrants)
            return
        with ExitStack() as stack:
            scratch = ""
            if any(map(_makes_files_or_processes, entrants)):
                scratch = stack.enter_context(tempfile.TemporaryDirectory(prefix="csolve-"))
            try:
                self._race(entrants, scratch)
            finally:
                self._clock.is_resuming = False
                for worker in self._running:
                    worker.stop()

    def _in_turn(self, entrants: Sequence[Entrant]) -> None:
        """Run inline engines one after another, in this process."""
        for entrant in entrants:
            self.engine = entrant.engine.name
            is_last = entrant is entrants[-1]
            work = partial(entrant.engine.load(), self._question, entrant.settings)
            try:
                is_exhausted = with_statistics(
                    work, self._receive_inline, limit=self._clock.limit, may_hand_over=not is_last
                )
            except HandOver as rest:
                self._question = rest.question
            else:
                self._receive_inline("done", is_exhausted)
        raise _without_verdict(self.engine)

    def _receive_inline(self, kind: Kind, content: Any) -> None:
        if self._pass_on(self.engine, kind, content):
            raise _Enough

    def _pass_on(self, engine: str, kind: Kind, content: Any) -> bool:
        """Give progress to the user, and all else to the listener. True if that has enough."""
        if kind == "bound":
            self._bounds[engine] = content
        if kind == "progress":
            self._clock.tell(content, engine)
            return False
        return self._listen(engine, kind, content)

    def _race(self, entrants: Sequence[Entrant], scratch: str) -> None:
        """Run each engine in a worker, from its time to join."""
        clock = self._clock
        self._waiting = list(entrants)
        self._began = clock.seconds
        last_tick = self._began
        last_pass = self._began
        retiring = {engine.name for engine, _ in entrants if engine.retires}
        while self._waiting or self._running:
            if self._running and not self._running[0].ready:
                # The first worker is still starting, which does not count towards the timeout.
                clock.startup_seconds += clock.seconds - last_pass
            last_pass = clock.seconds
            clock.require_time()
            self._start_next_if_due(scratch)
            self.engine = self._running[0].engine
            for worker in self._wait_for_news():
                if self._receive_from(worker):
                    return
            if self._running and clock.seconds >= last_tick + _TICK:
                last_tick = clock.seconds
                heartbeat = Progress(text="")  # It keeps a live display's clock running.
                clock.tell(heartbeat, self._running[-1].engine)
                self._retire_far_behind(retiring)
                self._enforce_memory_limit()
        raise self._failure

    def _start_next_if_due(self, scratch: str) -> None:
        if not self._waiting:
            return
        engine, settings = self._waiting[0]
        is_due = self._clock.seconds - self._began >= (engine.joins or 0)
        if is_due or not self._running:
            del self._waiting[0]
            self._running.append(Worker.start(engine, self._question, settings, scratch))

    def _wait_for_news(self) -> list[Worker]:
        wait([worker.pipe for worker in self._running], timeout=_TICK / 2)
        return [worker for worker in self._running if worker.has_news()]

    def _receive_from(self, worker: Worker) -> bool:
        """Act on the worker's next message. True if the listener then has enough."""
        kind, content = worker.receive()
        if kind == "ready":
            worker.ready = True
        elif kind == "large":
            self._began = -math.inf  # Every waiting engine is then due.
        elif kind == "resumed":
            self._clock.is_resuming = False
        elif kind == "gave up":
            self._failure = GaveUp(content)
            self._drop(worker)
        elif kind == "error" and isinstance(content, TooLargeError):
            # A formula that is too large for one engine leaves the work to the others.
            self._failure = content
            self._drop(worker)
        elif kind == "error":
            raise content
        elif self._pass_on(worker.engine, kind, content):
            self.engine = worker.engine
            self._let_finish(worker, kind)
            return True
        elif kind == "done":
            self._failure = _without_verdict(worker.engine)
            self._let_finish(worker, kind)
        return False

    def _retire_far_behind(self, retiring: set[str]) -> None:
        """Stop those of these engines whose bound is far below that of another running one."""
        bounds = {worker: self._bounds.get(worker.engine, 0) for worker in self._running}
        best = max(bounds.values())
        for worker, bound in bounds.items():
            if worker.engine in retiring and best - bound >= max(_FAR_BEHIND, bound // 2):
                self._drop(worker)

    def _drop(self, worker: Worker) -> None:
        worker.stop()
        self._running.remove(worker)

    def _let_finish(self, worker: Worker, kind: Kind) -> None:
        """Release the worker for another task, if its engine is done or returns very soon.

        Most engines return right after their last solution, so a short wait saves starting a new
        interpreter. A forked worker is cheap to replace, and is not waited for.
        """
        deadline = time.monotonic() + (0 if machine.may_fork else _SECONDS_TO_FINISH)
        while kind != "done":
            seconds_left = deadline - time.monotonic()
            if seconds_left <= 0:
                return
            if worker.pipe.poll(seconds_left):
                kind, _ = worker.receive()
        self._running.remove(worker)
        worker.release()

    def _enforce_memory_limit(self) -> None:
        """Stop the largest worker, if together they hold too much."""
        limit = self._clock.settings.memory
        if limit is None and self._clock.seconds < 1:  # A short run is spared the measuring.
            return
        sizes = {worker: machine.resident_bytes(worker.process.pid) for worker in self._running}
        if sum(sizes.values()) > (limit or machine.default_memory()):
            self._failure = GaveUp(memory_limit.NO_MEMORY)
            self._drop(max(sizes, key=lambda worker: sizes[worker]))
