"""The moves that a player has already made, which `after` goes on from."""

import os
from collections.abc import Iterable
from typing import NamedTuple

from csolve.base.errors import InputError
from csolve.base.files import FileName, naming_file, read_text
from csolve.formats.klotski.plans import lines_of_moves, parse_plan, plan_of, played_before
from csolve.formats.records import read_record
from csolve.puzzles.klotski.plans import Move, Plan, check_plan
from csolve.puzzles.klotski.rules import KlotskiPuzzle

After = FileName | Iterable[tuple[str, str]]  # a file with a plan, or each piece with its path
ANY_PATH = "move"  # the metric under which every legal path is one move


class Played(NamedTuple):
    """`metric` is the one that the plan's file states, if it does."""

    moves: Plan = ()
    metric: str | None = None


def load_played(puzzle: KlotskiPuzzle, after: After | None) -> Played:
    """It refuses an illegal move."""
    if after is None:
        return Played()
    if not isinstance(after, str | os.PathLike):
        return _legal(puzzle, Played(tuple(Move(*move) for move in after)), [])
    with naming_file(after):
        text = read_text(after)
        record = read_record(text)
        if record is None:
            metric, moves = parse_plan(text)
            return _legal(puzzle, Played(moves, metric), lines_of_moves(text))
        metric = puzzle.chosen_metric(record.get("metric"))
        moves = played_before(record) + plan_of(record)
        return _legal(puzzle, Played(moves), [])._replace(metric=metric)


def _legal(puzzle: KlotskiPuzzle, played: Played, lines: list[int]) -> Played:
    legal_moves, faults = check_plan(puzzle, played.moves, played.metric or ANY_PATH)
    if legal_moves < len(played.moves):
        raise InputError(faults[0], lines[legal_moves] if lines else None)
    return played
