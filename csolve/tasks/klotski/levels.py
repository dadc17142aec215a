"""`csolve generate klotski`: one level, a pack of them, or the hardest that can be found."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from csolve.base import limits
from csolve.base.arguments import require_apart, require_at_least, whole_numbers
from csolve.base.errors import OptionError
from csolve.base.status import Status
from csolve.base.text import plural
from csolve.formats.klotski.packs import in_rush_hour_letters, level_text, pack_text
from csolve.formats.records import Record
from csolve.puzzles.grid import anchored
from csolve.puzzles.klotski.levels import NAMES, Level, is_extra, spread
from csolve.puzzles.klotski.options import Metric
from csolve.puzzles.klotski.piece_sets import can_turn, stocks
from csolve.puzzles.klotski.plans import check_plan
from csolve.puzzles.klotski.rules import KlotskiPuzzle
from csolve.render.views import Views
from csolve.solvers.klotski import engines as klotski_engines
from csolve.solvers.klotski.question import WantedLevels
from csolve.solvers.settings import Settings
from csolve.tasks.answer import Answer, GeneratedAnswer
from csolve.tasks.klotski.census import given_or_classic
from csolve.tasks.runner import run
from csolve.tasks.task import Outcome, Task

_USUAL_LEVELS = 10
_PATIENCE = 60  # seconds
_BEYOND_ANY_LENGTH = 2**31  # A harder level costs less: it is so far below this.


@dataclass(frozen=True, kw_only=True, eq=False)
class GeneratedKlotski(GeneratedAnswer):
    """`levels` are in rising order, and `puzzle` is the first. Only a census proves `optimal`."""

    puzzle: KlotskiPuzzle
    levels: tuple[Level, ...] = ()
    optimal: bool | None = None

    def record(self) -> Record:
        levels = [
            {"text": level_text(level), "length": level.length, "positions": level.positions}
            for level in self.levels
        ]
        optimal = {} if self.optimal is None else {"optimal": self.optimal}
        return super().record() | {"levels": levels} | optimal

    def text(self, suffix: str = "") -> str | None:
        return pack_text([level_text(level) for level in self.levels]) if self.levels else None

    def verdict(self) -> str:
        if self.optimal is None or not self.levels:
            made = f" {plural(len(self.levels), 'level')} made." if self.levels else ""
            return super().verdict() + (made if self.status != Status.SOLVED else "")
        moves = plural(self.levels[0].length, self.puzzle.metric)
        if self.optimal:
            which = "none that needs every piece" if self.options.get("minimal") else "none"
            return f"It takes {moves}, and a census proves that {which} is harder."
        return f"{super().verdict()} The hardest so far takes {moves}."

    def views(self) -> Views:
        from csolve.render.klotski.booklet import views

        if not self.levels:
            return super().views()
        return views([(level.puzzle, level.plan) for level in self.levels])


@dataclass(frozen=True, kw_only=True, eq=False)
class _DrawnPack(Answer):
    boards: tuple[KlotskiPuzzle, ...]

    def views(self) -> Views:
        from csolve.render.klotski.booklet import views

        return views([(board, None) for board in self.boards])


def drawn_pack(puzzles: Iterable[KlotskiPuzzle]) -> Answer:
    boards = tuple(islice(puzzles, limits.LEVELS + 1))
    limits.require_at_most(len(boards), limits.LEVELS, "boards or more")
    untitled = replace(boards[0], title="")
    return _DrawnPack(puzzle=untitled, boards=boards, status=Status.EXPORTED, engine="")


class LevelsTask(WantedLevels, Task[Level, GeneratedKlotski]):
    """A level's plan is verified. That none is shorter rests on the search of its whole cluster."""

    name = "generate klotski"
    engines = klotski_engines.LEVELS
    ignores = ("checkpoint", "cluster")

    @property
    def wanted(self) -> int:
        return len(self.lengths) or 1

    @property
    def patience(self) -> float:
        """A plain wish for one board is worth a census, however long that takes."""
        is_plain = len(self.lengths) == 1 and not (self.vary or self.minimal)
        return math.inf if is_plain else _PATIENCE

    def faults(self, solution: Level) -> list[str]:
        board, length, _, plan = solution
        setting = board.floor, board.gates, board.goal, board.empty, board.metric
        given = self.puzzle
        if setting != (given.floor, given.gates, given.goal, given.empty, given.metric):
            return ["the board has another tray, or another goal"]
        if not self._has_allowed_pieces(board):
            return ["the board has other pieces"]
        if len(plan) != length or (self.lengths and length not in self.lengths):
            return [f"it cannot take {length} moves"]
        return check_plan(board, plan, board.metric)[1]

    def _has_allowed_pieces(self, board: KlotskiPuzzle) -> bool:
        if not self.vary:
            return _sizes(board) == _sizes(self.puzzle)
        kinds = [kind for stock in stocks(self.puzzle, rotate=self.rotate) for kind in stock]
        allowed = {(self.puzzle.role(kind.names[0]), kind.shape) for kind in kinds}
        return all(
            (board.role(name), anchored(cells)) in allowed for name, cells in board.pieces.items()
        )

    def cost(self, solution: Level) -> int | None:
        return None if self.lengths else _BEYOND_ANY_LENGTH - solution.length

    def key(self, solution: Level) -> Hashable:
        return frozenset(solution.puzzle.pieces.items())

    def inconsistencies(self, outcome: Outcome[Level]) -> list[str]:
        if self.lengths and not self._missing(outcome):
            return []
        longest = outcome.details
        if longest is None or any(level.length > longest for level in outcome.solutions):
            return ["its census and its boards disagree"]
        is_possible = min(self.lengths, default=0) <= longest
        if is_possible and not self.minimal and not outcome.solutions:
            return ["its census has a board that it did not give"]
        return []

    def _missing(self, outcome: Outcome[Level]) -> list[int]:
        made = Counter(level.length for level in outcome.solutions)
        return sorted(Counter(self.lengths) - made)

    def options(self) -> dict[str, object]:
        options: dict[str, object] = {"metric": self.puzzle.metric, "rotate": self.rotate}
        if len(self.lengths) > 1:
            options |= {"length": [self.lengths[0], self.lengths[-1]], "levels": len(self.lengths)}
        else:
            options |= {"length": self.lengths[0]} if self.lengths else {"hardest": True}
        return options | {name: True for name in ("vary", "minimal") if getattr(self, name)}

    def answer(self, outcome: Outcome[Level]) -> GeneratedKlotski:
        levels = tuple(sorted(outcome.solutions, key=lambda level: level.length))
        answer = GeneratedKlotski(
            status=Status.UNKNOWN,
            levels=levels,
            optimal=None if self.lengths else outcome.ended and bool(levels),
            **self.common(outcome),
        )
        answer = replace(answer, puzzle=levels[0].puzzle) if levels else answer
        if not outcome.ended:
            return answer
        missing = self._missing(outcome)
        if levels and not missing:
            return replace(answer, status=Status.SOLVED)
        is_proved = not levels or missing[-1] > outcome.details
        status = Status.UNSOLVABLE if is_proved else Status.NONE_WITHIN_BOUND
        return replace(
            answer, status=status, reason=self._why_not(missing, outcome.details, levels)
        )

    def _why_not(self, missing: list[int], longest: int, levels: Sequence[Level]) -> str:
        moves = f"takes {missing[-1]} {self.puzzle.metric}s" if missing else "can be solved"
        if longest < 0 or (missing and missing[-1] > longest):
            most = f": the most is {longest}" if longest >= 0 else ""
            reason = f"No board of these pieces {moves}{most}."
        else:
            tests = ["needs every piece"] * self.minimal + ["differs from the other levels"] * bool(
                levels
            )
            reason = f"No board of these pieces that {' and '.join(tests)} {moves}."
        if not self.rotate and can_turn(self.puzzle):
            reason += " The pieces were not turned: `rotate` lets them lie any way."
        return reason


