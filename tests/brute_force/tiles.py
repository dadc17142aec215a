"""Every board of a small tile puzzle."""

from dataclasses import replace
from functools import cache
from itertools import combinations, count, product

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
# By the number of sides and the mark in a drawing: the step to the cell beyond each side.
STEPS = {
    (4, "o"): ((-1, 0), (0, 1), (1, 0), (0, -1)),
    (6, "o"): ((-1, 1), (0, 2), (1, 1), (1, -1), (0, -2), (-1, -1)),
    (3, "^"): ((0, 1), (1, 0), (0, -1)),
    (3, "v"): ((-1, 0), (0, 1), (0, -1)),
}
NAMED = {
    (3, "triangle:1"): "^",
    (3, "triangle:2"): ".^./^v^",
    (3, "hexagon:1"): "^v^/v^v",
    (6, "hexagon:1"): "o",
    (6, "triangle:2"): ".o./o.o",
    (6, "hexagon:2"): ".o.o./o.o.o/.o.o.",
}


@cache
def turned(tile, turns):
    return tuple(tile[(side - turns) % len(tile)] for side in range(len(tile)))


def names_of(tile):
    return ("top", "right", "bottom", "left") if len(tile) == 4 else ORDINALS[: len(tile)]


@cache
def layout(drawing, sides, wrap=False):
    """The places of the cells, and by cell and side the cell and side that it meets, or None."""
    rows = NAMED.get((sides, drawing), drawing).split("/")
    steps = {
        (row, column): STEPS[sides, mark]
        for row, line in enumerate(rows)
        for column, mark in enumerate(line)
        if mark != "."
    }
    places = list(steps)

    def beyond(row, column, down, right):
        place = row + down, column + right
        if wrap:
            place = place[0] % len(rows), place[1] % len(rows[0])
        return (
            (places.index(place), steps[place].index((-down, -right))) if place in steps else None
        )

    return places, [[beyond(*place, *step) for step in steps[place]] for place in places]


def layout_of(puzzle):
    drawing = puzzle.board or "/".join(["o" * puzzle.columns] * puzzle.rows)
    return layout(drawing, len(puzzle.tiles[0]), puzzle.wrap)


def mate(mates, colour):
    """The colour that may touch this one."""
    if mates == "equal":
        return colour
    if mates == "sign":
        return -colour
    if mates == "case":
        return colour.swapcase() if isinstance(colour, str) else colour
    if mates == "halves":
        stem, _, half = str(colour).partition("/")
        return {"head": f"{stem}/tail", "tail": f"{stem}/head"}.get(half, colour)
    pairs = dict(mates) | {other: one for one, other in mates}
    return pairs.get(colour, colour)


@cache
def _meet(mates, one, other):
    if "?" in (one, other):
        return all(colour == "?" or mate(mates, colour) is not None for colour in (one, other))
    return mate(mates, one) == other


def _outer_sides(puzzle, cell):
    return [met is None for met in layout_of(puzzle)[1][cell]]


def _new_clashes(mates, meets, board):
    """Those between the last tile of a partial board and the tiles before it."""
    cell = len(board) - 1
    clashes = 0
    for side, met in enumerate(meets[cell]):
        if met is not None and met < (cell, side):
            clashes += not _meet(mates, board[cell][side], board[met[0]][met[1]])
    return clashes


def _fits_the_rim(puzzle, board):
    if puzzle.frame:
        sides = zip(board[-1], _outer_sides(puzzle, len(board) - 1), strict=True)
        return all(is_outer == (colour == 0) for colour, is_outer in sides if colour != "?")
    if puzzle.rim is None:
        return True
    on_rim = {
        colour
        for cell, face in enumerate(board)
        for colour, is_outer in zip(face, _outer_sides(puzzle, cell), strict=True)
        if is_outer and colour != "?"
    }
    return len(on_rim) <= 1 if puzzle.rim == "any" else on_rim <= {puzzle.rim}


def _faces_for(puzzle, cell, left):
    """Each face that the cell could show, with one piece that shows it."""
    every_turn = range(len(puzzle.tiles[0]) if puzzle.rotate else 1)
    for pin in puzzle.pins:
        if (pin.row - 1, pin.column - 1) == layout_of(puzzle)[0][cell]:
            turns = every_turn if pin.turns is None else [pin.turns]
            return {turned(puzzle.tiles[pin.piece - 1], n): pin.piece for n in turns}
    return {turned(puzzle.tiles[piece - 1], n): piece for piece in left for n in every_turn}


