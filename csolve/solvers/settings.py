"""How to solve: the engine, its back end and the limits. None of it changes the question."""

import math
import os
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from numbers import Real
from threading import Event
from typing import Literal, get_args

from csolve.base.arguments import require_among, require_apart, require_at_least
from csolve.base.errors import GaveUp, OptionError
from csolve.base.files import FileName

EngineName = Literal["auto", "sat", "cpsat", "search", "numpy", "hashlife"]
# All but the first are python-sat's names.
AtMostOne = Literal[
    "product",
    "pairwise",
    "seqcounter",
    "ladder",
    "bitwise",
    "sortnetwrk",
    "cardnetwrk",
    "totalizer",
    "mtotalizer",
    "kmtotalizer",
]
_MOST_SECONDS_TO_RESUME = 60


@dataclass(frozen=True, kw_only=True)
class Progress:
    """News from a running engine."""

    text: str
    engine: str = ""
    seconds: float = 0.0
    detail: int = 0  # 0: a passing state; 1: a bound or a formula's size; 2: finer
    bound: int | None = None  # proved so far
    warning: bool = False  # The work cannot go on until the user acts.
    share: float | None = None  # of the work that is done, where that is known
    standing: str = ""  # both bounds of an optimality loop, in words
    preview: object = None  # something to draw; its type is not part of the public API


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The command line's common options. `memory` is in bytes and `timeout` in seconds.

    Setting the event `cancel`, from any thread, ends the work as a limit does.
    """

    engine: EngineName = "auto"
    solver: str | None = None
    solver_command: str | None = None
    timeout: float | None = None
    memory: int | None = None
    jobs: int | None = None
    seed: int | None = None
    proof: FileName | None = None
    checkpoint: FileName | None = None
    cluster: str | None = None
    progress: Callable[[Progress], None] | None = field(default=None, compare=False)
    cancel: Event | None = field(default=None, compare=False)
    at_most_one: AtMostOne | None = None

    def __post_init__(self) -> None:
        require_among(get_args(EngineName), engine=self.engine)
        require_among(get_args(AtMostOne), at_most_one=self.at_most_one)
        if self.solver is not None:
            require_apart("solver", solver_command=self.solver_command)
        for name in ("timeout", "memory", "jobs"):
            value = getattr(self, name)
            if value is not None and not (isinstance(value, Real) and 0 < float(value) < math.inf):
                raise OptionError(f"`{name}` must be a number above 0")
        require_at_least(1, jobs=self.jobs)

    @property
    def splits(self) -> bool:
        """Whether the work is to be split into cubes. CP-SAT has workers of its own."""
        asked = (self.jobs or 1) > 1 or self.checkpoint is not None or self.cluster is not None
        return asked and self.engine != "cpsat"

    @property
    def resumes(self) -> bool:
        """Whether the checkpoint holds earlier work."""
        path = self.checkpoint
        return path is not None and os.path.isfile(path) and os.path.getsize(path) > 0

    def __getstate__(self) -> dict[str, object]:
        """The callback and the event stay in the calling process: they may not pickle."""
        return self.__dict__ | {"progress": None, "cancel": None}


class BatchSettings(Settings):
    """For one puzzle of many, where it pays to load an engine that is slow to start."""


def seconds_left(timeout: float, spent: float) -> float:
    """At least an instant, since a timeout must be above 0."""
    return max(1e-6, timeout - spent)


class Clock:
    """The time that one command has taken. All its tasks share the timeout."""

    def __init__(self, settings: Settings | None) -> None:
        self.settings = settings or Settings()
        self._started = time.monotonic()
        # Seconds spent waiting for an interpreter to start do not count.
        self.startup_seconds = 0.0
        # The timeout waits, for a while, until the engine has reported what its checkpoint holds.
        self.is_resuming = self.settings.resumes
        # Without a timeout, the work ends after so many seconds with no gain.
        self.patience = math.inf
        self.last_gain = 0.0

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    def limit(self) -> str:
        """Why the work must stop now, or nothing."""
        if self.settings.cancel is not None and self.settings.cancel.is_set():
            return "the task was cancelled"
        timeout = self.settings.timeout
        may_wait = self.is_resuming and self.seconds < _MOST_SECONDS_TO_RESUME
        if timeout is not None and self.seconds - self.startup_seconds >= timeout and not may_wait:
            return "the time limit was reached"
        if timeout is None and self.seconds - self.last_gain >= self.patience:
            return f"it has gained nothing for {self.patience:g} seconds"
        return ""

    def require_time(self) -> None:
        if reason := self.limit():
            raise GaveUp(reason)

    def tell(self, news: Progress, engine: str) -> None:
        if self.settings.progress:
            self.settings.progress(replace(news, engine=engine, seconds=self.seconds))
