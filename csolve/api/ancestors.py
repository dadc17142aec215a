"""Life backwards: find an ancestor, or decide whether a pattern is a Garden of Eden."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from csolve.answers import Answer, EdenAnswer, ParentAnswer
from csolve.api.arguments import require_apart, require_at_least, require_unsplit
from csolve.api.life import life_options
from csolve.encodings.formula import FormulaSpec
from csolve.encodings.life.ancestors import LEGEND, Ancestry, encode
from csolve.formats.life.rle import format_rle
from csolve.puzzles.grid import Cell
from csolve.puzzles.life.rules import LifePattern, as_cells, box_of, cell_set
from csolve.solvers.life import backwards
from csolve.solvers.life.backwards import Found, Question, Verdict
from csolve.solvers.race import Outcome, Run, require_verified
from csolve.solvers.settings import Settings
from csolve.solvers.worker import Reporter

T = TypeVar("T")
A = TypeVar("A", bound=Answer)


def _started(settings: Settings | None) -> Run:
    settings = (settings or Settings()).resolved()
    if settings.engine == "cpsat":
        require_unsplit("engine cpsat", settings)
    return Run(settings)


def _race(
    run: Run, work: Callable[[Settings, Reporter], T], on_found: Callable[[str, Any], bool]
) -> Outcome[T]:
    return run.choose(dict.fromkeys(("sat", "cpsat"), partial(work, run.settings)), 0, on_found)


def _verify(question: Question, found: Found, engine: str) -> None:
    ancestry = Ancestry(question.pattern, question.generations, found.finite, found.reach)
    require_verified(ancestry.faults(found.cells), engine)


def find_parent(
    pattern: LifePattern,
    settings: Settings | None = None,
    *,
    generations: int = 1,
    margin: int | None = None,
    smallest: bool = False,
    solutions: int | None = None,
    on_parent: Callable[[ParentAnswer], None] | None = None,
) -> ParentAnswer:
    """A finite pattern that becomes this one in `generations`, within `margin` of its box.

    Without a margin it grows one. `on_parent` sees each parent, or each smaller one, at once.
    """
    require_at_least(1, generations=generations, solutions=solutions)
    require_at_least(0, margin=margin)
    run = _started(settings)
    if smallest:
        require_apart("smallest", solutions=solutions)
        require_unsplit("smallest", run.settings)
    question = Question(pattern, generations, margin, solutions or 1, smallest)
    next(question.stages()).require_size()
    options = {
        "generations": generations,
        "margin": margin,
        "smallest": smallest,
        "solutions": solutions,
    }
    blank = ParentAnswer(
        puzzle=pattern,
        status="unknown",
        engine="",
        options=life_options(pattern) | options,
        generations=generations,
        optimal=False if smallest else None,
    )
    found: list[ParentAnswer] = []

    def keep(engine: str, model: Found) -> bool:
        _verify(question, model, engine)
        parent = pattern.with_cells(sorted(model.cells))
        if not (
            smallest
            and found
            and found[-1].parent
            and found[-1].parent.population <= parent.population
        ):
            found.append(
                replace(
                    blank, engine=engine, parent=parent, margin=model.reach, seconds=run.seconds
                )
            )
            if on_parent:
                on_parent(found[-1])
        return False

    outcome = _race(run, partial(backwards.find_parents, question), keep)
    answer = (
        found[-1 if smallest else 0]
        if found
        else replace(blank, margin=outcome.bounds.get(outcome.engine))
    )
    answer = replace(answer, engine=outcome.engine, seconds=run.seconds, reason=outcome.reason)
    if solutions is not None:
        answer = replace(answer, solutions=tuple(a.parent for a in found if a.parent is not None))
    if (verdict := outcome.result) is None:
        pass
    elif verdict.satisfiable:
        answer = replace(answer, status="solved", margin=verdict.reach, optimal=smallest or None)
    elif verdict.refutes_all:
        answer = replace(answer, status="unsolvable", margin=None)
    else:
        answer = replace(answer, status="none_within_bound", margin=verdict.reach)
    return _with_proof(answer, run, question, verdict)


def decide_eden(
    pattern: LifePattern, settings: Settings | None = None, *, shrink: bool = False
) -> EdenAnswer:
    """Whether the pattern, with all else dead, has no predecessor, finite or not.

    `shrink` reduces a Garden of Eden to an orphan from which no cell can be dropped.
    """
    run, question = _started(settings), Question(pattern)
    question.formula(0, finite=True).require_size()

    def verify(engine: str, model: Found) -> bool:
        _verify(question, model, engine)
        return False

    outcome = _race(run, partial(backwards.decide_eden, pattern), verify)
    answer = EdenAnswer(
        puzzle=pattern,
        status="unknown",
        engine=outcome.engine,
        options=life_options(pattern) | {"shrink": shrink},
        reason=outcome.reason,
    )
    if (verdict := outcome.result) is None:
        pass
    elif verdict.satisfiable:
        answer = replace(answer, status="has_predecessor")
    elif verdict.refutes_all:
        answer = replace(answer, status="garden_of_eden")
        answer = (
            _shrunk(answer, run, question.formula(verdict.reach, finite=False))
            if shrink
            else answer
        )
    else:
        reason = f"no parent lies within margin {verdict.reach}, and no orphan was found"
        answer = replace(answer, reason=reason)
        verdict = None
    return _with_proof(replace(answer, seconds=run.seconds), run, question, verdict)


def _shrunk(answer: EdenAnswer, run: Run, ancestry: Ancestry) -> EdenAnswer:
    pattern = answer.puzzle
    fixed = set(ancestry.cells(1)) - cell_set(pattern.unknown)

    def keep(_: str, cells: list[Cell]) -> bool:
        fixed.intersection_update(cells)
        return False

    outcome = _race(run, partial(backwards.shrink, ancestry), keep)
    # Dead cells count only inside the box of the live and open ones, so open cells surround them.
    box = box_of(as_cells(sorted(fixed)))
    live, area = fixed & cell_set(pattern.cells), set(pattern.grid.cells_in(box))
    if pattern.grid.bounded:
        area = set(pattern.grid.cells_in(pattern.grid.box))
    elif box_of(as_cells(sorted(live | area - fixed))) != box:
        area = set(pattern.grid.cells_in(box.grown(1)))
    orphan = pattern.with_cells(sorted(live), sorted(area - fixed))
    dead = tuple(sorted(fixed - live))
    return replace(
        answer, orphan=orphan, dead=dead, minimal=bool(outcome.result), reason=outcome.reason
    )


def life_recipe(command: str, ancestry: Ancestry, *, smallest: bool = False) -> FormulaSpec:
    pattern = ancestry.pattern
    options = life_options(pattern) | {
        "generations": ancestry.generations,
        "finite": ancestry.finite,
        "reach": ancestry.reach,
        "smallest": smallest,
        "corner": list(pattern.box[:2]),
    }
    build = partial(encode, ancestry, smallest=smallest)
    return FormulaSpec(command, format_rle(pattern), options, LEGEND, build)


def _with_proof(answer: A, run: Run, question: Question, verdict: Verdict | None) -> A:
    if run.settings.proof is None:
        return answer
    from csolve.solvers.proof import with_proof

    if verdict is None or verdict.satisfiable:
        return with_proof(answer, run, "nothing was refuted")
    ancestry = question.formula(verdict.reach, finite=verdict.finite)
    command = "life eden" if isinstance(answer, EdenAnswer) else "life parent"
    claim = "it has no ancestor" + ("" if verdict.refutes_all else f" within {ancestry}")
    return with_proof(answer, run, life_recipe(command, ancestry), claim)
