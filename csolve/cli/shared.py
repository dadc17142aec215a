"""The commands that serve every puzzle: `generate`, `check`, `decode` and `examples`."""

from __future__ import annotations

import sys
import textwrap
from typing import TYPE_CHECKING, Any

import click

import csolve
from csolve.cli import klotski, life, options, tiles

if TYPE_CHECKING:
    from csolve.cli.output import Output

PUZZLES = (tiles, klotski, life)  # Each has `commands`, `generate` and `checking`.
_OF_OUTPUT = ("as_json", "output", "picture", "force", "quiet", "verbose")


@click.group(
    commands=[puzzle.generate for puzzle in PUZZLES],
    epilog=options.example("generate tiles --size 5x5 --seed 1", "generate klotski --length 100"),
)
def generate() -> None:
    """Make a new puzzle. It is printed, or saved with -o."""


@options.command(
    short_help="Verify an answer by the rules alone.",
    epilog=options.example("check instance.txt solution.txt", "check ane-rouge certificate.json"),
)
@click.argument("puzzle", type=options.FILE)
@click.argument("answer", type=options.FILE, required=False)
@options.input_format
@options.size
@options.group(*(puzzle.checking for puzzle in PUZZLES))
@options.flag("--strict", help="Call an answer wrong if it changes the puzzle's options.")
@options.output
@options.answering("puzzle", "answer", "start")
def check(_: Output, puzzle: str, answer: str | None, **given: Any) -> csolve.Answer:
    """Verify a board, a plan, a certificate, a parent or a find by the rules alone.

    It exits 0 for a right answer and 1 for a wrong one. A JSON answer brings its own options.
    A find of `life search` may be given alone.
    """
    return csolve.check(puzzle, answer, **options.pick(given, *given.keys() - _OF_OUTPUT))


@options.command(
    short_help="Read an outside solver's reply.",
    epilog=options.example("decode plan.cnf reply.txt"),
)
@click.argument("formula", type=options.FILE)
@click.argument("reply", type=options.FILE)
@options.output
@options.answering("formula", "reply")
def decode(_: Output, formula: str, reply: str, **given: Any) -> csolve.Answer:
    """Turn an outside solver's reply to an exported formula into a verified answer."""
    return csolve.decode(formula, reply)


@options.command(epilog=options.example("examples", "examples ane-rouge"))
@click.argument("name", required=False)
@options.flag("--json", "as_json", help="Print one JSON object.")
def examples(name: str | None, as_json: bool) -> None:
    """List the built-in puzzles, or print one."""
    import json

    from csolve.cli.console import terminal_of

    text = None if name is None else csolve.example(name)
    listed = [entry for entry in csolve.examples() if name in (None, entry.name)]
    if as_json:
        entries = [entry._asdict() | {"text": csolve.example(entry.name)} for entry in listed]
        click.echo(json.dumps({"format": 1, "examples": entries}))
    elif text is not None:
        click.echo(text, nl=False)
    else:
        size, width = max(len(entry.name) for entry in listed) + 2, terminal_of(sys.stdout).width
        for entry in listed:
            start = f"{entry.name:{size}}{entry.puzzle:9}"
            click.echo(
                textwrap.fill(
                    entry.summary,
                    max(width, size + 30),
                    initial_indent=start,
                    subsequent_indent=" " * len(start),
                )
            )


commands = (generate, check, decode, examples)
