"""The check of a saved plan or certificate."""

from typing import NamedTuple

from csolve.base.errors import OptionError
from csolve.base.text import plural
from csolve.formats.klotski.plans import certificate_of, parse_plan, plan_of, played_before
from csolve.formats.records import Record, solutions_of
from csolve.puzzles.klotski.certificate import certificate_faults
from csolve.puzzles.klotski.plans import Plan, move_faults, plan_faults, puzzle_after
from csolve.puzzles.klotski.rules import KlotskiPuzzle
from csolve.tasks.family import Judgement
from csolve.tasks.klotski.played import Played, load_played


class Shown(NamedTuple):
    """A checked plan, which may be wrong, and the moves that were made before it."""

    plan: Plan
    metric: str
    optimal: bool = False
    after: Plan = ()


def judge(puzzle: KlotskiPuzzle, record: Record | None, text: str, options: Record) -> Judgement:
    if record is not None and "layers" in record:
        if "after" in options:
            raise OptionError("`after` cannot go with a certificate")
        return _judge_certificate(puzzle, record, options)
    if record is None:
        stated_metric, plan = parse_plan(text)
        plans = [plan]
    else:
        stated_metric = record.get("metric")
        plans = list(map(plan_of, solutions_of(record, "moves")))
    played = _played(puzzle, record, options)
    metric = puzzle.chosen_metric(options.get("metric") or stated_metric or played.metric)
    shown = Shown(plans[0], metric, after=played.moves)
    puzzle = puzzle_after(puzzle, played.moves)
    moves = plural(len(plans[0]), metric)
    other_faults = _wrong_length(record, plans[0]) + _too_long(plans, options)
    if len(plans) == 1 and not other_faults and _is_unfinished(puzzle, plans[0], metric):
        fault = f"the plan is legal, but after its {moves} the goal is not reached"
        return Judgement("", [fault], shown, is_unfinished=True)
    faults = [fault for plan in plans for fault in plan_faults(puzzle, plan, metric)]
    claim = f"the plan reaches the goal in {moves}"
    if played.moves:
        claim += f", after the {plural(len(played.moves), 'move')} already made"
    claim += "; only a certificate shows that none is shorter"
    return Judgement(claim, [*dict.fromkeys(faults), *other_faults], shown)


def _played(puzzle: KlotskiPuzzle, record: Record | None, options: Record) -> Played:
    """The option wins over the moves that a JSON answer says it comes after."""
    return load_played(puzzle, options.get("after") or played_before(record or {}))


def _is_unfinished(puzzle: KlotskiPuzzle, plan: Plan, metric: str) -> bool:
    return not move_faults(puzzle, plan, metric) and bool(plan_faults(puzzle, plan, metric))


def _wrong_length(record: Record | None, plan: Plan) -> list[str]:
    """A hint gives the length of a whole plan, and only its first move."""
    if record is None or record.get("hint") or record.get("length", len(plan)) == len(plan):
        return []
    return [f"the answer says length {record['length']}, and lists {len(plan)} moves"]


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
