"""`csolve life run`, `parent` and `eden`, their group, and `csolve generate life`."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

import click

import csolve
from csolve.cli import options
from csolve.cli.life.common import conditions, rules, solving
from csolve.cli.life.search import search
from csolve.cli.options import pick
from csolve.cli.sections import Command

if TYPE_CHECKING:
    from csolve.cli.output import Output

checking = options.group(
    rules,
    options.number(
        "--generations", metavar="K", help="The answer is K generations before the pattern."
    ),
)
_reading = options.group(options.input_format, rules, options.size)
_pattern = options.group(click.argument("file", type=options.FILE), _reading)
_READING = ("input_format", "rule", "edge", "size")


def _load(given: dict[str, Any]) -> csolve.LifePattern:
    return csolve.load_life(given["file"], **pick(given, *_READING))


@click.group(
    commands=[search],
    short_help="Run Life, find spaceships and parents, prove Gardens of Eden.",
    epilog=options.example("life run acorn", "life parent glider", "life eden eden-eker"),
)
def life() -> None:
    """Run Life patterns, search for new ones, find their parents, and prove Gardens of Eden."""


@life.command(
    cls=Command,
    epilog=options.example("life run gosper-gun", "life run acorn --steps 5206 -o ash.rle"),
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
@options.engine("life run", "auto is numpy, and hashlife for a long run on the plane.")
@options.limits
@options.output
@options.watch
@options.answering("file", family="life")
def run(out: Output, symbol: str | None, **given: Any) -> csolve.Answer:
    """Step a pattern, until it dies or repeats, or for 10,000 generations.

    At a terminal it is animated; --quiet or --json goes straight to the end.
    """
    from csolve.cli.life.animation import run_animated

    if symbol is not None and not (1 <= len(symbol) <= 2 and symbol.isprintable()):
        raise click.UsageError("--symbol takes one or two printable characters")
    return run_animated(out, _load(given), **pick(given, "steps", "delay", "watch"))


@life.command(
    cls=Command,
    epilog=options.example(
        "life parent glider --smallest", "life parent r-pentomino --generations 3"
    ),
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
@conditions
@options.flag("--smallest", help="Find the fewest live cells within the margin.")
@options.solutions
@options.engines("life parent")
@solving
@options.wcnf
@options.output
@options.answering("file", family="life")
def parent(out: Output, solutions: int | None, **given: Any) -> csolve.Answer:
    """Find a finite pattern that becomes this one."""
    pattern, asked = (
        _load(given),
        pick(given, "generations", "margin", "smallest", "symmetry", "population"),
    )
    out.export_if_asked(partial(csolve.export_life, pattern, **asked))

    def improved(answer: csolve.ParentAnswer) -> None:
        out.improved(answer, f"population {answer.parent and answer.parent.population}")

    shown = improved if given["smallest"] else out.stream if solutions else None
    return csolve.find_parent(
        pattern, out.settings(), solutions=solutions, on_parent=shown, **asked
    )


@life.command(
    cls=Command,
    epilog=options.example(
        "life eden eden-eker --shrink", "life eden eden-banks --proof banks.drat"
    ),
)
@options.files
@_reading
@options.flag("--shrink", help="Reduce it to an orphan from which no cell can be dropped.")
@options.engines("life eden")
@solving
@options.output
@options.answering("files", family="life")
def eden(out: Output, files: tuple[str, ...], shrink: bool, **given: Any) -> csolve.Answer:
    """Decide whether a pattern is a Garden of Eden: one with no predecessor at all."""
    solve, reading = partial(csolve.decide_eden, shrink=shrink), pick(given, *_READING)
    pattern = csolve.load_life(options.one_file(out, "life", files, solve, reading), **reading)
    out.export_if_asked(partial(csolve.export_life, pattern, eden=True))
    return solve(pattern, out.settings())


@options.command(
    "life", epilog=options.example("generate life --size 32x32 --density 0.35 --seed 1")
)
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
@rules
@options.seed
@options.output
@options.answering(family="life")
def generate(out: Output, size: tuple[int, int], density: float, **given: Any) -> csolve.Answer:
    """Make a random Life soup."""
    rule, edge = given["rule"] or "B3/S23", given["edge"]
    return csolve.generate_life(size, density, out.settings(), rule=rule, edge=edge)


commands = (life,)
