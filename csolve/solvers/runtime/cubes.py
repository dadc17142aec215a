"""Cube-and-conquer, for tiles and for Life, on local cores or a Dask cluster.

A cube is a list of decisions. Splitting replaces it by disjoint cubes that cover it, so the open
and the finished cubes always cover the problem exactly once. A cube that outlasts its budget is
split, and what it had counted is thrown away.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from typing import Any, Protocol

from csolve.formats.checkpoint import Checkpoint, Cube, CubeResult
from csolve.solvers.reporter import Reporter
from csolve.solvers.settings import Settings

BUDGET_SECONDS = 30.0
_CUBES_PER_CORE = 16
_CUBES_PER_SPLIT = 16


class Splittable(Protocol):
    """It must pickle, since it travels with each cube."""

    def split(self, cube: Cube) -> Sequence[Cube] | None:
        """Disjoint cubes that hold all the solutions of this one. None if it is fully decided."""

    def conquer(self, cube: Cube, seconds: float | None) -> CubeResult | None:
        """Solve the cube. None if that takes longer than `seconds`."""


def split_into(problem: Splittable, cube: Cube, wanted: int) -> list[Cube]:
    """At least `wanted` cubes, where the problem has that many."""
    pending = [cube]
    final: list[Cube] = []
    while pending and len(pending) + len(final) < wanted:
        first = pending.pop(0)
        if (parts := problem.split(first)) is None:
            final.append(first)
        else:
            pending += parts
    return final + pending


def conquer_all(
    problem: Splittable,
    identity: Mapping[str, object],
    stage: str,
    settings: Settings,
    report: Reporter,
) -> Iterator[CubeResult]:
    """The result of every cube, once each. When this ends by itself, all are accounted for.

    `identity` names the question for the checkpoint, and `stage` one formula of that question.
    """
    from concurrent import futures

    from csolve.solvers.runtime import cluster, pools

    with ExitStack() as stack:
        ledger = stack.enter_context(Checkpoint(settings.checkpoint, identity, stage))
        yield from ledger.results
        if not ledger.open:
            return
        submit, cores = stack.enter_context(
            pools.local_pool(settings.jobs or 1)
            if settings.cluster is None
            else cluster.cluster_pool(settings.cluster, settings.jobs, report)
        )
        if () in ledger.open:
            parts = split_into(problem, (), _CUBES_PER_CORE * max(2, cores()))
            if parts and parts != [()]:  # With no parts, the engine refutes the root itself.
                ledger.split((), parts)
        queue = list(ledger.open)[::-1]
        running: dict[futures.Future[Any], Cube] = {}
        while queue or running:
            room = cores()
            while queue and len(running) <= room:
                cube = queue.pop()
                budget = None if problem.split(cube) is None else BUDGET_SECONDS
                running[submit(problem.conquer, cube, budget)] = cube
            for future in futures.wait(running, 1, futures.FIRST_COMPLETED).done:
                cube = running.pop(future)
                if (result := future.result()) is None:
                    ledger.split(cube, parts := split_into(problem, cube, _CUBES_PER_SPLIT))
                    queue += parts[::-1]
                else:
                    ledger.finish(cube, result)
                    yield result
            if report.due():
                text = f"{len(ledger.open):,} cubes open"
                report.progress(text, detail=2, share=ledger.share_done)
