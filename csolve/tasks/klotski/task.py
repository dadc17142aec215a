"""The task of finding a shortest plan: what the runner verifies, answers and exports."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from csolve.base.errors import OptionError
from csolve.base.status import Status
from csolve.base.text import json_field
from csolve.encodings.formula import Fact, FormulaSpec
from csolve.encodings.klotski.board import Board
from csolve.encodings.klotski.bounded import MADE_FOR_CADICAL, BoundedPlan
from csolve.encodings.klotski.timeline import positions_from, stated_as
from csolve.formats.dimacs import FormulaFile
from csolve.formats.klotski.board_formats import format_klotski, parse_written
from csolve.puzzles.klotski.certificate import Certificate
from csolve.puzzles.klotski.parity import parity_obstacle
from csolve.puzzles.klotski.plans import (
    Plan,
    lower_bound,
    plan_faults,
    plan_through,
    walled_off,
)
from csolve.puzzles.klotski.rules import PLACEMENT_RULES
from csolve.puzzles.puzzle import rules_beyond
from csolve.solvers.klotski import engines as klotski_engines
from csolve.solvers.klotski.question import Finding, ShortestPlan
from csolve.solvers.reporter import Reporter
from csolve.tasks.klotski.answer import KlotskiAnswer
from csolve.tasks.klotski.loading import goal_option
from csolve.tasks.task import EncodedTask, Outcome, bounds_in_words


@dataclass(frozen=True)
class PlanTask(ShortestPlan, EncodedTask[Plan | None, KlotskiAnswer]):
    """The details are a `Finding`. A solution is None if no legal moves join its positions."""

    name = "klotski"
    engines = klotski_engines.PLAN
    prunes: bool = True  # whether its formula leaves out plans that others stand for

    @property
    def needs(self) -> list[str]:
        given = {"strategy": self.strategy, "certificate": self.certify}
        return [name for name, value in given.items() if value]

    @property
    def rules_only_encoded(self) -> list[str]:
        return sorted(rules_beyond(self.puzzle, *PLACEMENT_RULES))

    @property
    def wanted(self) -> int:
        return self.wanted_plans

    @property
    def exhaustive(self) -> bool:
        return self.count

    @property
    def needs_optimum(self) -> bool:
        return not self.any_plan

    @cached_property
    def _lower_bound(self) -> int | None:
        return lower_bound(self.puzzle, self.metric)

    @cached_property
    def _obstacle(self) -> str:
        """Why the goal can never be reached, if a simple argument shows it."""
        if self._lower_bound is None:
            name = walled_off(self.puzzle)[0]
            if len(self.puzzle.stand_ins(name)) > 1:
                return (
                    f"No piece like {name} could reach its goal even if it were alone on the board."
                )
            return f"Piece {name} could not reach its goal even if it were alone on the board."
        return parity_obstacle(self.puzzle)

    @property
    def least_cost(self) -> int:
        return self._lower_bound or 0

    def decide_without_engine(self, report: Reporter, engine: str) -> None:
        # An argument gives no layers for a certificate, so `certify` rules out the last two cases.
        may_use_obstacle = engine in ("auto", "search") and not self.needs
        if self.puzzle.is_won(self.puzzle.start):
            report.details(Finding(count=1 if self.count else None))
            report.solution(())
            report.exhausted()
        elif self.max_moves == 0:
            report.details(Finding(layers=[[self.puzzle.start]]))
            report.bound(1)
            report.exhausted()
        elif may_use_obstacle and self._obstacle:
            report.details(Finding(exhausted=True, reason=self._obstacle))
            report.exhausted()
        elif not self.certify and not self.allows(self.least_cost):
            report.exhausted()

    def faults(self, solution: Plan | None) -> list[str]:
        if solution is None:
            return ["its positions are not one legal move apart"]
        if not self.allows(len(solution)):
            return [f"the plan has {len(solution)} moves, which is past the bound"]
        return plan_faults(self.puzzle, solution, self.metric)

    def cost(self, solution: Plan | None) -> int:
        return len(solution or ())

    def inconsistencies(self, outcome: Outcome[Plan | None]) -> list[str]:
        finding = outcome.details or Finding()
        shown = len(outcome.solutions)
        if not shown and not finding.exhausted and self.allows(outcome.bound):
            return ["it gave no plan, and no bound that rules one out"]
        if self.count and outcome.optimal and shown != min(finding.count or 0, self.wanted_plans):
            return [f"it counts {finding.count} plans, and gave {shown}"]
        return []

    def describe_bounds(self, outcome: Outcome[Plan | None]) -> str:
        return bounds_in_words(f"{self.metric.capitalize()}s", outcome.cost, outcome.bound)

    def options(self) -> dict[str, object]:
        return {"metric": self.metric, "max_moves": self.max_moves} | goal_option(self.puzzle)

    def answer(self, outcome: Outcome[Plan | None]) -> KlotskiAnswer:
        finding = outcome.details or Finding()
        answer = KlotskiAnswer(
            status=Status.UNKNOWN,
            metric=self.metric,
            moves=outcome.best,
            optimal=outcome.optimal,
            lower_bound=outcome.bound,
            strategy=finding.strategy,
            solutions=self._listed_plans(outcome),
            **self.common(outcome),
        )
        if not outcome.ended:
            return replace(answer, at_least=outcome.at_least if self.count else None)
        answer = self._with_verdict(answer, outcome, finding)
        is_proved = outcome.optimal or not outcome.solutions
        if self.certify and is_proved:
            return replace(answer, certificate=self._certificate(answer, finding))
        return answer

    def _listed_plans(self, outcome: Outcome[Plan | None]) -> tuple[Plan, ...] | None:
        """None if no list was asked for. An empty list says that there is no plan."""
        if self.solutions is None or not (outcome.ended or outcome.solutions):
            return None
        return tuple(plan or () for plan in outcome.solutions)

    def _with_verdict(
        self, answer: KlotskiAnswer, outcome: Outcome[Plan | None], finding: Finding
    ) -> KlotskiAnswer:
        if outcome.solutions:
            count = finding.count if outcome.optimal else None
            return replace(answer, status=Status.SOLVED, count=count)
        if finding.exhausted:
            return replace(
                answer,
                status=Status.UNSOLVABLE,
                lower_bound=None,
                count=0 if self.count else None,
                reason=finding.reason,
            )
        return replace(answer, status=Status.NONE_WITHIN_BOUND)

    def _certificate(self, answer: KlotskiAnswer, finding: Finding) -> Certificate:
        """With a plan, it needs only the layers before the goal's."""
        return Certificate(
            metric=self.metric,
            layers=finding.layers[: answer.length],
            plan=answer.moves,
            max_moves=self.max_moves if answer.status == Status.NONE_WITHIN_BOUND else None,
        )

    def formula(self, form: str) -> FormulaSpec:
        if form not in ("dimacs", "cpsat-model"):
            raise OptionError("a sliding-block puzzle exports as dimacs or cpsat-model")
        if self.max_moves is None:
            raise OptionError("a formula holds one bound, so it needs `max_moves`")
        plan = BoundedPlan(
            Board(self.puzzle), self.metric, self.max_moves, self.prunes, may_tune=form == "dimacs"
        )
        text = format_klotski(self.puzzle)
        return FormulaSpec("klotski", text, self.options(), plan.legend, plan.encode, plan.notes)

    def with_every_solution(self) -> PlanTask:
        return replace(self, prunes=False)

    def refutation(self, outcome: Outcome[Plan | None]) -> tuple[FormulaSpec, str] | str:
        # The most moves that are known to be too few.
        refuted = self.max_moves if outcome.cost is None else outcome.bound - 1
        if refuted is None:
            return "DRAT covers one bound; give `max_moves` or `certificate`"
        if refuted < 0:
            return "the start is already won"
        spec = replace(self, max_moves=refuted).formula("dimacs")
        spec = replace(spec, warnings=[note for note in spec.warnings if note != MADE_FOR_CADICAL])
        return spec, f"no plan has at most {refuted} {self.metric}s"

    @classmethod
    def from_formula(cls, file: FormulaFile) -> PlanTask:
        puzzle = parse_written(file.puzzle)
        max_moves = json_field(file.options, "max_moves", int)
        metric = json_field(file.options, "metric", str)
        return cls(puzzle, puzzle.chosen_metric(metric), max_moves)

    def solution_from(self, facts: Sequence[Fact]) -> Plan | None:
        positions = positions_from(self.puzzle, facts)
        return plan_through(self.puzzle, positions, self.metric)

    def settled(self, fact: Fact) -> Fact | None:
        return stated_as(self.puzzle, self.max_moves or 0, fact)

    def refuted(self, report: Reporter) -> None:
        report.bound((self.max_moves or 0) + 1)
