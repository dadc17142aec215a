"""Why a board is jammed, and going on from the middle of a game."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from helpers import SMALL_BOARD, ask, lines, refusal, run, sliding, write

import csolve
from csolve.tasks.klotski import why

FIFTEEN = "1 2 3 4|5 6 7 8|9 10 11 12|13 15 14 0"


def test_a_wall_and_a_piece_are_repairs():
    answer = csolve.solve_klotski(sliding("A.B.|.#..|goal:|...A|...."), why=True)
    assert (answer.status, answer.repairs) == ("solved", None)
    answer = csolve.solve_klotski(sliding("A.B|###|goal:|..A|..."), why=True)
    assert csolve.to_json(answer)["repairs"] == [
        {"kind": "remove", "piece": "B", "length": 2},
        {"kind": "open", "row": 2, "column": 2, "length": 4},
        {"kind": "open", "row": 2, "column": 3, "length": 3},
    ]
    assert "Piece A is nearest to its goal after 1 step: 1 cell away." in answer.explanation()


def test_a_budget_leaves_the_count_open(monkeypatch):
    monkeypatch.setattr(why, "DEFAULT_POSITIONS", 1000)
    answer = csolve.solve_klotski(sliding(FIFTEEN), why=True)
    assert (answer.status, answer.reachable, answer.nearest) == ("unsolvable", None, None)
    assert answer.stuck == ()
    assert "the budget of 1,000 positions was reached" in answer.notes[-1]
    assert answer.explanation()[-1].startswith("There is nothing to take away")


def test_a_counting_argument_names_its_piece():
    answer = csolve.solve_klotski(sliding("A.#.|B.#.|goal:|.A..|...B"))
    assert answer.reason.startswith("Piece B could not reach its goal")


def test_an_error_says_that_the_goal_was_assumed():
    with pytest.raises(csolve.InputError, match=r"a wall is there\. The goal was assumed"):
        sliding(".XX.|.XX.|a...|.#..")


@pytest.mark.slow
def test_a_game_goes_on_from_a_plan_in_its_metric():
    write("board", SMALL_BOARD)
    write("played", lines("move|B RR|A R"))
    rest = ask("klotski", "board", "--after", "played", "-o", "rest.json")
    assert (rest["metric"], rest["length"], len(rest["after"])) == ("move", 1, 2)
    assert ask("check", "board", "rest.json")["status"] == "right"
    run("klotski", "board", "--after", "played", "-o", "rest.txt")
    assert ask("check", "board", "rest.txt", "--after", "played")["status"] == "right"
    assert ask("check", "board", "rest.txt", code=1)["status"] == "wrong"
    assert ask("klotski", "board", "--after", "rest.json")["length"] == 0
    assert "--certificate" in refusal("klotski", "board", "--after", "played", "--certificate", "c")


@pytest.mark.slow
def test_an_illegal_move_already_made_names_its_line():
    write("board", SMALL_BOARD)
    write("played", lines("# so far|B R||C U"))
    message = refusal("klotski", "board", "--after", "played")
    assert "played, line 4: move 2: piece C cannot go up" in message


@pytest.mark.slow
def test_a_hint_gives_one_move_away_in_every_form():
    words = "klotski", "pennant", "--metric", "move", "--hint"
    hint = ask(*words, "-o", "hint.txt", "--picture", "hint.html")
    assert (hint["length"], len(hint["moves"])) == (59, 1)
    assert len(Path("hint.txt").read_text().splitlines()) == 2
    assert Path("hint.html").read_text().count('"path"') == 1
    write("hint.json", json.dumps(hint))
    assert ask(*words, "--after", "hint.json")["length"] == 58


@pytest.mark.slow
def test_check_says_that_a_legal_plan_is_unfinished():
    write("board", SMALL_BOARD)
    write("played", lines("step|B R|A R"))
    done = run("check", "board", "played")
    assert done.returncode == 1
    assert "After 2 steps" in done.stdout
    assert "r1   .  A  B  ." in done.stdout
    assert done.stdout.endswith(
        "Unfinished: the plan is legal, but after its 2 steps the goal is not reached.\n"
    )
    assert ask("check", "board", "played", code=1)["unfinished"]


def test_no_repair_is_denied_that_was_not_tried():
    """Without A, piece B would be free. But the goal shows A, so it is left alone."""
    answer = csolve.solve_klotski(sliding("AB.c|goal:|BA.."), why=True)
    assert answer.explanation()[-1] == (
        "It is not enough to remove one wall, or one piece that the goal does not show."
    )


def test_the_explanation_itself_says_that_a_list_is_incomplete():
    """With --quiet or --batch, no note is printed."""
    answer = csolve.solve_klotski(sliding("A.B|###|goal:|..A|..."), why=True)
    assert "limit" not in answer.full_verdict()
    stopped = replace(answer, has_every_repair=False)
    assert stopped.full_verdict().endswith("there may be others.")
    assert "A limit ended the search" in replace(stopped, repairs=()).full_verdict()


def test_a_goal_for_one_piece_is_not_called_several():
    answer = csolve.solve_klotski(sliding("alike: A b|Ab#.|goal:|...A"), why=True)
    assert "A piece like A is nearest to its goal at the start" in answer.full_verdict()


@pytest.mark.parametrize(
    "board",
    ["ooooooooooooAAoooxoooooooooooooooooo", "......|......|XX...#|.aa...|......|......"],
)
def test_an_error_says_that_the_goal_of_rush_hour_was_assumed(board):
    with pytest.raises(csolve.InputError, match=r"a wall is there\. The goal was assumed"):
        sliding(board)


def test_a_no_on_a_number_puzzle_says_that_its_goal_was_assumed():
    board = lines("1 0 2|3 4 5|6 7 8")
    puzzle = csolve.parse_klotski(board)
    assert "goal was assumed" in csolve.solve_klotski(puzzle, max_moves=1).full_verdict()
    assert "goal was assumed" in csolve.check(puzzle, text="1 R").bare()
    assert "goal was assumed" not in csolve.check(puzzle, text="1 U").bare()
    stated = csolve.parse_klotski(board, goal="gap-last")
    assert "goal was assumed" not in csolve.check(stated, text="1 R").bare()


def test_moves_may_be_written_as_csolve_prints_them():
    puzzle = csolve.parse_klotski(SMALL_BOARD)
    write("played", lines("; up|B Right 2|2. A r1c1 right, down"))
    assert csolve.solve_klotski(puzzle, after="played").after == (("B", "RR"), ("A", "RD"))
    write("played", lines("B right|C up"))
    with pytest.raises(csolve.InputError, match="line 2: move 2: piece C cannot go up"):
        csolve.solve_klotski(puzzle, after="played")


def test_an_answer_without_a_plan_is_no_place_to_go_on_from():
    puzzle = sliding("A#.|goal:|..A")
    write("no.json", json.dumps(csolve.to_json(csolve.solve_klotski(puzzle))))
    with pytest.raises(csolve.InputError, match="holds no plan to go on from"):
        csolve.solve_klotski(puzzle, after="no.json")


@pytest.mark.slow
def test_check_counts_the_moves_after_those_already_made():
    write("board", SMALL_BOARD)
    write("played", "B R\n")
    done = run("check", "board", write("rest", "A R\n"), "--after", "played", "--max-moves", "0")
    assert "After 1 more step" in done.stdout
    assert "the plan has 1 move, and" in done.stdout
