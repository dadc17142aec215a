"""Counts the boards that an engine finds, and delivers as many as the question wants."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from csolve.puzzles.tiles.domains import Assignment, Domains
from csolve.solvers.backends.models import Facts
from csolve.solvers.tiles.facts import assignment_from
from csolve.solvers.tiles.question import SolveTiles

if TYPE_CHECKING:
    from csolve.solvers.tiles.layout import Array


@dataclass
class Tally:
    """Counts boards. `found` counts all of them, and `distinct` counts a board's turns as one."""

    question: SolveTiles
    domains: Domains
    on_board: Callable[[Assignment], None]
    found: int = 0
    distinct: int = 0
    delivered: int = 0

    @property
    def compares_turns(self) -> bool:
        """Whether counting must compare each board with its turns, to count only the least."""
        return self.domains.meets_turned_boards and self.question.count

    @property
    def wants_boards(self) -> bool:
        return self.delivered < self.question.boards

    @property
    def has_enough(self) -> bool:
        return not (self.wants_boards or self.question.count)

    def add(self, boards: Sequence[Assignment] | Array, distinct: int) -> None:
        """Count these boards and deliver them. With an anchor, each counts for its turns too."""
        self.found += len(boards) * self.domains.multiplier
        self.distinct += distinct
        self.deliver(boards)

    def add_model(self, model: Facts) -> None:
        board = assignment_from(self.domains, model)
        turns = self.domains.turned(board) if self.compares_turns else ()
        is_least = all(board <= turned for turned in turns)
        self.add([board], int(is_least))

    def deliver(self, boards: Sequence[Assignment] | Array) -> None:
        """Pass boards to `on_board`, until the question has as many as it needs."""
        still_wanted = self.question.boards - self.delivered
        for board in boards[:still_wanted]:
            self.delivered += 1
            self.on_board(tuple(map(int, board)))
