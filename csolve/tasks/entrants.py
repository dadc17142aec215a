"""Chooses the engines for a task, and accounts for each setting that they do not support."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from csolve import catalog
from csolve.base.errors import OptionError
from csolve.solvers.backends.choice import check_backend
from csolve.solvers.runtime.portfolio import Entrant
from csolve.solvers.settings import Settings
from csolve.tasks.task import Task

_OF_SAT = ("solver", "solver_command", "proof")
_OF_CUBES = ("checkpoint", "cluster")
OPTIONAL = ("engine", *_OF_SAT, *_OF_CUBES)


def choose_engines(
    task: Task[Any, Any], settings: Settings
) -> tuple[list[Entrant], tuple[str, ...], str]:
    """The engines with their own settings, any notes, and the engine that the user chose."""
    engines = catalog.TASKS[task.name].engines
    named = [engine for engine in engines if engine.name == settings.engine][:1]
    ignored = [name for name in task.ignores if not (name == "engine" and named)]
    if not named and settings.engine != "auto" and "engine" not in ignored:
        names = " or ".join(catalog.engine_names(task.name)[1:])
        raise OptionError(f'`engine="{settings.engine}"` cannot do this: use {names}')
    needs = [name for name in _given(settings, _OF_SAT + _OF_CUBES) if name not in ignored]
    able = named or [engine for engine in engines if engine.joins is not None]
    for need in needs + task.needs:
        if not (left := [engine for engine in able if need in engine.supports]):
            others = " or ".join(dict.fromkeys(e.name for e in engines if need in e.supports))
            cause = f"is for engine {others}, not {able[0].name}" if others else "cannot be used"
            raise OptionError(f"`{need}` {cause} in {task.name}")
        able = left
    if {*needs} & {*_OF_CUBES}:  # A checkpoint or a cluster serves one engine: the last resort.
        able = able[-1:]
    if settings.jobs and "jobs" not in able[-1].supports:  # The cores go to one that can use them.
        able = [engine for engine in able if "jobs" in engine.supports] or able
    if (settings.jobs or 1) > 1 and not any("jobs" in engine.supports for engine in able):
        ignored.append("jobs")

    entrants = []
    for place, engine in enumerate(able):
        own: dict[str, Any] = dict.fromkeys({*OPTIONAL, "jobs"} - {*engine.supports})
        if len(able) > 1 and "jobs" in engine.supports:  # The last gets the cores that are left.
            spare = max(1, (settings.jobs or 1) - place)
            own["jobs"] = spare if engine is able[-1] else None
        own["engine"] = engine.name
        entrants.append(Entrant(engine, replace(settings, **own)))
        check_backend(entrants[-1].settings)
    return (
        entrants,
        unused(settings, ignored),
        able[0].name if {*needs} & {*_OF_SAT} else settings.engine,
    )


def unused(settings: Settings, names: Iterable[str] = (*OPTIONAL, "jobs")) -> tuple[str, ...]:
    """A note on each of these settings that is set."""
    return tuple(f"`{name}` has no effect here." for name in _given(settings, names))


def _given(settings: Settings, names: Iterable[str]) -> list[str]:
    return [name for name in names if getattr(settings, name) != getattr(Settings, name)]
