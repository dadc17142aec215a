"""What `check` returns."""

import json
from dataclasses import dataclass, field
from typing import NamedTuple

from csolve.base.text import plural, printable
from csolve.formats.records import Record
from csolve.render.terminal import Part, Terminal
from csolve.render.views import Views
from csolve.tasks.answer import Answer
from csolve.tasks.family import family_of


class Override(NamedTuple):
    """An option to which the answer gives another value than the puzzle's file does."""

    option: str
    puzzle: object
    answer: object

    def __str__(self) -> str:
        theirs = _in_words(self.answer)
        ours = _in_words(self.puzzle)
        return f"the answer has {self.option} {theirs}, where the puzzle has {ours}"


def _in_words(value: object) -> str:
    if value is None:
        return "none"
    return value if isinstance(value, str) else json.dumps(value)


@dataclass(frozen=True, kw_only=True, eq=False)
class CheckAnswer(Answer):
    """The status is `right`, with `claim` saying what was verified, or `wrong`, with `faults`.

    Of very many faults only the first are listed, and `unlisted_faults` counts the rest.
    A plan that is only `unfinished` is wrong too, and has that as its one fault.
    """

    claim: str = ""
    faults: tuple[str, ...] = ()
    overrides: tuple[Override, ...] = ()
    matched: int | None = None
    unfinished: bool = False
    unlisted_faults: int = 0
    subject: object = field(default=None, repr=False)  # for drawing; not part of the public API

    def record(self) -> Record:
        overrides = [override._asdict() for override in self.overrides]
        score = {} if self.matched is None else self.pick("matched")
        state = self.pick("unfinished") if self.unfinished else {}
        record = {"claim": self.claim, "faults": list(self.faults), "overrides": overrides}
        rest = self.pick("unlisted_faults") if self.unlisted_faults else {}
        return record | score | state | rest

    def _listed_faults(self) -> tuple[str, ...]:
        rest = [f"and {self.unlisted_faults:,} more"] if self.unlisted_faults else []
        return () if self.unfinished else (*self.faults, *rest)

    def bare(self) -> str:
        return "".join(
            f"{printable(line)}\n" for line in (*self._listed_faults(), *self.notes, self.verdict())
        )

    def body(self, terminal: Terminal) -> list[Part]:
        show = family_of(self.puzzle).show
        shown = show(terminal, self.puzzle, self.subject) if self.subject else ""
        return [shown, list(map(printable, self._listed_faults()))]

    def verdict(self) -> str:
        # Under `strict`, the overrides are among the faults already.
        changes = "; ".join(text for text in map(str, self.overrides) if text not in self.faults)
        if self.faults:
            wrong = f"Wrong: {plural(len(self.faults) + self.unlisted_faults, 'fault')}"
            if self.unfinished:
                wrong = f"Unfinished: {self.faults[0]}"
            return f"{wrong}; also, {changes}." if changes else f"{wrong}."
        return f"Right: {self.claim}; but {changes}." if changes else f"Right: {self.claim}."

    def credit(self) -> str:
        return ""

    def views(self) -> Views:
        views = family_of(self.puzzle).views(self.puzzle, "", self.subject, self.options)
        if not self.faults:
            return views
        if self.unfinished:
            return views._replace(headline="unfinished")
        fault = self.faults[0]
        return views._replace(headline=f"wrong: {fault}", remark=f"{fault[:1].upper()}{fault[1:]}.")
