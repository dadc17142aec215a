"""The tasks of `csolve tiles`: perfect boards, and the board with the fewest clashes."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Self

from csolve.base.status import Status
from csolve.encodings.formula import Fact, Formula, FormulaSpec
from csolve.encodings.tiles import cells, choose
from csolve.formats.checkpoint import Cube
from csolve.formats.dimacs import FormulaFile
from csolve.formats.tiles.reading import parse_written
from csolve.formats.tiles.writing import format_tiles
from csolve.puzzles.puzzle import rules_beyond
from csolve.puzzles.tiles import counting
from csolve.puzzles.tiles.checking import board_faults, clashes, piece_faults
from csolve.puzzles.tiles.domains import Domains
from csolve.puzzles.tiles.filling import filled_board, fillings_of
from csolve.puzzles.tiles.rules import LAYOUT_RULES, Faces
from csolve.solvers.reporter import GIVEN, Reporter
from csolve.solvers.runtime.cubes import split_into
from csolve.solvers.settings import Settings
from csolve.solvers.tiles import engines as tiles_engines
from csolve.solvers.tiles.problem import TileProblem
from csolve.solvers.tiles.question import SolveTiles
from csolve.tasks.task import EncodedTask, Outcome, bounds_in_words
from csolve.tasks.tiles.answer import TilesAnswer
from csolve.tasks.tiles.loading import tile_options


@dataclass(frozen=True)
class TilesTask(SolveTiles, EncodedTask[Faces, TilesAnswer]):
    """The details are `Counts`, or the reason in words if no engine was needed to refute it."""

    name = "tiles"
    engines = tiles_engines.SOLVE
    best = False
    link: bool = False

    @property
    def rules_only_encoded(self) -> list[str]:
        return sorted(rules_beyond(self.puzzle, *LAYOUT_RULES))

    @property
    def exhaustive(self) -> bool:
        return self.count

    def decide_without_engine(self, report: Reporter, engine: str) -> None:
        if engine != "auto":
            return
        find = counting.frame_obstacles if self.best else counting.obstacles
        if reasons := find(self.puzzle):
            report.details(" ".join(reasons))
            report.exhausted()

    def faults(self, solution: Faces) -> list[str]:
        if None in solution:
            return ["a cell has no tile, or several"]
        judge = piece_faults if self.best else board_faults
        return judge(self.puzzle, solution)

    @cached_property
    def _domains(self) -> Domains:
        return Domains(self.puzzle, anchor=self.anchor)

    def key(self, solution: Faces) -> Hashable:
        if not (self.unique or self.distinct):
            return tuple(solution)
        assignment = tuple(self._domains.number[face] for face in solution if face)
        return min([assignment, *self._domains.turned(assignment)])

    def inconsistencies(self, outcome: Outcome[Faces]) -> list[str]:
        if not self.count or isinstance(outcome.details, str):
            return []
        found, distinct = outcome.details or (-1, -1)
        shown = len(outcome.solutions)
        to_show = min(distinct if self.distinct else found, self.wanted)
        fits_turns = distinct <= found <= self.puzzle.graph.most_turns * distinct
        if shown == to_show and fits_turns:
            return []
        return [f"it counts {found} boards, {distinct} distinct, and gave {shown}"]

    def options(self) -> dict[str, object]:
        options = tile_options(self.puzzle)
        for name in ("count", "solutions", "unique", "best"):
            options[name] = getattr(self, name)
        for name in ("distinct", "encoding", "link"):  # These are listed only if they are set.
            if value := getattr(self, name):
                options[name] = value
        return options

    def answer(self, outcome: Outcome[Faces]) -> TilesAnswer:
        boards = tuple(filled_board(self.puzzle, faces) for faces in outcome.solutions)
        listed = self.solutions is not None or len(boards) > 1
        answer = TilesAnswer(
            status=Status.UNKNOWN,
            board=boards[0] if boards else None,
            solutions=boards if listed else None,
            conflicts=outcome.statistics.get("conflicts") if outcome.statistics else None,
            placements=outcome.work,
            **self.common(outcome),
        )
        if boards and self.puzzle.unknown_sides:
            answer = replace(answer, filled=fillings_of(self.puzzle, boards[0]))
        if not outcome.ended:
            return replace(answer, at_least=outcome.at_least if self.count else None)
        is_argued = isinstance(outcome.details, str)
        if is_argued:
            answer = replace(answer, reason=outcome.details)
        if self.count:
            found, distinct = (0, 0) if is_argued else outcome.details
            answer = replace(answer, count=found, distinct=distinct)
        if self.unique and boards:
            status = Status.NOT_UNIQUE if listed else Status.SOLVED
            return replace(answer, status=status, unique=not listed)
        return replace(answer, status=Status.SOLVED if boards else Status.UNSOLVABLE)

    def interim(self, outcome: Outcome[Faces]) -> TilesAnswer:
        status = Status.UNKNOWN if self.best else Status.SOLVED
        return replace(self.answer(outcome), status=status, solutions=None)

    def formula(self, form: str) -> FormulaSpec:
        encode: Callable[[Domains, Formula], None]
        if self.best:
            encode = cells.encode_best
        elif form == "icnf":
            encode = partial(choose.encode, encoding="position")
        else:
            encode = partial(choose.encode, encoding=self.encoding)
        options = tile_options(self.puzzle) | {"best": self.best}
        if self.encoding:
            options["encoding"] = self.encoding
        legend = choose.LEGEND + (choose.LEFT_OUT if self._domains.multiplier > 1 else ())
        build = partial(encode, self._domains)
        return FormulaSpec("tiles", format_tiles(self.puzzle), options, legend, build)

    def with_every_solution(self) -> Self:
        return replace(self, anchor=False)

    def cubes(self, wanted: int) -> Sequence[Cube]:
        return split_into(TileProblem(self, Settings()).ordered(Reporter()), (), wanted)

    def refutation(self, outcome: Outcome[Faces]) -> tuple[FormulaSpec, str] | str:
        if outcome.solutions:
            return "nothing was refuted"
        return self.formula("dimacs"), "the puzzle has no solution"

    @classmethod
    def from_formula(cls, file: FormulaFile) -> TilesTask:
        kind = BestBoardTask if file.options.get("best") else TilesTask
        return kind(parse_written(file.puzzle))

    def solution_from(self, facts: Sequence[Fact]) -> Faces:
        return choose.faces_from(self.puzzle, facts)

    def settled(self, fact: Fact) -> Fact | None:
        has_one_colour_an_edge = not self.best
        if fact[0] == "shows" and not has_one_colour_an_edge:
            return None
        return cells.stated_as(self._domains, fact)


class BestBoardTask(TilesTask):
    """Edges may clash, and a board costs as much as it has clashes."""

    name = "tiles best"
    engines = tiles_engines.BEST
    best = True

    @property
    def rules_only_encoded(self) -> list[str]:
        """The beam search needs a rectangle."""
        return [*super().rules_only_encoded, *rules_beyond(self.puzzle) & {"board"}]

    def decide_without_engine(self, report: Reporter, engine: str) -> None:
        if engine == "auto":
            report.bound(len(self.puzzle.edges) - counting.most_matches(self.puzzle))
        if self.first and None not in self.first:
            report.relay(GIVEN, self.first)
        else:
            super().decide_without_engine(report, engine)

    def cost(self, solution: Faces) -> int:
        return len(clashes(self.puzzle, solution))

    def describe_bounds(self, outcome: Outcome[Faces]) -> str:
        edges = len(self.puzzle.edges)
        best = None if outcome.cost is None else edges - outcome.cost
        return bounds_in_words("Matched edges", best, edges - outcome.bound, least=False)

    def answer(self, outcome: Outcome[Faces]) -> TilesAnswer:
        edges = len(self.puzzle.edges)
        answer = super().answer(outcome)
        if outcome.cost is not None:
            answer = replace(answer, matched=edges - outcome.cost)
        return replace(answer, bound=max(0, edges - outcome.bound), optimal=outcome.optimal)
