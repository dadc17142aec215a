"""One command from its shared options to its exit code."""

import json
import os
import re
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from typing import Any, NoReturn, Self

import click

from csolve.base.errors import Fault, FileError, InputError, OptionError
from csolve.base.status import Status
from csolve.base.text import printable
from csolve.cli.console import ProgressView, terminal_of
from csolve.render.terminal import Part
from csolve.solvers.settings import Settings
from csolve.tasks import saving
from csolve.tasks.answer import Answer, GeneratedAnswer, to_json

_YES = (Status.SOLVED, Status.EXPORTED, Status.GARDEN_OF_EDEN, Status.RIGHT)
EXIT_CODES = dict.fromkeys(Status, 1) | dict.fromkeys(_YES, 0) | {Status.UNKNOWN: 3}
_SETTINGS = [field.name for field in fields(Settings)]
_EXPORTS = ("dimacs", "cpsat_model", "wcnf", "icnf")
_RESULTS = ("output", "picture", "certificate", "proof")


class Output:
    """Use it in a `with` block, which clears the status line and words errors with flags."""

    def __init__(self, options: dict[str, Any], inputs: Sequence[str]) -> None:
        self._started, self._options = time.monotonic(), options
        self._inputs = [options[name] for name in inputs if options[name] not in (None, "-")]
        self.also_save: Callable[[], None] = lambda: None
        self.output: str | None = options.get("output")
        self.view = ProgressView(options.get("verbose", 0), options.get("watch", False))
        self.terminal = terminal_of(sys.stdout, options.get("symbol"))
        self._streamed = 0

    @property
    def pretty(self) -> bool:
        """Whether the answer is drawn for a person."""
        return not (
            self._options.get("as_json") or self._options.get("quiet") or self.output == "-"
        )

    @property
    def quiet(self) -> bool:
        return bool(self._options.get("quiet"))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        self.view.screen.clear()
        if isinstance(error, InputError):
            error.faults = tuple(Fault(line, self._flagged(cause)) for line, cause in error.faults)

    def _flagged(self, message: str) -> str:
        """The message with this command's flags for the library's arguments."""

        def flag(match: re.Match[str]) -> str:
            name, value = match.groups("")
            if name == "form":
                return f"--{value}"
            known = name in self._options
            return f"--{name.replace('_', '-')} {value}".strip() if known else match[0]

        return re.sub(r'`(\w+)(?:="([\w-]+)")?`', flag, message)

    def guard(self) -> None:
        """Refuse now what would fail, or do harm, after a long solve."""
        self.settings()
        named = {
            name: self._options[name]
            for name in (*_EXPORTS, *_RESULTS)
            if self._options.get(name) is not None
        }
        if "picture" in named:
            saving.picture_suffix(named["picture"])
        if named.keys() & set(_EXPORTS) and (extra := [name for name in _RESULTS if name in named]):
            raise OptionError(f"an export solves nothing, so it cannot go with --{extra[0]}")
        piped = [name for name, path in named.items() if path == "-"]
        if {"proof", "certificate"} & {*piped} or len(piped) + bool(
            self._options.get("as_json")
        ) > 1:
            raise OptionError(
                "standard output can take only one of --json, -o - and an export to -"
            )
        paths = [path for path in named.values() if path != "-"]
        paths += [f"{named['proof']}.cnf"] if "proof" in named else []
        self._guard_files(paths, self._options.get("checkpoint"))

    def _guard_files(self, paths: list[str], checkpoint: str | None) -> None:
        seen = set()
        for path in [*paths, *([checkpoint] if checkpoint else [])]:
            real = os.path.realpath(path)
            if os.path.isfile(real) and any(
                os.path.exists(i) and os.path.samefile(real, i) for i in self._inputs
            ):
                raise FileError("this is an input file, which csolve never replaces", source=path)
            if real in seen:
                raise OptionError("two options would write this same file", source=path)
            if os.path.isdir(real) or not os.path.isdir(os.path.dirname(real)):
                raise FileError(
                    "cannot write it: it is a folder, or its folder does not exist", source=path
                )
            seen.add(real)
        if (
            sys.stdin
            and sys.stdin.isatty()
            and sys.stderr.isatty()
            and not self._options.get("force")
        ):
            for path in filter(os.path.isfile, paths):
                if not click.confirm(f"Replace {printable(path)}?", err=True):
                    raise FileError("it exists, and was left as it is", source=path)

    def settings(self) -> Settings:
        """The time that reading took counts against the timeout."""
        given = {name: self._options[name] for name in _SETTINGS if name in self._options}
        settings = Settings(progress=None if self.quiet else self.view, **given)
        if settings.timeout is None:
            return settings
        return replace(
            settings, timeout=max(1e-6, settings.timeout - (time.monotonic() - self._started))
        )

    def export_if_asked(self, export: Callable[..., Answer]) -> None:
        """If a formula is asked for, write it and end the command."""
        asked = {
            name: self._options[name] for name in _EXPORTS if self._options.get(name) is not None
        }
        for name, path in asked.items():
            answer = export(path, self.settings(), form=name.replace("_", "-"))
            if answer.status != Status.EXPORTED:
                break
        if asked:
            if "-" in asked.values() or (self.quiet and not self._options.get("as_json")):
                sys.exit(EXIT_CODES[answer.status])
            self.finish(answer)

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
        elif self.quiet and not self._options.get("as_json") and self.output != "-":
            self._streamed += 1
            print(answer.text(), flush=True)

    def improved(self, answer: Answer, news: str) -> None:
        """Save a better solution at once, so that Ctrl-C loses nothing."""
        if self.output not in (None, "-"):
            saving.save(answer, self.output)
        if not self.quiet:
            self.view.say(f"[{answer.seconds:7.2f} s] {answer.engine}: {news}")

    def deliver(self, answer: Answer) -> None:
        """Save and print. Either is tried even if the other fails, so the answer is not lost."""
        self.view.screen.clear()
        notes = tuple(map(self._flagged, answer.notes))
        answer = replace(answer, reason=self._flagged(answer.reason), notes=notes)
        try:
            self._save(answer)
        finally:
            self._show(answer)

    def finish(self, answer: Answer) -> NoReturn:
        self.deliver(answer)
        sys.exit(EXIT_CODES[answer.status])

    def _save(self, answer: Answer) -> None:
        if self.output is not None and not saving.save(answer, self.output):
            where = printable(self.output)
            self.view.say(f"Nothing was saved to {where}: the answer holds no solution.")
        self.also_save()
        if self._options.get("picture") is not None:
            saving.draw(answer, self._options["picture"])

    def _show(self, answer: Answer) -> None:
        if self._options.get("as_json"):
            print(json.dumps(to_json(answer)), flush=True)
        elif isinstance(answer, GeneratedAnswer) and answer.status == Status.SOLVED:
            print(answer.text() if self.output is None else "", end="", flush=True)
            for note in answer.notes:
                self.view.say(note)
        elif self.pretty:
            parts = [] if self._streamed else [_heading(answer), *answer.body(self.terminal)]
            self.print([*parts, _ending(answer)])
        elif self.output != "-":
            plain = "" if self._streamed else answer.text() or f"{printable(answer.verdict())}\n"
            print(answer.bare() or plain, end="", flush=True)


def _heading(answer: Answer) -> str:
    return "\n".join(map(printable, filter(None, (answer.puzzle.title, *answer.puzzle.notes))))


def _ending(answer: Answer) -> str:
    """The verdict, and who gave it how fast."""
    credit = (
        [f"Engine: {answer.credit()}. Time: {answer.seconds:.2f} s."] if answer.credit() else []
    )
    return "\n".join([*answer.notes, answer.verdict(), *credit])
