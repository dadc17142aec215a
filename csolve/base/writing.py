"""Writes files whole or not at all, compressed if their names say so."""

import gzip
import lzma
import os
import stat
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, cast

from csolve.base.errors import FileError
from csolve.base.files import FileName
from csolve.base.streams import STANDARD_OUTPUT, NamedStream, failing_as

_MOST_LINKS = 40  # Linux follows no more symbolic links than this.
_LONGEST_DRAFT_NAME = 200  # File names are limited, and a draft's name also has a prefix.


def descriptor_of(path: FileName) -> int | None:
    """The file descriptor that a name such as /dev/stdout leads to, if any.

    Such a name must not be opened again, since that would empty the file behind it.
    """
    name = os.fspath(path)
    for _ in range(_MOST_LINKS):
        folder, last = os.path.split(name)
        if _lists_own_descriptors(folder) and last.isdigit():
            return int(last)
        if not os.path.islink(name):
            break
        name = os.path.join(folder, os.readlink(name))
    return None


def is_replaceable(path: FileName) -> bool:
    """Whether a second write takes the place of the first. A stream or a device would get both."""
    is_special = os.path.exists(path) and not os.path.isfile(path)
    return path != "-" and descriptor_of(path) is None and not is_special


def _lists_own_descriptors(folder: str) -> bool:
    return os.path.realpath(folder) in ("/dev/fd", f"/proc/{os.getpid()}/fd")


def temporary_file() -> IO[bytes]:
    """A nameless file. Its errors name its folder, which may be on a disk of its own."""
    with failing_as("a temporary file"):
        name = f"a temporary file in {tempfile.gettempdir()}"
    with failing_as(name):
        return cast(IO[bytes], NamedStream(tempfile.TemporaryFile(), name))


@contextmanager
def _draft_for(path: FileName) -> Iterator[Path | None]:
    """A new file beside the target. None for a device or a pipe, which cannot be replaced."""
    with failing_as(path):
        if os.path.isdir(path) or os.path.basename(path) in ("", ".", ".."):
            raise OSError("the name is that of a folder")
        if os.path.exists(path) and not os.path.isfile(path):
            yield None
            return
        if descriptor_of(path) is not None:
            raise OSError("it is an open stream, and this needs a file")
        target = Path(os.path.realpath(path))
        if not target.parent.is_dir():
            raise OSError("its folder does not exist")
        name = target.name[-_LONGEST_DRAFT_NAME:]
        draft = target.with_name(f".{threading.get_native_id()}.{name}")
        draft.touch()
        try:
            yield draft
        except FileError as error:
            if error.source == str(draft):
                error.source = os.fspath(path)
            raise
        finally:
            draft.unlink(missing_ok=True)


def require_writable(path: FileName) -> None:
    """Fail before a long solve rather than after it, by making a draft and deleting it."""
    if descriptor_of(path) is None:
        with _draft_for(path) as draft:
            if draft is None and not os.access(path, os.W_OK):
                raise OSError("permission denied")


@contextmanager
def staged(path: FileName) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` only if the block raises no error."""
    with _draft_for(path) as draft:
        yield draft or Path(path)
        if draft is not None:
            with suppress(FileNotFoundError):
                draft.chmod(stat.S_IMODE(os.stat(path).st_mode))
            draft.replace(os.path.realpath(path))


@contextmanager
def open_compressed(path: FileName) -> Iterator[IO[bytes]]:
    """Open for writing, compressed if the name ends in .gz or .xz. Equal data gives equal bytes."""
    with failing_as(path), open(path, "wb") as stream:
        suffix = Path(path).suffix.lower()
        if suffix == ".gz":
            with gzip.GzipFile("", "wb", compresslevel=4, fileobj=stream, mtime=0) as packed:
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
        with failing_as(STANDARD_OUTPUT):
            sys.stdout.flush()
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
    elif (descriptor := descriptor_of(path)) is not None:
        sys.stdout.flush()
        with failing_as(path), open(descriptor, "wb", closefd=False) as stream:
            yield stream
    else:
        with staged(path) as draft, open_compressed(draft) as stream:
            yield stream


def write_text(path: FileName, text: str) -> None:
    with writing(path) as stream:
        stream.write(text.encode(errors="replace"))


def plain_suffix(path: FileName) -> str:
    """The lower-case suffix that tells a file's format, with .gz or .xz set aside."""
    name = os.fspath(path).lower()
    return Path(name.removesuffix(".gz").removesuffix(".xz")).suffix
