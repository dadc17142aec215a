"""The errors that csolve raises.

A message names an argument in backticks, as `max_moves` or `edge="torus"`. The command line shows
those as its flags.
"""

from collections.abc import Callable, Iterable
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
        return "\n".join(map(self._described, self.faults))

    def _described(self, fault: Fault) -> str:
        place = [self.source] if self.source else []
        if fault.line:
            place.append(f"line {fault.line}")
        return f"{', '.join(place)}: {fault.cause}" if place else fault.cause


class FileError(InputError):
    """A file that cannot be opened, read or written."""


class UnrecognisedError(InputError):
    """A file that is in none of its puzzle's formats."""


class SeveralPuzzlesError(InputError):
    """A file with more than one puzzle. `puzzles()` gives the line and the text of each."""

    def __init__(
        self, count: int, line: int, puzzles: Callable[[], Iterable[tuple[int, str]]]
    ) -> None:
        cause = f"this file has {count:,} boards: give --batch to solve each, or keep just one"
        super().__init__(cause, line)
        self.puzzles = puzzles

    def __reduce__(self) -> tuple[object, ...]:
        """Another process gets only the message."""
        return InputError, (self.faults, None, self.source)


class TooLargeError(InputError):
    """An input that passes one of the stated limits."""


class OptionError(InputError):
    """An argument or a setting that is out of range, or that does not go with another."""


class MissingOptionError(OptionError):
    """A file that was recognised, but that leaves open what only an argument can say."""


class SolverError(CsolveError):
    """A solver crashed or gave an answer that breaks the rules. This is never a verdict."""


class SelfCheckError(SolverError):
    """An engine gave a solution or a bound that the rules refute."""

    def __init__(self, engine: str, fault: str) -> None:
        self.engine = engine
        self.fault = fault
        super().__init__(engine, fault)

    def __str__(self) -> str:
        return f"self-check failed on the answer of the {self.engine} engine: {self.fault}"


class HandOver(Exception):
    """An engine stops, and `question` is the rest of the work, for the next engine to do."""

    def __init__(self, question: object) -> None:
        super().__init__()
        self.question = question


class GaveUp(Exception):
    """Work met a limit, which the message names. Callers see it only as status `unknown`."""
