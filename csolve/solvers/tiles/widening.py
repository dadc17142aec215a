"""The most matched edges by search: a beam that doubles its width each round.

Solvers improve a whole large board very slowly. A round of the beam that had to drop no board is a
proof. The exact search runs between rounds, since a beam easily misses a perfect board. After a
round that gains nothing, the best board's last rows are swept again, and SAT may re-solve regions.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from csolve.base.errors import InputError
from csolve.formats.checkpoint import Checkpoint, Improvement
from csolve.puzzles.tiles.domains import Assignment, Domains
from csolve.puzzles.tiles.rules import piece_faults
from csolve.solvers.reporter import GIVEN, Reporter
from csolve.solvers.runtime.compiling import require_compiled
from csolve.solvers.settings import Settings
from csolve.solvers.tiles.beam import Beam
from csolve.solvers.tiles.best import cost_of, laid_in
from csolve.solvers.tiles.facts import assignment_from, facts_of, identity
from csolve.solvers.tiles.question import SolveTiles
from csolve.solvers.tiles.regions import Regions
from csolve.solvers.tiles.search import Search

_FIRST_WIDTH = 16
_BEAM_BYTES = 2**29
_PLACEMENTS_PER_BEAM_BOARD = 8  # how long the exact search runs between rounds
_BEAM_BOARDS_PER_REGION = 2**20


class _Widening:
    """No board has fewer clashes than `least`, and `board` has `most`."""

    def __init__(
        self, question: SolveTiles, settings: Settings, report: Reporter, ledger: Checkpoint
    ) -> None:
        self._settings, self._report, self._ledger = settings, report, ledger
        self.domains = Domains(puzzle := question.puzzle, anchor=False)
        self._rng = np.random.default_rng(abs(settings.seed or 0))
        self.board: Assignment = ()
        self.least, self.most, self.width, self._finder = 0, len(puzzle.edges) + 1, _FIRST_WIDTH, ""
        # The last rows go column by column: the scarce last tiles then have a smaller hole to fill.
        by_rows = puzzle.rows - puzzle.rows // 5
        self._order = sorted(
            range(len(puzzle.cells)),
            key=lambda n: (0, n) if puzzle.cells[n][0] < by_rows else (1, puzzle.cells[n][1]),
        )
        self._exact = self._search()

    def keep(self, board: Assignment | None, finder: str = "search") -> None:
        if board and (cost := cost_of(self.domains, board)) < self.most:
            self.board, self.most, self._finder = board, cost, finder
            self.record()
            self._report.relay(finder, self.domains.faces(board))

    def record(self) -> None:
        if self.board:
            self._ledger.improve(
                Improvement(facts_of(self.domains, self.board), self._finder, self.width)
            )

    def resume(self, saved: Improvement) -> None:
        try:
            board = assignment_from(self.domains, saved.best)
        except (IndexError, KeyError, ValueError):
            board = ()
        if piece_faults(self.domains.puzzle, self.domains.faces(board)):
            cause = "the checkpoint is damaged: its board is not this puzzle's"
            raise InputError(cause, source=str(self._settings.checkpoint))
        self.width = max(_FIRST_WIDTH, saved.effort)
        self._rng = np.random.default_rng(
            [abs(self._settings.seed or 0), len(self._ledger.improvements)]
        )
        self.keep(board, saved.finder if saved.finder in ("sat", GIVEN) else "search")

    def sweep(self, laid: Mapping[int, int]) -> bool:
        """One round with these cells held. True if it has proved that no such board is better."""
        whole, room = True, min(_BEAM_BYTES, (self._settings.memory or 2 * _BEAM_BYTES) // 4)
        for domains in self.domains.around(laid).by_rim():
            beam = Beam(domains, self._order)
            self.width = max(1, min(self.width, room // beam.board_bytes))
            swept = beam.sweep(self.width, self.most, self._rng)
            self.keep(swept.board)
            whole &= swept.whole
        return whole

    def sweep_last_rows(self) -> None:
        held = int(len(self._order) * self._rng.uniform(0.5, 0.85))
        self.sweep({cell: self.board[cell] for cell in self._order[:held]})

    def _search(self) -> Iterator[int]:
        """Look for a perfect board. At each pause it yields the placements since the last."""
        for domains in Domains(self.domains.puzzle).by_rim():
            search, before = Search(domains.prune(), None, self._settings.memory), 0
            for batch in search.batches():
                self.keep(tuple(batch[0].tolist()) if len(batch) else None)
                yield search.placements - before
                before = search.placements
        self.least = 1
        self._report.bound(self.least)

    def search_exactly(self) -> None:
        left = _PLACEMENTS_PER_BEAM_BOARD * self.width * len(self._order)
        while self.least == 0 < self.most and left > 0:
            left -= next(self._exact, 0)

    def solve_regions(self, regions: Regions) -> None:
        board = self.board
        for _ in range(self.width * len(board) // _BEAM_BOARDS_PER_REGION):
            if self.least < self.most:
                self.keep(board := regions.refilled(board), "sat")


def by_beam(
    question: SolveTiles, settings: Settings, report: Reporter, *, sat_helps: bool = False
) -> None:
    require_compiled("tiles", report)
    with Checkpoint(settings.checkpoint, identity(question.puzzle, best=True), "best") as ledger:
        work = _Widening(question, settings, report, ledger)
        regions = Regions(work.domains, replace(settings, engine="sat"))
        if ledger.improvements:
            work.resume(ledger.improvements[-1])
        laid = laid_in(question, work.domains)
        if len(laid) == len(question.puzzle.cells):
            work.keep(tuple(laid.values()), GIVEN)
            laid = {}
        while work.least < work.most:
            before = work.most
            if laid and work.sweep(laid):  # A partial board is finished anew, until that is exact.
                laid = {}
            if work.sweep({}):
                break
            report.progress(f"beam of {work.width:,} boards", detail=2)
            work.search_exactly()
            if work.board and work.most == before:
                work.sweep_last_rows()
                if sat_helps:
                    work.solve_regions(regions)
            work.width *= 2
            work.record()
        report.bound(work.most)
        report.exhausted()


def with_regions(question: SolveTiles, settings: Settings, report: Reporter) -> None:
    by_beam(question, settings, report, sat_helps=True)
