"""Makes a write error name the file or the stream that could not be written."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, Self

from csolve.base.errors import FileError

STANDARD_OUTPUT = "standard output"
_METHODS_THAT_WRITE = ("write", "writelines", "flush", "seek", "close")


@contextmanager
def failing_as(path: str | os.PathLike[str]) -> Iterator[None]:
    """Turn an `OSError` into a `FileError` that names this file. A closed pipe passes through."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise FileError(
            f"cannot write it: {error.strerror or error}", source=os.fspath(path)
        ) from None


class NamedStream:
    """A stream whose write errors name it, whoever writes to it."""

    def __init__(self, stream: IO[Any], name: str) -> None:
        self._stream = stream
        self._name = name

    def __getattr__(self, attribute: str) -> Any:
        found = getattr(self._stream, attribute)
        if attribute == "buffer":
            return NamedStream(found, self._name)
        if attribute in _METHODS_THAT_WRITE:
            return failing_as(self._name)(found)
        return found

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
