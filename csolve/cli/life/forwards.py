"""`csolve life run`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

import csolve
from csolve.base.option import Option
from csolve.cli import options
from csolve.cli.command import command, file_argument
from csolve.puzzles.life.options import READING
from csolve.solvers.life import engines

if TYPE_CHECKING:
    from csolve.cli.invocation import Invocation


@command(
    file_argument(),
    *READING,
    Option("steps", "Give generation N exactly.", kind=int, flags=("--steps", "--generations")),
    Option(
        "delay",
        "Seconds between frames at a terminal. [default: 0.05]",
        kind=float,
        metavar="S",
        click_settings={"type": click.FloatRange(0, 3600)},
    ),
    Option("symbol", "What a live cell looks like.", kind=str, metavar="CHARACTER"),
    options.engine(engines.RUN, "auto is numpy, and hashlife for a long run on the plane."),
    *options.LIMITS,
    *options.OUTPUT,
    options.WATCH,
    name="run",
    inline=engines.RUN[0],
    family="life",
    examples=["life run gosper-gun", "life run acorn --steps 5206 -o ash.rle"],
)
def run_pattern(run: Invocation) -> csolve.Answer:
    """Step a pattern, until it dies or repeats, or for 10,000 generations.

    At a terminal it is animated; --quiet or --json goes straight to the end.
    """
    from csolve.cli.life.animation import run_animated

    given = run.given
    symbol = given["symbol"]
    if symbol is not None and not (1 <= len(symbol) <= 2 and symbol.isprintable()):
        raise click.UsageError("--symbol takes one or two printable characters")
    return run_animated(run, csolve.load_life(given["file"], **given.pick(READING)))
