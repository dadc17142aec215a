"""Tiles as people own them: words, mates, rims, links, and the work on a best board."""

import io
import re
from itertools import chain, combinations
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from helpers import (
    SMALL_BOARD,
    run,
    write,
)
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import csolve
from csolve.render import raster
from csolve.render.klotski import scene
from csolve.render.palette import GOAL, NAMED_COLOURS, RED, TILE_COLOURS, WALL, rgb
from csolve.render.scene import Scene, Text
from csolve.render.tiles.labels import key_to, readable
from csolve.render.tiles.marks import Mark, Marks, marks_of

FARMYARD = csolve.load_tiles("farmyard")


def test_a_very_wide_gif_is_scaled_to_fit():
    data = raster.gif(iter([(Scene(100_000, 60, []), 100)]))
    assert Image.open(io.BytesIO(data)).size == (65_535, 39)


SUBJECTS = {
    "plan": lambda: csolve.solve_klotski(csolve.load_klotski("moving-day")),
    "no plan": lambda: csolve.solve_klotski(csolve.load_klotski("rush-hour-60"), max_moves=1),
    "census": lambda: csolve.census(csolve.load_klotski("moving-day"), hardest=2),
    "sliding puzzle": lambda: csolve.load_klotski("mas-puzzle"),
    "boards": lambda: csolve.solve_tiles(csolve.load_tiles("framed-6x6"), solutions=2),
    "no board": lambda: csolve.solve_tiles(csolve.load_tiles("mismatch-3x3")),
    "partial board": lambda: csolve.check(
        "tetravex-4x4", write("b", "4 4 44\n1 2 3 44\n" + ".\n" * 15)
    ),
    "tile puzzle": lambda: csolve.load_tiles("tetravex-4x4"),
    "run": lambda: csolve.run_life(csolve.load_life("diehard")),
    "far apart": lambda: csolve.run_life(csolve.parse_life("3o900000$900000b3o!"), steps=1),
    "parent": lambda: csolve.find_parent(csolve.load_life("glider"), generations=2),
    "orphan": lambda: csolve.decide_eden(csolve.parse_life("111\n111\n111"), shrink=True),
    "find": lambda: csolve.search_life(csolve.LifeSearch(size=(4, 4), period=4, shift=(1, 1))),
    "completion": lambda: csolve.search_life(csolve.parse_search("* 1\n* *\n\n0' *\n* *")),
    "no find": lambda: csolve.search_life(csolve.LifeSearch(size=(2, 2), period=2)),
    "empty pattern": lambda: csolve.parse_life("b!"),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", SUBJECTS)
def test_everything_draws_in_every_format(name):
    subject = SUBJECTS[name]()
    for suffix in ("svg", "png", "gif", "html"):
        csolve.draw(subject, f"p.{suffix}")
    root = ElementTree.fromstring(subject._repr_svg_())
    assert subject._repr_svg_() == Path("p.svg").read_text("utf-8")
    image = Image.open("p.png")
    assert image.size == (2 * int(root.get("width")), 2 * int(root.get("height")))
    assert len(image.getcolors(2**24)) > 2
    assert (Image.open("p.gif").n_frames > 1) == (
        name in ("plan", "run", "far apart", "parent", "find", "completion")
    )
    assert not re.search(r"(src|href)=|url\(|@import", Path("p.html").read_text("utf-8"))


def test_clashes_are_marked_and_the_donkey_is_red():
    best = csolve.solve_tiles(csolve.load_tiles("mismatch-3x3"), best=True)
    assert best._repr_svg_().count(RED) == 12 - best.matched
    csolve.draw(csolve.load_klotski("ane-rouge"), "k.png")
    assert Image.open("k.png").getpixel((2 * 120, 2 * 110)) == rgb(RED)


def test_colour_blind_readers_can_tell_the_first_fourteen_colours_apart():
    """By Machado, Oliveira and Fernandes's matrices for dichromacy, and distance in CIELAB."""
    sights = [
        np.eye(3),
        [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
        [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
        [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
    ]
    to_xyz = np.array([[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]])
    linear = (np.array([rgb(colour) for colour in TILE_COLOURS[:14]]) / 255) ** 2.2
    for sight in sights:
        x, y, z = np.cbrt(np.clip(linear @ np.transpose(sight), 0, 1) @ to_xyz.T).T
        lab = np.column_stack([116 * y, 500 * (x - y), 200 * (y - z)])
        assert min(np.linalg.norm(one - other) for one, other in combinations(lab, 2)) > 12


def test_a_wrong_plan_is_drawn_up_to_its_fault():
    answer = csolve.check(write("board", SMALL_BOARD), text="step\nB R\nA R\nA R\nA D\n")
    drawn = answer._repr_svg_()
    assert "Wrong: move 3: piece A cannot go right: piece B is in the way" in drawn
    assert [text in drawn for text in ("2. A right", "3. A: illegal", "4. A")] == [
        True,
        True,
        False,
    ]


def test_chinese_names_are_not_all_one_box():
    def drawn(name):
        return raster.png(Scene(40, 40, [Text(20, 20, name, 20)]))

    assert len({drawn(name) for name in "曹关张\uffff"}) == 4


def test_the_text_and_the_picture_use_the_users_words():
    cards = [f"no {n};{';'.join(tile)}" for n, tile in enumerate(FARMYARD.tiles)]
    sheet = "\n".join(["ID;North;East;South;West", *cards])
    said = run("tiles", write("toy", sheet), "--picture", "toy.svg").stdout
    assert "Row 3, column 3: card no " in said
    assert ">hen<" in Path("toy.svg").read_text()
    marks = marks_of(FARMYARD)
    assert marks["cat/head"].fill == marks["cat/tail"].fill != marks["dog/head"].fill
    assert marks["cat/head"].half == -marks["cat/tail"].half != 0
    spare = csolve.TilePuzzle(1, 1, [("red", "dark blue", "x", "x")] * 2)
    assert marks_of(spare)["red"].fill == NAMED_COLOURS["red"]
    csolve.save(spare, "spare")
    assert "Not used: 2." in run("tiles", "spare").stdout


def test_a_colour_with_no_letters_is_drawn():
    assert csolve.TilePuzzle(1, 1, [("/", "a", "a", "a")])._repr_svg_().count(">a<") == 3


def test_a_still_says_which_card_lies_where_and_how_it_is_turned():
    answer = csolve.solve_tiles(FARMYARD)
    drawn = answer._repr_svg_()
    for line in run("tiles", "farmyard").stdout.splitlines():
        assert not line.startswith("Row ") or f">{line}<" in drawn
    root = ElementTree.fromstring(drawn)
    for cell, placed in enumerate(chain.from_iterable(answer.board)):
        tile = root.find(f".//*[@id='tile{cell}']")
        x, y = map(float, tile[-4].get("points").split()[0].split(","))
        assert (np.sign(x), np.sign(y)) == [(0, -1), (1, 0), (0, 1), (-1, 0)][placed.turns]
        assert "".join(tile[-1].itertext()) == str(placed.piece)


@given(st.lists(st.text("ab/B1 ", min_size=1, max_size=9), max_size=12, unique=True))
def test_shortened_labels_stay_apart_and_each_is_in_the_key(words):
    marks = Marks({word: Mark(word) for word in words})
    shown = readable(marks, tile_pixels=40)
    assert len({mark.label for mark in shown.values()}) == len(words)
    assert (key_to(shown, marks) is None) == (shown == marks)


def test_a_number_puzzle_has_no_ring_and_rush_hour_has_an_exit():
    drawn = csolve.solve_klotski(csolve.parse_klotski("1 2 3\n4 0 5\n7 8 6"))._repr_svg_()
    assert GOAL not in drawn
    assert "1. piece 5 left" in drawn
    board = scene.start(csolve.load_klotski("rush-hour-60"), 64)
    image = Image.open(io.BytesIO(raster.png(board)))
    rim = [image.getpixel((image.width - 4, 2 * (38 + 64 * row))) for row in range(6)]
    assert rim == [rgb(GOAL if row == 2 else WALL) for row in range(6)]


def test_a_page_says_when_it_cannot_hold_every_solution():
    answer = csolve.find_parent(csolve.load_life("block"), margin=2, solutions=101)
    csolve.draw(answer, "page.html")
    assert "This page has the first 100." in Path("page.html").read_text("utf-8")
