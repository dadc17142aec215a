"""The answer of `csolve klotski`."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property

from csolve.base.files import FileName
from csolve.base.status import Status
from csolve.base.text import plural
from csolve.base.writing import write_text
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
from csolve.tasks.klotski.family import aim_of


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
            "repairs": [
                {name: value for name, value in asdict(repair).items() if value is not None}
                for repair in repairs
            ],
        }

    def explanation(self) -> list[str]:
        if self.repairs is None:
            return []
        return [
            *explanations.reach_lines(self.reachable, self.stuck),
            *explanations.nearest_lines(self.position, self.nearest, self.metric),
            *explanations.repair_lines(
                self.repairs, self.metric, is_complete=self.has_every_repair
            ),
        ]

    def text(self, suffix: str = "") -> str | None:
        return None if self.moves is None else format_plan(self.metric, self.moves)

    def evidence(self) -> str:
        if self.certificate is None:
            return super().evidence()
        return format_certificate(self.puzzle, self.certificate)

    def bare(self) -> str | None:
        if self.count is not None:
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
        if self.hint and self.moves:
            return self._verdict_of_hint(self.moves[0])
        if self.after:
            return f"After the {plural(len(self.after), 'move')} made: {self._verdict_of_rest()}"
        return self._verdict_of_rest()

    def _verdict_of_hint(self, move: Move) -> str:
        place = place_name(min(self.position.pieces[move.piece]))
        left = plural(self.length or 0, self.metric)
        way = "The shortest way" if self.optimal else "The best way found"
        verdict = f"Hint: move piece {move.piece}, at {place}, {in_words(move)}."
        verdict += f" {way} to the goal starts so, and takes {left}."
        return f"Unknown: {self.reason}. {verdict}" if self.reason else verdict

    def _verdict_of_rest(self) -> str:
        if self.status == Status.UNKNOWN:
            return self._verdict_of_unknown()
        if self.length is not None:
            return self._verdict_of_plan(self.length)
        if self.status == Status.UNSOLVABLE:
            text = f"No solution: no sequence of moves reaches the goal (metric: {self.metric})."
            return f"{text} {self.reason}".strip()
        return self._verdict_of_bound()

    def _verdict_of_unknown(self) -> str:
        least = plural(self.lower_bound or 0, self.metric)
        if self.optimal and self.at_least:
            found = plural(self.at_least, "shortest plan")
            return f"Unknown: {self.reason}. {found} of {least} found so far."
        best = "" if self.length is None else f", and the best so far has {self.length}"
        return f"Unknown: {self.reason}. A plan needs at least {least}{best}."

    def _verdict_of_plan(self, length: int) -> str:
        if self.optimal:
            quality = "optimal"
        else:
            quality = f"not known to be optimal: at least {self.lower_bound} are needed"
        text = f"Solved in {plural(length, self.metric)} (metric: {self.metric}), {quality}."
        if self.count is not None:
            text += f" It has {plural(self.count, 'shortest plan')}."
        return text

    def _verdict_of_bound(self) -> str:
        max_moves = int(str(self.options["max_moves"]))
        text = f"No plan of at most {plural(max_moves, self.metric)}; a longer one may exist."
        if self.metric == "step":
            text += (
                " A step moves one piece by one cell: to count whole moves, give"
                " --metric slide or --metric move."
            )
        return text

    def credit(self) -> str:
        return f"{self.engine} ({self.strategy})" if self.strategy else self.engine

    def views(self) -> Views:
        from csolve.render.klotski.views import views

        if self.nearest:
            headline = f"{self.headline()}; the nearest that it gets"
            return views(self.position, headline, self.nearest, self.metric)
        if not self.moves or self.length is None:
            return views(self.position, self.headline(), (), self.metric)
        headline = plural(self.length, self.metric)
        if self.optimal:
            headline += ", optimal"
        if self.hint:
            headline = f"the first of {headline}"
        aim = aim_of(self.length, self.metric, optimal=self.optimal)
        return views(self.position, headline, self.moves, self.metric, aim)


def save_certificate(answer: KlotskiAnswer, path: FileName) -> bool:
    """Save the layers of `solve_klotski(certificate=True)`. False if there was no verdict."""
    if answer.certificate is None:
        return False
    write_text(path, answer.evidence())
    return True
