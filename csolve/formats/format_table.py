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
    """The format that the user named, or else the first that recognises the content."""
    names = [row.name for row in formats]
    require_among(names, input_format=input_format)
    if input_format:
        return formats[names.index(input_format)]
    for row in formats:
        if row.recognise(content):
            return row
    raise UnrecognisedError(f"the format is not recognised: those read here are {', '.join(names)}")


def writer(formats: Sequence[Format], suffix: str, default: str) -> Callable[..., str]:
    """The writer for this suffix, or else that of the format named `default`."""
    with_suffix = [row for row in formats if suffix in row.suffixes]
    candidates = with_suffix or [row for row in formats if row.name == default]
    return next(row.write for row in candidates if row.write)
