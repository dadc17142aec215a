"""The boards of a tile puzzle, or of one cube of it: by a solver, or by the search."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Self

from csolve.encodings.formula import Fact
from csolve.encodings.tiles import choose
from csolve.formats.checkpoint import Cube, CubeResult
from csolve.puzzles.tiles.domains import Assignment, Domains, members
from csolve.puzzles.tiles.rules import Tile
from csolve.solvers.backends.choice import open_solver
from csolve.solvers.backends.models import Facts, Projection, models
from csolve.solvers.backends.problem import CubeProblem
from csolve.solvers.reporter import Reporter
from csolve.solvers.settings import Settings
from csolve.solvers.tiles.facts import fact_of, facts_of
from csolve.solvers.tiles.question import SolveTiles
from csolve.solvers.tiles.tally import Tally

if TYPE_CHECKING:
    from csolve.solvers.tiles.depth_first import Search
    from csolve.solvers.tiles.layout import Order

BACKEND = "glucose42"  # Ahead of CaDiCaL on both encodings; see docs/encodings.md.


def problem_of(question: SolveTiles, settings: Settings) -> TileProblem:
    kind = SearchedTiles if settings.engine == "search" else TileProblem
    return kind(question, settings)


@dataclass(frozen=True)
class TileProblem(CubeProblem):
    """Finds boards with SAT or CP-SAT.

    Both list boards by forbidding each one found. CP-SAT's own enumeration would repeat boards.
    """

    question: SolveTiles
    settings: Settings
    order: Order | None = None  # of the cells, for splitting

    def __getstate__(self) -> dict[str, object]:
        """The state to pickle. It omits the domains, which are quicker to build than to send."""
        return {name: value for name, value in self.__dict__.items() if name != "domains"}

    @cached_property
    def domains(self) -> Domains:
        return Domains(self.question.puzzle, anchor=self.question.anchor)

    def ordered(self, report: Reporter) -> Self:
        """The same problem, with cubes that fill a growing square."""
        from csolve.solvers.tiles.layout import orders

        return replace(self, order=next(orders(self.question.puzzle.graph)))

    def choices(self, cube: Cube) -> Sequence[Fact] | None:
        """The orientations that the next cell of the order can take."""
        laid = self._faces_in(cube)
        domains = self.domains.within(laid).prune()
        order = self.order or range(len(domains.allowed))
        cell = next((cell for cell in order if cell not in laid), None)
        if cell is None:
            return None
        used = Counter(domains.kind_of[domains.number[face]] for face in laid.values())
        used_up = {kind for kind, count in used.items() if count >= domains.copies[kind]}
        return [
            fact_of(domains, cell, orientation)
            for orientation in members(domains.allowed[cell])
            if domains.kind_of[orientation] not in used_up
        ]

    def load(self, cube: Cube) -> Projection:
        """Encode the puzzle within a cube.

        The cube narrows the domains, which makes a smaller formula than its unit clauses would.
        """
        solver = open_solver(self.settings, BACKEND)
        choose.encode(self._domains_in(cube), solver, self.question.encoding)
        return Projection(solver, solver.meanings, only_true=True)

    def summarise(self, found: Iterator[Facts]) -> CubeResult:
        boards: list[Assignment] = []
        tally = Tally(self.question, self.domains, boards.append)
        for model in found:
            tally.add_model(model)
            if tally.has_enough:
                break
        return self._result(tally, boards)

    def list_boards(self, tally: Tally, report: Reporter) -> None:
        """Add the whole puzzle's boards to the tally, until it has enough or there are no more."""
        projection = self.load(())
        report.progress(projection.solver.size(), detail=1)
        for model in models(projection):
            tally.add_model(model)
            if tally.has_enough:
                return
            if report.due():
                report.counted(tally.found)
                report.progress(f"{tally.found:,} boards")

    def _result(self, tally: Tally, boards: list[Assignment]) -> CubeResult:
        kept = [facts_of(self.domains, board) for board in boards]
        return CubeResult(tally.found, tally.distinct, kept)

    def _faces_in(self, cube: Cube) -> dict[int, Tile]:
        faces = choose.faces_from(self.question.puzzle, cube)
        return {cell: face for cell, face in enumerate(faces) if face is not None}

    def _domains_in(self, cube: Cube) -> Domains:
        return self.domains.within(self._faces_in(cube)) if cube else self.domains


class SearchedTiles(TileProblem):
    """The same problem, with each cube solved by the compiled depth-first search."""

    @cached_property
    def domains(self) -> Domains:
        return Domains(self.question.puzzle, anchor=self.question.anchor).prune()

    def ordered(self, report: Reporter) -> Self:
        """The same problem, with cubes that follow the search's best order."""
        search = self._search(next(self.domains.by_rim()), report)
        return replace(self, order=search.order)

    def conquer(self, cube: Cube, seconds: float | None) -> CubeResult | None:
        started = time.monotonic()
        boards: list[Assignment] = []
        tally = Tally(self.question, self._domains_in(cube), boards.append)
        placements = 0
        for placements in self._add_batches(tally, Reporter()):  # noqa: B007 - the last one counts
            is_late = seconds is not None and time.monotonic() - started >= seconds
            if is_late and not tally.has_enough:
                return None
        return self._result(tally, boards)._replace(work=placements)

    def list_boards(self, tally: Tally, report: Reporter) -> None:
        for _ in self._add_batches(tally, report):
            pass

    def _add_batches(self, tally: Tally, report: Reporter) -> Iterator[int]:
        """Add boards until the tally has enough. After each batch, yield the placements so far."""
        from csolve.solvers.tiles.depth_first import count_distinct

        earlier = 0  # the placements under other colours of the rim
        for domains in tally.domains.by_rim():
            search = self._search(domains.prune(), report)
            for batch in search.batches():
                placements = earlier + search.placements
                is_due = report.due()
                if is_due or (tally.wants_boards and len(batch)):
                    report.work(placements)
                if tally.compares_turns:
                    tally.add(batch, count_distinct(tally.domains, batch))
                else:
                    tally.add(batch, len(batch))
                yield placements
                if tally.has_enough:
                    return
                search.listing = tally.compares_turns or tally.wants_boards
                if is_due:
                    report.counted(tally.found)
                    report.progress(_news(placements, tally.found), preview=search.partial())
            earlier += search.placements
            report.work(earlier)

    def _search(self, domains: Domains, report: Reporter) -> Search:
        from csolve.solvers.runtime.compiling import require_compiled
        from csolve.solvers.tiles.depth_first import Search

        require_compiled("tiles", report)
        return Search(domains, self.order, self.settings.memory)


def _news(placements: int, boards: int) -> str:
    text = f"{placements:,} placements"
    return f"{text}, {boards:,} boards" if boards else text
