"""Refuses, before any work, the files that a command could not write or should not."""

import os
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress

import click

from csolve.base.errors import FileError, OptionError
from csolve.base.option import File
from csolve.base.text import printable
from csolve.base.writing import descriptor_of, require_writable
from csolve.cli.given import Given
from csolve.formats.endings import WRITTEN, require_ending_for
from csolve.tasks.saving import picture_suffix, require_answer_ending, require_printing


def require_good_targets(given: Given, family: str) -> None:
    """`family` is empty where only the files will show it."""
    formulas = given.paths(File.FORMULA)
    results = given.paths(File.RESULT)
    if "picture" in results:
        suffix = picture_suffix(results["picture"])
        require_printing(suffix, given.get("paper"), given.get("card_size"))
    elif given.printing():
        raise OptionError(f"`{min(given.printing())}` needs `picture`")
    for name, path in {**formulas, **results}.items():
        if name in WRITTEN:
            require_ending_for(name, path)
        elif name != "picture" and family:
            require_answer_ending(path, family)
    if formulas and results:
        raise OptionError(f"an export solves nothing, so it cannot go with `{next(iter(results))}`")
    if given.get("symmetry_breaking") is False and not formulas:
        raise OptionError("--no-symmetry-breaking is for an export, such as `dimacs`")
    _require_one_on_standard_output(formulas, results, as_json=given["as_json"])
    checkpoints = [path for path in given.paths(File.CHECKPOINT).values() if path]
    _require_own_files(_replaced_files(given), checkpoints, given.inputs())


def ask_before_replacing(given: Given) -> None:
    """Only a person at a terminal is asked."""
    if given["force"] or not (sys.stdin.isatty() and sys.stderr.isatty()):
        return
    for path in _replaced_files(given):
        exists = os.path.isfile(path) and descriptor_of(path) is None
        if exists and not click.confirm(f"Replace {printable(path)}?", err=True):
            raise FileError("it exists, and was left as it is", source=path)


def _replaced_files(given: Given) -> list[str]:
    named = given.paths(File.FORMULA, File.RESULT)
    paths = [path for path in named.values() if path != "-"]
    if "proof" in named:
        paths.append(f"{named['proof']}.cnf")
    return paths


def _require_one_on_standard_output(
    formulas: Mapping[str, str], results: Mapping[str, str], *, as_json: bool
) -> None:
    piped = [name for name, path in {**formulas, **results}.items() if path == "-"]
    may_be_piped = {"output", *formulas}
    writers = len(piped) + (1 if as_json else 0)
    if writers > 1 or not may_be_piped.issuperset(piped):
        raise OptionError("standard output can take only one of --json, -o - and an export to -")


def _require_own_files(
    replaced: Sequence[str], appended: Sequence[str], inputs: Sequence[str]
) -> None:
    """Each must be writable, and neither an input nor the target of another option."""
    seen = set()
    for path in (*replaced, *appended):
        if any(_is_same_file(path, source) for source in inputs):
            raise FileError("this is an input file, which csolve never replaces", source=path)
        real_path = os.path.realpath(path)
        if real_path in seen:
            raise OptionError("two options would write this same file", source=path)
        seen.add(real_path)
        if path in replaced or not os.path.isfile(path):
            require_writable(path)


def _is_same_file(path: str, source: str) -> bool:
    with suppress(OSError):
        read = os.fstat(0) if source == "-" else os.stat(source)
        return os.path.isfile(path) and os.path.samestat(os.stat(path), read)
    return False
