"""`Model.solve(why=True)`: rules that cannot hold together, none of which can be left out."""

from collections.abc import Hashable
from dataclasses import dataclass

from csolve.base.text import quoted
from csolve.encodings.stored import Stored
from csolve.solvers.model import engines as model_engines
from csolve.solvers.model.question import Conflict, FindConflict
from csolve.solvers.settings import Settings
from csolve.tasks.follow_up import FollowUp, FollowUpTask
from csolve.tasks.model.answer import ModelAnswer, Modelled
from csolve.tasks.task import Outcome


@dataclass(frozen=True)
class ConflictTask(FindConflict, FollowUpTask[Conflict]):
    """That each rule is needed is verified. That they conflict is the engine's word."""

    name = "model conflict"
    engines = model_engines.CONFLICT
    puzzle = Modelled()

    def faults(self, solution: Conflict) -> list[str]:
        in_force = {"", *solution}
        return [
            f"it does not show that the rule {quoted(name)} is needed"
            for name, assignment in solution.items()
            if in_force.intersection(self.stored.broken_rules(assignment)) != {name}
        ]

    def key(self, solution: Conflict) -> Hashable:
        return frozenset(solution)

    def inconsistencies(self, outcome: Outcome[Conflict]) -> list[str]:
        return [] if outcome.solutions else ["it gave no conflict"]


def explained(answer: ModelAnswer, stored: Stored, settings: Settings) -> ModelAnswer:
    follow_up = FollowUp(answer, settings, like=ConflictTask)
    outcome = follow_up.decide(ConflictTask(stored))
    if outcome.best is None:
        note = follow_up.note("It is open which rules conflict", outcome.reason)
        return follow_up.added_to(answer, [note])
    conflict = tuple(name for name in stored.by_rule if name in outcome.best)
    return follow_up.added_to(answer, [], conflict=conflict)
