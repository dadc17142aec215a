"""Chooses the engines for a task, and accounts for each setting that they do not support."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from csolve.base.errors import OptionError
from csolve.solvers.backends.choice import check_backend
from csolve.solvers.engine import BACK_END_SETTINGS, Engine, engine_names
from csolve.solvers.runtime.portfolio import Entrant
from csolve.solvers.settings import BatchSettings, Settings
from csolve.tasks.task import Task

_SAT_SETTINGS = (*BACK_END_SETTINGS, "proof")
_CUBE_SETTINGS = ("checkpoint", "cluster")
OPTIONAL = ("engine", *_SAT_SETTINGS, *_CUBE_SETTINGS, "jobs")  # Not every engine takes these.
_LEAST_SECONDS_TO_LOAD = 3  # A shorter timeout could stop each worker while it is still loading.


class Choice(NamedTuple):
    """`engine` is the one that the user has named or implied, or else "auto"."""

    entrants: list[Entrant]
    notes: tuple[str, ...]
    engine: str


def choose_engines(task: Task[Any, Any], settings: Settings) -> Choice:
    named = _named_engine(task, settings)
    # Even a task that ignores `engine` honours the name of one of its own engines.
    ignored = [name for name in task.ignores if not (name == "engine" and named)]
    asked = _given(settings, _SAT_SETTINGS + _CUBE_SETTINGS)
    needs = [name for name in asked if name not in ignored]
    automatic = [engine for engine in task.engines if engine.joins is not None]
    engines = _those_able(task, [named] if named else automatic, needs)
    if any(name in _CUBE_SETTINGS for name in needs):
        engines = engines[-1:]  # A checkpoint or a cluster serves one engine: the last resort.
    takes_jobs = [engine for engine in engines if "jobs" in engine.supports]
    if settings.jobs and takes_jobs and engines[-1] not in takes_jobs:
        engines = takes_jobs  # The cores go to one that can use them.
    if (settings.jobs or 1) > 1 and not takes_jobs:
        ignored.append("jobs")
    if isinstance(settings, BatchSettings):
        engines = _in_batch_order(engines, settings.timeout or math.inf)
    implies_sat = any(name in _SAT_SETTINGS for name in needs)
    return Choice(
        entrants=[_entrant(engine, engines, settings) for engine in engines],
        notes=unused(settings, ignored),
        engine=engines[0].name if implies_sat else settings.engine,
    )


def unused(settings: Settings, names: Iterable[str] = OPTIONAL) -> tuple[str, ...]:
    """A note on each of these settings that is set."""
    return tuple(f"`{name}` has no effect here." for name in _given(settings, names))


def _given(settings: Settings, names: Iterable[str]) -> list[str]:
    """Those of these settings that differ from their defaults."""
    return [name for name in names if getattr(settings, name) != getattr(Settings, name)]


def _first_named(task: Task[Any, Any], name: str) -> Engine:
    """Of several engines with one name, this is the one that a user can ask for."""
    return next(engine for engine in task.engines if engine.name == name)


def _named_engine(task: Task[Any, Any], settings: Settings) -> Engine | None:
    for engine in task.engines:
        if engine.name == settings.engine:
            return engine
    if settings.engine != "auto" and "engine" not in task.ignores:
        names = " or ".join(engine_names(task.engines))
        raise OptionError(f'`engine="{settings.engine}"` cannot do this: use {names}')
    return None


def _those_able(task: Task[Any, Any], engines: list[Engine], needs: list[str]) -> list[Engine]:
    """The engines that support these settings and the task's options. It refuses one by name."""
    rules = task.rules_only_encoded

    def supports(engine: Engine, need: str) -> bool:
        return engine.solves_formula if need in rules else need in engine.supports

    for need in (*needs, *task.needs, *rules):
        able = [engine for engine in engines if supports(engine, need)]
        if not able:
            named = [_first_named(task, name) for name in engine_names(task.engines)]
            others = [engine.name for engine in named if supports(engine, need)]
            if not others:
                raise OptionError(f"`{need}` cannot be used in {task.command}")
            names = " or ".join(others)
            what = f"`{need}`" if need.isidentifier() else f"a puzzle with {need}"
            where = f" in {task.command}" if need.isidentifier() else ""
            raise OptionError(f"{what} is for engine {names}, not {engines[0].name}{where}")
        engines = able
    return engines


def _in_batch_order(engines: list[Engine], timeout: float) -> list[Engine]:
    """The first engine joins late instead. It then starts far behind, and so must not retire."""
    first, *others = engines
    leader = next((engine for engine in others if engine.leads_batches), None)
    if leader is None or timeout < _LEAST_SECONDS_TO_LOAD:
        return engines
    others.remove(leader)
    late = first._replace(joins=min(leader.joins or 0, timeout / 2), retires=False)
    return [leader._replace(joins=0), late, *others]


def _entrant(engine: Engine, engines: Sequence[Engine], settings: Settings) -> Entrant:
    """An engine sees only the settings that it supports."""
    own: dict[str, Any] = {name: None for name in OPTIONAL if name not in engine.supports}
    own["engine"] = engine.name
    if len(engines) > 1 and "jobs" in engine.supports:
        own["jobs"] = _jobs_of(engine, engines, settings.jobs)
    own_settings = replace(settings, **own)
    check_backend(own_settings)
    return Entrant(engine, own_settings)


def _jobs_of(engine: Engine, engines: Sequence[Engine], jobs: int | None) -> int | None:
    """Each of the others takes one core, unless it retires. The last that can gets the rest."""
    takers = [other for other in engines if "jobs" in other.supports]
    if jobs is None or engine is not takers[-1]:
        return None
    staying = [other for other in engines if other is not engine and not other.retires]
    return max(1, jobs - len(staying))
