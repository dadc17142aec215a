"""`csolve generate`."""

from __future__ import annotations

from typing import Any

import click

import csolve
from csolve.cli import options


@click.group(
    epilog=options.example("generate tiles --size 5x5 --seed 1", "generate klotski --length 100")
)
def generate() -> None:
    """Make a new puzzle. It is printed, or saved with -o."""


@generate.command(
    epilog=options.example(
        "generate tiles --size 5x5 --colours 9 --unique", "generate tiles --rotate --frame --seed 7"
    )
)
@click.option("--size", type=options.Size(), default="4x4", help="Rows x columns. [default: 4x4]")
@options.number("--colours", "--colors", default=9, help="Use colours 1 to N. [default: 9]")
@options.flag("--random", help="Draw each side on its own, so that it is rarely solvable.")
@options.flag("--unique", help="Prove that it has exactly one solution.")
@options.turning
@options.engines("sat", "cpsat", "search")
@options.limits
@options.output
def tiles(size: tuple[int, int], colours: int, **given: Any) -> None:
    """Make an edge-matching puzzle: a solved board, shuffled."""
    from csolve.cli.output import Output

    with Output(given) as out:
        asked = {name: bool(given[name]) for name in ("random", "unique", "rotate", "frame")}
        out.finish(csolve.generate_tiles(size, colours, out.settings(), **asked))


@generate.command(
    epilog=options.example(
        "generate klotski --length 100", "generate klotski pennant --length 30 --metric move"
    )
)
@click.argument("file", type=options.FILE, required=False)
@options.input_format
@options.number("--length", required=True, help="The number of moves in its shortest plan.")
@options.metric
@click.option(
    "--rotate/--no-rotate",
    default=None,
    help="Let pieces lie any way. [default: only without FILE]",
)
@options.size
@options.limits
@options.output
def klotski(file: str | None, length: int, size: tuple[int, int] | None, **given: Any) -> None:
    """Make a sliding-block board, of the classic pieces or those of FILE."""
    from csolve.cli.output import Output

    with Output(given, file) as out:
        puzzle = (
            None if file is None else csolve.load_klotski(file, input_format=given["input_format"])
        )
        if size not in (None, (puzzle.rows, puzzle.columns) if puzzle else (5, 4)):
            raise click.UsageError("for another --size, give a FILE with that board and its pieces")
        out.finish(
            csolve.generate_klotski(
                length, puzzle, out.settings(), metric=given["metric"], rotate=given["rotate"]
            )
        )


@generate.command(epilog=options.example("generate life --size 32x32 --density 0.35 --seed 1"))
@click.option(
    "--size", type=options.Size(), default="16x16", help="Rows x columns. [default: 16x16]"
)
@click.option(
    "--density",
    type=float,
    default=0.5,
    metavar="D",
    help="The share of live cells. [default: 0.5]",
)
@options.life_rules
@options.seed
@options.output
def life(
    size: tuple[int, int], density: float, rule: str | None, edge: str | None, **given: Any
) -> None:
    """Make a random Life soup."""
    from csolve.cli.output import Output

    with Output(given) as out:
        out.finish(
            csolve.generate_life(size, density, out.settings(), rule=rule or "B3/S23", edge=edge)
        )
