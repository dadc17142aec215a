"""Converts boards to and from facts, the form in which models, cubes and checkpoints hold them."""

from collections.abc import Iterable
from dataclasses import replace

from csolve.encodings.formula import Fact
from csolve.encodings.tiles import choose
from csolve.formats.checkpoint import Cube
from csolve.formats.tiles.writing import format_as_stated
from csolve.puzzles.tiles.domains import Assignment, Domains
from csolve.puzzles.tiles.rules import TilePuzzle


def fact_of(domains: Domains, cell: int, orientation: int) -> Fact:
    row, column = domains.puzzle.cells[cell]
    return "tile", row + 1, column + 1, *domains.names[orientation]


def facts_of(domains: Domains, board: Assignment) -> Cube:
    return tuple(fact_of(domains, cell, orientation) for cell, orientation in enumerate(board))


def assignment_from(domains: Domains, facts: Iterable[Fact]) -> Assignment:
    faces = choose.faces_from(domains.puzzle, facts)
    return tuple(domains.number[face] for face in faces if face is not None)


def identity(puzzle: TilePuzzle, **options: object) -> dict[str, object]:
    """The description of this search that a checkpoint must match."""
    text = format_as_stated(replace(puzzle, title="", colours=0, names=()))
    return {"command": "tiles", "puzzle": text, "options": options}
