"""Sliding blocks: loading, and the check of a saved plan or certificate."""

import re
from typing import NamedTuple

from csolve.base.files import FileName
from csolve.base.text import plural
from csolve.formats.klotski.plans import certificate_of, parse_plan, plan_of
from csolve.formats.klotski.table import format_klotski, parse_klotski
from csolve.formats.records import Record, solutions_of
from csolve.puzzles.klotski.certificate import certificate_faults
from csolve.puzzles.klotski.options import JUDGING, READING
from csolve.puzzles.klotski.plans import Plan, check_plan, plan_faults
from csolve.puzzles.klotski.rules import KlotskiPuzzle
from csolve.render.views import Views
from csolve.tasks.family import Family, Judgement
from csolve.tasks.loading import load


class Shown(NamedTuple):
    """A checked plan, which may be wrong."""

    plan: Plan
    metric: str
    optimal: bool = False


def load_klotski(
    source: FileName, *, input_format: str | None = None, goal: str | None = None
) -> KlotskiPuzzle:
    """Read a sliding-block puzzle. `goal` is gap-last or gap-first, for a number puzzle."""
    return load("klotski", source, input_format=input_format, goal=goal)


def goal_option(puzzle: KlotskiPuzzle) -> Record:
    return {} if puzzle.goal_order is None else {"goal": puzzle.goal_order}


def _judge(puzzle: KlotskiPuzzle, record: Record | None, text: str, options: Record) -> Judgement:
    if record is not None and "layers" in record:
        return _judge_certificate(puzzle, record, options)
    if record is None:
        stated_metric, plan = parse_plan(text)
        plans = [plan]
    else:
        stated_metric = record.get("metric")
        plans = list(map(plan_of, solutions_of(record, "moves")))
    metric = puzzle.chosen_metric(options.get("metric") or stated_metric)
    length = len(plans[0])
    faults = [fault for plan in plans for fault in plan_faults(puzzle, plan, metric)]
    faults = list(dict.fromkeys(faults))
    if record is not None and record.get("length", length) != length:
        faults.append(f"the answer says length {record['length']}, and lists {length} moves")
    faults += _too_long(plans, options)
    claim = f"the plan reaches the goal in {plural(length, metric)}"
    claim += "; only a certificate shows that none is shorter"
    return Judgement(claim, faults, Shown(plans[0], metric))


def _too_long(plans: list[Plan], options: Record) -> list[str]:
    longest = max(map(len, plans))
    most = options.get("max_moves", longest)
    if longest > most:
        return [f"the plan has {longest} moves, and the most allowed is {most}"]
    return []


def _judge_certificate(puzzle: KlotskiPuzzle, record: Record, options: Record) -> Judgement:
    certificate = certificate_of(record, puzzle)
    if certificate is None:
        return Judgement("", ["the certificate is for other pieces than the puzzle's"])
    metric = certificate.metric
    if options.get("metric", metric) != metric:
        return Judgement("", [f"the certificate counts in {metric}s, not {options['metric']}s"])
    if certificate.plan is not None:
        claim = f"the plan of {plural(len(certificate.plan), metric)} is optimal"
    elif certificate.max_moves is not None:
        claim = f"no plan has at most {plural(certificate.max_moves, metric)}"
    else:
        claim = "the puzzle has no solution"
    faults = certificate_faults(puzzle, certificate)
    most = options.get("max_moves", -1)
    if certificate.plan is not None:
        faults += _too_long([certificate.plan], options)
    elif certificate.max_moves is not None and most > certificate.max_moves:
        faults.append(f"the certificate says nothing of plans of up to {plural(most, metric)}")
    shown = Shown(certificate.plan, metric, optimal=not faults) if certificate.plan else None
    return Judgement(claim, faults, shown)


def _views(
    puzzle: KlotskiPuzzle, headline: str | None, shown: Shown | None = None, _: object = None
) -> Views:
    from csolve.render.klotski.views import views

    if shown is None:
        return views(puzzle, headline or "", (), puzzle.metric)
    plan, metric, optimal = shown
    legal_moves, faults = check_plan(puzzle, plan, metric)
    aim = "" if faults else aim_of(len(plan), metric, optimal=optimal)
    refused = plan[legal_moves] if legal_moves < len(plan) else None
    return views(puzzle, plural(len(plan), metric), plan[:legal_moves], metric, aim, refused)


def aim_of(length: int, metric: str, *, optimal: bool) -> str:
    """The length to beat, for a person who plays the puzzle on its HTML page."""
    moves = plural(length, metric)
    return f"The optimum is {moves}." if optimal else f"The plan takes {moves}."


def _own_options(puzzle: KlotskiPuzzle) -> Record:
    options = goal_option(puzzle)
    if puzzle.metric != "step":
        options["metric"] = puzzle.metric
    return options


def _is_answer(record: Record | None, text: str) -> bool:
    return bool(re.match(r"\W*(step|slide|move)\b", text)) or "moves" in (record or ())


KLOTSKI = Family(
    noun="a sliding-block puzzle",
    command="klotski",
    reading=READING,
    judging=JUDGING,
    parse=parse_klotski,
    options=_own_options,
    write=lambda puzzle, _: format_klotski(puzzle),
    judge=_judge,
    views=_views,
    is_answer=_is_answer,
)
