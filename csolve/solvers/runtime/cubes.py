"""Cube-and-conquer, for tiles and for Life, on local cores or a Dask cluster.

A cube is a list of decisions. Splitting replaces it by disjoint cubes that cover it, so the open
and the finished cubes always cover the problem exactly once. A cube that outlasts its budget is
split, and what it had counted is thrown away.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any, Protocol

from csolve.formats.checkpoint import Checkpoint, Cube, CubeResult
from csolve.solvers.reporter import Reporter
from csolve.solvers.settings import Settings
from csolve.solvers.statistics import Statistics, current_meter, metering

if TYPE_CHECKING:
    from csolve.solvers.runtime.pools import Pool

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
        parts = problem.split(first)
        if parts is None:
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
    with Checkpoint(settings.checkpoint, identity, stage, report.warn) as checkpoint:
        yield from checkpoint.results
        if not checkpoint.open:
            return
        report.resumed()
        with _pool_for(settings, report) as pool:
            if () in checkpoint.open:  # The empty cube is the whole problem, not yet split.
                parts = split_into(problem, (), _CUBES_PER_CORE * max(2, pool.capacity()))
                if parts and parts != [()]:  # With no parts, the engine refutes the root itself.
                    checkpoint.split((), parts)
            yield from _conquer_open(problem, checkpoint, pool, report)


def _pool_for(settings: Settings, report: Reporter) -> AbstractContextManager[Pool]:
    from csolve.solvers.runtime import cluster, pools

    if settings.cluster is None:
        return pools.local_pool(settings.jobs or 1)
    return cluster.cluster_pool(settings.cluster, settings.jobs, report)


def _conquer_open(
    problem: Splittable, checkpoint: Checkpoint, pool: Pool, report: Reporter
) -> Iterator[CubeResult]:
    """The parts of a cube that was split come next, so few cubes are open at a time."""
    from concurrent import futures

    stack = list(reversed(checkpoint.open))
    running: dict[futures.Future[Any], Cube] = {}
    while stack or running:
        room = pool.capacity()
        while stack and len(running) <= room:  # One more waits, so that no core is idle.
            cube = stack.pop()
            budget = None if problem.split(cube) is None else BUDGET_SECONDS
            running[pool.submit(_conquer, problem, cube, budget)] = cube
        finished, _ = futures.wait(running, timeout=1, return_when=futures.FIRST_COMPLETED)
        for future in finished:
            cube = running.pop(future)
            result, statistics = future.result()
            current_meter().add(statistics)
            if result is None:
                parts = split_into(problem, cube, _CUBES_PER_SPLIT)
                checkpoint.split(cube, parts)
                stack += reversed(parts)
            else:
                checkpoint.finish(cube, result)
                yield result
        if report.due():
            text = f"{len(checkpoint.open):,} cubes open"
            report.progress(text, detail=2, share=checkpoint.share_done)


def _conquer(
    problem: Splittable, cube: Cube, seconds: float | None
) -> tuple[CubeResult | None, Statistics | None]:
    with metering() as meter:
        return problem.conquer(cube, seconds), meter.read()
