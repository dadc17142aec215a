"""Verifies a saved answer or a certificate by the rules alone. No solver is involved."""

import json
import time
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any, NamedTuple

from csolve import catalog
from csolve.base.errors import InputError, OptionError, UnrecognisedError
from csolve.base.files import FileName, about, read_text
from csolve.base.status import Status
from csolve.base.text import json_field, plural, printable
from csolve.formats.records import Record, read_record
from csolve.puzzles.puzzle import Puzzle
from csolve.render.terminal import Part, Terminal
from csolve.render.views import Views
from csolve.tasks.answer import Answer
from csolve.tasks.family import Family, family_named, family_of
from csolve.tasks.loading import families_of, source_text


class Override(NamedTuple):
    """An option to which the answer gives another value than the puzzle's file does."""

    option: str
    puzzle: object
    answer: object

    def __str__(self) -> str:
        ours, theirs = (
            v if isinstance(v, str) else "none" if v is None else json.dumps(v) for v in self[1:]
        )
        return f"the answer has {self.option} {theirs}, where the puzzle has {ours}"


@dataclass(frozen=True, kw_only=True, eq=False)
class CheckAnswer(Answer):
    """The status is `right`, with `claim` saying what was verified, or `wrong`, with `faults`."""

    claim: str = ""
    faults: tuple[str, ...] = ()
    overrides: tuple[Override, ...] = ()
    matched: int | None = None
    subject: object = field(default=None, repr=False)  # for drawing; not part of the public API

    def record(self) -> Record:
        overrides = [override._asdict() for override in self.overrides]
        score = {} if self.matched is None else self.pick("matched")
        return {"claim": self.claim, "faults": list(self.faults), "overrides": overrides} | score

    def bare(self) -> str:
        return "".join(
            f"{printable(line)}\n" for line in (*self.faults, *self.notes, self.verdict())
        )

    def body(self, terminal: Terminal) -> list[Part]:
        show = family_of(self.puzzle).show
        shown = show(terminal, self.puzzle, self.subject) if self.subject else ""
        return [shown, [*map(printable, self.faults)]]

    def verdict(self) -> str:
        changed = "; ".join(str(o) for o in self.overrides if str(o) not in self.faults)
        if self.faults:
            return f"Wrong: {plural(len(self.faults), 'fault')}{changed and f'; also, {changed}'}."
        return f"Right: {self.claim}{changed and f'; but {changed}'}."

    def credit(self) -> str:
        return ""

    def views(self) -> Views:
        views = family_of(self.puzzle).views(self.puzzle, "", self.subject, self.options)
        if not self.faults:
            return views
        fault = self.faults[0]
        return views._replace(headline=f"wrong: {fault}", remark=f"{fault[:1].upper()}{fault[1:]}.")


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
    alone = answer is None and text is None and not isinstance(puzzle, Puzzle)
    if alone:
        answer = puzzle  # type: ignore[assignment]
    started, source = time.monotonic(), None if isinstance(answer, Answer) else answer
    if (answer is None) == (text is None):
        raise OptionError("give either `answer` or `text`")
    if answer is not None:
        text = (
            answer.evidence()
            if isinstance(answer, Answer)
            else (source_text if alone else read_text)(answer)
        )
    given = {name: value for name, value in options.items() if value is not None and value != ()}
    with about(source):
        record = read_record(text := text or "")
        stating = _family_stated_in(text, record)
    if alone and not stating:
        raise OptionError(
            "give the puzzle and then the answer: only a Life search's find needs no puzzle"
        )
    puzzle_text = "" if isinstance(puzzle, Puzzle) else text if alone else source_text(puzzle)
    if isinstance(puzzle, Puzzle):
        family = family_of(puzzle)
    else:
        family = family_named(_guess(puzzle_text, record, text, stating))
    if stray := sorted(given.keys() - {*family.reading, *family.judging}):
        raise OptionError(f"`{stray[0]}` does not apply to {family.noun}")
    with about(source):
        stated = family.stated_in(text)
        stored = _stored_options(family, record if stated is None else {"options": stated})
    settled, original = stored | given, puzzle
    if not isinstance(puzzle, Puzzle):
        with about(puzzle):
            puzzle = _parse(family, puzzle_text, settled)
            original = _as_stated(family, puzzle_text, given, stored) if stored else puzzle
    puzzle, own = family.adjust(puzzle, settled), family.options(family.adjust(original, given))
    overrides = tuple(
        Override(key, value, theirs)
        for key, value in own.items()
        if key not in given and (theirs := json.loads(json.dumps(stored.get(key, value)))) != value
    )
    with about(source):
        claim, faults, subject, notes, matched = family.judge(puzzle, record, text, settled)
    faults += map(str, overrides if strict else ())
    return CheckAnswer(
        puzzle=puzzle,
        status=Status.WRONG if faults else Status.RIGHT,
        engine="rules",
        seconds=time.monotonic() - started,
        options={key: value for key, value in settled.items() if key != "start"},
        claim="" if faults else claim,
        faults=tuple(faults),
        overrides=overrides,
        subject=subject,
        notes=notes,
        matched=matched,
    )


def _parse(family: Family, text: str, options: Record) -> Puzzle:
    return family.parse(text, **{key: options[key] for key in family.reading if key in options})


def _as_stated(family: Family, text: str, given: Record, stored: Record) -> Puzzle:
    """The puzzle with only those of the answer's options that its file cannot be read without."""
    keys = [key for key in stored if key in family.reading]
    for needed in (some for size in range(len(keys)) for some in combinations(keys, size)):
        with suppress(InputError):
            return _parse(family, text, {key: stored[key] for key in needed} | given)
    return _parse(family, text, stored | given)


def _family_stated_in(text: str, record: Record | None) -> str:
    """The family whose whole puzzle this answer states, if any."""
    named = str(record.get("puzzle")) if record else ""
    names = (name for name in catalog.FAMILIES if name.startswith(named))
    return next((name for name in names if family_named(name).stated_in(text) is not None), "")


def _guess(puzzle: str, record: Record | None, answer: str, stating: str) -> str:
    """The family. If no reader takes the puzzle as it is, the answer may tell which to blame."""
    if stating and (record or puzzle == answer or stating in families_of(puzzle)):
        return stating
    if record is not None and str(record.get("puzzle")) in catalog.FAMILIES:
        return record["puzzle"]
    marked = [name for name in catalog.FAMILIES if family_named(name).is_answer(record, answer)]
    if not (
        found := marked
        or families_of(puzzle)
        or families_of(puzzle, with_options=True)
        or families_of(answer)
    ):
        raise UnrecognisedError("neither file is in a format that csolve reads")
    return found[0]


def _stored_options(family: Family, record: Record | None) -> Record:
    held = (record or {}).get("options")
    held = {k: v for k, v in held.items() if v is not None} if isinstance(held, dict) else {}
    types = {**family.reading, **family.judging}
    stored = {key: json_field(held, key, kind) for key in held if (kind := types.get(key))}
    if [type(n) for n in stored.get("size", [0, 0])] != [int, int]:
        raise InputError("the option 'size' must hold two whole numbers")
    return stored | ({"size": tuple(stored["size"])} if "size" in stored else {})
