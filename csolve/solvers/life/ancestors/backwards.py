"""The engines for Life backwards: find parents, decide a Garden of Eden, and shrink an orphan.

Each solves a series of formulas. `encodings.life.ancestors` explains margins, patches and rings.
"""

from collections.abc import Generator
from contextlib import closing
from functools import partial
from itertools import islice, takewhile

from csolve.base.errors import GaveUp, TooLargeError
from csolve.encodings.life.ancestors import DECIDING_RINGS, Ancestry, encode, oldest_from
from csolve.puzzles.grid import Cell
from csolve.solvers.backends.choice import open_solver
from csolve.solvers.backends.cores import shrink_core
from csolve.solvers.backends.minimise import minimise
from csolve.solvers.backends.models import Facts
from csolve.solvers.life.ancestors.cubes import AncestorProblem, ancestors
from csolve.solvers.life.ancestors.question import (
    FindParent,
    Model,
    ShrinkOrphan,
    Verdict,
    is_decided_by_rings,
)
from csolve.solvers.life.ancestors.sweeping import Sweep, margin_of
from csolve.solvers.reporter import Reporter
from csolve.solvers.settings import Settings

_LEAST_MARGIN_FOR_SMALLEST = 2  # A small parent often lies just outside the box.
_LEAST_ROOMY_MARGIN = 2
_TIGHT_TRIES = 4  # brief solves of a tighter margin, for one generation
_SMALL_GRID = 400  # cells; the smallest parent is sought on the whole of such a grid


def find_parents(question: FindParent, settings: Settings, report: Reporter) -> None:
    """Try ever wider margins, until there are enough parents or a patch rules out all.

    The details that it reports are the verdict of the last formula that decided anything.
    """
    if _is_settled_by_windows(question, settings, report):
        return
    stages = list(question.stages())
    if question.races_margins and not settings.splits:
        stages = _after_tight_margins(stages, settings, report)
    found: set[frozenset[Cell]] = set()
    for ancestry in stages:
        if ancestry.finite:
            _add_parents(question, ancestry, found, settings, report)
        elif not found and _model_of_patch(question, ancestry, settings, report) is None:
            return
        if len(found) == question.wanted:
            break
    if found and question.smallest:
        _find_smallest(question, ancestry.reach, min(map(len, found)), settings, report)
    report.exhausted()


