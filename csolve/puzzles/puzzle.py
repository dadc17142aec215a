"""What all puzzles have in common."""

from dataclasses import MISSING, fields, replace
from typing import Any, ClassVar, Self

from csolve.base.drawable import Drawable


class Puzzle(Drawable):
    """`family` is its name in the catalog, and `notes` say how it was read.

    `assumed` has a sentence for each guess that its reader made, and how to override it. A "no"
    may be due to such a guess.
    """

    family: ClassVar[str]
    title: str
    notes: tuple[str, ...]
    assumed: tuple[str, ...]

    def changed(self, **fields: Any) -> Self:
        """A copy with other values for these fields."""
        return replace(self, **fields)  # type: ignore[type-var]

    def _rules_in_use(self) -> set[str]:
        """The fields that change the solutions, and that do not have their default value."""
        # A subclass may add fields that are no rules, so take the class that sets `family`.
        puzzle_class: Any = next(cls for cls in type(self).__mro__ if "family" in vars(cls))
        return {
            field.name
            for field in fields(puzzle_class)
            if field.compare
            and field.default is not MISSING
            and getattr(self, field.name) != field.default
        }


def uses_only(puzzle: Puzzle, *rules: str) -> bool:
    """Whether the puzzle has no optional rule but these.

    Each shortcut asks this with the rules that it understands. So it stands aside for a rule that
    is added later, until someone has checked that it holds there too.
    """
    return not rules_beyond(puzzle, *rules)


def rules_beyond(puzzle: Puzzle, *rules: str) -> set[str]:
    """The optional rules that the puzzle has, other than these."""
    return puzzle._rules_in_use().difference(rules)
