"""PDFs, as poppler shows them, and the user's own pictures."""

import io
import subprocess
from pathlib import Path

import pytest
from helpers import run
from PIL import Image, ImageChops

import csolve
from csolve.puzzles.tiles.board import HEXAGON, SQUARE, UP
from csolve.render.tiles.lettering import lettering

DOTS_PER_MM = 10


@pytest.fixture
def poppler(program):
    def run(name, *words):
        return subprocess.run([program(name), *words], capture_output=True, check=True).stdout

    return run


@pytest.mark.parametrize("sides", [3, 4, 6])
@pytest.mark.parametrize(("paper", "page_mm"), [("a4", 210), ("letter", 216)])
def test_a_card_has_its_true_size(poppler, sides, paper, page_mm):
    board = None if sides == 4 else "triangle:1"
    csolve.draw(
        csolve.TilePuzzle(1, 1, [[1] * sides], board=board), "c.pdf", card_size=47, paper=paper
    )
    page = Image.open(io.BytesIO(poppler("pdftoppm", "-r", str(25.4 * DOTS_PER_MM), "c.pdf")))
    below_rules = page.crop((0, 22 * DOTS_PER_MM, *page.size))
    left, _, right, _ = ImageChops.invert(below_rules).getbbox()
    assert round(page.width / DOTS_PER_MM) == page_mm
    assert (right - left) / DOTS_PER_MM == pytest.approx(47, abs=0.4)


def test_a_worksheet_has_each_word_on_a_card_and_in_its_key(poppler):
    pairs = [("Волга", "river"), ("#let x", "$code$"), ("<b>&", "γλώσσα")]
    csolve.draw(csolve.generate_tiles(pairs=pairs), "sheet.pdf")
    cards, key = poppler("pdftotext", "-raw", "sheet.pdf", "-").decode().split("\f")[:2]
    for page in ("".join(cards.split()), "".join(key.split())):
        assert all(text.replace(" ", "") in page for pair in pairs for text in pair)
    assert "The key" in key


def test_a_letter_that_no_font_has_is_named():
    with pytest.raises(csolve.InputError, match="no installed font has the letter"):
        csolve.draw(csolve.TilePuzzle(1, 1, [("\U00016b00", 1, 1, 1)]), "c.pdf")


@pytest.mark.parametrize("shape", [UP, SQUARE, HEXAGON])
@pytest.mark.parametrize(
    "text",
    [
        "Which is the longest river that flows into the sea?",
        "世界で一番長い川の名前は何ですか",
        "x" * 200,
    ],
)
def test_a_sentence_is_set_whole_along_its_edge(shape, text):
    size, lines = lettering(text, shape)
    assert "".join(line for line, _ in lines).replace(" ", "") == text.replace(" ", "")
    assert len(text) > 100 or 90 * size > 2.4  # millimetres, on a card of the usual size


def test_a_picture_is_whole_again_across_its_edge():
    Path("art").mkdir()
    picture = Image.new("RGB", (100, 200), "#0000ff")
    picture.paste("#ff0000", (0, 0, 100, 100))
    picture.save("art/Cat.png")
    tiles = [(1, 2, "cat/head", 3), ("cat/tail", 4, 5, 6)]
    answer = csolve.solve_tiles(csolve.TilePuzzle(2, 1, tiles, mates="halves"))
    csolve.draw(answer, "board.png", art="art")
    colours = Image.open("board.png").get_flattened_data()
    red, blue = colours.index((255, 0, 0)), colours.index((0, 0, 255))
    assert red < blue
    assert colours.count((255, 0, 0)) == pytest.approx(colours.count((0, 0, 255)), rel=0.1)
    csolve.draw(answer.puzzle, "cards.svg", art="art")
    assert Path("cards.svg").read_text().count("<image") == 2


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["farmyard", "-o", "c.svg", "--card-size", 50], "--card-size is for a picture in .pdf"),
        (["farmyard", "-o", "c.pdf", "--card-size", 500], "from 10 to 190"),
        (["pennant", "-o", "c.pdf", "--card-size", 50], "--card-size is for tiles"),
        (["farmyard", "-o", "c.pdf", "--art", "."], "no picture here is named for a colour"),
        (["farmyard", "-o", "c.pdf", "--art", "missing"], "cannot read the folder"),
        (["glider", "-o", "c.pdf", "--art", "."], "--art does not apply"),
    ],
)
def test_an_option_that_cannot_be_honoured_is_refused(words, message):
    done = run("draw", *words)
    assert done.returncode == 2
    assert message in done.stderr
    assert not Path(words[2]).exists()
