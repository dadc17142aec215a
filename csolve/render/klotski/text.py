"""Sliding blocks in the terminal."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from csolve.puzzles.grid import Cells
from csolve.puzzles.klotski.plans import DIRECTION_WORDS, Move, Plan, replay
from csolve.puzzles.klotski.rules import KlotskiPuzzle
from csolve.render.palette import PIECE_COLOURS, RED
from csolve.render.terminal import Block, Part, Terminal, padded, width_of


def piece_colours(puzzle: KlotskiPuzzle) -> dict[str, str]:
    donkey = puzzle.donkey
    others = (name for name in puzzle.slots if name != donkey)
    return {donkey: RED} | {n: PIECE_COLOURS[i % len(PIECE_COLOURS)] for i, n in enumerate(others)}


def board(
    terminal: Terminal,
    puzzle: KlotskiPuzzle,
    pieces: Mapping[str, Cells],
    caption: str,
    *,
    moved: str = "",
    ruled: bool = False,
) -> Block:
    """The moved piece is in brackets, which shows without colour too."""
    colours, size = piece_colours(puzzle), max(map(width_of, puzzle.pieces))
    shown = dict.fromkeys(puzzle.gates, f" {'-' * size} ") | dict.fromkeys(
        puzzle.walls, "#" * (size + 2)
    )
    for name, cells in pieces.items():
        text = ("[{}]" if name == moved else " {} ").format(padded(name, size))
        shown |= dict.fromkeys(cells, terminal.on(colours[name], text, bold=name == moved))
    empty = terminal.dim(padded(" .", size + 2))
    rows = [
        "".join(shown.get((r, c), empty) for c in range(puzzle.columns)) for r in range(puzzle.rows)
    ]
    if ruled:
        key = "".join(f"c{column + 1}".center(size + 2) for column in range(puzzle.columns))
        rows = [f"    {terminal.dim(key)}"] + [
            terminal.dim(f"r{n:<3}") + row for n, row in enumerate(rows, 1)
        ]
    return [terminal.bold(caption), *rows]


def start_and_goal(terminal: Terminal, puzzle: KlotskiPuzzle) -> Block:
    parts = (("Start", puzzle.pieces), ("Goal", puzzle.goal))
    return terminal.side_by_side(
        [board(terminal, puzzle, p, name, ruled=True) for name, p in parts], 4
    )


def in_words(move: Move) -> str:
    """
    >>> in_words(Move("J", "DDR"))
    'down 2, right'
    """
    runs = ((DIRECTION_WORDS[direction], len(list(run))) for direction, run in groupby(move.path))
    return ", ".join(word if count == 1 else f"{word} {count}" for word, count in runs)


def caption_of(number: int, move: Move, room: int) -> str:
    """As much of the move as fits: in words, in letters, or only its piece."""
    start = f"{number}. {move.piece}"
    fitting = (text for way in (in_words(move), move.path) if len(text := f"{start} {way}") <= room)
    return next(fitting, start)


def frames(terminal: Terminal, puzzle: KlotskiPuzzle, plan: Plan) -> list[Block]:
    """The board after each move."""
    blocks = []
    for number, (move, position) in enumerate(zip(plan, replay(puzzle, plan)[1:], strict=True), 1):
        caption = caption_of(number, move, max(12, 3 * puzzle.columns) + 2)
        blocks.append(board(terminal, puzzle, puzzle.cells_at(position), caption, moved=move.piece))
    return blocks


def preview(terminal: Terminal, sizes: Sequence[int]) -> Block:
    """A live view of how many positions the latest layers hold."""
    layers = [(str(depth), size) for depth, size in enumerate(sizes)]
    return terminal.bars(layers[-(terminal.height - 2) :])


def move_list(terminal: Terminal, puzzle: KlotskiPuzzle, plan: Plan) -> Block:
    """In columns that read downwards."""
    entries, digits = [], len(str(len(plan)))
    for number, (move, position) in enumerate(zip(plan, replay(puzzle, plan), strict=False), 1):
        row, column = min(puzzle.cells_at(position)[move.piece])
        entries.append(f"{number:>{digits}}. {move.piece} r{row + 1}c{column + 1} {in_words(move)}")
    across = max(1, (terminal.width + 3) // (max(map(width_of, entries), default=0) + 3))
    tall = max(min(len(entries), 10), -(-len(entries) // across), 1)
    return terminal.side_by_side([entries[i : i + tall] for i in range(0, len(entries), tall)], 3)


def plan_blocks(terminal: Terminal, puzzle: KlotskiPuzzle, plans: Sequence[Plan]) -> list[Part]:
    blocks: list[Part] = [start_and_goal(terminal, puzzle)]
    if plans and plans[0]:
        blocks.append(terminal.side_by_side(frames(terminal, puzzle, plans[0])))
        blocks.append(
            "Moves. r2c3 is the piece's first cell before it moves: row 2 from the top, column 3."
        )
        for number, plan in enumerate(plans, 1):
            heading = [terminal.bold(f"Plan {number}")] if plans[1:] else []
            blocks.append(heading + move_list(terminal, puzzle, plan))
    return blocks
