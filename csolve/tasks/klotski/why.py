"""`csolve klotski --why`: how far a jammed board gets, and what would free it."""

import math
from collections.abc import Hashable
from dataclasses import dataclass, replace

from csolve.puzzles.klotski.plans import move_faults, plan_faults
from csolve.puzzles.klotski.repairs import candidates_of
from csolve.puzzles.klotski.rules import PLACEMENT_RULES
from csolve.puzzles.puzzle import rules_beyond
from csolve.solvers.klotski import engines as klotski_engines
from csolve.solvers.klotski.question import Explain, Reach, Route
from csolve.solvers.settings import Settings
from csolve.tasks.follow_up import FollowUp, FollowUpTask
from csolve.tasks.klotski.answer import KlotskiAnswer
from csolve.tasks.task import Outcome

DEFAULT_POSITIONS = 10_000_000  # for each search, if the user gives no timeout


@dataclass(frozen=True)
class ExplainTask(Explain, FollowUpTask[Route]):
    """The details are a `Reach`."""

    name = "klotski why"
    engines = klotski_engines.EXPLAIN
    exhaustive = True
    wanted = 10**9  # as many as there are

    @property
    def rules_only_encoded(self) -> list[str]:
        return sorted(rules_beyond(self.puzzle, *PLACEMENT_RULES))

    def faults(self, solution: Route) -> list[str]:
        repair, plan = solution
        if plan is None:
            return ["its positions are not one legal move apart"]
        if repair is None:
            return move_faults(self.puzzle, plan, self.metric)
        return plan_faults(repair.applied_to(self.puzzle), plan, self.metric)

    def key(self, solution: Route) -> Hashable:
        return solution.repair

    def inconsistencies(self, outcome: Outcome[Route]) -> list[str]:
        has_nearest = any(route.repair is None for route in outcome.solutions)
        return [] if has_nearest and outcome.details else ["it did not search the board itself"]


def explained(answer: KlotskiAnswer, settings: Settings) -> KlotskiAnswer:
    """The answer that there is no plan, with all that could be found out about it."""
    puzzle = answer.position
    follow_up = FollowUp(answer, settings, like=ExplainTask)
    most_positions = DEFAULT_POSITIONS if follow_up.has_own_limit else math.inf
    outcome = follow_up.decide(ExplainTask(puzzle, answer.metric, most_positions))
    reach = outcome.details or Reach()
    # The plan under no repair is the one that gets nearest to the goal.
    plans = {repair: plan or () for repair, plan in outcome.solutions}
    repairs = tuple(
        replace(repair, length=len(plans[repair]))
        for repair in candidates_of(puzzle)
        if repair in plans
    )
    notes = []
    if answer.engine != outcome.engine:
        notes.append(f"The {outcome.engine} engine worked out the explanation.")
    if not outcome.ended:
        notes.append(follow_up.note("The explanation is incomplete", outcome.reason))
    return follow_up.added_to(
        answer,
        notes,
        reachable=reach.positions,
        stuck=reach.stuck,
        nearest=plans.get(None),
        repairs=repairs,
        has_every_repair=outcome.ended,
    )
