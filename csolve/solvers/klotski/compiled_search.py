"""The search engine, in which an exact search and an improver take turns.

The exact search raises the lower bound. The improver finds ever shorter plans by heuristic search.
"""

import math
from functools import cache
from itertools import chain

import numpy as np

from csolve.base.errors import GaveUp
from csolve.formats.klotski.board_formats import parse_klotski
from csolve.formats.klotski.layer_file import LayerFile
from csolve.puzzles.klotski.parity import parity_decides, parity_obstacle
from csolve.puzzles.klotski.rules import Position
from csolve.solvers.klotski.exhaustive.breadth_first import Means, breadth_first
from csolve.solvers.klotski.exhaustive.expansion import Expander
from csolve.solvers.klotski.exhaustive.resuming import resume
from csolve.solvers.klotski.exhaustive.store import Store
from csolve.solvers.klotski.heuristic.improving import Improver
from csolve.solvers.klotski.number_puzzles.ida_star import IdaStar
from csolve.solvers.klotski.number_puzzles.line_by_line import line_by_line
from csolve.solvers.klotski.packed.memory import memory_for_positions
from csolve.solvers.klotski.packed.space import Space
from csolve.solvers.klotski.packed.turns import Work, finish
from csolve.solvers.klotski.question import ShortestPlan
from csolve.solvers.reporter import Reporter
from csolve.solvers.runtime import machine
from csolve.solvers.runtime.compiling import require_compiled
from csolve.solvers.settings import Settings

# Work is counted in moves tried, of which there are some twenty million a second.
_HEAD_START = 2_000_000  # The exact search runs alone this long. Most boards are solved by then.
_NUMBER_PUZZLE_FACTOR = 10  # IDA* solves most fifteen puzzles in this many head starts.
_SMALL_SHARE_UNTIL = 100_000_000  # Up to this much exact work, the improver gets a small share.
# The improver has stalled once the exact work is this many times what it was at the last gain.
_PATIENCE = 2
_SHORTENING_WORK = 20_000_000  # Where any plan will do, the first one is shortened for so long.

_MOST_THREADS = 16  # One thread inserts all new positions, so more would gain nothing.
_BYTES_PER_THREAD = 2**27  # With less, the threads' buffers would crowd out positions.
_IMPROVER_BYTES = 2**30


def search(question: ShortestPlan, settings: Settings, report: Reporter) -> None:
    require_compiled("klotski", report)
    _search(question, settings, report)


def _search(question: ShortestPlan, settings: Settings, report: Reporter) -> None:
    space = Space.around_start(question.puzzle, question.metric)
    with LayerFile(space.words) as file:
        if settings.checkpoint is not None:
            resume(file, settings.checkpoint, question, space, report)
        memory = memory_for_positions(settings)
        means = Means(memory, _threads(settings, memory), file)
        if question.wants_whole_layers:
            finish(breadth_first(question, space, means, report))
        else:
            _search_and_improve(question, space, means, settings.seed or 0, report)


def _threads(settings: Settings, memory: int) -> int:
    affordable = max(1, memory // _BYTES_PER_THREAD)
    return min(settings.jobs or _cores(), affordable, _MOST_THREADS)


@cache
def _cores() -> int:
    """The number of cores. It is cached, since counting them reads several files."""
    return machine.cores()


def _search_and_improve(
    question: ShortestPlan, space: Space, means: Means, seed: int, report: Reporter
) -> None:
    puzzle = question.puzzle
    memory, _, file = means
    # Three of the improver's methods hold memory at once. Each gets a twelfth, which leaves three
    # quarters for the exact search.
    share = min(memory / 12, _IMPROVER_BYTES)
    improver = Improver(question, space, seed, share, report, file.add_plan)
    if file.plan is not None:
        improver.add_candidate(file.plan)
    head_start = _HEAD_START
    is_solvable_number_puzzle = parity_decides(puzzle) and not parity_obstacle(puzzle)
    if is_solvable_number_puzzle:
        if file.is_checkpoint:
            report.warn("a number puzzle has no layers, so the checkpoint keeps only its best plan")
        ida_star = IdaStar(question, memory / 2)
        exact = ida_star.shortest(report)
        improving = _improve_number_puzzle(improver, ida_star, memory / 4)
        if not question.any_plan:
            head_start *= _NUMBER_PUZZLE_FACTOR
    else:
        means = means._replace(memory=memory * 3 / 4)
        exact = breadth_first(question, space, means, report, lambda: improver.length)
        improving = improver.run()
    _run_side_by_side(question, exact, improving, improver, head_start)


def _improve_number_puzzle(improver: Improver, ida_star: IdaStar, memory: float) -> Work:
    """Run the improver with weighted IDA* as one of its methods.

    On a board without walls, a first plan is built line by line before that.
    """
    space = improver.space

    def on_plan(positions: list[Position]) -> None:
        improver.add_candidate(space.keys_of(positions))

    improving = improver.run(instead_of_capped=ida_star.ever_shorter(on_plan))
    if space.puzzle.walls:
        return improving
    return chain(line_by_line(space, memory, improver.add_candidate), improving)


def _run_side_by_side(
    question: ShortestPlan, exact: Work, improving: Work, improver: Improver, head_start: int
) -> None:
    """Share the work between the exact search and the improver, until the exact search ends.

    Where any plan will do, it also stops once the first plan has been shortened for a while.
    """
    exact_work = 0
    work_at_last_gain = 0
    shortening_work = 0
    owed_to_improver = 0.0
    while shortening_work < _SHORTENING_WORK:
        if owed_to_improver > 0:
            length_before = improver.length
            work = next(improving)
            if improver.length < length_before:
                work_at_last_gain = exact_work
            owed_to_improver -= work
            has_plan = improver.best is not None and question.allows(int(improver.length))
            if has_plan and question.any_plan:
                shortening_work += work
            continue
        try:
            work = next(exact)
        except StopIteration:
            return
        except GaveUp:
            if not question.any_plan:
                raise
            owed_to_improver = math.inf  # From now on the improver runs alone.
            continue
        exact_work += work
        if exact_work > head_start:
            owed_to_improver += work * _improver_share(question, exact_work, work_at_last_gain)


def _improver_share(question: ShortestPlan, exact_work: int, work_at_last_gain: int) -> float:
    """How much work the improver gets for each unit that the exact search does.

    It gets little while the exact search may still end soon, and again once it has stalled.
    """
    if question.any_plan:
        return 8
    has_stalled = exact_work > _PATIENCE * max(work_at_last_gain, _SMALL_SHARE_UNTIL)
    return 1 / 8 if exact_work < _SMALL_SHARE_UNTIL or has_stalled else 1


def warm_up() -> None:
    """Call every kernel once."""
    eight_puzzle = parse_klotski("123456078")
    counting = ShortestPlan(eight_puzzle, "step", count=True)
    _search(counting, Settings(), Reporter())
    question = ShortestPlan(eight_puzzle, "step")
    _search(question, Settings(), Reporter())
    space = Space.around_start(eight_puzzle, "step")
    known = Store(space, space.keys_of([eight_puzzle.start]))
    expander = Expander(space, np.empty(0, np.int32))
    expander.explore(known, np.arange(1))

    # Without the capped search, the first plan has to come from the novelty and band kernels.
    improver = Improver(question, space, 0, 2**30, Reporter())
    improving = improver.run(instead_of_capped=iter(()))
    while improver.best is None:
        next(improving)
