"""Random tile puzzles."""

from random import Random

from csolve.puzzles.grid import all_cells
from csolve.puzzles.tiles.rules import FRAME_COLOUR, Tile, TilePuzzle


def random_puzzle(
    size: tuple[int, int], colours: int, rng: Random, *, planted: bool, rotate: bool, frame: bool
) -> TilePuzzle:
    """A planted puzzle is a solved board, shuffled. Otherwise each side is drawn on its own."""
    rows, columns = size
    tiles: list[Tile] = []
    for row, column in all_cells(rows, columns):
        top, right, bottom, left = (rng.randint(1, colours) for _ in range(4))
        if planted:
            top = tiles[-columns].bottom if row else top
            left = tiles[-1].right if column else left
        rim = row == 0, column == columns - 1, row == rows - 1, column == 0
        sides = zip((top, right, bottom, left), rim, strict=True)
        tiles.append(Tile(*(FRAME_COLOUR if frame and outer else c for c, outer in sides)))
    rng.shuffle(tiles)
    turned = tuple(tile.turned(rng.randrange(4)) if rotate else tile for tile in tiles)
    return TilePuzzle(rows, columns, turned, rotate, frame, colours=colours)
