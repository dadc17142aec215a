"""A puzzle's formats are a table. The first row that recognises a file reads it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from csolve.base.arguments import require_among
from csolve.base.errors import UnrecognisedError


class Format(NamedTuple):
    """`recognise` and `read` take the file in the form that its puzzle's formats share.

    `write` saves a puzzle under a name that ends in one of `suffixes`.
    """

    name: str
    title: str
    recognise: Callable[[Any], object]
    read: Callable[..., Any]
    write: Callable[..., str] | None = None
    suffixes: tuple[str, ...] = ()


def choose(formats: Sequence[Format], content: object, input_format: str | None) -> Format:
    names = [row.name for row in formats]
    require_among(names, input_format=input_format)
    for row in formats:
        if row.name == input_format if input_format else row.recognise(content):
            return row
    raise UnrecognisedError(f"the format is not recognised: those read here are {', '.join(names)}")


def writer(formats: Sequence[Format], suffix: str, default: str) -> Callable[..., str]:
    named = [row for row in formats if suffix in row.suffixes]
    return next(
        row.write for row in named or formats if row.write and (named or row.name == default)
    )
