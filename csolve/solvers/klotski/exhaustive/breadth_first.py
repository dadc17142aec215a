"""Shortest plans by breadth-first search, with their count and the layers of a certificate.

Where one plan is enough, two shortcuts apply. First, a position and its mirror image count as one.
Second, a relaxed board gives a lower bound on each position's moves to the goal. That raises the
bound on the plan, and prunes the positions that cannot beat the best plan known.
"""

import math
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

import numpy as np

from csolve.formats.klotski.layer_file import LayerFile
from csolve.solvers.klotski.exhaustive.counting import count_plans
from csolve.solvers.klotski.exhaustive.layers import Layers
from csolve.solvers.klotski.exhaustive.relaxed import Relaxation
from csolve.solvers.klotski.packed.mirrors import as_stored, unmirrored, with_mirror
from csolve.solvers.klotski.packed.moves import Array
from csolve.solvers.klotski.packed.space import Space
from csolve.solvers.klotski.packed.turns import Work
from csolve.solvers.klotski.question import Finding, ShortestPlan, report_layers
from csolve.solvers.reporter import Reporter

_LARGE_SEARCH = 2**16  # Beyond this many positions, every layer is reported.
_LONG_SEARCH = 2**22  # Beyond this many, relaxed boards are worth their time.
# The shares of the memory and of the work that go to relaxed boards.
_RELAXED_MEMORY = 1 / 8
_RELAXED_WORK = 1 / 8
_HOPELESS = "It could not be reached even with some of the other pieces taken off the board."


class Means(NamedTuple):
    """The resources that a search may use."""

    memory: float
    threads: int
    file: LayerFile


def breadth_first(
    question: ShortestPlan,
    space: Space,
    means: Means,
    report: Reporter,
    best_known: Callable[[], float] = lambda: math.inf,
) -> Work:
    """Search layer by layer, and report the finding at the end.

    `best_known` gives the length of the best plan that another search has found.
    """
    yield from _Search(question, space, means, report, best_known).run()


class _Search:
    def __init__(
        self,
        question: ShortestPlan,
        space: Space,
        means: Means,
        report: Reporter,
        best_known: Callable[[], float],
    ) -> None:
        self._question = question
        self._report = report
        self._best_known = best_known
        memory, threads, self._file = means
        self._relaxation = Relaxation(memory * _RELAXED_MEMORY)
        self._refining: Work = iter(())
        self._owed_to_refining = 0.0
        if not question.wants_whole_layers:
            space = with_mirror(space)
            self._refining = self._relaxation.refine(space)
            memory *= 1 - _RELAXED_MEMORY
        self._start = space.keys_of([question.puzzle.start])
        first = as_stored(space, self._start)
        self._layers = Layers(space, first, memory, file=self._file, threads=threads)
        self._least = 0  # No plan is shorter.

    def run(self) -> Work:
        layers = self._layers
        if layers.space.won(self._start)[0]:
            layers.first_won = 0
        # Positions that were pruned before the checkpoint must be pruned again.
        if layers.is_pruned:
            yield from self._refining
        yield from self._add_layers()
        finding = self._finding()
        if self._question.certify:
            depths = range(len(layers))
            finding.layers = [sorted(layers.space.positions(layers[depth])) for depth in depths]
        finding.conclude(self._question, self._report)

    def _limit(self) -> float:
        """The length that a plan must stay below, to beat the best one and keep to `max_moves`."""
        max_moves = self._question.max_moves
        return min(self._best_known(), math.inf if max_moves is None else max_moves + 1)

    def _add_layers(self) -> Work:
        """Add layers until one holds a goal or is empty, or no plan can be below the limit."""
        layers = self._layers
        while not layers.has_goal and not self._relaxation.is_hopeless:
            promising = self._judge_newest()
            if self._file.is_checkpoint:
                self._file.bound = self._least
                layers.write(len(layers))
            is_last = not layers.can_grow or self._least >= self._limit()
            is_large = layers.count > _LARGE_SEARCH
            if is_last or is_large or self._report.due():
                report_layers(layers.sizes(), self._report, self._least)
            if is_last:
                return
            until_won = not self._question.wants_every_plan
            for work in layers.extend(until_won=until_won, only=promising):
                yield work
                if layers.count > _LONG_SEARCH:
                    yield from self._refine_for(work * _RELAXED_WORK)

    def _refine_for(self, work: float) -> Work:
        self._owed_to_refining += work
        while self._owed_to_refining > 0:
            done = next(self._refining, None)
            if done is None:
                return
            self._owed_to_refining -= done
            yield done

    def _judge_newest(self) -> Array | None:
        """Raise the lower bound from the newest layer, and return a mask of positions to expand.

        None means all of them. The layer must hold no goal. The bound is sound because every plan
        below the limit passes through this layer: no position of such a plan has been pruned.
        """
        layers = self._layers
        depth = len(layers) - 1
        limit = self._limit()
        board = self._relaxation.board
        self._least = max(self._least, depth + 1)
        if not layers.can_grow and layers.is_pruned:  # Only a finite limit prunes.
            self._least = int(limit)
        if board is None or not layers.can_grow:
            return None

        def judge(keys: Array) -> tuple[int, Array]:
            lengths = depth + board.moves_left(keys)
            return int(lengths.min()), lengths < limit

        shortest, promising = zip(*layers.map_newest(judge), strict=True)
        self._least = max(self._least, int(min(limit, *shortest)))
        return np.concatenate(promising)

    def _finding(self) -> Finding:
        layers = self._layers
        if layers.has_goal:
            self._report.bound(len(layers) - 1)
            return self._finding_of_plans()
        if self._relaxation.is_hopeless:
            return Finding(exhausted=True, reason=_HOPELESS)
        return Finding(exhausted=not layers.can_grow and not layers.is_pruned)

    def _finding_of_plans(self) -> Finding:
        question = self._question
        layers = self._layers
        space = layers.space
        if not question.wants_every_plan:
            walk = unmirrored(space, layers.walk_to_goal(), self._start)
            return Finding(plans=[space.positions(walk)])
        length = len(layers) - 1
        goals = np.concatenate([keys[space.won(keys)] for keys in layers.chunks(length)])
        walks = islice(layers.walks_to(goals, length), question.wanted_plans)
        finding = Finding(plans=[space.positions(walk) for walk in walks])
        if question.count:
            finding.count = count_plans(layers, goals)
        return finding
