"""The moves that a player has already made, which `after` goes on from."""

import os
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from csolve.base.errors import InputError
from csolve.base.files import FileName, naming_file, read_text
from csolve.formats.klotski.plans import lines_of_moves, parse_plan, plan_of, played_before
from csolve.formats.records import Record, read_record
from csolve.puzzles.klotski.plans import Move, Plan, check_plan
from csolve.puzzles.klotski.rules import KlotskiPuzzle

After = FileName | Iterable[tuple[str, str]]  # a file with a plan, or each piece with its path
ANY_PATH = "move"  # the metric under which every legal path is one move


class Played(NamedTuple):
    """`metric` is the one that the plan's file states, if it does."""

    moves: Plan = ()
    metric: str | None = None


def load_played(puzzle: KlotskiPuzzle, after: After | None) -> Played:
    """Read the moves, and refuse them if one is illegal."""
    if after is None:
        return Played()
    if not isinstance(after, str | os.PathLike):
        moves = tuple(Move(*move) for move in after)
        _require_legal(puzzle, moves)
        return Played(moves)
    with naming_file(after):
        text = read_text(after)
        record = read_record(text)
        return _from_text(puzzle, text) if record is None else _from_answer(puzzle, record)


def _from_text(puzzle: KlotskiPuzzle, text: str) -> Played:
    metric, moves = parse_plan(text)
    _require_legal(puzzle, moves, metric or ANY_PATH, lines_of_moves(text))
    return Played(moves, metric)


def _from_answer(puzzle: KlotskiPuzzle, record: Record) -> Played:
    """The moves that the answer came after may be in another metric than its own."""
    if record.get("moves") is None:
        raise InputError("this answer holds no plan to go on from")
    moves = played_before(record) + plan_of(record)
    _require_legal(puzzle, moves)
    return Played(moves, puzzle.chosen_metric(record.get("metric")))


def _require_legal(
    puzzle: KlotskiPuzzle, moves: Plan, metric: str = ANY_PATH, lines: Sequence[int] = ()
) -> None:
    legal_moves, faults = check_plan(puzzle, moves, metric)
    if legal_moves < len(moves):
        raise InputError(faults[0], lines[legal_moves] if lines else None)
