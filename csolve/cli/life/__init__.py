"""The group `csolve life`, and `csolve generate life`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

import csolve
from csolve.base.option import SIZE, Option
from csolve.cli import options
from csolve.cli.command import command, epilog
from csolve.cli.life.backwards import eden, parent
from csolve.cli.life.forwards import run_pattern
from csolve.cli.life.search import search
from csolve.puzzles.life.options import EDGE, GENERATIONS, READING, RULE

if TYPE_CHECKING:
    from csolve.cli.invocation import Invocation


@click.group(
    commands=[search, run_pattern, parent, eden],
    short_help="Run Life, find spaceships and parents, prove Gardens of Eden.",
    epilog=epilog("life run acorn", "life parent glider", "life eden eden-eker"),
)
def life() -> None:
    """Run Life patterns, search for new ones, find their parents, and prove Gardens of Eden."""


@command(
    SIZE._replace(help="Rows x columns. [default: 16x16]", default="16x16"),
    Option(
        "density", "The share of live cells. [default: 0.5]", kind=float, default=0.5, metavar="D"
    ),
    RULE,
    EDGE,
    options.SEED,
    *options.OUTPUT,
    name="life",
    family="life",
    examples=["generate life --size 32x32 --density 0.35 --seed 1"],
)
def generate(run: Invocation) -> csolve.Answer:
    """Make a random Life soup."""
    given = run.given
    rule = given["rule"] or "B3/S23"
    return csolve.generate_life(
        given["size"], given["density"], run.settings(), rule=rule, edge=given["edge"]
    )


commands = (life,)
checking = (*READING, GENERATIONS)
