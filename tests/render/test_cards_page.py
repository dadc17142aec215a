"""The page on which tiles of any shape are played."""

import json
import re
from pathlib import Path

import pytest
from pages import press, says, touch
from playwright.sync_api import expect

import csolve
from csolve.puzzles.tiles.rules import pieces_on

pytestmark = pytest.mark.slow

ON_SCREEN = """(slot) => {
    const { x, y } = data.slots[slot];
    const point = new DOMPoint(x, y).matrixTransform(table.getScreenCTM());
    return [point.x, point.y];
}"""


def drag(page, start, end):
    page.mouse.move(*page.evaluate(ON_SCREEN, start))
    page.mouse.down()
    page.mouse.move(*page.evaluate(ON_SCREEN, end), steps=2)
    page.mouse.up()


def tap(page, slot):
    page.mouse.click(*page.evaluate(ON_SCREEN, slot))


def made(**design):
    return csolve.generate_tiles(settings=csolve.Settings(seed=1), unique=True, **design).puzzle


@pytest.mark.parametrize(
    "design",
    [
        {"size": (2, 2), "mates": "halves", "rotate": True, "frame": True},
        {"board": "triangle:2", "rim": "any"},
        {"shape": "hexagon", "board": "triangle:2"},
    ],
    ids=["squares", "triangles", "hexagons"],
)
def test_a_friend_solves_it_with_the_mouse_and_finds_it_again(browse, design):
    puzzle = made(**design)
    page = browse(puzzle)
    expect(page.locator("#rules")).to_contain_text("Sides that touch")
    for cell, placed in enumerate(pieces_on(csolve.solve_tiles(puzzle).board)):
        drag(page, len(puzzle.cells) + placed.piece - 1, cell)
        for _ in range(placed.turns):
            tap(page, cell)
    says(page, "Solved!")
    page.reload()
    says(page, "Solved!")
    tap(page, 0)
    says(page, "clash")
    assert page.locator("#clashes > g").count() > 0
    page.click("#clear")
    says(page, "0 of")
    page.click("#undo")
    page.click("#undo")
    says(page, "Solved!")


def test_keys_and_a_finger_lay_cards_and_a_pinned_one_stays(browse):
    tiles = [(1, 2, 3, 4), (5, 6, 7, 2), (6, 8, 9, 1)]
    page = browse(csolve.TilePuzzle(1, 3, tiles, rotate=True, pins=[(1, 1, 1, 0)]))
    drag(page, 0, 1)
    tap(page, 0)
    says(page, "1 of 3 cards laid.")
    touch(page, "[data-slot='4']", "down", 1, *page.evaluate(ON_SCREEN, 4))
    for what in ("move", "up"):
        touch(page, "#stage", what, 1, *page.evaluate(ON_SCREEN, 1))
    says(page, "2 of 3 cards laid.")
    for key in ("ArrowDown", "ArrowRight", "Enter", "ArrowUp", "Enter"):
        press(page, key)
    says(page, "1 clash. Row 1, column 3: Card 3 has 6, 8, 9, 1.")
    press(page, "r", 3)
    says(page, "Solved!")
    press(page, "Delete")
    says(page, "2 of 3")


def test_reused_cards_stay_at_hand_and_a_tap_lays_one(browse):
    page = browse(csolve.TilePuzzle(1, 2, [(1, 2, 1, 2)], reuse=True, wrap=True))
    for cell in (0, 1):
        tap(page, 2)
        tap(page, cell)
    says(page, "Solved!")
    expect(page.locator("#turn")).to_be_hidden()


def test_the_page_of_a_new_puzzle_holds_no_more_than_its_file():
    answer = csolve.generate_tiles(shape="hexagon")
    csolve.draw(answer, "new.html")
    csolve.draw(csolve.parse_tiles(answer.text()), "file.html")
    new, from_file = (
        json.loads(re.search('id="data">(.*?)</script>', Path(name).read_text("utf-8"))[1])
        for name in ("new.html", "file.html")
    )
    assert new == from_file
