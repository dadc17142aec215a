"""The options that several Life commands share."""

import re
from typing import Any

import click

from csolve.cli import options


class Population(click.ParamType):  # type: ignore[type-arg]
    name = "N|A..B"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        match = re.fullmatch(r"([0-9]{1,12})?(\.\.([0-9]{1,12})?)?", value.replace(" ", ""))
        if not (match and (match[1] or match[3])):
            self.fail(
                f"{value!r} is not a count or a range, such as 12, 10..20 or ..20", param, ctx
            )
        least, most = (int(n) if n else None for n in (match[1], match[3]))
        return least, most if match[2] else least


rules = options.group(
    click.option(
        "--rule",
        metavar="RULE",
        help="Such as B36/S23, B2-a/S12 or B2/S34H. [default: the file's, or B3/S23]",
    ),
    click.option(
        "--edge", type=click.Choice(["plane", "dead", "torus"]), help="What lies beyond the grid."
    ),
)
conditions = options.group(
    click.option("--symmetry", metavar="NAME", help="C2, C4, D2-, D2|, D2\\, D2/, D4+, D4X or D8."),
    click.option(
        "--population",
        type=Population(),
        help="The live cells of the first generation; A or B may be left out.",
    ),
)
solving = options.group(options.limits, options.splitting, options.exports, options.icnf)
