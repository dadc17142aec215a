"""Writes an answer to the files that were asked for: `-o` and `--picture`."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from csolve.base.errors import TooLargeError
from csolve.base.status import Status
from csolve.base.streams import STANDARD_OUTPUT
from csolve.base.text import printable
from csolve.cli.alarm import OutOfTime, set_alarm
from csolve.formats.records import has_result
from csolve.solvers.runtime import memory_limit
from csolve.tasks import saving
from csolve.tasks.answer import Answer, to_json


@contextmanager
def refused_without_memory(target: str) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise TooLargeError(f"cannot write it: {memory_limit.NO_MEMORY}", source=target) from None


def save(answer: Answer, path: str) -> str:
    """Returns a remark if the file holds less than the answer does."""
    where = STANDARD_OUTPUT if path == "-" else printable(path)
    with refused_without_memory(where):
        is_saved = saving.save(answer, path)
    if not is_saved and os.path.isfile(path):
        return f"{where} was left as it is: the answer holds no solution."
    if not is_saved:
        return f"Nothing was saved to {where}: the answer holds no solution."
    if saving.keeps_only_first(answer, path):
        return (
            f"Only the first of {answer.solutions_held():,} solutions was saved to {where}: "
            "a .json file keeps them all."
        )
    return ""


def draw(answer: Answer, path: str, seconds: float | None, **printing: Any) -> str:
    """Returns a note if a limit prevented the picture."""
    if answer.status == Status.UNKNOWN and os.path.isfile(path) and not has_result(to_json(answer)):
        return f"{printable(path)} was left as it is: the answer holds no solution."
    try:
        try:
            set_alarm(seconds)
            saving.draw(answer, path, **printing)
        finally:
            set_alarm(None)
    except OutOfTime:
        return "No picture was drawn: the time limit was reached."
    except MemoryError:
        return "No picture was drawn: the memory limit was reached."
    return ""
