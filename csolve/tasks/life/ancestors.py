"""`csolve life parent`: find an ancestor, exact or closest, or export its formula."""

import time
from collections.abc import Callable
from typing import Any

from csolve.base.arguments import require_apart, require_at_least, require_type
from csolve.base.errors import OptionError
from csolve.base.files import FileName
from csolve.encodings.life.ancestors import DECIDING_RINGS
from csolve.puzzles.life.conditions import Population
from csolve.puzzles.life.pattern import LifePattern
from csolve.solvers.life.ancestors.question import FindParent
from csolve.solvers.settings import Settings
from csolve.tasks.exporting import ExportAnswer, Form, export, require_objective
from csolve.tasks.life.closest import ClosestTask
from csolve.tasks.life.eden import EdenTask
from csolve.tasks.life.loading import parent_conditions
from csolve.tasks.life.parent import ParentAnswer, ParentTask
from csolve.tasks.runner import run
from csolve.tasks.task import EncodedTask

_LEAST_MARGIN_FOR_CLOSEST = 2


def find_parent(
    pattern: LifePattern,
    settings: Settings | None = None,
    *,
    generations: int | None = None,
    margin: int | None = None,
    smallest: bool = False,
    solutions: int | None = None,
    symmetry: str | None = None,
    population: Population | None = None,
    closest: bool = False,
    on_parent: Callable[[ParentAnswer], None] | None = None,
) -> ParentAnswer:
    """A finite pattern that becomes this one in `generations`, within `margin` of its box.

    `generations` is 1 unless the pattern's file says otherwise. Without a margin it grows one.
    `symmetry` and `population` bind the oldest generation.
    With `closest` it need not become this one, but differs from it in as few cells as can be.
    `on_parent` sees each parent, or each better one, at once.
    """
    require_type(LifePattern, "load_life", pattern=pattern)
    require_at_least(1, generations=generations, solutions=solutions)
    generations = generations or pattern.generations_back
    require_at_least(0, margin=margin)
    if closest:
        require_apart(
            "closest",
            smallest=smallest,
            solutions=solutions,
            symmetry=symmetry,
            population=population,
        )
        timeout = settings.timeout if settings else None
        deadline = None if timeout is None else time.monotonic() + timeout
        closest_task = _closest_task(pattern, generations, margin, deadline)
        return run(closest_task, settings, on_parent)
    if smallest:
        given = settings or Settings()
        require_apart(
            "smallest", solutions=solutions, checkpoint=given.checkpoint, cluster=given.cluster
        )
    conditions = parent_conditions(pattern, {"symmetry": symmetry, "population": population})
    task = ParentTask(pattern, generations, margin, solutions, smallest, conditions)
    task.require_size()
    return run(task, settings, on_parent)


def _closest_task(
    pattern: LifePattern, generations: int, margin: int | None, deadline: float | None = None
) -> ClosestTask:
    if margin is None:
        margin = max(_LEAST_MARGIN_FOR_CLOSEST, generations)
    reach = FindParent(pattern, generations).ancestry(margin, finite=True).reach
    return ClosestTask(pattern, generations, reach, deadline)


def export_life(
    pattern: LifePattern,
    path: FileName,
    settings: Settings | None = None,
    *,
    eden: bool = False,
    generations: int | None = None,
    margin: int | None = None,
    smallest: bool = False,
    symmetry: str | None = None,
    population: Population | None = None,
    form: Form = "dimacs",
    symmetry_breaking: bool = True,
    closest: bool = False,
) -> ExportAnswer:
    """Write the formula of a finite ancestor within `margin`, or with `eden` of four dead rings.

    Every ancestor is a model, with or without `symmetry_breaking`.
    """
    require_type(LifePattern, "load_life", pattern=pattern)
    task = task_to_export(
        pattern,
        form,
        eden=eden,
        generations=generations,
        margin=margin,
        smallest=smallest,
        symmetry=symmetry,
        population=population,
        closest=closest,
    )
    return export(task, path, settings, form, symmetry_breaking)


def task_to_export(
    pattern: LifePattern,
    form: str,
    *,
    eden: bool = False,
    generations: int | None = None,
    margin: int | None = None,
    smallest: bool = False,
    symmetry: str | None = None,
    population: Population | None = None,
    closest: bool = False,
) -> EncodedTask[Any, Any]:
    require_at_least(1, generations=generations)
    generations = generations or (1 if eden else pattern.generations_back)
    require_at_least(0, margin=margin)
    if closest:
        require_apart(
            "closest", eden=eden, smallest=smallest, symmetry=symmetry, population=population
        )
        require_objective(form, "closest")
        return _closest_task(pattern, generations, margin)
    if eden:
        require_apart("eden", symmetry=symmetry, population=population)
        if generations != 1 or margin is not None or smallest or form == "wcnf":
            raise OptionError("a Garden of Eden's formula has no generations, margin or objective")
        rings = None if pattern.grid.bounded else DECIDING_RINGS
        return EdenTask(pattern).with_formula(rings, finite=False)
    if smallest:
        require_objective(form, "smallest")
    if margin is None and not pattern.grid.bounded:
        raise OptionError("a formula holds one margin, so it needs `margin`")
    conditions = parent_conditions(pattern, {"symmetry": symmetry, "population": population})
    minimises = smallest or form == "wcnf"
    exact = ParentTask(pattern, generations, smallest=minimises, conditions=conditions)
    return exact.with_formula(margin, finite=True)
