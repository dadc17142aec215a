"""The answer of `csolve klotski`."""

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
        record |= {} if self.count is None else self.pick("count")
        record |= {} if self.at_least is None else self.pick("count", "at_least")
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
        return "\n".join(format_plan(self.metric, plan) for plan in self.solutions or ()) or None

    def body(self, terminal: Terminal) -> list[Part]:
        return plan_blocks(terminal, self.puzzle, self.solutions or [self.moves or ()])

    def verdict(self) -> str:
        metric = self.metric
        if self.status == Status.UNKNOWN:
            least = plural(self.lower_bound or 0, metric)
            best = "" if self.length is None else f", and the best so far has {self.length}"
            if self.optimal and self.at_least:
                found = plural(self.at_least, "shortest plan")
                return f"Unknown: {self.reason}. {found} of {least} found so far."
            return f"Unknown: {self.reason}. A plan needs at least {least}{best}."
        if self.length is not None:
            quality = (
                "optimal"
                if self.optimal
                else f"not known to be optimal: at least {self.lower_bound} are needed"
            )
            count = "" if self.count is None else f" It has {plural(self.count, 'shortest plan')}."
            return f"Solved in {plural(self.length, metric)} (metric: {metric}), {quality}.{count}"
        if self.status == Status.UNSOLVABLE:
            text = f"No solution: no sequence of moves reaches the goal (metric: {metric})."
            return f"{text} {self.reason}".strip()
        bound = plural(int(str(self.options["max_moves"])), metric)
        text = f"No plan of at most {bound}; a longer one may exist."
        if metric == "step":
            text += " A step moves one piece by one cell: to count whole moves, give"
            text += " --metric slide or --metric move."
        return text

    def credit(self) -> str:
        return f"{self.engine} ({self.strategy})" if self.strategy else self.engine

    def views(self) -> Views:
        from csolve.render.klotski.views import views

        headline = self.headline()
        if self.moves:
            headline = plural(len(self.moves), self.metric) + (", optimal" if self.optimal else "")
        aim = aim_of(len(self.moves), self.metric, optimal=self.optimal) if self.moves else ""
        return views(self.puzzle, headline, self.moves or (), self.metric, aim)


def save_certificate(answer: KlotskiAnswer, path: FileName) -> bool:
    """Save the layers of `solve_klotski(certificate=True)`. False if there was no verdict."""
    if answer.certificate is not None:
        write_text(path, answer.evidence())
    return answer.certificate is not None
