"""`csolve klotski`, `csolve census` and `csolve generate klotski`."""

from __future__ import annotations

import re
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


def _parse_length(text: str) -> int | tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,9})(?:(?:\.\.|-)([0-9]{1,9}))?", text.replace(" ", ""))
    if not match:
        raise ValueError(f"{text!r} is not a number or a range, such as 30 or 10..40")
    return (int(match[1]), int(match[2])) if match[2] else int(match[1])


_LEVELS = (
    Option(
        "length", "The moves of a shortest plan.", kind=list, metavar="N|A..B", parse=_parse_length
    ),
    Option("levels", "Make N different levels, spread from A to B. [default: up to 10]", kind=int),
    Option("hardest", "Look for the longest optimum."),
    Option("vary", "Take any number of each kind of piece that the goal does not name."),
    Option("minimal", "Have no piece without which the optimum is the same."),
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
    *_LEVELS,
    SIZE,
    *options.LIMITS,
    *options.OUTPUT,
    name="klotski",
    family="klotski",
    examples=[
        "generate klotski --length 100",
        "generate klotski pennant --length 30 --metric move",
        "generate klotski rush-hour-51 --vary --length 10..40 --picture book.pdf",
        "generate klotski rush-hour-51 --vary --hardest --timeout 60",
    ],
)
def generate(run: Invocation) -> csolve.Answer:
    """Make sliding-block levels, of the classic pieces or those of FILE."""
    given = run.given
    puzzle = _load_pieces(given)
    size = (puzzle.rows, puzzle.columns) if puzzle else _CLASSIC_SIZE
    if given["size"] not in (None, size):
        raise click.UsageError("for another --size, give a FILE with that board and its pieces")
    asked = given.pick((*_PIECE_SET, *_LEVELS))
    is_one_board = isinstance(given["length"], int) and given["levels"] in (None, 1)
    on_level = None if is_one_board else partial(_on_level, run, [])
    return csolve.generate_klotski(
        puzzle=puzzle, settings=run.settings(), on_level=on_level, **asked
    )


def _on_level(run: Invocation, shown: list[csolve.Level], answer: csolve.GeneratedKlotski) -> None:
    """`shown` has the earlier levels."""
    from csolve.formats.klotski.packs import on_one_line

    level = next(level for level in answer.levels if not any(level is old for old in shown))
    shown.append(level)
    run.improved(answer, f"{level.length} {level.puzzle.metric}s: {on_one_line(level.puzzle)}")


commands = (klotski, census)
checking = (*READING, *JUDGING)
