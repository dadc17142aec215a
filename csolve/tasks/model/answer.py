"""The answer of a model."""

import json
from dataclasses import dataclass

from csolve.base.errors import OptionError
from csolve.base.status import Status
from csolve.base.text import plural, printable
from csolve.encodings.formula import Fact
from csolve.formats.records import Record
from csolve.puzzles.puzzle import Puzzle
from csolve.render.terminal import Part, Terminal
from csolve.render.views import Views
from csolve.tasks.answer import Answer, to_json

Facts = tuple[Fact, ...]


@dataclass(frozen=True)
class Modelled(Puzzle):
    """What an answer holds in place of a puzzle."""

    family = "model"

    title: str = ""
    notes: tuple[str, ...] = ()
    assumed: tuple[str, ...] = ()

    def _repr_svg_(self) -> None:
        return None


@dataclass(frozen=True, kw_only=True, eq=False)
class ModelAnswer(Answer):
    """`facts` are those that a solution makes true, and `decoded` is it as the puzzle's own answer.

    `cost` counts its preferred literals that are false, and none has fewer than `bound`.
    """

    facts: Facts | None = None
    solutions: tuple[Facts, ...] | None = None
    count: int | None = None
    at_least: int | None = None
    cost: int | None = None
    bound: int | None = None
    optimal: bool | None = None
    conflict: tuple[str, ...] | None = None
    decoded: Answer | None = None

    def record(self) -> Record:
        record = self.pick("facts", "solutions", "count", "cost", "bound", "optimal", "conflict")
        if self.at_least is not None:
            record |= self.pick("at_least")
        record["decoded"] = self.decoded and to_json(self.decoded)
        return json.loads(json.dumps(record))  # This turns tuples into lists.

    def text(self, suffix: str = "") -> str | None:
        if self.decoded is not None:
            return self.decoded.text(suffix)
        if self.facts is None:
            return None
        return "".join(f"{json.dumps(fact)}\n" for fact in self.facts)

    def evidence(self) -> str:
        return super().evidence() if self.decoded is None else self.decoded.evidence()

    def body(self, terminal: Terminal) -> list[Part]:
        if self.decoded is not None:
            return self.decoded.body(terminal)
        return [[printable(" ".join(map(str, fact))) for fact in self.facts or ()]]

    def verdict(self) -> str:
        if self.status == Status.UNSOLVABLE:
            return "No solution: the clauses cannot all hold."
        found = self._what_was_found()
        return f"Unknown: {self.reason}. {found}".strip() if self.reason else found

    def _what_was_found(self) -> str:
        if self.facts is None:
            return ""
        found = "Found a solution"
        if self.count is not None:
            found = plural(self.count, "solution")
        elif self.solutions is not None:
            found = f"{plural(len(self.solutions), 'solution')} listed"
        if self.cost is None:
            return f"{found}."
        quality = "optimal" if self.optimal else f"and none costs less than {self.bound}"
        return f"{found}, of cost {self.cost}, {quality}."

    def explanation(self) -> list[str]:
        if self.conflict is None:
            return []
        if not self.conflict:
            return ["The clauses that have no rule's name cannot hold, even by themselves."]
        return ["These rules conflict:", *(f"  {printable(name)}" for name in self.conflict)]

    def views(self) -> Views:
        if self.decoded is None:
            raise OptionError("only a solution of a built-in puzzle can be drawn")
        return self.decoded.views()

    @property
    def plays(self) -> bool:
        return self.decoded is not None and self.decoded.plays

    def _repr_svg_(self) -> str | None:
        return None if self.decoded is None else self.decoded._repr_svg_()
