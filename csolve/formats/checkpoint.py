"""Records which cubes are done. Its file has one JSON object a line, and is only appended to.

A line records a whole split, result or improvement, so a kill can only cut off the last line. That
line is dropped, and its cube is open again.

A stored file is recognised by its header and its stage names, so those are part of the format, as
is the tile that is kept from turning. An option stays out of them while it has its default.
"""

import json
import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, Any, NamedTuple, Self

from csolve.base.errors import FileError, InputError
from csolve.base.files import FileName, naming_file
from csolve.base.text import json_field, parse_json, require_version
from csolve.encodings.formula import Fact

# It reads as version 1 does, but the first releases would miscount a Life search by it.
VERSION = 2
_MAGIC = b'{"checkpoint": "csolve"'
_START_OF_RECORD = b'{"stage":'
_LONGEST_HEADER = 2**24
_LONGEST_VALUE_SHOWN = 40
Cube = tuple[Fact, ...]  # facts that hold, or, after the word "not", that do not


class CubeResult(NamedTuple):
    """What one cube held: how many solutions, how many up to turns, and the first few."""

    found: int
    distinct: int
    solutions: Sequence[Cube]
    work: int | None = None  # the placements of a search; it is not stored


class Improvement(NamedTuple):
    """Where an optimising search stands: its best solution, who found that, and its effort."""

    best: Cube
    finder: str
    effort: int


def _cube(data: Any) -> Cube:
    """A cube from its JSON form. Anything else is a TypeError, which `_replay` reports."""
    cube = tuple(tuple(fact) for fact in data)
    if not all(type(word) in (int, str) for fact in cube for word in fact):
        raise TypeError
    return cube


def _numbers(data: Any) -> tuple[int, ...]:
    if not all(type(number) is int and number >= 0 for number in data):
        raise TypeError
    return tuple(data)


def _result(record: dict[str, Any], line: int) -> CubeResult:
    return CubeResult(
        found=json_field(record, "found", int, line),
        distinct=json_field(record, "distinct", int, line),
        solutions=[_cube(solution) for solution in record["solutions"]],
    )


def _improvement(record: dict[str, Any], line: int) -> Improvement:
    finder = json_field(record, "finder", str, line)
    effort = json_field(record, "effort", int, line)
    return Improvement(_cube(record["best"]), finder, effort)


class Checkpoint:
    """The progress of one stage of a search. Without a path, it is kept only in memory.

    `open` maps each unfinished cube to its share of the whole search.
    """

    def __init__(
        self,
        path: FileName | None,
        identity: Mapping[str, object],
        stage: str,
        warn: Callable[[str], object],
    ) -> None:
        self._warn = warn
        self._path = path
        self._stage = stage
        self._identity = identity
        self._file: IO[bytes] | None = None
        self.open: dict[Cube, float] = {(): 1.0}
        self.results: list[CubeResult] = []  # those read from the file
        self.improvements: list[Improvement] = []  # those read from the file
        self.successors: dict[tuple[int, ...], list[int]] = {}  # by state; read from the file
        self.share_done = 0.0

    def __enter__(self) -> Self:
        if self._path is not None:
            with opening_checkpoint(self._path, VERSION, self._identity) as stream:
                self._replay_all(stream)
            self._file = stream
        return self

    def __exit__(self, *_: object) -> None:
        if self._file is not None:
            with suppress(OSError):  # Closing retries a write that has already been reported.
                self._file.close()
            self._file = None

    def split(self, cube: Cube, parts: Sequence[Cube]) -> None:
        self._append({"cube": cube, "into": [part[len(cube) :] for part in parts]})
        share = self.open.pop(cube)
        self.open.update((part, share / len(parts)) for part in parts)
        if not parts:
            self.share_done += share

    def finish(self, cube: Cube, result: CubeResult) -> None:
        found, distinct, solutions, _ = result
        self._append({"cube": cube, "found": found, "distinct": distinct, "solutions": solutions})
        self.share_done += self.open.pop(cube)

    def improve(self, improvement: Improvement) -> None:
        self._append(improvement._asdict())

    def expand(self, state: Sequence[int], successors: Sequence[int]) -> None:
        """For a search of a graph, which has no cubes."""
        self._append({"state": state, "next": successors})

    def _append(self, record: dict[str, object]) -> None:
        """After a failed write, the work goes on without the file, which stays fit to resume."""
        if self._file is None:
            return
        line = json.dumps({"stage": self._stage, **record}, separators=(",", ":"))
        try:
            self._file.write(line.encode() + b"\n")
            self._file.flush()
        except OSError as error:
            self.__exit__()
            self._warn(
                f"{self._path}: cannot write it: {error.strerror}; the work goes on unrecorded"
            )

    def _replay_all(self, stream: IO[bytes]) -> None:
        for number, line in enumerate(stream, 2):
            if line.endswith(b"\n"):
                self._replay(line, number)
            else:
                stream.truncate(stream.tell() - len(line))

    def _replay(self, line: bytes, number: int) -> None:
        record = parse_json(line.decode(errors="replace"), number)
        if json_field(record, "stage", str, number) != self._stage:
            return
        try:
            if "best" in record:
                self.improvements.append(_improvement(record, number))
                return
            if "state" in record:
                self.successors[_numbers(record["state"])] = list(_numbers(record["next"]))
                return
            cube = _cube(record["cube"])
            if "into" in record:
                self.split(cube, [cube + _cube(part) for part in record["into"]])
            else:
                result = _result(record, number)
                self.results.append(result)
                self.finish(cube, result)
        except (KeyError, TypeError):
            raise InputError("the checkpoint is damaged: this is no open cube", number) from None


