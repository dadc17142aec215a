"""Sliding blocks in the terminal."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import groupby

from csolve.answers import CensusAnswer, KlotskiAnswer
from csolve.base.text import plural
from csolve.puzzles.grid import Cells
from csolve.puzzles.klotski.plans import DIRECTION_WORDS, Move, Plan, replay
from csolve.puzzles.klotski.rules import KlotskiPuzzle
from csolve.render.palette import piece_colours
from csolve.render.terminal import Block, Terminal, padded, width_of

_HISTOGRAM_ROWS = 30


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


def move_list(terminal: Terminal, puzzle: KlotskiPuzzle, plan: Plan) -> Block:
    """In columns that read downwards."""
    entries, digits = [], len(str(len(plan)))
    for number, (move, position) in enumerate(zip(plan, replay(puzzle, plan), strict=False), 1):
        row, column = min(puzzle.cells_at(position)[move.piece])
        entries.append(f"{number:>{digits}}. {move.piece} r{row + 1}c{column + 1} {in_words(move)}")
    across = max(1, (terminal.width + 3) // (max(map(width_of, entries), default=0) + 3))
    tall = max(min(len(entries), 10), -(-len(entries) // across), 1)
    return terminal.side_by_side([entries[i : i + tall] for i in range(0, len(entries), tall)], 3)


def plan_blocks(terminal: Terminal, answer: KlotskiAnswer) -> list[Block | str]:
    puzzle = answer.puzzle
    blocks: list[Block | str] = [start_and_goal(terminal, puzzle)]
    if answer.moves:
        blocks.append(terminal.side_by_side(frames(terminal, puzzle, answer.moves)))
        blocks.append(
            "Moves. r2c3 is the piece's first cell before it moves: row 2 from the top, column 3."
        )
        plans = answer.solutions or (answer.moves,)
        for number, plan in enumerate(plans, 1):
            heading = [terminal.bold(f"Plan {number}")] * (len(plans) > 1)
            blocks.append(heading + move_list(terminal, puzzle, plan))
    return blocks


def plan_verdict(answer: KlotskiAnswer) -> str:
    metric = answer.metric
    if answer.length is not None:
        quality = "optimal" if answer.optimal else "not known to be optimal"
        text = f"Solved in {plural(answer.length, metric)} (metric: {metric}), {quality}."
        if answer.count is not None:
            text += f" It has {plural(answer.count, 'shortest plan')}."
        return text
    if answer.status == "unsolvable":
        return f"No solution: no sequence of moves reaches the goal (metric: {metric})."
    if answer.status == "unknown":
        least = plural(answer.lower_bound or 0, metric)
        return f"Unknown: {answer.reason}. A plan needs at least {least}."
    bound = plural(int(str(answer.options["max_moves"])), metric)
    text = f"No plan of at most {bound}; a longer one may exist."
    if metric == "step":
        text += " A step moves one piece by one cell: to count whole moves, give"
        text += " --metric slide or --metric move."
    return text


def census_blocks(terminal: Terminal, answer: CensusAnswer) -> list[Block | str]:
    if answer.boards is None:
        return []
    metric, distances = answer.metric, answer.distances
    span = max(1, -(-len(distances) // _HISTOGRAM_ROWS))
    bins = [(n, min(n + span, len(distances)) - 1) for n in range(0, len(distances), span)]
    labelled = ((f"{a}" if a == b else f"{a}-{b}", sum(distances[a : b + 1])) for a, b in bins)
    moves = ((str(number), count) for number, count in enumerate(answer.mobility) if count)
    hardest = [board(terminal, p, p.pieces, plural(length, metric)) for length, p in answer.hardest]
    return [
        [terminal.bold(f"Boards by {metric}s to the goal"), *terminal.bars(labelled)],
        [terminal.bold(f"Boards by number of legal {metric}s"), *terminal.bars(moves)],
        [terminal.bold("Hardest boards"), *terminal.side_by_side(hardest)] * bool(hardest),
    ]


def census_verdict(answer: CensusAnswer) -> str:
    if answer.boards is None:
        return f"Unknown: {answer.reason}."
    longest = (
        ""
        if answer.longest is None
        else f" The hardest takes {plural(answer.longest, answer.metric)}."
    )
    return (
        f"{plural(answer.boards, 'board')}: {answer.won:,} already won, {answer.unsolvable:,} "
        f"unsolvable.{longest} They have {answer.legal_moves:,} legal {answer.metric}s in all."
    )
