"""`csolve klotski`, `csolve census` and `csolve generate klotski`."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, get_args

import click

import csolve
from csolve.base.option import SIZE, File, Option, Section, file_option
from csolve.cli import options
from csolve.cli.command import command, file_argument
from csolve.cli.files import one_file
from csolve.cli.given import Given
from csolve.puzzles.klotski.options import AFTER, JUDGING, MAX_MOVES, METRIC, READING, StrategyName
from csolve.solvers.klotski import engines

if TYPE_CHECKING:
    from csolve.cli.invocation import Invocation

_CLASSIC_SIZE = (5, 4)
_BOUND = (MAX_MOVES._replace(help="Look no further than N moves of the metric."), METRIC, AFTER)
_QUESTION = (
    options.for_engines(
        "strategy",
        "How SAT raises the bound. [default: auto]",
        choices=get_args(StrategyName),
        for_solving=True,
    ),
    Option(
        "any_plan",
        "Stop soon after the first plan, shortest or not.",
        flags=("--any",),
        for_solving=True,
    ),
    Option("count", "Count the shortest plans.", for_solving=True),
    options.SOLUTIONS,
    Option("hint", "Show only the next move, and how many are left.", for_solving=True),
    options.WHY,
)


@command(
    *options.FILES,
    file_option(
        "named_file",
        File.PUZZLE,
        "The same as the argument FILE.",
        section=Section.READING,
        flags=("-f", "--file"),
    ),
    *READING,
    *_BOUND,
    *_QUESTION,
    file_option(
        "certificate",
        File.RESULT,
        "Write layers that 'csolve check' verifies with no solver.",
        section=Section.EXPORTS,
    ),
    *options.engines(engines.PLAN),
    *options.LIMITS,
    options.CHECKPOINT,
    *options.EXPORTS,
    *options.OUTPUT,
    options.WATCH,
    family="klotski",
    short_help="Find a shortest plan for a sliding-block puzzle.",
    examples=[
        "klotski ane-rouge --metric move",
        "klotski grid.txt --max-moves 120",
        "klotski zou-tou-wu-lu --why",
        "klotski grid.txt --after played.txt --hint",
        "klotski grid.txt --max-moves 20 --dimacs plan.cnf",
    ],
)
def klotski(run: Invocation) -> csolve.Answer:
    """Find a shortest plan for a sliding-block puzzle, and prove that it is shortest."""
    from csolve.cli.exporting import export_if_asked
    from csolve.render.klotski.text import frames, preview

    given = run.given
    reading = given.pick(READING)
    asked = given.pick((*_BOUND, *_QUESTION))
    asked["certificate"] = bool(given["certificate"])
    file = one_file(run, partial(csolve.solve_klotski, **asked), reading)
    puzzle = csolve.load_klotski(file, **reading)
    export_if_asked(run, partial(csolve.export_klotski, puzzle, **given.pick(_BOUND)))
    run.view.painter = preview
    answer = csolve.solve_klotski(puzzle, run.settings(), on_plan=partial(_on_plan, run), **asked)
    if given["certificate"]:
        run.also_save = partial(_save_certificate, run, answer)
    if given["watch"]:
        run.view.play(lambda terminal: frames(terminal, answer.position, answer.moves or ()))
    return answer


def _on_plan(run: Invocation, answer: csolve.KlotskiAnswer) -> None:
    if not answer.optimal:
        plan = f"a plan of {answer.length} {answer.metric}s"
        run.improved(answer, f"{plan}; at least {answer.lower_bound} are needed")


def _save_certificate(run: Invocation, answer: csolve.KlotskiAnswer) -> None:
    if not csolve.save_certificate(answer, run.given["certificate"]):
        run.view.say("No certificate was written: there is no verdict.")


_PIECE_SET = (
    METRIC,
    Option(
        "rotate",
        "Let pieces lie any way. [default: only without FILE]",
        section=Section.READING,
        negatable=True,
    ),
)
_CENSUS = (
    *_PIECE_SET,
    Option("hardest", "Show the N hardest boards; -o saves the first.", kind=int, default=0),
    Option("reachable", "Keep only the boards that the start can reach."),
)


def _load_pieces(given: Given) -> csolve.KlotskiPuzzle | None:
    if given["file"] is None:
        return None
    return csolve.load_klotski(given["file"], **given.pick(READING))


@command(
    file_argument(required=False),
    *READING,
    *_CENSUS,
    *options.LIMITS,
    *options.OUTPUT,
    family="klotski",
    examples=["census --hardest 3", "census pennant --reachable --metric move"],
)
def census(run: Invocation) -> csolve.Answer:
    """Count every arrangement of a piece set, by distance to the goal.

    Without FILE it takes the classic set: one 2x2, five dominoes and four 1x1 on a 5x4 board.
    """
    return csolve.census(_load_pieces(run.given), run.settings(), **run.given.pick(_CENSUS))


@command(
    file_argument(required=False),
    *READING,
    *_PIECE_SET,
    Option(
        "length",
        "The number of moves in its shortest plan.",
        kind=int,
        click_settings={"required": True},
    ),
    SIZE,
    *options.LIMITS,
    *options.OUTPUT,
    name="klotski",
    family="klotski",
    examples=[
        "generate klotski --length 100",
        "generate klotski pennant --length 30 --metric move",
    ],
)
def generate(run: Invocation) -> csolve.Answer:
    """Make a sliding-block board, of the classic pieces or those of FILE."""
    given = run.given
    puzzle = _load_pieces(given)
    size = (puzzle.rows, puzzle.columns) if puzzle else _CLASSIC_SIZE
    if given["size"] not in (None, size):
        raise click.UsageError("for another --size, give a FILE with that board and its pieces")
    asked = given.pick(_PIECE_SET)
    return csolve.generate_klotski(given["length"], puzzle, run.settings(), **asked)


commands = (klotski, census)
checking = (*READING, *JUDGING)
