"""Refuses, before any work, the files that a command could not write or should not."""

import os
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import click

from csolve.base.errors import FileError, OptionError
from csolve.base.text import printable
from csolve.base.writing import descriptor_of, require_writable
from csolve.tasks.saving import picture_suffix

EXPORTS = ("dimacs", "cpsat_model", "wcnf", "icnf")
_RESULTS = ("output", "picture", "certificate", "planted", "proof")


def guard(options: dict[str, Any], inputs: Sequence[str]) -> float:
    """Returns the seconds that the user took to agree to replacing files."""
    named = {
        name: path for name in (*EXPORTS, *_RESULTS) if (path := options.get(name)) is not None
    }
    if "picture" in named:
        picture_suffix(named["picture"])
    if named.keys() & set(EXPORTS) and (extra := [name for name in _RESULTS if name in named]):
        raise OptionError(f"an export solves nothing, so it cannot go with `{extra[0]}`")
    if options.get("symmetry_breaking") is False and not named.keys() & set(EXPORTS):
        raise OptionError("--no-symmetry-breaking is for an export, such as `dimacs`")
    piped = {name for name, path in named.items() if path == "-"}
    if piped & {"proof", "certificate", "planted"} or len(piped) + options.get("as_json", 0) > 1:
        raise OptionError("standard output can take only one of --json, -o - and an export to -")
    paths = [path for path in named.values() if path != "-"]
    paths += [f"{named['proof']}.cnf"] if "proof" in named else []
    seen = set()
    for path in [*paths, *filter(None, [options.get("checkpoint")])]:
        if any(_is_same_file(path, source) for source in inputs):
            raise FileError("this is an input file, which csolve never replaces", source=path)
        if (real := os.path.realpath(path)) in seen:
            raise OptionError("two options would write this same file", source=path)
        seen.add(real)
        if path in paths or not os.path.isfile(path):  # A checkpoint is only appended to.
            require_writable(path)
    started = time.monotonic()
    if sys.stdin.isatty() and sys.stderr.isatty() and not options.get("force"):
        for path in (
            path for path in paths if os.path.isfile(path) and descriptor_of(path) is None
        ):
            if not click.confirm(f"Replace {printable(path)}?", err=True):
                raise FileError("it exists, and was left as it is", source=path)
    return time.monotonic() - started


def _is_same_file(path: str, source: str) -> bool:
    with suppress(OSError):
        read = os.fstat(0) if source == "-" else os.stat(source)
        return os.path.isfile(path) and os.path.samestat(os.stat(path), read)
    return False
