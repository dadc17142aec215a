"""The commands that serve every puzzle: `generate`, `check`, `decode`, `draw` and `examples`."""

from __future__ import annotations

import sys
import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

import csolve
from csolve.base.option import SIZE, File, Option, Section, file_option
from csolve.cli import klotski, life, options, tiles
from csolve.cli.command import ClickOption, Command, command, epilog, file_argument

if TYPE_CHECKING:
    from csolve.cli.invocation import Invocation
    from csolve.formats.examples import Example

PUZZLES = (tiles, klotski, life)  # Each has `commands`, `generate` and `checking`.
# The options of `check`. One that several puzzles have appears once.
_CHECKING = {option.name: option for puzzle in PUZZLES for option in puzzle.checking}.values()
# The options of `draw`, which say how to read a puzzle's file.
_READING = [
    SIZE._replace(section=Section.READING),
    *(option for option in _CHECKING if option.section is Section.READING and not option.file),
]
_KIND_WIDTH = 9
_LEAST_WIDTH_AFTER_NAME = 30


@click.group(
    commands=[puzzle.generate for puzzle in PUZZLES],
    epilog=epilog("generate tiles --size 5x5 --seed 1", "generate klotski --length 100"),
)
def generate() -> None:
    """Make a new puzzle. It is printed, or saved with -o."""


@command(
    file_argument("puzzle"),
    file_argument("answer", required=False),
    *_CHECKING,
    Option("strict", "Call an answer wrong if it changes the puzzle's options."),
    *options.OUTPUT,
    short_help="Verify an answer by the rules alone.",
    examples=["check instance.txt solution.txt", "check ane-rouge certificate.json"],
)
def check(run: Invocation) -> csolve.Answer:
    """Verify a board, a plan, a certificate, a parent or a find by the rules alone.

    It exits 0 for a right answer and 1 for a wrong one. A JSON answer brings its own options.
    A find of `life search` may be given alone.
    """
    given = run.given
    stated = given.pick(_CHECKING)
    return csolve.check(given["puzzle"], given["answer"], strict=given["strict"], **stated)


@command(
    file_argument("formula"),
    file_argument("reply"),
    *options.OUTPUT,
    short_help="Read an outside solver's reply.",
    examples=["decode plan.cnf reply.txt"],
)
def decode(run: Invocation) -> csolve.Answer:
    """Turn an outside solver's reply to an exported formula into a verified answer."""
    return csolve.decode(run.given["formula"], run.given["reply"])


@command(
    file_argument(),
    file_option(
        "picture",
        File.RESULT,
        "The picture: .svg, .png, .gif, .html or .pdf.",
        flags=("-o", "--output", "--picture"),
        click_settings={"required": True},
    ),
    Option(
        "kind",
        "The kind of puzzle, if its file leaves that open.",
        kind=str,
        section=Section.READING,
        choices=("tiles", "klotski", "life"),
    ),
    *options.PRINTING,
    *_READING,
    options.JSON,
    *options.MESSAGES,
    short_help="Draw a puzzle without its solution.",
    examples=["draw farmyard --card-size 60 -o cards.pdf", "draw pennant -o play.html"],
)
def draw(run: Invocation) -> csolve.Answer:
    """Draw a puzzle without its solution.

    Tiles become cards to print and cut out. Sliding blocks show their start and goal. The page of
    either can be played. A Life pattern is drawn as it is.
    """
    from csolve.tasks.drawing import unsolved

    return unsolved(run.given["file"], run.given["kind"], **run.given.pick(_READING))


@click.command(
    cls=Command,
    params=[ClickOption(Option("as_json", "Print one JSON object.", flags=("--json",)))],
    epilog=epilog("examples", "examples ane-rouge"),
)
@click.argument("name", required=False)
def examples(name: str | None, as_json: bool) -> None:
    """List the built-in puzzles, or print one."""
    import json

    text = None if name is None else csolve.example(name)
    listed = [entry for entry in csolve.examples() if name in (None, entry.name)]
    if as_json:
        entries = [entry._asdict() | {"text": csolve.example(entry.name)} for entry in listed]
        click.echo(json.dumps({"format": 1, "examples": entries}))
    elif text is not None:
        click.echo(text, nl=False)
    else:
        _print_table(listed)


def _print_table(entries: Sequence[Example]) -> None:
    from csolve.cli.output.console import terminal_of

    name_width = max(len(entry.name) for entry in entries) + 2
    width = max(terminal_of(sys.stdout).width, name_width + _LEAST_WIDTH_AFTER_NAME)
    for entry in entries:
        start = f"{entry.name:{name_width}}{entry.puzzle:{_KIND_WIDTH}}"
        indent = " " * len(start)
        click.echo(
            textwrap.fill(entry.summary, width, initial_indent=start, subsequent_indent=indent)
        )


commands = (generate, check, decode, draw, examples)
