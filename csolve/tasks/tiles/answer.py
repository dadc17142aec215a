"""The answer of `csolve tiles`."""

from dataclasses import asdict, dataclass, replace

from csolve.base.status import Status
from csolve.base.text import plural
from csolve.formats.records import Record
from csolve.formats.tiles.boards import board_fields
from csolve.formats.tiles.syntax.links import format_link
from csolve.formats.tiles.writing import format_board
from csolve.puzzles.tiles.domains import Domains
from csolve.puzzles.tiles.filling import Filled
from csolve.puzzles.tiles.repairs import TileRepair
from csolve.puzzles.tiles.rules import TileBoard, TilePuzzle, faces_of, pieces_on
from csolve.render.terminal import Part, Terminal
from csolve.render.tiles.explanations import filled_lines, repair_lines
from csolve.render.tiles.text import solution_blocks
from csolve.render.views import Views
from csolve.tasks.answer import Answer

_FIELDS_OF_OPTION = {
    "count": ("count", "distinct"),
    "unique": ("unique",),
    "best": ("matched", "bound", "optimal"),
    "link": ("link",),
}


@dataclass(frozen=True, kw_only=True, eq=False)
class TilesAnswer(Answer):
    """No board matches more inner edges than `bound`, and `board` matches `matched`.

    `filled` has the colour of each `?` on `board`. After `why`, each of the `repairs` solves the
    puzzle alone, and `changes` is a smallest set of sides that solves it together.
    """

    puzzle: TilePuzzle
    board: TileBoard | None = None
    solutions: tuple[TileBoard, ...] | None = None
    count: int | None = None
    distinct: int | None = None
    unique: bool | None = None
    matched: int | None = None
    bound: int | None = None
    optimal: bool | None = None
    at_least: int | None = None
    conflicts: int | None = None
    placements: int | None = None
    filled: tuple[Filled, ...] | None = None
    repairs: tuple[TileRepair, ...] | None = None
    changes: tuple[TileRepair, ...] | None = None
    advice: tuple[str, ...] = ()  # on what to try after a "no"; not part of the public API

    @property
    def fewest_changes(self) -> int | None:
        return None if self.changes is None else len(self.changes)

    @property
    def link(self) -> str | None:
        """The board as a link to Jef Bucas's viewer."""
        return None if self.board is None else format_link(self.puzzle, faces_of(self.board))

    def record(self) -> Record:
        record = board_fields(self.puzzle, self.board)
        for option, names in _FIELDS_OF_OPTION.items():
            if self.options.get(option):
                record |= self.pick(*names)
        known = self.pick("at_least", "conflicts", "placements").items()
        record |= {name: value for name, value in known if value is not None}
        if self.solutions is not None:
            record["solutions"] = [board_fields(self.puzzle, board) for board in self.solutions]
        if self.filled is not None:
            record["filled"] = list(map(asdict, self.filled))
        if self.repairs is not None:
            record["repairs"] = list(map(asdict, self.repairs))
            record["fewest_changes"] = self.fewest_changes
            record["changes"] = self.changes and list(map(asdict, self.changes))
        return record

    def caveats(self) -> tuple[str, ...]:
        return (*super().caveats(), *self.advice)

    def explanation(self) -> list[str]:
        if self.repairs is not None:
            return repair_lines(self.puzzle, self.repairs, self.changes)
        return filled_lines(self.puzzle, self.filled) if self.filled else []

    def text(self, suffix: str = "") -> str | None:
        if self.board is None:
            return None
        if suffix == ".url" or (self.options.get("link") and not suffix):
            return f"{self.link}\n"
        return format_board(self.puzzle, faces_of(self.board))

    def bare(self) -> str | None:
        return None if self.count is None or self.repairs is not None else f"{self.count}\n"

    def body(self, terminal: Terminal) -> list[Part]:
        if self.solutions is None or len(self.solutions) < 2:
            return self.drawing(terminal)
        parts = []
        for number, board in enumerate(self.solutions, 1):
            parts += replace(self, board=board).drawing(terminal, number)
        return parts

    def drawing(self, terminal: Terminal, number: int | None = None) -> list[Part]:
        if self.board is None:
            return []
        parts: list[Part] = [f"Solution {number}" if number else ""]
        parts += solution_blocks(terminal, self.puzzle, self.board)
        if self.options.get("link"):
            parts.append([str(self.link)])  # As a block, so that it is not wrapped.
        return parts

    def credit(self) -> str:
        for unit, amount in (("conflict", self.conflicts), ("placement", self.placements)):
            if amount is not None:
                return f"{self.engine} ({plural(amount, unit)})"
        return self.engine

    def _has_turned_twins(self) -> bool:
        """Whether a turn of the board may be another solution. Tiles need not turn for that."""
        domains = Domains(self.puzzle)
        faces = map(self.puzzle.as_typed, pieces_on(self.board or ()))
        board = tuple(domains.number[face] for face in faces)
        return self.puzzle.rotate or any(turned != board for turned in domains.turned(board))

    def verdict(self) -> str:
        if self.matched is not None:
            return self._verdict_of_best()
        if self.status == Status.UNKNOWN:
            found = self.at_least or len(self._boards())
            so_far = f" {plural(found, 'solution')} found so far." if found else ""
            return f"Unknown: {self.reason}.{so_far}"
        if self.status == Status.UNSOLVABLE:
            return f"No solution{self._with_pins()}. {self.reason}".strip()
        if self.count is not None:
            return self._verdict_of_count(self.count)
        if self.unique is not None:
            return self._verdict_of_unique()
        if self.solutions is not None:
            return self._verdict_of_list(len(self.solutions))
        return f"Solved: all {len(self.puzzle.edges)} inner edges match."

    def _boards(self) -> tuple[TileBoard, ...]:
        return self.solutions or ((self.board,) if self.board else ())

    def _with_pins(self) -> str:
        """A claim holds only with the pins, so it names them."""
        pins = len(self.puzzle.pins)
        return f" with {plural(pins, 'tile')} held in place" if pins else ""

    def _verdict_of_best(self) -> str:
        score = f"{self.matched} of {len(self.puzzle.edges)} inner edges match"
        if self.optimal:
            return f"Best board: {score}, and that is optimal{self._with_pins()}."
        why = f"Unknown: {self.reason}. " if self.reason else ""
        bound = f"no board{self._with_pins()} matches more than {self.bound}"
        return f"{why}Best board so far: {score}; {bound}."

    def _verdict_of_count(self, count: int) -> str:
        solutions = plural(count, "solution")
        if self.distinct == count:
            return f"{solutions}."
        return f"{solutions}, {self.distinct:,} if turns of the whole board count as one."

    def _verdict_of_unique(self) -> str:
        if self.unique:
            turns = ", turns of the whole board aside" if self._has_turned_twins() else ""
            return f"Solved, and the solution is unique{self._with_pins()}{turns}."
        verdict = "Not unique: both boards above solve the puzzle."
        if self.puzzle.wrap:
            verdict += " A shift of a torus counts as another: --pin holds it."
        return verdict

    def _verdict_of_list(self, listed: int) -> str:
        noun = "distinct solution" if self.options.get("distinct") else "solution"
        ending = "" if listed == self.options["solutions"] else ", and there are no more"
        return f"{plural(listed, noun)} listed{ending}."

    def views(self) -> Views:
        from csolve.render.tiles.views import views

        score = f"{self.matched} of {len(self.puzzle.edges)} edges match"
        if suspects := self.repairs or self.changes:
            return views(self.puzzle, "no solution; the suspects are marked", [], suspects)
        boards = list(map(faces_of, self._boards()))
        return views(self.puzzle, self.headline() if self.matched is None else score, boards)