def _after_tight_margins(
    stages: list[Ancestry], settings: Settings, report: Reporter
) -> list[Ancestry]:
    """Try each tight margin briefly, and return the stages that are still to be solved.

    A tight margin can be far harder than a wider one, and refuting the wider one refutes it too. If
    an ancestor or an orphan turns up here, it is reported, and no stage is left.
    """
    tight = list(takewhile(_is_tight, stages[:-1]))  # The last stage is always solved in full.
    next_margin, *later = stages[len(tight) :]
    undecided_patches = []
    for ancestry in tight:
        solver = AncestorProblem(ancestry, 1, settings).load(()).solver
        report.progress(f"{ancestry}: {solver.size()}", detail=1)
        tries = max(1, _TIGHT_TRIES // ancestry.generations)
        verdict = solver.solve_in_tries(tries)  # None if they did not decide it
        if verdict and ancestry.finite:
            _report_parent(oldest_from(solver.facts()), ancestry.reach, report)
            return []
        if verdict is False:
            report.details(Verdict(False, ancestry.finite, ancestry.reach))
            if not ancestry.finite:
                return []
            report.progress(f"none within {ancestry}", detail=1, bound=ancestry.reach)
        if verdict is None and not ancestry.finite:
            undecided_patches.append(ancestry)
    return [next_margin, *undecided_patches, *later]


def _is_tight(ancestry: Ancestry) -> bool:
    return ancestry.reach is not None and ancestry.reach < _LEAST_ROOMY_MARGIN


def find_within(margin: int, question: FindParent, settings: Settings, report: Reporter) -> None:
    """Look for an ancestor in just this margin, in a race with `find_parents`.

    If the margin has none, it reports no verdict.
    """
    ancestry = question.ancestry(margin, finite=True)
    with _ancestors(question, ancestry, settings, report) as found:
        for cells in islice(found, 1):
            report.solution(Model(cells, finite=True, reach=ancestry.reach))


find_within_four = partial(find_within, 4)


def decide_eden(question: FindParent, settings: Settings, report: Reporter) -> None:
    """Decide whether the pattern is a Garden of Eden.

    It solves the bare patch, and then the patch with enough dead rings to decide the question. For
    a rule or grid where no number of rings is known to do that, it looks for a finite parent.
    """
    if not is_decided_by_rings(question.puzzle):
        find_parents(question, settings, report)
        return
    if _is_settled_by_windows(question, settings, report):
        return
    for rings in (0, DECIDING_RINGS):
        cells = _model_of_patch(question, question.ancestry(rings, finite=False), settings, report)
        if cells is None:
            return
        if rings == DECIDING_RINGS:
            report.solution(Model(cells, finite=False, reach=rings))


def _ancestors(
    question: FindParent, ancestry: Ancestry, settings: Settings, report: Reporter
) -> closing[Generator[set[Cell], None, None]]:
    options = {
        "generations": question.generations,
        "margin": question.margin,
        "wanted": question.wanted,
        **question.conditions.options(),
    }
    wanted = question.wanted if ancestry.finite else 1
    return closing(ancestors(ancestry, wanted, options, settings, report))


def _model_of_patch(
    question: FindParent, patch: Ancestry, settings: Settings, report: Reporter
) -> set[Cell] | None:
    """The oldest generation of a model of the patch, or None if it has no model.

    In that case no ancestor exists at all, and this reports that verdict.
    """
    with _ancestors(question, patch, settings, report) as found:
        cells = next(found, None)
    if cells is None:
        report.details(Verdict(satisfiable=False, finite=False, reach=patch.reach))
        report.exhausted()
    return cells


def _add_parents(
    question: FindParent,
    ancestry: Ancestry,
    found: set[frozenset[Cell]],
    settings: Settings,
    report: Reporter,
) -> None:
    """Report the ancestors within one margin that are not `found` yet, until there are enough."""
    reach = ancestry.reach
    with _ancestors(question, ancestry, settings, report) as within_margin:
        for cells in within_margin:
            if frozenset(cells) not in found:
                found.add(frozenset(cells))
                _report_parent(cells, reach, report)
            if len(found) == question.wanted:
                break
    report.details(Verdict(satisfiable=bool(found), finite=True, reach=reach))
    if not found:
        report.progress(f"none within {ancestry}", detail=1, bound=reach)


def _report_parent(cells: set[Cell], reach: int | None, report: Reporter) -> None:
    report.details(Verdict(satisfiable=True, finite=True, reach=reach))
    report.solution(Model(cells, finite=True, reach=reach))


def _is_settled_by_windows(question: FindParent, settings: Settings, report: Reporter) -> bool:
    if not question.sweeps:
        return False
    if settings.splits:
        report.warn("a large target is first solved in windows, on one core and with no checkpoint")
    sweep = Sweep(question, settings, report)
    sweep.run()
    if sweep.orphan:
        report.details(Verdict(satisfiable=False, finite=False, reach=0, window=sweep.orphan))
        report.exhausted()
        return True
    if sweep.ancestor is not None:
        margin = margin_of(question, sweep.ancestor) if question.margin is None else question.margin
        _report_parent(sweep.ancestor, question.ancestry(margin, finite=True).reach, report)
        return True
    try:
        next(question.stages()).require_size()
    except TooLargeError:
        raise GaveUp("no window decided it, and the whole formula is too large") from None
    return False


def _find_smallest(
    question: FindParent, reach: int | None, population: int, settings: Settings, report: Reporter
) -> None:
    """Look for parents with fewer cells than the `population` that was found within `reach`."""
    if question.margin is None and reach is not None:
        grid = question.puzzle.grid
        is_small = 0 < grid.rows * grid.columns <= _SMALL_GRID
        reach = None if is_small else max(reach, _LEAST_MARGIN_FOR_SMALLEST)
    ancestry = question.ancestry(reach, finite=True)
    solver = open_solver(settings)
    encode(ancestry, solver, smallest=True)
    report.progress(f"{ancestry}: {solver.size()}", detail=1)
    report.details(Verdict(satisfiable=True, finite=True, reach=ancestry.reach))

    def report_smaller(model: Facts) -> None:
        report.solution(Model(oldest_from(model), finite=True, reach=ancestry.reach))

    minimise(solver, report_smaller, report, best=population)


def shrink(question: ShrinkOrphan, settings: Settings, report: Reporter) -> None:
    """Report ever smaller orphans, as the cells that they fix, until none can be dropped."""
    solver = open_solver(settings)
    literal_of = encode(question.patch, solver, assumable=True)
    report.progress(f"shrinking: {solver.size()}", detail=1)
    # The outermost are tried first, which keeps the orphan compact.
    outwards = sorted(literal_of, key=question.puzzle.box.distance_from_middle)
    in_order = {cell: literal_of[cell] for cell in outwards}
    for was_needed, needed, untried in shrink_core(solver, in_order):
        if not was_needed:
            report.solution(frozenset(needed + untried))
        report.progress(f"{len(needed)} cells needed, {len(untried)} to try", detail=2)
    report.exhausted()
