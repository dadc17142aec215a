"""Tiles under all options at once: every engine and shortcut against brute force."""

from itertools import islice

import pytest
from brute_force import tiles as brute
from generators.cases import alone, engines_of
from generators.tiles import tile_cases
from helpers import write
from hypothesis import assume, given, settings

import csolve
from csolve.formats.tiles.writing import format_board
from csolve.puzzles.tiles.rules import Tile, faces_of

pytestmark = pytest.mark.slow

MOST_BOARDS = 150  # SAT and CP-SAT block them one by one.


def few_boards(puzzle):
    boards = set(islice(brute.boards(puzzle), MOST_BOARDS + 1))
    assume(len(boards) <= MOST_BOARDS)
    return boards


def arguments_for(engine, case):
    """The search has no encoding, and `encoding` under auto means SAT."""
    takes_encoding = engine.name == "sat" or (engine.name == "cpsat" and case.settings["engine"])
    return case.asked if takes_encoding else case.asked | {"encoding": None}


def faces_shown(answer):
    """Each board of an answer, once its pieces and turns are seen to be the puzzle's."""
    puzzle, shown = answer.puzzle, []
    for board in answer.solutions or filter(None, [answer.board]):
        placed = [one for row in board for one in row]
        assert puzzle.reuse or len({one.piece for one in placed}) == len(placed)
        assert all(brute.turned(puzzle.tiles[piece - 1], n) == face for piece, n, face in placed)
        assert all(board[pin.row - 1][pin.column - 1].piece == pin.piece for pin in puzzle.pins)
        shown.append(tuple(faces_of(board)))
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
        for engine in engines_of("tiles best"):
            with alone(engine, case, "tiles best") as how:
                answer = csolve.solve_tiles(puzzle, how, **arguments_for(engine, case) | first)
            check_best(answer, fewest)
        return
    boards = few_boards(puzzle)
    for engine in engines_of("tiles"):
        with alone(engine, case, "tiles") as how:
            answer = csolve.solve_tiles(puzzle, how, **arguments_for(engine, case))
        check_boards(answer, case.asked, boards)
