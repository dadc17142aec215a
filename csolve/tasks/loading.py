"""Puzzles from a path, standard input (`-`) or a built-in name. A path wins over a name."""

import os
from collections.abc import Mapping
from typing import Any

from csolve.base import limits
from csolve.base.errors import (
    Fault,
    FileError,
    InputError,
    MissingOptionError,
    OptionError,
    UnrecognisedError,
)
from csolve.base.files import FileName, Text, decoded, naming_file, read_bytes
from csolve.formats.dimacs import MAGIC
from csolve.formats.examples import example, paths, suggestion_for
from csolve.tasks import catalog
from csolve.tasks.family import Family, family_named

_PICTURE_OPTIONS = ("width",)  # With one of these, any file is taken for a picture.


def source_text(source: FileName, options: Mapping[str, Any]) -> Text:
    """Of the reading `options`, it uses `charset`, and those that turn a picture into text."""
    require_file_name(source)
    name = os.fspath(source)
    picture_options = [one for one in _PICTURE_OPTIONS if options.get(one) is not None]
    if name != "-" and not os.path.isfile(name):
        if name in paths() and picture_options:
            raise OptionError(f"`{picture_options[0]}` is for a picture", source=name)
        if name in paths():
            return Text(example(name))
        if not os.path.exists(name):
            raise FileError(f"no such file or built-in puzzle{suggestion_for(name)}", source=name)
    data = read_bytes(source)
    with naming_file(source):
        if picture_options or data.startswith(b"\x89PNG"):
            for family in map(family_named, catalog.FAMILIES):
                if content := family.text_of_picture(data, options):
                    return Text(content)
        return decoded(data, options.get("charset"))


def require_file_name(source: object) -> None:
    if not isinstance(source, str | os.PathLike):
        raise OptionError(f"`source` must be a path or a name, not {type(source).__name__}")


def parse(family: Family[Any], text: Text, options: Mapping[str, Any]) -> Any:
    """The puzzle in a text that `source_text` gave, with any note on its encoding."""
    own = {name: value for name, value in options.items() if name != "charset"}
    try:
        puzzle = family.parse(text.content, **own)
    except InputError as error:  # A wrong guess of the encoding may be the true cause.
        error.faults += tuple(Fault(None, note) for note in text.notes)
        raise
    return puzzle.changed(notes=(*puzzle.notes, *text.notes)) if text.notes else puzzle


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
    return without_last_resorts(found, text)


def without_last_resorts(names: list[str], text: str) -> list[str]:
    """They stay only if there are no others."""
    if len(names) < 2:
        return names
    return [name for name in names if not family_named(name).is_last_resort(text)]


def load(name: str, source: FileName, **options: Any) -> Any:
    text = source_text(source, options)
    with naming_file(source):
        return parse_as(name, text, **options)


def parse_as(name: str, text: Text, **options: Any) -> Any:
    """Read a puzzle of this family. If another family reads it whole, the error says so."""
    content = text.content
    if content.startswith(MAGIC):
        raise UnrecognisedError("this is an exported formula: use 'csolve decode'")
    try:
        return parse(family_named(name), text, options)
    except UnrecognisedError:
        others = families_of(content) if len(content) <= limits.BOARD_FILE_CHARACTERS else []
        if not others:
            raise
    raise UnrecognisedError(_advice(family_named(others[0]), content))


def _advice(family: Family[Any], text: str) -> str:
    """A family's usual command takes only a puzzle whose cells are all known."""
    if len(getattr(family.parse(text), "unknown", ())):
        return f"this looks like {family.noun} with unknown cells"
    return f"this looks like {family.noun}: use 'csolve {family.command}'"
