"""What the generators share: a case, and the ways to run it."""

from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple, get_args
from unittest import mock

from hypothesis import note
from hypothesis import strategies as st
from liars import TASKS

from csolve import Settings
from csolve.solvers.settings import AtMostOne


class Case(NamedTuple):
    """`asked` has the arguments of the public function, and `settings` those of `Settings`.

    `tuning` sets constants of the engines, so that small puzzles take the ways of large ones.
    """

    puzzle: object
    asked: dict
    settings: dict
    tuning: dict


def pick(draw, *choices):
    """A failing case shrinks towards the first choice."""
    return draw(st.sampled_from(choices))


def one_in(draw, times):
    return pick(draw, *[False] * (times - 1), True)


def draw_settings(draw):
    """`engine` is True for the engine's own name, and False for auto with its arguments."""
    return {
        "engine": draw(st.booleans()),
        "seed": draw(st.integers(0, 3)),
        "solver": pick(draw, None, None, None, "minisat22", "glucose4", "cadical153"),
        "at_most_one": pick(draw, *[None] * 18, *get_args(AtMostOne)),
        "checkpoint": "ledger" if one_in(draw, 8) else None,
        "jobs": 2 if one_in(draw, 16) else 1,
    }


def draw_tuning(draw, choices):
    """Each constant is left as it is, or set to the value that is given for it."""
    return {f"csolve.{name}": value for name, value in choices.items() if draw(st.booleans())}


@contextmanager
def alone(engine, case, *tasks):
    """Settings under which this engine does these tasks by itself, in this process.

    A later task that lacks the engine is done by its first one.
    """
    note(f"engine: {engine.load.__name__} as {engine.name}")
    given = {
        name: value
        for name, value in case.settings.items()
        if name in ("seed", "memory", *engine.supports)
    }
    given["engine"] = engine.name if case.settings["engine"] else "auto"
    own = engine._replace(inline=True, joins=0)
    Path("ledger").unlink(missing_ok=True)
    with ExitStack() as stack:
        for task in tasks:
            rows = [row for row in engines_of(task) if row.name == engine.name] or engines_of(task)
            row = own if task == tasks[0] else rows[0]._replace(inline=True, joins=0)
            stack.enter_context(mock.patch.object(TASKS[task], "engines", (row,)))
        for name, value in case.tuning.items():
            stack.enter_context(mock.patch(name, value))
        yield Settings(**given)


def engines_of(task):
    return TASKS[task].engines
