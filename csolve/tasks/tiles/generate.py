"""`csolve generate tiles`."""

from dataclasses import dataclass, replace
from random import Random
from string import ascii_lowercase
from typing import Literal

from csolve.base import limits
from csolve.base.arguments import require_among, require_apart, require_at_least
from csolve.base.errors import OptionError
from csolve.base.status import Status
from csolve.formats.tiles.reading import Mates
from csolve.formats.tiles.writing import format_heule
from csolve.puzzles.tiles.checking import board_faults
from csolve.puzzles.tiles.making import Design, Solved
from csolve.puzzles.tiles.mates import (
    BLANK,
    Colour,
    Pairs,
    colour_of,
    listed_pairs,
    normalise_mates,
)
from csolve.puzzles.tiles.rules import (
    FRAME_COLOUR,
    TileBoard,
    TilePuzzle,
    faces_of,
)
from csolve.render.views import Views
from csolve.solvers.settings import Settings
from csolve.solvers.tiles import engines as tiles_engines
from csolve.solvers.tiles.question import DrawUnique
from csolve.tasks.answer import GeneratedAnswer
from csolve.tasks.entrants import unused
from csolve.tasks.runner import run
from csolve.tasks.task import Outcome, Task
from csolve.tasks.tiles.answer import TilesAnswer
from csolve.tasks.tiles.designing import (
    USUAL_COLOURS,
    Table,
    colours_for_one_solution,
    outline_for_pairs,
    outline_of,
    read_pairs,
    sides_of,
)
from csolve.tasks.tiles.loading import tile_options


@dataclass(frozen=True, kw_only=True, eq=False)
class GeneratedTiles(GeneratedAnswer):
    """`board` solves the puzzle: it is the planted one, or the one that was proved unique."""

    puzzle: TilePuzzle
    board: TileBoard | None = None

    def text(self, suffix: str = "") -> str | None:
        if self.status == Status.SOLVED and self.options.get("output_format"):
            return format_heule(self.puzzle)
        return super().text(suffix)

    def views(self) -> Views:
        """A worksheet is printed with its key."""
        from csolve.render.tiles.views import views

        key = faces_of(self.board) if self.board and self.puzzle.is_worksheet else None
        return views(self.puzzle, self.headline(), [], key=key)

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
    size: tuple[int, int] | None = None,
    colours: int | None = None,
    settings: Settings | None = None,
    *,
    random: bool = False,
    rotate: bool | None = None,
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
    shape: Literal["square", "triangle", "hexagon"] | None = None,
    board: str | None = None,
    balanced: bool = False,
    pairs: Table | None = None,
    charset: str | None = None,
) -> GeneratedTiles:
    """A new puzzle in colours 1 to `colours`, the same for the same `settings.seed`.

    There are 9 colours by default, or else just those that `mates` lists as pairs.
    It has a solution unless `random`. With `unique`, it is proved to have exactly one.
    `rim_colours` more colours lie between the tiles of a frame, and `spare` more tiles are drawn.
    `pairs` makes a worksheet from a table of questions and answers, or from its file.
    """
    require_at_least(1, colours=colours)
    require_at_least(0, rim_colours=rim_colours, spare=spare)
    require_among(("heule",), output_format=output_format)
    sides = sides_of(shape, board, usual="triangle" if pairs is not None and not size else "square")
    if pairs is not None:
        others = {"colours": colours, "rim": rim, "random": random, "frame": frame, "wrap": wrap}
        others |= {"reuse": reuse, "balanced": balanced, "mates": mates != "equal"}
        require_apart("pairs", **others, spare=bool(spare), rim_colours=bool(rim_colours))
        design = _worksheet(pairs, charset, sides, size, board, rotate=rotate is not False)
    else:
        outline = outline_of(sides, size, board)
        is_many_wanted = unique and outline.board is not None
        usual = colours_for_one_solution(outline.graph) if is_many_wanted else USUAL_COLOURS
        if mates == "case":
            usual = min(usual, len(ascii_lowercase) - rim_colours)
        palette = _palette(listed_pairs(mates), colours, rim_colours, frame=frame)
        design = Design(
            **outline._asdict(),
            colours=len(palette) - rim_colours if palette else colours or usual,
            planted=not random,
            rotate=sides != 4 if rotate is None else rotate,
            frame=frame,
            rim_colours=rim_colours,
            twins=twins,
            mates=normalise_mates(mates),
            palette=palette,
            wrap=wrap,
            reuse=reuse,
            spare=spare,
            rim=None if rim is None else colour_of(str(rim)),
            pinned=wrap and unique,
            balanced=balanced,
        )
        _require_possible(design)
    answer = _drawn(design, settings or Settings(), unique=unique, as_heule=bool(output_format))
    asked: dict[str, object] = {"colours": design.colours, "random": random, "unique": unique}
    added = {"rim_colours": rim_colours, "spare": spare, "output_format": output_format}
    asked |= {name: value for name, value in (added | {"balanced": balanced}).items() if value}
    if not twins:
        asked["twins"] = False
    return replace(answer, options=tile_options(answer.puzzle) | asked)


def _worksheet(
    table: Table,
    charset: str | None,
    sides: int,
    size: tuple[int, int] | None,
    board: str | None,
    *,
    rotate: bool,
) -> Design:
    pairs = read_pairs(table, charset)
    outline = outline_for_pairs(len(pairs), sides, size, board)
    return Design(
        **outline._asdict(),
        colours=len(pairs),
        rotate=rotate,
        mates=(*pairs, (BLANK, None)),
        palette=pairs,
        rim=BLANK,
        pairs=True,
    )


def _require_possible(design: Design) -> None:
    limits.require_at_most(len(design.blank.cells) + design.spare, limits.TILES, "tiles")
    colours = design.colours + design.rim_colours
    if colours >= 10**18:
        raise OptionError("`colours` must have at most 18 digits")
    if design.rim_colours and not design.frame:
        raise OptionError("`rim_colours` needs `frame`")
    if design.mates == "case" and colours > len(ascii_lowercase):
        raise OptionError('`mates="case"` has letters for 26 colours')


def _drawn(design: Design, settings: Settings, *, unique: bool, as_heule: bool) -> GeneratedTiles:
    puzzle, faces = design.draw(Random(settings.seed))
    if as_heule:
        format_heule(puzzle)  # This refuses, before any work, a puzzle that the format cannot hold.
    if unique:
        return run(UniquePuzzleTask(puzzle, design.draw), settings)
    return GeneratedTiles(
        puzzle=puzzle,
        status=Status.SOLVED,
        engine="random",
        notes=unused(settings),
        board=puzzle.board_of(faces) if design.planted else None,
    )
