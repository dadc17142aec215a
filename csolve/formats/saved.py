"""Reads answers back: JSON answers, plans as text, and certificates, which it also writes."""

from __future__ import annotations

import json
import re
from typing import Any

from csolve.base.errors import InputError
from csolve.base.text import json_field, lines_of, parse_json, quoted, require_version
from csolve.formats import answers
from csolve.formats.tiles.table import parse_board
from csolve.puzzles.klotski.certificate import Certificate
from csolve.puzzles.klotski.plans import Move, Plan
from csolve.puzzles.klotski.rules import METRICS, KlotskiPuzzle
from csolve.puzzles.tiles.rules import SIDES, Faces, Placed, Tile, TilePuzzle

CERTIFICATE_VERSION = 1


def read_record(text: str) -> dict[str, Any] | None:
    """A JSON answer or certificate. None if the text is not JSON."""
    if not re.match(r'\ufeff?\s*\{\s*["}]', text):
        return None
    record: dict[str, Any] = parse_json(text)
    newest, what = (
        (CERTIFICATE_VERSION, "certificate") if "layers" in record else (answers.VERSION, "answer")
    )
    require_version(record.get("format", 1), newest, what)
    return record


def placed_rows(record: Any) -> list[list[Placed | None]]:
    def placed(cell: Any) -> Placed:
        piece, turns, *colours = (
            json_field(cell, name, int) for name in ("piece", "turns", *SIDES)
        )
        return Placed(piece, turns, Tile(*colours))

    rows = json_field(record, "board", list)
    if not all(isinstance(row, list) for row in rows):
        raise InputError("the field 'board' must be a list of rows")
    return [[None if cell is None else placed(cell) for cell in row] for row in rows]


def read_board(text: str, puzzle: TilePuzzle, sides: str | None) -> Faces:
    if (record := read_record(text)) is None:
        return parse_board(text, puzzle, sides)
    return [placed and placed.tile for row in placed_rows(record) for placed in row]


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
        elif move := re.fullmatch(r'"?(\S)"?[\s,;]+"?([UDLR]+)"?[\s,;]*', line, re.IGNORECASE):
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
        "moves": answers.plan_fields(certificate.plan)["moves"],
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


def certificate_of(record: dict[str, Any], puzzle: KlotskiPuzzle) -> Certificate | None:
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
