"""Further questions about an answer that is already decided, such as why it is a "no".

They go through the runner like any task, so all that they find is verified. A limit only leaves
them open: it never changes the answer's status.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar

from csolve.base.errors import TooLargeError
from csolve.base.status import Status
from csolve.solvers.engine import BACK_END_SETTINGS, Engine
from csolve.solvers.settings import Clock, Settings, seconds_left
from csolve.tasks.answer import Answer
from csolve.tasks.entrants import OPTIONAL
from csolve.tasks.runner import decide
from csolve.tasks.task import A, Outcome, Task

S = TypeVar("S")
DEFAULT_SECONDS = 30


class FollowUpTask(Task[S, Answer]):
    """Its outcome goes into another task's answer, so its own says only whether it ended."""

    def options(self) -> dict[str, object]:
        return {}

    def answer(self, outcome: Outcome[S]) -> Answer:
        status = Status.SOLVED if outcome.ended else Status.UNKNOWN
        return Answer(status=status, **self.common(outcome))


class FollowUp:
    """Runs tasks on what is left of the user's timeout, or for `seconds` if there is none.

    The user's engine and back end are kept if the task that they are `like` has them.
    """

    def __init__(
        self,
        answer: Answer,
        settings: Settings,
        like: type[Task[Any, Any]],
        seconds: float = DEFAULT_SECONDS,
    ) -> None:
        self.has_own_limit = settings.timeout is None
        if settings.timeout is not None:
            seconds = seconds_left(settings.timeout, answer.seconds)
        self._clock = Clock(replace(_settings_for(like.engines, settings), timeout=seconds))

    def decide(self, task: Task[S, Any]) -> Outcome[S]:
        try:
            return decide(task, self._clock)
        except TooLargeError as error:
            return Outcome(reason=str(error))

    def note(self, left_open: str, reason: str) -> str:
        """The sentence on what a limit has left open."""
        is_own = self.has_own_limit and reason.startswith(("the time limit", "the budget"))
        advice = " With `timeout`, it goes on for as long as that allows." if is_own else ""
        return f"{left_open}: {reason}.{advice}"

    def added_to(self, answer: A, notes: list[str], **fields: Any) -> A:
        seconds = answer.seconds + self._clock.seconds
        return replace(answer, seconds=seconds, notes=(*answer.notes, *notes), **fields)


def _settings_for(engines: Sequence[Engine], settings: Settings) -> Settings:
    """Proofs, checkpoints and clusters belong to the first question alone."""
    named = [engine for engine in engines if engine.name == settings.engine]
    supported = (named or engines)[0].supports
    kept = [name for name in BACK_END_SETTINGS if name in supported]
    cleared: dict[str, Any] = {name: None for name in OPTIONAL if name not in kept}
    cleared["engine"] = settings.engine if named else "auto"
    return replace(settings, **cleared)
