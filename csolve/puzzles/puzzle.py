"""What all puzzles have in common."""

from typing import ClassVar

from csolve import catalog


class Drawable:
    """A puzzle or an answer, which draws itself in Jupyter."""

    def _repr_svg_(self) -> str | None:
        return catalog.load(catalog.NOTEBOOK_PAINTER)(self)


class Puzzle(Drawable):
    """`family` is its name in the catalog. `notes` say what its reader assumed."""

    family: ClassVar[str]
    title: str
    notes: tuple[str, ...]
