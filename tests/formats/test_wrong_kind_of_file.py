"""A file that is given to the wrong command, or is no text at all."""

import pytest
from helpers import lines, refusal, write
from PIL import Image
from samples import parse

import csolve
from csolve import InputError, UnrecognisedError

LOADERS = [csolve.load_tiles, csolve.load_klotski, csolve.load_life, csolve.load_search]


@pytest.mark.slow
@pytest.mark.parametrize("command", ["klotski", "tiles", "life run"])
@pytest.mark.parametrize(
    "text",
    [
        "22222222251221122002",
        "Dear solver,|here is my puzzle. It has ten blocks.||Yours, A. Reader",
        '<?xml version="1.0"?>|<board rows="5" columns="4">|</board>',
        "def solve(board):|    return board[0]",
    ],
)
def test_a_file_that_nothing_recognises_gets_one_message(command, text):
    said = refusal(*command.split(), write("odd", lines(text)))
    assert said.count("odd") == 1
    assert "use 'csolve" not in said
    with pytest.raises(UnrecognisedError):
        parse(command.split()[0], lines(text))


def refusal_of(load, path):
    with pytest.raises(InputError) as caught:
        load(path)
    return str(caught.value)


@pytest.mark.parametrize("load", LOADERS)
@pytest.mark.parametrize("kind", ["JPEG", "GIF", "BMP", "TIFF", "WEBP"])
def test_a_picture_is_named_as_one(load, kind):
    Image.new("RGB", (4, 4)).save("photo", kind)
    assert refusal_of(load, "photo").startswith(f"photo: this is a {kind} picture")


def test_a_drawing_and_a_workbook_are_named():
    drawing = write("drawing", '<?xml version="1.0"?>\n<svg width="1"></svg>')
    assert "an SVG picture" in refusal_of(csolve.load_tiles, drawing)
    assert "save it as text or CSV" in refusal_of(csolve.load_life, write("book", "PK\x03\x04\0"))


def test_a_png_of_a_block_is_no_sliding_puzzle():
    image = Image.new("L", (4, 5), 255)
    image.paste(0, (1, 1, 3, 3))
    image.save("block.png")
    assert "use 'csolve life run'" in refusal_of(csolve.load_klotski, "block.png")


@pytest.mark.parametrize(
    ("load", "text"),
    [
        (csolve.load_klotski, "3 1 2 h\n2 4 2 v\n"),
        (csolve.load_tiles, ".O?\n...\nOO.\n"),
        (csolve.load_life, "0 * 0\n0 +- 0\n"),
        (csolve.load_life, "0 1 2.5\n1 1 1\n\n0 1 0\n1 1 1\n"),
    ],
)
def test_no_message_names_a_command_that_would_refuse_the_file(load, text):
    assert "use 'csolve" not in refusal_of(load, write("odd", text))
