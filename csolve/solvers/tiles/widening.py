"""Finds the most matched edges by beam search, doubling the beam width each round.

SAT and CP-SAT improve a whole large board very slowly. If a round of the beam drops no board, its
result is optimal. The exact search runs between rounds, since a beam easily misses a perfect board.
"""

from collections.abc import Iterator, Mapping

import numpy as np

from csolve.base.errors import InputError
from csolve.formats.checkpoint import Checkpoint, Improvement
from csolve.puzzles.tiles.checking import piece_faults
from csolve.puzzles.tiles.domains import Assignment, Domains
from csolve.puzzles.tiles.rules import TilePuzzle
from csolve.solvers.reporter import GIVEN, Reporter
from csolve.solvers.runtime.compiling import require_compiled
from csolve.solvers.settings import Settings
from csolve.solvers.tiles.beam import Beam
from csolve.solvers.tiles.best import cost_of, given_orientations
from csolve.solvers.tiles.depth_first import Search
from csolve.solvers.tiles.facts import assignment_from, facts_of, identity
from csolve.solvers.tiles.question import SolveTiles

_FIRST_WIDTH = 16
_BEAM_BYTES = 2**29
_PLACEMENTS_PER_BEAM_BOARD = 8  # how long the exact search runs between rounds


def _filling_order(puzzle: TilePuzzle) -> list[int]:
    """The order of the cells: row by row, but the last fifth of the rows column by column.

    The scarce last tiles then have a smaller hole to fill.
    """
    top_rows = puzzle.rows - puzzle.rows // 5
    first_cells = range(top_rows * puzzle.columns)
    last_cells = range(len(first_cells), len(puzzle.cells))
    return [*first_cells, *sorted(last_cells, key=lambda cell: cell % puzzle.columns)]


class _Widening:
    """The state of the widening beam search.

    `board` is the best so far, and has `best_cost` clashes. No board has fewer than `bound`.
    """

    def __init__(
        self, question: SolveTiles, settings: Settings, report: Reporter, checkpoint: Checkpoint
    ) -> None:
        puzzle = question.puzzle
        self._settings = settings
        self._report = report
        self._checkpoint = checkpoint
        self._seed = abs(settings.seed or 0)
        self._rng = np.random.default_rng(self._seed)
        self._order = _filling_order(puzzle)
        self._exact_search = self._search_for_perfect_board()
        self._finder = ""
        self.domains = Domains(puzzle, anchor=False)
        self.board: Assignment = ()
        self.bound = 0
        self.best_cost = len(puzzle.edges) + 1
        self.width = _FIRST_WIDTH

    def keep(self, board: Assignment | None, finder: str = "search") -> None:
        """Save and report the board if it is the best so far."""
        if not board:
            return
        cost = cost_of(self.domains, board)
        if cost < self.best_cost:
            self.board = board
            self.best_cost = cost
            self._finder = finder
            self.record()
            self._report.relay(finder, self.domains.faces(board))

    def record(self) -> None:
        if self.board:
            self._checkpoint.improve(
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
        # A new seed keeps the resumed run from repeating its rounds.
        self._rng = np.random.default_rng([self._seed, len(self._checkpoint.improvements)])
        self.keep(board, saved.finder if saved.finder in ("sat", GIVEN) else "search")

    def sweep(self, laid: Mapping[int, int]) -> bool:
        """Run one round of the beam with the `laid` tiles held.

        It returns True if that proves that no board with those tiles beats the best so far.
        """
        memory = self._settings.memory or 2 * _BEAM_BYTES
        beam_bytes = min(_BEAM_BYTES, memory // 4)
        whole = True
        for domains in self.domains.around(laid).by_rim():
            beam = Beam(domains, self._order)
            self.width = max(1, min(self.width, beam_bytes // beam.board_bytes))
            swept = beam.sweep(self.width, self.best_cost, self._rng)
            self.keep(swept.board)
            whole &= swept.is_exhaustive
        return whole

    def _search_for_perfect_board(self) -> Iterator[int]:
        """Look for a perfect board. At each pause it yields the placements since the last."""
        for domains in Domains(self.domains.puzzle).by_rim():
            search = Search(domains.prune(), memory=self._settings.memory)
            before = 0
            for batch in search.batches():
                if len(batch):
                    self.keep(tuple(batch[0].tolist()))
                yield search.placements - before
                before = search.placements
        self.bound = 1
        self._report.bound(self.bound)

    def search_exactly(self) -> None:
        """Go on with the exact search, for a time in proportion to a round of the beam."""
        placements_left = _PLACEMENTS_PER_BEAM_BOARD * self.width * len(self._order)
        while self.bound == 0 and self.best_cost > 0 and placements_left > 0:
            placements_left -= next(self._exact_search, 0)


def by_beam(question: SolveTiles, settings: Settings, report: Reporter) -> None:
    asked = identity(question.puzzle, best=True)
    with Checkpoint(settings.checkpoint, asked, "best", report.warn) as checkpoint:
        widening = _Widening(question, settings, report, checkpoint)
        if checkpoint.improvements:
            widening.resume(checkpoint.improvements[-1])
        report.resumed()
        require_compiled("tiles", report)
        laid = given_orientations(question, widening.domains)
        if len(laid) == len(question.puzzle.cells):
            widening.keep(tuple(laid.values()), GIVEN)
            laid = {}
        while widening.bound < widening.best_cost:
            # Each round completes the user's partial board, until one has done that optimally.
            if laid and widening.sweep(laid):
                laid = {}
            if widening.sweep({}):
                break
            report.progress(f"beam of {widening.width:,} boards", detail=2)
            widening.search_exactly()
            widening.width *= 2
            widening.record()
        report.bound(widening.best_cost)
        report.exhausted()
