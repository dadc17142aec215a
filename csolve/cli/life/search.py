"""`csolve life search`."""

from __future__ import annotations

import re
from functools import partial
from typing import TYPE_CHECKING, Any

import click

import csolve
from csolve.cli import options
from csolve.cli.life.common import conditions, rules, solving
from csolve.cli.options import pick

if TYPE_CHECKING:
    from csolve.cli.output import Output


class Shift(click.ParamType):  # type: ignore[type-arg]
    name = "down,right"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if not (match := re.fullmatch(r"\(?([-+]?[0-9]{1,12}), ?([-+]?[0-9]{1,12})\)?", value)):
            self.fail(f"{value!r} is not cells down and cells right, such as 1,0", param, ctx)
        return int(match[1]), int(match[2])


@options.command(
    short_help="Find a still life, an oscillator or a spaceship.",
    epilog=options.example(
        "life search --size 4x4 --period 4 --shift 1,1",
        "life search --size 15x15 --period 3 --symmetry D8",
        "life search --size 7x7 --largest",
    ),
)
@click.argument("file", type=options.FILE, required=False)
@click.option("--size", type=options.Size(), help="The box that holds one whole period.")
@options.number("--period", metavar="P", help="Generation P is generation 0 again. [default: 1]")
@click.option("--shift", type=Shift(), help="How far it moves in one period.")
@click.option(
    "--transform",
    metavar="NAME",
    help="What one period does before the shift: flip-rows, flip-columns, transpose, "
    "anti-transpose, turn-90, turn-180 or turn-270.",
)
@options.flag("--subperiods", help="Allow a pattern that repeats sooner.")
@conditions
@rules
@options.flag("--smallest", help="Find the fewest live cells in generation 0.")
@options.flag("--largest", help="Find the most live cells in generation 0.")
@options.solutions
@options.flag("--distinct", help="List one of those that differ by a shift, turn, flip or phase.")
@options.flag("--count", help="Count the solutions, and the distinct ones.")
@options.engines("life search")
@solving
@options.wcnf
@options.output
@options.answering("file", family="life")
def search(out: Output, file: str | None, **given: Any) -> csolve.Answer:
    """Find a still life, an oscillator or a spaceship in a box.

    With FILE, complete a search pattern of Logic Life Search. It need not repeat: only the options
    that are given add conditions.
    """
    from csolve.formats.life.search import OPTIONS, make_search

    stated = pick(given, *OPTIONS) | {"subperiods": given["subperiods"] or None}
    puzzle = make_search(**stated) if file is None else csolve.load_search(file, **stated)
    asked = pick(given, "smallest", "largest", "count")
    out.export_if_asked(partial(csolve.export_search, puzzle, **asked), heeds=("count",))

    def improved(answer: csolve.SearchAnswer) -> None:
        out.improved(answer, f"population {answer.pattern and answer.pattern.population}")

    shown = out.stream if given["solutions"] else None
    return csolve.search_life(
        puzzle,
        out.settings(),
        on_find=improved if given["smallest"] or given["largest"] else shown,
        **asked | pick(given, "solutions", "distinct"),
    )