@contextmanager
def opening_checkpoint(
    path: FileName, version: int, identity: Mapping[str, object]
) -> Iterator[IO[bytes]]:
    """Lock a checkpoint, and check or write its header. The block reads what follows that.

    The stream stays open for appending, unless the block raises an error.
    """
    header = {"checkpoint": "csolve", "format": version, **identity}
    with naming_file(path):
        try:
            with ExitStack() as stack:
                stream = stack.enter_context(open(path, "a+b"))
                _lock(stream)
                _read_or_write_header(stream, header)
                yield stream
                stream.flush()
                stack.pop_all()
        except OSError as error:
            raise FileError(f"cannot use the checkpoint: {error.strerror}") from None


def _read_or_write_header(stream: IO[bytes], header: dict[str, Any]) -> None:
    stream.seek(0)
    first = stream.readline(_LONGEST_HEADER)
    is_empty_or_cut_off = not first.endswith(b"\n") and _MAGIC.startswith(first[: len(_MAGIC)])
    if is_empty_or_cut_off:
        stream.truncate(0)
        stream.write(json.dumps(header).encode() + b"\n")
        stream.seek(0, os.SEEK_END)
    else:
        # A header that lost only its line end may have a record straight after it.
        line, _, _ = first.partition(_START_OF_RECORD)
        _require_header(line, header)
        stream.seek(len(line))


def _require_header(line: bytes, header: dict[str, Any]) -> None:
    if not line.startswith(_MAGIC):
        raise InputError("this is not a csolve checkpoint; it was left as it is", 1)
    stored = parse_json(line.decode(errors="replace"))
    require_version(stored.get("format"), header["format"], "checkpoint", 1)
    expected = json.loads(json.dumps(header))  # This turns tuples into lists.
    for key, value in expected.items():
        theirs = _without_engine(stored.get(key))
        ours = _without_engine(value)
        if key == "format" or theirs == ours:
            continue
        if key in ("puzzle", "command"):
            raise InputError("this checkpoint belongs to another puzzle: give another file", 1)
        cause = f"this checkpoint belongs to other options{_differences(theirs, ours)}"
        raise InputError(f"{cause}: give the same as before, or another file", 1)


def _differences(stored: object, wanted: object) -> str:
    """
    >>> _differences({"metric": "move", "count": True}, {"metric": "step", "count": True})
    ' (it has metric "move")'
    """
    if not isinstance(stored, dict) or not isinstance(wanted, dict):
        return ""
    names = [name for name in wanted if stored.get(name) != wanted[name]]
    values = [f"{name} {json.dumps(stored.get(name))[:_LONGEST_VALUE_SHOWN]}" for name in names]
    return f" (it has {', '.join(values)})" if values else ""


def _without_engine(value: object) -> object:
    """All engines give a cube the same count, so one may resume the work of another."""
    return value | {"engine": None} if isinstance(value, dict) else value


def _lock(stream: IO[bytes]) -> None:
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.lockf(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            raise InputError("another csolve is using this checkpoint") from None
