"""Typing slips, worn sides, and the advice after a "no"."""

import re
from dataclasses import astuple, replace
from itertools import permutations
from pathlib import Path

import liars
import pytest
from brute_force import tiles as brute
from helpers import ask, lines, planted, refusal, run, write

import csolve
from csolve import Settings
from csolve.puzzles.tiles.board import SIDES

FARMYARD = csolve.load_tiles("farmyard")


def with_sides(puzzle, piece, **colours):
    tiles = list(puzzle.tiles)
    for side, colour in colours.items():
        tiles[piece - 1] = tiles[piece - 1].with_side(SIDES.index(side), colour)
    return replace(puzzle, tiles=tiles)


SLIPPED = with_sides(FARMYARD, 9, top="cat/head")


@pytest.mark.slow
def test_the_suspects_among_nine_cards_are_those_of_brute_force():
    answer = csolve.solve_tiles(SLIPPED, why=True)
    assert set(map(astuple, answer.repairs)) == brute.repairs(SLIPPED)
    assert (answer.status, answer.fewest_changes) == ("unsolvable", 1)


@pytest.mark.slow
def test_the_command_names_each_suspect_and_marks_it():
    csolve.save(SLIPPED, "cards.txt")
    done = run("tiles", "cards.txt", "--why", "--picture", "why.svg")
    assert done.returncode == 1
    assert "  card 9, top: cat/tail, not cat/head\n" in done.stdout
    assert "  card 4, typed anticlockwise: swap its right and left\n" in done.stdout
    assert Path("why.svg").read_text().count("#c8322b") == 4  # A reversed card has two marks.
    batch = run("tiles", "cards.txt", "farmyard", "--batch", "--why").stdout.splitlines()
    assert batch[0].endswith("card 9, top: cat/tail, not cat/head.")


def test_a_mistyped_word_is_named_though_another_card_would_help():
    mistyped = with_sides(FARMYARD, 9, top="act/tail")
    answer = csolve.solve_tiles(mistyped, why=True)
    assert [repair.piece for repair in answer.repairs] == [4]
    assert "Look at the top of card 9 too: act/tail occurs once" in answer.full_verdict()


def test_two_slips_give_the_number_of_changes():
    answer = csolve.solve_tiles(csolve.load_tiles("mismatch-3x3"), why=True)
    assert (answer.repairs, answer.fewest_changes) == ((), 2)
    assert "No single slip explains it. 2 sides must change" in answer.full_verdict()


def test_counting_settles_what_a_solver_is_slow_to_see():
    worn = with_sides(csolve.load_tiles("macmahon"), 6, top="?")
    (filled,) = csolve.solve_tiles(worn).filled
    assert (filled.colour, filled.forced) == ("blue", True)


@pytest.fixture
def silent(monkeypatch):
    def put(task):
        monkeypatch.setattr(liars.TASKS[task], "engines", [liars.engine("silent", "sat")])

    return put


def test_what_is_left_open_is_null_with_a_note(silent):
    silent("tiles changes")
    answer = csolve.solve_tiles(csolve.load_tiles("mismatch-3x3"), why=True)
    assert (answer.status, answer.fewest_changes) == ("unsolvable", None)
    assert answer.notes[-1].startswith("At least 2 sides must change, but")
    silent("tiles slips")
    answer = csolve.solve_tiles(SLIPPED, why=True)
    assert (answer.repairs, answer.fewest_changes) == ((), None)
    assert answer.notes[0].startswith("The list of repairs may be incomplete")
    assert "No single slip" not in answer.full_verdict()
    silent("tiles forced")
    answer = csolve.solve_tiles(with_sides(FARMYARD, 8, left="?"))
    assert (answer.status, answer.filled[0].forced) == ("solved", None)
    assert answer.notes[0].startswith("It is open")


def test_a_proof_is_of_the_first_question_alone():
    answer = csolve.solve_tiles(SLIPPED, Settings(proof="no.drat"), why=True)
    assert answer.repairs
    assert "the puzzle has no solution" in answer.notes[0]


@pytest.mark.slow
def test_a_worn_puzzle_is_saved_checked_and_exported():
    csolve.save(with_sides(FARMYARD, 8, left="?"), "worn.txt")
    for name in ("board.txt", "board.json"):
        run("tiles", "worn.txt", "-o", name)
        assert ask("check", "worn.txt", name)["status"] == "right"
    assert "is for engine sat or cpsat" in refusal("tiles", "worn.txt", "--engine", "search")


def advised_flags(answer):
    found = re.findall(r"read with ([^.]*)\.", " ".join(csolve.to_json(answer)["notes"]))
    return [flags.split() for flags in found]


@pytest.mark.slow
@pytest.mark.parametrize(("size", "rotate"), [((3, 3), False), ((2, 4), False), ((3, 3), True)])
def test_an_order_of_sides_is_advised_exactly_if_one_helps(size, rotate):
    tiles = csolve.generate_tiles(size, 30, Settings(seed=1), rotate=rotate).puzzle.tiles
    for columns in permutations(range(4)):
        rows = [" ".join(str(tile[column]) for column in columns) for tile in tiles]
        text = lines("|".join([f"{size[0]} {size[1]} 30", *rows]))
        answer = csolve.solve_tiles(csolve.parse_tiles(text, rotate=rotate))
        assert bool(advised_flags(answer)) == (answer.status == "unsolvable")
        for _, order in advised_flags(answer):
            assert any(brute.boards(csolve.parse_tiles(text, rotate=rotate, sides=order)))


@pytest.mark.slow
def test_advice_on_mates_solves_the_puzzle_when_it_is_followed():
    write("signs.txt", lines("-1 -2 -3 -4|-1 -5 -3 -2|-3 -2 -1 -4|-3 -5 -1 -2"))
    (flags,) = advised_flags(csolve.solve_tiles(csolve.load_tiles("signs.txt")))
    assert flags[:2] == ["--mates", "equal"]
    assert ask("tiles", "signs.txt", *flags)["status"] == "solved"


def test_a_slip_gets_no_advice_but_why():
    csolve.save(SLIPPED, "cards.txt")
    verdict = csolve.solve_tiles(csolve.load_tiles("cards.txt")).full_verdict()
    assert re.findall(r"--\w+", verdict) == ["--why"]
    large = with_sides(planted(9, 60, rotate=True, frame=True), 1, top=99)
    assert "--why" not in csolve.solve_tiles(large).full_verdict()
