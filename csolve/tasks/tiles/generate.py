"""`csolve generate tiles`."""

from dataclasses import dataclass, replace
from functools import partial
from random import Random

from csolve.base.arguments import require_at_least
from csolve.base.errors import OptionError
from csolve.base.status import Status
from csolve.puzzles.tiles.making import random_puzzle
from csolve.puzzles.tiles.rules import Tile, TilePuzzle, board_faults, require_board_size
from csolve.solvers.settings import Settings
from csolve.solvers.tiles.question import DrawUnique
from csolve.tasks.answer import GeneratedAnswer
from csolve.tasks.entrants import unused
from csolve.tasks.runner import run
from csolve.tasks.task import Outcome, Task
from csolve.tasks.tiles.family import tile_options

Solved = tuple[TilePuzzle, tuple[Tile, ...]]


@dataclass(frozen=True)
class UniquePuzzleTask(DrawUnique, Task[Solved, GeneratedAnswer]):
    name = "generate tiles"
    ignores = ("proof", "checkpoint", "cluster")

    def faults(self, solution: Solved) -> list[str]:
        return board_faults(*solution)

    def doubts(self, outcome: Outcome[Solved]) -> list[str]:
        return [] if outcome.solutions else ["it gave no puzzle"]

    def options(self) -> dict[str, object]:
        return tile_options(self.puzzle)

    def answer(self, outcome: Outcome[Solved]) -> GeneratedAnswer:
        answer = GeneratedAnswer(status=Status.UNKNOWN, **self.common(outcome))
        if outcome.best is None:
            return answer
        return replace(answer, status=Status.SOLVED, puzzle=outcome.best[0])


def generate_tiles(
    size: tuple[int, int] = (4, 4),
    colours: int = 9,
    settings: Settings | None = None,
    *,
    random: bool = False,
    rotate: bool = False,
    frame: bool = False,
    unique: bool = False,
) -> GeneratedAnswer:
    """A new puzzle in colours 1 to `colours`, the same for the same `settings.seed`.

    It has a solution unless `random`. With `unique`, it is proved to have exactly one.
    """
    require_at_least(1, colours=colours)
    require_board_size(*size)
    if colours >= 10**18:
        raise OptionError("`colours` must have at most 18 digits")
    settings = settings or Settings()
    make = partial(random_puzzle, size, colours, planted=not random, rotate=rotate, frame=frame)
    puzzle = make(Random(settings.seed))
    if unique:
        answer = run(UniquePuzzleTask(puzzle, make), settings)
    else:
        notes = unused(settings)
        answer = GeneratedAnswer(puzzle=puzzle, status=Status.SOLVED, engine="random", notes=notes)
    asked = {"colours": colours, "random": random, "unique": unique}
    return replace(answer, options=tile_options(puzzle) | asked)
