"""`csolve life search`."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import csolve
from csolve.base.option import CHARSET, Option
from csolve.cli import options
from csolve.cli.command import command, file_argument
from csolve.puzzles.life.options import FURTHER_CONDITIONS, SEARCH
from csolve.solvers.life import engines

if TYPE_CHECKING:
    from csolve.cli.invocation import Invocation
    from csolve.puzzles.grid import Cells
    from csolve.render.terminal import Block, Terminal

_SECONDS_BEFORE_ADVICE = 10
_OBJECTIVES = (
    Option("smallest", "Find the fewest live cells in generation 0."),
    Option("largest", "Find the most live cells in generation 0."),
)
_LISTING = (
    options.SOLUTIONS,
    Option(
        "distinct",
        "List one of those that differ by a shift, turn, flip or phase.",
        for_solving=True,
    ),
)
_COUNT = Option("count", "Count the solutions, and the distinct ones.")


@command(
    file_argument(required=False),
    *SEARCH,
    *FURTHER_CONDITIONS,
    CHARSET,
    *_OBJECTIVES,
    *_LISTING,
    _COUNT,
    *options.engines((*engines.SEARCH, *engines.SHIPS)),
    *options.LIMITS,
    *options.SPLITTING,
    *options.EXPORTS,
    options.ICNF,
    options.WCNF,
    *options.OUTPUT,
    options.WATCH,
    family="life",
    short_help="Find a still life, an oscillator or a spaceship.",
    examples=[
        "life search --size 4x4 --period 4 --shift 1,1",
        "life search --size 15x15 --period 3 --symmetry D8",
        "life search --size 7x7 --largest",
        "life search --size 0x15 --shift 2c/5 --symmetry 'D2|'",
        "life search room.rle --catalyst 14..16 --eater --smallest",
    ],
)
def search(run: Invocation) -> csolve.Answer:
    """Find a still life, an oscillator or a spaceship in a box.

    With FILE, complete a search pattern of Logic Life Search. It need not repeat: only the options
    that are given add conditions. With --period, FILE may be an ordinary pattern with ? cells.
    """
    from csolve.cli.exporting import export_if_asked
    from csolve.formats.life.syntax.search_patterns import make_search
    from csolve.tasks.life.searches.loading import with_background_read

    given = run.given
    stated = with_background_read(given.pick((*SEARCH, *FURTHER_CONDITIONS)))
    file = given["file"]
    if file is None and given["stator"]:
        raise csolve.OptionError("`stator` needs a FILE with the oscillator")
    if file is None and given["catalyst"]:
        raise csolve.OptionError(
            "`catalyst` needs a FILE with live cells, and ? for the still life"
        )
    if file is None:
        puzzle = make_search(**stated)
    else:
        puzzle = csolve.load_search(file, charset=given["charset"], **stated)
    asked = given.pick((*_OBJECTIVES, _COUNT))
    export_if_asked(run, partial(csolve.export_search, puzzle, **asked))
    run.view.painter = partial(_partial_ship, puzzle)
    _advise_when_long(run, puzzle)
    if puzzle.strip or given["solutions"]:
        run.keep_result_at_interrupt()
    optimises = given["smallest"] or given["largest"]

    def on_find(answer: csolve.SearchAnswer) -> None:
        if not optimises:
            run.printer.stream(answer)
        elif answer.pattern is not None:
            run.improved(answer, f"population {(answer.catalyst or answer.pattern).population}")

    shows_each = optimises or given["solutions"]
    asked |= given.pick(_LISTING)
    return csolve.search_life(
        puzzle, run.settings(), on_find=on_find if shows_each else None, **asked
    )


def _advise_when_long(run: Invocation, search: csolve.LifeSearch) -> None:
    from csolve.tasks.life.searches.ships import strip_advice

    if advice := strip_advice(search):
        run.view.advise(_SECONDS_BEFORE_ADVICE, run.given.with_flags(advice))


def _partial_ship(search: csolve.LifeSearch, terminal: Terminal, cells: Cells) -> Block:
    from csolve.render.life.text import window

    pattern = search.empty_pattern.with_cells(sorted(cells))
    box = pattern.box
    return window(terminal, pattern, box._replace(rows=min(box.rows, terminal.height - 2)))
