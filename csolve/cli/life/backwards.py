"""`csolve life parent` and `csolve life eden`."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import csolve
from csolve.base.option import Option
from csolve.cli import options
from csolve.cli.command import command
from csolve.cli.files import one_file
from csolve.puzzles.life.options import CONDITIONS, GENERATIONS, READING
from csolve.solvers.life import engines

if TYPE_CHECKING:
    from csolve.cli.invocation import Invocation

_SOLVING = (*options.LIMITS, *options.SPLITTING, *options.EXPORTS, options.ICNF)
_ANCESTOR = (
    GENERATIONS._replace(help="Go K generations back, all at once. [default: 1]"),
    Option(
        "margin",
        "Stay within M cells of the pattern's box. [default: grow it to 12; with --closest, K but "
        "at least 2]",
        kind=int,
        metavar="M",
    ),
    *CONDITIONS,
    Option("smallest", "Find the fewest live cells within the margin."),
    Option("closest", "Allow wrong cells, and find the ancestor with the fewest."),
)


@command(
    *options.FILES,
    *READING,
    *_ANCESTOR,
    options.SOLUTIONS,
    *options.engines(engines.CLOSEST),
    *_SOLVING,
    options.WCNF,
    *options.OUTPUT,
    family="life",
    examples=[
        "life parent glider --smallest",
        "life parent r-pentomino --generations 3",
        "life parent photo.jpg --width 120 --closest --picture photo.gif",
    ],
)
def parent(run: Invocation) -> csolve.Answer:
    """Find a finite pattern that becomes this one."""
    from csolve.cli.exporting import export_if_asked

    given = run.given
    reading = given.pick(READING)
    asked = given.pick((*_ANCESTOR, options.SOLUTIONS))
    file = one_file(run, partial(csolve.find_parent, **asked), reading)
    pattern = csolve.load_life(file, **reading)
    export_if_asked(run, partial(csolve.export_life, pattern, **given.pick(_ANCESTOR)))

    def on_parent(answer: csolve.ParentAnswer) -> None:
        if given["closest"]:
            run.improved(answer, f"wrong cells: {answer.wrong}, proved bound: {answer.bound}")
        elif not given["smallest"]:
            run.printer.stream(answer)
        elif answer.parent is not None:
            run.improved(answer, f"population {answer.parent.population}")

    shows_each = given["closest"] or given["smallest"] or given["solutions"]
    return csolve.find_parent(
        pattern, run.settings(), on_parent=on_parent if shows_each else None, **asked
    )


@command(
    *options.FILES,
    *READING,
    Option("shrink", "Reduce it to an orphan from which no cell can be dropped.", for_solving=True),
    *options.engines(engines.EDEN),
    *_SOLVING,
    *options.OUTPUT,
    family="life",
    examples=["life eden eden-eker --shrink", "life eden eden-banks --proof banks.drat"],
)
def eden(run: Invocation) -> csolve.Answer:
    """Decide whether a pattern is a Garden of Eden: one with no predecessor at all."""
    from csolve.cli.exporting import export_if_asked

    reading = run.given.pick(READING)
    solve = partial(csolve.decide_eden, shrink=run.given["shrink"])
    pattern = csolve.load_life(one_file(run, solve, reading), **reading)
    export_if_asked(run, partial(csolve.export_life, pattern, eden=True))
    return solve(pattern, run.settings())
