"""Solves a model, whole or cube by cube: for its least cost, and then for a list or a count."""

from array import array
from collections.abc import Generator
from contextlib import closing
from dataclasses import replace

from csolve.formats.checkpoint import CubeResult
from csolve.solvers.backends.choice import open_solver
from csolve.solvers.backends.minimise import minimise
from csolve.solvers.backends.models import models, with_progress
from csolve.solvers.model.problem import ModelProblem, assignment_from, true_variables
from csolve.solvers.model.question import SolveModel
from csolve.solvers.reporter import Reporter
from csolve.solvers.runtime.cubes import conquer_all
from csolve.solvers.settings import Settings


def solve(question: SolveModel, settings: Settings, report: Reporter) -> None:
    """The details are the count."""
    cost: int | None = 0
    if question.stored.preferred:
        optimise = _optimise_in_stages if settings.splits else _optimise
        cost = optimise(question, settings, report)
        if cost is not None and question.wanted == 1 and not question.count:
            return
    total = 0
    shown = 0
    for result in () if cost is None else _results(question, question, cost, settings, report):
        total += result.found
        for facts in result.solutions[: question.wanted - shown]:
            shown += 1
            report.solution(assignment_from(facts))
        if shown == question.wanted and not question.count:
            return
        if report.due():
            report.counted(total)
            report.progress(f"{total:,} found")
    report.details(total)
    report.exhausted()


def _results(
    whole: SolveModel, part: SolveModel, most: int, settings: Settings, report: Reporter
) -> Generator[CubeResult, None, None]:
    """The solutions of `part` that cost at most `most`. It is a stage of the `whole` question."""
    problem = ModelProblem(part, settings, most)
    if settings.splits:
        stage = f"{'all' if part.count else part.wanted} of cost at most {most}"
        yield from conquer_all(problem, _identity(whole), stage, settings, report)
    else:
        for model in models(problem.load(()), with_progress(report)):
            yield CubeResult(1, 1, [tuple(model)])


def _identity(question: SolveModel) -> dict[str, object]:
    """The description of this question that a checkpoint must match."""
    from hashlib import sha256

    stored = question.stored
    parts = [question.named, stored.preferred, [stored.variables]]
    digest = sha256()
    for constraints in stored.by_rule.values():
        for chunk in constraints.chunks():
            digest.update(sha256(array("i", chunk)).digest())
    for part in parts:
        digest.update(sha256(array("i", part)).digest())
    options = {"count": question.count, "wanted": question.wanted}
    return {"command": "model", "puzzle": digest.hexdigest(), "options": options}


def _optimise(question: SolveModel, settings: Settings, report: Reporter) -> int | None:
    """The least cost, or None if there is no model."""
    solver = open_solver(settings)
    question.stored.write_to(solver)

    def report_model(_: object) -> None:
        report.solution(true_variables(solver, question.stored.variables))

    return minimise(solver, report_model, report, solve=with_progress(report), from_both_ends=True)


def _optimise_in_stages(question: SolveModel, settings: Settings, report: Reporter) -> int | None:
    """As `_optimise`. Each bound on the cost is a formula of its own."""
    just_one = replace(question, count=False, solutions=None)
    cost = None
    while cost != 0:
        most = len(question.stored.preferred) if cost is None else cost - 1
        with closing(_results(question, just_one, most, settings, report)) as results:
            facts = next((result.solutions[0] for result in results if result.solutions), None)
        if facts is None:
            break
        assignment = assignment_from(facts)
        report.solution(assignment)
        cost = question.stored.cost_of(assignment)
    if cost is not None:
        report.bound(cost)
    return cost
