"""Runs one strategy of bounded planning, or lets the board choose.

Crowded boards have thin layers and long plans, and suit the frontier. Roomy boards have exploding
layers and short plans, and suit unrolling. So the frontier runs alone while its layers are thin,
and then the two take turns with equal work. Work is counted in solver calls and conflicts, not in
seconds, which keeps the answer repeatable.
"""

from csolve.solvers.klotski.frontier import Frontier
from csolve.solvers.klotski.question import ShortestPlan, Strategy
from csolve.solvers.klotski.unroll import Unroll
from csolve.solvers.reporter import Reporter
from csolve.solvers.settings import Settings

_THIN_LAYER = 2_000


def plan(question: ShortestPlan, settings: Settings, report: Reporter) -> None:
    if settings.engine == "cpsat" or question.strategy == "unroll":
        turns = Unroll(question, settings, report).run()
    elif question.certify or question.strategy == "frontier":
        turns = Frontier(question, settings, report).run()
    else:
        turns = _take_turns(question, settings, report)
    try:
        while True:
            next(turns)
    except StopIteration as end:
        end.value.conclude(question, report)


def _take_turns(question: ShortestPlan, settings: Settings, report: Reporter) -> Strategy:
    frontier = Frontier(question, settings, report)
    layering = frontier.run()
    try:
        while len(frontier.layers[-1]) <= _THIN_LAYER:
            yield (layered := next(layering))
        unroll = Unroll(question, settings, report)
        unrolling, unrolled = unroll.run(), 0
        while True:
            unroll.bound = max(unroll.bound, len(frontier.layers))
            if unrolled < layered:
                yield (unrolled := next(unrolling))
            else:
                yield (layered := next(layering))
    except StopIteration as end:
        return end.value
