"""`csolve draw`: a puzzle of any family, with no solution."""

import os
from typing import Any

from csolve.base.errors import (
    InputError,
    MissingOptionError,
    OptionError,
    SeveralPuzzlesError,
    TooLargeError,
    UnrecognisedError,
)
from csolve.base.files import FileName, naming_file
from csolve.base.option import names_of
from csolve.base.status import Status
from csolve.formats.examples import examples
from csolve.tasks import catalog
from csolve.tasks.answer import Answer
from csolve.tasks.family import family_named, given_options, require_known
from csolve.tasks.loading import parse_as, source_text, without_last_resorts


def unsolved(source: FileName, kind: str | None, **options: Any) -> Answer:
    """An answer that holds nothing but the puzzle. `kind` is its family, if the user names it."""
    given = given_options(options)
    text = source_text(source, given)
    with naming_file(source):
        own = {name: value for name, value in given.items() if name != "charset"}
        name = _family_of(text.content, kind or _kind_of_example(source), own)
        family = family_named(name)
        require_known(family, given, family.reading)
        try:
            puzzle = parse_as(name, text, **given)
        except SeveralPuzzlesError as error:
            texts = (text._replace(content=content) for _, content in error.puzzles())
            if pack := family.pack(parse_as(name, one, **given) for one in texts):
                return pack
            raise
    return Answer(puzzle=puzzle, status=Status.EXPORTED, engine="", notes=family.spoilers(puzzle))


def _kind_of_example(source: FileName) -> str | None:
    """None if this is a file, or no built-in puzzle's name."""
    if os.path.isfile(source):
        return None
    kinds = {example.name: example.puzzle for example in examples()}
    kind = kinds.get(os.fspath(source))
    return kind if kind in catalog.FAMILIES else None


def _family_of(text: str, kind: str | None, given: dict[str, Any]) -> str:
    """The one family that fits the text and the options, or else the text alone."""
    names = [name for name in catalog.FAMILIES if kind in (None, _kind_of(name))]
    if len(names) == 1:
        return names[0]
    with_the_options = [name for name in names if _has_options(name, given)]
    fitting = _best_readers(with_the_options, text, given) or _best_readers(names, text, {})
    if not fitting and kind:
        return kind
    if not fitting:
        raise UnrecognisedError("csolve cannot read this: give `kind` to see what is wrong with it")
    # A Life pattern can be read as a search too, so only the first family of each kind counts.
    first_of_kind: dict[str, str] = {}
    for name in fitting:
        first_of_kind.setdefault(_kind_of(name), name)
    if len(first_of_kind) > 1:
        nouns = " or ".join(family_named(name).noun for name in first_of_kind.values())
        raise MissingOptionError(f"this could be {nouns}: give `kind`")
    return fitting[0]


def _kind_of(name: str) -> str:
    """
    >>> _kind_of("life search")
    'life'
    """
    return name.split()[0]


def _has_options(name: str, given: dict[str, Any]) -> bool:
    return given.keys() <= set(names_of(family_named(name).reading))


def _best_readers(names: list[str], text: str, given: dict[str, Any]) -> list[str]:
    """The families that read the text. If none does, those that can say what is wrong with it."""
    errors = {name: _error_in_reading(name, text, given) for name in names}
    readers = [name for name in names if isinstance(errors[name], SeveralPuzzlesError | None)]
    knowing = [name for name in names if _shows_known_format(errors[name])]
    return without_last_resorts(readers or knowing, text)


def _error_in_reading(name: str, text: str, given: dict[str, Any]) -> InputError | None:
    try:
        family_named(name).parse(text, **given)
    except InputError as error:
        return error
    return None


def _shows_known_format(error: InputError | None) -> bool:
    """A bad option or too long a text is refused before any format is recognised."""
    if isinstance(error, MissingOptionError):
        return True
    return not isinstance(error, UnrecognisedError | OptionError | TooLargeError)
