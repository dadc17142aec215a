"""`csolve tiles` and `csolve generate tiles`."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

import click

import csolve
from csolve.cli import options
from csolve.cli.options import pick

if TYPE_CHECKING:
    from csolve.cli.output import Output


def _pins(_: click.Context, __: click.Parameter, texts: tuple[str, ...]) -> tuple[csolve.Pin, ...]:
    if not texts:
        return ()
    from csolve.formats.tiles.lists import parse_pin

    return tuple(map(parse_pin, texts))


_turning = options.group(
    click.option("--rotate/--no-rotate", default=None, help="Whether tiles may turn."),
    click.option(
        "--frame/--no-frame", default=None, help="Whether colour 0 is the rim, and only the rim."
    ),
)
checking = options.group(
    click.option("--sides", metavar="ORDER", help="The order of a tile's colours, such as ltrb."),
    _turning,
    click.option(
        "--pin",
        "pins",
        multiple=True,
        callback=_pins,
        metavar="ROW,COLUMN,PIECE[,TURNS]",
        help="Hold a piece in a cell; all count from 1.",
    ),
    click.option(
        "--start", type=options.FILE, metavar="BOARD", help="Finish this partly filled board."
    ),
)


@click.command(
    epilog=options.example(
        "tiles tetravex-4x4",
        "tiles framed-6x6 --count",
        "tiles instance.txt --sides ltrb --picture board.png",
    )
)
@options.files
@options.input_format
@options.size
@checking
@options.flag("--count", help="Count the boards that look different.")
@options.solutions
@options.flag("--unique", help="Decide whether there is exactly one solution.")
@options.flag("--best", help="Match as many inner edges as possible.")
@options.engines("tiles")
@options.limits
@options.splitting
@options.exports
@options.wcnf
@options.icnf
@options.output
@options.watch
@options.answering("files", "start", family="tiles")
def tiles(out: Output, files: tuple[str, ...], best: bool, **given: Any) -> csolve.Answer:
    """Solve an edge-matching puzzle, such as TetraVex or Eternity II."""
    from csolve.render.tiles.text import preview

    reading = pick(given, "input_format", "sides", "rotate", "frame", "size", "pins")
    solve = partial(csolve.solve_tiles, best=best, **pick(given, "count", "solutions", "unique"))
    file = options.one_file(out, "tiles", files, solve, reading)
    puzzle = csolve.load_tiles(file, start=given["start"], **reading)
    out.export_if_asked(partial(csolve.export_tiles, puzzle, best=best))
    out.view.painter = partial(preview, puzzle=puzzle)

    def improved(answer: csolve.TilesAnswer) -> None:
        out.improved(answer, f"{answer.matched} edges match, and at most {answer.bound} can")

    on_board = improved if best else out.stream if given["solutions"] or given["unique"] else None
    return partial(solve, on_board=on_board)(puzzle, out.settings())


@click.command(
    "tiles",
    epilog=options.example(
        "generate tiles --size 5x5 --colours 9 --unique", "generate tiles --rotate --frame --seed 7"
    ),
)
@click.option("--size", type=options.Size(), default="4x4", help="Rows x columns. [default: 4x4]")
@options.number("--colours", "--colors", default=9, help="Use colours 1 to N. [default: 9]")
@options.flag("--random", help="Draw each side on its own, so that it is rarely solvable.")
@options.flag("--unique", help="Prove that it has exactly one solution.")
@_turning
@options.engines("generate tiles")
@options.limits
@options.output
@options.answering(family="tiles")
def generate(out: Output, size: tuple[int, int], colours: int, **given: Any) -> csolve.Answer:
    """Make an edge-matching puzzle: a solved board, shuffled."""
    asked = {name: bool(given[name]) for name in ("random", "unique", "rotate", "frame")}
    return csolve.generate_tiles(size, colours, out.settings(), **asked)


commands = (tiles,)
