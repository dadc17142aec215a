"""Tiles under all options at once: every engine and shortcut against brute force."""

from dataclasses import astuple
from itertools import chain, islice

import pytest
from brute_force import tiles as brute
from generators.cases import alone, engines_of
from generators.tiles import is_small, tile_cases
from helpers import write
from hypothesis import assume, given, settings

import csolve
from csolve.formats.tiles.writing import format_board
from csolve.puzzles.tiles.rules import Tile, faces_of

pytestmark = pytest.mark.slow

MOST_BOARDS = 150  # SAT and CP-SAT block them one by one.
MOST_CHANGES_TRIED = 2
FOLLOW_UPS = ("tiles slips", "tiles changes", "tiles forced")


def few_boards(puzzle):
    boards = set(islice(brute.boards(puzzle), MOST_BOARDS + 1))
    assume(len(boards) <= MOST_BOARDS)
    return boards


def arguments_for(engine, case):
    """The search has no encoding, and `encoding` under auto means SAT."""
    takes_encoding = engine.name == "sat" or (engine.name == "cpsat" and case.settings["engine"])
    return case.asked if takes_encoding else case.asked | {"encoding": None}


def faces_shown(answer):
    """Each board of an answer as it was typed, once it is seen to hold the puzzle's pieces."""
    puzzle, shown = answer.puzzle, []
    for board in answer.solutions or filter(None, [answer.board]):
        placed = [one for row in board for one in row if one]
        assert puzzle.reuse or len({one.piece for one in placed}) == len(placed)
        typed = tuple(brute.turned(puzzle.tiles[piece - 1], n) for piece, n, _ in placed)
        colours = zip(chain(*typed), chain(*faces_of(board)), strict=True)
        assert all(own in (colour, "?") for own, colour in colours)
        assert brute.clashes_of(puzzle, faces_of(board)) == brute.clashes_of(puzzle, typed)
        assert all(board[pin.row - 1][pin.column - 1].piece == pin.piece for pin in puzzle.pins)
        shown.append(typed)
    assert not shown or csolve.check(puzzle, answer).status == "right"
    return shown


def check_boards(answer, asked, boards):
    puzzle, shown = answer.puzzle, faces_shown(answer)
    distinct = brute.count_up_to_turns(puzzle, boards)
    assert set(shown) <= boards
    if asked.get("unique"):
        assert answer.status == ["unsolvable", "solved", "not_unique"][min(distinct, 2)]
        assert brute.count_up_to_turns(puzzle, shown) == min(distinct, 2)
        if answer.unique and len(boards) > 1:
            assert "turns of the whole board" in answer.verdict()
        return
    assert answer.status == ("solved" if boards else "unsolvable")
    wanted = asked["solutions"] or 1
    if asked["distinct"]:
        assert len(shown) == brute.count_up_to_turns(puzzle, shown) == min(wanted, distinct)
    else:
        assert len(shown) == len(set(shown)) == min(wanted, len(boards))
    if asked["count"]:
        assert (answer.count, answer.distinct) == (len(boards), distinct)


def check_best(answer, fewest):
    if fewest is None:
        assert answer.status == "unsolvable"
        return
    (board,) = faces_shown(answer)
    most = len(answer.puzzle.edges) - fewest
    assert brute.clashes_of(answer.puzzle, board) == fewest
    assert (answer.status, answer.optimal) == ("solved", True)
    assert answer.matched == answer.bound == most


def check_why(answer, asked):
    if answer.status != "unsolvable" or not asked["why"]:
        assert answer.repairs is answer.fewest_changes is None
        return
    puzzle = answer.puzzle
    own_colours = {None, *brute.palette(puzzle)}
    listed = [astuple(repair) for repair in answer.repairs if repair.colour in own_colours]
    assert len(listed) == len(set(listed))
    assert set(listed) == brute.repairs(puzzle)
    if answer.changes is None:
        assert "No change of colours can solve it." in answer.notes
    else:
        changes = {(one.piece, one.side): one.colour for one in answer.changes}
        assert brute.is_solvable_with(puzzle, changes)
    too_few = (answer.fewest_changes or MOST_CHANGES_TRIED) - 1
    assert not brute.can_be_mended(puzzle, min(too_few, MOST_CHANGES_TRIED))


def check_filled(answer):
    puzzle = answer.puzzle
    worn = sum(tile.count("?") for tile in puzzle.tiles)
    assert len(answer.filled or ()) == (worn if answer.board else 0)
    if answer.matched not in (None, len(puzzle.edges)):
        assert not any(filled.forced for filled in answer.filled or ())
        return
    for piece, side, shown, forced in map(astuple, answer.filled or ()):
        colours = {*brute.palette(puzzle), 99}
        fit = {one for one in colours if brute.is_solvable_with(puzzle, {(piece, side): one})}
        assert shown in fit or shown == "?"
        assert forced == (fit == {shown})


def engines_for(task, puzzle):
    """Only a formula knows of `?`, and the beam search needs a rectangle."""
    can_search = not puzzle.unknown_sides and not (puzzle.board and task == "tiles best")
    return [one for one in engines_of(task) if one.solves_formula or can_search]


def board_to_start_from(puzzle, empty):
    board = next(brute.boards(puzzle, most_clashes=99), None)
    if empty is None or board is None or empty >= len(board):
        return None
    faces = [None] * empty + [Tile(*face) for face in board[empty:]]
    return write("first", format_board(puzzle, faces))


@settings(max_examples=400)
@given(tile_cases())
def test_every_engine_agrees_with_brute_force(case):
    puzzle = case.puzzle
    if case.asked.get("best"):
        fewest = brute.fewest_clashes(puzzle)
        first = {"from_board": board_to_start_from(puzzle, case.asked["from_board"])}
        for engine in engines_for("tiles best", puzzle):
            with alone(engine, case, "tiles best", *FOLLOW_UPS) as how:
                answer = csolve.solve_tiles(puzzle, how, **arguments_for(engine, case) | first)
            check_best(answer, fewest)
            check_filled(answer)
            check_why(answer, case.asked)
        return
    boards = few_boards(puzzle)
    for engine in engines_for("tiles", puzzle):
        with alone(engine, case, "tiles", *FOLLOW_UPS) as how:
            answer = csolve.solve_tiles(puzzle, how, **arguments_for(engine, case))
        check_boards(answer, case.asked, boards)
        check_filled(answer)
        check_why(answer, case.asked)


def has_no_board(case):
    return is_small(case.puzzle) and not any(brute.boards(case.puzzle))


@settings(max_examples=150)
@given(tile_cases().filter(has_no_board))
def test_every_no_is_explained_as_brute_force_does(case):
    (engine,) = engines_of("tiles slips")
    with alone(engine, case, *FOLLOW_UPS, "tiles") as how:
        check_why(csolve.solve_tiles(case.puzzle, how, why=True), {"why": True})
