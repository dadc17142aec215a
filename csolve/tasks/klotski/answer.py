"""The answer of `csolve klotski`."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from csolve.base.files import FileName
from csolve.base.status import Status
from csolve.base.text import plural
from csolve.base.writing import write_text
from csolve.formats.klotski.plans import format_certificate, format_plan, plan_fields
from csolve.formats.records import Record
from csolve.puzzles.klotski.certificate import Certificate
from csolve.puzzles.klotski.plans import Plan
from csolve.puzzles.klotski.rules import KlotskiPuzzle
from csolve.render.klotski.text import plan_blocks
from csolve.render.terminal import Part, Terminal
from csolve.render.views import Views
from csolve.tasks.answer import Answer
from csolve.tasks.klotski.family import aim_of


@dataclass(frozen=True, kw_only=True, eq=False)
class KlotskiAnswer(Answer):
    """No plan is shorter than `lower_bound`. It is None where there is no plan at all."""

    puzzle: KlotskiPuzzle
    metric: str
    moves: Plan | None = None
    optimal: bool = False
    lower_bound: int | None = None
    strategy: str | None = None
    solutions: tuple[Plan, ...] | None = None
    count: int | None = None
    at_least: int | None = None
    certificate: Certificate | None = field(default=None, repr=False)

    @property
    def length(self) -> int | None:
        return None if self.moves is None else len(self.moves)

    def record(self) -> Record:
        record = self.pick("metric", "optimal", "lower_bound", "strategy") | plan_fields(self.moves)
        if self.at_least is not None:
            record |= self.pick("count", "at_least")
        elif self.count is not None:
            record |= self.pick("count")
        if self.solutions is not None:
            record["solutions"] = list(map(plan_fields, self.solutions))
        return record

    def text(self, suffix: str = "") -> str | None:
        return None if self.moves is None else format_plan(self.metric, self.moves)

    def evidence(self) -> str:
        if self.certificate is None:
            return super().evidence()
        return format_certificate(self.puzzle, self.certificate)

    def bare(self) -> str | None:
        if self.count is not None:
            return f"{self.count}\n"
        if not self.solutions:
            return None
        return "\n".join(format_plan(self.metric, plan) for plan in self.solutions)

    def body(self, terminal: Terminal) -> list[Part]:
        return plan_blocks(terminal, self.puzzle, self._plans(), with_boards=True)

    def body_beside_picture(self, terminal: Terminal) -> list[Part]:
        """The moves stay, since the picture of a very long plan shows only its start and end."""
        return plan_blocks(terminal, self.puzzle, self._plans(), with_boards=False)

    def _plans(self) -> Sequence[Plan]:
        return self.solutions or [self.moves or ()]

    def verdict(self) -> str:
        if self.status == Status.UNKNOWN:
            return self._verdict_of_unknown()
        if self.length is not None:
            return self._verdict_of_plan(self.length)
        if self.status == Status.UNSOLVABLE:
            text = f"No solution: no sequence of moves reaches the goal (metric: {self.metric})."
            return f"{text} {self.reason}".strip()
        return self._verdict_of_bound()

    def _verdict_of_unknown(self) -> str:
        least = plural(self.lower_bound or 0, self.metric)
        if self.optimal and self.at_least:
            found = plural(self.at_least, "shortest plan")
            return f"Unknown: {self.reason}. {found} of {least} found so far."
        best = "" if self.length is None else f", and the best so far has {self.length}"
        return f"Unknown: {self.reason}. A plan needs at least {least}{best}."

    def _verdict_of_plan(self, length: int) -> str:
        if self.optimal:
            quality = "optimal"
        else:
            quality = f"not known to be optimal: at least {self.lower_bound} are needed"
        text = f"Solved in {plural(length, self.metric)} (metric: {self.metric}), {quality}."
        if self.count is not None:
            text += f" It has {plural(self.count, 'shortest plan')}."
        return text

    def _verdict_of_bound(self) -> str:
        max_moves = int(str(self.options["max_moves"]))
        text = f"No plan of at most {plural(max_moves, self.metric)}; a longer one may exist."
        if self.metric == "step":
            text += (
                " A step moves one piece by one cell: to count whole moves, give"
                " --metric slide or --metric move."
            )
        return text

    def credit(self) -> str:
        return f"{self.engine} ({self.strategy})" if self.strategy else self.engine

    def views(self) -> Views:
        from csolve.render.klotski.views import views

        if not self.moves:
            return views(self.puzzle, self.headline(), (), self.metric)
        headline = plural(len(self.moves), self.metric)
        if self.optimal:
            headline += ", optimal"
        aim = aim_of(len(self.moves), self.metric, optimal=self.optimal)
        return views(self.puzzle, headline, self.moves, self.metric, aim)


def save_certificate(answer: KlotskiAnswer, path: FileName) -> bool:
    """Save the layers of `solve_klotski(certificate=True)`. False if there was no verdict."""
    if answer.certificate is None:
        return False
    write_text(path, answer.evidence())
    return True
