"""`csolve census` and `csolve generate klotski`: every arrangement of a piece set."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

from csolve.base.arguments import require_at_least, require_type
from csolve.base.errors import OptionError
from csolve.base.status import Status
from csolve.base.text import plural
from csolve.formats.examples import example
from csolve.formats.klotski.table import format_klotski, parse_klotski
from csolve.formats.records import Record
from csolve.puzzles.klotski.plans import lower_bound
from csolve.puzzles.klotski.rules import KlotskiPuzzle
from csolve.render.klotski import scene, text
from csolve.render.klotski.views import views
from csolve.render.scene import sheet
from csolve.render.terminal import Part, Terminal
from csolve.render.views import Views
from csolve.solvers.klotski.question import Survey
from csolve.solvers.settings import Settings
from csolve.tasks.answer import Answer, GeneratedAnswer
from csolve.tasks.runner import run
from csolve.tasks.task import A, Outcome, Task

Rated = tuple[int, KlotskiPuzzle]  # a board after the length of its shortest plan
_HISTOGRAM_ROWS = 30
_MOST_DRAWN = 100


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
        return self.pick("metric", "boards", "won", "unsolvable", "longest", "legal_moves") | {
            "distances": list(self.distances),
            "mobility": list(self.mobility),
            "hardest": [{"length": n, "text": format_klotski(p)} for n, p in self.hardest],
        }

    def text(self, suffix: str = "") -> str | None:
        return format_klotski(self.hardest[0][1]) if self.hardest else None

    def body(self, terminal: Terminal) -> list[Part]:
        if self.boards is None:
            return []
        metric, distances = self.metric, self.distances
        span = max(1, -(-len(distances) // _HISTOGRAM_ROWS))
        bins = [(n, min(n + span, len(distances)) - 1) for n in range(0, len(distances), span)]
        labelled = ((f"{a}" if a == b else f"{a}-{b}", sum(distances[a : b + 1])) for a, b in bins)
        moves = ((str(number), count) for number, count in enumerate(self.mobility) if count)
        hardest = [text.board(terminal, p, p.pieces, plural(n, metric)) for n, p in self.hardest]
        return [
            [terminal.bold(f"Boards by {metric}s to the goal"), *terminal.bars(labelled)],
            [terminal.bold(f"Boards by number of legal {metric}s"), *terminal.bars(moves)],
            [terminal.bold("Hardest boards"), *terminal.side_by_side(hardest)] if hardest else [],
        ]

    def verdict(self) -> str:
        if self.boards is None:
            return super().verdict()
        longest = f" The hardest takes {plural(self.longest or 0, self.metric)}."
        return (
            f"{plural(self.boards, 'board')}: {self.won:,} already won, {self.unsolvable:,} "
            f"unsolvable.{'' if self.longest is None else longest} "
            f"They have {self.legal_moves:,} legal {self.metric}s in all."
        )

    def views(self) -> Views:
        if not self.hardest:
            return super().views()
        unit = scene.unit_of(self.puzzle) // 2
        boards = [
            scene.start(board, unit).captioned(plural(length, self.metric))
            for length, board in self.hardest[:_MOST_DRAWN]
        ]
        return views(self.hardest[0][1], "", (), self.metric)._replace(
            still=lambda: sheet(boards, 5)
        )


class _SurveyTask(Survey, Task[Rated, A]):
    """The details are `Totals`. A length is checked only against a lower bound."""

    ignores = ("checkpoint", "cluster")

    @property
    def wanted(self) -> int:
        return self.hardest or 1

    @property
    def exhaustive(self) -> bool:
        return True

    def faults(self, solution: Rated) -> list[str]:
        (length, board), own = solution, self.puzzle
        sizes = [{name: len(cells) for name, cells in p.pieces.items()} for p in (board, own)]
        if sizes[0] != sizes[1] or (board.floor, board.goal) != (own.floor, own.goal):
            return ["the board has other pieces, or another goal"]
        least = lower_bound(board, self.metric)
        possible = (
            least is not None and least <= length and (length == 0) == board.is_won(board.start)
        )
        return (
            [] if possible and self.length in (None, length) else [f"it cannot take {length} moves"]
        )

    def key(self, solution: Rated) -> Hashable:
        return frozenset(solution[1].pieces.items())

    def doubts(self, outcome: Outcome[Rated]) -> list[str]:
        totals = outcome.details
        if totals is None or totals.distances.total() > totals.mobility.total():
            return ["its totals do not add up"]
        if self.length is not None and bool(totals.distances[self.length]) != bool(outcome.best):
            return ["its totals and its board disagree"]
        return []


class CensusTask(_SurveyTask[CensusAnswer]):
    name = "census"

    def options(self) -> dict[str, object]:
        return {"metric": self.metric, "rotate": self.rotate, "reachable": self.reachable}

    def answer(self, outcome: Outcome[Rated]) -> CensusAnswer:
        answer = CensusAnswer(status=Status.UNKNOWN, metric=self.metric, **self.common(outcome))
        if not outcome.ended:
            return answer
        mobility, distances = outcome.details.mobility, +outcome.details.distances
        return replace(
            answer,
            status=Status.SOLVED,
            boards=mobility.total(),
            won=distances[0],
            unsolvable=mobility.total() - distances.total(),
            longest=max(distances, default=None),
            legal_moves=sum(moves * boards for moves, boards in mobility.items()),
            distances=tuple(distances[n] for n in range(len(distances))),
            mobility=tuple(mobility[n] for n in range(max(+mobility, default=-1) + 1)),
            hardest=tuple(outcome.solutions),
        )


class BoardOfLengthTask(_SurveyTask[GeneratedAnswer]):
    name = "generate klotski"

    def options(self) -> dict[str, object]:
        return {"metric": self.metric, "rotate": self.rotate, "length": self.length}

    def answer(self, outcome: Outcome[Rated]) -> GeneratedAnswer:
        answer = GeneratedAnswer(status=Status.UNKNOWN, **self.common(outcome))
        if not outcome.ended:
            return answer
        if outcome.best:
            return replace(answer, status=Status.SOLVED, puzzle=outcome.best[1])
        longest = max(+outcome.details.distances, default=0)
        reason = (
            f"No board of these pieces takes {self.length} {self.metric}s: the most is {longest}."
        )
        return replace(answer, status=Status.UNSOLVABLE, reason=reason)


def census(
    puzzle: KlotskiPuzzle | None = None,
    settings: Settings | None = None,
    *,
    metric: str | None = None,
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
    pieces = _piece_set(puzzle, metric, False if reachable else rotate)
    return run(CensusTask(*pieces, reachable, hardest), settings)


def generate_klotski(
    length: int,
    puzzle: KlotskiPuzzle | None = None,
    settings: Settings | None = None,
    *,
    metric: str | None = None,
    rotate: bool | None = None,
) -> GeneratedAnswer:
    """A board of the puzzle's pieces, or the classic ones, whose optimum is exactly `length`."""
    require_at_least(0, length=length)
    return run(BoardOfLengthTask(*_piece_set(puzzle, metric, rotate), length=length), settings)


def _piece_set(
    puzzle: KlotskiPuzzle | None, metric: str | None, rotate: bool | None
) -> tuple[KlotskiPuzzle, str, bool]:
    own = parse_klotski(example("ane-rouge")) if puzzle is None else puzzle
    require_type(KlotskiPuzzle, "load_klotski", puzzle=own)
    return own, own.chosen_metric(metric), puzzle is None if rotate is None else rotate
