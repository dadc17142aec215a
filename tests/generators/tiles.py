"""Small tile puzzles under any rules. Few colours make twins and symmetric tiles common."""

from itertools import islice

from brute_force.tiles import boards, layout, mate, turned
from hypothesis import strategies as st

from csolve import Pin, TilePuzzle
from csolve.encodings.tiles import neighbours
from generators.cases import Case, draw_settings, draw_tuning, one_in, pick

SIZES = [(1, 1), (2, 1), (1, 3), (2, 2), (2, 2), (2, 3), (3, 2), (2, 4), (3, 3)]
# Each is the number of sides, and a drawing.
OUTLINES = [
    *((3, drawing) for drawing in ("^", "^v", ".^./^v^", "^v^/v^v", "v^v^v", "^v^/v..")),
    *((6, drawing) for drawing in ("o", "o.o", ".o./o.o", ".o.o/o.o.", "o.o.o/.o...")),
    *((4, drawing) for drawing in ("oo/o.", ".o./ooo/.o.", "oo./.oo", "ooo/o.o/ooo")),
]
COLOURS = {
    "equal": [1, 2, 3, 4],
    "sign": [1, -1, 2, -2],
    "case": ["a", "A", "b", 7],
    "halves": ["cat/head", "cat/tail", "dog/tail", "sky"],
    ((1, 2),): [1, 2, 3, 4],
    ((1, 2), (4, None)): [1, 2, 3, 4],
}
_FEW_BOARDS = 70
_MOST_CELLS_DAMAGED = 6  # Brute force cannot find the best of a larger board with many clashes.


def _solved_board(draw, meets, outside, mates, colours):
    """Tiles in row order that match, wherever their colours have mates."""
    shown = {}
    for cell, sides in enumerate(meets):
        for side, met in enumerate(sides):
            if met is None and outside in ("frame", "rim", "any"):
                shown[cell, side] = 0 if outside == "frame" else colours[0]
            elif met in shown:
                shown[cell, side] = mate(mates, shown[met]) or shown[met]
            else:
                shown[cell, side] = pick(draw, *colours)
    return [tuple(shown[cell, side] for side in range(len(meets[0]))) for cell in range(len(meets))]


def _stray_tile(draw, tiles, colours):
    """A tile in any colours, a turn of another, or another with its sides mixed up."""
    other = pick(draw, *tiles)
    kind = pick(draw, "turned", "mixed", "any")
    if kind == "turned":
        return turned(other, draw(st.integers(0, len(other) - 1)))
    if kind == "mixed":
        return tuple(draw(st.permutations(other)))
    return tuple(pick(draw, *colours, 0) for _ in other)


def _worn(draw, tiles, rim):
    """With a few sides `?`, or a lost tile. One side keeps the colour of the rim."""
    sides = [(index, side) for index in range(len(tiles)) for side in range(len(tiles[0]))]
    if one_in(draw, 4):
        lost = draw(st.integers(0, len(tiles) - 1))
        worn = {(lost, side) for side in range(len(tiles[0]))}
    else:
        worn = draw(st.sets(st.sampled_from(sides), min_size=1, max_size=3))
    worn -= {(0, 0)} if rim else set()
    return [
        tuple("?" if (index, side) in worn else colour for side, colour in enumerate(tile))
        for index, tile in enumerate(tiles)
    ]


def _mistyped(draw, tile, mates, colours):
    if one_in(draw, 3):
        return tuple(tile[-side] for side in range(len(tile)))
    side = draw(st.integers(0, len(tile) - 1))
    colour = pick(draw, mate(mates, tile[side]) or colours[0], *colours)
    return (*tile[:side], colour, *tile[side + 1 :])


def _pins(draw, places, pieces, most_turns):
    """`pieces` has the piece that was cut from each cell."""
    pins = []
    for cell in draw(st.lists(st.integers(0, len(pieces) - 1), max_size=2, unique=True)):
        row, column = places[cell]
        turns = draw(st.none() | st.integers(0, most_turns))
        pins.append(Pin(row + 1, column + 1, pieces[cell], turns))
    return pins


