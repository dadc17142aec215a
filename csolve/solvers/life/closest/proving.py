"""The closest ancestor on SAT or CP-SAT, which alone can prove that some cells must be wrong."""

from collections.abc import Iterator
from itertools import product

from csolve.base.errors import GaveUp
from csolve.encodings.life.ancestors import encode_closest, oldest_from
from csolve.encodings.life.cell import DEAD, LIVE
from csolve.encodings.life.windows import encode_window, nothing_held
from csolve.puzzles.grid import Cell
from csolve.puzzles.life.cells import as_cells, cell_set
from csolve.solvers.backends.choice import open_solver
from csolve.solvers.backends.minimise import minimise
from csolve.solvers.backends.models import Facts
from csolve.solvers.life.closest.question import STALLED, FindClosest, Pace
from csolve.solvers.life.closest.windows import Windows
from csolve.solvers.reporter import Reporter
from csolve.solvers.settings import Settings

_MOST_CELLS_WHOLE = 4_000  # in all generations of one formula, which then takes about 200 MB
_MOST_CELLS_AT_ONCE = 400  # A formula this small is solved whole, with no windows first.
# The bound is raised to at most this many wrong cells. More are out of reach, and need a large
# counter.
_MOST_PROVED = 24
_BLOCK_SIDES = (12, 16, 20, 26)  # of the blocks that are tried as orphans
_BLOCK_TRIES = 4  # brief solves for each
_IDLE_WINDOWS_PER_WRONG_CELL = 2
_LEAST_MEMORY_TO_ANNEAL = 256 * 2**20  # Under a lower limit, the process that loads numba may die.


def _cells_in_formula(question: FindClosest) -> int:
    ancestry = question.ancestry
    generations = range(1, question.generations + 1)
    return sum(question.puzzle.grid.area(ancestry.box(generation)) for generation in generations)


def by_whole_formula(
    question: FindClosest,
    settings: Settings,
    report: Reporter,
    best: int | None = None,
    least: int = 0,
) -> None:
    """Minimise the wrong cells with one formula for the whole ancestor.

    It looks only for ancestors with fewer wrong cells than `best`, so it proves no higher bound.
    """
    solver = open_solver(settings)
    encode_closest(question.ancestry, solver)
    report.progress(f"{question.ancestry}: {solver.size()}", detail=1)

    def report_ancestor(model: Facts) -> None:
        report.solution(as_cells(oldest_from(model)))

    minimise(solver, report_ancestor, report, best=best, least=least, from_both_ends=True)


def prove(question: FindClosest, settings: Settings, report: Reporter) -> None:
    """Raise the lower bound, while the annealing engine looks for ancestors.

    If the formula is small, or memory is too short for annealing, this finds ancestors too.
    """
    is_small = _cells_in_formula(question) <= _MOST_CELLS_AT_ONCE
    lacks_memory = settings.memory and settings.memory < _LEAST_MEMORY_TO_ANNEAL
    if is_small or lacks_memory:
        improve_and_prove(question, settings, report)
    else:
        _raise_bound(question, settings, report, up_to=_MOST_PROVED)


def improve_and_prove(question: FindClosest, settings: Settings, report: Reporter) -> None:
    """Find a close ancestor in windows, and then raise the lower bound.

    A small formula is solved whole instead.
    """
    if _cells_in_formula(question) <= _MOST_CELLS_AT_ONCE:
        by_whole_formula(question, settings, report)
        return
    wrong = _improve_in_windows(question, settings, report)
    _raise_bound(question, settings, report, up_to=min(wrong, _MOST_PROVED))


def _improve_in_windows(question: FindClosest, settings: Settings, report: Reporter) -> int:
    """Improve an empty ancestor in windows until that stalls, and count the cells still wrong."""
    windows = Windows(question, settings)
    pace = Pace(question)
    idle = 0
    has_news = False
    for has_gained in windows.improve(as_cells(())):
        idle = 0 if has_gained else idle + 1
        has_news = has_news or has_gained
        if has_news and pace.is_due():
            report.solution(as_cells(windows.ancestor))
            has_news = False
        if idle > _IDLE_WINDOWS_PER_WRONG_CELL * len(windows.wrong):
            break
    report.solution(as_cells(windows.ancestor))
    return len(windows.wrong)


def _raise_bound(question: FindClosest, settings: Settings, report: Reporter, up_to: int) -> None:
    """Raise the lower bound by counting orphans, and then by the whole formula if that is small.

    It always ends by raising `GaveUp`.
    """
    least = 0
    for orphans in _count_orphans(question, settings):
        if orphans > least:
            least = orphans
            report.bound(least)
    if _cells_in_formula(question) <= _MOST_CELLS_WHOLE and least < up_to:
        by_whole_formula(question, settings, report, best=up_to, least=least)
    raise GaveUp(STALLED)


def _count_orphans(question: FindClosest, settings: Settings) -> Iterator[int]:
    """Count the blocks of the target that have no ancestor, since each must hold a wrong cell.

    It yields the count after each block, and starts it again with each size of block.
    """
    for side in _BLOCK_SIDES:
        orphans = 0
        for block in _blocks(question, side):
            solver = open_solver(settings)
            encode_window(question.puzzle, question.generations, block, nothing_held, solver)
            if solver.solve_in_tries(_BLOCK_TRIES) is False:
                orphans += 1
            yield orphans


def _blocks(question: FindClosest, side: int) -> Iterator[dict[Cell, int]]:
    """Cut the target into square blocks, and yield those that have a live cell.

    A block maps each of its known cells to LIVE or DEAD.
    """
    pattern = question.puzzle
    box = pattern.box
    wanted = cell_set(pattern.cells)
    unknown = cell_set(pattern.unknown)
    corners = set()
    for row, column in wanted:
        top = row - (row - box.top) % side
        left = column - (column - box.left) % side
        corners.add((top, left))
    for top, left in sorted(corners):
        rows = range(top, min(top + side, box.top + box.rows))
        columns = range(left, min(left + side, box.left + box.columns))
        cells = (cell for cell in product(rows, columns) if cell not in unknown)
        yield {cell: LIVE if cell in wanted else DEAD for cell in cells}
