"""The errors that csolve raises. They live in the lowest layer so that every layer can use them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple


class Fault(NamedTuple):
    """One thing wrong with an input, and its line (from 1) where it has one."""

    line: int | None
    cause: str


class CsolveError(Exception):
    """The base of every error that csolve raises on purpose."""


class InputError(CsolveError, ValueError):
    """A file, an option or a size that csolve cannot accept, or a file that it cannot write."""

    def __init__(self, cause: str | Iterable[Fault], line: int | None = None, source: str = ""):
        self.faults = (Fault(line, cause),) if isinstance(cause, str) else tuple(cause)
        self.source = source
        super().__init__(self.faults)

    def __str__(self) -> str:
        lines = []
        for line, cause in self.faults:
            place = ", ".join(filter(None, [self.source, f"line {line}" if line else ""]))
            lines.append(f"{place}: {cause}" if place else cause)
        return "\n".join(lines)


class SolverError(CsolveError):
    """A solver crashed or gave an answer that breaks the rules. This is never a verdict."""
