"""The drawings of a sliding-block puzzle, and of a plan that was checked."""

from csolve.base.text import plural
from csolve.puzzles.klotski.plans import check_plan, puzzle_after
from csolve.puzzles.klotski.rules import KlotskiPuzzle
from csolve.render.klotski.text import start_and_goal
from csolve.render.terminal import Part, Terminal
from csolve.render.views import Views
from csolve.tasks.klotski.judging import Shown


def views_of_check(puzzle: KlotskiPuzzle, headline: str | None, shown: Shown | None) -> Views:
    from csolve.render.klotski.views import views

    if shown is None:
        return views(puzzle, headline or "", (), puzzle.metric)
    plan, metric, optimal, after = shown
    puzzle = puzzle_after(puzzle, after)
    legal_moves, faults = check_plan(puzzle, plan, metric)
    aim = "" if faults else aim_of(len(plan), metric, optimal=optimal)
    refused = plan[legal_moves] if legal_moves < len(plan) else None
    return views(puzzle, plural(len(plan), metric), plan[:legal_moves], metric, aim, refused, after)


def where_it_stands(terminal: Terminal, puzzle: KlotskiPuzzle, shown: Shown) -> Part:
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
