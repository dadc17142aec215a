"""Verifies a saved answer or a certificate by the rules alone. No solver is involved."""

import json
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations
from typing import Any, NamedTuple

from csolve.base.errors import InputError, OptionError, UnrecognisedError
from csolve.base.files import FileName, Text, naming_file, read_text
from csolve.base.option import names_of
from csolve.base.status import Status
from csolve.base.text import json_field, with_newlines
from csolve.formats.records import Record, read_record
from csolve.puzzles.puzzle import Puzzle
from csolve.tasks import catalog
from csolve.tasks.answer import Answer
from csolve.tasks.check_answer import CheckAnswer, Override
from csolve.tasks.family import Family, family_named, family_of, given_options, require_known
from csolve.tasks.loading import families_of, parse, source_text

_MOST_FAULTS_LISTED = 20


class _Saved(NamedTuple):
    """An answer to check."""

    source: FileName | None
    text: str
    record: Record | None  # if it is JSON
    own_family: str  # the family of the puzzle that it states in full, or "" if it states none


def check(
    puzzle: Puzzle | FileName,
    answer: Answer | FileName | None = None,
    *,
    text: str | None = None,
    strict: bool = False,
    **options: Any,
) -> CheckAnswer:
    """Verify a board, a plan, a certificate or a parent: an answer, a file of one, or its `text`.

    `options` are those of the puzzle's `load_` function, and `metric`, `max_moves` or
    `generations`. They override what the answer holds. A loaded puzzle keeps its own.
    A saved find of a Life search states its own puzzle, so it may be the only argument.
    With `strict`, an answer is wrong if its options differ from those of the puzzle.
    """
    started = time.monotonic()
    saved, puzzle_text = _read_both(puzzle, answer, text, options)
    family = (
        family_of(puzzle)
        if isinstance(puzzle, Puzzle)
        else _guess_family(puzzle_text.content, saved)
    )
    given = given_options(options)
    require_known(family, given, (*family.reading, *family.judging))
    stored = _stored_options(family, saved)
    in_force = stored | given
    if isinstance(puzzle, Puzzle):
        original = puzzle
    else:
        with naming_file(puzzle):
            implied = family.reading_for(puzzle_text.content, saved.text)
            puzzle = _parse(family, puzzle_text, in_force | implied)
            original = (
                _as_stated(family, puzzle_text, given | implied, stored) if stored else puzzle
            )
    puzzle = family.adjust(puzzle, in_force)
    overrides = tuple(_overrides(family, original, given, stored))
    with naming_file(saved.source):
        judgement = family.judge(puzzle, saved.record, saved.text, in_force)
    faults = tuple(judgement.faults[:_MOST_FAULTS_LISTED])
    unlisted_faults = len(judgement.faults) - len(faults)
    if strict:
        faults += tuple(map(str, overrides))
    file_options = [option.name for option in family.judging if option.file]
    return CheckAnswer(
        puzzle=puzzle,
        status=Status.WRONG if faults else Status.RIGHT,
        engine="rules",
        seconds=time.monotonic() - started,
        options={name: value for name, value in in_force.items() if name not in file_options},
        claim="" if faults else judgement.claim,
        faults=faults,
        overrides=overrides,
        subject=judgement.subject,
        notes=judgement.notes,
        matched=judgement.matched,
        unlisted_faults=unlisted_faults,
        unfinished=judgement.is_unfinished and len(faults) == 1,
    )


def _read_both(
    puzzle: Puzzle | FileName, answer: Answer | FileName | None, text: str | None, options: Record
) -> tuple[_Saved, Text]:
    """The answer, and the text of the puzzle unless that is loaded already."""
    if isinstance(puzzle, Puzzle):
        return _read_answer(answer, text), Text("")
    if answer is not None or text is not None:
        saved = _read_answer(answer, text)
        stored = (saved.record or {}).get("options")
        given = {name: value for name, value in options.items() if value is not None}
        return saved, source_text(puzzle, stored | given if isinstance(stored, dict) else given)
    only_text = source_text(puzzle, {"charset": options.get("charset")})
    saved = _parse_saved(puzzle, only_text.content)
    if not saved.own_family:
        raise OptionError(
            "give the puzzle and then the answer: only a Life search's find needs no puzzle"
        )
    return saved, only_text


def _read_answer(answer: Answer | FileName | None, text: str | None) -> _Saved:
    if (answer is None) == (text is None):
        raise OptionError("give either `answer` or `text`")
    if answer is None:
        return _parse_saved(None, with_newlines(text or ""))
    if isinstance(answer, Answer):
        return _parse_saved(None, answer.evidence())
    return _parse_saved(answer, read_text(answer))


def _parse_saved(source: FileName | None, text: str) -> _Saved:
    with naming_file(source):
        record = read_record(text)
        # JSON has only the first word of a family's name. Plain text may be of any family.
        named = str(record.get("puzzle")) if record else ""
        for name in catalog.FAMILIES:
            if name.startswith(named) and family_named(name).stated_in(text) is not None:
                return _Saved(source, text, record, own_family=name)
    return _Saved(source, text, record, own_family="")


def _guess_family(puzzle_text: str, saved: _Saved) -> Family[Any]:
    """The family that the answer names or looks like, or else one that can read the puzzle.

    The last resort is one that can read the answer: its reader then says what the puzzle lacks.
    """
    text = saved.text
    record = saved.record
    own_family = saved.own_family
    if own_family and (record or puzzle_text == text or own_family in families_of(puzzle_text)):
        return family_named(own_family)
    if record is not None and str(record.get("puzzle")) in catalog.FAMILIES:
        return family_named(record["puzzle"])
    names = (
        [name for name in catalog.FAMILIES if family_named(name).is_answer(record, text)]
        or families_of(puzzle_text)
        or families_of(puzzle_text, with_options=True)
        or families_of(text)
    )
    if not names:
        raise UnrecognisedError("neither file is in a format that csolve reads")
    return family_named(names[0])


def _stored_options(family: Family[Any], saved: _Saved) -> Record:
    """Those of the family's options that the answer sets."""
    known = {option.name: option for option in (*family.reading, *family.judging) if option.stored}
    with naming_file(saved.source):
        held = family.stated_in(saved.text)
        if held is None and saved.record is not None:
            held = saved.record.get("options")
        if not isinstance(held, dict):
            return {}
        return {
            name: known[name].from_json(json_field(held, name, known[name].kind))
            for name, value in held.items()
            if name in known and value is not None
        }


def _parse(family: Family[Any], text: Text, options: Record) -> Puzzle:
    names = [name for name in names_of(family.reading) if name in options]
    return parse(family, text, {name: options[name] for name in names})


def _as_stated(family: Family[Any], text: Text, given: Record, stored: Record) -> Puzzle:
    """The puzzle with only those of the answer's options that its file cannot be read without."""
    names = [name for name in stored if name in names_of(family.reading)]
    for count in range(len(names)):
        for needed in combinations(names, count):
            with suppress(InputError):
                return _parse(family, text, {name: stored[name] for name in needed} | given)
    return _parse(family, text, stored | given)


def _overrides(
    family: Family[Any], original: Puzzle, given: Record, stored: Record
) -> Iterator[Override]:
    """Where the answer sets an option otherwise than the puzzle does, and the user sets none."""
    for name, own in family.options(family.adjust(original, given)).items():
        theirs = json.loads(json.dumps(stored.get(name, own)))  # Tuples must compare as lists.
        if name not in given and theirs != own:
            yield Override(name, own, theirs)
