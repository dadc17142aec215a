"""One command from its shared options to its exit code."""

import json
import re
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields, replace
from typing import Any, NoReturn, Self

import click

from csolve import catalog
from csolve.base.errors import Fault, InputError, TooLargeError
from csolve.base.status import Status
from csolve.base.streams import STANDARD_OUTPUT
from csolve.base.text import printable
from csolve.base.writing import descriptor_of
from csolve.cli.alarm import OutOfTime, set_alarm
from csolve.cli.console import terminal_of
from csolve.cli.guard import EXPORTS, guard
from csolve.cli.progress import ProgressView
from csolve.puzzles.puzzle import Puzzle
from csolve.render.terminal import Part
from csolve.solvers.runtime import ceiling
from csolve.solvers.settings import Settings
from csolve.tasks import saving
from csolve.tasks.answer import Answer, GeneratedAnswer, to_json

_YES = (Status.SOLVED, Status.EXPORTED, Status.GARDEN_OF_EDEN, Status.RIGHT)
EXIT_CODES = dict.fromkeys(Status, 1) | dict.fromkeys(_YES, 0) | {Status.UNKNOWN: 3}
_SETTINGS = [field.name for field in fields(Settings)]
_FLAG_OF = {"any_plan": "any", "from_board": "from"}
_OF_SOLVING = (
    "any_plan",
    "count",
    "unique",
    "solutions",
    "distinct",
    "link",
    "from_board",
    "shrink",
    "strategy",
    "watch",
)
_LEAST_SECONDS_TO_DRAW, _SHARE_TO_DRAW = 1.5, 0.1  # so that the best so far still gets its picture


