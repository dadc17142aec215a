"""Verifies a saved answer or a certificate by the rules alone. No solver is involved."""

from __future__ import annotations

import os
import re
import time
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from csolve.answers import CheckAnswer
from csolve.api.arguments import require_at_least
from csolve.api.loading import KINDS, kinds_of, parse_as, source_text, with_start
from csolve.base.errors import InputError
from csolve.base.files import FileName, about, read_text
from csolve.base.text import json_field, plural
from csolve.formats import saved
from csolve.formats.answers import kind_of
from csolve.formats.tiles.table import parse_board
from csolve.puzzles.grid import place_name
from csolve.puzzles.klotski.certificate import certificate_faults
from csolve.puzzles.klotski.plans import plan_faults
from csolve.puzzles.klotski.rules import KlotskiPuzzle
from csolve.puzzles.tiles.rules import Pin, Placed, TilePuzzle, board_faults, clashes, piece_faults

if TYPE_CHECKING:
    from csolve.answers import Puzzle
    from csolve.puzzles.life.rules import LifePattern

Record = dict[str, Any]
_READING = {
    "tiles": ("input_format", "sides", "rotate", "frame", "size", "pins"),
    "klotski": ("input_format",),
    "life": ("input_format", "rule", "edge", "size"),
}
_JUDGING = {"tiles": ("start",), "klotski": ("metric", "max_moves"), "life": ("generations",)}


class _Judgement(NamedTuple):
    claim: str
    faults: list[str]
    subject: object = None


def check(puzzle: Puzzle | FileName, answer: FileName, **options: Any) -> CheckAnswer:
    """Verify a board, a plan, a certificate, a parent or a JSON answer against its puzzle.

    `options` are those of the puzzle's `load_` function, and `metric`, `max_moves` or
    `generations`. They override what the answer holds. A loaded puzzle keeps its own.
    """
    started, text = time.monotonic(), read_text(answer)
    given = {name: value for name, value in options.items() if value is not None and value != ()}
    with about(answer):
        record = saved.read_record(text)
        stored = _stored_options(record) if record else {}
    if isinstance(puzzle, str | os.PathLike):
        puzzle = _load(puzzle, record, text, stored | given)
    loaded: Any = puzzle
    kind = kind_of(loaded)
    if stray := sorted(given.keys() - {*_READING[kind], *_JUDGING[kind]}):
        raise InputError(f"--{stray[0].replace('_', '-')} does not apply to a {kind} puzzle")
    settled = stored | given
    if kind == "tiles":
        loaded = with_start(loaded, settled.get("start"), settled.get("sides"))
    judges: dict[str, Callable[..., _Judgement]] = {
        "tiles": _tiles,
        "klotski": _klotski,
        "life": _life,
    }
    with about(answer):
        claim, faults, subject = judges[kind](loaded, record, text, settled)
    return CheckAnswer(
        puzzle=loaded,
        status="wrong" if faults else "right",
        engine="rules",
        seconds=time.monotonic() - started,
        options={name: value for name, value in settled.items() if name != "start"},
        claim="" if faults else claim,
        faults=tuple(faults),
        subject=subject,
    )


def _stored_options(record: Record) -> Record:
    held = record.get("options")
    held = {k: v for k, v in held.items() if v is not None} if isinstance(held, dict) else {}
    types = {"rotate": bool, "frame": bool, "sides": str, "rule": str, "edge": str, "metric": str}
    types |= {"max_moves": int, "generations": int, "size": list, "pins": list}
    stored = {name: json_field(held, name, kind) for name, kind in types.items() if name in held}
    if [type(n) for n in stored.get("size", [0, 0])] != [int, int] or not all(
        type(pin) is list and [type(n) for n in pin] in ([int] * 4, [int] * 3 + [type(None)])
        for pin in stored.get("pins", ())
    ):
        raise InputError("the options 'size' and 'pins' must hold whole numbers")
    return stored | ({"size": tuple(stored["size"])} if "size" in stored else {})


def _load(source: FileName, record: Record | None, answer: str, options: Record) -> Puzzle:
    text = source_text(source)
    if record is not None and str(record.get("puzzle")) in KINDS:
        kind = record["puzzle"]
    elif re.match(r"\W*(step|slide|move)\b", answer) or (record and "moves" in record):
        kind = "klotski"
    else:  # If no reader takes the puzzle as it is, the answer may tell which one to blame.
        kind = (
            kinds_of(text) or kinds_of(answer) or ["tiles" if re.search(r"\d", text) else "klotski"]
        )[0]
    reading = {name: options[name] for name in _READING[kind] if name in options}
    pins = [Pin(*pin) for pin in reading.pop("pins", ())]
    with about(source):
        puzzle: Puzzle = parse_as(kind, text, **reading)
        if isinstance(
            puzzle, TilePuzzle
        ):  # An answer repeats the pins of the file, or narrows them.
            own = {pin[:3] for pin in puzzle.pins}
            return replace(
                puzzle, pins=(*puzzle.pins, *(pin for pin in pins if pin[:3] not in own))
            )
        return puzzle


