"""How an engine tells the runner what it has found, and what it has proved."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any, Literal

from csolve.solvers.settings import Progress
from csolve.solvers.statistics import metering

Kind = Literal[
    "ready",
    "large",
    "resumed",
    "progress",
    "solution",
    "relayed",
    "work",
    "statistics",
    "bound",
    "counted",
    "details",
    "done",  # with whether the engine has exhausted the question
    "gave up",
    "error",
]
Send = Callable[[Kind, Any], object]
GIVEN = "given"  # the finder of a solution that the user brought
_SECONDS_BETWEEN_NEWS = 0.1


class Reporter:
    """An engine's channel to the runner. Without `send`, its messages go nowhere.

    For an inline engine, `limit()` gives the reason to stop now, or "" if there is none.
    `may_hand_over` says that another inline engine follows, so this one may raise `HandOver`.
    """

    def __init__(
        self,
        send: Send = lambda *_: None,
        limit: Callable[[], str] = lambda: "",
        *,
        may_hand_over: bool = False,
    ) -> None:
        self._send = send
        self.limit = limit
        self.may_hand_over = may_hand_over
        self._last_progress_at = time.monotonic()
        self.is_exhausted = False

    def due(self) -> bool:
        """Whether enough time has passed to call `progress` again."""
        return time.monotonic() - self._last_progress_at >= _SECONDS_BETWEEN_NEWS

    def progress(
        self,
        text: str,
        *,
        detail: int = 0,
        bound: int | None = None,
        preview: object = None,
        share: float | None = None,
    ) -> None:
        """News for the user. It proves nothing."""
        self._last_progress_at = time.monotonic()
        self._send(
            "progress",
            Progress(text=text, detail=detail, bound=bound, preview=preview, share=share),
        )

    def too_large(self) -> None:
        """The question has turned out large, so the next engine should join now."""
        self._send("large", None)

    def resumed(self) -> None:
        """All that the checkpoint held has been reported, so the timeout may now end the work."""
        self._send("resumed", None)

    def warn(self, text: str) -> None:
        self._send("progress", Progress(text=text, warning=True))

    def solution(self, solution: object) -> None:
        self._send("solution", solution)

    def relay(self, finder: str, solution: object) -> None:
        """A solution that this engine passes on, and did not find itself."""
        self._send("relayed", (finder, solution))

    def work(self, placements: int) -> None:
        """How many steps a search has taken so far. The work of a solver is metered instead."""
        self._send("work", placements)

    def bound(self, least: int, text: str = "", preview: object = None) -> None:
        """The engine has proved that no solution costs less than this."""
        self._send("bound", least)
        if text:
            self.progress(text, detail=1, bound=least, preview=preview)

    def exhausted(self) -> None:
        """The engine has been through the whole question, and has reported all that it found.

        Every "no", every count and every "there are no more" rests on this call, so only code that
        is complete by construction may make it. An engine that returns without it proves nothing.
        """
        self.is_exhausted = True

    def counted(self, solutions: int) -> None:
        """An unfinished count has come this far."""
        self._send("counted", solutions)

    def details(self, details: object) -> None:
        """What else the task wants to know, such as a count. It replaces earlier details."""
        self._send("details", details)


def with_statistics(work: Callable[[Reporter], None], send: Send, **more: Any) -> bool:
    """Run an engine, whose statistics go ahead of all its news. True if it was exhaustive.

    `more` is for its `Reporter`.
    """
    with metering(partial(send, "statistics")) as meter:

        def send_after_reading(kind: Kind, content: Any) -> None:
            meter.send_reading()
            send(kind, content)

        report = Reporter(send_after_reading, **more)
        work(report)
        meter.send_reading()
    return report.is_exhausted
