"""A formula that becomes a CP-SAT model, with counting constraints left to the solver."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from csolve.encodings.formula import Formula


class CpModel(Formula):
    """Variable n of the formula is variable n - 1 of the model.

    `on_growth` is called before each addition to the model.
    """

    is_worth_relaxing = False  # whether its linear relaxation may prune more than it costs

    def __init__(self, on_growth: Callable[[], None] = lambda: None) -> None:
        from ortools.sat.python import cp_model

        super().__init__()
        self.native: Any = cp_model.CpModel()
        self._declared: list[Any] = []
        self._on_growth = on_growth

    def literals(self, literals: Iterable[int]) -> list[Any]:
        """The model's own form of these literals. It first declares any new variables."""
        self._on_growth()
        declared = self._declared
        for _ in range(self.variables - len(declared)):
            declared.append(self.native.new_bool_var(""))
        return [declared[n - 1] if n > 0 else ~declared[-n - 1] for n in literals]

    def total(self, literals: Iterable[int]) -> Any:
        """How many of the literals are true, as a linear expression."""
        from ortools.sat.python import cp_model

        return cp_model.LinearExpr.sum(self.literals(literals))

    def add(self, clause: Sequence[int]) -> None:
        self.clauses += 1
        self.native.add_bool_or(self.literals(clause))

    def at_most_one(self, literals: Sequence[int], short: int = 0) -> None:
        self.clauses += 1
        self.native.add_at_most_one(self.literals(literals))

    def exactly_one(self, literals: Sequence[int]) -> None:
        self.clauses += 1
        self.native.add_exactly_one(self.literals(literals))

    def exactly(self, count: int, literals: Sequence[int]) -> None:
        self.clauses += 1
        self.native.add(self.total(literals) == count)

    def between(self, least: int, most: int | None, literals: Sequence[int]) -> None:
        most = len(literals) if most is None else min(most, len(literals))
        if least > most:  # CP-SAT takes an empty range over no variables for true.
            self.add(())
        elif least or most < len(literals):
            self.clauses += 1
            self.native.add_linear_constraint(self.total(literals), least, most)

    def finished(self) -> Any:
        """The model, with every variable declared and the preferences as its objective."""
        self.literals(())  # This declares the variables that no constraint has used.
        if self.preferred:
            self.native.maximize(self.total(self.preferred))
        return self.native

    def size(self) -> str:
        return f"{self.variables:,} variables, {self.clauses:,} constraints"
