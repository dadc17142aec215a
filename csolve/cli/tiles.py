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
    from csolve.formats.tiles.comments import parse_pin

    return tuple(map(parse_pin, texts))


_rules = options.group(
    click.option("--rotate/--no-rotate", default=None, help="Whether tiles may turn."),
    click.option(
        "--frame/--no-frame", default=None, help="Whether colour 0 is the rim, and only the rim."
    ),
    click.option(
        "--mates", metavar="RULE", help="Which colours touch: equal, sign, case, halves or A=B,C=D."
    ),
    click.option("--rim", metavar="COLOUR", help="Every outer edge has this colour, or 'any' one."),
    click.option("--wrap/--no-wrap", default=None, help="Whether the board is a torus."),
    click.option("--reuse/--no-reuse", default=None, help="Whether a tile may be used many times."),
)
checking = options.group(
    click.option(
        "--sides", metavar="ORDER", help="The order of a tile's colours, such as ltrb or nesw."
    ),
    _rules,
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


@options.command(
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
@options.flag("--distinct", help="List no board that is a turn of another.")
@options.flag("--unique", help="Decide whether there is exactly one solution.")
@options.flag("--best", help="Match as many inner edges as possible.")
@click.option(
    "--from", "from_board", type=options.FILE, metavar="BOARD", help="Start --best from this board."
)
@options.flag("--link", help="Print the board as a link to the Eternity II viewer.")
@click.option("--encoding", metavar="NAME", help="The formula: position or neighbours.")
@options.engines("tiles")
@options.limits
@options.splitting
@options.exports
@options.wcnf
@options.icnf
@options.output
@options.watch
@options.answering("files", "start", "from_board", family="tiles")
def tiles(out: Output, files: tuple[str, ...], best: bool, **given: Any) -> csolve.Answer:
    """Solve an edge-matching puzzle, such as TetraVex or Eternity II."""
    from csolve.render.tiles.text import preview

    reading = pick(given, "input_format", "sides", "rotate", "frame", "size", "pins")
    reading |= pick(given, "mates", "rim", "wrap", "reuse")
    asked = pick(
        given, "count", "solutions", "unique", "distinct", "link", "encoding", "from_board"
    )
    asked["link"] |= (out.output or "").lower().endswith(".url")
    solve = partial(csolve.solve_tiles, best=best, **asked)
    file = options.one_file(out, "tiles", files, solve, reading)
    puzzle = csolve.load_tiles(file, start=given["start"], **reading)
    out.export_if_asked(partial(csolve.export_tiles, puzzle, best=best, encoding=given["encoding"]))
    out.view.painter = partial(preview, puzzle=puzzle)

    def improved(answer: csolve.TilesAnswer) -> None:
        out.improved(answer, f"{answer.matched} edges match, and at most {answer.bound} can")

    on_board = improved if best else out.stream if given["solutions"] or given["unique"] else None
    return partial(solve, on_board=on_board)(puzzle, out.settings())


@options.command(
    "tiles",
    epilog=options.example(
        "generate tiles --size 5x5 --colours 9 --unique", "generate tiles --rotate --frame --seed 7"
    ),
)
@click.option("--size", type=options.Size(), default="4x4", help="Rows x columns. [default: 4x4]")
@options.number("--colours", "--colors", default=9, help="Use colours 1 to N. [default: 9]")
@options.number(
    "--rim-colours", "--rim-colors", default=0, help="N more colours, between the tiles of a frame."
)
@click.option("--twins/--no-twins", default=True, help="Whether two tiles may be alike.")
@options.number("--spare", default=0, help="Add N tiles that are left over.")
@options.file("--planted", help="Save the board that solves it.")
@click.option("--output-format", metavar="NAME", help="Write this format: heule.")
@options.flag("--random", help="Draw each side on its own, so that it is rarely solvable.")
@options.flag("--unique", help="Prove that it has exactly one solution.")
@_rules
@options.engines("generate tiles")
@options.limits
@options.output
@options.answering(family="tiles")
def generate(out: Output, size: tuple[int, int], colours: int, **given: Any) -> csolve.Answer:
    """Make an edge-matching puzzle: a solved board, shuffled."""
    if given["planted"] and given["random"] and not given["unique"]:
        raise csolve.OptionError("`random` plants no board, so it cannot go with `planted`")
    flags = "random", "unique", "rotate", "frame", "wrap", "reuse", "twins"
    asked: dict[str, Any] = {name: bool(given[name]) for name in flags}
    asked |= pick(given, "rim_colours", "rim", "spare", "output_format")
    answer = csolve.generate_tiles(
        size, colours, out.settings(), mates=given["mates"] or "equal", **asked
    )
    if given["planted"] and answer.board:
        out.also_save = partial(csolve.save, answer.solution(), given["planted"])
    return answer


commands = (tiles,)
