"""Puzzles from a path, standard input (`-`) or a built-in name. A path wins over a name."""

import os
from collections.abc import Mapping
from typing import Any

from csolve import catalog
from csolve.base import limits
from csolve.base.errors import (
    FileError,
    InputError,
    MissingOptionError,
    OptionError,
    UnrecognisedError,
)
from csolve.base.files import FileName, naming_file, read_bytes, read_text
from csolve.formats.dimacs import MAGIC
from csolve.formats.examples import example, paths, suggestion_for
from csolve.tasks.family import Family, family_named


def source_text(source: FileName, options: Mapping[str, Any]) -> str:
    """A picture is turned into text, for which the reading `options` may matter."""
    name = os.fspath(source)
    picture_options = [one for one in catalog.PICTURE_OPTIONS if options.get(one) is not None]
    if name != "-" and not os.path.isfile(name):
        if name in paths() and picture_options:
            raise OptionError(f"`{picture_options[0]}` is for a picture", source=name)
        if name in paths():
            return example(name)
        if not os.path.exists(name):
            raise FileError(f"no such file or built-in puzzle{suggestion_for(name)}", source=name)
    data = read_bytes(source)
    if picture_options or data.startswith(b"\x89PNG"):
        with naming_file(source):
            return catalog.load(catalog.PICTURE_READER)(data, options)
    return read_text(source, data)


def families_of(text: str, *, with_options: bool = False) -> list[str]:
    """The families that can read this text. `with_options` adds those that only lack an option."""
    found = []
    for name in catalog.FAMILIES:
        try:
            family_named(name).parse(text)
        except InputError as error:
            if not (with_options and isinstance(error, MissingOptionError)):
                continue
        found.append(name)
    return found


def load(name: str, source: FileName, **options: Any) -> Any:
    text = source_text(source, options)
    with naming_file(source):
        return parse_as(name, text, **options)


def parse_as(name: str, text: str, **options: Any) -> Any:
    """Read a puzzle of this family. If another family reads it whole, the error says so."""
    if text.startswith(MAGIC):
        raise UnrecognisedError("this is an exported formula: use 'csolve decode'")
    try:
        return family_named(name).parse(text, **options)
    except UnrecognisedError:
        others = families_of(text) if len(text) <= limits.BOARD_FILE_CHARACTERS else []
        if not others:
            raise
    raise UnrecognisedError(_advice(family_named(others[0]), text))


def _advice(family: Family, text: str) -> str:
    """A family's usual command takes only a puzzle whose cells are all known."""
    if len(getattr(family.parse(text), "unknown", ())):
        return f"this looks like {family.noun} with unknown cells"
    return f"this looks like {family.noun}: use 'csolve {family.command}'"
