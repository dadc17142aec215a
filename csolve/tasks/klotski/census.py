"""`csolve census`: every arrangement of a piece set."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil

from csolve.base.arguments import require_at_least, require_type
from csolve.base.errors import OptionError
from csolve.base.status import Status
from csolve.base.text import plural
from csolve.formats.examples import example
from csolve.formats.klotski.board_formats import format_klotski, parse_klotski
from csolve.formats.records import Record
from csolve.puzzles.klotski.options import Metric
from csolve.puzzles.klotski.plans import lower_bound
from csolve.puzzles.klotski.rules import KlotskiPuzzle
from csolve.render.klotski import scene, text
from csolve.render.klotski.views import views
from csolve.render.scene import Scene, sheet
from csolve.render.terminal import Part, Terminal
from csolve.render.views import Views
from csolve.solvers.klotski import engines as klotski_engines
from csolve.solvers.klotski.question import Rated, Survey
from csolve.solvers.settings import Settings
from csolve.tasks.answer import Answer
from csolve.tasks.klotski.views import aim_of
from csolve.tasks.runner import run
from csolve.tasks.task import Outcome, Task

_HISTOGRAM_ROWS = 30
_MOST_DRAWN = 100
_BOARDS_ACROSS = 5


@dataclass(frozen=True, kw_only=True, eq=False)
class CensusAnswer(Answer):
    """`distances[n]` boards are n moves from the goal; `mobility[n]` boards have n legal moves."""

    puzzle: KlotskiPuzzle
    metric: str
    boards: int | None = None
    won: int | None = None
    unsolvable: int | None = None
    longest: int | None = None
    legal_moves: int | None = None
    distances: tuple[int, ...] = ()
    mobility: tuple[int, ...] = ()
    hardest: tuple[Rated, ...] = ()

    def record(self) -> Record:
        record = self.pick("metric", "boards", "won", "unsolvable", "longest", "legal_moves")
        record["distances"] = list(self.distances)
        record["mobility"] = list(self.mobility)
        record["hardest"] = [
            {"length": length, "text": format_klotski(board)} for length, board in self.hardest
        ]
        return record

    def text(self, suffix: str = "") -> str | None:
        if not self.hardest:
            return None
        _, board = self.hardest[0]
        return format_klotski(board)

    def body(self, terminal: Terminal) -> list[Part]:
        if self.boards is None:
            return []
        by_distance = terminal.bars(_histogram(self.distances))
        by_mobility = terminal.bars(
            (str(moves), boards) for moves, boards in enumerate(self.mobility) if boards
        )
        return [
            [terminal.bold(f"Boards by {self.metric}s to the goal"), *by_distance],
            [terminal.bold(f"Boards by number of legal {self.metric}s"), *by_mobility],
            self._hardest_boards(terminal),
        ]

    def _hardest_boards(self, terminal: Terminal) -> Part:
        if not self.hardest:
            return []
        boards = [
            text.board(terminal, board, board.pieces, plural(length, self.metric))
            for length, board in self.hardest
        ]
        return [terminal.bold("Hardest boards"), *terminal.side_by_side(boards)]

    def verdict(self) -> str:
        if self.boards is None:
            return super().verdict()
        boards = plural(self.boards, "board")
        sentences = [f"{boards}: {self.won:,} already won, {self.unsolvable:,} unsolvable."]
        if self.longest is not None:
            sentences.append(f"The hardest takes {plural(self.longest, self.metric)}.")
        sentences.append(f"They have {self.legal_moves:,} legal {self.metric}s in all.")
        return " ".join(sentences)

    def views(self) -> Views:
        """The page shows the hardest boards one at a time, and a still picture side by side."""
        if not self.hardest:
            return super().views()
        remark = "Moves that you copy are for the hard board shown, and not for the file's."
        first = self._views_of(self.hardest[0])
        first = first._replace(still=self._sheet_of_hardest, noun="Hard board", remark=remark)
        return first.with_others(self._views_of, self.hardest)

    def _views_of(self, rated: Rated) -> Views:
        length, board = rated
        return views(board, "", (), self.metric, aim_of(length, self.metric, optimal=True))

    def _sheet_of_hardest(self) -> Scene:
        unit = scene.unit_of(self.puzzle) // 2
        boards = [
            scene.start(board, unit).captioned(plural(length, self.metric))
            for length, board in self.hardest[:_MOST_DRAWN]
        ]
        return sheet(boards, _BOARDS_ACROSS)


def _histogram(counts: Sequence[int]) -> Iterator[tuple[str, int]]:
    """Labelled sums over equal ranges of indices, which are as narrow as the rows allow."""
    span = max(1, ceil(len(counts) / _HISTOGRAM_ROWS))
    for first in range(0, len(counts), span):
        in_range = counts[first : first + span]
        last = first + len(in_range) - 1
        label = str(first) if first == last else f"{first}-{last}"
        yield label, sum(in_range)


def _piece_sizes(puzzle: KlotskiPuzzle) -> dict[str, int]:
    return {name: len(cells) for name, cells in puzzle.pieces.items()}


def _as_tuple(counts: Counter[int]) -> tuple[int, ...]:
    """The counts from 0 up to the highest key."""
    return tuple(counts[key] for key in range(max(counts, default=-1) + 1))


class CensusTask(Survey, Task[Rated, CensusAnswer]):
    """The details are `Totals`. A length is checked only against a lower bound."""

    name = "census"
    engines = klotski_engines.CENSUS
    ignores = ("checkpoint", "cluster")

    @property
    def wanted(self) -> int:
        return self.hardest or 1

    @property
    def exhaustive(self) -> bool:
        return True

    def faults(self, solution: Rated) -> list[str]:
        length, board = solution
        has_same_pieces = _piece_sizes(board) == _piece_sizes(self.puzzle)
        has_same_setting = board.floor == self.puzzle.floor and board.goal == self.puzzle.goal
        if not has_same_pieces or not has_same_setting:
            return ["the board has other pieces, or another goal"]
        if not self._could_take(board, length):
            return [f"it cannot take {length} moves"]
        return []

    def _could_take(self, board: KlotskiPuzzle, length: int) -> bool:
        least = lower_bound(board, self.metric)
        if least is None or least > length:
            return False
        return board.is_won(board.start) == (length == 0)

    def key(self, solution: Rated) -> Hashable:
        _, board = solution
        return frozenset(board.pieces.items())

    def inconsistencies(self, outcome: Outcome[Rated]) -> list[str]:
        totals = outcome.details
        if totals is None or totals.distances.total() > totals.mobility.total():
            return ["its totals do not add up"]
        return []

    def options(self) -> dict[str, object]:
        return {"metric": self.metric, "rotate": self.rotate, "reachable": self.reachable}

    def answer(self, outcome: Outcome[Rated]) -> CensusAnswer:
        answer = CensusAnswer(status=Status.UNKNOWN, metric=self.metric, **self.common(outcome))
        if not outcome.ended:
            return answer
        mobility = +outcome.details.mobility  # The plus drops the counts that are 0.
        distances = +outcome.details.distances
        return replace(
            answer,
            status=Status.SOLVED,
            boards=mobility.total(),
            won=distances[0],
            unsolvable=mobility.total() - distances.total(),
            longest=max(distances, default=None),
            legal_moves=sum(moves * boards for moves, boards in mobility.items()),
            distances=_as_tuple(distances),
            mobility=_as_tuple(mobility),
            hardest=tuple(outcome.solutions),
        )


def census(
    puzzle: KlotskiPuzzle | None = None,
    settings: Settings | None = None,
    *,
    metric: Metric | None = None,
    hardest: int = 0,
    rotate: bool | None = None,
    reachable: bool = False,
) -> CensusAnswer:
    """Every arrangement of the puzzle's pieces, or of the classic set, by distance to the goal.

    With `rotate`, pieces may lie any way; that is the default for the classic set only.
    """
    require_at_least(0, hardest=hardest)
    if rotate and reachable:
        raise OptionError("`reachable` cannot go with `rotate`: no move turns a piece")
    if reachable:
        rotate = False
    elif rotate is None:
        rotate = puzzle is None
    puzzle = given_or_classic(puzzle)
    metric = puzzle.chosen_metric(metric)
    task = CensusTask(puzzle, metric, rotate=rotate, reachable=reachable, hardest=hardest)
    return run(task, settings)


def given_or_classic(puzzle: KlotskiPuzzle | None) -> KlotskiPuzzle:
    if puzzle is None:
        return parse_klotski(example("ane-rouge"))
    require_type(KlotskiPuzzle, "load_klotski", puzzle=puzzle)
    return puzzle
