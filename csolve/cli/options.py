"""The options that several puzzles share, in groups that a command picks from."""

import re
from collections.abc import Callable
from functools import partial, wraps
from typing import Any

import click

from csolve import catalog
from csolve.cli.sections import Command

Decorator = Callable[[Any], Any]
command = partial(click.command, cls=Command)
FILE = click.Path()  # csolve reports a missing file itself, since a name may be built in


class Size(click.ParamType):  # type: ignore[type-arg]
    name = "RxC"

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return self.name

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if not (match := re.fullmatch(r"([0-9]{1,12})(?:[xX*]([0-9]{1,12}))?", value)):
            self.fail(f"{value!r} is not rows x columns, such as 4x5", param, ctx)
        return int(match[1]), int(match[2] or match[1])


class Bytes(click.ParamType):  # type: ignore[type-arg]
    name = "size"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        match = re.fullmatch(r"([0-9]{1,15}(?:\.[0-9]+)?) ?(?:([kmgt])i?)?b?", value.lower())
        if not match:
            self.fail(f"{value!r} is not a size such as 500M or 2G", param, ctx)
        return int(float(match[1]) * 1024 ** " kmgt".index(match[2] or " "))


def group(*decorators: Decorator) -> Decorator:
    def apply(function: Any) -> Any:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return apply


def flag(*names: str, help: str) -> Decorator:
    return click.option(*names, is_flag=True, help=help)


def file(*names: str, help: str) -> Decorator:
    return click.option(*names, type=FILE, metavar="FILE", help=help)


def number(*names: str, help: str, metavar: str = "N", **more: Any) -> Decorator:
    return click.option(*names, type=int, help=help, metavar=metavar, **more)


def example(*commands: str) -> str:
    """An epilog that click leaves unwrapped."""
    return "\b\nExamples:\n" + "\n".join(f"  csolve {command}" for command in commands)


def answering(*inputs: str, family: str = "") -> Decorator:
    """The innermost decorator of a command whose function takes an `Output` and returns an answer.

    `inputs` name the parameters that are files to be read.
    """

    def decorate(function: Callable[..., Any]) -> Callable[..., None]:
        @wraps(function)
        def answer(**given: Any) -> None:
            from csolve.cli.output import Output  # Only now, so that help stays quick.

            with Output(given, inputs, family) as out:
                out.begin()
                out.finish(function(out, **given))

        return answer

    return decorate


def one_file(
    out: Any, kind: str, files: tuple[str, ...], solve: Callable[..., Any], reading: dict[str, Any]
) -> str:
    """The one file to solve. With --batch, this solves them all and ends the command."""
    if files and out.options["batch"]:
        from csolve.cli.batch import run_batch

        run_batch(out, kind, files, solve, reading)
    if len(files) != 1:
        raise click.UsageError(
            "give one FILE, or several with --batch; 'csolve examples' lists some"
        )
    return files[0]


def pick(given: dict[str, Any], *names: str) -> dict[str, Any]:
    return {name: given[name] for name in names}


def engine(task: str, help: str = "A named engine runs alone.") -> Decorator:
    names = click.Choice(catalog.engine_names(task))
    return click.option("--engine", type=names, default="auto", help=f"{help} [default: auto]")


def engines(task: str) -> Decorator:
    return group(
        engine(task),
        click.option("--solver", metavar="NAME", help="A python-sat back end, such as glucose42."),
        click.option(
            "--solver-command", metavar="CMD", help="An outside DIMACS solver, such as cadical."
        ),
    )


input_format = click.option(
    "--input-format", metavar="NAME", help="Read this format, whatever the file looks like."
)
solutions = number("--solutions", help="List up to N different solutions.")
seed = number("--seed", help="Make the result repeatable.")
limits = group(
    click.option(
        "--timeout", type=float, metavar="S", help="Stop after S seconds, with status unknown."
    ),
    click.option("--memory", type=Bytes(), help="Stop at this much memory, such as 2G."),
    number("--jobs", help="Cores to use."),
    seed,
)
splitting = group(
    file("--checkpoint", help="Record finished cubes here, and resume from them."),
    click.option("--cluster", metavar="ADDRESS", help="Run cubes on this Dask scheduler."),
)
exports = group(
    file("--dimacs", help="Write the CNF and stop; - is standard output."),
    file("--cpsat-model", help="Write the CP-SAT model as text and stop."),
    click.option(
        "--symmetry-breaking/--no-symmetry-breaking",
        default=True,
        help="Whether an export may leave out solutions that others stand for.",
    ),
    file("--proof", help="Write a DRAT proof of a 'no', and its formula as FILE.cnf."),
)
icnf = file("--icnf", help="Write the CNF with cubes and stop.")
wcnf = file("--wcnf", help="Write the MaxSAT formula and stop.")
files = group(
    click.argument("files", type=FILE, nargs=-1, metavar="FILE"),
    flag("--batch", help="Solve several files, a folder, or a file with a puzzle on each line."),
)
watch = flag("--watch", help="Show the work live in the terminal.")
output = group(
    flag("--json", "as_json", help="Print one JSON object and nothing else."),
    file("-o", "--output", help="Save the answer: as JSON if FILE ends in .json, else as text."),
    file("--picture", help="Draw it as .svg, .png, .gif or .html."),
    flag("--force", help="Replace files without asking."),
    flag("-q", "--quiet", help="Print the answer only."),
    click.option("--verbose", count=True, help="Log each bound and formula size; twice for more."),
)
size = click.option("--size", type=Size(), help="The board or grid, as rows x columns.")
