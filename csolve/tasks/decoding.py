"""Turns an outside solver's reply into an answer, from the exported formula alone."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from csolve.base.errors import GaveUp, InputError, SelfCheckError
from csolve.base.files import FileName, display_name, naming_file, read_text
from csolve.base.text import quoted
from csolve.encodings.formula import Fact
from csolve.formats.dimacs import FormulaFile, read_formula
from csolve.formats.reply import Reply, parse_reply
from csolve.solvers.reporter import Reporter
from csolve.solvers.settings import Clock
from csolve.tasks import catalog
from csolve.tasks.answer import Answer
from csolve.tasks.family import family_named
from csolve.tasks.runner import Referee
from csolve.tasks.task import EncodedTask

_ENGINE = "outside"
_ITS_WORD = "This is the outside solver's word: csolve has not checked it."
_CHANGED = (
    "the formula is not the one that csolve exported, so that it has no model proves nothing "
    "about the puzzle"
)


def decode(formula: FileName, reply: FileName) -> Answer:
    """The answer that the reply gives, verified by the rules if it is a model."""
    clock = Clock(None)
    with naming_file(formula):
        file = read_formula(formula)
        task_class = _task_class(file.command)
    with naming_file(reply):
        parsed = parse_reply(read_text(reply), file.variables)
    with naming_file(formula):
        fault = _broken_clause(file, parsed, display_name(formula))
        true_literals = parsed.literals or ()
        facts = [fact for number, fact in file.meanings.items() if number in true_literals]
        try:
            if not fault:
                task = task_class.from_formula(file)
                answer = _answer(task, parsed, facts, clock, file.is_changed)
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


def _task_class(command: str) -> type[EncodedTask[Any, Answer]]:
    for name in filter(command.startswith, catalog.FAMILIES):
        for task_class in family_named(name).encoded_tasks():
            if task_class.name == command:
                return task_class
    raise InputError(f"the formula is for the unknown command {quoted(command)}")


def _with_options(answer: Answer, file: FormulaFile, hidden: Sequence[str]) -> Answer:
    stated = {name: value for name, value in file.options.items() if name not in hidden}
    return replace(answer, options={**answer.options, **stated})


def _answer(
    task: EncodedTask[Any, Answer],
    parsed: Reply,
    facts: Sequence[Fact],
    clock: Clock,
    is_changed: bool,
) -> Answer:
    """The reply is judged as an engine's news would be."""
    referee = Referee(task, clock)
    report = Reporter(partial(referee.receive, _ENGINE))
    report.bound(task.least_cost)
    try:
        if parsed.satisfiable is None:
            raise GaveUp("the reply holds no verdict")
        if parsed.satisfiable and parsed.literals is None:
            raise GaveUp(
                "the reply says satisfiable, but holds no model to verify; "
                "MiniSat writes its model only to a second file, as in 'minisat in out'"
            )
        if parsed.satisfiable:
            report.solution(task.solution_from(facts))
        elif is_changed:
            raise GaveUp(_CHANGED)
        else:
            referee.outcome.notes = (_ITS_WORD,)
            task.refuted(report)
    except GaveUp as limit:
        return task.answer(referee.close(_ENGINE, str(limit)))
    return task.answer(referee.close(_ENGINE))


def _broken_clause(file: FormulaFile, parsed: Reply, name: str) -> str:
    """The first clause that the model makes false, in words. A partial model may leave some open.

    The clauses are read even if there is no model, since that is what sets `file.is_changed`.
    """
    denied = {-literal for literal in parsed.literals or ()}
    for line, clause in file.clauses():
        if parsed.satisfiable and denied.issuperset(clause):
            return f"it breaks the clause on line {line} of {name}"
    return ""