def _sizes(puzzle: KlotskiPuzzle) -> dict[str, int]:
    return {name: len(cells) for name, cells in puzzle.pieces.items()}


def generate_klotski(
    length: int | tuple[int, int] | None = None,
    puzzle: KlotskiPuzzle | None = None,
    settings: Settings | None = None,
    *,
    metric: Metric | None = None,
    rotate: bool | None = None,
    levels: int | None = None,
    hardest: bool = False,
    vary: bool = False,
    minimal: bool = False,
    on_level: Callable[[GeneratedKlotski], None] | None = None,
) -> GeneratedKlotski:
    """Boards of the puzzle's pieces, or the classic ones, whose optimum is exactly `length`.

    So many `levels` are spread over a pair of lengths. With `vary`, the pieces that the goal does
    not name may come in any number, and with `minimal` none of them is idle. `on_level` is given
    the answer so far after each new level.
    """
    if hardest:
        require_apart("hardest", length=length is not None, levels=levels is not None)
    if rotate is None:
        rotate = puzzle is None
    puzzle = given_or_classic(puzzle)
    puzzle = in_rush_hour_letters(replace(puzzle, metric=puzzle.chosen_metric(metric)))
    if vary:
        _require_room_for_names(puzzle)
    task = LevelsTask(puzzle, () if hardest else _lengths(length, levels), rotate, vary, minimal)
    made: list[Level] = []

    def on_solution(answer: GeneratedKlotski) -> None:
        made[:] = [*answer.levels] if hardest else [*made, *answer.levels]
        if on_level:
            on_level(task.answer(Outcome(answer.engine, made, seconds=answer.seconds)))

    return run(task, settings, on_solution)


def _lengths(length: int | tuple[int, int] | None, levels: int | None) -> tuple[int, ...]:
    if length is None:
        raise OptionError("give `length`, or else `hardest`")
    require_at_least(1, levels=levels)
    least, most = (
        whole_numbers("`length`", length, 2) if isinstance(length, Sequence) else (length, length)
    )
    require_at_least(0, length=least)
    if most < least:
        raise OptionError("`length` must go from the shorter to the longer")
    levels = levels or min(_USUAL_LEVELS, most - least + 1)
    limits.require_at_most(levels, limits.LEVELS, "levels")
    return tuple(spread(least, most, levels))


def _require_room_for_names(puzzle: KlotskiPuzzle) -> None:
    named = [name for name in puzzle.pieces if not is_extra(puzzle, name)]
    if len(named) == len(puzzle.pieces):
        raise OptionError("`vary` needs a piece that the goal does not name")
    if len(named) >= len(NAMES) or any(len(name) > 1 for name in named):
        raise OptionError(
            f"`vary` needs fewer than {len(NAMES)} pieces in the goal, each with one letter"
        )
