"""Decides for each `?` of a solved puzzle whether any other colour would do there."""

from dataclasses import dataclass, replace

from csolve.puzzles.tiles.filling import still_shown
from csolve.puzzles.tiles.repairs import Repaired, repair_faults
from csolve.solvers.settings import Settings
from csolve.solvers.tiles import engines as tiles_engines
from csolve.solvers.tiles.question import OtherColours
from csolve.tasks.follow_up import FollowUp, FollowUpTask
from csolve.tasks.tiles.answer import TilesAnswer

_SECONDS = 10  # if the user gives no timeout


@dataclass(frozen=True)
class OtherColoursTask(OtherColours, FollowUpTask[Repaired]):
    name = "tiles forced"
    engines = tiles_engines.OTHER_COLOURS
    exhaustive = True

    @property
    def wanted(self) -> int:
        return len(self.filled)

    def faults(self, solution: Repaired) -> list[str]:
        if solution.repairs:
            return ["it changes a side that is known"]
        return repair_faults(self.puzzle, solution)


def with_forced(answer: TilesAnswer, settings: Settings) -> TilesAnswer:
    """The answer of a perfect board, in which `forced` is decided as far as the time allows."""
    filled = answer.filled or ()
    undecided = tuple(one for one in filled if one.forced is None)
    if not undecided:
        return answer
    follow_up = FollowUp(answer, settings, like=OtherColoursTask, seconds=_SECONDS)
    outcome = follow_up.decide(OtherColoursTask(answer.puzzle, undecided))
    never_changed = list(undecided)
    for solution in outcome.solutions:
        never_changed = still_shown(never_changed, solution.board)
    decided = []
    for one in filled:
        if one not in never_changed:
            decided.append(replace(one, forced=False))
        elif outcome.ended:
            decided.append(replace(one, forced=True))
        else:
            decided.append(one)
    notes = []
    if never_changed and not outcome.ended:
        left_open = "It is open whether each ? has only one colour"
        notes.append(follow_up.note(left_open, outcome.reason))
    return follow_up.added_to(answer, notes, filled=tuple(decided))
