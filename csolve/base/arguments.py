"""Checks on the arguments of the public functions."""

import inspect
from collections.abc import Callable, Collection, Iterable
from os import PathLike
from typing import Any, TypeVar

from csolve.base.errors import OptionError
from csolve.base.text import with_newlines

F = TypeVar("F", bound=Callable[..., Any])


def with_keywords(names: Iterable[str]) -> Callable[[F], F]:
    """For a function whose last parameter, `**others`, takes just these names.

    Its signature then lists each of them, so `help` shows an option as soon as it has a record.

    >>> @with_keywords(["wrap", "reuse"])
    ... def load(path, *, wrap=None, **others): ...
    >>> print(inspect.signature(load))
    (path, *, wrap=None, reuse=None)
    """

    def decorate(function: Any) -> Any:
        signature = inspect.signature(function)
        *parameters, _others = signature.parameters.values()
        for name in names:
            if name not in signature.parameters:
                keyword = inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None)
                parameters.append(keyword)
        function.__signature__ = signature.replace(parameters=parameters)
        return function

    return decorate


def require_at_least(least: int, /, **arguments: int | None) -> None:
    for name, value in arguments.items():
        if value is not None and not is_whole_number(value):
            raise OptionError(f"`{name}` must be a whole number, not {value!r:.40}")
        if value is not None and value < least:
            raise OptionError(f"`{name}` must be at least {least}")


def require_among(choices: Collection[str], **arguments: str | None) -> None:
    for name, value in arguments.items():
        if value is not None and value not in choices:
            raise OptionError(f"unknown `{name}` {value!r}: choose from {', '.join(choices)}")


def require_apart(name: str, **others: object) -> None:
    """Refuse the first of `others` that is set, since none can go with the argument `name`."""
    for other, value in others.items():
        if value is not None and value is not False:
            raise OptionError(f"`{name}` cannot go with `{other}`")


def require_type(kind: type, loader: str, **arguments: object) -> None:
    """Refuse a name, a path or another kind of puzzle. `loader` is the function that reads one."""
    for name, value in arguments.items():
        if not isinstance(value, kind):
            advice = f"{loader}({value!r})" if isinstance(value, str | PathLike) else loader
            raise OptionError(
                f"`{name}` must be a {kind.__name__}, not {type(value).__name__}: "
                f"get one from csolve.{advice}"
            )


def text_to_parse(text: object, loader: str) -> str:
    """For the `parse_` functions. `loader` is the function that takes a file instead."""
    if not isinstance(text, str):
        kind = type(text).__name__
        raise OptionError(f"`text` must be a string, not {kind}: for a file, use csolve.{loader}")
    return with_newlines(text)


def whole_numbers(name: str, values: Any, count: int) -> tuple[int, ...]:
    """These values as plain integers, also where numpy holds them.

    >>> whole_numbers("size", [4, 5], 2)
    (4, 5)
    """
    numbers = tuple(values) if isinstance(values, Iterable) else ()
    if len(numbers) != count or not all(map(is_whole_number, numbers)):
        subject = f"`{name}`" if name.isidentifier() else name
        raise OptionError(f"{subject} must be {count} whole numbers, not {values!r:.40}")
    return tuple(map(int, numbers))


def is_whole_number(value: object) -> bool:
    if type(value) is int:  # The test below is slow, and each side of each tile comes here.
        return True
    return hasattr(value, "__index__") and not isinstance(value, bool | Iterable)
