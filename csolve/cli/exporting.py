"""`--dimacs` and the other options that write a formula and solve nothing."""

import sys
from collections.abc import Callable
from dataclasses import replace

from csolve.base.option import File
from csolve.base.status import Status
from csolve.base.writing import descriptor_of
from csolve.cli.invocation import Invocation, exit_code
from csolve.cli.output.printing import Style
from csolve.tasks.answer import Answer


def _is_standard_output(path: str) -> bool:
    return path == "-" or descriptor_of(path) == 1


def export_if_asked(run: Invocation, export: Callable[..., Answer]) -> None:
    """If a formula is asked for, write it and end the command."""
    given = run.given
    paths = given.paths(File.FORMULA)
    if not paths:
        return
    for name, path in paths.items():
        form = name.replace("_", "-")
        answer = export(
            path, run.settings(), form=form, symmetry_breaking=given["symmetry_breaking"]
        )
        if answer.status != Status.EXPORTED:
            break
    notes = answer.notes
    for name, option in given.options.items():
        if option.for_solving and given[name]:
            notes += (f"`{name}` has no effect on an export.",)
    is_piped = any(map(_is_standard_output, paths.values()))
    if is_piped or run.printer.style is Style.BARE:
        run.view.list_rules(answer.clauses_by_rule())
        run.printer.remark(notes)
        sys.exit(exit_code(answer))
    run.finish(replace(answer, notes=notes))
