"""`csolve generate tiles`."""

from dataclasses import dataclass, replace
from random import Random
from string import ascii_lowercase
from typing import Literal

from csolve.base import limits
from csolve.base.arguments import require_among, require_at_least, whole_numbers
from csolve.base.errors import OptionError
from csolve.base.status import Status
from csolve.formats.tiles.reading import Mates
from csolve.formats.tiles.writing import format_heule
from csolve.puzzles.tiles.checking import board_faults
from csolve.puzzles.tiles.making import Design, Solved
from csolve.puzzles.tiles.mates import Colour, Pairs, colour_of, listed_pairs, normalise_mates
from csolve.puzzles.tiles.rules import FRAME_COLOUR, TileBoard, TilePuzzle, require_board_size
from csolve.solvers.settings import Settings
from csolve.solvers.tiles import engines as tiles_engines
from csolve.solvers.tiles.question import DrawUnique
from csolve.tasks.answer import GeneratedAnswer
from csolve.tasks.entrants import unused
from csolve.tasks.runner import run
from csolve.tasks.task import Outcome, Task
from csolve.tasks.tiles.answer import TilesAnswer
from csolve.tasks.tiles.loading import tile_options

_USUAL_COLOURS = 9


@dataclass(frozen=True, kw_only=True, eq=False)
class GeneratedTiles(GeneratedAnswer):
    """`board` solves the puzzle: it is the planted one, or the one that was proved unique."""

    puzzle: TilePuzzle
    board: TileBoard | None = None

    def text(self, suffix: str = "") -> str | None:
        if self.status == Status.SOLVED and self.options.get("output_format"):
            return format_heule(self.puzzle)
        return super().text(suffix)

    def solution(self) -> TilesAnswer:
        return TilesAnswer(
            puzzle=self.puzzle,
            status=self.status,
            engine=self.engine,
            options=tile_options(self.puzzle),
            board=self.board,
        )


@dataclass(frozen=True)
class UniquePuzzleTask(DrawUnique, Task[Solved, GeneratedTiles]):
    name = "generate tiles"
    engines = tiles_engines.GENERATE
    ignores = ("proof", "checkpoint", "cluster")

    def faults(self, solution: Solved) -> list[str]:
        return board_faults(*solution)

    def inconsistencies(self, outcome: Outcome[Solved]) -> list[str]:
        return [] if outcome.solutions else ["it gave no puzzle"]

    def options(self) -> dict[str, object]:
        return tile_options(self.puzzle)

    def answer(self, outcome: Outcome[Solved]) -> GeneratedTiles:
        answer = GeneratedTiles(status=Status.UNKNOWN, **self.common(outcome))
        if outcome.best is None:
            return answer
        puzzle, faces = outcome.best
        return replace(answer, status=Status.SOLVED, puzzle=puzzle, board=puzzle.board_of(faces))


def _palette(
    pairs: Pairs, colours: int | None, rim_colours: int, *, frame: bool
) -> tuple[tuple[Colour, Colour], ...]:
    """The listed pairs, or none if they only say which of the numbered `colours` are mates."""
    named = {colour for pair in pairs for colour in pair}
    if None in named:
        raise OptionError("a new puzzle needs a mate for each colour in `mates`")
    if frame and FRAME_COLOUR in named:
        raise OptionError("`mates` cannot name 0, which is the colour of the `frame`")
    if colours is not None:
        if not all(isinstance(one, int) and 1 <= one <= colours + rim_colours for one in named):
            raise OptionError("`mates` names the colours, so it cannot go with `colours`")
        return ()
    if pairs and len(pairs) <= rim_colours:
        raise OptionError("`rim_colours` takes the last pairs of `mates`, and must leave one")
    return tuple((one, other) for one, other in pairs if other is not None)


def generate_tiles(
    size: tuple[int, int] = (4, 4),
    colours: int | None = None,
    settings: Settings | None = None,
    *,
    random: bool = False,
    rotate: bool = False,
    frame: bool = False,
    unique: bool = False,
    rim_colours: int = 0,
    twins: bool = True,
    mates: Mates = "equal",
    rim: Colour | None = None,
    wrap: bool = False,
    reuse: bool = False,
    spare: int = 0,
    output_format: Literal["heule"] | None = None,
) -> GeneratedTiles:
    """A new puzzle in colours 1 to `colours`, the same for the same `settings.seed`.

    There are 9 colours by default, or else just those that `mates` lists as pairs.
    It has a solution unless `random`. With `unique`, it is proved to have exactly one.
    `rim_colours` more colours lie between the tiles of a frame, and `spare` more tiles are drawn.
    """
    require_at_least(1, colours=colours)
    require_at_least(0, rim_colours=rim_colours, spare=spare)
    require_among(("heule",), output_format=output_format)
    require_board_size(*whole_numbers("size", size, 2))
    palette = _palette(listed_pairs(mates), colours, rim_colours, frame=frame)
    colours = len(palette) - rim_colours if palette else colours or _USUAL_COLOURS
    limits.require_at_most(size[0] * size[1] + spare, limits.TILES, "tiles")
    if colours + rim_colours >= 10**18:
        raise OptionError("`colours` must have at most 18 digits")
    if rim_colours and not frame:
        raise OptionError("`rim_colours` needs `frame`")
    mates = normalise_mates(mates)
    if mates == "case" and colours + rim_colours > len(ascii_lowercase):
        raise OptionError('`mates="case"` has letters for 26 colours')
    settings = settings or Settings()
    design = Design(
        size=size,
        colours=colours,
        planted=not random,
        rotate=rotate,
        frame=frame,
        rim_colours=rim_colours,
        twins=twins,
        mates=mates,
        palette=palette,
        wrap=wrap,
        reuse=reuse,
        spare=spare,
        rim=None if rim is None else colour_of(str(rim)),
        pinned=wrap and unique,
    )
    puzzle, board = design.draw(Random(settings.seed))
    if output_format:
        format_heule(puzzle)  # This refuses, before any work, a puzzle that the format cannot hold.
    if unique:
        answer = run(UniquePuzzleTask(puzzle, design.draw), settings)
    else:
        answer = GeneratedTiles(
            puzzle=puzzle,
            status=Status.SOLVED,
            engine="random",
            notes=unused(settings),
            board=None if random else puzzle.board_of(board),
        )
    asked: dict[str, object] = {"colours": colours, "random": random, "unique": unique}
    added = {"rim_colours": rim_colours, "spare": spare, "output_format": output_format}
    asked |= {name: value for name, value in added.items() if value}
    if not twins:
        asked["twins"] = False
    return replace(answer, options=tile_options(answer.puzzle) | asked)
