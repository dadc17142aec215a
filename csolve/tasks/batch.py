"""Many puzzles in one run, on workers that are kept."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from threading import Event
from typing import Any, Literal, NamedTuple

from csolve.base.arguments import require_among, require_apart
from csolve.base.errors import CsolveError, FileError, InputError, OptionError, SeveralPuzzlesError
from csolve.base.files import FileName, Text, display_name
from csolve.base.text import lines_of
from csolve.puzzles.puzzle import Puzzle
from csolve.solvers.settings import BatchSettings, Settings
from csolve.tasks import catalog
from csolve.tasks.answer import Answer
from csolve.tasks.family import Family, family_named
from csolve.tasks.loading import parse, source_text

_AHEAD_PER_JOB = 16
_LINES_SAMPLED = 20
_COMMENT_MARKS = ("# ", "#C", "; ", "//", "!")


class BatchEntry(NamedTuple):
    """`line` is None for a whole file. An entry has either an `answer` or an `error`."""

    source: str
    line: int | None
    answer: Answer | None = None
    error: CsolveError | None = None


def batch(
    kind: Literal["tiles", "klotski", "life", "life search"],
    sources: FileName | Iterable[FileName],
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
    if isinstance(sources, str | os.PathLike):
        sources = [sources]
    settings = settings or Settings()
    require_apart(
        "batch", proof=settings.proof, checkpoint=settings.checkpoint, cluster=settings.cluster
    )
    jobs = settings.jobs or 1
    cancel = _EitherEvent(settings.cancel)
    own_jobs = None if settings.jobs is None else 1
    per_puzzle = replace(BatchSettings(**vars(settings)), jobs=own_jobs, cancel=cancel)

    def answered(entry: BatchEntry, puzzle: Puzzle | None) -> BatchEntry:
        if puzzle is None:
            return entry
        try:
            return entry._replace(answer=solve(puzzle, per_puzzle))
        except OptionError:  # It would be the same for every entry.
            raise
        except CsolveError as error:
            return entry._replace(error=error)

    found = (pair for source in sources for pair in _read(family_named(kind), source, reading))
    pending: deque[Future[BatchEntry]] = deque()
    pool = ThreadPoolExecutor(jobs)
    try:
        for entry, puzzle in found:
            pending.append(pool.submit(answered, entry, puzzle))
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


_Read = tuple[BatchEntry, Puzzle | None]  # It has a puzzle unless the entry has an error.


def _read(family: Family[Any], source: FileName, reading: dict[str, Any]) -> Iterator[_Read]:
    name = display_name(source)
    if os.path.isdir(source):
        files = sorted(path for path in Path(source).iterdir() if _is_visible_file(path))
        for file in files:
            yield from _read(family, file, reading)
        if not files:
            yield BatchEntry(name, None, error=FileError("the folder holds no file")), None
        return
    try:
        text = source_text(source, reading)
        lines = [line for line in lines_of(text.content) if _could_hold_puzzle(line.text)]
    except InputError as error:
        error.source = ""  # The entry names the file.
        yield BatchEntry(name, None, error=error), None
        return

    def read(content: str, line: int | None) -> _Read:
        return _parse(family, reading, name, text._replace(content=content), line)

    entry, whole = read(text.content, None)
    if isinstance(entry.error, SeveralPuzzlesError):
        yield from (read(content, line) for line, content in entry.error.puzzles())
        return
    sample = [read(line.text, None) for line in lines[:_LINES_SAMPLED]]
    if _has_a_puzzle_a_line(family, whole, [puzzle for _, puzzle in sample]):
        yield from (read(line.text, line.number) for line in lines)
    else:
        yield entry, whole


def _is_visible_file(path: Path) -> bool:
    return path.is_file() and not path.name.startswith(".")


def _could_hold_puzzle(line: str) -> bool:
    return bool(line.strip(",;")) and not line.startswith(_COMMENT_MARKS)


def _parse(
    family: Family[Any], reading: dict[str, Any], name: str, text: Text, line: int | None
) -> _Read:
    try:
        return BatchEntry(name, line), parse(family, text, reading)
    except InputError as error:
        if line is not None:  # The entry names the line, and the reader has counted it as line 1.
            error.faults = tuple(fault._replace(line=None) for fault in error.faults)
        return BatchEntry(name, line, error=error), None


def _has_a_puzzle_a_line(
    family: Family[Any], whole: Puzzle | None, lines: list[Puzzle | None]
) -> bool:
    """`whole` is the file read as one puzzle, and `lines` are its first lines, each read as one."""
    puzzles = [puzzle for puzzle in lines if puzzle is not None]
    if whole is None:
        return bool(puzzles) and 2 * len(puzzles) >= len(lines)
    # A reader may stop at the end of the first puzzle, and so seem to read a list whole.
    return len(puzzles) > 1 and family.write(whole, "") == family.write(puzzles[0], "")
