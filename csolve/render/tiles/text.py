"""Edge-matching boards in the terminal."""

from csolve.base.text import printable
from csolve.puzzles.grid import place_name
from csolve.puzzles.tiles.board import SIDES
from csolve.puzzles.tiles.checking import clashes
from csolve.puzzles.tiles.mates import BLANK, UNKNOWN
from csolve.puzzles.tiles.rules import (
    BOTTOM,
    LEFT,
    RIGHT,
    TOP,
    Faces,
    Placed,
    Tile,
    TileBoard,
    TilePuzzle,
    faces_of,
    pieces_on,
)
from csolve.render.palette import RED
from csolve.render.terminal import Block, Part, Terminal, width_of
from csolve.render.tiles.marks import marks_of

_LONGEST_UNSTACKED_LABEL = 3  # Left and right labels up to this width always share a line.
_STAGGER = 6  # how far a right label is set in, where it has a line of its own
_LINES_PER_ROW = 4
_MOST_CARDS_LISTED = 36
_TURNED = ("as listed", "a quarter turn clockwise", "a half turn", "a quarter turn anticlockwise")


def board(terminal: Terminal, puzzle: TilePuzzle, faces: Faces) -> Block:
    """A board that is too wide is cut into bands of columns. An X on the grid marks a clash."""
    if puzzle.board:
        from csolve.render.tiles import line_art

        return line_art.board(terminal, puzzle, faces)
    grid = _Grid(terminal, puzzle, faces)
    across = grid.columns_that_fit()
    if across >= puzzle.columns:
        return grid.band(range(puzzle.columns))
    lines: Block = []
    for first in range(0, puzzle.columns, across):
        if lines:
            lines.append("")
        lines.append(f"From column {first + 1}")
        lines += grid.band(range(first, min(first + across, puzzle.columns)))
    return lines


