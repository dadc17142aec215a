"""Solves a search, whole or cube by cube: for a few finds, their count, or the best population."""

from collections.abc import Generator, Hashable
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

from csolve.base.errors import GaveUp
from csolve.encodings.life.pattern_search import encode
from csolve.encodings.life.spacetime import generations_from
from csolve.formats.life.syntax.search_patterns import format_search, search_options
from csolve.puzzles.life.searches.life_search import Find, LifeSearch
from csolve.puzzles.life.searches.shapes import copies_in_box, shape_of
from csolve.solvers.backends.choice import open_solver
from csolve.solvers.backends.minimise import minimise
from csolve.solvers.backends.models import Facts, models, with_progress
from csolve.solvers.life.searches.problem import TUNING, Counts, FindPattern, SearchProblem
from csolve.solvers.reporter import Reporter
from csolve.solvers.runtime import machine
from csolve.solvers.runtime.cubes import conquer_all
from csolve.solvers.settings import Settings

_SMALL_CATALYST = 8  # cells. A tight bound makes a catalyst far easier to find.


class _Batch(NamedTuple):
    """How many finds a piece of the work had, and those of them that it kept."""

    total: int
    finds: list[Find]


def find_patterns(question: FindPattern, settings: Settings, report: Reporter) -> None:
    if not question.objective:
        _list_finds(question, settings, report)
        return
    in_stages = settings.splits or question.puzzle.one_object
    optimise = _optimise_in_stages if in_stages else _optimise
    cost = optimise(question, settings, report)
    if cost is None:
        report.details(Counts(0, 0))
    else:
        report.bound(cost)
    report.exhausted()


def find_unbroken(question: FindPattern, settings: Settings, report: Reporter) -> None:
    """The same search with no symmetry breaking, to race the usual one on a second core.

    Where the box is roomy, every shift and flip of a find is one more chance to hit it.
    """
    if machine.cores() < 2:
        raise GaveUp("there is no second core")
    find_patterns(replace(question, unbroken=True), replace(settings, solver="glucose42"), report)


def _list_finds(question: FindPattern, settings: Settings, report: Reporter) -> None:
    total = 0
    shapes: set[Hashable] = set()
    shown: set[Hashable] = set()
    for batch in _batches(question, question, settings, report):
        total += _count(question, batch, shapes)
        for find in batch.finds:
            if len(shown) < question.wanted and question.key(find) not in shown:
                shown.add(question.key(find))
                report.solution(find)
        if len(shown) == question.wanted and not question.count:
            return
        if total and report.due():
            report.counted(total)
            report.progress(f"{total:,} found", detail=2)
    report.details(Counts(total, len(shapes)))
    report.exhausted()


def _count(question: FindPattern, batch: _Batch, shapes: set[Hashable]) -> int:
    """How many finds the batch stands for. For a count, it adds their shapes to those seen."""
    copies = 0
    for find in batch.finds if question.count else ():
        shape = shape_of(question.puzzle, find)
        if question.counts_by_shapes and shape not in shapes:
            copies += copies_in_box(question.puzzle, find)
        shapes.add(shape)
    return copies if question.counts_by_shapes else batch.total


def _batches(
    whole: FindPattern, part: FindPattern, settings: Settings, report: Reporter
) -> Generator[_Batch, None, None]:
    """The finds of `part`, which is one stage of the `whole` question."""
    problem = SearchProblem(part, settings)
    length = part.puzzle.length
    if not settings.splits:
        for model in models(problem.load(()), with_progress(report)):
            yield _Batch(1, [generations_from(model, length)])
        return
    for result in conquer_all(problem, _identity(whole), _stage(part.puzzle), settings, report):
        yield _Batch(result.found, [generations_from(facts, length) for facts in result.solutions])


def _identity(question: FindPattern) -> dict[str, object]:
    """The description of this search that a checkpoint must match."""
    asked = {
        "objective": question.objective,
        "wanted": question.wanted,
        "distinct": question.distinct,
        "count": question.count,
    }
    return {
        "command": "life search",
        "puzzle": format_search(replace(question.puzzle, title="")),
        "options": search_options(question.puzzle) | asked,
    }


def _stage(search: LifeSearch) -> str:
    """The formula's name in a checkpoint. Saved files hold this text, so it must not change."""
    least = search.conditions.least
    most = search.conditions.most
    if least == most:
        return f"population {least}"
    return f"population {least or ''}..{'' if most is None else most}"


def _optimise(question: FindPattern, settings: Settings, report: Reporter) -> int | None:
    """The least cost, or None if there is no find."""
    search = question.puzzle
    solver = open_solver(settings)
    solver.tune(TUNING | {"phase": int(question.objective > 0)})  # Try first what costs nothing.
    encode(search, solver, every=question.unbroken, objective=question.objective)

    def report_find(model: Facts) -> None:
        report.solution(generations_from(model, search.length))

    likely = _SMALL_CATALYST if search.catalyst and question.objective < 0 else 0
    return minimise(solver, report_find, report, solve=with_progress(report), likely=likely)


def _optimise_in_stages(question: FindPattern, settings: Settings, report: Reporter) -> int | None:
    """Find ever better patterns, and return the least cost, or None if there is no find.

    Each bound on the population is a formula of its own, and a stage of the checkpoint.
    """
    search: LifeSearch | None = question.puzzle
    cost = None
    while search is not None:
        with closing(_batches(question, FindPattern(search), settings, report)) as batches:
            find = next((batch.finds[0] for batch in batches if batch.finds), None)
        if find is None:
            break
        report.solution(find)
        cost = question.cost_of(len(search.counted(find)))
        search = question.below(cost)
    return cost
