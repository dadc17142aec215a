"""CP-SAT as a back end: one answer, or the best one."""

from collections.abc import Callable, Sequence
from typing import Any

from ortools.sat.python import cp_model

from csolve.base.errors import SolverError
from csolve.encodings.cpsat import CpModel
from csolve.solvers.backends.solver import Solver
from csolve.solvers.runtime import machine
from csolve.solvers.settings import Settings

_ROUNDING = 1e-6  # CP-SAT gives its bound as a float.


class CpSat(CpModel, Solver):
    name = "cp-sat"
    counts_conflicts = True

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self._conflicts = 0

    def conflicts(self) -> int:
        return self._conflicts

    def attempt(self, assumptions: Sequence[int], seconds: float | None) -> bool | None:
        # The assumptions become constraints on a copy of the model, since CP-SAT's own
        # assumptions switch off most of its presolve.
        model = self.finished().clone()
        for literal in assumptions:
            variable = model.get_bool_var_from_proto_index(abs(literal) - 1)
            model.add(variable == int(literal > 0))
        solver = self._solver()
        if seconds is not None:
            solver.parameters.max_time_in_seconds = seconds
        return self._verdict(solver, solver.solve(model))

    def optimise(self, on_model: Callable[[], object], on_bound: Callable[[int], None]) -> None:
        """Meet as many preferences as possible. A bound is on how many must stay unmet."""
        solver = self._solver()
        preferences = len(self.preferred)
        solver.best_bound_callback = lambda most: on_bound(preferences - int(most + _ROUNDING))
        keep = self._keep_values

        class Listener(cp_model.CpSolverSolutionCallback):
            def on_solution_callback(self) -> None:
                keep(self.response_proto.solution)
                on_model()

        status = solver.solve(self.finished(), Listener())
        self._conflicts += solver.num_conflicts
        if status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
            raise SolverError(f"CP-SAT stopped with status {solver.status_name(status)}")
        if status == cp_model.OPTIMAL:
            on_bound(preferences - round(solver.objective_value))

    def _solver(self) -> Any:
        self._count_call()
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = self._settings.jobs or machine.cores()
        solver.parameters.random_seed = (self._settings.seed or 0) % 2**31
        solver.parameters.catch_sigint_signal = False
        if not self.is_worth_relaxing:
            solver.parameters.linearization_level = 0
            solver.parameters.subsolvers.extend(["no_lp", "quick_restart_no_lp"])
        return solver

    def _verdict(self, solver: Any, status: Any) -> bool | None:
        """Every status is truthy, and values are garbage unless there is a solution."""
        self._conflicts += solver.num_conflicts
        if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            self._keep_values(solver.response_proto.solution)
            return True
        if status == cp_model.MODEL_INVALID:
            raise SolverError(f"CP-SAT refused the model: {solver.solution_info()}")
        return False if status == cp_model.INFEASIBLE else None

    def _keep_values(self, values: Sequence[int]) -> None:
        self._keep([number if value else -number for number, value in enumerate(values, 1)])