class _Grid:
    """Draws tiles in a grid of lines. Each side is a coloured patch with the colour's label.

    A tile has three lines: its top, its left and right, and its bottom. If long labels would make
    the board too wide, the tile is stacked: its left and its right then have a line each.
    """

    def __init__(self, terminal: Terminal, puzzle: TilePuzzle, faces: Faces) -> None:
        self._terminal = terminal
        self._puzzle = puzzle
        self._faces = faces
        self._marks = marks_of(puzzle)
        self._clashes = {(edge.one, edge.side) for edge in clashes(puzzle, faces)}
        self._cross = terminal.on(RED, "X", bold=True)
        self._upright = terminal.dim(terminal.either("│", "|"))
        laid_colours = {colour for face in faces if face for colour in face}
        colours = laid_colours.union(puzzle.mate_of)
        longest = max(width_of(self._marks[colour].label) for colour in colours)
        self._patch_width = longest + 2
        self._tile_width = 2 * self._patch_width
        has_long_labels = longest > _LONGEST_UNSTACKED_LABEL
        self._is_stacked = has_long_labels and self.columns_that_fit() < puzzle.columns
        if self._is_stacked:
            self._tile_width = self._patch_width + _STAGGER

    def columns_that_fit(self) -> int:
        return max(1, (self._terminal.width - 1) // (self._tile_width + 1))

    def band(self, columns: range) -> Block:
        """These columns of every row."""
        if self._is_stacked:
            sides_by_line = [[TOP], [LEFT], [RIGHT], [BOTTOM]]
        else:
            sides_by_line = [[TOP], [LEFT, RIGHT], [BOTTOM]]
        lines = [self._horizontal_line("┌┬┐", [False] * len(columns))]
        for row in range(self._puzzle.rows):
            cells = [row * self._puzzle.columns + column for column in columns]
            lines += [self._line(cells, sides) for sides in sides_by_line]
            joints = "└┴┘" if row == self._puzzle.rows - 1 else "├┼┤"
            clashing = [(cell, BOTTOM) in self._clashes for cell in cells]
            lines.append(self._horizontal_line(joints, clashing))
        return lines

    def _horizontal_line(self, joints: str, clashing: list[bool]) -> str:
        """A horizontal line of the grid, given its first, inner and last joint."""
        terminal = self._terminal
        first, inner, last = (terminal.dim(terminal.either(joint, "+")) for joint in joints)
        plain = terminal.dim(terminal.either("─", "-") * self._tile_width)
        crossed = self._cross * self._tile_width
        return first + inner.join(crossed if clash else plain for clash in clashing) + last

    def _line(self, cells: list[int], sides: list[int]) -> str:
        """One line of a row of tiles, which shows these sides of each."""
        width = self._tile_width // len(sides)
        parts = [self._upright]
        for cell in cells:
            parts += [self._side(self._faces[cell], side, width) for side in sides]
            parts.append(self._cross if (cell, RIGHT) in self._clashes else self._upright)
        return "".join(parts)

    def _side(self, face: Tile | None, side: int, width: int) -> str:
        """The side's patch, with blanks round it that make up this width."""
        if face is None:
            return " " * width
        label, fill, *_ = self._marks[face[side]]
        # Python pads by characters, and some of those take two columns or none.
        characters = self._patch_width + len(label) - width_of(label)
        blanks = width - self._patch_width
        if side == LEFT:
            text = f" {label}".ljust(characters)
            before = 0
        elif side == RIGHT:
            text = f"{label} ".rjust(characters)
            before = blanks
        else:
            text = label.center(characters)
            before = blanks // 2
        return " " * before + self._terminal.on(fill, text) + " " * (blanks - before)


def preview(terminal: Terminal, faces: Faces, puzzle: TilePuzzle) -> Block:
    """A live view, which must fit on the screen."""
    if puzzle.rows * _LINES_PER_ROW < terminal.height:
        drawn = board(terminal, puzzle, faces)
        if len(drawn) < terminal.height - 1:
            return drawn
    return _miniature(terminal, puzzle, faces)


def _miniature(terminal: Terminal, puzzle: TilePuzzle, faces: Faces) -> Block:
    """Two characters for each cell, of as much of the board as fits."""
    marks = marks_of(puzzle)

    def cell_text(face: Tile | None) -> str:
        if face is None:
            return " ."
        return terminal.on(marks[face[-1]].fill, "[") + terminal.on(marks[face[1]].fill, "]")

    texts = dict(zip(puzzle.cells, map(cell_text, faces), strict=True))
    rows = range(min(puzzle.rows, terminal.height - 2))
    columns = range(min(puzzle.columns, terminal.width // 2))
    return ["".join(texts.get((row, column), "  ") for column in columns) for row in rows]


def are_cards(puzzle: TilePuzzle) -> bool:
    """Whether the tiles have names or pictures, and not just numbers."""
    known = (colour for colour in puzzle.mate_of if colour != UNKNOWN)
    return bool(puzzle.names) or any(isinstance(colour, str) or colour < 0 for colour in known)


def lists_cards(puzzle: TilePuzzle) -> bool:
    """Whether a solution is worth a sentence for each card."""
    return are_cards(puzzle) and len(puzzle.cells) <= _MOST_CARDS_LISTED


def solution_blocks(terminal: Terminal, puzzle: TilePuzzle, solution: TileBoard) -> list[Part]:
    """The board, which piece lies where, and which pieces are left over."""
    parts: list[Part] = [board(terminal, puzzle, faces_of(solution))]
    if lists_cards(puzzle):
        parts.append(_list_of_cards(puzzle, solution))
    else:
        parts += _table_of_pieces(terminal, puzzle, solution)
    used = {placed.piece for placed in pieces_on(solution)}
    spare = [piece for piece in range(1, len(puzzle.tiles) + 1) if piece not in used]
    if spare:
        parts.append(f"Not used: {', '.join(map(puzzle.name_of, spare))}.")
    return parts


def _list_of_cards(puzzle: TilePuzzle, solution: TileBoard) -> str:
    """A line for each cell, for someone who has the cards on the table."""
    lines = [] if puzzle.names else ["Cards are numbered in file order."]
    for cell, placed in enumerate(pieces_on(solution)):
        lines.append(card_in_words(puzzle, cell, placed))
    return "\n".join(lines)


def card_in_words(puzzle: TilePuzzle, cell: int, placed: Placed) -> str:
    words = f"{place_name(puzzle.cells[cell]).capitalize()}: card {puzzle.name_of(placed.piece)}"
    if not puzzle.rotate:
        return words
    if puzzle.side_names == SIDES:
        words += f", {_TURNED[placed.turns]}"
    side = next((side for side, colour in enumerate(placed.tile) if colour != BLANK), 0)
    return f"{words}, with {placed.tile[side]} at the {puzzle.graph.side_name(cell, side)}"


def _table_of_pieces(terminal: Terminal, puzzle: TilePuzzle, solution: TileBoard) -> list[Part]:
    def entry(placed: Placed) -> str:
        name = printable(puzzle.name_of(placed.piece))
        return f"{name}/{placed.turns}" if puzzle.rotate else name

    rows = [[entry(placed) if placed else "" for placed in row] for row in solution]
    width = max(len(text) for row in rows for text in row)
    columns = [[text.rjust(width) for text in column] for column in zip(*rows, strict=True)]
    unit = "quarter turns" if puzzle.side_names == SIDES else "turns"
    turns = f", with their {unit} clockwise" if puzzle.rotate else ""
    numbered = "" if puzzle.names else ", numbered in file order"
    return [f"Pieces{numbered}{turns}:", terminal.side_by_side(columns)]
