"""The loops over a margin, a population and an orphan's cells."""

from collections.abc import Generator
from contextlib import closing

from csolve.base.errors import GaveUp, TooLargeError
from csolve.encodings.life.ancestors import DECIDING_RINGS, Ancestry, encode, oldest_from
from csolve.puzzles.grid import Cell
from csolve.solvers.backends.choice import open_solver
from csolve.solvers.life.ancestor_cubes import ancestors
from csolve.solvers.life.question import (
    FindParent,
    Model,
    ShrinkOrphan,
    Verdict,
    is_decided_by_rings,
)
from csolve.solvers.life.sweeping import Sweep, margin_of
from csolve.solvers.reporter import Reporter
from csolve.solvers.settings import Settings

_LEAST_MARGIN_FOR_SMALLEST = 2  # A small parent often lies just outside the box.
_SMALL_GRID = 400


def _ask(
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


def _swept(question: FindParent, settings: Settings, report: Reporter) -> bool:
    """Whether windows have settled it."""
    if not question.sweeps:
        return False
    if settings.splits:
        report.warn("a large target is first solved in windows, on one core and with no checkpoint")
    (sweep := Sweep(question, settings, report)).run()
    if sweep.orphan:
        report.details(Verdict(False, False, 0, sweep.orphan))
        report.exhausted()
    elif sweep.ancestor is not None:
        margin = margin_of(question, sweep.ancestor) if question.margin is None else question.margin
        reach = question.ancestry(margin, finite=True).reach
        report.details(Verdict(True, True, reach))
        report.solution(Model(sweep.ancestor, True, reach))
    else:
        try:
            next(question.stages()).require_size()
        except TooLargeError:
            raise GaveUp("no window decided it, and the whole formula is too large") from None
        return False
    return True


def find_parents(question: FindParent, settings: Settings, report: Reporter) -> None:
    """The details are the verdict of the last formula that decided anything."""
    if _swept(question, settings, report):
        return
    seen: set[frozenset[Cell]] = set()
    for ancestry in question.stages():
        if not ancestry.finite and seen:
            continue
        reach = ancestry.reach
        with _ask(question, ancestry, settings, report) as models:
            if not ancestry.finite:
                if next(models, None) is None:
                    report.details(Verdict(False, False, reach))
                    report.exhausted()
                    return
                continue
            for cells in models:
                if frozenset(cells) not in seen:
                    seen.add(frozenset(cells))
                    report.details(Verdict(True, True, reach))
                    report.solution(Model(cells, True, reach))
                if len(seen) == question.wanted:
                    break
        report.details(Verdict(bool(seen), True, reach))
        if len(seen) == question.wanted:
            break
        if not seen:
            report.progress(f"none within {ancestry}", detail=1, bound=reach)
    if seen and question.smallest:
        _smallest(question, reach, len(min(seen)), settings, report)
    report.exhausted()


def _smallest(
    question: FindParent, reach: int | None, population: int, settings: Settings, report: Reporter
) -> None:
    if question.margin is None and reach is not None:
        grid = question.puzzle.grid
        small = 0 < grid.rows * grid.columns <= _SMALL_GRID
        reach = None if small else max(reach, _LEAST_MARGIN_FOR_SMALLEST)
    ancestry, solver = question.ancestry(reach, finite=True), open_solver(settings)
    encode(ancestry, solver, smallest=True)
    report.progress(f"{ancestry}: {solver.size()}", detail=1)
    report.details(Verdict(True, True, ancestry.reach))

    def keep() -> int:
        report.solution(Model(cells := oldest_from(solver.facts()), True, ancestry.reach))
        return len(cells)

    if settings.engine == "cpsat":
        solver.optimise(keep, report.bound)  # type: ignore[attr-defined]
        return
    more_than = solver.counter([-dead for dead in solver.preferred], population)
    while population:
        solver.add((-more_than[population - 1],))
        if not solver.solve():
            break
        population = keep()
    report.bound(population)


def decide_eden(question: FindParent, settings: Settings, report: Reporter) -> None:
    """Outside the theorem's reach, only a finite parent shows that there is a predecessor."""
    if not is_decided_by_rings(question.puzzle):
        find_parents(question, settings, report)
        return
    if _swept(question, settings, report):
        return
    for rings in (0, DECIDING_RINGS):
        with _ask(question, question.ancestry(rings, finite=False), settings, report) as models:
            if (cells := next(models, None)) is None:
                report.details(Verdict(False, False, rings))
                report.exhausted()
                return
            if rings == DECIDING_RINGS:
                report.solution(Model(cells, False, rings))


def shrink(question: ShrinkOrphan, settings: Settings, report: Reporter) -> None:
    """Report ever smaller orphans, as the cells that they fix, until none can be dropped."""
    solver = open_solver(settings)
    literal_of = encode(question.patch, solver, assumable=True)
    report.progress(f"shrinking: {solver.size()}", detail=1)
    # The outermost are popped first, which keeps the orphan compact.
    untried = sorted(literal_of, key=question.puzzle.box.remoteness)
    needed: list[Cell] = []
    while untried:
        cell = untried.pop()
        assumed = [literal_of[other] for other in untried]
        if solver.solve(assumed):
            needed.append(cell)
            solver.add((literal_of[cell],))
        else:
            core = set(solver.core(assumed))
            untried = [other for other in untried if literal_of[other] in core]
            report.solution(frozenset(needed + untried))
        report.progress(f"{len(needed)} cells needed, {len(untried)} to try", detail=2)
    report.exhausted()
