"""Loads a Life search from its files."""

import os
from typing import Any

from csolve.base.errors import UnrecognisedError
from csolve.base.files import FileName, naming_file, read_text
from csolve.formats.life.searches.background import parse_background
from csolve.formats.records import Record
from csolve.puzzles.life.searches.life_search import LifeSearch
from csolve.tasks.loading import load


def load_search(source: FileName, *, charset: str | None = None, **options: Any) -> LifeSearch:
    """Read a search pattern. `options` are those of `LifeSearch`, and add conditions.

    `background` may be a file. With a `period` or `stator`, an ordinary pattern will do as well.
    """
    try:
        return load("life search", source, charset=charset, **with_background_read(options))
    except UnrecognisedError as error:
        if "looks like a Life pattern" not in str(error):
            raise
        cause = "to search from a Life pattern, give `period`, or `stator` for an oscillator"
        raise UnrecognisedError(cause, source=error.source) from None


def with_background_read(options: Record) -> Record:
    """The options, with the rows of a background in place of the name of its file."""
    path = options.get("background")
    if not isinstance(path, str | os.PathLike):
        return options
    with naming_file(path):
        return options | {"background": parse_background(read_text(path))}
