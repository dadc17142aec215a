"""One command from its shared options to its exit code."""

from __future__ import annotations

import json
import os
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NoReturn, Self

import click

from csolve import answers
from csolve.api import saving
from csolve.base.errors import InputError
from csolve.base.text import printable
from csolve.cli.console import ProgressView, terminal_of
from csolve.formats.answers import answer_text, to_json
from csolve.solvers.settings import Settings

if TYPE_CHECKING:
    from csolve.answers import Answer, ExportAnswer
    from csolve.render.report import Part

EXIT_CODES = {
    **dict.fromkeys(("solved", "exported", "garden_of_eden", "right"), 0),
    **dict.fromkeys(
        ("unsolvable", "none_within_bound", "has_predecessor", "not_unique", "wrong"), 1
    ),
    "unknown": 3,
}
_SETTINGS = (
    "engine",
    "solver",
    "solver_command",
    "memory",
    "jobs",
    "seed",
    "proof",
    "checkpoint",
    "cluster",
)
_EXPORTS = ("dimacs", "cpsat_model", "wcnf", "icnf")
_RESULTS = ("output", "picture", "certificate", "proof")


class Output:
    """Use it in a `with` block, which checks the files to be written and clears the status line."""

    def __init__(self, options: dict[str, Any], *inputs: str | None) -> None:
        self._started, self._options = time.monotonic(), options
        self._inputs = [path for path in inputs if path not in (None, "-")]
        self.output: str | None = options.get("output")
        self.view = ProgressView(options.get("verbose", 0), options.get("watch", False))
        self.terminal = terminal_of(sys.stdout)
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
        self.settings()
        named = {
            name: self._options[name]
            for name in (*_EXPORTS, *_RESULTS)
            if self._options.get(name) is not None
        }
        if "picture" in named:
            saving.picture_suffix(named["picture"])
        if named.keys() & set(_EXPORTS) and (extra := [name for name in _RESULTS if name in named]):
            raise InputError(f"an export solves nothing, so it cannot go with --{extra[0]}")
        piped = [name for name, path in named.items() if path == "-"]
        if {"proof", "certificate"} & {*piped} or len(piped) + bool(
            self._options.get("as_json")
        ) > 1:
            raise InputError("standard output can take only one of --json, -o - and an export to -")
        paths = [path for path in named.values() if path != "-"]
        paths += [f"{named['proof']}.cnf"] if "proof" in named else []
        self._guard(paths, self._options.get("checkpoint"))
        return self

    def __exit__(self, *_: object) -> None:
        self.view.screen.clear()

    def _guard(self, paths: list[str], checkpoint: str | None) -> None:
        """Refuse now what would fail, or do harm, after a long solve."""
        seen = set()
        for path in [*paths, *([checkpoint] if checkpoint else [])]:
            real = os.path.realpath(path)
            if os.path.isfile(real) and any(
                os.path.exists(i) and os.path.samefile(real, i) for i in self._inputs
            ):
                raise InputError("this is an input file, which csolve never replaces", source=path)
            if real in seen:
                raise InputError("two options would write this same file", source=path)
            if os.path.isdir(real) or not os.path.isdir(os.path.dirname(real)):
                raise InputError(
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
                    raise InputError("it exists, and was left as it is", source=path)

    def settings(self) -> Settings:
        """The time that reading took counts against the timeout."""
        given = {name: self._options[name] for name in _SETTINGS if name in self._options}
        settings = Settings(
            timeout=self._options.get("timeout"),
            progress=None if self.quiet else self.view,
            **given,
        )
        if settings.timeout is None:
            return settings
        return replace(
            settings, timeout=max(1e-6, settings.timeout - (time.monotonic() - self._started))
        )

    def export_if_asked(self, export: Callable[..., ExportAnswer]) -> None:
        """If a formula is asked for, write it and end the command."""
        asked = {
            name: self._options[name] for name in _EXPORTS if self._options.get(name) is not None
        }
        for name, path in asked.items():
            answer = export(path, self.settings(), form=name.replace("_", "-"))
            if answer.status != "exported":
                break
        if asked:
            if "-" in asked.values() or (self.quiet and not self._options.get("as_json")):
                sys.exit(EXIT_CODES[answer.status])
            self.finish(answer)

    def print(self, parts: Sequence[Part]) -> None:
        from csolve.render.report import joined

        self.view.screen.clear()
        print(joined(self.terminal, parts), flush=True)

    def stream(self, answer: Answer) -> None:
        """Show one of several solutions as soon as it is found."""
        from csolve.render import report

        if self.pretty:
            self._streamed += 1
            first = report.heading(answer) if self._streamed == 1 else ""
            self.print([first, *report.solution(self.terminal, answer, self._streamed)])
            print(flush=True)
        elif self.quiet and not self._options.get("as_json") and self.output != "-":
            self._streamed += 1
            print(answer_text(answer), flush=True)

    def improved(self, answer: Answer, news: str) -> None:
        """Save a better solution at once, so that Ctrl-C loses nothing."""
        if self.output not in (None, "-"):
            saving.save(answer, self.output)
        if not self.quiet:
            self.view.say(f"[{answer.seconds:7.2f} s] {answer.engine}: {news}")

    def deliver(self, answer: Answer, symbol: str | None = None) -> None:
        """Save and print. Either is tried even if the other fails, so the answer is not lost."""
        self.view.screen.clear()
        try:
            self._save(answer)
        finally:
            self._show(answer, symbol)

    def finish(self, answer: Answer, symbol: str | None = None) -> NoReturn:
        self.deliver(answer, symbol)
        sys.exit(EXIT_CODES[answer.status])

    def _save(self, answer: Answer) -> None:
        if self.output is not None and not saving.save(answer, self.output):
            self.view.say(
                f"Nothing was saved to {printable(self.output)}: the answer holds no solution."
            )
        path = self._options.get("certificate")
        if (
            path
            and isinstance(answer, answers.KlotskiAnswer)
            and not saving.save_certificate(answer, path)
        ):
            self.view.say("No certificate was written: there is no verdict.")
        if self._options.get("picture") is not None:
            saving.draw(answer, self._options["picture"])

    def _show(self, answer: Answer, symbol: str | None) -> None:
        if self._options.get("as_json"):
            print(json.dumps(to_json(answer)), flush=True)
            return
        from csolve.render import report

        if isinstance(answer, answers.GeneratedAnswer) and answer.status == "solved":
            print(answer_text(answer) if self.output is None else "", end="", flush=True)
        elif self.pretty:
            parts = (
                []
                if self._streamed
                else [report.heading(answer), *report.body(self.terminal, answer, symbol)]
            )
            self.print([*parts, report.ending(answer)])
        elif self.output != "-":
            print(self._bare(answer), end="", flush=True)

    def _bare(self, answer: Answer) -> str:
        """For --quiet: a count, or solutions in their own text form, or else the verdict."""
        from csolve.render.report import verdict

        if (count := getattr(answer, "count", None)) is not None:
            return f"{count}\n"
        if isinstance(answer, answers.KlotskiAnswer) and answer.solutions:
            return "\n".join(
                answer_text(replace(answer, moves=plan)) or "" for plan in answer.solutions
            )
        if self._streamed:
            return ""
        faults = "".join(f"{printable(fault)}\n" for fault in getattr(answer, "faults", ()))
        return answer_text(answer) or f"{faults}{printable(verdict(answer))}\n"
