"""Decides for each `?` of a solved puzzle whether any other colour would do there."""

from dataclasses import dataclass, replace

from csolve.puzzles.tiles.filling import still_shown
from csolve.puzzles.tiles.repairs import Repaired, repair_faults
from csolve.solvers.settings import Settings
from csolve.solvers.tiles.question import OtherColours
from csolve.tasks.follow_up import FollowUp, FollowUpTask
from csolve.tasks.tiles.answer import TilesAnswer

_SECONDS = 10  # if the user gives no timeout


@dataclass(frozen=True)
class OtherColoursTask(OtherColours, FollowUpTask[Repaired]):
    name = "tiles forced"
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
    follow_up = FollowUp(answer, settings, like=OtherColoursTask.name, seconds=_SECONDS)
    outcome = follow_up.decide(OtherColoursTask(answer.puzzle, undecided))
    unchallenged = list(undecided)
    for solution in outcome.solutions:
        unchallenged = still_shown(unchallenged, solution.board)
    verdict = True if outcome.ended else None
    decided = tuple(
        replace(one, forced=verdict if one in unchallenged else False) for one in filled
    )
    notes = []
    if unchallenged and not outcome.ended:
        notes.append(
            follow_up.note("It is open whether each ? has only one colour", outcome.reason)
        )
    return follow_up.added_to(answer, notes, filled=decided)
