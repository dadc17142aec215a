"""The search engine. An exact search raises the bound, while an improver lowers the best plan."""

import os
from itertools import chain

from csolve.base.errors import GaveUp
from csolve.formats.klotski.table import parse_klotski
from csolve.puzzles.klotski.parity import parity_decides, parity_obstacle
from csolve.solvers.klotski.deepening import Deepening
from csolve.solvers.klotski.exact import breadth_first
from csolve.solvers.klotski.improving import Improver
from csolve.solvers.klotski.peeling import line_by_line
from csolve.solvers.klotski.question import ShortestPlan
from csolve.solvers.klotski.space import Space
from csolve.solvers.klotski.turns import Work
from csolve.solvers.reporter import Reporter
from csolve.solvers.runtime import machine
from csolve.solvers.runtime.compiling import require_compiled
from csolve.solvers.settings import Settings

# In moves tried, of which there are some twenty million a second.
_HEAD_START = 2_000_000  # Most boards are solved by then.
_STILL_IN_REACH = 100_000_000  # Up to here, the improver gets only a small share.
_LONGER_FOR_NUMBERS = 10  # IDA* solves most fifteen puzzles in a head start that much longer.
_BRIEF = 20_000_000  # for shortening, where any plan will do
_IMPROVER_BYTES = 2**30
_NUMBA_BYTES = 40 * 2**20  # It takes these on its first call.


def search(question: ShortestPlan, settings: Settings, report: Reporter) -> None:
    require_compiled("klotski", report)
    memory = (settings.memory or machine.default_memory()) - machine.resident_bytes(
        os.getpid(), alone=True
    )
    _search(question, settings.seed or 0, memory - _NUMBA_BYTES, report)


def _search(question: ShortestPlan, seed: int, memory: float, report: Reporter) -> None:
    puzzle = question.puzzle
    if question.wants_every_plan or question.certify:
        for _ in breadth_first(
            question, Space.around_start(puzzle, question.metric), memory, report
        ):
            pass
        return
    improver = Improver(question, seed, min(memory / 12, _IMPROVER_BYTES), report)
    improving: Work
    head_start = _HEAD_START
    if parity_decides(puzzle) and not parity_obstacle(puzzle):
        head_start *= 1 if question.any_plan else _LONGER_FOR_NUMBERS
        deepening = Deepening(question, memory / 2)
        weighted = deepening.ever_shorter(lambda walk: improver.offer(improver.space.keys_of(walk)))
        sure = () if puzzle.walls else line_by_line(improver.space, memory / 4, improver.offer)
        exact, improving = deepening.shortest(report), chain(sure, improver.run(weighted))
    else:
        exact, improving = (
            breadth_first(question, improver.space, memory * 3 / 4, report),
            improver.run(),
        )
    _close_from_both_ends(question, exact, improving, improver, head_start)


def _close_from_both_ends(
    question: ShortestPlan, exact: Work, improving: Work, improver: Improver, head_start: int
) -> None:
    proved, work, shortened, owed = 0, 0, 0, 0.0
    while shortened < _BRIEF:
        if owed > 0:
            owed -= (work := next(improving))
            found = improver.best is not None and question.allows(int(improver.length))
            shortened += work if found and question.any_plan else 0
            continue
        try:
            proved += (work := next(exact))
        except StopIteration:
            return
        except GaveUp:
            if not question.any_plan:
                raise
            owed = float("inf")
        if proved > head_start:
            owed += work * (8 if question.any_plan else 1 / 8 if proved < _STILL_IN_REACH else 1)


def warm_up() -> None:
    """Call every kernel once."""
    puzzle = parse_klotski("123456078")
    _search(ShortestPlan(puzzle, "step", count=True), 0, 2**30, Reporter())
    _search(ShortestPlan(puzzle, "step"), 0, 2**30, Reporter())
    improving = (improver := Improver(ShortestPlan(puzzle, "step"), 0, 2**30, Reporter())).run(
        iter(())
    )
    while improver.best is None:
        next(improving)