class Output:
    """Use it in a `with` block, which clears the status line and words errors with flags."""

    def __init__(self, options: dict[str, Any], inputs: Sequence[str], family: str) -> None:
        self._family = family
        self._started, self.options = time.monotonic(), options
        named = (options[name] for name in inputs if options[name] is not None)
        self._inputs = [
            path for some in named for path in ([some] if isinstance(some, str) else some)
        ]
        self._interrupt = threading.Event()
        self.also_save: Callable[[], object] = lambda: None
        self.output: str | None = options.get("output")
        self.view = ProgressView(options.get("verbose", 0), options.get("watch", False), self.quiet)
        self.terminal = terminal_of(sys.stdout, options.get("symbol"))
        self._streamed = 0
        self._is_reading = True

    @property
    def pretty(self) -> bool:
        """Whether the answer is drawn for a person."""
        return not (self.options.get("as_json") or self.options.get("quiet") or self.output == "-")

    @property
    def quiet(self) -> bool:
        return bool(self.options.get("quiet"))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        set_alarm(None)
        ceiling.set_limit(None)
        self.view.screen.clear()
        if isinstance(error, OutOfTime):
            self._unread("time")
        if isinstance(error, MemoryError) and self._is_reading:
            self._unread("memory")
        if isinstance(error, InputError):
            error.faults = tuple(Fault(line, self.flagged(cause)) for line, cause in error.faults)

    def flagged(self, message: str) -> str:
        """The message with this command's flags for the library's arguments."""

        def flag(match: re.Match[str]) -> str:
            name, value = match.groups("")
            if name == "form":
                return f"--{value}"
            own = _FLAG_OF.get(name, name.replace("_", "-"))
            return f"--{own} {value}".strip() if name in self.options else match[0]

        return re.sub(r'`(\w+)(?:="([\w-]+)")?`', flag, message)

    def with_flags(self, answer: Answer) -> Answer:
        notes = tuple(map(self.flagged, answer.notes))
        return replace(answer, reason=self.flagged(answer.reason), notes=notes)

    def begin(self) -> None:
        """Refuse what would fail after a long solve, and then start the limits on reading."""
        timeout = self._settings().timeout
        asked = guard(self.options, self._inputs)
        self._started += asked  # The user's time to answer is not ours.
        if self.options.get("memory") is not None:
            _limit_own_memory(self.options["memory"])
        set_alarm(timeout)

    def _settings(self) -> Settings:
        given = {name: self.options[name] for name in _SETTINGS if name in self.options}
        settings = Settings(progress=self.view, cancel=self._interrupt, **given)
        if settings.timeout is None:
            return settings
        return replace(settings, timeout=max(1e-6, settings.timeout - self._seconds))

    def settings(self) -> Settings:
        """With the time that is left. From here on, the library keeps to it."""
        set_alarm(None)
        self._is_reading = False
        return self._settings()

    @property
    def _seconds(self) -> float:
        return time.monotonic() - self._started

    def _unread(self, limit: str) -> NoReturn:
        """End a command whose time or memory ran out before its puzzle was read."""
        reason = f"the {limit} limit was reached while reading"
        stand_in = type("Unread", (Puzzle,), {"family": self._family, "title": "", "notes": ()})()
        self._show(
            Answer(
                puzzle=stand_in,
                status=Status.UNKNOWN,
                engine="none",
                seconds=self._seconds,
                reason=reason,
            )
        )
        sys.exit(EXIT_CODES[Status.UNKNOWN])

    def export_if_asked(self, export: Callable[..., Answer], heeds: Sequence[str] = ()) -> None:
        """If a formula is asked for, write it and end the command."""
        asked = {name: path for name in EXPORTS if (path := self.options.get(name)) is not None}
        for name, path in asked.items():
            answer = export(
                path,
                self.settings(),
                form=name.replace("_", "-"),
                symmetry_breaking=self.options["symmetry_breaking"],
            )
            if answer.status != Status.EXPORTED:
                break
        if asked:
            idle = [name for name in _OF_SOLVING if self.options.get(name) and name not in heeds]
            notes = (*answer.notes, *(f"`{name}` has no effect on an export." for name in idle))
            piped = any(path == "-" or descriptor_of(path) == 1 for path in asked.values())
            if piped or (self.quiet and not self.options.get("as_json")):
                self._remark(notes)
                sys.exit(EXIT_CODES[answer.status])
            self.finish(replace(answer, notes=notes))

    def _remark(self, notes: Sequence[str]) -> None:
        for note in notes:
            self.view.say(printable(self.flagged(note)))

    def print(self, parts: Sequence[Part]) -> None:
        self.view.screen.clear()
        print(self.terminal.joined(parts), flush=True)

    def stream(self, answer: Answer) -> None:
        """Show one of several solutions as soon as it is found."""
        if self.pretty:
            self._streamed += 1
            first = _heading(answer) if self._streamed == 1 else ""
            self.print([first, *answer.drawing(self.terminal, self._streamed)])
            print(flush=True)
        elif self.quiet and not self.options.get("as_json") and self.output != "-":
            self._streamed += 1
            print(answer.text(), flush=True)

    def improved(self, answer: Answer, news: str) -> None:
        """Save a better solution at once, and from now on let Ctrl-C end with the best one."""
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, self._stop_gently)
        if self.output not in (None, "-") and descriptor_of(self.output) is None:
            saving.save(answer, self.output)
        if not self.quiet:
            self.view.say(f"[{answer.seconds:7.2f} s] {answer.engine}: {news}")

    def _stop_gently(self, *_: object) -> None:
        self._interrupt.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    def deliver(self, answer: Answer) -> None:
        """Save and print. Either is tried even if the other fails, so the answer is not lost."""
        self.view.screen.clear()
        answer = self.with_flags(answer)
        saved = False
        try:
            self._save(answer)
            saved = True
            if limit := self._draw(answer):
                missing = f"No picture was drawn: the {limit} limit was reached."
                answer = replace(answer, notes=(*answer.notes, missing))
                self._remark([missing] if self.quiet or self.output == "-" else [])
        finally:
            with _refused_without_memory(STANDARD_OUTPUT):
                self._show(answer, saved=saved)

    def finish(self, answer: Answer) -> NoReturn:
        self.deliver(answer)
        if self._interrupt.is_set():
            raise KeyboardInterrupt
        sys.exit(EXIT_CODES[answer.status])

    def _save(self, answer: Answer) -> None:
        if self.output is not None:
            self._save_as(answer, self.output)
        self.also_save()

    def _save_as(self, answer: Answer, path: str) -> None:
        where = STANDARD_OUTPUT if path == "-" else printable(path)
        with _refused_without_memory(where):
            saved = saving.save(answer, path)
        if not saved:
            self.view.say(f"Nothing was saved to {where}: the answer holds no solution.")
        elif saving.keeps_only_first(answer, path):
            self.view.say(
                f"Only the first of {saving.solutions_held(answer):,} solutions was saved to "
                f"{where}: a .json file keeps them all."
            )

    def _draw(self, answer: Answer) -> str:
        """Draw the picture if one is asked for. Returns the limit that prevented it, or nothing."""
        if self.options.get("picture") is None:
            return ""
        if (timeout := self.options.get("timeout")) is not None:
            set_alarm(
                max(timeout - self._seconds, _LEAST_SECONDS_TO_DRAW, _SHARE_TO_DRAW * timeout)
            )
        try:
            try:
                saving.draw(answer, self.options["picture"])
            finally:
                set_alarm(None)
        except OutOfTime:
            return "time"
        except MemoryError:
            return "memory"
        return ""

    def _show(self, answer: Answer, *, saved: bool = False) -> None:
        if self.options.get("as_json"):
            print(json.dumps(to_json(answer)), flush=True)
        elif isinstance(answer, GeneratedAnswer) and answer.status == Status.SOLVED:
            print("" if saved and self.output else answer.text(), end="", flush=True)
            self._remark([] if self.quiet else answer.notes)
        elif self.pretty:
            parts = [] if self._streamed else [_heading(answer), *answer.body(self.terminal)]
            self.print([*parts, _ending(answer)])
        elif self.output != "-":
            verdict = printable(" ".join([answer.verdict(), *answer.caveats()]))
            plain = "" if self._streamed else answer.text() or f"{verdict}\n"
            print(answer.bare() or plain, end="", flush=True)


def _limit_own_memory(memory: int) -> None:
    """Bind this process to the limit, if the command's engines run in it and not in workers."""
    command = click.get_current_context().command_path.partition(" ")[2]
    task = catalog.TASKS.get(command)
    if task is not None and task.engines[0].inline:
        catalog.load(task.engines[0].entry)  # numpy cannot be loaded under a small limit.
        ceiling.set_limit(memory)


@contextmanager
def _refused_without_memory(target: str) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise TooLargeError(f"cannot write it: {ceiling.NO_MEMORY}", source=target) from None


def _heading(answer: Answer) -> str:
    return "\n".join(map(printable, filter(None, (answer.puzzle.title, *answer.puzzle.notes))))


def _ending(answer: Answer) -> str:
    """The verdict, and who gave it how fast."""
    credit = answer.credit() and f"Engine: {answer.credit()}. Time: {answer.seconds:.2f} s."
    return "\n".join(filter(None, [*answer.notes, answer.verdict(), *answer.caveats(), credit]))
