"""Loads sliding-block puzzles, and lists their options for an answer."""

from csolve.base.files import FileName
from csolve.formats.records import Record
from csolve.puzzles.klotski.options import Goal
from csolve.puzzles.klotski.rules import KlotskiPuzzle
from csolve.tasks.loading import load


def load_klotski(
    source: FileName,
    *,
    input_format: str | None = None,
    goal: Goal | None = None,
    charset: str | None = None,
) -> KlotskiPuzzle:
    """Read a sliding-block puzzle. `goal` is gap-last or gap-first, for a number puzzle."""
    return load("klotski", source, input_format=input_format, goal=goal, charset=charset)


def goal_option(puzzle: KlotskiPuzzle) -> Record:
    return {} if puzzle.goal_order is None else {"goal": puzzle.goal_order}
