"""The paper that a PDF is laid out for. Scenes on it have four pixels to the millimetre."""

from typing import Literal, NamedTuple

PaperName = Literal["a4", "letter"]
PIXELS_PER_MM = 4
MARGIN_MM = 10
_SIZES_MM = {"a4": (210, 297), "letter": (215.9, 279.4)}


class Paper(NamedTuple):
    """`card_size` is the width of a card in millimetres, if the user has chosen one."""

    name: PaperName = "a4"
    card_size: float | None = None

    @property
    def size_mm(self) -> tuple[float, float]:
        return _SIZES_MM[self.name]

    @property
    def width(self) -> float:
        """Within the margins, in pixels."""
        return (self.size_mm[0] - 2 * MARGIN_MM) * PIXELS_PER_MM

    @property
    def height(self) -> float:
        return (self.size_mm[1] - 2 * MARGIN_MM) * PIXELS_PER_MM
