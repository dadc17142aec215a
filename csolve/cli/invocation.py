"""One run of a command, from its shared options to its exit code."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import fields, replace
from typing import NoReturn, Self

from csolve.base.errors import Fault, InputError
from csolve.base.files import detect
from csolve.base.status import Status
from csolve.base.streams import STANDARD_OUTPUT
from csolve.base.text import printable
from csolve.base.writing import is_replaceable
from csolve.cli import exit_codes, guard
from csolve.cli.alarm import OutOfTime, set_alarm
from csolve.cli.given import Given
from csolve.cli.output import delivery
from csolve.cli.output.printing import Printer, Style
from csolve.cli.output.progress import ProgressView
from csolve.puzzles.puzzle import Puzzle
from csolve.solvers.engine import Engine
from csolve.solvers.runtime import memory_limit
from csolve.solvers.settings import Settings, seconds_left
from csolve.tasks import saving
from csolve.tasks.answer import Answer

_YES = (Status.SOLVED, Status.EXPORTED, Status.GARDEN_OF_EDEN, Status.RIGHT)
# Drawing gets this much time even after the timeout, so that the best so far has its picture.
_LEAST_SECONDS_TO_DRAW = 1.5
_SHARE_OF_TIMEOUT_TO_DRAW = 0.1


def exit_code(answer: Answer) -> int:
    if answer.status == Status.UNKNOWN:
        return exit_codes.UNKNOWN
    return exit_codes.YES if answer.status in _YES else exit_codes.NO


class Invocation:
    """Use it in a `with` block, which clears the status line and words errors with flags."""

    def __init__(self, given: Given, family: str) -> None:
        self._started = time.monotonic()
        self.family = family
        self._interrupt = threading.Event()
        self._is_reading = True
        self._has_failed_to_save = False
        self.given = given
        self.view = ProgressView(given["verbose"], given.get("watch", False), given["quiet"])
        self.printer = Printer(given, self.view)
        self.also_save: Callable[[], object] = lambda: None  # a command's further files

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        set_alarm(None)
        memory_limit.set_limit(None)
        self.view.screen.clear()
        if isinstance(error, OutOfTime):
            self._end_unread("time")
        if isinstance(error, MemoryError) and self._is_reading:
            self._end_unread("memory")
        if isinstance(error, InputError):
            error.faults = tuple(
                Fault(line, self.given.with_flags(cause)) for line, cause in error.faults
            )

    def begin(self, inline: Engine | None) -> None:
        """Refuse what would fail after a long solve, and then start the limits on reading.

        If the command has an `inline` engine, its memory limit binds this process.
        """
        timeout = self._remaining_settings().timeout
        guard.require_good_targets(self.given, self.family)
        asked_at = time.monotonic()
        guard.ask_before_replacing(self.given)
        self._started += time.monotonic() - asked_at  # The user's time to answer is not ours.
        if inline and self.given["memory"] is not None:
            # Neither numpy nor chardet's tables can be loaded under a small limit.
            inline.load()
            if self.given["file"] == "-" or os.path.exists(self.given["file"]):
                detect(b"text")
            memory_limit.set_limit(self.given["memory"])
        if not self._remaining_settings().resumes:  # What a checkpoint holds is always shown.
            set_alarm(timeout)

    def settings(self) -> Settings:
        """End the reading phase, and return the settings with the time that is left.

        From here on the library keeps to the timeout, so the alarm is cancelled.
        """
        set_alarm(None)
        self._is_reading = False
        return self._remaining_settings()

    def with_flags(self, answer: Answer) -> Answer:
        notes = tuple(map(self.given.with_flags, answer.notes))
        return replace(answer, reason=self.given.with_flags(answer.reason), notes=notes)

    def keep_result_at_interrupt(self) -> None:
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, self._stop_gently)

    def improved(self, answer: Answer, news: str) -> None:
        """Save a better solution at once, and from now on let Ctrl-C end with the best one."""
        self.keep_result_at_interrupt()
        path = self.given.get("output")
        if path is not None and is_replaceable(path):
            self._save_for_now(answer, path)
        if not self.given["quiet"]:
            self.view.say(f"[{answer.seconds:7.2f} s] {answer.engine}: {news}")

    def deliver(self, answer: Answer) -> None:
        """Save and print. Either is tried even if the other fails, so the answer is not lost."""
        self.view.screen.clear()
        self.view.list_rules(answer.clauses_by_rule())
        answer = self.with_flags(answer)
        is_saved = False
        is_drawn = False
        try:
            self._save(answer)
            is_saved = bool(self.given.get("output"))
            if self.given["picture"] is not None:
                path, seconds = self.given["picture"], self._seconds_to_draw()
                note = delivery.draw(answer, path, seconds, **self.given.printing())
                is_drawn = not note
                answer = self._with_note(answer, note) if note else answer
        finally:
            with delivery.refused_without_memory(STANDARD_OUTPUT):
                self.printer.show(answer, is_saved=is_saved, is_drawn=is_drawn)

    def finish(self, answer: Answer) -> NoReturn:
        self.deliver(answer)
        if self._interrupt.is_set():
            raise KeyboardInterrupt
        sys.exit(exit_code(answer))

    @property
    def _seconds(self) -> float:
        return time.monotonic() - self._started

    def _remaining_settings(self) -> Settings:
        names = [field.name for field in fields(Settings) if field.name in self.given.options]
        chosen = {name: self.given[name] for name in names}
        settings = Settings(progress=self.view, cancel=self._interrupt, **chosen)
        if settings.timeout is None:
            return settings
        return replace(settings, timeout=seconds_left(settings.timeout, self._seconds))

    def _stop_gently(self, *_: object) -> None:
        """The first Ctrl-C cancels the work and keeps its result. A second one interrupts."""
        self._interrupt.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    def _save_for_now(self, answer: Answer, path: str) -> None:
        """A failure stops no work. The last save tries again, and its failure is the error."""
        try:
            saving.save(answer, path)
        except InputError as error:
            if not self._has_failed_to_save:
                self.view.say(f"csolve: {printable(str(error))}; the work goes on")
            self._has_failed_to_save = True

    def _save(self, answer: Answer) -> None:
        path = self.given.get("output")
        if path is not None and (remark := delivery.save(answer, path)):
            self.view.say(remark)
        self.also_save()

    def _with_note(self, answer: Answer, note: str) -> Answer:
        if self.given["quiet"] or self.printer.style is Style.FILE:
            self.printer.remark([note])
        return replace(answer, notes=(*answer.notes, note))

    def _seconds_to_draw(self) -> float | None:
        timeout = self.given.get("timeout")
        if timeout is None:
            return None
        least = max(_LEAST_SECONDS_TO_DRAW, _SHARE_OF_TIMEOUT_TO_DRAW * timeout)
        return max(timeout - self._seconds, least)

    def _end_unread(self, limit: str) -> NoReturn:
        """End a command whose time or memory ran out before its puzzle was read."""

        class Unread(Puzzle):
            family = self.family
            title = ""
            notes = ()

        answer = Answer(
            puzzle=Unread(),
            status=Status.UNKNOWN,
            engine="none",
            seconds=self._seconds,
            reason=f"the {limit} limit was reached while reading",
        )
        self.printer.show(answer)
        sys.exit(exit_code(answer))
