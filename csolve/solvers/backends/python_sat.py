"""The solvers that python-sat bundles."""

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from csolve.encodings.formula import clauses_in
from csolve.solvers.backends.solver import Replayed, Solver

# python-sat also lists minisatgh and cryptosat, which its wheels lack.
INCREMENTAL = (
    *("cadical103", "cadical153", "cadical195", "cadical300"),
    *("gluecard3", "gluecard4", "glucose3", "glucose4", "glucose42", "lingeling", "ergo"),
    *("maplechrono", "maplecm", "maplesat", "mergesat3", "minicard", "minisat22", "minisatep"),
)
ONE_SHOT = ("kissat404",)  # It ignores assumptions, and aborts on a second call.
TUNABLE = ("cadical153", "cadical195", "cadical300")
_BRIEF_CONFLICTS = 5_000  # of a brief solve, and between two looks at the clock
_NO_BUDGET = ("lingeling",)
# The others write no proofs, or (maplesat) wrong ones.
PROVING = (
    *("cadical103", "cadical153", "cadical195", "cadical300"),
    *("gluecard3", "gluecard4", "glucose3", "glucose4", "glucose42", "lingeling", "ergo"),
    *("maplechrono", "maplecm"),
)


class Incremental(Solver):
    """A python-sat solver that keeps its clauses, and what it learned, between calls."""

    counts_conflicts = True
    brief_conflicts = _BRIEF_CONFLICTS

    def __init__(self, name: str, seed: int | None = None, *, proving: bool = False) -> None:
        from pysat import solvers

        super().__init__()
        self.name = name
        self._owner = solvers.Solver(name=name, with_proof=proving)  # frees it when dropped
        self.native: Any = self._owner.solver
        if seed is not None and name in ("cadical153", "cadical195"):
            self.native.configure({"seed": seed % 2_000_000_000})
        # Some back ends crash on an empty clause, so one variable stands for false.
        self._false = 0

    def tune(self, options: Mapping[str, int]) -> None:
        if self.name in TUNABLE:
            self.native.configure(dict(options))
            self.is_tuned = True

    def add(self, clause: Sequence[int]) -> None:
        self.clauses += 1
        if not clause:
            self._false = self._false or self.variable()
            self.native.add_clause((-self._false,))
            clause = (self._false,)
        self.native.add_clause(clause)

    def add_flat(self, literals: list[int]) -> None:
        self.clauses += literals.count(0)
        add_natively = self.native.add_clause
        for clause in clauses_in(literals):
            add_natively(clause)

    def attempt(self, assumptions: Sequence[int], seconds: float | None) -> bool | None:
        if not self.clauses:  # Some back ends crash on an empty formula.
            self.add((self.variable(),))
        self._count_call()
        if seconds is None or self.name in _NO_BUDGET:
            verdict: bool | None = self.native.solve(assumptions)
        else:
            deadline = time.monotonic() + seconds
            while True:
                self.native.conf_budget(self.brief_conflicts)
                verdict = self.native.solve_limited(assumptions)
                if verdict is not None or time.monotonic() >= deadline:
                    break
        if verdict:
            self._keep(self.native.get_model() or [])  # After one more clause, this would abort.
        return verdict

    def solve_briefly(self, assumptions: Sequence[int]) -> bool | None:
        return self.attempt(assumptions, 0)

    def prefer_false(self) -> None:
        """Try each variable false first, whatever it was in the last model."""
        with suppress(NotImplementedError):
            self.native.set_phases([-n for n in range(1, self.variables + 1)])

    def core(self, assumptions: Sequence[int]) -> Sequence[int]:
        return self.native.get_core() or assumptions

    def conflicts(self) -> int:
        return int(self.native.accum_stats()["conflicts"])


class _OneTry(Incremental):
    def _count_call(self) -> None:
        """The solver that makes the try counts it."""


class Kissat(Replayed):
    """It cannot go on after its budget, so each try starts afresh with twice as many conflicts."""

    name = "kissat404"

    def __init__(self) -> None:
        super().__init__()
        self._budget = _BRIEF_CONFLICTS

    def attempt(self, assumptions: Sequence[int], seconds: float | None) -> bool | None:
        deadline = time.monotonic() + (seconds or 0)
        while True:
            self._count_call()
            fresh = _OneTry(self.name)
            fresh.variables = self.variables
            for clause in self.replay(assumptions):
                fresh.add(clause)
            fresh.brief_conflicts = self._budget
            verdict = fresh.attempt((), None if seconds is None else 0)
            if verdict is not None:
                self._budget = _BRIEF_CONFLICTS
                self.model = fresh.model[: self.variables]
                return verdict
            self._budget *= 2
            if time.monotonic() >= deadline:
                return None

    def solve_briefly(self, assumptions: Sequence[int]) -> bool | None:
        return self.attempt(assumptions, 0)
