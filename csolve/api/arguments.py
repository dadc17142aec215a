"""Checks on the arguments of the public functions, in the words of the command line."""

from __future__ import annotations

from csolve.base.errors import InputError
from csolve.solvers.settings import Settings


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def require_at_least(least: int, **arguments: int | None) -> None:
    for name, value in arguments.items():
        if value is not None and value < least:
            raise InputError(f"{_flag(name)} must be at least {least}")


def require_apart(name: str, **others: object) -> None:
    """Refuse the first of `others` that is set, as not going with the option `name`."""
    for other, value in others.items():
        if value is not None and value is not False:
            raise InputError(f"{_flag(name)} cannot go with {_flag(other)}")


def require_unsplit(name: str, settings: Settings) -> None:
    """Refuse a checkpoint or a cluster, since the option `name` rules out cubes."""
    require_apart(name, checkpoint=settings.checkpoint, cluster=settings.cluster)
