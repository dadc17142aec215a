"""Verifies a saved answer or a certificate by the rules alone. No solver is involved."""

import time
from dataclasses import dataclass, field
from typing import Any

from csolve import catalog
from csolve.base.errors import InputError, OptionError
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


@dataclass(frozen=True, kw_only=True, eq=False)
class CheckAnswer(Answer):
    """The status is `right`, with `claim` saying what was verified, or `wrong`, with `faults`."""

    claim: str = ""
    faults: tuple[str, ...] = ()
    subject: object = field(default=None, repr=False)  # for drawing; not part of the public API

    def record(self) -> Record:
        return {"claim": self.claim, "faults": list(self.faults)}

    def bare(self) -> str:
        return "".join(f"{printable(line)}\n" for line in (*self.faults, self.verdict()))

    def body(self, terminal: Terminal) -> list[Part]:
        show = family_of(self.puzzle).show
        shown = show(terminal, self.puzzle, self.subject) if self.subject else ""
        return [shown, [*map(printable, self.faults)]]

    def verdict(self) -> str:
        if self.faults:
            return f"Wrong: {plural(len(self.faults), 'fault')}."
        return f"Right: {self.claim}."

    def credit(self) -> str:
        return ""

    def views(self) -> Views:
        return family_of(self.puzzle).views(self.puzzle, "", self.subject, self.options)


def check(
    puzzle: Puzzle | FileName,
    answer: Answer | FileName | None = None,
    *,
    text: str | None = None,
    **options: Any,
) -> CheckAnswer:
    """Verify a board, a plan, a certificate or a parent: an answer, a file of one, or its `text`.

    `options` are those of the puzzle's `load_` function, and `metric`, `max_moves` or
    `generations`. They override what the answer holds. A loaded puzzle keeps its own.
    """
    started, source = time.monotonic(), None if isinstance(answer, Answer) else answer
    if (answer is None) == (text is None):
        raise OptionError("give either `answer` or `text`")
    if answer is not None:
        text = answer.evidence() if isinstance(answer, Answer) else read_text(answer)
    given = {name: value for name, value in options.items() if value is not None and value != ()}
    with about(source):
        record = read_record(text := text or "")
    puzzle_text = "" if isinstance(puzzle, Puzzle) else source_text(puzzle)
    name = puzzle.family if isinstance(puzzle, Puzzle) else _guess(puzzle_text, record, text)
    family = family_named(name)
    if stray := sorted(given.keys() - {*family.reading, *family.judging}):
        raise OptionError(f"`{stray[0]}` does not apply to {family.noun}")
    with about(source):
        settled = _stored_options(family, record) | given
    if not isinstance(puzzle, Puzzle):
        with about(puzzle):
            reading = {key: settled[key] for key in family.reading if key in settled}
            puzzle = family.parse(puzzle_text, **reading)
    puzzle = family.adjust(puzzle, settled)
    with about(source):
        claim, faults, subject = family.judge(puzzle, record, text, settled)
    return CheckAnswer(
        puzzle=puzzle,
        status=Status.WRONG if faults else Status.RIGHT,
        engine="rules",
        seconds=time.monotonic() - started,
        options={key: value for key, value in settled.items() if key != "start"},
        claim="" if faults else claim,
        faults=tuple(faults),
        subject=subject,
    )


def _guess(puzzle: str, record: Record | None, answer: str) -> str:
    """The family. If no reader takes the puzzle as it is, the answer may tell which to blame."""
    if record is not None and str(record.get("puzzle")) in catalog.FAMILIES:
        return record["puzzle"]
    marked = [name for name in catalog.FAMILIES if family_named(name).is_answer(record, answer)]
    if not (found := marked or families_of(puzzle) or families_of(answer)):
        raise InputError("neither file is in a format that csolve reads")
    return found[0]


def _stored_options(family: Family, record: Record | None) -> Record:
    held = (record or {}).get("options")
    held = {k: v for k, v in held.items() if v is not None} if isinstance(held, dict) else {}
    types = {**family.reading, **family.judging}
    stored = {key: json_field(held, key, kind) for key in held if (kind := types.get(key))}
    if [type(n) for n in stored.get("size", [0, 0])] != [int, int]:
        raise InputError("the option 'size' must hold two whole numbers")
    return stored | ({"size": tuple(stored["size"])} if "size" in stored else {})
