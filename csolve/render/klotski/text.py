"""Sliding blocks in the terminal."""

from collections.abc import Mapping, Sequence
from itertools import cycle, groupby
from math import ceil

from csolve.puzzles.grid import Cell, Cells
from csolve.puzzles.klotski.plans import DIRECTION_WORDS, Move, Plan, replay
from csolve.puzzles.klotski.rules import KlotskiPuzzle
from csolve.render.palette import PIECE_COLOURS, RED
from csolve.render.terminal import Block, Part, Terminal, padded, width_of

_COLUMN_GAP = 3  # between the columns of a list of moves
_SHORTEST_COLUMN = 10  # moves, before a second column starts
_MOVES_LEGEND = (
    "Moves. r2c3 is the piece's first cell before it moves: row 2 from the top, column 3."
)


def piece_colours(puzzle: KlotskiPuzzle) -> dict[str, str]:
    """The main piece is red, and the others take the palette's colours in turn."""
    main_piece = puzzle.main_piece
    others = [name for name in puzzle.kind_by_piece if name != main_piece]
    return {main_piece: RED} | dict(zip(others, cycle(PIECE_COLOURS)))


def board(
    terminal: Terminal,
    puzzle: KlotskiPuzzle,
    pieces: Mapping[str, Cells],
    caption: str,
    *,
    moved: str = "",
    ruled: bool = False,
) -> Block:
    """The moved piece is in brackets, which shows without colour too.

    If the board is `ruled`, its rows and columns are numbered.
    """
    name_width = max(map(width_of, puzzle.pieces))
    cell_width = name_width + 2
    shown: dict[Cell, str] = {}
    shown |= dict.fromkeys(puzzle.gates, f" {'-' * name_width} ")
    shown |= dict.fromkeys(puzzle.walls, "#" * cell_width)
    colours = piece_colours(puzzle)
    for name, cells in pieces.items():
        label = padded(name, name_width)
        text = f"[{label}]" if name == moved else f" {label} "
        shown |= dict.fromkeys(cells, terminal.on(colours[name], text, bold=name == moved))
    empty = terminal.dim(padded(" .", cell_width))
    rows = []
    for row in range(puzzle.rows):
        rows.append("".join(shown.get((row, column), empty) for column in range(puzzle.columns)))
    if ruled:
        rows = _with_rulers(terminal, rows, puzzle.columns, cell_width)
    return [terminal.bold(caption), *rows]


def _with_rulers(terminal: Terminal, rows: list[str], columns: int, cell_width: int) -> list[str]:
    heading = "".join(f"c{column + 1}".center(cell_width) for column in range(columns))
    numbered = [terminal.dim(f"r{number:<3}") + row for number, row in enumerate(rows, 1)]
    return [f"    {terminal.dim(heading)}", *numbered]


def start_and_goal(terminal: Terminal, puzzle: KlotskiPuzzle, caption: str = "Start") -> Block:
    start = board(terminal, puzzle, puzzle.pieces, caption, ruled=True)
    goal = board(terminal, puzzle, puzzle.goal, "Goal", ruled=True)
    return terminal.side_by_side([start, goal], 4)


def in_words(move: Move) -> str:
    """
    >>> in_words(Move("J", "DDR"))
    'down 2, right'
    """
    parts = []
    for direction, run in groupby(move.path):
        word = DIRECTION_WORDS[direction]
        cells = len(list(run))
        parts.append(word if cells == 1 else f"{word} {cells}")
    return ", ".join(parts)


def label_of(piece: str) -> str:
    """After the number of a move, a bare number would read as a decimal.

    >>> label_of("5"), label_of("A")
    ('piece 5', 'A')
    """
    return f"piece {piece}" if piece.isdigit() else piece


def caption_of(number: int, move: Move, room: int) -> str:
    """As much of the move as fits: in words, in letters, or only its piece."""
    shortest = f"{number}. {label_of(move.piece)}"
    for way in (in_words(move), move.path):
        caption = f"{shortest} {way}"
        if len(caption) <= room:
            return caption
    return shortest


def frames(terminal: Terminal, puzzle: KlotskiPuzzle, plan: Plan) -> list[Block]:
    """The board after each move. Its caption may be a little wider than it is."""
    room = max(12, 3 * puzzle.columns) + 2
    positions = replay(puzzle, plan)
    blocks = []
    for number, move in enumerate(plan, 1):
        pieces = puzzle.cells_at(positions[number])
        caption = caption_of(number, move, room)
        blocks.append(board(terminal, puzzle, pieces, caption, moved=move.piece))
    return blocks


def preview(terminal: Terminal, sizes: Sequence[int]) -> Block:
    """A live view of how many positions the latest layers hold."""
    layers = [(str(depth), size) for depth, size in enumerate(sizes)]
    room = terminal.height - 2
    return terminal.bars(layers[-room:])


def move_list(terminal: Terminal, puzzle: KlotskiPuzzle, plan: Plan) -> Block:
    digits = len(str(len(plan)))
    positions = replay(puzzle, plan)
    entries = []
    for number, move in enumerate(plan, 1):
        before = puzzle.cells_at(positions[number - 1])
        row, column = min(before[move.piece])
        piece = f"{label_of(move.piece)} r{row + 1}c{column + 1}"
        entries.append(f"{number:>{digits}}. {piece} {in_words(move)}")
    return _in_columns(terminal, entries)


def _in_columns(terminal: Terminal, entries: list[str]) -> Block:
    """The columns read downwards."""
    widest = max(map(width_of, entries), default=0)
    most_columns = max(1, (terminal.width + _COLUMN_GAP) // (widest + _COLUMN_GAP))
    height = max(_SHORTEST_COLUMN, ceil(len(entries) / most_columns))
    columns = [entries[first : first + height] for first in range(0, len(entries), height)]
    return terminal.side_by_side(columns, _COLUMN_GAP)


def plan_blocks(
    terminal: Terminal, puzzle: KlotskiPuzzle, plans: Sequence[Plan], *, with_boards: bool
) -> list[Part]:
    """The boards of the first plan, and the moves of every plan."""
    blocks: list[Part] = []
    if with_boards:
        blocks.append(terminal.side_by_side(frames(terminal, puzzle, plans[0])))
    blocks.append(_MOVES_LEGEND)
    for number, plan in enumerate(plans, 1):
        heading = [terminal.bold(f"Plan {number}")] if len(plans) > 1 else []
        blocks.append(heading + move_list(terminal, puzzle, plan))
    return blocks
