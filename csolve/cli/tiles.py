"""`csolve tiles`."""

from __future__ import annotations

from functools import partial
from typing import Any

import click

import csolve
from csolve.cli import options


@click.command(
    epilog=options.example(
        "tiles tetravex-4x4",
        "tiles framed-6x6 --count",
        "tiles instance.txt --sides ltrb --picture board.png",
    )
)
@click.argument("file", type=options.FILE)
@options.input_format
@options.size
@options.tile_reading
@options.flag("--count", help="Count the boards that orientation different.")
@options.solutions
@options.flag("--unique", help="Decide whether there is exactly one solution.")
@options.flag("--best", help="Match as many inner edges as possible.")
@options.engines("sat", "cpsat", "search")
@options.limits
@options.splitting
@options.exports
@options.wcnf
@options.icnf
@options.output
@options.watch
def tiles(
    file: str, count: bool, solutions: int | None, unique: bool, best: bool, **given: Any
) -> None:
    """Solve an edge-matching puzzle, such as TetraVex or Eternity II."""
    from csolve.cli.output import Output
    from csolve.formats.tiles.lists import parse_pin

    with Output(given, file, given["start"]) as out:
        reading = {
            name: given[name]
            for name in ("input_format", "sides", "rotate", "frame", "size", "start")
        }
        out.view.puzzle = puzzle = csolve.load_tiles(
            file, pins=list(map(parse_pin, given["pins"])), **reading
        )
        out.export_if_asked(partial(csolve.export_tiles, puzzle, best=best))

        def improved(answer: csolve.TilesAnswer) -> None:
            out.improved(answer, f"{answer.matched} edges match, and at most {answer.bound} can")

        on_board = improved if best else out.stream if solutions or unique else None
        out.finish(
            csolve.solve_tiles(
                puzzle,
                out.settings(),
                count=count,
                solutions=solutions,
                unique=unique,
                best=best,
                on_board=on_board,
            )
        )
