"""Sliding blocks: a shortest plan, verified, or the proof that there is none."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from csolve.answers import KlotskiAnswer
from csolve.api.arguments import require_at_least
from csolve.base.errors import InputError
from csolve.encodings.formula import FormulaSpec
from csolve.formats.klotski.table import format_klotski
from csolve.puzzles.klotski.certificate import Certificate
from csolve.puzzles.klotski.plans import Plan, lower_bound, plan_faults, plan_through
from csolve.puzzles.klotski.rules import KlotskiPuzzle
from csolve.solvers.klotski.question import Finding, Question, Walk
from csolve.solvers.race import Outcome, Run, require_verified
from csolve.solvers.settings import Settings
from csolve.solvers.worker import on_use

STRATEGIES = ("auto", "frontier", "unroll")
_HEAD_START = 5.0


def solve_klotski(
    puzzle: KlotskiPuzzle,
    settings: Settings | None = None,
    *,
    metric: str | None = None,
    max_moves: int | None = None,
    strategy: str | None = None,
    count: bool = False,
    solutions: int | None = None,
    certificate: bool = False,
) -> KlotskiAnswer:
    """A shortest plan, or the proof that there is none within `max_moves`, or none at all.

    `count` counts the shortest plans and `solutions` lists some. With `certificate`, the answer
    carries layers that `check` can verify without a solver.
    """
    require_at_least(0, max_moves=max_moves)
    require_at_least(1, solutions=solutions)
    run = Run((settings or Settings()).resolved(strategy=strategy))
    strategy = _strategy(run.settings, strategy, certificate)
    metric = puzzle.chosen_metric(metric)
    question = Question(puzzle, metric, max_moves, count, solutions or 1, certificate)
    planning = "csolve.solvers.klotski.planning", "plan"
    engines = {
        "sat": on_use(*planning, question, strategy, run.settings),
        "cpsat": on_use(*planning, question, "unroll", run.settings),
        "search": on_use("csolve.solvers.klotski.search", "search", question, run.settings.memory),
    }
    outcome: Outcome[Finding] = run.choose(engines, _HEAD_START)
    answer = replace(_answer(question, outcome), seconds=run.seconds)
    if solutions is None:
        answer = replace(answer, solutions=None)
    return answer if run.settings.proof is None else _with_proof(answer, max_moves, run)


def _strategy(settings: Settings, strategy: str | None, certificate: bool) -> str:
    if strategy not in (None, *STRATEGIES):
        raise InputError(f"unknown strategy {strategy!r}: choose from {', '.join(STRATEGIES)}")
    if settings.checkpoint is not None or settings.cluster is not None:
        raise InputError("a sliding-block search cannot be split for --checkpoint or --cluster")
    if settings.proof is not None and strategy == "frontier":
        raise InputError("the frontier strategy has no single DRAT proof: use --certificate")
    if certificate and (strategy == "unroll" or settings.engine == "cpsat"):
        raise InputError("--certificate needs layers: use the frontier strategy or --engine search")
    return "frontier" if certificate else strategy or "auto"


def _answer(question: Question, outcome: Outcome[Finding]) -> KlotskiAnswer:
    puzzle, metric, finding = question.puzzle, question.metric, outcome.result
    bound = max([lower_bound(puzzle, metric) or 0, *outcome.bounds.values()])
    answer = KlotskiAnswer(
        puzzle=puzzle,
        status="unknown",
        engine=outcome.engine,
        options={"metric": metric, "max_moves": question.max_moves},
        reason=outcome.reason,
        metric=metric,
        lower_bound=bound,
    )
    if finding is None:
        best = max(outcome.bounds, key=outcome.bounds.__getitem__, default=outcome.engine)
        return replace(answer, engine=best)
    plans = tuple(_verified_plan(puzzle, walk, metric, outcome.engine) for walk in finding.plans)
    answer = replace(answer, solutions=plans, count=finding.count)
    if finding.method != outcome.engine:
        answer = replace(answer, strategy=finding.method)
    if plans:
        length = len(plans[0])
        answer = replace(answer, status="solved", moves=plans[0], optimal=True, lower_bound=length)
    elif finding.exhausted:
        answer = replace(answer, status="unsolvable", lower_bound=None)
        answer = replace(answer, count=0) if question.count else answer
    else:
        bound = max(bound, (question.max_moves or 0) + 1)
        answer = replace(answer, status="none_within_bound", lower_bound=bound)
    if question.certify:
        limit = question.max_moves if answer.status == "none_within_bound" else None
        layers = finding.layers[: answer.length]
        answer = replace(answer, certificate=Certificate(metric, layers, answer.moves, limit))
    return answer


def _verified_plan(puzzle: KlotskiPuzzle, walk: Walk, metric: str, engine: str) -> Plan:
    plan = plan_through(puzzle, walk, metric)
    faults = ["a move is not legal"] if plan is None else plan_faults(puzzle, plan, metric)
    require_verified(faults, engine)
    return plan or ()


def klotski_recipe(puzzle: KlotskiPuzzle, metric: str, max_moves: int) -> FormulaSpec:
    from csolve.encodings.klotski import unrolled

    options = {"metric": metric, "max_moves": max_moves}
    build = partial(unrolled.encode, puzzle, metric, max_moves)
    return FormulaSpec("klotski", format_klotski(puzzle), options, unrolled.LEGEND, build)


def _with_proof(answer: KlotskiAnswer, max_moves: int | None, run: Run) -> KlotskiAnswer:
    from csolve.solvers.proof import with_proof

    refuted = max_moves if answer.length is None else answer.length - 1
    if answer.status == "unknown":
        return with_proof(answer, run, "there is no verdict")
    if refuted is None:
        return with_proof(answer, run, "DRAT covers one bound; give --max-moves or --certificate")
    if refuted < 0:
        return with_proof(answer, run, "the start is already won")
    spec = klotski_recipe(answer.puzzle, answer.metric, refuted)
    return with_proof(answer, run, spec, f"no plan has at most {refuted} {answer.metric}s")
