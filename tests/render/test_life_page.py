"""The page of a Life pattern: its steps, its view, and a person's edits."""

from functools import cache

import pytest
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

pytestmark = pytest.mark.slow

LIVE = "28,33,40,255"


def colour_at(page, cell):
    return page.evaluate(
        """([row, column]) => {
            const x = (column + 0.5 - view.column) * view.size + canvas.clientWidth / 2;
            const y = (row + 0.5 - view.row) * view.size + canvas.clientHeight / 2;
            return String(canvas.getContext("2d").getImageData(x, y, 1, 1).data);
        }""",
        list(cell),
    )


def cells_in_view(page):
    return page.evaluate("countInView([...pattern.values()])")


def placed_cells(pattern):
    return (pattern.cells + pattern.offset).tolist()


@cache
def gun():
    return csolve.run_life(csolve.load_life("gosper-gun"), steps=6000)


def test_it_steps_as_csolve_does_under_any_rule(browse):
    for rule in ["B3/S23", "B36/S23:T7,6", "B0/S8:P6,5", "B026/S1", "B3/S2-i34q"]:
        page = browse(pattern := csolve.load_life("r-pentomino", rule=rule))
        page.fill("#goto", "12")
        page.click("#go")
        press(page, "ArrowRight")
        reached = csolve.parse_life(copied(page))
        expected = csolve.run_life(pattern, steps=13).pattern
        assert reached.background == expected.background
        assert placed_cells(reached) == placed_cells(expected)


def test_it_names_the_rule_and_the_edge_and_a_copy_pauses_and_keeps_the_age(browse):
    page = browse(csolve.parse_life("#CXRLE Gen=1000\nx = 3, y = 1, rule = B36/S23:T7,6\n3o!"))
    expect(page.locator("#legend")).to_contain_text("B36/S23, on a torus of 6 rows by 7 columns")
    press(page, " ")
    text = copied(page)
    expect(page.locator("#play")).to_have_text("Play")
    assert csolve.parse_life(text).generation == 1000 + page.evaluate("generation")


def test_a_stray_click_loses_neither_the_pattern_nor_the_edit(browse):
    acorn = csolve.load_life("acorn")
    page = browse(answer := csolve.run_life(acorn, steps=2000))
    before = places_of_controls(page)
    population = answer.pattern.population
    says(page, f"Generation 2000, population {population}")
    page.click("canvas", position={"x": 2, "y": 2})
    says(page, f"population {population + 1}: your edit")
    assert places_of_controls(page) == before
    page.click("#reset")
    says(page, "Generation 0, population 7")

    page.click("canvas", position={"x": 2, "y": 2})
    press(page, "ArrowRight", 3)
    page.click("#reset")
    page.reload()
    says(page, "Generation 0, population 8: your edit")
    page.click("#reset")
    says(page, "Generation 0, population 7")
    page.select_option("#line", label="Your edit 1")
    says(page, f"Generation 2000, population {population + 1}")
    page.click("#answer")
    says(page, f"Generation 2000, population {population}")


def test_the_gun_can_be_seen_when_the_page_opens_and_after_a_zoom_and_reset(browse):
    page = browse(gun())
    assert page.evaluate("view.size") >= 3
    assert cells_in_view(page) >= 36
    page.click("#fit")
    assert cells_in_view(page) == gun().pattern.population
    page.click("#nearer")
    page.click("#reset")
    assert cells_in_view(page) == 36
    assert page.evaluate("view.size") >= 5


def test_the_wheel_and_a_pinch_zoom_where_they_point(browse):
    page = browse(csolve.load_life("gosper-gun"))
    box = page.locator("canvas").bounding_box()
    x, y = round(box["x"]) + 40, round(box["y"]) + 50
    point_there = f"pointAt({x - box['x']}, {y - box['y']})"
    point, size = page.evaluate(f"[{point_there}, view.size]")
    page.mouse.move(x, y)
    page.mouse.wheel(0, -120)
    page.wait_for_function(f"() => view.size > {size}")
    assert page.evaluate(point_there) == pytest.approx(point, abs=0.1)

    size = page.evaluate("view.size")
    for what, spread in [("down", 10), ("move", 20), ("up", 20)]:
        touch(page, "canvas", what, 1, x - spread, y)
        touch(page, "canvas", what, 2, x + spread, y)
    assert page.evaluate("view.size") == pytest.approx(2 * size)
    assert page.evaluate(point_there) == pytest.approx(point, abs=0.1)
    says(page, "population 36")
    expect(page.locator("#follow")).to_be_checked()


