"""What the library returns. The fields are public, and mirror the JSON; the methods are not."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from csolve.base.drawable import Drawable
from csolve.base.status import Status
from csolve.formats.records import ANSWER_VERSION, Record
from csolve.puzzles.puzzle import Puzzle
from csolve.render.terminal import Part, Terminal
from csolve.render.views import Views
from csolve.solvers.statistics import Statistics
from csolve.tasks.family import family_of

_DENIALS = (Status.UNSOLVABLE, Status.NONE_WITHIN_BOUND, Status.GARDEN_OF_EDEN)
_HEADLINES = {
    Status.UNSOLVABLE: "no solution",
    Status.NONE_WITHIN_BOUND: "none within the bound",
    Status.GARDEN_OF_EDEN: "no predecessor",
    Status.UNKNOWN: "undecided",
}


@dataclass(frozen=True, kw_only=True, eq=False)
class Answer(Drawable):
    """`reason` says which limit made it `unknown`, or which argument refuted the puzzle."""

    puzzle: Puzzle
    status: Status
    engine: str
    seconds: float = 0.0
    options: Mapping[str, object] = field(default_factory=dict)
    reason: str = ""
    notes: tuple[str, ...] = ()
    statistics: Statistics | None = field(default=None, repr=False)

    def record(self) -> Record:
        """Its own fields of the JSON object."""
        return {}

    def pick(self, *names: str) -> Record:
        return {name: getattr(self, name) for name in names}

    def text(self, suffix: str = "") -> str | None:
        """Its first solution in the puzzle's own form. None if it holds none."""
        return None

    def evidence(self) -> str:
        """The text that `check` can verify most of."""
        return json.dumps(to_json(self))

    def bare(self) -> str | None:
        """What to print when only the answer is wanted. None for its text, or else its verdict."""
        return None

    def body(self, terminal: Terminal) -> list[Part]:
        """What a terminal shows above the verdict."""
        return self.drawing(terminal)

    def body_beside_picture(self, terminal: Terminal) -> list[Part]:
        """The same, less anything long that its picture shows as well."""
        return self.body(terminal)

    def drawing(self, terminal: Terminal, number: int | None = None) -> list[Part]:
        """Its one solution. `number` is the place of that in a list."""
        return []

    def verdict(self) -> str:
        return f"Unknown: {self.reason}." if self.status == Status.UNKNOWN else self.reason

    def caveats(self) -> tuple[str, ...]:
        """The assumptions that it rests on, if it is a "no"."""
        return self.puzzle.assumed if self.status in _DENIALS else ()

    def explanation(self) -> list[str]:
        """Lines that follow the verdict, such as why it is a "no". A list's items are indented."""
        return []

    def verdict_lines(self) -> list[str]:
        return [" ".join([self.verdict(), *self.caveats()]), *self.explanation()]

    def full_verdict(self) -> str:
        """All on one line."""
        lines = self.verdict_lines()
        return " ".join(f"{line.strip()}." if line.startswith(" ") else line for line in lines)

    def solutions_held(self) -> int:
        """The length of its list of solutions, if it has one. A census lists its hardest boards."""
        return len(getattr(self, "solutions", None) or getattr(self, "hardest", ()))

    def credit(self) -> str:
        """Who did the work, or nothing where no engine is involved."""
        return self.engine

    def clauses_by_rule(self) -> Mapping[str, int]:
        """For --verbose, where a formula was built."""
        return self.statistics["rules"] if self.statistics else {}

    def headline(self) -> str:
        return _HEADLINES.get(self.status, "")

    @property
    def is_stopgap(self) -> bool:
        """Whether its text is no solution, but only what a search had reached."""
        return False

    @property
    def plays(self) -> bool:
        """Whether a notebook shows its film in place of its still picture."""
        return False

    def _repr_html_(self) -> str | None:
        if not self.plays:
            return None
        from csolve.render.pictures import film_in_html

        return film_in_html(self.views(), self.full_verdict())

    def views(self) -> Views:
        return family_of(self.puzzle).views(self.puzzle, self.headline())


@dataclass(frozen=True, kw_only=True, eq=False)
class GeneratedAnswer(Answer):
    """`puzzle` is the new one if the status is `solved`, and else only a sample of its kind."""

    def record(self) -> Record:
        return {"text": self.text()}

    def text(self, suffix: str = "") -> str | None:
        solved = self.status == Status.SOLVED
        return family_of(self.puzzle).write(self.puzzle, suffix) if solved else None


def to_json(answer: Answer) -> dict[str, Any]:
    """The object that --json prints."""
    record: Record = {
        "format": ANSWER_VERSION,
        "puzzle": answer.puzzle.family.split()[0],  # "life search" is saved as "life".
        "status": str(answer.status),
        "engine": answer.engine,
        "seconds": round(answer.seconds, 3),
        "options": dict(answer.options),
        **answer.record(),
    }
    if answer.reason:
        record["reason"] = answer.reason
    if answer.statistics:
        record["statistics"] = dict(answer.statistics)
    return record | {"notes": [*answer.puzzle.notes, *answer.caveats(), *answer.notes]}
