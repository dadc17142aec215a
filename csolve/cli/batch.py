"""`--batch`: one line for each puzzle, and then a summary."""

import json
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from typing import Any, NoReturn

from csolve.base.arguments import require_apart
from csolve.base.errors import InputError
from csolve.base.text import plural, printable
from csolve.cli.guard import EXPORTS
from csolve.cli.output import EXIT_CODES, Output
from csolve.formats.records import ANSWER_VERSION
from csolve.solvers.runtime import machine
from csolve.solvers.settings import Progress
from csolve.tasks.answer import Answer, to_json
from csolve.tasks.batch import batch

_FOR_ONE_PUZZLE = ("output", "picture", "certificate", "start", "from_board", "watch", *EXPORTS)
_BAD_INPUT, _CRASH = 2, 4


def run_batch(
    out: Output,
    kind: str,
    sources: tuple[str, ...],
    solve: Callable[..., Answer],
    reading: dict[str, Any],
) -> NoReturn:
    options = out.options
    require_apart("batch", **{name: options.get(name) for name in _FOR_ONE_PUZZLE})
    machine.may_fork = False  # The batch has threads.

    def warn(news: Progress) -> None:
        if news.warning:
            out.view(news)

    settings = replace(out.settings(), timeout=options["timeout"], progress=warn)
    statuses, code = Counter[str](), 0
    with closing(batch(kind, sources, solve, settings, **reading)) as entries:  # type: ignore[type-var]
        for source, line, answer, error in entries:
            if answer is None:
                said = out.flagged(str(error).replace("\n", "; "))
                record = {
                    "format": ANSWER_VERSION,
                    "puzzle": kind,
                    "status": "error",
                    "reason": said,
                }
                code = max(code, _BAD_INPUT if isinstance(error, InputError) else _CRASH)
                said = f"Error: {said}"
            else:
                record = to_json(answer := out.with_flags(answer))
                said = " ".join([answer.verdict(), *answer.caveats()])
                code = max(code, EXIT_CODES[answer.status])
            statuses[str(record["status"])] += 1
            if options["as_json"]:
                print(json.dumps(record | {"source": source, "line": line}), flush=True)
            else:
                print(printable(f"{source}{f', line {line}' if line else ''}: {said}"), flush=True)
    if out.pretty:
        counts = ", ".join(f"{count:,} {status}" for status, count in statuses.items())
        print(f"{plural(statuses.total(), 'puzzle')}: {counts}.", flush=True)
    sys.exit(code)
