"""What a tile engine is asked, and what it hands back."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from csolve.puzzles.tiles.rules import Faces, TilePuzzle

BOARDS_FOR_UNIQUE = 5  # One board has at most four turns, so five hold two that truly differ.


@dataclass(frozen=True)
class Question:
    """Report this many boards; with `count`, go on and count them all."""

    puzzle: TilePuzzle
    boards: int = 1
    count: bool = False


class Counts(NamedTuple):
    found: int
    distinct: int


class Gain(NamedTuple):
    """A step towards the best board: a better one, or a tighter bound on the matched edges."""

    faces: Faces | None = None
    bound: int | None = None


@dataclass(frozen=True)
class PartialBoard:
    """A preview for --watch."""

    faces: Faces
