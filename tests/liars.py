"""Engines that misbehave. Most run the task's first real engine, and change what it says."""

import time
from dataclasses import replace
from functools import partial
from pkgutil import resolve_name

import psutil

import csolve
from csolve.puzzles.klotski.plans import Move
from csolve.puzzles.life.cells import as_cells
from csolve.solvers.engine import Engine
from csolve.solvers.reporter import Reporter
from csolve.tasks.task import Task


def _tasks_below(kind):
    for one in kind.__subclasses__():
        yield from [one] if "name" in vars(one) else []
        yield from _tasks_below(one)


def engine(liar, name=None, **fields):
    """An engine with this function of the present module."""
    return Engine(name or liar, partial(resolve_name, f"liars:{liar}"), joins=0, **fields)


PUBLIC = [getattr(csolve, name) for name in csolve.__all__]  # This imports every task.
TASKS = {task.name: task for task in _tasks_below(Task)}
HONEST = {name: task.engines[0] for name, task in TASKS.items()}
PASSING = ("progress", "work")
SPOIL = {
    "tiles": lambda faces: (faces[0], *faces[:-1]),
    "tiles best": lambda faces: (faces[0], *faces[:-1]),
    "tiles slips": lambda repaired: repaired._replace(board=repaired.board[::-1]),
    "tiles changes": lambda repaired: repaired._replace(repairs=repaired.repairs[1:]),
    "tiles forced": lambda repaired: repaired._replace(board=repaired.board[::-1]),
    "generate tiles": lambda solved: (solved[0], solved[1][::-1]),
    "klotski": lambda plan: plan[:-1],
    "klotski why": lambda route: route._replace(plan=(Move("A", "U"), *route.plan)),
    "census": lambda rated: (0, rated[1]),
    "generate klotski": lambda level: level._replace(plan=level.plan[::-1]),
    "life run": lambda ending: ending._replace(pattern=ending.pattern.shifted(0, 1)),
    "life parent": lambda model: model._replace(cells=set()),
    "life closest": lambda cells: as_cells([*cells.tolist(), (99, 99)]),
    "life eden": lambda model: model._replace(cells=set()),
    "life search": lambda find: (find[0] - {min(find[0])}, *find[1:]),
    "life ships": lambda find: (find[0] - {min(find[0])}, *find[1:]),
    "model": lambda assignment: [],
    "model conflict": lambda conflict: dict.fromkeys(conflict, ()),
    "life shrink": lambda cells: cells | {(99, 99)},
}


def honest_news(task, settings):
    news = []
    honest = HONEST[task.name]
    report = Reporter(lambda *event: news.append(event))
    honest.load()(task, replace(settings, engine=honest.name), report)
    return [*news, ("done", report.is_exhausted)]


def retell(task, settings, report, **changes):
    """Each change maps one piece of news of its kind to a list of them."""
    for kind, content in honest_news(task, settings):
        if kind in PASSING:
            continue
        for told in changes.get(kind, lambda same: [same])(content):
            if kind != "done":
                getattr(report, kind)(told)
            elif told:
                report.exhausted()


def truthful(task, settings, report):
    retell(task, settings, report)


def wrong_solution(task, settings, report):
    retell(task, settings, report, solution=lambda right: [SPOIL[task.name](right)])


def padded_plan(task, settings, report):
    def padded(plan):
        piece, way = plan[0]
        return [(plan[0], Move(piece, way.translate(str.maketrans("UDLR", "DURL"))), *plan)]

    retell(task, settings, report, solution=padded)


def high_bound(task, settings, report):
    report.bound(1000)
    retell(task, settings, report)


def no_bound(task, settings, report):
    retell(task, settings, report, bound=lambda _: [])


def no_solution(task, settings, report):
    retell(task, settings, report, solution=lambda _: [])


def silent(task, settings, report):
    pass


def never_exhausted(task, settings, report):
    retell(task, settings, report, done=lambda _: [], bound=lambda _: [])


def exhausted_at_once(task, settings, report):
    report.exhausted()


def one_solution_and_then_nothing(task, settings, report):
    news = honest_news(task, settings)
    report.solution(next(content for kind, content in news if kind == "solution"))
    time.sleep(600)


def asleep(task, settings, report):
    time.sleep(600)


def patch_without_rings(task, settings, report):
    """A true model, but of a formula that does not decide whether there is a predecessor."""
    retell(task, settings, report, solution=lambda model: [model._replace(reach=0)])


def outlives_the_other(task, settings, report):
    """It finishes only when no other worker of its parent is left."""
    report.bound(17)
    while len(psutil.Process().parent().children()) > 1:
        time.sleep(0.05)
    retell(task, settings, report)
