"""`csolve klotski` and `csolve census`."""

from __future__ import annotations

from typing import Any

import click

import csolve
from csolve.cli import options


@click.command(
    short_help="Find a shortest plan for a sliding-block puzzle.",
    epilog=options.example(
        "klotski ane-rouge --metric move",
        "klotski grid.txt --max-moves 120",
        "klotski grid.txt --max-moves 20 --dimacs plan.cnf",
    ),
)
@click.argument("file", type=options.FILE, required=False)
@options.file("-f", "--file", "named_file", help="The same as the argument FILE.")
@options.input_format
@options.number("--max-moves", help="Look no further than N moves of the metric.")
@options.metric
@click.option(
    "--strategy",
    type=click.Choice(["auto", "frontier", "unroll"]),
    help="How SAT raises the bound. [default: auto]",
)
@options.flag("--count", help="Count the shortest plans.")
@options.solutions
@options.file("--certificate", help="Write layers that 'csolve check' verifies with no solver.")
@options.engines("sat", "cpsat", "search")
@options.limits
@options.exports
@options.output
@options.watch
def klotski(file: str | None, named_file: str | None, **given: Any) -> None:
    """Find a shortest plan for a sliding-block puzzle, and prove that it is shortest."""
    from csolve.cli.output import Output

    if (source := file or named_file) is None or (file and named_file):
        raise click.UsageError("give one FILE, such as the built-in ane-rouge")
    with Output(given, source) as out:
        puzzle = csolve.load_klotski(source, input_format=given["input_format"])
        bounds = {name: given[name] for name in ("metric", "max_moves")}
        out.export_if_asked(
            lambda *rest, form: csolve.export_klotski(puzzle, *rest, form=form, **bounds)
        )
        asked = {name: given[name] for name in ("strategy", "count", "solutions")}
        certificate = given["certificate"] is not None
        answer = csolve.solve_klotski(
            puzzle, out.settings(), certificate=certificate, **bounds, **asked
        )
        if given["watch"]:
            from csolve.cli.animation import play_plan

            play_plan(out, answer)
        out.finish(answer)


@click.command(
    epilog=options.example("census --hardest 3", "census pennant --reachable --metric move")
)
@click.argument("file", type=options.FILE, required=False)
@options.input_format
@options.metric
@options.number("--hardest", default=0, help="Show the N hardest boards; -o saves the first.")
@click.option(
    "--rotate/--no-rotate",
    default=None,
    help="Let pieces lie any way. [default: only without FILE]",
)
@options.flag("--reachable", help="Keep only the boards that the start can reach.")
@options.limits
@options.output
def census(file: str | None, **given: Any) -> None:
    """Count every arrangement of a piece set, by distance to the goal.

    Without FILE it takes the classic set: one 2x2, five dominoes and four 1x1 on a 5x4 board.
    """
    from csolve.cli.output import Output

    with Output(given, file) as out:
        puzzle = (
            None if file is None else csolve.load_klotski(file, input_format=given["input_format"])
        )
        asked = {name: given[name] for name in ("metric", "hardest", "rotate", "reachable")}
        out.finish(csolve.census(puzzle, out.settings(), **asked))
