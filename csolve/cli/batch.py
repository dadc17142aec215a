"""`--batch`: one line for each puzzle, and then a summary."""

import json
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from typing import Any, NamedTuple, NoReturn

from csolve.base.arguments import require_apart
from csolve.base.errors import InputError
from csolve.base.option import File
from csolve.base.text import plural, printable
from csolve.cli import exit_codes
from csolve.cli.invocation import Invocation, exit_code
from csolve.cli.output.printing import Style
from csolve.formats.records import ANSWER_VERSION, Record
from csolve.solvers.runtime import machine
from csolve.solvers.settings import Progress
from csolve.tasks.answer import Answer, to_json
from csolve.tasks.batch import BatchEntry, batch


class _Result(NamedTuple):
    record: Record
    sentence: str
    exit_code: int


def run_batch(
    run: Invocation, sources: Sequence[str], solve: Callable[..., Answer], reading: dict[str, Any]
) -> NoReturn:
    given = run.given
    for_one_puzzle = given.paths(File.RESULT, File.INPUT, File.FORMULA)
    require_apart("batch", **for_one_puzzle, watch=given.get("watch"))
    machine.may_fork = False  # The batch has threads.

    def warn(news: Progress) -> None:
        if news.warning:
            run.view(news)

    settings = replace(run.settings(), timeout=given["timeout"], progress=warn)
    statuses = Counter[str]()
    worst = 0
    with closing(batch(run.family, sources, solve, settings, **reading)) as entries:  # type: ignore[type-var, arg-type]
        for entry in entries:
            result = _result_of(run, entry)
            _print(run, entry, result)
            statuses[str(result.record["status"])] += 1
            worst = max(worst, result.exit_code)
    if run.printer.style is Style.PRETTY:
        counts = ", ".join(f"{count:,} {status}" for status, count in statuses.items())
        print(f"{plural(statuses.total(), 'puzzle')}: {counts}.", flush=True)
    sys.exit(worst)


def _result_of(run: Invocation, entry: BatchEntry) -> _Result:
    if entry.answer is not None:
        answer = run.with_flags(entry.answer)
        return _Result(to_json(answer), answer.full_verdict(), exit_code(answer))
    reason = run.given.with_flags(str(entry.error).replace("\n", "; "))
    record = {"format": ANSWER_VERSION, "puzzle": run.family, "status": "error", "reason": reason}
    code = exit_codes.BAD_INPUT if isinstance(entry.error, InputError) else exit_codes.CRASH
    return _Result(record, f"Error: {reason}", code)


def _print(run: Invocation, entry: BatchEntry, result: _Result) -> None:
    if run.printer.style is Style.JSON:
        name = (entry.answer and entry.answer.puzzle.title) or None
        line = json.dumps(
            result.record | {"source": entry.source, "line": entry.line, "name": name}
        )
    else:
        place = f"{entry.source}, line {entry.line}" if entry.line else entry.source
        if entry.line and entry.answer and entry.answer.puzzle.title:
            place += f" ({entry.answer.puzzle.title})"
        line = printable(f"{place}: {result.sentence}")
    print(line, flush=True)
