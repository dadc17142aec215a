"""Reading files: compression, size limits, and bytes to text."""

import gzip
import io
import lzma
import os
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import IO, NamedTuple, cast

from csolve.base import limits
from csolve.base.errors import FileError, InputError, OptionError, TooLargeError
from csolve.base.text import quoted, with_newlines

FileName = str | os.PathLike[str]
_BLOCK_BYTES = 2**20
_GZIP_SIGNATURE = b"\x1f\x8b"
_XZ_SIGNATURE = b"\xfd7zXZ\0"
_DOS_END_OF_FILE = b"\x1a"
# Text that was copied from a terminal may hold these, and chardet would call it binary.
_WITHOUT_TERMINAL_CODES = bytes.maketrans(b"\a\x1b", b"  ")
_TEXT_THAT_IS_NO_PUZZLE = {
    r"(<\?xml[^>]*>\s*)?(<![^>]*>\s*)*<svg\b": "an SVG picture: type the puzzle as text",
    r"\{\\rtf": "rich text (RTF): save it as text or CSV",
}
_PICTURE_ADVICE = (
    "a Life pattern may be a photo, with --width, or a black-and-white PNG; for any other puzzle, "
    "type it as text"
)
CONVERT_PHOTO = "this is a HEIC photo, which csolve cannot open: convert it to JPEG or PNG first"
HEIC_TYPES = ("image/heic", "image/heif")


class Text(NamedTuple):
    """A file's content. `notes` name its encoding, if that is a guess which could be wrong."""

    content: str
    notes: tuple[str, ...] = ()


def display_name(path: FileName) -> str:
    return "standard input" if path == "-" else os.fspath(path)


@contextmanager
def naming_file(path: FileName | None) -> Iterator[None]:
    """Name this file in any input error that names none yet."""
    try:
        yield
    except InputError as error:
        if not error.source and path is not None:
            error.source = display_name(path)
        raise


def read_blocks(path: FileName, allowance: int = limits.FILE_BYTES) -> Iterator[bytes]:
    """The bytes of a file (`-` is standard input), unpacked if they are gzip or xz.

    Beyond `allowance` bytes, a file that expands too much is refused as a decompression bomb.
    """
    try:
        with ExitStack() as stack:
            raw = sys.stdin.buffer if path == "-" else stack.enter_context(open(path, "rb"))
            counted = _CountingReader(raw)
            stream = _decompressed(io.BufferedReader(counted), stack)
            size = 0
            while block := stream.read(_BLOCK_BYTES):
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


def _decompressed(stream: io.BufferedReader, stack: ExitStack) -> IO[bytes]:
    start = stream.peek(len(_XZ_SIGNATURE))
    if start.startswith(_GZIP_SIGNATURE):
        return cast(IO[bytes], gzip.GzipFile(fileobj=stream))
    if start.startswith(_XZ_SIGNATURE):
        return cast(IO[bytes], stack.enter_context(lzma.open(stream)))
    return stream


class _CountingReader(io.RawIOBase):
    """Counts the bytes read from a stream, since a pipe has no position to ask for."""

    def __init__(self, stream: IO[bytes]) -> None:
        self.stream = stream
        self.size = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        data = self.stream.read(len(buffer))
        buffer[: len(data)] = data
        self.size += len(data)
        return len(data)


def read_bytes(path: FileName) -> bytes:
    with naming_file(path):
        data = bytearray()
        for block in read_blocks(path):
            data += block
            if len(data) > limits.FILE_BYTES:
                raise TooLargeError(
                    f"too large: the limit for a file is {limits.FILE_BYTES >> 20} MiB"
                )
        return bytes(data)


def read_text(path: FileName) -> str:
    with naming_file(path):
        return decoded(read_bytes(path)).content


def decoded(data: bytes, charset: str | None = None) -> Text:
    """The text in this encoding, or else in the one that chardet finds."""
    data = data.removesuffix(_DOS_END_OF_FILE)
    if charset is not None:
        return Text(_in_charset(data, charset))
    encoding, media_type = detect(data)
    if encoding is None:
        raise InputError(_why_it_is_no_text(media_type))
    content = _in_charset(data, encoding)
    for start, what in _TEXT_THAT_IS_NO_PUZZLE.items():
        if re.match(start, content):
            raise InputError(f"this is {what}")
    if content.isascii() or encoding.startswith("utf"):
        return Text(content)
    return Text(content, (f"Its text was read as {encoding}: --charset gives another encoding.",))


def detect(data: bytes) -> tuple[str | None, str]:
    """The encoding, which is None unless this is text, and a media type such as image/png."""
    import chardet

    found = chardet.detect(
        data.translate(_WITHOUT_TERMINAL_CODES),
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=limits.FILE_BYTES,
        prefer_superset=True,
        compat_names=False,
    )
    return found["encoding"], found["mime_type"] or ""


def _in_charset(data: bytes, charset: str) -> str:
    try:
        return with_newlines(data.decode(charset))
    except UnicodeDecodeError as error:
        line = with_newlines(data[: error.start].decode(charset, "replace")).count("\n") + 1
        raise InputError(f"this is not text in {charset}: give another `charset`", line) from None
    except (LookupError, ValueError):
        raise OptionError(
            f"`charset` {quoted(charset)} is unknown: give one such as utf-8, cp1252 or gbk"
        ) from None


def _why_it_is_no_text(media_type: str) -> str:
    kind, _, name = media_type.partition("/")
    if media_type in HEIC_TYPES:
        return CONVERT_PHOTO
    if kind == "image":
        return f"this is a {name.upper()} picture: {_PICTURE_ADVICE}"
    if name == "octet-stream":
        return "this is not a text file; if it is one, give its `charset`"
    return f"this is not a text file, but of the type {media_type}: save it as text or CSV"