@st.composite
def tile_puzzles(draw):
    size = pick(draw, *SIZES)
    outside = pick(draw, "open", "open", "frame", "frame", "wrap", "rim", "any")
    sides, board = pick(draw, *OUTLINES) if outside != "wrap" and one_in(draw, 2) else (4, None)
    drawing = board or "/".join(["o" * size[1]] * size[0])
    places, meets = layout(drawing, sides, outside == "wrap")
    mates = pick(draw, "equal", "equal", *COLOURS)
    colours = COLOURS[mates][: draw(st.integers(1, 4))]
    rotate = draw(st.booleans())
    reuse = one_in(draw, 4)

    tiles = _solved_board(draw, meets, outside, mates, colours)
    cells = len(tiles)
    damaged = pick(draw, 0, 0, 1, 2 if cells <= _MOST_CELLS_DAMAGED else 0)
    for _ in range(damaged):
        cell = draw(st.integers(0, cells - 1))
        if draw(st.booleans()):
            tiles[cell] = _stray_tile(draw, tiles, colours)
        else:
            tiles[cell] = _mistyped(draw, tiles[cell], mates, COLOURS[mates])
    if reuse:
        tiles = tiles[: draw(st.integers(1, cells))]
    spare = pick(draw, 0, 0, 0, 1, 2, 3)
    for _ in range(spare):
        tiles.append(_stray_tile(draw, tiles, COLOURS[mates]))
    if rotate:
        tiles = [turned(tile, draw(st.integers(0, sides - 1))) for tile in tiles]
    if not reuse and one_in(draw, 5):
        tiles = _worn(draw, tiles, rim=outside == "rim")

    order = draw(st.permutations(range(len(tiles))))
    pieces = [order.index(cell % len(tiles)) + 1 for cell in range(cells)]
    return TilePuzzle(
        *size,
        tiles=[tiles[index] for index in order],
        rotate=rotate,
        frame=outside == "frame",
        pins=_pins(draw, places, pieces, (sides - 1) * rotate) if one_in(draw, 2) else (),
        mates=mates,
        rim={"rim": tiles[0][0], "any": "any"}.get(outside),
        wrap=outside == "wrap",
        reuse=reuse,
        board=board,
    )


def is_small(puzzle):
    """Brute force solves the puzzle once for each possible repair."""
    return len(puzzle.cells) <= _MOST_CELLS_DAMAGED and len(puzzle.tiles) <= _MOST_CELLS_DAMAGED + 1


@st.composite
def tile_cases(draw):
    """`from_board` is how many cells of some board to leave empty, or None for no such board."""
    puzzle = draw(tile_puzzles())
    aim = pick(draw, "boards", "boards", "unique", "best")
    asked = {"why": is_small(puzzle) and one_in(draw, 2)}
    if aim == "boards":
        asked["count"] = draw(st.booleans())
        asked["solutions"] = pick(draw, None, 1, 2, 3, 50)
        may_be_distinct = asked["count"] or asked["solutions"] is not None
        asked["distinct"] = draw(st.booleans()) if may_be_distinct else False
    else:
        asked[aim] = True
    if aim == "best":
        asked["from_board"] = pick(draw, None, None, 0, 1, 3)
    may_use_neighbours = neighbours.fits(puzzle) and aim != "best"
    asked["encoding"] = pick(draw, None, "position", "neighbours" if may_use_neighbours else None)
    settings = draw_settings(draw) | {"memory": pick(draw, None, 1)}  # Batches are then tiny.
    tuning = {
        "solvers.runtime.cubes._CUBES_PER_CORE": 2,
        "solvers.tiles.layout._DENSE_BUCKETS": 0,
        "solvers.tiles.depth_first._SMALL_TREE": 0,
        "solvers.tiles.widening._FIRST_WIDTH": 1,
    }
    if aim == "best":
        settings["memory"] = None  # A beam must be able to widen until it drops nothing.
    return Case(puzzle, asked, settings, draw_tuning(draw, tuning))


def _has_few_boards(puzzle):
    return len(list(islice(boards(puzzle), _FEW_BOARDS + 1))) <= _FEW_BOARDS


few_boards = tile_puzzles().filter(_has_few_boards)
few_boards_of_known_tiles = few_boards.filter(lambda puzzle: not puzzle.unknown_sides)
