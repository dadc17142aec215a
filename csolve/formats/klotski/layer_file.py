"""The layers of a breadth-first search on disk: a checkpoint, or a temporary file with no name.

The file is only appended to. Each record is one line of JSON, and then the keys of its positions as
little-endian words of 64 bits. It holds either the next layer, or a plan that is the best so far.

A checkpoint starts with a header line, which says what the bits of a key mean. A kill can cut off
only its last record. That record is dropped, as is one whose checksum is wrong, with all after it.
"""

import json
import os
import tempfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import IO, Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from csolve.base.errors import GaveUp, InputError
from csolve.base.files import FileName
from csolve.base.text import json_field, parse_json
from csolve.formats.checkpoint import opening_checkpoint

VERSION = 1
Keys = NDArray[np.int64]
_WORD = np.dtype("<i8")
_LONGEST_LINE = 200
_POSITIONS_CHECKED_AT_ONCE = 2**16


class _Record(NamedTuple):
    offset: int  # of its keys in the file
    positions: int


class LayerFile:
    """It is temporary until `resume` makes it a checkpoint. A key has `words` words.

    `is_pruned` says that the search had left positions unexpanded before it found the last layer.
    `was_damaged` says that a record was dropped for some other reason than being cut off.
    """

    def __init__(self, words: int) -> None:
        self._words = words
        self._stream: IO[bytes] | None = None
        self._name = "the temporary folder"
        self._failure = ""
        self._layers: list[_Record] = []
        self.is_checkpoint = False
        self.is_pruned = False
        self.was_damaged = False
        self.bound = 0  # No plan is shorter, as far as the search has proved.
        self.plan: Keys | None = None  # the last one that the checkpoint held

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._stream is not None:
            with suppress(OSError):  # Closing retries a write that has already been reported.
                self._stream.close()

    @property
    def sizes(self) -> list[int]:
        return [layer.positions for layer in self._layers]

    def add_layer(self, keys: Keys, *, is_pruned: bool) -> None:
        proved = {"bound": self.bound, "bound_crc32": _checksum_of(self.bound)}
        self._layers.append(self._append(keys, holds="layer", pruned=is_pruned, **proved))

    def add_plan(self, walk: Keys) -> None:
        """Only a checkpoint keeps it. If the disk is full, the next layer will say so."""
        if self.is_checkpoint and walk is not self.plan:
            with suppress(GaveUp):
                self._append(walk, holds="plan")

    def _append(self, keys: Keys, **fields: object) -> _Record:
        """A disk that takes no more is a limit, as time and memory are.

        Nothing follows a failed record. So no layer is stored without the plan that has pruned it.
        """
        if self._failure:
            raise GaveUp(self._failure)
        data = np.ascontiguousarray(keys, _WORD).reshape(-1).data
        line = json.dumps({**fields, "positions": len(keys), "crc32": zlib.crc32(data)})
        try:
            if self._stream is None:
                self._name = f"the temporary folder {tempfile.gettempdir()}"
                self._stream = tempfile.TemporaryFile()  # noqa: SIM115 - `__exit__` closes it
            self._stream.seek(0, os.SEEK_END)
            self._stream.write(line.encode() + b"\n")
            offset = self._stream.tell()
            self._stream.write(data)
            self._stream.flush()
        except OSError as error:
            self._failure = f"{self._name} can take no more layers ({error.strerror})"
            raise GaveUp(self._failure) from None
        return _Record(offset, len(keys))

    def read(self, depth: int, at_once: int) -> Iterator[Keys]:
        """The keys of a layer, so many at a time."""
        return self._keys_of(self._layers[depth], at_once)

    def _keys_of(self, record: _Record, at_once: int) -> Iterator[Keys]:
        for data in self._bytes_of(record, at_once):
            yield np.frombuffer(data, _WORD).astype(np.int64).reshape(-1, self._words)

    def _bytes_of(self, record: _Record, at_once: int) -> Iterator[bytes]:
        assert self._stream is not None  # There is a record.
        key_bytes = self._words * _WORD.itemsize
        for first in range(0, record.positions, at_once):
            self._stream.seek(record.offset + first * key_bytes)
            yield self._stream.read(min(at_once, record.positions - first) * key_bytes)

    def resume(self, path: FileName, identity: Mapping[str, object]) -> None:
        """Go on with the checkpoint of this search, or start one."""
        self._name = "the checkpoint"
        self.is_checkpoint = True
        with opening_checkpoint(path, VERSION, identity) as stream:
            self._stream = stream
            end = stream.tell()
            size = os.fstat(stream.fileno()).st_size
            try:
                while self._replay_record(stream, size):
                    end = stream.tell()
            except InputError:
                self.was_damaged = True
            stream.truncate(end)

    def _replay_record(self, stream: IO[bytes], size: int) -> bool:
        """False if the file ends before the record does."""
        line = stream.readline(_LONGEST_LINE)
        if stream.tell() == size and not line.endswith(b"\n"):
            return False
        fields: Any = parse_json(line.decode(errors="replace"))
        record = _Record(stream.tell(), json_field(fields, "positions", int))
        if record.offset + record.positions * self._words * _WORD.itemsize > size:
            return False
        checksum = 0
        for data in self._bytes_of(record, _POSITIONS_CHECKED_AT_ONCE):
            checksum = zlib.crc32(data, checksum)
        if checksum != json_field(fields, "crc32", int):
            raise InputError("the checksum is wrong")
        if json_field(fields, "holds", str) == "plan":
            self.plan = np.concatenate(list(self._keys_of(record, record.positions)))
        else:
            self.is_pruned = json_field(fields, "pruned", bool)
            self._layers.append(record)
            self.bound = max(self.bound, len(self._layers), _stated_bound(fields))
        return True


def _checksum_of(bound: object) -> int:
    return zlib.crc32(str(bound).encode())


def _stated_bound(fields: Mapping[str, Any]) -> int:
    """A record need not have one."""
    is_intact = fields.get("bound_crc32") == _checksum_of(fields.get("bound"))
    return fields["bound"] if is_intact else 0
