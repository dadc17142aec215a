"""`csolve life run`, `parent` and `eden`."""

from __future__ import annotations

from functools import partial
from typing import Any

import click

import csolve
from csolve.cli import options

_pattern = options.group(
    click.argument("file", type=options.FILE),
    options.input_format,
    options.life_rules,
    options.size,
)
_solving = options.group(
    options.engines("sat", "cpsat"),
    options.limits,
    options.splitting,
    options.exports,
    options.icnf,
)


def _load(file: str, given: dict[str, Any]) -> csolve.LifePattern:
    return csolve.load_life(
        file, **{name: given[name] for name in ("input_format", "rule", "edge", "size")}
    )


@click.group(
    short_help="Run Life, find parents, prove Gardens of Eden.",
    epilog=options.example("life run acorn", "life parent glider", "life eden eden-eker"),
)
def life() -> None:
    """Run Life patterns, find their parents, and prove Gardens of Eden."""


@life.command(
    epilog=options.example("life run gosper-gun", "life run acorn --steps 5206 -o ash.rle")
)
@_pattern
@options.number("--steps", "--generations", help="Give generation N exactly.")
@click.option(
    "--delay",
    type=click.FloatRange(0, 3600),
    metavar="S",
    help="Seconds between frames at a terminal. [default: 0.05]",
)
@click.option("--symbol", metavar="CHARACTER", help="What a live cell looks like.")
@options.limits
@options.output
@options.watch
def run(
    file: str, steps: int | None, delay: float | None, symbol: str | None, **given: Any
) -> None:
    """Step a pattern, until it dies or repeats, or for 10,000 generations.

    At a terminal it is animated; --quiet or --json goes straight to the end.
    """
    from csolve.cli.animation import run_animated
    from csolve.cli.output import Output

    if symbol is not None and not (1 <= len(symbol) <= 2 and symbol.isprintable()):
        raise click.UsageError("--symbol takes one or two printable characters")
    with Output(given, file) as out:
        run_animated(out, _load(file, given), steps, delay, symbol, given["watch"])


@life.command(
    epilog=options.example(
        "life parent glider --smallest", "life parent r-pentomino --generations 3"
    )
)
@_pattern
@options.number(
    "--generations", default=1, metavar="K", help="Go K generations back, all at once. [default: 1]"
)
@options.number(
    "--margin",
    metavar="M",
    help="Stay within M cells of the pattern's box. [default: grow it to 12]",
)
@options.flag("--smallest", help="Find the fewest live cells within the margin.")
@options.solutions
@_solving
@options.wcnf
@options.output
def parent(file: str, solutions: int | None, **given: Any) -> None:
    """Find a finite pattern that becomes this one."""
    from csolve.cli.output import Output

    with Output(given, file) as out:
        pattern = _load(file, given)
        asked = {name: given[name] for name in ("generations", "margin", "smallest")}
        out.export_if_asked(partial(csolve.export_life, pattern, **asked))

        def improved(answer: csolve.ParentAnswer) -> None:
            out.improved(answer, f"population {answer.parent and answer.parent.population}")

        on_parent = improved if given["smallest"] else out.stream if solutions else None
        out.finish(
            csolve.find_parent(
                pattern, out.settings(), solutions=solutions, on_parent=on_parent, **asked
            )
        )


@life.command(
    epilog=options.example(
        "life eden eden-eker --shrink", "life eden eden-banks --proof banks.drat"
    )
)
@_pattern
@options.flag("--shrink", help="Reduce it to an orphan from which no cell can be dropped.")
@_solving
@options.output
def eden(file: str, shrink: bool, **given: Any) -> None:
    """Decide whether a pattern is a Garden of Eden: one with no predecessor at all."""
    from csolve.cli.output import Output

    with Output(given, file) as out:
        pattern = _load(file, given)
        out.export_if_asked(partial(csolve.export_life, pattern, eden=True))
        out.finish(csolve.decide_eden(pattern, out.settings(), shrink=shrink))
