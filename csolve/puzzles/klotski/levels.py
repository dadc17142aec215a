"""A level is a board whose optimum is known. It is made from the pieces of another puzzle."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from string import ascii_letters
from typing import NamedTuple

from csolve.puzzles.grid import Cell, Cells, anchored, shifted
from csolve.puzzles.klotski.plans import Plan
from csolve.puzzles.klotski.rules import Kind, KlotskiPuzzle

NAMES = ascii_letters.swapcase()  # for the pieces of a level whose number varies
Placed = tuple[Kind, Cell]  # a piece at a corner


class Level(NamedTuple):
    """`length` is the optimum, which `plan` meets. The start can reach so many `positions`."""

    puzzle: KlotskiPuzzle
    length: int
    positions: int
    plan: Plan


def spread(least: int, most: int, count: int) -> list[int]:
    """So many lengths at even distances. A single one lies in the middle.

    >>> spread(8, 24, 5), spread(10, 20, 1)
    ([8, 12, 16, 20, 24], [15])
    """
    if count == 1:
        return [(least + most) // 2]
    return [least + index * (most - least) // (count - 1) for index in range(count)]


def is_extra(puzzle: KlotskiPuzzle, name: str) -> bool:
    """Whether the goal has no place for this piece, so that a level can do without it."""
    return not puzzle.role(name).goal_piece


def rearranged(puzzle: KlotskiPuzzle, placed: Sequence[Placed]) -> KlotskiPuzzle:
    """The puzzle with its own pieces laid anew. Each takes the first unused name of its kind."""
    pieces = _under_own_names(placed)
    alike = tuple(_still_alike(puzzle, pieces))
    return replace(puzzle, pieces=pieces, alike=alike, title="", notes=(), assumed=())


def restocked(puzzle: KlotskiPuzzle, placed: Sequence[Placed]) -> KlotskiPuzzle:
    """The puzzle with any number of extra pieces. Those get new names, in reading order."""
    pieces = _under_own_names([one for one in placed if not is_extra(puzzle, one[0].names[0])])
    alike = tuple(group for group in puzzle.alike if group <= pieces.keys())
    model_of = {name: name for name in pieces}
    unused = (name for name in NAMES if name not in model_of)
    for kind, at in sorted(placed, key=lambda one: one[1]):
        if is_extra(puzzle, kind.names[0]):
            name = next(unused)
            pieces[name] = shifted(kind.shape, *at)
            model_of[name] = kind.names[0]

    def like(models: frozenset[str]) -> frozenset[str]:
        return frozenset(name for name, model in model_of.items() if model in models)

    gate_piece = min(like(puzzle.gate_pieces), default=None)
    return replace(
        puzzle,
        pieces=pieces,
        alike=alike,
        horizontal=like(puzzle.horizontal),
        vertical=like(puzzle.vertical),
        gate_piece=gate_piece,
        more_gate_pieces=like(puzzle.gate_pieces) - {gate_piece},
        title="",
        notes=(),
        assumed=(),
    )


def _under_own_names(placed: Sequence[Placed]) -> dict[str, Cells]:
    pieces: dict[str, Cells] = {}
    for kind, at in placed:
        name = next(name for name in kind.names if name not in pieces)
        pieces[name] = shifted(kind.shape, *at)
    return pieces


def _still_alike(puzzle: KlotskiPuzzle, pieces: dict[str, Cells]) -> Iterator[frozenset[str]]:
    """Split each group of alike pieces by shape, since they may have been turned different ways."""
    for group in puzzle.alike:
        shape_of = {name: anchored(pieces[name]) for name in group}
        for shape in set(shape_of.values()):
            yield frozenset(name for name in group if shape_of[name] == shape)
