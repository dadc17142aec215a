"""`csolve draw`: a puzzle of any family, with no solution."""

import os
from typing import Any

from csolve import catalog
from csolve.base.errors import MissingOptionError, OptionError, UnrecognisedError
from csolve.base.files import FileName, naming_file
from csolve.base.option import names_of
from csolve.base.status import Status
from csolve.formats.examples import examples
from csolve.tasks.answer import Answer
from csolve.tasks.family import family_named
from csolve.tasks.loading import families_of, parse_as, source_text


def unsolved(source: FileName, kind: str | None, **options: Any) -> Answer:
    """An answer that holds nothing but the puzzle. `kind` is its family, if the user names it."""
    given = {name: value for name, value in options.items() if value is not None and value != ()}
    text = source_text(source)
    with naming_file(source):
        name = kind or _kind_of_example(source) or _evident_family(text, given)
        family = family_named(name)
        if strays := given.keys() - names_of(family.reading):
            raise OptionError(f"`{min(strays)}` does not apply to {family.noun}")
        return Answer(puzzle=parse_as(name, text, **given), status=Status.EXPORTED, engine="")


def _kind_of_example(source: FileName) -> str | None:
    kinds = {example.name: example.puzzle for example in examples()}
    kind = None if os.path.isfile(source) else kinds.get(os.fspath(source))
    return kind if kind in catalog.FAMILIES else None


def _evident_family(text: str, given: dict[str, Any]) -> str:
    """The only family that has these options, or else the only one that reads the text."""
    names = [
        name
        for name in catalog.FAMILIES
        if given.keys() <= set(names_of(family_named(name).reading))
    ]
    if len(names) != 1:
        readers = families_of(text) or families_of(text, with_options=True)
        names = [name for name in readers if name in names] or readers
    # A Life pattern can be read as a search too, so the first family of each command serves.
    names = [name for name in names if name.split()[0] == name or name.split()[0] not in names]
    if not names:
        raise UnrecognisedError("csolve cannot read this: give `kind` to see what is wrong with it")
    if len(names) > 1:
        nouns = " or ".join(family_named(name).noun for name in names)
        raise MissingOptionError(f"this could be {nouns}: give `kind`")
    return names[0]
