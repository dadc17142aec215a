"""`python -m benchmarks [GROUP]...` prints the table of docs/benchmarks.md."""

from __future__ import annotations

import os
import tempfile
from functools import partial
from pathlib import Path

import click

from benchmarks import ancestors, hunts, levels, peers, suite
from benchmarks.models import models
from benchmarks.unrolled import unrolled

GROUPS = (
    "start_up",
    "klotski",
    "tiles",
    "counting",
    "shapes",
    "why",
    "life",
    "golly",
    "parents",
    "searches",
    "strict",
    "outside",
    "growth",
)
ANCESTOR_GROUPS = ("closest", "photo", "margins")
LEVEL_GROUPS = ("hardest", "packs")
HUNT_GROUPS = ("qfind", "slanting", "eater")
PEER_GROUPS = ("climb", "climb_15", "korf", "rush", "fogleman", "lls", "conditions")

WITH_PATHS = {"unrolled": unrolled, "models": models}


@click.command()
@click.argument(
    "groups",
    nargs=-1,
    type=click.Choice(
        [*GROUPS, *ANCESTOR_GROUPS, *LEVEL_GROUPS, *HUNT_GROUPS, *PEER_GROUPS, *WITH_PATHS]
    ),
)
@click.option(
    "--count-board",
    type=click.Path(exists=True, resolve_path=True, path_type=Path),
    help="Count this tile puzzle instead of a planted one.",
)
@click.option(
    "--with",
    "given",
    multiple=True,
    type=(click.Choice(list(peers.PATHS)), click.Path(exists=True, path_type=Path)),
    help="; ".join(f"{name}: {what}" for name, what in peers.PATHS.items()),
)
def main(
    groups: tuple[str, ...], count_board: Path | None, given: tuple[tuple[str, Path], ...]
) -> None:
    """Time whole csolve commands against baselines, and verify every answer."""
    paths = {name: path.absolute() for name, path in given}
    runs = {name: getattr(suite, name) for name in GROUPS}
    runs["counting"] = partial(suite.counting, count_board)
    runs |= {name: partial(getattr(hunts, name), paths) for name in HUNT_GROUPS}
    runs |= {name: getattr(levels, name) for name in LEVEL_GROUPS}
    runs |= {name: getattr(ancestors, name) for name in ANCESTOR_GROUPS}
    runs |= {name: partial(getattr(peers, name), paths) for name in PEER_GROUPS}
    runs |= {name: partial(group, paths) for name, group in WITH_PATHS.items()}
    click.echo(
        "| Work | Seconds | Peak MB | Against | Seconds | Ratio |\n|---|--:|--:|---|--:|--:|"
    )
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in groups or runs:
            for work, ours, against, theirs, other_ratio in runs[name]():
                cells = (
                    work,
                    f"{ours.seconds:.2f}",
                    f"{ours.megabytes:.0f}",
                    against,
                    f"{theirs.seconds:.2f}",
                )
                ratio = ours.seconds / theirs.seconds if other_ratio is None else other_ratio
                click.echo(f"| {' | '.join(cells)} | {ratio:.3g} |")


if __name__ == "__main__":
    main()
