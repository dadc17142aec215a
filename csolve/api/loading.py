"""Puzzles from a path, standard input (`-`) or a built-in name. A path wins over a name."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeVar

from csolve.base import limits
from csolve.base.errors import Fault, InputError
from csolve.base.files import FileName, about, read_text

if TYPE_CHECKING:
    from csolve.puzzles.klotski.rules import KlotskiPuzzle
    from csolve.puzzles.life.rules import LifePattern
    from csolve.puzzles.tiles.rules import Pin, TilePuzzle

T = TypeVar("T")
KINDS = {"tiles": "csolve tiles", "life": "csolve life run", "klotski": "csolve klotski"}
_NAMES = {"tiles": "a tile puzzle", "life": "a Life pattern", "klotski": "a sliding-block puzzle"}


def source_text(source: FileName) -> str:
    name = os.fspath(source)
    if name != "-" and not os.path.isfile(name):
        from csolve.formats.examples import example, near_miss, paths

        if name in paths():
            return example(name)
        if not os.path.exists(name):
            raise InputError(f"no such file or built-in puzzle{near_miss(name)}", source=name)
    return read_text(source)


def parse_as(kind: str, text: str, **options: Any) -> Any:
    return getattr(import_module(f"csolve.formats.{kind}.table"), f"parse_{kind}")(text, **options)


def kinds_of(text: str) -> list[str]:
    """The puzzles whose readers take this text."""
    found = []
    for kind in KINDS:
        try:
            parse_as(kind, text)
            found.append(kind)
        except InputError as error:
            found += [kind] * ("--sides" in str(error) or "B0 rule" in str(error))
    return found


def _read(kind: str, source: FileName, parse: Callable[[str], T]) -> T:
    text = source_text(source)
    with about(source):
        try:
            return parse(text)
        except InputError as error:
            if "too large" in str(error) or len(text) > limits.BOARD_FILE_CHARACTERS:
                raise
            if text.startswith("c csolve formula"):
                hint = "this is an exported formula: use 'csolve decode'"
            elif (others := kinds_of(text)) and kind not in others:
                hint = f"this looks like {_NAMES[others[0]]}: use '{KINDS[others[0]]}'"
            else:
                raise
            raise InputError([*error.faults[:3], Fault(None, hint)]) from None


def load_klotski(source: FileName, *, input_format: str | None = None) -> KlotskiPuzzle:
    """Read a sliding-block puzzle."""
    from csolve.formats.klotski.table import parse_klotski

    return _read("klotski", source, lambda text: parse_klotski(text, input_format=input_format))


def load_tiles(
    source: FileName,
    *,
    input_format: str | None = None,
    sides: str | None = None,
    rotate: bool | None = None,
    frame: bool | None = None,
    size: tuple[int, int] | None = None,
    pins: Iterable[Pin] = (),
    start: FileName | None = None,
) -> TilePuzzle:
    """Read a tile puzzle. `start` is a file with a partly filled board, whose tiles are pinned."""
    from csolve.formats.tiles.table import parse_tiles

    def parse(text: str) -> TilePuzzle:
        return parse_tiles(
            text,
            input_format=input_format,
            sides=sides,
            rotate=rotate,
            frame=frame,
            size=size,
            pins=pins,
        )

    return with_start(_read("tiles", source, parse), start, sides)


def with_start(puzzle: TilePuzzle, start: FileName | None, sides: str | None) -> TilePuzzle:
    if start is None:
        return puzzle
    from csolve.formats.saved import read_board
    from csolve.formats.tiles.table import pins_of

    with about(start):
        held = pins_of(puzzle, read_board(read_text(start), puzzle, sides))
        cells = {pin[:2] for pin in held}
        return replace(puzzle, pins=(*(pin for pin in puzzle.pins if pin[:2] not in cells), *held))


def load_life(
    source: FileName,
    *,
    input_format: str | None = None,
    rule: str | None = None,
    edge: str | None = None,
    size: tuple[int, int] | None = None,
) -> LifePattern:
    """Read a Life pattern."""
    from csolve.formats.life.table import parse_life

    def parse(text: str) -> LifePattern:
        return parse_life(text, input_format=input_format, rule=rule, edge=edge, size=size)

    return _read("life", source, parse)
