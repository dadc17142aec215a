"""The page of a tile puzzle: which card lies where, and words that can be read."""

from dataclasses import replace
from itertools import chain

import pytest
from helpers import planted, write
from pages import choose_solution, press, says
from playwright.sync_api import expect

import csolve

pytestmark = pytest.mark.slow

# The height in pixels of each text of the pictures.
HEIGHTS = """[...document.querySelectorAll("svg text")]
    .map((text) => [text.getAttribute("font-size"), text.getScreenCTM()])
    .map(([size, matrix]) => size * Math.hypot(matrix.a, matrix.b))"""


def numbers_shown(page):
    return [int(text) for text in page.locator("[id^=tile] > g:last-child").all_text_contents()]


def numbers_of(board):
    return [placed.piece for placed in chain.from_iterable(board)]


def test_an_owner_follows_the_cards_one_by_one(browse):
    answer = csolve.solve_tiles(csolve.load_tiles("farmyard"))
    page = browse(answer)
    assert numbers_shown(page) == numbers_of(answer.board)
    press(page, "ArrowRight", 2)
    second = answer.board[0][1]
    says(page, f"Row 1, column 2: card {second.piece}, ")
    says(page, f"with {second.tile.top} at the top")
    page.reload()
    expect(page.locator(".not-laid")).to_have_count(7)
    page.click("#list li:nth-child(9) button")
    says(page, "Row 3, column 3")
    page.click("#last")
    says(page, "In place")


def test_tiles_are_in_place_only_once_they_rest_and_their_numbers_stay_upright(browse):
    answer = csolve.solve_tiles(csolve.load_tiles("framed-6x6"))
    assert any(placed.turns for row in answer.board for placed in row)
    page = browse(answer)
    page.click("#last")
    solved = page.locator("#tile0").bounding_box()
    page.click("#play")
    says(page, "moving")
    says(page, "As in the file")
    page.wait_for_function("() => !document.getAnimations().length")
    turned = "[...document.querySelectorAll('text')].filter((t) => t.getCTM().a < 0.01).length"
    assert page.evaluate(turned) == 0
    assert (page.locator("#tile0").bounding_box() == solved) == (answer.board[0][0].piece == 1)


def test_a_wrong_board_is_not_in_place_and_reused_tiles_are_not_shuffled(browse):
    page = browse(csolve.solve_tiles(csolve.load_tiles("mismatch-3x3"), best=True))
    page.click("#last")
    says(page, "Not a solution: ")
    expect(page.locator("#panel")).to_contain_text("A red bar marks an edge")
    page = browse(csolve.solve_tiles(csolve.load_tiles("wang-torus")))
    press(page, " ")
    says(page, "In place")
    expect(page.locator("#play")).to_be_hidden()


def crocodiles():
    text = csolve.load_tiles("farmyard")
    csolve.save(text, "cards")
    with open("cards") as file:
        return csolve.load_tiles(write("long", file.read().replace("cat", "crocodile")))


@pytest.mark.parametrize(
    ("load", "word"),
    [(lambda: csolve.load_tiles("macmahon"), "yellow"), (crocodiles, "crocodile/head")],
)
def test_every_word_can_be_read_on_a_phone(browse, load, word):
    puzzle = load()
    for subject in (puzzle, csolve.solve_tiles(puzzle)):
        page = browse(subject)
        assert min(page.evaluate(HEIGHTS)) >= 9.9
        expect(page.locator("#key")).to_contain_text(word)


def test_each_listed_board_can_be_shown(browse):
    answer = csolve.solve_tiles(csolve.load_tiles("framed-6x6"), solutions=2)
    page = browse(answer)
    assert numbers_shown(page) == numbers_of(answer.solutions[0])
    choose_solution(page, 2)
    assert numbers_shown(page) == numbers_of(answer.solutions[1])
    assert numbers_of(answer.solutions[0]) != numbers_of(answer.solutions[1])


def test_a_large_board_scrolls_to_the_card_that_is_laid(browse):
    page = browse(csolve.solve_tiles(planted(12, 40)))
    page.click("#list li:last-child button")
    assert min(page.evaluate(HEIGHTS)) >= 9.9
    expect(page.locator("#tile143")).to_be_in_viewport()


@pytest.mark.parametrize("size", [(320, 568), (1280, 800)])
def test_the_whole_verdict_is_shown_and_the_red_bars_are_explained(browse, size):
    cards = csolve.load_tiles("farmyard")
    first = cards.tiles[0]
    slipped = replace(cards, tiles=(first.with_side(0, cards.mate_of[first.top]), *cards.tiles[1:]))
    page = browse(csolve.solve_tiles(slipped, why=True), *size)
    verdict = page.locator("header p")
    expect(verdict).to_contain_text("card 1, top")
    assert verdict.evaluate("(one) => one.scrollHeight <= one.clientHeight + 1")
    expect(page.locator("#panel")).to_contain_text("A red bar marks a side")