def _solutions(record: Record, field: str) -> list[Record]:
    listed = record.get("solutions") or []
    if record.get(field) is None or not isinstance(listed, list):
        raise InputError(f"this answer holds no '{field}', and only a solution can be checked")
    return [record, *listed]


def _tiles(puzzle: TilePuzzle, record: Record | None, text: str, options: Record) -> _Judgement:
    if record is None:
        faces = parse_board(text, puzzle, options.get("sides"))
        faults = board_faults(puzzle, faces)
    else:
        boards = [saved.placed_rows(solution) for solution in _solutions(record, "board")]
        faces = [placed and placed.tile for row in boards[0] for placed in row]
        judge = piece_faults if "matched" in record else board_faults
        faults = list(
            dict.fromkeys(f for board in boards for f in _json_board_faults(puzzle, board, judge))
        )
        if "matched" in record and not faults:
            matched = len(puzzle.edges) - len(clashes(puzzle, faces))
            wrong = [f"the board matches {matched} edges, not {record['matched']}"] * (
                record["matched"] != matched
            )
            return _Judgement(
                f"the board matches {matched} of {len(puzzle.edges)} inner edges", wrong, faces
            )
    placed = sum(face is not None for face in faces)
    claim = f"the partial board has no fault, with {placed} of {len(faces)} tiles placed"
    subject = faces if len(faces) == len(puzzle.tiles) else None
    return _Judgement(
        "the board solves the puzzle" if placed == len(faces) else claim, faults, subject
    )


def _json_board_faults(
    puzzle: TilePuzzle, rows: list[list[Placed | None]], judge: Callable[..., list[str]]
) -> list[str]:
    if [len(row) for row in rows] != [puzzle.columns] * puzzle.rows:
        return [f"the board is not {puzzle.rows}x{puzzle.columns}"]
    cells = [placed for row in rows for placed in row]
    faults, used = judge(puzzle, [placed and placed.tile for placed in cells]), set()
    for cell, placed in zip(puzzle.cells, cells, strict=True):
        if placed is None:
            faults.append(f"{place_name(cell)} is empty")
        elif placed.piece in used or not 1 <= placed.piece <= len(cells):
            faults.append(
                f"{place_name(cell)}: piece {placed.piece} is used twice or does not exist"
            )
        elif (
            placed.turns not in puzzle.turns
            or puzzle.tiles[placed.piece - 1].turned(placed.turns) != placed.tile
        ):
            faults.append(
                f"{place_name(cell)}: this is not piece {placed.piece} with {placed.turns} turns"
            )
        used.add(placed and placed.piece)
    return faults


def _klotski(
    puzzle: KlotskiPuzzle, record: Record | None, text: str, options: Record
) -> _Judgement:
    if record is not None and "layers" in record:
        return _certificate(puzzle, record, options)
    if record is None:
        named, plan = saved.parse_plan(text)
        plans = [plan]
    else:
        named, plans = record.get("metric"), list(map(saved.plan_of, _solutions(record, "moves")))
    metric, length = puzzle.chosen_metric(options.get("metric") or named), len(plans[0])
    faults = list(
        dict.fromkeys(fault for plan in plans for fault in plan_faults(puzzle, plan, metric))
    )
    if record is not None and record.get("length", length) != length:
        faults.append(f"the answer says length {record['length']}, and lists {length} moves")
    if length > options.get("max_moves", length):
        faults.append(f"the plan has {length} moves, and --max-moves is {options['max_moves']}")
    claim = f"the plan reaches the goal in {plural(length, metric)}"
    claim += "; only a certificate shows that none is shorter"
    return _Judgement(claim, faults, None if faults else plans[0])


def _certificate(puzzle: KlotskiPuzzle, record: Record, options: Record) -> _Judgement:
    if (certificate := saved.certificate_of(record, puzzle)) is None:
        return _Judgement("", ["the certificate is for other pieces than the puzzle's"])
    metric = certificate.metric
    if options.get("metric", metric) != metric:
        return _Judgement("", [f"the certificate counts in {metric}s, not {options['metric']}s"])
    if certificate.plan is not None:
        claim = f"the plan of {plural(len(certificate.plan), metric)} is optimal"
    elif certificate.max_moves is not None:
        claim = f"no plan has at most {plural(certificate.max_moves, metric)}"
    else:
        claim = "the puzzle has no solution"
    faults = certificate_faults(puzzle, certificate)
    return _Judgement(claim, faults, None if faults else certificate.plan)


def _life(target: LifePattern, record: Record | None, text: str, options: Record) -> _Judgement:
    from csolve.api.life_checking import judge_life

    require_at_least(1, generations=options.get("generations"))
    listed = None if record is None else _solutions(record, "cells")
    return _Judgement(*judge_life(target, listed, text, options.get("generations")))