def test_the_view_follows_a_glider_and_keeps_the_zoom(browse):
    page = browse(glider := csolve.load_life("glider"))
    page.click("#nearer")
    size = page.evaluate("view.size")
    page.evaluate("for (let step = 0; step < 100; step++) byId('next').click()")
    later = csolve.run_life(glider, steps=100).pattern.cells[0].tolist()
    assert (colour_at(page, later), page.evaluate("view.size")) == (LIVE, size)
    page.mouse.move(*middle_of(page, "canvas"))
    page.mouse.down()
    page.mouse.move(5, 5)
    page.mouse.up()
    page.check("#follow")
    assert (cells_in_view(page), page.evaluate("view.size")) == (5, size)


def test_an_ancestor_rests_at_its_target_and_each_listed_one_can_be_shown(browse):
    found = csolve.find_parent(csolve.load_life("glider"), generations=2, solutions=2)
    page = browse(found)
    says(page, "the ancestor")
    page.click("#play")
    expect(page.locator("#play")).to_have_text("Play")
    says(page, "Generation 2, population 5: the target")
    choose_solution(page, 2)
    assert csolve.check("glider", text=copied(page)).status == "right"
    assert placed_cells(csolve.parse_life(copied(page))) == placed_cells(found.solutions[1])


def test_with_no_parent_the_page_says_that_it_shows_the_target(browse):
    stopped = csolve.find_parent(csolve.load_life("eden-banks"), csolve.Settings(timeout=0.001))
    assert stopped.status == "unknown"
    says(browse(stopped), "the target itself. No parent is shown.")


def test_an_orphan_tells_dead_from_free_and_a_parent_shows_its_target(browse):
    answer = csolve.decide_eden(csolve.load_life("eden-eker"), shrink=True)
    page, orphan = browse(answer), answer.orphan
    cells = orphan.cells[0].tolist(), answer.dead[0], orphan.unknown[0].tolist()
    assert len({colour_at(page, cell) for cell in cells}) == 3
    assert len(csolve.parse_life(copied(page)).unknown) == len(orphan.unknown)
    found = csolve.find_parent(block := csolve.load_life("block"), smallest=True)
    page = browse(found)
    new = next(cell for cell in block.cells.tolist() if cell not in found.parent.cells.tolist())
    assert colour_at(page, new) == "240,180,174,255"


def test_a_closest_ancestor_opens_alone_and_rests_at_what_it_becomes(browse):
    answer = csolve.find_parent(target := csolve.load_life("eden-eker"), closest=True)
    page = browse(answer)
    says(page, "Generation 0")
    hidden = next(one for one in target.cells.tolist() if one not in answer.parent.cells.tolist())
    assert colour_at(page, hidden) == "255,255,255,255"
    assert "1 cell wrong" in csolve.check("eden-eker", text=copied(page)).claim
    assert csolve.check("eden-eker", text=copied(page)).status == "right"
    page.click("#play")
    says(page, "what it becomes")
    expect(page.locator("#play")).to_have_text("Play")


def test_a_cell_tapped_twice_is_no_edit_and_an_edit_can_be_deleted(browse):
    page = browse(csolve.load_life("glider"))
    press(page, "ArrowRight", 3)
    for _ in range(2):
        page.click("canvas", position={"x": 9, "y": 9})
    expect(page.locator("#status")).to_have_text("Generation 3, population 5")
    expect(page.locator("#line option")).to_have_count(1)

    page.click("canvas", position={"x": 9, "y": 9})
    choose_by_hand(page, "As given")
    press(page, "ArrowRight")
    expect(page.locator("#status")).to_have_text("Generation 1, population 5")
    page.select_option("#line", label="Your edit 1")
    page.click("#delete")
    page.reload()
    expect(page.locator("#line option")).to_have_count(1)


def test_a_find_with_a_freed_cell_plays_as_its_answer_says(browse):
    search = csolve.parse_search("0 0 0\n0 1 0\n0 0 0\n\n0 0 0\n0 1' 0\n0 0 0\n")
    page = browse(csolve.search_life(search))
    says(page, "Generation 0, population 1")
    page.click("#play")
    says(page, "Generation 1, population 1")
    expect(page.locator("#play")).to_have_text("Play")
