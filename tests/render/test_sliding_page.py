"""The page of a sliding-block puzzle: its plan, and a person's own games."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from helpers import SMALL_BOARD, write
from pages import (
    choose_by_hand,
    choose_solution,
    copied,
    middle_of,
    places_of_controls,
    press,
    says,
    touch,
)
from playwright.sync_api import expect

import csolve
from csolve.render.palette import MUTED

pytestmark = pytest.mark.slow

HOSTILE = '</script><script>document.title="owned"</script><img src=x>&$data'
STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
SMALL = csolve.parse_klotski(SMALL_BOARD)


def selector_of(puzzle, name):
    return f"#piece{list(puzzle.kind_by_piece).index(name)}"


def cell_pixels(page):
    return page.evaluate("data.unit * document.querySelector('#stage svg').getScreenCTM().a")


def come_to_rest(page):
    page.wait_for_function("() => !document.getAnimations().length")


def pull(page, puzzle, name, stops, button="left"):
    """Each stop is where the pointer goes, in cells down and right from where it took hold."""
    come_to_rest(page)
    x, y = middle_of(page, selector_of(puzzle, name))
    cell = cell_pixels(page)
    page.mouse.move(x, y)
    page.mouse.down(button=button)
    for down, right in stops:
        page.mouse.move(x + cell * right, y + cell * down)
    page.mouse.up(button=button)


def drag(page, puzzle, name, path, button="left"):
    stops = np.cumsum([STEPS[letter] for letter in path], axis=0)
    pull(page, puzzle, name, stops.tolist(), button)


@cache
def classic():
    return csolve.solve_klotski(csolve.load_klotski("ane-rouge"), csolve.Settings(engine="search"))


def test_a_plan_is_stepped_played_and_kept_in_the_address(browse):
    page = browse(classic(), 1280, 800)
    press(page, "ArrowRight", 8)
    says(page, "Move 8 of 116")
    expect(page.locator(".moved")).to_have_count(1)
    press(page, "Home")
    page.dblclick("#list li:nth-child(12) button")
    says(page, "Move 12 of")
    page.reload()
    says(page, "Move 12 of")
    assert (page.input_value("#scrub"), page.url[-8:]) == ("12", "#move=12")
    page.evaluate("location.hash = 'move=30'")
    says(page, "Move 30 of")
    page.fill("#scrub", "112")
    page.fill("#speed", "3")
    page.click("#play")
    says(page, "Move 116 of")
    expect(page.locator("#play")).to_have_text("Play")


@pytest.mark.parametrize("metric", ["step", "slide", "move"])
def test_a_person_plays_by_dragging_up_to_the_win(browse, metric):
    puzzle = replace(csolve.parse_klotski(SMALL_BOARD.replace("B", "<")), title=HOSTILE)
    answer = csolve.solve_klotski(puzzle, metric=metric)
    page = browse(answer)
    assert page.title() == HOSTILE
    drag(page, puzzle, "A", "R")
    says(page, "Start")
    drag(page, puzzle, "C", "RRU")
    made = {"step": "3 steps", "slide": "2 slides", "move": "1 move"}[metric]
    says(page, f"You have made {made}. The optimum is {answer.length} {metric}s.")
    press(page, "Home")
    for move in answer.moves:
        drag(page, puzzle, *move)
    drag(page, puzzle, "A", "L")
    says(page, f"Solved in {answer.length} {metric}s!")
    assert csolve.check(puzzle, text=copied(page)).status == "right"


def test_a_game_survives_every_control_and_a_reload(browse):
    page = browse(csolve.solve_klotski(SMALL))
    drag(page, SMALL, "C", "RRU")
    for key in ("ArrowRight", " ", "End"):
        press(page, key)
        says(page, "You have made 3 steps")
    page.click("#back")
    page.reload()
    says(page, "You have made 2 steps")
    expect(page.locator("#list li")).to_have_text(["1. C right", "2. C right", "3. C up"])
    expect(page.locator("#next")).to_have_text("Redo")
    page.click("#next")
    says(page, "You have made 3 steps")

    page.select_option("#line", label="The plan")
    drag(page, SMALL, "B", "R")
    page.select_option("#line", label="Your game 1")
    says(page, "You have made 3 steps")
    page = browse(SMALL)
    says(page, "You have made 1 step")


def test_no_reload_comes_too_early_for_the_saved_game(browse):
    page = browse(SMALL)
    drag(page, SMALL, "C", "R")
    for _ in range(20):
        page.reload()
        says(page, "You have made 1 step")


def test_a_second_tab_and_a_repeated_move_lose_nothing(browse):
    page = browse(SMALL)
    drag(page, SMALL, "C", "R")
    stale = page.evaluate("[...lastSeen]")
    drag(page, SMALL, "C", "RU")
    press(page, "Home")
    drag(page, SMALL, "C", "R")
    expect(page.locator("#list li")).to_have_count(3)

    # The page now knows only what a tab that was opened after the first move would.
    page.evaluate("(stale) => stale.forEach(([name, text]) => lastSeen.set(name, text))", stale)
    drag(page, SMALL, "A", "D")
    page.reload()
    says(page, "You have made 2 steps")
    page.select_option("#line", label="Your game 1")
    expect(page.locator("#list li")).to_have_count(3)


def test_a_stale_tab_deletes_only_what_it_has_seen(browse):
    page = browse(SMALL)
    drag(page, SMALL, "C", "R")
    stale = page.evaluate("[...lastSeen]")
    drag(page, SMALL, "C", "RU")
    page.evaluate("(stale) => stale.forEach(([name, text]) => lastSeen.set(name, text))", stale)
    page.once("dialog", lambda dialog: dialog.accept())
    page.click("#delete")
    page.reload()
    expect(page.locator("#line option")).to_have_count(2)


def test_a_won_game_is_not_written_over(browse):
    answer = csolve.solve_klotski(SMALL, metric="move")
    page = browse(answer)
    for move in answer.moves:
        drag(page, SMALL, *move)
    press(page, "Home")
    drag(page, SMALL, "B", "D")
    page.select_option("#line", label="Your game 1")
    page.click("#last")
    says(page, "Solved in")


def test_no_control_moves_and_undo_stops_where_the_game_began(browse):
    answer = csolve.solve_klotski(SMALL)
    page = browse(answer)
    before = places_of_controls(page)
    press(page, "ArrowRight", 2)
    drag(page, SMALL, *answer.moves[2])
    says(page, "You have made 1 step, after 2 of the plan's.")
    assert places_of_controls(page) == before
    page.mouse.click(*middle_of(page, "#back"), click_count=3)
    says(page, "You have made 0 steps, after 2 of the plan's.")
    assert places_of_controls(page) == before


def test_copied_moves_start_from_the_file_even_after_earlier_moves(browse):
    page = browse(csolve.solve_klotski(SMALL, metric="step", after=[("C", "RR")]))
    drag(page, SMALL, "A", "D")
    text = copied(page)
    expect(page.locator("#receipt")).to_contain_text("the 3 steps from the puzzle's start")
    assert text == "step\nC R\nC R\nA D\n"
    assert len(csolve.solve_klotski(SMALL, after=write("played", text)).after) == 3


def test_a_tap_moves_a_number_tile_and_only_one_pointer_counts(browse):
    puzzle = csolve.parse_klotski("1 2 3\n4 0 5\n7 8 6")
    page = browse(puzzle)
    page.click(selector_of(puzzle, "1"))
    drag(page, puzzle, "2", "D", button="middle")
    says(page, "piece 1 cannot move.")
    page.click(selector_of(puzzle, "4"))
    expect(page.locator("#list li")).to_have_text(["1. piece 4 right"])

    four = selector_of(puzzle, "4")
    x, y = middle_of(page, four)
    touch(page, four, "down", 1, x, y)
    touch(page, "body", "down", 2, x, y)
    touch(page, "body", "move", 2, x - cell_pixels(page), y)
    touch(page, "body", "up", 2, x - cell_pixels(page), y)
    assert middle_of(page, four) == (x, y)
    touch(page, four, "move", 1, x - cell_pixels(page), y)
    touch(page, four, "up", 1, x - cell_pixels(page), y)
    says(page, "You have made 2 steps")


def test_a_jump_ends_a_slide_at_once(browse):
    page = browse(classic())
    press(page, "ArrowRight", 3)
    slides_after = "(id) => (byId(id).click(), document.getAnimations().length)"
    assert page.evaluate(f"['next', 'next', 'first'].map({slides_after})") == [1, 1, 0]


def test_each_listed_plan_can_be_shown(browse):
    answer = csolve.solve_klotski(SMALL, solutions=3)
    page = browse(answer)
    choose_solution(page, 3)
    press(page, "End")
    page.reload()
    assert copied(page) == replace(answer, moves=answer.solutions[2]).text()


def test_the_page_of_a_wrong_plan_names_the_fault(browse):
    page = browse(csolve.check(write("board", SMALL_BOARD), text="step\nB R\nA R\nA R\n"))
    expect(page.locator("body")).to_contain_text("Move 3: piece A cannot go right")
    says(page, "Move 3 is illegal: A right")
    expect(page.locator("#list li")).to_have_text(
        ["1. B right", "2. A right", "3. A right is illegal"]
    )
    expect(page.locator("[aria-current]")).to_have_text("3. A right is illegal")
    press(page, "ArrowLeft")
    says(page, "Move 2 of 2")
    expect(page.locator("[aria-current]")).to_have_text("2. A right")


def test_a_phone_shows_the_board_the_buttons_and_the_list_at_once(browse):
    for size in [(390, 720), (320, 568), (740, 340), (568, 320)]:
        page = browse(classic(), *size)
        press(page, "End")
        for part in ("#stage > svg", "#next", "#list [aria-current]"):
            box = page.locator(part).bounding_box()
            assert 0 <= box["y"] <= size[1] - box["height"], (size, part)


@pytest.mark.parametrize("subject", [classic, lambda: csolve.load_life("glider")])
def test_the_picture_keeps_its_share_of_a_small_window_and_beside_large_text(browse, subject):
    for width, height, text in [(568, 320, 1), (568, 320, 2), (390, 720, 2), (195, 360, 1)]:
        page = browse(subject(), width, height)
        page.evaluate(f"document.documentElement.style.fontSize = '{100 * text}%'")
        box = page.locator("#stage > *").bounding_box()
        assert box["width"] > 0.4 * width and box["height"] > 0.39 * height
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("size", [(390, 720), (1280, 800)])
def test_a_slip_moves_nothing_and_a_flick_moves_one_cell(browse, size):
    puzzle = classic().puzzle
    page = browse(puzzle, *size)
    pixel = 1 / cell_pixels(page)
    slips = [
        ("E", [(-1, 0), (-2, 0), (-2, 0.25)]),
        ("E", [(-1, 0), (-2, 0), (-2, 0.7)]),
        ("E", [(-0.9, 0.6)]),
        ("E", [(0, 1), (0, 0.3)]),
        ("E", [(0, 0.5), (0, 0.25)]),
        ("C", [(-9 * pixel, 0)]),
        ("C", [(-0.4, 0)]),
    ]
    for name, stops in slips:
        pull(page, puzzle, name, stops)
        assert page.locator("#list li").count() == 0, (name, stops)
    pull(page, puzzle, "E", [(0.05, 0.3)])
    expect(page.locator("#list li")).to_have_text(["1. E right"])


def test_a_drag_in_a_circle_is_no_move(browse):
    page = browse(SMALL)
    drag(page, SMALL, "C", "RRRULDLL")
    expect(page.locator("#list li")).to_have_count(0)


@pytest.mark.parametrize(("path", "undone"), [("RRRU", 3), ("R", 1)])
def test_a_move_after_undo_loses_no_game(browse, path, undone):
    page = browse(SMALL)
    drag(page, SMALL, "C", path)
    press(page, "ArrowLeft", undone)
    drag(page, SMALL, "B", "R")
    page.select_option("#line", label="Your game 1")
    expect(page.locator("#list li")).to_have_count(len(path))


def test_the_menu_gives_the_keys_back(browse):
    page = browse(csolve.solve_klotski(SMALL))
    drag(page, SMALL, "C", "R")
    choose_by_hand(page, "The plan")
    press(page, "ArrowRight", 2)
    says(page, "Move 2 of 5")


@pytest.mark.parametrize("name", ["page.html", "other.html"])
def test_a_page_with_no_plan_gives_none_away(browse, name):
    answer = csolve.solve_klotski(SMALL)
    page = browse(answer)
    press(page, "ArrowRight", 3)
    drag(page, SMALL, *answer.moves[3])
    says(page, "after 3 of the plan's")
    page = browse(SMALL, name=name)
    expect(page.locator("#line option")).to_have_text(["The start"])
    expect(browse(answer).locator("#line option")).to_have_count(2)


def test_a_game_is_deleted_for_good_but_not_by_one_slip(browse):
    page = browse(SMALL)
    drag(page, SMALL, "C", "RR")
    page.once("dialog", lambda dialog: dialog.dismiss())
    page.click("#delete")
    says(page, "You have made 2 steps")
    page.once("dialog", lambda dialog: dialog.accept())
    page.click("#delete")
    says(page, "Start")
    page.reload()
    expect(page.locator("#line option")).to_have_text(["The start"])


def test_a_tap_that_moves_nothing_says_why(browse):
    page = browse(classic())
    page.click(selector_of(classic().puzzle, "L"))
    says(page, "L cannot move.")
    page = browse(SMALL)
    page.click(selector_of(SMALL, "B"))
    says(page, "B can go down or right: drag it.")


def test_the_goal_can_be_seen_on_a_phone(browse):
    page = browse(classic())
    assert page.locator("#goal svg").bounding_box()["height"] > 120
    page.click("#goal")
    assert page.locator("#large svg").bounding_box()["height"] > 300


def test_a_gate_shows_through_the_tint_of_the_goal(browse):
    page = browse(csolve.parse_klotski("gate: X\nX.\n-.\ngoal:\n..\nX.\n"))
    x, y = middle_of(page, "#piece0")
    fill = "([x, y]) => document.elementFromPoint(x, y).getAttribute('fill')"
    assert page.evaluate(fill, [x, y + cell_pixels(page)]) == MUTED


def test_a_pack_is_played_level_by_level_and_remembers_the_wins(browse):
    tray = csolve.parse_klotski("Ab..\n....\ngoal:\n...A\n....")
    made = csolve.generate_klotski((2, 3), tray, csolve.Settings(seed=1), vary=True)
    page = browse(made)
    first = made.levels[0]
    expect(page.locator("#onwards")).to_be_hidden()
    for move in first.plan:
        drag(page, first.puzzle, move.piece, move.path)
    says(page, "Solved in 2 steps! The optimum is 2 steps.")
    page.click("#onwards")
    expect(page.locator("#solution")).to_have_value("Level 2 of 2")
    address = page.url.partition("#")[0]
    page.goto("about:blank")
    page.goto(address)
    expect(page.locator("#solution")).to_have_value("Level 2 of 2")
    expect(page.locator("#solution option").first).to_have_text("Level 1 of 2, won")
