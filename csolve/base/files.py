"""Reading files: encodings, compression and size limits."""

import gzip
import io
import lzma
import math
import os
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import IO, cast

from csolve.base import limits
from csolve.base.errors import FileError, InputError, TooLargeError

FileName = str | os.PathLike[str]
_BLOCK_BYTES = 2**20
_GZIP_SIGNATURE = b"\x1f\x8b"
_XZ_SIGNATURE = b"\xfd7zXZ\0"
# The byte order mark of UTF-8, as it reads when the rest of the file is not UTF-8.
_MISREAD_BYTE_ORDER_MARK = "\xef\xbb\xbf"
# The first encoding that fits is used. A guess from statistics would mistake some short UTF-8
# files for Windows-1252.
_ENCODINGS = ["ascii", "utf_8", "utf_32", "utf_16", "cp1252", "latin_1", "utf_16_le", "utf_16_be"]
_PICTURE_ADVICE = (
    "a Life pattern may be a photo, with --width, or a black-and-white PNG; for any other puzzle, "
    "type it as text"
)
_PICTURE_SIGNATURES = {
    "a JPEG": rb"\xff\xd8\xff",
    "a PNG": rb"\x89PNG",
    "a GIF": rb"GIF8[79]a",
    "a BMP": rb"BM....\0\0\0\0",
    "a TIFF": rb"II\*\0|MM\0\*",
    "a WebP": rb"RIFF....WEBP",
    "a HEIF": rb"....ftyp(hei|hev|mif1|avif)",
    "an SVG": rb"(<\?xml[^>]*>\s*)?(<![^>]*>\s*)*<svg\b",
}
_DOCUMENT_SIGNATURES = {
    "a PDF": b"%PDF-",
    "a zip archive or an office file": b"PK\x03\x04",
    "rich text (RTF)": b"{\\rtf",
}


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


def _require_text(data: bytes) -> None:
    """Refuse pictures and documents by name, since any bytes would decode as some text."""
    for kind, signature in _PICTURE_SIGNATURES.items():
        if re.match(signature, data, re.DOTALL):
            raise InputError(f"this is {kind} picture: {_PICTURE_ADVICE}")
    for kind, signature in _DOCUMENT_SIGNATURES.items():
        if data.startswith(signature):
            raise InputError(f"this is {kind}, not a text file: save it as text or CSV")


def read_text(path: FileName, data: bytes | None = None) -> str:
    """A text file in UTF-8, UTF-16, UTF-32 or Windows-1252. `data` is its bytes, if read."""
    with naming_file(path):
        if data is None:
            data = read_bytes(path)
        _require_text(data)
        return _decoded(data).removeprefix(_MISREAD_BYTE_ORDER_MARK)


def _decoded(data: bytes) -> str:
    """The text in the first encoding that fits the bytes and gives no null character."""
    from charset_normalizer import from_bytes

    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    for reading in sorted(readings, key=lambda reading: _ENCODINGS.index(reading.encoding)):
        text = str(reading)
        if "\0" not in text:
            return text
    raise InputError("this is not a text file")
