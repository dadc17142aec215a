"""What a sliding-block engine is asked, and what it hands back."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Generator, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from csolve.puzzles.klotski.rules import KlotskiPuzzle, Position

Walk = Sequence[Position]
S = TypeVar("S", bound=Hashable)


@dataclass(frozen=True)
class Question:
    puzzle: KlotskiPuzzle
    metric: str
    max_moves: int | None = None
    count: bool = False
    plans: int = 1
    certify: bool = False

    def allows(self, moves: int) -> bool:
        return self.max_moves is None or moves <= self.max_moves

    @property
    def wants_every_plan(self) -> bool:
        """Then no symmetry or ordering may hide a shortest plan."""
        return self.count or self.plans > 1


@dataclass
class Finding:
    """Shortest plans as positions; else none at all (`exhausted`), or none within the bound."""

    method: str
    plans: list[Walk] = field(default_factory=list)
    exhausted: bool = False
    count: int | None = None
    layers: list[list[Position]] = field(default_factory=list)


@dataclass(frozen=True)
class Layers:
    """A preview for --watch: how many positions each layer holds."""

    sizes: tuple[int, ...]

    def __str__(self) -> str:
        return f"no plan within {len(self.sizes) - 1}, states seen: {sum(self.sizes):,}"


@dataclass(frozen=True)
class Survey:
    """`hardest` boards are wanted; or one board at exactly `length`."""

    puzzle: KlotskiPuzzle
    metric: str
    rotate: bool = False
    reachable: bool = False
    hardest: int = 0
    length: int | None = None


@dataclass
class Totals:
    mobility: Counter[int] = field(default_factory=Counter)  # boards by number of legal moves
    distances: Counter[int] = field(default_factory=Counter)
    boards: list[tuple[int, KlotskiPuzzle]] = field(default_factory=list)


# A strategy pauses now and then, and yields the work it has done or is about to do.
Strategy = Generator[int, None, Finding]


def paths_back(
    goals: Iterable[S], depth: int, parents: Callable[[S, int], Iterable[S]]
) -> Iterator[list[S]]:
    """Every path from layer 0 to a goal in layer `depth`, given a state's parents in a layer."""
    path: list[S] = []
    choices = [iter(goals)]
    while choices:
        del path[len(choices) - 1 :]
        if (state := next(choices[-1], None)) is None:
            choices.pop()
            continue
        path.append(state)
        if len(path) > depth:
            yield path[::-1]
        else:
            choices.append(iter(parents(state, depth - len(path))))
