"""Answers as JSON, and as the puzzle's own text."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from csolve import answers
from csolve.answers import Answer

if TYPE_CHECKING:
    from csolve.answers import Puzzle
    from csolve.puzzles.klotski.plans import Plan
    from csolve.puzzles.life.rules import LifePattern
    from csolve.puzzles.tiles.rules import TileBoard

VERSION = 1
Record = dict[str, Any]
_KINDS = {"TilePuzzle": "tiles", "KlotskiPuzzle": "klotski", "LifePattern": "life"}


def kind_of(puzzle: Puzzle) -> str:
    """By name, so that one puzzle does not import the others."""
    return _KINDS[type(puzzle).__name__]


def to_json(answer: Answer) -> dict[str, Any]:
    """The object that --json prints."""
    record: Record = {
        "format": VERSION,
        "puzzle": kind_of(answer.puzzle),
        "status": answer.status,
        "engine": answer.engine,
        "seconds": round(answer.seconds, 3),
        "options": dict(answer.options),
        **_own_fields(answer),
    }
    if answer.reason:
        record["reason"] = answer.reason
    return record | {"notes": [*answer.puzzle.notes, *answer.notes]}


def _fields(answer: Answer, *names: str) -> Record:
    return {name: getattr(answer, name) for name in names}


def _own_fields(answer: Answer) -> Record:
    record: Record = {}
    match answer:
        case answers.TilesAnswer():
            record = _board(answer.board)
            record |= _fields(answer, "count", "distinct") if answer.options.get("count") else {}
            record |= _fields(answer, "unique") if answer.options.get("unique") else {}
            record |= (
                _fields(answer, "matched", "bound", "optimal") if answer.options.get("best") else {}
            )
            if answer.solutions is not None:
                record["solutions"] = list(map(_board, answer.solutions))
        case answers.KlotskiAnswer():
            record = _fields(answer, "metric", "optimal", "lower_bound", "strategy") | plan_fields(
                answer.moves
            )
            record |= {} if answer.count is None else _fields(answer, "count")
            if answer.solutions is not None:
                record["solutions"] = list(map(plan_fields, answer.solutions))
        case answers.CensusAnswer():
            record = _fields(
                answer, "metric", "boards", "won", "unsolvable", "longest", "legal_moves"
            )
            record |= {"distances": list(answer.distances), "mobility": list(answer.mobility)}
            record["hardest"] = [{"length": n, "text": puzzle_text(p)} for n, p in answer.hardest]
        case answers.LifeRunAnswer():
            record = _fields(answer, "generation", "stopped", "period") | _cells(answer.pattern)
            record["displacement"] = answer.displacement and list(answer.displacement)
        case answers.ParentAnswer():
            record = _cells(answer.parent) | _fields(answer, "margin")
            record |= {} if answer.optimal is None else _fields(answer, "optimal")
            if answer.solutions is not None:
                record["solutions"] = list(map(_cells, answer.solutions))
        case answers.EdenAnswer() if answer.orphan is not None:
            record = {"live": answer.orphan.cells.tolist(), "dead": list(map(list, answer.dead))}
            record |= _fields(answer, "minimal")
        case answers.GeneratedAnswer():
            record = {"text": puzzle_text(answer.puzzle) if answer.status == "solved" else None}
        case answers.ExportAnswer():
            record = _fields(answer, "variables", "clauses", "cubes")
        case answers.CheckAnswer():
            record = {"claim": answer.claim, "faults": list(answer.faults)}
    return record


def _board(board: TileBoard | None) -> Record:
    rows = [
        [{"piece": p.piece, "turns": p.turns, **p.tile._asdict()} for p in row]
        for row in board or ()
    ]
    return {"board": rows or None}


def plan_fields(plan: Plan | None) -> Record:
    if plan is None:
        return {"length": None, "moves": None}
    return {"length": len(plan), "moves": [move._asdict() for move in plan]}


def _cells(pattern: LifePattern | None) -> Record:
    if pattern is None:
        return {"population": None, "cells": None}
    return {"population": pattern.population, "cells": pattern.cells.tolist()}


def puzzle_text(puzzle: Any, suffix: str = "", comment: str = "") -> str:
    """For Life, `suffix` picks plaintext or RLE. Open cells default to plaintext."""
    if kind_of(puzzle) == "tiles":
        from csolve.formats.tiles.table import format_tiles

        return format_tiles(puzzle)
    if kind_of(puzzle) == "klotski":
        from csolve.formats.klotski.table import format_klotski

        return format_klotski(puzzle)
    from csolve.formats.life.grids import format_plaintext
    from csolve.formats.life.rle import format_rle

    plain = suffix in (".cells", ".txt") or (len(puzzle.unknown) and suffix != ".rle")
    return (format_plaintext if plain else format_rle)(puzzle, comment)


def plan_text(metric: str, plan: Plan) -> str:
    return "".join([f"{metric}\n", *(f"{piece} {path}\n" for piece, path in plan)])


def answer_text(answer: Answer, suffix: str = "") -> str | None:
    """The answer's first solution in its puzzle's own form. None if it holds none."""
    match answer:
        case answers.TilesAnswer(board=board) if board is not None:
            from csolve.formats.tiles.table import format_board

            return format_board(answer.puzzle, [placed.tile for row in board for placed in row])
        case answers.KlotskiAnswer(moves=moves) if moves is not None:
            return plan_text(answer.metric, moves)
        case answers.CensusAnswer(hardest=[(_, hardest), *_]):
            return puzzle_text(hardest)
        case answers.LifeRunAnswer():
            return puzzle_text(answer.pattern, suffix, f"Generation {answer.generation}")
        case answers.ParentAnswer(parent=parent) if parent is not None:
            return puzzle_text(parent, suffix, f"Generations back: {answer.generations}")
        case answers.EdenAnswer(orphan=orphan) if orphan is not None:
            return puzzle_text(
                orphan, suffix, "An orphan: it has no parent, whatever the ? cells are"
            )
        case answers.GeneratedAnswer(status="solved"):
            return puzzle_text(answer.puzzle, suffix)
    return None
