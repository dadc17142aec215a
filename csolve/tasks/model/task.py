"""The task of a model. Its rules are its constraints, any puzzle that it began as, and a check."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple, Self

from csolve.base.errors import GaveUp, OptionError
from csolve.base.status import Status
from csolve.base.text import quoted
from csolve.encodings.formula import Fact, FormulaSpec
from csolve.encodings.stored import Constraints, Stored
from csolve.formats.dimacs import FormulaFile
from csolve.formats.reply import Reply
from csolve.solvers.model import engines as model_engines
from csolve.solvers.model.problem import assignment_from
from csolve.solvers.model.question import Assignment, SolveModel
from csolve.solvers.settings import Clock
from csolve.tasks.answer import Answer
from csolve.tasks.model.answer import Facts, ModelAnswer, Modelled
from csolve.tasks.replies import answer_to_reply, task_class_of
from csolve.tasks.task import EncodedTask, Outcome, bounds_in_words

Check = Callable[[Facts], Iterable[str] | None]


class Origin(NamedTuple):
    """The puzzle that a model began as. Its formula has the first so many `variables`."""

    task: EncodedTask[Any, Answer]
    spec: FormulaSpec
    variables: int


class Caller(NamedTuple):
    """What stays in the caller's process. `with_facts` is the formula with its variables' names."""

    with_facts: Stored
    origin: Origin | None = None
    check: Check | None = None


@dataclass(frozen=True)
class ModelTask(SolveModel, EncodedTask[Assignment, ModelAnswer]):
    """The details are the count."""

    name = "model"
    engines = model_engines.SOLVE
    formula_only = ("of", "options", "variables")

    caller: Caller = field(kw_only=True)

    @classmethod
    def of(cls, caller: Caller, *, count: bool = False, solutions: int | None = None) -> Self:
        stored = caller.with_facts
        numbers_only = replace(stored, meanings={}, labels={})
        return cls(numbers_only, list(stored.meanings), count, solutions, caller=caller)

    def __getstate__(self) -> dict[str, object]:
        """A worker gets no names, and none of the user's code."""
        return {name: value for name, value in vars(self).items() if name != "caller"}

    @property
    def puzzle(self) -> Modelled:
        origin = self.caller.origin
        return Modelled(origin.task.puzzle.title if origin else "")

    @property
    def exhaustive(self) -> bool:
        return self.count

    def faults(self, solution: Assignment) -> list[str]:
        faults = [
            f"it breaks the rule {quoted(name)}" if name else "it breaks a clause"
            for name in self.stored.broken_rules(solution)
        ]
        _, origin, check = self.caller
        if origin is not None and not faults:
            with suppress(GaveUp):  # Such a model claims nothing about the puzzle.
                own = origin.task.solution_from(self._facts_of_puzzle(origin, solution))
                faults = origin.task.faults(own)
        if check is not None and not faults:
            faults = _as_faults(check(self._facts(solution)))
        return faults

    def cost(self, solution: Assignment) -> int | None:
        return self.stored.cost_of(solution) if self.stored.preferred else None

    def describe_bounds(self, outcome: Outcome[Assignment]) -> str:
        return bounds_in_words("Cost", outcome.cost, outcome.bound) if self.stored.preferred else ""

    def key(self, solution: Assignment) -> Hashable:
        return tuple(filter(self.caller.with_facts.meanings.__contains__, solution))

    def inconsistencies(self, outcome: Outcome[Assignment]) -> list[str]:
        shown = len(outcome.solutions)
        if self.count and (outcome.details is None or shown != min(outcome.details, self.wanted)):
            return [f"it counts {outcome.details} solutions, and gave {shown}"]
        return []

    def options(self) -> dict[str, object]:
        return {"count": self.count, "solutions": self.solutions}

    def _facts(self, solution: Assignment) -> Facts:
        stored = self.caller.with_facts
        facts = (stored.meanings.get(number) or stored.labels.get(number) for number in solution)
        return tuple(filter(None, facts))

    def _facts_of_puzzle(self, origin: Origin, solution: Assignment) -> list[Fact]:
        meanings = self.caller.with_facts.meanings
        return [meanings[n] for n in solution if n <= origin.variables and n in meanings]

    def answer(self, outcome: Outcome[Assignment]) -> ModelAnswer:
        listed = tuple(map(self._facts, outcome.solutions))
        answer = ModelAnswer(
            status=Status.UNKNOWN,
            facts=listed[0] if listed else None,
            solutions=None if self.solutions is None else listed,
            decoded=self._decoded(outcome),
            **self.common(outcome),
        )
        if self.stored.preferred:
            answer = replace(
                answer, cost=outcome.cost, bound=outcome.bound, optimal=outcome.optimal
            )
        if not outcome.ended:
            is_counting = self.count and answer.optimal is not False
            return replace(answer, at_least=outcome.at_least if is_counting else None)
        if self.count:
            answer = replace(answer, count=outcome.details)
        if not listed:
            return replace(answer, status=Status.UNSOLVABLE, bound=None)
        return replace(answer, status=Status.SOLVED)

    def _decoded(self, outcome: Outcome[Assignment]) -> Answer | None:
        origin = self.caller.origin
        if origin is None or outcome.best is None:
            return None
        facts = self._facts_of_puzzle(origin, outcome.best)
        reply = Reply(satisfiable=True, literals=frozenset())
        answer: Any = answer_to_reply(origin.task, reply, facts, Clock(None), engine=outcome.engine)
        if getattr(answer, "optimal", None):  # That is said only of the model's own cost.
            answer = replace(answer, optimal=False)
        return replace(answer, seconds=outcome.seconds, statistics=outcome.statistics)

    def formula(self, form: str, most: int | None = None) -> FormulaSpec:
        stored, origin, _ = self.caller
        build = partial(stored.write_to, most=most)
        if origin is None:
            return FormulaSpec(self.name, "", {}, (), build)
        spec = origin.spec
        options = {"of": spec.command, "options": spec.options, "variables": origin.variables}
        return replace(spec, command=self.name, options=options, build=build)

    def with_every_solution(self) -> Self:
        return self

    def refutation(self, outcome: Outcome[Assignment]) -> tuple[FormulaSpec, str] | str:
        if not outcome.solutions:
            return self.formula("dimacs"), "the model has no solution"
        if not outcome.cost:
            return "nothing was refuted"
        cheaper = self.formula("dimacs", most=outcome.cost - 1)
        return cheaper, f"no solution costs less than {outcome.cost}"

    @classmethod
    def from_formula(cls, file: FormulaFile) -> Self:
        constraints = Constraints()
        constraints.clauses = file.kept or constraints.clauses
        stored = Stored(
            file.variables, {"": constraints}, file.preferred, {}, file.meanings, file.labels
        )
        return cls.of(Caller(stored, _origin_in(file)))

    def facts_in(self, file: FormulaFile, literals: Set[int]) -> Sequence[Fact]:
        return [("true", *sorted(literal for literal in literals if literal > 0))]

    def solution_from(self, facts: Sequence[Fact]) -> Assignment:
        return assignment_from(facts)


def _origin_in(file: FormulaFile) -> Origin | None:
    if "of" not in file.options:
        return None
    own = replace(file, command=file.options["of"], options=file.options["options"])
    task = task_class_of(own.command).from_formula(own)
    spec = FormulaSpec(own.command, own.puzzle, own.options, (), lambda _: None)
    return Origin(task, spec, file.options["variables"])


def _as_faults(result: object) -> list[str]:
    """A check that returns a truth value would otherwise pass just when it fails."""
    if result is None:
        return []
    if isinstance(result, str) or not isinstance(result, Iterable):
        raise OptionError(f"`check` must return a list of faults, not {result!r:.40}")
    return list(map(str, result))
