"""Sliding blocks: loading, their options in an answer, and drawing."""

import re

from csolve.base.files import FileName
from csolve.base.text import plural
from csolve.formats.klotski.table import format_klotski, parse_klotski
from csolve.formats.records import Record
from csolve.puzzles.klotski.options import JUDGING, READING, Goal
from csolve.puzzles.klotski.plans import check_plan, puzzle_after
from csolve.puzzles.klotski.rules import KlotskiPuzzle
from csolve.render.klotski.text import start_and_goal
from csolve.render.terminal import Part, Terminal
from csolve.render.views import Views
from csolve.tasks.family import Family
from csolve.tasks.klotski.judging import Shown, judge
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


def _views(
    puzzle: KlotskiPuzzle, headline: str | None, shown: Shown | None = None, _: object = None
) -> Views:
    from csolve.render.klotski.views import views

    if shown is None:
        return views(puzzle, headline or "", (), puzzle.metric)
    plan, metric, optimal, after = shown
    puzzle = puzzle_after(puzzle, after)
    legal_moves, faults = check_plan(puzzle, plan, metric)
    aim = "" if faults else aim_of(len(plan), metric, optimal=optimal)
    refused = plan[legal_moves] if legal_moves < len(plan) else None
    return views(puzzle, plural(len(plan), metric), plan[:legal_moves], metric, aim, refused, after)


def _show(terminal: Terminal, puzzle: KlotskiPuzzle, shown: Shown) -> Part:
    """Where a plan stands after its last legal move, unless it solves the puzzle."""
    puzzle = puzzle_after(puzzle, shown.after)
    legal_moves, faults = check_plan(puzzle, shown.plan, shown.metric)
    if not faults:
        return ""
    reached = puzzle_after(puzzle, shown.plan[:legal_moves])
    unit = f"more {shown.metric}" if shown.after else shown.metric
    return start_and_goal(terminal, reached, f"After {plural(legal_moves, unit)}")


def aim_of(length: int, metric: str, *, optimal: bool) -> str:
    """The length to beat, for a person who plays the puzzle on its HTML page."""
    moves = plural(length, metric)
    return f"The optimum is {moves}." if optimal else f"The plan takes {moves}."


def _own_options(puzzle: KlotskiPuzzle) -> Record:
    options = goal_option(puzzle)
    if puzzle.metric != "step":
        options["metric"] = puzzle.metric
    return options


def _is_answer(record: Record | None, text: str) -> bool:
    return bool(re.match(r"\W*(step|slide|move)\b", text)) or "moves" in (record or ())


KLOTSKI = Family(
    noun="a sliding-block puzzle",
    command="klotski",
    reading=READING,
    judging=JUDGING,
    endings=(),
    parse=parse_klotski,
    options=_own_options,
    write=lambda puzzle, _: format_klotski(puzzle),
    judge=judge,
    views=_views,
    is_answer=_is_answer,
    show=_show,
)
