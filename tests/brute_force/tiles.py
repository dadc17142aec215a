"""Every board of a small tile puzzle."""

from itertools import count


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
    return sum(mate(puzzle.mates, one) != other for one, other in touching)


def _fits_the_rim(puzzle, board):
    face, outer = board[-1], _outer_sides(puzzle, len(board) - 1)
    if puzzle.frame:
        return outer == tuple(colour == 0 for colour in face)
    if puzzle.rim is None:
        return True
    rim = board[0][0] if puzzle.rim == "any" else puzzle.rim
    return all(colour == rim for colour, is_outer in zip(face, outer, strict=True) if is_outer)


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