def boards(puzzle, most_clashes=0):
    """Each board that looks different, and has no more clashes than this."""
    places, meets = layout_of(puzzle)

    def completions(board, left, clashes):
        if len(board) == len(places):
            yield board
            return
        for face, piece in _faces_for(puzzle, len(board), left).items():
            longer = (*board, face)
            total = clashes + _new_clashes(puzzle.mates, meets, longer)
            if total <= most_clashes and _fits_the_rim(puzzle, longer):
                yield from completions(longer, left if puzzle.reuse else left - {piece}, total)

    pieces = set(range(1, len(puzzle.tiles) + 1))
    pinned = set() if puzzle.reuse else {pin.piece for pin in puzzle.pins}
    return completions((), pieces - pinned, 0)


def clashes_of(puzzle, board):
    _, meets = layout_of(puzzle)
    return sum(_new_clashes(puzzle.mates, meets, board[: cell + 1]) for cell in range(len(board)))


def fewest_clashes(puzzle):
    """None if the frame, the rim or the pins allow no board at all."""
    if not any(boards(puzzle, most_clashes=4 * puzzle.rows * puzzle.columns)):
        return None
    return next(clashes for clashes in count() if any(boards(puzzle, clashes)))


@cache
def _symmetries(drawing, sides):
    """Each way to map the cells onto themselves that keeps who meets whom, and their order.

    It is found by walking the board, which must be in one piece. By cell, it gives the new cell and
    how far the sides move round.
    """
    _, meets = layout(drawing, sides)
    found = []
    for start in product(range(len(meets)), range(sides)):
        images = {0: start}
        queue = [0]
        fits = True
        for cell in queue:
            target, shift = images[cell]
            for side, met in enumerate(meets[cell]):
                image = meets[target][(side + shift) % sides]
                if met is None or image is None:
                    fits &= met == image
                    continue
                wanted = image[0], (image[1] - met[1]) % sides
                queue += [met[0]] * (met[0] not in images)
                fits &= images.setdefault(met[0], wanted) == wanted
        if fits:
            found.append(images)
    return found


def turns_of(puzzle, board):
    """The turns of the whole board that have its outline."""
    drawing = puzzle.board or "/".join(["o" * puzzle.columns] * puzzle.rows)
    found = set()
    for images in _symmetries(drawing, len(board[0])):
        laid = {target: turned(board[cell], shift) for cell, (target, shift) in images.items()}
        found.add(tuple(face for _, face in sorted(laid.items())))
    return frozenset(found)


def count_up_to_turns(puzzle, some_boards):
    return len({turns_of(puzzle, board) for board in some_boards})


def palette(puzzle):
    """The puzzle's colours and their mates. With a frame, 0 is one of them."""
    colours = {colour for tile in puzzle.tiles for colour in tile if colour != "?"}
    colours |= {0} if puzzle.frame else set()
    return (colours | {mate(puzzle.mates, colour) for colour in colours}) - {None}


def is_solvable_with(puzzle, colours):
    """`colours` has the new colour of some sides, by piece and side."""
    tiles = [
        tuple(
            colours.get((piece, side), colour)
            for side, colour in zip(names_of(tile), tile, strict=True)
        )
        for piece, tile in enumerate(puzzle.tiles, 1)
    ]
    changed = replace(puzzle)
    object.__setattr__(changed, "tiles", tiles)  # The last side in the rim's colour may be gone.
    return any(boards(changed))


def _known_sides(puzzle):
    return {
        (piece, side): colour
        for piece, tile in enumerate(puzzle.tiles, 1)
        for side, colour in zip(names_of(tile), tile, strict=True)
        if colour != "?"
    }


def repairs(puzzle):
    """Each as its piece, kind, side and colour."""
    found = set()
    for piece, tile in enumerate(puzzle.tiles, 1):
        backwards = {(piece, name): tile[-side] for side, name in enumerate(names_of(tile))}
        if is_solvable_with(puzzle, backwards):
            found.add((piece, "reversed", None, None))
    for ((piece, side), typed), colour in product(_known_sides(puzzle).items(), palette(puzzle)):
        if is_solvable_with(puzzle, {(piece, side): colour}):
            kind = "half" if colour == mate(puzzle.mates, typed) else "side"
            found.add((piece, kind, side, colour))
    likely = {repair for repair in found if repair[1] != "side"}
    return likely if likely and puzzle.mates != "equal" else found


def can_be_mended(puzzle, changes):
    """Whether it is solvable with so many sides changed. Copies of a tile must change alike."""
    colours = [*palette(puzzle), 99] if puzzle.reuse else ["?"]
    return any(
        is_solvable_with(puzzle, dict(zip(sides, chosen, strict=True)))
        for sides in combinations(_known_sides(puzzle), changes)
        for chosen in product(colours, repeat=changes)
    )
