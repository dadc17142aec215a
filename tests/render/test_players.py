"""The HTML players in a real browser, with a real pointer and keyboard."""

from dataclasses import replace
from pathlib import Path

import pytest
from helpers import SMALL_BOARD, write
from playwright.sync_api import expect, sync_playwright

import csolve

pytestmark = pytest.mark.slow

HOSTILE = '</script><script>document.title="owned"</script><img src=x>&$data'
STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


@pytest.fixture
def browse(program):
    """Opens a puzzle's or an answer's page. No script may fail, and no page may be too wide."""
    errors = []
    with sync_playwright() as driver:
        browser = driver.chromium.launch(
            executable_path=program("chromium"), args=["--disable-quic"]
        )
        page = browser.new_page(reduced_motion="reduce")
        page.on("pageerror", lambda error: errors.append(error))

        def browse(subject, width=390, height=720):
            csolve.draw(subject, "page.html")
            page.set_viewport_size({"width": width, "height": height})
            page.goto("about:blank")
            page.goto(Path("page.html").absolute().as_uri())
            return page

        yield browse
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        browser.close()
    assert errors == []


def says(page, text):
    expect(page.locator("#status")).to_contain_text(text, timeout=30_000)


def press(page, key, times=1):
    for _ in range(times):
        page.keyboard.press(key)


def drag(page, puzzle, name, path):
    piece = page.locator(f"#piece{list(puzzle.kind_by_piece).index(name)}").bounding_box()
    x, y = piece["x"] + piece["width"] / 2, piece["y"] + piece["height"] / 2
    cell = page.evaluate("unit * document.querySelector('#stage svg').getScreenCTM().a")
    page.mouse.move(x, y)
    page.mouse.down()
    for letter in path:
        y, x = y + cell * STEPS[letter][0], x + cell * STEPS[letter][1]
        page.mouse.move(x, y, steps=3)
    page.mouse.up()


def classic():
    return csolve.solve_klotski(csolve.load_klotski("ane-rouge"), csolve.Settings(engine="search"))


def test_a_plan_is_stepped_played_and_kept_in_the_address(browse):
    page = browse(classic(), 900)
    page.click("#first")
    press(page, "ArrowRight", 40)
    says(page, "Move 40 of 116")
    press(page, " ", 2)
    says(page, "Move 41 of")
    expect(page.locator(".moved")).to_have_count(1)
    press(page, "Home")
    page.dblclick("#moves li:nth-child(12) button")
    says(page, "Move 12 of")
    page.reload()
    says(page, "Move 12 of")
    page.goto("about:blank")
    page.go_back()
    says(page, "Move 12 of")
    assert (page.input_value("#scrub"), page.url[-3:]) == ("12", "#12")
    page.fill("#scrub", "110")
    page.fill("#speed", "3")
    page.click("#play")
    says(page, "Move 116 of")
    expect(page.locator("#play")).to_have_text("Play")


@pytest.mark.parametrize("size", [(390, 720), (320, 568), (740, 340)])
def test_a_phone_shows_the_board_the_buttons_and_the_list_at_once(browse, size):
    page = browse(classic(), *size)
    press(page, "End")
    for part in ("#stage > svg", "#next", "#moves [aria-current]"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.95)
    assert page.locator("#stage > svg").bounding_box()["height"] > 0.25 * size[1]


@pytest.mark.parametrize("metric", ["step", "slide", "move"])
def test_a_person_plays_by_dragging(browse, metric):
    puzzle = replace(csolve.parse_klotski(SMALL_BOARD.replace("B", "<")), title=HOSTILE)
    answer = csolve.solve_klotski(puzzle, metric=metric)
    page = browse(answer)
    assert page.title() == HOSTILE
    drag(page, puzzle, "A", "R")
    says(page, "Start")
    drag(page, puzzle, "C", "RRU")
    made = {"step": "3 steps", "slide": "2 slides", "move": "1 move"}[metric]
    says(page, f"You have made {made}. The optimum is {answer.length} {metric}s.")
    page.click("#resume")
    says(page, "Start")
    for move in answer.moves:
        drag(page, puzzle, *move)
    says(page, f"Solved in {answer.length} {metric}s!")
    press(page, "ArrowLeft")
    says(page, f"You have made {answer.length - 1} {metric}")


