"""`csolve klotski`, `csolve census` and `csolve generate klotski`."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

import click

import csolve
from csolve.cli import options
from csolve.cli.options import pick

if TYPE_CHECKING:
    from csolve.cli.output import Output

_metric = click.option(
    "--metric",
    type=click.Choice(["step", "slide", "move"]),
    help="One move is one cell, one straight line, or any path. [default: step]",
)
_goal = click.option(
    "--goal",
    type=click.Choice(["gap-last", "gap-first"]),
    help="The goal of a number puzzle. [default: gap-last]",
)
_piece_set = options.group(
    click.argument("file", type=options.FILE, required=False),
    options.input_format,
    _goal,
    _metric,
    click.option(
        "--rotate/--no-rotate",
        default=None,
        help="Let pieces lie any way. [default: only without FILE]",
    ),
)
checking = options.group(
    _goal, _metric, options.number("--max-moves", help="The plan may have at most N moves.")
)


def _load(file: str | None, given: dict[str, Any]) -> csolve.KlotskiPuzzle | None:
    return (
        None if file is None else csolve.load_klotski(file, **pick(given, "input_format", "goal"))
    )


@options.command(
    short_help="Find a shortest plan for a sliding-block puzzle.",
    epilog=options.example(
        "klotski ane-rouge --metric move",
        "klotski grid.txt --max-moves 120",
        "klotski grid.txt --max-moves 20 --dimacs plan.cnf",
    ),
)
@options.files
@options.file("-f", "--file", "named_file", help="The same as the argument FILE.")
@options.input_format
@_goal
@options.number("--max-moves", help="Look no further than N moves of the metric.")
@_metric
@click.option(
    "--strategy",
    type=click.Choice(["auto", "frontier", "unroll"]),
    help="How SAT raises the bound. [default: auto]",
)
@options.flag("--any", "any_plan", help="Stop soon after the first plan, shortest or not.")
@options.flag("--count", help="Count the shortest plans.")
@options.solutions
@options.file("--certificate", help="Write layers that 'csolve check' verifies with no solver.")
@options.engines("klotski")
@options.limits
@options.exports
@options.output
@options.watch
@options.answering("files", "named_file", family="klotski")
def klotski(
    out: Output, files: tuple[str, ...], named_file: str | None, **given: Any
) -> csolve.Answer:
    """Find a shortest plan for a sliding-block puzzle, and prove that it is shortest."""
    from csolve.render.klotski.text import frames, preview

    bounds, path = pick(given, "metric", "max_moves"), given["certificate"]
    asked = pick(given, "strategy", "count", "solutions", "any_plan")
    solve = partial(csolve.solve_klotski, certificate=bool(path), **bounds, **asked)
    reading, files = pick(given, "input_format", "goal"), (*files, *filter(None, [named_file]))
    puzzle = csolve.load_klotski(options.one_file(out, "klotski", files, solve, reading), **reading)
    out.export_if_asked(partial(csolve.export_klotski, puzzle, **bounds))
    out.view.painter = preview

    def improved(news: csolve.KlotskiAnswer) -> None:
        if not news.optimal:
            plan = f"a plan of {news.length} {news.metric}s"
            out.improved(news, f"{plan}; at least {news.lower_bound} are needed")

    answer = partial(solve, on_plan=improved)(puzzle, out.settings())

    def save_certificate() -> None:
        if path and not csolve.save_certificate(answer, path):
            out.view.say("No certificate was written: there is no verdict.")

    out.also_save = save_certificate
    if given["watch"]:
        out.view.play(lambda terminal: frames(terminal, answer.puzzle, answer.moves or ()))
    return answer


@options.command(
    epilog=options.example("census --hardest 3", "census pennant --reachable --metric move")
)
@_piece_set
@options.number("--hardest", default=0, help="Show the N hardest boards; -o saves the first.")
@options.flag("--reachable", help="Keep only the boards that the start can reach.")
@options.limits
@options.output
@options.answering("file", family="klotski")
def census(out: Output, file: str | None, **given: Any) -> csolve.Answer:
    """Count every arrangement of a piece set, by distance to the goal.

    Without FILE it takes the classic set: one 2x2, five dominoes and four 1x1 on a 5x4 board.
    """
    asked = pick(given, "metric", "hardest", "rotate", "reachable")
    return csolve.census(_load(file, given), out.settings(), **asked)


@options.command(
    "klotski",
    epilog=options.example(
        "generate klotski --length 100", "generate klotski pennant --length 30 --metric move"
    ),
)
@_piece_set
@options.number("--length", required=True, help="The number of moves in its shortest plan.")
@options.size
@options.limits
@options.output
@options.answering("file", family="klotski")
def generate(out: Output, file: str | None, length: int, **given: Any) -> csolve.Answer:
    """Make a sliding-block board, of the classic pieces or those of FILE."""
    puzzle = _load(file, given)
    if given["size"] not in (None, (puzzle.rows, puzzle.columns) if puzzle else (5, 4)):
        raise click.UsageError("for another --size, give a FILE with that board and its pieces")
    return csolve.generate_klotski(
        length, puzzle, out.settings(), **pick(given, "metric", "rotate")
    )


commands = (klotski, census)
