"""Runs engines side by side and against the limits. The first to settle it ends the others."""

import math
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from multiprocessing.connection import wait
from typing import Any, NamedTuple

from csolve import catalog
from csolve.base.errors import GaveUp, HandOver, TooLargeError
from csolve.solvers.reporter import Kind, Reporter
from csolve.solvers.runtime import machine
from csolve.solvers.runtime.worker import Worker
from csolve.solvers.settings import Clock, Progress, Settings

Listener = Callable[[str, Kind, Any], bool]  # It hears an engine's news, and may say "enough".
_TICK = 0.1
_FAR_BEHIND = 10
_SECONDS_TO_FINISH = 0.02


def until_exhausted(_engine: str, kind: Kind, content: Any) -> bool:
    """A listener that wants only to hear that the work is complete."""
    return kind == "done" and content


class Entrant(NamedTuple):
    engine: catalog.Engine
    settings: Settings


class _Enough(Exception):
    """Ends an inline engine, which cannot be killed as a worker is."""


def _without_verdict(engine: str) -> GaveUp:
    return GaveUp(f"the {engine} engine ended without a verdict")


class Portfolio:
    """`engine` is the one that ended the work, or that was running at a limit."""

    def __init__(self, question: object, clock: Clock, listen: Listener) -> None:
        self._question, self._clock, self._listen = question, clock, listen
        self._running: list[Worker] = []
        self._bounds: dict[str, int] = {}
        self.engine = "none"

    def run(self, entrants: Sequence[Entrant]) -> None:
        """Return when the listener has enough. Every other way of ending raises an exception."""
        if entrants[0].engine.inline:
            with suppress(_Enough):
                self._in_turn(entrants)
            return
        with ExitStack() as stack:
            scratch = ""
            if any(own.solver_command or own.proof or own.splits for _, own in entrants):
                scratch = stack.enter_context(tempfile.TemporaryDirectory(prefix="csolve-"))
            try:
                self._race(list(entrants), scratch)
            finally:
                for worker in self._running:
                    worker.stop()

    def _in_turn(self, entrants: Sequence[Entrant]) -> None:
        for entrant in entrants:
            self.engine = entrant.engine.name
            is_last = entrant is entrants[-1]
            report = Reporter(self._hear_inline, self._clock.limit, may_hand_over=not is_last)
            try:
                catalog.load(entrant.engine.entry)(self._question, entrant.settings, report)
            except HandOver as rest:
                self._question = rest.question
            else:
                self._hear_inline("done", report.is_exhausted)
        raise _without_verdict(self.engine)

    def _hear_inline(self, kind: Kind, content: Any) -> None:
        if self._hear(self.engine, kind, content):
            raise _Enough

    def _hear(self, engine: str, kind: Kind, content: Any) -> bool:
        if kind == "bound":
            self._bounds[engine] = content
        if kind == "progress":
            self._clock.tell(content, engine)
            return False
        return self._listen(engine, kind, content)

    def _race(self, waiting: list[Entrant], scratch: str) -> None:
        clock, running = self._clock, self._running
        began = last_tick = last_look = clock.seconds
        retiring = {engine.name for engine, _ in waiting if engine.retires}
        failure: Exception = GaveUp("no engine can do this")
        while waiting or running:
            if running and not running[0].ready:
                clock.excused += clock.seconds - last_look
            last_look = clock.seconds
            clock.require_time()
            if waiting and (not running or clock.seconds - began >= (waiting[0].engine.joins or 0)):
                engine, settings = waiting.pop(0)
                running.append(Worker.start(engine, self._question, settings, scratch))
            self.engine = running[0].engine
            wait([worker.line for worker in running], _TICK / 2)
            for worker in [worker for worker in running if worker.has_news()]:
                kind, content = worker.receive()
                if kind == "ready":
                    worker.ready = True
                elif kind == "large":
                    began = -math.inf
                elif kind == "gave up" or (kind == "error" and isinstance(content, TooLargeError)):
                    # A formula that is too large for one engine leaves the work to the others.
                    failure = GaveUp(content) if kind == "gave up" else content
                    self._drop(worker)
                elif kind == "error":
                    raise content
                elif self._hear(worker.engine, kind, content):
                    self.engine = worker.engine
                    self._let_finish(worker, kind)
                    return
                elif kind == "done":
                    failure = _without_verdict(worker.engine)
                    self._let_finish(worker, kind)
            if running and clock.seconds >= last_tick + _TICK:
                last_tick = clock.seconds
                clock.tell(Progress(text=""), running[-1].engine)
                for worker in [
                    w for w in running if w.engine in retiring and self._is_far_behind(w)
                ]:
                    self._drop(worker)
                if largest := self._past_memory_limit():
                    failure = GaveUp("the memory limit was reached")
                    self._drop(largest)
        raise failure

    def _is_far_behind(self, worker: Worker) -> bool:
        own, best = (
            self._bounds.get(worker.engine, 0),
            max(self._bounds.get(w.engine, 0) for w in self._running),
        )
        return best - own >= max(_FAR_BEHIND, own // 2)

    def _drop(self, worker: Worker) -> None:
        worker.stop()
        self._running.remove(worker)

    def _let_finish(self, worker: Worker, kind: Kind) -> None:
        """An engine that has given enough is mostly about to return, and can then be kept."""
        deadline = time.monotonic() + (0 if machine.may_fork else _SECONDS_TO_FINISH)
        while kind != "done" and (left := deadline - time.monotonic()) > 0:
            if worker.line.poll(left):
                kind, _ = worker.receive()
        if kind == "done":
            self._running.remove(worker)
            worker.release()

    def _past_memory_limit(self) -> Worker | None:
        """The largest worker, if together they hold too much."""
        limit = self._clock.settings.memory
        if limit is None and self._clock.seconds < 1:
            return None
        sizes = {worker: machine.resident_bytes(worker.process.pid) for worker in self._running}
        if sum(sizes.values()) <= (limit or machine.default_memory()):
            return None
        return max(sizes, key=sizes.__getitem__)
