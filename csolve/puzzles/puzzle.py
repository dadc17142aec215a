"""What all puzzles have in common."""

from typing import ClassVar

from csolve import catalog


class Drawable:
    """A puzzle or an answer, which draws itself in Jupyter."""

    def _repr_svg_(self) -> str | None:
        return catalog.load(catalog.NOTEBOOK_PAINTER)(self)


class Puzzle(Drawable):
    """`family` is its name in the catalog, and `notes` say how it was read.

    `assumed` lists what its file left open and a "no" may rest on, with the way to change it.
    """

    family: ClassVar[str]
    title: str
    notes: tuple[str, ...]
    assumed: tuple[str, ...]
