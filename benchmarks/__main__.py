"""`python -m benchmarks [GROUP]...` prints the table of docs/benchmarks.md."""

from __future__ import annotations

import os
import tempfile
from functools import partial
from pathlib import Path

import click

from benchmarks import suite

GROUPS = ("start_up", "klotski", "tiles", "counting", "life", "outside", "growth")


@click.command()
@click.argument("groups", nargs=-1, type=click.Choice(GROUPS))
@click.option(
    "--count-board",
    type=click.Path(exists=True, resolve_path=True, path_type=Path),
    help="Count this tile puzzle instead of a planted one.",
)
def main(groups: tuple[str, ...], count_board: Path | None) -> None:
    """Time whole csolve commands against baselines, and verify every answer."""
    click.echo(
        "| Work | Seconds | Peak MB | Against | Seconds | Ratio |\n|---|--:|--:|---|--:|--:|"
    )
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in groups or GROUPS:
            group = (
                partial(suite.counting, count_board) if name == "counting" else getattr(suite, name)
            )
            for work, ours, against, theirs in group():
                cells = (
                    work,
                    f"{ours.seconds:.2f}",
                    f"{ours.megabytes:.0f}",
                    against,
                    f"{theirs.seconds:.2f}",
                )
                click.echo(f"| {' | '.join(cells)} | {ours.seconds / theirs.seconds:.3g} |")


if __name__ == "__main__":
    main()
