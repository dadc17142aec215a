"""How to solve: the engine, its back end and the limits. None of it changes the question."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from csolve.base.errors import InputError
from csolve.base.files import FileName

ENGINES = ("auto", "sat", "cpsat", "search")


@dataclass(frozen=True, kw_only=True)
class Progress:
    """News from a running engine."""

    text: str
    engine: str = ""
    seconds: float = 0.0
    detail: int = 0  # 0: a passing state; 1: a bound or a formula's size; 2: finer
    bound: int | None = None  # proved so far
    preview: object = None  # something to draw; its type is not part of the public API


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The command line's common options. `memory` is in bytes and `timeout` in seconds."""

    engine: str = "auto"
    solver: str | None = None
    solver_command: str | None = None
    timeout: float | None = None
    memory: int | None = None
    jobs: int | None = None
    seed: int | None = None
    proof: FileName | None = None
    checkpoint: FileName | None = None
    cluster: str | None = None
    progress: Callable[[Progress], None] | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        if self.engine not in ENGINES:
            raise InputError(f"unknown engine {self.engine!r}: choose from {', '.join(ENGINES)}")
        if self.solver is not None and self.solver_command is not None:
            raise InputError("give --solver or --solver-command, not both")
        for name in ("timeout", "memory", "jobs"):
            if (value := getattr(self, name)) is not None and not 0 < value < math.inf:
                raise InputError(f"--{name} must be a number above 0")

    @property
    def splits(self) -> bool:
        """Whether the work is to be split into cubes. CP-SAT has workers of its own."""
        asked = (self.jobs or 1) > 1 or self.checkpoint is not None or self.cluster is not None
        return asked and self.engine != "cpsat"

    def resolved(self, **sat_only: object) -> Settings:
        """A checked copy, whose engine is `sat` if an option that only SAT has is set."""
        given = {"solver": self.solver, "solver_command": self.solver_command, "proof": self.proof}
        flags = [name for name, value in (given | sat_only).items() if value is not None]
        if not flags:
            return self
        if self.engine not in ("auto", "sat"):
            flag = flags[0].replace("_", "-")
            raise InputError(f"--{flag} is for --engine sat, not --engine {self.engine}")
        from csolve.solvers.backends import check_backend

        check_backend(self)
        return replace(self, engine="sat")

    def __getstate__(self) -> dict[str, object]:
        """The callback stays in the calling process: it may not pickle."""
        return self.__dict__ | {"progress": None}
