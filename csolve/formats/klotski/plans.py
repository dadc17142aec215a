"""Plans and certificates, as text and as JSON."""

import json
import re
from collections.abc import Iterable
from typing import Any

from csolve.base.errors import InputError
from csolve.base.text import json_field, lines_of, quoted
from csolve.formats.records import CERTIFICATE_VERSION, Record
from csolve.puzzles.klotski.certificate import Certificate
from csolve.puzzles.klotski.plans import Move, Plan
from csolve.puzzles.klotski.rules import METRICS, KlotskiPuzzle, Position

# A piece is one character or a number. A spreadsheet may put both fields in quotes.
_MOVE = r'(?i)"?(?P<piece>\S|\d+)"?[\s,;]+"?(?P<path>[UDLR]+)"?[\s,;]*'
# A move as csolve prints it, such as `12. J r3c2 down 2, right`. Only piece and words are needed.
# A hint says `move piece J, at row 3, column 2, down`.
_LEG = r"(up|down|left|right)(?:\s+([1-9]\d?))?"
_MOVE_IN_WORDS = (
    r"(?:\d+\.\s+)?(?:move\s+)?(?:piece\s+)?(?P<piece>[^\s#;]|\d+)"
    r"(?:, at row \d+, column \d+,)?\s+(?:r\d+c\d+\s+)?"
    rf"(?P<legs>{_LEG}(?:[\s,]+{_LEG})*)\.?"
)


def plan_fields(plan: Plan | None) -> Record:
    if plan is None:
        return {"length": None, "moves": None}
    return {"length": len(plan), "moves": [move._asdict() for move in plan]}


def format_plan(metric: str, plan: Plan) -> str:
    moves = "".join(f"{piece} {path}\n" for piece, path in plan)
    return f"{metric}\n{moves}"


def plan_of(record: Any, name: str = "moves") -> Plan:
    moves = json_field(record, name, list)
    return tuple(
        Move(json_field(move, "piece", str), json_field(move, "path", str)) for move in moves
    )


def played_before(record: Record) -> Plan:
    """The moves that an answer goes on from."""
    return () if record.get("after") is None else plan_of(record, "after")


def lines_of_moves(text: str) -> list[int]:
    """The number of each move's line."""
    return [number for number, line in lines_of(text) if _move_in(line)]


def _move_in(line: str) -> Move | None:
    """
    >>> _move_in("J ddr") == _move_in("12. J r3c2 down 2, right") == Move("J", "DDR")
    True
    >>> _move_in("move piece 5, at row 3, column 2, up.") == _move_in("move 5 up") == Move("5", "U")
    True
    """
    if match := re.fullmatch(_MOVE, line):
        return Move(match["piece"], match["path"].upper())
    if match := re.fullmatch(_MOVE_IN_WORDS, line, re.IGNORECASE):
        legs = re.findall(_LEG, match["legs"], re.IGNORECASE)
        path = "".join(word[0].upper() * int(cells or 1) for word, cells in legs)
        return Move(match["piece"], path)
    return None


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
        elif move := _move_in(line):
            plan.append(move)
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
        "pieces": list(puzzle.kind_by_piece),
    }
    unclosed_head = json.dumps(head).removesuffix("}")
    layers = ",\n".join(_format_layer(layer, puzzle.columns) for layer in certificate.layers)
    return f'{unclosed_head}, "layers": [\n{layers}\n]}}\n'


def _format_layer(layer: Iterable[Position], columns: int) -> str:
    numbered = [[row * columns + column for row, column in position] for position in layer]
    return json.dumps(numbered, separators=(",", ":"))


def certificate_of(record: Record, puzzle: KlotskiPuzzle) -> Certificate | None:
    """None if it is for other pieces than the puzzle's."""
    names = [str(name) for name in json_field(record, "pieces", list)]
    if sorted(names) != sorted(puzzle.kind_by_piece):
        return None
    order = [names.index(name) for name in puzzle.kind_by_piece]
    layers = []
    for number, layer in enumerate(json_field(record, "layers", list)):
        if not _is_list_of_positions(layer, len(order)):
            raise InputError(f"layer {number} is not a list of positions of {len(order)} numbers")
        layers.append(_positions(layer, order, puzzle.columns))
    max_moves = _max_moves_of(record)
    plan = None if record.get("moves") is None else plan_of(record)
    metric = puzzle.chosen_metric(json_field(record, "metric", str))
    return Certificate(metric, layers, plan, max_moves)


def _is_list_of_positions(layer: object, piece_count: int) -> bool:
    if type(layer) is not list:
        return False
    types = [int] * piece_count
    return all(type(position) is list and list(map(type, position)) == types for position in layer)


def _positions(layer: list[list[int]], order: list[int], columns: int) -> list[Position]:
    """`order` gives the place in the file of each of the puzzle's pieces."""
    return [tuple(divmod(corners[place], columns) for place in order) for corners in layer]


def _max_moves_of(record: Record) -> int | None:
    if record.get("max_moves") is None:
        return None
    max_moves = json_field(record, "max_moves", int)
    if max_moves < 0:
        raise InputError("the field 'max_moves' cannot be negative")
    return max_moves
