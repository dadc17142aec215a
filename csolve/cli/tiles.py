"""`csolve tiles` and `csolve generate tiles`."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import csolve
from csolve.base.option import CHARSET, SIZE, File, Option, Section, file_option
from csolve.cli import options
from csolve.cli.command import command
from csolve.cli.files import one_file
from csolve.puzzles.tiles.options import JUDGING, READING, RULES
from csolve.solvers.tiles import engines

if TYPE_CHECKING:
    from csolve.cli.invocation import Invocation

_QUESTION = (
    Option("count", "Count the boards that look different.", for_solving=True),
    options.SOLUTIONS,
    Option("distinct", "List no board that is a turn of another.", for_solving=True),
    Option("unique", "Decide whether there is exactly one solution.", for_solving=True),
    options.WHY,
    Option("best", "Match as many inner edges as possible."),
    file_option(
        "from_board",
        File.INPUT,
        "Start --best from this board.",
        flags=("--from",),
        metavar="BOARD",
        for_solving=True,
    ),
    Option("link", "Print the board as a link to the Eternity II viewer.", for_solving=True),
    Option(
        "encoding",
        "The formula: position or neighbours.",
        kind=str,
        section=Section.EXPORTS,
        metavar="NAME",
    ),
)


@command(
    *options.FILES,
    *READING,
    *JUDGING,
    *_QUESTION,
    *options.engines(engines.SOLVE),
    *options.LIMITS,
    *options.SPLITTING,
    *options.EXPORTS,
    options.WCNF,
    options.ICNF,
    *options.OUTPUT,
    options.PAPER,
    options.ART,
    options.WATCH,
    family="tiles",
    examples=[
        "tiles tetravex-4x4",
        "tiles framed-6x6 --count",
        "tiles mismatch-3x3 --why",
        "tiles instance.txt --sides ltrb --picture board.png",
    ],
)
def tiles(run: Invocation) -> csolve.Answer:
    """Solve an edge-matching puzzle, such as TetraVex or Eternity II."""
    from csolve.cli.exporting import export_if_asked
    from csolve.render.tiles.text import preview

    given = run.given
    reading = given.pick(READING)
    asked = given.pick(_QUESTION)
    if (given["output"] or "").lower().endswith(".url"):
        asked["link"] = True
    file = one_file(run, partial(csolve.solve_tiles, **asked), reading)
    puzzle = csolve.load_tiles(file, start=given["start"], **reading)
    export = partial(csolve.export_tiles, puzzle, best=given["best"], encoding=given["encoding"])
    export_if_asked(run, export)
    run.view.painter = partial(preview, puzzle=puzzle)

    def on_board(answer: csolve.TilesAnswer) -> None:
        if given["best"]:
            run.improved(answer, f"{answer.matched} edges match, and at most {answer.bound} can")
        else:
            run.printer.stream(answer)

    shows_each = given["best"] or given["solutions"] or given["unique"]
    return csolve.solve_tiles(
        puzzle, run.settings(), on_board=on_board if shows_each else None, **asked
    )


_SIZE_AND_COLOURS = (
    SIZE._replace(help="Rows x columns. [default: 4x4]"),
    Option("shape", "The shape of the tiles.", kind=str, choices=("square", "triangle", "hexagon")),
    Option(
        "colours",
        "Use colours 1 to N. [default: 9, or the pairs in --mates]",
        kind=int,
        flags=("--colours", "--colors"),
    ),
    Option(
        "rim_colours",
        "N more colours, between the tiles of a frame.",
        kind=int,
        flags=("--rim-colours", "--rim-colors"),
        default=0,
    ),
    Option("balanced", "Use the colours as evenly as can be."),
    file_option("pairs", File.INPUT, "Make a worksheet of this table of questions and answers."),
    CHARSET._replace(help="The text encoding of that table. [default: a guess]"),
    Option("twins", "Whether two tiles may be alike.", negatable=True, default=True),
    Option("spare", "Add N tiles that are left over.", kind=int, default=0),
)
# The rules under which the generator can plant a solution.
_PLANTED_UNDER = ("rotate", "frame", "mates", "rim", "wrap", "reuse", "board")
_DESIGN = (
    Option("output_format", "Write this format: heule.", kind=str, metavar="NAME"),
    Option("random", "Draw each side on its own, so that it is rarely solvable."),
    Option("unique", "Prove that it has exactly one solution."),
    *(rule for rule in RULES if rule.name in _PLANTED_UNDER),
)


@command(
    *_SIZE_AND_COLOURS,
    file_option("planted", File.RESULT, "Save the board that solves it."),
    *_DESIGN,
    *options.engines(engines.GENERATE),
    *options.LIMITS,
    *options.OUTPUT,
    *options.PRINTING,
    name="tiles",
    family="tiles",
    examples=[
        "generate tiles --size 5x5 --colours 9 --unique",
        "generate tiles --rotate --frame --seed 7",
        "generate tiles --shape hexagon --board hexagon:3 --balanced",
        "generate tiles --pairs sums.csv --picture worksheet.pdf",
    ],
)
def generate(run: Invocation) -> csolve.Answer:
    """Make an edge-matching puzzle: a solved board, shuffled."""
    given = run.given
    if given["planted"] and given["random"] and not given["unique"]:
        raise csolve.OptionError("`random` plants no board, so it cannot go with `planted`")
    asked = given.pick((*_SIZE_AND_COLOURS, *_DESIGN))
    stated = {name: value for name, value in asked.items() if value is not None}
    answer = csolve.generate_tiles(settings=run.settings(), **stated)
    if given["planted"] and answer.board:
        run.also_save = partial(csolve.save, answer.solution(), given["planted"])
    return answer


commands = (tiles,)
checking = (*READING, *JUDGING)
