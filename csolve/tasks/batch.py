"""Many puzzles in one run, on workers that are kept."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple

from csolve import catalog
from csolve.base.arguments import require_among, require_apart
from csolve.base.errors import CsolveError, FileError, InputError, OptionError
from csolve.base.files import FileName, display_name
from csolve.base.text import lines_of
from csolve.puzzles.puzzle import Puzzle
from csolve.solvers.settings import Settings
from csolve.tasks.answer import Answer
from csolve.tasks.family import Family, family_named
from csolve.tasks.loading import source_text

_AHEAD_PER_JOB = 16
_LINES_SAMPLED = 20


class BatchEntry(NamedTuple):
    """`line` is None for a whole file. An entry has either an `answer` or an `error`."""

    source: str
    line: int | None
    answer: Answer | None = None
    error: CsolveError | None = None


def batch(
    kind: str,
    sources: Iterable[FileName],
    solve: Callable[[Any, Settings], Answer],
    settings: Settings | None = None,
    **reading: Any,
) -> Iterator[BatchEntry]:
    """Give each puzzle in these files and folders to `solve`, and yield the entries in order.

    `kind` is tiles, klotski or life, and `reading` has the options of its `parse_` function. A file
    that does not read whole may have a puzzle on each line. `settings.jobs` puzzles run at once,
    and each has the whole `timeout` and `memory`.
    """
    require_among(catalog.FAMILIES, kind=kind)
    settings = settings or Settings()
    require_apart(
        "batch", proof=settings.proof, checkpoint=settings.checkpoint, cluster=settings.cluster
    )
    jobs, cancel = settings.jobs or 1, _EitherEvent(settings.cancel)
    each = replace(settings, jobs=settings.jobs and 1, cancel=cancel)

    def answered(entry: BatchEntry, puzzle: Puzzle | None) -> BatchEntry:
        try:
            return entry if puzzle is None else entry._replace(answer=solve(puzzle, each))
        except OptionError:  # It would be the same for every entry.
            raise
        except CsolveError as error:
            return entry._replace(error=error)

    found = (pair for source in sources for pair in _read(family_named(kind), source, reading))
    pending: deque[Future[BatchEntry]] = deque()
    pool = ThreadPoolExecutor(jobs)
    try:
        for pair in found:
            pending.append(pool.submit(answered, *pair))
            while pending and (pending[0].done() or len(pending) > _AHEAD_PER_JOB * jobs):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        cancel.set()
        pool.shutdown(cancel_futures=True)


class _EitherEvent(Event):
    """Set by the batch when it ends early, or by the caller's own event."""

    def __init__(self, other: Event | None) -> None:
        super().__init__()
        self._other = other

    def is_set(self) -> bool:
        return super().is_set() or bool(self._other and self._other.is_set())


def _read(
    family: Family, source: FileName, reading: dict[str, Any]
) -> Iterator[tuple[BatchEntry, Puzzle | None]]:
    name = display_name(source)

    def parse(text: str, line: int | None) -> tuple[BatchEntry, Puzzle | None]:
        try:
            return BatchEntry(name, line), family.parse(text, **reading)
        except InputError as error:
            error.faults = tuple(
                fault._replace(line=None) if line else fault for fault in error.faults
            )
            return BatchEntry(name, line, error=error), None

    if os.path.isdir(source):
        files = sorted(p for p in Path(source).iterdir() if p.is_file() and p.name[0] != ".")
        for file in files:
            yield from _read(family, file, reading)
        if not files:
            yield BatchEntry(name, None, error=FileError("the folder holds no file")), None
        return
    try:
        text = source_text(source)
        lines = [line for line in lines_of(text) if line.text.strip(",;")]
    except InputError as error:
        error.source = ""
        yield BatchEntry(name, None, error=error), None
        return
    whole = parse(text, None)
    listed = [line for line in lines if not line.text.startswith(("# ", "#C", "; ", "//", "!"))]
    sample = list(filter(None, (parse(line, None)[1] for _, line in listed[:_LINES_SAMPLED])))
    # A reader may stop at the end of the first puzzle, and so seem to read a list whole.
    texts = [family.write(puzzle, "") for puzzle in [whole[1], *sample[:2]] if puzzle]
    only_first = len(texts) == 3 and texts[0] == texts[1]
    mostly = 2 * len(sample) >= min(len(listed), _LINES_SAMPLED) > 0
    if (mostly and not whole[1]) or only_first:
        yield from (parse(line, number) for number, line in listed)
    else:
        yield whole
