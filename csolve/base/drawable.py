"""What lets a puzzle or an answer draw itself in Jupyter."""

from collections.abc import Callable
from typing import Any, ClassVar


class Drawable:
    """The package sets `as_svg` when it is imported, since drawing belongs to a higher layer."""

    as_svg: ClassVar[Callable[[Any], str]]

    def _repr_svg_(self) -> str | None:
        return Drawable.as_svg(self)
