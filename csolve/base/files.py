"""Reading and writing files: encodings, compression, size limits, and whole-or-nothing writes."""

import gzip
import io
import json
import lzma
import os
import stat
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, cast

from csolve.base import limits
from csolve.base.errors import FileError, InputError, TooLargeError

FileName = str | os.PathLike[str]
_BLOCK = 2**20


def display_name(path: FileName) -> str:
    return "standard input" if path == "-" else os.fspath(path)


@contextmanager
def about(path: FileName | None) -> Iterator[None]:
    """Name this file in any input error that names none yet."""
    try:
        yield
    except InputError as error:
        error.source = error.source or ("" if path is None else display_name(path))
        raise


def read_blocks(path: FileName, allowance: int = limits.FILE_BYTES) -> Iterator[bytes]:
    """The bytes of a file (`-` is standard input), unpacked if they are gzip or xz.

    Beyond `allowance` bytes, a file that unpacks too well is taken for a bomb.
    """
    try:
        with ExitStack() as stack:
            raw = sys.stdin.buffer if path == "-" else stack.enter_context(open(path, "rb"))
            counted = _Counted(raw)
            stream: IO[bytes] = io.BufferedReader(counted)
            magic = cast(io.BufferedReader, stream).peek(6)
            if magic.startswith(b"\x1f\x8b"):
                stream = cast(IO[bytes], gzip.GzipFile(fileobj=stream))
            elif magic.startswith(b"\xfd7zXZ\0"):
                stream = cast(IO[bytes], stack.enter_context(lzma.open(stream)))
            size = 0
            while block := stream.read(_BLOCK):
                size += len(block)
                if size > max(allowance, limits.COMPRESSION_RATIO * counted.size):
                    raise TooLargeError(
                        f"too large: it unpacks to more than {limits.COMPRESSION_RATIO} times "
                        "its size, which is the limit"
                    )
                yield block
    except (EOFError, lzma.LZMAError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(f"the compressed file is damaged: {error}") from None
    except OSError as error:
        raise FileError(f"cannot read it: {error.strerror or error}") from None


class _Counted(io.RawIOBase):
    """Counts the bytes taken from a stream, which a pipe cannot tell."""

    def __init__(self, stream: IO[bytes]) -> None:
        self.stream, self.size = stream, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        data = self.stream.read(len(buffer))
        buffer[: len(data)] = data
        self.size += len(data)
        return len(data)


def read_text(path: FileName) -> str:
    """A text file in UTF-8, UTF-16 or UTF-32. Other bytes become U+FFFD."""
    with about(path):
        data = bytearray()
        for block in read_blocks(path):
            data += block
            if len(data) > limits.FILE_BYTES:
                raise TooLargeError(
                    f"too large: the limit for a file is {limits.FILE_BYTES >> 20} MiB"
                )
        text = data.decode(json.detect_encoding(bytes(data[:4])), errors="replace")
        if "\0" in text:
            raise InputError("this is not a text file")
        return text


@contextmanager
def staged(path: FileName) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` only if the block ends well."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            yield Path(path)  # A device or a pipe cannot be replaced.
            return
        target = Path(os.path.realpath(path))
        draft = target.with_name(f".{os.getpid()}.{target.name[-200:]}")
        try:
            draft.touch()
            yield draft
            with suppress(FileNotFoundError):
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        cause = f"cannot write it: {error.strerror or error}"
        raise FileError(cause, source=os.fspath(path)) from None


@contextmanager
def packing(path: FileName) -> Iterator[IO[bytes]]:
    """Open for writing, compressed if the name ends in .gz or .xz. Equal data gives equal bytes."""
    with open(path, "wb") as stream:
        suffix = Path(path).suffix.lower()
        if suffix == ".gz":
            with gzip.GzipFile("", "wb", 4, stream, mtime=0) as packed:
                yield cast(IO[bytes], packed)
        elif suffix == ".xz":
            with lzma.open(stream, "wb", preset=1) as xz:
                yield cast(IO[bytes], xz)
        else:
            yield stream


@contextmanager
def writing(path: FileName) -> Iterator[IO[bytes]]:
    """Write a file whole or not at all. `-` is standard output."""
    if path == "-":
        sys.stdout.flush()
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    else:
        with staged(path) as draft, packing(draft) as stream:
            yield stream


def write_text(path: FileName, text: str) -> None:
    with writing(path) as stream:
        stream.write(text.encode(errors="replace"))


def plain_suffix(path: FileName) -> str:
    """The lower-case suffix that tells a file's format, with .gz or .xz set aside."""
    return Path(os.fspath(path).lower().removesuffix(".gz").removesuffix(".xz")).suffix
