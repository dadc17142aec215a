"""A formula that is kept in flat arrays, to be written to any other formula later.

It takes four bytes for each literal. A constraint that counts is kept as it was stated, so that
each back end can encode it in its own way, and a solution is checked without any encoding.
"""

from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from csolve.encodings.cpsat import CpModel
from csolve.encodings.formula import PAIRWISE, Fact, Formula, clauses_in

_NUMBERS_PER_CHUNK = 2**16
_FALSE, _TRUE, _END = range(3)  # the values in a table of literals, where 0 ends a clause


class FlatClauses:
    """Lists of numbers other than 0, one after another, with a 0 after each."""

    def __init__(self) -> None:
        self._full: list[bytes] = []  # Unlike arrays, these are pickled without a copy.
        self._last = array("i")

    def append(self, numbers: list[int]) -> None:
        last = self._last
        last.fromlist(numbers)
        last.append(0)
        if len(last) > _NUMBERS_PER_CHUNK:
            self._full.append(last.tobytes())
            self._last = array("i")

    def chunks(self) -> Iterator[Sequence[int]]:
        """Each ends with the 0 of a list."""
        for chunk in self._full:
            yield array("i", chunk)
        yield self._last

    def __iter__(self) -> Iterator[list[int]]:
        for chunk in self.chunks():
            yield from map(list, clauses_in(list(chunk)))


class Count(NamedTuple):
    """From `least` to `most` of the literals are true. `short` is as in `at_most_one`."""

    least: int
    most: int
    literals: Sequence[int]
    short: int = PAIRWISE

    def write_to(self, cnf: Formula) -> None:
        if self.least == self.most:
            cnf.exactly(self.least, self.literals)
        elif (self.least, self.most) == (0, 1):
            cnf.at_most_one(self.literals, self.short)
        else:
            cnf.between(self.least, self.most, self.literals)


class Constraints:
    """Those of one rule. An empty clause must be given as a `Count`."""

    def __init__(self) -> None:
        self.clauses = FlatClauses()
        self._counts = FlatClauses()  # Each starts with its three numbers, raised by 1.

    def add_count(self, count: Count) -> None:
        self._counts.append([count.least + 1, count.most + 1, count.short + 1, *count.literals])

    def counts(self) -> Iterator[Count]:
        for least, most, short, *literals in self._counts:
            yield Count(least - 1, most - 1, literals, short - 1)

    def write_to(self, cnf: Formula) -> None:
        for chunk in self.clauses.chunks():
            cnf.add_flat(list(chunk))
        for count in self.counts():
            count.write_to(cnf)

    def hold(self, values: list[int]) -> bool:
        """Whether they all hold, given the table that `Stored.values_of` makes."""
        value_of = values.__getitem__
        for chunk in self.clauses.chunks():
            # With the false literals gone, a broken clause leaves two ends side by side.
            rest = bytes(map(value_of, chunk)).replace(bytes([_FALSE]), b"")
            if bytes([_END, _END]) in bytes([_END]) + rest:
                return False
        return all(
            least <= sum(map(value_of, literals)) <= most
            for least, most, literals, _ in self.counts()
        )

    def chunks(self) -> Iterator[Sequence[int]]:
        """All that it holds, for a digest."""
        yield from self.clauses.chunks()
        yield from self._counts.chunks()


@dataclass(frozen=True)
class Stored:
    """`by_rule` has the unnamed constraints under "". An assignment lists the true variables."""

    variables: int
    by_rule: Mapping[str, Constraints]
    preferred: Sequence[int] = ()
    tuning: Mapping[str, int] = field(default_factory=dict)
    meanings: Mapping[int, Fact] = field(default_factory=dict)
    labels: Mapping[int, Fact] = field(default_factory=dict)

    def declare(self, cnf: Formula) -> None:
        """Give an empty formula the same variables."""
        if self.tuning:
            cnf.tune(self.tuning)
        if isinstance(cnf, CpModel):  # Unlike the built-in puzzles, users' models often gain by it.
            cnf.is_worth_relaxing = True
        cnf.block(self.variables)
        cnf.meanings.update(self.meanings)
        cnf.label(self.labels.items())

    def write_to(self, cnf: Formula, most: int | None = None) -> None:
        """With `most`, no model costs more than that, and no literal is preferred."""
        self.declare(cnf)
        for name, constraints in self.by_rule.items():
            with cnf.rule(name):
                constraints.write_to(cnf)
        if most is None:
            cnf.preferred += self.preferred
        else:
            with cnf.rule("the cost is within its bound"):
                cnf.between(0, most, [-literal for literal in self.preferred])

    def values_of(self, assignment: Iterable[int]) -> list[int]:
        """The value of each literal. A negative one counts from the end, as any index does."""
        values = [_END] + [_FALSE] * self.variables + [_TRUE] * self.variables
        for variable in assignment:
            values[variable] = _TRUE
            values[-variable] = _FALSE
        return values

    def broken_rules(self, assignment: Iterable[int]) -> list[str]:
        values = self.values_of(assignment)
        return [name for name, constraints in self.by_rule.items() if not constraints.hold(values)]

    def cost_of(self, assignment: Iterable[int]) -> int:
        values = self.values_of(assignment)
        return sum(values[literal] == _FALSE for literal in self.preferred)
