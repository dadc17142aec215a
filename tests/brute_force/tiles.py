"""Every board of a small tile puzzle."""

from dataclasses import replace
from itertools import combinations, count, product

SIDES = ("top", "right", "bottom", "left")


def turned(tile, turns):
    return tuple(tile[(side - turns) % 4] for side in range(4))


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


def _meet(mates, one, other):
    if "?" in (one, other):
        return all(colour == "?" or mate(mates, colour) is not None for colour in (one, other))
    return mate(mates, one) == other


def _outer_sides(puzzle, cell):
    row, column = divmod(cell, puzzle.columns)
    return row == 0, column == puzzle.columns - 1, row == puzzle.rows - 1, column == 0


def _new_clashes(puzzle, board):
    """Those between the last tile of a partial board and the tiles before it."""
    face, cell = board[-1], len(board) - 1
    top, right, bottom, left = _outer_sides(puzzle, cell)
    touching = []
    if not left:
        touching.append((board[cell - 1][1], face[3]))
    if not top:
        touching.append((board[cell - puzzle.columns][2], face[0]))
    if puzzle.wrap and right:
        touching.append((face[1], board[cell + 1 - puzzle.columns][3]))
    if puzzle.wrap and bottom:
        touching.append((face[2], board[cell % puzzle.columns][0]))
    return sum(not _meet(puzzle.mates, one, other) for one, other in touching)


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
    every_turn = range(4 if puzzle.rotate else 1)
    for pin in puzzle.pins:
        if (pin.row - 1) * puzzle.columns + pin.column - 1 == cell:
            turns = every_turn if pin.turns is None else [pin.turns]
            return {turned(puzzle.tiles[pin.piece - 1], n): pin.piece for n in turns}
    return {turned(puzzle.tiles[piece - 1], n): piece for piece in left for n in every_turn}


def boards(puzzle, most_clashes=0):
    """Each board that looks different, and has no more clashes than this."""

    def completions(board, left, clashes):
        if len(board) == puzzle.rows * puzzle.columns:
            yield board
            return
        for face, piece in _faces_for(puzzle, len(board), left).items():
            longer = (*board, face)
            total = clashes + _new_clashes(puzzle, longer)
            if total <= most_clashes and _fits_the_rim(puzzle, longer):
                yield from completions(longer, left if puzzle.reuse else left - {piece}, total)

    pieces = set(range(1, len(puzzle.tiles) + 1))
    pinned = set() if puzzle.reuse else {pin.piece for pin in puzzle.pins}
    return completions((), pieces - pinned, 0)


def clashes_of(puzzle, board):
    return sum(_new_clashes(puzzle, board[: cell + 1]) for cell in range(len(board)))


def fewest_clashes(puzzle):
    """None if the frame, the rim or the pins allow no board at all."""
    if not any(boards(puzzle, most_clashes=4 * puzzle.rows * puzzle.columns)):
        return None
    return next(clashes for clashes in count() if any(boards(puzzle, clashes)))


def turns_of(puzzle, board):
    """The turns of the whole board that have its rows and columns."""
    grid = [board[start : start + puzzle.columns] for start in range(0, len(board), puzzle.columns)]
    found = set()
    for _ in range(4):
        grid = [[turned(face, 1) for face in row] for row in zip(*grid[::-1], strict=True)]
        if len(grid) == puzzle.rows:
            found.add(tuple(face for row in grid for face in row))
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
        tuple(colours.get((piece, side), colour) for side, colour in zip(SIDES, tile, strict=True))
        for piece, tile in enumerate(puzzle.tiles, 1)
    ]
    changed = replace(puzzle)
    object.__setattr__(changed, "tiles", tiles)  # The last side in the rim's colour may be gone.
    return any(boards(changed))


def _known_sides(puzzle):
    return {
        (piece, side): colour
        for piece, tile in enumerate(puzzle.tiles, 1)
        for side, colour in zip(SIDES, tile, strict=True)
        if colour != "?"
    }


def repairs(puzzle):
    """Each as its piece, kind, side and colour."""
    found = set()
    for piece, (_, right, _, left) in enumerate(puzzle.tiles, 1):
        if is_solvable_with(puzzle, {(piece, "right"): left, (piece, "left"): right}):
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
