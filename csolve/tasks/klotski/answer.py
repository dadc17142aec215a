"""The answer of `csolve klotski`."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property, partial

from csolve.base.files import FileName
from csolve.base.status import Status
from csolve.base.text import plural
from csolve.base.writing import write_text
from csolve.formats.endings import require_ending_for
from csolve.formats.klotski.plans import format_certificate, format_plan, plan_fields
from csolve.formats.records import Record
from csolve.puzzles.grid import place_name
from csolve.puzzles.klotski.certificate import Certificate
from csolve.puzzles.klotski.plans import Move, Plan, puzzle_after
from csolve.puzzles.klotski.repairs import KlotskiRepair
from csolve.puzzles.klotski.rules import KlotskiPuzzle
from csolve.render.klotski import explanations
from csolve.render.klotski.text import board, in_words, plan_blocks, start_and_goal
from csolve.render.terminal import Part, Terminal
from csolve.render.views import Views
from csolve.tasks.answer import Answer
from csolve.tasks.klotski.views import aim_of

_MOST_MOVES_PLAYED = 500  # A longer film would make a notebook slow.


@dataclass(frozen=True, kw_only=True, eq=False)
class KlotskiAnswer(Answer):
    """No plan is shorter than `lower_bound`. It is None where there is no plan at all.

    Every plan starts where the moves in `after` end. A `hint` has only the first of its `length`
    moves. `why` fills in `reachable`, `stuck`, `nearest` and `repairs`, as far as its limits allow.
    """

    puzzle: KlotskiPuzzle
    metric: str
    moves: Plan | None = None
    optimal: bool = False
    lower_bound: int | None = None
    strategy: str | None = None
    solutions: tuple[Plan, ...] | None = None
    count: int | None = None
    at_least: int | None = None
    certificate: Certificate | None = field(default=None, repr=False)
    after: Plan = ()
    hint: bool = False
    reachable: int | None = None
    stuck: tuple[str, ...] | None = None
    nearest: Plan | None = None
    repairs: tuple[KlotskiRepair, ...] | None = None
    # These two are not part of the public API.
    withheld_moves: int = field(default=0, repr=False)
    has_every_repair: bool = field(default=False, repr=False)

    @property
    def length(self) -> int | None:
        return None if self.moves is None else len(self.moves) + self.withheld_moves

    @cached_property
    def position(self) -> KlotskiPuzzle:
        """The puzzle as it stands where the plans start."""
        return puzzle_after(self.puzzle, self.after)

    def record(self) -> Record:
        record = self.pick("metric", "optimal", "lower_bound", "strategy") | plan_fields(self.moves)
        if self.at_least is not None:
            record |= self.pick("count", "at_least")
        elif self.count is not None:
            record |= self.pick("count")
        if self.solutions is not None:
            record["solutions"] = list(map(plan_fields, self.solutions))
        if self.after:
            record["after"] = plan_fields(self.after)["moves"]
        if self.hint:
            record |= self.pick("hint", "length")
        if self.repairs is not None:
            record |= self._record_of_why(self.repairs)
        return record

    def _record_of_why(self, repairs: Sequence[KlotskiRepair]) -> Record:
        return {
            "reachable": self.reachable,
            "stuck": None if self.stuck is None else list(self.stuck),
            "nearest": plan_fields(self.nearest)["moves"],
            "repairs": list(map(_record_of_repair, repairs)),
        }

    def explanation(self) -> list[str]:
        if self.repairs is None:
            return []
        return [
            *explanations.reach_lines(self.reachable, self.stuck),
            *explanations.nearest_lines(self.position, self.nearest, self.metric),
            *explanations.repair_lines(
                self.position, self.repairs, self.metric, is_complete=self.has_every_repair
            ),
        ]

    def text(self, suffix: str = "") -> str | None:
        return None if self.moves is None else format_plan(self.metric, self.moves)

    def evidence(self) -> str:
        if self.certificate is None:
            return super().evidence()
        return format_certificate(self.puzzle, self.certificate)

    def bare(self) -> str | None:
        if self.count is not None and self.repairs is None:
            return f"{self.count}\n"
        if not self.solutions:
            return None
        return "\n".join(format_plan(self.metric, plan) for plan in self.solutions)

    def body(self, terminal: Terminal) -> list[Part]:
        return self._blocks(terminal, with_boards=True)

    def body_beside_picture(self, terminal: Terminal) -> list[Part]:
        """The moves stay, since the picture of a very long plan shows only its start and end."""
        return self._blocks(terminal, with_boards=False)

    def _blocks(self, terminal: Terminal, *, with_boards: bool) -> list[Part]:
        puzzle = self.position
        blocks: list[Part] = [start_and_goal(terminal, puzzle, "Now" if self.after else "Start")]
        if self.nearest:
            pieces = puzzle_after(puzzle, self.nearest).pieces
            blocks.append(board(terminal, puzzle, pieces, "Nearest", ruled=True))
        if self.moves and not self.hint:
            plans = self.solutions or [self.moves]
            blocks += plan_blocks(terminal, puzzle, plans, with_boards=with_boards)
        return blocks

    def verdict(self) -> str:
        return _verdict_of(self)

    def credit(self) -> str:
        return f"{self.engine} ({self.strategy})" if self.strategy else self.engine

    @property
    def plays(self) -> bool:
        return 0 < len(self.moves or ()) <= _MOST_MOVES_PLAYED

    def views(self) -> Views:
        from csolve.render.klotski.views import views

        views_of = partial(views, self.position, metric=self.metric, before=self.after)
        if self.nearest:
            return views_of(f"{self.headline()}; the nearest that it gets", self.nearest)
        if not self.moves or self.length is None:
            return views_of(self.headline(), ())
        headline = plural(self.length, self.metric)
        if self.optimal:
            headline += ", optimal"
        if self.hint:
            headline = f"the first of {headline}"
        aim = aim_of(self.length, self.metric, optimal=self.optimal)
        of_plan = partial(views_of, headline, aim=aim)
        return of_plan(self.moves).with_others(of_plan, self.solutions)


def _record_of_repair(repair: KlotskiRepair) -> Record:
    """It has only the fields of its kind."""
    return {name: value for name, value in asdict(repair).items() if value is not None}


def _verdict_of(answer: KlotskiAnswer) -> str:
    if answer.hint and answer.moves:
        return _hint(answer, answer.moves[0])
    if answer.after:
        return f"After the {plural(len(answer.after), 'move')} made: {_outcome(answer)}"
    return _outcome(answer)


def _hint(answer: KlotskiAnswer, move: Move) -> str:
    place = place_name(min(answer.position.pieces[move.piece]))
    left = plural(answer.length or 0, answer.metric)
    way = "a shortest way to the goal" if answer.optimal else "the best way found so far"
    text = f"Hint: move piece {move.piece}, at {place}, {in_words(move)}."
    text += f" That begins {way}, which takes {left}."
    return f"Unknown: {answer.reason}. {text}" if answer.reason else text


def _outcome(answer: KlotskiAnswer) -> str:
    if answer.status == Status.UNKNOWN:
        return _unknown(answer)
    if answer.length is not None:
        return _solved(answer, answer.length)
    if answer.status == Status.UNSOLVABLE:
        text = f"No solution: no sequence of moves reaches the goal (metric: {answer.metric})."
        return f"{text} {answer.reason}".strip()
    return _none_within_bound(answer)


def _unknown(answer: KlotskiAnswer) -> str:
    least = plural(answer.lower_bound or 0, answer.metric)
    if answer.optimal and answer.at_least:
        found = plural(answer.at_least, "shortest plan")
        return f"Unknown: {answer.reason}. {found} of {least} found so far."
    best = "" if answer.length is None else f", and the best so far has {answer.length}"
    return f"Unknown: {answer.reason}. A plan needs at least {least}{best}."


def _solved(answer: KlotskiAnswer, length: int) -> str:
    if answer.optimal:
        quality = "optimal"
    else:
        quality = f"not known to be optimal: at least {answer.lower_bound} are needed"
    text = f"Solved in {plural(length, answer.metric)} (metric: {answer.metric}), {quality}."
    if answer.count is not None:
        text += f" It has {plural(answer.count, 'shortest plan')}."
    return text


def _none_within_bound(answer: KlotskiAnswer) -> str:
    max_moves = int(str(answer.options["max_moves"]))
    text = f"No plan of at most {plural(max_moves, answer.metric)}; a longer one may exist."
    if answer.metric == "step":
        text += (
            " A step moves one piece by one cell: to count whole moves, give"
            " --metric slide or --metric move."
        )
    return text


def save_certificate(answer: KlotskiAnswer, path: FileName) -> bool:
    """Save the layers of `solve_klotski(certificate=True)`. False if there was no verdict."""
    require_ending_for("certificate", path)
    if answer.certificate is None:
        return False
    write_text(path, answer.evidence())
    return True
