"""Opens the back end that the settings ask for."""

from csolve.base.errors import OptionError
from csolve.solvers.backends.outside import Outside, command_words
from csolve.solvers.backends.python_sat import INCREMENTAL, ONE_SHOT, PROVING, Incremental, Kissat
from csolve.solvers.backends.solver import Solver
from csolve.solvers.settings import Settings

DEFAULT = "cadical195"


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


def open_solver(settings: Settings, default: str = DEFAULT) -> Solver:
    """An empty solver of the kind that the settings ask for."""
    if settings.engine == "cpsat":
        from csolve.solvers.backends.cpsat import CpSat

        return CpSat(settings)
    name = settings.solver or default
    solver: Solver
    if settings.solver_command is not None:
        solver = Outside(settings.solver_command)
    elif name in ONE_SHOT:
        solver = Kissat()
    else:
        solver = Incremental(name, settings.seed)
    solver.at_most_one_encoding = settings.at_most_one
    return solver
