"""A command that takes one file, or several with `--batch`."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from csolve.base.option import File

if TYPE_CHECKING:
    from csolve.cli.invocation import Invocation


def one_file(run: Invocation, solve: Callable[..., Any], reading: dict[str, Any]) -> str:
    """The one file to solve. With --batch, this solves them all and ends the command."""
    named_by_options = [path for path in run.given.paths(File.PUZZLE).values() if path]
    files = [*run.given["files"], *named_by_options]
    if files and run.given["batch"]:
        from csolve.cli.batch import run_batch

        run_batch(run, files, solve, reading)
    if len(files) != 1:
        raise click.UsageError(
            "give one FILE, or several with --batch; 'csolve examples' lists some"
        )
    return files[0]
