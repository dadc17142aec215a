"""What the user typed: the values of one command's options and arguments."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from csolve.base.option import File, Option, Section

# How the library's messages name an argument: `name`, or `name="value"`.
_ARGUMENT = re.compile(r'`(\w+)(?:="([\w-]+)")?`')


class Given:
    """`options` are the records by name, in the order of the command's help."""

    def __init__(self, options: Iterable[Option], values: Mapping[str, Any]) -> None:
        in_order = sorted(options, key=lambda option: list(Section).index(option.section))
        self.options = {option.name: option for option in in_order}
        self._values = values

    def __getitem__(self, name: str) -> Any:
        return self._values[name]

    def get(self, name: str, default: object = None) -> Any:
        """For an option that some commands do not have."""
        return self._values.get(name, default)

    def pick(self, options: Iterable[Option]) -> dict[str, Any]:
        """As keyword arguments for the library."""
        return {option.name: self._values[option.name] for option in options}

    def printing(self) -> dict[str, Any]:
        """The options that `csolve.draw` takes, where they are set."""
        values = {name: self.get(name) for name in ("paper", "card_size", "art")}
        return {name: value for name, value in values.items() if value is not None}

    def paths(self, *uses: File) -> dict[str, str]:
        """The files that are named for these uses, by option."""
        named = self.pick(option for option in self.options.values() if option.file in uses)
        return {name: path for name, path in named.items() if path is not None}

    def inputs(self) -> list[str]:
        """Every file that the command reads. All arguments are such files."""
        paths = list(self.paths(File.PUZZLE, File.INPUT).values())
        for name, value in self._values.items():
            if name not in self.options and value is not None:
                paths += [value] if isinstance(value, str) else value
        return paths

    def with_flags(self, message: str) -> str:
        """A message of the library, with this command's flags in place of its arguments."""

        def flag(match: re.Match[str]) -> str:
            name, value = match.groups("")
            if name == "form":  # Each form of export is an option of its own.
                return f"--{value}"
            if name not in self.options:
                return match[0]
            return f"{self.options[name].flag} {value}".strip()

        return _ARGUMENT.sub(flag, message)
