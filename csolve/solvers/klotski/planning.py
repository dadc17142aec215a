"""Runs one strategy of bounded planning, or lets the board choose.

Crowded boards have thin layers and long plans, and suit the frontier. Roomy boards have exploding
layers and short plans, and suit unrolling. So the frontier runs alone while its layers are thin,
and then the two take turns with equal work. Work is counted in solver calls and conflicts, not in
seconds, which keeps the answer repeatable.
"""

from __future__ import annotations

from csolve.solvers.klotski.frontier import Frontier
from csolve.solvers.klotski.question import Finding, Question, Strategy
from csolve.solvers.klotski.unroll import Unroll
from csolve.solvers.settings import Settings
from csolve.solvers.worker import Reporter

_THIN_LAYER = 2_000


def plan(question: Question, strategy: str, settings: Settings, report: Reporter) -> Finding:
    turns: Strategy
    if strategy == "auto":
        turns = _take_turns(question, settings, report)
    else:
        turns = (Unroll if strategy == "unroll" else Frontier)(question, settings, report).run()
    try:
        while True:
            next(turns)
    except StopIteration as end:
        finding: Finding = end.value
        return finding


def _take_turns(question: Question, settings: Settings, report: Reporter) -> Strategy:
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
        finding: Finding = end.value
        return finding
