"""The commands that solve nothing: `check`, `decode` and `examples`."""

from __future__ import annotations

from typing import Any

import click

import csolve
from csolve.cli import options

_DEFINING = (
    "input_format",
    "size",
    "sides",
    "rotate",
    "frame",
    "start",
    "metric",
    "max_moves",
    "rule",
    "edge",
    "generations",
)


@click.command(
    short_help="Verify an answer by the rules alone.",
    epilog=options.example("check instance.txt solution.txt", "check ane-rouge certificate.json"),
)
@click.argument("puzzle", type=options.FILE)
@click.argument("answer", type=options.FILE)
@options.input_format
@options.size
@options.tile_reading
@options.metric
@options.number("--max-moves", help="The plan may have at most N moves.")
@options.life_rules
@options.number(
    "--generations", metavar="K", help="The answer is K generations before the pattern."
)
@options.output
def check(puzzle: str, answer: str, **given: Any) -> None:
    """Verify a board, a plan, a certificate or a parent by the rules alone.

    It exits 0 for a right answer and 1 for a wrong one. A JSON answer brings its own options.
    """
    from csolve.cli.output import Output
    from csolve.formats.tiles.lists import parse_pin

    with Output(given, puzzle, answer, given["start"]) as out:
        pins = tuple(map(parse_pin, given["pins"]))
        out.finish(
            csolve.check(puzzle, answer, pins=pins, **{name: given[name] for name in _DEFINING})
        )


@click.command(
    short_help="Read an outside solver's reply.",
    epilog=options.example("decode plan.cnf reply.txt"),
)
@click.argument("formula", type=options.FILE)
@click.argument("reply", type=options.FILE)
@options.output
def decode(formula: str, reply: str, **given: Any) -> None:
    """Turn an outside solver's reply to an exported formula into a verified answer."""
    from csolve.cli.output import Output

    with Output(given, formula, reply) as out:
        out.finish(csolve.decode(formula, reply))


@click.command(epilog=options.example("examples", "examples ane-rouge"))
@click.argument("name", required=False)
@options.flag("--json", "as_json", help="Print one JSON object.")
def examples(name: str | None, as_json: bool) -> None:
    """List the built-in puzzles, or print one."""
    import json
    import sys
    import textwrap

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
