"""The record of an engine. Each puzzle declares its own in `solvers/PUZZLE/engines.py`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

if TYPE_CHECKING:
    from csolve.solvers.reporter import Reporter
    from csolve.solvers.settings import Settings

BACK_END_SETTINGS = ("solver", "solver_command", "at_most_one")
CUBE_SETTINGS = ("jobs", "checkpoint", "cluster")


class Work(Protocol):
    """An engine's function. It sends all that it finds to `report`."""

    def __call__(self, question: Any, settings: Settings, report: Reporter, /) -> None: ...


class Engine(NamedTuple):
    """`load` imports the engine's function and returns it. Only the process that runs it does so.

    `supports` lists the settings and options that it honours, beyond the limits and the seed.
    `joins` is how many seconds into an `auto` run it starts, or None if it must be asked for.
    One that `retires` is stopped when its bound is far behind another engine's.
    One that `leads_batches` is slow only to load, so in a batch it swaps times with the first.
    An `inline` engine runs in the caller's process, and watches the limits itself.
    """

    name: str
    load: Callable[[], Work]
    supports: tuple[str, ...] = ()
    joins: float | None = None
    inline: bool = False
    retires: bool = False
    leads_batches: bool = False

    @property
    def solves_formula(self) -> bool:
        """Such an engine keeps to every rule that the encoding states."""
        return self.name in ("sat", "cpsat")


def sat(load: Callable[[], Work], *supports: str) -> Engine:
    """The SAT engine of a task, which starts at once and takes any back end."""
    return Engine("sat", load, (*BACK_END_SETTINGS, *supports), joins=0)


def cpsat(load: Callable[[], Work], *supports: str) -> Engine:
    return Engine("cpsat", load, ("jobs", *supports))


def engine_names(engines: Sequence[Engine]) -> list[str]:
    """The values of the setting `engine` that name one of these."""
    return list(dict.fromkeys(engine.name for engine in engines))
