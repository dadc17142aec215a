"""Layers of positions that prove a bound on a sliding-block puzzle, checked by the rules alone.

A layer is closed when each of its successors lies in it, in an earlier layer or in the next. If
layer 0 is the start and layers 0 to n-2 are closed, every position within n-1 moves lies in layers
0 to n-1. If those hold no goal, a plan needs at least n moves.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from csolve.puzzles.klotski.plans import Move, Plan, is_legal, plan_faults, successors
from csolve.puzzles.klotski.rules import KlotskiPuzzle, Position


@dataclass(frozen=True)
class Certificate:
    """It claims that `plan` is optimal, or that there is none of at most `max_moves`, or none."""

    metric: str
    layers: Sequence[Sequence[Position]]
    plan: Plan | None = None
    max_moves: int | None = None

    @property
    def depth(self) -> int | None:
        """How many layers must be free of goals; None for all."""
        if self.plan is not None:
            return len(self.plan)
        return None if self.max_moves is None else self.max_moves + 1


def certificate_faults(puzzle: KlotskiPuzzle, certificate: Certificate) -> list[str]:
    """Why the certificate does not prove its claim, or nothing."""
    if certificate.plan is not None:
        faults = plan_faults(puzzle, certificate.plan, certificate.metric)
        if faults:
            return faults
    for number, layer in enumerate(certificate.layers):
        if not all(is_legal(puzzle, position) for position in layer):
            return [f"layer {number} holds a position that does not fit the board"]
    return _faults_of_layers(puzzle, certificate)


def _faults_of_layers(puzzle: KlotskiPuzzle, certificate: Certificate) -> list[str]:
    """The layers must begin at the start, hold no goal, and be closed, as far as the depth goes."""
    depth = certificate.depth
    if depth == 0:
        return []
    layers = [set(map(puzzle.canonical, layer)) for layer in certificate.layers]
    if not layers or layers[0] != {puzzle.canonical(puzzle.start)}:
        return ["layer 0 is not the start"]
    known = set(layers[0])
    for number, layer in enumerate(layers[:depth]):
        if any(map(puzzle.is_won, layer)):
            return [f"layer {number} holds a position that is already won"]
        if number + 1 == depth:
            break
        if number + 1 < len(layers):
            known |= layers[number + 1]
        if move := _move_that_leaves(puzzle, layer, known, certificate.metric):
            return [f"layer {number} is not closed: {move.piece} {move.path} leaves it"]
    return []


def _move_that_leaves(
    puzzle: KlotskiPuzzle, layer: set[Position], known: set[Position], metric: str
) -> Move | None:
    """A move from the layer to a position that is not known, if there is one."""
    for position in layer:
        for move, reached in successors(puzzle, position, metric):
            if puzzle.canonical(reached) not in known:
                return move
    return None
