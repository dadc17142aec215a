"""The levels that have been made, and the tests that a board must pass to join them."""

from random import Random

import numpy as np

from csolve.puzzles.klotski.levels import Level
from csolve.solvers.klotski.levels.cluster import TOO_LARGE, UNSOLVABLE, Cluster
from csolve.solvers.klotski.levels.tray import Board, Tray
from csolve.solvers.klotski.packed.fingerprints import Fingerprints
from csolve.solvers.klotski.question import WantedLevels
from csolve.solvers.reporter import Reporter


class Pack:
    """It reports each level as it takes it."""

    def __init__(
        self, wanted: WantedLevels, tray: Tray, cluster: Cluster, rng: Random, report: Reporter
    ) -> None:
        self._wanted = wanted
        self._tray = tray
        self._cluster = cluster
        self._rng = rng
        self._report = report
        self._fingerprints = Fingerprints(tray)
        self.has_lengths = bool(wanted.lengths)
        self._missing = sorted(wanted.lengths)
        self._longest = -1
        self._taken: set[int] = set()  # the fingerprints of all positions of the levels

    @property
    def is_full(self) -> bool:
        return self.has_lengths and not self._missing

    def longest_wanted(self, most: int) -> int | None:
        """The greatest length up to `most` that it has a use for."""
        if not self.has_lengths:
            return most if most > self._longest else None
        return next((length for length in reversed(self._missing) if length <= most), None)

    def offer(self, board: Board, length: int, most: float) -> bool:
        """Take this board, whose optimum is `length`, if it will do.

        It will not if the tests need more than `most` positions.
        """
        if self._wanted.minimal:
            board = self._without_idle_pieces(board, length, most)
        cluster = self._cluster
        if not board or self._is_taken(board) or cluster.rate(board, most) < length:
            return False
        if self.has_lengths:
            self._missing.remove(length)
        if self._missing:
            self._taken.update(self._fingerprints.of(cluster.space, cluster.keys).tolist())
        self._longest = length
        puzzle, plan = self._tray.puzzle_and_plan(cluster.walk())
        self._report.solution(Level(puzzle, length, cluster.size, plan))
        return True

    def _is_taken(self, board: Board) -> bool:
        space = self._tray.holding(len(board))
        (mark,) = self._fingerprints.of(space, space.pack(np.array([board])))
        return int(mark) in self._taken

    def _without_idle_pieces(self, board: Board, length: int, most: float) -> Board:
        """The board less each piece without which no shorter plan opens.

        The result is empty if there is such a piece and the pieces may not vary.
        One pass is enough, since a shorter plan still works once other pieces have gone.
        """
        extras = [place for place in board if self._tray.stock_of[place].is_extra]
        for extra in self._rng.sample(extras, len(extras)):
            rest = [place for place in board if place != extra]
            rating = self._cluster.rate(rest, most, length - 1) if length else UNSOLVABLE
            if rating == TOO_LARGE or (rating == UNSOLVABLE and not self._tray.varies):
                return []
            if rating == UNSOLVABLE:
                board = rest
        return board
