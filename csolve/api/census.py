"""Sliding blocks in bulk: the census of a piece set, and boards of a given length."""

from __future__ import annotations

from dataclasses import replace

from csolve.answers import CensusAnswer, GeneratedAnswer
from csolve.api.arguments import require_at_least
from csolve.base.errors import InputError
from csolve.formats.examples import example
from csolve.formats.klotski.table import parse_klotski
from csolve.puzzles.klotski.rules import KlotskiPuzzle
from csolve.solvers.klotski.question import Survey, Totals
from csolve.solvers.race import Outcome, Run
from csolve.solvers.settings import Settings
from csolve.solvers.worker import on_use


def census(
    puzzle: KlotskiPuzzle | None = None,
    settings: Settings | None = None,
    *,
    metric: str | None = None,
    hardest: int = 0,
    rotate: bool | None = None,
    reachable: bool = False,
) -> CensusAnswer:
    """Every arrangement of the puzzle's pieces, or of the classic set, by distance to the goal.

    With `rotate`, pieces may lie any way; that is the default for the classic set only.
    """
    require_at_least(0, hardest=hardest)
    answer, totals = _survey(puzzle, settings, metric, rotate, reachable=reachable, hardest=hardest)
    if totals is None:
        return answer
    longest = max(+totals.distances, default=None)
    return replace(
        answer,
        status="solved",
        boards=totals.mobility.total(),
        won=totals.distances[0],
        unsolvable=totals.mobility.total() - totals.distances.total(),
        longest=longest,
        legal_moves=sum(moves * boards for moves, boards in totals.mobility.items()),
        distances=tuple(totals.distances[n] for n in range(len(+totals.distances))),
        mobility=tuple(totals.mobility[n] for n in range(max(+totals.mobility, default=-1) + 1)),
        hardest=tuple(totals.boards),
    )


def generate_klotski(
    length: int,
    puzzle: KlotskiPuzzle | None = None,
    settings: Settings | None = None,
    *,
    metric: str | None = None,
    rotate: bool | None = None,
) -> GeneratedAnswer:
    """A board of the puzzle's pieces, or the classic ones, whose optimum is exactly `length`."""
    require_at_least(0, length=length)
    survey, totals = _survey(puzzle, settings, metric, rotate, length=length)
    answer = GeneratedAnswer(
        puzzle=survey.puzzle,
        status="unknown",
        engine=survey.engine,
        seconds=survey.seconds,
        options={"metric": survey.metric, "rotate": survey.options["rotate"], "length": length},
        reason=survey.reason,
    )
    if totals is None:
        return answer
    if totals.boards:
        return replace(answer, status="solved", puzzle=totals.boards[0][1])
    longest = max(+totals.distances, default=0)
    reason = f"No board of these pieces takes {length} {survey.metric}s: the most is {longest}."
    return replace(answer, status="unsolvable", reason=reason)


def _survey(
    puzzle: KlotskiPuzzle | None,
    settings: Settings | None,
    metric: str | None,
    rotate: bool | None,
    *,
    reachable: bool = False,
    hardest: int = 0,
    length: int | None = None,
) -> tuple[CensusAnswer, Totals | None]:
    if rotate and reachable:
        raise InputError("--reachable cannot go with --rotate: no move turns a piece")
    rotate = (puzzle is None and not reachable) if rotate is None else rotate
    puzzle = puzzle or parse_klotski(example("ane-rouge"))
    run = Run((settings or Settings()).resolved())
    metric = puzzle.chosen_metric(metric)
    survey = Survey(puzzle, metric, rotate, reachable, hardest, length)
    work = on_use("csolve.solvers.klotski.census", "take_census", survey, run.settings)
    outcome: Outcome[Totals] = run.choose({"search": work})
    answer = CensusAnswer(
        puzzle=puzzle,
        status="unknown",
        engine=outcome.engine,
        seconds=run.seconds,
        options={"metric": metric, "rotate": rotate, "reachable": reachable},
        reason=outcome.reason,
        metric=metric,
    )
    return answer, outcome.result
