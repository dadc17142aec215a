"""Puzzles from a path, standard input (`-`) or a built-in name. A path wins over a name."""

import os
from typing import Any

from csolve import catalog
from csolve.base import limits
from csolve.base.errors import (
    Fault,
    FileError,
    InputError,
    MissingOptionError,
    OptionError,
    TooLargeError,
)
from csolve.base.files import FileName, about, read_text
from csolve.formats.dimacs import MAGIC
from csolve.formats.examples import example, near_miss, paths
from csolve.tasks.family import family_named


def source_text(source: FileName) -> str:
    name = os.fspath(source)
    if name != "-" and not os.path.isfile(name):
        if name in paths():
            return example(name)
        if not os.path.exists(name):
            raise FileError(f"no such file or built-in puzzle{near_miss(name)}", source=name)
    return read_text(source)


def families_of(text: str) -> list[str]:
    """The families whose readers take this text."""
    found = []
    for name in catalog.FAMILIES:
        try:
            family_named(name).parse(text)
        except MissingOptionError:
            pass
        except InputError:
            continue
        found.append(name)
    return found


def load(name: str, source: FileName, **options: Any) -> Any:
    """Read a puzzle of this family. If it belongs to another, the error says so."""
    text = source_text(source)
    with about(source):
        try:
            return family_named(name).parse(text, **options)
        except InputError as error:
            if (
                isinstance(error, TooLargeError | OptionError)
                or len(text) > limits.BOARD_FILE_CHARACTERS
            ):
                raise
            if text.startswith(MAGIC):
                hint = "this is an exported formula: use 'csolve decode'"
            elif (others := families_of(text)) and name not in others:
                other = family_named(others[0])
                hint = f"this looks like {other.noun}: use 'csolve {other.command}'"
            else:
                raise
            raise type(error)([*error.faults[:3], Fault(None, hint)]) from None
