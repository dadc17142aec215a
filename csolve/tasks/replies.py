"""Judges what a solver says of a task's formula, as an engine's news would be judged."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from csolve.base.errors import GaveUp, InputError
from csolve.base.text import quoted
from csolve.encodings.formula import Fact
from csolve.formats.reply import Reply
from csolve.solvers.reporter import Reporter
from csolve.solvers.settings import Clock
from csolve.tasks import catalog
from csolve.tasks.answer import Answer
from csolve.tasks.family import family_named
from csolve.tasks.runner import Referee
from csolve.tasks.task import A, EncodedTask

OUTSIDE = "outside"  # the engine of a reply
_ITS_WORD = "This is the outside solver's word: csolve has not checked it."
_CHANGED = (
    "the formula is not the one that csolve exported, so that it has no model proves nothing "
    "about the puzzle"
)


def task_class_of(command: str) -> type[EncodedTask[Any, Answer]]:
    for name in filter(command.startswith, catalog.FAMILIES):
        for task_class in family_named(name).encoded_tasks():
            if task_class.name == command:
                return task_class
    raise InputError(f"the formula is for the unknown command {quoted(command)}")


def answer_to_reply(
    task: EncodedTask[Any, A],
    reply: Reply,
    facts: Sequence[Fact],
    clock: Clock,
    *,
    engine: str = OUTSIDE,
    is_changed: bool = False,
) -> A:
    """`facts` are those that the reply makes true. A model that breaks a rule raises an error."""
    referee = Referee(task, clock)
    report = Reporter(partial(referee.receive, engine))
    report.bound(task.least_cost)
    try:
        if reply.satisfiable is None:
            raise GaveUp("the reply holds no verdict")
        if reply.satisfiable and reply.literals is None:
            raise GaveUp(
                "the reply says satisfiable, but holds no model to verify; "
                "MiniSat writes its model only to a second file, as in 'minisat in out'"
            )
        if reply.satisfiable:
            report.solution(task.solution_from(facts))
        elif is_changed:
            raise GaveUp(_CHANGED)
        else:
            referee.outcome.notes = (_ITS_WORD,)
            task.refuted(report)
    except GaveUp as limit:
        return task.answer(referee.close(engine, str(limit)))
    return task.answer(referee.close(engine))
