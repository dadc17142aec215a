"""A family is a kind of puzzle: how it is read, written, drawn and checked."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from pkgutil import resolve_name
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from csolve.base.errors import OptionError
from csolve.base.files import FileName
from csolve.base.option import Option, names_of
from csolve.formats.records import Record
from csolve.puzzles.puzzle import Puzzle
from csolve.render.terminal import Part, Terminal
from csolve.render.views import Views
from csolve.tasks import catalog

P = TypeVar("P", bound=Puzzle)


class Judgement(NamedTuple):
    """What a saved answer claims, what the rules say against it, and a solution to draw."""

    claim: str
    faults: list[str]
    subject: object = None
    notes: tuple[str, ...] = ()
    matched: int | None = None  # the score, where a puzzle has one
    is_unfinished: bool = False  # Its one fault is that it stops short of the goal.


class Family(ABC, Generic[P]):
    """All that shared code knows about one kind of puzzle."""

    noun: ClassVar[str]  # for messages, such as "a tile puzzle"
    command: ClassVar[str]  # the usual command for it
    reading: ClassVar[Sequence[Option]]  # the options of `parse`
    judging: ClassVar[Sequence[Option]] = ()  # the options of `judge`
    endings: ClassVar[tuple[str, ...]] = ()  # of its own formats for puzzles and solutions

    @abstractmethod
    def parse(self, text: str, **reading: Any) -> P:
        """Read a puzzle, in the format that its text shows."""

    @abstractmethod
    def options(self, puzzle: P) -> Record:
        """The options that define the puzzle, as an answer lists them."""

    @abstractmethod
    def write(self, puzzle: P, suffix: str) -> str:
        """The puzzle as the text of a file with this ending."""

    @abstractmethod
    def judge(self, puzzle: P, record: Record | None, text: str, options: Record) -> Judgement:
        """Verify a saved answer by the rules. `record` is its JSON, if its `text` is that."""

    @abstractmethod
    def views(
        self, puzzle: P, headline: str | None, subject: Any = None, options: Any = None
    ) -> Views:
        """The puzzle's pictures. After a check, they show the `subject` of the judgement."""

    @abstractmethod
    def encoded_tasks(self) -> Sequence[type[Any]]:
        """The tasks whose formulas can be exported, and so decoded."""

    @abstractmethod
    def task_to_model(self, puzzle: P, **options: Any) -> Any:
        """The `EncodedTask` for `Model.of`. It takes the options of the puzzle's export."""

    def text_of_picture(self, data: bytes, reading: Mapping[str, Any]) -> str | None:
        """A picture as text that `parse` reads. None if this kind of puzzle is never a picture."""
        return None

    def is_last_resort(self, text: str) -> bool:
        """Whether it reads this text only if no other family does."""
        return False

    def illustrated(self, puzzle: P, folder: FileName) -> P:
        """The puzzle with the user's own pictures."""
        raise OptionError(f"`art` does not apply to {self.noun}")

    def pack(self, puzzles: Iterable[P]) -> Any:
        """An answer that draws the puzzles of one file together. None if it cannot."""
        return None

    def adjust(self, puzzle: P, options: Record) -> P:
        """The puzzle under those judging options that narrow it."""
        return puzzle

    def is_answer(self, record: Record | None, text: str) -> bool:
        """Whether a saved answer can only be this family's."""
        return False

    def stated_in(self, answer_text: str) -> Record | None:
        """The options of a saved answer, if it states a whole puzzle that `parse` can read."""
        return None

    def reading_for(self, puzzle_text: str, answer_text: str) -> Record:
        """The reading options that a puzzle and its saved answer together imply."""
        return {}

    def show(self, terminal: Terminal, puzzle: P, subject: Any) -> Part:
        """The subject of a judgement, drawn for a terminal."""
        return ""

    def spoilers(self, puzzle: P) -> tuple[str, ...]:
        """A note, if a drawing of the bare puzzle gives its solution away."""
        return ()


def family_named(name: str) -> Family[Any]:
    return resolve_name(catalog.FAMILIES[name])()


def family_of(puzzle: Puzzle) -> Family[Any]:
    if not isinstance(puzzle, Puzzle):
        raise OptionError(
            f"a puzzle or an answer is needed, not {type(puzzle).__name__}: read a puzzle with "
            "csolve.load_tiles, load_klotski, load_life or load_search"
        )
    return family_named(puzzle.family)


def given_options(options: Record) -> Record:
    """Those that the user has set. A repeatable flag that was never given is an empty tuple."""
    return {name: value for name, value in options.items() if value is not None and value != ()}


def require_known(family: Family[Any], given: Record, known: Sequence[Option]) -> None:
    if strays := given.keys() - names_of(known):
        raise OptionError(f"`{min(strays)}` does not apply to {family.noun}")
