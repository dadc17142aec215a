"""The formula that an encoding writes to.

A formula passes each clause on at once, to a solver or to a file, and keeps none: a million
clauses take 190 MB as Python lists. It does keep the meaning of each variable that a solution is
read from, as a fact such as ("row", 5, 2). A solution is rebuilt from the true facts alone, so the
same code reads the model of a built-in solver and the reply to an exported file.

Other variables that mean something get a fact too, as a label. Labels and the names of rules are
for people: they never change which solutions there are.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import wraps
from itertools import combinations, repeat
from math import ceil, comb, isqrt
from typing import Any, ParamSpec, TypeVar

from csolve.base import limits

Fact = tuple[str | int, ...]
P = ParamSpec("P")
R = TypeVar("R")

PAIRWISE = 6  # the most literals for which the product encoding takes a clause for each pair
KEEP_EVERY_SOLUTION = "To add clauses or count models, export with --no-symmetry-breaking."


_SWITCHED_OFF = (
    *("reduce", "restart", "chrono", "eagersubsume", "shrink"),  # Keep clauses and the trail.
    *("bump", "score", "stabilize", "rephase", "lucky", "walk"),  # Keep the order of decisions.
    *("inprocessing", "elim", "probe", "subsume", "vivify", "compact", "decompose", "ternary"),
)
# CaDiCaL then decides the lowest variable that has no value yet, and tries true first.
_DEPTH_FIRST = dict.fromkeys(_SWITCHED_OFF, 0) | {"reverse": 1, "forcephase": 1}


class Formula(ABC):
    """Variables are numbered from 1, and a negative literal is a negated variable."""

    is_tuned = False  # whether it is a solver that has taken the options of `tune`
    keeps_labels = False
    at_most_one_encoding: str | None = None  # None is "product"

    def __init__(self) -> None:
        self.variables = 0
        self.clauses = 0
        self.meanings: dict[int, Fact] = {}
        self.preferred: list[int] = []
        self.tuning: Mapping[str, int] = {}
        self.labels: dict[int, Fact] = {}
        self.ranges: dict[str, list[range]] = {}  # the clauses of each rule, numbered from 1
        self._numbers: dict[Fact, int] = {}
        self._rule = ""
        self._clauses_before_rule = 0

    @abstractmethod
    def add(self, clause: Sequence[int]) -> None:
        """Require one of these literals, and count the clause. An empty one cannot be met."""

    def add_flat(self, literals: list[int]) -> None:
        """Add clauses that stand one after another, with a 0 after each. None may be empty."""
        for clause in clauses_in(literals):
            self.add(list(clause))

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

    def label(self, facts: Iterable[tuple[int, Fact]]) -> None:
        """Say what these auxiliary variables mean. A solver does not even read the pairs."""
        if self.keeps_labels:
            self.labels.update(facts)

    def rule(self, name: str) -> AbstractContextManager[None]:
        """Name the clauses that are added inside a `with` block. The innermost name holds."""
        return self._under(name)

    @contextmanager
    def _under(self, name: str) -> Iterator[None]:
        outer = self._rule
        self._begin_rule(name)
        try:
            yield
        finally:
            self._begin_rule(outer)

    def _begin_rule(self, name: str) -> None:
        first = self._clauses_before_rule + 1
        if self._rule and first <= self.clauses:
            ranges = self.ranges.setdefault(self._rule, [])
            if ranges and ranges[-1].stop == first:
                first = ranges.pop().start
            ranges.append(range(first, self.clauses + 1))
        self._rule = name
        self._clauses_before_rule = self.clauses

    @property
    def rules(self) -> dict[str, int]:
        """The number of clauses under each name."""
        return {name: sum(map(len, ranges)) for name, ranges in self.ranges.items()}

    def literals_for(self, facts: Iterable[Fact]) -> list[int]:
        """The literals that state these facts. A fact that begins with "not" is denied."""
        if len(self._numbers) != len(self.meanings):
            self._numbers = {fact: number for number, fact in self.meanings.items()}
        numbers = self._numbers
        return [-numbers[fact[1:]] if fact[0] == "not" else numbers[fact] for fact in facts]

    def tune(self, options: Mapping[str, int]) -> None:
        """Ask for these options of CaDiCaL, before any clause. Other solvers ignore them."""
        self.tuning = options

    def decide_in_order(self) -> None:
        """Make CaDiCaL a backtracker with a perfect memory.

        It tries the variables in the order that they were made, true first, and keeps every clause.
        """
        self.tune(_DEPTH_FIRST)

    def prefer(self, literal: int) -> None:
        """A soft clause of weight 1, for MaxSAT and CP-SAT."""
        self.preferred.append(literal)

    def at_most_one(self, literals: Sequence[int], short: int = PAIRWISE) -> None:
        """By default, up to `short` literals get a clause for each pair."""
        encoding = self.at_most_one_encoding or "product"
        if encoding == "pairwise" or len(literals) <= (short if encoding == "product" else 1):
            require_size(self.clauses + comb(len(literals), 2))
            for one, other in combinations(literals, 2):
                self.add((-one, -other))
        elif encoding == "product":
            self._at_most_one_in_a_table(literals)
        else:
            self._at_most_one_by_python_sat(literals, encoding)

    def _at_most_one_in_a_table(self, literals: Sequence[int]) -> None:
        """Chen's product encoding, which lays the literals out in a square table.

        A true literal selects its row and its column, and at most one of each may be selected.
        """
        width = isqrt(len(literals) - 1) + 1
        rows = self.block(ceil(len(literals) / width))
        columns = self.block(width)
        for index, literal in enumerate(literals):
            self.add((-literal, rows[index // width]))
            self.add((-literal, columns[index % width]))
        self.at_most_one(rows)
        self.at_most_one(columns)

    def _at_most_one_by_python_sat(self, literals: Sequence[int], encoding: str) -> None:
        from pysat.card import CardEnc, EncType

        top = self.block(0).start - 1  # It numbers its own variables from here.
        encoded = CardEnc.atmost(list(literals), 1, top, encoding=getattr(EncType, encoding))
        self.block(max(0, encoded.nv - top))
        for clause in encoded.clauses:
            self.add(clause)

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
        self.at_most_one_encoding = whole.at_most_one_encoding

    def add(self, clause: Sequence[int]) -> None:
        self._whole.add([-self._condition, *clause])

    def variable(self, *fact: str | int) -> int:
        return self._whole.variable(*fact)

    def block(self, size: int) -> range:
        return self._whole.block(size)

    def rule(self, name: str) -> AbstractContextManager[None]:
        return self._whole.rule(name)


class ClauseCounter(Formula):
    """Only counts, to measure a part of a formula before the whole is built."""

    def add(self, clause: Sequence[int]) -> None:
        self.clauses += 1
        if self.clauses > limits.FORMULA_CLAUSES:
            require_size(self.clauses)


def rule(encode: Callable[P, R]) -> Callable[P, R]:
    """Name the clauses of a function after it, with spaces for its underscores.

    It writes to its argument that is a formula. A method writes to `self.cnf`.
    """
    name = encode.__name__.strip("_").replace("_", " ")

    @wraps(encode)
    def named(*arguments: P.args, **keywords: P.kwargs) -> R:
        owner: Any = arguments[0]
        cnf = next((one for one in arguments if isinstance(one, Formula)), None) or owner.cnf
        with cnf.rule(name):
            return encode(*arguments, **keywords)

    return named


def clauses_in(literals: list[int]) -> Iterator[Iterator[int]]:
    """The clauses that each end in a 0 here. Each must be read to its end before the next."""
    next_literal = iter(literals).__next__
    return map(iter, repeat(next_literal, literals.count(0)), repeat(0))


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
