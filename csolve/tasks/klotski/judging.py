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
    stated_metric, plans = _stated_plans(record, text)
    played = _played(puzzle, record, options)
    metric = puzzle.chosen_metric(options.get("metric") or stated_metric or played.metric)
    position = puzzle_after(puzzle, played.moves)
    first = plans[0]
    shown = Shown(first, metric, after=played.moves)
    other_faults = _wrong_length(record, first) + _too_long(plans, options)
    misses_goal = any(_is_unfinished(position, plan, metric) for plan in plans)
    # The plan may be right for another goal than the one that was assumed.
    notes = puzzle.assumed if misses_goal else ()
    if misses_goal and len(plans) == 1 and not other_faults:
        moves = plural(len(first), metric)
        fault = f"the plan is legal, but after its {moves} the goal is not reached"
        return Judgement("", [fault], shown, notes, is_unfinished=True)
    faults = [fault for plan in plans for fault in plan_faults(position, plan, metric)]
    return Judgement(_claim(shown), [*dict.fromkeys(faults), *other_faults], shown, notes)


def _stated_plans(record: Record | None, text: str) -> tuple[str | None, list[Plan]]:
    """The answer's metric, if it names one, and its plans."""
    if record is None:
        metric, plan = parse_plan(text)
        return metric, [plan]
    plans = [plan_of(solution) for solution in solutions_of(record, "moves")]
    return record.get("metric"), plans


def _claim(shown: Shown) -> str:
    claim = f"the plan reaches the goal in {plural(len(shown.plan), shown.metric)}"
    if shown.after:
        claim += f", after the {plural(len(shown.after), 'move')} already made"
    return f"{claim}; only a certificate shows that none is shorter"


def _played(puzzle: KlotskiPuzzle, record: Record | None, options: Record) -> Played:
    """The option wins over the moves that a JSON answer says it comes after."""
    return load_played(puzzle, options.get("after") or played_before(record or {}))


def _is_unfinished(puzzle: KlotskiPuzzle, plan: Plan, metric: str) -> bool:
    return not move_faults(puzzle, plan, metric) and bool(plan_faults(puzzle, plan, metric))


def _wrong_length(record: Record | None, plan: Plan) -> list[str]:
    """A hint gives the length of a whole plan, and only its first move."""
    if record is None or record.get("hint") or record.get("length", len(plan)) == len(plan):
        return []
    return [f"the answer says length {record['length']}, and lists {plural(len(plan), 'move')}"]


def _too_long(plans: list[Plan], options: Record) -> list[str]:
    longest = max(map(len, plans))
    most = options.get("max_moves", longest)
    if longest > most:
        return [f"the plan has {plural(longest, 'move')}, and the most allowed is {most}"]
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
