"""Makes click commands from the records of their options."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import click

from csolve.base.errors import InputError
from csolve.base.option import Option, Section
from csolve.cli.given import Given
from csolve.solvers.engine import Engine

if TYPE_CHECKING:
    from csolve.cli.invocation import Invocation
    from csolve.tasks.answer import Answer

    Answering = Callable[[Invocation], Answer]

_PATH = click.Path()  # csolve reports a missing file itself, since a name may be built in.


def file_argument(name: str = "file", **settings: Any) -> click.Argument:
    return click.Argument([name], type=_PATH, **settings)


def epilog(*examples: str) -> str:
    """The mark at its start keeps click from wrapping it."""
    return "\b\nExamples:\n" + "\n".join(f"  csolve {example}" for example in examples)


def command(
    *parameters: click.Argument | Option,
    examples: Sequence[str],
    family: str = "",
    name: str | None = None,
    short_help: str | None = None,
    inline: Engine | None = None,
) -> Callable[[Answering], click.Command]:
    """A command whose function returns an answer, which is then saved, drawn and printed."""
    options = [one for one in parameters if isinstance(one, Option)]
    arguments = [one for one in parameters if isinstance(one, click.Argument)]

    def decorate(function: Answering) -> click.Command:
        def answer(**values: Any) -> None:
            from csolve.cli.invocation import Invocation  # Only now, so that help stays quick.

            with Invocation(Given(options, values), family) as run:
                run.begin(inline)
                run.finish(function(run))

        return Command(
            name or function.__name__,
            callback=answer,
            params=[*arguments, *map(ClickOption, options)],
            help=function.__doc__,
            short_help=short_help,
            epilog=epilog(*examples),
        )

    return decorate


class _Parsed(click.ParamType):  # type: ignore[type-arg]
    name = "text"

    def __init__(self, parse: Callable[[str], object]) -> None:
        self._parse = parse

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self._parse(value)
        except InputError:  # It is worded as a whole message already.
            raise
        except ValueError as error:
            self.fail(str(error), param, ctx)


class ClickOption(click.Option):
    def __init__(self, option: Option) -> None:
        self.section = option.section
        flags = option.flags or (option.flag,)
        if option.negatable:
            flags = (f"{option.flag}/--no-{option.flag.removeprefix('--')}",)
        settings = _click_settings(option) | dict(option.click_settings)
        super().__init__([*flags, option.name], help=option.help, **settings)


def _click_settings(option: Option) -> dict[str, Any]:
    if option.negatable:
        return {"default": option.default}
    if option.kind is bool:
        return {"is_flag": True}
    settings: dict[str, Any] = {"type": _click_type(option), "metavar": option.metavar}
    if option.kind is int and option.metavar is None:
        settings["metavar"] = "N"
    if option.default is not None:
        settings["default"] = option.default
    return settings


def _click_type(option: Option) -> Any:
    if option.file:
        return _PATH
    if option.parse:
        return _Parsed(option.parse)
    return click.Choice(option.choices) if option.choices else option.kind


class Command(click.Command):
    """Its help has the options in sections."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows: dict[Section, list[tuple[str, str]]] = {section: [] for section in Section}
        for parameter in self.get_params(ctx):
            if isinstance(parameter, click.Option) and (row := parameter.get_help_record(ctx)):
                rows[self._section_of(parameter)].append(row)
        for section in Section:
            if rows[section]:
                with formatter.section(section.value):
                    formatter.write_dl(rows[section], col_max=24)

    def _section_of(self, option: click.Option) -> Section:
        """A command that reads no file has its puzzle's rules among the common options."""
        if not isinstance(option, ClickOption):  # It is click's own --help.
            return Section.COMMON
        reads_file = any(isinstance(parameter, click.Argument) for parameter in self.params)
        if option.section is Section.READING and not reads_file:
            return Section.COMMON
        return option.section
