"""Edge-matching tiles as a family: all that shared code knows of them."""

import re
from collections.abc import Sequence
from typing import Any

from csolve.base.errors import InputError
from csolve.base.files import FileName
from csolve.formats.records import Record
from csolve.formats.tiles.tile_formats import POLYGONS, read_listing
from csolve.formats.tiles.writing import format_tiles
from csolve.puzzles.tiles.checking import board_faults
from csolve.puzzles.tiles.options import JUDGING, READING
from csolve.puzzles.tiles.outlines import OUTLINE
from csolve.puzzles.tiles.rules import Faces, TilePuzzle
from csolve.render.terminal import Part, Terminal
from csolve.render.tiles import text as drawn
from csolve.render.views import Views
from csolve.tasks.family import Family, Judgement
from csolve.tasks.tiles.judging import judge
from csolve.tasks.tiles.loading import all_options, parse_with_pins, with_start


class Tiles(Family[TilePuzzle]):
    noun = "a tile puzzle"
    command = "tiles"
    reading = READING
    judging = JUDGING
    endings = (".url",)

    def parse(self, text: str, **reading: Any) -> TilePuzzle:
        return parse_with_pins(text, **reading)

    def options(self, puzzle: TilePuzzle) -> Record:
        return all_options(puzzle)

    def write(self, puzzle: TilePuzzle, suffix: str) -> str:
        return format_tiles(puzzle)

    def judge(
        self, puzzle: TilePuzzle, record: Record | None, text: str, options: Record
    ) -> Judgement:
        return judge(puzzle, record, text, options)

    def views(
        self,
        puzzle: TilePuzzle,
        headline: str | None,
        subject: Faces | None = None,
        options: Any = None,
    ) -> Views:
        from csolve.render.tiles.views import views

        headline = "the tiles, in file order" if headline is None else headline
        return views(puzzle, headline, [subject] if subject else [])

    def encoded_tasks(self) -> Sequence[type[Any]]:
        from csolve.tasks.tiles.task import BestBoardTask, TilesTask

        return TilesTask, BestBoardTask

    def task_to_model(self, puzzle: TilePuzzle, **options: Any) -> Any:
        from csolve.tasks.tiles.solve import task_to_model

        return task_to_model(puzzle, **options)

    def is_last_resort(self, text: str) -> bool:
        """Lines of three or six numbers may as well be a sliding board or a Life pattern."""
        try:
            listing, form = read_listing(text, None)
        except InputError:
            return False
        return form is POLYGONS and "board" not in listing.flags

    def is_answer(self, record: Record | None, text: str) -> bool:
        return bool(re.match(rf"\W*board: {OUTLINE}", text))

    def illustrated(self, puzzle: TilePuzzle, folder: FileName) -> TilePuzzle:
        from csolve.formats.tiles.art import read_art

        return puzzle.changed(art=read_art(puzzle, folder))

    def adjust(self, puzzle: TilePuzzle, options: Record) -> TilePuzzle:
        return with_start(puzzle, options.get("start"), options.get("sides"))

    def show(self, terminal: Terminal, puzzle: TilePuzzle, subject: Faces) -> Part:
        return drawn.board(terminal, puzzle, subject)

    def spoilers(self, puzzle: TilePuzzle) -> tuple[str, ...]:
        first_tiles = puzzle.tiles[: len(puzzle.cells)]
        if board_faults(puzzle, first_tiles):
            return ()
        return ("The tiles in file order already solve the puzzle, so this drawing gives it away.",)
