"""`csolve tiles --why`: the slips that would explain a "no", or else how many sides must change."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from math import inf

from csolve.puzzles.tiles.board import side_number
from csolve.puzzles.tiles.mates import rank
from csolve.puzzles.tiles.repairs import (
    REVERSED,
    Repaired,
    TileRepair,
    new_colour,
    repair_faults,
)
from csolve.puzzles.tiles.rules import TilePuzzle
from csolve.solvers.settings import Settings
from csolve.solvers.tiles import engines as tiles_engines
from csolve.solvers.tiles.question import FewestChanges, ListSlips
from csolve.tasks.follow_up import FollowUp, FollowUpTask
from csolve.tasks.task import Outcome, bounds_in_words
from csolve.tasks.tiles.answer import TilesAnswer


@dataclass(frozen=True)
class SlipsTask(ListSlips, FollowUpTask[Repaired]):
    name = "tiles slips"
    engines = tiles_engines.SLIPS
    exhaustive = True
    wanted = 10**9  # all of them

    def faults(self, solution: Repaired) -> list[str]:
        if len(solution.repairs) != 1:
            return [f"it takes {len(solution.repairs)} repairs to mend one slip"]
        return repair_faults(self.puzzle, solution)

    def key(self, solution: Repaired) -> Hashable:
        return solution.repairs


@dataclass(frozen=True)
class ChangesTask(FewestChanges, FollowUpTask[Repaired]):
    name = "tiles changes"
    engines = tiles_engines.CHANGES

    @property
    def least_cost(self) -> int:
        return self.least

    def faults(self, solution: Repaired) -> list[str]:
        return repair_faults(self.puzzle, solution)

    def cost(self, solution: Repaired) -> int:
        return len(solution.repairs)

    def describe_bounds(self, outcome: Outcome[Repaired]) -> str:
        return bounds_in_words("Sides to change", outcome.cost, outcome.bound)


def explained(answer: TilesAnswer, settings: Settings) -> TilesAnswer:
    """The answer that a puzzle has no solution, with its repairs and the fewest changes."""
    puzzle = answer.puzzle
    follow_up = FollowUp(answer, settings, like=SlipsTask)
    slips = follow_up.decide(SlipsTask(puzzle))
    found = [solution.repairs[0] for solution in slips.solutions]
    repairs = _in_order(_without_needless_colours(puzzle, found))
    notes = []
    if not slips.ended:
        notes.append(follow_up.note("The list of repairs may be incomplete", slips.reason))
    if slips.engine not in (answer.engine, "none"):
        notes.append(f"The {slips.engine} engine looked for repairs.")

    changes = _one_changed_side(repairs)
    if slips.ended and not changes:
        # Where colours have mates, other colours are not tried once a reversed piece helps.
        was_every_colour_tried = not repairs or puzzle.mates == "equal"
        fewest = follow_up.decide(ChangesTask(puzzle, least=2 if was_every_colour_tried else 1))
        if fewest.best is not None and fewest.optimal:
            changes = fewest.best.repairs
        else:
            notes.append(_note_on_changes(follow_up, fewest))
    return follow_up.added_to(answer, notes, repairs=repairs, changes=changes or None)


def _one_changed_side(repairs: Iterable[TileRepair]) -> tuple[TileRepair, ...]:
    """The first repair that changes just one side, if any. A reversed piece changes two."""
    for repair in repairs:
        if repair.kind != REVERSED:
            return (repair,)
    return ()


def _without_needless_colours(puzzle: TilePuzzle, repairs: list[TileRepair]) -> list[TileRepair]:
    """A colour that the puzzle lacks is listed only for a side where none of its own will do."""
    new = new_colour(puzzle)
    with_own_colour = [one for one in repairs if one.colour not in (new, -new)]
    with_new_colour = [one for one in repairs if one.colour in (new, -new)]
    mended_sides = {(one.piece, one.side) for one in with_own_colour}
    needed = [one for one in with_new_colour if (one.piece, one.side) not in mended_sides]
    return with_own_colour + needed


def _in_order(repairs: Iterable[TileRepair]) -> tuple[TileRepair, ...]:
    """By piece, side and colour. The reversal of a piece comes after its sides."""

    def order(repair: TileRepair) -> tuple[int, float, object]:
        if repair.side is None or repair.colour is None:
            return repair.piece, inf, ()
        return repair.piece, side_number(repair.side), rank(repair.colour)

    return tuple(sorted(repairs, key=order))


def _note_on_changes(follow_up: FollowUp, fewest: Outcome[Repaired]) -> str:
    if fewest.ended and fewest.best is None:
        return "No change of colours can solve it."
    least = "A side must change"
    if fewest.bound > 1:
        least = f"At least {fewest.bound} sides must change"
    enough = "" if fewest.cost is None else f", and {fewest.cost} are enough"
    return follow_up.note(f"{least}{enough}, but the least number is open", fewest.reason)
