"""Plans and certificates, as text and as JSON."""

import json
import re
from typing import Any

from csolve.base.errors import InputError
from csolve.base.text import json_field, lines_of, quoted
from csolve.formats.records import CERTIFICATE_VERSION, Record
from csolve.puzzles.klotski.certificate import Certificate
from csolve.puzzles.klotski.plans import Move, Plan
from csolve.puzzles.klotski.rules import METRICS, KlotskiPuzzle


def plan_fields(plan: Plan | None) -> Record:
    if plan is None:
        return {"length": None, "moves": None}
    return {"length": len(plan), "moves": [move._asdict() for move in plan]}


def format_plan(metric: str, plan: Plan) -> str:
    return "".join([f"{metric}\n", *(f"{piece} {path}\n" for piece, path in plan)])


def plan_of(record: Any) -> Plan:
    moves = json_field(record, "moves", list)
    return tuple(Move(json_field(m, "piece", str), json_field(m, "path", str)) for m in moves)


def parse_plan(text: str) -> tuple[str | None, Plan]:
    """A metric, which may be left out, and then one `piece path` a line.

    >>> parse_plan("slide\\nA DD\\nb, R")
    ('slide', (Move(piece='A', path='DD'), Move(piece='b', path='R')))
    """
    metric = None
    plan: list[Move] = []
    for number, line in lines_of(text):
        word = line.lower().removeprefix("metric").strip(':,;" \t')
        if word in METRICS and not plan and metric is None:
            metric = word
        elif move := re.fullmatch(r'"?(\S|\d+)"?[\s,;]+"?([UDLR]+)"?[\s,;]*', line, re.IGNORECASE):
            plan.append(Move(move[1], move[2].upper()))
        elif line.strip(",;") and not line.startswith(("#", ";")):
            cause = "a piece and its path, such as 'J DR', or a metric on the first line"
            raise InputError(f"{quoted(line)} is not {cause}", number)
    return metric, tuple(plan)


def format_certificate(puzzle: KlotskiPuzzle, certificate: Certificate) -> str:
    """JSON with one layer a line. A position lists corners as row * columns + column."""
    head = {
        "format": CERTIFICATE_VERSION,
        "puzzle": "klotski",
        "metric": certificate.metric,
        "max_moves": certificate.max_moves,
        "moves": plan_fields(certificate.plan)["moves"],
        "pieces": list(puzzle.slots),
    }
    layers = (
        json.dumps(
            [[r * puzzle.columns + c for r, c in position] for position in layer],
            separators=(",", ":"),
        )
        for layer in certificate.layers
    )
    return json.dumps(head)[:-1] + ', "layers": [\n' + ",\n".join(layers) + "\n]}\n"


def certificate_of(record: Record, puzzle: KlotskiPuzzle) -> Certificate | None:
    """None if it is for other pieces than the puzzle's."""
    pieces = json_field(record, "pieces", list)
    if sorted(map(str, pieces)) != sorted(puzzle.slots):
        return None
    order = [list(map(str, pieces)).index(name) for name in puzzle.slots]
    layers = []
    for number, layer in enumerate(json_field(record, "layers", list)):
        if type(layer) is not list or not all(
            type(position) is list and list(map(type, position)) == [int] * len(order)
            for position in layer
        ):
            raise InputError(f"layer {number} is not a list of positions of {len(order)} numbers")
        layers.append([tuple(divmod(p[i], puzzle.columns) for i in order) for p in layer])
    bound = None if record.get("max_moves") is None else json_field(record, "max_moves", int)
    if bound is not None and bound < 0:
        raise InputError("the field 'max_moves' cannot be negative")
    plan = None if record.get("moves") is None else plan_of(record)
    return Certificate(puzzle.chosen_metric(json_field(record, "metric", str)), layers, plan, bound)
