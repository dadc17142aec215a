"""The time limit on reading and drawing, which run in the command's own process."""

import signal
import sys
from typing import NoReturn

_MOST_SECONDS = 10**8  # The system's timer refuses very large values.


class OutOfTime(BaseException):
    """Like `KeyboardInterrupt` it is no `Exception`, so that ordinary handlers let it pass."""


def _ring(*_: object) -> NoReturn:
    raise OutOfTime


def set_alarm(seconds: float | None) -> None:
    """Raise `OutOfTime` after this long; None cancels that. Windows has no such timer."""
    if sys.platform == "win32":
        return
    was_set_before = signal.getsignal(signal.SIGALRM) is _ring
    if seconds or was_set_before:
        signal.signal(signal.SIGALRM, _ring)
        signal.setitimer(signal.ITIMER_REAL, min(seconds or 0, _MOST_SECONDS))
