"""python-sat's back ends, and the choice among all back ends."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from csolve.base.errors import OptionError
from csolve.solvers.outside import Outside, command_words
from csolve.solvers.settings import Settings
from csolve.solvers.solver import Replayed, Solver

DEFAULT = "cadical195"
# python-sat also lists minisatgh and cryptosat, which its wheels lack.
INCREMENTAL = (
    *("cadical103", "cadical153", "cadical195", "cadical300"),
    *("gluecard3", "gluecard4", "glucose3", "glucose4", "glucose42", "lingeling", "ergo"),
    *("maplechrono", "maplecm", "maplesat", "mergesat3", "minicard", "minisat22", "minisatep"),
)
ONE_SHOT = ("kissat404",)  # It ignores assumptions, and aborts on a second call.
_NO_BUDGET = ("lingeling",)
# The others write no proofs, or (maplesat) wrong ones.
PROVING = ("cadical153", "cadical195", "glucose3", "glucose4", "glucose42")


def check_backend(settings: Settings) -> None:
    """Refuse a back end that is unknown, missing, or unfit for a proof."""
    name = settings.solver
    if name is not None and name not in INCREMENTAL + ONE_SHOT:
        raise OptionError(
            f"unknown `solver` {name!r}: choose from {', '.join(sorted(INCREMENTAL + ONE_SHOT))}, "
            "or name a program with `solver_command`"
        )
    if settings.solver_command is not None:
        name = command_words(settings.solver_command)[0]
    if settings.proof is not None and (settings.solver_command or name not in (None, *PROVING)):
        raise OptionError(f"`proof` cannot use {name}: give `solver` one of {', '.join(PROVING)}")


class Incremental(Solver):
    """A python-sat solver that keeps its clauses, and what it learned, between calls."""

    counts_conflicts = True
    _CONFLICTS_BETWEEN_LOOKS = 5_000

    def __init__(self, name: str, seed: int | None = None, *, proving: bool = False) -> None:
        from pysat import solvers

        super().__init__()
        self.name = name
        self._owner = solvers.Solver(name=name, with_proof=proving)  # frees it when dropped
        self.native: Any = self._owner.solver
        if seed is not None and name in ("cadical153", "cadical195"):
            self.native.configure({"seed": seed % 2_000_000_000})
        # Some back ends crash on an empty clause or formula, so one variable stands for false.
        self._false = 0

    def add(self, clause: Sequence[int]) -> None:
        self.clauses += 1
        if not clause:
            self._false = self._false or self.variable()
            self.native.add_clause((-self._false,))
            clause = (self._false,)
        self.native.add_clause(clause)

    def attempt(self, assumptions: Sequence[int], seconds: float | None) -> bool | None:
        if not self.clauses:
            self.add((self.variable(),))
        if seconds is None or self.name in _NO_BUDGET:
            verdict: bool | None = self.native.solve(assumptions)
        else:
            deadline = time.monotonic() + seconds
            while True:
                self.native.conf_budget(self._CONFLICTS_BETWEEN_LOOKS)
                verdict = self.native.solve_limited(assumptions)
                if verdict is not None or time.monotonic() >= deadline:
                    break
        if verdict:
            self._keep(self.native.get_model() or [])  # Now: a later clause makes this abort.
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


class Kissat(Replayed):
    def attempt(self, assumptions: Sequence[int], seconds: float | None) -> bool | None:
        fresh = Incremental("kissat404")
        fresh.variables = self.variables
        for clause in self.replay(assumptions):
            fresh.add(clause)
        verdict = fresh.attempt((), None)  # It takes no budget.
        self.model = fresh.model[: self.variables]
        return verdict


def open_solver(settings: Settings, default: str = DEFAULT, **tuning: int) -> Solver:
    """An empty solver of the kind that the settings ask for. `tuning` is for the default one."""
    if settings.engine == "cpsat":
        from csolve.solvers.cpsat import CpSat

        return CpSat(settings)
    if settings.solver_command is not None:
        return Outside(settings.solver_command)
    name = settings.solver or default
    if name in ONE_SHOT:
        return Kissat()
    solver = Incremental(name, settings.seed)
    if tuning and name == DEFAULT:
        solver.native.configure(tuning)
    return solver
