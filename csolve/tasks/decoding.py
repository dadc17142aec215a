"""Turns an outside solver's reply into an answer, from the exported formula alone."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from csolve.base.errors import InputError, SelfCheckError
from csolve.base.files import FileName, display_name, naming_file, read_text
from csolve.encodings.stored import FlatClauses
from csolve.formats.dimacs import FormulaFile, read_formula
from csolve.formats.reply import Reply, parse_reply
from csolve.solvers.settings import Clock
from csolve.tasks.answer import Answer
from csolve.tasks.model.task import ModelTask
from csolve.tasks.replies import answer_to_reply, task_class_of
from csolve.tasks.task import EncodedTask


def decode(formula: FileName, reply: FileName) -> Answer:
    """The answer that the reply gives, verified by the rules if it is a model."""
    clock = Clock(None)
    with naming_file(formula):
        file = read_formula(formula)
        task_class = ModelTask if file.command == ModelTask.name else task_class_of(file.command)
    with naming_file(reply):
        parsed = parse_reply(read_text(reply), file.variables)
    with naming_file(formula):
        if task_class is ModelTask:  # Its clauses are its rules.
            file.kept = FlatClauses()
        fault = _broken_clause(file, parsed, display_name(formula))
        try:
            if not fault:
                task: EncodedTask[Any, Any] = task_class.from_formula(file)
                facts = task.facts_in(file, parsed.literals or frozenset())
                answer = answer_to_reply(task, parsed, facts, clock, is_changed=file.is_changed)
                hidden = ("symmetry_breaking", *task_class.formula_only)
                return _with_options(answer, file, hidden)
        except SelfCheckError as error:
            fault = error.fault
        except (KeyError, IndexError, TypeError, ValueError, OverflowError) as error:
            cause = str(error) if isinstance(error, InputError) else "a fact or an option is wrong"
            raise InputError(
                f"the comments that describe the formula are damaged: {cause}"
            ) from None
    raise InputError(f"the model does not fit: {fault}", source=display_name(reply))


def _with_options(answer: Answer, file: FormulaFile, hidden: Sequence[str]) -> Answer:
    stated = {name: value for name, value in file.options.items() if name not in hidden}
    return replace(answer, options={**answer.options, **stated})


def _broken_clause(file: FormulaFile, parsed: Reply, name: str) -> str:
    """The first clause that the model makes false, in words. A partial model may leave some open.

    The clauses are read even if there is no model, since that is what sets `file.is_changed`.
    """
    denied = {-literal for literal in parsed.literals or ()}
    for line, clause in file.clauses():
        if parsed.satisfiable and denied.issuperset(clause):
            return f"it breaks the clause on line {line} of {name}"
    return ""
