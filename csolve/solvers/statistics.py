"""Adds up the work of all the solvers that one engine uses, so that no engine need report it."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import reduce
from typing import NotRequired, Protocol, TypedDict
from weakref import WeakSet

_SECONDS_BETWEEN_READINGS = 0.1


class Statistics(TypedDict):
    """The calls and conflicts are totals. All else is about the largest formula."""

    solver: str
    variables: int
    clauses: int
    calls: int
    conflicts: NotRequired[int]
    rules: dict[str, int]


class Metered(Protocol):
    def statistics(self) -> Statistics: ...


def combined(one: Statistics, other: Statistics) -> Statistics:
    total = (other if other["clauses"] > one["clauses"] else one).copy()
    total["calls"] = one["calls"] + other["calls"]
    if "conflicts" in one or "conflicts" in other:
        total["conflicts"] = one.get("conflicts", 0) + other.get("conflicts", 0)
    return total


class Meter:
    """`send` gets each new reading. The meter keeps no solver alive."""

    def __init__(self, send: Callable[[Statistics], object]) -> None:
        self._send = send
        self._running: WeakSet[Metered] = WeakSet()
        self._finished: Statistics | None = None
        self._last_sent: Statistics | None = None
        self._next_reading_at = 0.0

    def watch(self, solver: Metered) -> None:
        """Take in a solver at its first call, which a limit may end without any further news."""
        self._running.add(solver)
        if time.monotonic() >= self._next_reading_at:
            self.send_reading()

    def add(self, finished: Statistics | None) -> None:
        """Take in the work of a solver that is gone, or of another process."""
        if finished is not None:
            self._finished = combined(self._finished, finished) if self._finished else finished

    def read(self) -> Statistics | None:
        """None if no solver has been called."""
        parts = [solver.statistics() for solver in self._running]
        if self._finished is not None:
            parts.append(self._finished)
        return reduce(combined, parts) if parts else None

    def send_reading(self) -> None:
        reading = self.read()
        if reading is not None and reading != self._last_sent:
            self._last_sent = reading
            self._next_reading_at = time.monotonic() + _SECONDS_BETWEEN_READINGS
            self._send(reading)


_current: ContextVar[Meter | None] = ContextVar("meter", default=None)


def current_meter() -> Meter:
    """Outside `metering`, this is one that nobody reads."""
    return _current.get() or Meter(lambda _: None)


@contextmanager
def metering(send: Callable[[Statistics], object] = lambda _: None) -> Iterator[Meter]:
    """A meter for the solvers that this thread calls inside the block."""
    meter = Meter(send)
    token = _current.set(meter)
    try:
        yield meter
    finally:
        _current.reset(token)
