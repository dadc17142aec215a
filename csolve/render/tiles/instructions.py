"""The rules of a tile puzzle in words, for someone who is given it to play."""

from csolve.base.text import plural
from csolve.puzzles.tiles.rules import ANY_RIM, TilePuzzle

_TOUCHING = {
    "equal": "Sides that touch must be alike.",
    "sign": "A number must touch its negative.",
    "case": "A capital must touch its small letter.",
    "halves": "Sides that touch must be the two halves of one picture.",
}
_LISTED_MATES = (
    "Sides that touch must have one colour. Where they have halves of a diamond, one must be light "
    "and the other dark."
)


def rules_in_words(puzzle: TilePuzzle) -> str:
    sentences = [_aim(puzzle), _touching(puzzle), _outside(puzzle)]
    sentences.append("Cards may be turned." if puzzle.rotate else "Cards may not be turned.")
    if puzzle.unknown_sides:
        sentences.append("A ? stands for any side.")
    return " ".join(filter(None, sentences))


def _aim(puzzle: TilePuzzle) -> str:
    cells = len(puzzle.cells)
    outline = "a board"
    if puzzle.board is None:
        outline = f"{plural(puzzle.rows, 'row')} of {puzzle.columns}"
    elif ":" in puzzle.board:
        name, side = puzzle.board.split(":")
        outline = f"a {name} with {side} along each side"
    if puzzle.reuse:
        return f"Fill {outline}, with as many copies of each card as you like."
    if puzzle.uses_every_tile:
        return f"Fill {outline} with the {plural(cells, 'card')}."
    return f"Fill {outline} with {cells} of the {len(puzzle.tiles)} cards."


def _touching(puzzle: TilePuzzle) -> str:
    if puzzle.is_worksheet:
        return "Each question must touch its answer."
    if isinstance(puzzle.mates, str):
        return _TOUCHING[puzzle.mates]
    return _TOUCHING["halves"] if puzzle.art else _LISTED_MATES


def _outside(puzzle: TilePuzzle) -> str:
    if puzzle.is_worksheet:
        return "The blank sides go on the outside."
    if puzzle.frame:
        return "Every outer edge must be a 0, and no other."
    if puzzle.rim is not None:
        return f"All outer edges must be {'alike' if puzzle.rim == ANY_RIM else puzzle.rim}."
    return "The top touches the bottom, and the left the right." if puzzle.wrap else ""
