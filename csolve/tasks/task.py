"""A task is one command's question, with all that the runner needs to judge what engines say."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence, Set
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Self, TypeVar

from csolve.encodings.formula import Fact, FormulaSpec
from csolve.formats.checkpoint import Cube
from csolve.formats.dimacs import FormulaFile
from csolve.solvers.engine import Engine
from csolve.solvers.reporter import Reporter
from csolve.solvers.statistics import Statistics
from csolve.tasks.answer import Answer

S = TypeVar("S")  # a task's type of solution
A = TypeVar("A", bound=Answer)  # a task's type of answer


@dataclass
class Outcome(Generic[S]):
    """What the runner has accepted. The solutions are verified, and all cost the same.

    No solution costs less than `bound`. The work has `ended` unless it still runs or met the limit
    in `reason`. If it ended with no solution, an engine has said that it exhausted the question.
    """

    engine: str = "none"
    solutions: list[S] = field(default_factory=list)
    cost: int | None = None
    bound: int = 0
    cost_by_engine: dict[str, int] = field(default_factory=dict)  # of each one's last gain
    prover: str = ""  # the engine that proved the bound
    details: Any = None
    at_least: int = 0  # solutions counted so far
    work: int | None = None  # the steps of a search, as `engine` last reported them
    statistics: Statistics | None = None
    ended: bool = False
    reason: str = ""
    notes: tuple[str, ...] = ()
    seconds: float = 0.0

    @property
    def best(self) -> S | None:
        return self.solutions[0] if self.solutions else None

    @property
    def optimal(self) -> bool:
        return self.cost == self.bound


def bounds_in_words(what: str, best: int | None, bound: int, *, least: bool = True) -> str:
    """
    >>> bounds_in_words("Steps", 104, 77)
    'Steps: the best so far is 104, and at least 77 are needed'
    """
    found = "none is found yet" if best is None else f"the best so far is {best:,}"
    limit = f"at least {bound:,} are needed" if least else f"at most {bound:,} are possible"
    return f"{what}: {found}, and {limit}"


class Task(ABC, Generic[S, A]):
    """Each task is a frozen dataclass that extends the question which its engines are asked."""

    name: ClassVar[str]  # as a formula and a refusal give it
    engines: ClassVar[Sequence[Engine]]  # in the order that they start
    ignores: ClassVar[tuple[str, ...]] = ()  # settings that get a note, where others are refused
    puzzle: Any

    @property
    def command(self) -> str:
        """How a refusal names it."""
        return self.name

    @property
    def patience(self) -> float:
        """With no timeout, it ends after so many seconds with no gain."""
        return math.inf

    @property
    def needs(self) -> list[str]:
        """Those of its options that only some engines support."""
        return []

    @property
    def rules_only_encoded(self) -> list[str]:
        """Those of its puzzle's rules that no search engine knows, so that none may take part."""
        return []

    @property
    def wanted(self) -> int:
        """How many solutions to keep."""
        return 1

    @property
    def exhaustive(self) -> bool:
        """Whether the engine must finish even after it has given enough solutions."""
        return False

    @property
    def needs_optimum(self) -> bool:
        """Whether the answer is `unknown` if an engine ends before its best cost is proved."""
        return True

    @property
    def least_cost(self) -> int:
        """A bound that follows from the puzzle alone."""
        return 0

    def decide_without_engine(self, report: Reporter, engine: str) -> None:
        """Report what follows by argument alone, as an engine would. `engine` may be "auto"."""

    @abstractmethod
    def faults(self, solution: S) -> list[str]:
        """What the rules say against a solution."""

    def cost(self, solution: S) -> int | None:
        """The number to minimise, if there is one."""
        return None

    def describe_bounds(self, outcome: Outcome[S]) -> str:
        """The best cost so far and the proved bound in words, if there is a cost."""
        return ""

    def key(self, solution: S) -> Hashable:
        """The same value for solutions that count as one."""
        return solution

    def inconsistencies(self, outcome: Outcome[S]) -> list[str]:
        """Where the details of finished work contradict its solutions, or decide nothing."""
        return []

    @abstractmethod
    def options(self) -> dict[str, object]:
        """The options, as its answer lists them."""

    @abstractmethod
    def answer(self, outcome: Outcome[S]) -> A: ...

    def interim(self, outcome: Outcome[S]) -> A:
        """The answer that shows one new solution while the work goes on."""
        return self.answer(outcome)

    def common(self, outcome: Outcome[S]) -> dict[str, Any]:
        """The fields that every answer has, apart from its status."""
        return {
            "puzzle": self.puzzle,
            "options": self.options(),
            "engine": outcome.engine,
            "seconds": outcome.seconds,
            "reason": outcome.reason,
            "notes": outcome.notes,
            "statistics": outcome.statistics,
        }


class EncodedTask(Task[S, A]):
    """A task that has a formula, and so can be exported, decoded and proved."""

    formula_only: ClassVar[tuple[str, ...]] = ()  # options of the formula that no answer shows

    @abstractmethod
    def formula(self, form: str) -> FormulaSpec:
        """The formula to export in this form."""

    @abstractmethod
    def with_every_solution(self) -> Self:
        """The same task, with a formula whose facts differ exactly as its solutions do."""

    def cubes(self, wanted: int) -> Sequence[Cube]:
        """Disjoint cubes that cover the formula."""
        return [()]

    @abstractmethod
    def refutation(self, outcome: Outcome[S]) -> tuple[FormulaSpec, str] | str:
        """An unsatisfiable formula and the claim that it proves; or why there is none."""

    @classmethod
    @abstractmethod
    def from_formula(cls, file: FormulaFile) -> EncodedTask[S, A]:
        """The task that an exported formula describes."""

    def facts_in(self, file: FormulaFile, literals: Set[int]) -> Sequence[Fact]:
        """What `solution_from` is to be given for a reply with these literals."""
        return [fact for number, fact in file.meanings.items() if number in literals]

    @abstractmethod
    def solution_from(self, facts: Sequence[Fact]) -> S:
        """What a model of the formula says. It raises `GaveUp` if that decides nothing."""

    def refuted(self, report: Reporter) -> None:
        """Report what follows if the formula has no model."""

    def settled(self, fact: Fact) -> Fact | bool | None:
        """What a fact comes to, if the formula has no variable of that name.

        That is a truth value, or another fact, which is false unless it has a variable. None says
        that it means nothing.
        """
        return None
