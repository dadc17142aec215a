"""The time limit on reading and drawing, which run in the command's own process."""

import signal
import sys
from typing import NoReturn


class OutOfTime(BaseException):
    """As with Ctrl-C, no code that it passes through may take it for an error of its own."""


def _ring(*_: object) -> NoReturn:
    raise OutOfTime


def set_alarm(seconds: float | None) -> None:
    """Raise `OutOfTime` after this long; None cancels that. Windows has no such timer."""
    if sys.platform != "win32" and (seconds or signal.getsignal(signal.SIGALRM) is _ring):
        signal.signal(signal.SIGALRM, _ring)
        signal.setitimer(signal.ITIMER_REAL, min(seconds or 0, 10**8))
