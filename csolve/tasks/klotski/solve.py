"""`csolve klotski`: a shortest plan, or the proof that there is none."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from csolve.base.arguments import require_among, require_apart, require_at_least, require_type
from csolve.base.errors import OptionError
from csolve.base.files import FileName
from csolve.base.status import Status
from csolve.base.text import json_field
from csolve.encodings.formula import Fact, FormulaSpec
from csolve.encodings.klotski import unrolled
from csolve.formats.dimacs import FormulaFile
from csolve.formats.klotski.table import format_klotski, parse_written
from csolve.puzzles.klotski.certificate import Certificate
from csolve.puzzles.klotski.parity import parity_obstacle
from csolve.puzzles.klotski.plans import Plan, lower_bound, plan_faults, plan_through
from csolve.puzzles.klotski.rules import KlotskiPuzzle
from csolve.solvers.klotski.question import Finding, ShortestPlan
from csolve.solvers.reporter import Reporter
from csolve.solvers.settings import Settings
from csolve.tasks.exporting import ExportAnswer, export
from csolve.tasks.klotski.answer import KlotskiAnswer
from csolve.tasks.klotski.family import goal_option
from csolve.tasks.runner import run
from csolve.tasks.task import EncodedTask, Outcome, standing_of

STRATEGIES = ("auto", "frontier", "unroll")
_DEEPEST_REFUTED = 77  # See docs/benchmarks.md.
_TOO_DEEP = (
    "Unless the board is tiny or has a short plan, this formula is too deep for any solver to "
    f"finish: on the classic board, {_DEEPEST_REFUTED} steps take ten minutes. csolve itself "
    "solves such boards one layer at a time, and can write a certificate."
)


@dataclass(frozen=True)
class PlanTask(ShortestPlan, EncodedTask[Plan | None, KlotskiAnswer]):
    """The details are a `Finding`. None stands for positions that no moves join."""

    name = "klotski"
    prunes: bool = True  # whether its formula leaves out plans that others stand for

    @property
    def needs(self) -> list[str]:
        given = {"strategy": self.strategy, "certificate": self.certify}
        return [name for name, value in given.items() if value]

    @property
    def wanted(self) -> int:
        return self.plans

    @property
    def exhaustive(self) -> bool:
        return self.count

    @property
    def needs_optimum(self) -> bool:
        return not self.any_plan

    @cached_property
    def _distance(self) -> int | None:
        return lower_bound(self.puzzle, self.metric)

    @property
    def _obstacle(self) -> str:
        unreachable = "A piece could not reach its goal even if it were alone on the board."
        return unreachable if self._distance is None else parity_obstacle(self.puzzle)

    @property
    def least_cost(self) -> int:
        return self._distance or 0

    def decide_without_engine(self, report: Reporter, engine: str) -> None:
        """A certificate for more than the start needs an engine's layers."""
        if self.puzzle.is_won(self.puzzle.start):
            report.details(Finding(count=1 if self.count else None))
            report.solution(())
        elif self.max_moves == 0:
            report.details(Finding(layers=[[self.puzzle.start]]))
            report.bound(1)
        elif engine in ("auto", "search") and not self.needs and (why := self._obstacle):
            report.details(Finding(exhausted=True, reason=why))
        elif self.certify or self.allows(self.least_cost):
            return
        report.exhausted()

    def faults(self, solution: Plan | None) -> list[str]:
        if solution is None:
            return ["its positions are not one legal move apart"]
        if not self.allows(len(solution)):
            return [f"the plan has {len(solution)} moves, which is past the bound"]
        return plan_faults(self.puzzle, solution, self.metric)

    def cost(self, solution: Plan | None) -> int:
        return len(solution or ())

    def doubts(self, outcome: Outcome[Plan | None]) -> list[str]:
        finding, shown = outcome.details or Finding(), len(outcome.solutions)
        if not shown and not finding.exhausted and self.allows(outcome.bound):
            return ["it gave no plan, and no bound that rules one out"]
        if self.count and outcome.optimal and shown != min(finding.count or 0, self.plans):
            return [f"it counts {finding.count} plans, and gave {shown}"]
        return []

    def standing(self, outcome: Outcome[Plan | None]) -> str:
        return standing_of(f"{self.metric.capitalize()}s", outcome.cost, outcome.bound)

    def options(self) -> dict[str, object]:
        return {"metric": self.metric, "max_moves": self.max_moves} | goal_option(self.puzzle)

    def answer(self, outcome: Outcome[Plan | None]) -> KlotskiAnswer:
        finding, plans = outcome.details or Finding(), [plan or () for plan in outcome.solutions]
        listed = self.solutions is not None and (outcome.ended or plans)
        answer = KlotskiAnswer(
            status=Status.UNKNOWN,
            metric=self.metric,
            moves=outcome.best,
            optimal=outcome.optimal,
            lower_bound=outcome.bound,
            strategy=finding.strategy,
            solutions=tuple(plans) if listed else None,
            **self.common(outcome),
        )
        if not outcome.ended:
            return replace(answer, at_least=outcome.at_least if self.count else None)
        if plans:
            count = finding.count if outcome.optimal else None
            answer = replace(answer, status=Status.SOLVED, count=count)
        elif finding.exhausted:
            count = 0 if self.count else None
            answer = replace(
                answer,
                status=Status.UNSOLVABLE,
                lower_bound=None,
                count=count,
                reason=finding.reason,
            )
        else:
            answer = replace(answer, status=Status.NONE_WITHIN_BOUND)
        if not self.certify or (plans and not outcome.optimal):
            return answer
        limit = self.max_moves if answer.status == Status.NONE_WITHIN_BOUND else None
        layers = finding.layers[: answer.length]
        return replace(answer, certificate=Certificate(self.metric, layers, answer.moves, limit))

    def formula(self, form: str) -> FormulaSpec:
        if form not in ("dimacs", "cpsat-model"):
            raise OptionError("a sliding-block puzzle exports as dimacs or cpsat-model")
        if self.max_moves is None:
            raise OptionError(f'`form="{form}"` needs `max_moves`: a formula holds one bound')
        build = partial(
            unrolled.encode, self.puzzle, self.metric, self.max_moves, prune=self.prunes
        )
        legend = unrolled.LEGEND + (unrolled.LEFT_OUT if self.prunes else ())
        warnings = [_TOO_DEEP] if self.max_moves > _DEEPEST_REFUTED else []
        text = format_klotski(self.puzzle)
        return FormulaSpec("klotski", text, self.options(), legend, build, warnings)

    def with_every_solution(self) -> PlanTask:
        return replace(self, prunes=False)

    def refutation(self, outcome: Outcome[Plan | None]) -> tuple[FormulaSpec, str] | str:
        refuted = self.max_moves if outcome.cost is None else outcome.bound - 1
        if refuted is None:
            return "DRAT covers one bound; give `max_moves` or `certificate`"
        if refuted < 0:
            return "the start is already won"
        spec = replace(self, max_moves=refuted).formula("dimacs")
        return spec, f"no plan has at most {refuted} {self.metric}s"

    @classmethod
    def from_formula(cls, file: FormulaFile) -> PlanTask:
        puzzle = parse_written(file.puzzle)
        bound = json_field(file.options, "max_moves", int)
        return cls(puzzle, puzzle.chosen_metric(json_field(file.options, "metric", str)), bound)

    def solution_from(self, facts: Sequence[Fact]) -> Plan | None:
        return plan_through(self.puzzle, unrolled.positions_from(self.puzzle, facts), self.metric)

    def refuted(self, report: Reporter) -> None:
        report.bound((self.max_moves or 0) + 1)


