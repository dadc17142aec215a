"""The answer of `csolve tiles`."""

from dataclasses import dataclass, replace

from csolve.base.status import Status
from csolve.base.text import plural
from csolve.formats.records import Record
from csolve.formats.tiles.boards import board_fields
from csolve.formats.tiles.links import format_link
from csolve.formats.tiles.writing import format_board
from csolve.puzzles.tiles.domains import Domains
from csolve.puzzles.tiles.rules import TileBoard, TilePuzzle, faces_of
from csolve.render.terminal import Part, Terminal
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
    """No board matches more inner edges than `bound`, and `board` matches `matched`."""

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

    @property
    def link(self) -> str | None:
        """The board as a link to Jef Bucas's viewer."""
        return None if self.board is None else format_link(self.puzzle, faces_of(self.board))

    def record(self) -> Record:
        record = board_fields(self.puzzle, self.board)
        for option, names in _FIELDS_OF_OPTION.items():
            record |= self.pick(*names) if self.options.get(option) else {}
        known = self.pick("at_least", "conflicts", "placements").items()
        record |= {name: value for name, value in known if value is not None}
        if self.solutions is not None:
            record["solutions"] = [board_fields(self.puzzle, board) for board in self.solutions]
        return record

    def text(self, suffix: str = "") -> str | None:
        if self.board is None:
            return None
        if suffix == ".url" or (self.options.get("link") and not suffix):
            return f"{self.link}\n"
        return format_board(self.puzzle, faces_of(self.board))

    def bare(self) -> str | None:
        return None if self.count is None else f"{self.count}\n"

    def body(self, terminal: Terminal) -> list[Part]:
        if self.solutions is None or len(self.solutions) < 2:
            return self.drawing(terminal)
        boards = enumerate(self.solutions, 1)
        return [part for n, b in boards for part in replace(self, board=b).drawing(terminal, n)]

    def drawing(self, terminal: Terminal, number: int | None = None) -> list[Part]:
        title = f"Solution {number}" if number else ""
        link = [[f"{self.link}"]] if self.options.get("link") else []
        return (
            [title, *solution_blocks(terminal, self.puzzle, self.board), *link]
            if self.board
            else []
        )

    def credit(self) -> str:
        work = self.pick("conflicts", "placements").items()
        spent = "".join(f" ({plural(n, unit[:-1])})" for unit, n in work if n is not None)
        return self.engine + spent

    def _has_turned_twins(self) -> bool:
        """Whether a turn of the board may be another solution. Tiles need not turn for that."""
        domains = Domains(self.puzzle)
        board = tuple(domains.number[face] for face in faces_of(self.board or ()))
        return self.puzzle.rotate or any(turned != board for turned in domains.turned(board))

    def verdict(self) -> str:
        edges, found = len(self.puzzle.edges), len(self.solutions or ())
        pins = len(self.puzzle.pins)
        held = f" with {plural(pins, 'tile')} held in place" if pins else ""
        if self.matched is not None:
            score = f"{self.matched} of {edges} inner edges match"
            if self.optimal:
                return f"Best board: {score}, and that is optimal{held}."
            why = f"Unknown: {self.reason}. " if self.reason else ""
            return (
                f"{why}Best board so far: {score}; no board{held} matches more than {self.bound}."
            )
        if self.status == Status.UNKNOWN:
            found = self.at_least or found or int(self.board is not None)
            so_far = f" {plural(found, 'solution')} found so far." if found else ""
            return f"Unknown: {self.reason}.{so_far}"
        if self.status == Status.UNSOLVABLE:
            return f"No solution{held}. {self.reason}".strip()
        if self.count is not None:
            turns = f", {self.distinct:,} if turns of the whole board count as one"
            return (
                f"{plural(self.count, 'solution')}{turns if self.distinct != self.count else ''}."
            )
        if self.unique:
            turns = ", turns of the whole board aside" if self._has_turned_twins() else ""
            return f"Solved, and the solution is unique{held}{turns}."
        if self.unique is not None:
            shifts = " A shift of a torus counts as another: --pin holds it." * self.puzzle.wrap
            return f"Not unique: both boards above solve the puzzle.{shifts}"
        if self.solutions is not None:
            fewer = found < int(str(self.options["solutions"]))
            noun = "distinct solution" if self.options.get("distinct") else "solution"
            return f"{plural(found, noun)} listed{', and there are no more' if fewer else ''}."
        return f"Solved: all {edges} inner edges match."

    def views(self) -> Views:
        from csolve.render.tiles.views import views

        score = f"{self.matched} of {len(self.puzzle.edges)} edges match"
        boards = list(map(faces_of, self.solutions or filter(None, [self.board])))
        return views(self.puzzle, self.headline() if self.matched is None else score, boards)