def test_the_page_of_a_wrong_plan_names_the_fault(browse):
    page = browse(csolve.check(write("board", SMALL_BOARD), text="step\nB R\nA R\nA R\n"))
    expect(page.locator("body")).to_contain_text("Move 3: piece A cannot go right")
    says(page, "Move 3 is illegal: A right")
    expect(page.locator("#moves li")).to_have_text(
        ["1. B right", "2. A right", "3. A right is illegal"]
    )


@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23:T7,6", "B0/S8:P6,5", "B026/S1", "B3/S2-i34q"])
def test_life_steps_as_csolve_does_and_its_rle_keeps_up(browse, rule):
    page = browse(pattern := csolve.load_life("r-pentomino", rule=rule))
    page.click("#copy")
    page.click("#reset")
    press(page, "ArrowRight", 12)
    press(page, " ", 2)
    generation = page.evaluate("generation")
    copied = csolve.parse_life(page.input_value("#rle"))
    expected = csolve.run_life(pattern, steps=generation).pattern
    assert (generation > 12, copied.background) == (True, expected.background)
    assert (copied.cells + copied.offset).tolist() == (expected.cells + expected.offset).tolist()


def test_a_run_opens_at_its_answer_and_can_jump_and_be_edited(browse):
    acorn = csolve.load_life("acorn")
    page = browse(answer := csolve.run_life(acorn, steps=2000))
    says(page, f"Generation 2000, population {answer.pattern.population}")
    page.click("#goto")
    page.keyboard.type("150")
    press(page, "Enter")
    says(page, f"Generation 150, population {csolve.run_life(acorn, steps=150).pattern.population}")
    page.click("#reset")
    page.click("canvas", position={"x": 20, "y": 20})
    press(page, "ArrowRight", 3)
    page.click("#reset")
    says(page, "Generation 0, population 8")
    page.click("#original")
    says(page, "Generation 0, population 7")
    page.click(".later")
    says(page, "Generation 2000,")


def colour_at(page, cell):
    return page.evaluate(
        """([row, column]) => {
            const x = (column + 0.5 - view.column) * view.size + canvas.clientWidth / 2;
            const y = (row + 0.5 - view.row) * view.size + canvas.clientHeight / 2;
            return String(canvas.getContext("2d").getImageData(x, y, 1, 1).data);
        }""",
        list(cell),
    )


def test_the_view_follows_a_glider(browse):
    page = browse(glider := csolve.load_life("glider"))
    live = colour_at(page, glider.cells[0].tolist())
    press(page, "ArrowRight", 100)
    later = csolve.run_life(glider, steps=100).pattern.cells[0].tolist()
    assert colour_at(page, later) == live == "28,33,40,255"


def test_an_orphan_tells_dead_from_free_and_a_parent_shows_its_target(browse):
    answer = csolve.decide_eden(csolve.load_life("eden-eker"), shrink=True)
    page, orphan = browse(answer), answer.orphan
    cells = orphan.cells[0].tolist(), answer.dead[0], orphan.unknown[0].tolist()
    assert len({colour_at(page, cell) for cell in cells}) == 3
    page.click("#copy")
    assert len(csolve.parse_life(page.input_value("#rle")).unknown) == len(orphan.unknown)
    found = csolve.find_parent(block := csolve.load_life("block"), smallest=True)
    page = browse(found)
    new = next(cell for cell in block.cells.tolist() if cell not in found.parent.cells.tolist())
    assert colour_at(page, new) == "240,180,174,255"


def test_tiles_move_into_place_with_upright_numbers(browse):
    answer = csolve.solve_tiles(csolve.load_tiles("framed-6x6"))
    page = browse(answer)
    says(page, "In place")
    solved = page.locator("#tile0").bounding_box()
    page.click("#play")
    says(page, "As in the file")
    assert any(placed.turns for row in answer.board for placed in row)
    turned = "[...document.querySelectorAll('text')].filter((t) => t.getCTM().a < 0.01).length"
    assert page.evaluate(turned) == 0
    assert (page.locator("#tile0").bounding_box() == solved) == (answer.board[0][0].piece == 1)