def solve_klotski(
    puzzle: KlotskiPuzzle,
    settings: Settings | None = None,
    *,
    metric: str | None = None,
    max_moves: int | None = None,
    strategy: str | None = None,
    count: bool = False,
    solutions: int | None = None,
    certificate: bool = False,
    any_plan: bool = False,
    on_plan: Callable[[KlotskiAnswer], None] | None = None,
) -> KlotskiAnswer:
    """A shortest plan, or the proof that there is none within `max_moves`, or none at all.

    `count` counts the shortest plans and `solutions` lists some. With `certificate`, the answer
    carries layers that `check` can verify without a solver. With `any_plan`, it stops soon after
    the first plan. `on_plan` sees each plan that is shorter than those before.
    """
    require_type(KlotskiPuzzle, "load_klotski", puzzle=puzzle)
    require_at_least(0, max_moves=max_moves)
    require_at_least(1, solutions=solutions)
    require_among(STRATEGIES, strategy=strategy)
    if settings and settings.proof is not None and strategy == "frontier":
        raise OptionError("the frontier strategy has no single DRAT proof: use `certificate`")
    if certificate and strategy == "unroll":
        raise OptionError('`certificate` needs layers: use the frontier or `engine="search"`')
    if any_plan:
        proof = settings and settings.proof
        require_apart(
            "any_plan", count=count, solutions=solutions, certificate=certificate, proof=proof
        )
    metric = puzzle.chosen_metric(metric)
    return run(
        PlanTask(puzzle, metric, max_moves, count, solutions, certificate, strategy, any_plan),
        settings,
        on_plan,
    )


def export_klotski(
    puzzle: KlotskiPuzzle,
    path: FileName,
    settings: Settings | None = None,
    *,
    max_moves: int | None,
    metric: str | None = None,
    form: str = "dimacs",
    symmetry_breaking: bool = True,
) -> ExportAnswer:
    """Write a formula that is satisfiable exactly when a plan of at most `max_moves` exists.

    Without `symmetry_breaking`, every such plan is a model, shortest or not.
    """
    require_type(KlotskiPuzzle, "load_klotski", puzzle=puzzle)
    require_at_least(0, max_moves=max_moves)
    task = PlanTask(puzzle, puzzle.chosen_metric(metric), max_moves)
    return export(task, path, settings, form, symmetry_breaking)
