"""Prints answers: drawn for a person, bare for --quiet, or as JSON."""

import json
import sys
from collections.abc import Iterable, Sequence
from enum import Enum, auto

from csolve.base.status import Status
from csolve.base.text import printable
from csolve.cli.given import Given
from csolve.cli.output.console import terminal_of
from csolve.cli.output.progress import ProgressView
from csolve.render.terminal import Part
from csolve.tasks.answer import Answer, GeneratedAnswer, to_json


class Style(Enum):
    """What goes to standard output."""

    PRETTY = auto()
    BARE = auto()
    JSON = auto()
    FILE = auto()  # the saved answer itself, for `-o -`


def style_of(given: Given) -> Style:
    if given["as_json"]:
        return Style.JSON
    if given.get("output") == "-":
        return Style.FILE
    return Style.BARE if given["quiet"] else Style.PRETTY


class Printer:
    def __init__(self, given: Given, view: ProgressView) -> None:
        self.style = style_of(given)
        self.terminal = terminal_of(sys.stdout)
        self._given = given
        self._view = view
        self._streamed = 0  # solutions that are printed already

    def remark(self, notes: Iterable[str]) -> None:
        """On standard error, for notes that standard output has no place for."""
        for note in notes:
            self._view.say(printable(self._given.with_flags(note)))

    def stream(self, answer: Answer) -> None:
        """Show one of several solutions as soon as it is found."""
        if self.style is Style.PRETTY:
            self._streamed += 1
            heading = _heading(answer) if self._streamed == 1 else ""
            self._print([heading, *answer.drawing(self.terminal, self._streamed)])
            print(flush=True)
        elif self.style is Style.BARE:
            self._streamed += 1
            print(answer.text(), flush=True)

    def show(self, answer: Answer, *, is_saved: bool = False, is_drawn: bool = False) -> None:
        if self.style is Style.JSON:
            print(json.dumps(to_json(answer)), flush=True)
        elif isinstance(answer, GeneratedAnswer) and (text := answer.text()):
            print("" if is_saved else text, end="", flush=True)
            if answer.status != Status.SOLVED or not self._given["quiet"]:
                self.remark(filter(None, [answer.verdict(), *answer.notes]))
        elif self.style is Style.PRETTY:
            body = answer.body_beside_picture if is_drawn else answer.body
            parts = [] if self._streamed else [_heading(answer), *body(self.terminal)]
            self._print([*parts, _ending(answer)])
        elif self.style is Style.BARE:
            print(self._bare(answer), end="", flush=True)

    def _bare(self, answer: Answer) -> str:
        if bare := answer.bare():
            return bare
        if self._streamed:
            return ""
        lines = filter(None, answer.verdict_lines())
        return answer.text() or "".join(f"{printable(line)}\n" for line in lines)

    def _print(self, parts: Sequence[Part]) -> None:
        self._view.screen.clear()
        print(self.terminal.joined(parts), flush=True)


def _heading(answer: Answer) -> str:
    lines = (answer.puzzle.title, *answer.puzzle.notes)
    return "\n".join(printable(line) for line in lines if line)


def _ending(answer: Answer) -> str:
    """The verdict, and who gave it how fast."""
    lines = [*answer.notes, answer.verdict(), *answer.caveats(), *answer.explanation()]
    if credit := answer.credit():
        lines.append(f"Engine: {credit}. Time: {answer.seconds:.2f} s.")
    return "\n".join(filter(None, lines))
