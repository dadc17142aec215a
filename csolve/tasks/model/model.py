"""The class that users write their own rules with. A mistake is refused at once."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from contextlib import AbstractContextManager
from functools import lru_cache
from typing import Any

from csolve.base import limits
from csolve.base.arguments import is_whole_number, require_at_least
from csolve.base.errors import OptionError
from csolve.base.files import FileName
from csolve.base.status import Status
from csolve.base.writing import plain_suffix
from csolve.encodings.formula import (
    PAIRWISE,
    ClauseCounter,
    Fact,
    Formula,
    counter_size,
    require_size,
)
from csolve.encodings.stored import Constraints, Count, Stored
from csolve.puzzles.puzzle import Puzzle
from csolve.solvers.runtime.worker import start_idle
from csolve.solvers.settings import Settings
from csolve.tasks.exporting import ExportAnswer, export
from csolve.tasks.family import family_of
from csolve.tasks.model.answer import ModelAnswer
from csolve.tasks.model.task import Caller, Check, ModelTask, Origin
from csolve.tasks.model.why import explained
from csolve.tasks.runner import run

_MOST_EXAMPLES = 6
_LARGE = 100_000  # From so many clauses on, a worker starts while the rest are written.
_SETTLED = "what csolve has settled"  # the rule of the constant literal


class Model(Formula):
    """A formula in memory. A literal is a variable's number, or its negative for "not".

    `variables` and `clauses` include those that the constraints take when they are encoded.
    """

    keeps_labels = True

    def __init__(self) -> None:
        super().__init__()
        self._made = 0  # the variables that have been handed out
        self._by_rule: dict[str, Constraints] = defaultdict(Constraints)
        self._constraints = self._by_rule[""]
        self._origin: Origin | None = None
        self._watched_size = min(_LARGE, limits.FORMULA_CLAUSES)  # From here on, `_grow` must act.
        self._true = 0  # the constant literal, once it is needed

    @classmethod
    def of(cls, puzzle: Puzzle, **options: Any) -> Model:
        """The formula of a built-in puzzle. `options` are its export's, such as `max_moves`."""
        task = family_of(puzzle).task_to_model(puzzle, **options).with_every_solution()
        spec = task.formula("dimacs")
        model = cls()
        spec.build(model)
        model._origin = Origin(task, spec, model._made)
        return model

    def __repr__(self) -> str:
        return f"<Model: {self.size()}>"

    def variable(self, *fact: str | int) -> int:
        """A new variable, which states this fact. Without a fact, solutions do not show it."""
        if not fact:
            return self.block(1).start
        fact = _as_fact(fact)
        if fact in self._numbers:
            raise OptionError(f"there is a variable for {fact!r} already: get it with model[fact]")
        number = self.block(1).start
        self.meanings[number] = fact
        self._numbers[fact] = number
        return number

    def block(self, size: int) -> range:
        self._grow(variables=size)
        self._made += size
        return range(self._made - size + 1, self._made + 1)

    def label(self, facts: Iterable[tuple[int, Fact]]) -> None:
        for number, fact in facts:
            self.labels[number] = fact
            self._numbers[fact] = number

    def __getitem__(self, fact: Fact | str) -> int:
        """The literal of a fact. One that csolve has settled is always true, or always false."""
        words = _as_fact(fact if isinstance(fact, tuple) else (fact,))
        if words in self._numbers:
            return self._numbers[words]
        settled = self._origin.task.settled(words) if self._origin and words else None
        if settled is None:
            raise KeyError(f"{words!r} is no fact of this model{self._hint_for(words)}")
        if isinstance(settled, bool):
            return self._constant(settled)
        return self._numbers.get(settled) or self._constant(False)

    def _hint_for(self, fact: Fact) -> str:
        first_of_kind: dict[object, Fact] = {}
        for known in self._numbers:
            first_of_kind.setdefault(known[0], known)
        alike = first_of_kind.get(fact[0]) if fact else None
        examples = [alike] if alike else list(first_of_kind.values())[:_MOST_EXAMPLES]
        return f": its facts are like {', '.join(map(repr, examples))}" if examples else ""

    def _constant(self, value: bool) -> int:
        if not self._true:
            self._true = self.variable()
            with self.rule(_SETTLED):
                self.add([self._true])
        return self._true if value else -self._true

    def rule(self, name: str) -> AbstractContextManager[None]:
        """Name the constraints that are added inside a `with` block. The innermost name holds."""
        if not isinstance(name, str) or not name:
            raise OptionError(f"a rule's name must be a text, not {name!r:.40}")
        return super().rule(str(name))

    def _begin_rule(self, name: str) -> None:
        super()._begin_rule(name)
        self._constraints = self._by_rule[name]

    @property
    def rules(self) -> dict[str, int]:
        """The number of clauses under each name."""
        self._begin_rule(self._rule)  # This takes in the clauses of a block that is still open.
        return super().rules

    def add(self, clause: Iterable[int]) -> None:
        """Require one of these literals."""
        # A million calls are usual, so a plain list of good literals is let through at once.
        made = self._made
        if type(clause) is not list:
            clause = self._checked(clause)
        for literal in clause:
            if type(literal) is not int or not 0 < abs(literal) <= made:
                clause = self._checked(clause)
                break
        if not clause:
            self._count(1, None, ())
            return
        if self.clauses >= self._watched_size:
            self._grow(variables=0, clauses=1)
        else:
            self.clauses += 1
        self._constraints.clauses.append(clause)

    def at_most_one(self, literals: Iterable[int], short: int = PAIRWISE) -> None:
        self._count(0, 1, literals, short)

    def exactly_one(self, literals: Iterable[int]) -> None:
        self._count(1, 1, literals)

    def exactly(self, count: int, literals: Iterable[int]) -> None:
        require_at_least(0, count=count)
        self._count(count, count, literals)

    def between(self, least: int, most: int | None, literals: Iterable[int]) -> None:
        """From `least` to `most` of the literals are true. None is no upper bound."""
        require_at_least(0, least=least, most=most)
        self._count(least, most, literals)

    def prefer(self, literal: int) -> None:
        """A solution costs 1 more if this literal is false. To weigh it more, prefer it again."""
        self.preferred += self._checked([literal])

    def _count(
        self, least: int, most: int | None, literals: Iterable[int], short: int = PAIRWISE
    ) -> None:
        checked = self._checked(literals)
        size = len(checked)
        least = min(int(least), size + 1)
        most = size if most is None else min(int(most), size)
        self._grow(*_size_of_count(least, most, size, short))
        self._constraints.add_count(Count(least, most, checked, short))

    def _grow(self, variables: int, clauses: int = 0) -> None:
        limit = limits.FORMULA_CLAUSES
        limits.require_at_most(self.variables + variables, limit, "variables in the formula")
        require_size(self.clauses + clauses)
        self.variables += variables
        self.clauses += clauses
        if self._watched_size <= self.clauses < limits.FORMULA_CLAUSES:
            self._watched_size = limits.FORMULA_CLAUSES
            start_idle()

    def _checked(self, literals: Iterable[int]) -> list[int]:
        try:
            listed = list(literals)
        except TypeError:
            if isinstance(literals, Iterable):  # The error is that of the user's own generator.
                raise
            raise OptionError(f"a list of literals is needed, not {literals!r:.40}") from None
        made = self._made
        for literal in listed:
            if type(literal) is not int or not (literal and -made <= literal <= made):
                return list(map(self._as_literal, listed))
        return listed

    def _as_literal(self, literal: Any) -> int:
        if not is_whole_number(literal):
            raise OptionError(
                f"a literal is a number from `variable` or model[fact], not {literal!r:.40}"
            )
        if literal == 0:
            raise OptionError("0 is no literal: variables are numbered from 1")
        if abs(literal) > self._made:
            raise OptionError(f"variable {abs(literal)} was never made: the last is {self._made}")
        return int(literal)

    def _caller(self, check: Check | None = None) -> Caller:
        stored = Stored(
            self._made, dict(self._by_rule), self.preferred, self.tuning, self.meanings, self.labels
        )
        return Caller(stored, self._origin, check)

    def solve(
        self,
        settings: Settings | None = None,
        *,
        count: bool = False,
        solutions: int | None = None,
        why: bool = False,
        check: Check | None = None,
    ) -> ModelAnswer:
        """A solution of least cost, or the proof that there is none.

        `count` counts such solutions, and `solutions` lists some. If there is none, `why` names
        rules that conflict. `check` takes the facts of a solution and returns a list of its faults.
        """
        require_at_least(1, solutions=solutions)
        task = ModelTask.of(self._caller(check), count=count, solutions=solutions)
        answer = run(task, settings)
        if why and answer.status == Status.UNSOLVABLE:
            return explained(answer, task.stored, settings or Settings())
        return answer

    def export(self, path: FileName, settings: Settings | None = None) -> ExportAnswer:
        """Write it as DIMACS, or as WCNF if it prefers a literal or the name ends in .wcnf."""
        form = "wcnf" if self.preferred or plain_suffix(path) == ".wcnf" else "dimacs"
        return export(ModelTask.of(self._caller()), path, settings, form, symmetry_breaking=True)


def _as_fact(words: tuple[Any, ...]) -> Fact:
    """Plain texts and numbers, also where numpy or an enum holds them."""
    if all(type(word) in (str, int) for word in words):
        return words
    if not all(isinstance(word, str) or is_whole_number(word) for word in words):
        raise OptionError(f"a fact is made of texts and whole numbers, unlike {words!r:.60}")
    return tuple(str.__str__(word) if isinstance(word, str) else int(word) for word in words)


@lru_cache(maxsize=1024)
def _size_of_count(least: int, most: int, literals: int, short: int) -> tuple[int, int]:
    """The variables and the clauses that its usual encoding takes."""
    highest = most if most < literals else least  # the number that its counter must reach
    if least == most:
        highest = min(least, literals - least)
    if least <= most:
        require_size(counter_size(literals, highest) // 2)  # Spare a hopeless one the counting.
    counter = ClauseCounter()
    Count(least, most, counter.block(literals), short).write_to(counter)
    return counter.variables - literals, counter.clauses
