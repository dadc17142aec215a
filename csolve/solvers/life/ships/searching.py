"""The loop over a strip's graph, with its jobs and its checkpoint. All engines share it."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from concurrent.futures import Future
from functools import lru_cache

from csolve.formats.checkpoint import Checkpoint
from csolve.formats.life.syntax.search_patterns import search_options
from csolve.puzzles.life.searches.life_search import Find
from csolve.solvers.life.ships.graph import Graph, Opened
from csolve.solvers.life.ships.question import FindShips, Request
from csolve.solvers.reporter import Reporter
from csolve.solvers.runtime.pools import local_pool
from csolve.solvers.settings import Settings

Successors = Callable[[Request], list[int]]
Method = Callable[[FindShips, Settings], Successors]
_Replies = Iterator[tuple[Opened, Sequence[int]]]
_REQUESTS_A_JOB = 32


def search_graph(question: FindShips, method: Method, settings: Settings, report: Reporter) -> None:
    graph = Graph(question)
    shown: set[Hashable] = set()

    def has_enough(finds: Iterator[Find]) -> bool:
        for find in finds:
            if (key := question.key(find)) not in shown:
                shown.add(key)
                report.solution(find)
            if len(shown) == question.wanted:
                return True
        return False

    longest = 0
    partial_ship = None
    for opened, slabs in _replies(graph, question, method, settings, report):
        if has_enough(graph.add(opened, slabs)):
            return
        if graph.deepest[0] > longest:
            longest, node = graph.deepest
            partial_ship = graph.find(graph.path_to(node))[0]
            report.details(partial_ship)
        if report.due():
            states = f"{len(graph.parents):,} states, {len(graph.open):,} open"
            report.progress(f"{states}, a partial ship of {longest} rows", preview=partial_ship)
    if not has_enough(graph.every_ship()):
        report.exhausted()


def _replies(
    graph: Graph, question: FindShips, method: Method, settings: Settings, report: Reporter
) -> _Replies:
    """Each open node with its successors, for as long as the caller opens more."""
    identity = {"command": "life search", "options": search_options(question.puzzle)}
    with Checkpoint(settings.checkpoint, identity, "strip", report.warn) as checkpoint:
        yield from _recorded(graph, checkpoint)
        if settings.checkpoint is not None:
            report.resumed()
        in_jobs = (settings.jobs or 1) > 1 and settings.engine != "cpsat"
        for opened, slabs in (_in_jobs if in_jobs else _here)(graph, question, method, settings):
            checkpoint.expand(opened.request.numbers, slabs)
            yield opened, slabs


def _recorded(graph: Graph, checkpoint: Checkpoint) -> _Replies:
    waiting = []
    while checkpoint.successors and graph.open:
        opened = graph.take()
        slabs = checkpoint.successors.get(opened.request.numbers)
        if slabs is None:
            waiting.append(opened)
        else:
            yield opened, slabs
    for opened in waiting:
        graph.put_back(opened, sum(map(int.bit_count, opened.node.state.slabs)))


def _here(graph: Graph, question: FindShips, method: Method, settings: Settings) -> _Replies:
    successors = method(question, settings)
    while graph.open:
        opened = graph.take()
        yield opened, successors(opened.request)


def _in_jobs(graph: Graph, question: FindShips, method: Method, settings: Settings) -> _Replies:
    """Replies are taken in the order that they were asked for, so that a run can be repeated."""
    jobs = settings.jobs or 1
    pending: deque[tuple[list[Opened], Future[list[list[int]]]]] = deque()
    with local_pool(jobs) as pool:
        while graph.open or pending:
            while graph.open and len(pending) < 4 * jobs:
                count = min(_REQUESTS_A_JOB, 1 + len(graph.open) // (4 * jobs))
                batch = [graph.take() for _ in range(count)]
                requests = [opened.request for opened in batch]
                pending.append((batch, pool.submit(_job, method, question, settings, requests)))
            batch, future = pending.popleft()
            yield from zip(batch, future.result(), strict=True)


@lru_cache(maxsize=1)
def _kept(method: Method, question: FindShips, settings: Settings) -> Successors:
    return method(question, settings)


def _job(
    method: Method, question: FindShips, settings: Settings, requests: list[Request]
) -> list[list[int]]:
    return list(map(_kept(method, question, settings), requests))
