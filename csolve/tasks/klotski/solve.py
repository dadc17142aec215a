"""`csolve klotski`: a shortest plan, or the proof that there is none."""

from collections.abc import Callable
from dataclasses import replace
from typing import get_args

from csolve.base.arguments import require_among, require_apart, require_at_least, require_type
from csolve.base.errors import OptionError
from csolve.base.files import FileName
from csolve.base.status import Status
from csolve.puzzles.klotski.options import Metric, StrategyName
from csolve.puzzles.klotski.plans import (
    puzzle_after,
)
from csolve.puzzles.klotski.rules import KlotskiPuzzle
from csolve.solvers.settings import Settings
from csolve.tasks.exporting import ExportAnswer, Form, export
from csolve.tasks.klotski.answer import KlotskiAnswer
from csolve.tasks.klotski.played import After, load_played
from csolve.tasks.klotski.task import PlanTask
from csolve.tasks.klotski.why import explained
from csolve.tasks.runner import run

STRATEGIES = get_args(StrategyName)


def solve_klotski(
    puzzle: KlotskiPuzzle,
    settings: Settings | None = None,
    *,
    metric: Metric | None = None,
    max_moves: int | None = None,
    strategy: StrategyName | None = None,
    count: bool = False,
    solutions: int | None = None,
    certificate: bool = False,
    any_plan: bool = False,
    after: After | None = None,
    hint: bool = False,
    why: bool = False,
    on_plan: Callable[[KlotskiAnswer], None] | None = None,
) -> KlotskiAnswer:
    """A shortest plan, or the proof that there is none within `max_moves`, or none at all.

    `count` counts the shortest plans and `solutions` lists some. With `certificate`, the answer
    carries layers that `check` can verify without a solver. With `any_plan`, it stops soon after
    the first plan. `on_plan` sees each plan that is shorter than those before.

    `after` has moves that are already made, as a file or as pairs of a piece and its path. `hint`
    gives only the next move. If there is no plan, `why` finds out what would make one possible.
    """
    require_type(KlotskiPuzzle, "load_klotski", puzzle=puzzle)
    require_at_least(0, max_moves=max_moves)
    require_at_least(1, solutions=solutions)
    proof = settings.proof if settings else None
    _require_suitable_strategy(strategy, proof, certificate=certificate)
    if any_plan:
        require_apart(
            "any_plan", count=count, solutions=solutions, certificate=certificate, proof=proof
        )
    if hint:
        require_apart("hint", count=count, solutions=solutions, certificate=certificate)
    if after is not None:
        require_apart("after", certificate=certificate)
    played = load_played(puzzle, after)
    task = PlanTask(
        puzzle=puzzle_after(puzzle, played.moves),
        metric=puzzle.chosen_metric(metric or played.metric),
        max_moves=max_moves,
        count=count,
        solutions=solutions,
        certify=certificate,
        strategy=strategy,
        any_plan=any_plan,
    )

    def as_asked(answer: KlotskiAnswer) -> KlotskiAnswer:
        """The task knows only the board on which the played moves end."""
        answer = replace(answer, puzzle=puzzle, after=played.moves)
        return _as_hint(answer) if hint else answer

    def show_plan(answer: KlotskiAnswer) -> None:
        if on_plan is not None:
            on_plan(as_asked(answer))

    answer = as_asked(run(task, settings, show_plan if on_plan else None))
    if why and answer.status == Status.UNSOLVABLE:
        return explained(answer, settings or Settings())
    return answer


def _require_suitable_strategy(
    strategy: str | None, proof: FileName | None, *, certificate: bool
) -> None:
    require_among(STRATEGIES, strategy=strategy)
    if proof is not None and strategy == "frontier":
        raise OptionError("the frontier strategy has no single DRAT proof: use `certificate`")
    if certificate and strategy == "unroll":
        raise OptionError('`certificate` needs layers: use the frontier or `engine="search"`')


def _as_hint(answer: KlotskiAnswer) -> KlotskiAnswer:
    """Keep the plan's first move and its length, so that no output can show more."""
    if not answer.moves:
        return answer
    return replace(answer, hint=True, moves=answer.moves[:1], withheld_moves=len(answer.moves) - 1)


def export_klotski(
    puzzle: KlotskiPuzzle,
    path: FileName,
    settings: Settings | None = None,
    *,
    max_moves: int | None,
    metric: Metric | None = None,
    form: Form = "dimacs",
    symmetry_breaking: bool = True,
    after: After | None = None,
) -> ExportAnswer:
    """Write a formula that is satisfiable exactly when a plan of at most `max_moves` exists.

    Without `symmetry_breaking`, every such plan is a model, shortest or not. With `after`, the
    formula is that of the board on which those moves end.
    """
    require_type(KlotskiPuzzle, "load_klotski", puzzle=puzzle)
    task = task_to_export(puzzle, max_moves=max_moves, metric=metric, after=after)
    return export(task, path, settings, form, symmetry_breaking)


def task_to_export(
    puzzle: KlotskiPuzzle,
    *,
    max_moves: int | None = None,
    metric: Metric | None = None,
    after: After | None = None,
) -> PlanTask:
    require_at_least(0, max_moves=max_moves)
    played = load_played(puzzle, after)
    metric = puzzle.chosen_metric(metric or played.metric)
    return PlanTask(puzzle_after(puzzle, played.moves), metric, max_moves)
