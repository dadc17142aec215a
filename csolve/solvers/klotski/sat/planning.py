"""Runs one strategy of bounded planning, or lets the board choose.

Crowded boards have thin layers and long plans, and suit the frontier. Roomy boards have exploding
layers and short plans, and suit unrolling. So the frontier runs alone while its layers are thin,
and then the two take turns with equal work. Work is counted in solver calls and conflicts, not in
seconds, which keeps the answer repeatable.
"""

from contextlib import suppress

from csolve.base.errors import TooLargeError
from csolve.encodings.klotski.bounded import SHALLOW
from csolve.solvers.klotski.question import Finding, ShortestPlan, Strategy
from csolve.solvers.klotski.sat.ascent import Ascent
from csolve.solvers.klotski.sat.descent import Descent
from csolve.solvers.klotski.sat.frontier import Frontier
from csolve.solvers.reporter import Reporter
from csolve.solvers.settings import Settings

_THIN_LAYER = 2_000  # states
_CHEAP_WORK = 100_000
_DESCENT_PER_RISE = 16  # The descent gets this many times as much work as the ascent.


def plan(question: ShortestPlan, settings: Settings, report: Reporter) -> None:
    strategy = _chosen_strategy(question, settings, report)
    _finding_of(strategy).conclude(question, report)


def _chosen_strategy(question: ShortestPlan, settings: Settings, report: Reporter) -> Strategy:
    if settings.engine == "cpsat" or (question.strategy == "unroll" and question.wants_every_plan):
        return Ascent(question, settings, report).run()
    if question.strategy == "unroll":
        return _rise_and_descend(question, settings, report)
    if question.certify or question.strategy == "frontier":
        return Frontier(question, settings, report).run()
    return _take_turns(question, settings, report)


def _finding_of(strategy: Strategy) -> Finding:
    """Run a strategy to its end."""
    try:
        while True:
            next(strategy)
    except StopIteration as end:
        return end.value


def _take_turns(question: ShortestPlan, settings: Settings, report: Reporter) -> Strategy:
    """Run the frontier alone while its layers are thin, and then in turns with the ascent.

    It returns the finding of whichever ends first.
    """
    frontier = Frontier(question, settings, report)
    frontier_turns = frontier.run()
    try:
        while len(frontier.layers[-1]) <= _THIN_LAYER:
            frontier_work = next(frontier_turns)
            yield frontier_work

        ascent = Ascent(question, settings, report)
        ascent_turns = ascent.run()
        ascent_work = 0
        while True:
            # The frontier's layers hold no goal, so unrolling can skip those lengths.
            ascent.bound = max(ascent.bound, len(frontier.layers))
            if ascent_work < frontier_work:
                ascent_work = next(ascent_turns)
                yield ascent_work
            else:
                frontier_work = next(frontier_turns)
                yield frontier_work
    except StopIteration as end:
        return end.value


def _rise_and_descend(question: ShortestPlan, settings: Settings, report: Reporter) -> Strategy:
    """Raise the bound by one while that is cheap, and then descend from a higher one.

    Only the rising bound can show that there is no plan of any length. So with no `max_moves` it
    keeps a small share of the work, and goes on alone if the descent's formula grows too large.
    """
    ascent = Ascent(question, settings, report)
    rising = ascent.run()
    try:
        head_start = next(rising)
        while head_start <= _CHEAP_WORK and (ascent.bound <= SHALLOW or ascent.is_effortless):
            yield head_start
            head_start = next(rising)

        falling = Descent(question, settings, report, ascent.bound).run()
        if question.max_moves is not None:
            return (yield from falling)
        rising_work = 0
        with suppress(TooLargeError):
            while True:
                falling_work = next(falling)
                while rising_work * _DESCENT_PER_RISE < falling_work:
                    rising_work = next(rising) - head_start
                yield falling_work
    except StopIteration as end:
        return end.value
    return (yield from rising)
