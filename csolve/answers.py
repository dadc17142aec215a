"""What the library returns. The fields mirror the JSON of the command line."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from csolve.puzzles.drawable import Drawable

if TYPE_CHECKING:
    from csolve.puzzles.klotski.certificate import Certificate
    from csolve.puzzles.klotski.plans import Plan
    from csolve.puzzles.klotski.rules import KlotskiPuzzle
    from csolve.puzzles.life.rules import LifePattern
    from csolve.puzzles.tiles.rules import TileBoard, TilePuzzle

    Puzzle = KlotskiPuzzle | TilePuzzle | LifePattern


@dataclass(frozen=True, kw_only=True, eq=False)
class Answer(Drawable):
    """`reason` says which limit made it `unknown`, or which argument refuted the puzzle."""

    puzzle: Puzzle
    status: str
    engine: str
    seconds: float = 0.0
    options: Mapping[str, object] = field(default_factory=dict)
    reason: str = ""
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True, eq=False)
class TilesAnswer(Answer):
    puzzle: TilePuzzle
    board: TileBoard | None = None
    solutions: tuple[TileBoard, ...] | None = None
    count: int | None = None
    distinct: int | None = None
    unique: bool | None = None
    matched: int | None = None
    bound: int | None = None
    optimal: bool | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class KlotskiAnswer(Answer):
    """No plan is shorter than `lower_bound`. It is None where there is no plan at all."""

    puzzle: KlotskiPuzzle
    metric: str
    moves: Plan | None = None
    optimal: bool = False
    lower_bound: int | None = None
    strategy: str | None = None
    solutions: tuple[Plan, ...] | None = None
    count: int | None = None
    certificate: Certificate | None = field(default=None, repr=False)

    @property
    def length(self) -> int | None:
        return None if self.moves is None else len(self.moves)


@dataclass(frozen=True, kw_only=True, eq=False)
class CensusAnswer(Answer):
    """`distances[n]` boards are n moves from the goal; `mobility[n]` boards have n legal moves."""

    puzzle: KlotskiPuzzle
    metric: str
    boards: int | None = None
    won: int | None = None
    unsolvable: int | None = None
    longest: int | None = None
    legal_moves: int | None = None
    distances: tuple[int, ...] = ()
    mobility: tuple[int, ...] = ()
    hardest: tuple[tuple[int, KlotskiPuzzle], ...] = ()


@dataclass(frozen=True, kw_only=True, eq=False)
class LifeRunAnswer(Answer):
    """`stopped` is steps, died, still, oscillator, spaceship, limit or unknown."""

    puzzle: LifePattern
    pattern: LifePattern
    generation: int
    stopped: str
    period: int | None = None
    displacement: tuple[int, int] | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class ParentAnswer(Answer):
    """`margin` is that of the parent, or the widest refuted. None is a whole bounded grid."""

    puzzle: LifePattern
    generations: int
    parent: LifePattern | None = None
    margin: int | None = None
    optimal: bool | None = None
    solutions: tuple[LifePattern, ...] | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class EdenAnswer(Answer):
    """`orphan` fixes its live cells and `dead`. If a limit cut in, it is not `minimal`."""

    puzzle: LifePattern
    orphan: LifePattern | None = None
    dead: tuple[tuple[int, int], ...] = ()
    minimal: bool | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class GeneratedAnswer(Answer):
    """`puzzle` is the new one if the status is `solved`, and else only a sample of its kind."""


@dataclass(frozen=True, kw_only=True, eq=False)
class ExportAnswer(Answer):
    variables: int | None = None
    clauses: int | None = None
    cubes: int | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class CheckAnswer(Answer):
    """The status is `right`, with `claim` saying what was verified, or `wrong`, with `faults`."""

    claim: str = ""
    faults: tuple[str, ...] = ()
    subject: object = field(default=None, repr=False)  # for drawing; not part of the public API
