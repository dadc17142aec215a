"""The eight turns and flips of a square, and the groups that they form."""

from typing import NamedTuple

from csolve.puzzles.grid import Cell


class Transform(NamedTuple):
    """First rows and columns may change places. Then each axis may be reversed."""

    swaps: bool = False
    flips_rows: bool = False
    flips_columns: bool = False

    def apply(self, cell: Cell, box: tuple[int, int, int, int] = (0, 0, 1, 1)) -> Cell:
        """Where the cell goes, about the centre of a box or else the origin.

        >>> TRANSFORMS["turn-90"].apply((0, 0), (0, 0, 3, 3))
        (0, 2)
        """
        top, left, rows, columns = box
        row = cell[0] - top
        column = cell[1] - left
        if self.swaps:
            row, column = column, row
        if self.flips_rows:
            row = rows - 1 - row
        if self.flips_columns:
            column = columns - 1 - column
        return top + row, left + column


IDENTITY = Transform()
TRANSFORMS = {
    "flip-rows": Transform(flips_rows=True),
    "flip-columns": Transform(flips_columns=True),
    "transpose": Transform(swaps=True),
    "anti-transpose": Transform(swaps=True, flips_rows=True, flips_columns=True),
    "turn-90": Transform(swaps=True, flips_columns=True),
    "turn-180": Transform(flips_rows=True, flips_columns=True),
    "turn-270": Transform(swaps=True, flips_rows=True),
}
EVERY_TRANSFORM = (IDENTITY, *TRANSFORMS.values())


def _generated_by(*names: str) -> tuple[Transform, ...]:
    return tuple(TRANSFORMS[name] for name in names)


SYMMETRIES = {
    "C1": _generated_by(),
    "C2": _generated_by("turn-180"),
    "C4": _generated_by("turn-90"),
    "D2-": _generated_by("flip-rows"),
    "D2|": _generated_by("flip-columns"),
    "D2\\": _generated_by("transpose"),
    "D2/": _generated_by("anti-transpose"),
    "D4+": _generated_by("flip-rows", "flip-columns"),
    "D4X": _generated_by("transpose", "anti-transpose"),
    "D8": _generated_by("flip-rows", "transpose"),
}


def block_order(transform: Transform) -> list[int]:
    """For each place of a 3x3 block, counted row by row, the place that it goes to."""
    images = (transform.apply(divmod(place, 3), (0, 0, 3, 3)) for place in range(9))
    return [3 * row + column for row, column in images]
