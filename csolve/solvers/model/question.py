"""What an engine for a model is asked. It knows the variables only by their numbers."""

from collections.abc import Sequence
from dataclasses import dataclass

from csolve.encodings.stored import Stored

Assignment = Sequence[int]  # the variables that are true
Conflict = dict[str, Assignment]  # each rule of a conflict, with a model of all the others


@dataclass(frozen=True)
class SolveModel:
    """Asks for models of least cost. Those that agree on the `named` variables count as one."""

    stored: Stored
    named: Sequence[int]
    count: bool = False
    solutions: int | None = None

    @property
    def wanted(self) -> int:
        return self.solutions or 1


@dataclass(frozen=True)
class FindConflict:
    """Asks for a `Conflict` among the rules of a formula that has no model."""

    stored: Stored
