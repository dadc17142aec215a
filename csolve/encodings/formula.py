"""The formula that an encoding writes to.

A formula passes each clause on at once, to a solver or to a file, and keeps none: a million
clauses take 190 MB as Python lists. It does keep the meaning of each variable that a solution is
read from, as a fact such as ("row", 5, 2). A solution is rebuilt from the true facts alone, so the
same code reads the model of a built-in solver and the reply to an exported file.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import ceil, isqrt

from csolve.base import limits

Fact = tuple[str | int, ...]
_PAIRWISE = 6  # the most literals for which at-most-one takes a clause for each pair
KEEP_EVERY_SOLUTION = "To add clauses or count models, export with --no-symmetry-breaking."


class Formula(ABC):
    """Variables are numbered from 1, and a negative literal is a negated variable."""

    is_tuned = False  # whether it is a solver that has taken the options of `tune`

    def __init__(self) -> None:
        self.variables = 0
        self.clauses = 0
        self.meanings: dict[int, Fact] = {}
        self.preferred: list[int] = []
        self.tuning: Mapping[str, int] = {}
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
        numbers = self._numbers
        return [-numbers[fact[1:]] if fact[0] == "not" else numbers[fact] for fact in facts]

    def tune(self, options: Mapping[str, int]) -> None:
        """Ask for these options of CaDiCaL, before any clause. Other solvers ignore them."""
        self.tuning = options

    def prefer(self, literal: int) -> None:
        """A soft clause of weight 1, for MaxSAT and CP-SAT."""
        self.preferred.append(literal)

    def at_most_one(self, literals: Sequence[int], short: int = _PAIRWISE) -> None:
        """Up to `short` literals get a clause for each pair, and more get Chen's product encoding.

        That lays the literals out in a square table. A true literal selects its row and its column,
        and at most one row and one column may be selected.
        """
        if len(literals) <= short:
            for one, other in combinations(literals, 2):
                self.add((-one, -other))
            return
        width = isqrt(len(literals) - 1) + 1
        rows = self.block(ceil(len(literals) / width))
        columns = self.block(width)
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
        elif 2 * count > len(literals):  # Counting the false ones takes a smaller counter.
            self.exactly(len(literals) - count, [-literal for literal in literals])
        elif literals:
            more_than = self.counter(literals, count + 1)
            self.add((-more_than[count],))
            if count:
                self.add((more_than[count - 1],))

    def between(self, least: int, most: int | None, literals: Sequence[int]) -> None:
        """From `least` to `most` of the literals are true. None is no upper bound."""
        most = len(literals) if most is None else min(most, len(literals))
        if least > most:
            self.add(())
            return
        has_upper_bound = most < len(literals)
        if not least and not has_upper_bound:
            return
        more_than = self.counter(literals, most + 1 if has_upper_bound else least)
        if least:
            self.add((more_than[least - 1],))
        if has_upper_bound:
            self.add((-more_than[most],))

    def counter(self, literals: Sequence[int], top: int) -> Sequence[int]:
        """A totalizer: output k, for k below `top`, says that more than k literals are true.

        python-sat's totalizer builds its clauses as one list, and states only one direction.
        """
        if len(literals) <= 1:
            return literals[:top]
        half = len(literals) // 2
        left = self.counter(literals[:half], top)
        right = self.counter(literals[half:], top)
        total = self.block(min(top, len(literals)))
        self._require_sum(left, right, total)
        return total

    def _require_sum(self, left: Sequence[int], right: Sequence[int], total: range) -> None:
        """Make the counter `total` the sum of the counters `left` and `right`.

        `left_is_less` is the literal for "fewer than i", and `left_is_more` for "more than i". Each
        is a list, which is empty where that cannot be true. `right` is compared with j likewise.
        """
        for i in range(len(left) + 1):
            left_is_less = [-left[i - 1]] if i else []
            left_is_more = left[i : i + 1]
            for j in range(min(len(right), len(total) - i) + 1):
                if i + j:  # At least i and at least j make at least i + j.
                    right_is_less = [-right[j - 1]] if j else []
                    self.add([*left_is_less, *right_is_less, total[i + j - 1]])
                if i + j < len(total):  # At most i and at most j make at most i + j.
                    right_is_more = right[j : j + 1]
                    self.add([*left_is_more, *right_is_more, -total[i + j]])

    def size(self) -> str:
        return f"{self.variables:,} variables, {self.clauses:,} clauses"


class Conditional(Formula):
    """A part of another formula, whose clauses hold only if the literal `condition` does."""

    def __init__(self, whole: Formula, condition: int) -> None:
        super().__init__()
        self._whole = whole
        self._condition = condition

    def add(self, clause: Sequence[int]) -> None:
        self._whole.add([-self._condition, *clause])

    def variable(self, *fact: str | int) -> int:
        return self._whole.variable(*fact)

    def block(self, size: int) -> range:
        return self._whole.block(size)


class ClauseCounter(Formula):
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
