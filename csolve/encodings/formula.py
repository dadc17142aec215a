"""The formula that an encoding writes to.

A formula passes each clause on at once, to a solver or to a file, and keeps none: a million
clauses take 190 MB as Python lists. It does keep what its telling variables mean, as facts such
as ("row", 5, 2). A solution is rebuilt from the true facts alone, so the same code reads the model
of a built-in solver and the reply to an exported file.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import isqrt

from csolve.base import limits

Fact = tuple[str | int, ...]
_PAIRWISE = 6
KEEP_EVERY_SOLUTION = "To add clauses or count models, export with --no-symmetry-breaking."


class Formula(ABC):
    """Variables are numbered from 1, and a negative literal is a negated variable."""

    def __init__(self) -> None:
        self.variables = 0
        self.clauses = 0
        self.meanings: dict[int, Fact] = {}
        self.preferred: list[int] = []
        self._numbers: dict[Fact, int] = {}

    @abstractmethod
    def add(self, clause: Sequence[int]) -> None:
        """Require one of these literals, and count the clause. An empty one cannot be met."""

    def variable(self, *fact: str | int) -> int:
        """A new variable. Give a fact if a solution is read from it."""
        self.variables += 1
        if fact:
            self.meanings[self.variables] = fact
        return self.variables

    def block(self, size: int) -> range:
        """New variables with consecutive numbers."""
        self.variables += size
        return range(self.variables - size + 1, self.variables + 1)

    def literals_for(self, facts: Iterable[Fact]) -> list[int]:
        """The literals that state these facts. A fact that begins with "not" is denied."""
        if len(self._numbers) != len(self.meanings):
            self._numbers = {fact: number for number, fact in self.meanings.items()}
        return [-self._numbers[f[1:]] if f[0] == "not" else self._numbers[f] for f in facts]

    def prefer(self, literal: int) -> None:
        """A soft clause of weight 1, for MaxSAT and CP-SAT."""
        self.preferred.append(literal)

    def at_most_one(self, literals: Sequence[int], short: int = _PAIRWISE) -> None:
        """Pairwise when short. Otherwise Chen's product: one row and one column of a table."""
        if len(literals) <= short:
            for one, other in combinations(literals, 2):
                self.add((-one, -other))
            return
        width = isqrt(len(literals) - 1) + 1
        rows, columns = self.block(-(-len(literals) // width)), self.block(width)
        for index, literal in enumerate(literals):
            self.add((-literal, rows[index // width]))
            self.add((-literal, columns[index % width]))
        self.at_most_one(rows)
        self.at_most_one(columns)

    def exactly_one(self, literals: Sequence[int]) -> None:
        self.add(literals)
        self.at_most_one(literals)

    def exactly(self, count: int, literals: Sequence[int]) -> None:
        if count > len(literals):
            self.add(())
        elif count == 1:
            self.exactly_one(literals)
        elif 2 * count > len(literals):
            self.exactly(len(literals) - count, [-literal for literal in literals])
        elif literals:
            more_than = self.counter(literals, count + 1)
            self.add((-more_than[count],))
            if count:
                self.add((more_than[count - 1],))

    def between(self, least: int, most: int | None, literals: Sequence[int]) -> None:
        """That many of the literals are true. None is no upper bound."""
        most = len(literals) if most is None else min(most, len(literals))
        if least > most:
            self.add(())
        elif least or most < len(literals):
            more_than = self.counter(literals, most + 1 if most < len(literals) else least)
            for literal in [*more_than[max(0, least - 1) : least], *(-n for n in more_than[most:])]:
                self.add((literal,))

    def counter(self, literals: Sequence[int], top: int) -> Sequence[int]:
        """A totalizer: output k, for k below `top`, says that more than k literals are true.

        python-sat's builds its clauses as one list, and states only one direction.
        """
        if len(literals) <= 1:
            return literals[:top]
        half = len(literals) // 2
        left, right = self.counter(literals[:half], top), self.counter(literals[half:], top)
        total = self.block(min(top, len(literals)))
        for i in range(len(left) + 1):
            for j in range(min(len(right), len(total) - i) + 1):
                if i + j:
                    reached = [-side[n - 1] for side, n in ((left, i), (right, j)) if n]
                    self.add([*reached, total[i + j - 1]])
                if i + j < len(total):
                    self.add([*left[i : i + 1], *right[j : j + 1], -total[i + j]])
        return total

    def size(self) -> str:
        return f"{self.variables:,} variables, {self.clauses:,} clauses"


class Tally(Formula):
    """Only counts, to measure a part of a formula before the whole is built."""

    def add(self, clause: Sequence[int]) -> None:
        self.clauses += 1
        if self.clauses > limits.FORMULA_CLAUSES:
            require_size(self.clauses)


def counter_size(literals: int, top: int) -> int:
    """About how many clauses a totalizer takes."""
    return 3 * literals * min(top + 1, literals)


def require_size(clauses: int) -> None:
    """Refuse a formula by its estimated size."""
    limits.require_at_most(clauses, limits.FORMULA_CLAUSES, "clauses in the formula")


@dataclass(frozen=True)
class FormulaSpec:
    """How to build one whole formula, and what a file needs to describe it."""

    command: str
    puzzle: str  # in the puzzle's own text form
    options: Mapping[str, object]
    legend: Sequence[str]  # sentences that explain the facts
    build: Callable[[Formula], object]  # picklable, since a worker may run it
    warnings: Sequence[str] = ()  # for the user who asks for it
